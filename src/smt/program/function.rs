//! How values of every kind are whole numbers, and the operations on reals and texts.
//!
//! A real is its rank among all reals of its kind: +0 is 0, -0 is -1, and NaN comes after infinity. So to
//! compare or to choose reals costs no more than it does for integers.

use super::range::Range;
use crate::iec::{Scalar, Value};
use crate::ir::text::{TextFunction, Texts};
use crate::ir::{self, Binary, Kind, Math, Unary, meaning};

/// More texts than any memory holds.
const TEXTS: Range = Range::new(0, (1 << 40) - 1);

/// The bits of the exponent and of the fraction.
pub fn format(kind: Kind) -> (u32, u32) {
    if kind == Kind::Real { (8, 23) } else { (11, 52) }
}

pub fn is_real(kind: Kind) -> bool {
    matches!(kind, Kind::Real | Kind::Lreal)
}

pub fn not_a_number(kind: Kind) -> i128 {
    let (exponent, fraction) = format(kind);
    (((1 << exponent) - 1) << fraction) + 1
}

pub fn finite(kind: Kind) -> Range {
    Range::new(1 - not_a_number(kind), not_a_number(kind) - 2)
}

pub fn full_range(kind: Kind) -> Range {
    match kind {
        Kind::Bool => Range::TRUTH,
        Kind::Int(int) => int.into(),
        Kind::Real | Kind::Lreal => Range::new(-not_a_number(kind), not_a_number(kind)),
        Kind::Text => TEXTS,
    }
}

/// The number for what a slot holds.
pub fn number(kind: Kind, held: i64) -> i128 {
    let real = meaning::real(held);
    let magnitude = match kind {
        Kind::Bool | Kind::Text => return held.into(),
        Kind::Int(int) => return int.widen(held),
        _ if real.is_nan() => return not_a_number(kind),
        Kind::Real => i128::from((real.abs() as f32).to_bits()),
        Kind::Lreal => i128::from(real.abs().to_bits()),
    };
    if real.is_sign_negative() { !magnitude } else { magnitude }
}

/// The reverse of [`number`].
pub fn held(kind: Kind, number: i128) -> i64 {
    let (sign, magnitude) = if number < 0 { (-1.0, !number) } else { (1.0, number) };
    let real = match kind {
        Kind::Real => f32::from_bits(magnitude as u32).into(),
        Kind::Lreal => f64::from_bits(magnitude as u64),
        _ => return number as i64,
    };
    real.copysign(sign).to_bits() as i64
}

pub fn number_of(kind: Kind, value: &Value, texts: &mut Texts) -> i128 {
    number(kind, ir::encode(value, |text| texts.intern(text)))
}

/// A text that the table lacks is spelt as its number.
pub fn value_of(ty: &Scalar, number: i128, texts: &Texts) -> Value {
    match Kind::from(ty.base()) {
        Kind::Text if number < texts.count() as i128 => Value::Text(texts.get(number as i64).to_string()),
        Kind::Text => Value::Text(number.to_string()),
        kind => ir::decode(held(kind, number), ty, &[]),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Function {
    /// Of a real.
    Unary(Unary, Kind),
    Binary(Binary, Kind),
    /// From or to a real.
    Convert(Kind, Kind),
    /// With the kind of its result.
    Text(TextFunction, Kind),
}

impl Function {
    fn result(self) -> Kind {
        let (Self::Unary(_, kind) | Self::Binary(_, kind) | Self::Convert(_, kind) | Self::Text(_, kind)) =
            self;
        kind
    }

    /// `None` for a function of texts.
    pub fn value(self, operand: impl Fn(usize) -> i128) -> Option<i128> {
        let result = match self {
            Self::Unary(op, kind) => meaning::unary(op, kind, held(kind, operand(0))),
            Self::Binary(op, kind) => {
                meaning::binary(op, kind, held(kind, operand(0)), held(kind, operand(1)))
            }
            Self::Convert(from, to) => meaning::convert(from, to, held(from, operand(0))),
            Self::Text(..) => return None,
        };
        Some(number(self.result(), result))
    }

    pub fn value_among(self, texts: &mut Texts, operands: &[i128]) -> i128 {
        let Self::Text(function, result) = self else { return self.value(|at| operands[at]).unwrap_or(0) };
        let operand = |at: usize| match function {
            TextFunction::Format(ty) | TextFunction::Print(ty) if at == 0 => held(ty.into(), operands[at]),
            _ => operands[at] as i64,
        };
        number(result, texts.apply(function, operand))
    }

    /// A function that never turns back has its extremes at the ends of its operands' ranges.
    pub fn range(self, operand: impl Fn(usize) -> Range) -> Range {
        let is_finite = |at, kind| !is_real(kind) || operand(at).within(finite(kind));
        let is_monotonic = match self {
            Self::Unary(Unary::Round(_), kind) => is_finite(0, kind),
            Self::Unary(Unary::Math(Math::Sqrt), kind) => is_finite(0, kind) && operand(0).low >= 0,
            Self::Binary(op @ (Binary::Add | Binary::Sub | Binary::Mul | Binary::Div), kind) => {
                let has_zero = operand(1).low <= 0 && operand(1).high >= -1;
                is_finite(0, kind) && is_finite(1, kind) && !(op == Binary::Div && has_zero)
            }
            Self::Convert(from, Kind::Int(int)) => {
                let [low, high] = [operand(0).low, operand(0).high].map(|end| meaning::real(held(from, end)));
                is_finite(0, from) && Range::new(low as i128, high as i128).within(int.into())
            }
            Self::Convert(from, _) => is_finite(0, from),
            Self::Unary(..) | Self::Binary(..) | Self::Text(..) => false,
        };
        if !is_monotonic {
            return full_range(self.result());
        }
        let second = operand(usize::from(matches!(self, Self::Binary(..))));
        let Range { low, high, .. } =
            operand(0).corners(second, |left, right| self.value(|at| [left, right][at]).unwrap_or(0));
        let both_zeros = |end, other| i128::from(is_real(self.result()) && end == other);
        Range::new(low - both_zeros(low, 0), high + both_zeros(high, -1))
    }
}
