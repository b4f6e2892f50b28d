// Puts coverage gaps, mutants, suspects and a command's own results in one form, for tables and overlays.

import { data, hasWitnesses, tests } from "./data.js";
import { button, chip, clipped, code, count, figure, html, link, percent, prose, table } from "./dom.js";
import { captionOfPart, nameOfPart, spotOf } from "./places.js";
import { rowsOfCheck, tallyOfCheck } from "./proofs.js";
import { openPart, openTest, openWitness } from "./state.js";
import { isTraced } from "./trace.js";

/** @import {Gap, Part, Row, Score, Suspect, Tone} from "./data.js" */
/** @typedef {{title: string, headline: string, rows: Row[], key: string}} Findings The key explains its overlay. */

/** @type {Record<string, string>} */
const CRITERIA = { mcdc: "MC/DC", bc: "Data paths (BC)", icc: "Input conditions (ICC)", ccc: "Complex conditions (CCC)" };

/** @param {string} name */
export const nameOfCriterion = (name) => CRITERIA[name] ?? name[0].toUpperCase() + name.slice(1);

/** @type {(tone: Tone, label: string, text: string, element: Part) => Row} */
const rowAt = (tone, label, text, element) => ({ tone, label, text, element });

/** `#` would be taken for a block's id. @param {number} rank */
const ordinal = (rank) => rank + ((Math.floor(rank / 10) % 10 !== 1 && ["", "st", "nd", "rd"][rank % 10]) || "th");

/** @param {Score} score */
export const tallyOfMutants = ({ killed, survived, equivalent, justified }) =>
  `${figure(killed)} killed, ${figure(survived)} survived, ${figure(equivalent)} equivalent by proof${justified ? `, ${figure(justified)} justified` : ""}.`;

/** @param {Suspect} suspect */
function rowOfSuspect(suspect) {
  const { rank, tied, mend, ef, ep } = suspect;
  const spectrum = `${count(ef, "failed check")} and ${count(ep, "passed one")} rest on it.`;
  const outcome = mend?.failed_tests ? `mends ${count(mend.mended, "check")} and breaks ${mend.broken}` : "makes all tests pass";
  const text = mend ? `The edit \`${mend.change}\` ${outcome}.` : spectrum;
  const tone = rank <= 3 ? "bad" : rank <= 10 ? "open" : "plain";
  return { ...rowAt(tone, `rank ${rank}${tied > 1 ? `\u2013${rank + tied - 1}` : ""}`, text, suspect), notes: [mend && spectrum], badge: ordinal(rank) };
}

/** @param {string} path */
const withArrows = (path) => path.replaceAll(" -> ", " \u2192 ");

/** @type {(tone: Tone, label: string, gap: Gap) => Row} */
const rowOfGap = (tone, label, { message, element, via, reason }) => ({ ...rowAt(tone, label, withArrows(message), element), via, notes: [reason] });

/** @returns {Findings[]} */
function gatherFindings() {
  const { check, localization, mutation, structure, generation } = data;
  /** @type {Findings[]} */
  const found = [];
  if (check) found.push({ title: "Findings", headline: tallyOfCheck(check), rows: rowsOfCheck(check), key: "A badge counts the findings at an element." });
  if (localization?.suspects.length) {
    const rows = localization.suspects.filter((it) => it.ef > 0 || it.mend).map(rowOfSuspect);
    const headline = `Ranked by the edits that mend the failures, then by ${localization.formula}.`;
    found.push({ title: "Suspects", headline, rows, key: "A badge gives a suspect's rank." });
  }
  if (mutation) {
    const rows = mutation.mutants.map((it) => ({
      ...rowAt(["equivalent", "justified"].includes(it.verdict) ? "plain" : "open", it.verdict.replace("-", " "),
        `\`${it.change}\`${it.reason ? `: ${it.reason}` : ""}`, it),
      notes: [`Id: \`${it.id}\``],
    }));
    found.push({ title: "Surviving mutants", headline: tallyOfMutants(mutation), rows, key: "A badge counts the mutants of an element that no test kills." });
  }
  if (generation?.goals) {
    const { met, unreachable, open, unmet } = generation.goals;
    const rows = unmet.map((it) =>
      rowAt(it.reason ? "open" : "plain", it.reason ? "open" : "unreachable", withArrows(it.message) + (it.reason ? `: ${it.reason}` : ""), it));
    const headline = `${figure(met)} met, ${figure(unreachable)} proved unreachable, ${figure(open)} open.`;
    found.push({ title: "Unmet goals", headline, rows, key: "A badge counts the goals of an element that are not met." });
  }
  if (structure.length) {
    const rows = structure.flatMap(({ name, gaps }) =>
      gaps.map((gap) => rowOfGap("open", CRITERIA[name]?.replace(/.*\(|\)/g, "") ?? name, gap)));
    const justified = structure.flatMap((it) => it.justified_goals.map((gap) => rowOfGap("plain", "justified", gap)));
    const missing = structure.reduce((sum, it) => sum + it.goals - it.covered, 0);
    const rest = missing > rows.length ? ` The first ${figure(rows.length)} are listed and marked.` : "";
    const key = `A badge counts the missed goals at an element, or on a path through it.${rest}`;
    found.push({ title: "Coverage gaps", headline: missing ? `${count(missing, "goal")} missed.${rest}` : "No goal is missed.", rows: [...rows, ...justified], key });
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
  const cells = (/** @type {Row} */ { tone, label, element, place, text, notes = [], test }) => {
    const witness = hasWitnesses && testsById.get(test ?? "");
    return [
      chip(tone, label),
      element ? partLink(element, title) : place && `${place.file}, line ${place.line}`,
      [prose(text), notes.map((note) => note && html("span", { class: "caption" }, prose(note)))],
      witness && isTraced(witness) && button("Trace the causes", () => openWitness(witness, element), { class: "primary" }),
    ];
  };
  return rows.length ? table(["", "Where", "What", ""], rows, cells, first) : null;
}

/** @type {(share: number | null) => HTMLElement} */
export const meter = (share) =>
  html("span", { class: "meter" }, html("i", {}, html("i", { style: `width:${share ?? 0}%` })), share === null ? "\u2013" : percent(share));
