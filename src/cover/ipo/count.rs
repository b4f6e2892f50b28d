//! Counts and lists choices of columns. All counts saturate, so that a hopeless case is refused instead of
//! wrapping round.

use crate::cover::MAX_STRENGTH;

/// For each count of leading columns, how many tuples of each length they have.
pub fn running_counts<const N: usize>(sizes: impl Iterator<Item = u64>) -> Vec<[u64; N]> {
    let mut counts: [u64; N] = std::array::from_fn(|length| u64::from(length == 0));
    let mut all = vec![counts];
    all.extend(sizes.map(|size| {
        for length in (1..N).rev() {
            counts[length] = counts[length].saturating_add(counts[length - 1].saturating_mul(size));
        }
        counts
    }));
    all
}

/// How many tuples of `length` cells these columns have.
pub fn tuples(sizes: impl Iterator<Item = u64>, length: usize) -> u64 {
    running_counts::<MAX_STRENGTH>(sizes).last().map_or(0, |counts| counts[length])
}

/// The sum of the products.
pub fn weigh<const N: usize>(parts: [(u64, u64); N]) -> u64 {
    parts.into_iter().fold(0, |sum, (count, each)| sum.saturating_add(count.saturating_mul(each)))
}

/// Steps through the ascending choices from `0..end`, the last position slowest.
pub fn next_combination(positions: &mut [usize], end: usize) -> bool {
    for index in 0..positions.len() {
        if positions[index] + 1 < positions.get(index + 1).copied().unwrap_or(end) {
            positions[index] += 1;
            return true;
        }
        positions[index] = index;
    }
    false
}

/// The ways to choose `length` of 0, 1, .. `count` things.
pub fn binomials(count: usize, length: usize) -> Vec<u64> {
    running_counts::<MAX_STRENGTH>(std::iter::repeat_n(1, count))
        .iter()
        .map(|counts| counts[length])
        .collect()
}
