// The expected values of the chosen test, each with the scan at which it is checked and how that went.

import { cellOf, data, stepEnds } from "./data.js";
import { state } from "./state.js";
import { actionOf, isSame, thingOf } from "./trace.js";

/** @typedef {{name: string, scan: number, expected: string, tone: "good" | "bad" | "plain", actual?: string}} Check */

/** @type {WeakMap<import("./data.js").Test, Check[]>} */
const knownChecks = new WeakMap();

/** @type {(test: import("./data.js").Test) => Check[]} */
export function checksOf(test) {
  const [{ result }, known] = [test, knownChecks.get(test)];
  if (known) return known;
  const columns = data.suite?.columns.filter((column) => column.prefix === "expect:") ?? [];
  // A cell counts as met only if its step is known to have run, and all failures up to it are listed.
  const unlisted = result && result.failures.length < result.failed_cells ? (result.failures.at(-1)?.step ?? 0) : Infinity;
  // A rig may not show every cell, and its verdict does not say which ones it has shown.
  const cells = () => test.steps.reduce((sum, _, step) => sum + columns.filter((column) => cellOf(test, column, step)).length, 0);
  const isJudged = ["passed", "failed", "error"].includes(result?.verdict ?? "") && !(data.verdicts?.log && result?.checked_cells !== cells());
  const judged = isJudged ? Math.min(unlisted, result?.error?.step ?? Infinity) : 0;
  const checks = stepEnds(test).flatMap((scan, step) =>
    columns.filter((column) => cellOf(test, column, step)).map((column) => {
      const name = column.name.toLowerCase();
      const failure = result?.failures.find((it) => it.step === step + 1 && it.variable.toLowerCase() === name);
      const tone = failure ? "bad" : step + 1 < judged ? "good" : "plain";
      return /** @type {Check} */ ({ name, scan, expected: failure?.expected ?? cellOf(test, column, step), tone, actual: failure?.actual });
    }));
  knownChecks.set(test, checks);
  return checks;
}

/**
 * The check that an event is the reading for.
 * @param {import("./trace.js").Occurrence} event
 */
export function checkOf(event) {
  const checks = state.test && actionOf(event).act === "reading" ? checksOf(state.test) : [];
  return checks.find((check) => check.scan === event.scan && check.name === thingOf(event).name.toLowerCase());
}

/**
 * The properties that are broken in the scan of an event, if it is one of the values that they speak of.
 * @param {import("./trace.js").Occurrence} event
 */
export function breachesAt(event) {
  const broken = state.trace?.why.some((it) => isSame(it, event)) ? (state.test?.result?.broken_properties ?? []) : [];
  const isNamed = (/** @type {string} */ text) => text.toLowerCase().split(/[^\w.[\]]+/).includes(thingOf(event).name.toLowerCase());
  return broken.filter((it) => it.scan === event.scan && isNamed(it.text)).map((it) => it.name);
}
