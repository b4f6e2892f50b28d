//! A stretch of a sliced table, with the list of its unfinished sets. Addresses count from its own start.
//!
//! Invariant: a set of head columns is dropped only when it has no bit left.

use std::ops::Range;

use super::kernel::{Hit, Probe, Run, SHARED, Set};
use super::layout::Layout;
use crate::budget::Stop;
use crate::cover::ipo::cpu::{Chunk, Isa, LANES};
use crate::cover::ipo::table::{Sink, Tuple};
use crate::cover::{Level, MAX_STRENGTH};

/// Aligned, so that two threads never write to one cache line.
#[derive(Default)]
#[repr(align(64))]
pub struct Part {
    /// Its chunks within the table.
    pub span: Range<usize>,
    /// In one bank.
    pub chunks_per_row: usize,
    pub banks: Vec<Bank>,
    runs: Vec<Run>,
    sets: Vec<Set>,
}

/// What the row last scored meets in one bank.
pub struct Bank {
    /// Its uncovered tuples in each lane.
    pub counts: Chunk,
    pub found: usize,
    /// Has room for every chunk that a row can meet.
    hits: Vec<Hit>,
}

impl Part {
    /// `block` is the length of all banks of one block.
    pub fn add_set(&mut self, layout: &Layout, positions: &[usize], block: usize, chunks: Range<usize>) {
        let len = (block / layout.banks) as u32;
        let mut run =
            Run { shared: [0; SHARED], strides: [0; SHARED], first_stride: block as u32, len, sets: 1 };
        for (index, &position) in positions.iter().skip(1).enumerate() {
            (run.shared[index], run.strides[index]) = (layout.columns[position] as u32, run.first_stride);
            run.first_stride *= layout.sizes[position] as u32;
        }
        match self.runs.last_mut() {
            Some(last) if (last.shared, last.len) == (run.shared, run.len) => last.sets += 1,
            _ => self.runs.push(run),
        }
        let first = positions.first().map_or(0, |&position| layout.columns[position] as u32);
        let (start, end) = (chunks.start as u32, chunks.end as u32);
        self.sets.push(Set { first, start, cursor: start, end });
        self.chunks_per_row += len as usize;
    }

    /// Ends the adding of sets.
    pub fn seal(&mut self, layout: &Layout, span: Range<usize>) {
        self.span = span;
        let bank = |_| Bank { counts: Chunk::ZERO, found: 0, hits: vec![0; self.chunks_per_row] };
        self.banks = (0..layout.banks).map(bank).collect();
    }

    #[inline(always)]
    pub fn hits(&self, bank: usize) -> &[Hit] {
        &self.banks[bank].hits[..self.banks[bank].found]
    }

    /// The unfinished sets, by rising address.
    pub fn sets(&self) -> impl Iterator<Item = (&Run, &Set)> {
        self.runs.iter().flat_map(|run| std::iter::repeat_n(run, run.sets as usize)).zip(&self.sets)
    }

    /// Sets `banks`.
    #[inline(always)]
    pub fn score(&mut self, isa: impl Isa, layout: &Layout, chunks: &[Chunk], mask: &[Chunk], row: &[Level]) {
        for (index, bank) in self.banks.iter_mut().enumerate() {
            let probe = Probe { row, mask, chunks, bank: index, runs: &self.runs, sets: &self.sets };
            (bank.counts, bank.found) = match layout.head {
                0 => probe.score::<0>(isa, &mut bank.hits),
                1 => probe.score::<1>(isa, &mut bank.hits),
                2 => probe.score::<2>(isa, &mut bank.hits),
                3 => probe.score::<3>(isa, &mut bank.hits),
                _ => probe.score::<4>(isa, &mut bank.hits),
            };
        }
    }

    pub fn sweep(&mut self, isa: impl Isa, chunks: &[Chunk]) {
        let (mut read, mut kept) = (0, 0);
        self.chunks_per_row = 0;
        isa.enter(
            #[inline(always)]
            || {
                for run in &mut self.runs {
                    let before = kept;
                    for at in read..read + run.sets as usize {
                        let mut set = self.sets[at];
                        while set.cursor < set.end && !isa.any(chunks[set.cursor as usize]) {
                            set.cursor += 1;
                        }
                        self.sets[kept] = set;
                        kept += usize::from(set.cursor < set.end);
                    }
                    read += run.sets as usize;
                    run.sets = (kept - before) as u32;
                    self.chunks_per_row += (kept - before) * run.len as usize;
                }
            },
        );
        self.sets.truncate(kept);
        self.runs.retain(|run| run.sets > 0);
    }

    pub fn list(
        &self,
        isa: impl Isa,
        layout: &Layout,
        chunks: &[Chunk],
        column: usize,
        sink: &mut Sink,
    ) -> Result<(), Stop> {
        let mut tuple: Tuple = [(column, 0); MAX_STRENGTH];
        isa.enter(
            #[inline(always)]
            || {
                for (run, set) in self.sets() {
                    for address in set.cursor..set.end {
                        sink.meter.spend(4)?;
                        let chunk = chunks[address as usize];
                        if isa.any(chunk) {
                            let (bank, index) = decode_head(run, set, address, &mut tuple[1..=layout.head]);
                            for bit in isa.ones(chunk) {
                                let lane = bit / 64;
                                let word = (index * LANES + lane) >> layout.lanes.trailing_zeros();
                                tuple[0].1 = (bank * LANES + (lane & (layout.lanes - 1))) as Level;
                                layout.decode_tail(
                                    (word * 64 + bit % 64) as u64,
                                    &mut tuple[1 + layout.head..],
                                );
                                sink.push(tuple)?;
                            }
                        }
                    }
                }
                Ok(())
            },
        )
    }
}

/// Writes the head cells of a chunk, and returns its bank and its index within that.
pub fn decode_head(run: &Run, set: &Set, address: u32, cells: &mut [(usize, Level)]) -> (usize, usize) {
    let mut rest = address - set.start;
    let shared = run.shared.iter().zip(&run.strides).take(cells.len().saturating_sub(1)).rev();
    let head = [(&set.first, &run.first_stride)].into_iter().chain(shared);
    for (cell, (&column, &stride)) in cells.iter_mut().zip(head) {
        (*cell, rest) = ((column as usize, (rest / stride) as Level), rest % stride);
    }
    ((rest / run.len) as usize, (rest % run.len) as usize)
}
