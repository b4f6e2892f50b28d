//! The mutants of a program, and what a suite makes of each.

use schemars::JsonSchema;
use serde::Serialize;

use super::element::Element;
use super::generate::Cycle;
use super::overrides::Overrides;
use crate::budget::Stop;
use crate::mutate::Operator;

#[derive(Serialize, JsonSchema)]
pub struct Mutation {
    /// The program, as the command line names it.
    pub input: String,
    pub pou: String,
    pub suite: String,
    pub cycle: Cycle,
    pub overrides: Overrides,
    /// The sum of the next five.
    pub mutants: usize,
    pub killed: usize,
    /// Proved to give the same outputs in any number of scans, within the ranges and constraints of the model.
    pub equivalent: usize,
    pub survived: usize,
    /// They survived, and the model gives a reason for accepting that.
    pub justified: usize,
    /// The work ended before these were judged.
    pub not_run: usize,
    /// The percentage that is killed, of the mutants that are neither equivalent nor justified. Null if there are none.
    pub score: Option<f64>,
    /// Tests that fail on the program itself. They kill nothing.
    pub failed_tests: usize,
    /// The version of Z3, if any mutant was left for it.
    pub solver: Option<String>,
    /// In the order of the source.
    pub details: Vec<Mutant>,
    /// Null if the work was finished.
    pub stopped: Option<Stop>,
}

#[derive(Serialize, JsonSchema)]
pub struct Mutant {
    /// Its key under `[justifications]` in the model.
    pub id: String,
    #[serde(flatten)]
    pub element: Element,
    /// The kind of slip, such as `comparison`. More kinds may be added.
    #[schemars(with = "String")]
    pub operator: Operator,
    /// The edit in words, such as `GT to GE`.
    pub change: String,
    pub verdict: Verdict,
    /// The id of the first test that kills it.
    pub killed_by: Option<String>,
    /// Why it is not equivalent, or not known to be. Only for one that survived. For one that is
    /// justified it is the model's reason.
    pub reason: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Killed,
    Equivalent,
    Survived,
    Justified,
    NotRun,
}
