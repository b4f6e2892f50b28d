//! What a rig's log says of a suite.

use schemars::JsonSchema;
use serde::Serialize;

use super::export::Check;
use super::run::{Failure, Moment, Test, Totals};
use crate::diagnostic::Sources;
use crate::rig::Setup;
use crate::rig::log::{Case, Difference, Findings, Judged, Reading};

#[derive(Serialize, JsonSchema)]
pub struct Log {
    /// The file or folder, as the command line names it.
    pub path: String,
    pub files: usize,
    /// Whether the rig does what the simulator does. It is `unknown` if every test is inconclusive.
    pub case: Case,
    /// In the first test that has one.
    pub difference: Option<Difference>,
    pub differing_tests: usize,
    /// Checks that were not made, since `export` drops them.
    pub dropped_cells: usize,
    /// How far a change was allowed to be from its time.
    pub jitter_ns: i64,
    /// The delay of the outputs, as measured, up to what was allowed.
    pub latency_ns: i64,
}

impl Log {
    pub fn new(path: String, findings: &Findings) -> Self {
        Self {
            path,
            files: findings.files,
            case: findings.case(),
            difference: findings.first_difference().cloned(),
            differing_tests: findings.tests.iter().filter(|test| test.difference.is_some()).count(),
            dropped_cells: findings.tests.iter().map(|test| test.dropped).sum(),
            jitter_ns: findings.jitter,
            latency_ns: findings.latency,
        }
    }
}

pub fn verdicts(setup: &Setup, findings: &Findings, sources: &Sources) -> (Vec<Test>, Totals) {
    let (job, mut totals) = (setup.job, Totals::default());
    let failure = |reading: &Reading| {
        let Check { moment, variable, place, .. } = Check::new(setup, reading.cell, sources);
        let (output, row) = (reading.cell.output, moment.row - 1);
        let ty = &job.binding.outputs[output].ty;
        Failure {
            moment: Moment { scan: reading.scan, ..moment },
            variable,
            expected: job.oracle.expected(row, output).map(|it| ty.format(it)).unwrap_or_default(),
            actual: ty.format(&reading.value),
            place,
        }
    };
    let test = |(test, judged): (&crate::suite::Test, &Judged)| {
        let failures: Vec<Failure> = judged.readings.iter().filter(|it| !it.is_met).map(failure).collect();
        let test = Test {
            id: test.id.clone(),
            verdict: judged.verdict,
            checked_cells: judged.readings.len(),
            failed_cells: failures.len(),
            failures,
            error: None,
            broken_properties: Vec::new(),
            broken_assumptions: Vec::new(),
            reason: judged.doubt.clone().or_else(|| judged.difference.as_ref().map(ToString::to_string)),
        };
        totals.add(&test, judged.holds.iter().sum());
        test
    };
    (job.binding.tests.iter().zip(&findings.tests).map(test).collect(), totals)
}
