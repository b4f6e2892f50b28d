//! PICT's weights: where a cell could hold any value, it takes one in proportion to the weights.
//!
//! Invariant: no tuple is lost, no row becomes invalid, and the seed rows stay as they are.

use rustc_hash::FxHashMap;

use crate::budget::{Budget, Stop};
use crate::cover::measure::{demands, for_each_set};
use crate::cover::{Array, Level, Problem};
use crate::model::Space;

/// A count in a hash table that has just grown, with the table that it grew from.
const BYTES_PER_TUPLE: u64 = 128;

pub fn apply(space: &Space, problem: &Problem, array: &mut Array, budget: &Budget) -> Result<(), Stop> {
    for (column, parameter) in space.columns.iter().enumerate() {
        if parameter.values.iter().all(|entry| entry.weight.is_none()) {
            continue;
        }
        let weights: Vec<u64> =
            parameter.values.iter().map(|entry| entry.weight.unwrap_or(1).into()).collect();
        let mut tuples = Tuples::count(problem, column, array, budget)?;
        let mut uses = vec![0u64; weights.len()];
        array.rows().for_each(|row| uses[usize::from(row[column])] += 1);
        let mut allowed = vec![false; weights.len()];
        for index in problem.seeds.len()..array.len() {
            budget.check()?;
            let row = array.row_mut(index);
            if !tuples.are_held_elsewhere(row) {
                continue;
            }
            space.validity.allowed_values(row, column, &mut allowed);
            let old = usize::from(row[column]);
            uses[old] -= 1;
            // The highest average, as when seats are shared out by votes.
            let claim = |value: usize| weights[value] as f64 / (uses[value] + 1) as f64;
            let better = |best: usize, value: usize| if claim(value) > claim(best) { value } else { best };
            let new = (0..weights.len()).filter(|&value| allowed[value]).fold(old, better);
            uses[new] += 1;
            tuples.add(row, -1);
            row[column] = new as Level;
            tuples.add(row, 1);
        }
    }
    Ok(())
}

/// How many rows hold each tuple that has a value of one column.
struct Tuples {
    sets: Vec<(Vec<usize>, FxHashMap<u128, i32>)>,
}

impl Tuples {
    fn count(problem: &Problem, column: usize, array: &Array, budget: &Budget) -> Result<Self, Stop> {
        let (mut sets, mut bytes, mut memory) = (Vec::new(), 0, budget.reserve(0)?);
        for_each_set(&demands(problem), |set| {
            if set.contains(&column) {
                let mut counts = FxHashMap::default();
                array.rows().for_each(|row| *counts.entry(key(set, row)).or_default() += 1);
                bytes += (counts.len() as u64 + 1) * BYTES_PER_TUPLE;
                memory.resize(bytes)?;
                sets.push((set.to_vec(), counts));
            }
            budget.check()
        })?;
        Ok(Self { sets })
    }

    fn are_held_elsewhere(&self, row: &[Level]) -> bool {
        self.sets.iter().all(|(set, counts)| counts.get(&key(set, row)) > Some(&1))
    }

    fn add(&mut self, row: &[Level], change: i32) {
        self.sets.iter_mut().for_each(|(set, counts)| *counts.entry(key(set, row)).or_default() += change);
    }
}

fn key(set: &[usize], row: &[Level]) -> u128 {
    set.iter().fold(0, |key, &column| key << Level::BITS | u128::from(row[column]))
}
