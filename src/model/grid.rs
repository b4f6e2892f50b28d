//! A range as evenly spaced steps, so that integers, REALs, times and dates are all reduced as whole numbers.
//!
//! A step is 1 for an integer, 1 ms for a TIME, 1 s for a time of day and a day for a DATE. A REAL has 10,000
//! to 100,000 steps across its range. Steps are finer where the model spells out a finer number.

use super::decimal::{Decimal, is_single};
use super::{Entry, Source, Type};
use crate::iec::{Class, DAY, MILLISECOND, SECOND, Value};

/// The farthest step from zero that a range of REALs has. It leaves room for the product of two.
const FARTHEST: i128 = 10i128.pow(18);

/// Step `n` stands for `n` units.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    pub low: i128,
    pub high: i128,
    pub unit: Unit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    One,
    Nanoseconds(i64),
    PowerOfTen { exponent: i32, single: bool },
}

/// How fine the steps must be to hit some values.
#[derive(Clone, Copy, Debug)]
pub struct Fineness {
    exponent: i32,
    nanoseconds: i64,
    /// The size of the largest number that they must reach beyond.
    reach: f64,
}

impl Fineness {
    pub const ANY: Self = Self { exponent: i32::MAX, nanoseconds: SECOND, reach: 0.0 };
    pub const WHOLE: Self = Self { exponent: 0, ..Self::ANY };

    pub fn reach(&mut self, value: &Value) {
        match *value {
            Value::Real(real) => self.reach = self.reach.max(real.abs()),
            Value::Int(number) => self.reach = self.reach.max(number.unsigned_abs() as f64),
            _ => {}
        }
    }

    pub fn include(&mut self, value: &Value, single: bool) {
        match *value {
            Value::Real(real) => {
                let decimal = Decimal::of(real, single).filter(|decimal| decimal.digits != 0);
                self.exponent = self.exponent.min(decimal.map_or(i32::MAX, |decimal| decimal.exponent));
            }
            Value::Time(time) => {
                while time % self.nanoseconds != 0 {
                    self.nanoseconds /= 1000;
                }
            }
            _ => {}
        }
    }
}

impl Grid {
    /// `None` unless the ends are finite numbers, times or dates of one kind, and in order.
    pub fn new(ty: &Type, [low, high]: &[Entry; 2], mut fineness: Fineness) -> Option<Self> {
        let single = is_single(ty);
        fineness.include(&low.value, single);
        fineness.include(&high.value, single);
        let grid = match (&low.value, &high.value, ty) {
            (_, _, Type::Iec(crate::iec::Scalar::Enum(_))) => return None,
            (&Value::Int(low), &Value::Int(high), _) => Self { low, high, unit: Unit::One },
            (&Value::Time(low), &Value::Time(high), Type::Iec(scalar)) => {
                let unit = match scalar.base().class() {
                    Class::Date => DAY,
                    Class::Duration => fineness.nanoseconds.min(MILLISECOND),
                    _ => fineness.nanoseconds,
                };
                Self { low: (low / unit).into(), high: (high / unit).into(), unit: Unit::Nanoseconds(unit) }
            }
            (&Value::Real(low), &Value::Real(high), _) if low <= high => {
                Self::of_reals(low, high, single, fineness)?
            }
            _ => return None,
        };
        grid.high.checked_sub(grid.low).filter(|span| (0..1 << 120).contains(span)).map(|_| grid)
    }

    /// Five digits across the range, and one more than `fineness` asks for as far as the type can hold it.
    fn of_reals(low: f64, high: f64, single: bool, fineness: Fineness) -> Option<Self> {
        let finest = fineness.exponent;
        let digits_of = |real: f64| {
            let decimal = Decimal::of(real.min(f64::MAX), false).filter(|decimal| decimal.digits != 0);
            decimal.map_or(0, |decimal| decimal.digits.unsigned_abs().ilog10() as i32 + 1 + decimal.exponent)
        };
        let (first, last) = (Decimal::of(low, single)?, Decimal::of(high, single)?);
        let wanted = (finest - 1).min(digits_of(high - low) - 5);
        let held = digits_of(low.abs().max(high.abs())) - if single { 6 } else { 15 };
        // An end such as 1.0E-38 must not shrink the steps until the rest of the range is out of reach.
        let needed = low.max(-high).max(fineness.reach.min(low.abs().max(high.abs())));
        let reach = digits_of(needed).max(digits_of(high - low).min(6)) - 17;
        let exponent = wanted.max(held.min(finest)).max(reach);
        let within = |steps: Option<i128>, end: Decimal| {
            steps.unwrap_or(end.digits.signum() * FARTHEST).clamp(-FARTHEST, FARTHEST)
        };
        let (low, high) = (within(first.steps_up(exponent), first), within(last.steps(exponent), last));
        Some(Self { low, high: high.max(low), unit: Unit::PowerOfTen { exponent, single } })
    }

    pub fn count(&self) -> u128 {
        self.high.abs_diff(self.low) + 1
    }

    /// The step at or below a value, within the grid.
    pub fn step(&self, value: &Value) -> i128 {
        let step = match (self.unit, value) {
            (Unit::One, &Value::Int(number)) => Some(number),
            (Unit::Nanoseconds(unit), &Value::Time(time)) => Some(time.div_euclid(unit).into()),
            (Unit::PowerOfTen { exponent, single }, &Value::Real(real)) => Decimal::of(real, single)
                .and_then(|decimal| decimal.steps(exponent))
                .or((real > 0.0).then_some(self.high)),
            _ => None,
        };
        step.unwrap_or(self.low).clamp(self.low, self.high)
    }

    pub fn value(&self, step: i128) -> Value {
        match self.unit {
            Unit::One => Value::Int(step),
            Unit::Nanoseconds(unit) => Value::Time((step as i64).saturating_mul(unit)),
            Unit::PowerOfTen { exponent, single } => {
                Value::Real(Decimal { digits: step, exponent }.real(single))
            }
        }
    }

    pub fn entry(&self, ty: &Type, step: i128, source: Source) -> Entry {
        ty.entry(self.value(step), source)
    }

    /// The first step from this one on, going up or down, that the type holds without rounding.
    pub fn held(&self, step: i128, upwards: bool) -> i128 {
        let (Unit::PowerOfTen { single, .. }, Value::Real(real)) = (self.unit, self.value(step)) else {
            return step;
        };
        let nearest = self.step(&Value::Real(real));
        if nearest == step || (nearest > step) == upwards {
            return nearest;
        }
        self.step(&Value::Real(match (single, upwards) {
            (true, true) => (real as f32).next_up().into(),
            (true, false) => (real as f32).next_down().into(),
            (false, true) => real.next_up(),
            (false, false) => real.next_down(),
        }))
    }
}
