//! Which mutants a suite kills.
//!
//! Invariant: a kill is a test that passes on the program and misses one of its own checked cells on the mutant.

use super::{Mutant, with_each};
use crate::budget::{Budget, Stop};
use crate::harness::Verdict;
use crate::ir::Program;
use crate::run::Job;
use crate::sim::{self, Outcome};
use crate::suite::Test;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// First by this test of the suite.
    Killed(usize),
    Survived,
    NotRun(Stop),
}

/// A run-time error counts only if it keeps a checked cell from being reached.
fn fails(job: &Job<'_>, mutant: &Program, test: &Test, outcome: &Outcome) -> bool {
    let mut unreached = test.steps[outcome.steps..].iter();
    job.oracle.mismatches(mutant, test, outcome).next().is_some()
        || outcome.failure.is_some() && unreached.any(|step| job.oracle.checks(step.row) > 0)
}

/// `verdicts` are those of the tests on the program itself. Edits that do not compile are left out.
pub fn fates(
    job: &Job<'_>,
    verdicts: &[Verdict],
    mutants: Vec<Mutant>,
    budget: &Budget,
) -> Vec<(Mutant, Fate)> {
    let plan = job.binding.plan(&job.program);
    let fate = |mutant: Program| {
        let (outcomes, stop) = match plan.for_program(&mutant) {
            Some(plan) => sim::run(&plan, budget),
            None => job.binding.run(&mutant, budget),
        };
        let mut tests = itertools::izip!(&job.binding.tests, &outcomes, verdicts);
        let killer = tests.position(|(test, outcome, &verdict)| {
            verdict == Verdict::Passed && fails(job, &mutant, test, outcome)
        });
        killer.map_or(stop.map_or(Fate::Survived, Fate::NotRun), Fate::Killed)
    };
    let fates = with_each(job.subject, &job.binding.request, &mutants, budget, fate);
    let known = |(mutant, fate): (Mutant, Result<_, _>)| {
        Some((mutant, fate.unwrap_or_else(|stop| Some(Fate::NotRun(stop)))?))
    };
    mutants.into_iter().zip(fates).filter_map(known).collect()
}
