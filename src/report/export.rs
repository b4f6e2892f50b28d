//! What was written for a rig, and how it departs from the suite.

use schemars::JsonSchema;
use serde::Serialize;

use super::generate::Cycle;
use super::overrides::Overrides;
use super::run::Moment;
use crate::budget::Stop;
use crate::diagnostic::{Place, Sources};
use crate::rig::format::Format;
use crate::rig::{Cell, Reason, Score, Setup};

#[derive(Serialize, JsonSchema)]
pub struct Export {
    /// The program, as the command line names it.
    pub input: String,
    pub pou: String,
    pub suite: String,
    pub cycle: Cycle,
    pub overrides: Overrides,
    pub format: Format,
    /// Whether the tests are one run, with the reset steps between them.
    pub chained: bool,
    pub files: Vec<File>,
    /// The tests that were written.
    pub tests: usize,
    /// Of those tests and the resets between them.
    pub scans: u64,
    /// The checks that stay. CANoe's files hold none, so only `run --log` makes them.
    pub checked_cells: usize,
    /// Whether the files also expect the simulator's values between the checks, for want of an empty cell.
    pub filled_between_checks: bool,
    /// Steps that were shorter than the rig's hold and settling time.
    pub lengthened_steps: usize,
    pub moved: Vec<Moved>,
    pub dropped: Vec<Dropped>,
    /// In a chain, the variables that do not start a test as they would from cold.
    pub surviving_state: Vec<Survivor>,
    /// Null with `--no-score`, with no check, or if the work ended first.
    pub mutation: Option<Score>,
    /// Null if the work was finished. The files are whole in either case.
    pub stopped: Option<Stop>,
}

#[derive(Serialize, JsonSchema)]
pub struct File {
    /// Without `-o`, the name that it would have had.
    pub path: String,
    /// The ids of its tests.
    pub tests: Vec<String>,
    /// Without `-o`, its text.
    pub content: Option<String>,
}

/// An `expect:` cell, at its time in the suite.
#[derive(Serialize, JsonSchema)]
pub struct Check {
    pub test: String,
    #[serde(flatten)]
    pub moment: Moment,
    pub variable: String,
    pub place: Option<Place>,
}

#[derive(Serialize, JsonSchema)]
pub struct Moved {
    #[serde(flatten)]
    pub check: Check,
    /// The scan of its test at which it is now made.
    pub to_scan: u64,
    /// How long its step is now.
    pub hold_scans: u64,
}

#[derive(Serialize, JsonSchema)]
pub struct Dropped {
    #[serde(flatten)]
    pub check: Check,
    /// Such as `timer-edge`. More reasons may be added.
    #[schemars(with = "String")]
    pub reason: Reason,
}

#[derive(Serialize, JsonSchema)]
pub struct Survivor {
    pub variable: String,
    /// The first test whose first scan it changes.
    pub test: String,
}

impl Check {
    pub fn new(setup: &Setup, Cell { test, step, output }: Cell, sources: &Sources) -> Self {
        let binding = &setup.job.binding;
        let (test, column) = (&binding.tests[test], &setup.suite.columns()[binding.output_columns[output]]);
        let (scans, row) =
            (test.steps[..=step].iter().map(|step| step.hold_scans).sum::<u64>(), test.steps[step].row);
        Self {
            test: test.id.clone(),
            moment: Moment { step: step + 1, scan: scans - 1, row: row + 1 },
            variable: binding.outputs[output].path.clone(),
            place: column.cell_span(row).map(|span| sources.place(span)),
        }
    }
}

impl std::fmt::Display for Check {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "test {}, {}: {}", self.test, self.moment, self.variable)
    }
}
