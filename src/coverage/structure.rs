//! Which goals of the structural criteria a set of tests has met, worked out from what each test showed.
//!
//! A test that a run-time error ends counts up to the error, without the data paths of the calls that it
//! breaks off.
//!
//! Invariant: a goal is one probe and some of its bits, and it is met when one observation has them all set.
//! So any set of tests can be measured without a second run, and the AND of those slots states it to a solver.

use rustc_hash::{FxHashMap, FxHashSet};

use super::paths::{self, Route};
use crate::budget::{Budget, Stop};
use crate::ir::probe::{Aim, Probe};
use crate::ir::{Op, ProbeId, Program, Slot};
use crate::sim::{Pattern, Seen};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Criterion {
    Statements,
    Decisions,
    Mcdc,
    Bc,
    Icc,
    Ccc,
    Steps,
    Transitions,
    Timers,
}

impl Criterion {
    pub const ALL: [Self; 9] = {
        use Criterion::*;
        [Statements, Decisions, Mcdc, Bc, Icc, Ccc, Steps, Transitions, Timers]
    };

    fn of(aim: Aim) -> Self {
        match aim {
            Aim::Runs => Self::Statements,
            Aim::Decision(_) | Aim::Chosen | Aim::Unmatched => Self::Decisions,
            Aim::Condition(_) => Self::Mcdc,
            Aim::Active => Self::Steps,
            Aim::Fires => Self::Transitions,
            Aim::Expires | Aim::CutShort | Aim::OutlastsInput => Self::Timers,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Goal {
    pub probe: ProbeId,
    /// Through a `Probe::Network`. Empty for a `Probe::Mark`.
    pub route: Route,
}

/// The goals of one criterion. A count that would not fit stays at the greatest number.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    pub covered: u128,
    pub missing: u128,
    /// Constants or a jump that is always taken rule these out. Others may be out of reach too.
    pub impossible: u128,
    /// Some of the missing goals may be covered, or a count did not fit.
    pub inexact: bool,
    /// The first of each.
    pub missing_goals: Vec<Goal>,
    pub impossible_goals: Vec<Goal>,
}

/// What some tests have shown to the probes of a program.
pub struct Sightings<'a> {
    program: &'a Program,
    /// By probe: the bits that no constant keeps clear. `None` if it can never be observed.
    possible: Vec<Option<Pattern>>,
    observed: Vec<bool>,
    /// By probe, distinct and in order.
    patterns: Vec<Vec<&'a Pattern>>,
}

impl<'a> Sightings<'a> {
    pub fn new(program: &'a Program, tests: impl IntoIterator<Item = &'a Seen>) -> Self {
        let count = program.probes.len();
        let (mut observed, mut distinct) = (vec![false; count], vec![FxHashSet::default(); count]);
        for seen in tests {
            observed.iter_mut().enumerate().for_each(|(probe, observed)| *observed |= seen.probes.has(probe));
            for (probe, pattern) in &seen.patterns {
                distinct[probe.index()].insert(pattern);
            }
        }
        let mut patterns: Vec<Vec<_>> = distinct.into_iter().map(Vec::from_iter).collect();
        patterns.iter_mut().for_each(|patterns| patterns.sort_unstable());
        Self { program, possible: possible_bits(program), observed, patterns }
    }

    /// Counts all the goals, and lists up to `listed` of the missing ones and of the impossible ones.
    pub fn tally(&self, criterion: Criterion, listed: usize, budget: &Budget) -> Result<Tally, Stop> {
        let (mut tally, mut marks) = (Tally::default(), Vec::new());
        let follows_paths = matches!(criterion, Criterion::Bc | Criterion::Icc | Criterion::Ccc);
        for (id, probe) in (0..).map(ProbeId).zip(&self.program.probes) {
            match probe {
                Probe::Mark(part, aim) if Criterion::of(*aim) == criterion => {
                    marks.push((part.span, *aim, id))
                }
                Probe::Network(points) if follows_paths => {
                    let possible = self.possible[id.index()].clone().unwrap_or_default();
                    let network =
                        paths::Network { probe: id, points, possible, seen: &self.patterns[id.index()] };
                    network.count(criterion, paths::EFFORT, listed, &mut tally, budget)?;
                }
                _ => {}
            }
        }
        marks.sort_unstable();
        for (.., probe) in marks {
            let (count, goals) = match (self.observed[probe.index()], &self.possible[probe.index()]) {
                (true, _) => {
                    tally.covered += 1;
                    continue;
                }
                (false, Some(_)) => (&mut tally.missing, &mut tally.missing_goals),
                (false, None) => (&mut tally.impossible, &mut tally.impossible_goals),
            };
            *count += 1;
            if goals.len() < listed {
                goals.push(Goal { probe, route: Route::default() });
            }
        }
        Ok(tally)
    }
}

fn possible_bits(program: &Program) -> Vec<Option<Pattern>> {
    let may_be = |slot: Slot, value: bool| !program[slot].constant || (program[slot].initial != 0) == value;
    let labels = program.code.iter().enumerate().filter_map(|(at, instruction)| match instruction.op {
        Op::Label(label) => Some((label, at)),
        _ => None,
    });
    let labels: FxHashMap<_, _> = labels.collect();
    let mut possible: Vec<Option<Pattern>> = vec![None; program.probes.len()];
    let (mut reached, mut pending) = (vec![false; program.code.len()], vec![0]);
    while let Some(at) = pending.pop() {
        if reached.get_mut(at).is_none_or(|reached| std::mem::replace(reached, true)) {
            continue;
        }
        match program.code[at].op {
            Op::Jump { when, is, target } => {
                pending.extend(labels.get(&target).filter(|_| may_be(when, is)));
                if !may_be(when, !is) {
                    continue;
                }
            }
            Op::Observe { probe, when, ref bits } if may_be(when, true) => {
                let earlier = possible[probe.index()].take().unwrap_or_default();
                let may_be_set = |bit: usize| earlier.has(bit) || may_be(bits[bit], true);
                possible[probe.index()] = Some(Pattern::new(bits.len(), may_be_set));
            }
            _ => {}
        }
        pending.push(at + 1);
    }
    possible
}
