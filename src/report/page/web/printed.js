// What is laid out anew for paper: the suite, the chosen test's waveforms, and every body of the program.

import { data } from "./data.js";
import { Diagram } from "./diagram.js";
import { code, fill, html, remark, section, svg } from "./dom.js";
import { actorOf, statementOf } from "./events.js";
import { findings } from "./findings.js";
import { Listing } from "./listing.js";
import { Live } from "./live.js";
import { badgesOver, nameOfBody } from "./program.js";
import { state } from "./state.js";
import { suiteInParts } from "./tables.js";
import { WavePane } from "./waves.js";

/** In pixels: what fits under a heading on both A4 and Letter, lying. */
const [PAPER_WIDTH, PAPER_HEIGHT] = [950, 610];
const [SMALLEST_PRINT, LARGEST_PRINT] = [0.55, 0.75];
/** So that it stays with what it speaks of. */
const UNDER_A_COMMENT = 60;

/**
 * Cuts a length into pieces of up to `most`, where that parts the fewest of the spans.
 * @type {(length: number, most: number, spans: [number, number][]) => [number, number][]}
 */
function piecesOf(length, most, spans) {
  const pieces = /** @type {[number, number][]} */ ([]);
  for (let start = 0; start < length; start = pieces[pieces.length - 1][1]) {
    const parted = (/** @type {number} */ cut) => spans.filter(([from, to]) => from < cut && cut < to).length;
    const cuts = Array.from({ length: 50 }, (_, at) => start + most * (1 - at / 100));
    pieces.push([start, cuts[0] >= length ? length : cuts.reduce((best, cut) => (parted(cut) < parted(best) ? cut : best))]);
  }
  return pieces;
}

/**
 * A diagram as pictures that each fit a page, and can still be read.
 * @param {Diagram} diagram
 */
function tilesOf(diagram) {
  diagram.zoom(1, [0, 0]);
  const [sheet, view] = [diagram.picture.getBoundingClientRect(), diagram.picture.viewBox.baseVal];
  const scale = Math.max(SMALLEST_PRINT, Math.min(LARGEST_PRINT, PAPER_WIDTH / (sheet.width + 1)));
  const parts = [...diagram.drawing.children, ...diagram.notes.children].map((part) => {
    const { left, right, top, bottom } = part.getBoundingClientRect();
    return { part, left: left - sheet.left - 2, right: right - sheet.left + 2, top: top - sheet.top - 2, bottom: bottom - sheet.top + 2 };
  });
  const rows = piecesOf(sheet.height, PAPER_HEIGHT / scale, parts.map((it) => [it.top, it.bottom + (it.part.querySelector(".note") ? UNDER_A_COMMENT : 0)]));
  const columns = piecesOf(sheet.width, PAPER_WIDTH / scale, parts.map((it) => [it.left, it.right]));
  return rows.flatMap(([top, bottom], row) => columns.flatMap(([left, right], column) => {
    const within = parts.filter((it) => it.left < right && it.right > left && it.top < bottom && it.bottom > top);
    const [width, height] = [right - left, bottom - top];
    const picture = svg("svg", { class: "drawing", width: width * scale, height: height * scale, viewBox: `${view.x + left} ${view.y + top} ${width} ${height}` },
      within.map((it) => it.part.cloneNode(true)));
    return within.length ? [html("div", { class: "sheet" }, columns.length > 1 && remark(`Row ${row + 1}, column ${column + 1}`), picture)] : [];
  }));
}

/** @param {HTMLElement} holder */
function printTest(holder) {
  const { test, trace, trail } = state;
  if (!test || !trace || !trail.length) return;
  const waves = new WavePane();
  const steps = trail.map((it) => html("li", {}, code(statementOf(trace, it)), ` in scan ${it.scan} (${actorOf(it)})`));
  holder.append(html("div", { class: "whole" }, section(`Test ${test.id} on the simulator`, trace.why.map((it) => html("p", { class: "sentence" }, it.text)),
    trail.length > 1 && [remark("The trail, from effect to cause:"), html("ol", {}, steps)], waves.frame, waves.foot)));
  waves.render();
  waves.frame.style.zoom = String(Math.min(1, PAPER_WIDTH / waves.frame.scrollWidth));
}

/** @param {HTMLElement} holder */
function printProgram(holder) {
  const overlay = findings.find((it) => it.title === state.overlay && it.rows.length);
  const ignored = { choose() {}, open() {} };
  const bodies = html("div", { class: "bodies" }, html("h2", {}, "Program"), overlay && remark(`${overlay.title}. ${overlay.key}`));
  holder.append(bodies);
  for (const pou of data.pous) {
    for (const body of pou.bodies) {
      const view = body.shapes ? new Diagram(body.shapes, false, ignored) : new Listing(body, ignored);
      bodies.append(section(`${pou.name}, ${nameOfBody(body)}`, view.element));
      view.mark(new Live(body, -1), { marked: "", trail: new Set(), badges: badgesOver(body, state.overlay) });
      if (view instanceof Diagram) view.element.replaceWith(...tilesOf(view));
    }
  }
}

/** @param {HTMLElement} holder It must be on the page, since drawings are measured there. */
export function printOn(holder) {
  fill(holder);
  printTest(holder);
  if (data.pous.length) printProgram(holder);
  if (data.suite?.rows) holder.append(suiteInParts(data.suite));
}
