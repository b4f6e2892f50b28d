//! One scan of a POU as a flat list of typed instructions, with every call expanded in place.
//!
//! Invariants: operands have the kinds that their instruction states; every operation is total, and what a
//! PLC would stop on is a `Trap` before it; every instruction knows the element of the user's source that it
//! comes from; a slot keeps its value from one scan to the next.

mod earlier;
mod kind;
pub mod meaning;
mod op;
mod patch;
pub mod printf;
pub mod probe;
pub mod text;

use std::sync::Arc;

use crate::diagnostic::Span;
use crate::iec::Scalar;
use crate::project::PouId;
use crate::syntax::{LocalId, Name};
pub use kind::{IntKind, Kind, decode, encode};
pub use op::{Binary, Fault, Indexed, Math, Op, Relation, Unary};
pub use patch::Patch;

macro_rules! id {
    ($(#[$about:meta])* $name:ident) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub u32);

        impl $name {
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}

id! {
    /// A place for one scalar. The parts of an array, a structure or an instance have consecutive slots.
    Slot
}
id! {
    /// A block, contact, statement or the like. All expansions of one POU share its elements.
    ElementId
}
id! {
    /// Something that structural coverage watches.
    ProbeId
}

/// A position in the code, set by one `Op::Label`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Label(pub u32);

impl Slot {
    /// Nanoseconds since the test began.
    pub const CLOCK: Self = Self(0);
    pub const FALSE: Self = Self(1);
    pub const TRUE: Self = Self(2);
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Program {
    pub slots: Vec<SlotInfo>,
    pub code: Vec<Instruction>,
    /// The number in a text slot is an index into this. The first is empty, and none repeats.
    pub texts: Vec<Arc<str>>,
    pub elements: Vec<Element>,
    pub inputs: Vec<Input>,
    pub outputs: Vec<Output>,
    /// Empty unless they were asked for.
    pub probes: Vec<probe::Probe>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SlotInfo {
    pub kind: Kind,
    /// Its value when a test starts: see [`encode`].
    pub initial: i64,
    /// No instruction writes it.
    pub constant: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Instruction {
    pub op: Op,
    pub element: ElementId,
}

/// A variable that a test drives. The code opens by copying `value` to it, if `given`.
#[derive(Clone, Debug, PartialEq)]
pub struct Input {
    pub ty: Scalar,
    pub value: Slot,
    pub given: Slot,
}

/// A variable that a test reads after a scan.
#[derive(Clone, Debug, PartialEq)]
pub struct Output {
    pub ty: Scalar,
    pub value: Slot,
}

/// A part of the user's source. The insides of a standard block belong to the element that calls it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Element {
    pub pou: PouId,
    /// The worksheet, action or transition. `None` for the main body.
    pub body: Option<Name>,
    pub locator: Locator,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Locator {
    /// The POU as a whole: its inputs, and the set-up of its variables.
    Declaration,
    LocalId(LocalId),
    Line(u32),
}

impl std::ops::Index<Slot> for Program {
    type Output = SlotInfo;

    fn index(&self, slot: Slot) -> &SlotInfo {
        &self.slots[slot.index()]
    }
}

impl std::ops::Index<ElementId> for Program {
    type Output = Element;

    fn index(&self, element: ElementId) -> &Element {
        &self.elements[element.index()]
    }
}
