//! Looks for a test that meets each goal of a program: by random walks, by long holds, and then with Z3.
//!
//! Invariants: a goal counts as met only by a test that the simulator has run, and as out of reach only by
//! proof. Effort is counted, so the result does not depend on the clock or the number of threads.

use itertools::Itertools;
use rayon::prelude::*;

use super::modest::Modest;
use crate::budget::{Budget, Stop};
use crate::goal::{Bench, Walker};
use crate::iec::Value;
use crate::ir::{ProbeId, Program};
use crate::sim::{self, Outcome, Plan};
use crate::smt;
use crate::smt::program::{Goal, Inputs, Prover, Reason, Step, Test, Verdict};

/// The walks end after this many batches in a row have met nothing new.
const PATIENCE: usize = 4;
const MOST_BATCHES: usize = 32;

/// How often the step that halts a walk is taken out, so that the rest of it counts.
const REPAIRS: usize = 6;

/// The instructions that one batch may run. Skipped scans are free.
const WORK: u64 = 60_000_000;

/// In scans. It takes a 16-bit counter all the way round.
const LONG_HOLD: u64 = 66_000;

/// A solver learns from its questions, so each gets a fixed share of them, however many threads there are.
const MOST_SOLVERS: usize = 4;
const GOALS_PER_SOLVER: usize = 8;

/// After so many questions that it could not settle, a solver takes only those that the user has asked.
const MOST_FAILURES: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub enum End {
    Met(Test),
    /// By proof, for any number of scans.
    Never,
    Open(Reason),
    /// Simulation did not meet it, and the solver was not asked.
    Unasked,
}

impl End {
    /// Why it is neither met nor out of reach.
    pub fn doubt(&self) -> Option<String> {
        match self {
            Self::Met(_) | Self::Never => None,
            Self::Open(reason) => Some(reason.to_string()),
            Self::Unasked => {
                Some("simulation did not settle it, and the solver had no effort left".to_owned())
            }
        }
    }
}

/// How much was simulated.
#[derive(Clone, Copy, Debug, Default)]
pub struct Effort {
    pub tests: usize,
    pub scans: u64,
    pub has_asked_solver: bool,
}

/// The goals are the probes of a program whose first output says that a test has halted.
pub struct Hunt<'a> {
    pub program: &'a Program,
    cycle: i64,
    modest: &'a Modest,
    pub ends: Vec<End>,
    /// By goal: whether a test with everyday values is wanted, and has not been found.
    pub wants_modest: Vec<bool>,
    /// The goals of endless loops. Once one is met, walks and holds end.
    pub endless: Vec<usize>,
    /// With any of those: the program that gives a loop up early, since a scan that hangs costs thousands.
    pub hasty: Option<Program>,
    /// The tests that were the first to meet some goal, without the steps in which they halt.
    pub found: Vec<Test>,
    pub effort: Effort,
}

/// An outcome for each test. One that takes too much work may not have run to its end.
pub fn simulate(
    program: &Program,
    cycle: i64,
    tests: &[Test],
    budget: &Budget,
) -> Result<Vec<Outcome>, Stop> {
    simulate_within(program, cycle, tests, budget, WORK / program.code.len().max(1) as u64)
}

pub fn simulate_within(
    program: &Program,
    cycle: i64,
    tests: &[Test],
    budget: &Budget,
    mut scans: u64,
) -> Result<Vec<Outcome>, Stop> {
    budget.check()?;
    let mut plan = Plan::new(program, cycle);
    for test in tests {
        plan.start_test();
        for Step { scans, cells } in test {
            plan.add_step(*scans, cells.iter().map(Option::as_ref));
        }
    }
    sim::run_within(&plan, budget, &mut scans)
}

pub fn scans(steps: &[Step]) -> u64 {
    steps.iter().fold(0, |sum, step| sum.saturating_add(step.scans))
}

impl<'a> Hunt<'a> {
    pub fn new(program: &'a Program, cycle: i64, modest: &'a Modest) -> Self {
        let goals = program.probes.len();
        let (ends, wants_modest) = (vec![End::Unasked; goals], vec![false; goals]);
        Self {
            program,
            cycle,
            modest,
            ends,
            wants_modest,
            endless: Vec::new(),
            hasty: None,
            found: Vec::new(),
            effort: Effort::default(),
        }
    }

    fn is_wanted(&self, goal: usize) -> bool {
        matches!(self.ends[goal], End::Open(_) | End::Unasked) || self.wants_modest[goal]
    }

    fn has_hung(&self) -> bool {
        self.endless.iter().any(|&goal| matches!(self.ends[goal], End::Met(_)))
    }

    fn is_done(&self) -> bool {
        self.has_hung() || (0..self.ends.len()).all(|goal| !self.is_wanted(goal))
    }

    /// `scout` has a program whose outputs depend on all the timers that are worth waiting for.
    pub fn walk(
        &mut self,
        scout: &Bench<'_>,
        start: &[Test],
        seed: u64,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let (mut walker, mut idle) = (Walker::new(scout, start, seed), 0);
        for batch in start.chunks(64) {
            self.try_tests(batch, budget)?;
        }
        for batch in 0..MOST_BATCHES {
            if idle == PATIENCE || self.is_done() {
                break;
            }
            let mut tests = walker.batch(&self.found, batch > 1);
            if batch % 2 == 0 && self.modest.matters() {
                tests = tests.into_iter().map(|test| self.modest.tamed(test)).collect();
            }
            let known = self.found.len();
            for _ in 0..REPAIRS {
                let halts = self.try_tests(&tests, budget)?;
                tests =
                    tests.into_iter().zip(halts).filter_map(|(test, step)| without(test, step?)).collect();
                if tests.len() < 8 || self.has_hung() {
                    break;
                }
            }
            idle = if self.found.len() == known { idle + 1 } else { 0 };
        }
        Ok(())
    }

    /// Holds steps of the tests that were found for so long that whatever counts scans runs over.
    pub fn hold(&mut self, budget: &Budget) -> Result<(), Stop> {
        if self.has_hung() {
            return Ok(());
        }
        let prefixes = (1..=4).flat_map(|steps| self.found.iter().filter_map(move |test| test.get(..steps)));
        let whole = self.found.iter().rev().take(32).map(Vec::as_slice);
        let held = whole.chain(prefixes).filter_map(<[Step]>::split_last).map(|(last, before)| {
            self.modest.tamed([before, &[Step { scans: LONG_HOLD, ..last.clone() }]].concat())
        });
        let held = held.take(64).collect_vec();
        let known = self.found.len();
        self.try_tests(&held, budget)?;
        // Nothing is to be built on these.
        self.found.truncate(known);
        Ok(())
    }

    /// Notes the goals that the tests meet, and gives the step in which each halts.
    pub fn try_tests(&mut self, tests: &[Test], budget: &Budget) -> Result<Vec<Option<usize>>, Stop> {
        let mut outcomes = simulate(self.hasty.as_ref().unwrap_or(self.program), self.cycle, tests, budget)?;
        let is_cut = |outcome: &Outcome| self.endless.iter().any(|&goal| outcome.seen.probes.has(goal));
        let mut is_hasty = outcomes.iter().any(is_cut);
        if is_hasty {
            self.try_suspects(tests, &outcomes, budget)?;
            is_hasty = self.has_hung();
            if !is_hasty {
                outcomes = simulate(self.program, self.cycle, tests, budget)?;
            }
        }
        Ok(tests.iter().zip(&outcomes).map(|(test, it)| self.note(test, it, is_hasty, budget)).collect())
    }

    /// For each loop that the hasty program gave up, runs the plainest of those tests in earnest.
    fn try_suspects(&mut self, tests: &[Test], hasty: &[Outcome], budget: &Budget) -> Result<(), Stop> {
        for goal in self.endless.clone() {
            let suspects =
                tests.iter().zip(hasty).filter(|it| self.is_wanted(goal) && it.1.seen.probes.has(goal));
            let cut = suspects.filter_map(|(test, outcome)| Some(test[..=self.halt(outcome)?].to_vec()));
            if let Some(test) = cut.min_by_key(|test| (!self.modest.holds(test), scans(test))) {
                let outcomes = simulate(self.program, self.cycle, std::slice::from_ref(&test), budget)?;
                self.note(&test, &outcomes[0], false, budget);
            }
        }
        Ok(())
    }

    fn halt(&self, outcome: &Outcome) -> Option<usize> {
        let has_halted = |&step: &usize| outcome.value(self.program, step, 0) == Value::Bool(true);
        (0..outcome.steps).find(has_halted).or(outcome.failure.map(|_| outcome.steps))
    }

    fn note(&mut self, test: &Test, outcome: &Outcome, is_hasty: bool, budget: &Budget) -> Option<usize> {
        let halt = self.halt(outcome);
        let sound = &test[..halt.unwrap_or(outcome.steps)];
        self.effort.tests += usize::from(!sound.is_empty());
        self.effort.scans = self.effort.scans.saturating_add(scans(sound));
        let (is_modest, mut is_new) = (self.modest.holds(test), false);
        let is_met =
            |goal: &usize| outcome.seen.probes.has(*goal) && !(is_hasty && self.endless.contains(goal));
        for goal in (0..self.ends.len()).filter(is_met) {
            if !matches!(self.ends[goal], End::Met(_)) || (self.wants_modest[goal] && is_modest) {
                self.ends[goal] = End::Met(test[..halt.map_or(test.len(), |step| step + 1)].to_vec());
                self.wants_modest[goal] &= !is_modest;
                is_new = true;
            }
        }
        if is_new {
            self.found.extend((!sound.is_empty()).then(|| sound.to_vec()));
            let met = self.ends.iter().filter(|end| matches!(end, End::Met(_))).count();
            budget.report("searching for faults", met as u64, self.ends.len() as u64);
        }
        halt
    }

    /// Asks about each of `goals` that is open, in order. The first `stated` are never given up unasked.
    pub fn solve(
        &mut self,
        allowed: &Inputs,
        goals: &[usize],
        stated: usize,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let questions = goals.iter().enumerate().map(|(at, &goal)| (goal, at < stated));
        let questions = questions.filter(|&(goal, _)| self.ends[goal] == End::Unasked).collect_vec();
        self.effort.has_asked_solver |= !questions.is_empty();
        let solvers = questions.len().div_ceil(GOALS_PER_SOLVER).min(MOST_SOLVERS);
        // The rest of the time is for the witnesses.
        let own_time = budget.within(budget.time_left() / 4 * 3);
        let share = |first: usize| {
            let share = questions.iter().copied().skip(first).step_by(solvers).collect_vec();
            let mut ends = Vec::new();
            let stop = self.ask(allowed, &share, &mut ends, &own_time).err();
            (ends, stop)
        };
        let (ends, stops): (Vec<_>, Vec<_>) = (0..solvers).into_par_iter().map(share).unzip();
        let mut tests = Vec::new();
        for (goal, verdict) in ends.into_iter().flatten() {
            self.ends[goal] = match verdict {
                Verdict::Never => End::Never,
                Verdict::Open(reason) => End::Open(reason),
                Verdict::Test(test) => {
                    tests.push(test);
                    End::Open(Reason::Inexact)
                }
            };
        }
        tests.dedup();
        for test in tests {
            let tests = [self.modest.tamed(test.clone()), test];
            let outcomes = simulate_within(self.program, self.cycle, &tests, budget, u64::MAX)?;
            for (test, outcome) in tests.iter().zip(&outcomes) {
                self.note(test, outcome, false, budget);
            }
        }
        stops.into_iter().flatten().next().map_or(Ok(()), Err)
    }

    fn ask(
        &self,
        allowed: &Inputs,
        questions: &[(usize, bool)],
        ends: &mut Vec<(usize, Verdict)>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        // The solver runs many tests of its own.
        let hasty = self.hasty.as_ref().filter(|_| self.has_hung());
        let program = hasty.unwrap_or(self.program);
        smt::session(budget, |session| {
            let mut prover = Prover::new(session, program, allowed, self.cycle)?;
            prover.learn(&self.found);
            let (mut failures, mut met) = (0, vec![false; self.ends.len()]);
            for (done, &(goal, is_stated)) in questions.iter().enumerate() {
                if met[goal] || (failures >= MOST_FAILURES && !is_stated) {
                    continue;
                }
                budget.report("asking the solver", done as u64, questions.len() as u64);
                let verdict = match prover.reach(&Goal { probe: ProbeId(goal as u32), bits: Vec::new() })? {
                    Verdict::Never if hasty.is_some() => Verdict::Open(Reason::Unencoded),
                    verdict => verdict,
                };
                failures += usize::from(matches!(verdict, Verdict::Open(_)) && !is_stated);
                if let Verdict::Test(test) = &verdict {
                    let outcomes = simulate(program, self.cycle, std::slice::from_ref(test), budget)?;
                    met.iter_mut()
                        .enumerate()
                        .for_each(|(goal, met)| *met |= outcomes[0].seen.probes.has(goal));
                }
                ends.push((goal, verdict));
            }
            Ok(())
        })
    }
}

/// The test without one step, if that leaves any after it.
fn without(mut test: Test, step: usize) -> Option<Test> {
    let removed = test.remove(step);
    // What only the first step writes must still be written.
    for (cell, old) in test.get_mut(step)?.cells.iter_mut().zip(removed.cells).filter(|_| step == 0) {
        *cell = cell.take().or(old);
    }
    Some(test)
}
