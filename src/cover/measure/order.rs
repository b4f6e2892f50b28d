//! Orders rows greedily, each covering the most tuples that those before it do not.
//!
//! A large problem is judged on a seeded sample of its column sets.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::convert::Infallible;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashMap;

use super::{demands, for_each_set, set_count};
use crate::budget::{Budget, Stop};
use crate::cover::{Array, Problem};

/// The most pairs of a row and a column set that are looked at.
const MAX_LINKS: u64 = 8 << 20;
const COVERED: u32 = u32::MAX;

/// The seed rows stay first. `rows` has no `FREE` cell.
pub fn order_by_coverage(problem: &Problem, rows: &Array, budget: &Budget) -> Result<Array, Stop> {
    let count = rows.len();
    let _copy = budget.reserve((count * (2 * rows.width() + 96)) as u64)?;
    let sets = choose_sets(problem, MAX_LINKS.min(budget.free_bytes() / 8) / (count as u64 + 32));
    let _links = budget.reserve((4 * sets.len() * (count + 32)) as u64)?;

    // In each set, the rows that hold one tuple form a ring.
    let mut rings = vec![0u32; sets.len() * count];
    let mut firsts = FxHashMap::default();
    for (set, ring) in sets.iter().zip(rings.chunks_mut(count.max(1))) {
        budget.check()?;
        firsts.clear();
        for (index, row) in rows.rows().enumerate() {
            let tuple = set.iter().fold(0u128, |tuple, &column| tuple << 16 | u128::from(row[column]));
            ring[index] = index as u32;
            ring.swap(index, *firsts.entry(tuple).or_insert(index));
        }
    }

    let mut gains = vec![sets.len(); count];
    let seeds = problem.seeds.len().min(count);
    let mut waiting: BinaryHeap<_> = (seeds..count).map(|index| (gains[index], Reverse(index))).collect();
    let mut ordered = Array::new(rows.width());
    while let Some(next) =
        if ordered.len() < seeds { Some(ordered.len()) } else { best(&mut waiting, &gains) }
    {
        budget.check()?;
        budget.report("ordering rows", ordered.len() as u64, count as u64);
        ordered.push(rows.row(next));
        for ring in rings.chunks_mut(count) {
            let mut at = next;
            while ring[at] != COVERED {
                gains[at] -= 1;
                at = std::mem::replace(&mut ring[at], COVERED) as usize;
            }
        }
    }
    Ok(ordered)
}

/// Gains only fall, so a row whose noted gain is still true leads.
fn best(waiting: &mut BinaryHeap<(usize, Reverse<usize>)>, gains: &[usize]) -> Option<usize> {
    loop {
        let (noted, Reverse(index)) = waiting.pop()?;
        if noted == gains[index] {
            return Some(index);
        }
        waiting.push((gains[index], Reverse(index)));
    }
}

fn choose_sets(problem: &Problem, limit: u64) -> Vec<Vec<usize>> {
    let demands = demands(problem);
    let counts: Vec<u64> =
        demands.iter().map(|demand| set_count(demand.columns.len(), demand.strength)).collect();
    let total = counts.iter().copied().fold(0, u64::saturating_add);
    let mut sets = Vec::new();
    if total <= limit {
        let Ok(()) = for_each_set::<Infallible>(&demands, |set| {
            sets.push(set.to_vec());
            Ok(())
        });
        return sets;
    }
    let mut random = ChaCha8Rng::seed_from_u64(0);
    for (demand, count) in demands.iter().zip(counts) {
        for _ in 0..(u128::from(count) * u128::from(limit) / u128::from(total)).max(1) {
            let places = rand::seq::index::sample(&mut random, demand.columns.len(), demand.strength);
            sets.push(places.iter().map(|place| demand.columns[place]).collect());
        }
    }
    sets
}
