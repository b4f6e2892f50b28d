//! The tuples that given rows cover, the fewest rows that could cover all, and the best order for them.
//!
//! A tuple counts if some valid row holds it. A row that breaks a constraint covers nothing, and a
//! `FREE` cell is part of no tuple.

mod bound;
mod count;
mod order;
mod sample;
#[cfg(test)]
mod tests;

use super::{Group, Problem};
pub use bound::{binary_pairwise_rows, lower_bound};
pub use count::{Coverage, measure};
pub use order::order_by_coverage;
pub use sample::{Share, share};

/// All columns at the problem's strength, then each group that asks for more.
pub fn demands(problem: &Problem) -> Vec<Group> {
    let all = Group { columns: (0..problem.sizes.len()).collect(), strength: problem.strength };
    let stronger = problem.groups.iter().filter(|group| group.strength > problem.strength).cloned();
    let demands = std::iter::once(all).chain(stronger);
    demands.filter(|demand| (1..=demand.columns.len()).contains(&demand.strength)).collect()
}

/// The number of ways to pick `strength` of the columns, each way counting as the product of its sizes.
pub fn tuple_count(sizes: impl IntoIterator<Item = usize>, strength: usize) -> u64 {
    let mut counts = vec![0u64; strength + 1];
    counts[0] = 1;
    for size in sizes {
        for picked in (1..=strength).rev() {
            counts[picked] = counts[picked].saturating_add(counts[picked - 1].saturating_mul(size as u64));
        }
    }
    counts[strength]
}

/// The number of ways to pick `strength` of `width` columns.
pub fn set_count(width: usize, strength: usize) -> u64 {
    tuple_count(std::iter::repeat_n(1, width), strength)
}

/// Whether one of the `earlier` demands has this very column set.
fn is_repeat(earlier: &[Group], set: &[usize]) -> bool {
    let has_all = |demand: &Group| set.iter().all(|column| demand.columns.binary_search(column).is_ok());
    earlier.iter().any(|demand| demand.strength == set.len() && has_all(demand))
}

/// Calls `visit` with each column set once, in lexical order within each demand.
pub fn for_each_set<E>(demands: &[Group], mut visit: impl FnMut(&[usize]) -> Result<(), E>) -> Result<(), E> {
    for (index, Group { columns, strength }) in demands.iter().enumerate() {
        let mut places: Vec<usize> = (0..*strength).collect();
        let mut set = columns[..*strength].to_vec();
        loop {
            if !is_repeat(&demands[..index], &set) {
                visit(&set)?;
            }
            let can_move = |&at: &usize| places[at] + strength - at < columns.len();
            let Some(moved) = (0..*strength).rev().find(can_move) else { break };
            for (at, place) in (moved..*strength).zip(places[moved] + 1..) {
                (places[at], set[at]) = (place, columns[place]);
            }
        }
    }
    Ok(())
}
