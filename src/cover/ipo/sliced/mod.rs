//! A table with one bit for each tuple, laid out so that one operation scores hundreds of them.
//!
//! It suits many columns with few values. A large table is cut into parts, which threads can score apart.
//! Gains are sums of whole numbers, so they do not depend on who scores which part.

mod kernel;
mod layout;
mod mask;
mod part;

use rayon::prelude::*;

use super::count::next_combination;
use super::cpu::{Chunk, Isa, LANES};
use super::meter::Meter;
use super::table::{Cell, Gains, Sink};
use crate::budget::{Budget, Stop};
use crate::cover::{Level, MAX_STRENGTH};
pub use layout::Layout;
use mask::Mask;
use part::Part;

/// Address space for later columns to grow into. It costs no memory until it is written.
const SPARE_CHUNKS: usize = 1 << 17;

/// From so many chunks a row, sharing it out gains more than it costs.
const SHARED_WORK: usize = 1 << 12;

#[derive(Default)]
pub struct Sliced {
    layout: Layout,
    /// Of all parts, one after the other.
    chunks: Vec<Chunk>,
    parts: Vec<Part>,
    mask: Mask,
    /// For each value of a bank, its lanes.
    selectors: [Chunk; LANES],
    shared: bool,
}

impl Sliced {
    pub fn reset(&mut self, layout: Layout, meter: &mut Meter) -> Result<(), Stop> {
        let chunks = u32::try_from(layout.chunks()).map_err(|_| Stop::MemoryLimit)? as usize;
        self.chunks.clear();
        if self.chunks.capacity() < chunks {
            self.chunks = Vec::new();
            self.chunks.try_reserve_exact(chunks + SPARE_CHUNKS).map_err(|_| Stop::MemoryLimit)?;
        }
        self.selectors = std::array::from_fn(|value| {
            Chunk(std::array::from_fn(|lane| if lane & (layout.lanes - 1) == value { u64::MAX } else { 0 }))
        });
        self.mask = Mask::new(&layout);
        self.layout = layout;
        self.fill(meter)?;
        self.plan_threads();
        Ok(())
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    pub fn is_large(&self) -> bool {
        self.shared
    }

    #[inline(always)]
    pub fn score(
        &mut self,
        isa: impl Isa,
        row: &[Level],
        gains: &mut [Gains],
        budget: &Budget,
    ) -> Result<bool, Stop> {
        let Self { layout, chunks, parts, mask, .. } = self;
        isa.enter(
            #[inline(always)]
            || mask.load(layout, row),
        );
        if let [only] = &mut parts[..] {
            only.score(isa, layout, chunks, &mask.chunks, row);
        } else {
            // One row of a table that fills the memory takes too long to go without a look at the budget.
            let score = |part: &mut Part| {
                budget
                    .check()
                    .map(|()| part.score(isa, layout, &chunks[part.span.clone()], &mask.chunks, row))
            };
            if self.shared {
                parts.par_iter_mut().try_for_each(score)
            } else {
                parts.iter_mut().try_for_each(score)
            }?;
        }
        let mut any = false;
        for part in parts {
            for (gains, bank) in gains.iter_mut().zip(&part.banks).filter(|(_, bank)| bank.found > 0) {
                any = true;
                let counts = &bank.counts.0;
                match layout.lanes {
                    2 => (0..2).for_each(|at| {
                        gains[at] += counts[at] + counts[at + 2] + counts[at + 4] + counts[at + 6]
                    }),
                    4 => (0..4).for_each(|at| gains[at] += counts[at] + counts[at + 4]),
                    _ => (0..LANES).for_each(|at| gains[at] += counts[at]),
                }
            }
        }
        Ok(any)
    }

    #[inline(always)]
    pub fn commit(&mut self, isa: impl Isa, value: usize) {
        let (mask, lanes) = (&self.mask.chunks, self.selectors[value % LANES]);
        let hits = |part: &Part| part.banks[value / LANES].found;
        if self.shared && self.parts.iter().map(hits).sum::<usize>() >= SHARED_WORK / 2 {
            with_chunks(&mut self.parts, &mut self.chunks).for_each(|(part, chunks)| {
                isa.enter(
                    #[inline(always)]
                    || kernel::strike(isa, chunks, mask, part.hits(value / LANES), lanes),
                );
            });
        } else {
            for part in &self.parts {
                kernel::strike(
                    isa,
                    &mut self.chunks[part.span.clone()],
                    mask,
                    part.hits(value / LANES),
                    lanes,
                );
            }
        }
    }

    /// Visits the uncovered tuples that the row last scored has with `value`: a head, the number of a tail,
    /// and a bit for each of the 64 tails from that one on.
    #[inline(always)]
    pub fn each_met(
        &self,
        value: usize,
        mut visit: impl FnMut(&[Cell], usize, u64) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let (lanes, mut cells) = (self.layout.lanes, [(0, 0); MAX_STRENGTH]);
        let head = &mut cells[..self.layout.head];
        for part in &self.parts {
            let mut hits = part.hits(value / LANES);
            for (run, set) in part.sets() {
                let own;
                (own, hits) = hits.split_at(hits.iter().take_while(|&&hit| (hit as u32) < set.end).count());
                let Some(&first) = own.first() else { continue };
                part::decode_head(run, set, first as u32, head);
                for &hit in own {
                    let (chunk, index) =
                        (&self.chunks[part.span.start + hit as u32 as usize], (hit >> 32) as usize);
                    let mut lane = value % LANES;
                    while lane < LANES {
                        let word = (index * LANES + lane) >> lanes.trailing_zeros();
                        visit(head, word * 64, chunk.0[lane] & self.mask.chunks[index].0[lane])?;
                        lane += lanes;
                    }
                }
            }
        }
        Ok(())
    }

    /// Drops finished sets.
    pub fn sweep(&mut self, isa: impl Isa) {
        let sweep = |part: &mut Part| part.sweep(isa, &self.chunks[part.span.clone()]);
        if self.shared {
            self.parts.par_iter_mut().for_each(sweep);
        } else {
            self.parts.iter_mut().for_each(sweep);
        }
        self.plan_threads();
    }

    pub fn list(&self, isa: impl Isa, column: usize, sink: &mut Sink) -> Result<(), Stop> {
        self.parts
            .iter()
            .try_for_each(|part| part.list(isa, &self.layout, &self.chunks[part.span.clone()], column, sink))
    }

    /// The steps that a row takes, and zero when no set is left.
    pub fn work(&self) -> usize {
        match self.chunks_per_row() {
            0 => 0,
            chunks => 4 * chunks + self.layout.columns.len() + self.mask.chunks.len(),
        }
    }

    fn chunks_per_row(&self) -> usize {
        self.parts.iter().map(|part| part.chunks_per_row).sum::<usize>() * self.layout.banks
    }

    fn plan_threads(&mut self) {
        self.shared =
            self.parts.len() > 1 && self.chunks_per_row() >= SHARED_WORK && rayon::current_num_threads() > 1;
    }

    /// Deals the sets of head columns out to the parts, and sets the bit of every tuple.
    fn fill(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let layout = &self.layout;
        let width = layout.columns.len();
        let share = layout.size.chunks_per_row.div_ceil(layout.parts()) as usize;
        let mut positions: Vec<usize> = (0..layout.head).collect();
        let (mut block, mut block_reach, mut more) = (Vec::new(), usize::MAX, true);
        self.parts.clear();
        while more {
            let (mut part, start) = (Part::default(), self.chunks.len());
            self.chunks.resize(start + layout.blank_len() as usize, Chunk::ZERO);
            while more && part.chunks_per_row < share {
                let reach = width - positions.last().map_or(0, |last| last + 1);
                if reach != block_reach {
                    block_reach = reach;
                    full_block(layout, reach, &mut block);
                }
                let from = self.chunks.len() - start;
                for _ in 0..positions.iter().map(|&position| layout.sizes[position]).product() {
                    meter.spend(16 * block.len())?;
                    match block[..] {
                        [chunk] => self.chunks.push(chunk),
                        _ => self.chunks.extend_from_slice(&block),
                    }
                }
                part.add_set(layout, &positions, block.len(), from..self.chunks.len() - start);
                more = next_combination(&mut positions, width - layout.tail);
            }
            part.seal(layout, start..self.chunks.len());
            self.parts.push(part);
        }
        Ok(())
    }
}

/// Each part with its own chunks.
fn with_chunks<'a>(
    parts: &'a mut [Part],
    mut chunks: &'a mut [Chunk],
) -> impl ParallelIterator<Item = (&'a mut Part, &'a mut [Chunk])> {
    let pair = |part: &'a mut Part| chunks.split_off_mut(..part.span.len()).map(|own| (part, own));
    parts.iter_mut().filter_map(pair).collect::<Vec<_>>().into_par_iter()
}

/// All banks of a block whose tails lie in the last `reach` columns.
fn full_block(layout: &Layout, reach: usize, block: &mut Vec<Chunk>) {
    let (tails, shift) = (layout.tails[reach][layout.tail], layout.lanes.trailing_zeros());
    block.clear();
    for bank in 0..layout.banks {
        let word = |lane: usize| {
            let exists = bank * LANES + (lane & (layout.lanes - 1)) < layout.values;
            let bits = tails.saturating_sub((lane >> shift) as u64 * 64).min(64);
            if exists && bits > 0 { u64::MAX >> (64 - bits) } else { 0 }
        };
        let indices = 0..layout.block_len(reach, layout.tail) as usize;
        block.extend(indices.map(|index| Chunk(std::array::from_fn(|lane| word(index * LANES + lane)))));
    }
}
