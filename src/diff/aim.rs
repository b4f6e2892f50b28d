//! A suite for the edits: the test that shows a difference, then tests that would show a slip in an edited element.

use super::changes::Touched;
use super::interface::{Shared, nearest_cell};
use super::pair::{Pair, replay};
use crate::budget::{Budget, Stop};
use crate::generate::baseline;
use crate::goal::{self, Bench, Mutants, Pursuit};
use crate::mutate;
use crate::smt::program::Test;
use crate::suite::{Role, Suite};

const WITNESS_ID: &str = "difference";

/// Tests that kill the mutants of the new version's touched elements.
pub fn tests(bench: &Bench<'_>, touched: &Touched, seed: u64, budget: &Budget) -> Result<Vec<Test>, Stop> {
    let mut mutants = mutate::list(bench.subject, &bench.original, mutate::BREADTH);
    mutants.retain(|mutant| touched.holds(&mutant.element));
    if mutants.is_empty() {
        return Ok(Vec::new());
    }
    let targets = Mutants::new(bench, mutants, budget)?;
    let mut pursuit = Pursuit::new(bench, &targets);
    pursuit.find_tests(Vec::new(), seed, budget)?;
    pursuit.cut(&[], budget)
}

/// The expected values are the old version's, and the new one's only where the old has none.
pub fn suite(
    bench: &Bench<'_>,
    shared: &Shared,
    pair: &Pair,
    witness: Option<&Test>,
    aimed: &[Test],
) -> Suite {
    let (mut suite, tests) = (Suite::default(), Vec::from_iter(witness.into_iter().chain(aimed).cloned()));
    if let Some(witness) = witness {
        goal::append(bench, &mut suite, std::slice::from_ref(witness));
        let ids = suite.find_or_add(Role::TestId, "");
        (0..suite.len()).for_each(|row| suite.column_mut(ids).set(row, WITNESS_ID));
    }
    goal::append(bench, &mut suite, aimed);
    let old = &pair.sides[0];
    let outcomes = Vec::from_iter(tests.iter().map(|test| replay(old, pair.cycle, test)));
    for (output, [_, port]) in shared.compared().enumerate() {
        let (column, mut first_row) = (suite.find_or_add(Role::Expect, &port.path), 0);
        for (test, outcome) in tests.iter().zip(&outcomes) {
            for step in 0..outcome.steps {
                let cell = nearest_cell(&outcome.value(old, step, output), &old.outputs[output].ty, &port.ty);
                suite.column_mut(column).set(first_row + step, &cell.unwrap_or_default());
            }
            first_row += test.len();
        }
    }
    baseline::fill(bench.subject, &mut suite, &Budget::unlimited(), &mut Vec::new());
    suite
}
