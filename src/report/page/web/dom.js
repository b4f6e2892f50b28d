// Builds elements. Whatever comes from the user's files becomes a text node, and never markup.

/** @typedef {Node | string | number | null | undefined | false} Leaf */
/** @typedef {Leaf | Leaf[] | (Leaf | Leaf[])[]} Content */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => void)>} Attributes */

/**
 * Shows the characters that would turn the direction of the text around them.
 * @param {string} text
 */
export const visible = (text) =>
  text.replace(/[\u202a-\u202e\u2066-\u2069]/g, (mark) => `[U+${mark.charCodeAt(0).toString(16).toUpperCase()}]`);

/**
 * @template {Element} T
 * @param {T} element
 * @param {Content[]} content
 */
export function fill(element, ...content) {
  element.replaceChildren();
  for (const child of content.flat(3)) {
    if (child instanceof Node) element.append(child);
    else if (child || child === 0) element.append(visible(String(child)));
  }
  return element;
}

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {Content[]} content
 */
function dress(element, attributes, content) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value || value === 0 || value === "") element.setAttribute(name, value === true ? "" : String(value));
  }
  return content.length ? fill(element, ...content) : element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {Content[]} content
 */
export const html = (tag, attributes = {}, ...content) => dress(document.createElement(tag), attributes, content);

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {Content[]} content
 */
export const svg = (tag, attributes = {}, ...content) =>
  dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, content);

/** @type {(label: Content, onclick: () => void, attributes?: Attributes) => HTMLButtonElement} */
export const button = (label, onclick, attributes = {}) => html("button", { type: "button", onclick, ...attributes }, label);

/** @type {(label: Content, onclick: () => void) => HTMLButtonElement} */
export const link = (label, onclick) => button(label, onclick, { class: "link" });

/**
 * What lets a part of a drawing be worked like a button.
 * @type {(label: string, act: () => void) => Attributes}
 */
export const pressable = (label, act) => ({
  role: "button",
  tabindex: 0,
  "aria-label": label,
  onclick: act,
  onkeydown: (/** @type {KeyboardEvent} */ key) => {
    if (key.key !== "Enter" && key.key !== " ") return;
    key.preventDefault();
    act();
  },
});

/** @type {(label: string, options: string[], chosen: number, choose: (index: number) => void) => HTMLElement} */
export function chooser(label, options, chosen, choose) {
  const entries = options.map((text, at) => html("option", { selected: at === chosen }, text));
  const select = html("select", { "data-key": label, onchange: () => choose(select.selectedIndex) }, entries);
  return html("label", {}, html("span", {}, label), select);
}

/** Each tone has a sign too, so that colour is never the only one. */
export const SIGNS = { bad: "\u2715", open: "!", good: "\u2713", plain: "\u2013" };

/** @type {(tone: import("./data.js").Tone, text: string) => HTMLElement} */
export const chip = (tone, text) =>
  html("span", { class: `chip ${tone}` }, html("b", { "aria-hidden": "true" }, SIGNS[tone]), text);

/** @param {string} verdict */
export function verdictChip(verdict) {
  const tone = verdict === "passed" ? "good" : ["failed", "error"].includes(verdict) ? "bad" : "open";
  return chip(tone, verdict.replace("-", " "));
}

const ROWS_AT_ONCE = 100;
export const ROWS_ON_PAPER = 1000;

/**
 * A table that makes its rows a hundred at a time. An event `print` at its `.more` makes those for paper.
 * @template T
 * @param {Content[]} headings
 * @param {T[]} items
 * @param {(item: T) => (Content | HTMLTableCellElement)[]} cells
 */
export function table(headings, items, cells, first = ROWS_AT_ONCE) {
  const [body, rest] = [html("tbody"), html("p", { class: "more" })];
  const cell = (/** @type {Content} */ it) => (it instanceof HTMLTableCellElement ? it : html("td", {}, it));
  const grow = (/** @type {number} */ rows) => {
    for (const item of items.slice(body.rows.length, body.rows.length + rows)) {
      body.append(html("tr", {}, cells(item).map(cell)));
    }
    const hidden = items.length - body.rows.length;
    const hadFocus = rest.contains(document.activeElement);
    const more = [button("Show more", () => grow(5 * ROWS_AT_ONCE)), button("Show all", () => grow(hidden))];
    fill(rest, hidden > 0 && [`${count(hidden, "more row")} not shown. `, more]);
    if (hadFocus) more[0].focus();
  };
  grow(first);
  rest.addEventListener("print", () => grow(ROWS_ON_PAPER - body.rows.length));
  const head = html("thead", {}, html("tr", {}, headings.map((it) => html("th", { scope: "col" }, it))));
  return html("div", {}, html("div", { class: "scroll", tabindex: 0 }, html("table", {}, head, body)), rest);
}

/** @type {(title: string, ...content: Content[]) => HTMLElement} */
export const section = (title, ...content) => html("section", {}, html("h2", {}, title), ...content);

/** @type {(...content: Content[]) => HTMLElement} */
export const remark = (...content) => html("p", { class: "remark" }, ...content);

/** @param {string} text */
export const code = (text) => html("code", {}, text);

/**
 * A message of plctest, in which backticks stand around names.
 * @param {string} message
 */
export const prose = (message) => message.split("`").map((piece, at) => (at % 2 ? code(piece) : piece));

/** @param {number} value */
export const figure = (value) => value.toLocaleString("en-US");

/** @type {(many: number, noun: string) => string} */
export const count = (many, noun) => `${figure(many)} ${noun}${many === 1 ? "" : "s"}`;

/**
 * Never rounded up.
 * @param {number} share From 0 to 100.
 */
export const percent = (share) => `${Math.min(Math.floor(share * 10 + 1e-9) / 10, share < 100 ? 99.9 : 100)}%`;

/** @param {number} nanoseconds */
export function duration(nanoseconds) {
  const [unit, name] = nanoseconds > 0 && nanoseconds < 1e9 ? [1e6, "ms"] : [1e9, "s"];
  return `${Number((nanoseconds / unit).toFixed(3))} ${name}`;
}

/** @type {(text: string, most: number) => string} */
export const clipped = (text, most) => (text.length > most ? `${text.slice(0, Math.max(1, most - 1))}\u2026` : text);

/** @type {(numbers: number[], least?: number) => number} */
export const greatest = (numbers, least = 0) => numbers.reduce((a, b) => Math.max(a, b), least);

/** @type {(numbers: Iterable<number>) => number[]} */
export const ascending = (numbers) => [...new Set(numbers)].sort((a, b) => a - b);

/**
 * @template K, T
 * @param {Iterable<T>} items
 * @param {(item: T) => K} keyOf
 */
export function grouped(items, keyOf) {
  /** @type {Map<K, T[]>} */
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/**
 * Scrolls only `frame`, and only if `target` is not well within it.
 * @type {(frame: Element, target: Element | null | undefined, top?: number, left?: number) => void}
 */
export function reveal(frame, target, top = 0, left = 0) {
  if (!target) return;
  const [outer, inner] = [frame.getBoundingClientRect(), target.getBoundingClientRect()];
  if (inner.top < outer.top + top || inner.bottom > outer.bottom - 16) {
    frame.scrollTop += inner.top + Math.min(inner.height, outer.height) / 2 - (outer.top + top + outer.bottom) / 2;
  }
  if (inner.left < outer.left + left || Math.min(inner.right, inner.left + outer.width / 2) > outer.right - 16) {
    frame.scrollLeft += inner.left + Math.min(inner.width, outer.width / 2) / 2 - (outer.left + left + outer.right) / 2;
  }
}
