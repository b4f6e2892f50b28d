// What matters most: verdicts, coverage, suspects, and all that is stubbed, open or left out.

import { data, fails, hasWitnesses, stepEnds, tests } from "./data.js";
import { button, chip, code, count, figure, html, percent, prose, remark, section, table, verdictChip } from "./dom.js";
import { findings, findingsTable, meter, nameOfCriterion, partLink, tallyOfMutants, testLink } from "./findings.js";
import { caveatsOfCheck, outcomeOfCheck, outcomeOfProperties, proofSections, statedAs, tallyOfCheck } from "./proofs.js";
import { openTest } from "./state.js";
import { actionOf, isTraced, sentencesOf, thingOf } from "./trace.js";

/** @import {Content} from "./dom.js" */
/** @import {Cells, Requirement, Test, Tone} from "./data.js" */

const ROWS_ON_THE_OVERVIEW = 5;

/** Where the verdicts come from. */
export const verdictSource = data.verdicts?.log ? "rig" : "simulator";

/** @returns {[Tone, string]} */
export function outcome() {
  const totals = data.verdicts?.totals;
  if (!totals) return ["plain", data.suite ? `${count(data.suite.test_count, "test")}, not judged` : "no suite"];
  const failing = totals.failed + totals.errors;
  if (failing) return ["bad", `${figure(failing)} of ${count(totals.tests, "test")} ${failing === 1 ? "fails" : "fail"}`];
  if (totals.unchecked === totals.tests) return ["open", `${count(totals.tests, "test")}, nothing checked`];
  // Values that were just recorded cannot differ, so they are no pass.
  const isRecording = data.generation && !data.suite?.reviewed.cells && totals.passed + totals.unchecked === totals.tests;
  if (isRecording) return ["plain", `${count(totals.tests, "test")} recorded`];
  if (totals.passed < totals.tests || !totals.tests) return ["open", `${figure(totals.passed)} of ${count(totals.tests, "test")} ${totals.passed === 1 ? "passes" : "pass"}`];
  return ["good", totals.tests === 1 ? "the test passes" : `all ${count(totals.tests, "test")} pass`];
}

/** @type {(title: string, tone: Tone, headline: Content, ...lines: Content[]) => HTMLElement} */
const card = (title, tone, headline, ...lines) =>
  html("div", { class: `card ${tone}` }, html("h3", {}, title), html("p", { class: "headline" }, headline), lines.map((it) => it && remark(it)));

function verdictCard() {
  const totals = data.verdicts?.totals;
  const [tone, headline] = outcome();
  const names = { passed: "passed", failed: "failed", errors: "error", inconclusive: "inconclusive", unchecked: "unchecked", not_run: "not-run" };
  const chips = Object.entries(names).filter(([key]) => totals?.[key]).map(([key, verdict]) =>
    html("span", { class: "tally" }, verdictChip(verdict), ` ${figure(totals?.[key] ?? 0)}`));
  const source = data.verdicts?.log ? ["From the rig's log ", code(data.verdicts.log.path)] : "From the simulator, not from a rig.";
  return card("Verdicts", tone, headline, tone !== "plain" && chips, totals && source,
    data.generation && totals?.passed ? "New expected values were recorded from this program, so it meets them." : null);
}

/** @type {(cells: Cells) => string} */
const cellCount = ({ cells, failed }) => figure(cells) + (failed ? ` (${figure(failed)} failed)` : "");

function cards() {
  const { suite, t_way: tuples, structure, mutation, generation, model, check } = data;
  const hasCells = suite && !hasWitnesses && suite.reviewed.cells + suite.recorded.cells > 0;
  const criteria = structure.filter((it) => it.goals).map((it) => html("div", { class: "criterion" }, nameOfCriterion(it.name), meter(it.percent)));
  return html("div", { class: "cards" },
    suite && !hasWitnesses && verdictCard(),
    check && card("Findings", ...outcomeOfCheck(check), tallyOfCheck(check)),
    check && check.properties.length > 0 && card("Properties", ...outcomeOfProperties(check.properties), "A proof is for any number of scans."),
    check && hasWitnesses && card("Search", "plain", count(check.totals.simulated_tests, "test"),
      `${count(check.totals.simulated_scans, "scan")} on the simulator${check.solver ? `, then Z3 ${check.solver}` : ""}.`),
    hasCells && card("Expected values", suite.recorded.cells ? "open" : "good", `${figure(suite.reviewed.cells)} reviewed`,
      suite.reviewed.failed > 0 && `${figure(suite.reviewed.failed)} of them failed.`,
      suite.recorded.cells > 0 && `${cellCount(suite.recorded)} recorded or not reviewed. A recorded value is a baseline, not a requirement.`),
    tuples && card(`${model?.strength ?? "t"}-way coverage`, tuples.percent < 100 ? "open" : "good", percent(tuples.percent),
      `${figure(tuples.covered)} of ${count(tuples.tuples, "valid tuple")}, by ${count(suite?.rows ?? 0, "row")}.`,
      generation && `${generation.algorithm}; no suite has fewer than ${count(generation.lower_bound, "row")}.`),
    criteria.length > 0 && html("div", { class: `card ${structure.some((it) => it.covered < it.goals) ? "open" : "good"}` },
      html("h3", {}, "Structural coverage"), criteria),
    mutation && card("Mutation score", mutation.survived + mutation.not_run ? "open" : "good", mutation.score === null ? "\u2013" : percent(mutation.score),
      tallyOfMutants(mutation)));
}

/** @returns {[string, Content][]} */
function caveats() {
  const { overrides, generation, localization, mutation, check, t_way: tuples } = data;
  const { totals, log } = data.verdicts ?? {};
  const difference = log?.difference;
  const stopped = generation?.stopped ?? localization?.stopped ?? check?.stopped;
  /** @type {[string, Content][]} */
  const all = [
    ["stubbed", overrides.stubs.length > 0 && [code(overrides.stubs.join(", ")), ": not run. The tests supply the outputs."]],
    ["declared", overrides.declared.length > 0 && [code(overrides.declared.map((it) => `${it.name} : ${it.type}`).join(", ")), ": by the model, not by the program."]],
    ["semantics", overrides.semantics.length > 0 && code(overrides.semantics.map((it) => `${it.name} = ${it.choice}`).join(", "))],
    ...data.assumptions.map(([name, text]) => /** @type {[string, Content]} */ (["assumed", [`${name}: `, code(text)]])),
    ...(check ? caveatsOfCheck(check) : []),
    ["rig", difference && [`It differs from the simulator in ${count(log.differing_tests, "test")}. In scan ${difference.scan} of `, testLink(difference.test), ", ",
      code(difference.variable), " is ", code(difference.logged), " on the rig and ", code(difference.simulated), " on the simulator."]],
    ["not checked", log?.dropped_cells ? `${count(log.dropped_cells, "expected value")} that the rig cannot show.` : null],
    ["stopped", stopped && `The work ended early (${stopped.replace("-", " ")}), so the results are partial.`],
    ["not run", totals?.not_run ? `${count(totals.not_run, "test")}, since a limit ended the work.` : null],
    ["not run", mutation?.not_run ? `${count(mutation.not_run, "mutant")}, since a limit ended the work.` : null],
    ["open", generation?.goals?.open ? `${count(generation.goals.open, "goal")}: neither met nor proved unreachable.` : null],
    ["invalid", tuples?.invalid_rows ? `${count(tuples.invalid_rows, "row")} outside the model's values or constraints.` : null],
    ...data.left_out.map((text) => /** @type {[string, Content]} */ (["left out", prose(text)])),
    ...data.problems.map((it) => /** @type {[string, Content]} */ ([it.severity,
      [...prose(it.message), html("span", { class: "caption" }, it.places[0] && `${it.places[0].file}:${it.places[0].line}${it.help ? ": " : ""}`, prose(it.help ?? ""))]])),
  ];
  return all.filter(([, text]) => text);
}

/** @param {Test} test */
function failureCells(test) {
  const { failures = [], failed_cells: failed = 0, broken_properties: broken = [], error, reason } = test.result ?? {};
  const caption = (/** @type {{text: string} | undefined} */ why) =>
    why && html("span", { class: "caption" }, data.verdicts?.log ? "In the simulator, " : "", why.text);
  const lines = failures.slice(0, 3).map((it) => {
    const sentence = sentencesOf(test).find((why) => why.scan === stepEnds(test)[it.step - 1] && thingOf(why).name === it.variable);
    return html("p", {}, `Step ${it.step}: `, code(it.variable), " is ", code(it.actual), ", expected ", code(it.expected), ".", caption(sentence));
  });
  return [
    testLink(test.id),
    [verdictChip(test.result?.verdict ?? ""), html("span", { class: "caption" }, verdictSource)],
    [lines, failed > 3 && remark(`and ${count(failed - 3, "more failed check")}`), reason && remark(prose(reason)),
      broken.map((it) => html("p", {}, `Step ${it.step}, scan ${it.scan}: the property ${it.name} is broken: `, code(it.text),
        !failures.length && caption(sentencesOf(test).find((why) => why.scan === it.scan)))),
      error && html("p", {}, `Step ${error.step}, scan ${error.scan}: ${error.message}, in `, partLink(error),
        caption(sentencesOf(test).find((why) => actionOf(why).act === "error")))],
    isTraced(test) && button("Trace the causes", () => openTest(test), { class: "primary" }),
  ];
}

/** @param {Requirement} requirement */
function requirementCells({ name, reviewed, recorded, verdicts, partly_checked: partly, tests: ids }) {
  const all = Object.values(verdicts).reduce((a, b) => a + b, 0);
  const verdict = reviewed.failed + recorded.failed ? chip("bad", "failed")
    : verdicts.error ? chip("bad", "a test ends in an error")
      : verdicts.failed ? chip("open", "a test fails elsewhere")
        : reviewed.cells + recorded.cells === 0 ? chip("open", "nothing checked")
          : verdicts.passed === all && !partly ? chip("good", "passed") : chip("open", "not fully judged");
  const links = ids.flatMap((id, at) => [at > 0 && ", ", testLink(id)]);
  return [html("b", {}, name), verdict, data.verdicts ? verdictSource : "", cellCount(reviewed), cellCount(recorded),
    [links, all > ids.length && ` and ${figure(all - ids.length)} more`]];
}

export function overview() {
  const [notes, failing] = [caveats(), tests.filter((test) => fails(test) || test.result?.verdict === "inconclusive")];
  const requirements = [...(data.suite?.requirements ?? [])].sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  const properties = data.check ? [] : (data.verdicts?.totals.properties ?? []);
  const tops = findings.filter((it) => it.rows.length && it.title !== "Coverage gaps");
  return [
    cards(),
    notes.length > 0 && section("Stubbed, open or left out", table(["", ""], notes, ([label, text]) => [chip(label === "note" ? "plain" : "open", label), text], 12)),
    tops.map((it) => section(it.title, remark(prose(it.headline)), html("div", { class: "top-rows" }, findingsTable(it, ROWS_ON_THE_OVERVIEW)))),
    data.check && proofSections(data.check),
    failing.length > 0 && !hasWitnesses && section("Tests that do not pass", table(["Test", "Verdict", "What fails, and why", ""], failing, failureCells, 10)),
    properties.length > 0 && section("Properties", table(["Property", "Verdict", "From"], properties, ({ name, broken, empty }) => [
      statedAs(name),
      broken ? chip("bad", `broken in ${count(broken, "test")}`) : empty ? chip("open", "never put to the test") : chip("good", "not broken"),
      verdictSource,
    ])),
    requirements.length > 0 && section("Requirements",
      table(["Requirement", "Verdict", "From", "Reviewed values", "Recorded or not reviewed", "Tests"], requirements, requirementCells)),
  ];
}
