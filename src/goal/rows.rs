//! Tests to and from the rows of a suite.

use rustc_hash::FxHashSet;

use super::Bench;
use crate::diagnostic::Diagnostic;
use crate::harness::Binding;
use crate::smt::program::{Step, Test};
use crate::suite::{INVALID_NOTE, Role, Suite};

/// The tests of a suite that drive only the bench's inputs, and whose every cell is recorded. That leaves out
/// negative tests, and those with a reviewed row.
pub fn stimuli(bench: &Bench<'_>, suite: &Suite) -> Result<Vec<Test>, Vec<Diagnostic>> {
    let binding = Binding::new(bench.subject, suite, &mut Vec::new())?;
    let own = |port: &crate::harness::Port| bench.inputs.iter().position(|input| input.path == port.path);
    let positions: Vec<Option<usize>> = binding.inputs.iter().map(own).collect();
    let invalid = suite.find(Role::Note, INVALID_NOTE).map(|note| &suite.columns()[note]);
    let step = |step: &crate::suite::Step| {
        let mut cells = vec![None; bench.inputs.len()];
        for (position, value) in positions.iter().zip(binding.stimulus(step.row)).filter(|it| it.1.is_some())
        {
            cells[(*position)?] = value.cloned();
        }
        let is_plain =
            !suite.is_reviewed(step.row) && invalid.is_none_or(|note| note.text(step.row).is_empty());
        is_plain.then_some(Step { scans: step.hold_scans, cells })
    };
    Ok(binding.tests.iter().filter_map(|test| test.steps.iter().map(step).collect()).collect())
}

/// Adds tests under the lowest numbers that are free.
pub fn append(bench: &Bench<'_>, suite: &mut Suite, tests: &[Test]) {
    let had_ids = suite.find(Role::TestId, "").is_some();
    let (ids, holds) = (suite.find_or_add(Role::TestId, ""), suite.find_or_add(Role::HoldScans, ""));
    if !had_ids {
        (0..suite.len()).for_each(|row| suite.column_mut(ids).set(row, &(row + 1).to_string()));
    }
    let columns: Vec<usize> =
        bench.subject.inputs.iter().map(|name| suite.find_or_add(Role::Input, name)).collect();
    let taken: FxHashSet<String> = suite.columns()[ids].texts().map(str::to_owned).collect();
    let free = (1u64..).map(|number| number.to_string()).filter(|id| !taken.contains(id));
    for (test, id) in tests.iter().zip(free) {
        for step in test {
            let row = suite.len();
            suite.add_rows(1);
            suite.column_mut(ids).set(row, &id);
            suite.column_mut(holds).set(row, &step.scans.to_string());
            for ((&column, port), cell) in columns.iter().zip(&bench.inputs).zip(&step.cells) {
                cell.iter().for_each(|value| suite.column_mut(column).set(row, &port.ty.format(value)));
            }
        }
    }
}
