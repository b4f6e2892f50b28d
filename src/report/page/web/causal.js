// The causal diagram. Time runs down; a thing is a vertical line, and an atomic action a horizontal one through
// the things that it reads and writes.

import { Bands } from "./bands.js";
import { breachesAt, checkOf } from "./checks.js";
import { data, traces } from "./data.js";
import { terse } from "./diagram.js";
import { button, duration, fill, html, remark, reveal, SIGNS, svg } from "./dom.js";
import { actorOf, renderEvent, statementOf } from "./events.js";
import { lettering } from "./shapes.js";
import { chooseEvent, chosenEvent, state, update } from "./state.js";
import { actionOf, isSame, keyOfEvent, thingOf } from "./trace.js";

/** @import {Band} from "./bands.js" */
/** @import {Occurrence, Trace} from "./trace.js" */

const ACTION_ROW = 22;
const LABELS_WIDTH = 200;
const HEAD_HEIGHT = 84;
/** It is kept in sight to the left of the chosen event. */
const ROOM_FOR_CAUSES = 90;

class CausalDiagram {
  /**
   * @param {Trace} trace
   * @param {number} room
   */
  constructor(trace, room) {
    this.trace = trace;
    this.bands = new Bands(trace);
    const { things } = this.bands;
    this.pitch = Math.max(38, Math.min(90, (room - LABELS_WIDTH - 110) / Math.max(1, things.length - 1)));
    this.columns = new Map(things.map((thing, at) => [thing, 16 + at * this.pitch]));
    this.width = Math.max(room - LABELS_WIDTH - 16, (things.length - 1) * this.pitch + 110);
    /** The height of each event. @type {Map<string, number>} */
    this.heights = new Map();
    /** @type {HTMLElement[]} */
    this.labels = [];
    /** @type {import("./dom.js").Leaf[][]} */
    this.layers = [[], []];
    for (const band of this.bands.list) {
      this.addHeading(band);
      band.actions.forEach((events) => this.addAction(events));
    }
  }

  /** The middle of the row that comes next. */
  get y() {
    return (this.labels.length + 0.5) * ACTION_ROW;
  }

  /** @param {Occurrence} event */
  x(event) {
    return this.columns.get(actionOf(event).thing);
  }

  /** @type {(value: string, x: number, y: number, kind: string) => SVGElement} */
  valueAt(value, x, y, kind) {
    return lettering(terse(value), x + 7, y, `value ${kind}`, (this.pitch - 9) * 1.15);
  }

  /** @param {Band} band */
  addHeading({ first, last, key, isZoomed, note }) {
    const { y, width } = this;
    const zoom = () => update({ zoomed: new Set(state.zoomed.has(key) ? [...state.zoomed].filter((it) => it !== key) : [...state.zoomed, key]) });
    const title = first === last ? `Scan ${first}` : `Scans ${first}\u2013${last}`;
    const detail = note ? (isZoomed ? "unfolded" : note) : duration(first * (data.cycle?.nanoseconds ?? 0));
    const kind = note ? "fold" : first === state.scan ? "scan now" : "scan";
    this.layers[0].push(svg("rect", { y: y - ACTION_ROW / 2, width, height: ACTION_ROW, class: kind }));
    if (note && !isZoomed) {
      const held = [...this.columns].filter(([thing]) => traces.things[thing].role !== "constant");
      this.layers[1].push(...held.map(([thing, x]) => {
        const [from, to] = [this.trace.level(thing, first), this.trace.level(thing, last)];
        return this.valueAt(from === to ? to : `\u2026${terse(to)}`, x - 3, y, "held");
      }));
    }
    const help = `${title}: ${detail}. ${isZoomed ? "Fold" : note ? "Unfold" : "Show every action"}`;
    this.labels.push(button([html("b", {}, `${isZoomed ? "\u2212" : "+"} ${title}`), html("small", {}, detail)], zoom,
      { class: kind, "aria-expanded": String(isZoomed), title: help, "data-key": key }));
  }

  /** @param {Occurrence[]} events */
  addAction(events) {
    const { y, trace } = this;
    const own = new Set(events.map((it) => actionOf(it).thing));
    const columnsOf = (/** @type {number[]} */ things) => things.flatMap((it) => (own.has(it) ? [] : (this.columns.get(it) ?? [])));
    const causes = events.flatMap((it) => trace.causes(it));
    const deciding = new Set(columnsOf(causes.map((it) => actionOf(it).thing)));
    const idle = columnsOf(events.flatMap((it) => actionOf(it).reads ?? [])).filter((x) => !deciding.has(x));
    const ends = [...deciding, ...idle, ...events.map((it) => this.x(it) ?? 0)];
    const [check, isError, isChosen] = [checkOf(events[0]), actionOf(events[0]).act === "error", events.some((it) => isSame(it, chosenEvent()))];
    const breach = check?.tone === "bad" ? undefined : breachesAt(events[0])[0];
    const isBad = isError || check?.tone === "bad" || breach !== undefined;
    const kind = `${isBad ? "bad" : ""} ${events.some((it) => this.bands.behind.has(keyOfEvent(it))) || !chosenEvent() ? "" : "aside"}`;
    if (isChosen) this.layers[0].push(svg("rect", { y: y - ACTION_ROW / 2, width: this.width, height: ACTION_ROW, class: "chosen" }));
    this.layers[0].push(svg("path", { d: `M0 ${y}H${Math.min(...ends)}`, class: "leader" }));
    this.layers[1].push(svg("g", { class: `action ${kind}` },
      svg("path", { d: `M${Math.min(...ends) - 8} ${y}H${Math.max(...ends) + 5}`, class: "bar" }),
      idle.map((x) => svg("path", { d: `M${x - 3} ${y + 4}l6 -8`, class: "bar" })),
      [...deciding].map((x) => svg("circle", { cx: x, cy: y, r: 3.5, class: "read" })),
      events.map((event) => this.drawEvent(event, y, isBad))));
    events.forEach((event) => this.heights.set(keyOfEvent(event), y));
    const text = isError ? statementOf(trace, events[0]) : breach ? `${breach} is broken` : check ? `expected ${check.expected}` : actorOf(events[0]);
    const sign = isBad ? `${SIGNS.bad} ` : actionOf(events[0]).act === "keep" ? "kept by " : "";
    const last = events.find((it) => isSame(it, chosenEvent())) ?? events[events.length - 1];
    this.labels.push(button(sign + text, () => chooseEvent(last), {
      class: `${kind} ${isChosen ? "chosen" : ""}`,
      "data-key": keyOfEvent(events[0]),
      title: `${text}: ${events.map((it) => statementOf(trace, it)).join(", ")}`,
    }));
  }

  /** @type {(event: Occurrence, y: number, isBad: boolean) => SVGElement} */
  drawEvent(event, y, isBad) {
    const [x, { act }, isChosen] = [this.x(event) ?? 0, actionOf(event), isSame(event, chosenEvent())];
    const mark = isBad ? svg("path", { d: `M${x - 5} ${y - 5}l10 10m0 -10l-10 10`, class: "cross" })
      : act === "keep" || act === "reading" ? svg("rect", { x: x - 4, y: y - 4, width: 8, height: 8, class: "read" })
        : svg("circle", { cx: x, cy: y, r: 4.5, class: "write" });
    return svg("g", { class: "event", onclick: () => chooseEvent(event) },
      svg("title", {}, `${statementOf(this.trace, event)} in scan ${event.scan}`),
      svg("circle", { cx: x, cy: y, r: 10, class: isChosen ? "halo" : "target" }), mark,
      act !== "error" && thingOf(event).role !== "constant" && this.valueAt(this.trace.value(event), isChosen ? x + 5 : x, y + 8, ""));
  }

  /**
   * From a cause down its thing's line, and then along the action that reads it.
   * @type {(cause: Occurrence, effect: Occurrence, kind: string) => SVGElement | null}
   */
  drawWay(cause, effect, kind) {
    const [from, to] = [cause, effect].map((event) => ({ x: this.x(event), y: this.heights.get(keyOfEvent(event)) }));
    return from.y && to.y ? svg("path", { d: `M${from.x} ${from.y}V${to.y}H${to.x}`, class: kind }) : null;
  }

  draw() {
    const [{ trail }, chosen, height] = [state, chosenEvent(), this.labels.length * ACTION_ROW + 8];
    const lines = [...this.columns.values()].map((x) => svg("path", { d: `M${x} 0v${height}`, class: "life" }));
    const ways = [
      ...(chosen ? this.trace.causes(chosen).map((cause) => this.drawWay(cause, chosen, "route next")) : []),
      ...trail.slice(1).map((cause, at) => this.drawWay(cause, trail[at], "route")),
    ];
    const names = [...this.columns].map(([thing, x]) =>
      svg("g", { transform: `translate(${x - 2} ${HEAD_HEIGHT - 7}) rotate(-38)` }, svg("title", {}, traces.things[thing].name),
        lettering(traces.things[thing].name.replace(/^.{2,}(.{18})$/u, "\u2026$1"), 0, 0,
          chosen && actionOf(chosen).thing === thing ? "tick strong" : "tick")));
    return html("div", { class: "causal" },
      html("div", { class: "corner" }, "time \u2193"),
      html("div", { class: "ruler" }, svg("svg", { class: "drawing", width: this.width, height: HEAD_HEIGHT }, names)),
      html("div", { class: "names" }, this.labels),
      svg("svg", { class: "drawing", width: this.width, height, role: "img", "aria-label": "The causal diagram" }, this.layers[0], lines, ways, this.layers[1]));
  }
}

export class CausalPane {
  tools = html("div", { class: "tools" });
  panel = html("div", { class: "panel" });
  frame = html("div", { class: "frame", tabindex: 0, role: "group", "aria-label": "The causal diagram. The arrow keys step to causes and effects." });
  foot = html("div", { class: "foot" });
  revealed = "";

  render() {
    const [{ trace, showsAll, scan }, chosen] = [state, chosenEvent()];
    renderEvent(this.panel);
    fill(this.tools, trace && button("All signals", () => update({ showsAll: !showsAll }), { "aria-pressed": String(showsAll), "data-key": "all" }));
    const diagram = trace && new CausalDiagram(trace, this.frame.offsetWidth);
    const [top, left] = [this.frame.scrollTop, this.frame.scrollLeft];
    const rest = diagram?.bands.hidden ? ` ${diagram.bands.hidden} more signals join as you step to them.` : "";
    fill(this.foot, diagram && remark(`\u25cf writes, \u25cb decides it, / is read but does not decide, \u25a1 keeps its value, ${SIGNS.bad} fails.${rest}`));
    fill(this.frame, diagram?.draw());
    this.frame.scrollTo(left, top);
    const key = `${state.test?.id} ${chosen && keyOfEvent(chosen)} ${scan} ${state.enlarged} ${showsAll}`;
    const target = (chosen?.scan === scan && this.frame.querySelector(".halo")) || this.frame.querySelector("button.now");
    if (key !== this.revealed) reveal(this.frame, target, HEAD_HEIGHT + 3 * ACTION_ROW, target?.matches(".halo") ? LABELS_WIDTH + ROOM_FOR_CAUSES : 0);
    this.revealed = key;
  }
}
