//! Adds, on request, the instructions that structural coverage reads.
//!
//! Invariant: they write only slots of their own and hold no trap, so the program does just what it does
//! without them. Standard blocks and libraries get none.

mod decision;
mod drawing;
mod gate;
mod lines;

use std::fmt::Display;
use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::place::Term;
use super::{Compiler, Identity};
use crate::diagnostic::Span;
use crate::iec::Scalar;
use crate::ir::probe::{Aim, Part, Probe};
use crate::ir::{ElementId, Op, ProbeId, Slot};
use crate::project::Origin;
use crate::syntax::{Expr, Ident, Statement, StatementKind};
pub use drawing::{Drawing, Feed, Role};

/// A longer name is cut to this many characters.
const LONGEST_NAME: usize = 100;

#[derive(Default)]
pub struct Probes {
    pub wanted: bool,
    list: IndexSet<Probe, FxBuildHasher>,
    marks: FxHashMap<(Span, Arc<str>, Aim), ProbeId>,
    /// The expressions being lowered that may be part of a decision, and then their conditions.
    operands: FxHashMap<Identity, Option<decision::Tree>>,
    brackets: lines::Brackets,
    /// The diagrams being lowered, innermost last.
    drawings: Vec<Drawing>,
    /// Those that are lowered, and are observed once their call is over.
    finished: Vec<drawing::Finished>,
    calls: gate::Calls,
}

impl Probes {
    pub fn into_list(self) -> Vec<Probe> {
        self.list.into_iter().collect()
    }

    fn add(&mut self, probe: Probe) -> ProbeId {
        ProbeId(self.list.insert_full(probe).0 as u32)
    }
}

fn shortened(name: impl Display) -> String {
    let name = name.to_string();
    name.char_indices().nth(LONGEST_NAME).map_or(name.clone(), |(end, _)| format!("{}...", &name[..end]))
}

impl Compiler<'_> {
    /// Whether the code being lowered gets probes.
    pub(super) fn is_probed(&self) -> bool {
        self.probes.wanted && self.project.origin(self.frame.pou) == Origin::Program
    }

    pub(super) fn part_named(&self, name: impl Display, span: Span) -> Part {
        Part { element: self.emit.element, span, name: shortened(name).into() }
    }

    /// The goal is met if `when` holds at this point of a scan.
    fn mark(&mut self, part: Part, aim: Aim, when: Slot) {
        let key = (part.span, part.name.clone(), aim);
        let known = self.probes.marks.get(&key).copied();
        let probe = known.unwrap_or_else(|| self.probes.add(Probe::Mark(part, aim)));
        self.probes.marks.insert(key, probe);
        self.emit.push(Op::Observe { probe, when, bits: Box::default() });
    }

    /// One goal for each value of a BOOL, which counts while `counts` holds.
    fn mark_both(&mut self, part: &Part, aim: fn(bool) -> Aim, value: Slot, counts: Slot) {
        for (wanted, has_it) in [(true, value), (false, self.emit.not(value))] {
            let when = self.all(&[has_it, counts]);
            self.mark(part.clone(), aim(wanted), when);
        }
    }

    /// Unlike `Emitter::and` it folds a FALSE operand, which shows that a goal is impossible.
    pub(super) fn all(&mut self, slots: &[Slot]) -> Slot {
        if slots.iter().any(|&slot| self.emit.known(slot) == Some(0)) {
            return Slot::FALSE;
        }
        slots.iter().fold(Slot::TRUE, |all, &slot| self.emit.and(all, slot))
    }

    pub(super) fn any(&mut self, slots: &[Slot]) -> Slot {
        if slots.iter().any(|&slot| self.emit.known(slot) == Some(1)) {
            return Slot::TRUE;
        }
        slots.iter().fold(Slot::FALSE, |any, &slot| self.emit.or(any, slot))
    }

    /// The present value of a term, if it is a BOOL, or a plain 0 or 1.
    fn level_of(&mut self, term: &Term, span: Span) -> Option<Slot> {
        let is_plain = matches!(term, Term::Value(value) if matches!(value.plain, Some((0..=1, 0..=1))));
        if !is_plain && term.scalar() != Some(&Scalar::BOOL) {
            return None;
        }
        let level = self.truth_of(term, span).ok()?;
        Some(self.emit.snapshot(level))
    }

    pub(super) fn probe_statement(&mut self, statement: &Statement) {
        if !self.is_probed() || matches!(statement.kind, StatementKind::Label(_)) {
            return;
        }
        if let StatementKind::Call(call) = &statement.kind {
            self.name_instance(&call.callee);
        }
        self.mark(self.part_named("", statement.span), Aim::Runs, Slot::TRUE);
    }

    pub(super) fn probe_arm(&mut self, labels: &[crate::syntax::CaseLabel], holds: Slot) {
        let Some(first) = labels.first().filter(|_| self.is_probed()) else { return };
        let texts = labels.iter().map(|label| match &label.high {
            Some(high) => format!("{}..{high}", label.low),
            None => label.low.to_string(),
        });
        let part = self.part_named(texts.collect::<Vec<_>>().join(", "), first.low.span);
        self.mark(part, Aim::Chosen, holds);
    }

    /// Call after the last arm of the `CASE` that is `element`.
    pub(super) fn probe_unmatched(&mut self, selector: &Expr, element: ElementId) {
        if self.is_probed() {
            self.mark(
                Part { element, ..self.part_named(selector, selector.span) },
                Aim::Unmatched,
                Slot::TRUE,
            );
        }
    }

    pub(super) fn probe_loop(&mut self, head: &crate::syntax::ForLoop, goes_on: Slot) {
        if self.is_probed() {
            let part =
                self.part_named(format_args!("{} has not passed {}", head.counter, head.to), head.to.span);
            self.mark_both(&part, Aim::Decision, goes_on, Slot::TRUE);
        }
    }

    pub(super) fn probe_step(&mut self, name: &Ident, active: Slot) {
        if self.is_probed() {
            self.mark(self.part_named(name, name.span), Aim::Active, active);
        }
    }

    /// `ends` gives the names of the steps before it, and of those after it.
    pub(super) fn probe_transition(&mut self, ends: impl FnOnce() -> [String; 2], fires: Slot) {
        if self.is_probed() {
            self.mark(self.part_named(ends().join(" -> "), self.emit.span()), Aim::Fires, fires);
        }
    }
}
