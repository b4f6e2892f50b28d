//! Finds the statement that ties an output to the cycle: a count of scans, or a time that must fall on a scan.
//!
//! A program that measures time is also a little different at each cycle, but has no such statement.

use itertools::Itertools;
use petgraph::algo::kosaraju_scc;
use petgraph::graphmap::DiGraphMap;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::check::flow::{carried, maker, numbers_from, origin, written};
use crate::diff::reach::reached;
use crate::iec::{Elementary, Value};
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
        let suspect = |element| Suspect { element, reaches: reached(&program, |it| *it == program[element]) };
        let counters = counters(&program, &timed).into_iter().map(|(slot, element)| (slot, suspect(element)));
        let (slots, counters): (Vec<_>, Vec<_>) =
            counters.filter(|it| it.1.reaches.contains(&true)).take(MOST_COUNTERS).unzip();
        let instants = program.code.iter().filter(|it| is_instant(&program, &it.op, &timed, longest_cycle));
        let instants = instants.map(|it| it.element).unique().map(suspect).collect();
        let clocks = program.code.iter().filter(|it| carried(&it.op).contains(&Slot::CLOCK));
        let clocks = FxHashSet::from_iter(clocks.map(|it| &program[it.element]));
        let is_clocked = reached(&program, |it| clocks.contains(it));
        let mut patch = Patch::extending(program);
        slots.into_iter().for_each(|slot| watch(&mut patch, slot));
        Self { program: patch.finish(), counters, instants, is_clocked }
    }

    /// How many outputs are the user's.
    pub fn outputs(&self) -> usize {
        self.is_clocked.len()
    }

    pub fn has_suspects(&self) -> bool {
        self.counters.len() + self.instants.len() > 0 || self.is_clocked.contains(&false)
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

    /// Why an output differs between two runs with these tallies.
    pub fn cause(&self, output: usize, [own, other]: [&[Tally]; 2]) -> Option<Cause> {
        let counter = |is_guilty: fn(Tally, Tally) -> bool| {
            let mut all = itertools::izip!(&self.counters, own, other);
            all.find(|&(it, &own, &other)| it.reaches[output] && is_guilty(own, other)).map(|it| it.0.element)
        };
        let instant = || self.instants.iter().find(|it| it.reaches[output]);
        (counter(|own, other| own.busy.max(other.busy) >= BUSY_SCANS).map(Cause::CountsScans))
            .or_else(|| instant().map(|it| Cause::NeedsInstant(it.element)))
            .or_else(|| counter(are_far_apart).map(Cause::CountsPulses))
            .or((!self.is_clocked[output]).then_some(Cause::HasNoClock))
    }
}

/// The last pulse may fall on either side of a step's end, so a difference of one says nothing.
fn are_far_apart(own: Tally, other: Tally) -> bool {
    let (difference, most) = (own.changes.abs_diff(other.changes), own.changes.max(other.changes));
    difference > 1 && difference as f64 > DRIFT * most as f64
}

/// The variables that are calculated from their own value of the scan before, and not from a time. Each has the
/// element that calculates it.
fn counters(program: &Program, timed: &FxHashSet<Slot>) -> Vec<(Slot, ElementId)> {
    let is_number = |slot: Slot| !matches!(program[slot].kind, Kind::Bool | Kind::Text);
    let mut graph = DiGraphMap::<Slot, ()>::new();
    for op in program.code.iter().map(|it| &it.op) {
        for (from, to) in carried(op).into_iter().cartesian_product(written(op)) {
            if is_number(from) && is_number(to) && !timed.contains(&to) {
                graph.add_edge(from, to, ());
            }
        }
    }
    let circuits = kosaraju_scc(&graph);
    let circuit_of: FxHashMap<Slot, usize> = circuits
        .iter()
        .enumerate()
        .flat_map(|(at, slots)| slots.iter().map(move |&slot| (slot, at)))
        .collect();
    let closes = |Instruction { op, element }: &Instruction| {
        let &Op::Binary { to, left, right, .. } = op else { return None };
        let circuit = circuit_of.get(&to)?;
        [left, right].iter().any(|it| circuit_of.get(it) == Some(circuit)).then_some((*circuit, *element))
    };
    let calculated = program.code.iter().filter_map(closes).unique_by(|it| it.0);
    let (slots, elements): (Vec<_>, Vec<_>) = calculated
        .flat_map(|(at, element)| circuits[at].iter().sorted().map(move |&slot| (slot, element)))
        .unzip();
    let is_kept = program.reads_earlier(&slots);
    slots.into_iter().zip(elements).zip(is_kept).filter_map(|(it, is_kept)| is_kept.then_some(it)).collect()
}

/// Whether it asks if a measured time has one value, or lies in a range that is narrower than the cycle.
fn is_instant(program: &Program, op: &Op, timed: &FxHashSet<Slot>, cycle: i64) -> bool {
    let maker = |slot: Slot| maker(program, origin(program, slot));
    let constant =
        |slot: Slot| Some(program[origin(program, slot)]).filter(|it| it.constant).map(|it| it.initial);
    let order = |slot: Slot| match *maker(slot)? {
        Op::Compare { relation: Relation::Lt | Relation::Le, left, right, .. } => Some((left, right)),
        _ => None,
    };
    match *op {
        Op::Compare { relation: Relation::Eq | Relation::Ne, left, right, .. } => {
            // A timer that is at rest reads zero for as long as it rests.
            let is_passing = |time, other| {
                constant(other) != Some(0) || matches!(maker(time), Some(Op::Binary { op: Binary::Rem, .. }))
            };
            let sides = [(left, right), (right, left)];
            sides.iter().any(|&(time, other)| {
                timed.contains(&time) && !timed.contains(&other) && is_passing(time, other)
            })
        }
        Op::Binary { op: Binary::And, to, left, right } if program[to].kind == Kind::Bool => {
            let is_narrow = |(low, time): (Slot, Slot), (again, high): (Slot, Slot)| {
                let is_a_time = timed.contains(&time) && program[time].kind == program[Slot::CLOCK].kind;
                let width = constant(high).zip(constant(low)).map(|(high, low)| high.saturating_sub(low));
                is_a_time
                    && origin(program, time) == origin(program, again)
                    && width.is_some_and(|it| it <= cycle)
            };
            order(left)
                .zip(order(right))
                .is_some_and(|(one, other)| is_narrow(one, other) || is_narrow(other, one))
        }
        _ => false,
    }
}

/// Adds the two outputs of a [`Tally`].
fn watch(patch: &mut Patch, slot: Slot) {
    let long = Kind::Int(IntKind::LONG);
    let (before, had_changed) =
        (patch.slot(patch.kind(slot), patch.program[slot].initial), patch.variable(false));
    // By `Ne`, a NaN would change for ever.
    let [fell, rose] =
        [(slot, before), (before, slot)].map(|(low, high)| patch.compare(Relation::Lt, low, high));
    let has_changed = patch.or(fell, rose);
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
