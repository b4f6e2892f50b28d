//! The order in which columns are added, and which tuples each of them brings.
//!
//! Columns with one value take no part: whatever covers the others covers them too.

use std::cmp::Reverse;

use crate::cover::{Array, FREE, Problem};

/// Every `strength - 1` of the `old` columns must meet each value of the new `column`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Demand {
    pub column: usize,
    /// By falling size.
    pub old: Vec<usize>,
    pub strength: usize,
}

pub fn by_falling_size(sizes: &[usize]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..sizes.len()).filter(|&column| sizes[column] > 1).collect();
    order.sort_by_key(|&column| Reverse(sizes[column]));
    order
}

/// Columns that most rows hold already go first, so that the others are chosen to suit them.
pub fn order(sizes: &[usize], rows: &Array) -> Vec<usize> {
    let mut free = vec![0; sizes.len()];
    for row in rows.rows() {
        free.iter_mut().zip(row).for_each(|(free, &cell)| *free += usize::from(cell == FREE));
    }
    let mut order = by_falling_size(sizes);
    order.sort_by_key(|&column| 2 * free[column] > rows.len());
    order
}

/// What `column` brings when it joins `old`, strongest first. While a group has too few columns for its
/// strength it asks for their full product, which it will need in any case.
pub fn demands(problem: &Problem, old: &[usize], column: usize) -> Vec<Demand> {
    let demand =
        |old: Vec<usize>, strength: usize| Demand { column, strength: strength.clamp(1, old.len() + 1), old };
    let mut old = old.to_vec();
    old.sort_by_key(|&column| Reverse(problem.sizes[column]));
    let mut whole = demand(old, problem.strength);
    let mut demands = Vec::new();
    for group in problem.groups.iter().filter(|group| group.columns.binary_search(&column).is_ok()) {
        let members = whole.old.iter().copied().filter(|old| group.columns.binary_search(old).is_ok());
        let part = demand(members.collect(), group.strength);
        if part.old.len() == whole.old.len() {
            whole.strength = whole.strength.max(part.strength);
        } else if !demands.contains(&part) {
            demands.push(part);
        }
    }
    demands.retain(|part| part.strength > whole.strength);
    demands.sort_by_key(|part| Reverse(part.strength));
    demands.push(whole);
    demands
}

/// The most tuples that any one set of columns has, constraints aside.
pub fn largest_product(problem: &Problem) -> usize {
    let product = |mut sizes: Vec<usize>, strength: usize| {
        sizes.sort_unstable_by_key(|&size| Reverse(size));
        sizes.into_iter().take(strength).fold(1, usize::saturating_mul)
    };
    let groups = problem.groups.iter().map(|group| {
        product(group.columns.iter().map(|&column| problem.sizes[column]).collect(), group.strength)
    });
    groups.fold(product(problem.sizes.clone(), problem.strength), usize::max)
}
