// The chosen event in words, with the ways back to its causes and forward to its effects, and the trail so far.

import { breachesAt, checkOf } from "./checks.js";
import { traces } from "./data.js";
import { button, chip, clipped, code, fill, html, link, reveal } from "./dom.js";
import { nameOfPart } from "./places.js";
import { chosenEvent, follow, state, stepBack, stepForward, update } from "./state.js";
import { actionOf, isSame, thingOf } from "./trace.js";

/** @import {Occurrence, Trace} from "./trace.js" */

const WAYS_SHOWN = 40;

/**
 * What acts in an event.
 * @param {Occurrence} event
 */
export function actorOf(event) {
  const { act, by } = actionOf(event);
  const element = by && traces.elements[by[0]];
  if (element) return `${element.label || element.pou}${element.local_id === null ? "" : ` #${element.local_id}`}`;
  return { input: "the test's inputs", reading: "read after the scan", initial: "initial values" }[act] ?? "declarations";
}

/** @type {(trace: Trace, event: Occurrence) => string} */
export function statementOf(trace, event) {
  const [{ name, role }, { act }, value] = [thingOf(event), actionOf(event), trace.value(event)];
  if (act === "error") return state.test?.result?.error?.message ?? name;
  if (role === "constant" && act !== "initial") return `constant ${name}`;
  return `${name} ${act === "keep" ? "stays" : "="} ${clipped(value, 60)}`;
}

/**
 * Its causes, and then the earlier event in which it took its value.
 * @type {(trace: Trace, event: Occurrence) => Occurrence[]}
 */
export function waysBack(trace, event) {
  const [causes, since] = [trace.causes(event), trace.since(event)];
  const changes = since < event.scan && thingOf(event).role !== "constant" ? trace.eventsOf(actionOf(event).thing, since) : [];
  const change = changes.findLast((it) => actionOf(it).act !== "reading" && trace.value(it) === trace.value(event));
  return change && actionOf(event).act !== "reading" && !causes.some((it) => isSame(it, change)) ? [...causes, change] : causes;
}

/** @type {(trace: Trace, event: Occurrence) => Occurrence[]} */
export function waysForward(trace, event) {
  const [effects, came] = [trace.effects(event), state.trail[state.at - 1]];
  return came && !effects.some((it) => isSame(it, came)) ? [came, ...effects] : effects;
}

/** Each is what a key does. They keep to the trail where there is one. */
export const moves = {
  back() {
    const [event, { trace, trail, at }] = [chosenEvent(), state];
    const cause = trail[at + 1] ?? (event && trace && waysBack(trace, event)[0]);
    if (cause) stepBack(cause);
  },
  forward() {
    const [event, { trace, trail, at }] = [chosenEvent(), state];
    const effect = trail[at - 1] ?? (event && trace?.effects(event)[0]);
    if (effect) stepForward(effect);
  },
  /** To another cause of the same effect. @param {number} by */
  aside(by) {
    const { trace, trail, at } = state;
    const others = trace && at > 0 ? waysBack(trace, trail[at - 1]) : [];
    const other = others.at((others.findIndex((it) => isSame(it, trail[at])) + by) % others.length);
    if (other && others.length > 1) follow([...trail.slice(0, at), other], at);
  },
  /** @param {number} position */
  toCause(position) {
    const event = chosenEvent();
    const cause = event && state.trace && waysBack(state.trace, event)[position];
    if (cause) stepBack(cause);
  },
};

/** @type {(trace: Trace, event: Occurrence, isBack: boolean) => HTMLElement} */
function waysOf(trace, event, isBack) {
  const ways = (isBack ? waysBack : waysForward)(trace, event);
  const isOnTrail = isSame.bind(null, state.trail[state.at + (isBack ? 1 : -1)]);
  const entry = (/** @type {Occurrence} */ way, /** @type {number} */ at) => {
    const since = thingOf(way).role === "constant" ? 0 : trace.since(way);
    const when = actionOf(way).act === "initial" ? "initial" : way.scan !== event.scan ? `in scan ${way.scan}` : since > 0 && since < way.scan ? `since scan ${since}` : "";
    const writer = thingOf(way) === thingOf(event) && actionOf(way).by ? "as written" : "";
    const label = [isBack && at < 9 && html("kbd", {}, at + 1), code(statementOf(trace, way)), html("small", {}, actionOf(way).act === "reading" ? "as read" : when || writer)];
    return html("li", {}, button(label, () => (isBack ? stepBack : stepForward)(way), { class: isOnTrail(way) ? "way taken" : "way", title: actorOf(way) }));
  };
  const none = !isBack ? "Nothing rests on it." : actionOf(event).act === "input" ? "The test sets it." : "It is given in the program.";
  const step = button(isBack ? "\u2190 Causes" : "Effects \u2192", isBack ? moves.back : moves.forward,
    { "data-key": isBack ? "back" : "forward", "aria-disabled": String(ways.length === 0), "aria-keyshortcuts": isBack ? "b" : "f" });
  return html("div", { class: isBack ? "causes" : "effects" }, step,
    html("ul", {}, ways.slice(0, WAYS_SHOWN).map(entry), ways.length === 0 && html("li", { class: "remark" }, none),
      ways.length > WAYS_SHOWN && html("li", { class: "remark" }, `and ${ways.length - WAYS_SHOWN} more`)));
}

/** @type {(trace: Trace, event: Occurrence) => import("./dom.js").Content} */
function headingOf(trace, event) {
  const [{ act, by, thing }, check, since] = [actionOf(event), checkOf(event), trace.since(event)];
  const watch = () => update({ signals: [...state.signals, thing] });
  const canWatch = !traces.ports.includes(thing) && !state.signals.includes(thing) && act !== "error" && thingOf(event).role !== "constant";
  const how = act === "keep" ? "a write is passed over by " : by ? "by " : "";
  return [
    html("h3", {}, code(statementOf(trace, event)), ` in scan ${event.scan} `,
      act === "error" && chip("bad", "run-time error"), check && chip(check.tone, `expected ${check.expected}`),
      breachesAt(event).map((name) => [" ", chip("bad", `${name} is broken`)])),
    html("p", { class: "remark" }, how, by ? [code(actorOf(event)), ` in ${nameOfPart(traces.elements[by[0]])}`] : actorOf(event),
      since < event.scan && thingOf(event).role !== "constant" && `; unchanged since scan ${since}`, " ", canWatch && link("Add its waveform", watch)),
  ];
}

/** @param {HTMLElement} panel */
export function renderEvent(panel) {
  const [event, { trace, trail, at }] = [chosenEvent(), state];
  if (!trace || !event) {
    const hint = trace ? "Choose a signal, a block or an event to see what caused its value." : "This test has no trace on this page.";
    return fill(panel, html("p", { class: "remark" }, hint));
  }
  const sentence = trace.why.find((it) => isSame(it, trail[0]))?.text;
  const steps = trail.map((it, position) =>
    html("li", {}, button(`${clipped(thingOf(it).name, 24)} @${it.scan}`, () => follow(trail, position),
      { "aria-current": position === at && "step", "data-key": `trail ${position}` })));
  const path = html("ol", { class: "trail", "aria-label": "The trail, from effect to cause" }, steps);
  fill(panel, sentence && html("p", { class: "sentence" }, sentence), path,
    html("div", { class: "event", "aria-live": "polite" }, headingOf(trace, event)),
    html("div", { class: "ways" }, waysOf(trace, event, true), waysOf(trace, event, false)));
  reveal(path, steps[at]);
}
