//! Tests that are aimed at goals: mutants to kill, or logic to cover.
//!
//! The simulator searches first, and the solver takes what is left. Invariants: a goal counts as met only by a
//! test that the simulator has run; it counts as out of reach only by proof; every step keeps to the model; and
//! effort is counted, so the result does not depend on the clock or the number of threads.
//!
//! The t-way suite is tried first. Then random walks and brief questions to the solver take turns, and what
//! is left gets longer walks and a longer question. The tests are cut, those against far wires are added, and
//! rows of one scan complete the t-way coverage.

mod bench;
mod cut;
mod doubt;
mod further;
mod rows;
mod shrink;
mod solve;
mod targets;
#[cfg(test)]
mod tests;
mod walk;

use itertools::Itertools;

use crate::budget::{Budget, Stop};
use crate::smt::program::Test;
pub use bench::Bench;
pub use rows::{append, stimuli};
pub use shrink::shrink;
use solve::Waves;
pub use targets::{Hit, Mutants, Probes, Targets};
pub use walk::Walker;

/// As many tests as run side by side.
const BATCH: usize = 64;

/// The search ends after this many batches in a row have met nothing new.
const PATIENCE: usize = 3;

const MOST_BATCHES: usize = 40;

/// About so many goals can be run against a batch in the time of one question to the solver.
const RUNS_PER_QUESTION: usize = 16;

/// How a goal has ended.
#[derive(Clone, Debug, PartialEq)]
pub enum End {
    /// By a step of one of the pursuit's tests.
    Met(Hit),
    /// Proved, for any number of scans.
    Unreachable,
    /// With the reason.
    Open(String),
}

pub struct Pursuit<'a, T> {
    bench: &'a Bench<'a>,
    targets: &'a T,
    /// Those that were the first to meet some goal, in the order in which they were found.
    tests: Vec<Test>,
    pub ends: Vec<End>,
}

impl<'a, T: Targets> Pursuit<'a, T> {
    pub fn new(bench: &'a Bench<'a>, targets: &'a T) -> Self {
        let ends = vec![End::Open("the work ended before it was tried".into()); targets.count()];
        Self { bench, targets, tests: Vec::new(), ends }
    }

    /// Gives each goal its end. After a stop, all that was found still holds.
    pub fn pursue(&mut self, start: Vec<Test>, seed: u64, budget: &Budget) -> Result<(), Stop> {
        let found = self.find_tests(start, seed, budget);
        found.and(self.doubt_proofs(budget))
    }

    /// Tries `start`, then takes turns at random walks and the solver. Its proofs are about tests, not the plant.
    pub fn find_tests(&mut self, start: Vec<Test>, seed: u64, budget: &Budget) -> Result<(), Stop> {
        let mut walker = Walker::new(self.bench, &start, seed);
        // Rows of one scan cost little however many they are, and leave the others few goals to be run against.
        let (rows, timed): (Vec<_>, Vec<_>) = start.into_iter().partition(|test| cut::cost(test) <= 2);
        for (tests, size) in [(rows, 16 * BATCH), (timed, BATCH)] {
            for batch in &tests.into_iter().chunks(size) {
                self.try_tests(batch.collect(), budget)?;
            }
        }
        // The rest of the time is for replaying what was found, and for the suite.
        let own_time = budget.within(budget.time_left() / 2);
        self.take_turns(&mut walker, u64::MAX, &own_time, budget)?;
        self.search(&mut walker, budget)?;
        let found = self.tests.len();
        self.ask_at_length(&own_time, budget)?;
        if self.tests.len() > found { self.search(&mut walker, budget) } else { Ok(()) }
    }

    /// Counts the open goals that the final tests meet by chance, as a shortened hold can.
    pub fn credit(&mut self, tests: &[Test], budget: &Budget) -> Result<(), Stop> {
        tests.chunks(BATCH).try_for_each(|tests| self.try_tests(tests.to_vec(), budget).map(drop))
    }

    /// Until each goal has had a first try on the solver, or that has taken `steps`.
    fn take_turns(
        &mut self,
        walker: &mut Walker<'_>,
        steps: u64,
        own_time: &Budget,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let mut waves = Waves::default();
        self.skim(walker, budget)?;
        while waves.spent < steps
            && let Some(met) = self.ask_briefly(&mut waves, own_time, budget)?
        {
            if met > 0 {
                self.skim(walker, budget)?;
            }
        }
        Ok(())
    }

    /// Walks for as long as that meets goals more cheaply than the solver would.
    fn skim(&mut self, walker: &mut Walker<'_>, budget: &Budget) -> Result<(), Stop> {
        loop {
            let open = self.open().len();
            if open == 0
                || self.try_tests(walker.batch(&self.tests, true), budget)? * RUNS_PER_QUESTION < open
            {
                return Ok(());
            }
        }
    }

    fn open(&self) -> Vec<usize> {
        self.ends.iter().positions(|end| matches!(end, End::Open(_))).collect()
    }

    fn report(&self, stage: &'static str, budget: &Budget) {
        budget.report(stage, (self.ends.len() - self.open().len()) as u64, self.ends.len() as u64);
    }

    fn search(&mut self, walker: &mut Walker<'_>, budget: &Budget) -> Result<(), Stop> {
        let mut idle = 0;
        for _ in 0..MOST_BATCHES {
            if idle == PATIENCE || self.open().is_empty() {
                break;
            }
            let met = self.try_tests(walker.batch(&self.tests, true), budget)?;
            idle = if met == 0 { idle + 1 } else { 0 };
        }
        Ok(())
    }

    /// Keeps the tests that meet open goals, and says how many those were.
    fn try_tests(&mut self, mut tests: Vec<Test>, budget: &Budget) -> Result<usize, Stop> {
        let open = self.open();
        if open.is_empty() {
            return Ok(0);
        }
        self.report("searching for tests", budget);
        self.bench.fit(&mut tests, budget)?;
        let hits = self.targets.hits(self.bench, &tests, &open, budget)?;
        let cost = |hit: &Hit| cut::cost(&tests[hit.test][..=hit.step]);
        let cheapest = open
            .into_iter()
            .zip(hits)
            .filter_map(|(goal, hits)| Some((hits.into_iter().min_by_key(cost)?, goal)));
        let cheapest = cheapest.sorted_by_key(|(hit, _)| hit.test).collect_vec();
        for met in cheapest.chunk_by(|a, b| a.0.test == b.0.test) {
            let steps = met.iter().map(|(hit, _)| hit.step + 1).max().unwrap_or(0);
            met.iter()
                .for_each(|&(hit, goal)| self.ends[goal] = End::Met(Hit { test: self.tests.len(), ..hit }));
            self.tests.push(tests[met[0].0.test][..steps].to_vec());
        }
        Ok(cheapest.len())
    }
}
