//! The search and its two tallies against brute force.

use itertools::Itertools;

use super::*;
use crate::cover::checker::{assert_covers, random_problem};
use crate::cover::ipo::{self, Variant};

/// For each cell, the tuples through it that no other row covers.
fn count_losses(problem: &Problem, grid: &Grid) -> Vec<i64> {
    let width = problem.sizes.len();
    let mut losses = vec![0; grid.rows.len() * width];
    for demand in demands(problem) {
        for set in demand.columns.into_iter().combinations(demand.strength) {
            let rows = (0..grid.rows.len()).filter(|&row| grid.is_alive(row));
            let holders =
                rows.into_group_map_by(|&row| set.iter().map(|&at| grid.cell(row, at)).collect_vec());
            for holders in holders.values().filter(|holders| holders.len() == 1) {
                set.iter().for_each(|column| losses[holders[0] * width + column] += 1);
            }
        }
    }
    losses
}

fn with_search(seed: u64, method: Method, test: impl FnOnce(&Problem, &mut Search)) {
    let (problem, budget) = (random_problem(seed), Budget::unlimited());
    let validity = Validity::new(&problem.sizes, &problem.constraints, &budget).unwrap();
    let rows = ipo::build(&problem, &validity, Variant::IpogD, &budget).array;
    let mut plans = plan(&problem, rows.len(), u64::MAX);
    plans.iter_mut().filter(|plan| plan.demand.strength > 1).for_each(|plan| plan.method = method);
    test(&problem, &mut Search::new(&problem, &validity, &rows, &plans, seed, &budget).unwrap());
}

#[test]
fn both_tallies_keep_the_loss_of_every_cell() {
    for (seed, method) in itertools::iproduct!(0..40, [Method::Table, Method::Sweep]) {
        with_search(seed, method, |problem, search| {
            let (count, width) = (search.grid.rows.len(), problem.sizes.len());
            for _ in 0..30 {
                let (row, column) =
                    (search.random.random_range(0..count), search.random.random_range(0..width));
                let value = search.random.random_range(0..problem.sizes[column]) as Level;
                if value != search.grid.cell(row, column) {
                    search.change(row, column, value);
                }
            }
            if count > problem.seeds.len() {
                search.drop_cheapest_row();
            }
            let kept = (0..count * width).map(|cell| search.ledger.loss(cell / width, cell % width));
            assert_eq!(kept.collect_vec(), count_losses(problem, &search.grid), "seed {seed}, {method:?}");
        });
    }
}

#[test]
fn the_best_rows_are_a_cover_wherever_the_search_ends() {
    let mut dropped = 0;
    for (seed, method) in itertools::iproduct!(0..120, [Method::Table, Method::Sweep]) {
        with_search(seed, method, |problem, search| {
            for work in [2_000, 100_000] {
                search.run(1, work, &Budget::unlimited()).unwrap();
                assert_covers(problem, &search.best());
                assert_eq!(search.best().len(), search.best_len());
            }
            dropped += search.first_len - search.best_len();
        });
    }
    assert!(dropped > 0);
}
