//! Each operation, on operands in random ranges, as Z3 sees it and as `ir::meaning` defines it.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::super::circuit::{Answer, Circuit};
use super::super::effort::Effort;
use super::super::function::{full_range, held, is_real, number};
use super::super::range::Range;
use super::super::term::{Term, Terms};
use super::{CYCLE, seeds};
use crate::budget::Budget;
use crate::iec::semantics::Rounding;
use crate::ir::{Binary, IntKind, Kind, Math, Relation, Unary, meaning};
use crate::smt::session;

fn kind(random: &mut ChaCha8Rng) -> Kind {
    let int = Kind::Int(IntKind { bits: 8 << random.random_range(0..4), signed: random.random() });
    *[Kind::Bool, Kind::Real, Kind::Real, Kind::Lreal, int, int, int, int, int].choose(random).unwrap()
}

fn any_number(kind: Kind, random: &mut ChaCha8Rng) -> i128 {
    let Range { low, high, .. } = full_range(kind);
    let small: i32 = random.random_range(-70..70);
    let wanted = match random.random_range(0..6) {
        0 => *[low, low + 1, -1, 0, high - 1, high].choose(random).unwrap(),
        1 => random.random_range(low..=high),
        2 | 3 if is_real(kind) => number(kind, meaning::hold_real(kind, f64::from(small) / 4.0)),
        _ if is_real(kind) => number(
            kind,
            meaning::hold_real(kind, f64::from(small) * 1.7f64.powi(random.random_range(-9..80))),
        ),
        2 | 3 => small.into(),
        _ => i128::from(small) * *[4, 10, 1000, 1 << 30].choose(random).unwrap(),
    };
    wanted.clamp(low, high)
}

/// A constant or a variable, and one of its values.
fn operand(terms: &mut Terms, kind: Kind, random: &mut ChaCha8Rng) -> (Term, i128) {
    let value = any_number(kind, random);
    let others = (0..random.random_range(0..4)).map(|_| Range::only(any_number(kind, random)));
    let range = others.fold(Range::only(value), Range::join);
    (terms.variable_like(if kind == Kind::Bool { Term::TRUE } else { Term::ZERO }, range), value)
}

#[test]
fn every_operation_has_just_the_result_that_the_simulator_gives() {
    use Binary::*;
    let budget = Budget::unlimited();
    let check = |seed| {
        let (random, terms) = (&mut ChaCha8Rng::seed_from_u64(seed), &mut Terms::new(CYCLE));
        let (from, other) = (kind(random), kind(random));
        let operands @ [(left, _), (right, _)] = [(); 2].map(|()| operand(terms, from, random));
        let [a, b] = operands.map(|(_, value)| held(from, value));
        let (name, to, result, expected) = match random.random_range(0..6) {
            0 => {
                ("convert".into(), other, terms.convert(from, other, left), meaning::convert(from, other, a))
            }
            1 => {
                let rounded =
                    [Rounding::TiesToEven, Rounding::TiesAway, Rounding::Truncate].map(Unary::Round);
                let all =
                    [&[Unary::Not, Unary::Neg, Unary::Abs, Unary::Math(Math::Sqrt)][..], &rounded].concat();
                let op = *all[..if is_real(from) { all.len() } else { 3 }].choose(random).unwrap();
                (format!("{op:?}"), from, terms.unary(op, from, left), meaning::unary(op, from, a))
            }
            2 => {
                let op = *[Relation::Eq, Relation::Ne, Relation::Lt, Relation::Le].choose(random).unwrap();
                let expected = meaning::compare(op, from, a, b).into();
                (format!("{op:?}"), Kind::Bool, terms.compare(op, from, left, right), expected)
            }
            _ => {
                let all = [Add, Sub, Mul, Div, Rem, And, Or, Xor, Shl, Shr, Rol, Ror];
                let op = *all[..if is_real(from) { 4 } else { all.len() }].choose(random).unwrap();
                (
                    format!("{op:?}"),
                    from,
                    terms.binary(op, from, left, right),
                    meaning::binary(op, from, a, b),
                )
            }
        };
        let (expected, range) = (number(to, expected), terms.range(result));
        let case =
            format!("seed {seed}: {name} of {operands:?}, {from:?} to {to:?}, is {expected} in {range:?}");
        assert!(Range::only(expected).within(range) && expected % range.stride.max(1) == 0, "{case}");

        // The first question has a wrong answer mended, so the second meets all that is known of a function.
        let effort = Effort::new(&budget);
        let mut circuit = Circuit::new(&effort);
        circuit.include(terms, [result]);
        let lowest = operands.map(|(term, _)| terms.is(term, terms.range(term).low));
        circuit.check(terms, &lowest).unwrap();
        let given = operands.map(|(term, value)| terms.is(term, value));
        let is_right = terms.is(result, expected);
        let mut ask = |terms: &Terms, fact| circuit.check(terms, &[given[0], given[1], fact]).unwrap();
        let is_wrong = terms.not(is_right);
        assert!(matches!(ask(terms, is_wrong), Answer::Impossible(_)), "{case}");
        assert!(
            matches!(ask(terms, is_right), Answer::Possible(values) if values.get(result) == expected),
            "{case}"
        );
    };
    session(&budget, |_| seeds(150).for_each(check));
}

/// No guess finds these operands, so Z3 must have been told what the operation means.
#[test]
fn an_operand_is_found_from_its_result() {
    let int = Kind::Int(IntKind { bits: 32, signed: true });
    let real = |value| number(Kind::Real, meaning::hold_real(Kind::Real, value));
    let cases = [
        (Binary::Add, Kind::Real, [real(3.25), real(4.0), real(7.25)]),
        (Binary::Sub, Kind::Real, [real(10.25), real(3.0), real(7.25)]),
        (Binary::Mul, Kind::Real, [real(2.5), real(3.0), real(7.5)]),
        (Binary::Div, Kind::Real, [real(21.75), real(3.0), real(7.25)]),
        (Binary::Div, int, [700_000, 1_000, 700]),
    ];
    let budget = Budget::unlimited();
    session(&budget, |_| {
        for (op, kind, [left, right, result]) in cases {
            let (mut terms, effort) = (Terms::new(CYCLE), Effort::new(&budget));
            let (unknown, right) = (terms.variable(Some(full_range(kind))), terms.number(right));
            let computed = terms.binary(op, kind, unknown, right);
            let fact = terms.is(computed, result);
            let Answer::Possible(values) = Circuit::new(&effort).check(&terms, &[fact]).unwrap() else {
                panic!("{op:?} of {kind:?}")
            };
            // Rounding leaves a choice among neighbours.
            assert!((left - 4..left + 1_000).contains(&values.get(unknown)), "{op:?} of {kind:?}");
        }
    });
}
