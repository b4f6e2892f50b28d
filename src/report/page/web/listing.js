// One body of ST or IL as numbered lines, with what each line does in the chosen scan beside it.

import { traces } from "./data.js";
import { clipped, fill, html, pressable } from "./dom.js";
import { state } from "./state.js";
import { actionOf, thingOf } from "./trace.js";

const KEYWORDS = "IF|THEN|ELSIF|ELSE|CASE|OF|FOR|TO|BY|DO|WHILE|REPEAT|UNTIL|EXIT|CONTINUE|RETURN|END_\\w+|ANDN?|ORN?|XORN?|NOT|MOD"
  + "|LDN?|STN?|JMPC?N?|CALC?N?|RETC?N?";
const TOKENS = new RegExp(`(\\(\\*[^]*?(?:\\*\\)|$)|/\\*[^]*?(?:\\*/|$)|//.*)|('[^'\\n]*'|"[^"\\n]*"|\\b\\w+#[\\w.:-]+|\\b\\d[\\d_.]*|\\b(?:TRUE|FALSE)\\b)|\\b(${KEYWORDS})\\b`, "gi");
const EVENTS_OF_A_LINE = 4;

/**
 * The pieces of each line, with comments, literals and keywords set off.
 * @param {string} text
 */
function highlighted(text) {
  /** @type {(HTMLElement | string)[][]} */
  const lines = [[]];
  text.replace(/\r/g, "").trimEnd().split(TOKENS).forEach((piece, at) =>
    piece?.split("\n").forEach((part, row) => {
      const kind = ["", "comment", "literal", "keyword"][at % 4];
      if (row > 0) lines.push([]);
      lines[lines.length - 1].push(kind ? html("bdi", { class: kind, dir: "ltr" }, part) : part);
    }));
  return lines;
}

export class Listing {
  /**
   * @param {import("./data.js").Body} body
   * @param {import("./diagram.js").Handlers} handlers
   */
  constructor(body, handlers) {
    this.rows = highlighted(body.text ?? "").map((pieces, at) => {
      const key = String(body.line + at);
      const [badge, values] = [html("span", { class: "flag" }), html("span", { class: "values" })];
      const keys = { ...pressable("", () => handlers.choose(key)), "aria-label": null, tabindex: -1, ondblclick: () => handlers.open(key) };
      const row = html("div", { "data-part": key, ...keys }, html("span", { class: "number" }, key), badge, html("code", {}, pieces), values);
      return { key, row, badge, values };
    });
    this.element = html("div", { class: "listing" }, this.rows.map((it) => it.row));
  }

  /** @type {(live: import("./live.js").Live, marks: import("./diagram.js").Marks) => Element | undefined} */
  mark(live, { marked, trail, badges }) {
    const path = traces.scopes[live.scope]?.path;
    for (const { key, row, badge, values } of this.rows) {
      const events = live.events(key).filter((event) => actionOf(event).act !== "keep" && thingOf(event).role !== "constant");
      const isOwn = (/** @type {import("./trace.js").Occurrence} */ event) => !thingOf(event).name.slice(path?.length).includes("@");
      const last = new Map(events.filter(isOwn).map((event) => [thingOf(event), state.trace?.value(event) ?? ""]));
      const shown = [...last].slice(-EVENTS_OF_A_LINE).map(([{ name, role }, value]) => {
        const own = path && name.startsWith(`${path}.`) ? name.slice(path.length + 1) : name;
        return html("span", {}, role === "variable" ? `${own} = ` : "", clipped(value, 40));
      });
      const flag = badges.get(key);
      row.className = `${key === marked ? "marked" : trail.has(key) ? "visited" : ""} ${flag?.tone ?? ""}`;
      fill(badge, flag && html("b", { class: flag.tone }, flag.text));
      fill(values, shown);
    }
    return this.rows.find((it) => it.key === marked)?.row;
  }
}
