//! Which parts of which variables the logic reads and writes.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::diagnostic::{Diagnostic, Span};
use crate::project::{GlobalId, PouId};
use crate::syntax::Name;

pub type OrderedMap<K, V> = IndexMap<K, V, FxBuildHasher>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Root {
    /// By its position in the POU, in whichever instance.
    Variable(PouId, usize),
    Global(GlobalId),
    /// An address that no variable stands at.
    Address(Name),
    /// A name that nothing declares, in the POU that uses it.
    Undeclared(PouId, Name),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    Member(Name),
    Index(Vec<i64>),
}

/// A variable or a part of one. The steps end where the part depends on a value, as in `a[i].b`.
#[derive(Clone, Debug)]
pub struct Place {
    pub root: Root,
    pub steps: Vec<Step>,
    pub span: Span,
    /// Whether it is named through its list or its program, as in `GVL.x`.
    pub qualified: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Read,
    Write,
    /// A call of an instance, which changes it but assigns nothing.
    Call,
}

#[derive(Debug, Default)]
pub struct Usage {
    /// Each part, with where it is first read.
    pub reads: OrderedMap<Vec<Step>, Span>,
    pub writes: OrderedMap<Vec<Step>, Span>,
    calls: FxHashSet<Vec<Step>>,
    pub qualified: bool,
    /// Whether it is written through its list or its program.
    pub written_qualified: bool,
}

impl Usage {
    pub fn is_changed(&self) -> bool {
        !self.writes.is_empty() || !self.calls.is_empty()
    }

    /// The largest parts that are read and have nothing in common with a part that is changed.
    pub fn only_read(&self) -> Vec<(&[Step], Span)> {
        let changed: FxHashSet<&[Step]> = self.writes.keys().chain(&self.calls).map(Vec::as_slice).collect();
        let around_changed: FxHashSet<&[Step]> = changed.iter().flat_map(|steps| enclosing(steps)).collect();
        let is_steady = |steps: &[Step]| {
            !changed.contains(steps)
                && !around_changed.contains(steps)
                && !enclosing(steps).any(|outer| changed.contains(outer))
        };
        let steady: OrderedMap<&[Step], Span> = self
            .reads
            .iter()
            .map(|(steps, &span)| (steps.as_slice(), span))
            .filter(|(steps, _)| is_steady(steps))
            .collect();
        let is_largest = |steps: &[Step]| !enclosing(steps).any(|outer| steady.contains_key(outer));
        steady.iter().map(|(&steps, &span)| (steps, span)).filter(|(steps, _)| is_largest(steps)).collect()
    }
}

/// The parts that hold this one, from the whole variable inwards.
fn enclosing(steps: &[Step]) -> impl Iterator<Item = &[Step]> {
    (0..steps.len()).map(|length| &steps[..length])
}

/// What the logic of one POU does, with that of its instances and callees.
#[derive(Debug, Default)]
pub struct Survey {
    /// In the order of first use.
    pub usages: OrderedMap<Root, Usage>,
    /// The programs that are called, which bring their own inputs and outputs.
    pub programs: Vec<PouId>,
    /// Every POU whose logic was looked at, in that order.
    pub reached: Vec<PouId>,
    /// The first piece of logic whose reads and writes are not known, and why.
    pub gap: Option<(Span, String)>,
    /// For each `VAR_IN_OUT`, the variables that are passed to it.
    passed: FxHashMap<Root, Vec<Place>>,
}

impl Survey {
    pub fn note(&mut self, place: Place, access: Access) {
        let usage = self.usages.entry(place.root).or_default();
        usage.qualified |= place.qualified;
        match access {
            Access::Read => _ = usage.reads.entry(place.steps).or_insert(place.span),
            Access::Call => _ = usage.calls.insert(place.steps),
            Access::Write => {
                usage.written_qualified |= place.qualified;
                usage.writes.entry(place.steps).or_insert(place.span);
            }
        }
    }

    pub fn note_gap(&mut self, span: Span, cause: Option<&Diagnostic>) {
        self.gap.get_or_insert_with(|| match cause {
            Some(cause) => (cause.span().unwrap_or(span), cause.message.clone()),
            None => (span, "this code is in another language".to_owned()),
        });
    }

    pub fn pass(&mut self, actual: Place, formal: Root) {
        self.passed.entry(formal).or_default().push(actual);
    }

    /// A variable that is passed by reference is written only if the callee changes it.
    pub fn write_through_references(&mut self) {
        let changed = self.usages.iter().filter(|(_, usage)| usage.is_changed());
        let mut pending: Vec<Root> = changed.map(|(root, _)| root.clone()).collect();
        while let Some(formal) = pending.pop() {
            for actual in self.passed.remove(&formal).unwrap_or_default() {
                pending.push(actual.root.clone());
                self.note(actual, Access::Write);
            }
        }
    }
}
