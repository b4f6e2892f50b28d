//! The result of each operation on one value. The simulator and constant folding both use these.
//!
//! Transcendental functions come from `libm`, so that they give the same bits on every machine.

use super::{Binary, IntKind, Kind, Math, Relation, Unary};
use crate::iec::semantics::Rounding;

#[inline(always)]
pub fn real(held: i64) -> f64 {
    f64::from_bits(held as u64)
}

/// Rounding the `f64` result of +, -, *, / or a root to `f32` equals working in `f32` throughout.
#[inline(always)]
pub fn hold_real(kind: Kind, real: f64) -> i64 {
    let rounded = if kind == Kind::Real { f64::from(real as f32) } else { real };
    rounded.to_bits() as i64
}

#[inline(always)]
pub fn unary(op: Unary, kind: Kind, held: i64) -> i64 {
    match (kind, op) {
        (Kind::Bool, _) => held ^ 1,
        (Kind::Int(int), Unary::Not) => int.wrap(!held),
        (Kind::Int(int), Unary::Abs) if !int.signed || held >= 0 => held,
        (Kind::Int(int), _) => int.wrap(held.wrapping_neg()),
        (_, Unary::Not | Unary::Neg) => hold_real(kind, -real(held)),
        (_, Unary::Abs) => hold_real(kind, real(held).abs()),
        (_, Unary::Round(Rounding::TiesToEven)) => hold_real(kind, real(held).round_ties_even()),
        (_, Unary::Round(Rounding::TiesAway)) => hold_real(kind, real(held).round()),
        (_, Unary::Round(Rounding::Truncate)) => hold_real(kind, real(held).trunc()),
        (_, Unary::Math(function)) => hold_real(kind, math(function, real(held))),
    }
}

fn math(function: Math, x: f64) -> f64 {
    match function {
        Math::Sqrt => x.sqrt(),
        Math::Ln => libm::log(x),
        Math::Log => libm::log10(x),
        Math::Exp => libm::exp(x),
        Math::Sin => libm::sin(x),
        Math::Cos => libm::cos(x),
        Math::Tan => libm::tan(x),
        Math::Asin => libm::asin(x),
        Math::Acos => libm::acos(x),
        Math::Atan => libm::atan(x),
    }
}

#[inline(always)]
pub fn binary(op: Binary, kind: Kind, left: i64, right: i64) -> i64 {
    match kind {
        Kind::Bool => integers(op, IntKind { bits: 1, signed: false }, left, right),
        Kind::Int(int) => integers(op, int, left, right),
        _ => hold_real(kind, reals(op, real(left), real(right))),
    }
}

#[inline(always)]
fn integers(op: Binary, kind: IntKind, left: i64, right: i64) -> i64 {
    let (width, bits, count) =
        (u64::from(kind.bits), (left & kind.mask()) as u64, (right & kind.mask()) as u64);
    let rotated_left = |by: u64| ((bits << by) | bits.unbounded_shr((width - by) as u32)) as i64;
    kind.wrap(match op {
        Binary::Add => left.wrapping_add(right),
        Binary::Sub => left.wrapping_sub(right),
        Binary::Mul => left.wrapping_mul(right),
        Binary::Div | Binary::Rem if right == 0 => 0,
        Binary::Div if kind.signed => left.wrapping_div(right),
        Binary::Rem if kind.signed => left.wrapping_rem(right),
        Binary::Div => (bits / count) as i64,
        Binary::Rem => (bits % count) as i64,
        Binary::And => left & right,
        Binary::Or => left | right,
        Binary::Xor => left ^ right,
        Binary::Shl if count < width => (bits << count) as i64,
        Binary::Shr if count < width => (bits >> count) as i64,
        Binary::Rol => rotated_left(count % width),
        Binary::Ror => rotated_left(count.wrapping_neg() % width),
        Binary::Shl | Binary::Shr | Binary::Pow | Binary::Atan2 => 0,
    })
}

#[inline(always)]
fn reals(op: Binary, left: f64, right: f64) -> f64 {
    match op {
        Binary::Add => left + right,
        Binary::Sub => left - right,
        Binary::Mul => left * right,
        Binary::Div => left / right,
        Binary::Pow => libm::pow(left, right),
        Binary::Atan2 => libm::atan2(left, right),
        _ if right == 0.0 => 0.0,
        _ => libm::fmod(left, right),
    }
}

/// Texts have one index each, so their indices tell `Eq` and `Ne`, and nothing else.
#[inline(always)]
pub fn compare(relation: Relation, kind: Kind, left: i64, right: i64) -> bool {
    #[inline(always)]
    fn holds<T: PartialOrd>(relation: Relation, left: T, right: T) -> bool {
        match relation {
            Relation::Eq => left == right,
            Relation::Ne => left != right,
            Relation::Lt => left < right,
            Relation::Le => left <= right,
        }
    }
    match kind {
        Kind::Real | Kind::Lreal => holds(relation, real(left), real(right)),
        Kind::Int(IntKind { bits: 64, signed: false }) => holds(relation, left as u64, right as u64),
        _ => holds(relation, left, right),
    }
}

#[inline(always)]
pub fn convert(from: Kind, to: Kind, held: i64) -> i64 {
    const ULINT: Kind = Kind::Int(IntKind { bits: 64, signed: false });
    match (from, to) {
        (Kind::Real | Kind::Lreal, Kind::Bool) => (real(held) != 0.0).into(),
        (Kind::Real | Kind::Lreal, Kind::Int(int)) => int.wrap(real(held) as i128 as i64),
        (Kind::Real | Kind::Lreal, _) => hold_real(to, real(held)),
        (_, Kind::Bool) => (held != 0).into(),
        (_, Kind::Int(int)) => int.wrap(held),
        // Straight to `f32`, since going through `f64` would round twice.
        (ULINT, Kind::Real) => hold_real(to, (held as u64 as f32).into()),
        (_, Kind::Real) => hold_real(to, (held as f32).into()),
        (ULINT, _) => hold_real(to, held as u64 as f64),
        _ => hold_real(to, held as f64),
    }
}
