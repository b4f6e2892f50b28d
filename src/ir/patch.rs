//! Adds instructions to a program that is already compiled.

use super::probe::{Aim, Part, Probe};
use super::{
    Binary, ElementId, Input, Instruction, Kind, Op, Output, ProbeId, Program, Relation, Slot, SlotInfo,
    Unary,
};
use crate::iec::{Elementary, Scalar};

/// Each operation appends its instruction to the program's code, and gives the new slot with its result.
pub struct Patch {
    pub program: Program,
    /// The element that new instructions belong to.
    pub element: ElementId,
}

/// Notes the clock in the first scan in which something happens.
pub struct FirstTime {
    has_happened: Slot,
    clock: Slot,
}

impl FirstTime {
    pub fn note(&self, patch: &mut Patch, when: Slot) {
        let is_first = patch.and_not(when, self.has_happened);
        patch.copy_if(is_first, self.clock, Slot::CLOCK);
        patch.set_if(when, self.has_happened);
    }

    /// A time that is negative until then.
    pub fn output(&self) -> Output {
        Output { ty: Elementary::Ltime.into(), value: self.clock }
    }
}

impl Patch {
    pub fn extending(program: Program) -> Self {
        Self { program, element: ElementId(0) }
    }

    pub fn finish(self) -> Program {
        self.program
    }

    pub fn kind(&self, slot: Slot) -> Kind {
        self.program[slot].kind
    }

    fn add(&mut self, info: SlotInfo) -> Slot {
        self.program.slots.push(info);
        Slot(self.program.slots.len() as u32 - 1)
    }

    pub fn slot(&mut self, kind: Kind, initial: i64) -> Slot {
        self.add(SlotInfo { kind, initial, constant: false })
    }

    pub fn variable(&mut self, initial: bool) -> Slot {
        self.slot(Kind::Bool, initial.into())
    }

    pub fn constant(&mut self, kind: Kind, held: i64) -> Slot {
        self.add(SlotInfo { kind, initial: held, constant: true })
    }

    pub fn first_time(&mut self) -> FirstTime {
        FirstTime { has_happened: self.variable(false), clock: self.slot(self.kind(Slot::CLOCK), -1) }
    }

    /// Adds a probe that stands for no part of the source. Its user knows what it means.
    pub fn probe(&mut self) -> ProbeId {
        let part = Part { element: self.element, span: self.program[self.element].span, name: "".into() };
        self.program.probes.push(Probe::Mark(part, Aim::Runs));
        ProbeId(self.program.probes.len() as u32 - 1)
    }

    /// Adds an input that replaces the value of a slot here, if it is given.
    pub fn drive(&mut self, slot: Slot, ty: Scalar) {
        let (value, given) = (self.slot(self.kind(slot), 0), self.variable(false));
        self.copy_if(given, slot, value);
        self.program.inputs.push(Input { ty, value, given });
    }

    /// Gives its position among the outputs.
    pub fn output(&mut self, output: Output) -> usize {
        self.program.outputs.push(output);
        self.program.outputs.len() - 1
    }

    pub fn push(&mut self, op: Op) {
        self.program.code.push(Instruction { op, element: self.element });
    }

    fn result(&mut self, kind: Kind, op: impl FnOnce(Slot) -> Op) -> Slot {
        let to = self.slot(kind, 0);
        self.push(op(to));
        to
    }

    pub fn copy(&mut self, to: Slot, from: Slot) {
        self.push(Op::Copy { to, from });
    }

    pub fn copy_if(&mut self, when: Slot, to: Slot, from: Slot) {
        self.push(Op::Select { to, when, then: from, otherwise: to });
    }

    /// Sets a BOOL if `when` holds, and else leaves it alone.
    pub fn set_if(&mut self, when: Slot, to: Slot) {
        self.push(Op::Binary { op: Binary::Or, to, left: to, right: when });
    }

    pub fn convert(&mut self, from: Slot, kind: Kind) -> Slot {
        if self.kind(from) == kind { from } else { self.result(kind, |to| Op::Convert { to, from }) }
    }

    pub fn binary(&mut self, op: Binary, left: Slot, right: Slot) -> Slot {
        self.result(self.kind(left), |to| Op::Binary { op, to, left, right })
    }

    pub fn not(&mut self, from: Slot) -> Slot {
        self.result(Kind::Bool, |to| Op::Unary { op: Unary::Not, to, from })
    }

    pub fn and(&mut self, left: Slot, right: Slot) -> Slot {
        self.binary(Binary::And, left, right)
    }

    pub fn and_not(&mut self, left: Slot, right: Slot) -> Slot {
        let inverse = self.not(right);
        self.and(left, inverse)
    }

    pub fn or(&mut self, left: Slot, right: Slot) -> Slot {
        self.binary(Binary::Or, left, right)
    }

    /// Not of BOOLs.
    pub fn compare(&mut self, relation: Relation, left: Slot, right: Slot) -> Slot {
        self.result(Kind::Bool, |to| Op::Compare { relation, to, left, right })
    }

    /// Of any kind. A NaN differs from everything.
    pub fn differ(&mut self, left: Slot, right: Slot) -> Slot {
        match self.kind(left) {
            Kind::Bool => self.binary(Binary::Xor, left, right),
            _ => self.compare(Relation::Ne, left, right),
        }
    }
}
