//! Moves checks clear of timer edges, and makes steps long enough for the rig.
//!
//! Invariant: a check that stays has the verdict that it has in the suite, through the whole settling time, and
//! also if every timer expires a margin early or a margin late.

use std::cmp::Reverse;

use itertools::Itertools;

use super::schedule::{Cell, Reason, Run};
use super::{Schedule, Setup};
use crate::budget::{Budget, Stop};
use crate::derive::logic::Timing;
use crate::ir::{Binary, Instruction, IntKind, Kind, Op, Program, Relation, Slot, SlotInfo};

const LONG: Kind = Kind::Int(IntKind::LONG);
/// The most scans of a settling time at which a value is looked at, beside its first.
const SAMPLES: u64 = 8;
/// The changes of a hold that are tried, in half margins.
const CHANGES: std::ops::RangeInclusive<i64> = -6..=8;
/// How many steps before a check may be changed for its sake.
const STEPS_BACK: usize = 2;
const STEPS_TOGETHER: usize = 4;
/// The steps that the search may simulate. After that, a check that is not clear is dropped.
const EFFORT: usize = 4_000_000;

/// Runs steps on the program as it is, and with its timers early and late.
pub(super) struct Prover<'a> {
    setup: &'a Setup<'a>,
    /// Each with its cycle. The first is the program as it is.
    programs: Vec<(Program, i64)>,
    settle: u64,
    budget: &'a Budget,
}

/// A run with other holds, and what came of it.
pub(super) struct Trial {
    holds: Vec<u64>,
    /// The steps before any run-time error.
    pub reached: usize,
    /// In the order of the suite.
    pub flaws: Vec<Flaw>,
}

/// A check that would not keep its verdict, with its step of the run.
type Flaw = (Cell, usize, Reason);

impl Schedule {
    /// Call it before the tests are chained.
    pub fn retime(&mut self, setup: &Setup, budget: &Budget) -> Result<(), Stop> {
        let least = setup.rig.least_scans(setup.cycle);
        (self.is_exact, self.settle) = (false, setup.rig.settle_scans(setup.cycle));
        self.lengthened = self.steps().filter(|step| step.scans < least).count();
        let prover = Prover::new(setup, self, budget);
        let holds = |run: &Run| run.steps.iter().map(|step| step.scans.max(least)).collect_vec();
        let trials = prover.try_out(self.runs.iter().map(|run| (run, holds(run))).collect())?;
        let (mut effort, mut flaws, mut reached) = (EFFORT, Vec::new(), Vec::new());
        for (run, first) in self.runs.iter_mut().zip(trials) {
            let (usual, unclear) = (first.holds.clone(), first.flaws.iter().map(|it| it.0).collect_vec());
            let best = prover.improve(run, first, least, &mut effort)?;
            run.steps.iter_mut().zip(&best.holds).for_each(|(step, &scans)| step.scans = scans);
            for ((start, step), usual) in run.timed().zip(usual) {
                let cells = step.checks.iter().map(|check| check.cell);
                let moved = cells.filter(|cell| step.scans != usual || unclear.binary_search(cell).is_ok());
                self.moved.extend(moved.map(|cell| (cell, start + step.scans - 1, step.scans)));
            }
            reached.push(best.reached);
            flaws.extend(best.flaws);
        }
        self.cut(reached.into_iter());
        self.drop_checks(|cell| flaws.binary_search_by_key(&cell, |it| it.0).ok().map(|at| flaws[at].2));
        Ok(())
    }
}

impl<'a> Prover<'a> {
    pub fn new(setup: &'a Setup<'a>, schedule: &Schedule, budget: &'a Budget) -> Self {
        let (program, cycle) = (&setup.program, setup.cycle);
        let mut programs = vec![(program.clone(), cycle)];
        if !schedule.is_exact {
            let (timers, margin) =
                (Timing::of(program, cycle, &[]).timers, setup.time(schedule.settle.max(1)));
            // A cycle that is a nanosecond off shows every value that is taken from the clock.
            programs.push((skewed(program, &timers, margin), cycle + 1));
            programs.push((skewed(program, &timers, cycle / 2 - margin), (cycle - 1).max(1)));
        }
        Self { setup, programs, settle: schedule.settle, budget }
    }

    /// Step by step, takes the least change that clears more checks.
    fn improve(&self, run: &Run, mut best: Trial, least: u64, effort: &mut usize) -> Result<Trial, Stop> {
        let mut from = 0;
        while let Some(at) = best.flaws.iter().map(|flaw| flaw.1).find(|&at| at >= from) {
            let candidates = self.candidates(run, &best.holds, at, least);
            let Some(left) = effort.checked_sub(candidates.len() * run.steps.len()) else { break };
            *effort = left;
            let merit = |trial: &Trial| {
                (Reverse(trial.reached), trial.flaws.iter().filter(|flaw| flaw.1 <= at).count())
            };
            let trials = self.try_out(candidates.into_iter().map(|holds| (run, holds)).collect())?;
            match trials.into_iter().min_by_key(merit).filter(|trial| merit(trial) < merit(&best)) {
                // Going back to an earlier step could undo this change, and so on for ever.
                Some(better) => (best, from) = (better, at),
                None => from = at + 1,
            }
        }
        Ok(best)
    }

    /// Other holds, from the likeliest: of the step itself, of one before it, and of the last long steps together.
    fn candidates(&self, run: &Run, holds: &[u64], at: usize, least: u64) -> Vec<Vec<u64>> {
        let unit = self.settle.max(1).div_ceil(2) as i64;
        let drift: i64 = (0..at).map(|step| holds[step] as i64 - run.steps[step].scans as i64).sum();
        let earlier = (at.saturating_sub(STEPS_BACK)..at).rev().map(|step| (vec![step], 0));
        let long = (0..=at).rev().filter(|&step| holds[step] > least).take(STEPS_TOGETHER).collect_vec();
        let together = (2..=long.len()).map(|count| (long[..count].to_vec(), 0));
        let bases = [(vec![at], 0), (vec![at], -drift)].into_iter().chain(earlier).chain(together);
        let changed = |((steps, base), change): ((Vec<usize>, i64), i64)| {
            let mut changed = holds.to_vec();
            for step in steps {
                changed[step] =
                    holds[step].checked_add_signed(base + change * unit).filter(|&it| it >= least)?;
            }
            Some(changed).filter(|changed| changed != holds)
        };
        let changes = CHANGES.sorted_by_key(|change| change.abs());
        bases.cartesian_product(changes).filter_map(changed).unique().collect()
    }

    pub fn try_out(&self, runs: Vec<(&Run, Vec<u64>)>) -> Result<Vec<Trial>, Stop> {
        let samples = self.settle.min(SAMPLES);
        let mut found = vec![(usize::MAX, Vec::new()); runs.len()];
        for (index, (program, cycle)) in self.programs.iter().enumerate() {
            let plans = runs.iter().map(|(run, holds)| {
                let steps = run.steps.iter().zip(holds);
                steps.flat_map(|(step, &scans)| self.parts(scans).map(|scans| (scans, &*step.cells)))
            });
            let outcomes = self.setup.simulate(program, *cycle, plans, self.budget)?;
            let reason = if index == 0 { Reason::TooBrief } else { Reason::TimerEdge };
            for ((run, _), outcome, (reached, flaws)) in itertools::izip!(&runs, &outcomes, &mut found) {
                let parts = samples as usize + 1;
                if index == 0 {
                    *reached = outcome.steps / parts;
                }
                for (at, step) in run.steps.iter().enumerate() {
                    let flawed = step.checks.iter().filter(|check| {
                        (at * parts..(at + 1) * parts).any(|part| {
                            let value = || outcome.value(program, part, check.cell.output);
                            part >= outcome.steps || !check.is_kept_by(self.setup, &value())
                        })
                    });
                    flaws.extend(flawed.map(|check| (check.cell, at, reason)));
                }
            }
        }
        let trial = |((_, holds), (reached, mut flaws)): (_, (usize, Vec<Flaw>))| {
            flaws.sort_by_key(|flaw| flaw.0);
            flaws.dedup_by_key(|flaw| flaw.0);
            Trial { holds, reached, flaws }
        };
        Ok(runs.into_iter().zip(found).map(trial).collect())
    }

    /// A hold, cut so that a reading follows each of some scans of the settling time.
    fn parts(&self, scans: u64) -> impl Iterator<Item = u64> + use<> {
        let (settle, samples) = (self.settle, self.settle.min(SAMPLES));
        let within = (0..samples).map(move |part| settle / samples + u64::from(part < settle % samples));
        std::iter::once(scans - settle).chain(within)
    }
}

/// Each time that is compared with a preset seems greater by `skew`, while it runs.
fn skewed(original: &Program, timers: &[(usize, bool)], skew: i64) -> Program {
    let mut program = Program { code: Vec::new(), ..original.clone() };
    for (at, Instruction { op, element }) in original.code.iter().enumerate() {
        let mut ops = vec![op.clone()];
        if let (Ok(timer), &Op::Compare { relation, to, left, right }) =
            (timers.binary_search_by_key(&at, |timer| timer.0), op)
        {
            let slots = [(LONG, skew), (LONG, 0), (LONG, 0), (LONG, 0), (Kind::Bool, 0)];
            let [by, before, skewed, seen, runs] = slots.map(|(kind, initial)| {
                program.slots.push(SlotInfo { kind, initial, constant: false });
                Slot(program.slots.len() as u32 - 1)
            });
            let (time, left, right) = if timers[timer].1 { (right, left, seen) } else { (left, seen, right) };
            ops = vec![
                Op::Compare { relation: Relation::Lt, to: runs, left: before, right: time },
                Op::Copy { to: before, from: time },
                Op::Binary { op: Binary::Add, to: skewed, left: time, right: by },
                Op::Select { to: seen, when: runs, then: skewed, otherwise: time },
                Op::Compare { relation, to, left, right },
            ];
        }
        program.code.extend(ops.into_iter().map(|op| Instruction { op, element: *element }));
    }
    program
}
