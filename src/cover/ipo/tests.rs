use std::time::Duration;

use itertools::Itertools;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::cover::checker::{self, assert_covers, random_problem};
use crate::cover::{FREE, Formula, Group};

const COVERING: [Variant; 4] = [Variant::Ipog, Variant::IpogF, Variant::IpogF2, Variant::IpogD];

fn plain(sizes: &[usize], strength: usize) -> Problem {
    Problem { sizes: sizes.to_vec(), strength, ..Problem::default() }
}

/// Forbids rows that hold all of these cells.
fn forbid(problem: &mut Problem, cells: &[(usize, usize)]) {
    let is = |&(column, value): &(usize, usize)| Formula::In {
        column,
        allowed: (0..problem.sizes[column]).map(|other| other == value).collect(),
    };
    problem.constraints.push(Formula::Not(Formula::And(cells.iter().map(is).collect()).into()));
}

fn validity(problem: &Problem) -> Validity {
    Validity::new(&problem.sizes, &problem.constraints, &Budget::unlimited()).unwrap()
}

fn build_within(problem: &Problem, variant: Variant, budget: &Budget) -> Built {
    build(problem, &validity(problem), variant, budget)
}

fn rows(array: &Array) -> Vec<&[Level]> {
    array.rows().collect()
}

/// Builds with each covering variant, has the checker judge the arrays, and returns them.
#[track_caller]
fn check(problem: &Problem) -> [Array; 4] {
    COVERING.map(|variant| {
        let built = build_within(problem, variant, &Budget::unlimited());
        assert_eq!(built.stop, None, "{variant:?}");
        assert_covers(problem, &built.array);
        built.array
    })
}

#[track_caller]
fn assert_valid_rows(problem: &Problem, array: &Array) {
    let verdict = checker::check(&Problem { strength: 1, groups: Vec::new(), ..problem.clone() }, array);
    assert_eq!((verdict.invalid_rows, verdict.lost_seeds), (0, 0), "{problem:?}");
}

/// More columns or values than `random_problem` has, with a few forbidden pairs and a group.
fn wide_problem(seed: u64) -> Problem {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let (strength, width, largest) =
        [(2, 90, 3), (2, 12, 40), (3, 24, 5), (4, 14, 3), (5, 11, 3), (6, 10, 3)][seed as usize % 6];
    let size = |column| if column % 4 == 0 { rng.random_range(2..=largest) } else { 2 };
    let mut problem = plain(&(0..width).map(size).collect_vec(), strength);
    for _ in 0..rng.random_range(0..3) {
        forbid(&mut problem, &[(rng.random_range(0..3), 1), (rng.random_range(3..6), 1)]);
    }
    if strength < 6 && rng.random() {
        problem.groups.push(Group { columns: (1..8).collect(), strength: strength + 1 });
    }
    problem
}

#[test]
fn random_problems_are_covered() {
    for seed in 0..200 {
        check(&random_problem(seed));
    }
}

#[test]
fn wide_problems_are_covered() {
    for seed in 0..6 {
        check(&wide_problem(seed));
    }
}

#[test]
fn every_instruction_set_gives_the_same_rows() {
    for (problem, variant) in (12..18).map(wide_problem).zip(COVERING.into_iter().cycle()) {
        let validity = validity(&problem);
        let arrays = Cpu::available()
            .map(|cpu| build_on(cpu, &problem, &validity, variant, &Budget::unlimited()).array);
        assert_eq!(arrays.dedup().count(), 1, "{variant:?} on {problem:?}");
    }
}

#[test]
fn the_variants_are_different_algorithms() {
    assert!(check(&plain(&[3; 9], 3)).iter().array_combinations().all(|[left, right]| left != right));
}

#[test]
fn as_many_columns_as_the_strength_give_their_product() {
    assert_eq!(check(&plain(&[2, 5, 3], 3)).map(|array| array.len()), [30; 4]);
}

#[test]
fn strength_one_takes_as_many_rows_as_the_largest_column_has_values() {
    assert_eq!(check(&plain(&[2, 7, 1, 3, 7], 1)).map(|array| array.len()), [7; 4]);
}

#[test]
fn doubling_adds_a_row_for_each_unequal_pair_of_twins() {
    // The half is the product of two columns, 9 rows, and twins can differ in 3 * 2 ways.
    assert_eq!(check(&plain(&[3; 4], 2))[3].len(), 9 + 6);
}

#[test]
fn tight_constraints_lead_to_no_row_twice() {
    let mut problem = plain(&[3; 9], 2);
    for (column, before, value) in itertools::iproduct!(1..9, 0..3, 0..3) {
        if (value == 0) != (before < 2) {
            forbid(&mut problem, &[(column - 1, before), (column, value)]);
        }
    }
    assert!(check(&problem).iter().all(|array| array.rows().all_unique()));
}

#[test]
fn seeds_that_cover_everything_get_no_further_row() {
    let seeds = vec![vec![0, 0, 0], vec![0, 1, 1], vec![1, 0, 1], vec![1, 1, 0]];
    for array in check(&Problem { seeds, ..plain(&[2; 3], 2) }) {
        assert_eq!(rows(&array), [[0, 0, 0], [0, 1, 1], [1, 0, 1], [1, 1, 0]]);
    }
}

#[test]
fn a_free_cell_of_a_seed_takes_the_value_that_is_missing() {
    let seeds = vec![vec![0, 0, 0], vec![0, 1, 1], vec![1, 0, 1], vec![1, 1, FREE]];
    let [grown @ .., _doubled] = check(&Problem { seeds, ..plain(&[2; 3], 2) });
    assert!(grown.iter().all(|array| array.len() == 4 && array.row(3) == [1, 1, 0]));
}

#[test]
fn a_problem_with_no_valid_row_gets_none() {
    let mut problem = plain(&[2, 2], 2);
    (0..2).for_each(|value| forbid(&mut problem, &[(1, value)]));
    assert!(check(&problem).iter().all(Array::is_empty));
    assert!(build_within(&problem, Variant::BaseChoice, &Budget::unlimited()).array.is_empty());
}

mod base {
    use super::*;

    fn base_choice(problem: &Problem) -> Built {
        build_within(problem, Variant::BaseChoice, &Budget::unlimited())
    }

    #[test]
    fn each_other_value_is_tried_once() {
        let built = base_choice(&Problem { base: vec![1, 0, 1], ..plain(&[3, 1, 2], 2) });
        assert_eq!(rows(&built.array), [[1, 0, 1], [0, 0, 1], [2, 0, 1], [1, 0, 0]]);
        assert_eq!(built.replaced_base, None);
    }

    #[test]
    fn a_forbidden_base_row_is_replaced_by_the_nearest() {
        let mut problem = plain(&[2; 3], 1);
        forbid(&mut problem, &[(0, 0), (1, 0)]);
        forbid(&mut problem, &[(1, 0), (2, 0)]);
        assert_eq!(base_choice(&problem).replaced_base, Some(vec![0, 1, 0]));
    }

    #[test]
    fn each_value_occurs_as_near_to_the_base_as_any_valid_row_has_it() {
        for problem in (0..200).map(random_problem) {
            let (built, width) = (base_choice(&problem), problem.sizes.len());
            assert_valid_rows(&problem, &built.array);
            let wanted = (0..width).map(|column| problem.base.get(column).copied().unwrap_or(0)).collect();
            let (base, valid): (Vec<Level>, _) =
                (built.replaced_base.unwrap_or(wanted), checker::valid_rows(&problem));
            for (column, value) in
                (0..width).flat_map(|column| (0..problem.sizes[column]).map(move |value| (column, value)))
            {
                let distance = |row: &[Level]| {
                    (usize::from(row[column]) == value)
                        .then(|| row.iter().zip(&base).filter(|(cell, base)| cell != base).count())
                };
                let nearest = valid.iter().filter_map(|row| distance(row)).min();
                assert_eq!(built.array.rows().filter_map(distance).min(), nearest, "{problem:?}");
            }
        }
    }
}

mod budgets {
    use super::*;

    #[test]
    fn any_memory_limit_leaves_valid_rows_and_says_if_tuples_are_missing() {
        let mut stops = 0;
        for (seed, variant) in (0..60).cartesian_product(COVERING) {
            let (problem, bytes) = (random_problem(seed), 40 << (seed % 12));
            let budget = Budget::new(Duration::MAX, bytes);
            let built = build_within(&problem, variant, &budget);
            match built.stop {
                None => assert_covers(&problem, &built.array),
                Some(stop) => {
                    assert_eq!(stop, Stop::MemoryLimit);
                    assert_valid_rows(&problem, &built.array);
                    stops += 1;
                }
            }
            drop(built);
            assert_eq!(budget.free_bytes(), bytes);
        }
        assert!((1..240).contains(&stops));
    }

    #[test]
    fn without_time_the_seeds_are_still_completed() {
        for (seed, variant) in (0..40).cartesian_product(COVERING.into_iter().chain([Variant::BaseChoice])) {
            let problem = random_problem(seed);
            let built = build_within(&problem, variant, &Budget::new(Duration::ZERO, u64::MAX));
            assert_valid_rows(&problem, &built.array);
            assert!(built.stop == Some(Stop::TimeLimit) || variant == Variant::BaseChoice, "{problem:?}");
        }
    }

    #[test]
    fn a_product_beyond_all_memory_is_refused_before_it_is_allocated() {
        let problem = plain(&[60_000; 7], 6);
        for variant in COVERING {
            assert_eq!(estimate_memory(&problem, variant), u64::MAX);
            let built = build_within(&problem, variant, &Budget::new(Duration::MAX, 1 << 16));
            assert_eq!(built.stop, Some(Stop::MemoryLimit));
            assert!(
                !built.array.is_empty() && built.array.rows().all(|row| checker::is_valid(&problem, row))
            );
        }
    }

    #[test]
    fn the_strength_that_is_said_to_fit_does() {
        let (problem, bytes) = (plain(&[3; 16], 6), 70_000);
        for variant in COVERING {
            let strength = strength_that_fits(&problem, variant, bytes).unwrap();
            assert!((3..6).contains(&strength));
            let built =
                build_within(&plain(&problem.sizes, strength), variant, &Budget::new(Duration::MAX, bytes));
            assert_eq!(built.stop, None, "{variant:?}");
        }
    }
}

/// What users of other generators have reported.
mod reported_failures {
    use super::*;

    #[test]
    fn constraints_hold_at_strength_one() {
        let mut problem = plain(&[3, 3], 1);
        (0..3).for_each(|value| forbid(&mut problem, &[(0, value), (1, value)]));
        for array in check(&problem) {
            assert!(array.rows().all(|row| row[0] != row[1]));
        }
    }

    /// Each parameter is "not applicable", its value 0, exactly when its parent does not switch it on.
    #[test]
    fn nine_parameters_with_not_applicable_values_finish() {
        let mut problem = plain(&[3, 3, 3, 3, 3, 3, 3, 3, 3], 2);
        for (child, parent_value, value) in itertools::iproduct!(1..9, 0..3, 0..3) {
            if (parent_value == 1 + child % 2) == (value == 0) {
                forbid(&mut problem, &[((child - 1) / 2, parent_value), (child, value)]);
            }
        }
        for strength in [2, 3, 4] {
            check(&Problem { strength, ..problem.clone() });
        }
    }

    #[test]
    fn endless_work_shows_progress_and_hands_back_rows_when_interrupted() {
        let mut problem = plain(&[2; 400], 6);
        forbid(&mut problem, &[(0, 1), (399, 1)]);
        for variant in COVERING {
            let budget = Budget::new(Duration::MAX, 1 << 30);
            let built = std::thread::scope(|scope| {
                let work = scope.spawn(|| build_within(&problem, variant, &budget));
                while budget.progress().done < 8 && !work.is_finished() {
                    std::thread::sleep(Duration::from_millis(1));
                }
                budget.interrupt();
                work.join().unwrap()
            });
            assert_eq!(built.stop, Some(Stop::Interrupted));
            assert!(!built.array.is_empty());
            assert_valid_rows(&problem, &built.array);
        }
    }

    /// Only one row in sixteen that holds the pair is valid, so dropping invalid rows afterwards would lose it.
    #[test]
    fn a_pair_that_few_rows_can_hold_is_not_lost() {
        let mut problem = plain(&[2; 6], 2);
        (2..6).for_each(|other| forbid(&mut problem, &[(0, 1), (1, 1), (other, other % 2)]));
        for array in check(&problem) {
            assert!(rows(&array).contains(&&[1, 1, 1, 0, 1, 0][..]));
        }
    }

    /// No constraint names the forbidden pair of the first and the last column: a chain implies it.
    #[test]
    fn no_seed_row_changes_whether_the_result_is_right() {
        let mut problem = plain(&[2; 4], 2);
        (0..3).for_each(|column| forbid(&mut problem, &[(column, 1), (column + 1, 0)]));
        for (row, kept) in checker::valid_rows(&problem).into_iter().cartesian_product(0..16) {
            let seed =
                (0..4).map(|column| if kept >> column & 1 == 1 { row[column] } else { FREE }).collect();
            check(&Problem { seeds: vec![seed], ..problem.clone() });
        }
    }
}
