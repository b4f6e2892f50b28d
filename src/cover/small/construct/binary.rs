//! Arrays for columns of two values.

use itertools::Itertools;

use super::Effort;
use super::field::prime_base;
use crate::cover::measure::binary_pairwise_rows;
use crate::cover::{Array, Level};

/// The column sets by which a Paley matrix is judged.
const SAMPLES: usize = 2000;

/// The smallest pairwise array (Kleitman and Spencer; Katona): a row of zeros, and in each column another
/// choice of just over half of the other rows.
pub fn pairwise(width: usize) -> Array {
    let count = binary_pairwise_rows(width);
    let mut rows = Array::new(width);
    (0..count).for_each(|_| _ = rows.push_filled(0));
    for (column, ones) in (1..count).combinations(count.div_ceil(2)).take(width).enumerate() {
        ones.into_iter().for_each(|row| rows.row_mut(row)[column] = 1);
    }
    rows
}

/// Strength 3 for twice the columns (Roux): `half` beside itself, over a pairwise array beside its
/// complement.
fn double(half: &Array) -> Array {
    let mut rows = Array::new(2 * half.width());
    for (part, flip) in [(half, 0), (&pairwise(half.width()), 1)] {
        for row in part.rows() {
            rows.push(&row.iter().flat_map(|&cell| [cell, cell ^ flip]).collect_vec());
        }
    }
    rows
}

/// The smallest Paley matrix below `limit` rows that seems to cover, judged on a sample of column sets.
/// A cell says whether column minus row is a square modulo a prime. It is tried alone, and over its
/// complement.
pub fn paley(strength: usize, width: usize, limit: usize, effort: &mut Effort) -> Option<Array> {
    for count in width.max(1 << strength)..limit {
        for (prime, mirrored) in [(count - 1, false), (count / 2 - 1, true)] {
            if prime < width || prime_base(prime) != Some(prime) || mirrored && count % 2 == 1 {
                continue;
            }
            if !effort.remains() {
                return None;
            }
            let mut squares: Vec<Level> = vec![0; prime];
            (0..prime).for_each(|root| squares[root * root % prime] = 1);
            let cell = |row: usize, column: usize| {
                let (flip, row) = ((row / (prime + 1)) as Level, row % (prime + 1));
                flip ^ if row == prime { 0 } else { squares[(column + prime - row) % prime] }
            };
            let covers = |_| {
                let set = rand::seq::index::sample(&mut effort.random, width, strength);
                let tuples =
                    (0..count).map(|row| set.iter().fold(0, |tuple, column| 2 * tuple + cell(row, column)));
                effort.spend(100 + 5 * count * strength);
                tuples.fold(0u64, |seen, tuple| seen | 1 << tuple).count_ones() == 1 << strength
            };
            if (0..SAMPLES).all(covers) {
                let mut rows = Array::new(width);
                (0..count)
                    .for_each(|row| rows.push(&(0..width).map(|column| cell(row, column)).collect_vec()));
                return Some(rows);
            }
        }
    }
    None
}

/// Strength 3, by doubling the Paley matrix of 11 columns as often as needed.
pub fn doubled_paley(width: usize, effort: &mut Effort) -> Option<Array> {
    if width <= 11 {
        return paley(3, width.max(3), 13, effort);
    }
    doubled_paley(width.div_ceil(2), effort).map(|half| double(&half))
}
