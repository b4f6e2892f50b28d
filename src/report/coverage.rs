//! What a suite covers, and its gaps.

use schemars::JsonSchema;
use serde::Serialize;

use super::generate::Cycle;
use super::model::InputSpace;
use super::structure::Structure;
use crate::budget::Stop;
use crate::coverage::Tuples;
use crate::model::Space;

#[derive(Serialize, JsonSchema)]
pub struct Coverage {
    #[serde(flatten)]
    pub measurement: Measurement,
    pub suite: String,
    /// Null for a model with no program.
    pub cycle: Option<Cycle>,
    /// Null for a model with no program, for a suite that cannot be run, and if the work was stopped.
    pub structure: Option<Structure>,
    /// Null if the work was finished.
    pub stopped: Option<Stop>,
}

#[derive(Serialize, JsonSchema)]
pub struct Measurement {
    #[serde(flatten)]
    pub space: InputSpace,
    pub rows: usize,
    pub t_way: TWay,
}

#[derive(Serialize, JsonSchema)]
pub struct TWay {
    /// The tuples that some valid row could hold.
    pub tuples: u128,
    pub covered: u64,
    pub missing: u128,
    /// From 0 to 100.
    pub percent: f64,
    /// The first of the missing tuples, up to `--gaps`.
    pub missing_tuples: Vec<Vec<Assignment>>,
    /// The rows, from 1, that break a constraint or hold a value that the model does not have.
    pub invalid_rows: Vec<usize>,
    /// How many rows hold one of the model's invalid values. Like invalid rows, they cover nothing.
    pub negative_rows: usize,
    /// How many cells hold a good value that is not among those that the tuples are made of.
    pub unpicked_cells: usize,
    /// For each row, the tuples that are covered up to and with it.
    pub curve: Vec<u64>,
}

#[derive(Serialize, JsonSchema)]
pub struct Assignment {
    pub parameter: String,
    pub value: String,
}

impl TWay {
    pub fn new(
        Tuples { coverage, invalid_rows, negative_rows, unpicked_cells }: Tuples,
        space: &Space,
    ) -> Self {
        let assignment = |&(column, level): &(usize, crate::cover::Level)| Assignment {
            parameter: space.columns[column].name.clone(),
            value: space.columns[column].values[usize::from(level)].text.clone(),
        };
        let missing = coverage.valid.saturating_sub(coverage.covered.into());
        let percent = 100.0 * coverage.covered as f64 / coverage.valid as f64;
        Self {
            tuples: coverage.valid,
            covered: coverage.covered,
            missing,
            percent: if missing == 0 { 100.0 } else { percent.min(100f64.next_down()) },
            missing_tuples: coverage
                .missing
                .iter()
                .map(|tuple| tuple.iter().map(assignment).collect())
                .collect(),
            invalid_rows: invalid_rows.into_iter().map(|row| row + 1).collect(),
            negative_rows,
            unpicked_cells,
            curve: coverage.curve,
        }
    }
}
