//! Dynamic slices: the elements that a value of a test depends on, back through all earlier scans.
//!
//! A word is followed as a whole, not bit by bit. A standard block is one element, and all instances of a
//! user's block share its elements.
//!
//! Invariant: no edit of the logic within one element outside a slice could have changed the value, unless it
//! makes the element write another variable. So where either of two inputs would do, as with two FALSE inputs of
//! an `AND`, only what both depend on is in the slice.

mod regions;
mod set;
#[cfg(test)]
mod tests;
mod tracer;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::compile::Request;
use crate::harness::Subject;
use crate::ir::{Element, Locator, Op, Program};
use crate::project::PouId;
use crate::syntax::Name;
pub use regions::Regions;
pub use set::Set;
pub use tracer::{Moment, Sets, Tracer};

/// A program, prepared for slicing. A [`Set`] holds positions in `elements`.
pub struct Slicer<'p> {
    pub program: &'p Program,
    /// By POU, then by body, then by `localId` or line. The statements of one line count as one.
    pub elements: Vec<Element>,
    /// By instruction: the position of its element, unless it only sets variables up.
    owners: Vec<Option<u32>>,
    regions: Regions,
}

/// What tells one element from another to the user.
pub type Key = (PouId, Option<Name>, Locator);

pub fn key(element: &Element) -> Key {
    (element.pou, element.body.clone(), element.locator)
}

/// The program of a request, with a trace of each element in its code. `None` if that makes it too large.
pub fn traced(subject: &Subject, request: &Request) -> Option<Program> {
    subject.compile(&Request { traces: true, ..request.clone() }).ok()
}

impl<'p> Slicer<'p> {
    pub fn new(program: &'p Program) -> Self {
        let working = program.code.iter().filter(|it| !matches!(it.op, Op::Label(_)));
        let elements = working.map(|it| it.element).sorted().dedup().map(|id| program[id].clone());
        let elements = elements
            .filter(|element| element.locator != Locator::Declaration)
            .unique_by(key)
            .sorted_by_cached_key(|it| (it.pou, it.body.as_ref().map(Name::to_string), it.locator))
            .collect_vec();
        let positions: FxHashMap<Key, u32> = elements.iter().map(key).zip(0..).collect();
        let by_id = program.elements.iter().map(|it| positions.get(&key(it)).copied()).collect_vec();
        let owners = program.code.iter().map(|it| by_id[it.element.index()]).collect();
        Self { program, elements, owners, regions: Regions::new(program) }
    }

    /// The memory of one [`Tracer`].
    pub fn tracer_bytes(&self) -> u64 {
        (self.program.slots.len() * (Set::words_for(self.elements.len()) + 16) * 2 * size_of::<u64>()) as u64
    }
}
