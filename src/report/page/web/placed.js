// Lays a diagram out as its file has it, at a scale at which its text can be read.

import { boxOf, hasMark, isInChart, isRail, linesOf, PIN_PITCH, route } from "./boxes.js";
import { ascending, grouped } from "./dom.js";

/** @import {Box, Layout, Point} from "./boxes.js" */
/** @import {Pin, Shape} from "./data.js" */

/** @param {Shape} shape */
const isSolid = (shape) => !isRail(shape) && shape.kind !== "comment" && shape.kind !== "junction";

/** @param {number[]} numbers */
const median = (numbers) => [...numbers].sort((a, b) => a - b)[numbers.length >> 1];

/**
 * Editors count in pixels, in grid cells or in fractions of them.
 * @param {Shape[]} shapes
 */
function scaleOf(shapes) {
  const pitches = shapes.flatMap((shape) => {
    const heights = ascending(shape.inputs.flatMap((pin) => (pin.offset ? [pin.offset[1]] : [])));
    return heights.slice(1).map((height, at) => height - heights[at]);
  });
  const heightsOf = (/** @type {string[]} */ kinds) =>
    shapes.filter((it) => kinds.includes(it.kind) && it.frame[3] > 0).map((it) => it.frame[3]);
  const wishes = [
    (PIN_PITCH - 4) / median(pitches),
    20 / median(heightsOf(["read", "write", "read-write"])),
    18 / median(heightsOf(["contact", "coil"])),
    32 / median(heightsOf(["step"])),
  ];
  return Math.max(1.1, ...wishes.filter(Number.isFinite));
}

/**
 * The share of the boxes that lie well over another.
 * @param {Box[]} boxes
 */
function crowding(boxes) {
  const solid = boxes.filter((box) => isSolid(box.shape)).sort((a, b) => a.y - b.y);
  const covers = (/** @type {Box} */ box, /** @type {number} */ at) => {
    for (let next = at + 1; next < solid.length && solid[next].y < box.y + box.height - 4; next++) {
      if (solid[next].x < box.x + box.width - 4 && box.x < solid[next].x + solid[next].width - 4) return true;
    }
    return false;
  };
  return solid.filter(covers).length / Math.max(1, solid.length);
}

/** @type {(shape: Shape, scale: number) => Box} */
function placeBox(shape, scale) {
  const [x, y, width, height] = shape.frame.map((length) => length * scale);
  if (width <= 0 || (height <= 0 && shape.kind !== "junction" && shape.kind !== "transition")) return { ...boxOf(shape), x, y };
  const box = { ...boxOf(shape, [width, height]), x, y };
  const stated = (/** @type {Pin[]} */ pins, /** @type {Point[]} */ usual) =>
    usual.map((point, at) => /** @type {Point} */ ([point[0], pins[at]?.offset ? pins[at].offset[1] * scale : point[1]]));
  return { ...box, ins: stated(shape.inputs, box.ins), outs: stated(shape.outputs, box.outs) };
}

/** @type {(point: Point, box: Box) => boolean} */
const touches = ([x, y], box) => x > box.x - 14 && x < box.x + box.width + 14 && y > box.y - 14 && y < box.y + box.height + 14;

/**
 * Networks that each count from their own corner go one under another.
 * @type {(boxes: Box[]) => Map<number, number>}
 */
function stackNetworks(boxes) {
  const [shifts, networks] = [new Map(), grouped(boxes, (box) => box.shape.network)];
  let bottom = -Infinity;
  for (const network of ascending(networks.keys())) {
    const members = networks.get(network) ?? [];
    const shift = Math.max(0, bottom + 40 - members.reduce((top, box) => Math.min(top, box.y), Infinity));
    members.forEach((box) => (box.y += shift));
    bottom = members.reduce((low, box) => Math.max(low, box.y + box.height), bottom);
    shifts.set(network, shift);
  }
  return shifts;
}

/**
 * `null` if the file has no positions, or none that keep its shapes apart and their pins on them.
 * @type {(shapes: Shape[]) => Layout | null}
 */
export function placeAsInFile(shapes) {
  const solid = shapes.filter(isSolid);
  const corners = new Set(solid.map(({ frame, network }) => `${frame[0]},${frame[1]},${network}`));
  if (solid.every(({ frame }) => frame[0] === 0 && frame[1] === 0) || corners.size < solid.length * 0.8) return null;
  const hasStrayPin = (/** @type {Shape} */ { inputs, frame }) => frame[3] > 0 && inputs.some((pin) => (pin.offset?.[1] ?? 0) > frame[3]);
  if (solid.filter(hasStrayPin).length > solid.length / 20) return null;
  const isSized = solid.filter((shape) => shape.frame[2] > 0).length > solid.length / 2;
  for (const scale of isSized ? [scaleOf(shapes)] : [1.1, 1.5, 2, 3, 5, 8, 11, 14, 18, 24]) {
    const boxes = shapes.map((shape) => placeBox(shape, scale));
    const shifts = crowding(boxes) > 0 ? stackNetworks(boxes) : new Map();
    if (crowding(boxes) <= (isSized ? 0.2 : 0)) return { boxes, lines: placeLines(boxes, scale, shifts) };
  }
  return null;
}

/** @type {(boxes: Box[], scale: number, shifts: Map<number, number>) => import("./boxes.js").Line[]} */
function placeLines(boxes, scale, shifts) {
  const boxAt = new Map(boxes.map((box) => [box.shape, box]));
  const lines = linesOf(boxes.map((box) => box.shape)).flatMap((line) => {
    const [from, to, shift] = [boxAt.get(line.source), boxAt.get(line.target), shifts.get(line.target.network) ?? 0];
    const path = line.path.map(([x, y]) => /** @type {Point} */ ([x * scale, y * scale + shift])).reverse();
    if (from && to && path.length > 1 && touches(path[0], to) && !touches(path[0], from)) path.reverse();
    return from && to ? [{ line, from, to, path }] : [];
  });
  // Where the file draws a wire, its ends say where the pins are.
  for (const { line, from, to, path } of lines) {
    const [start, end] = [path[0], path[path.length - 1]];
    if (path.length < 2 || !touches(start, from) || !touches(end, to)) continue;
    line.points = path;
    const [out, into] = [from.outs[line.output], to.ins[line.input]];
    if (out && !isInChart(from.shape) && !hasMark(from.shape.outputs[line.output], "in-out")) out[1] = start[1] - from.y;
    if (into && !isInChart(to.shape)) into[1] = end[1] - to.y;
  }
  const solid = boxes.filter((box) => isSolid(box.shape));
  return lines.map(({ line, from, to }) => (line.points.length ? line : { ...line, points: route(line, from, to, solid) }));
}
