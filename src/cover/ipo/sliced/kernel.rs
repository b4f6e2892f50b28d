//! The innermost loops: what each new value would gain in a row, and the striking out of its tuples.
//!
//! All of it is inlined into [`Isa::enter`], which compiles it for each instruction set.

use std::hint::select_unpredictable;

use crate::cover::ipo::cpu::{Chunk, Isa};
use crate::cover::{FREE, Level};

/// The most columns that the heads of one run share.
pub const SHARED: usize = 3;

/// Sets of head columns that differ only in their first column, and have blocks of one length.
#[derive(Clone, Copy, Debug)]
pub struct Run {
    pub shared: [u32; SHARED],
    /// How far apart the blocks of two neighbouring values lie, for each shared column and for the first.
    pub strides: [u32; SHARED],
    pub first_stride: u32,
    /// The chunks of one bank of a block.
    pub len: u32,
    /// How many entries of the list of sets belong to this run.
    pub sets: u32,
}

/// One set of head columns that still has uncovered tuples. Its blocks lie together.
#[derive(Clone, Copy, Debug)]
pub struct Set {
    pub first: u32,
    pub start: u32,
    /// The chunks from `start` to here are known to be empty.
    pub cursor: u32,
    pub end: u32,
}

/// A chunk in which the row meets uncovered tuples: its address, and above that its place in the mask.
pub type Hit = u64;

/// What the scoring of one row reads.
#[derive(Clone, Copy)]
pub struct Probe<'a> {
    pub row: &'a [Level],
    pub mask: &'a [Chunk],
    pub chunks: &'a [Chunk],
    pub bank: usize,
    pub runs: &'a [Run],
    pub sets: &'a [Set],
}

struct Tally<'a> {
    counts: Chunk,
    hits: &'a mut [Hit],
    found: usize,
}

impl Tally<'_> {
    #[inline(always)]
    fn add(&mut self, isa: impl Isa, chunk: Chunk, mask: Chunk, hit: Hit) {
        let met = isa.and(chunk, mask);
        self.counts = isa.tally(self.counts, met);
        self.hits[self.found] = hit;
        self.found += usize::from(isa.any(met));
    }
}

impl Probe<'_> {
    /// Counts the row's uncovered tuples in each lane. Lists the chunks that hold any, and says how many.
    #[inline(always)]
    pub fn score<const HEAD: usize>(self, isa: impl Isa, hits: &mut [Hit]) -> (Chunk, usize) {
        isa.enter(
            #[inline(always)]
            move || {
                let (mut sets, mut tally) = (self.sets, Tally { counts: Chunk::ZERO, hits, found: 0 });
                for run in self.runs {
                    let own;
                    (own, sets) = sets.split_at(run.sets as usize);
                    self.score_run::<HEAD>(isa, run, own, &mut tally);
                }
                (tally.counts, tally.found)
            },
        )
    }

    #[inline(always)]
    fn score_run<const HEAD: usize>(self, isa: impl Isa, run: &Run, sets: &[Set], tally: &mut Tally) {
        let Self { row, mask, chunks, bank, .. } = self;
        let (mut offset, mut free) = (bank * run.len as usize, false);
        for index in 0..HEAD.saturating_sub(1) {
            let value = row[run.shared[index] as usize];
            free |= value == FREE;
            offset += usize::from(value) * run.strides[index] as usize;
        }
        if free {
            return;
        }
        // A part opens with an empty block, which stands in where the first cell is `FREE`.
        let address = |set: &Set| {
            let value = if HEAD == 0 { 0 } else { row[set.first as usize] };
            let address = set.start as usize + offset + usize::from(value) * run.first_stride as usize;
            select_unpredictable(value == FREE, 0, address)
        };
        let mask = &mask[..run.len as usize];
        if let [mask] = *mask {
            for set in sets {
                let address = address(set);
                tally.add(isa, chunks[address], mask, address as Hit);
            }
        } else {
            for set in sets {
                let address = address(set);
                let mut hit = address as Hit;
                for (&chunk, &mask) in chunks[address..address + mask.len()].iter().zip(mask) {
                    tally.add(isa, chunk, mask, hit);
                    hit += 1 << 32 | 1;
                }
            }
        }
    }
}

/// Marks the row's tuples as covered in the lanes that `lanes` selects.
#[inline(always)]
pub fn strike(isa: impl Isa, chunks: &mut [Chunk], mask: &[Chunk], hits: &[Hit], lanes: Chunk) {
    for &hit in hits {
        let covered = isa.and(lanes, mask[(hit >> 32) as usize]);
        let chunk = &mut chunks[hit as u32 as usize];
        *chunk = isa.without(*chunk, covered);
    }
}
