//! How many mutants a schedule kills, beside the suite that it was made from.
//!
//! No proof is tried, so equivalent mutants count as survivors in both figures.

use itertools::Itertools;
use schemars::JsonSchema;
use serde::Serialize;

use super::schedule::{Check, Run};
use super::{Map, Schedule, Setup};
use crate::budget::{Budget, Stop};
use crate::harness::Verdict;
use crate::iec::Value;
use crate::ir::Program;
use crate::mutate::score::{Fate, fates};
use crate::mutate::{self, with_each};
use crate::sim::Outcome;

#[derive(Clone, Copy, Serialize, JsonSchema)]
pub struct Score {
    /// As `mutate` counts them, with any that are equivalent.
    pub mutants: usize,
    pub killed_by_suite: usize,
    /// By the checks that were written, in the timing that was written.
    pub killed: usize,
    /// Killed by the suite, but not by what was written.
    pub lost: usize,
}

/// As for a suite, a test that the program itself fails kills nothing.
pub fn score(setup: &Setup, schedule: &Schedule, map: &Map, budget: &Budget) -> Result<Score, Stop> {
    let mutants = mutate::list(setup.subject, &setup.job.program, mutate::BREADTH);
    let (mutants, before): (Vec<_>, Vec<_>) =
        fates(setup.job, &schedule.verdicts, mutants, budget).into_iter().unzip();
    let masks = map.masks(setup);
    let is_killed = |mutant: Program| {
        let outcomes = setup.simulate(&mutant, setup.cycle, schedule.runs.iter().map(Run::plan), budget)?;
        let mut runs = schedule.runs.iter().zip(&outcomes);
        let is_seen = |outcome: &Outcome, at: usize, check: &Check| match (
            masks[check.cell.output],
            &check.expected,
        ) {
            (Some(mask), Value::Int(word)) if at < outcome.steps => {
                !matches!(outcome.value(&mutant, at, check.cell.output), Value::Int(it) if (it ^ word) & mask == 0)
            }
            _ => true,
        };
        Ok(runs.any(|(run, outcome)| {
            run.changed(setup, &mutant, outcome).any(|(at, check)| {
                schedule.verdicts[check.cell.test] == Verdict::Passed && is_seen(outcome, at, check)
            })
        }))
    };
    let after = with_each(setup.subject, &setup.request, &mutants, budget, is_killed);
    let both = before.into_iter().zip(after).map(|(before, after)| match before {
        Fate::NotRun(stop) => Err(stop),
        _ => Ok((before != Fate::Survived, after?.unwrap_or(Ok(false))?)),
    });
    let both: Vec<(bool, bool)> = both.try_collect()?;
    Ok(Score {
        mutants: both.len(),
        killed_by_suite: both.iter().filter(|kills| kills.0).count(),
        killed: both.iter().filter(|kills| kills.1).count(),
        lost: both.iter().filter(|&&kills| kills == (true, false)).count(),
    })
}
