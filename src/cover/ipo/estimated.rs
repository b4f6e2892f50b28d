//! Horizontal growth as IPOG-F2 does it: the best row and value go first, judged by estimates.
//!
//! When a row takes a value, that value's estimate in each open row falls by the number of tuples that
//! the two rows share, whether those were new or not. So the estimates reach zero too soon. From there
//! all rows tie, and they are taken in order with their true gains.

use super::count::binomials;
use super::cpu::{Isa, dispatch};
use super::horizontal::{self, Growth};
use crate::budget::Stop;
use crate::cover::{FREE, Level};

/// Rows that are compared at a time, so that their counts stay in registers.
const BATCH: usize = 64;

/// The rows that have no value yet, stored column by column. All lists are in the order of `rows`.
struct Open {
    rows: Vec<usize>,
    /// For each value, its estimate in each row.
    estimates: Vec<Vec<u32>>,
    /// For each value, a bound on its estimates.
    bounds: Vec<u32>,
    demands: Vec<Compared>,
}

/// The old columns of one demand.
struct Compared {
    /// Padded to whole batches.
    columns: Vec<Vec<Level>>,
    /// By the number of equal cells, the tuples that two rows share.
    shared_tuples: Vec<u32>,
}

pub fn best_first(growth: &mut Growth) -> Result<(), Stop> {
    let rows: Vec<usize> = (0..growth.engine.rows.len()).filter(|&row| growth.is_open(row)).collect();
    let columns: usize = growth.tables.iter().map(|table| table.demand.old.len()).sum();
    let row_bytes = growth.uses.len() * size_of::<u32>() + columns * size_of::<Level>();
    let _booking =
        growth.engine.meter.budget.reserve(((rows.len() + BATCH) as u64).saturating_mul(row_bytes as u64))?;
    dispatch!(growth.engine.cpu, |isa| {
        let mut open = Open::new(isa, growth, rows)?;
        while !growth.is_done()
            && let Some((index, value)) = open.best(growth)?
        {
            let row = open.rows[index];
            growth.engine.meter.spend(open.rows.len() * (1 + columns / 16))?;
            growth.score(isa, row)?;
            growth.commit(isa, row, value);
            open.close(index, value);
        }
        Ok(())
    })?;
    horizontal::in_order(growth)
}

impl Open {
    #[inline(always)]
    fn new(isa: impl Isa, growth: &mut Growth, rows: Vec<usize>) -> Result<Self, Stop> {
        let mut estimates: Vec<_> = growth.uses.iter().map(|_| Vec::with_capacity(rows.len())).collect();
        for &row in &rows {
            growth.score(isa, row)?;
            growth.drop_forbidden(row)?;
            for (value, estimates) in estimates.iter_mut().enumerate() {
                estimates.push(narrow(growth.gain(value)));
            }
        }
        let mut demands = Vec::new();
        for demand in growth.tables.iter().map(|table| &table.demand) {
            let mut columns = Vec::new();
            for &column in &demand.old {
                growth.engine.meter.spend(4 * rows.len())?;
                let mut cells = vec![FREE; rows.len().next_multiple_of(BATCH)];
                cells
                    .iter_mut()
                    .zip(&rows)
                    .for_each(|(cell, &row)| *cell = growth.engine.rows.array.row(row)[column]);
                columns.push(cells);
            }
            demands.push(Compared {
                shared_tuples: binomials(columns.len(), demand.strength - 1)
                    .into_iter()
                    .map(narrow)
                    .collect(),
                columns,
            });
        }
        Ok(Self { rows, bounds: vec![u32::MAX; estimates.len()], estimates, demands })
    }

    /// The index and the value of the highest estimate, unless that is zero.
    #[inline(always)]
    fn best(&mut self, growth: &mut Growth) -> Result<Option<(usize, usize)>, Stop> {
        loop {
            growth.engine.meter.spend(self.rows.len() / 4 + self.bounds.len())?;
            let values = (0..self.bounds.len()).filter(|&value| self.bounds[value] > 0);
            let Some(value) = values.min_by_key(|&value| (!self.bounds[value], growth.uses[value])) else {
                return Ok(None);
            };
            let (estimates, bound) = (&self.estimates[value], self.bounds[value]);
            for (batch, estimates) in estimates.chunks(BATCH).enumerate() {
                if highest(estimates) == bound {
                    let index = estimates.iter().position(|&estimate| estimate == bound);
                    return Ok(index.map(|index| (batch * BATCH + index, value)));
                }
            }
            self.bounds[value] = highest(estimates);
        }
    }

    /// Lowers the estimates of `value` by what the row at `index` shares, and takes that row out.
    #[inline(always)]
    fn close(&mut self, index: usize, value: usize) {
        let last = self.rows.len() - 1;
        for demand in &mut self.demands {
            let held = demand.columns.iter().filter(|cells| cells[index] != FREE);
            let held: Vec<_> = held.map(|cells| (cells.as_chunks::<BATCH>().0, cells[index])).collect();
            for (batch, estimates) in self.estimates[value].chunks_mut(BATCH).enumerate() {
                let mut equal = [0u16; BATCH];
                for &(cells, own) in &held {
                    for (equal, &cell) in equal.iter_mut().zip(&cells[batch]) {
                        *equal = equal.saturating_add(u16::from(cell == own));
                    }
                }
                for (estimate, &equal) in estimates.iter_mut().zip(&equal) {
                    *estimate = estimate.saturating_sub(demand.shared_tuples[usize::from(equal)]);
                }
            }
            demand.columns.iter_mut().for_each(|cells| cells[index] = cells[last]);
        }
        self.rows.swap_remove(index);
        for estimates in &mut self.estimates {
            estimates.swap_remove(index);
        }
        self.bounds[value] = highest(&self.estimates[value]);
    }
}

fn narrow(count: u64) -> u32 {
    u32::try_from(count).unwrap_or(u32::MAX)
}

#[inline(always)]
fn highest(estimates: &[u32]) -> u32 {
    let mut highest = 0;
    for &estimate in estimates {
        highest = highest.max(estimate);
    }
    highest
}
