//! Finds rare tuples from a counter for every tuple. Best where column sets are few and rows many.

use super::grid::Grid;
use super::ledger::{Ledger, Rare};
use crate::budget::{Budget, Stop};
use crate::cover::measure::for_each_set;
use crate::cover::{Group, Level};

/// A counter holds, from its low end: the number of rows, the XOR of their indices, and the weight.
const FIELD_BITS: u32 = 21;
const FIELD: u64 = (1 << FIELD_BITS) - 1;
pub const MAX_ROWS: usize = FIELD as usize;
pub const MAX_WEIGHT: u32 = FIELD as u32;

pub struct Table {
    strength: usize,
    counters: Vec<u64>,
    /// For each set: its first counter, its columns, and the stride of each.
    sets: Vec<u32>,
    /// The same for the sets of each column, with that column first.
    sets_of: Vec<Vec<u32>>,
}

impl Table {
    /// The number of tuples must fit a `u32`.
    pub fn new(
        demand: &Group,
        sizes: &[usize],
        grid: &Grid,
        ledger: &mut Ledger,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let strength = demand.strength;
        let mut table =
            Self { strength, counters: Vec::new(), sets: Vec::new(), sets_of: vec![Vec::new(); sizes.len()] };
        let cells: Vec<Vec<Level>> = (0..sizes.len())
            .map(|column| match demand.columns.binary_search(&column) {
                Ok(_) => grid.rows.rows().map(|row| row[column]).collect(),
                Err(_) => Vec::new(),
            })
            .collect();
        let mut indices = vec![0u32; grid.rows.len()];
        let mut polled = 0;
        table.counters.reserve_exact(super::tuples_of(demand, sizes) as usize);
        for_each_set(std::slice::from_ref(demand), |set| {
            let (first, start) = (table.counters.len(), table.sets.len());
            table.sets.push(first as u32);
            table.sets.extend(set.iter().map(|&column| column as u32));
            indices.fill(0);
            let mut stride = 1;
            for &column in set {
                table.sets.push(stride);
                indices
                    .iter_mut()
                    .zip(&cells[column])
                    .for_each(|(index, &cell)| *index += stride * u32::from(cell));
                stride *= sizes[column] as u32;
            }
            table.counters.resize(first + stride as usize, 1 << (2 * FIELD_BITS));
            let (counters, record) = (&mut table.counters[first..], &table.sets[start..]);
            for (row, &index) in indices.iter().enumerate() {
                counters[index as usize] = (counters[index as usize] + 1) ^ (row as u64) << FIELD_BITS;
            }
            for counter in counters.iter().filter(|&counter| counter & FIELD == 1) {
                ledger.charge((counter >> FIELD_BITS & FIELD) as usize, &record[1..=strength], 1);
            }
            for (place, &column) in set.iter().enumerate() {
                let list = &mut table.sets_of[column];
                let at = list.len() + 1;
                list.extend_from_slice(record);
                list.swap(at, at + place);
                list.swap(at + strength, at + strength + place);
            }
            polled += indices.len() + stride as usize;
            if polled > 1 << 18 {
                polled = 0;
                budget.check()?;
            }
            Ok(())
        })?;
        Ok(table)
    }

    pub fn set_weight(&mut self, key: u64, weight: u32) {
        let counter = &mut self.counters[key as usize];
        *counter = *counter & ((1 << (2 * FIELD_BITS)) - 1) | u64::from(weight) << (2 * FIELD_BITS);
    }

    pub fn change(&mut self, grid: &Grid, row: usize, column: usize, value: Level, ledger: &mut Ledger) {
        let change = match self.strength {
            1 => Self::change_at::<1>,
            2 => Self::change_at::<2>,
            3 => Self::change_at::<3>,
            4 => Self::change_at::<4>,
            5 => Self::change_at::<5>,
            _ => Self::change_at::<6>,
        };
        change(self, grid, row, column, value, ledger);
    }

    fn change_at<const STRENGTH: usize>(
        &mut self,
        grid: &Grid,
        row: usize,
        column: usize,
        value: Level,
        ledger: &mut Ledger,
    ) {
        let (cells, mark) = (grid.rows.row(row), (row as u64) << FIELD_BITS);
        let old = cells[column];
        for record in self.sets_of[column].chunks_exact(2 * STRENGTH + 1) {
            let (columns, strides) = record[1..].split_at(STRENGTH);
            let others = (1..STRENGTH).map(|at| strides[at] * u32::from(cells[columns[at] as usize]));
            let base = record[0] + others.sum::<u32>();
            let (left, entered) = (base + strides[0] * u32::from(old), base + strides[0] * u32::from(value));
            let counter = (self.counters[left as usize] - 1) ^ mark;
            self.counters[left as usize] = counter;
            if counter & FIELD <= 1 {
                ledger.leave(grid, row, rare(columns, left, counter));
            }
            let counter = self.counters[entered as usize];
            self.counters[entered as usize] = (counter + 1) ^ mark;
            if counter & FIELD <= 1 {
                ledger.enter(row, rare(columns, entered, counter));
            }
        }
        ledger.work += (self.sets_of[column].len() / (2 * STRENGTH + 1)) as u64
            * work_per_set(self.counters.len() as u64);
    }

    pub fn drop_row(&mut self, grid: &Grid, row: usize, ledger: &mut Ledger) {
        let cells = grid.rows.row(row);
        for record in self.sets.chunks_exact(2 * self.strength + 1) {
            let (columns, strides) = record[1..].split_at(self.strength);
            let offsets = columns
                .iter()
                .zip(strides)
                .map(|(&column, stride)| stride * u32::from(cells[column as usize]));
            let index = record[0] + offsets.sum::<u32>();
            let counter = (self.counters[index as usize] - 1) ^ (row as u64) << FIELD_BITS;
            self.counters[index as usize] = counter;
            if counter & FIELD <= 1 {
                ledger.leave(grid, row, rare(columns, index, counter));
            }
        }
        ledger.work +=
            (self.sets.len() / (2 * self.strength + 1)) as u64 * work_per_set(self.counters.len() as u64);
    }
}

/// Larger tables miss the cache.
pub fn work_per_set(tuples: u64) -> u64 {
    if tuples < 1 << 17 { 5 } else { 12 }
}

fn rare(columns: &[u32], index: u32, counter: u64) -> Rare<'_> {
    let holder = (counter & FIELD == 1).then_some((counter >> FIELD_BITS & FIELD) as usize);
    Rare { columns, key: index.into(), weight: (counter >> (2 * FIELD_BITS)) as u32, holder }
}
