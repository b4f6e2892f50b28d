//! Counts, bounds and orders against brute force, on seeded random problems.

use std::collections::BTreeSet;
use std::time::Duration;

use itertools::Itertools;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::budget::{Budget, Stop};
use crate::cover::validity::Validity;
use crate::cover::validity::tests::{random_formula, valid_rows};
use crate::cover::{Array, FREE, Formula, Level};

type Tuples = BTreeSet<Vec<(usize, Level)>>;

fn random_case(seed: u64) -> (Problem, Validity, Array) {
    let random = &mut ChaCha8Rng::seed_from_u64(seed);
    let sizes: Vec<usize> = (0..5).map(|_| random.random_range(1..4)).collect();
    let constraints = (0..random.random_range(0..3)).map(|_| random_formula(random, &sizes, 2)).collect();
    let groups = [vec![0, 1, 2, 3], vec![1, 2, 3, 4]]
        .map(|columns| Group { columns, strength: random.random_range(1..4) });
    let mut rows = Array::new(sizes.len());
    for _ in 0..random.random_range(0..12) {
        rows.push(&sizes.iter().map(|&size| random.random_range(0..size as Level)).collect_vec());
    }
    let strength = random.random_range(1..4);
    let problem = Problem { sizes, strength, groups: groups.into(), constraints, ..Problem::default() };
    let validity = validity_of(&problem);
    (problem, validity, rows)
}

fn validity_of(problem: &Problem) -> Validity {
    Validity::new(&problem.sizes, &problem.constraints, &Budget::unlimited()).unwrap()
}

fn tuples_of(problem: &Problem, row: &[Level]) -> Tuples {
    let stronger = problem.groups.iter().filter(|group| group.strength > problem.strength);
    let in_groups = stronger.flat_map(|group| group.columns.iter().copied().combinations(group.strength));
    let sets = (0..row.len()).combinations(problem.strength).chain(in_groups);
    let whole = sets.filter(|set| set.iter().all(|&column| row[column] != FREE));
    whole.map(|set| set.iter().map(|&column| (column, row[column])).collect()).collect()
}

#[test]
fn counts_curve_gaps_and_bound_agree_with_brute_force() {
    for seed in 0..150 {
        let (problem, validity, mut rows) = random_case(seed);
        (0..rows.len()).step_by(3).for_each(|index| rows.row_mut(index)[index % 5] = FREE);
        let all = valid_rows(&problem.sizes, &problem.constraints);
        let valid: Tuples = all.iter().flat_map(|row| tuples_of(&problem, row)).collect();
        let (mut covered, mut curve, mut invalid_rows) = (Tuples::new(), Vec::new(), Vec::new());
        for (index, row) in rows.rows().enumerate() {
            if all.iter().any(|full| full.iter().zip(row).all(|(a, b)| a == b || *b == FREE)) {
                covered.extend(tuples_of(&problem, row));
            } else {
                invalid_rows.push(index);
            }
            curve.push(covered.len() as u64);
        }
        let mut found = measure(&problem, &validity, &rows, usize::MAX, &Budget::unlimited()).unwrap();
        let first = measure(&problem, &validity, &rows, 2, &Budget::unlimited()).unwrap().missing;
        assert_eq!(first, found.missing[..found.missing.len().min(2)], "seed {seed}");
        found.missing.sort();
        let missing = valid.difference(&covered).cloned().collect();
        let expected = Coverage {
            valid: valid.len() as u128,
            covered: covered.len() as u64,
            curve,
            missing,
            invalid_rows,
        };
        assert_eq!(found, expected, "seed {seed}");

        let per_set = valid.iter().counts_by(|tuple| tuple.iter().map(|cell| cell.0).collect_vec());
        let largest = per_set.into_values().max().unwrap_or(0) as u64;
        assert!(
            (largest..=all.len() as u64).contains(&lower_bound(&problem, &validity, &Budget::unlimited())),
            "seed {seed}"
        );
    }
}

#[test]
fn each_ordered_row_gains_the_most_and_seeds_stay_first() {
    for seed in 0..60 {
        let (mut problem, _, rows) = random_case(seed);
        problem.seeds = rows.rows().take(2).map(<[Level]>::to_vec).collect();
        let ordered = order_by_coverage(&problem, &rows, &Budget::unlimited()).unwrap();
        assert!(
            ordered.rows().sorted().eq(rows.rows().sorted())
                && ordered.rows().take(2).eq(rows.rows().take(2))
        );
        let mut covered = Tuples::new();
        for (index, row) in ordered.rows().enumerate() {
            let gain = |row| tuples_of(&problem, row).difference(&covered).count();
            assert!(
                index < 2 || ordered.rows().skip(index).all(|later| gain(later) <= gain(row)),
                "seed {seed}"
            );
            covered.extend(tuples_of(&problem, row));
        }
    }
}

#[test]
fn a_sample_comes_close_to_the_count() {
    for seed in 0..4 {
        let (problem, validity, any_rows) = random_case(seed);
        let mut rows = Array::new(any_rows.width());
        any_rows.rows().filter(|row| validity.allows(row)).for_each(|row| rows.push(row));
        let Some(exact) = share(&problem, &validity, &rows) else { continue };
        let sampled = sample::estimate(&problem, &validity, &rows).unwrap();
        assert!(sampled.estimated && !exact.estimated);
        assert!((sampled.fraction - exact.fraction).abs() < 0.02, "seed {seed}");
    }
}

#[test]
fn huge_sets_are_counted_in_little_memory_and_a_spent_budget_stops_the_count() {
    let problem = Problem { sizes: vec![60_000; 3], strength: 3, ..Problem::default() };
    let (validity, mut rows) = (validity_of(&problem), Array::new(3));
    [[0, 0, 0], [0, 0, 2], [0, 0, 0]].iter().for_each(|row| rows.push(row));
    let coverage = measure(&problem, &validity, &rows, 1, &Budget::new(Duration::MAX, 1000)).unwrap();
    assert_eq!((coverage.valid, coverage.curve), (216_000_000_000_000, vec![1, 2, 2]));
    assert_eq!(coverage.missing, [[(0, 0), (1, 0), (2, 1)]]);
    assert_eq!(
        measure(&problem, &validity, &rows, 1, &Budget::new(Duration::ZERO, 1000)),
        Err(Stop::TimeLimit)
    );
}

#[test]
fn many_binary_columns_raise_the_bound() {
    let check = |sizes: Vec<usize>, strength, expected| {
        let problem = Problem { sizes, strength, ..Problem::default() };
        assert_eq!(lower_bound(&problem, &validity_of(&problem), &Budget::unlimited()), expected);
    };
    for (columns, rows) in [(3, 4), (4, 5), (10, 6), (11, 7), (35, 8), (126, 10), (127, 11)] {
        check(vec![2; columns], 2, rows);
    }
    check([vec![7], vec![2; 35]].concat(), 3, 7 * 8);
}

#[test]
fn each_value_counts_with_the_column_that_costs_it_most() {
    // Value 0 of the first column leaves the third one value, and value 1 does that to the second.
    let first = |column, size| Formula::In { column, allowed: (0..size).map(|value| value == 0).collect() };
    let constraints = vec![
        Formula::Or(vec![Formula::Not(first(0, 2).into()), first(2, 5)]),
        Formula::Or(vec![first(0, 2), first(1, 5)]),
    ];
    let problem = Problem { sizes: vec![2, 5, 5], strength: 2, constraints, ..Problem::default() };
    // No two columns have more than nine valid pairs.
    assert_eq!(lower_bound(&problem, &validity_of(&problem), &Budget::unlimited()), 10);
}

#[test]
fn a_sample_stays_close_where_rows_are_many_and_cover_little() {
    // The rows count in base 40, so they hold 160,000 of the 2,560,000 tuples.
    let problem = Problem { sizes: vec![40; 4], strength: 4, ..Problem::default() };
    let mut rows = Array::new(4);
    (0..160_000u32)
        .for_each(|number| rows.push(&[1, 40, 1600, 64_000].map(|place| (number / place % 40) as Level)));
    let share = sample::estimate(&problem, &validity_of(&problem), &rows).unwrap();
    assert!((share.fraction - 0.0625).abs() < 0.008, "{share:?}");
}
