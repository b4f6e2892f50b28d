//! Exact whole numbers for Z3, in either of two theories.
//!
//! Invariant: a bit-vector is signed, and each result is wide enough that it cannot wrap.

use z3::ast::{BV, Bool, Int};

use crate::cover::{Arithmetic, Relation};

/// Integers are quick at sums and bounds but hopeless at single bits, where bit-vectors are at home.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theory {
    Integers,
    BitVectors,
}

#[derive(Clone)]
pub enum Number {
    Integer(Int),
    Bits(BV),
}

/// Two operands in one theory, and of one width.
enum Pair {
    Integers(Int, Int),
    Bits(BV, BV),
}

impl Theory {
    pub fn constant(self, value: i128) -> Number {
        match self {
            Self::Integers => Number::Integer(Int::from_i128(value)),
            Self::BitVectors => Number::Bits(match i64::try_from(value) {
                Ok(value) => BV::from_i64(value, width(value.into())),
                Err(_) => {
                    let high = BV::from_i64((value >> 64) as i64, width(value >> 64));
                    high.concat(BV::from_u64(value as u64, 64))
                }
            }),
        }
    }

    /// It can hold every number from `low` to `high`, and maybe more.
    pub fn unknown(self, (low, high): (i128, i128)) -> Number {
        match self {
            Self::Integers => Number::Integer(Int::fresh_const("column")),
            Self::BitVectors => Number::Bits(BV::fresh_const("column", width(low).max(width(high)))),
        }
    }
}

fn width(value: i128) -> u32 {
    i128::BITS + 1 - if value < 0 { value.leading_ones() } else { value.leading_zeros() }
}

fn widened(bits: &BV, width: u32) -> BV {
    if bits.get_size() < width { bits.sign_ext(width - bits.get_size()) } else { bits.clone() }
}

impl Number {
    pub fn integer(&self) -> Int {
        match self {
            Self::Integer(integer) => integer.clone(),
            Self::Bits(bits) => bits.to_int(true),
        }
    }

    fn pair(&self, other: &Self, width: impl Fn(u32, u32) -> u32) -> Pair {
        let (Self::Bits(left), Self::Bits(right)) = (self, other) else {
            return Pair::Integers(self.integer(), other.integer());
        };
        let width = width(left.get_size(), right.get_size());
        Pair::Bits(widened(left, width), widened(right, width))
    }

    pub fn compare(&self, relation: Relation, other: &Self) -> Bool {
        match (relation, self.pair(other, u32::max)) {
            (Relation::Eq, Pair::Integers(left, right)) => left.eq(&right),
            (Relation::Eq, Pair::Bits(left, right)) => left.eq(&right),
            (Relation::Lt, Pair::Integers(left, right)) => left.lt(&right),
            (Relation::Lt, Pair::Bits(left, right)) => left.bvslt(&right),
            (Relation::Ne, _) => self.compare(Relation::Eq, other).not(),
            (Relation::Ge, _) => self.compare(Relation::Lt, other).not(),
            (Relation::Gt, _) => other.compare(Relation::Lt, self),
            (Relation::Le, _) => other.compare(Relation::Lt, self).not(),
        }
    }

    /// Division truncates. By zero, its result is arbitrary.
    pub fn apply(&self, operator: Arithmetic, other: &Self) -> Self {
        let width = |left: u32, right: u32| {
            if operator == Arithmetic::Mul { left + right } else { left.max(right) + 1 }
        };
        match self.pair(other, width) {
            Pair::Bits(left, right) => Self::Bits(match operator {
                Arithmetic::Add => left.bvadd(&right),
                Arithmetic::Sub => left.bvsub(&right),
                Arithmetic::Mul => left.bvmul(&right),
                Arithmetic::Div => left.bvsdiv(&right),
                Arithmetic::Rem => left.bvsrem(&right),
            }),
            Pair::Integers(left, right) => Self::Integer(match operator {
                Arithmetic::Add => left + right,
                Arithmetic::Sub => left - right,
                Arithmetic::Mul => left * right,
                Arithmetic::Div => truncating(&left, |of| of.div(&right)),
                Arithmetic::Rem => truncating(&left, |of| of.modulo(&right)),
            }),
        }
    }

    /// This number where the condition holds, else the other.
    pub fn choose(&self, condition: &Bool, other: &Self) -> Self {
        match self.pair(other, u32::max) {
            Pair::Integers(left, right) => Self::Integer(condition.ite(&left, &right)),
            Pair::Bits(left, right) => Self::Bits(condition.ite(&left, &right)),
        }
    }

    /// One bit as 0 or 1, if the theory has bits.
    pub fn bit(&self, index: u32) -> Option<Self> {
        let Self::Bits(bits) = self else { return None };
        Some(Self::Bits(widened(bits, index + 1).extract(index, index).zero_ext(1)))
    }
}

/// Z3 keeps a remainder at zero or above, which is truncation only for such a dividend.
fn truncating(dividend: &Int, divide: impl Fn(&Int) -> Int) -> Int {
    dividend.ge(Int::from_i64(0)).ite(&divide(dividend), &divide(&dividend.unary_minus()).unary_minus())
}
