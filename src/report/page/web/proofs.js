// What `check` found, and how each property and each comparison of two runs has ended.

import { data, textOfStated } from "./data.js";
import { chip, code, count, figure, html, prose, remark, section, table } from "./dom.js";

/** @import {Content} from "./dom.js" */
/** @import {Checked, Finding, Judged, Row, Tone} from "./data.js" */

/** @type {Record<string, [Tone, string]>} */
const ENDINGS = {
  proved: ["good", "proved"],
  bounded: ["open", "holds up to a bound"],
  broken: ["bad", "broken"],
  empty: ["bad", "empty"],
};
const STEPS_SHOWN = 4;

/** @type {(it: Judged) => [Tone, string]} */
const endingOf = ({ verdict }) => ENDINGS[verdict] ?? ["open", verdict.replace("-", " ")];

/** @type {(checked: Checked) => [Tone, string]} */
export function outcomeOfCheck({ totals, stopped }) {
  const found = [totals.errors && count(totals.errors, "error"), totals.warnings && count(totals.warnings, "warning")].filter(Boolean);
  if (found.length) return ["bad", found.join(", ")];
  return stopped ? ["open", "no finding so far"] : [totals.undecided ? "open" : "good", "no finding"];
}

/** @param {Checked} checked */
export const tallyOfCheck = ({ totals }) =>
  `${count(totals.notes, "note")}, ${figure(totals.justified)} justified, ${figure(totals.undecided)} undecided, ${figure(totals.ruled_out)} ruled out by proof.`;

/** @type {(properties: Judged[]) => [Tone, string]} */
export function outcomeOfProperties(properties) {
  const tones = properties.map((it) => endingOf(it)[0]);
  const proved = tones.filter((tone) => tone === "good").length;
  return [tones.includes("bad") ? "bad" : tones.includes("open") ? "open" : "good", `${figure(proved)} of ${figure(tones.length)} proved`];
}

/** @param {NonNullable<Finding["witness"]>} witness */
function wordsOfWitness({ steps }) {
  const words = steps.slice(0, STEPS_SHOWN).map(({ inputs, hold_scans: scans }) =>
    `${inputs.map((it) => `${it.variable} = ${it.value}`).join(", ") || "base values"} for ${count(scans, "scan")}`);
  return `Witness: ${[...words, ...(steps.length > STEPS_SHOWN ? [count(steps.length - STEPS_SHOWN, "more step")] : [])].join("; then ")}.`;
}

/** @type {(checked: Checked) => Row[]} */
export function rowsOfCheck({ findings, undecided }) {
  const rowOf = (/** @type {Finding} */ { id, severity, message, remark: why, element, place, witness, justification }) => /** @type {Row} */ ({
    tone: justification !== null || severity === "note" ? "plain" : severity === "error" ? "bad" : "open",
    label: justification === null ? severity : "justified",
    text: message,
    notes: [justification ?? why, witness && wordsOfWitness(witness), `Id: \`${id}\``],
    element,
    place,
    test: id,
  });
  return [
    ...findings.map(rowOf),
    ...undecided.map(({ message, reason, element }) =>
      /** @type {Row} */ ({ tone: "open", label: "undecided", text: `whether ${message}`, notes: [reason], element })),
  ];
}

/** @type {(checked: Checked) => [string, Content][]} */
export const caveatsOfCheck = ({ guessed_ranges: guessed, partly_driven: partly, totals }) => [
  ["not driven", partly.length > 0 && ["Parts of ", code(partly.join(", ")), ". So nothing counts as proved."]],
  ["guessed", guessed.length > 0 && ["The ranges of ", code(guessed.join(", ")), ". Proofs hold only within them."]],
  ["undecided", totals.undecided > 0 && `${count(totals.undecided, "possible fault")}: neither found nor ruled out.`],
];

/** @param {string} name */
export const statedAs = (name) => [html("b", {}, name), html("span", { class: "caption" }, code(textOfStated(name)))];

/** @param {Checked} checked */
export function proofSections({ properties, oracles, within }) {
  const cells = (/** @type {Judged} */ it) => [chip(...endingOf(it)), statedAs(it.name), prose(it.detail)];
  const comparison = (/** @type {Judged} */ it) =>
    [it.verdict === "broken" ? chip("open", "differs") : chip(...endingOf(it)), html("b", {}, it.name.replaceAll("-", " ")), prose(it.detail)];
  return [
    properties.length > 0 && section("Properties", table(["", "Property", "How far"], properties, cells)),
    oracles.length > 0 && data.command === "check" && section("Comparisons of two runs",
      remark("Whether the outputs stay the same when one thing is changed that they should not depend on."),
      table(["", "What is changed", "How far"], oracles, comparison)),
    within.length > 0 && section("What every proof keeps to", table([""], within, (it) => [prose(it)], 12)),
  ];
}
