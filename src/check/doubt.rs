//! Asks again about dead logic, with more allowed. What comes alive then is only a note: it guards against inputs
//! that the model rules out, or it waits for a variable that an operator or another program sets.

use std::cell::LazyCell;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::Checker;
use super::dead::Dead;
use super::finding::Kind as FindingKind;
use super::flow::only_clears;
use super::hunt::{End, Hunt};
use super::modest::is_guessed;
use crate::budget::Stop;
use crate::diagnostic::Severity;
use crate::diff::reach::Spread;
use crate::iec::Elementary;
use crate::interface::{self, Reason};
use crate::ir::{Kind, Op, Patch, Program, Slot};
use crate::smt::program::Inputs;
use crate::syntax::PouKind;

const FROM_OUTSIDE: &str = "it rests on a guessed range, or on a variable that may be set from outside";
const BY_THE_MODEL: &str = "the model's ranges, constraints or assumptions rule it out";
const UNSURE: &str = "it may rest on the model, or on a variable that is set from outside";

/// With more scalars that others may write, the solver would prove nothing.
const MOST_SHARED: usize = 500;

/// One for each kind of slot.
const TYPES: [Elementary; 12] = {
    use Elementary::*;
    [Bool, Sint, Usint, Int, Uint, Dint, Udint, Lint, Ulint, Real, Lreal, String]
};

impl Checker<'_> {
    pub(super) fn doubt(&self, dead: &mut [Dead]) -> Result<(), Stop> {
        let shared = self.spare_what_others_write(dead);
        let mut stated = self.bench.allowed.clone();
        for (at, (column, parameter)) in stated.columns.iter_mut().zip(&self.model.parameters).enumerate() {
            if is_guessed(parameter) && stated.constraints.iter().all(|it| !it.columns.contains(&at)) {
                column.input = None;
            }
        }
        let mut unset = self.unset().into_iter().chain(self.buttons()).chain(shared).unique().collect_vec();
        self.demote_if_alive(dead, |_| true, &unset, &stated, FROM_OUTSIDE)?;
        unset.push(self.watched.assumes);
        let any = Inputs { optional: stated.optional, ..Inputs::default() };
        self.demote_if_alive(dead, |kind| kind == FindingKind::DeadLogic, &unset, &any, BY_THE_MODEL)
    }

    /// Gives the state that other POUs write too, if the solver can take it on.
    fn spare_what_others_write(&self, dead: &mut [Dead]) -> Vec<Slot> {
        let subject = self.bench.subject;
        let globals = subject
            .interface
            .outputs
            .iter()
            .filter(|it| matches!(it.reason, Reason::Shared | Reason::Located));
        let elsewhere = LazyCell::new(|| interface::written_elsewhere(&subject.project, subject.pou));
        let contested = globals.filter(|it| elsewhere(it)).map(|it| it.path.as_str()).collect_vec();
        let ports = self.read_back.ports.iter().zip(&self.read_back_slots);
        let state = ports.filter(|it| it.0.lineage().any(|path| contested.contains(&path))).map(|it| *it.1);
        let mut state = state.collect_vec();
        let is_too_much = state.len() > MOST_SHARED || (self.read_back.is_partial && !contested.is_empty());
        let spread = is_too_much.then(|| {
            // The far parts of a long array have no port.
            let loads = self
                .logic()
                .filter(|op| matches!(op, Op::Load { from, .. } if from.extent as usize > MOST_SHARED));
            state.extend(loads.filter_map(Op::target));
            Spread::new(&self.probed, |_, _| false, &std::mem::take(&mut state))
        });
        for (finding, goals) in dead {
            // One program may only ever close a valve that another opens.
            if finding.kind == FindingKind::ConstantOutput && contested.contains(&finding.key.as_str()) {
                finding.demote("another POU may write it too");
            } else if spread.as_ref().is_some_and(|spread| self.is_reached(goals, spread)) {
                finding.demote(UNSURE);
            }
        }
        state
    }

    fn demote_if_alive(
        &self,
        dead: &mut [Dead],
        applies: fn(FindingKind) -> bool,
        free: &[Slot],
        allowed: &Inputs,
        why: &'static str,
    ) -> Result<(), Stop> {
        let shown =
            dead.iter_mut().filter(|it| it.0.severity > Severity::Note && applies(it.0.kind)).collect_vec();
        let program = with_inputs(self.watched.program.clone(), free);
        let mut hunt = Hunt::new(&program, self.bench.subject.cycle, &self.modest);
        let solved =
            hunt.solve(allowed, &shown.iter().flat_map(|it| it.1.clone()).collect_vec(), 0, self.budget);
        for (finding, goals) in shown {
            if goals.iter().any(|&goal| matches!(hunt.ends[goal], End::Met(_))) {
                finding.demote(why);
            } else if goals.iter().any(|&goal| hunt.ends[goal] != End::Never) {
                finding.demote(UNSURE);
            }
        }
        solved
    }

    /// A program that declares no inputs is driven through its locals, so any of its BOOLs may be a button.
    fn buttons(&self) -> impl Iterator<Item = Slot> {
        let is_bare = self.bench.subject.interface.inputs.iter().all(|it| it.reason == Reason::StandIn);
        let locals = self.tracked.iter().filter(move |it| is_bare && it.stands_in).flat_map(|it| &it.slots);
        locals.map(|slot| slot.0).filter(|&slot| self.probed[slot].kind == Kind::Bool)
    }

    /// The variables that the logic reads, and never gives any value but their initial one. In a block or a
    /// function nobody else can set one, so there only a setting counts: one that has a value of its own.
    fn unset(&self) -> Vec<Slot> {
        let (program, subject) = (&self.probed, self.bench.subject);
        let shared =
            self.tracked.iter().filter(|it| it.is_shared).flat_map(|it| &it.slots).map(|slot| slot.0);
        let shared = FxHashSet::from_iter(shared.chain(self.read_back_slots.iter().copied()));
        let (mut is_read, mut is_set) = (vec![false; program.slots.len()], vec![false; program.slots.len()]);
        for op in program.code.iter().map(|it| &it.op) {
            op.each_operand(|slot| is_read[slot.index()] = true);
            match *op {
                Op::Copy { to, from }
                    if program[from].constant && program[from].initial == program[to].initial => {}
                _ if op.target().is_some_and(|to| shared.contains(&to) && only_clears(program, op, to)) => {}
                Op::Store { to, .. } => is_set[to.base.index()..][..to.extent as usize].fill(true),
                _ => op.target().into_iter().for_each(|to| is_set[to.index()] = true),
            }
        }
        let ports = program.inputs.iter().flat_map(|input| [input.value, input.given]);
        let outputs =
            self.tracked.iter().filter(|it| !it.is_shared).flat_map(|it| it.slots.iter().map(|slot| slot.0));
        ports.chain(outputs).chain([Slot::CLOCK]).for_each(|slot| is_set[slot.index()] = true);
        let is_open = subject.project[subject.pou].kind == PouKind::Program;
        let is_unset =
            |slot: &Slot| is_read[slot.index()] && !is_set[slot.index()] && !program[*slot].constant;
        let slots = (0..program.slots.len() as u32).map(Slot).filter(is_unset);
        slots.filter(|&slot| is_open || program[slot].initial != 0 || shared.contains(&slot)).collect()
    }
}

/// The program with a further input for each of these slots.
fn with_inputs(mut program: Program, slots: &[Slot]) -> Program {
    let code = std::mem::take(&mut program.code);
    let mut patch = Patch::extending(program);
    for &slot in slots {
        let ty = TYPES.into_iter().find(|&ty| Kind::from(ty) == patch.kind(slot)).unwrap_or(Elementary::Lint);
        patch.drive(slot, ty.into());
    }
    let mut program = patch.finish();
    program.code.extend(code);
    program
}
