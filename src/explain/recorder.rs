//! Follows a test instruction by instruction, and notes each value with the events that decided it.
//!
//! An operand is a cause only if it decided the result. So is the condition under which a write ran, and the one
//! for which a write was passed over that would have changed the value. A timer is one action, whose causes
//! are its preset and whatever started it.

use std::ops::Range;

use itertools::Itertools;

use super::Explainer;
use super::things::{Role, ThingId};
use super::trace::{Act, Action, ActionId, Event, Tables, Trace, When};
use crate::compile::atlas::Timer;
use crate::iec::{Class, Scalar};
use crate::ir::text::Texts;
use crate::ir::{Binary, Fault, Kind, Op, Slot};
use crate::sim::Follower;

/// Later passes of a loop count as one.
const MOST_PASSES: u32 = 1_000;
/// Of one value.
const MOST_CAUSES: usize = 256;
const MOST_MEMORIES: usize = 64;

type Values<'a> = &'a dyn Fn(Slot) -> i64;

/// An event that a slot's value rests on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Reason {
    action: ActionId,
    scan: u64,
    /// Where the action only holds its own value or counts it on: the scan in which that began.
    origin: u64,
}

/// A jump whose ways have not met yet.
struct Open {
    region: Range<usize>,
    reasons: Vec<Reason>,
    /// Of its condition alone, if that has sent the scan on to the next one.
    refused: Vec<Reason>,
    /// The control that it ran under.
    outer: Vec<Reason>,
    tick: u64,
}

/// The last event of an action.
#[derive(Clone, Default)]
struct Last {
    scan: Option<u64>,
    value: i64,
    /// What it added to the value before.
    step: i64,
    origin: u64,
    /// Among the events of its scan.
    position: usize,
    /// The actions of earlier scans that it rests on.
    memories: Vec<ActionId>,
}

/// When to stop.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub scans: u64,
    pub instructions: u64,
    pub stretches: usize,
}

pub struct Recorder<'a> {
    explainer: &'a Explainer,
    tables: &'a mut Tables,
    pub trace: Trace,
    /// What is left.
    pub bounds: Bounds,
    scan: u64,
    is_in_scan: bool,
    /// Counts instructions.
    tick: u64,
    /// The loop that is running, and how often it has gone back.
    pass: (Option<u32>, u32),
    /// By slot.
    reasons: Vec<Vec<Reason>>,
    written: Vec<u64>,
    /// By slot: the last action that passed a write over, and the reasons of all that did.
    kept: Vec<Option<(Action, Vec<Reason>)>>,
    kept_slots: Vec<Slot>,
    /// By slot: its last real write, while `reasons` has a later keep.
    last_write: Vec<Option<Reason>>,
    open: Vec<Open>,
    /// A write whose value the next instruction will show.
    awaited: Option<(Action, Slot, Vec<Reason>)>,
    last: Vec<Last>,
    /// Of this scan: each action, with its value and causes.
    events: Vec<(ActionId, i64, u32)>,
    events_before: usize,
    is_settled: bool,
    last_jump: usize,
}

impl<'a> Recorder<'a> {
    pub fn new(explainer: &'a Explainer, tables: &'a mut Tables, bounds: Bounds) -> Self {
        let slots = explainer.program.slots.len();
        Self {
            explainer,
            tables,
            trace: Trace::default(),
            bounds,
            scan: 0,
            is_in_scan: false,
            tick: 0,
            pass: (None, 0),
            reasons: vec![Vec::new(); slots],
            written: vec![0; slots],
            kept: vec![None; slots],
            kept_slots: Vec::new(),
            last_write: vec![None; slots],
            open: Vec::new(),
            awaited: None,
            last: Vec::new(),
            events: Vec::new(),
            events_before: 0,
            is_settled: false,
            last_jump: 0,
        }
    }

    fn start_scan(&mut self, scan: u64) {
        let before = std::mem::replace(&mut self.scan, scan);
        if scan > before + 1 {
            self.trace.extend(before, scan);
            let moved = |it: &mut u64| *it = if *it == before { scan - 1 } else { *it };
            for reason in self.reasons.iter_mut().flatten().chain(self.last_write.iter_mut().flatten()) {
                moved(&mut reason.scan);
                moved(&mut reason.origin);
            }
            for last in self.last.iter_mut().filter(|last| last.scan == Some(before)) {
                last.value = last.value.wrapping_add(last.step.wrapping_mul((scan - 1 - before) as i64));
                last.scan = Some(scan - 1);
                moved(&mut last.origin);
            }
        }
        (self.is_in_scan, self.pass) = (true, (None, 0));
        self.open.clear();
    }

    fn action(&self, thing: ThingId, act: Act, at: usize) -> Action {
        Action { thing, act, at: at as u32, pass: self.pass.1 }
    }

    /// Notes an event of this scan.
    fn note(&mut self, action: Action, value: i64, reasons: &[Reason]) -> Reason {
        let (id, scan) = (ActionId(self.tables.actions.insert_full(action).0 as u32), self.scan);
        self.last.resize_with(self.last.len().max(id.0 as usize + 1), Last::default);
        let (mut causes, mut memories) = (Vec::new(), Vec::new());
        for reason in reasons {
            if reason.scan < scan {
                let when = if reason.origin + 1 == scan && !self.is_initial(reason) {
                    When::Before
                } else {
                    When::At(reason.origin)
                };
                causes.push((reason.action, when));
                memories.push(reason.action);
            } else if reason.action != id {
                causes.push((reason.action, When::Now));
                memories
                    .extend(self.last.get(reason.action.0 as usize).into_iter().flat_map(|it| &it.memories));
            }
        }
        let last = &mut self.last[id.0 as usize];
        let is_repeat = last.scan == Some(scan);
        if is_repeat {
            causes.extend(self.tables.causes[self.events[last.position].2 as usize].iter().take(MOST_CAUSES));
        } else {
            last.position = self.events.len();
            self.events.push((id, 0, 0));
        }
        let step = value.wrapping_sub(last.value);
        if last.scan.is_none() || (step != 0 && step != last.step) || !memories.contains(&id) {
            last.origin = scan;
        }
        memories.sort_unstable();
        memories.dedup();
        memories.truncate(MOST_MEMORIES);
        (last.scan, last.value, last.step, last.memories) = (Some(scan), value, step, memories);
        causes.sort_unstable();
        causes.dedup();
        let known = self.tables.causes.get_index_of(causes.as_slice());
        let causes = known.unwrap_or_else(|| self.tables.causes.insert_full(causes.into()).0);
        self.events[last.position] = (id, value, causes as u32);
        Reason { action: id, scan, origin: last.origin }
    }

    fn is_initial(&self, reason: &Reason) -> bool {
        self.tables[reason.action].act == Act::Initial
    }

    /// Gives a thing's slot the event that has just written it.
    fn assign(&mut self, slot: Slot, reason: Reason) {
        self.reasons[slot.index()].clear();
        self.reasons[slot.index()].push(reason);
        (self.kept[slot.index()], self.last_write[slot.index()]) = (None, Some(reason));
        self.written[slot.index()] = self.tick;
    }

    /// The last write of a variable, or else its initial value.
    fn origin_of(&mut self, slot: Slot, thing: ThingId) -> Reason {
        if let Some(reason) = self.last_write[slot.index()] {
            return reason;
        }
        let action = Action { thing, act: Act::Initial, at: 0, pass: 0 };
        let action = ActionId(self.tables.actions.insert_full(action).0 as u32);
        let (program, none) = (&self.explainer.program, self.tables.causes.insert_full(Box::default()).0);
        let value = match program[slot] {
            info if info.kind == Kind::Text => {
                self.tables.texts.insert_full(program.texts[info.initial as usize].clone()).0 as i64
            }
            info => info.initial,
        };
        if self.trace.track(action).is_empty() {
            self.trace.add(Event { scan: 0, action }, value, none as u32, false);
        }
        *self.last_write[slot.index()].insert(Reason { action, scan: 0, origin: 0 })
    }

    /// Makes an event of the writes of a variable that were passed over.
    fn settle_keeps(&mut self, slot: Slot, value: Values<'_>) {
        if let Some((action, mut reasons)) = self.kept[slot.index()].take() {
            let earlier = self.reasons[slot.index()].first().copied().filter(|it| it.scan == self.scan);
            reasons.push(earlier.unwrap_or_else(|| self.origin_of(slot, action.thing)));
            let reason = self.note(action, value(slot), &reasons);
            self.reasons[slot.index()] = vec![reason];
        }
    }

    fn read(&mut self, slot: Slot, value: Values<'_>, into: &mut Vec<Reason>) {
        if let Some(thing) =
            self.explainer.things.cause_in(slot).filter(|_| !self.explainer.atlas.temporary[slot.index()])
        {
            self.settle_keeps(slot, value);
            if self.reasons[slot.index()].is_empty() {
                self.reasons[slot.index()] = vec![self.origin_of(slot, thing)];
            }
        }
        into.extend(&self.reasons[slot.index()]);
    }

    /// The reasons of the operands that decide the result of an instruction.
    fn deciders(&mut self, op: &Op, value: Values<'_>) -> Vec<Reason> {
        let (program, mut reasons) = (&self.explainer.program, Vec::new());
        let mut read = |slot: Slot| self.read(slot, value, &mut reasons);
        match *op {
            Op::Binary { op: op @ (Binary::And | Binary::Or | Binary::Mul), to, left, right } => {
                let settles = |slot: &Slot| match program[to].kind {
                    Kind::Bool => (value(*slot) != 0) == (op == Binary::Or),
                    Kind::Int(_) => value(*slot) == 0 && op != Binary::Or,
                    _ => false,
                };
                let is_open = !settles(&left) && !settles(&right);
                [left, right].into_iter().filter(|slot| is_open || settles(slot)).for_each(read);
            }
            Op::Select { to, when, then, otherwise } => {
                read(if value(when) != 0 { then } else { otherwise });
                if value(then) != value(otherwise) || to == otherwise {
                    read(when);
                }
            }
            Op::Load { from, .. } => [from.offset, from.slot(value(from.offset))].into_iter().for_each(read),
            _ => op.each_operand(read),
        }
        reasons
    }

    fn control(&self) -> &[Reason] {
        self.open.last().map_or(&[], |open| &open.reasons)
    }

    fn write(&mut self, at: usize, to: Slot, mut reasons: Vec<Reason>) {
        let (things, is_temporary) = (&self.explainer.things, self.explainer.atlas.temporary[to.index()]);
        let thing = things.of_slot[to.index()];
        let role = thing.map(|thing| things[thing].role);
        if !is_temporary || role == Some(Role::Result) {
            reasons.extend(self.control());
        }
        tidy(&mut reasons);
        let act = if things.sites[at].drives { Act::Input } else { Act::Write };
        if act == Act::Input && !is_temporary {
            reasons.clear();
        }
        if matches!(role, None | Some(Role::Tap)) {
            self.reasons[to.index()] = std::mem::take(&mut reasons);
            self.written[to.index()] = self.tick;
        }
        self.awaited = thing.map(|thing| (self.action(thing, act, at), to, reasons));
    }

    /// Notes that `slot` would have been written, but for these reasons.
    fn pass_over(&mut self, at: usize, slot: Slot, reasons: &[Reason]) {
        match self.explainer.things.cause_in(slot) {
            _ if self.explainer.atlas.temporary[slot.index()] => {
                reasons.clone_into(&mut self.reasons[slot.index()])
            }
            Some(thing) => {
                let (action, earlier) = (self.action(thing, Act::Keep, at), self.kept[slot.index()].take());
                let mut all = earlier.map_or_else(Vec::new, |(_, reasons)| reasons);
                if all.is_empty() {
                    self.kept_slots.push(slot);
                }
                all.extend(reasons);
                tidy(&mut all);
                self.kept[slot.index()] = Some((action, all));
            }
            None => {
                self.reasons[slot.index()].extend(reasons);
                tidy(&mut self.reasons[slot.index()]);
            }
        }
    }

    fn jump(&mut self, at: usize, when: Slot, is_taken: bool, target: usize, value: Values<'_>) {
        let things = &self.explainer.things;
        if !self.explainer.program[when].constant {
            self.decide(at, when, is_taken, value);
        }
        self.last_jump = at;
        if is_taken && target < at {
            self.pass.1 = MOST_PASSES.min(self.pass.1 + 1);
        } else if let Some(open) = self.open.last().filter(|open| is_taken && !open.reasons.is_empty()) {
            let (reasons, tick) = (open.reasons.clone(), open.tick);
            for write in things.writes_in(at..target) {
                for slot in write.slots.clone().map(Slot) {
                    let is_idle =
                        write.constant == Some(value(slot)) && !self.explainer.atlas.temporary[slot.index()];
                    if !is_idle && self.written[slot.index()] < tick {
                        self.pass_over(at, slot, &reasons);
                    }
                }
            }
        }
    }

    fn decide(&mut self, at: usize, when: Slot, is_taken: bool, value: Values<'_>) {
        let (region, mut own) = (self.explainer.things.regions.of(at), Vec::new());
        self.read(when, value, &mut own);
        if let Some(earlier_pass) = self.open.iter().position(|open| open.region == region) {
            self.open.truncate(earlier_pass);
        }
        // The arms of a `CASE` before this one say no more than its selector does.
        let outer = match self.open.last() {
            Some(open) if !open.refused.is_empty() && open.refused.iter().all(|it| own.contains(it)) => {
                open.outer.clone()
            }
            _ => self.control().to_vec(),
        };
        let mut reasons = [own.as_slice(), &outer].concat();
        tidy(&mut reasons);
        if let Some(thing) = self.explainer.things.sites[at].condition {
            reasons = vec![self.note(self.action(thing, Act::Write, at), value(when), &reasons)];
        }
        let refused = if is_taken { own } else { Vec::new() };
        self.open.push(Open { region, reasons, refused, outer, tick: self.tick });
    }

    fn timer(&mut self, at: usize, timer: Timer, to: Slot, value: Values<'_>) {
        let things = &self.explainer.things;
        let mut reasons = self.reasons[timer.input.index()].clone();
        if to == timer.started {
            self.reasons[to.index()] = reasons;
            return;
        }
        let is_timing = value(timer.running) != 0 || value(timer.elapsed) != 0;
        if is_timing {
            reasons.extend(&self.reasons[timer.started.index()]);
        }
        reasons.extend(self.control());
        for slot in [timer.preset, timer.elapsed, timer.output] {
            let Some(thing) = things.of_slot[slot.index()] else { continue };
            let action = self.action(thing, Act::Write, at);
            if slot == timer.preset {
                self.note(action, value(slot), &self.reasons[slot.index()].clone());
                continue;
            }
            let reason = self.note(action, value(slot), &reasons);
            self.assign(slot, reason);
            if is_timing {
                reasons = [&[reason], self.reasons[timer.preset.index()].as_slice()].concat();
            }
        }
    }

    fn raise(&mut self, at: usize, fault: Fault, mut reasons: Vec<Reason>) {
        reasons.extend(self.control());
        let Reason { action, scan, .. } =
            self.note(self.action(self.explainer.failure, Act::Error, at), 1, &reasons);
        self.trace.error = Some((Event { scan, action }, fault));
    }

    fn take_readings(&mut self, at: usize, value: Values<'_>) {
        for slot in std::mem::take(&mut self.kept_slots) {
            self.settle_keeps(slot, value);
        }
        for &(slot, thing) in &self.explainer.readings {
            let mut reasons = Vec::new();
            self.read(slot, value, &mut reasons);
            self.note(self.action(thing, Act::Reading, at), value(slot), &reasons);
        }
    }

    /// Moves the events of this scan to the trace.
    fn commit(&mut self, texts: Option<&Texts>) {
        let mut stretches = 0;
        for &(action, mut value, causes) in &self.events {
            let ty = &self.explainer.things[self.tables[action].thing].ty;
            if let Some(texts) = texts.filter(|_| ty.base().class() == Class::Text) {
                value = self.tables.texts.insert_full(texts.get(value).clone()).0 as i64;
            }
            let counts = !matches!(ty, Scalar::Enum(_))
                && (ty.base().is_integral() || ty.base().class() == Class::Duration)
                && (0..1 << 52).contains(&value.saturating_abs())
                && (value >= 0 || matches!(Kind::from(ty.base()), Kind::Int(kind) if kind.signed));
            stretches +=
                usize::from(self.trace.add(Event { scan: self.scan, action }, value, causes, counts));
        }
        self.is_settled = stretches == 0 && self.events.len() == self.events_before;
        self.bounds.stretches = self.bounds.stretches.saturating_sub(stretches);
        (self.events_before, self.trace.scans) = (self.events.len(), self.scan + 1);
        self.events.clear();
    }
}

/// Sorts them. Of one action the last two events are enough, which is what an edge needs.
fn tidy(reasons: &mut Vec<Reason>) {
    if reasons.len() > 1 {
        reasons.sort_unstable();
        reasons.dedup();
        if reasons.windows(3).any(|three| three[0].action == three[2].action) {
            let actions = reasons.chunk_by(|a, b| a.action == b.action);
            *reasons =
                actions.flat_map(|events| &events[events.len().saturating_sub(2)..]).copied().collect_vec();
        }
        reasons.truncate(MOST_CAUSES);
    }
}

impl Follower for Recorder<'_> {
    fn instruction(&mut self, at: usize, value: Values<'_>) {
        let (program, things) = (&self.explainer.program, &self.explainer.things);
        if let Some((action, slot, reasons)) = self.awaited.take() {
            let reason = self.note(action, value(slot), &reasons);
            if things[action.thing].role != Role::Tap {
                self.assign(slot, reason);
            }
        }
        if !self.is_in_scan {
            self.start_scan((value(Slot::CLOCK) / self.explainer.cycle) as u64);
        }
        (self.tick, self.bounds.instructions) = (self.tick + 1, self.bounds.instructions.saturating_sub(1));
        self.open.retain(|open| open.region.end > at);
        let (site, op) = (things.sites[at], &program.code[at].op);
        if site.loop_start != self.pass.0 {
            self.pass = (site.loop_start, 0);
        }
        let target =
            if let Op::Store { to, .. } = op { Some(to.slot(value(to.offset))) } else { op.target() };
        match (op, target) {
            _ if at + 1 == program.code.len() => self.take_readings(at, value),
            (_, Some(to))
                if site.in_timer
                    && let Some(&timer) = things.timers.get(&to) =>
            {
                self.timer(at, timer, to, value)
            }
            _ if site.in_timer => {}
            (&Op::Select { to, when, then, otherwise }, _) if to == otherwise && value(when) == 0 => {
                let mut reasons = Vec::new();
                self.read(when, value, &mut reasons);
                if !reasons.is_empty() && value(then) != value(to) {
                    self.pass_over(at, to, &reasons);
                }
            }
            (_, Some(to)) => {
                let reasons = self.deciders(op, value);
                self.write(at, to, reasons);
            }
            (&Op::Jump { when, is, target }, _) => {
                self.jump(at, when, (value(when) != 0) == is, things.targets[&target], value);
            }
            (&Op::Trap { when, fault }, _) if value(when) != 0 => {
                let reasons = self.deciders(op, value);
                self.raise(at, fault, reasons);
            }
            _ => {}
        }
    }

    fn see_texts(&mut self, texts: &Texts) {
        self.commit(Some(texts));
    }

    fn end_scan(&mut self) -> bool {
        self.is_in_scan = false;
        self.is_settled
    }

    fn end_step(&mut self, _: usize) -> bool {
        !self.has_enough()
    }

    fn fail(&mut self) {
        if self.trace.error.is_none() {
            self.last.iter_mut().for_each(|last| last.scan = None);
            self.raise(self.last_jump, Fault::EndlessLoop, Vec::new());
            self.commit(None);
        }
    }

    fn keeps_values(&self) -> bool {
        true
    }

    fn has_enough(&self) -> bool {
        self.trace.scans >= self.bounds.scans || self.bounds.instructions == 0 || self.bounds.stretches == 0
    }
}
