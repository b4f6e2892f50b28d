//! Where the bit of each tuple lies in a table, and how large the table is. Allocates nothing large.
//!
//! A tuple is a value of the new column and of `strength - 1` old ones. The last few of those, its *tail*,
//! pick a bit within a block; the others, its *head*, pick the block. Tails are numbered from the last
//! column backwards, so the tails that can follow any head are the first so many, and one mask of a row's
//! tails serves every block. The new value picks a lane of each chunk; beyond eight values the
//! block repeats, as a further *bank*.

use super::kernel::{Hit, Run, Set};
use crate::cover::Level;
use crate::cover::ipo::count::{running_counts, weigh};
use crate::cover::ipo::cpu::{Chunk, LANES};
use crate::cover::ipo::plan::Demand;

pub const MAX_TAIL: usize = 3;

/// The chunks that a row should meet in one part at the start, and the most parts.
const PART_WORK: u64 = 1 << 11;
const MAX_PARTS: u64 = 32;

#[derive(Clone, Debug, Default)]
pub struct Layout {
    /// The old columns. A *position* is an index into this.
    pub columns: Vec<usize>,
    pub sizes: Vec<u64>,
    /// The size of the new column.
    pub values: usize,
    pub head: usize,
    pub tail: usize,
    /// `tails[count][length]`: how many tuples of that length the last `count` columns have.
    pub tails: Vec<[u64; MAX_TAIL + 1]>,
    /// Lanes that one word of tails takes: 2, 4 or 8.
    pub lanes: usize,
    pub banks: usize,
    pub size: Size,
}

/// What one bank holds.
#[derive(Clone, Copy, Debug, Default)]
pub struct Size {
    pub chunks: u64,
    pub chunks_per_row: u64,
    pub sets: u64,
    pub runs: u64,
    /// The chunks of the longest block, and so of a mask.
    pub longest: u64,
}

impl Layout {
    /// Takes the length of tail that makes a row cheapest.
    pub fn new(all_sizes: &[usize], demand: &Demand) -> Self {
        let values = all_sizes[demand.column];
        let sizes: Vec<u64> = demand.old.iter().map(|&column| all_sizes[column] as u64).collect();
        let mut layout = Self {
            columns: demand.old.clone(),
            tails: running_counts(sizes.iter().rev().copied()),
            sizes,
            values,
            lanes: values.next_power_of_two().clamp(2, LANES),
            banks: values.div_ceil(LANES),
            ..Self::default()
        };
        let length = demand.strength - 1;
        let heads = running_counts(layout.sizes.iter().copied());
        let sets = running_counts(layout.sizes.iter().map(|_| 1));
        let choices = (length.min(1)..=length.min(MAX_TAIL))
            .map(|tail| (tail, layout.measure(length - tail, tail, &heads, &sets)));
        let (tail, size) =
            choices.min_by_key(|(tail, size)| layout.row_cost(*tail, size)).unwrap_or_default();
        (layout.head, layout.tail, layout.size) = (length - tail, tail, size);
        layout
    }

    /// The chunks of a block whose tails lie in the last `count` columns.
    pub fn block_len(&self, count: usize, tail: usize) -> u64 {
        self.tails[count][tail].div_ceil((Chunk::BITS / self.lanes) as u64)
    }

    /// A part opens with this many empty chunks, which stand in for the block of a head with a `FREE` cell.
    pub fn blank_len(&self) -> u64 {
        if self.head > 0 { self.size.longest } else { 0 }
    }

    /// A table has no more parts than this.
    pub fn parts(&self) -> u64 {
        (self.size.chunks_per_row / PART_WORK).clamp(1, MAX_PARTS).min(self.size.sets)
    }

    /// Roughly the cycles that so many rows take.
    pub fn cost(&self, rows: u64) -> u64 {
        weigh([(self.row_cost(self.tail, &self.size), 2 * rows), (100, rows), (self.chunks(), 10)])
    }

    pub fn chunks(&self) -> u64 {
        weigh([(self.size.chunks, self.banks as u64), (self.blank_len(), self.parts())])
    }

    /// The memory of a table with this layout.
    pub fn bytes(&self) -> u64 {
        let banks = self.banks as u64;
        weigh([
            (self.chunks(), Chunk::BYTES),
            (self.size.chunks_per_row, banks * size_of::<Hit>() as u64),
            (self.size.sets, 2 * size_of::<Set>() as u64),
            (self.size.runs, 2 * size_of::<Run>() as u64),
            (self.size.longest, (banks + 2) * Chunk::BYTES),
        ])
    }

    /// Writes the columns and values of the tail with this number.
    #[inline(always)]
    pub fn decode_tail(&self, mut number: u64, cells: &mut [(usize, Level)]) {
        for (cell, length) in cells.iter_mut().zip((1..self.tail + 1).rev()) {
            let count = self.tails.partition_point(|tails| tails[length] <= number) - 1;
            let (offset, shorter) = (number - self.tails[count][length], self.tails[count][length - 1]);
            *cell = (self.columns[self.columns.len() - 1 - count], (offset / shorter) as Level);
            number = offset % shorter;
        }
    }

    fn measure(&self, head: usize, tail: usize, heads: &[[u64; 4]], sets: &[[u64; 4]]) -> Size {
        let width = self.sizes.len();
        let longest = self.block_len(width - head, tail);
        if head == 0 {
            return Size { chunks: longest, chunks_per_row: longest, sets: 1, runs: 1, longest };
        }
        let mut size = Size { longest, ..Size::default() };
        let add =
            |sum: &mut u64, count: u64, each: u64| *sum = sum.saturating_add(count.saturating_mul(each));
        for last in head - 1..width - tail {
            let len = self.block_len(width - 1 - last, tail);
            let blocks = heads[last][head - 1].saturating_mul(self.sizes[last]);
            add(&mut size.chunks, blocks, len);
            add(&mut size.chunks_per_row, sets[last][head - 1], len);
            add(&mut size.sets, sets[last][head - 1], 1);
            add(&mut size.runs, if head < 2 { 1 } else { sets[last - 1][head - 2] }, 1);
        }
        size
    }

    /// Roughly the time that a row takes. The mask weighs more, since it stays when sets are dropped.
    fn row_cost(&self, tail: usize, size: &Size) -> u64 {
        let banks = self.banks as u64;
        let copied = (1..tail).flat_map(|length| self.tails.iter().map(move |tails| tails[length] / 64 + 1));
        weigh([
            (size.chunks_per_row, 3 * banks),
            (size.sets, 3 * banks),
            (size.runs, 6 * banks),
            (size.longest, 4),
            (copied.fold(0, u64::saturating_add), 8),
            (size.chunks / 4096, banks),
        ])
    }
}
