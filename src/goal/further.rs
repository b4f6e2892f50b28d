//! Tests against wires and variables that are taken from far away.
//!
//! A score does not count these mutants: there are many, and the tests for the others kill nearly all of them.

use super::{BATCH, Mutants, Pursuit, Walker};
use crate::budget::{Budget, Stop};
use crate::mutate;
use crate::smt::program::Test;

/// The mutants times the instructions of each, unless even the nearest are more.
const MOST_WORK: usize = 1_500_000;

/// A mutant of a smaller program costs as much.
const LEAST_SIZE: usize = 600;

/// In Z3's steps.
const SOLVER_STEPS: u64 = 20_000_000;

impl Pursuit<'_, Mutants> {
    /// Short tests that kill what `suite` leaves of them.
    pub fn further(&self, suite: &[Test], seed: u64, budget: &Budget) -> Result<Vec<Test>, Stop> {
        let bench = self.bench;
        let most = MOST_WORK / bench.original.code.len().max(LEAST_SIZE);
        let mutants = mutate::further(bench.subject, &bench.original, most);
        let survivors = Mutants::surviving(bench, mutants, suite, budget)?;
        let mut pursuit = Pursuit { tests: self.tests.clone(), ..Pursuit::new(bench, &survivors) };
        for tests in self.tests.chunks(BATCH) {
            pursuit.try_tests(tests.to_vec(), budget)?;
        }
        let own_time = budget.within(budget.time_left() / 2);
        pursuit.take_turns(&mut Walker::new(bench, &self.tests, seed), SOLVER_STEPS, &own_time, budget)?;
        pursuit.cut(&[], budget)
    }
}
