// One body as a drawing, which is made once and then marked anew for each scan.

import { hasMark, isInChart, isRail, pinPoint, widthOf } from "./boxes.js";
import { arrangeChart } from "./charts.js";
import { clipped, fill, greatest, grouped, html, pressable, svg } from "./dom.js";
import { arrangeNetworks } from "./networks.js";
import { placeAsInFile } from "./placed.js";
import { drawLine, drawShape, lettering } from "./shapes.js";

/** @import {Box, Point} from "./boxes.js" */
/** @import {Shape, Tone} from "./data.js" */
/** @import {Live} from "./live.js" */
/**
 * What lies over a body, by the key of each element.
 * @typedef {{marked: string, trail: Set<string>, badges: Map<string, {tone: Tone, text: string}>}} Marks
 */
/** @typedef {{choose: (key: string) => void, open: (key: string) => void}} Handlers */

/** A value as short as it can be. @param {string} value */
export const terse = (value) =>
  value === "TRUE" ? "1" : value === "FALSE" ? "0" : value.replace(/^T#(\d+)ms$/, (_, ms) => (ms >= 1000 ? `${ms / 1000}s` : `${ms}ms`));

/**
 * How far it is from each box to the next one at its height.
 * @param {Box[]} boxes
 */
function roomsOf(boxes) {
  const hasCaption = (/** @type {Box} */ box) => ["contact", "coil", "transition"].includes(box.shape.kind);
  const roomOf = (/** @type {Box} */ box) => {
    const isNext = (/** @type {Box} */ it) => it.x >= box.x + box.width && it.y < box.y + box.height + 8 && it.y + it.height > box.y - 8;
    return boxes.reduce((room, it) => (isNext(it) && !isRail(it.shape) ? Math.min(room, it.x - box.x - box.width - 8) : room), 600);
  };
  return new Map(boxes.filter(hasCaption).map((box) => [box, roomOf(box)]));
}

export class Diagram {
  /**
   * @param {Shape[]} shapes
   * @param {boolean} isArranged Whether to ignore the file's positions.
   * @param {Handlers} handlers
   */
  constructor(shapes, isArranged, handlers) {
    const placed = placeAsInFile(shapes);
    this.hasPositions = placed !== null;
    const { boxes, lines } = (isArranged ? null : placed) ?? (shapes.some(isInChart) ? arrangeChart : arrangeNetworks)(shapes);
    const rooms = roomsOf(boxes);
    this.boxes = [...boxes].sort((a, b) => Number(b.shape.kind === "comment") - Number(a.shape.kind === "comment"));
    this.lines = lines.map((line) => ({ line, ...drawLine(line) }));
    this.wired = grouped(lines, (line) => `${line.source.id}.${line.output}`);
    this.groups = new Map(this.boxes.map((box) => {
      const { id, kind, text, name, callee } = box.shape;
      const label = [kind, name, clipped(text, 200), `(block ${id})`].filter(Boolean).join(" ");
      const acts = !isRail(box.shape) && kind !== "comment" && kind !== "junction";
      const keys = acts ? { ...pressable(label, () => handlers.choose(`#${id}`)), tabindex: -1, ondblclick: () => handlers.open(`#${id}`) } : {};
      const group = svg("g", { class: "shape", transform: `translate(${box.x} ${box.y})`, "data-part": `#${id}`, ...keys },
        svg("title", {}, kind === "comment" ? text : label + (callee ? "; a double click opens it" : "")), drawShape(box, rooms.get(box) ?? 600));
      return [box, group];
    }));
    this.notes = svg("g", { class: "notes" });
    const comments = [...this.groups].filter(([box]) => box.shape.kind === "comment").map(([, group]) => group);
    this.drawing = svg("g", {}, comments, this.lines.map((it) => [it.wire, ...it.extras]), [...this.groups.values()].slice(comments.length));
    this.picture = svg("svg", { class: "drawing", role: "group", "aria-label": "The program's diagram" }, this.drawing, this.notes);
    this.element = html("div", { class: "sheet" }, this.picture);
    /** @type {Point | null} */
    this.size = null;
  }

  /**
   * Call once it is on the page. Without a scale it fits `room`, as far as it can still be read.
   * @type {(scale: number | null, room: Point, least?: number) => number}
   */
  zoom(scale, [across, down], least = 0.75) {
    const { x, y, width, height } = this.drawing.getBBox();
    if (!this.size && width > 0) {
      this.size = [width + 90, height + 44];
      this.picture.setAttribute("viewBox", [x - 20, y - 22, ...this.size].join(" "));
    }
    const [wide, high] = this.size ?? [1, 1];
    const chosen = scale ?? Math.max(least, Math.min(1.2, (across - 18) / wide, least < 0.5 ? (down - 4) / high : Infinity));
    this.picture.setAttribute("width", String(wide * chosen));
    this.picture.setAttribute("height", String(high * chosen));
    return chosen;
  }

  /** @type {(live: Live, marks: Marks) => Element | undefined} */
  mark(live, { marked, trail, badges }) {
    for (const { line, wire } of this.lines) {
      const value = isInChart(line.source) ? "" : live.value(line.source, line.output);
      wire.setAttribute("class", `wire ${value === "TRUE" ? "high" : value === "FALSE" ? "low" : ""}`);
    }
    const notes = this.boxes.flatMap((box) => this.valuesAt(box, live));
    for (const [box, group] of this.groups) {
      const [key, { shape, x, y, width, height }] = [`#${box.shape.id}`, box];
      const badge = badges.get(key);
      const isActive = shape.kind === "step" ? live.variable(`${shape.text}.X`) === "TRUE" : shape.kind === "transition" && live.value(shape, 0) === "TRUE";
      group.setAttribute("class", `shape ${key === marked ? "marked" : ""} ${isActive ? "active" : ""} ${badge?.tone ?? ""}`);
      if (isActive) notes.push(svg("circle", { cx: x - (shape.kind === "step" ? 0 : 8), cy: y + height / 2, r: 5.5, class: "token" }));
      if (key === marked || trail.has(key)) {
        notes.unshift(svg("rect", { x: x - 2, y: y - 2, width: width + 4, height: height + 4, rx: 4, class: key === marked ? "halo" : "halo faint" }));
      }
      if (badge) {
        const wide = widthOf([badge.text]) * 0.85 + 8;
        const [left, top] = shape.kind === "transition" ? [x - wide - 3, y - 5] : [x + width - wide + 6, y + height - (height < 30 ? 4 : 6)];
        notes.push(svg("g", { class: `badge ${badge.tone}` },
          svg("rect", { x: left, y: top, width: wide, height: 14, rx: 7 }), lettering(badge.text, left + wide / 2, top + 7, "middle")));
      }
    }
    fill(this.notes, notes);
    return [...this.groups].find(([box]) => `#${box.shape.id}` === marked)?.[1];
  }

  /**
   * The value at each output that a wire leaves, and at each of an instance.
   * @type {(box: Box, live: Live) => SVGElement[]}
   */
  valuesAt(box, live) {
    const { shape } = box;
    if (isInChart(shape) || isRail(shape) || (shape.kind === "read" && /^[-+\d']|#|^(TRUE|FALSE)$/i.test(shape.text) && !shape.marks)) return [];
    return box.outs.flatMap((pin, output) => {
      const lines = this.wired.get(`${shape.id}.${output}`);
      const value = (lines || shape.kind === "block") && !shape.outputs[output]?.text ? terse(live.value(shape, output)) : "";
      const [x, y] = pinPoint(box, pin);
      const left = x + (hasMark(shape.outputs[output] ?? shape, "negated") && shape.kind !== "contact" ? 10 : 4);
      const reach = lines ? greatest(lines.map(({ points }) => Math.abs(points[points.length - 1][0] - left))) : Infinity;
      const shown = clipped(value, 14);
      // Where the wire is too short, the value gives way to the pin that it leads to.
      const over = Math.max(0, widthOf([shown]) * 0.875 - reach);
      const text = lettering(shown, left - over, y - (over > 0 && shape.kind !== "block" ? 15 : 7), "value");
      return value ? [text] : [];
    });
  }
}
