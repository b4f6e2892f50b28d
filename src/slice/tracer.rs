//! Carries a set of elements along with the value of each slot, through one test.
//!
//! What a jump depends on is added to all that either of its ways may write, once they have met again. That is
//! how the set or reset that did not fire comes into a slice.

use std::ops::Range;

use super::{Set, Slicer};
use crate::ir::{Binary, Kind, Op, Slot};
use crate::sim::Follower;

/// A point of a test at which slices can be taken.
pub enum Moment {
    /// The end of a step.
    Step(usize),
    /// A run-time error, with its slice.
    Error(Set),
}

pub struct Tracer<'a, F> {
    sets: Sets<'a>,
    /// Says whether to go on.
    visit: F,
}

pub struct Sets<'a> {
    slicer: &'a Slicer<'a>,
    width: usize,
    /// Slot after slot.
    words: Vec<u64>,
    /// Those of the lasting slots, after the scan before.
    before: Vec<u64>,
    /// The jumps whose ways have not met yet, with what they depend on.
    open: Vec<(Range<usize>, Set)>,
    /// The first position at which some do.
    due: usize,
    spare: Vec<Set>,
    next: Set,
    ran: Set,
    /// If asked for: by element, all that its results have depended on.
    behind: Vec<Set>,
}

impl<'a, F: FnMut(Moment, &Sets<'a>) -> bool> Tracer<'a, F> {
    pub fn new(slicer: &'a Slicer<'a>, visit: F) -> Self {
        let empty = Set::empty(slicer.elements.len());
        let width = empty.0.len();
        let sets = Sets {
            slicer,
            width,
            words: vec![0; slicer.program.slots.len() * width],
            before: vec![0; slicer.regions.lasting.len() * width],
            open: Vec::new(),
            due: usize::MAX,
            spare: Vec::new(),
            next: empty.clone(),
            ran: empty,
            behind: Vec::new(),
        };
        Self { sets, visit }
    }

    /// Makes [`Self::into_behind`] yield a set for each element.
    pub fn keeping_behind(mut self) -> Self {
        self.sets.behind = vec![self.sets.ran.clone(); self.sets.slicer.elements.len()];
        self
    }

    /// By element: itself, if it has yielded anything, and all that this has depended on.
    pub fn into_behind(self) -> Vec<Set> {
        self.sets.behind
    }

    /// The elements that have run.
    pub fn into_ran(self) -> Set {
        self.sets.ran
    }
}

impl Sets<'_> {
    pub fn of_output(&self, output: usize) -> Set {
        Set(self.of(self.slicer.program.outputs[output].value).into())
    }

    fn of(&self, slot: Slot) -> &[u64] {
        &self.words[slot.index() * self.width..][..self.width]
    }

    fn add(&mut self, slot: Slot) {
        self.next.unite(&self.words[slot.index() * self.width..][..self.width]);
    }

    fn add_common(&mut self, first: Slot, second: Slot) {
        for (at, word) in self.next.0.iter_mut().enumerate() {
            *word |=
                self.words[first.index() * self.width + at] & self.words[second.index() * self.width + at];
        }
    }

    fn spread(words: &mut [u64], slots: impl Iterator<Item = usize>, set: &Set) {
        for slot in slots {
            words[slot * set.0.len()..].iter_mut().zip(&set.0).for_each(|(word, other)| *word |= other);
        }
    }

    fn close(&mut self, at: usize) {
        for (region, set) in self.open.extract_if(.., |(region, _)| region.end <= at) {
            Self::spread(&mut self.words, self.slicer.regions.written_in(&region), &set);
            self.spare.push(set);
        }
        self.due = self.open.iter().map(|(region, _)| region.end).min().unwrap_or(usize::MAX);
    }

    fn open(&mut self, region: Range<usize>) {
        if let Some((_, set)) = self.open.iter_mut().rev().find(|(other, _)| *other == region) {
            return set.unite(&self.next.0);
        }
        let mut set = self.spare.pop().unwrap_or_else(|| self.next.clone());
        set.0.copy_from_slice(&self.next.0);
        self.due = self.due.min(region.end);
        self.open.push((region, set));
    }

    /// Gathers in `next` what the result of an instruction depends on, and gives the slot that it goes to.
    fn gather(&mut self, op: &Op, value: &dyn Fn(Slot) -> i64) -> Option<Slot> {
        match *op {
            Op::Binary { op: op @ (Binary::And | Binary::Or | Binary::Mul), to, left, right } => {
                let decisive = match (op, self.slicer.program[to].kind) {
                    (Binary::Or, Kind::Bool) => Some(1),
                    (Binary::And | Binary::Mul, Kind::Bool | Kind::Int(_)) => Some(0),
                    _ => None,
                };
                match [left, right].map(|slot| Some(value(slot)) == decisive) {
                    [true, true] => self.add_common(left, right),
                    [true, false] => self.add(left),
                    [false, true] => self.add(right),
                    [false, false] => [left, right].into_iter().for_each(|slot| self.add(slot)),
                }
            }
            Op::Select { when, then, otherwise, .. } => {
                let (chosen, other) = if value(when) != 0 { (then, otherwise) } else { (otherwise, then) };
                self.add(chosen);
                // Another choice would matter only if the same element changed the other value too.
                if value(chosen) == value(other) { self.add_common(when, other) } else { self.add(when) }
            }
            Op::Load { from, .. } => {
                [from.offset, from.slot(value(from.offset))].into_iter().for_each(|slot| self.add(slot));
            }
            Op::Store { to, from } => {
                self.add(to.offset);
                Self::spread(
                    &mut self.words,
                    to.base.index()..to.base.index() + to.extent as usize,
                    &self.next,
                );
                self.add(from);
                return Some(to.slot(value(to.offset)));
            }
            _ => op.each_operand(|slot| self.add(slot)),
        }
        op.target()
    }
}

impl<'a, F: FnMut(Moment, &Sets<'a>) -> bool> Follower for Tracer<'a, F> {
    fn instruction(&mut self, at: usize, value: &dyn Fn(Slot) -> i64) {
        let sets = &mut self.sets;
        if at >= sets.due {
            sets.close(at);
        }
        let (op, owner) = (&sets.slicer.program.code[at].op, sets.slicer.owners[at].map(|it| it as usize));
        if matches!(op, Op::Label(_)) {
            return;
        }
        sets.next.0.fill(0);
        if let Some(owner) = owner {
            sets.next.insert(owner);
            sets.ran.insert(owner);
        }
        let target = sets.gather(op, value);
        if let Some(behind) = owner.and_then(|owner| sets.behind.get_mut(owner)) {
            behind.unite(&sets.next.0);
        }
        match (target, op) {
            (Some(to), _) => {
                sets.words[to.index() * sets.width..][..sets.width].copy_from_slice(&sets.next.0)
            }
            (_, Op::Jump { .. }) => sets.open(sets.slicer.regions.of(at)),
            _ => {}
        }
    }

    fn end_scan(&mut self) -> bool {
        let sets = &mut self.sets;
        // After an error, `next` is that of its instruction, and the open jumps are those that led to it.
        sets.open.iter().for_each(|(_, set)| sets.next.unite(&set.0));
        sets.close(usize::MAX);
        let mut is_settled = true;
        for (&slot, before) in sets.slicer.regions.lasting.iter().zip(sets.before.chunks_mut(sets.width)) {
            for (before, &now) in before.iter_mut().zip(&sets.words[slot * sets.width..]) {
                is_settled &= std::mem::replace(before, now) == now;
            }
        }
        is_settled
    }

    fn end_step(&mut self, step: usize) -> bool {
        (self.visit)(Moment::Step(step), &self.sets)
    }

    fn fail(&mut self) {
        (self.visit)(Moment::Error(self.sets.next.clone()), &self.sets);
    }
}
