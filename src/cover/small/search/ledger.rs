//! The tuples that no row covers, and what a change of each cell would lose.
//!
//! Invariant: the loss of a cell is the weight of the tuples through it that no other row covers.

use super::grid::Grid;
use crate::cover::{Level, MAX_STRENGTH};

/// A tuple that at most one row covers, leaving aside the row that is being changed.
#[derive(Clone, Copy)]
pub struct Rare<'a> {
    pub columns: &'a [u32],
    /// Names the tuple to the tally that reported it.
    pub key: u64,
    pub weight: u32,
    pub holder: Option<usize>,
}

#[derive(Clone, Copy)]
pub struct Gap {
    cells: [(u32, Level); MAX_STRENGTH],
    len: u8,
    pub tally: u32,
    pub key: u64,
    pub weight: u32,
}

impl Gap {
    pub fn cells(&self) -> impl Iterator<Item = (usize, Level)> {
        self.cells[..usize::from(self.len)].iter().map(|&(column, value)| (column as usize, value))
    }

    /// Whether `row` agrees with it in all columns but `except`.
    pub fn fits(&self, row: &[Level], except: usize) -> bool {
        self.cells().all(|(column, value)| row[column] == value || column == except)
    }

    pub fn has(&self, column: usize, value: Level) -> bool {
        self.cells.contains(&(column as u32, value))
    }
}

pub struct Ledger {
    pub gaps: Vec<Gap>,
    /// The tally that is reporting.
    pub tally: u32,
    pub row_loss: Vec<i64>,
    /// The effort so far, in steps of a few nanoseconds.
    pub work: u64,
    loss: Vec<i64>,
    width: usize,
}

const WORK_PER_REPORT: u64 = 10;

impl Ledger {
    pub fn new(rows: usize, width: usize) -> Self {
        Self {
            gaps: Vec::new(),
            tally: 0,
            row_loss: vec![0; rows],
            work: 0,
            loss: vec![0; rows * width],
            width,
        }
    }

    pub fn loss(&self, row: usize, column: usize) -> i64 {
        self.loss[row * self.width + column]
    }

    /// `row` is about to lose a tuple.
    #[inline]
    pub fn leave(&mut self, grid: &Grid, row: usize, rare: Rare) {
        let Rare { columns, key, weight, holder } = rare;
        if let Some(holder) = holder {
            return self.charge(holder, columns, weight.into());
        }
        self.charge(row, columns, -i64::from(weight));
        let mut cells = [(u32::MAX, 0); MAX_STRENGTH];
        for (cell, &column) in cells.iter_mut().zip(columns) {
            *cell = (column, grid.cell(row, column as usize));
        }
        self.gaps.push(Gap { cells, len: columns.len() as u8, tally: self.tally, key, weight });
    }

    /// `row` is about to gain a tuple. The caller has taken it out of `gaps`.
    #[inline]
    pub fn enter(&mut self, row: usize, rare: Rare) {
        match rare.holder {
            Some(holder) => self.charge(holder, rare.columns, -i64::from(rare.weight)),
            None => self.charge(row, rare.columns, rare.weight.into()),
        }
    }

    #[inline]
    pub fn charge(&mut self, row: usize, columns: &[u32], weight: i64) {
        let loss = &mut self.loss[row * self.width..][..self.width];
        columns.iter().for_each(|&column| loss[column as usize] += weight);
        self.row_loss[row] += weight;
        self.work += WORK_PER_REPORT;
    }
}
