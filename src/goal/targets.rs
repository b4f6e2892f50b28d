//! The two kinds of goal, and how to tell that a test meets one.

use itertools::Itertools;
use rayon::prelude::*;

use super::bench::{Bench, run};
use crate::budget::{Budget, Reservation, Stop};
use crate::compile::Request;
use crate::coverage::{Criterion, Goal, Sightings};
use crate::diagnostic::Diagnostic;
use crate::ir::probe::Probe;
use crate::ir::{Instruction, Program, SlotInfo};
use crate::mutate::{self, Mutant};
use crate::sim::{Outcome, Plan, Seen};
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
pub trait Targets: Sync + Sized {
    fn count(&self) -> usize;

    /// For each of `goals`, the tests that meet it. The program has no run-time error in any of them.
    fn hits(
        &self,
        bench: &Bench<'_>,
        tests: &[Test],
        goals: &[usize],
        budget: &Budget,
    ) -> Result<Vec<Vec<Hit>>, Stop>;

    /// The program that the solver is asked about.
    fn program<'a>(&'a self, original: &'a Program) -> &'a Program;

    /// Just these goals, in this order, for a request that drives more. `None` if that does not compile.
    fn recompiled(
        &self,
        bench: &Bench<'_>,
        request: &Request,
        goals: &[usize],
        budget: &Budget,
    ) -> Result<Option<Self>, Stop>;

    fn ask(&self, prover: &mut Prover<'_>, goal: usize) -> Result<Verdict, Stop>;
}

pub struct Mutants {
    pub list: Vec<Mutant>,
    programs: Vec<Program>,
    _memory: Reservation,
}

impl Mutants {
    /// Those that compile.
    pub fn new(bench: &Bench<'_>, mutants: Vec<Mutant>, budget: &Budget) -> Result<Self, Stop> {
        Self::surviving(bench, mutants, &[], budget)
    }

    /// Those that compile, and that none of the tests kills.
    pub fn surviving(
        bench: &Bench<'_>,
        mutants: Vec<Mutant>,
        tests: &[Test],
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let bytes = bytes_of(&bench.original);
        let mut memory = budget.reserve(bytes * mutants.len() as u64)?;
        let mut tests = tests.to_vec();
        bench.drop_errors(&mut tests, budget)?;
        let baseline = Baseline::new(bench, &tests, budget)?;
        let survivor = |program: Program| {
            let survives = tests.is_empty() || baseline.hits(&program, budget)?.is_empty();
            Ok(survives.then_some(program))
        };
        let results = mutate::with_each(bench.subject, &bench.request, &mutants, budget, survivor);
        let (mut list, mut programs) = (Vec::new(), Vec::new());
        for (mutant, result) in mutants.into_iter().zip(results) {
            if let Some(program) = result?.transpose()?.flatten() {
                list.push(mutant);
                programs.push(program);
            }
        }
        memory.resize(bytes * list.len() as u64)?;
        Ok(Self { list, programs, _memory: memory })
    }
}

/// What a mutant of this program takes.
fn bytes_of(original: &Program) -> u64 {
    let growing =
        original.code.len() * size_of::<Instruction>() + original.slots.len() * size_of::<SlotInfo>();
    (2 * growing + original.elements.len() * size_of::<crate::ir::Element>()) as u64
}

/// Some tests, and what the original program makes of them.
struct Baseline<'a> {
    bench: &'a Bench<'a>,
    tests: &'a [Test],
    plan: Plan<'a>,
    outcomes: Vec<Outcome>,
}

impl<'a> Baseline<'a> {
    fn new(bench: &'a Bench<'a>, tests: &'a [Test], budget: &Budget) -> Result<Self, Stop> {
        let plan = bench.plan(&bench.original, tests);
        Ok(Self { bench, tests, outcomes: run(&plan, budget)?, plan })
    }

    fn hits(&self, mutant: &Program, budget: &Budget) -> Result<Vec<Hit>, Stop> {
        let plan = self.plan.for_program(mutant).unwrap_or_else(|| self.bench.plan(mutant, self.tests));
        let hit = |(test, (expected, actual))| {
            Some(Hit { test, step: first_difference(self.bench, expected, mutant, &actual)? })
        };
        Ok(self.outcomes.iter().zip(run(&plan, budget)?).enumerate().filter_map(hit).collect())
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
    let alike = expected.steps_alike(actual, mutant.outputs.len());
    (alike..actual.steps).find(differs).or(actual.failure.map(|_| actual.steps))
}

impl Targets for Mutants {
    fn count(&self) -> usize {
        self.list.len()
    }

    fn hits(
        &self,
        bench: &Bench<'_>,
        tests: &[Test],
        goals: &[usize],
        budget: &Budget,
    ) -> Result<Vec<Vec<Hit>>, Stop> {
        let baseline = Baseline::new(bench, tests, budget)?;
        let of_goal = |&goal: &usize| baseline.hits(&self.programs[goal], budget);
        // The solver's threads replay one test at a time, while the pool's threads wait for them.
        if tests.len() == 1 {
            goals.iter().map(of_goal).collect()
        } else {
            goals.par_iter().map(of_goal).collect()
        }
    }

    fn program<'a>(&'a self, original: &'a Program) -> &'a Program {
        original
    }

    fn recompiled(
        &self,
        bench: &Bench<'_>,
        request: &Request,
        goals: &[usize],
        budget: &Budget,
    ) -> Result<Option<Self>, Stop> {
        let list = goals.iter().map(|&goal| self.list[goal].clone()).collect_vec();
        let memory = budget.reserve(bytes_of(&bench.original) * list.len() as u64)?;
        let programs = mutate::with_each(bench.subject, request, &list, budget, |program| program);
        let programs: Option<Vec<_>> = programs.into_iter().collect::<Result<_, _>>()?;
        Ok(programs.map(|programs| Self { list, programs, _memory: memory }))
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

    fn program<'a>(&'a self, _: &'a Program) -> &'a Program {
        &self.program
    }

    fn recompiled(
        &self,
        bench: &Bench<'_>,
        request: &Request,
        goals: &[usize],
        _: &Budget,
    ) -> Result<Option<Self>, Stop> {
        let program = bench.subject.compile(&Request { probes: true, ..request.clone() }).ok();
        let list = goals.iter().map(|&goal| self.list[goal].clone()).collect();
        Ok(program.map(|program| Self { program, list, is_partial: self.is_partial }))
    }

    fn ask(&self, prover: &mut Prover<'_>, goal: usize) -> Result<Verdict, Stop> {
        let (Goal { probe, .. }, bits) = &self.list[goal];
        prover.reach(&smt::Goal { probe: *probe, bits: bits.clone() })
    }
}
