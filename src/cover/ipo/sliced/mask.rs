//! Turns a row into a mask with one bit for each tail that it holds, numbered as in [`super::layout`].

use super::layout::{Layout, MAX_TAIL};
use crate::cover::ipo::cpu::{Chunk, LANES};
use crate::cover::{FREE, Level};

/// The values of one column that fall into one word of single cells.
#[derive(Clone, Copy, Debug)]
struct Span {
    column: u32,
    lowest: Level,
    count: u8,
    shift: u8,
}

#[derive(Debug, Default)]
pub struct Mask {
    pub chunks: Vec<Chunk>,
    spans: Vec<Span>,
    /// For each word of single cells, where its spans end.
    ends: Vec<usize>,
    /// For each length, a bit for each tuple of the row.
    words: [Vec<u64>; MAX_TAIL + 1],
}

impl Mask {
    pub fn new(layout: &Layout) -> Self {
        let mut mask = Self { chunks: vec![Chunk::ZERO; layout.size.longest as usize], ..Self::default() };
        let reach = layout.columns.len() - layout.head;
        for (length, words) in mask.words.iter_mut().enumerate().take(layout.tail + 1) {
            *words = vec![0; layout.tails[reach][length].div_ceil(64) as usize + LANES / 2];
        }
        mask.words[0][0] = 1;
        let mut bit = 0;
        for (&column, &size) in layout.columns.iter().zip(&layout.sizes).rev().take(reach) {
            let mut lowest = 0;
            while lowest < size && layout.tail > 0 {
                let count = (size - lowest).min(64 - bit);
                let span = Span {
                    column: column as u32,
                    lowest: lowest as Level,
                    count: count as u8,
                    shift: bit as u8,
                };
                mask.spans.push(span);
                (lowest, bit) = (lowest + count, (bit + count) % 64);
                if bit == 0 {
                    mask.ends.push(mask.spans.len());
                }
            }
        }
        if bit > 0 {
            mask.ends.push(mask.spans.len());
        }
        mask
    }

    #[inline(always)]
    pub fn load(&mut self, layout: &Layout, row: &[Level]) {
        let [_, singles, pairs, triples] = &mut self.words;
        let mut start = 0;
        for (single, &end) in singles.iter_mut().zip(&self.ends) {
            let mut word = 0;
            for span in &self.spans[start..end] {
                let offset = row[span.column as usize].wrapping_sub(span.lowest);
                word |= u64::from(offset < span.count.into())
                    .wrapping_shl(u32::from(offset) + u32::from(span.shift));
            }
            (*single, start) = (word, end);
        }
        if layout.tail >= 2 {
            lengthen::<2>(layout, row, singles, pairs);
        }
        if layout.tail >= 3 {
            lengthen::<3>(layout, row, pairs, triples);
        }
        match layout.lanes {
            2 => spread::<4>(&self.words[layout.tail], &mut self.chunks),
            4 => spread::<2>(&self.words[layout.tail], &mut self.chunks),
            _ => spread::<1>(&self.words[layout.tail], &mut self.chunks),
        }
    }
}

/// The tuples that start at a cell are that cell before each shorter tuple of the later columns.
#[inline(always)]
fn lengthen<const LENGTH: usize>(layout: &Layout, row: &[Level], shorter: &[u64], longer: &mut [u64]) {
    longer.fill(0);
    let columns = &layout.columns[layout.head + layout.tail - LENGTH..];
    for (&column, tails) in columns.iter().rev().zip(&layout.tails).skip(LENGTH - 1) {
        let (value, bits) = (row[column], tails[LENGTH - 1]);
        // A `FREE` cell copies zeros, which is faster than a branch that is hard to predict.
        let held = u64::from(value != FREE).wrapping_neg();
        let offset = tails[LENGTH] + (u64::from(value) & held) * bits;
        let (whole, shift) = ((bits / 64) as usize, offset % 64);
        let mut at = (offset / 64) as usize;
        let mut carry = longer[at];
        for &word in &shorter[..whole] {
            longer[at] = carry | (word & held) << shift;
            (carry, at) = ((word & held) >> 1 >> (63 - shift), at + 1);
        }
        let word = shorter[whole] & held & ((1 << (bits % 64)) - 1);
        longer[at + 1] = word >> 1 >> (63 - shift);
        longer[at] = carry | word << shift;
    }
}

/// Repeats each word once for each value.
#[inline(always)]
fn spread<const WORDS: usize>(words: &[u64], mask: &mut [Chunk]) {
    for (chunk, words) in mask.iter_mut().zip(words.as_chunks::<WORDS>().0) {
        for lane in 0..LANES {
            chunk.0[lane] = words[lane * WORDS / LANES];
        }
    }
}
