//! Operations on whole rows of lanes.
//!
//! Each loop has no branch, so that the compiler turns it into vector instructions. A single lane runs the
//! same code in line.
//!
//! Invariant: every lane gets what `ir::meaning` gives.

use multiversion::multiversion;

use super::Lanes;
use crate::iec::semantics::Rounding;
use crate::ir::meaning::{self, hold_real, real};
use crate::ir::{Binary, IntKind, Kind, Relation, Unary};

pub type Row<const N: usize> = [i64; N];

/// The bit of each lane.
static BITS: [i64; Lanes::BITS as usize] = {
    let (mut bits, mut lane) = ([0; Lanes::BITS as usize], 0);
    while lane < bits.len() {
        bits[lane] = 1 << lane;
        lane += 1;
    }
    bits
};

/// The reals around this one are exactly the integers, and their bits count up with them. Vector units
/// before AVX-512 have no other way between `i64` and `f64`.
const WHOLE: f64 = (3u64 << 51) as f64;

/// For an integer of at most 32 bits.
#[inline(always)]
fn to_real(number: i64) -> f64 {
    real(number.wrapping_add(WHOLE.to_bits() as i64)) - WHOLE
}

#[inline(always)]
fn to_integer(whole: f64) -> i64 {
    (whole + WHOLE).to_bits().wrapping_sub(WHOLE.to_bits()) as i64
}

/// Exact for integers of at most 32 bits, whose quotient cannot be rounded up to a whole number.
#[inline(always)]
fn quotient(dividend: i64, divisor: i64) -> f64 {
    (to_real(dividend) / to_real(divisor)).trunc()
}

#[derive(Clone, Copy, Debug)]
pub enum Arithmetic {
    Int(IntOperation, IntKind),
    Real(RealOperation),
    Lreal(RealOperation),
}

#[derive(Clone, Copy, Debug)]
pub enum IntOperation {
    Add,
    Sub,
    Mul,
    /// Of 64 bits, which need no wrapping. Times are these.
    LongAdd,
    LongSub,
    /// Of at most 32 bits.
    ShortMul,
    ShortDiv,
    ShortRem,
    And,
    Or,
    Xor,
    Shl,
    Shr,
    Not,
    Neg,
    Abs,
    Wrap,
}

#[derive(Clone, Copy, Debug)]
pub enum RealOperation {
    Add,
    Sub,
    Mul,
    Div,
    Neg,
    Abs,
    RoundToEven,
    FromReal,
    /// From an integer of at most 32 bits.
    FromShort,
}

impl Arithmetic {
    fn of(kind: Kind, int: Option<IntOperation>, real: Option<RealOperation>) -> Option<Self> {
        match kind {
            Kind::Int(kind) => int.map(|operation| Self::Int(operation, kind)),
            Kind::Real => real.map(Self::Real),
            Kind::Lreal => real.map(Self::Lreal),
            Kind::Bool | Kind::Text => None,
        }
    }

    pub fn binary(op: Binary, kind: Kind) -> Option<Self> {
        use IntOperation::*;
        let is_short = matches!(kind, Kind::Int(IntKind { bits: ..=32, .. }));
        let (int, real) = match op {
            Binary::Add => (Some(if is_short { Add } else { LongAdd }), Some(RealOperation::Add)),
            Binary::Sub => (Some(if is_short { Sub } else { LongSub }), Some(RealOperation::Sub)),
            Binary::Mul => (Some(if is_short { ShortMul } else { Mul }), Some(RealOperation::Mul)),
            Binary::Div => (is_short.then_some(ShortDiv), Some(RealOperation::Div)),
            Binary::Rem => (is_short.then_some(ShortRem), None),
            Binary::And => (Some(And), None),
            Binary::Or => (Some(Or), None),
            Binary::Xor => (Some(Xor), None),
            Binary::Shl => (Some(Shl), None),
            Binary::Shr => (Some(Shr), None),
            Binary::Rol | Binary::Ror | Binary::Pow | Binary::Atan2 => (None, None),
        };
        Self::of(kind, int, real)
    }

    pub fn unary(op: Unary, kind: Kind) -> Option<Self> {
        match op {
            Unary::Not => Self::of(kind, Some(IntOperation::Not), None),
            Unary::Neg => Self::of(kind, Some(IntOperation::Neg), Some(RealOperation::Neg)),
            Unary::Abs => Self::of(kind, Some(IntOperation::Abs), Some(RealOperation::Abs)),
            Unary::Round(Rounding::TiesToEven) => Self::of(kind, None, Some(RealOperation::RoundToEven)),
            Unary::Round(_) | Unary::Math(_) => None,
        }
    }

    pub fn convert(from: Kind, to: Kind) -> Option<Self> {
        match from {
            Kind::Int(int) => {
                Self::of(to, Some(IntOperation::Wrap), (int.bits <= 32).then_some(RealOperation::FromShort))
            }
            Kind::Real | Kind::Lreal => Self::of(to, None, Some(RealOperation::FromReal)),
            Kind::Bool | Kind::Text => None,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Comparison {
    relation: Relation,
    of_reals: bool,
}

impl Comparison {
    pub fn new(relation: Relation, kind: Kind) -> Option<Self> {
        let is_signed_order = !matches!(kind, Kind::Bool | Kind::Int(IntKind { bits: 64, signed: false }));
        is_signed_order.then_some(Self { relation, of_reals: matches!(kind, Kind::Real | Kind::Lreal) })
    }
}

/// Defines `$name` on rows. It calls a version of `$body` for the CPU, or for one lane runs it in line.
macro_rules! on_rows {
    ($(#[$about:meta])* fn $name:ident($($argument:ident: $ty:ty),*) $(-> $result:ty)? $body:block) => {
        $(#[$about])*
        #[inline(always)]
        pub fn $name<const N: usize>($($argument: $ty),*) $(-> $result)? {
            #[multiversion(targets("x86_64+avx2"))]
            #[inline(never)]
            fn wide<const N: usize>($($argument: $ty),*) $(-> $result)? $body

            if N > 1 {
                return wide($($argument),*);
            }
            $body
        }
    };
}

on_rows! {
    fn compute(how: Arithmetic, to: &mut Row<N>, left: &Row<N>, right: &Row<N>) {
        match how {
            Arithmetic::Int(operation, int) => integers(operation, int, (to, left, right)),
            Arithmetic::Real(operation) => reals(operation, Kind::Real, (to, left, right)),
            Arithmetic::Lreal(operation) => reals(operation, Kind::Lreal, (to, left, right)),
        }
    }
}

on_rows! {
    /// The lanes in which the comparison holds.
    fn compare(how: Comparison, left: &Row<N>, right: &Row<N>) -> Lanes {
        match (how.relation, how.of_reals) {
            (Relation::Eq, false) => test(left, right, |a, b| a == b),
            (Relation::Ne, false) => !test(left, right, |a, b| a == b),
            (Relation::Lt, false) => test(left, right, |a, b| a < b),
            (Relation::Le, false) => !test(right, left, |a, b| a < b),
            (Relation::Eq, true) => test(left, right, |a, b| real(a) == real(b)),
            (Relation::Ne, true) => !test(left, right, |a, b| real(a) == real(b)),
            (Relation::Lt, true) => test(left, right, |a, b| real(a) < real(b)),
            (Relation::Le, true) => test(left, right, |a, b| real(a) <= real(b)),
        }
    }
}

on_rows! {
    /// `then` in the given lanes, and `otherwise` in the rest.
    fn select(lanes: Lanes, to: &mut Row<N>, then: &Row<N>, otherwise: &Row<N>) {
        for lane in 0..width::<N>() {
            to[lane] = pick(lanes, lane, then[lane], otherwise[lane]);
        }
    }
}

on_rows! {
    /// Copies the given lanes only.
    fn merge(lanes: Lanes, to: &mut Row<N>, from: &Row<N>) {
        for lane in 0..width::<N>() {
            to[lane] = pick(lanes, lane, from[lane], to[lane]);
        }
    }
}

/// `N`, hidden from the optimiser, which makes better vector code of a loop than of its unrolled lanes.
#[inline(always)]
fn width<const N: usize>() -> usize {
    if N == 1 { 1 } else { std::hint::black_box(N).min(N) & !15 }
}

#[inline(always)]
fn pick(lanes: Lanes, lane: usize, then: i64, otherwise: i64) -> i64 {
    let mask = -i64::from(lanes as i64 & BITS[lane] == 0);
    then ^ ((then ^ otherwise) & mask)
}

#[inline(always)]
pub fn test<const N: usize>(left: &Row<N>, right: &Row<N>, holds: impl Fn(i64, i64) -> bool) -> Lanes {
    (0..width::<N>()).fold(0, |lanes, lane| lanes | (BITS[lane] & -i64::from(holds(left[lane], right[lane]))))
        as Lanes
}

/// The target, then the operands.
type Rows<'r, const N: usize> = (&'r mut Row<N>, &'r Row<N>, &'r Row<N>);

#[inline(always)]
fn zip<const N: usize>((to, left, right): Rows<'_, N>, apply: impl Fn(i64, i64) -> i64) {
    for lane in 0..width::<N>() {
        to[lane] = apply(left[lane], right[lane]);
    }
}

/// Each arm names its operation, so that each gets a loop of its own.
#[inline(always)]
fn integers<const N: usize>(operation: IntOperation, int: IntKind, rows: Rows<'_, N>) {
    let kind = Kind::Int(int);
    let unless_by_zero = |divisor: i64, whole: f64| int.wrap(to_integer(whole)) & -i64::from(divisor != 0);
    match operation {
        IntOperation::Add => zip(rows, |a, b| int.wrap(a.wrapping_add(b))),
        IntOperation::Sub => zip(rows, |a, b| int.wrap(a.wrapping_sub(b))),
        IntOperation::Mul => zip(rows, i64::wrapping_mul),
        IntOperation::LongAdd => zip(rows, i64::wrapping_add),
        IntOperation::LongSub => zip(rows, i64::wrapping_sub),
        IntOperation::ShortMul => {
            zip(rows, |a, b| int.wrap((u64::from(a as u32) * u64::from(b as u32)) as i64))
        }
        IntOperation::ShortDiv => zip(rows, |a, b| unless_by_zero(b, quotient(a, b))),
        IntOperation::ShortRem => {
            zip(rows, |a, b| unless_by_zero(b, to_real(a) - quotient(a, b) * to_real(b)))
        }
        IntOperation::And => zip(rows, |a, b| a & b),
        IntOperation::Or => zip(rows, |a, b| a | b),
        IntOperation::Xor => zip(rows, |a, b| a ^ b),
        IntOperation::Shl => zip(rows, |a, b| meaning::binary(Binary::Shl, kind, a, b)),
        IntOperation::Shr => zip(rows, |a, b| meaning::binary(Binary::Shr, kind, a, b)),
        IntOperation::Not => zip(rows, |a, _| meaning::unary(Unary::Not, kind, a)),
        IntOperation::Neg => zip(rows, |a, _| meaning::unary(Unary::Neg, kind, a)),
        IntOperation::Abs => zip(rows, |a, _| meaning::unary(Unary::Abs, kind, a)),
        IntOperation::Wrap => zip(rows, |a, _| int.wrap(a)),
    }
}

#[inline(always)]
fn reals<const N: usize>(operation: RealOperation, kind: Kind, rows: Rows<'_, N>) {
    match operation {
        RealOperation::Add => zip(rows, |a, b| hold_real(kind, real(a) + real(b))),
        RealOperation::Sub => zip(rows, |a, b| hold_real(kind, real(a) - real(b))),
        RealOperation::Mul => zip(rows, |a, b| hold_real(kind, real(a) * real(b))),
        RealOperation::Div => zip(rows, |a, b| hold_real(kind, real(a) / real(b))),
        RealOperation::Neg => zip(rows, |a, _| hold_real(kind, -real(a))),
        RealOperation::Abs => zip(rows, |a, _| hold_real(kind, real(a).abs())),
        RealOperation::RoundToEven => zip(rows, |a, _| hold_real(kind, real(a).round_ties_even())),
        RealOperation::FromReal => zip(rows, |a, _| hold_real(kind, real(a))),
        RealOperation::FromShort => zip(rows, |a, _| hold_real(kind, to_real(a))),
    }
}
