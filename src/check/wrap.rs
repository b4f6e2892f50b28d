//! When the result of an integer operation, or of a conversion, is not the number that it should be.

use super::finding::Kind as FindingKind;
use crate::compile::Wrap;
use crate::iec::semantics::RealOverflow;
use crate::iec::{Class, Elementary};
use crate::ir::{Binary, IntKind, Kind, Op, Patch, Relation, Slot, Unary, meaning};

const LONG: Kind = Kind::Int(IntKind::LONG);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Wrapping {
    /// Such as `sum`. `None` for a conversion.
    pub result: Option<&'static str>,
    pub from: Elementary,
    pub to: Elementary,
}

impl Wrapping {
    pub fn kind(self) -> FindingKind {
        if self.result.is_some() { FindingKind::Overflow } else { FindingKind::LossyConversion }
    }

    pub fn is_difference(self) -> bool {
        self.result == Some("difference")
    }

    pub fn is_unsigned_product(self) -> bool {
        self.result == Some("product") && self.to.range().is_some_and(|(low, _)| low == 0)
    }

    /// A bit string is a pattern, whose high bits are often dropped on purpose.
    pub fn is_of_bits(self) -> bool {
        [self.from, self.to].iter().any(|ty| ty.class() == Class::Bits)
    }
}

impl std::fmt::Display for Wrapping {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.result {
            Some(result) => write!(f, "the {result} does not fit {}, and wraps", self.to),
            None => write!(f, "the {} does not fit the {} that it is converted to", self.from, self.to),
        }
    }
}

/// Call after `op`. `None` if it cannot lose anything.
pub fn condition(patch: &mut Patch, op: &Op, wrap: &Wrap, reals: RealOverflow) -> Option<(Wrapping, Slot)> {
    let Kind::Int(int) = patch.kind(wrap.result) else { return None };
    let (result, when) = match *op {
        Op::Binary { op, left, right, .. } => {
            let name = match op {
                Binary::Add => "sum",
                Binary::Sub => "difference",
                Binary::Mul => "product",
                Binary::Div if int.signed => "quotient",
                _ => return None,
            };
            (Some(name), overflows(patch, op, int, [left, right], wrap.result))
        }
        Op::Unary { op: Unary::Neg, from, .. } if !int.signed => {
            (Some("negation"), with(patch, Relation::Ne, from, 0))
        }
        Op::Unary { op: op @ (Unary::Neg | Unary::Abs), from, .. } if int.signed => {
            let name = if op == Unary::Neg { "negation" } else { "absolute value" };
            (Some(name), with(patch, Relation::Eq, from, int.range().0))
        }
        Op::Convert { from, .. } => (None, is_lost(patch, from, int, wrap, reals)?),
        _ => return None,
    };
    Some((Wrapping { result, from: wrap.from, to: wrap.to }, when))
}

fn number(patch: &mut Patch, like: Slot, number: i128) -> Slot {
    let kind = patch.kind(like);
    let held =
        if matches!(kind, Kind::Int(_)) { number as i64 } else { meaning::hold_real(kind, number as f64) };
    patch.constant(kind, held)
}

fn with(patch: &mut Patch, relation: Relation, left: Slot, right: i128) -> Slot {
    let right = number(patch, left, right);
    patch.compare(relation, left, right)
}

fn overflows(patch: &mut Patch, op: Binary, int: IntKind, [left, right]: [Slot; 2], result: Slot) -> Slot {
    let is_least_negated = |patch: &mut Patch, least, factor| {
        let parts = [with(patch, Relation::Eq, least, int.range().0), with(patch, Relation::Eq, factor, -1)];
        patch.and(parts[0], parts[1])
    };
    match op {
        Binary::Div => is_least_negated(patch, left, right),
        _ if int.bits < 64 => {
            let [left, right, result] = [left, right, result].map(|slot| patch.convert(slot, LONG));
            let exact = patch.binary(op, left, right);
            patch.differ(exact, result)
        }
        Binary::Mul => {
            let undone = patch.binary(Binary::Div, result, left);
            let (is_other, is_some) = (patch.differ(undone, right), with(patch, Relation::Ne, left, 0));
            let is_wrong = patch.and(is_other, is_some);
            let is_negated = if int.signed { is_least_negated(patch, right, left) } else { Slot::FALSE };
            patch.or(is_wrong, is_negated)
        }
        // The result lies on the wrong side of the left operand.
        _ => {
            let (low, high) = if op == Binary::Add { (result, left) } else { (left, result) };
            let (is_reversed, is_negative) =
                (patch.compare(Relation::Lt, low, high), with(patch, Relation::Lt, right, 0));
            patch.differ(is_reversed, is_negative)
        }
    }
}

fn is_lost(patch: &mut Patch, from: Slot, to: IntKind, wrap: &Wrap, reals: RealOverflow) -> Option<Slot> {
    let (low, high) = to.range();
    let (least, greatest) = match patch.kind(from) {
        // Otherwise a trap has come first.
        Kind::Real | Kind::Lreal if reals == RealOverflow::Wrap => (i128::MIN, i128::MAX),
        // It takes weeks for a time to outgrow 32 bits.
        Kind::Int(_) if !wrap.from.is_integral() && to.bits >= 32 => return None,
        // The same bits, read in another way.
        Kind::Int(int)
            if int.bits <= to.bits && [wrap.from, wrap.to].iter().any(|ty| ty.class() == Class::Bits) =>
        {
            return None;
        }
        Kind::Int(int) => int.range(),
        _ => return None,
    };
    let below = (least < low).then(|| with(patch, Relation::Lt, from, low));
    let above = (greatest > high).then(|| {
        let fits = with(patch, Relation::Lt, from, high + 1);
        patch.not(fits)
    });
    below.into_iter().chain(above).reduce(|one, other| patch.or(one, other))
}
