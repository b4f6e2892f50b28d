// The waveforms of the chosen test. Long stretches are shortened, so that a step of one scan can still be seen.

import { widthOf } from "./boxes.js";
import { checksOf } from "./checks.js";
import { data, stepEnds, traces } from "./data.js";
import { terse } from "./diagram.js";
import { ascending, button, clipped, duration, fill, html, remark, reveal, SIGNS, svg } from "./dom.js";
import { lettering } from "./shapes.js";
import { chooseEvent, chosenEvent, moveTo, state, update } from "./state.js";
import { actionOf, positionAt, thingNamed } from "./trace.js";

/** @import {Level, Trace} from "./trace.js" */

const WAVE_ROW = 26;
const RULER = 32;
const NAMES_WIDTH = 230;
const MOST_WAVES = 300;
/** With more changes than this, the time axis is even, and changes within one pixel are drawn as one. */
const MOST_BREAKS = 600;

class Axis {
  /**
   * @param {number[]} starts The scans in which anything changes, and the end.
   * @param {number} room
   */
  constructor(starts, room) {
    const end = starts[starts.length - 1];
    const breaks = starts.length > MOST_BREAKS ? ascending(Array.from({ length: 101 }, (_, at) => Math.round((end * at) / 100))) : starts;
    const weights = breaks.slice(1).map((next, at) => 1 + Math.log2(next - breaks[at]) / 2);
    const unit = Math.max(starts.length > 80 ? 8 : 22, room / weights.reduce((a, b) => a + b, 0));
    this.width = 0;
    this.spans = weights.map((weight, at) => {
      this.width += weight * unit;
      return { first: breaks[at], scans: breaks[at + 1] - breaks[at], left: this.width - weight * unit, width: weight * unit };
    });
  }

  /** Where a scan starts. @param {number} scan */
  x(scan) {
    const { first, scans, left, width } = this.spans[Math.max(0, positionAt(this.spans, scan))];
    return left + (width * (scan - first)) / scans;
  }

  /** @param {number} x */
  scan(x) {
    const { first, scans, left, width } = this.spans.findLast((span) => span.left <= x) ?? this.spans[0];
    return Math.floor(first + (scans * (x - left)) / width);
  }
}

/** @type {(trace: Trace, thing: number, axis: Axis) => import("./dom.js").Leaf[]} */
function drawWave(trace, thing, axis) {
  const [high, low, isBool] = [5, WAVE_ROW - 5, traces.things[thing].type === "BOOL"];
  let [way, area, drawn] = ["", "", -1];
  const labels = trace.levels(thing).filter((level) => level.text).map((/** @type {Level} */ level) => {
    const [left, right] = [axis.x(level.first), axis.x(level.last + 1)];
    if (right - drawn < 0.5) return null;
    drawn = right;
    if (isBool) {
      way += `${way ? "L" : "M"}${left} ${level.text === "TRUE" ? high : low}H${right}`;
      area += level.text === "TRUE" ? `M${left} ${low}V${high}H${right}V${low}z` : "";
      return null;
    }
    const tip = Math.min(3, (right - left) / 2);
    way += `M${left} ${WAVE_ROW / 2}L${left + tip} ${high}H${right - tip}L${right} ${WAVE_ROW / 2}L${right - tip} ${low}H${left + tip}z`;
    const text = terse(level.text) + (level.isRamp ? ` \u2192 ${terse(trace.level(thing, level.last))}` : "");
    return right - left > 12 && lettering(text, (left + right) / 2, WAVE_ROW / 2, "middle", right - left - 5);
  });
  return [svg("path", { d: area, class: "area" }), svg("path", { d: way, class: `wave ${isBool ? "" : "bus"}` }), ...labels];
}

/** @type {(checks: import("./checks.js").Check[], at: number, isBool: boolean, axis: Axis) => SVGElement} */
function drawCheck(checks, at, isBool, axis) {
  const { scan, expected, tone, actual } = checks[at];
  const x = Math.min(axis.x(scan + 0.5), axis.x(scan + 1) - 2);
  const y = !isBool ? WAVE_ROW - 5 : /^(1|true)$/i.test(expected) ? 5 : WAVE_ROW - 5;
  const title = svg("title", {}, `Scan ${scan}: expected ${expected}${actual ? `, but it is ${actual}` : ""}`);
  if (tone !== "bad") return svg("circle", { cx: x, cy: y, r: 3.5, class: `check ${tone}` }, title);
  const whole = `${SIGNS.bad} ${clipped(terse(expected), 12)}`;
  const isCrowded = [checks[at - 1], checks[at + 1]].some((it) => it?.tone === "bad" && Math.abs(axis.x(it.scan + 0.5) - x) < widthOf([whole]) + 6);
  const text = isCrowded ? SIGNS.bad : whole;
  const wide = Math.max(14, widthOf([text]) + 4);
  return svg("g", { class: "badge bad" }, title,
    svg("rect", { x: x - wide / 2, y: WAVE_ROW / 2 - 7, width: wide, height: 14, rx: 7 }), lettering(text, x, WAVE_ROW / 2, "middle"));
}

/** @type {(axis: Axis, ends: number[], height: number) => SVGElement[]} */
function drawRuler(axis, ends, height) {
  let free = 0;
  const ticks = axis.spans.flatMap(({ first, left }) => {
    const time = duration(first * (data.cycle?.nanoseconds ?? 0));
    if (left < free) return [];
    free = left + widthOf([time, String(first)]) * 0.85 + 8;
    return [svg("path", { d: `M${left} 2v${RULER - 2}`, class: "grid" }), lettering(String(first), left + 3, 10, "tick"), lettering(time, left + 3, 23, "tick faint")];
  });
  return height ? ends.map((end) => svg("path", { d: `M${axis.x(end + 1)} 0v${height}`, class: "grid" })) : ticks;
}

/** @param {Trace} trace */
function shownWaves(trace) {
  const failed = new Set(state.test ? checksOf(state.test).filter((it) => it.tone === "bad").map((it) => it.name) : []);
  const checked = new Set(data.suite?.columns.filter((it) => it.prefix === "expect:").map((it) => it.name.toLowerCase()));
  const rank = (/** @type {number} */ thing) => {
    const name = traces.things[thing].name.toLowerCase();
    const isDriven = trace.byThing.get(thing)?.some((action) => traces.actions[action].act === "input");
    return failed.has(name) ? 0 : state.signals.includes(thing) ? 1 : isDriven || !checked.has(name) && data.suite?.columns.some((it) => it.name.toLowerCase() === name) ? 2 : 3;
  };
  return [...new Set([...state.signals, ...traces.ports])].map((thing) => [rank(thing), thing]).sort((a, b) => a[0] - b[0]).map(([, thing]) => thing);
}

export class WavePane {
  tools = html("div", { class: "tools" });
  frame = html("div", { class: "frame" });
  foot = html("div", { class: "foot" });
  /** @type {{trace: Trace, key: string, axis: Axis, cursor: SVGElement, rows: {thing: number, row: HTMLElement, value: HTMLElement}[]} | null} */
  drawn = null;

  constructor() {
    const names = traces.things.filter((thing, at) => thing.name && thing.role !== "constant" && !traces.ports.includes(at)).map((thing) => thing.name);
    const add = () => {
      const thing = thingNamed.get(field.value);
      if (thing === undefined) return;
      field.value = "";
      update({ signals: [...new Set([...state.signals, thing])] });
    };
    const field = html("input", { list: "signals", placeholder: "Add a signal", "aria-label": "Add an inner signal", onchange: add });
    fill(this.tools, field, html("datalist", { id: "signals" }, names.slice(0, 5000).map((value) => html("option", { value }))));
  }

  /** @type {(trace: Trace, key: string) => NonNullable<WavePane["drawn"]>} */
  draw(trace, key) {
    const all = shownWaves(trace);
    const things = all.slice(0, MOST_WAVES);
    const [ends, checks] = state.test ? [stepEnds(state.test), checksOf(state.test)] : [[], []];
    const changes = things.flatMap((thing) => trace.levels(thing).map((level) => level.first));
    const starts = ascending([0, ...changes, ...ends.flatMap((end) => [end, end + 1]), trace.scans]).filter((it) => it <= trace.scans);
    const axis = new Axis(starts, this.frame.clientWidth - NAMES_WIDTH - 30);
    const [width, height] = [axis.width + 24, things.length * WAVE_ROW];
    const waves = things.map((thing, at) => {
      const { name, type } = traces.things[thing];
      const own = checks.filter((check) => check.name === name.toLowerCase() && check.scan < trace.scans);
      return svg("g", { transform: `translate(0 ${at * WAVE_ROW})` }, drawWave(trace, thing, axis), own.map((_, check) => drawCheck(own, check, type === "BOOL", axis)));
    });
    const cursor = svg("rect", { class: "cursor", height });
    const breaches = (state.test?.result?.broken_properties ?? []).filter((it) => it.scan < trace.scans).map(({ name, scan }) =>
      svg("path", { d: `M${axis.x(scan + 0.5)} 0v${height}`, class: "breach" }, svg("title", {}, `Scan ${scan}: ${name} is broken`)));
    const point = (/** @type {PointerEvent} */ it) =>
      it.buttons === 1 && moveTo(axis.scan(it.clientX - /** @type {Element} */ (it.currentTarget).getBoundingClientRect().left));
    const pointing = { width, class: "drawing", onpointerdown: point, onpointermove: point };
    const rows = things.map((thing) => this.nameRow(trace, thing));
    fill(this.frame, html("div", { class: "waves" },
      html("div", { class: "corner" }, "scan", html("br"), "time"),
      html("div", { class: "ruler" }, svg("svg", { ...pointing, height: RULER, "aria-hidden": "true" }, drawRuler(axis, [], 0))),
      html("div", { class: "names" }, rows.map((it) => it.row)),
      svg("svg", { ...pointing, height, role: "img", "aria-label": "Waveforms" }, cursor, drawRuler(axis, ends.filter((it) => it < trace.scans), height), breaches, waves)));
    const rest = all.length > things.length ? ` ${all.length - things.length} more signals are not drawn; add them by name.` : "";
    fill(this.foot, remark(`\u25cf an expected value that is met, ${SIGNS.bad} one that is not, \u25cb one that is not judged. ${breaches.length ? "A dashed line is a broken property. " : ""}Long stretches are shortened.${rest}`));
    return { trace, key, axis, cursor, rows };
  }

  /** @type {(trace: Trace, thing: number) => {thing: number, row: HTMLElement, value: HTMLElement}} */
  nameRow(trace, thing) {
    const { name } = traces.things[thing];
    const explain = () => {
      const event = trace.lastEvent(thing, state.scan);
      if (event) chooseEvent(event);
    };
    const value = html("code");
    const remove = () => update({ signals: state.signals.filter((it) => it !== thing) });
    const row = html("div", {},
      button(name, explain, { class: "link", title: `Why has ${name} this value?`, "data-key": `wave ${thing}` }),
      state.signals.includes(thing) && button("\u00d7", remove, { class: "link", "aria-label": `Remove ${name}` }), value);
    return { thing, row, value };
  }

  render() {
    const { trace, scan, signals } = state;
    if (!trace) {
      this.drawn = null;
      fill(this.foot);
      return fill(this.frame, remark("This test has no trace on this page."));
    }
    const key = `${signals} ${this.frame.offsetWidth}`;
    const { axis, cursor, rows } = (this.drawn = this.drawn?.trace === trace && this.drawn.key === key ? this.drawn : this.draw(trace, key));
    cursor.setAttribute("x", String(axis.x(scan)));
    cursor.setAttribute("width", String(Math.max(2, axis.x(scan + 1) - axis.x(scan))));
    const chosen = chosenEvent();
    for (const { thing, row, value } of rows) {
      fill(value, clipped(trace.level(thing, scan), 14));
      row.className = chosen && actionOf(chosen).thing === thing ? "marked" : "";
    }
    const top = this.frame.scrollTop;
    reveal(this.frame, cursor, 0, NAMES_WIDTH);
    this.frame.scrollTop = top;
  }
}
