// Puts coverage gaps, mutants, suspects and a command's own results in one form, for tables and overlays.

import { data, tests } from "./data.js";
import { chip, clipped, code, count, figure, html, link, percent, prose, table } from "./dom.js";
import { captionOfPart, nameOfPart, spotOf } from "./places.js";
import { openPart, openTest } from "./state.js";

/** @import {Part, Row, Suspect, Tone} from "./data.js" */
/** @typedef {{title: string, headline: string, rows: Row[], key: string}} Findings The key explains its overlay. */

/** @type {Record<string, string>} */
const CRITERIA = { mcdc: "MC/DC", bc: "Data paths (BC)", icc: "Input conditions (ICC)", ccc: "Complex conditions (CCC)" };

/** @param {string} name */
export const nameOfCriterion = (name) => CRITERIA[name] ?? name[0].toUpperCase() + name.slice(1);

/** @type {(tone: Tone, label: string, text: string, element: Part) => Row} */
const rowAt = (tone, label, text, element) => ({ tone, label, text, element, test: null });

/** @param {Suspect} suspect */
function rowOfSuspect(suspect) {
  const { rank, tied, mend, ef, ep } = suspect;
  const spectrum = `Behind ${count(ef, "failed check")} and ${figure(ep)} that pass.`;
  const outcome = mend?.failing_tests ? `mends ${count(mend.mended, "check")} and breaks ${mend.broken}` : "makes all tests pass";
  const text = mend ? `The edit \`${mend.change}\` ${outcome}. ${spectrum}` : spectrum;
  const tone = rank <= 3 ? "bad" : rank <= 10 ? "open" : "plain";
  return { ...rowAt(tone, `rank ${rank}${tied > 1 ? `\u2013${rank + tied - 1}` : ""}`, text, suspect), badge: `#${rank}` };
}

/** @returns {Findings[]} */
function gatherFindings() {
  const { localization, mutation, structure, generation } = data;
  const found = data.sections.map((it) => ({ ...it, key: "A badge counts the rows at an element." }));
  if (localization?.suspects.length) {
    const rows = localization.suspects.filter((it) => it.ef > 0 || it.mend).map(rowOfSuspect);
    const headline = `Ranked by the edits that mend the failures, then by ${localization.formula}.`;
    found.push({ title: "Suspects", headline, rows, key: "A badge gives the rank; #1 is the most suspect." });
  }
  if (mutation) {
    const rows = mutation.mutants.map((it) =>
      rowAt(it.verdict === "equivalent" ? "plain" : "open", it.verdict.replace("-", " "),
        `\`${it.change}\`${it.reason ? `: ${it.reason}` : ""}`, it));
    const headline = `${figure(mutation.killed)} killed, ${figure(mutation.survived)} survived, ${figure(mutation.equivalent)} equivalent by proof.`;
    found.push({ title: "Surviving mutants", headline, rows, key: "A badge counts the mutants of an element that no test kills." });
  }
  if (generation?.goals) {
    const { met, unreachable, open, unmet } = generation.goals;
    const rows = unmet.map((it) =>
      rowAt(it.reason ? "open" : "plain", it.reason ? "open" : "unreachable", it.message + (it.reason ? `: ${it.reason}` : ""), it));
    const headline = `${figure(met)} met, ${figure(unreachable)} proved unreachable, ${figure(open)} open.`;
    found.push({ title: "Unmet goals", headline, rows, key: "A badge counts the goals of an element that are not met." });
  }
  if (structure.length) {
    const rows = structure.flatMap(({ name, gaps }) =>
      gaps.map((gap) => ({ ...rowAt("open", CRITERIA[name]?.replace(/.*\(|\)/g, "") ?? name, gap.message, gap.element), via: gap.via })));
    const missing = structure.reduce((sum, it) => sum + it.goals - it.covered, 0);
    const rest = missing > rows.length ? ` The first ${figure(rows.length)} are listed and marked.` : "";
    const key = `A badge counts the missed goals at an element, or on a path through it.${rest}`;
    found.push({ title: "Coverage gaps", headline: missing ? `${count(missing, "goal")} missed.${rest}` : "No goal is missed.", rows, key });
  }
  return found;
}

export const findings = gatherFindings();

/** @type {(part: Part, overlay?: string) => import("./dom.js").Content} */
export function partLink(part, overlay) {
  const caption = captionOfPart(part);
  const name = spotOf(part) ? link(nameOfPart(part), () => openPart(part, overlay)) : nameOfPart(part);
  return html("span", { class: "part" }, name, caption && html("span", { class: "caption" }, code(clipped(caption, 44))));
}

const testsById = new Map(tests.map((test) => [test.id, test]));

/** @param {string} id */
export function testLink(id) {
  const test = testsById.get(id);
  return test && data.pous.length ? link(id, () => openTest(test)) : html("bdi", {}, id);
}

/** @type {(it: Findings, first?: number) => HTMLElement | null} */
export function findingsTable({ title, rows }, first) {
  const hasTests = rows.some((row) => row.test);
  const cells = (/** @type {Row} */ row) => [
    chip(row.tone, row.label),
    row.element && partLink(row.element, title),
    prose(row.text),
    ...(hasTests ? [row.test && testLink(row.test)] : []),
  ];
  return rows.length ? table(["", "Where", "What", ...(hasTests ? ["Test"] : [])], rows, cells, first) : null;
}

/** @type {(share: number | null) => HTMLElement} */
export const meter = (share) =>
  html("span", { class: "meter" }, html("i", {}, html("i", { style: `width:${share ?? 0}%` })), share === null ? "\u2013" : percent(share));
