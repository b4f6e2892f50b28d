//! Runs a suite on a program and judges it, and can write what the program did into the suite.
//!
//! Invariant: no cell of a reviewed row, or of a step that did not run to its end, is ever changed.

mod record;
mod waves;

pub use record::{Fill, Recorded};
pub use waves::Waves;

use crate::budget::{Budget, Stop};
use crate::diagnostic::{Code, Diagnostic};
use crate::harness::{Binding, Mismatch, Oracle, Subject, Verdict, Watch};
use crate::ir::{Locator, Program};
use crate::model::Site;
use crate::sim::{Failure, Outcome};
use crate::suite::{Role, Suite, Test};

/// A suite that fits a program that can run.
pub struct Job<'a> {
    pub subject: &'a Subject,
    pub binding: Binding,
    pub oracle: Oracle,
    pub program: Program,
    /// If the model states requirements.
    pub watch: Option<Watch>,
    fill: Option<Fill>,
    /// By row.
    reviewed: Vec<bool>,
}

/// What came of one test.
pub struct Judged {
    pub verdict: Verdict,
    pub checked: usize,
    pub mismatches: Vec<Mismatch>,
}

impl<'a> Job<'a> {
    /// To be filled, a suite gains `expect:` columns.
    pub fn new(
        subject: &'a Subject,
        suite: &mut Suite,
        fill: Option<Fill>,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Self, Vec<Diagnostic>> {
        let job = Self::maybe_without_cells(subject, suite, fill, warnings)?;
        let has_cells = (0..suite.len()).any(|row| job.oracle.checks(row) > 0);
        if fill.is_some() || has_cells { Ok(job) } else { Err(nothing_checked(suite).into()) }
    }

    /// For a caller that also judges the model's properties, which need no `expect:` cell.
    pub fn maybe_without_cells(
        subject: &'a Subject,
        suite: &mut Suite,
        fill: Option<Fill>,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Self, Vec<Diagnostic>> {
        if let Some(fill) = fill {
            record::add_columns(subject, suite, fill, warnings);
        }
        // An undeclared variable is no column either, and the program's own errors explain more.
        let with_blockers = |errors| [subject.blockers(), errors].concat();
        let binding = Binding::new(subject, suite, warnings).map_err(with_blockers)?;
        let reviewed: Vec<bool> = (0..suite.len()).map(|row| suite.is_reviewed(row)).collect();
        let is_replaced = |row: usize| fill == Some(Fill::Unreviewed) && !reviewed[row];
        let oracle = Oracle::new(subject, suite, &binding, is_replaced).map_err(with_blockers)?;
        let program = subject.compile(&binding.request)?;
        let watch = Watch::new(subject, &binding)?;
        Ok(Self { subject, binding, oracle, program, watch, fill, reviewed })
    }

    pub fn simulate(&self, budget: &Budget) -> (Vec<Outcome>, Option<Stop>) {
        // What is recorded takes more room than the readings, so it must fit before they are made.
        match budget.reserve(self.fill.map_or(0, |_| self.bytes_to_record())) {
            Ok(_memory) => self.binding.run(&self.program, budget),
            Err(stop) => (vec![Outcome::default(); self.binding.tests.len()], Some(stop)),
        }
    }

    /// A cell that is to be replaced is not checked.
    pub fn judge(&self, test: &Test, outcome: &Outcome) -> Judged {
        let counts = |row: usize| self.fill != Some(Fill::Unreviewed) || self.reviewed[row];
        let rows = test.steps[..outcome.steps].iter().map(|step| step.row);
        let checked = rows.filter(|&row| counts(row)).map(|row| self.oracle.checks(row)).sum();
        let mismatches = self.oracle.mismatches(&self.program, test, outcome);
        let mismatches: Vec<_> = mismatches.filter(|it| counts(test.steps[it.step].row)).collect();
        Judged { verdict: Verdict::of(test, outcome, checked, mismatches.len()), checked, mismatches }
    }

    /// A run-time error, at its element.
    pub fn describe(&self, test: &Test, outcome: &Outcome, failure: Failure) -> Diagnostic {
        let element = &self.program[failure.element];
        let body = element.body.as_ref().map_or(String::new(), |body| format!(".{body}"));
        let mut within = format!("in `{}{body}`", self.subject.project[element.pou].name);
        if let Locator::LocalId(id) = element.locator {
            within += &format!(", at localId {}", id.0);
        }
        let (step, scan) = (outcome.steps + 1, failure.scan);
        let message = format!("test `{}`, step {step}, scan {scan}: {}", test.id, failure.fault);
        Diagnostic::error(Code::RuntimeError, message).primary(element.span, within)
    }
}

pub fn nothing_checked(suite: &Suite) -> Diagnostic {
    let why = match suite.columns().iter().any(|column| column.role == Role::Expect) {
        _ if suite.is_empty() => "it has no rows",
        true => "all its `expect:` cells are empty",
        false => "it has no `expect:` column",
    };
    let error = Diagnostic::error(Code::NothingChecked, format!("this suite checks nothing: {why}"))
        .help("write the expected values, or have `--record FILE` fill in what the program does now");
    Site(suite.header_span()).mark(error)
}
