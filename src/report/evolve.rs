//! The result of `plctest evolve`.

use schemars::JsonSchema;
use serde::Serialize;

use crate::budget::Stop;
use crate::localize::evolve::Figures;

#[derive(Serialize, JsonSchema)]
pub struct Evolution {
    /// As `localize --formula` takes it.
    pub formula: String,
    pub seed: u64,
    pub generations: usize,
    pub programs: Vec<Source>,
    /// The POUs and files that gave no fault.
    pub skipped: Vec<Skipped>,
    /// The evolved formula, named `evolved`, and then the known ones.
    pub formulae: Vec<Comparison>,
    pub stopped: Option<Stop>,
}

/// A POU whose mutants were used.
#[derive(Serialize, JsonSchema)]
pub struct Source {
    pub input: String,
    pub pou: String,
    /// The file beside the program. Null for a generated suite.
    pub suite: Option<String>,
    pub faults: usize,
    /// Whether it was left out of the training.
    pub held_out: bool,
}

#[derive(Serialize, JsonSchema)]
pub struct Skipped {
    pub input: String,
    pub pou: Option<String>,
    pub reason: String,
}

#[derive(Serialize, JsonSchema)]
pub struct Comparison {
    pub name: String,
    /// Whether an element that every failing check reaches outscores each that one misses, in all spectra of up
    /// to 6 failing and 30 passing checks.
    pub maximal: bool,
    pub training: Figures,
    /// Null if there was only one file to learn from.
    pub held_out: Option<Figures>,
}
