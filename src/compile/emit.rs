//! Appends instructions, and works out at once those whose operands are constant.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::diagnostic::Span;
use crate::iec::Value;
use crate::ir::text::{TextFunction, Texts};
use crate::ir::{
    self, Binary, Element, ElementId, Fault, Indexed, Input, Instruction, IntKind, Kind, Label, Locator, Op,
    Output, Program, Relation, Slot, SlotInfo, Unary, meaning,
};
use crate::project::PouId;

pub const LONG: Kind = Kind::Int(IntKind::LONG);

pub struct Emitter {
    pub slots: Vec<SlotInfo>,
    pub code: Vec<Instruction>,
    pub inputs: Vec<Input>,
    pub outputs: Vec<Output>,
    /// The element that new instructions belong to.
    pub element: ElementId,
    /// See [`super::Request::traces`].
    pub traces: bool,
    /// The value of each trace that copies a constant.
    traced_constants: FxHashMap<Slot, i64>,
    /// By slot: one instruction writes it, and no other.
    temporary: Vec<bool>,
    constants: FxHashMap<(Kind, i64), Slot>,
    texts: Texts,
    elements: IndexSet<Element, FxBuildHasher>,
    labels: u32,
}

impl Emitter {
    pub fn new(pou: PouId, span: Span) -> Self {
        let mut emit = Self {
            slots: Vec::new(),
            code: Vec::new(),
            inputs: Vec::new(),
            outputs: Vec::new(),
            element: ElementId(0),
            traces: false,
            traced_constants: FxHashMap::default(),
            temporary: Vec::new(),
            constants: FxHashMap::default(),
            texts: Texts::default(),
            elements: IndexSet::default(),
            labels: 0,
        };
        let fixed = [emit.variable(LONG, 0), emit.constant(Kind::Bool, 0), emit.constant(Kind::Bool, 1)];
        debug_assert_eq!(fixed, [Slot::CLOCK, Slot::FALSE, Slot::TRUE]);
        emit.enter(Element { pou, body: None, locator: Locator::Declaration, span });
        emit
    }

    pub fn finish(self, probes: Vec<ir::probe::Probe>) -> Program {
        let Self { slots, code, inputs, outputs, .. } = self;
        let (texts, elements) = (self.texts.to_vec(), self.elements.into_iter().collect());
        Program { slots, code, texts, elements, inputs, outputs, probes }
    }

    pub fn enter(&mut self, element: Element) {
        self.element = ElementId(self.elements.insert_full(element).0 as u32);
    }

    /// Of the element that new instructions belong to.
    pub fn span(&self) -> Span {
        self.elements[self.element.index()].span
    }

    pub fn locator_of(&self, element: ElementId) -> Locator {
        self.elements[element.index()].locator
    }

    /// By slot: one instruction writes it, and no other.
    pub fn temporaries(&self) -> &[bool] {
        &self.temporary
    }

    pub fn next_slot(&self) -> Slot {
        Slot(self.slots.len() as u32)
    }

    pub fn add_slot(&mut self, info: SlotInfo) -> Slot {
        let slot = self.next_slot();
        self.slots.push(info);
        self.temporary.push(false);
        slot
    }

    pub fn variable(&mut self, kind: Kind, initial: i64) -> Slot {
        self.add_slot(SlotInfo { kind, initial, constant: false })
    }

    pub fn constant(&mut self, kind: Kind, held: i64) -> Slot {
        if let Some(&slot) = self.constants.get(&(kind, held)) {
            return slot;
        }
        let slot = self.add_slot(SlotInfo { kind, initial: held, constant: true });
        self.constants.insert((kind, held), slot);
        slot
    }

    pub fn long(&mut self, number: i64) -> Slot {
        self.constant(LONG, number)
    }

    pub fn encode(&mut self, value: &Value) -> i64 {
        ir::encode(value, |text| self.texts.intern(text))
    }

    pub fn kind(&self, slot: Slot) -> Kind {
        self.slots[slot.index()].kind
    }

    /// What a constant slot holds.
    pub fn known(&self, slot: Slot) -> Option<i64> {
        let info = self.slots[slot.index()];
        info.constant.then_some(info.initial)
    }

    /// The same, also for a trace of a constant.
    pub fn stated(&self, slot: Slot) -> Option<i64> {
        self.known(slot).or_else(|| self.traced_constants.get(&slot).copied())
    }

    /// What such a slot holds, if that is a text.
    pub fn stated_text(&self, slot: Slot) -> Option<&str> {
        self.stated(slot).filter(|_| self.kind(slot) == Kind::Text).map(|index| &**self.texts.get(index))
    }

    /// A copy that belongs to `element`, and is never folded away.
    pub fn trace(&mut self, from: Slot, element: ElementId) -> Slot {
        let outer = std::mem::replace(&mut self.element, element);
        let copy = self.compute(self.kind(from), |to| Op::Copy { to, from });
        self.element = outer;
        self.traced_constants.extend(self.stated(from).map(|held| (copy, held)));
        copy
    }

    pub fn push(&mut self, op: Op) {
        self.code.push(Instruction { op, element: self.element });
    }

    fn compute(&mut self, kind: Kind, op: impl FnOnce(Slot) -> Op) -> Slot {
        let to = self.variable(kind, 0);
        self.temporary[to.index()] = true;
        self.push(op(to));
        to
    }

    pub fn copy(&mut self, to: Slot, from: Slot) {
        if to != from || self.traces {
            self.push(Op::Copy { to, from });
        }
    }

    /// Writes `to` only if `when` holds.
    pub fn copy_if(&mut self, when: Slot, to: Slot, from: Slot) {
        match self.known(when) {
            Some(0) => {}
            Some(_) => self.copy(to, from),
            None => self.push(Op::Select { to, when, then: from, otherwise: to }),
        }
    }

    /// A slot that keeps the present value of `from`, whatever is written later.
    pub fn snapshot(&mut self, from: Slot) -> Slot {
        if self.traces {
            return self.trace(from, self.element);
        }
        if self.temporary[from.index()] || self.known(from).is_some() {
            return from;
        }
        self.compute(self.kind(from), |to| Op::Copy { to, from })
    }

    pub fn load(&mut self, from: Indexed) -> Slot {
        self.compute(self.kind(from.base), |to| Op::Load { to, from })
    }

    pub fn convert(&mut self, from: Slot, kind: Kind) -> Slot {
        match self.known(from) {
            _ if self.kind(from) == kind => from,
            Some(held) => self.constant(kind, meaning::convert(self.kind(from), kind, held)),
            None => self.compute(kind, |to| Op::Convert { to, from }),
        }
    }

    pub fn unary(&mut self, op: Unary, from: Slot) -> Slot {
        let kind = self.kind(from);
        match self.known(from) {
            Some(held) => self.constant(kind, meaning::unary(op, kind, held)),
            None => self.compute(kind, |to| Op::Unary { op, to, from }),
        }
    }

    pub fn binary(&mut self, op: Binary, left: Slot, right: Slot) -> Slot {
        let kind = self.kind(left);
        debug_assert_eq!(kind, self.kind(right));
        match (op, kind, self.known(left), self.known(right)) {
            (_, _, Some(a), Some(b)) => self.constant(kind, meaning::binary(op, kind, a, b)),
            _ if self.traces => self.compute(kind, |to| Op::Binary { op, to, left, right }),
            (Binary::And, Kind::Bool, Some(1), _) | (Binary::Or, Kind::Bool, Some(0), _) => right,
            (Binary::And, Kind::Bool, _, Some(1)) | (Binary::Or, Kind::Bool, _, Some(0)) => left,
            (Binary::Add | Binary::Sub | Binary::Shl | Binary::Shr, Kind::Int(_), _, Some(0))
            | (Binary::Mul | Binary::Div, Kind::Int(_), _, Some(1)) => left,
            _ => self.compute(kind, |to| Op::Binary { op, to, left, right }),
        }
    }

    /// With a whole number of the kind of `left`.
    pub fn binary_with(&mut self, op: Binary, left: Slot, number: i64) -> Slot {
        let right = self.number_like(left, number);
        self.binary(op, left, right)
    }

    pub fn number_like(&mut self, model: Slot, number: i64) -> Slot {
        let kind = self.kind(model);
        self.constant(kind, meaning::convert(LONG, kind, number))
    }

    pub fn not(&mut self, from: Slot) -> Slot {
        self.unary(Unary::Not, from)
    }

    pub fn and(&mut self, left: Slot, right: Slot) -> Slot {
        self.binary(Binary::And, left, right)
    }

    pub fn and_not(&mut self, left: Slot, right: Slot) -> Slot {
        let right = self.not(right);
        self.and(left, right)
    }

    pub fn or(&mut self, left: Slot, right: Slot) -> Slot {
        self.binary(Binary::Or, left, right)
    }

    pub fn compare(&mut self, relation: Relation, left: Slot, right: Slot) -> Slot {
        let kind = self.kind(left);
        debug_assert_eq!(kind, self.kind(right));
        match (relation, kind, self.known(left).zip(self.known(right))) {
            (Relation::Lt | Relation::Le, Kind::Text, _) => {
                let order = self.text(TextFunction::Order, LONG, &[left, right]);
                let zero = self.long(0);
                self.compare(relation, order, zero)
            }
            (_, _, Some((a, b))) => self.constant(Kind::Bool, meaning::compare(relation, kind, a, b).into()),
            (Relation::Ne, Kind::Bool, _) => self.binary(Binary::Xor, left, right),
            (Relation::Eq, Kind::Bool, _) => {
                let differ = self.binary(Binary::Xor, left, right);
                self.not(differ)
            }
            _ => self.compute(Kind::Bool, |to| Op::Compare { relation, to, left, right }),
        }
    }

    pub fn compare_with(&mut self, relation: Relation, left: Slot, number: i64) -> Slot {
        let right = self.number_like(left, number);
        self.compare(relation, left, right)
    }

    /// Whether an integer is below `low` or above `high`. A bound that its kind cannot pass costs nothing.
    pub fn outside(&mut self, number: Slot, low: i128, high: i128) -> Slot {
        let kind = self.kind(number);
        let Kind::Int(int) = kind else { return Slot::FALSE };
        let (least, greatest) = int.range();
        if high < least || low > greatest {
            return Slot::TRUE;
        }
        let mut outside = Slot::FALSE;
        if low > least {
            let low = self.constant(kind, low as i64);
            outside = self.compare(Relation::Lt, number, low);
        }
        if high < greatest {
            let high = self.constant(kind, high as i64);
            let above = self.compare(Relation::Lt, high, number);
            outside = self.or(outside, above);
        }
        outside
    }

    pub fn select(&mut self, when: Slot, then: Slot, otherwise: Slot) -> Slot {
        match self.known(when) {
            Some(0) => otherwise,
            Some(_) => then,
            None => self.compute(self.kind(then), |to| Op::Select { to, when, then, otherwise }),
        }
    }

    pub fn text(&mut self, function: TextFunction, result: Kind, arguments: &[Slot]) -> Slot {
        match arguments.iter().map(|&slot| self.known(slot)).collect::<Option<Vec<i64>>>() {
            Some(held) => {
                let held = self.texts.apply(function, |at| held[at]);
                self.constant(result, held)
            }
            None => self.compute(result, |to| Op::Text { function, to, arguments: arguments.into() }),
        }
    }

    /// A new label. It must be placed, once.
    pub fn label(&mut self) -> Label {
        self.labels += 1;
        Label(self.labels)
    }

    pub fn place(&mut self, label: Label) {
        self.push(Op::Label(label));
    }

    pub fn jump(&mut self, target: Label) {
        self.jump_if(Slot::TRUE, true, target);
    }

    pub fn jump_if(&mut self, when: Slot, is: bool, target: Label) {
        if self.traces || self.known(when) != Some((!is).into()) {
            self.push(Op::Jump { when, is, target });
        }
    }

    pub fn trap(&mut self, when: Slot, fault: Fault) {
        if self.known(when) != Some(0) {
            self.push(Op::Trap { when, fault });
        }
    }
}
