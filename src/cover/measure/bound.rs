//! A number of rows that no cover can go below. It costs next to nothing, whatever the problem.
//!
//! It is the largest of three. The valid tuples of any t columns, plus the seed rows that repeat one. Under
//! constraints, the sum over one column's values of the rows that each needs. And, among columns that no
//! constraint links, the product of the t - 2 largest sizes times the exact pairwise size for as many
//! Booleans as there are other columns.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::{demands, set_count};
use crate::budget::Budget;
use crate::cover::validity::{Projections, Validity};
use crate::cover::{FREE, Group, Level, Problem};

/// The tuples that may be looked at. Stopping early only makes the bound weaker.
const WORK: u64 = 300_000;
const WORK_PER_SET: u64 = 100;

/// A spent budget only makes it weaker.
pub fn lower_bound(problem: &Problem, validity: &Validity, budget: &Budget) -> u64 {
    if !validity.is_satisfiable() {
        return 0;
    }
    let alive = |column| {
        (0..problem.sizes[column]).filter(|&value| validity.is_alive(column, value as Level)).count()
    };
    let sizes: Vec<u64> = (0..problem.sizes.len()).map(|column| alive(column) as u64).collect();
    let mut largest = Largest {
        sizes: &sizes,
        projections: Projections::new(validity),
        set: Vec::new(),
        best: (0, Vec::new()),
        work_left: WORK,
        budget,
    };
    let row = vec![FREE; sizes.len()];
    let mut cases = Cases { problem, sizes: &sizes, validity, row, work_left: WORK };
    let mut bound = 0;
    for Group { mut columns, strength } in demands(problem) {
        columns.sort_by_key(|&column| Reverse(sizes[column]));
        largest.search(&columns, strength, 1);
        bound = bound.max(largest.best.0).max(of_independent(&columns, strength, &sizes, validity));
        if !validity.is_trivial() {
            bound = cases.rows(&columns, strength, bound);
        }
    }
    let (tuples, set) = largest.best;
    bound.max(tuples.saturating_add(repeats(&problem.seeds, &set))).max(problem.seeds.len() as u64)
}

/// The seed rows that hold a tuple of `set` which an earlier one holds too.
fn repeats(seeds: &[Vec<Level>], set: &[usize]) -> u64 {
    let tuples = seeds.iter().map(|seed| set.iter().map(|&column| seed[column]).collect::<Vec<_>>());
    let mut seen = FxHashSet::default();
    tuples.filter(|tuple| !tuple.contains(&FREE)).map(|tuple| u64::from(!seen.insert(tuple))).sum()
}

/// The fewest rows that cover all pairs of so many binary columns (Kleitman and Spencer; Katona).
pub fn binary_pairwise_rows(columns: usize) -> usize {
    (4..).find(|&rows: &usize| set_count(rows - 1, rows.div_ceil(2)) >= columns as u64).unwrap_or(4)
}

/// Looks only at columns that no constraint links with each other. The rows that hold one tuple of the
/// largest `strength - 2` must cover all pairs of the others.
fn of_independent(columns: &[usize], strength: usize, sizes: &[u64], validity: &Validity) -> u64 {
    let mut groups = FxHashSet::default();
    let independent =
        columns.iter().filter(|&&column| validity.group_of(column).is_none_or(|group| groups.insert(group)));
    let sizes: Vec<u64> = independent.map(|&column| sizes[column]).filter(|&size| size > 1).collect();
    let product = |count: usize| sizes.iter().copied().take(count).fold(1, u64::saturating_mul);
    if strength < 2 || sizes.len() < strength {
        return product(strength);
    }
    let pairwise = binary_pairwise_rows(sizes.len() + 2 - strength) as u64;
    product(strength).max(product(strength - 2).saturating_mul(pairwise))
}

/// Branch and bound for the column set with the most valid tuples.
struct Largest<'a> {
    sizes: &'a [u64],
    projections: Projections<'a>,
    set: Vec<usize>,
    /// The most valid tuples of one set, and that set.
    best: (u64, Vec<usize>),
    budget: &'a Budget,
    work_left: u64,
}

impl Largest<'_> {
    /// `columns` fall in size, and `set` has `count` valid tuples.
    fn search(&mut self, columns: &[usize], needed: usize, count: u64) {
        if count > self.best.0 {
            self.best = (count, self.set.clone());
        }
        if needed == 0 {
            return;
        }
        for (at, window) in columns.windows(needed).enumerate() {
            let hope = window.iter().map(|&column| self.sizes[column]).fold(count, u64::saturating_mul);
            if hope <= self.best.0 || self.work_left < WORK_PER_SET {
                return;
            }
            self.work_left -= WORK_PER_SET;
            self.set.push(window[0]);
            if let Some(left) = self.work_left.checked_sub(self.projections.cost(&self.set)) {
                self.work_left = left;
                let count = self
                    .projections
                    .count(&self.set, self.budget)
                    .unwrap_or(0)
                    .try_into()
                    .unwrap_or(u64::MAX);
                self.search(&columns[at + 1..], needed - 1, count);
            }
            self.set.pop();
        }
    }
}

/// Rows that differ in one column are different rows, so each of its values can be given the other columns
/// that cost it most. Under constraints those are not the same for all values.
struct Cases<'a> {
    problem: &'a Problem,
    sizes: &'a [u64],
    validity: &'a Validity,
    row: Vec<Level>,
    work_left: u64,
}

impl Cases<'_> {
    /// A bound on the rows that agree with `row`, or `best` if that is more. `columns` fall in size.
    fn rows(&mut self, columns: &[usize], needed: usize, mut best: u64) -> u64 {
        if needed == 0 {
            return 1;
        }
        let open = columns.iter().filter(|&&column| self.row[column] == FREE);
        let others = open.take(needed - 1).map(|&column| self.sizes[column]).fold(1, u64::saturating_mul);
        for &column in columns {
            if self.row[column] != FREE {
                continue;
            }
            let size = self.problem.sizes[column];
            let work = WORK_PER_SET + size as u64 + self.validity.work_at(column);
            if others.saturating_mul(self.sizes[column]) <= best || self.work_left < work {
                break;
            }
            self.work_left -= work;
            let mut allowed = vec![false; size];
            self.validity.allowed_values(&self.row, column, &mut allowed);
            let (mut sum, mut each) = (0u64, None);
            for value in (0..size).filter(|&value| allowed[value]) {
                self.row[column] = value as Level;
                // All values of a column that no constraint names are alike.
                let known = each.filter(|_| self.validity.group_of(column).is_none());
                let rows = known.unwrap_or_else(|| self.rows(columns, needed - 1, 1));
                (sum, each) = (sum.saturating_add(rows), Some(rows));
            }
            self.row[column] = FREE;
            best = best.max(sum);
        }
        best
    }
}
