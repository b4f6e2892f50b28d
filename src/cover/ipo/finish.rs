//! Turns the grown rows into a result: every cell filled, no constraint broken.
//!
//! `FREE` cells get scattered values, which cover more than any fixed one. That is also all that can be
//! done cheaply for work that was stopped.

use std::time::{Duration, Instant};

use super::engine::Engine;
use super::{Built, plan, rows};
use crate::budget::Stop;
use crate::cover::validity::Validity;
use crate::cover::{FREE, Level, Problem};

/// The most cells that stopped work hands back, so that the caller can still write them in time.
const PARTIAL_CELLS: usize = 1 << 22;

/// How long filling may go on after a stop.
const GRACE: Duration = Duration::from_millis(250);

/// Cells between two looks at the clock.
const CHECK_PERIOD: usize = 1 << 14;

pub fn finish(engine: Engine, mut stop: Option<Stop>) -> Built {
    let Engine { problem, validity, meter, mut rows, .. } = engine;
    let width = problem.sizes.len();
    let most = (PARTIAL_CELLS / width.max(1)).max(1).max(problem.seeds.len());
    if stop.is_some() {
        let room = meter.budget.free_bytes() / 2 / rows::bytes_per_row(width);
        let wanted = worthwhile_rows(problem).min(most).min(rows.len().saturating_add(room as usize));
        if rows.make_room(wanted).is_ok() {
            while rows.len() < wanted && rows.push_free().is_ok() {}
        }
    }
    let period = if validity.is_trivial() { CHECK_PERIOD / width.max(1) } else { 0 };
    let (mut stopped_at, mut late, mut until_check) = (None, false, 0);
    let mut scattered = vec![0; width];
    rows.array.retain(|index, row| {
        if until_check == 0 && !late {
            stop = stop.or(meter.budget.check().err());
            late = stop.is_some() && stopped_at.get_or_insert_with(Instant::now).elapsed() > GRACE;
            until_check = period + 1;
        }
        until_check = until_check.saturating_sub(1);
        if index >= problem.seeds.len() && (late || stop.is_some() && index >= most) {
            return false;
        }
        if !row.iter().fold(false, |free, &cell| free | (cell == FREE)) {
            return true;
        }
        scatter(index, &problem.sizes, &mut scattered);
        let tied = |(column, &cell): (usize, &Level)| cell == FREE && validity.group_of(column).is_some();
        if !validity.is_trivial() && row.iter().enumerate().any(tied) {
            return complete(validity, row, &scattered, problem.seeds.get(index));
        }
        row.iter_mut()
            .zip(&scattered)
            .for_each(|(cell, &value)| *cell = if *cell == FREE { value } else { *cell });
        true
    });
    Built { array: rows.array, stop: stop.or(validity.stopped()), replaced_base: None, booking: rows.booking }
}

/// Fills the row and says whether to keep it. A seed is always kept: as it was given, if the budget cut the
/// solver short.
pub fn complete(
    validity: &Validity,
    row: &mut [Level],
    preferred: &[Level],
    seed: Option<&Vec<Level>>,
) -> bool {
    validity.complete(row, preferred) || seed.map(|seed| row.copy_from_slice(seed)).is_some()
}

/// About as many scattered rows as cover nineteen tuples in twenty, and no fewer than any cover has.
fn worthwhile_rows(problem: &Problem) -> usize {
    let mean = problem.sizes.iter().sum::<usize>().div_ceil(problem.sizes.len().max(1));
    let all = problem.sizes.iter().copied().fold(1, usize::saturating_mul);
    mean.saturating_pow(problem.strength as u32)
        .saturating_mul(3)
        .max(plan::largest_product(problem))
        .min(all)
}

/// A value for each column that looks random and depends only on its place.
fn scatter(row: usize, sizes: &[usize], values: &mut [Level]) {
    let mut state = (row as u64 + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    state ^= state >> 29;
    for (value, &size) in values.iter_mut().zip(sizes) {
        state = state.wrapping_mul(0xD134_2543_DE82_EF95).wrapping_add(1);
        *value = (((state >> 32) * size as u64) >> 32) as Level;
    }
}
