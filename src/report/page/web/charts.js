// Lays out an SFC that has no positions: steps run down, and each branch takes a lane to the right.

import { boxOf, codeLines, isFlow, isInChart, LINE, linesOf, pinPoint, route, widthOf } from "./boxes.js";
import { greatest, grouped } from "./dom.js";
import { arrangeNetworks } from "./networks.js";

/** @import {Box, Layout, Line} from "./boxes.js" */
/** @import {Shape} from "./data.js" */

/**
 * The row of each shape, and the lines that lead back up.
 * @type {(shapes: Shape[], onward: Map<Shape, Line[]>) => {rows: Map<Shape, number>, backward: Set<Line>}}
 */
function rankChart(shapes, onward) {
  const [rows, backward] = [/** @type {Map<Shape, number>} */ (new Map()), /** @type {Set<Line>} */ (new Set())];
  const [open, done] = [new Set(), /** @type {Set<Shape>} */ (new Set())];
  const visit = (/** @type {Shape} */ shape) => {
    if (done.has(shape)) return;
    open.add(shape);
    (onward.get(shape) ?? []).forEach((line) => (open.has(line.target) ? backward.add(line) : visit(line.target)));
    open.delete(shape);
    done.add(shape);
  };
  shapes.forEach(visit);
  for (const shape of [...done].reverse()) {
    rows.set(shape, rows.get(shape) ?? 0);
    for (const { target } of (onward.get(shape) ?? []).filter((line) => !backward.has(line))) {
      rows.set(target, Math.max((rows.get(shape) ?? 0) + 1, rows.get(target) ?? 0));
    }
  }
  return { rows, backward };
}

/**
 * A run of shapes stays in one lane, which no other run uses over the same rows.
 * @type {(shapes: Shape[], next: (shape: Shape) => Shape[], rowOf: (shape: Shape) => number) => Map<Shape, number>}
 */
function lanesOf(shapes, next, rowOf) {
  const [lanes, taken] = [/** @type {Map<Shape, number>} */ (new Map()), /** @type {[number, number][][]} */ ([])];
  const lay = (/** @type {Shape} */ start, /** @type {number} */ least) => {
    if (lanes.has(start)) return;
    const run = [start];
    for (const shape of run) run.push(...next(shape).filter((it) => !lanes.has(it)).slice(0, 1));
    const last = run[run.length - 1];
    const [first, end] = [rowOf(start), greatest(next(last).map((it) => rowOf(it) - 1), rowOf(last) + 1)];
    let lane = least;
    while (taken[lane]?.some(([from, to]) => from <= end && first <= to)) lane++;
    (taken[lane] ??= []).push([first, end]);
    run.forEach((shape) => lanes.set(shape, lane));
    run.reverse().forEach((shape) => next(shape).forEach((branch) => lay(branch, lane + 1)));
  };
  shapes.forEach((shape) => lay(shape, 0));
  return lanes;
}

/** @type {(shapes: Shape[]) => Layout} */
export function arrangeChart(shapes) {
  const all = linesOf(shapes);
  const nodes = shapes.filter((shape) => isInChart(shape) && shape.kind !== "actions");
  nodes.sort((a, b) => Number(b.marks?.includes("initial") ?? 0) - Number(a.marks?.includes("initial") ?? 0));
  const onward = grouped(all.filter((line) => isFlow(line) && nodes.includes(line.source) && nodes.includes(line.target)), (line) => line.source);
  const { rows, backward } = rankChart(nodes, onward);
  const next = (/** @type {Shape} */ shape) => (onward.get(shape) ?? []).filter((it) => !backward.has(it)).map((it) => it.target);
  const lanes = lanesOf(nodes, next, (shape) => rows.get(shape) ?? 0);
  const boxes = new Map(nodes.map((shape) => [shape, boxOf(shape)]));

  // A step has its actions to its right, and a transition the box with its condition to its left.
  const isAside = (/** @type {Line} */ it) => (it.target.kind === "actions" ? boxes.has(it.source) : boxes.has(it.target) && it.source.kind === "read");
  const asides = grouped(all.filter(isAside), (line) => (line.target.kind === "actions" ? line.source : line.target));
  const cells = [...boxes.values()].map((box) => {
    const beside = (asides.get(box.shape) ?? []).map((line) => boxOf(line.source === box.shape ? line.target : line.source));
    const text = box.shape.kind === "step" ? [] : codeLines(box.shape.text);
    const jumps = (onward.get(box.shape) ?? []).filter((line) => backward.has(line));
    const [wide, isStep] = [greatest(beside.map((it) => it.width + 36)), box.shape.kind === "step"];
    const right = box.width / 2 + Math.max(isStep ? wide : 0, widthOf([...text, ...jumps.map((it) => it.target.text)]) + 12);
    const height = Math.max(box.height + 34 * jumps.length, text.length * LINE, beside.reduce((sum, it) => sum + it.height, 0));
    return { box, beside, height, right, left: box.width / 2 + (isStep ? 0 : wide) };
  });
  let [x, y] = [0, 0];
  for (const [, lane] of [...grouped(cells, (cell) => lanes.get(cell.box.shape) ?? 0)].sort((a, b) => a[0] - b[0])) {
    x += greatest(lane.map((cell) => cell.left));
    lane.forEach(({ box }) => (box.x = x - box.width / 2));
    x += greatest(lane.map((cell) => cell.right)) + 24;
  }
  for (const [, row] of [...grouped(cells, (cell) => rows.get(cell.box.shape) ?? 0)].sort((a, b) => a[0] - b[0])) {
    y += row.some((cell) => cell.box.shape.kind === "transition") ? 12 : 0;
    row.forEach(({ box }) => (box.y = y));
    y += greatest(row.map((cell) => cell.height)) + 20;
  }
  cells.forEach(({ box, beside }) => putBeside(box, beside, boxes));
  for (const junction of nodes.filter((shape) => shape.kind === "junction")) widenJunction(junction, all, boxes);

  const rest = arrangeNetworks(shapes.filter((shape) => !boxes.has(shape)), y + 20);
  const inChart = new Set(boxes.keys());
  rest.boxes.forEach((box) => boxes.set(box.shape, box));
  const lines = all.filter((line) => inChart.has(line.source) || inChart.has(line.target)).flatMap((line) => {
    const [from, to] = [boxes.get(line.source), boxes.get(line.target)];
    if (!from || !to) return [];
    if (!backward.has(line) || to.shape.kind !== "step") return [{ ...line, points: route(line, from, to) }];
    const [left, top] = pinPoint(from, from.outs[0]);
    const before = (onward.get(line.source) ?? []).filter((it) => backward.has(it)).indexOf(line);
    return [/** @type {Line} */ ({ ...line, jumps: true, points: [[left, top], [left, top + 22 + 34 * before]] })];
  });
  return { boxes: [...new Set([...boxes.values(), ...rest.boxes])], lines: [...lines, ...rest.lines] };
}

/** @type {(box: Box, beside: Box[], boxes: Map<Shape, Box>) => void} */
function putBeside(box, beside, boxes) {
  let top = box.y + (box.shape.kind === "step" ? 5 : -9);
  for (const other of beside) {
    [other.x, other.y] = [box.shape.kind === "step" ? box.x + box.width + 24 : box.x - other.width - 30, top];
    top += other.height;
    boxes.set(other.shape, other);
  }
}

/** @type {(junction: Shape, lines: Line[], boxes: Map<Shape, Box>) => void} */
function widenJunction(junction, lines, boxes) {
  const ends = lines.flatMap(({ source, target }) => (source === junction ? [target] : target === junction ? [source] : []));
  const middles = [junction, ...ends.filter((it) => it.kind !== "junction")].flatMap((it) => boxes.get(it) ?? []).map((it) => it.x + it.width / 2);
  const [box, over] = [/** @type {Box} */ (boxes.get(junction)), junction.marks ? 16 : 0];
  box.x = Math.min(...middles) - over;
  box.width = Math.max(...middles) + over - box.x;
}
