//! The rows under search, and for each value the set of rows that hold it.

use crate::cover::{Array, Level};

pub struct Grid {
    pub rows: Array,
    /// The `u64`s in one set of rows.
    pub words: usize,
    /// The rows that have not been dropped.
    pub alive: Vec<u64>,
    /// The number of values in the columns before each.
    starts: Vec<usize>,
    holders: Vec<u64>,
}

impl Grid {
    pub fn new(sizes: &[usize], rows: &Array) -> Self {
        let words = rows.len().div_ceil(64);
        let starts = sizes.iter().scan(0, |sum, size| Some(std::mem::replace(sum, *sum + size))).collect();
        let holders = vec![0; words * sizes.iter().sum::<usize>()];
        let mut grid = Self { rows: rows.clone(), words, alive: vec![0; words], starts, holders };
        for row in 0..rows.len() {
            grid.toggle_row(row);
        }
        grid
    }

    pub fn cell(&self, row: usize, column: usize) -> Level {
        self.rows.row(row)[column]
    }

    pub fn holders(&self, column: usize, value: Level) -> &[u64] {
        &self.holders[(self.starts[column] + usize::from(value)) * self.words..][..self.words]
    }

    pub fn is_alive(&self, row: usize) -> bool {
        self.alive[row / 64] >> (row % 64) & 1 == 1
    }

    pub fn set(&mut self, row: usize, column: usize, value: Level) {
        self.toggle(row, column);
        self.rows.row_mut(row)[column] = value;
        self.toggle(row, column);
    }

    /// Drops a row, or takes it in.
    pub fn toggle_row(&mut self, row: usize) {
        self.alive[row / 64] ^= 1 << (row % 64);
        (0..self.rows.width()).for_each(|column| self.toggle(row, column));
    }

    fn toggle(&mut self, row: usize, column: usize) {
        let value = self.starts[column] + usize::from(self.cell(row, column));
        self.holders[value * self.words + row / 64] ^= 1 << (row % 64);
    }
}

/// The positions of the set bits of `word`, which is word number `index` of a set.
pub fn members(index: usize, mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| index * 64 + word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}
