//! Finds the statement that ties an output to the cycle: a count of scans, or a time that must fall on a scan.
//!
//! A program that measures time is also a little different at each cycle, but has no such statement.

use itertools::Itertools;
use petgraph::algo::kosaraju_scc;
use petgraph::graphmap::DiGraphMap;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::check::flow::{calculation, carried, constant, numbers_from, written};
use crate::diff::reach::reached;
use crate::iec::{Elementary, SECOND, Value};
use crate::ir::{Binary, ElementId, Instruction, IntKind, Kind, Op, Output, Patch, Program, Relation, Slot};
use crate::sim::Outcome;

/// No more variables are watched, since each adds to every scan.
const MOST_COUNTERS: usize = 128;

/// With inputs held, a count of events does not change in so many scans that follow a change.
const BUSY_SCANS: i128 = 3;

/// Rounding each period of a timer up to a scan changes a count of its pulses by less than this share.
const DRIFT: f64 = 0.15;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    CountsScans(ElementId),
    CountsPulses(ElementId),
    NeedsInstant(ElementId),
    /// The output does not depend on the clock, so it can only go by scans.
    HasNoClock,
}

impl Cause {
    pub fn element(self) -> Option<ElementId> {
        match self {
            Self::CountsScans(at) | Self::CountsPulses(at) | Self::NeedsInstant(at) => Some(at),
            Self::HasNoClock => None,
        }
    }

    pub fn remark(self) -> &'static str {
        match self {
            Self::CountsScans(_) => "this takes a step in each scan, however long that is",
            Self::CountsPulses(_) => "this counts periods, each of which is rounded up to whole scans",
            Self::NeedsInstant(_) => "this needs a time to fall on a scan",
            Self::HasNoClock => "the program goes by scans, and not by a timer",
        }
    }
}

/// A place in the program, and for each output whether it depends on that.
struct Suspect {
    element: ElementId,
    reaches: Vec<bool>,
}

/// How a counter has changed in one run.
#[derive(Clone, Copy)]
pub struct Tally {
    changes: i128,
    /// Those that came a scan after another.
    busy: i128,
}

pub struct Pace {
    /// The user's program, with two more outputs for each counter.
    pub program: Program,
    counters: Vec<Suspect>,
    instants: Vec<Suspect>,
    is_clocked: Vec<bool>,
}

impl Pace {
    /// A range of times that is narrower than `longest_cycle` can lie between two scans.
    pub fn new(program: Program, longest_cycle: i64) -> Self {
        let timed = numbers_from(&program, &program.code, [Slot::CLOCK]);
        // Each entry of an array of counts has the same element.
        let mut known = FxHashMap::<ElementId, Vec<bool>>::default();
        let mut suspect = |element| {
            let reaches =
                known.entry(element).or_insert_with(|| reached(&program, |it| *it == program[element]));
            Suspect { element, reaches: reaches.clone() }
        };
        let counters = counters(&program, &timed).into_iter().map(|it| (it, suspect(it.element)));
        let (watched, counters): (Vec<_>, Vec<_>) =
            counters.filter(|it| it.1.reaches.contains(&true)).take(MOST_COUNTERS).unzip();
        let instants = instants(&program, &timed, longest_cycle).into_iter().map(suspect).collect();
        let clocks = program.code.iter().filter(|it| carried(&it.op).contains(&Slot::CLOCK));
        let clocks = FxHashSet::from_iter(clocks.map(|it| &program[it.element]));
        let is_clocked = reached(&program, |it| clocks.contains(it));
        let mut patch = Patch::extending(program);
        watched.into_iter().for_each(|counter| watch(&mut patch, counter));
        Self { program: patch.finish(), counters, instants, is_clocked }
    }

    /// How many outputs are the user's.
    pub fn outputs(&self) -> usize {
        self.is_clocked.len()
    }

    /// Whether any output may have a cause other than these.
    pub fn has_suspects(&self, told: &[Cause]) -> bool {
        let is_open = |output: usize| {
            let suspects = self.counters.iter().chain(&self.instants).filter(|it| it.reaches[output]);
            let are_told = suspects.map(|it| told.iter().any(|cause| cause.element() == Some(it.element)));
            let are_told = are_told.collect_vec();
            are_told.contains(&false)
                || (are_told.is_empty() && !self.is_clocked[output] && !told.contains(&Cause::HasNoClock))
        };
        (0..self.outputs()).any(is_open)
    }

    /// For each counter, up to the end of a step.
    pub fn tallies(&self, outcome: &Outcome, step: usize) -> Vec<Tally> {
        let count = |output| match outcome.value(&self.program, step, output) {
            Value::Int(count) => count,
            _ => 0,
        };
        let counts = (self.outputs()..self.program.outputs.len()).map(count);
        counts.tuples().map(|(changes, busy)| Tally { changes, busy }).collect()
    }

    /// What may make an output differ between two runs with these tallies, the likeliest first.
    pub fn causes(&self, output: usize, [own, other]: [&[Tally]; 2]) -> Vec<Cause> {
        let counters = |sort: [bool; 2]| {
            let is_busy = |own: Tally, other: Tally| own.busy.max(other.busy) >= BUSY_SCANS;
            let all = itertools::izip!(&self.counters, own, other).filter(move |&(it, &own, &other)| {
                it.reaches[output] && sort == [is_busy(own, other), are_far_apart(own, other)]
            });
            all.map(|it| it.0.element)
        };
        let instants = self.instants.iter().filter(|it| it.reaches[output]).map(|it| it.element);
        let mut causes = itertools::chain!(
            counters([true, true]).map(Cause::CountsScans),
            instants.map(Cause::NeedsInstant),
            counters([false, true]).map(Cause::CountsPulses),
            counters([true, false]).map(Cause::CountsScans),
        )
        .collect_vec();
        causes.extend((causes.is_empty() && !self.is_clocked[output]).then_some(Cause::HasNoClock));
        causes
    }
}

/// The last pulse may fall on either side of a step's end, so a difference of one says nothing.
fn are_far_apart(own: Tally, other: Tally) -> bool {
    let (difference, most) = (own.changes.abs_diff(other.changes), own.changes.max(other.changes));
    difference > 1 && difference as f64 > DRIFT * most as f64
}

/// A variable that is calculated from its own value of the scan before.
#[derive(Clone, Copy)]
struct Counter {
    slot: Slot,
    element: ElementId,
    /// If times get into it too: the sum that adds no time. Only a change to that value is a step of the count.
    sum: Option<Slot>,
}

fn counters(program: &Program, timed: &FxHashSet<Slot>) -> Vec<Counter> {
    let is_number = |slot: Slot| !matches!(program[slot].kind, Kind::Bool | Kind::Text);
    let flows =
        program.code.iter().flat_map(|it| carried(&it.op).into_iter().cartesian_product(written(&it.op)));
    let graph =
        DiGraphMap::<Slot, ()>::from_edges(flows.filter(|&(from, to)| is_number(from) && is_number(to)));
    let circuits = kosaraju_scc(&graph);
    let members =
        circuits.iter().enumerate().flat_map(|(at, slots)| slots.iter().map(move |&slot| (slot, at)));
    let circuit_of = FxHashMap::from_iter(members);
    let closes = |Instruction { op, element }: &Instruction| {
        let &Op::Binary { op, to, left, right } = op else { return None };
        let circuit = *circuit_of.get(&to)?;
        let is_own = |slot: Slot| circuit_of.get(&slot) == Some(&circuit);
        let step = [(left, right), (right, left)].into_iter().find(|it| is_own(it.0))?.1;
        let sum = timed.contains(&to).then_some(to);
        let counts = sum.is_none() || (matches!(op, Binary::Add | Binary::Sub) && !timed.contains(&step));
        counts.then_some((circuit, sum, *element))
    };
    let of_circuit = |(at, sum, element): (usize, Option<Slot>, ElementId)| {
        let is_alike = move |slot: &&Slot| sum.is_none_or(|sum| program[sum].kind == program[**slot].kind);
        circuits[at].iter().sorted().filter(is_alike).map(move |&slot| Counter { slot, element, sum })
    };
    let all = program
        .code
        .iter()
        .filter_map(closes)
        .unique_by(|it| (it.0, it.1))
        .flat_map(of_circuit)
        .collect_vec();
    let is_kept = program.reads_earlier(&all.iter().map(|it| it.slot).collect_vec());
    all.into_iter().zip(is_kept).filter_map(|(it, is_kept)| is_kept.then_some(it)).collect()
}

/// The elements that ask if a measured time has one value, or lies in a range that is no wider than the cycle.
fn instants(program: &Program, timed: &FxHashSet<Slot>, cycle: i64) -> Vec<ElementId> {
    let made_by = |slot: Slot, wanted: Binary| matches!(calculation(program, slot), Some(&Op::Binary { op, .. }) if op == wanted);
    let is_passing = |time: Slot, other: Slot| match (timed.contains(&time), timed.contains(&other)) {
        // A timer that is at rest reads zero for as long as it rests.
        (true, false) => constant(program, other) != Some(0) || made_by(time, Binary::Rem),
        // A deadline, and not just an earlier reading of the clock.
        (true, true) => made_by(other, Binary::Add),
        _ => false,
    };
    // In nanoseconds. A time that has become a shorter integer is in milliseconds.
    let bound = |time: Slot, limit: Slot| match program[time].kind {
        Kind::Int(int) if timed.contains(&time) => {
            constant(program, limit)?.checked_mul(if int == IntKind::LONG { 1 } else { SECOND / 1000 })
        }
        _ => None,
    };
    let (mut found, mut lows, mut highs) = (Vec::new(), Vec::new(), Vec::new());
    for &Instruction { ref op, element } in &program.code {
        match *op {
            Op::Compare { relation: Relation::Eq | Relation::Ne, left, right, .. } => {
                found.extend((is_passing(left, right) || is_passing(right, left)).then_some(element));
            }
            Op::Compare { left, right, .. } => {
                lows.extend(bound(right, left).filter(|&low| low > 0));
                highs.extend(bound(left, right).map(|high| (high, element)));
            }
            _ => {}
        }
    }
    let is_narrow = |high: i64| lows.iter().any(|&low| (1..=cycle).contains(&high.saturating_sub(low)));
    found.extend(highs.into_iter().filter(|it| is_narrow(it.0)).map(|it| it.1));
    found.into_iter().unique().collect()
}

/// Adds the two outputs of a [`Tally`].
fn watch(patch: &mut Patch, Counter { slot, sum, .. }: Counter) {
    let long = Kind::Int(IntKind::LONG);
    let (before, had_changed) =
        (patch.slot(patch.kind(slot), patch.program[slot].initial), patch.variable(false));
    // By `Ne`, a NaN would change for ever.
    let [fell, rose] =
        [(slot, before), (before, slot)].map(|(low, high)| patch.compare(Relation::Lt, low, high));
    let mut has_changed = patch.or(fell, rose);
    if let Some(sum) = sum {
        let is_the_sum = patch.compare(Relation::Eq, slot, sum);
        has_changed = patch.and(has_changed, is_the_sum);
    }
    let is_busy = patch.and(has_changed, had_changed);
    for when in [has_changed, is_busy] {
        let (count, one) = (patch.slot(long, 0), patch.constant(long, 1));
        let next = patch.binary(Binary::Add, count, one);
        patch.copy_if(when, count, next);
        patch.output(Output { ty: Elementary::Lint.into(), value: count });
    }
    patch.copy(before, slot);
    patch.copy(had_changed, has_changed);
}
