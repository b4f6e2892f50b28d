//! Row operations against `ir::meaning`, on the edges of each kind.

use itertools::{Itertools, iproduct};

use crate::iec::semantics::Rounding;
use crate::ir::{Binary, IntKind, Kind, Relation, Unary, meaning};
use crate::sim::rows::{Arithmetic, Comparison, Row, compare, compute};

fn kinds() -> impl Iterator<Item = Kind> + Clone {
    let ints =
        iproduct!([8, 16, 32, 64], [false, true]).map(|(bits, signed)| Kind::Int(IntKind { bits, signed }));
    ints.chain([Kind::Real, Kind::Lreal])
}

/// Each pair of eight values, one pair to a lane.
fn operands(kind: Kind) -> [Row<64>; 2] {
    let values = match kind {
        Kind::Int(int) => {
            let (least, greatest) = int.range();
            [0, 1, -1, 3, -7, least, greatest, greatest - 1].map(|number| int.wrap(number as i64))
        }
        _ => {
            [0.0, -0.0, 0.1, -2.5, 3.5, 1e38, f64::INFINITY, f64::NAN].map(|it| meaning::hold_real(kind, it))
        }
    };
    [std::array::from_fn(|lane| values[lane / 8]), std::array::from_fn(|lane| values[lane % 8])]
}

#[track_caller]
fn check(how: Option<Arithmetic>, from: Kind, to: Kind, expected: impl Fn(i64, i64) -> i64) {
    let (Some(how), [left, right]) = (how, operands(from)) else { return };
    let is_nan = |held| matches!(to, Kind::Real | Kind::Lreal) && meaning::real(held).is_nan();
    let mut row = [0; 64];
    compute(how, &mut row, &left, &right);
    for (actual, a, b) in itertools::izip!(row, left, right) {
        let expected = expected(a, b);
        assert!(
            actual == expected || is_nan(actual) && is_nan(expected),
            "{how:?} of {a} and {b} is {actual}"
        );
    }
}

#[test]
fn arithmetic_gives_each_lane_its_meaning() {
    use Binary::*;
    for (op, kind) in iproduct!([Add, Sub, Mul, Div, Rem, And, Or, Xor, Shl, Shr], kinds()) {
        check(Arithmetic::binary(op, kind), kind, kind, |a, b| meaning::binary(op, kind, a, b));
    }
    for (op, kind) in
        iproduct!([Unary::Not, Unary::Neg, Unary::Abs, Unary::Round(Rounding::TiesToEven)], kinds())
    {
        check(Arithmetic::unary(op, kind), kind, kind, |a, _| meaning::unary(op, kind, a));
    }
    for (from, to) in kinds().cartesian_product(kinds()) {
        check(Arithmetic::convert(from, to), from, to, |a, _| meaning::convert(from, to, a));
    }
}

#[test]
fn a_comparison_gives_each_lane_its_meaning() {
    for (relation, kind) in iproduct!([Relation::Eq, Relation::Ne, Relation::Lt, Relation::Le], kinds()) {
        let (Some(how), [left, right]) = (Comparison::new(relation, kind), operands(kind)) else { continue };
        let holds =
            |lane: usize| u64::from(meaning::compare(relation, kind, left[lane], right[lane])) << lane;
        assert_eq!(compare(how, &left, &right), (0..64).map(holds).sum::<u64>(), "{relation:?} of {kind:?}");
    }
}
