//! How a suite was made.

use schemars::JsonSchema;
use serde::Serialize;

use super::Written;
use super::coverage::Measurement;
use super::model::InputSpace;
use crate::budget::Stop;
use crate::generate::timed::Timed;
use crate::run::Recorded;

#[derive(Serialize, JsonSchema)]
pub struct Generation {
    #[serde(flatten)]
    pub space: InputSpace,
    /// Null for a model with no program.
    pub cycle: Option<Cycle>,
    /// The algorithm and any later steps, in words.
    pub algorithm: String,
    pub seed: u64,
    /// All rows of the suite, with the given and the negative ones.
    pub rows: usize,
    /// Kept from `--extend` and from the model.
    pub given_rows: usize,
    /// With `--extend`, for a program.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extension: Option<crate::generate::extension::Extension>,
    /// New rows that hold an invalid value.
    pub negative_rows: usize,
    /// The new tests that have several steps or hold their inputs.
    pub timed: Timed,
    /// The scans of all tests together, each of which takes one cycle on a rig. Null for a model with no program.
    pub scans: Option<u64>,
    /// No suite that covers every tuple has fewer rows.
    pub lower_bound: u64,
    /// Null for a model with no program, and for a POU that cannot run.
    pub recorded: Option<Recorded>,
    /// With `--goal coverage` or `--goal mutants`.
    pub goals: Option<super::goal::Goals>,
    /// Null if the work was finished.
    pub stopped: Option<Stop>,
    /// How far the work got, if it was stopped.
    pub partial: Option<Partial>,
    #[serde(flatten)]
    pub written: Written,
}

#[derive(Clone, Copy, Serialize, JsonSchema)]
pub struct Cycle {
    pub nanoseconds: i64,
    pub source: CycleSource,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum CycleSource {
    Flag,
    Model,
    Task,
    Assumed,
}

#[derive(Serialize, JsonSchema)]
pub struct Partial {
    /// The share of the valid tuples that the suite covers, from 0 to 1. Null if it could not be told in time.
    pub covered: Option<f64>,
    /// Whether that share comes from a sample.
    pub estimated: bool,
    /// What would make the work fit.
    pub advice: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct ActsRun {
    /// Null with `-Dalgo=null`.
    pub generation: Option<Generation>,
    /// With `-Dalgo=null` or `-Dcheck=on`.
    pub coverage: Option<Measurement>,
}
