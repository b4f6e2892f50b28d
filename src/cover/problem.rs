//! What a covering array must achieve, stated over column and value indices.

use std::collections::TryReserveError;

use super::formula::Formula;

/// The index of a value within its column.
pub type Level = u16;

/// A cell that holds no value yet.
pub const FREE: Level = Level::MAX;

/// The most values that one column can have.
pub const MAX_LEVELS: usize = FREE as usize;

pub const MAX_STRENGTH: usize = 6;

/// The caller guarantees that every size is in `1..=MAX_LEVELS`, that every index is in range, and that
/// no strength exceeds `MAX_STRENGTH` or its number of columns.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Problem {
    /// The number of values of each column.
    pub sizes: Vec<usize>,
    /// The strength over all columns, at least 1 where there is a column.
    pub strength: usize,
    /// Further demands on some of the columns. They may overlap.
    pub groups: Vec<Group>,
    /// Every row must satisfy all of these.
    pub constraints: Vec<Formula>,
    /// Rows that open the result, in this order. `FREE` cells are filled in; all others are kept.
    /// Each can be completed to a valid row.
    pub seeds: Vec<Vec<Level>>,
    /// The base value of each column. Empty means the first value of each.
    pub base: Vec<Level>,
}

/// Columns that are combined at a strength of their own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Group {
    /// Ascending, without repeats.
    pub columns: Vec<usize>,
    pub strength: usize,
}

/// Rows of value indices, stored row after row.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Array {
    width: usize,
    len: usize,
    cells: Vec<Level>,
}

impl Array {
    pub fn new(width: usize) -> Self {
        Self { width, len: 0, cells: Vec::new() }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn push(&mut self, row: &[Level]) {
        debug_assert_eq!(row.len(), self.width);
        self.cells.extend_from_slice(row);
        self.len += 1;
    }

    /// Adds a row that holds `value` in every cell.
    pub fn push_filled(&mut self, value: Level) -> &mut [Level] {
        self.cells.resize(self.cells.len() + self.width, value);
        self.len += 1;
        self.row_mut(self.len - 1)
    }

    /// Makes room for exactly so many more rows.
    pub fn try_reserve(&mut self, rows: usize) -> Result<(), TryReserveError> {
        self.cells.try_reserve_exact(rows.saturating_mul(self.width))
    }

    /// Keeps the rows for which `keep` says so. It sees each with its index, in order, and may change it.
    pub fn retain(&mut self, mut keep: impl FnMut(usize, &mut [Level]) -> bool) {
        let mut kept = 0;
        for index in 0..self.len {
            if keep(index, self.row_mut(index)) {
                if kept < index {
                    self.cells.copy_within(index * self.width..(index + 1) * self.width, kept * self.width);
                }
                kept += 1;
            }
        }
        self.len = kept;
        self.cells.truncate(kept * self.width);
    }

    #[inline]
    pub fn row(&self, index: usize) -> &[Level] {
        &self.cells[index * self.width..][..self.width]
    }

    #[inline]
    pub fn row_mut(&mut self, index: usize) -> &mut [Level] {
        &mut self.cells[index * self.width..][..self.width]
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[Level]> + Clone {
        (0..self.len).map(|index| self.row(index))
    }
}
