// The page's one block of data. The Rust files beside this folder write it, and say what each field holds.

/** @typedef {{file: string, line: number, column: number}} Place */
/** @typedef {{pou: string, body: string | null, local_id: number | null, line: number | null, place: Place}} Part */
/** @typedef {"bad" | "open" | "good" | "plain"} Tone */

/** @typedef {{source: number, output: number, path: [number, number][]}} Wire */
/** @typedef {{name?: string, offset?: [number, number], text?: string, marks?: string[], wires?: Wire[]}} Pin */
/**
 * @typedef {{id: number, kind: string, text: string, frame: [number, number, number, number], network: number,
 *   inputs: Pin[], outputs: Pin[], name?: string, callee?: string, marks?: string[], actions?: [string, string][],
 *   extent?: [[number, number], [number, number]]}} Shape
 */
/**
 * @typedef {{name: string | null, is_main: boolean, language: string | null, text: string | null,
 *   shapes: Shape[] | null, line: number}} Body
 */
/**
 * @typedef {{name: string, kind: string, is_stub: boolean, comment: string | null, bodies: Body[],
 *   variables: {name: string, section: string, type: string, comment: string | null}[]}} Pou
 */

/** @typedef {{step: number, scan: number, row: number, variable: string, expected: string, actual: string}} Failure */
/**
 * @typedef {{verdict: string, checked_cells: number, failed_cells: number, failures: Failure[], reason: string | null,
 *   broken_properties: {step: number, scan: number, name: string, text: string}[],
 *   error: (Part & {step: number, scan: number, message: string}) | null}} Result
 */
/** @typedef {{id: string, position: number, steps: [number, number, boolean][], result: Result | null}} Test */
/** @typedef {{prefix: string, name: string, texts: string[], cells: number[]}} Column */
/** @typedef {{cells: number, failed: number}} Cells */
/**
 * @typedef {{name: string, reviewed: Cells, recorded: Cells, verdicts: Record<string, number>,
 *   partly_checked: number, tests: string[]}} Requirement
 */
/**
 * @typedef {{rows: number, test_count: number, columns: Column[], tests: Test[], reviewed: Cells, recorded: Cells,
 *   requirements: Requirement[]}} Suite
 */

/**
 * @typedef {{name: string, type: string, values: [string, string][], count: number, base: string,
 *   invalid: [string, string][], is_combined: boolean, unit: string | null, comment: string | null}} Parameter
 */
/** @typedef {{strength: number, parameters: Parameter[], constraints: string[], remarks: string[]}} Model */
/**
 * @typedef {{tuples: number, covered: number, percent: number, invalid_rows: number, points: [number, number][],
 *   missing: {parameter: string, value: string}[][]}} Curve
 */
/**
 * @typedef {{name: string, goals: number, covered: number, impossible: number, justified: number,
 *   percent: number | null, exact: boolean, gaps: Gap[], justified_goals: Gap[]}} Criterion
 */
/** @typedef {{message: string, element: Part, via: number[], reason?: string}} Gap */
/**
 * @typedef {{kind: string, goals: number, met: number, unreachable: number, open: number,
 *   unmet: (Part & {message: string, reason: string | null})[]}} Goals
 */
/**
 * @typedef {{killed: number, equivalent: number, survived: number, justified: number, not_run: number, score: number | null,
 *   mutants: (Part & {id: string, change: string, verdict: string, reason: string | null})[]}} Score
 */
/**
 * @typedef {Part & {rank: number, tied: number, formula_score: number, ef: number, ep: number, evidence: string,
 *   mend: {change: string, mended: number, broken: number, failed_tests: number} | null}} Suspect
 */
/**
 * @typedef {{id: string, severity: string, message: string, remark: string | null, element: Part | null, place: Place,
 *   witness: {steps: {hold_scans: number, inputs: {variable: string, value: string}[]}[]} | null,
 *   justification: string | null}} Finding
 */
/** @typedef {{name: string, verdict: string, detail: string}} Judged */
/**
 * @typedef {{totals: Record<string, number>, findings: Finding[], properties: Judged[], oracles: Judged[],
 *   guessed_ranges: string[], within: string[], partly_driven: string[],
 *   undecided: {message: string, element: Part, reason: string}[], solver: string | null,
 *   stopped: string | null}} Checked
 */
/**
 * @typedef {{tone: Tone, label: string, text: string, element: Part | null, place?: Place, test?: string,
 *   notes?: (string | null | undefined)[], via?: number[], badge?: string}} Row
 */
/**
 * @typedef {{path: string, differing_tests: number, dropped_cells: number, jitter_ns: number,
 *   latency_ns: number,
 *   difference: {test: string, scan: number, variable: string, simulated: string, logged: string} | null}} Log
 */

/**
 * @typedef {{name: string, type: string, role: string, is_time?: boolean,
 *   source?: [number, number, string | null]}} Thing
 */
/** @typedef {{thing: number, act: string, order: number, by?: [number, number, number], reads?: number[]}} Action */
/** @typedef {{position: number, scans: number, tracks: number[], why: {action: number, scan: number, text: string}[]}} Traced */
/**
 * @typedef {{scopes: {path: string, pou: string, callers: [number, number][]}[], elements: (Part & {label: string})[],
 *   things: Thing[], actions: Action[], ports: number[], causes: number[][], values: string[], tracks: number[][],
 *   tests: Traced[]}} Traces
 */

/**
 * @typedef {object} Data
 * @property {string} version
 * @property {string} command
 * @property {string[]} options
 * @property {string} title
 * @property {{path: string, sha256: string}[]} files
 * @property {{nanoseconds: number, source: string} | null} cycle
 * @property {{declared: {name: string, type: string}[], stubs: string[],
 *   semantics: {name: string, choice: string}[]}} overrides
 * @property {{severity: string, code: string, message: string, places: Place[], help: string | null}[]} problems
 * @property {Pou[]} pous
 * @property {Model | null} model
 * @property {[string, string][]} assumptions
 * @property {[string, string][]} properties
 * @property {Suite | null} suite
 * @property {{log: Log | null,
 *   totals: Record<string, number> & {properties: {name: string, broken: number, empty: boolean}[]}} | null} verdicts
 * @property {Curve | null} t_way
 * @property {Criterion[]} structure
 * @property {{algorithm: string, rows: number, lower_bound: number, goals: Goals | null,
 *   stopped: string | null} | null} generation
 * @property {Score | null} mutation
 * @property {{formula: string, suspects: Suspect[], stopped: string | null} | null} localization
 * @property {Checked | null} check
 * @property {Traces | null} traces
 * @property {string[]} left_out
 */

/** @type {Data} */
export const data = JSON.parse(document.getElementById("data")?.textContent ?? "null");

/** @type {Traces} */
export const traces = data.traces ??
  { scopes: [], elements: [], things: [], actions: [], ports: [], causes: [], values: [], tracks: [], tests: [] };

export const tests = data.suite?.tests ?? [];

/** The suite of `check` is a witness for each finding, so its verdicts say nothing new. */
export const hasWitnesses = data.command === "check";

/** @param {string} name */
export const textOfStated = (name) => data.properties.find((it) => it[0] === name)?.[1] ?? "";

/** For each test: where its steps start among the cells of a column. */
export const firstCell = new Map(tests.map((test) => [test, 0]));
tests.reduce((at, test) => (firstCell.set(test, at), at + test.steps.length), 0);

/** @param {Test} test */
export const fails = (test) => ["failed", "error"].includes(test.result?.verdict ?? "");

/** @type {(test: Test, column: Column, step: number) => string} */
export const cellOf = (test, column, step) => column.texts[column.cells[(firstCell.get(test) ?? 0) + step]];

/**
 * The last scan of each step.
 * @param {Test} test
 */
export function stepEnds(test) {
  let scans = 0;
  return test.steps.map(([, hold]) => (scans += hold) - 1);
}
