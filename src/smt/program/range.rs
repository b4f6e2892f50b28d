//! The numbers that a term can stand for. They fix how many bits the solver spends on it.
//!
//! Invariant: the range of a result holds every result of operands that are within their ranges.

use crate::ir::{Binary, IntKind};

/// The multiples of `stride` from `low` to `high`. The stride of zero alone is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Range {
    pub low: i128,
    pub high: i128,
    pub stride: i128,
}

pub fn common_divisor(mut first: i128, mut second: i128) -> i128 {
    while second != 0 {
        (first, second) = if second == 1 { (1, 0) } else { (second, first % second) };
    }
    first
}

/// The bits of a number in two's complement, with its sign.
fn width(number: i128) -> u32 {
    i128::BITS + 1 - if number < 0 { number.leading_ones() } else { number.leading_zeros() }
}

impl From<IntKind> for Range {
    fn from(kind: IntKind) -> Self {
        let (low, high) = kind.range();
        Self::new(low, high)
    }
}

impl Range {
    pub const TRUTH: Self = Self::new(0, 1);

    pub const fn new(low: i128, high: i128) -> Self {
        Self { low, high, stride: 1 }
    }

    pub fn only(number: i128) -> Self {
        Self { low: number, high: number, stride: number.saturating_abs() }
    }

    /// Moves the ends inwards to multiples of `stride`, which is above zero.
    pub fn multiples(low: i128, high: i128, stride: i128) -> Self {
        Self {
            low: low + (stride - low.rem_euclid(stride)) % stride,
            high: high - high.rem_euclid(stride),
            stride,
        }
    }

    pub fn hull(numbers: [i128; 4]) -> Self {
        Self::new(
            numbers.into_iter().fold(i128::MAX, i128::min),
            numbers.into_iter().fold(i128::MIN, i128::max),
        )
    }

    pub fn corners(self, other: Self, apply: impl Fn(i128, i128) -> i128) -> Self {
        let pairs =
            [(self.low, other.low), (self.low, other.high), (self.high, other.low), (self.high, other.high)];
        Self::hull(pairs.map(|(left, right)| apply(left, right)))
    }

    pub fn join(self, other: Self) -> Self {
        let stride = common_divisor(self.stride, other.stride);
        Self { low: self.low.min(other.low), high: self.high.max(other.high), stride }
    }

    pub fn within(self, other: Self) -> bool {
        other.low <= self.low && self.high <= other.high
    }

    /// The bits that its numbers need once they are divided by `stride`, with the sign.
    pub fn width(self, stride: i128) -> u32 {
        width(self.low / stride.max(1)).max(width(self.high / stride.max(1)))
    }

    fn magnitude(self) -> i128 {
        self.low.saturating_abs().max(self.high.saturating_abs())
    }

    /// For the operations of [`super::term::exact`].
    pub fn apply(self, op: Binary, other: Self) -> Self {
        let stride = common_divisor(self.stride, other.stride).max(1);
        let natural = self.low >= 0 && other.low >= 0;
        let all_bits = || i128::MAX >> (i128::BITS - self.width(1).max(other.width(1)));
        match op {
            Binary::Add => Self { stride, ..self.corners(other, i128::saturating_add) },
            Binary::Sub => Self { stride, ..self.corners(other, i128::saturating_sub) },
            Binary::Mul => Self {
                stride: self.stride.checked_mul(other.stride).unwrap_or(1),
                ..self.corners(other, i128::saturating_mul)
            },
            Binary::Div if other.low > 0 || other.high < 0 => self.corners(other, i128::saturating_div),
            Binary::Div => Self::new(if natural { 0 } else { -self.magnitude() }, self.magnitude()),
            Binary::Rem => {
                let most = (other.magnitude() - 1).max(0);
                Self::multiples(self.low.clamp(-most, 0), self.high.clamp(0, most), stride)
            }
            Binary::And if natural => Self::new(0, self.high.min(other.high)),
            Binary::And if self.low >= 0 => Self::new(0, self.high),
            Binary::And if other.low >= 0 => Self::new(0, other.high),
            _ => Self::new(if natural { 0 } else { -1 - all_bits() }, all_bits()),
        }
    }
}
