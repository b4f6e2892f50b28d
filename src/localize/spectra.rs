//! Counts, for each element, the failing and the passing checks that reach it.

use itertools::Itertools;
use rayon::prelude::*;
use schemars::JsonSchema;
use serde::Serialize;

use super::Spectrum;
use crate::budget::{Budget, Stop};
use crate::harness::{Mismatch, Verdict};
use crate::ir::{Fault, Program};
use crate::run::Job;
use crate::sim::{Guide, Outcome};
use crate::slice::{Moment, Set, Sets, Slicer, Tracer};

/// What one check is, and what it reaches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Reach {
    #[default]
    Slices,
    Execution,
}

/// A cell that is not met or, with no output, a run-time error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Miss {
    pub test: usize,
    pub step: usize,
    pub output: Option<usize>,
}

/// What a program makes of a suite.
pub struct Run {
    pub outcomes: Vec<Outcome>,
    pub verdicts: Vec<Verdict>,
    /// Ascending.
    pub misses: Vec<Miss>,
}

impl Run {
    pub fn new(job: &Job<'_>, program: &Program, budget: &Budget) -> Result<Self, Stop> {
        let (outcomes, stop) = job.binding.run(program, budget);
        stop.map_or(Ok(()), Err)?;
        let (mut verdicts, mut misses) = (Vec::new(), Vec::new());
        for (test, (steps, outcome)) in job.binding.tests.iter().zip(&outcomes).enumerate() {
            let (known, cells) = (misses.len(), job.oracle.mismatches(program, steps, outcome));
            misses.extend(cells.map(|Mismatch { step, output }| Miss { test, step, output: Some(output) }));
            let is_checked = steps.steps.iter().any(|step| job.oracle.checks(step.row) > 0);
            verdicts.push(Verdict::of(steps, outcome, is_checked.into(), misses.len() - known));
            misses.extend(outcome.failure.map(|_| Miss { test, step: outcome.steps, output: None }));
        }
        Ok(Self { outcomes, verdicts, misses })
    }

    pub fn has(&self, miss: Miss) -> bool {
        self.misses.binary_search(&miss).is_ok()
    }

    pub fn loops_endlessly(&self) -> bool {
        self.outcomes.iter().any(loops_endlessly)
    }

    pub fn count(&self, verdicts: &[Verdict]) -> usize {
        self.verdicts.iter().filter(|verdict| verdicts.contains(verdict)).count()
    }
}

pub fn loops_endlessly(outcome: &Outcome) -> bool {
    outcome.failure.is_some_and(|failure| failure.fault == Fault::EndlessLoop)
}

pub struct Spectra {
    /// Each failing check with what it reaches. A whole test goes by its first miss.
    pub failing: Vec<(Miss, Set)>,
    pub passing: u64,
    /// By element: the passing checks that reach it.
    passing_reach: Vec<u64>,
}

impl Spectra {
    /// `run` is that of the slicer's program, with or without its traces.
    pub fn gather(
        job: &Job<'_>,
        run: &Run,
        slicer: &Slicer<'_>,
        reach: Reach,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let tests = &job.binding.tests;
        let steps: usize = tests.iter().map(|test| test.steps.len()).sum();
        let kept = run.misses.len() * (slicer.elements.len() / 8 + 64);
        let tracers = slicer.tracer_bytes() * rayon::current_num_threads() as u64;
        let _memory = budget.reserve(kept as u64 + tracers + steps as u64 * job.binding.bytes_per_step())?;
        let plan = job.binding.plan(slicer.program);
        let guide = Guide::new(&plan);
        let empty =
            || Self { failing: Vec::new(), passing: 0, passing_reach: vec![0; slicer.elements.len()] };
        let add_test = |mut spectra: Self, test: usize| {
            budget.report("slicing", test as u64, tests.len() as u64);
            budget.check()?;
            let visit = |moment, sets: &Sets<'_>| {
                match moment {
                    _ if reach == Reach::Execution => {}
                    Moment::Step(step) => {
                        let row = tests[test].steps[step].row;
                        let outputs = 0..job.binding.outputs.len();
                        for output in outputs.filter(|&output| job.oracle.expected(row, output).is_some()) {
                            let miss = Miss { test, step, output: Some(output) };
                            // The cells after a run-time error have no verdict.
                            if step < run.outcomes[test].steps {
                                spectra.add(Some(miss).filter(|&miss| run.has(miss)), sets.of_output(output));
                            }
                        }
                    }
                    Moment::Error(set) => {
                        let miss = Miss { test, step: run.outcomes[test].steps, output: None };
                        spectra.failing.extend(run.has(miss).then_some((miss, set)));
                    }
                }
                true
            };
            let mut tracer = Tracer::new(slicer, visit);
            guide.lead(test, &mut tracer, budget)?;
            let ran = tracer.into_ran();
            if reach == Reach::Execution {
                let first = run.misses.get(run.misses.partition_point(|miss| miss.test < test));
                spectra.add(first.copied().filter(|miss| miss.test == test), ran);
            }
            Ok(spectra)
        };
        let judged =
            (0..tests.len()).into_par_iter().filter(|&test| run.verdicts[test] != Verdict::Unchecked);
        judged.try_fold(empty, add_test).try_reduce(empty, |mut all, more| {
            all.failing.extend(more.failing);
            all.passing += more.passing;
            all.passing_reach.iter_mut().zip(more.passing_reach).for_each(|(sum, more)| *sum += more);
            Ok(all)
        })
    }

    fn add(&mut self, miss: Option<Miss>, reached: Set) {
        if let Some(miss) = miss {
            return self.failing.push((miss, reached));
        }
        self.passing += 1;
        reached.iter().for_each(|element| self.passing_reach[element] += 1);
    }

    /// By element.
    pub fn all(&self) -> Vec<Spectrum> {
        self.of(&(0..self.failing.len()).collect_vec())
    }

    /// The same, as if only the failing checks at these positions had been made.
    pub fn of(&self, checks: &[usize]) -> Vec<Spectrum> {
        let mut reach = vec![0; self.passing_reach.len()];
        checks.iter().flat_map(|&check| self.failing[check].1.iter()).for_each(|element| reach[element] += 1);
        let spectrum = |(ef, &ep)| Spectrum { ef, ep, nf: checks.len() as u64 - ef, np: self.passing - ep };
        reach.into_iter().zip(&self.passing_reach).map(spectrum).collect()
    }
}
