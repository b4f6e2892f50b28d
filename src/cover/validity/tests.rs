//! Both engines against brute force, on seeded random formulas, and the shapes that blow up naive ones.

use std::time::Duration;

use itertools::Itertools;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::cover::{Arithmetic, Relation, Term};

fn binary(operator: Arithmetic, left: Term, right: Term) -> Term {
    Term::Binary(operator, Box::new(left), Box::new(right))
}

fn random_term(random: &mut ChaCha8Rng, sizes: &[usize], depth: u32) -> Term {
    use Arithmetic::{Add, Div, Mul, Rem, Sub};
    let column = random.random_range(0..sizes.len());
    match random.random_range(0..if depth == 0 { 3 } else { 8 }) {
        0 => Term::Const(random.random_range(-3..6)),
        1 | 2 => {
            Term::Lookup { column, values: (0..sizes[column]).map(|_| random.random_range(-4..9)).collect() }
        }
        kind => binary(
            [Add, Sub, Mul, Div, Rem][kind - 3],
            random_term(random, sizes, depth - 1),
            random_term(random, sizes, depth - 1),
        ),
    }
}

pub fn random_formula(random: &mut ChaCha8Rng, sizes: &[usize], depth: u32) -> Formula {
    use Relation::{Eq, Ge, Gt, Le, Lt, Ne};
    let (column, kind) =
        (random.random_range(0..sizes.len()), random.random_range(0..if depth == 0 { 3 } else { 9 }));
    let mut part = || random_formula(random, sizes, depth - 1);
    match kind {
        3 => Formula::Not(Box::new(part())),
        4 => Formula::And(vec![part(), part()]),
        5 => Formula::Xor(Box::new(part()), Box::new(part())),
        6.. => Formula::Or(vec![part(), part()]),
        2 => Formula::Compare(
            [Eq, Ne, Lt, Le, Gt, Ge][random.random_range(0..6)],
            random_term(random, sizes, 2),
            random_term(random, sizes, 1),
        ),
        _ => Formula::In {
            column,
            allowed: (0..sizes[column]).map(|_| random.random_range(0..5) > 1).collect(),
        },
    }
}

pub fn valid_rows(sizes: &[usize], constraints: &[Formula]) -> Vec<Vec<Level>> {
    let rows = sizes.iter().map(|&size| 0..size as Level).multi_cartesian_product();
    rows.filter(|row| constraints.iter().all(|formula| formula.holds(row))).collect()
}

fn check_against_brute_force(max_steps: usize, seeds: u64) {
    for seed in 0..seeds {
        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        let sizes: Vec<usize> = (0..random.random_range(3..7)).map(|_| random.random_range(1..5)).collect();
        let constraints: Vec<_> =
            (0..random.random_range(1..4)).map(|_| random_formula(random, &sizes, 2)).collect();
        let validity =
            Validity::with_node_limit(&sizes, &constraints, max_steps, &Budget::unlimited()).unwrap();
        let rows = valid_rows(&sizes, &constraints);
        assert_eq!(validity.is_satisfiable(), !rows.is_empty(), "seed {seed}");
        let matching = |partial: &[Level]| -> Vec<&Vec<Level>> {
            rows.iter().filter(|row| row.iter().zip(partial).all(|(a, b)| a == b || *b == FREE)).collect()
        };
        for _ in 0..8 {
            let mut any_row =
                || sizes.iter().map(|&size| random.random_range(0..size as Level)).collect_vec();
            let (preferred, mut partial) = (any_row(), any_row());
            partial.iter_mut().filter(|_| random.random_range(0..3) > 0).for_each(|cell| *cell = FREE);
            let distance = |row: &[Level]| row.iter().zip(&preferred).filter(|(a, b)| a != b).count();
            let nearest = matching(&partial).iter().map(|row| distance(row)).min();
            assert_eq!(validity.allows(&partial), nearest.is_some(), "seed {seed}");
            let mut completed = partial.clone();
            assert_eq!(validity.complete(&mut completed, &preferred), nearest.is_some(), "seed {seed}");
            let Some(nearest) = nearest else { continue };
            assert!(matching(&partial).contains(&&completed), "seed {seed}");
            assert!(distance(&completed) == nearest || max_steps == 0 && nearest > 3, "seed {seed}");
            let (column, mut allowed) = (random.random_range(0..sizes.len()), [false; 4]);
            validity.allowed_values(&partial, column, &mut allowed);
            for value in 0..sizes[column] as Level {
                partial[column] = value;
                assert_eq!(allowed[usize::from(value)], !matching(&partial).is_empty(), "seed {seed}");
                assert_eq!(validity.is_alive(column, value), rows.iter().any(|row| row[column] == value));
            }
        }
        let mut projections = Projections::new(&validity);
        for columns in (0..sizes.len()).combinations(3) {
            let tuples = columns.iter().map(|&column| 0..sizes[column] as Level).multi_cartesian_product();
            let held = |tuple: Vec<Level>| {
                rows.iter().any(|row| columns.iter().zip(&tuple).all(|(&c, &v)| row[c] == v))
            };
            let expected = tuples.map(held).filter(|&held| held).count() as u128;
            assert_eq!(projections.count(&columns, &Budget::unlimited()), Ok(expected), "seed {seed}");
        }
    }
}

#[test]
fn diagrams_agree_with_brute_force() {
    check_against_brute_force(builder::MAX_STEPS, 500);
}

#[test]
fn the_solver_agrees_with_brute_force() {
    check_against_brute_force(0, 200);
}

fn word(first: usize, bits: usize) -> Term {
    let digits = (0..bits).map(|bit| Term::Lookup { column: first + bit, values: vec![0, 1 << bit] });
    digits.reduce(|sum, digit| binary(Arithmetic::Add, sum, digit)).unwrap()
}

#[test]
fn long_words_get_small_diagrams() {
    let constraints = [
        Formula::Compare(Relation::Lt, word(0, 64), word(64, 64)),
        Formula::Compare(Relation::Le, word(64, 64), Term::Const(1 << 40)),
        Formula::Compare(Relation::Eq, binary(Arithmetic::Rem, word(0, 64), Term::Const(4)), Term::Const(1)),
    ];
    let validity = Validity::new(&[2; 128], &constraints, &Budget::unlimited()).unwrap();
    assert!(matches!(&validity.groups[0].engine, Engine::Diagram(diagram) if diagram.nodes.len() < 1000));
    let can_be_set = |column| validity.is_alive(column, 1);
    assert_eq!([0, 1, 39, 40, 64 + 40, 64 + 41].map(can_be_set), [true, false, true, false, true, false]);
}

#[test]
fn a_constraint_that_is_too_hard_ends_in_a_stop() {
    // Fifteen pigeons in fourteen holes: beyond any resolution proof.
    let hole = |column| Term::Lookup { column, values: (0..14).collect() };
    let apart = (0..15).array_combinations().map(|[a, b]| Formula::Compare(Relation::Ne, hole(a), hole(b)));
    let budget = Budget::new(Duration::from_millis(50), u64::MAX);
    let result = Validity::with_node_limit(&[14; 15], &apart.collect_vec(), 0, &budget);
    assert_eq!(result.err(), Some(Stop::TimeLimit));
}
