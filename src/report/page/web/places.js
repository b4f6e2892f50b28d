// Finds where on the page an element of the program is drawn.

import { data, traces } from "./data.js";
import { grouped } from "./dom.js";

/** @import {Body, Part, Pou, Shape} from "./data.js" */
/** @typedef {{pou: Pou, body: Body, key: string}} Spot The key is `#` and a `localId`, or the number of a line. */

const pousByName = grouped(data.pous, (pou) => pou.name.toLowerCase());

// The reader spells every duration in milliseconds, where people write `T#10m`.
for (const shape of data.pous.flatMap((pou) => pou.bodies).flatMap((body) => body.shapes ?? [])) {
  const brief = (/** @type {string} */ text) => text.replace(/\bT#(\d+)000ms\b/g, (_, s) => (s > 60 && s % 60 === 0 ? `T#${s / 60}m` : `T#${s}s`));
  if (shape.kind !== "comment") shape.text = brief(shape.text);
  shape.actions?.forEach((action) => (action[0] = brief(action[0])));
}

/** @param {string} name */
export const pouNamed = (name) => pousByName.get(name.toLowerCase())?.[0];

/** @type {(shape: Shape, part: Part) => boolean} */
function encloses({ extent }, { place }) {
  const from = (/** @type {[number, number]} */ [line, column]) => place.line - line || place.column - column;
  return Boolean(extent && from(extent[0]) >= 0 && from(extent[1]) < 0);
}

/** @type {WeakMap<Part, Spot | null>} */
const knownSpots = new WeakMap();

/** @type {(part: Part) => Spot | null} */
function findSpot(part) {
  const pou = pouNamed(part.pou);
  const name = part.body?.toLowerCase() ?? null;
  const named = pou?.bodies.filter((it) => (it.name?.toLowerCase() ?? null) === name) ?? [];
  const holds = (/** @type {Shape} */ shape) => (part.line === null ? shape.id === part.local_id : encloses(shape, part));
  // A statement may lie in a shape, as an action that is written into its chart does.
  for (const body of named.length ? named : (pou?.bodies ?? [])) {
    const shape = body.shapes?.find(holds);
    if (pou && shape) return { pou, body, key: `#${shape.id}` };
    if (pou && !body.shapes && part.line !== null) return { pou, body, key: String(part.line) };
  }
  return pou?.bodies.length ? { pou, body: named[0] ?? pou.bodies[0], key: "" } : null;
}

/** @type {(part: Part | null | undefined) => Spot | null} */
export function spotOf(part) {
  if (part && !knownSpots.has(part)) knownSpots.set(part, findSpot(part));
  return (part && knownSpots.get(part)) ?? null;
}

/** @param {Part} part */
export function nameOfPart(part) {
  const within = part.local_id === null ? (part.line === null ? "" : `, line ${part.line}`) : `, block ${part.local_id}`;
  return `${part.pou}${part.body ? `.${part.body}` : ""}${within}`;
}

/**
 * What stands at an element, in a few words.
 * @param {Part} part
 */
export function captionOfPart(part) {
  const spot = spotOf(part);
  const shape = spot?.body.shapes?.find((it) => `#${it.id}` === spot.key);
  if (shape) return [shape.text, shape.kind === "block" ? shape.name : ""].join(" ").trim();
  return (part.line !== null && spot?.body.text?.split("\n")[part.line - spot.body.line]?.trim()) || "";
}

/**
 * The scopes that a place in a scope calls.
 * @type {(scope: number, body: Body, key: string) => number[]}
 */
export function scopesCalled(scope, body, key) {
  const isHere = (/** @type {[number, number]} */ [caller, element]) => {
    const spot = caller === scope ? spotOf(traces.elements[element]) : null;
    return spot?.body === body && spot.key === key;
  };
  return traces.scopes.flatMap((it, at) => (it.callers.some(isHere) && pouNamed(it.pou)?.bodies.length ? [at] : []));
}

/**
 * The first instance or call of a POU, or -1.
 * @param {Pou} pou
 */
export const firstScopeOf = (pou) => traces.scopes.findIndex((scope) => pouNamed(scope.pou) === pou);

/** @type {(scope: number, name: string) => string} */
export const pathWithin = (scope, name) => (traces.scopes[scope]?.path ? `${traces.scopes[scope].path}.${name}` : name);
