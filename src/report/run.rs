//! The verdict of each test of a suite.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

use super::element::Element;
use super::generate::Cycle;
use super::overrides::Overrides;
use super::requirements::{self, Breach, PropertyTally};
use crate::budget::{Budget, Reservation, Stop};
use crate::diagnostic::{Place, Sources};
use crate::harness::{Mismatch, Verdict};
use crate::ir::Fault;
use crate::run::{Job, Recorded};
use crate::sim::{self, Outcome};
use crate::suite::{self, Suite};

/// A failure with its texts, in a vector with room to grow.
const BYTES_PER_FAILURE: u64 = 400;

#[derive(Serialize, JsonSchema)]
pub struct Run {
    /// The program, as the command line names it.
    pub input: String,
    pub pou: String,
    pub suite: String,
    pub cycle: Cycle,
    pub overrides: Overrides,
    pub totals: Totals,
    /// In the order of the suite.
    pub tests: Vec<Test>,
    /// With `--record`.
    pub recorded: Option<Recorded>,
    /// With `--log`. The verdicts are then the rig's.
    pub log: Option<super::log::Log>,
    /// Null if the work was finished.
    pub stopped: Option<Stop>,
}

/// The tests, by verdict.
#[derive(Default, Serialize, JsonSchema)]
pub struct Totals {
    pub tests: usize,
    pub passed: usize,
    /// A cell differs, or a property is broken.
    pub failed: usize,
    /// A run-time error ended the test.
    pub errors: usize,
    /// The test ran, but has no cell to check.
    pub unchecked: usize,
    /// The work ended before the test did.
    pub not_run: usize,
    /// With `--log`: the log shows neither that it passed nor that it failed.
    pub inconclusive: usize,
    pub checked_cells: usize,
    pub failed_cells: usize,
    /// Of the steps that ran to their end.
    pub scans: u64,
    /// One for each of the model's properties.
    pub properties: Vec<PropertyTally>,
}

#[derive(Serialize, JsonSchema)]
pub struct Test {
    pub id: String,
    pub verdict: Verdict,
    pub checked_cells: usize,
    pub failed_cells: usize,
    /// One for each failed cell, unless the memory limit ended the work.
    pub failures: Vec<Failure>,
    pub error: Option<Box<RuntimeError>>,
    pub broken_properties: Vec<Breach>,
    /// No property is judged from the first of these on.
    pub broken_assumptions: Vec<Breach>,
    /// With `--log`: why it is inconclusive, or else where the rig first differs from the simulator.
    pub reason: Option<String>,
}

/// A point in a test.
#[derive(Serialize, JsonSchema)]
pub struct Moment {
    /// Of the test, from 1.
    pub step: usize,
    /// Of the test, from 0. The clock reads this times the cycle.
    pub scan: u64,
    /// Of the suite, from 1, without the header.
    pub row: usize,
}

#[derive(Serialize, JsonSchema)]
pub struct Failure {
    #[serde(flatten)]
    pub moment: Moment,
    pub variable: String,
    /// As a suite spells it.
    pub expected: String,
    pub actual: String,
    /// Of the cell.
    pub place: Option<Place>,
}

#[derive(Serialize, JsonSchema)]
pub struct RuntimeError {
    #[serde(flatten)]
    pub moment: Moment,
    /// Such as `division-by-zero`. More kinds may be added.
    pub kind: &'static str,
    pub message: String,
    #[serde(flatten)]
    pub element: Element,
}

/// Makes the verdicts of a job's tests.
pub struct Judge<'a> {
    pub job: &'a Job<'a>,
    pub suite: &'a Suite,
    pub sources: &'a Sources,
}

impl Judge<'_> {
    /// Also says whether the memory limit has cut the lists of failures short.
    pub fn all(&self, outcomes: &[Outcome], budget: &Budget) -> (Vec<Test>, Totals, Option<Stop>) {
        let (job, stated) = (self.job, &self.job.subject.settings.requirements);
        let (watched, mut stop) =
            job.watch.as_ref().map(|it| it.run(&job.binding, budget)).unwrap_or_default();
        let mut totals = Totals { properties: requirements::tally(stated, &watched), ..Totals::default() };
        let mut watched = watched.iter();
        let mut memory: Vec<Reservation> = Vec::new();
        let judge = |(test, outcome): (&suite::Test, &Outcome)| {
            let judged = self.job.judge(test, outcome);
            let mut listed = &judged.mismatches[..];
            if !listed.is_empty() {
                match budget.reserve(listed.len() as u64 * BYTES_PER_FAILURE) {
                    Ok(booked) => memory.push(booked),
                    Err(limit) => (listed, stop) = (&listed[..1], Some(limit)),
                }
            }
            let ends = test.steps.iter().scan(0, |scans, step| {
                *scans += step.hold_scans;
                Some(*scans)
            });
            let ends: Vec<u64> = ends.take(outcome.steps).collect();
            let mut own = Test {
                id: test.id.clone(),
                verdict: judged.verdict,
                checked_cells: judged.checked,
                failed_cells: judged.mismatches.len(),
                failures: listed
                    .iter()
                    .map(|&it| self.failure(test, outcome, it, ends[it.step] - 1))
                    .collect(),
                error: outcome.failure.map(|failure| Box::new(self.error(test, outcome, failure))),
                broken_properties: Vec::new(),
                broken_assumptions: Vec::new(),
                reason: None,
            };
            if let Some(watched) = watched.next() {
                own.watch((test, outcome.steps), watched, stated, self.sources);
            }
            totals.add(&own, ends.last().copied().unwrap_or(0));
            own
        };
        let tests = self.job.binding.tests.iter().zip(outcomes).map(judge).collect();
        (tests, totals, stop)
    }

    fn failure(&self, test: &suite::Test, outcome: &Outcome, mismatch: Mismatch, scan: u64) -> Failure {
        let (Mismatch { step, output }, binding) = (mismatch, &self.job.binding);
        let (row, port) = (test.steps[step].row, &binding.outputs[output]);
        let cell = self.suite.columns()[binding.output_columns[output]].cell_span(row);
        Failure {
            moment: Moment { step: step + 1, scan, row: row + 1 },
            variable: port.path.clone(),
            expected: self.job.oracle.expected(row, output).map(|it| port.ty.format(it)).unwrap_or_default(),
            actual: port.ty.format(&outcome.value(&self.job.program, step, output)),
            place: cell.map(|span| self.sources.place(span)),
        }
    }

    fn error(&self, test: &suite::Test, outcome: &Outcome, failure: sim::Failure) -> RuntimeError {
        let element = &self.job.program[failure.element];
        let step = outcome.steps;
        RuntimeError {
            moment: Moment { step: step + 1, scan: failure.scan, row: test.steps[step].row + 1 },
            kind: match failure.fault {
                Fault::DivisionByZero => "division-by-zero",
                Fault::IndexOutOfRange => "index-out-of-range",
                Fault::SelectorOutOfRange => "selector-out-of-range",
                Fault::OutsideSubrange => "outside-subrange",
                Fault::BadConversion => "bad-conversion",
                Fault::EndlessLoop => "endless-loop",
            },
            message: failure.fault.to_string(),
            element: Element::new(element, &self.job.subject.project, self.sources),
        }
    }
}

impl Totals {
    pub fn add(&mut self, test: &Test, scans: u64) {
        *match test.verdict {
            Verdict::Passed => &mut self.passed,
            Verdict::Failed => &mut self.failed,
            Verdict::Error => &mut self.errors,
            Verdict::Unchecked => &mut self.unchecked,
            Verdict::NotRun => &mut self.not_run,
            Verdict::Inconclusive => &mut self.inconclusive,
        } += 1;
        self.tests += 1;
        self.checked_cells += test.checked_cells;
        self.failed_cells += test.failed_cells;
        self.scans = self.scans.saturating_add(scans);
    }
}

impl fmt::Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "step {}, scan {}", self.step, self.scan)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {} is {}, expected {}", self.moment, self.variable, self.actual, self.expected)?;
        self.place.iter().try_for_each(|place| write!(f, " ({place})"))
    }
}

impl fmt::Display for RuntimeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}, in {}", self.moment, self.message, self.element.pou)?;
        self.element.body.iter().try_for_each(|body| write!(f, ".{body}"))?;
        self.element.local_id.iter().try_for_each(|id| write!(f, " at localId {id}"))?;
        write!(f, " ({})", self.element.place)
    }
}
