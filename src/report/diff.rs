//! The result of `diff`.

use schemars::JsonSchema;
use serde::Serialize;

use super::element::Element;
use super::generate::Cycle;
use super::overrides::Overrides;
use crate::budget::Stop;
use crate::diff::changes::Kind;
use crate::ir::Fault;

#[derive(Serialize, JsonSchema)]
pub struct Comparison {
    pub old: Version,
    pub new: Version,
    /// Both versions run at this cycle.
    pub cycle: Cycle,
    pub overrides: Overrides,
    pub verdict: Verdict,
    /// With `no-difference-found`: how far the search went.
    pub bound: Option<Bound>,
    /// With `different`: the shortest test that was found.
    pub difference: Option<Difference>,
    /// The inputs and outputs that were added, removed or given another type.
    pub interface: Vec<SignalChange>,
    /// The edits of declarations and logic. Layout, ids and comments do not count.
    pub changes: Vec<Change>,
    /// The outputs that the verdict is about.
    pub compared_outputs: Vec<String>,
    /// The outputs, of either version, that the edits can reach.
    pub reachable_outputs: Vec<String>,
    /// What the search keeps to: stated ranges, constraints, assumptions, and globals that nothing else writes.
    pub within: Vec<String>,
    /// With `-o`: the suite that is aimed at the edits.
    pub written: Option<Aimed>,
    /// With `--suite`.
    pub picked: Option<Picked>,
    /// The version of Z3.
    pub solver: String,
    /// What ended the work early.
    pub stopped: Option<Stop>,
}

#[derive(Serialize, JsonSchema)]
pub struct Version {
    pub input: String,
    pub pou: String,
    /// Of the task that runs it.
    pub task_interval_ns: Option<i64>,
}

/// `proved-equal` holds for any number of scans. `undecided` means that a limit ended the search.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    ProvedEqual,
    NoDifferenceFound,
    Different,
    Undecided,
}

#[derive(Serialize, JsonSchema)]
pub struct Bound {
    /// Random tests that were simulated.
    pub tests: usize,
    /// The steps of the longest.
    pub steps: usize,
    /// All of it in words, with how far the solver got.
    pub text: String,
}

#[derive(Serialize, JsonSchema)]
pub struct Difference {
    /// From a cold start. The versions part in the last scan.
    pub steps: Vec<Step>,
    /// Those that differ after the last scan.
    pub outputs: Vec<Parting>,
    /// A run-time error that only one version meets in the last scan.
    pub error: Option<Failure>,
}

#[derive(Serialize, JsonSchema)]
pub struct Step {
    pub hold_scans: u64,
    /// Those that it writes.
    pub inputs: Vec<Cell>,
}

#[derive(PartialEq, Eq, Serialize, JsonSchema)]
pub struct Cell {
    pub name: String,
    pub value: String,
}

#[derive(Serialize, JsonSchema)]
pub struct Parting {
    pub name: String,
    pub old: String,
    pub new: String,
}

#[derive(Serialize, JsonSchema)]
pub struct Failure {
    /// `old` or `new`.
    pub version: &'static str,
    pub fault: Fault,
    pub element: Element,
}

#[derive(Serialize, JsonSchema)]
pub struct SignalChange {
    pub kind: Kind,
    /// `input` or `output`.
    pub direction: &'static str,
    pub name: String,
    pub old_type: Option<String>,
    pub new_type: Option<String>,
    /// If not, an input keeps its initial value and an output is ignored.
    pub compared: bool,
}

#[derive(Serialize, JsonSchema)]
pub struct Change {
    pub kind: Kind,
    pub old: Option<Spot>,
    pub new: Option<Spot>,
}

#[derive(Serialize, JsonSchema)]
pub struct Spot {
    pub element: Element,
    /// The element in words, with what feeds it.
    pub text: String,
}

#[derive(Serialize, JsonSchema)]
pub struct Aimed {
    pub output: String,
    pub tests: usize,
    pub rows: usize,
}

#[derive(Serialize, JsonSchema)]
pub struct Picked {
    pub suite: String,
    /// How many it has.
    pub tests: usize,
    /// The ids of the tests that run an edited element, in either version.
    pub reaching: Vec<String>,
    /// Those of them in which the versions differ.
    pub differing: Vec<String>,
    /// The file of `--picked`.
    pub output: Option<String>,
}
