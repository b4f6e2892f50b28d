// The program on paper: every body with its overlay, and no values, since a page of paper has no cursor.

import { data } from "./data.js";
import { Diagram } from "./diagram.js";
import { fill, html, remark, section } from "./dom.js";
import { findings } from "./findings.js";
import { Listing } from "./listing.js";
import { Live } from "./live.js";
import { badgesOver, nameOfBody } from "./program.js";
import { state } from "./state.js";

/** @param {HTMLElement} holder It must be on the page, since drawings are measured there. */
export function printProgram(holder) {
  const overlay = findings.find((it) => it.title === state.overlay);
  const ignored = { choose() {}, open() {} };
  fill(holder, html("h2", {}, "Program"), overlay && remark(`${overlay.title}. ${overlay.key}`));
  for (const pou of data.pous) {
    for (const body of pou.bodies) {
      const view = body.shapes ? new Diagram(body.shapes, false, ignored) : new Listing(body, ignored);
      holder.append(section(`${pou.name}, ${nameOfBody(body)}`, view.element));
      view.mark(new Live(body, -1), { marked: "", trail: new Set(), badges: badgesOver(body, state.overlay) });
      if (view instanceof Diagram) view.zoom(0.8, [0, 0]);
    }
  }
}
