// What one body of one instance does in the chosen scan: the value on each wire, and the events of each element.

import { traces } from "./data.js";
import { grouped } from "./dom.js";
import { pathWithin, spotOf } from "./places.js";
import { state } from "./state.js";
import { byTime, thingOf } from "./trace.js";

/** @import {Body, Shape} from "./data.js" */
/** @import {Occurrence} from "./trace.js" */

const variablesByName = new Map(traces.things.map((thing, at) => [thing.name.toLowerCase(), at]));

/** @param {Occurrence} event */
export const isCause = (event) => thingOf(event).role !== "tap";

export class Live {
  /** @type {Map<string, number[]>} */
  actions;
  /** @type {Map<string, number[]>} */
  yields;

  /**
   * @param {Body} body
   * @param {number} scope
   */
  constructor(body, scope) {
    this.scope = scope;
    this.shapes = new Map(body.shapes?.map((shape) => [shape.id, shape]));
    this.connectors = new Map(body.shapes?.filter((it) => it.kind === "connector").map((it) => [it.text.toLowerCase(), it]));
    const keyOf = (/** @type {number | undefined} */ own, /** @type {number | undefined} */ element) => {
      const spot = own === scope ? spotOf(traces.elements[element ?? -1]) : null;
      return spot?.body === body ? spot.key : "";
    };
    this.actions = grouped(traces.actions.keys(), (at) => keyOf(traces.actions[at].by?.[1], traces.actions[at].by?.[0]));
    this.yields = grouped(traces.things.keys(), (at) => {
      const { source } = traces.things[at];
      return source ? `${keyOf(source[0], source[1])}.${source[2] ?? ""}` : "";
    });
  }

  /**
   * What an element does in this scan.
   * @param {string} key
   */
  events(key) {
    const events = (key ? (this.actions.get(key) ?? []) : []).map((action) => ({ action, scan: state.scan }));
    return events.filter((event) => state.trace?.stretch(event) && isCause(event)).sort(byTime);
  }

  /**
   * The value of a variable of this instance after the scan.
   * @param {string} name
   */
  variable(name) {
    return state.trace?.level(this.thingOfVariable(name), state.scan) ?? "";
  }

  /** @param {string} name */
  thingOfVariable(name) {
    return variablesByName.get(pathWithin(this.scope, name).toLowerCase()) ?? variablesByName.get(name.toLowerCase()) ?? -1;
  }

  /**
   * What leaves a shape by one of its outputs. It is empty if that did not run.
   * @type {(shape: Shape | undefined, output: number, depth?: number) => string}
   */
  value(shape, output, depth = 0) {
    const { trace, scan } = state;
    if (!shape || !trace || this.scope < 0 || depth > 50) return "";
    if (shape.kind === "left-rail") return "TRUE";
    const pin = shape.kind === "block" ? (shape.outputs[output]?.name ?? "") : "";
    const events = (this.yields.get(`#${shape.id}.${pin}`) ?? []).flatMap((thing) => trace.eventsOf(thing, scan));
    const last = events.sort(byTime).at(-1);
    if (last) return trace.value(last);
    if (shape.kind === "block") return shape.name ? this.variable(`${shape.name}.${pin}`) : "";
    if (shape.kind === "continuation") return this.value(this.connectors.get(shape.text.toLowerCase()), 0, depth + 1);
    if (shape.kind !== "connector" && shape.kind !== "coil") return "";
    const values = (shape.inputs[0].wires ?? []).map((wire) => this.value(this.shapes.get(wire.source), wire.output, depth + 1));
    return values.includes("TRUE") ? "TRUE" : (values[0] ?? "");
  }
}
