//! What a slot holds, and how each IEC value is kept in its 64 bits.

use std::sync::Arc;

use crate::iec::{Class, Elementary, Scalar, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// 0 or 1.
    Bool,
    /// Extended to 64 bits by its sign, or with zeros. Times and dates are signed nanoseconds.
    Int(IntKind),
    /// The bits of an `f64` that is exactly an `f32`.
    Real,
    /// The bits of an `f64`.
    Lreal,
    /// An index into a table of texts.
    Text,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct IntKind {
    pub bits: u8,
    pub signed: bool,
}

impl IntKind {
    pub const LONG: Self = Self { bits: 64, signed: true };

    /// All the bits of its width.
    #[inline(always)]
    pub fn mask(self) -> i64 {
        (u64::MAX >> (64 - self.bits)) as i64
    }

    /// Keeps the low bits. It has no branch, so that a row of lanes can do it at once.
    #[inline(always)]
    pub fn wrap(self, number: i64) -> i64 {
        let sign = i64::from(self.signed) << (self.bits - 1);
        ((number & self.mask()) ^ sign).wrapping_sub(sign)
    }

    /// The number that a slot of this kind stands for.
    #[inline(always)]
    pub fn widen(self, held: i64) -> i128 {
        if self.signed { held.into() } else { (held as u64).into() }
    }

    pub fn range(self) -> (i128, i128) {
        let count = 1i128 << self.bits;
        if self.signed { (-count / 2, count / 2 - 1) } else { (0, count - 1) }
    }
}

impl From<Elementary> for Kind {
    fn from(ty: Elementary) -> Self {
        match ty.class() {
            Class::Bool => Self::Bool,
            Class::Real if ty == Elementary::Real => Self::Real,
            Class::Real => Self::Lreal,
            Class::Text => Self::Text,
            class => Self::Int(IntKind {
                bits: ty.bits() as u8,
                signed: !matches!(class, Class::Unsigned | Class::Bits),
            }),
        }
    }
}

/// A value as a slot holds it. `intern` gives a text its index.
pub fn encode(value: &Value, intern: impl FnOnce(&str) -> i64) -> i64 {
    match value {
        Value::Bool(truth) => (*truth).into(),
        Value::Int(number) => *number as i64,
        Value::Real(real) => real.to_bits() as i64,
        Value::Time(nanoseconds) => *nanoseconds,
        Value::Text(text) => intern(text),
    }
}

pub fn decode(held: i64, ty: &Scalar, texts: &[Arc<str>]) -> Value {
    match Kind::from(ty.base()) {
        Kind::Bool => Value::Bool(held != 0),
        Kind::Int(kind) if ty.base().is_integral() => Value::Int(kind.widen(held)),
        Kind::Int(_) => Value::Time(held),
        Kind::Real | Kind::Lreal => Value::Real(f64::from_bits(held as u64)),
        Kind::Text => Value::Text(texts[held as usize].to_string()),
    }
}
