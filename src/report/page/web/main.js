// Puts the page together. Each view is made when it is first shown.

import { data, hasWitnesses } from "./data.js";
import { button, chip, fill, html } from "./dom.js";
import { findings } from "./findings.js";
import { outcome, overview, verdictSource } from "./overview.js";
import { printOn } from "./printed.js";
import { outcomeOfCheck } from "./proofs.js";
import { firstTest, listeners, openTest, state, update } from "./state.js";
import { coverageView, findingsView, modelView, recordView, suiteView } from "./tables.js";
import { Workbench } from "./workbench.js";

/** @type {Workbench | undefined} */
let workbench;

/** @type {[string, unknown, () => import("./dom.js").Content][]} */
const VIEWS = [
  ["Overview", true, () => overview().flat()],
  ["Program", data.pous.length, () => (workbench = new Workbench()).element],
  ["Model", data.model, () => data.model && modelView(data.model)],
  ["Suite", data.suite?.rows, () => data.suite && suiteView(data.suite)],
  ["Coverage", data.t_way ?? data.structure.length, coverageView],
  ["Findings", findings.some((it) => it.rows.length), findingsView],
  ["Record", true, recordView],
];

const views = VIEWS.filter(([, hasContent]) => hasContent).map(([title, , make]) => {
  const name = title.toLowerCase();
  return { name, make, tab: button(title, () => update({ view: name })), panel: html("div", { class: `view ${name}-view` }) };
});

/** @param {(typeof views)[number]} view */
const makeOnce = ({ panel, make }) => panel.hasChildNodes() || fill(panel, make());

function render() {
  const hadFocus = views.find((view) => view.panel.contains(document.activeElement));
  for (const view of views) {
    view.panel.classList.toggle("shown", view.name === state.view);
    view.tab.setAttribute("aria-current", view.name === state.view ? "page" : "false");
    if (view.name === state.view) makeOnce(view);
  }
  if (state.view !== "program" || !workbench) return;
  workbench.render();
  if (hadFocus && hadFocus.name !== "program") (state.marked && !state.trail.length ? workbench.panes.Program : workbench.panes.Causes).frame.focus();
}

const paper = html("div", { class: "paper" });

function preparePrint() {
  views.filter((view) => view.name !== "program" && view.name !== "suite").forEach(makeOnce);
  document.querySelectorAll(".view:not(.suite-view) .more:not(.top-rows *)").forEach((it) => it.dispatchEvent(new Event("print")));
  printOn(paper);
}

document.body.append(
  html("header", { class: "top" },
    html("span", { class: "brand" }, `plctest ${data.command}`), html("h1", {}, data.title),
    data.verdicts && !hasWitnesses && chip(outcome()[0], `${outcome()[1]} (${verdictSource})`),
    data.check && chip(...outcomeOfCheck(data.check)),
    html("nav", { "aria-label": "Views" }, views.map((view) => view.tab))),
  html("main", {}, views.map((view) => view.panel), paper));
listeners.push(render);
addEventListener("resize", render);
addEventListener("beforeprint", preparePrint);
addEventListener("afterprint", () => fill(paper));

state.overlay = findings.find((it) => it.title !== "Coverage gaps" || data.command === "coverage")?.title ?? "";
const opening = firstTest();
if (opening) openTest(opening, undefined, data.command === "explain" ? "program" : "overview");
else render();
