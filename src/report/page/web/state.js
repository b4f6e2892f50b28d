// What the page is looking at, and each way to change that.

import { data, fails, stepEnds, tests, traces } from "./data.js";
import { firstScopeOf, pouNamed, spotOf } from "./places.js";
import { actionOf, isSame, isTraced, sentencesOf, thingNamed, traceOf } from "./trace.js";

/** @import {Body, Part, Pou, Test} from "./data.js" */
/** @import {Occurrence, Trace} from "./trace.js" */

export const state = {
  view: "overview",
  test: /** @type {Test | null} */ (null),
  trace: /** @type {Trace | null} */ (null),
  scan: 0,
  /** A path of events, each a cause of the one before it. */
  trail: /** @type {Occurrence[]} */ ([]),
  /** The position in the trail of the chosen event. */
  at: 0,
  pou: /** @type {Pou | undefined} */ (data.pous[0]),
  body: /** @type {Body | undefined} */ (data.pous[0]?.bodies[0]),
  /** The instance whose values are shown, or -1. */
  scope: traces.scopes.length ? 0 : -1,
  /** The key of the marked element of `body`. */
  marked: "",
  /** The title of the findings that lie over the program. */
  overlay: "",
  /** The stretches of the causal diagram that are unfolded. */
  zoomed: /** @type {Set<string>} */ (new Set()),
  showsAll: false,
  /** The inner things that have a waveform. */
  signals: /** @type {number[]} */ ([]),
  /** The pane that has all the room, if one has. */
  enlarged: "",
};

/** @type {(() => void)[]} */
export const listeners = [];

/** @param {Partial<typeof state>} changes */
export function update(changes) {
  Object.assign(state, changes);
  listeners.forEach((listener) => listener());
}

/** @type {() => Occurrence | undefined} */
export const chosenEvent = () => state.trail[state.at];

/**
 * Chooses an event of a trail, with its scan and the element that is responsible for it.
 * @type {(trail: Occurrence[], at: number) => void}
 */
export function follow(trail, at) {
  const event = trail[at];
  const actor = actionOf(event).act === "reading" ? (state.trace?.causes(event)[0] ?? event) : event;
  const { by } = actionOf(actor);
  const spot = by && spotOf(traces.elements[by[0]]);
  const place = spot ? { pou: spot.pou, body: spot.body, scope: by[1], marked: spot.key } : { marked: "" };
  update({ trail, at, scan: event.scan, ...place });
}

/** @param {Occurrence} cause */
export function stepBack(cause) {
  const { trail, at } = state;
  follow(isSame(trail[at + 1], cause) ? trail : [...trail.slice(0, at + 1), cause], at + 1);
}

/** @param {Occurrence} effect */
export function stepForward(effect) {
  const { trail, at } = state;
  if (isSame(trail[at - 1], effect)) follow(trail, at - 1);
  else follow([effect, ...trail.slice(at)], 0);
}

/**
 * Keeps the trail if the event is on it or next to it.
 * @param {Occurrence} event
 */
export function chooseEvent(event) {
  const [{ trace, trail }, chosen, isIt] = [state, chosenEvent(), isSame.bind(null, event)];
  if (trail.some(isIt)) follow(trail, trail.findIndex(isIt));
  else if (chosen && trace?.causes(chosen).some(isIt)) stepBack(event);
  else if (chosen && trace?.effects(chosen).some(isIt)) stepForward(event);
  else {
    const effect = trail.map((it) => Boolean(trace?.causes(it).some(isIt))).lastIndexOf(true);
    follow([...trail.slice(0, effect + 1), event], effect + 1);
  }
}

/**
 * Opens a test at a failed check, or else at what matters most in it.
 * @param {Test} test
 * @param {{variable?: string, step: number, scan: number}} [check] Without a variable, it is a broken property or an error.
 */
export function openTest(test, check, view = "program") {
  const trace = traceOf(test);
  const wanted = check ?? (sentencesOf(test).length ? undefined : test.result?.failures[0]);
  const scan = wanted?.variable ? stepEnds(test)[wanted.step - 1] : (wanted?.scan ?? Infinity);
  const read = wanted?.variable && trace && scan < trace.scans && trace.lastEvent(thingNamed.get(wanted.variable) ?? -1, scan);
  const event = read || (wanted ? sentencesOf(test).find((it) => it.scan === scan) : sentencesOf(test)[0]);
  Object.assign(state, { view, test, trace, scan: 0, trail: [], at: 0, marked: "", zoomed: new Set() });
  if (event) follow([{ action: event.action, scan: event.scan }], 0);
  else update({ scan: trace ? Math.min(wanted ? scan + 1 : test.steps[0][1], trace.scans) - 1 : 0 });
}

/**
 * A witness shows its finding in its last scan, also if it does not fail there.
 * @type {(test: Test, part: Part | null) => void}
 */
export function openWitness(test, part) {
  openTest(test);
  if (state.trail.length) return;
  moveTo(Infinity);
  if (part) openPart(part);
}

/** @type {(part: Part, overlay?: string) => void} */
export function openPart(part, overlay = state.overlay) {
  const spot = spotOf(part);
  if (!spot) return;
  const scope = pouNamed(traces.scopes[state.scope]?.pou ?? "") === spot.pou ? state.scope : firstScopeOf(spot.pou);
  update({ view: "program", pou: spot.pou, body: spot.body, marked: spot.key, scope, overlay, enlarged: "" });
}

/** @type {(pou: Pou | undefined, scope?: number) => void} */
export function openPou(pou, scope) {
  if (pou) update({ pou, body: pou.bodies[0], marked: "", scope: scope ?? firstScopeOf(pou) });
}

/** @param {number} scan */
export const moveTo = (scan) => update({ scan: Math.max(0, Math.min(Math.round(scan), (state.trace?.scans ?? 1) - 1)) });

/** The traces come with the most telling first. */
export const firstTest = () =>
  tests.find((test) => test.position === traces.tests[0]?.position) ?? tests.find(fails) ?? tests.find(isTraced);
