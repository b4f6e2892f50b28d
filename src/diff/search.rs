//! Looks for a test that parts the runs of a pair, on the simulator and then with the solver.
//!
//! Invariants: a test has parted them on the simulator, and `Proved` holds for any number of scans.

use itertools::Itertools;

use super::pair::Pair;
use crate::budget::{Budget, Stop};
use crate::goal::{self, Bench, Walker};
use crate::ir::{Op, ProbeId, Program};
use crate::smt;
use crate::smt::program::{Goal, Inputs, Prover, Reason, Test, Verdict};

/// In batches of random tests.
#[derive(Clone, Copy)]
pub struct Effort {
    /// The solver is asked after so many, if at all.
    before_solver: Option<usize>,
    in_all: usize,
}

impl Effort {
    pub const GLANCE: Self = Self { before_solver: None, in_all: 3 };
    pub const PROOF: Self = Self { before_solver: Some(1), in_all: 1 };
    pub const USUAL: Self = Self { before_solver: Some(2), in_all: 8 };
    pub const THOROUGH: Self = Self { before_solver: Some(4), in_all: 28 };
}

/// Instructions times scans, for one batch. Skipped scans are free.
const WORK: u64 = 4_000_000;
const LEAST_SCANS: u64 = 2_000;

#[derive(Clone, Debug)]
pub enum End {
    Proved,
    Bounded(Bound),
    /// The runs part in its last scan.
    Parted(Test),
}

/// How far a search went that found nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bound {
    pub tests: usize,
    /// Of the longest test.
    pub steps: usize,
    /// `None` if it was not asked.
    pub solver: Option<Reason>,
}

impl std::fmt::Display for Bound {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} simulated tests of up to {} steps", self.tests, self.steps)?;
        match self.solver {
            Some(Reason::Deeper(steps)) => write!(f, ", and the solver's search of {steps} steps"),
            Some(reason) => write!(f, "; {reason}"),
            None => Ok(()),
        }
    }
}

pub struct Search<'a> {
    pub pair: &'a Pair,
    pub bench: &'a Bench<'a>,
    /// Over the pair's inputs, which start with the bench's.
    pub allowed: &'a Inputs,
    /// Gives a test of the bench the cells that the pair needs.
    pub complete: &'a (dyn Fn(Test) -> Test + Sync),
    /// How many steps of a test keep to the model, in both runs.
    pub valid_steps: &'a (dyn Fn(&Test) -> usize + Sync),
    pub effort: Effort,
    pub budget: &'a Budget,
}

impl<'a> Search<'a> {
    /// For a pair that has the bench's inputs, and gives both runs the same.
    pub fn new(pair: &'a Pair, bench: &'a Bench<'a>, budget: &'a Budget) -> Self {
        Self {
            pair,
            bench,
            allowed: &bench.allowed,
            complete: &|test| test,
            valid_steps: &Vec::len,
            effort: Effort::THOROUGH,
            budget,
        }
    }

    /// `start` are tests to try first. After a stop while shortening, the test is as long as it was found.
    pub fn run(&self, start: &[Test], seed: u64) -> Result<End, Stop> {
        if self.pair.is_trivial() {
            return Ok(End::Proved);
        }
        let (mut walker, mut last) = (Walker::new(self.bench, start, seed), start.to_vec());
        let mut bound = Bound::default();
        let allowance = LEAST_SCANS.max(WORK / self.pair.size() as u64);
        for batch in 0..=self.effort.in_all {
            self.budget.report("comparing two runs", batch as u64, self.effort.in_all as u64);
            if batch > 0 {
                last = walker.batch(&last, batch > 1);
            }
            let mut tests = last.iter().cloned().map(self.complete).collect_vec();
            tests.iter_mut().for_each(|test| test.truncate((self.valid_steps)(test)));
            tests.retain(|test| !test.is_empty());
            bound.tests += tests.len();
            bound.steps = tests.iter().map(Vec::len).fold(bound.steps, usize::max);
            let scans = self.parting(&tests, if batch == 0 { u64::MAX } else { allowance })?;
            if let Some(end) = self.earliest(&tests, &scans) {
                return Ok(end);
            }
            if Some(batch) == self.effort.before_solver {
                match self.ask(&tests)? {
                    Verdict::Never => return Ok(End::Proved),
                    Verdict::Test(test) => return Ok(self.shortest(&test)),
                    Verdict::Open(reason) => bound.solver = Some(reason),
                }
            }
        }
        Ok(End::Bounded(bound))
    }

    /// `None` if none of these parts the runs.
    pub fn among(&self, tests: &[Test]) -> Result<Option<End>, Stop> {
        Ok(self.earliest(tests, &self.parting(tests, u64::MAX)?))
    }

    fn earliest(&self, tests: &[Test], scans: &[Option<u64>]) -> Option<End> {
        let (_, test) = scans.iter().zip(tests).filter(|it| it.0.is_some()).min_by_key(|it| it.0)?;
        Some(self.shortest(test))
    }

    fn parting(&self, tests: &[Test], allowance: u64) -> Result<Vec<Option<u64>>, Stop> {
        let valid = tests.iter().map(|test| test[..(self.valid_steps)(test)].to_vec()).collect_vec();
        self.pair.parting(&valid, allowance, self.budget)
    }

    fn shortest(&self, test: &Test) -> End {
        let shows = |tests: &[Test]| self.parting(tests, u64::MAX);
        End::Parted(goal::shrink(self.bench, test.clone(), &shows).unwrap_or_else(|_| test.clone()))
    }

    fn ask(&self, known: &[Test]) -> Result<Verdict, Stop> {
        self.budget.report("asking the solver", 0, 1);
        let replayed = |verdict| match verdict {
            Verdict::Test(test) if self.parting(std::slice::from_ref(&test), u64::MAX)?[0].is_none() => {
                Ok(Verdict::Open(Reason::Inexact))
            }
            verdict => Ok(verdict),
        };
        smt::session(self.budget, |session| {
            let about = |program: &Program, other: Option<&Program>| {
                let mut prover = Prover::new(session, program, self.allowed, self.pair.cycle)?;
                prover.learn(known);
                replayed(match other {
                    Some(other) => prover.compare(other)?,
                    None => prover.reach(&Goal { probe: ProbeId(0), bits: Vec::new() })?,
                })
            };
            if !self.pair.wants_same {
                return about(&self.pair.probed(), None);
            }
            let [first, second] = self.pair.guarded_sides();
            let can_fail = self.pair.sides[0].code.iter().any(|it| matches!(it.op, Op::Trap { .. }));
            match about(&first, Some(&second))? {
                // The solver's tests keep clear of the run-time errors of the program that it starts from.
                Verdict::Open(Reason::Deeper(_)) if can_fail => about(&second, Some(&first)),
                verdict => Ok(verdict),
            }
        })
    }
}
