// The size that each shape of a diagram needs, where its pins are, and how a wire gets from one pin to another.

import { greatest } from "./dom.js";

/** @import {Pin, Shape} from "./data.js" */
/** @typedef {[number, number]} Point */
/**
 * `ins` and `outs` are counted from its corner.
 * @typedef {{shape: Shape, x: number, y: number, width: number, height: number, ins: Point[], outs: Point[]}} Box
 */
/**
 * It runs from `source` to `target`, or to the name of the target if it `jumps`.
 * @typedef {{source: Shape, output: number, target: Shape, input: number, points: Point[], jumps?: boolean}} Line
 */
/** @typedef {{boxes: Box[], lines: Line[]}} Layout */

/** Of the drawings' type at 12 pixels, whose letters are all as wide. */
export const LETTER = 7.3;
export const LINE = 15;
export const PIN_PITCH = 26;
export const HEADER = 32;
const COMMENT_LETTERS = 80;
const LONGEST_LINE = 60;
const MOST_LINES = 12;

/** @type {(owner: Shape | Pin | undefined, mark: string) => boolean} */
export const hasMark = (owner, mark) => Boolean(owner?.marks?.includes(mark));

/** @param {Shape} shape */
export const isInChart = (shape) => ["step", "transition", "junction", "jump-step", "actions"].includes(shape.kind);

/** @param {Shape} shape */
export const isRail = (shape) => shape.kind.endsWith("-rail");

/**
 * The lines of a text, broken between words.
 * @type {(text: string, letters: number, most?: number) => string[]}
 */
export function wrapped(text, letters, most = MOST_LINES) {
  const pattern = new RegExp(`\\S.{0,${Math.max(1, Math.floor(letters) - 1)}}(?=\\s|$)|\\S{1,${Math.max(1, Math.floor(letters))}}`, "gu");
  const lines = text.trim().split(/\r?\n/).flatMap((line) => line.match(pattern) ?? []);
  return lines.length > most ? [...lines.slice(0, most - 1), `${lines[most - 1].slice(0, -1)}\u2026`] : lines;
}

/** @type {(texts: (string | undefined)[]) => number} */
export const widthOf = (texts) => greatest(texts.map((text) => (text ?? "").length)) * LETTER;

/** @param {string} text */
export const codeLines = (text) => wrapped(text, LONGEST_LINE);

/** @param {Shape} shape */
export const qualifierWidth = (shape) => widthOf((shape.actions ?? []).map(([qualifier]) => qualifier)) + 12;

/** @type {(shape: Shape) => Point} */
function sizeOf(shape) {
  const { kind, text, inputs, outputs, actions = [] } = shape;
  const lines = kind === "comment" ? wrapped(text, COMMENT_LETTERS) : codeLines(text);
  switch (kind) {
    case "block": {
      const pins = widthOf(inputs.map((pin) => pin.name)) + widthOf(outputs.map((pin) => pin.name));
      const rows = Math.max(inputs.length, outputs.length, 1);
      return [Math.max(56, widthOf([text, shape.name]) + 16, pins + 20), HEADER + PIN_PITCH * rows - 12];
    }
    case "contact":
    case "coil":
      return [22, 20];
    case "step":
      return [Math.max(80, widthOf([text]) + 36), 34];
    case "transition":
      return [28, 4];
    case "junction":
      return [28, hasMark(shape, "simultaneous") ? 4 : 0];
    case "jump-step":
      return [14, 12];
    case "actions": {
      const texts = actions.map(([, action]) => codeLines(action));
      const height = texts.reduce((sum, it) => sum + Math.max(1, it.length) * LINE + 9, 0);
      return [qualifierWidth(shape) + widthOf(texts.flat()) + 16, Math.max(24, height)];
    }
    default:
      return isRail(shape) ? [3, 30] : [Math.max(30, widthOf(lines) + 18), Math.max(1, lines.length) * LINE + 7];
  }
}

/** @type {(shape: Shape, size?: Point) => Box} */
export function boxOf(shape, [width, height] = sizeOf(shape)) {
  const box = { shape, x: 0, y: 0, width, height };
  if (shape.kind === "block") {
    const rows = Math.max(shape.inputs.length, shape.outputs.length, 1);
    const pitch = Math.min(PIN_PITCH, height / (rows + 0.75));
    const pinsAt = (/** @type {Pin[]} */ pins, /** @type {number} */ x) =>
      pins.map((_, at) => /** @type {Point} */ ([x, pitch * (HEADER / PIN_PITCH + at)]));
    return { ...box, ins: pinsAt(shape.inputs, 0), outs: pinsAt(shape.outputs, width) };
  }
  if (shape.kind === "actions") return { ...box, ins: [[0, Math.min(12, height / 2)]], outs: [[width, height / 2]] };
  if (isInChart(shape)) return { ...box, ins: [[width / 2, 0], [0, height / 2]], outs: [[width / 2, height]] };
  return { ...box, ins: [[0, height / 2]], outs: [[width, height / 2]] };
}

/** @type {(box: Box, pin: Point | undefined) => Point} */
export const pinPoint = (box, pin) => [box.x + (pin?.[0] ?? box.width), box.y + (pin?.[1] ?? box.height / 2)];

/**
 * Each wire whose source is there, as yet without its way.
 * @type {(shapes: Shape[]) => (Line & {path: Point[]})[]}
 */
export function linesOf(shapes) {
  const byId = new Map(shapes.map((shape) => [shape.id, shape]));
  return shapes.flatMap((target) =>
    target.inputs.flatMap((pin, input) =>
      (pin.wires ?? []).flatMap(({ source: id, output, path }) => {
        const source = byId.get(id);
        return source && source.kind !== "jump-step" ? [{ source, output, target, input, points: [], path }] : [];
      })));
}

/**
 * Whether it leads from step to step, and so runs down the page.
 * @param {Line} line
 */
export const isFlow = ({ source, target, input }) => isInChart(source) && target.kind !== "actions" && input === 0;

/**
 * The first of the ways that passes through the fewest boxes.
 * @type {(ways: Point[][], boxes: Box[]) => Point[]}
 */
function clearest(ways, boxes) {
  const crosses = (/** @type {Point} */ [x0, y0], /** @type {Point} */ [x1, y1], /** @type {Box} */ { x, y, width, height }) =>
    Math.max(x0, x1) > x + 1 && Math.min(x0, x1) < x + width - 1 && Math.max(y0, y1) > y - 2 && Math.min(y0, y1) < y + height + 2;
  let [best, least] = [ways[0], Infinity];
  for (const way of ways) {
    const crossed = least && boxes.filter((box) => way.some((point, at) => at > 0 && crosses(way[at - 1], point, box))).length;
    if (crossed < least) [best, least] = [way, crossed];
  }
  return best;
}

/** @type {(line: Line, from: Box, to: Box, obstacles?: Box[]) => Point[]} */
export function route(line, from, to, obstacles = []) {
  let [[x0, y0], [x1, y1]] = [pinPoint(from, from.outs[line.output]), pinPoint(to, to.ins[line.input])];
  if (isFlow(line)) {
    if (from.shape.kind === "junction") x0 = Math.max(from.x, Math.min(x1, from.x + from.width));
    if (to.shape.kind === "junction") x1 = Math.max(to.x, Math.min(x0, to.x + to.width));
    const side = Math.min(from.x, to.x) - 30;
    if (y1 < y0) return [[x0, y0], [x0, y0 + 12], [side, y0 + 12], [side, y1 - 12], [x1, y1 - 12], [x1, y1]];
    const turn = from.shape.kind === "step" && to.shape.kind === "transition" ? Math.max(y0, y1 - 22) : Math.max(y0, y1 - 12);
    return [[x0, y0], [x0, turn], [x1, turn], [x1, y1]];
  }
  if (to.shape.kind === "actions") [x0, y0] = [from.x + from.width, Math.max(from.y, Math.min(y1, from.y + from.height))];
  if (isRail(from.shape)) y0 = Math.max(from.y, Math.min(y1, from.y + from.height));
  if (isRail(to.shape)) y1 = Math.max(to.y, Math.min(y0, to.y + to.height));
  const middle = (x0 + x1) / 2;
  const turns = x1 < x0 ? [] : [Math.max(middle, x1 - 14 - 5 * line.input), middle, Math.min(middle, x0 + 12)];
  const [above, below] = [[from.y - 26, to.y - 26], [from.y + from.height + 12, to.y + to.height + 12]];
  const [out, into] = [x0 + 10, x1 - 10 - 4 * line.input];
  return clearest(/** @type {Point[][]} */ ([
    ...turns.map((turn) => [[x0, y0], [turn, y0], [turn, y1], [x1, y1]]),
    ...[Math.max(...below), ...below, ...above].map((row) => [[x0, y0], [out, y0], [out, row], [into, row], [into, y1], [x1, y1]]),
  ]), obstacles);
}
