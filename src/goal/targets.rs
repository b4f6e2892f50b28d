//! The two kinds of goal, and how to tell that a test meets one.

use itertools::Itertools;
use rayon::prelude::*;

use super::Bench;
use crate::budget::{Budget, Reservation, Stop};
use crate::compile::Request;
use crate::coverage::{Criterion, Goal, Sightings};
use crate::diagnostic::Diagnostic;
use crate::ir::probe::Probe;
use crate::ir::{Instruction, Program, SlotInfo};
use crate::mutate::{self, Mutant};
use crate::sim::{Outcome, Seen};
use crate::smt::program::{self as smt, Prover, Test, Verdict};

/// Of one criterion. Data paths can be far more.
const MOST_GOALS: usize = 5_000;

/// A test, and the first of its steps after which a goal is known to be met.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hit {
    pub test: usize,
    pub step: usize,
}

/// Goals are known by their number.
pub trait Targets: Sync {
    fn count(&self) -> usize;

    /// The first so many are reported, and worth the solver's time. The others only make the suite stronger.
    fn reported(&self) -> usize;

    /// For each of `goals`, the tests that meet it. The program has no run-time error in any of them.
    fn hits(
        &self,
        bench: &Bench<'_>,
        tests: &[Test],
        goals: &[usize],
        budget: &Budget,
    ) -> Result<Vec<Vec<Hit>>, Stop>;

    /// The program that the solver is asked about.
    fn program<'a>(&'a self, bench: &'a Bench<'_>) -> &'a Program;

    fn ask(&self, prover: &mut Prover<'_>, goal: usize) -> Result<Verdict, Stop>;
}

pub struct Mutants {
    pub list: Vec<Mutant>,
    programs: Vec<Program>,
    reported: usize,
    _memory: Reservation,
}

impl Mutants {
    /// Those of `reported`, and then of `others`, that compile.
    pub fn new(
        bench: &Bench<'_>,
        reported: Vec<Mutant>,
        others: Vec<Mutant>,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let original = &bench.original;
        let bytes = 2
            * (original.code.len() * size_of::<Instruction>() + original.slots.len() * size_of::<SlotInfo>())
            + original.elements.len() * size_of::<crate::ir::Element>();
        let (first, all) = (reported.len(), [reported, others].concat());
        let _memory = budget.reserve(bytes as u64 * all.len() as u64)?;
        let programs = mutate::with_each(bench.subject, &bench.request, &all, budget, |program| program);
        let programs = programs.into_iter().collect::<Result<Vec<_>, _>>()?;
        let reported = programs[..first].iter().flatten().count();
        let (list, programs) =
            all.into_iter().zip(programs).filter_map(|(mutant, it)| Some((mutant, it?))).unzip();
        Ok(Self { list, programs, reported, _memory })
    }
}

/// The first step after which a mutant's outputs are not those that the original would have recorded.
fn first_difference(
    bench: &Bench<'_>,
    expected: &Outcome,
    mutant: &Program,
    actual: &Outcome,
) -> Option<usize> {
    let differs = |&step: &usize| {
        (0..mutant.outputs.len()).any(|output| {
            let expected = expected.value(&bench.original, step, output);
            !bench.tolerances.agree(output, &expected, &actual.value(mutant, step, output))
        })
    };
    (expected != actual).then(|| (0..actual.steps).find(differs).or(actual.failure.map(|_| actual.steps)))?
}

impl Targets for Mutants {
    fn count(&self) -> usize {
        self.list.len()
    }

    fn reported(&self) -> usize {
        self.reported
    }

    fn hits(
        &self,
        bench: &Bench<'_>,
        tests: &[Test],
        goals: &[usize],
        budget: &Budget,
    ) -> Result<Vec<Vec<Hit>>, Stop> {
        let expected = bench.run(&bench.original, tests, budget)?;
        let of_goal = |&goal: &usize| {
            let mutant = &self.programs[goal];
            let outcomes = bench.run(mutant, tests, budget)?;
            let steps = expected
                .iter()
                .zip(&outcomes)
                .map(|(expected, actual)| first_difference(bench, expected, mutant, actual));
            Ok(steps.enumerate().filter_map(|(test, step)| Some(Hit { test, step: step? })).collect())
        };
        // The solver's threads replay one test at a time, while the pool's threads wait for them.
        if tests.len() == 1 {
            goals.iter().map(of_goal).collect()
        } else {
            goals.par_iter().map(of_goal).collect()
        }
    }

    fn program<'a>(&'a self, bench: &'a Bench<'_>) -> &'a Program {
        &bench.original
    }

    fn ask(&self, prover: &mut Prover<'_>, goal: usize) -> Result<Verdict, Stop> {
        prover.compare(&self.programs[goal])
    }
}

/// The goals of structural coverage.
pub struct Probes {
    pub program: Program,
    /// Each with the bits that one observation must have set.
    pub list: Vec<(Goal, Vec<usize>)>,
    /// Whether there are more data paths than those listed.
    pub is_partial: bool,
}

impl Probes {
    pub fn compile(bench: &Bench<'_>) -> Result<Program, Vec<Diagnostic>> {
        bench.subject.compile(&Request { probes: true, ..bench.request.clone() })
    }

    pub fn new(program: Program, budget: &Budget) -> Result<Self, Stop> {
        let unseen = Sightings::new(&program, []);
        let tallies = Criterion::ALL.iter().map(|&criterion| unseen.tally(criterion, MOST_GOALS, budget));
        let tallies = tallies.collect::<Result<Vec<_>, _>>()?;
        let is_partial = tallies.iter().any(|tally| tally.missing > tally.missing_goals.len() as u128);
        let with_bits = |goal: Goal| {
            let bits = match &program.probes[goal.probe.index()] {
                Probe::Network(points) => {
                    goal.route.iter().flat_map(|hop| hop.bits(points)).sorted().dedup().collect()
                }
                Probe::Mark(..) => Vec::new(),
            };
            (goal, bits)
        };
        let goals = tallies.into_iter().flat_map(|tally| tally.missing_goals).map(with_bits);
        let list = goals.unique_by(|(goal, bits)| (goal.probe, bits.clone())).collect();
        Ok(Self { program, list, is_partial })
    }

    fn is_met(&self, goal: usize, seen: &Seen) -> bool {
        seen.shows(self.list[goal].0.probe, &self.list[goal].1)
    }
}

impl Targets for Probes {
    fn count(&self) -> usize {
        self.list.len()
    }

    fn reported(&self) -> usize {
        self.list.len()
    }

    fn hits(
        &self,
        bench: &Bench<'_>,
        tests: &[Test],
        goals: &[usize],
        budget: &Budget,
    ) -> Result<Vec<Vec<Hit>>, Stop> {
        let outcomes = bench.run(&self.program, tests, budget)?;
        let of_goal = |&goal: &usize| {
            let met = outcomes.iter().enumerate().filter(|(_, outcome)| self.is_met(goal, &outcome.seen));
            met.filter_map(|(test, outcome)| Some(Hit { test, step: outcome.steps.checked_sub(1)? }))
                .collect()
        };
        Ok(goals.iter().map(of_goal).collect())
    }

    fn program<'a>(&'a self, _: &'a Bench<'_>) -> &'a Program {
        &self.program
    }

    fn ask(&self, prover: &mut Prover<'_>, goal: usize) -> Result<Verdict, Stop> {
        let (Goal { probe, .. }, bits) = &self.list[goal];
        prover.reach(&smt::Goal { probe: *probe, bits: bits.clone() })
    }
}
