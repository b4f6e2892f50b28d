//! Builds one program out of others, which run one after the other in each scan and share nothing but the clock.

use crate::iec::{Scalar, Value};
use crate::ir::text::Texts;
use crate::ir::{
    self, Binary, ElementId, Fault, Input, Instruction, IntKind, Kind, Label, Op, Output, Program, Relation,
    Slot, SlotInfo, Unary,
};

pub const LONG: Kind = Kind::Int(IntKind::LONG);

/// The clock, FALSE and TRUE.
const FIXED_SLOTS: usize = 3;

pub struct Linker {
    program: Program,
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
        let mut linker = Self { program, texts: Texts::default(), labels: 0 };
        like.inputs.iter().for_each(|input| drop(linker.add_input(&input.ty)));
        linker
    }

    pub fn inputs(&self) -> Vec<Input> {
        self.program.inputs.clone()
    }

    pub fn add_input(&mut self, ty: &Scalar) -> Input {
        let (value, given) = (self.slot(ty.base().into(), 0, false), self.slot(Kind::Bool, 0, false));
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
        Program { outputs, texts: self.texts.to_vec(), ..self.program }
    }

    pub fn kind(&self, slot: Slot) -> Kind {
        self.program[slot].kind
    }

    fn slot(&mut self, kind: Kind, initial: i64, constant: bool) -> Slot {
        self.program.slots.push(SlotInfo { kind, initial, constant });
        Slot(self.program.slots.len() as u32 - 1)
    }

    pub fn constant(&mut self, kind: Kind, value: &Value) -> Slot {
        let held = ir::encode(value, |text| self.texts.intern(text));
        self.slot(kind, held, true)
    }

    fn compute(&mut self, kind: Kind, op: impl FnOnce(Slot) -> Op) -> Slot {
        let to = self.slot(kind, 0, false);
        self.program.code.push(Instruction { op: op(to), element: ElementId(0) });
        to
    }

    /// Ends the test. Its element tells it from a run-time error.
    pub fn end_if(&mut self, when: Slot) {
        let op = Op::Trap { when, fault: Fault::OutsideSubrange };
        self.program.code.push(Instruction { op, element: ElementId(0) });
    }

    pub fn convert(&mut self, from: Slot, kind: Kind) -> Slot {
        if self.kind(from) == kind { from } else { self.compute(kind, |to| Op::Convert { to, from }) }
    }

    pub fn unary(&mut self, op: Unary, from: Slot) -> Slot {
        self.compute(self.kind(from), |to| Op::Unary { op, to, from })
    }

    pub fn binary(&mut self, op: Binary, left: Slot, right: Slot) -> Slot {
        self.compute(self.kind(left), |to| Op::Binary { op, to, left, right })
    }

    pub fn compare(&mut self, relation: Relation, left: Slot, right: Slot) -> Slot {
        match (self.kind(left), relation) {
            (Kind::Bool, Relation::Ne) => self.binary(Binary::Xor, left, right),
            _ => self.compute(Kind::Bool, |to| Op::Compare { relation, to, left, right }),
        }
    }

    pub fn select(&mut self, when: Slot, then: Slot, otherwise: Slot) -> Slot {
        self.compute(self.kind(then), |to| Op::Select { to, when, then, otherwise })
    }

    pub fn not(&mut self, from: Slot) -> Slot {
        self.unary(Unary::Not, from)
    }

    pub fn any(&mut self, truths: Vec<Slot>) -> Slot {
        truths.into_iter().reduce(|left, right| self.binary(Binary::Or, left, right)).unwrap_or(Slot::FALSE)
    }

    pub fn all(&mut self, truths: Vec<Slot>) -> Slot {
        truths.into_iter().reduce(|left, right| self.binary(Binary::And, left, right)).unwrap_or(Slot::TRUE)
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
