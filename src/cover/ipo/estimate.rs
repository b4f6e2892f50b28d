//! How much memory a generator would need, worked out from the sizes alone and without allocating it.
//!
//! The number of rows is a guess, and constraints are left aside. Given that, tables are counted exactly.

use super::table::Shape;
use super::{Variant, base_choice, plan, rows, vertical};
use crate::cover::Problem;

/// The peak in bytes. It saturates at `u64::MAX`.
pub fn estimate_memory(problem: &Problem, variant: Variant) -> u64 {
    let Problem { sizes, strength, .. } = problem;
    let order = plan::by_falling_size(sizes);
    let row_bytes = rows::bytes_per_row(sizes.len());
    let (rows, row_bytes, tables) = match variant {
        Variant::BaseChoice => {
            let rows = 1 + sizes.iter().map(|&size| size as u64 - 1).sum::<u64>();
            (rows, row_bytes + base_choice::ENTRY_BYTES, 0)
        }
        Variant::Ipog | Variant::IpogF => (likely_rows(problem), row_bytes, table_bytes(problem)),
        Variant::IpogF2 => {
            let estimates = order.get(*strength).map_or(0, |&column| 4 * sizes[column] as u64);
            (likely_rows(problem), 2 * row_bytes + estimates, table_bytes(problem))
        }
        Variant::IpogD => {
            let sizes: Vec<usize> = order.iter().step_by(2).map(|&column| sizes[column]).collect();
            let half = Problem { strength: sizes.len().min(*strength), sizes, ..Problem::default() };
            let plain =
                problem.groups.is_empty() && problem.constraints.is_empty() && problem.seeds.is_empty();
            let tables = table_bytes(if plain && *strength <= 4 { &half } else { problem });
            (likely_rows(problem).saturating_mul(2), row_bytes, tables)
        }
    };
    rows.saturating_add(problem.seeds.len() as u64).saturating_mul(row_bytes).saturating_add(tables)
}

/// The highest strength, up to the problem's own, that would fit if no group went above it.
pub fn strength_that_fits(problem: &Problem, variant: Variant, bytes: u64) -> Option<usize> {
    let mut lowered = problem.clone();
    let highest = problem.groups.iter().map(|group| group.strength).fold(problem.strength, usize::max);
    (1..=highest).rev().find(|&strength| {
        lowered.strength = lowered.strength.min(strength);
        lowered.groups.iter_mut().for_each(|group| group.strength = group.strength.min(strength));
        estimate_memory(&lowered, variant) <= bytes
    })
}

/// Greedy arrays grow with the logarithm of the number of column sets, from the largest product up.
fn likely_rows(problem: &Problem) -> u64 {
    let order = plan::by_falling_size(&problem.sizes);
    let product = plan::largest_product(problem) as u64;
    let beyond = (order.len() + 1).saturating_sub(problem.strength).max(1);
    let typical = order.get(order.len() / 2).map_or(1, |&column| problem.sizes[column] as u64);
    let growth = (u64::from(beyond.ilog2()) * problem.strength as u64).div_ceil(3);
    product.saturating_add(typical.saturating_pow(problem.strength as u32).saturating_mul(growth))
}

/// With the index of vertical growth. Among columns of one size the last has the largest tables, and so has
/// the last of each group.
fn table_bytes(problem: &Problem) -> u64 {
    let sizes = &problem.sizes;
    let order = plan::by_falling_size(sizes);
    let rows = likely_rows(problem);
    let ends_size =
        |&index: &usize| order.get(index + 1).is_none_or(|&next| sizes[next] != sizes[order[index]]);
    let group_ends = problem
        .groups
        .iter()
        .filter_map(|group| order.iter().rposition(|column| group.columns.binary_search(column).is_ok()));
    let ends =
        (0..order.len()).filter(ends_size).chain(group_ends).filter(|&index| index >= problem.strength);
    let bytes = ends.map(|index| {
        let demands = plan::demands(problem, &order[..index], order[index]);
        let tables = demands.iter().map(|demand| Shape::cheapest(sizes, demand, rows).bytes());
        tables.fold(vertical::most_bytes(sizes, &order[..=index], rows), u64::saturating_add)
    });
    bytes.max().unwrap_or(0)
}
