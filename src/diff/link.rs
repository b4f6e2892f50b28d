//! Builds one program out of others, which run one after the other in each scan and share nothing but the clock.

use crate::iec::{Scalar, Value};
use crate::ir::text::Texts;
use crate::ir::{
    self, ElementId, Fault, Input, Instruction, IntKind, Kind, Label, Op, Output, Patch, Program, Slot, Unary,
};

pub const LONG: Kind = Kind::Int(IntKind::LONG);

/// The clock, FALSE and TRUE.
const FIXED_SLOTS: usize = 3;

/// It adds instructions of its own as a [`Patch`] does.
pub struct Linker {
    patch: Patch,
    texts: Texts,
    labels: u32,
}

impl Linker {
    /// It has the inputs of `like`. Its own instructions belong to element 0, and to no embedded program.
    pub fn new(like: &Program) -> Self {
        let program = Program {
            slots: like.slots[..FIXED_SLOTS].to_vec(),
            elements: like.elements[..1].to_vec(),
            ..Program::default()
        };
        let mut linker = Self { patch: Patch::extending(program), texts: Texts::default(), labels: 0 };
        like.inputs.iter().for_each(|input| drop(linker.add_input(&input.ty)));
        linker
    }

    pub fn inputs(&self) -> Vec<Input> {
        self.program.inputs.clone()
    }

    pub fn add_input(&mut self, ty: &Scalar) -> Input {
        let (value, given) = (self.slot(ty.base().into(), 0), self.variable(false));
        let input = Input { ty: ty.clone(), value, given };
        self.program.inputs.push(input.clone());
        input
    }

    /// The elements of the next program to be embedded start here.
    pub fn next_element(&self) -> ElementId {
        ElementId(self.program.elements.len() as u32)
    }

    /// Appends a scan of `part`, which reads one of `inputs` for each of its own, and gives its outputs.
    pub fn embed(&mut self, part: &Program, inputs: &[Input]) -> Vec<Output> {
        let (first_slot, first_element) = (self.program.slots.len(), self.next_element().0);
        let shifted = |at: usize| if at < FIXED_SLOTS { at } else { at - FIXED_SLOTS + first_slot };
        let mut slots = Vec::from_iter((0..part.slots.len()).map(|at| Slot(shifted(at) as u32)));
        for (own, outer) in part.inputs.iter().zip(inputs) {
            (slots[own.value.index()], slots[own.given.index()]) = (outer.value, outer.given);
        }
        for mut info in part.slots[FIXED_SLOTS..].iter().copied() {
            if info.kind == Kind::Text {
                info.initial = self.texts.intern(&part.texts[info.initial as usize]);
            }
            self.program.slots.push(info);
        }
        let first_label = self.labels;
        for instruction in part.code.iter().filter(|it| !matches!(it.op, Op::Observe { .. })) {
            let mut op = instruction.op.clone();
            each_slot(&mut op, |slot| *slot = slots[slot.index()]);
            if let Op::Jump { target: label, .. } | Op::Label(label) = &mut op {
                *label = Label(label.0 + first_label);
                self.labels = self.labels.max(label.0 + 1);
            }
            let element = ElementId(instruction.element.0 + first_element);
            self.program.code.push(Instruction { op, element });
        }
        self.program.elements.extend_from_slice(&part.elements);
        part.outputs.iter().map(|it| Output { ty: it.ty.clone(), value: slots[it.value.index()] }).collect()
    }

    pub fn finish(self, outputs: Vec<Output>) -> Program {
        Program { outputs, texts: self.texts.to_vec(), ..self.patch.finish() }
    }

    pub fn value(&mut self, kind: Kind, value: &Value) -> Slot {
        let held = ir::encode(value, |text| self.texts.intern(text));
        self.constant(kind, held)
    }

    /// Ends the test. Its element tells it from a run-time error.
    pub fn end_if(&mut self, when: Slot) {
        self.push(Op::Trap { when, fault: Fault::OutsideSubrange });
    }

    pub fn magnitude(&mut self, from: Slot) -> Slot {
        let to = self.patch.slot(self.patch.kind(from), 0);
        self.push(Op::Unary { op: Unary::Abs, to, from });
        to
    }

    pub fn select(&mut self, when: Slot, then: Slot, otherwise: Slot) -> Slot {
        let to = self.patch.slot(self.patch.kind(then), 0);
        self.push(Op::Select { to, when, then, otherwise });
        to
    }

    pub fn any(&mut self, truths: Vec<Slot>) -> Slot {
        truths.into_iter().reduce(|left, right| self.or(left, right)).unwrap_or(Slot::FALSE)
    }

    pub fn all(&mut self, truths: Vec<Slot>) -> Slot {
        truths.into_iter().reduce(|left, right| self.and(left, right)).unwrap_or(Slot::TRUE)
    }

    /// A guard, which admits a scan if all these hold.
    pub fn admitting(mut self, facts: Vec<Slot>) -> Program {
        let value = self.all(facts);
        self.finish(vec![Output { ty: Scalar::BOOL, value }])
    }
}

impl std::ops::Deref for Linker {
    type Target = Patch;

    fn deref(&self) -> &Patch {
        &self.patch
    }
}

impl std::ops::DerefMut for Linker {
    fn deref_mut(&mut self) -> &mut Patch {
        &mut self.patch
    }
}

/// Of an array, only its first slot.
pub fn each_slot(op: &mut Op, visit: impl FnMut(&mut Slot)) {
    let slots: Vec<&mut Slot> = match op {
        Op::Copy { to, from } | Op::Convert { to, from } | Op::Unary { to, from, .. } => vec![to, from],
        Op::Binary { to, left, right, .. } | Op::Compare { to, left, right, .. } => vec![to, left, right],
        Op::Select { to, when, then, otherwise } => vec![to, when, then, otherwise],
        Op::Text { to: slot, arguments: rest, .. } | Op::Observe { when: slot, bits: rest, .. } => {
            rest.iter_mut().chain([slot]).collect()
        }
        Op::Load { to: slot, from: array } | Op::Store { to: array, from: slot } => {
            vec![slot, &mut array.base, &mut array.offset]
        }
        Op::Jump { when, .. } | Op::Trap { when, .. } => vec![when],
        Op::Label(_) => Vec::new(),
    };
    slots.into_iter().for_each(visit);
}
