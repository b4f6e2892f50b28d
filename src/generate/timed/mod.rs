//! Adds tests of several steps to a suite: they make edges, let timers expire and stop them one scan short,
//! fill counters, and set and reset latches.
//!
//! Invariants: the rows that the suite has stay as they are, and every new step is a valid row of the model.

mod events;
mod rows;
mod search;
#[cfg(test)]
mod tests;

use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::sheet::Sheet;
use crate::budget::Budget;
use crate::cover::{Array, FREE};
use crate::coverage::{Layout, Reader};
use crate::derive::logic::{self, Timing};
use crate::harness::Subject;
use crate::model::Unresolved;
use crate::suite::{Role, Suite};
use rows::{Row, Rows};
use search::{Search, Step, Test};

/// As a level and as a value.
const BYTES_PER_CELL: u64 = 48;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, schemars::JsonSchema)]
pub struct Timed {
    pub tests: usize,
    /// Their rows.
    pub steps: usize,
    /// The search used up its effort before it had tried everything.
    pub cut_short: bool,
}

/// Adds nothing for a POU that cannot run or that remembers nothing. After an error the suite is as it was.
pub fn extend(
    subject: &Subject,
    reader: Reader,
    suite: &mut Suite,
    seed: u64,
    budget: &Budget,
) -> Result<Timed, Unresolved> {
    let rows = Rows::new(reader);
    let Some((program, _)) = logic::compile(subject) else { return Ok(Timed::default()) };
    let timing = Timing::of(&program, subject.cycle, &rows.values());
    if !timing.has_memory || rows.inputs.len() != program.inputs.len() {
        return Ok(Timed::default());
    }
    let _memory =
        budget.reserve(suite.len() as u64 * (reader.space.columns.len() as u64 + 4) * BYTES_PER_CELL)?;
    let layout = Layout::new(suite, reader, &mut Vec::new())?;
    let (given, pool) = given(suite, &layout, reader, &rows)?;
    let search = Search::new(&program, &rows, &timing, subject.cycle, seed, budget);
    let (tests, is_complete) = search.run(&given, &pool)?;
    let steps = append(suite, layout, reader, &rows, &tests);
    Ok(Timed { tests: tests.len(), steps, cut_short: !is_complete })
}

/// The suite's tests, and the valid rows that its tests start with.
fn given(
    suite: &Suite,
    layout: &Layout,
    reader: Reader,
    rows: &Rows,
) -> Result<(Vec<Test>, Vec<Rc<Row>>), Unresolved> {
    let (space, read) = (reader.space, reader.suite(suite, layout)?);
    let (mut tests, mut pool) = (Vec::new(), Vec::new());
    for test in suite.tests()? {
        let step = |(index, step): (usize, &crate::suite::Step)| {
            let given = &read[step.row];
            let row = if index == 0 && !given.levels.contains(&FREE) && space.validity.allows(&given.levels) {
                pool.push_mut(rows.row(given.levels.clone())).clone()
            } else {
                Rc::new(Row { levels: Vec::new(), cells: rows.cells(|at| given.value(at, &space.columns)) })
            };
            Step { row, scans: step.hold_scans }
        };
        tests.push(test.steps.iter().enumerate().map(step).collect());
    }
    Ok((tests, pool))
}

/// Gives the number of new rows.
fn append(suite: &mut Suite, layout: Layout, reader: Reader, rows: &Rows, tests: &[Test]) -> usize {
    let (start, columns) = (suite.len(), &reader.space.columns);
    let is_set_once = |first| rows.inputs.iter().any(|it| it.is_set_once && it.parameters.contains(&first));
    let set_once = layout.present.iter().filter(|(field, _)| is_set_once(field.parameters.start));
    let set_once = set_once.map(|&(_, column)| column).collect_vec();
    let mut array = Array::new(columns.len());
    tests.iter().flatten().for_each(|step| array.push(&step.row.levels));
    let mut sheet = Sheet::new(std::mem::take(suite), layout, columns, true);
    sheet.append(&array, 0);
    *suite = sheet.finish();

    let [ids, holds] = [Role::TestId, Role::HoldScans].map(|role| suite.find_or_add(role, ""));
    let taken: FxHashSet<String> = (0..start).map(|row| suite.columns()[ids].text(row).to_owned()).collect();
    let free = (taken.len() + 1..).map(|number| number.to_string()).filter(|id| !taken.contains(id));
    let mut row = start;
    for (test, id) in tests.iter().zip(free) {
        for (index, step) in test.iter().enumerate() {
            suite.column_mut(ids).set(row, &id);
            suite.column_mut(holds).set(row, &step.scans.to_string());
            set_once.iter().filter(|_| index > 0).for_each(|&column| suite.column_mut(column).set(row, ""));
            row += 1;
        }
    }
    array.len()
}
