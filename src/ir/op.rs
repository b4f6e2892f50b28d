//! The instructions. Their exact results are in `meaning` and `text`.

use super::text::TextFunction;
use super::{Label, ProbeId, Slot};
use crate::iec::semantics::Rounding;

#[derive(Clone, Debug, PartialEq)]
pub enum Op {
    Copy {
        to: Slot,
        from: Slot,
    },
    /// Between any two kinds but text. A real is cut towards zero, and an integer keeps its low bits.
    Convert {
        to: Slot,
        from: Slot,
    },
    Unary {
        op: Unary,
        to: Slot,
        from: Slot,
    },
    /// All three of one kind.
    Binary {
        op: Binary,
        to: Slot,
        left: Slot,
        right: Slot,
    },
    Compare {
        relation: Relation,
        to: Slot,
        left: Slot,
        right: Slot,
    },
    Select {
        to: Slot,
        when: Slot,
        then: Slot,
        otherwise: Slot,
    },
    Text {
        function: TextFunction,
        to: Slot,
        arguments: Box<[Slot]>,
    },
    Load {
        to: Slot,
        from: Indexed,
    },
    Store {
        to: Indexed,
        from: Slot,
    },
    /// Goes to `target`, forwards or backwards, if `when` has the value `is`.
    Jump {
        when: Slot,
        is: bool,
        target: Label,
    },
    Label(Label),
    /// Ends the test if `when` is TRUE.
    Trap {
        when: Slot,
        fault: Fault,
    },
    /// If `when` is TRUE, the test has shown this pattern of BOOLs to the probe. It changes no slot.
    Observe {
        probe: ProbeId,
        when: Slot,
        bits: Box<[Slot]>,
    },
}

/// The slot `base + offset`, where the number in `offset` is below `extent`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Indexed {
    pub base: Slot,
    pub offset: Slot,
    pub extent: u32,
}

impl Indexed {
    pub fn slot(self, offset: i64) -> Slot {
        Slot(self.base.0 + offset.clamp(0, i64::from(self.extent) - 1) as u32)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unary {
    /// Of every bit.
    Not,
    Neg,
    Abs,
    /// To a whole number that is still a real.
    Round(Rounding),
    Math(Math),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Math {
    Sqrt,
    Ln,
    Log,
    Exp,
    Sin,
    Cos,
    Tan,
    Asin,
    Acos,
    Atan,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binary {
    Add,
    Sub,
    Mul,
    /// An integer divided by zero is zero.
    Div,
    /// Has the sign of the dividend, and is zero for a zero divisor.
    Rem,
    And,
    Or,
    Xor,
    /// Shifts bring in zeros. The count is read without its sign, and the width or more gives zero.
    Shl,
    Shr,
    /// The count is taken modulo the width.
    Rol,
    Ror,
    Pow,
    Atan2,
}

/// `>` and `>=` are these with the operands swapped. Only `Ne` holds of a NaN.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Relation {
    Eq,
    Ne,
    Lt,
    Le,
}

/// A run-time error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Fault {
    DivisionByZero,
    IndexOutOfRange,
    SelectorOutOfRange,
    OutsideSubrange,
    BadConversion,
    EndlessLoop,
}

impl std::fmt::Display for Fault {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::DivisionByZero => "division by zero",
            Self::IndexOutOfRange => "an array index is out of range",
            Self::SelectorOutOfRange => "a selector is out of range",
            Self::OutsideSubrange => "a value is outside its subrange",
            Self::BadConversion => "a value does not fit the type that it is converted to",
            Self::EndlessLoop => "a loop does not end",
        })
    }
}

impl Op {
    /// The slot that it writes, unless only a run can tell.
    pub fn target(&self) -> Option<Slot> {
        match *self {
            Self::Copy { to, .. }
            | Self::Convert { to, .. }
            | Self::Unary { to, .. }
            | Self::Binary { to, .. }
            | Self::Compare { to, .. }
            | Self::Select { to, .. }
            | Self::Text { to, .. }
            | Self::Load { to, .. } => Some(to),
            Self::Store { .. }
            | Self::Jump { .. }
            | Self::Label(_)
            | Self::Trap { .. }
            | Self::Observe { .. } => None,
        }
    }

    /// Visits the slots that it reads, apart from the one that a `Load` picks.
    pub fn each_operand(&self, mut visit: impl FnMut(Slot)) {
        let operands: &[Slot] = match *self {
            Self::Copy { from, .. } | Self::Convert { from, .. } | Self::Unary { from, .. } => &[from],
            Self::Binary { left, right, .. } | Self::Compare { left, right, .. } => &[left, right],
            Self::Select { when, then, otherwise, .. } => &[when, then, otherwise],
            Self::Text { ref arguments, .. } => arguments,
            Self::Load { from, .. } => &[from.offset],
            Self::Store { to, from } => &[to.offset, from],
            Self::Jump { when, .. } | Self::Trap { when, .. } => &[when],
            Self::Observe { when, ref bits, .. } => {
                visit(when);
                bits
            }
            Self::Label(_) => &[],
        };
        operands.iter().for_each(|&slot| visit(slot));
    }
}
