//! The values of a numeric type as consecutive whole numbers, so that neighbours differ by one.
//!
//! REALs leave out the subnormal numbers, which many PLCs take as zero.

use crate::iec::{Class, DAY, Elementary, MILLISECOND, SECOND, Value};
use crate::ir::{self, IntKind, Kind};

const SUBNORMAL_SINGLES: i128 = (1 << 23) - 1;
const SUBNORMAL_DOUBLES: i128 = (1 << 52) - 1;

#[derive(Clone, Copy)]
pub enum Axis {
    Whole(IntKind),
    /// In steps of so many nanoseconds.
    Time(i64),
    Single,
    Double,
}

impl Axis {
    pub fn of(ty: Elementary) -> Option<Self> {
        Some(match (ty.class(), Kind::from(ty)) {
            (Class::Duration, _) => Self::Time(MILLISECOND),
            (Class::Date, _) => Self::Time(DAY),
            (Class::TimeOfDay | Class::DateAndTime, _) => Self::Time(SECOND),
            (_, Kind::Int(int)) => Self::Whole(int),
            (_, Kind::Real) => Self::Single,
            (_, Kind::Lreal) => Self::Double,
            (_, Kind::Bool | Kind::Text) => return None,
        })
    }

    pub fn is_real(self) -> bool {
        matches!(self, Self::Single | Self::Double)
    }

    pub fn point(self, value: &Value) -> i128 {
        match (self, value) {
            (Self::Time(unit), Value::Time(time)) => (time / unit).into(),
            (_, Value::Int(number)) => *number,
            (_, &Value::Real(real)) => self.near(real),
            _ => 0,
        }
    }

    /// The point at about this number, which for a time is in nanoseconds.
    pub fn near(self, number: f64) -> i128 {
        let size = match self {
            Self::Whole(_) => return (number as i64).into(),
            Self::Time(unit) => return (number as i64 / unit).into(),
            Self::Single => i128::from((number as f32).abs().min(f32::MAX).to_bits()) - SUBNORMAL_SINGLES,
            Self::Double => i128::from(number.abs().min(f64::MAX).to_bits()) - SUBNORMAL_DOUBLES,
        };
        if number < 0.0 { -size.max(0) } else { size.max(0) }
    }

    pub fn value(self, point: i128) -> Value {
        let signed = |size: f64| Value::Real(if point == 0 { 0.0 } else { size.copysign(point as f64) });
        match self {
            Self::Whole(_) => Value::Int(point),
            Self::Time(unit) => Value::Time((point as i64).saturating_mul(unit)),
            Self::Single => signed(f32::from_bits((point.abs() + SUBNORMAL_SINGLES) as u32).into()),
            Self::Double => signed(f64::from_bits((point.abs() + SUBNORMAL_DOUBLES) as u64)),
        }
    }

    pub fn held(self, point: i128) -> i64 {
        ir::encode(&self.value(point), |_| 0)
    }

    /// The powers of two on both sides of zero, as far as they are likely to matter.
    pub fn landmarks(self) -> impl Iterator<Item = i128> {
        let exponents = match self {
            Self::Whole(int) => 0..i32::from(int.bits),
            Self::Time(_) => 0..40,
            Self::Single | Self::Double => -10..32,
        };
        let power = move |exponent| match self {
            Self::Single | Self::Double => self.near(libm::ldexp(1.0, exponent)),
            _ => 1 << exponent,
        };
        exponents.map(power).flat_map(|point| [point, -point])
    }
}
