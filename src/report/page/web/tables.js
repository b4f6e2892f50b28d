// The views that are mostly tables: the model, the suite, coverage, and what goes on the record.

import { cellOf, data, fails, tests } from "./data.js";
import { button, code, count, duration, figure, fill, html, percent, prose, remark, ROWS_ON_PAPER, section, SIGNS, svg, table, verdictChip } from "./dom.js";
import { findings, findingsTable, meter, nameOfCriterion, testLink } from "./findings.js";
import { verdictSource } from "./overview.js";

/** @import {Column, Curve, Model, Parameter, Suite, Test} from "./data.js" */

/** @type {Record<string, string>} */
const SOURCES = { user: "model", sheet: "signal sheet" };
/** @type {Record<string, string>} */
const CYCLES = { flag: "from --cycle", model: "from the model", task: "from the task", assumed: "assumed" };

const COLUMNS_ON_PAPER = 12;

/** @param {Model} model */
export function modelView({ parameters, constraints, remarks, strength }) {
  const values = (/** @type {[string, string][]} */ entries, /** @type {string} */ base) =>
    entries.map(([text, source]) =>
      html("span", { class: "entry" }, code(text), html("small", {}, SOURCES[source] ?? source, text === base && ", base")));
  const cells = (/** @type {Parameter} */ it) => [
    [html("b", {}, it.name), it.comment && html("span", { class: "caption", dir: "auto" }, it.comment)],
    [code(it.type), it.unit && html("span", { class: "caption" }, it.unit), !it.is_combined && html("span", { class: "caption" }, "not combined")],
    [values(it.values, it.base), it.count > it.values.length && ` and ${figure(it.count - it.values.length)} more`,
      it.invalid.length > 0 && html("div", {}, "Invalid: ", values(it.invalid, ""))],
  ];
  const list = (/** @type {import("./dom.js").Content[]} */ items) => html("ul", {}, items.map((it) => html("li", {}, it)));
  return [
    section("Model", remark(`${count(parameters.length, "parameter")}, combined ${strength} at a time. Beside each value stands where it comes from.`),
      table(["Parameter", "Type", "Values and their sources"], parameters, cells)),
    constraints.length > 0 && section("Constraints", list(constraints.map(code))),
    remarks.length > 0 && section("Ranges", list(remarks)),
  ];
}

/** @type {(test: Test, step: number, column: Column) => HTMLTableCellElement} */
function suiteCell(test, step, column) {
  const text = cellOf(test, column, step);
  const failure = column.prefix === "expect:" &&
    test.result?.failures.find((it) => it.step === step + 1 && it.variable.toLowerCase() === column.name.toLowerCase());
  const kind = column.prefix === "note:" ? "" : column.prefix ? "data expected" : "data";
  return html("td", { class: `${kind} ${failure ? "bad" : ""}` }, failure && `${SIGNS.bad} `, text, failure && html("span", { class: "caption" }, `is ${failure.actual}`));
}

/** @type {(shown: Test[], columns: Column[], first?: number) => HTMLElement} */
function suiteTable(shown, columns, first) {
  const headings = columns.map(({ prefix, name }) => [prefix && html("small", {}, prefix), name]);
  const cells = (/** @type {{test: Test, step: number}} */ { test, step }) => [
    step === 0 && testLink(test.id),
    step === 0 && test.result && verdictChip(test.result.verdict),
    `${test.steps[step][0]}${test.steps[step][2] ? " reviewed" : ""}`,
    figure(test.steps[step][1]),
    ...columns.map((column) => suiteCell(test, step, column)),
  ];
  const steps = shown.flatMap((test) => test.steps.map((_, step) => ({ test, step })));
  return html("div", { class: "suite" }, table(["Test", data.verdicts ? `Verdict (${verdictSource})` : "", "Row", "Scans", ...headings], steps, cells, first));
}

/** @param {Suite} suite */
const sizeOfSuite = ({ rows, test_count: all }) =>
  `${count(rows, "row")} in ${count(all, "test")}.${all > tests.length ? ` This page has ${figure(tests.length)} of them.` : ""} `;

/** @param {Suite} suite */
export function suiteView(suite) {
  const holder = html("div");
  const show = (/** @type {boolean} */ onlyFailing) => {
    filter.setAttribute("aria-pressed", String(onlyFailing));
    fill(holder, suiteTable(onlyFailing ? tests.filter(fails) : tests, suite.columns));
  };
  const filter = button("Only tests that fail", () => show(filter.getAttribute("aria-pressed") !== "true"));
  show(false);
  return section("Suite", remark(sizeOfSuite(suite), tests.some(fails) && filter), holder);
}

/**
 * For paper: as many tables as its columns need.
 * @param {Suite} suite
 */
export function suiteInParts(suite) {
  const parts = Math.max(1, Math.ceil(suite.columns.length / COLUMNS_ON_PAPER));
  const columnsOf = (/** @type {number} */ part) => suite.columns.filter((_, at) => Math.floor((at * parts) / suite.columns.length) === part);
  return section("Suite", remark(sizeOfSuite(suite)),
    Array.from({ length: parts }, (_, part) => suiteTable(tests, columnsOf(part), Math.ceil(ROWS_ON_PAPER / parts))));
}

/** @param {Curve} curve */
function drawCurve({ points, tuples }) {
  const [left, top, width, height, rows] = [48, 12, 640, 200, points.at(-1)?.[0] ?? 1];
  const x = (/** @type {number} */ row) => left + (width * row) / rows;
  const y = (/** @type {number} */ share) => top + height * (1 - share);
  const line = [`${left},${y(0)}`, ...points.map(([row, covered]) => `${x(row)},${y(tuples ? covered / tuples : 1)}`)].join(" ");
  const quarters = [0, 0.25, 0.5, 0.75, 1];
  return svg("svg", { class: "drawing curve", viewBox: "0 0 720 256", role: "img", "aria-label": "The share of the tuples that the first rows cover" },
    quarters.map((it) => [svg("path", { d: `M${left} ${y(it)}h${width}`, class: "grid" }), svg("text", { x: left - 6, y: y(it), class: "end tick" }, `${it * 100}%`)]),
    [...new Set(quarters.map((it) => Math.round(it * rows)))].map((row) => svg("text", { x: x(row), y: y(0) + 13, class: "middle tick" }, figure(row))),
    svg("text", { x: left + width / 2, y: y(0) + 32, class: "middle tick" }, "rows of the suite"),
    svg("polygon", { points: `${line} ${x(rows)},${y(0)}`, class: "area" }), svg("polyline", { points: line, class: "wave" }));
}

export function coverageView() {
  const { t_way: curve, structure, model } = data;
  const tuple = (/** @type {Curve["missing"][0]} */ parts) => [code(parts.map((it) => `${it.parameter} = ${it.value}`).join(", "))];
  return [
    curve && section(`${model?.strength ?? "t"}-way coverage`,
      remark(`${percent(curve.percent)}: ${figure(curve.covered)} of ${count(curve.tuples, "valid tuple")}.`), drawCurve(curve),
      curve.missing.length > 0 && table([`The first of ${count(curve.tuples - curve.covered, "missing tuple")}`], curve.missing, tuple, 8)),
    structure.length > 0 && section("Structural coverage", remark("Measured on the simulator."),
      table(["Criterion", "Share", "Covered", "Goals", "Impossible", "Justified"], structure, (it) =>
        [nameOfCriterion(it.name), meter(it.percent), `${it.exact ? "" : "at least "}${figure(it.covered)}`, figure(it.goals), figure(it.impossible), figure(it.justified)])),
  ];
}

export const findingsView = () => findings.map((it) => section(it.title, remark(prose(it.headline)), findingsTable(it)));

export function recordView() {
  const { cycle, verdicts } = data;
  const quoted = data.options.map((option) => (/^[\w./:=,@%+-]+$/.test(option) ? option : JSON.stringify(option)));
  /** @type {[string, import("./dom.js").Content][]} */
  const facts = [
    ["Tool", `plctest ${data.version}`],
    ["Command", code(["plctest", ...quoted].join(" "))],
    ["POU", data.pous[0] && [code(data.pous[0].name), html("span", { class: "caption", dir: "auto" }, data.pous[0].comment)]],
    ["Cycle", cycle && `${duration(cycle.nanoseconds)}, ${CYCLES[cycle.source]}`],
    ["Verdicts", verdicts && (verdicts.log ? ["From the rig's log ", code(verdicts.log.path),
      `, with a jitter of up to ${duration(verdicts.log.jitter_ns)} and a latency of ${duration(verdicts.log.latency_ns)}. `,
      "Coverage and traces are the simulator's."] : "From the simulator")],
  ];
  return section("For the record",
    table(["", ""], facts.filter(([, fact]) => fact), ([name, fact]) => [html("b", {}, name), fact]),
    table(["Input file", "SHA-256"], data.files, ({ path, sha256 }) => [path, code(sha256)], Infinity));
}
