//! Tries one edit: first on the start of a few failing tests, and only if that helps on the whole suite.

use std::cmp::Ordering;

use itertools::Itertools;

use super::{Miss, Run};
use crate::budget::{Budget, Stop};
use crate::iec::Value;
use crate::ir::Program;
use crate::mutate::Mutant;
use crate::mutate::mend::Compile;
use crate::run::Job;
use crate::sim::{self, Outcome, Plan};
use crate::suite::Step;

/// The simulator runs this few one by one, which costs less than its rows of lanes.
const MOST_SAMPLES: usize = 3;

/// Effort is counted in instructions that one lane runs. These are the costs of one instruction otherwise.
const COMPILE_COST: u64 = 250;
const ROW_COST: u64 = 3;

/// Of a test that runs up to the limit on loops.
const ENDLESS_COST: u64 = 10_000_000;

/// A longer hold is mostly skipped.
const LONGEST_HOLD: u64 = 100;

/// An edit that sets some of the failures right.
#[derive(Clone, Debug)]
pub struct Mend {
    pub element: usize,
    pub mutant: Mutant,
    /// Ascending.
    pub mended: Vec<Miss>,
    /// The failures that stay.
    pub left: usize,
    /// The new failures.
    pub broken: usize,
    /// The tests that then fail.
    pub failed_tests: usize,
    /// The outputs of which it mends every failure. `None` stands for the run-time errors.
    pub cleared: Vec<Option<usize>>,
}

impl Mend {
    pub fn is_whole(&self) -> bool {
        self.left + self.broken == 0
    }

    /// Whether it mends all of these, and breaks nothing.
    pub fn settles(&self, misses: &[Miss]) -> bool {
        self.broken == 0 && misses.iter().all(|miss| self.mended.binary_search(miss).is_ok())
    }

    /// Ochiai's measure of how well the checks that it changes match those that fail. 1 only if it is whole.
    pub fn merit(&self) -> f64 {
        let mended = self.mended.len() as f64;
        super::formula::finite(mended / ((mended + self.left as f64) * (mended + self.broken as f64)).sqrt())
    }
}

/// What an edit must do on the samples to be tried on the whole suite.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Screen {
    /// Mend one.
    Any,
    /// Mend them all, and break no check on the way. This is for the many unlikely edits.
    All,
}

#[derive(Default)]
pub struct Tried {
    pub mend: Option<Mend>,
    /// Whether it mends all the wanted failures, and breaks nothing.
    pub settles: bool,
    /// Whether no wanted failure is left that errs to the same side as before.
    pub goes_far_enough: bool,
    pub cost: u64,
}

pub struct Trial<'a> {
    pub job: &'a Job<'a>,
    run: &'a Run,
    budget: &'a Budget,
    /// The failures that are to be mended.
    wanted: Vec<Miss>,
    /// Early ones of those, of different outputs where there are such.
    pub samples: Vec<Miss>,
    /// In scans.
    sample_cost: u64,
    suite_cost: u64,
}

fn scans(steps: &[Step]) -> u64 {
    steps.iter().map(|step| step.hold_scans.min(LONGEST_HOLD)).sum()
}

impl<'a> Trial<'a> {
    pub fn new(job: &'a Job<'a>, run: &'a Run, wanted: Vec<Miss>, budget: &'a Budget) -> Self {
        let tests = &job.binding.tests;
        let cost = |miss: &Miss| scans(&tests[miss.test].steps[..=miss.step]);
        let firsts = wanted.iter().copied().unique_by(|miss| (miss.test, miss.output));
        let firsts = firsts.sorted_by_cached_key(cost).collect_vec();
        let varied = firsts.iter().unique_by(|miss| miss.output).chain(&firsts);
        let samples = varied.unique_by(|miss| miss.test).take(MOST_SAMPLES).copied().collect_vec();
        let (longest, all) =
            tests.iter().map(|it| scans(&it.steps)).fold((0, 0), |(a, b), it| (it.max(a), b + it));
        let (sample_cost, suite_cost) = (samples.iter().map(cost).sum(), ROW_COST * longest.max(all / 32));
        Self { job, run, budget, wanted, samples, sample_cost, suite_cost }
    }

    /// `None` if the check is met. Otherwise the side to which it errs, which only a number has.
    fn error(&self, miss: Miss, program: &Program, outcome: &Outcome) -> Option<Ordering> {
        let (Some(output), true) = (miss.output, outcome.steps > miss.step) else {
            return (outcome.steps <= miss.step).then_some(Ordering::Equal);
        };
        let row = self.job.binding.tests[miss.test].steps[miss.step].row;
        let actual = outcome.value(program, miss.step, output);
        let expected =
            self.job.oracle.expected(row, output).filter(|it| !self.job.oracle.agree(output, it, &actual))?;
        Some(match (&actual, expected) {
            (Value::Int(actual), Value::Int(expected)) => actual.cmp(expected),
            (Value::Time(actual), Value::Time(expected)) => actual.cmp(expected),
            (Value::Real(actual), Value::Real(expected)) => actual.total_cmp(expected),
            _ => Ordering::Equal,
        })
    }

    fn stays(&self, miss: Miss, error: Option<Ordering>) -> bool {
        let before = self.error(miss, &self.job.program, &self.run.outcomes[miss.test]);
        error == before || error == Some(Ordering::Equal)
    }

    /// Whether a check that passed now fails, as far as the test of `sample` was run.
    fn breaks(&self, sample: Miss, program: &Program, outcome: &Outcome) -> bool {
        let mut cells = self.job.oracle.mismatches(program, &self.job.binding.tests[sample.test], outcome);
        cells.any(|it| !self.run.has(Miss { step: it.step, output: Some(it.output), ..sample }))
    }

    pub fn of(
        &self,
        element: usize,
        mutant: &Mutant,
        screen: Screen,
        compile: &mut Compile<'_>,
    ) -> Result<Tried, Stop> {
        self.budget.check()?;
        let (binding, size) = (&self.job.binding, self.job.program.code.len() as u64);
        let mut tried = Tried { cost: size * COMPILE_COST, ..Tried::default() };
        let Some(program) = compile(mutant) else { return Ok(tried) };
        let mut plan = Plan::new(&program, binding.cycle);
        for miss in &self.samples {
            plan.start_test();
            let steps = &binding.tests[miss.test].steps[..=miss.step];
            steps.iter().for_each(|step| plan.add_step(step.hold_scans, binding.stimulus(step.row)));
        }
        let (outcomes, stop) = sim::run(&plan, self.budget);
        stop.map_or(Ok(()), Err)?;
        tried.cost += size * self.sample_cost;
        if outcomes.iter().any(super::spectra::loops_endlessly) {
            // The whole suite would run up to the limit on loops in every test.
            tried.cost += ENDLESS_COST;
            return Ok(tried);
        }
        let errors =
            self.samples.iter().zip(&outcomes).map(|(&miss, it)| (miss, self.error(miss, &program, it)));
        let errors = errors.collect_vec();
        tried.goes_far_enough = !errors.iter().any(|&(miss, error)| self.stays(miss, error));
        let helps = match screen {
            Screen::Any => errors.iter().any(|(_, error)| error.is_none()),
            Screen::All => (errors.iter().zip(&outcomes))
                .all(|(&(miss, error), outcome)| error.is_none() && !self.breaks(miss, &program, outcome)),
        };
        if !helps {
            return Ok(tried);
        }

        let run = Run::new(self.job, &program, self.budget)?;
        tried.cost += size * self.suite_cost;
        let error = |miss: Miss| self.error(miss, &program, &run.outcomes[miss.test]);
        tried.goes_far_enough &= !self.wanted.iter().any(|&miss| self.stays(miss, error(miss)));
        let (mended, left): (Vec<Miss>, Vec<Miss>) =
            self.run.misses.iter().partition(|&&miss| error(miss).is_none());
        let outputs = mended.iter().map(|miss| miss.output).unique();
        let mend = Mend {
            element,
            mutant: mutant.clone(),
            cleared: outputs.filter(|&output| left.iter().all(|miss| miss.output != output)).collect(),
            mended,
            left: left.len(),
            broken: run.misses.iter().filter(|&&miss| !self.run.has(miss)).count(),
            failed_tests: run.misses.iter().map(|miss| miss.test).dedup().count(),
        };
        (tried.settles, tried.mend) = (mend.settles(&self.wanted), Some(mend));
        Ok(tried)
    }
}
