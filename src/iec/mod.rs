//! IEC 61131-3 types, values and literals.
//!
//! Invariant: [`Scalar::parse`] reads back exactly what [`Scalar::format`] writes.

mod elementary;
mod literal;
mod scalar;
pub mod semantics;
mod string;
#[cfg(test)]
mod tests;
mod time;

pub use elementary::{Class, Elementary};
pub use literal::Literal;
pub use scalar::{DEFAULT_STRING_LENGTH, Enumeration, Scalar, Value, format_real};
pub use semantics::Semantics;
pub use time::{DAY, MILLISECOND, SECOND, format_duration, parse_duration};
