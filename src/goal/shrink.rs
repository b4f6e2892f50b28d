//! Makes the test behind a finding as short and as plain as it can be.
//!
//! Invariant: every test that is kept has shown the finding on the simulator, and keeps to the model.

use itertools::Itertools;

use super::Bench;
use crate::budget::Stop;
use crate::cover::FREE;
use crate::iec::Value;
use crate::smt::program::{Column, Step, Test};

/// Each round makes one cut.
const MOST_ROUNDS: usize = 200;

/// For each test: after how many scans it shows the finding, if it does.
pub type Shows<'a> = &'a dyn Fn(&[Test]) -> Result<Vec<Option<u64>>, Stop>;

/// The result ends with the scan that shows the finding. A test that does not show it comes back as it is.
pub fn shrink(bench: &Bench<'_>, test: Test, shows: Shows<'_>) -> Result<Test, Stop> {
    let Some(mut test) = showing(vec![test.clone()], shows)?.pop().flatten() else { return Ok(test) };
    test = shortened(test, shows)?;
    // Plain inputs let more steps join.
    for _ in 0..2 {
        test = shortened(plain(bench, test, shows)?, shows)?;
    }
    Ok(test)
}

/// Each test up to the scan that shows the finding.
fn showing(tests: Vec<Test>, shows: Shows<'_>) -> Result<Vec<Option<Test>>, Stop> {
    let scans = shows(&tests)?;
    Ok(tests.into_iter().zip(scans).map(|(test, scans)| Some(first_scans(test, scans?))).collect())
}

fn first_scans(mut test: Test, mut left: u64) -> Test {
    test.retain_mut(|step| {
        step.scans = step.scans.min(left);
        left -= step.scans;
        step.scans > 0
    });
    test
}

/// Each step counts as one more scan, since a person has to read it.
fn length(test: &Test) -> u64 {
    test.iter().fold(0, |sum, step| sum.saturating_add(step.scans).saturating_add(1))
}

fn shortened(mut test: Test, shows: Shows<'_>) -> Result<Test, Stop> {
    for _ in 0..MOST_ROUNDS {
        let mut better = None;
        for cuts in [without_steps, with_shorter_holds] {
            let found = showing(cuts(&test), shows)?.into_iter().flatten();
            better = found.min_by_key(length).filter(|shorter| length(shorter) < length(&test));
            if better.is_some() {
                break;
            }
        }
        match better {
            Some(shorter) => test = shorter,
            None => break,
        }
    }
    Ok(test)
}

/// A run of steps is dropped, or its scans go to the step before or after it.
fn without_steps(test: &Test) -> Vec<Test> {
    let mut variants = Vec::new();
    for size in std::iter::successors(Some(test.len() / 2), |size| Some(size / 2)).take_while(|&it| it > 0) {
        for start in (0..=test.len() - size).step_by(size) {
            let mut rest = test.clone();
            let scans = rest.drain(start..start + size).fold(0u64, |sum, it| sum.saturating_add(it.scans));
            // What only the first step writes must still be written.
            let unwritten = rest[0].cells.iter_mut().zip(&test[0].cells).filter(|it| it.0.is_none());
            unwritten.for_each(|(cell, old)| cell.clone_from(old));
            for heir in [start.checked_sub(1), Some(start).filter(|&at| at < rest.len())] {
                variants.extend(heir.map(|heir| held(&rest, heir, rest[heir].scans.saturating_add(scans))));
            }
            variants.push(rest);
        }
    }
    variants
}

fn with_shorter_holds(test: &Test) -> Vec<Test> {
    let of_step = |(at, step): (usize, &Step)| {
        let savings = std::iter::successors(Some(step.scans / 2), |saving| Some(saving / 2));
        let holds = savings.take_while(|&saving| saving > 0).map(|saving| step.scans - saving);
        let holds = [1, 2].into_iter().chain(holds).filter(|&scans| scans < step.scans).unique();
        holds.map(|scans| held(test, at, scans)).collect_vec()
    };
    test.iter().enumerate().flat_map(of_step).collect()
}

fn held(test: &Test, step: usize, scans: u64) -> Test {
    let mut test = test.clone();
    test[step].scans = scans;
    test
}

/// Gives a column its base value throughout, or in one step the value of the step before.
#[derive(Clone, Copy)]
struct Calming {
    column: usize,
    step: Option<usize>,
}

/// Tries each change alone, and then as many of the harmless ones together as do no harm.
fn plain(bench: &Bench<'_>, mut test: Test, shows: Shows<'_>) -> Result<Test, Stop> {
    for step in std::iter::once(None).chain((0..test.len()).map(Some)) {
        let changes = (0..bench.allowed.columns.len()).map(|column| Calming { column, step });
        let (changes, alone): (Vec<_>, Vec<_>) =
            changes.filter_map(|change| Some((change, change.applied(bench, &test)?))).unzip();
        let harmless = changes.into_iter().zip(shows(&alone)?).filter(|it| it.1.is_some());
        let mut left = harmless.map(|it| it.0).collect_vec();
        while !left.is_empty() {
            let together = left.iter().scan(test.clone(), |test, change| {
                change.applied(bench, test).into_iter().for_each(|changed| *test = changed);
                Some(test.clone())
            });
            let kept = showing(together.collect(), shows)?.into_iter().map_while(|it| it).collect_vec();
            left.drain(..left.len().min(kept.len() + 1));
            test = kept.into_iter().next_back().unwrap_or(test);
        }
    }
    Ok(test)
}

impl Calming {
    /// `None` if that changes nothing, or breaks a constraint.
    fn applied(self, bench: &Bench<'_>, test: &Test) -> Option<Test> {
        let column = &bench.allowed.columns[self.column];
        let base = column.values.get(usize::from(*bench.space.problem.base.get(self.column)?))?;
        let (steps, value) = match self.step {
            None => (0..test.len(), base.clone()),
            Some(0) => (0..1, base.clone()),
            Some(step) => (step..step + 1, value_of(column, &test.get(step - 1)?.cells)?),
        };
        let mut changed = test.clone();
        for (step, old) in changed.get_mut(steps.clone())?.iter_mut().zip(&test[steps]) {
            match (&mut step.cells[column.input?], column.bit) {
                (Some(Value::Int(word)), Some(bit)) => {
                    *word = *word & !(1 << bit) | i128::from(value == Value::Bool(true)) << bit;
                }
                (Some(cell), None) => cell.clone_from(&value),
                _ => {}
            }
            bench.admits(&old.cells, &step.cells).then_some(())?;
        }
        (changed != *test).then_some(changed)
    }
}

fn value_of(column: &Column, cells: &[Option<Value>]) -> Option<Value> {
    match (column.bit, cells[column.input?].as_ref()?) {
        (Some(bit), Value::Int(word)) => Some(Value::Bool(word >> bit & 1 == 1)),
        (_, value) => Some(value.clone()),
    }
}

impl Bench<'_> {
    /// Whether `cells` surely keep to the model, given that `valid` do.
    pub fn admits(&self, valid: &[Option<Value>], cells: &[Option<Value>]) -> bool {
        let (columns, row) = (&self.allowed.columns, self.row(cells));
        let changed = columns.iter().map(|it| value_of(it, valid) != value_of(it, cells)).collect_vec();
        let is_within = |at: usize| {
            let ends = columns[at].range.as_ref().zip(value_of(&columns[at], cells));
            row[at] != FREE || ends.is_some_and(|([low, high], value)| *low <= value && value <= *high)
        };
        let mut touched =
            self.allowed.constraints.iter().filter(|it| it.columns.iter().any(|&at| changed[at]));
        changed.iter().positions(|&changed| changed).all(is_within)
            && touched.all(|it| it.columns.iter().all(|&at| row[at] != FREE) && it.listed.holds(&row))
    }
}
