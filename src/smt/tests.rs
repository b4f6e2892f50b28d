use itertools::Itertools;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Answer, Theory, Variable, holds, session};
use crate::budget::Budget;
use crate::cover::{Arithmetic, Formula, Level, Relation, Term};

const THEORIES: [Theory; 2] = [Theory::Integers, Theory::BitVectors];
const SIZES: [usize; 3] = [2, 3, 4];

fn term(random: &mut ChaCha8Rng, depth: u32) -> Term {
    use Arithmetic::{Add, Div, Mul, Rem, Sub};
    let column = random.random_range(0..SIZES.len());
    match random.random_range(0..2 + 2 * depth) {
        0 => Term::Const(random.random_range(-3..=3)),
        1 => {
            Term::Lookup { column, values: (0..SIZES[column]).map(|_| random.random_range(-7..=7)).collect() }
        }
        _ => {
            let operator = [Add, Sub, Mul, Div, Rem][random.random_range(0..5)];
            Term::Binary(operator, term(random, depth - 1).into(), term(random, depth - 1).into())
        }
    }
}

fn formula(random: &mut ChaCha8Rng, depth: u32) -> Formula {
    use Relation::{Eq, Ge, Gt, Le, Lt, Ne};
    let (column, kind) = (random.random_range(0..SIZES.len()), random.random_range(0..2 + 4 * depth.min(1)));
    let mut part = || formula(random, depth.saturating_sub(1));
    match kind {
        0 => Formula::In { column, allowed: (0..SIZES[column]).map(|_| random.random_bool(0.6)).collect() },
        1 => Formula::Compare(
            [Eq, Ne, Lt, Le, Gt, Ge][random.random_range(0..6)],
            term(random, 1),
            term(random, 1),
        ),
        2 => Formula::Not(part().into()),
        3 => Formula::And(vec![part(), part()]),
        4 => Formula::Or(vec![part(), part()]),
        _ => Formula::Xor(part().into(), part().into()),
    }
}

fn rows() -> Vec<Vec<Level>> {
    SIZES.map(|size| 0..size as Level).into_iter().multi_cartesian_product().collect()
}

#[test]
fn a_formula_means_to_the_solver_what_it_means_to_the_generator() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    session(&Budget::unlimited(), |session| {
        let variables = SIZES.map(Variable::Listed);
        for theory in THEORIES.repeat(30) {
            let formula = formula(&mut random, 2);
            let mut solver = session.solver(&variables, &[0, 1, 2], theory);
            solver.require(&formula);
            for row in rows() {
                let cell = |column: usize| Formula::In {
                    column,
                    allowed: (0..SIZES[column]).map(|level| level == usize::from(row[column])).collect(),
                };
                let answer = solver.solve(&[0, 1, 2].map(cell)).unwrap();
                let cells = row.iter().map(|&level| level.into()).enumerate().collect();
                assert_eq!(holds(&formula, &variables, &cells), formula.holds(&row));
                assert_ne!(answer, Answer::Unknown);
                assert_eq!(answer != Answer::Impossible, formula.holds(&row), "{formula:?} at {row:?}");
            }
        }
    });
}

#[test]
fn no_conflict_is_smaller_than_the_one_found() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    let sizes = session(&Budget::unlimited(), |session| {
        let mut size = || {
            let formulas = (0..7).map(|_| formula(&mut random, 1)).collect_vec();
            let conflicts =
                |set: &Vec<usize>| !rows().iter().any(|row| set.iter().all(|&at| formulas[at].holds(row)));
            let smallest = (0..formulas.len()).powerset().find(conflicts).map(|set| set.len());
            let found = session.smallest_conflict(&SIZES.map(Variable::Listed), &formulas).unwrap();
            assert!(found.iter().all(conflicts), "{formulas:?}");
            assert_eq!(found.map(|set| set.len()), smallest, "{formulas:?}");
            smallest
        };
        (0..40).map(|_| size()).collect_vec()
    });
    assert!(sizes.contains(&None) && sizes.iter().any(|size| *size > Some(1)), "{sizes:?}");
}

#[test]
fn extremes_are_exact_beyond_64_bits() {
    let top = i128::from(u64::MAX);
    let number = Term::Lookup { column: 0, values: vec![-top, top] };
    let remainder = Term::Binary(Arithmetic::Rem, number.into(), Term::Const(1000).into());
    let ends_in = |digits| [Formula::Compare(Relation::Eq, remainder.clone(), Term::Const(digits))];
    let variables = [Variable::Range(-top, top)];
    session(&Budget::unlimited(), |session| {
        let mut solver = session.solver(&variables, &[0], Theory::Integers);
        // The top ends in 615.
        assert_eq!(solver.extreme(&ends_in(7), 0, true), Ok(Some(top - 608)));
        assert_eq!(solver.extreme(&ends_in(7), 0, false), Ok(Some(7)));
        assert_eq!(solver.extreme(&ends_in(-7), 0, false), Ok(Some(608 - top)));
        assert_eq!(solver.extreme(&ends_in(1000), 0, true), Ok(None));
    });
}

#[test]
fn a_bit_of_a_range_is_that_of_twos_complement() {
    let with = |term: Term, operator, number| Term::Binary(operator, term.into(), Term::Const(number).into());
    let (low, high) = (i128::from(i64::MIN), i128::from(u64::MAX));
    let is_set = |index: u32| {
        let raised = with(Term::Lookup { column: 0, values: vec![low, high] }, Arithmetic::Add, 1 << 64);
        let bit = with(with(raised, Arithmetic::Div, 1 << index), Arithmetic::Rem, 2);
        Formula::Compare(Relation::Eq, bit, Term::Const(1))
    };
    let (variables, facts) = ([Variable::Range(low, high)], [is_set(3), Formula::Not(is_set(62).into())]);
    assert_eq!(Theory::fitting(&facts, &variables), Theory::BitVectors);
    session(&Budget::unlimited(), |session| {
        let mut solver = session.solver(&variables, &[0], Theory::BitVectors);
        assert_eq!(solver.extreme(&facts, 0, false), Ok(Some(low + 8)));
        assert_eq!(solver.extreme(&facts, 0, true), Ok(Some(high - (1 << 62))));
    });
}
