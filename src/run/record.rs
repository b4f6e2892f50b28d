//! Writes the simulator's outputs into the `expect:` cells of a suite.

use rustc_hash::FxHashSet;
use schemars::JsonSchema;
use serde::Serialize;

use super::Job;
use crate::diagnostic::{Code, Diagnostic};
use crate::harness::{Port, Subject};
use crate::iec::Scalar;
use crate::sim::Outcome;
use crate::suite::{Role, Suite, TextId};

/// What a text costs that occurs in one cell only, until the file is written.
const UNIQUE_TEXT_BYTES: u64 = 100;

/// Which cells are written, in the rows that are not reviewed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fill {
    /// All, of the columns that the suite has. One that has none gains all outputs.
    Unreviewed,
    /// The empty ones, of all outputs.
    Empty,
}

/// Expected values from the simulator. They are a baseline: what the program does, not what it must do.
#[derive(Clone, Copy, Default, Serialize, JsonSchema)]
pub struct Recorded {
    /// The cells that were written.
    pub cells: usize,
    /// Those of them that held a value which the program did not meet.
    pub changed_cells: usize,
    /// Rows that were left alone because a person has reviewed them.
    pub reviewed_rows: usize,
    /// Rows that were left alone because a run-time error or a limit came first.
    pub unreached_rows: usize,
}

pub(super) fn add_columns(subject: &Subject, suite: &mut Suite, fill: Fill, warnings: &mut Vec<Diagnostic>) {
    let present = || suite.columns().iter().filter(|column| column.role == Role::Expect);
    if fill == Fill::Unreviewed && present().next().is_some() {
        return;
    }
    let ports = present().filter_map(|column| subject.port(&column.name).ok());
    let present: FxHashSet<String> = ports.map(|port| port.path).collect();
    let outputs = subject.output_ports(warnings);
    if outputs.is_empty() && present.is_empty() {
        let name = &subject.project[subject.pou].name;
        let warning = Diagnostic::warning(Code::NothingChecked, format!("`{name}` has no outputs to record"));
        warnings.push(warning.at(name.span).help("name variables under `add-outputs` in the model"));
    }
    for port in outputs.iter().filter(|port| !present.contains(&port.path)) {
        suite.add_column(Role::Expect, &port.path);
    }
}

impl Job<'_> {
    /// If every number differs from every other.
    pub(super) fn bytes_to_record(&self) -> u64 {
        let cell = |port: &Port| if port.ty == Scalar::BOOL { 0 } else { UNIQUE_TEXT_BYTES };
        self.reviewed.len() as u64 * self.binding.outputs.iter().map(cell).sum::<u64>()
    }

    pub fn record(&self, outcomes: &[Outcome], suite: &mut Suite) -> Recorded {
        let mut recorded = Recorded::default();
        for (test, outcome) in self.binding.tests.iter().zip(outcomes) {
            for (index, step) in test.steps.iter().enumerate() {
                if self.reviewed[step.row] {
                    recorded.reviewed_rows += 1;
                } else if index >= outcome.steps {
                    recorded.unreached_rows += 1;
                } else {
                    self.record_step(outcome, index, step.row, suite, &mut recorded);
                }
            }
            if self.fill == Some(Fill::Unreviewed) {
                let mismatches = self.oracle.mismatches(&self.program, test, outcome);
                recorded.changed_cells +=
                    mismatches.filter(|it| !self.reviewed[test.steps[it.step].row]).count();
            }
        }
        recorded
    }

    fn record_step(
        &self,
        outcome: &Outcome,
        step: usize,
        row: usize,
        suite: &mut Suite,
        recorded: &mut Recorded,
    ) {
        for (output, &column) in self.binding.output_columns.iter().enumerate() {
            let cells = suite.column_mut(column);
            let is_empty = cells.id(row) == TextId::EMPTY;
            if is_empty || self.fill == Some(Fill::Unreviewed) {
                let value = outcome.value(&self.program, step, output);
                cells.set(row, &self.binding.outputs[output].ty.format(&value));
                recorded.cells += 1;
                // It was not even a value of the type.
                recorded.changed_cells +=
                    usize::from(!is_empty && self.oracle.expected(row, output).is_none());
            }
        }
    }
}
