// Reads the trace of one test: values by scan, and the causes and effects of each event.

import { traces } from "./data.js";
import { ascending, grouped } from "./dom.js";

/** @typedef {{action: number, scan: number}} Occurrence One event. */
/** @typedef {{first: number, last: number, value: number, slope: number, causes: number}} Stretch */
/** @typedef {{first: number, last: number, text: string, isRamp: boolean}} Level A thing's value after these scans. */

const [NOW, BEFORE] = [-1, -2];

/** @type {(a: Occurrence | null | undefined, b: Occurrence | null | undefined) => boolean} */
export const isSame = (a, b) => Boolean(a && b && a.action === b.action && a.scan === b.scan);

/** @param {Occurrence} event */
export const keyOfEvent = (event) => `${event.action}@${event.scan}`;

/** @param {Occurrence} event */
export const actionOf = (event) => traces.actions[event.action];

/** @param {Occurrence} event */
export const thingOf = (event) => traces.things[actionOf(event).thing];

/** @type {(a: Occurrence, b: Occurrence) => number} */
export const byTime = (a, b) => a.scan - b.scan || actionOf(a).order - actionOf(b).order;

export const thingNamed = new Map(traces.things.map((thing, at) => /** @type {const} */ ([thing.name, at])).reverse());

/**
 * The position of the last item that starts in or before a scan, or -1.
 * @type {(items: {first: number}[], scan: number) => number}
 */
export function positionAt(items, scan) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (items[middle].first <= scan) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

export class Trace {
  /** @param {import("./data.js").Traced} traced */
  constructor(traced) {
    this.scans = traced.scans;
    this.why = traced.why;
    /** @type {Map<number, Stretch[]>} */
    this.tracks = new Map();
    for (const [action, ...numbers] of traced.tracks.map((at) => traces.tracks[at])) {
      const stretches = Array.from({ length: numbers.length / 5 }, (_, at) => {
        const [first, last, value, slope, causes] = numbers.slice(at * 5, at * 5 + 5);
        return { first, last, value, slope, causes };
      });
      this.tracks.set(action, stretches);
    }
    const actions = [...this.tracks.keys()].sort((a, b) => traces.actions[a].order - traces.actions[b].order);
    this.byThing = grouped(actions, (action) => traces.actions[action].thing);
    const failed = actions.find((action) => traces.actions[action].act === "error");
    this.error = failed === undefined ? null : { action: failed, scan: this.scans - 1 };
    /** @type {Map<number, Level[]>} */
    this.knownLevels = new Map();
    /** @type {Map<number, {cause: number, when: number, action: number, stretch: Stretch}[]> | null} */
    this.readers = null;
  }

  /** @param {Occurrence} event */
  stretch({ action, scan }) {
    const track = this.tracks.get(action) ?? [];
    const stretch = track[positionAt(track, scan)];
    return stretch && stretch.last >= scan ? stretch : null;
  }

  /** @param {Occurrence} event */
  value(event) {
    const stretch = this.stretch(event);
    if (!stretch?.slope) return stretch ? traces.values[stretch.value] : "";
    const value = stretch.value + stretch.slope * (event.scan - stretch.first);
    return thingOf(event).is_time ? `T#${value / 1e6}ms` : String(value);
  }

  /**
   * The events of a thing in one scan, in their order.
   * @type {(thing: number, scan: number) => Occurrence[]}
   */
  eventsOf(thing, scan) {
    return (this.byThing.get(thing) ?? []).map((action) => ({ action, scan })).filter((event) => this.stretch(event));
  }

  /**
   * The last event of a thing up to the end of a scan.
   * @type {(thing: number, scan: number) => Occurrence | null}
   */
  lastEvent(thing, scan) {
    let found = null;
    for (const action of this.byThing.get(thing) ?? []) {
      const track = this.tracks.get(action) ?? [];
      const last = Math.min(track[positionAt(track, scan)]?.last ?? -1, scan);
      if (last >= (found?.scan ?? 0)) found = { action, scan: last };
    }
    return found;
  }

  /** @type {(thing: number, scan: number) => string} */
  level(thing, scan) {
    const event = this.lastEvent(thing, scan);
    return event ? this.value(event) : "";
  }

  /** @param {number} thing */
  levels(thing) {
    const known = this.knownLevels.get(thing);
    if (known) return known;
    const stretches = (this.byThing.get(thing) ?? []).flatMap((action) => this.tracks.get(action) ?? []);
    const starts = ascending([0, ...stretches.flatMap((it) => [it.first, it.last + 1])]).filter((it) => it < this.scans);
    /** @type {Level[]} */
    const levels = [];
    starts.forEach((first, at) => {
      const [last, text, before] = [(starts[at + 1] ?? this.scans) - 1, this.level(thing, first), levels.at(-1)];
      const isRamp = text !== this.level(thing, last);
      if (before && !before.isRamp && !isRamp && before.text === text) before.last = last;
      else levels.push({ first, last, text, isRamp });
    });
    this.knownLevels.set(thing, levels);
    return levels;
  }

  /**
   * The first scan from which its thing has had this value.
   * @param {Occurrence} event
   */
  since(event) {
    const { thing } = actionOf(event);
    if (event.scan === 0 || this.level(thing, event.scan - 1) !== this.value(event)) return event.scan;
    const level = this.levels(thing)[positionAt(this.levels(thing), event.scan - 1)];
    if (level.isRamp) return level.last;
    return level.first > 0 && this.level(thing, level.first - 1) === level.text ? level.first - 1 : level.first;
  }

  /**
   * The latest change first, and constants last.
   * @param {Occurrence} event
   */
  causes(event) {
    const pairs = traces.causes[this.stretch(event)?.causes ?? -1] ?? [];
    const causes = Array.from({ length: pairs.length / 2 }, (_, at) => {
      const when = pairs[2 * at + 1];
      const cause = { action: pairs[2 * at], scan: when === NOW ? event.scan : when === BEFORE ? event.scan - 1 : when };
      return { cause, weight: thingOf(cause).role === "constant" ? -1 : this.since(cause) };
    });
    return causes.sort((a, b) => b.weight - a.weight || a.cause.scan - b.cause.scan).map((it) => it.cause);
  }

  /**
   * Of an effect that lasts, its first event.
   * @param {Occurrence} event
   */
  effects(event) {
    this.readers ??= grouped(this.allReads(), (read) => read.cause);
    const effects = (this.readers.get(event.action) ?? []).flatMap(({ when, action, stretch }) => {
      const scan = when === NOW ? event.scan : when === BEFORE ? event.scan + 1 : when === event.scan ? stretch.first : -1;
      return scan >= stretch.first && scan <= stretch.last ? [{ action, scan }] : [];
    });
    return [...new Map(effects.map((effect) => [keyOfEvent(effect), effect])).values()].sort(byTime);
  }

  *allReads() {
    for (const [action, track] of this.tracks) {
      for (const stretch of track) {
        const pairs = traces.causes[stretch.causes];
        for (let at = 0; at < pairs.length; at += 2) yield { cause: pairs[at], when: pairs[at + 1], action, stretch };
      }
    }
  }

  /**
   * An event and the nearest of those behind it.
   * @type {(root: Occurrence, most: number) => Occurrence[]}
   */
  cone(root, most) {
    const found = new Map([[keyOfEvent(root), root]]);
    for (const event of found.values()) {
      for (const cause of this.causes(event)) if (found.size < most) found.set(keyOfEvent(cause), cause);
    }
    return [...found.values()];
  }
}

const tracedTests = new Map(traces.tests.map((traced) => [traced.position, traced]));

/** @param {import("./data.js").Test} test */
export const isTraced = (test) => tracedTests.has(test.position);

/** @param {import("./data.js").Test} test */
export const sentencesOf = (test) => tracedTests.get(test.position)?.why ?? [];

/** @param {import("./data.js").Test | null} test */
export function traceOf(test) {
  const traced = test && tracedTests.get(test.position);
  return traced ? new Trace(traced) : null;
}
