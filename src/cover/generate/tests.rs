//! Whole runs against the brute-force checker.

use itertools::Itertools;

use super::*;
use crate::cover::checker::{assert_covers, is_valid, random_problem};
use crate::cover::{FREE, Formula, Group};

const COVERING: [Algorithm; 5] =
    [Algorithm::Auto, Algorithm::Ipog, Algorithm::IpogF, Algorithm::IpogF2, Algorithm::IpogD];

fn run(problem: &Problem, options: Options, budget: &Budget) -> Outcome {
    let validity = Validity::new(&problem.sizes, &problem.constraints, &Budget::unlimited()).unwrap();
    generate(problem, &validity, &options, budget)
}

#[track_caller]
fn check(problem: &Problem, options: Options) -> Outcome {
    let outcome = run(problem, options, &Budget::unlimited());
    assert_eq!((outcome.stop, outcome.complete), (None, true));
    assert_covers(problem, &outcome.array);
    assert!(outcome.lower_bound <= outcome.array.len() as u64, "{problem:?}");
    outcome
}

fn plain(sizes: &[usize], strength: usize) -> Problem {
    Problem { sizes: sizes.to_vec(), strength, ..Problem::default() }
}

fn is(column: usize, value: usize, size: usize) -> Formula {
    Formula::In { column, allowed: (0..size).map(|other| other == value).collect() }
}

fn implies(condition: Formula, then: Formula) -> Formula {
    Formula::Or(vec![Formula::Not(condition.into()), then])
}

#[test]
fn auto_covers_with_no_more_rows_than_ipog() {
    for seed in 0..25 {
        let problem = random_problem(seed);
        let auto = check(&problem, Options { seed, order_by_coverage: seed % 2 == 0, ..Options::default() });
        let ipog = check(&problem, Options { algorithm: Algorithm::Ipog, ..Options::default() });
        assert!(auto.array.len() <= ipog.array.len());
    }
}

#[test]
fn auto_reaches_sizes_that_cannot_be_beaten() {
    let shapes: [(&[usize], usize, usize); 6] = [
        (&[2; 35], 2, 8),
        (&[8; 9], 2, 64),
        (&[5; 6], 3, 125),
        (&[2; 11], 3, 12),
        (&[2, 5, 5, 7, 5, 2, 5], 3, 175),
        (&[3; 6], 5, 243),
    ];
    for (sizes, strength, rows) in shapes {
        let outcome = check(&plain(sizes, strength), Options::default());
        assert_eq!((outcome.array.len(), outcome.lower_bound), (rows, rows as u64), "{sizes:?}");
    }
}

#[test]
fn constructions_yield_to_constraints_groups_and_seeds() {
    let mut problem = plain(&[4, 5, 5, 5, 5, 5, 2], 2);
    problem.groups.push(Group { columns: (1..6).collect(), strength: 3 });
    problem.constraints = vec![implies(is(1, 0, 5), is(2, 3, 5)), Formula::Not(is(3, 1, 5).into())];
    problem.seeds = vec![vec![3, 0, FREE, 4, 4, FREE, 1]];
    let outcome = check(&problem, Options::default());
    assert!(outcome.method.starts_with("orthogonal array"), "{}", outcome.method);
}

#[test]
fn a_seed_changes_the_rows_and_never_whether_they_are_right() {
    let mut problem = plain(&[3, 3, 3, 3, 3, 2, 2], 2);
    problem.constraints.push(implies(is(0, 0, 3), is(1, 1, 3)));
    let rows = |seed| check(&problem, Options { seed, ..Options::default() }).array;
    assert_eq!(rows(1), rows(1));
    assert_ne!(rows(1), rows(2));
}

#[test]
fn extending_adds_no_more_rows_than_were_taken_away() {
    let mut problem = plain(&[4; 5], 2);
    let whole = check(&problem, Options::default()).array;
    problem.seeds = whole.rows().skip(3).chain(whole.rows().skip(14)).map(<[Level]>::to_vec).collect();
    let outcome = check(&problem, Options::default());
    // Thirteen of sixteen rows, and two of them again.
    assert_eq!((outcome.array.len(), outcome.lower_bound), (18, 18));
}

#[test]
fn shrinking_ends_at_the_lower_bound_however_long_it_may_take() {
    let options = Options { algorithm: Algorithm::IpogD, shrink: Some(Duration::MAX), ..Options::default() };
    let outcome = check(&plain(&[4, 4, 3, 3, 2, 2, 2], 2), options);
    assert_eq!((outcome.array.len(), outcome.method.as_str()), (16, "IPOG-D, then local search"));
}

#[test]
fn the_end_of_shrinking_is_no_stop_and_loses_nothing() {
    let problem = plain(&[3; 6], 2);
    let shrunk = check(&problem, Options { shrink: Some(Duration::from_millis(20)), ..Options::default() });
    assert!(shrunk.array.len() <= check(&problem, Options::default()).array.len());
}

#[test]
fn any_memory_limit_leaves_valid_rows_and_a_true_report() {
    let mut problem = plain(&[4, 4, 4, 3, 3, 2], 2);
    problem.constraints.push(implies(is(0, 0, 4), is(1, 1, 4)));
    for bytes in (0..26).map(|power| 1 << power) {
        let outcome = run(&problem, Options::default(), &Budget::new(Duration::MAX, bytes));
        assert!(outcome.array.rows().all(|row| is_valid(&problem, row)));
        assert!(outcome.complete || outcome.stop == Some(Stop::MemoryLimit));
        if outcome.complete {
            assert_covers(&problem, &outcome.array);
        }
    }
}

#[test]
fn constraints_hold_at_strength_one() {
    let mut problem = plain(&[3, 3, 3], 1);
    problem.constraints = (0..3).map(|value| implies(is(0, value, 3), is(1, 0, 3))).collect();
    for algorithm in COVERING {
        let outcome = check(&problem, Options { algorithm, ..Options::default() });
        assert!(outcome.array.rows().all(|row| row[1] == 0));
    }
}

#[test]
fn a_chain_of_not_applicable_values_is_covered() {
    // Value 0 means "not applicable", and a column has it exactly when the one before has 0 or 1.
    let mut problem = plain(&[3; 9], 2);
    let off = |column| Formula::In { column, allowed: vec![true, true, false] };
    let tie = |column| Formula::Not(Formula::Xor(off(column - 1).into(), is(column, 0, 3).into()).into());
    problem.constraints = (1..9).map(tie).collect();
    for algorithm in COVERING {
        let rows = check(&problem, Options { algorithm, ..Options::default() }).array;
        // The chain can end in any column, before the first, or not at all, and each way has a pair of its own.
        assert_eq!(rows.rows().unique().count(), 11);
        assert!(algorithm != Algorithm::Auto || rows.len() == 11);
    }
}
