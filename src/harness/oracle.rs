//! The `expect:` cells of a suite, and what they make of a test's outcome.
//!
//! Invariant: a test passes only if all its steps ran, and at least one cell was checked.

use itertools::Itertools;
use schemars::JsonSchema;
use serde::Serialize;

use super::cells::{Cells, Misfit};
use super::{Binding, Port, Subject, Tolerances};
use crate::diagnostic::Diagnostic;
use crate::iec::{Scalar, Value};
use crate::ir::Program;
use crate::sim::Outcome;
use crate::suite::{Suite, Test};

pub struct Oracle {
    /// For each output of the binding.
    columns: Vec<Cells>,
    tolerances: Tolerances,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Passed,
    Failed,
    Error,
    Unchecked,
    NotRun,
    Inconclusive,
}

/// A cell that the program did not meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mismatch {
    /// Of its test, from 0.
    pub step: usize,
    /// Among the binding's outputs.
    pub output: usize,
}

impl Verdict {
    /// `checked` cells were compared, and `failed` of them differ.
    pub fn of(test: &Test, outcome: &Outcome, checked: usize, failed: usize) -> Self {
        match () {
            () if outcome.failure.is_some() => Self::Error,
            () if failed > 0 => Self::Failed,
            () if outcome.steps < test.steps.len() => Self::NotRun,
            () if checked == 0 => Self::Unchecked,
            () => Self::Passed,
        }
    }
}

impl Oracle {
    /// In a row for which `is_replaced` holds, a cell that is no value of its type counts as empty.
    pub fn new(
        subject: &Subject,
        suite: &Suite,
        binding: &Binding,
        is_replaced: impl Fn(usize) -> bool,
    ) -> Result<Self, Vec<Diagnostic>> {
        let column = |(&column, port): (&usize, &Port)| {
            // Arithmetic can leave an enumeration at a number that has no name.
            let misfit = |row| match port.ty {
                _ if is_replaced(row) => Misfit::Skip,
                Scalar::Enum(_) => Misfit::Widen,
                _ => Misfit::Refuse,
            };
            Cells::read(suite, column, &port.ty, misfit)
        };
        let (columns, errors): (_, Vec<Diagnostic>) =
            binding.output_columns.iter().zip(&binding.outputs).map(column).partition_result();
        if errors.is_empty() {
            Ok(Self { columns, tolerances: Tolerances::new(subject, &binding.outputs) })
        } else {
            Err(errors)
        }
    }

    pub fn expected(&self, row: usize, output: usize) -> Option<&Value> {
        self.columns[output].get(row)
    }

    /// Whether two values of an output are within its tolerance.
    pub fn agree(&self, output: usize, expected: &Value, actual: &Value) -> bool {
        self.tolerances.agree(output, expected, actual)
    }

    /// How many cells of a row are checked.
    pub fn checks(&self, row: usize) -> usize {
        self.columns.iter().filter(|cells| cells.get(row).is_some()).count()
    }

    /// Of the steps that ran, in their order.
    pub fn mismatches<'a>(
        &'a self,
        program: &'a Program,
        test: &'a Test,
        outcome: &'a Outcome,
    ) -> impl Iterator<Item = Mismatch> + 'a {
        let cells = (0..outcome.steps).cartesian_product(0..self.columns.len());
        cells.map(|(step, output)| Mismatch { step, output }).filter(|&Mismatch { step, output }| {
            let expected = self.expected(test.steps[step].row, output);
            expected
                .is_some_and(|it| !self.tolerances.agree(output, it, &outcome.value(program, step, output)))
        })
    }
}
