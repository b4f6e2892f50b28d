// Chooses what the causal diagram shows: its things, its actions scan by scan, and the stretches that are folded.

import { checksOf } from "./checks.js";
import { traces } from "./data.js";
import { ascending, grouped } from "./dom.js";
import { isCause } from "./live.js";
import { chosenEvent, state } from "./state.js";
import { actionOf, byTime, keyOfEvent, thingOf } from "./trace.js";

/** @import {Occurrence, Trace} from "./trace.js" */
/**
 * Some scans under one heading. Its actions are listed only if it is one scan.
 * @typedef {{first: number, last: number, key: string, isZoomed: boolean, actions: Occurrence[][], note: string}} Band
 */

const MOST_EVENTS = 300;
const MOST_THINGS = 60;
/** Behind a chosen event: beside the other panes, and with all the room. */
const NEAREST_THINGS = [12, 28];
const MOST_SCANS = 60;
const MOST_ACTIONS_OF_A_SCAN = 300;
/** How many parts a folded stretch unfolds into. */
const PARTS = 8;

/**
 * The events of one element in one pass are one atomic action.
 * @param {Occurrence[]} events
 */
function atomicActions(events) {
  /** @type {Occurrence[][]} */
  const actions = [];
  const keyOf = (/** @type {Occurrence} */ it) => `${actionOf(it).by ?? actionOf(it).act} ${actionOf(it).act === "write"}`;
  for (const event of events) {
    const last = actions.at(-1);
    const joins = last && keyOf(last[0]) === keyOf(event) && actionOf(event).act !== "reading" && last.every((it) => thingOf(it) !== thingOf(event));
    if (joins) last.push(event);
    else actions.push([event]);
  }
  return actions;
}

export class Bands {
  /** @param {Trace} trace */
  constructor(trace) {
    const [{ trail, test }, chosen] = [state, chosenEvent()];
    const near = chosen ? [chosen, ...trace.causes(chosen), ...trace.effects(chosen).slice(0, 8)] : [];
    const cone = trail.length ? trace.cone(trail[0], MOST_EVENTS) : [];
    const inner = state.showsAll ? [...trace.byThing.keys()].filter((it) => ["variable", "result", "condition"].includes(traces.things[it].role)) : [];
    const wanted = new Set([...[...near, ...trail, ...cone].map((it) => actionOf(it).thing), ...(state.showsAll || !chosen ? traces.ports : []), ...inner]);
    const placeOf = (/** @type {number} */ thing) => {
      const actions = (trace.byThing.get(thing) ?? []).map((action) => traces.actions[action]);
      return (actions.find((it) => it.act !== "initial") ?? actions[0])?.order ?? 0;
    };
    this.trace = trace;
    const needed = new Set([...near, ...trail].map((it) => actionOf(it).thing)).size;
    const most = chosen && !state.showsAll ? Math.max(needed + 3, NEAREST_THINGS[state.enlarged ? 1 : 0]) : Infinity;
    this.things = [...wanted].slice(0, Math.min(most, MOST_THINGS)).sort((a, b) => placeOf(a) - placeOf(b));
    this.hidden = wanted.size - this.things.length;
    const names = new Map(this.things.map((thing) => [traces.things[thing].name.toLowerCase(), thing]));
    const failed = (test ? checksOf(test) : []).filter((it) => it.tone === "bad" && it.scan < trace.scans);
    const marks = [...failed.flatMap((it) => trace.lastEvent(names.get(it.name) ?? -1, it.scan) ?? []), ...(trace.error ? [trace.error] : [])];
    if (trace.error && !this.things.includes(actionOf(trace.error).thing)) this.things.push(actionOf(trace.error).thing);
    const shown = [...near, ...trail, ...cone, ...marks].filter((it) => this.things.includes(actionOf(it).thing));
    this.behind = new Set(cone.map(keyOfEvent));
    this.pinned = grouped(new Map(shown.map((it) => [keyOfEvent(it), it])).values(), (it) => it.scan);
    const levels = this.things.flatMap((thing) => trace.levels(thing));
    this.ramps = levels.filter((level) => level.isRamp);
    this.changes = ascending(levels.map((level) => level.first));
    const distance = (/** @type {number} */ scan) => Math.abs(scan - state.scan);
    const nearest = (/** @type {number[]} */ scans) => [...scans].sort((a, b) => distance(a) - distance(b)).slice(0, MOST_SCANS);
    const scans = ascending([state.scan, ...near.map((it) => it.scan), ...nearest([...this.pinned.keys()]), ...nearest(this.changes)]);
    /** @type {Band[]} */
    this.list = [...scans, trace.scans].flatMap((scan, at) => [
      ...this.fold((scans[at - 1] ?? -1) + 1, scan - 1),
      ...(scan < trace.scans ? [this.scanBand(scan)] : []),
    ]);
  }

  /** @type {(scan: number, isZoomed?: boolean) => Band} */
  scanBand(scan, isZoomed = false) {
    const [{ trace }, key] = [this, `scan ${scan}`];
    const showsAll = isZoomed !== state.zoomed.has(key);
    const isNews = (/** @type {Occurrence} */ it) => {
      const [{ act, thing }, value] = [actionOf(it), trace.value(it)];
      const isStart = scan === 0 && (act === "input" || !chosenEvent());
      return act !== "reading" && (showsAll || isStart || (scan > 0 && value !== trace.level(thing, scan - 1) && value === trace.level(thing, scan)));
    };
    const news = this.things.flatMap((thing) => trace.eventsOf(thing, scan)).filter((it) => isCause(it) && isNews(it));
    const all = [...(this.pinned.get(scan) ?? []), ...news.slice(0, MOST_ACTIONS_OF_A_SCAN)];
    const events = [...new Map(all.map((it) => [keyOfEvent(it), it])).values()].sort(byTime);
    return { first: scan, last: scan, key, isZoomed: showsAll, actions: atomicActions(events), note: "" };
  }

  /** @type {(first: number, last: number) => Band[]} */
  fold(first, last) {
    if (first > last) return [];
    const key = `${first}-${last}`;
    const changes = this.changes.filter((scan) => scan >= first && scan <= last).length;
    const runsOn = this.ramps.some((ramp) => ramp.first <= last && ramp.last >= first);
    const note = changes ? `${changes} with changes` : runsOn ? "counting on" : "nothing changes";
    const band = { first, last, key, isZoomed: state.zoomed.has(key), actions: [], note };
    if (!band.isZoomed) return [band];
    const size = Math.ceil((last - first + 1) / PARTS);
    const starts = Array.from({ length: Math.ceil((last - first + 1) / size) }, (_, at) => first + at * size);
    return [band, ...starts.flatMap((start) => (size === 1 ? [this.scanBand(start, true)] : this.fold(start, Math.min(last, start + size - 1))))];
  }
}
