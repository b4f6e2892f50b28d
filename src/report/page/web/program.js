// The pane with the user's program: which body it shows, the way into nested blocks, and the overlays.

import { isRail } from "./boxes.js";
import { data, traces } from "./data.js";
import { Diagram } from "./diagram.js";
import { button, chip, chooser, fill, grouped, html, link, prose, remark, reveal, SIGNS } from "./dom.js";
import { findings } from "./findings.js";
import { Listing } from "./listing.js";
import { Live } from "./live.js";
import { pouNamed, scopesCalled, spotOf } from "./places.js";
import { chooseEvent, openPou, state, update } from "./state.js";
import { actionOf } from "./trace.js";

/** @import {Body, Row, Tone} from "./data.js" */

/** @type {Tone[]} */
const WORST_FIRST = ["bad", "open", "good", "plain"];
const ROWS_AT_AN_ELEMENT = 6;

/**
 * The rows of some findings at each element of a body.
 * @type {(body: Body, title: string) => Map<string, {row: Row}[]>}
 */
function rowsOver(body, title) {
  const placed = (findings.find((it) => it.title === title)?.rows ?? []).flatMap((row) => {
    const spot = spotOf(row.element);
    const keys = spot?.body === body ? new Set([spot.key, ...(row.via ?? []).map((id) => `#${id}`)]) : [];
    return [...keys].map((key) => ({ key, row }));
  });
  return grouped(placed, (it) => it.key);
}

/** @type {(body: Body, title: string) => import("./diagram.js").Marks["badges"]} */
export function badgesOver(body, title) {
  return new Map([...rowsOver(body, title)].flatMap(([key, placed]) => {
    const rows = placed.map((it) => it.row).filter((row) => row.badge ?? row.tone !== "plain");
    const tone = WORST_FIRST.find((it) => rows.some((row) => row.tone === it));
    return tone ? [[key, { tone, text: rows[0].badge ?? `${SIGNS[tone]}${rows.length}` }]] : [];
  }));
}

/** @param {Body} body */
export const nameOfBody = (body) => `${body.name ?? "main body"}${body.language ? ` (${body.language})` : ""}`;

export class ProgramPane {
  tools = html("div", { class: "tools" });
  frame = html("div", { class: "frame", tabindex: 0, role: "group", "aria-label": "The program. The arrow keys move between its elements.",
    onkeydown: (key) => this.moveFocus(key) });
  foot = html("div", { class: "foot" });
  /** @type {{body: Body, view: Diagram | Listing} | null} */
  shown = null;
  /** @type {Live | null} */
  live = null;
  /** @type {number | null} */
  scale = null;
  isArranged = false;
  revealed = "";

  /** @param {string} key */
  choose(key) {
    const shape = state.body?.shapes?.find((it) => `#${it.id}` === key);
    const read = shape && state.trace?.lastEvent(this.live?.thingOfVariable(shape.text) ?? -1, state.scan);
    const event = this.live?.events(key).at(-1) ?? (shape?.kind === "read" ? read : null);
    const { pou, body, scope, scan } = state;
    if (event) chooseEvent(event);
    update({ pou, body, scope, scan, marked: key });
  }

  /**
   * What an element calls: its instances, or else the POU or action that it names.
   * @type {(key: string) => {name: string, open: () => void}[]}
   */
  insides(key) {
    const { pou, body, scope } = state;
    if (!pou || !body || !key) return [];
    const shape = body.shapes?.find((it) => `#${it.id}` === key);
    const scopes = scopesCalled(scope, body, key).map((at) => ({ name: traces.scopes[at].path, open: () => openPou(pouNamed(traces.scopes[at].pou), at) }));
    const callee = scopes.length ? undefined : pouNamed(shape?.callee ?? "");
    const names = [shape?.text, ...(shape?.actions ?? []).map(([, name]) => name)].map((name) => name?.toLowerCase());
    const parts = pou.bodies.filter((it) => !it.is_main && names.includes(it.name?.toLowerCase() ?? "\0"));
    return [
      ...scopes,
      ...(callee?.bodies.length ? [{ name: callee.name, open: () => openPou(callee) }] : []),
      ...parts.map((part) => ({ name: part.name ?? "", open: () => update({ body: part, marked: "" }) })),
    ];
  }

  /** @param {KeyboardEvent} key */
  moveFocus(key) {
    const direction = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[key.key];
    if (key.key === "o") this.insides(document.activeElement?.getAttribute("data-part") ?? state.marked)[0]?.open();
    if (!direction) return;
    key.preventDefault();
    const parts = [...this.frame.querySelectorAll("[data-part][role=button]")].map((part) => {
      const { left, top, width, height } = part.getBoundingClientRect();
      return { part: /** @type {HTMLElement} */ (part), x: left + width / 2, y: top + height / 2 };
    });
    const from = parts.find((it) => it.part === document.activeElement);
    if (!from) {
      (parts.find((it) => it.part.dataset.part === state.marked) ?? parts[0])?.part.focus();
      return;
    }
    const ahead = parts.map(({ part, x, y }) => {
      const [along, across] = direction[0] ? [(x - from.x) * direction[0], y - from.y] : [(y - from.y) * direction[1], x - from.x];
      return { part, distance: along > 2 ? along + 2 * Math.abs(across) : Infinity };
    });
    ahead.filter((it) => it.distance < Infinity).sort((a, b) => a.distance - b.distance)[0]?.part.focus();
  }

  /** @type {(scale: number | null, least?: number) => number} */
  zoom(scale, least) {
    const view = this.shown?.view;
    return view instanceof Diagram ? view.zoom(scale, [this.frame.clientWidth, this.frame.clientHeight], least) : 1;
  }

  /** @param {Body} body */
  show(body) {
    const hadFocus = this.frame.contains(document.activeElement);
    const handlers = { choose: this.choose.bind(this), open: (/** @type {string} */ key) => this.insides(key)[0]?.open() };
    const view = body.shapes ? new Diagram(body.shapes, this.isArranged, handlers) : new Listing(body, handlers);
    [this.shown, this.scale, this.live, this.revealed] = [{ body, view }, null, null, ""];
    fill(this.frame, view.element);
    this.frame.scrollTo(0, 0);
    if (hadFocus) this.frame.focus();
    return view;
  }

  render() {
    const { body, scope, marked, overlay } = state;
    if (!body || !(body.shapes?.some((it) => !isRail(it) && (it.kind !== "comment" || it.text.trim())) ?? body.text?.trim())) {
      this.shown = null;
      fill(this.frame, remark(state.pou?.is_stub ? "This block is stubbed: its logic is not run." : "There is no logic in this body."));
      fill(this.foot);
      return fill(this.tools, this.way());
    }
    const view = this.shown?.body === body ? this.shown.view : this.show(body);
    const live = (this.live = this.live?.scope === scope ? this.live : new Live(body, scope));
    const spots = state.trail.map(actionOf).map(({ by }) => (by?.[1] === scope ? spotOf(traces.elements[by[0]]) : null));
    const trail = new Set(spots.flatMap((spot) => (spot?.body === body ? [spot.key] : [])));
    const [overlays, zooms] = this.controls(view);
    fill(this.tools, this.way(), overlays);
    fill(this.foot, zooms, this.details(body));
    this.zoom(this.scale);
    const target = view.mark(live, { marked, trail, badges: badgesOver(body, overlay) });
    if (this.revealed !== marked + state.enlarged) reveal(this.frame, view instanceof Listing ? target?.firstElementChild : target);
    this.revealed = marked + state.enlarged;
  }

  /** The instances from the POU under test down to this one, and a choice of all bodies. */
  way() {
    const outer = [];
    for (let at = state.scope; at > 0; outer.unshift(at)) at = traces.scopes[at].callers[0]?.[0] ?? 0;
    if (state.scope < 0 && state.pou !== data.pous[0]) outer.push(0);
    const crumbs = outer.map((at) => [link(traces.scopes[at]?.path.split(".").at(-1) || data.pous[0].name, () =>
      openPou(pouNamed(traces.scopes[at]?.pou ?? "") ?? data.pous[0], at ? at : undefined)), "\u203a"]);
    const bodies = data.pous.flatMap((pou) => pou.bodies.map((body) => ({ pou, body })));
    const names = bodies.map(({ pou, body }) => `${pou.name}${body.name ? `.${body.name}` : ""} (${body.language ?? "?"})`);
    const choose = (/** @type {number} */ at) => {
      if (bodies[at].pou !== state.pou) openPou(bodies[at].pou);
      update({ body: bodies[at].body, marked: "" });
    };
    const path = traces.scopes[state.scope]?.path;
    return [html("span", { class: "crumbs" }, crumbs, path && html("b", {}, path.split(".").at(-1))),
      chooser("Body", names, bodies.findIndex((it) => it.body === state.body), choose)];
  }

  /** @param {Diagram | Listing} view */
  controls(view) {
    const titles = ["", ...findings.map((it) => it.title)];
    const scaled = (/** @type {number} */ by) => () => (this.scale = this.zoom(Math.max(0.05, Math.min(4, this.zoom(this.scale) * by))));
    const arrange = () => {
      [this.isArranged, this.shown] = [!this.isArranged, null];
      update({});
    };
    return [
      findings.length > 0 && chooser("Overlay", titles.map((it) => it || "None"), titles.indexOf(state.overlay), (at) => update({ overlay: titles[at] })),
      view instanceof Diagram && html("span", { class: "group" },
        button("\u2212", scaled(1 / 1.25), { "aria-label": "Zoom out", "data-key": "out" }),
        button("Fit", () => (this.scale = this.zoom(null, 0.02)), { "data-key": "fit" }),
        button("+", scaled(1.25), { "aria-label": "Zoom in", "data-key": "in" }),
        view.hasPositions && button("Tidy", arrange, { "aria-pressed": String(this.isArranged), "data-key": "tidy", title: "Lay it out without the file's positions" })),
    ];
  }

  /** @param {Body} body */
  details(body) {
    const rows = (rowsOver(body, state.overlay).get(state.marked) ?? []).map((it) => it.row);
    const insides = this.insides(state.marked).slice(0, ROWS_AT_AN_ELEMENT);
    const key = findings.find((it) => it.title === state.overlay)?.key;
    const wires = !body.shapes || !state.trace || state.scope < 0 ? ""
      : body.language === "SFC" ? "\u25cf marks an active step, or a transition that fires. " : "Wires: 1 and thick is TRUE, 0 and dashed is FALSE. ";
    return [
      html("p", { class: "remark" }, insides.map((it) => button(`Open ${it.name}`, it.open, { "data-key": "open" })), wires, key),
      rows.slice(0, ROWS_AT_AN_ELEMENT).map((row) => html("p", {}, chip(row.tone, row.label), " ", prose(row.text))),
      rows.length > ROWS_AT_AN_ELEMENT && remark(`${rows.length - ROWS_AT_AN_ELEMENT} more are listed under Findings.`),
    ].flat();
  }
}
