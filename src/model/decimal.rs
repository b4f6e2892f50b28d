//! A REAL as the decimal number that a person reads, so that `0.1 + 0.2` is `0.3`.

use super::Type;
use crate::iec::{Elementary, Scalar};

/// `digits` × 10 ^ `exponent`, with the fewest digits that read back as the same float.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decimal {
    pub digits: i128,
    pub exponent: i32,
}

impl Decimal {
    /// `None` for NaN and the infinities. `single` says that the float has 32 bits.
    pub fn of(real: f64, single: bool) -> Option<Self> {
        let text = if single { format!("{:e}", real as f32) } else { format!("{real:e}") };
        let (mantissa, exponent) = text.split_once('e')?;
        let places = mantissa.split_once('.').map_or(0, |(_, fraction)| fraction.len() as i32);
        let digits = mantissa.replace('.', "").parse().ok()?;
        Some(Self { digits, exponent: exponent.parse::<i32>().ok()? - places })
    }

    /// The nearest float.
    pub fn real(self, single: bool) -> f64 {
        let text = format!("{}e{}", self.digits, self.exponent);
        if single { text.parse::<f32>().map(f64::from) } else { text.parse() }.unwrap_or(f64::NAN)
    }

    /// How many times 10 ^ `exponent` it is, rounded down. `None` if that is too large.
    pub fn steps(self, exponent: i32) -> Option<i128> {
        let factor = 10i128.checked_pow(self.exponent.abs_diff(exponent));
        match factor {
            _ if self.digits == 0 => Some(0),
            _ if self.exponent >= exponent => self.digits.checked_mul(factor?),
            Some(factor) => Some(self.digits.div_euclid(factor)),
            None => Some(self.digits.signum().min(0)),
        }
    }

    /// As [`Self::steps`], but rounded up.
    pub fn steps_up(self, exponent: i32) -> Option<i128> {
        Self { digits: -self.digits, ..self }.steps(exponent).map(|steps| -steps)
    }
}

pub fn is_single(ty: &Type) -> bool {
    *ty == Type::Iec(Scalar::Elementary(Elementary::Real))
}
