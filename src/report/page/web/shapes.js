// Draws the shapes and wires of FBD, LD and SFC as the standard has them.

import { codeLines, hasMark, LETTER, LINE, qualifierWidth, widthOf, wrapped } from "./boxes.js";
import { clipped, svg } from "./dom.js";

/** @import {Box, Line, Point} from "./boxes.js" */
/** @import {Pin} from "./data.js" */

const SMALLEST_TYPE = 8;

/**
 * A line of text around the height `y`. It shrinks, and then loses its end, to keep within `room`.
 * @type {(text: string, x: number, y: number, kind?: string, room?: number) => SVGElement}
 */
export function lettering(text, x, y, kind = "", room = Infinity) {
  const size = Math.max(SMALLEST_TYPE, Math.min(12, (12 * room) / widthOf([text])));
  const shown = size > SMALLEST_TYPE ? text : clipped(text, Math.floor((room * 12) / size / LETTER));
  return svg("text", { x, y, class: kind, style: size < 12 && `font-size:${size.toFixed(1)}px` }, shown);
}

/**
 * Text in a frame, in the largest type at which it fits.
 * @type {(text: string, frame: [number, number, number, number], isCentred?: boolean) => SVGElement[]}
 */
function paragraph(text, [x, y, width, height], isCentred = false) {
  const linesAt = (/** @type {number} */ size, most = Infinity) => wrapped(text, ((width - 10) * 12) / size / LETTER + 0.01, most);
  const size = [12, 11, 10, 9].find((it) => linesAt(it).length * it * 1.2 <= height) ?? SMALLEST_TYPE;
  const lines = linesAt(size, Math.max(1, Math.floor(height / size / 1.2)));
  const pitch = Math.min((LINE * size) / 12, height / lines.length);
  const spare = height - pitch * lines.length;
  const top = y + pitch / 2 + (isCentred ? spare / 2 : Math.min(spare / 2, 5));
  return lines.map((line, at) => svg("text", { x: x + 5, y: top + at * pitch, style: `font-size:${size}px` }, line));
}

/** @type {(box: Box, kind?: string, round?: number) => SVGElement} */
const outline = ({ width, height }, kind = "body", round = 2) => svg("rect", { width, height, rx: round, class: kind });

/** @type {(way: string, kind?: string) => SVGElement} */
const stroke = (way, kind = "ink") => svg("path", { d: way, class: kind });

/**
 * The signs at a pin. `side` is -1 on the left of its box, and 1 on the right.
 * @type {(pin: Pin | undefined, point: Point, side: number) => (SVGElement | false | undefined | "")[]}
 */
function pinSigns(pin, [x, y], side) {
  const edge = hasMark(pin, "rising") ? 1 : hasMark(pin, "falling") ? -1 : 0;
  const storage = hasMark(pin, "set") ? "S" : hasMark(pin, "reset") ? "R" : "";
  return [
    pin?.text && stroke(`M${x} ${y}h${10 * side}`),
    pin?.text && lettering(pin.text, x + 13 * side, y, side < 0 ? "end" : ""),
    hasMark(pin, "negated") && svg("circle", { cx: x + 4 * side, cy: y, r: 4, class: "body" }),
    edge !== 0 && stroke(`M${x + 6 * side - 3 * edge} ${y - 5}l${6 * edge} 5l${-6 * edge} 5z`, "body"),
    storage && lettering(storage, x + 8 * side, y - 8, "middle strong"),
  ];
}

/** @param {Box} box */
function drawBlock(box) {
  const { shape, width, ins, outs } = box;
  const firstPin = Math.min(...[...ins, ...outs].map(([, y]) => y), 30);
  const pins = (/** @type {Pin[]} */ own, /** @type {Point[]} */ points, /** @type {Point[]} */ facing, /** @type {number} */ side) =>
    own.flatMap((pin, at) => {
      const [[x, y], others] = [points[at], side < 0 ? shape.outputs : shape.inputs];
      const other = others[facing.findIndex((point) => Math.abs(point[1] - y) < 9)]?.name ?? "";
      const name = pin.name ?? "";
      const room = ((width - 9) * name.length) / Math.max(1, name.length + other.length);
      return [lettering(name, x - 4 * side, y, `pin ${side > 0 ? "end" : ""}`, room), ...pinSigns(pin, points[at], side)];
    });
  return [
    outline(box, `body block ${shape.callee ? "nested" : ""}`),
    lettering(shape.text, width / 2, Math.max(7, Math.min(12, firstPin - 14)), "middle strong", width - 4),
    shape.name && lettering(shape.name, width / 2, -9, "middle name", width + 70),
    ...pins(shape.inputs, ins, outs, -1),
    ...pins(shape.outputs, outs, ins, 1),
  ];
}

/** @type {(box: Box, room: number) => import("./dom.js").Leaf[]} */
function drawRelay({ shape, width, ins }, room) {
  const [x, y, owner] = [width / 2, ins[0][1], shape.kind === "coil" ? shape.inputs[0] : shape];
  const signs = { negated: "/", rising: "P", falling: "N", set: "S", reset: "R" };
  const sign = Object.entries(signs).filter(([mark]) => hasMark(owner, mark)).map(([, letter]) => letter).join("");
  const sides = shape.kind === "coil" ? `M${x - 6} ${y - 9}q-9 9 0 18M${x + 6} ${y - 9}q9 9 0 18` : `M${x - 8} ${y - 9}v18M${x + 8} ${y - 9}v18`;
  const gap = shape.kind === "coil" ? 10 : 8;
  return [
    svg("rect", { x: x - 12, y: y - 11, width: 24, height: 22, class: "body bare" }),
    stroke(`M0 ${y}H${x - gap}M${x + gap} ${y}H${width}`),
    stroke(sides, "ink heavy"),
    lettering(sign, x, y, "middle strong", 14),
    lettering(shape.text, x, y - 19, "middle name", room),
  ];
}

/** @param {Box} box */
function drawActions(box) {
  const actions = box.shape.actions ?? [];
  const weights = actions.map(([, text]) => Math.max(1, codeLines(text).length) * LINE + 9);
  const [total, left] = [weights.reduce((a, b) => a + b, 0), Math.min(qualifierWidth(box.shape), box.width / 2.5)];
  let top = 0;
  const rows = actions.flatMap(([qualifier, text], at) => {
    const [y, height] = [top, (box.height * weights[at]) / total];
    top += height;
    return [
      at > 0 && stroke(`M0 ${y}h${box.width}`),
      lettering(qualifier, left / 2, y + height / 2, "middle strong", left - 4),
      ...paragraph(text, [left, y, box.width - left, height], true),
    ];
  });
  return [outline(box), stroke(`M${left} 0v${box.height}`), ...rows];
}

/** @type {(box: Box, room: number) => import("./dom.js").Leaf[]} */
function drawChartShape(box, room) {
  const { shape, width, height } = box;
  switch (shape.kind) {
    case "step":
      return [
        outline(box),
        hasMark(shape, "initial") && svg("rect", { x: 3, y: 3, width: width - 6, height: height - 6, class: "ink" }),
        lettering(shape.text, width / 2, height / 2, "middle strong", width - 10),
      ];
    case "transition": {
      const lines = wrapped(`${hasMark(shape, "negated") && shape.text ? "NOT " : ""}${shape.text}`, Math.max(12, Math.min(60, room / LETTER)), 3);
      const text = lines.map((line, at) => lettering(line, width + 6, height / 2 + (at - (lines.length - 1) / 2) * 13));
      return [svg("rect", { y: height / 2 - 2, width, height: 4, class: "body solid" }), ...text];
    }
    case "junction":
      return [stroke(hasMark(shape, "simultaneous") ? `M0 0h${width}M0 ${Math.max(height, 4)}h${width}` : `M0 ${height / 2}h${width}`)];
    case "jump-step":
      return [stroke(`M0 0h${width}l${-width / 2} ${height}z`, "body solid"), lettering(shape.text, width + 4, height / 2)];
    default:
      return drawActions(box);
  }
}

/**
 * From the corner of the box. `room` is how far the next shape on its right is.
 * @type {(box: Box, room: number) => import("./dom.js").Leaf[]}
 */
export function drawShape(box, room) {
  const { shape, width, height, ins, outs } = box;
  const caption = () =>
    height > 2 * LINE && widthOf([shape.text]) > width ? paragraph(shape.text, [0, 0, width, height], true)
      : [lettering(shape.text, width / 2, height / 2, "middle", width - 6)];
  switch (shape.kind) {
    case "block":
      return drawBlock(box);
    case "contact":
    case "coil":
      return drawRelay(box, width + room - 6);
    case "left-rail":
    case "right-rail":
      return [svg("rect", { x: shape.kind === "left-rail" ? width - 3 : 0, width: 3, height, class: "solid" })];
    case "read":
    case "write":
    case "read-write":
      return [outline(box, "body variable", 4), ...caption(), ...pinSigns(shape.inputs[0], ins[0], -1), ...pinSigns({ marks: shape.marks }, outs[0], 1)];
    case "comment":
      return [outline(box, "note"), ...paragraph(shape.text, [0, 0, width, height])];
    case "execute":
    case "unreadable":
      return [outline(box, `body ${shape.kind}`), ...paragraph(shape.text, [0, 0, width, height])];
    case "connector":
    case "continuation":
    case "jump":
    case "return":
      return [stroke(`M0 0H${width - 6}l6 ${height / 2}l-6 ${height / 2}H0l4 ${-height / 2}z`, "body"), ...caption(), ...pinSigns(shape.inputs[0], ins[0], -1)];
    case "label":
      return [lettering(`${shape.text}:`, 0, height / 2, "strong")];
    default:
      return drawChartShape(box, room);
  }
}

/** @param {Line} line */
export function drawLine({ points, jumps, target }) {
  const [x, y] = points[points.length - 1];
  const wire = svg("polyline", { points: points.map((point) => point.map((it) => it.toFixed(1)).join()).join(" "), class: "wire" });
  return { wire, extras: jumps ? [stroke(`M${x - 7} ${y}h14l-7 12z`, "solid"), lettering(target.text, x + 11, y + 6)] : [] };
}
