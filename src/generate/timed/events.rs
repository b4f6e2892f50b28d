//! Adds instructions to a program that tell when something happens in it: a timer expires, a latch holds.
//!
//! Invariant: the added instructions write only slots of their own, so the program behaves as before.

use rustc_hash::FxHashMap;

use crate::derive::logic::Timing;
use crate::iec::Elementary;
use crate::ir::probe::{Aim, Part, Probe};
use crate::ir::{
    Binary, ElementId, Instruction, IntKind, Kind, Op, Output, ProbeId, Program, Relation, Slot, SlotInfo,
    Unary,
};

const LONG: Kind = Kind::Int(IntKind::LONG);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Event {
    /// A gate is decided by one operand or by both, a condition has one of its values, or an output changes.
    Plain,
    /// A timer expires, or is stopped one scan short.
    Timer,
    /// A counter reaches its limit, or leaves it.
    Limit,
    /// Something is counted.
    Count,
}

/// A program in which each event sets a slot, which is read by nothing yet.
pub struct Events {
    program: Program,
    first_added: Slot,
    pub kinds: Vec<Event>,
    /// By event: its slot, and the place in the code where that is to be read.
    flags: Vec<(Slot, usize)>,
    /// For the result of a gate: slots that say that one operand alone has decided it.
    deciders: FxHashMap<Slot, [Slot; 2]>,
}

impl Events {
    pub fn new(original: &Program, timing: &Timing, cycle: i64) -> Self {
        let program = Program { code: Vec::new(), outputs: Vec::new(), ..original.clone() };
        let mut events = Self {
            program,
            first_added: Slot(original.slots.len() as u32),
            kinds: Vec::new(),
            flags: Vec::new(),
            deciders: FxHashMap::default(),
        };
        let mut timers = Vec::new();
        for (at, instruction) in original.code.iter().enumerate() {
            events.before(&instruction.op);
            events.program.code.push(instruction.clone());
            let Op::Compare { relation, to, left, right } = instruction.op else { continue };
            events.both_ways(to);
            if let Ok(timer) = timing.timers.binary_search_by_key(&at, |timer| timer.0) {
                timers.push(events.timer(relation, to, [left, right], timing.timers[timer].1, cycle));
            } else if timing.counters.binary_search(&at).is_ok() {
                events.edges(Event::Limit, to);
            }
        }
        let changed = events.outputs(original);
        for [is_short, has_expired] in timers {
            let was_short = events.previous(is_short);
            let (expires, runs) = (events.and(was_short, has_expired), events.not(has_expired));
            let (shows, stops) = (events.and(expires, changed), events.and(was_short, runs));
            [expires, shows, stops].into_iter().for_each(|flag| events.raise(Event::Timer, flag));
            [is_short, has_expired]
                .into_iter()
                .for_each(|to| events.push(Op::Copy { to, from: Slot::FALSE }));
        }
        events
    }

    /// Probe `n` is observed when event `wanted[n]` happens. `wanted` is ascending.
    pub fn probed(&self, wanted: &[usize]) -> Program {
        self.watching(wanted, |program, when| {
            let (probe, element) = (ProbeId(program.probes.len() as u32), ElementId(0));
            let part = Part { element, span: program[element].span, name: "".into() };
            program.probes.push(Probe::Mark(part, Aim::Runs));
            vec![Op::Observe { probe, when, bits: Box::default() }]
        })
    }

    /// Output `n` is the time at which event `wanted[n]` first happened, or else `i64::MAX`.
    pub fn clocked(&self, wanted: &[usize]) -> Program {
        self.watching(wanted, |program, flag| {
            let (first, when) = (slot(program, LONG, i64::MAX), slot(program, Kind::Bool, 0));
            program.outputs.push(Output { ty: Elementary::Ltime.into(), value: first });
            let is_first = slot(program, Kind::Bool, 0);
            vec![
                Op::Compare { relation: Relation::Lt, to: is_first, left: Slot::CLOCK, right: first },
                Op::Binary { op: Binary::And, to: when, left: is_first, right: flag },
                Op::Select { to: first, when, then: Slot::CLOCK, otherwise: first },
            ]
        })
    }

    fn watching(&self, wanted: &[usize], mut watch: impl FnMut(&mut Program, Slot) -> Vec<Op>) -> Program {
        let mut program = self.program.clone();
        let mut rest = std::mem::take(&mut program.code).into_iter();
        let mut copied = 0;
        for &(flag, at) in wanted.iter().map(|&event| &self.flags[event]) {
            program.code.extend(rest.by_ref().take(at - copied));
            copied = at;
            let ops = watch(&mut program, flag);
            program.code.extend(ops.into_iter().map(|op| Instruction { op, element: ElementId(0) }));
        }
        program.code.extend(rest);
        // What only other events need would cost every scan.
        let mut is_read = vec![false; program.slots.len()];
        program.code.reverse();
        program.code.retain(|Instruction { op, .. }| {
            let is_term = matches!(op, Op::Unary { .. } | Op::Binary { .. });
            let is_needed =
                !is_term || op.target().is_none_or(|to| to < self.first_added || is_read[to.index()]);
            if is_needed {
                op.each_operand(|slot| is_read[slot.index()] = true);
            }
            is_needed
        });
        program.code.reverse();
        program
    }

    fn before(&mut self, op: &Op) {
        let is = |slot: Slot, kind: fn(Kind) -> bool| kind(self.program[slot].kind);
        match *op {
            Op::Binary { op: op @ (Binary::And | Binary::Or), to, left, right }
                if is(to, |it| it == Kind::Bool) =>
            {
                let (not_left, not_right) = (self.not(left), self.not(right));
                let lets_pass = if op == Binary::And { [left, right] } else { [not_left, not_right] };
                let both = self.and(lets_pass[0], lets_pass[1]);
                let alone = [self.and(left, not_right), self.and(not_left, right)];
                [both, alone[0], alone[1]].into_iter().for_each(|flag| self.raise(Event::Plain, flag));
                // A latch is two gates, and holds only if the second lets the first through.
                for (operand, other) in [(left, lets_pass[1]), (right, lets_pass[0])] {
                    for decider in self.deciders.get(&operand).copied().into_iter().flatten() {
                        let flag = self.and(decider, other);
                        self.raise(Event::Plain, flag);
                    }
                }
                self.deciders.insert(to, alone);
            }
            Op::Copy { to, from } => {
                let deciders = self.deciders.get(&from).copied();
                self.deciders.remove(&to);
                self.deciders.extend(deciders.map(|deciders| (to, deciders)));
            }
            Op::Binary { op: Binary::Add | Binary::Sub, to, right, .. }
                if is(to, |it| matches!(it, Kind::Int(_))) && self.program[right].constant =>
            {
                self.raise(Event::Count, Slot::TRUE);
            }
            Op::Jump { when, .. } if !self.program[when].constant => self.both_ways(when),
            _ => {}
        }
    }

    /// Gives two slots that say, at the end of a scan, that it is one scan short and that it has expired.
    fn timer(
        &mut self,
        relation: Relation,
        result: Slot,
        mut sides: [Slot; 2],
        is_right: bool,
        cycle: i64,
    ) -> [Slot; 2] {
        let (running, cycle) = (&mut sides[usize::from(is_right)], slot(&mut self.program, LONG, cycle));
        let left = *running;
        *running = self.compute(LONG, |to| Op::Binary { op: Binary::Add, to, left, right: cycle });
        let [left, right] = sides;
        let next = self.compute(Kind::Bool, |to| Op::Compare { relation, to, left, right });
        let [now, next] = [result, next].map(|holds| if is_right { holds } else { self.not(holds) });
        let runs = self.not(now);
        [self.and(runs, next), now].map(|from| self.compute(Kind::Bool, |to| Op::Copy { to, from }))
    }

    /// Gives a slot that says whether an output has changed. Times and REALs change all the time.
    fn outputs(&mut self, original: &Program) -> Slot {
        let mut any = Slot::FALSE;
        for Output { ty, value } in &original.outputs {
            let right = if original[*value].kind == Kind::Bool {
                self.edges(Event::Plain, *value)
            } else if ty.base().is_integral() {
                let right = self.previous(*value);
                self.compute(Kind::Bool, |to| Op::Compare { relation: Relation::Ne, to, left: *value, right })
            } else {
                continue;
            };
            any = self.compute(Kind::Bool, |to| Op::Binary { op: Binary::Or, to, left: any, right });
        }
        any
    }

    /// Its rise and its fall, after the first time that it is looked at. Gives a slot that says either.
    fn edges(&mut self, kind: Event, value: Slot) -> Slot {
        let inverse = self.not(value);
        let [left, right] = [(value, inverse), (inverse, value)].map(|(now, before)| {
            let before = self.previous(before);
            let flag = self.and(now, before);
            self.raise(kind, flag);
            flag
        });
        self.compute(Kind::Bool, |to| Op::Binary { op: Binary::Or, to, left, right })
    }

    fn both_ways(&mut self, value: Slot) {
        let inverse = self.not(value);
        self.raise(Event::Plain, value);
        self.raise(Event::Plain, inverse);
    }

    /// What a slot held when this place was last passed.
    fn previous(&mut self, from: Slot) -> Slot {
        let kind = self.program[from].kind;
        let kept = slot(&mut self.program, kind, 0);
        let previous = self.compute(kind, |to| Op::Copy { to, from: kept });
        self.push(Op::Copy { to: kept, from });
        previous
    }

    fn raise(&mut self, kind: Event, flag: Slot) {
        self.kinds.push(kind);
        self.flags.push((flag, self.program.code.len()));
    }

    fn not(&mut self, from: Slot) -> Slot {
        self.compute(Kind::Bool, |to| Op::Unary { op: Unary::Not, to, from })
    }

    fn and(&mut self, left: Slot, right: Slot) -> Slot {
        self.compute(Kind::Bool, |to| Op::Binary { op: Binary::And, to, left, right })
    }

    fn compute(&mut self, kind: Kind, op: impl FnOnce(Slot) -> Op) -> Slot {
        let to = slot(&mut self.program, kind, 0);
        self.push(op(to));
        to
    }

    fn push(&mut self, op: Op) {
        self.program.code.push(Instruction { op, element: ElementId(0) });
    }
}

fn slot(program: &mut Program, kind: Kind, initial: i64) -> Slot {
    program.slots.push(SlotInfo { kind, initial, constant: false });
    Slot(program.slots.len() as u32 - 1)
}
