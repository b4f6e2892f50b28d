//! Base choice: the base row, then for each other value the valid row nearest to the base that holds it.
//!
//! Invariant: no row is added twice, and every value that a valid row can hold occurs.

use rustc_hash::FxHashSet;

use super::Built;
use super::finish::complete;
use super::meter::{Meter, QUESTION};
use super::rows::Rows;
use crate::budget::{Budget, Stop};
use crate::cover::validity::Validity;
use crate::cover::{FREE, Level, Problem};

/// A row, as the cells in which it differs from the base.
type Changes = Vec<(usize, Level)>;

/// What a remembered row costs beside its changes, with the slack of the hash table.
pub const ENTRY_BYTES: u64 = 96;

pub fn build(problem: &Problem, validity: &Validity, budget: &Budget) -> Built {
    let width = problem.sizes.len();
    let wanted = if problem.base.is_empty() { vec![0; width] } else { problem.base.clone() };
    let mut rows = Rows::new(width, &problem.seeds, budget);
    let mut base = vec![FREE; width];
    let found = validity.complete(&mut base, &wanted);
    let preferred = if found { &base } else { &wanted };
    rows.array.retain(|index, row| {
        !row.contains(&FREE) || complete(validity, row, preferred, problem.seeds.get(index))
    });
    let stop = if found { vary(&problem.sizes, validity, &base, &mut rows, budget).err() } else { None };
    let replaced_base = (found && base != wanted).then_some(base);
    Built { array: rows.array, stop: stop.or(validity.stopped()), replaced_base, booking: rows.booking }
}

fn vary(
    sizes: &[usize],
    validity: &Validity,
    base: &[Level],
    rows: &mut Rows,
    budget: &Budget,
) -> Result<(), Stop> {
    let changes = |row: &[Level]| -> Changes {
        row.iter().copied().enumerate().filter(|&(column, value)| value != base[column]).collect()
    };
    let mut meter = Meter::new(budget);
    let (mut booking, mut bytes) = (budget.reserve(0)?, 0);
    let mut seen = FxHashSet::default();
    let mut is_new = |row: &[Level]| {
        let changes = changes(row);
        bytes += ENTRY_BYTES + size_of_val(&changes[..]) as u64;
        booking.resize(bytes).map(|()| seen.insert(changes))
    };
    for seed in rows.array.rows() {
        is_new(seed)?;
    }
    if is_new(base)? {
        rows.push(base)?;
    }
    let mut row = base.to_vec();
    for (column, &size) in sizes.iter().enumerate() {
        budget.report("varying parameters", column as u64, sizes.len() as u64);
        for value in
            (0..size as Level).filter(|&value| value != base[column] && validity.is_alive(column, value))
        {
            meter.spend(row.len() + QUESTION)?;
            row.copy_from_slice(base);
            row[column] = value;
            if !validity.allows_at(&row, column) {
                row.fill(FREE);
                row[column] = value;
                budget.check()?;
                if !validity.complete(&mut row, base) {
                    continue;
                }
            }
            if is_new(&row)? {
                rows.push(&row)?;
            }
        }
    }
    Ok(())
}
