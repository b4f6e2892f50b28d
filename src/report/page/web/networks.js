// Lays out FBD and LD that has no positions: each network is a tree that grows leftwards from its outputs.

import { boxOf, HEADER, isRail, linesOf, PIN_PITCH, pinPoint, widthOf } from "./boxes.js";
import { greatest, grouped } from "./dom.js";

/** @import {Box, Layout, Line, Point} from "./boxes.js" */
/** @import {Shape} from "./data.js" */

/** Between two columns. It has room for a wire's value. */
const GUTTER = 62;
const NETWORK_GAP = 22;

/**
 * The sets of shapes that wires join, in the order of the file.
 * @type {(shapes: Shape[], lines: Line[]) => Shape[][]}
 */
function networksOf(shapes, lines) {
  const parents = new Map(shapes.map((shape) => [shape, shape]));
  const rootOf = (/** @type {Shape} */ shape) => {
    let root = shape;
    while (parents.get(root) !== root) root = parents.get(root) ?? root;
    parents.set(shape, root);
    return root;
  };
  lines.forEach(({ source, target }) => parents.set(rootOf(target), rootOf(source)));
  return [...grouped(shapes, rootOf).values()].sort((a, b) => a[0].network - b[0].network);
}

/** The room that text beside a box takes: to its left, and to its right. @type {(box: Box) => Point} */
function marginsOf({ shape, width }) {
  const over = ["contact", "coil"].includes(shape.kind) ? Math.max(0, widthOf([shape.text]) - width - GUTTER + 16) / 2 : 0;
  return [Math.max(over, widthOf(shape.inputs.map((pin) => pin.text))), Math.max(over, widthOf(shape.outputs.map((pin) => pin.text)))];
}

class Network {
  /**
   * @param {Shape[]} shapes
   * @param {Map<Shape, Line[]>} into The lines that enter each shape, those from a rail too.
   * @param {number} top
   */
  constructor(shapes, into, top) {
    this.into = into;
    this.boxes = new Map(shapes.map((shape) => [shape, boxOf(shape)]));
    /** The first height that is still free. */
    this.cursor = top;
    /** The columns between each shape and the farthest output. @type {Map<Shape, number>} */
    this.depths = new Map();
    /** The height that is kept free for a line whose source lies elsewhere. @type {Map<Line, number>} */
    this.rows = new Map();
    /** @type {Set<Shape>} */
    this.placed = new Set();
    /** @type {Set<Line>} */
    this.backward = new Set();
    const sources = new Set(shapes.flatMap((shape) => this.linesInto(shape).map((line) => line.source)));
    const roots = [...shapes.filter((shape) => !sources.has(shape)), ...[...shapes].reverse()];
    this.rank(roots);
    roots.forEach((root) => this.placed.has(root) || this.place(root, 0));
  }

  /** @param {Shape} shape */
  linesInto(shape) {
    return this.into.get(shape) ?? [];
  }

  /** @param {Shape[]} roots */
  rank(roots) {
    const [open, done] = [new Set(), /** @type {Set<Shape>} */ (new Set())];
    const visit = (/** @type {Shape} */ shape) => {
      if (done.has(shape) || !this.boxes.has(shape)) return;
      open.add(shape);
      for (const line of this.linesInto(shape)) {
        if (open.has(line.source)) this.backward.add(line);
        else visit(line.source);
      }
      open.delete(shape);
      done.add(shape);
    };
    roots.forEach(visit);
    for (const shape of [...done].reverse()) {
      const depth = this.depths.get(shape) ?? 0;
      this.depths.set(shape, depth);
      for (const { source } of this.linesInto(shape).filter((line) => !this.backward.has(line) && this.boxes.has(line.source))) {
        this.depths.set(source, Math.max(depth + 1, this.depths.get(source) ?? 0));
      }
    }
  }

  /**
   * Takes the next free height for a wire.
   * @param {number} above The room that is needed over it.
   */
  takeRow(above) {
    const row = this.cursor + Math.max(above, PIN_PITCH / 2);
    this.cursor = row + PIN_PITCH / 2;
    return row;
  }

  /**
   * Places a shape level with what feeds it.
   * @type {(shape: Shape, above: number) => void}
   */
  place(shape, above) {
    const box = /** @type {Box} */ (this.boxes.get(shape));
    this.placed.add(shape);
    const caption = shape.name || ["contact", "coil"].includes(shape.kind) ? 18 : 0;
    const room = Math.max(above, (box.ins[0]?.[1] ?? HEADER) + caption + 2);
    const byPin = grouped(this.linesInto(shape), (line) => line.input);
    const heights = (shape.inputs.length ? shape.inputs : [{}]).map((_, input) => {
      const rows = (byPin.get(input) ?? []).map((line, at) => this.placeSource(line, input + at === 0 ? room : 0));
      return rows[0] ?? this.takeRow(input === 0 ? room : 0);
    });
    box.y = heights[0] - (box.ins[0]?.[1] ?? HEADER);
    if (shape.kind === "block") {
      box.ins = shape.inputs.map((_, input) => [0, heights[input] - box.y]);
      box.height = Math.max(box.height, (box.ins.at(-1)?.[1] ?? 0) + 14);
    }
    this.cursor = Math.max(this.cursor, box.y + box.height + 4);
  }

  /** @type {(line: Line, above: number) => number} */
  placeSource(line, above) {
    const source = this.boxes.get(line.source);
    if (source && !this.placed.has(line.source) && !this.backward.has(line)) {
      this.place(line.source, above);
      return pinPoint(source, source.outs[line.output])[1];
    }
    this.rows.set(line, this.takeRow(above));
    return this.rows.get(line) ?? 0;
  }

  /** Gives each column its place, and says where the last one ends. */
  spread() {
    const columns = grouped(this.boxes.values(), (box) => this.depths.get(box.shape) ?? 0);
    let left = 0;
    for (let depth = greatest([...columns.keys()]); depth >= 0; depth--) {
      const boxes = columns.get(depth) ?? [];
      left += greatest(boxes.map((box) => marginsOf(box)[0]));
      const width = greatest(boxes.map((box) => box.width));
      for (const box of boxes) box.x = box.shape.kind === "read" ? left + width - box.width : left;
      left += width + greatest(boxes.map((box) => marginsOf(box)[1])) + GUTTER;
      boxes.forEach((box) => this.ends.set(box, left - GUTTER));
    }
    return left;
  }

  /** Where the column of each box ends. @type {Map<Box, number>} */
  ends = new Map();

  /** @type {(line: Line, lane: number) => Point[]} */
  route(line, lane) {
    const [from, to] = [this.boxes.get(line.source), /** @type {Box} */ (this.boxes.get(line.target))];
    const [x1, y1] = pinPoint(to, to.ins[line.input]);
    const [row, joint] = [this.rows.get(line), x1 - 12];
    if (!from) return [[-GUTTER, row ?? y1], [joint, row ?? y1], [joint, y1], [x1, y1]];
    const [x0, y0] = pinPoint(from, from.outs[line.output]);
    const fork = (this.ends.get(from) ?? x0) + 16 + 6 * (lane % 5);
    if (!this.backward.has(line)) return [[x0, y0], [fork, y0], [fork, row ?? y0], [joint, row ?? y0], [joint, y1], [x1, y1]];
    const below = (this.cursor += 10);
    return [[x0, y0], [fork, y0], [fork, below], [joint - 6 * line.input, below], [joint - 6 * line.input, y1], [x1, y1]];
  }
}

/**
 * @param {Shape[]} shapes
 * @returns {Layout}
 */
export function arrangeNetworks(shapes, top = 0) {
  const all = linesOf(shapes).filter((line) => !isRail(line.target));
  const into = grouped(all, (line) => line.target);
  const [boxes, lines] = [/** @type {Box[]} */ ([]), /** @type {Line[]} */ ([])];
  const drawn = shapes.filter((shape) => !isRail(shape) && (shape.kind !== "comment" || shape.text.trim()));
  for (const members of networksOf(drawn, all.filter((line) => !isRail(line.source)))) {
    const network = new Network(members, into, top);
    network.spread();
    const own = members.flatMap((shape) => into.get(shape) ?? []);
    const lanes = new Map([...grouped(network.rows.keys(), (line) => `${line.source.id}.${line.output}`).keys()].map((key, at) => [key, at]));
    own.forEach((line) => lines.push({ ...line, points: network.route(line, lanes.get(`${line.source.id}.${line.output}`) ?? 0) }));
    network.boxes.forEach((box) => boxes.push(box));
    const rail = own.find((line) => isRail(line.source))?.source;
    if (rail) boxes.push({ ...boxOf(rail, [3, network.cursor - top + NETWORK_GAP]), x: -GUTTER - 3, y: top });
    top = network.cursor + (members[0].kind === "comment" ? 2 : NETWORK_GAP);
  }
  return { boxes, lines };
}
