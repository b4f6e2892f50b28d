// The program, its waveforms and the causal diagram side by side, on one time cursor.

import { CausalPane } from "./causal.js";
import { data, fails, stepEnds, tests, traces } from "./data.js";
import { button, chip, chooser, duration, fill, html, SIGNS, verdictChip } from "./dom.js";
import { moves } from "./events.js";
import { ProgramPane } from "./program.js";
import { moveTo, openTest, state, update } from "./state.js";
import { isTraced } from "./trace.js";
import { WavePane } from "./waves.js";

/** @type {Record<string, () => void>} */
const KEYS = {
  b: moves.back,
  f: moves.forward,
  n: () => moves.aside(1),
  p: () => moves.aside(-1),
  ",": () => moveTo(state.scan - 1),
  ".": () => moveTo(state.scan + 1),
  "<": () => moveByStep(-1),
  ">": () => moveByStep(1),
};

/** These work only in the pane of causes, since elsewhere they scroll. @type {Record<string, () => void>} */
const ARROWS = { ArrowLeft: KEYS.b, ArrowRight: KEYS.f, ArrowDown: KEYS.n, ArrowUp: KEYS.p };

/** @param {number} direction */
function moveByStep(direction) {
  const ends = state.test ? stepEnds(state.test) : [];
  moveTo((direction > 0 ? ends.find((end) => end > state.scan) : ends.findLast((end) => end < state.scan)) ?? state.scan + direction * 1e18);
}

/** @param {import("./data.js").Test} test */
function nameOfTest(test) {
  const sign = fails(test) ? `${SIGNS.bad} ` : test.result?.verdict === "passed" ? `${SIGNS.good} ` : "";
  return `${sign}${test.id}${isTraced(test) ? "" : " (no trace)"}`;
}

/**
 * Each failed check, broken property and run-time error, with its name.
 * @param {import("./data.js").Test} test
 */
function failuresOf({ result }) {
  return [
    ...(result?.failures ?? []).map((it) => ({ at: it, name: `step ${it.step}: ${it.variable}` })),
    ...(result?.broken_properties ?? []).map((it) => ({ at: it, name: `scan ${it.scan}: ${it.name}` })),
    ...(result?.error ? [{ at: result.error, name: `scan ${result.error.scan}: ${result.error.message}` }] : []),
  ];
}

const hasTraces = traces.tests.length > 0;

export class Workbench {
  panes = { Program: new ProgramPane(), Waveforms: new WavePane(), Causes: new CausalPane() };
  choice = html("span", { class: "group wide" });
  clock = html("output", { class: "clock" });
  slider = html("input", { type: "range", min: 0, "aria-label": "Scan", oninput: () => moveTo(this.slider.valueAsNumber) });
  /** @type {import("./data.js").Test | null | undefined} */
  test = undefined;

  constructor() {
    this.sections = Object.entries(this.panes).map(([name, pane]) => {
      const enlarge = button("\u2922", () => update({ enlarged: state.enlarged === name ? "" : name }),
        { "aria-label": `Give all the room to ${name}`, title: "Enlarge, or go back to all three panes" });
      const element = html("section", { class: `pane ${name.toLowerCase()}`, "aria-label": name },
        html("header", {}, html("h2", {}, name), pane.tools, hasTraces && enlarge), "panel" in pane && pane.panel, pane.frame, pane.foot);
      return { name, pane, element, enlarge };
    });
    const step = (/** @type {string} */ label, /** @type {string} */ key, /** @type {string} */ help) =>
      button(label, KEYS[key], { "aria-label": help, title: `${help} (key ${key})` });
    const bar = html("div", { class: "bar" }, this.choice,
      html("span", { class: "group" }, step("\u00ab", "<", "Previous step"), step("\u2039", ",", "Previous scan"), step("\u203a", ".", "Next scan"), step("\u00bb", ">", "Next step")),
      this.slider, this.clock,
      html("span", { class: "keys remark" }, html("kbd", {}, "b"), " back ", html("kbd", {}, "f"), " forward ", html("kbd", {}, "n"), " next cause"));
    this.grid = html("div", { class: "panes" }, this.sections.map((it) => it.element));
    this.element = html("div", { class: "workbench" }, hasTraces && bar, this.grid);
    document.addEventListener("keydown", (key) => this.press(key));
  }

  /** @param {KeyboardEvent} key */
  press(key) {
    const target = /** @type {Element} */ (key.target);
    if (state.view !== "program" || key.ctrlKey || key.metaKey || key.altKey || target.matches("select, input:not([type=range])")) return;
    const act = /^[1-9]$/.test(key.key) ? () => moves.toCause(Number(key.key) - 1) : (KEYS[key.key] ?? (target.closest(".pane.causes") && ARROWS[key.key]));
    if (!act) return;
    key.preventDefault();
    act();
  }

  renderBar() {
    const { test, trace, scan } = state;
    if (test !== this.test) {
      const isCut = test && trace && !trace.error && trace.scans <= (stepEnds(test).at(-1) ?? 0);
      const failures = test ? failuresOf(test) : [];
      fill(this.choice, chooser("Test", tests.map(nameOfTest), test ? tests.indexOf(test) : -1, (at) => openTest(tests[at])),
        test?.result && verdictChip(test.result.verdict),
        test && failures.length > 1 && chooser("Failure", failures.map((it) => it.name), 0, (at) => openTest(test, failures[at].at)),
        data.verdicts?.log && chip("open", "verdict from the rig; values from the simulator"),
        isCut && chip("open", `traced up to scan ${trace.scans - 1}`));
    }
    this.test = test;
    Object.assign(this.slider, { max: String((trace?.scans ?? 1) - 1), value: String(scan), disabled: !trace });
    const step = test ? stepEnds(test).findIndex((end) => end >= scan) + 1 : 0;
    fill(this.clock, html("b", {}, `scan ${scan}`), ` \u00b7 ${duration(scan * (data.cycle?.nanoseconds ?? 0))} \u00b7 step ${step} of ${test?.steps.length ?? 0}`);
  }

  render() {
    const focused = document.activeElement;
    const [key, home] = [focused?.getAttribute("data-key"), this.sections.find((it) => it.element.contains(focused))];
    const enlarged = hasTraces ? state.enlarged : "Program";
    this.renderBar();
    this.grid.classList.toggle("enlarged", enlarged !== "");
    for (const { name, element, enlarge } of this.sections) {
      element.hidden = enlarged !== "" && enlarged !== name;
      enlarge.setAttribute("aria-pressed", String(enlarged === name));
    }
    this.sections.forEach(({ pane, element }) => element.hidden || pane.render());
    // What had the focus may have been drawn anew.
    if (focused && !focused.isConnected) {
      const twin = [...this.element.querySelectorAll("[data-key]")].find((it) => it.getAttribute("data-key") === key);
      /** @type {HTMLElement | undefined} */ (twin ?? home?.pane.frame)?.focus({ preventScroll: true });
    }
  }
}
