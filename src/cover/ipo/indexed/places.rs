//! Works out where a row meets each of many sets of columns, a batch of sets at once, in 16-bit lanes.
//!
//! Each tuple of a set has a place. One more follows them, which rows with a `FREE` cell in the set meet:
//! the table must keep that one empty.

use std::ops::Range;

use crate::cover::ipo::table::Cell;
use crate::cover::{Level, MAX_STRENGTH};

const BATCH: usize = 16;
const MAX_COLUMNS: usize = MAX_STRENGTH - 1;

/// With no more tuples in a set, `FREE` times any stride wraps round to an index beyond them all.
pub const MAX_TUPLES: u64 = 1 << 15;

/// The most memory that a set takes here.
pub const SET_BYTES: u64 =
    (size_of::<Set>() + size_of::<Batch>() / BATCH + MAX_COLUMNS * size_of::<Term>() + size_of::<u32>())
        as u64;

/// Roughly the cycles that it takes to find a row's place in one set, among so many columns.
pub fn cost(columns: usize) -> u64 {
    1 + columns.min(BATCH + MAX_COLUMNS) as u64 / 6
}

#[derive(Clone, Copy)]
pub struct Set {
    /// By rising stride.
    columns: [u32; MAX_COLUMNS],
    strides: [u16; MAX_COLUMNS],
    start: u32,
    len: u16,
    /// So many of its places are known to be empty.
    cursor: u16,
}

impl Set {
    /// The places that may still hold something.
    pub fn open(&self) -> Range<usize> {
        self.start as usize + usize::from(self.cursor)..self.start as usize + usize::from(self.len)
    }

    /// Writes the tuple of a place. `cells` has one entry for each column of the set.
    pub fn decode(&self, place: usize, cells: &mut [Cell]) {
        let mut rest = (place - self.start as usize) as u16;
        for ((cell, &column), &stride) in cells.iter_mut().zip(&self.columns).zip(&self.strides).rev() {
            (*cell, rest) = ((column as usize, rest / stride), rest % stride);
        }
    }
}

/// The stride of one column in each set of a batch: zero in those that lack it.
struct Term {
    strides: [u16; BATCH],
    column: usize,
}

struct Batch {
    starts: [u32; BATCH],
    lens: [u16; BATCH],
    /// How many entries of the list of terms are its own.
    terms: usize,
}

#[derive(Default)]
pub struct Places {
    /// Those that are unfinished.
    pub sets: Vec<Set>,
    /// How many sets the batches hold. Some may be finished, since batches are not remade for a few.
    batched: usize,
    batches: Vec<Batch>,
    terms: Vec<Term>,
    met: Vec<[u32; BATCH]>,
}

impl Places {
    /// Adds a set whose places begin at `start`, and returns how many tuples it has.
    pub fn add(&mut self, start: usize, columns: impl Iterator<Item = usize>, sizes: &[usize]) -> usize {
        let mut set = Set {
            columns: [0; MAX_COLUMNS],
            strides: [0; MAX_COLUMNS],
            start: start as u32,
            len: 1,
            cursor: 0,
        };
        for (slot, column) in columns.enumerate() {
            (set.columns[slot], set.strides[slot]) = (column as u32, set.len);
            set.len *= sizes[column] as u16;
        }
        self.sets.push(set);
        set.len.into()
    }

    /// Must follow the adding of sets.
    pub fn make_batches(&mut self) {
        self.batches.clear();
        self.terms.clear();
        // For each column, one more than the index of its latest term.
        let mut latest =
            vec![0; self.sets.iter().flat_map(|set| set.columns).max().map_or(0, |last| last as usize + 1)];
        for sets in self.sets.chunks(BATCH) {
            let (mut batch, first) =
                (Batch { starts: [0; BATCH], lens: [0; BATCH], terms: 0 }, self.terms.len());
            for (lane, set) in sets.iter().enumerate() {
                (batch.starts[lane], batch.lens[lane]) = (set.start, set.len);
                for (&column, &stride) in
                    set.columns.iter().zip(&set.strides).take_while(|(_, stride)| **stride > 0)
                {
                    let latest = &mut latest[column as usize];
                    if *latest <= first {
                        self.terms.push(Term { strides: [0; BATCH], column: column as usize });
                        *latest = self.terms.len();
                    }
                    self.terms[*latest - 1].strides[lane] = stride;
                }
            }
            batch.terms = self.terms.len() - first;
            self.batches.push(batch);
        }
        self.batched = self.sets.len();
        self.met.resize(self.batches.len(), [0; BATCH]);
    }

    /// Sets [`Self::met`].
    #[inline(always)]
    pub fn locate(&mut self, row: &[Level]) {
        let mut terms = &self.terms[..];
        for (batch, met) in self.batches.iter().zip(&mut self.met) {
            let own;
            (own, terms) = terms.split_at(batch.terms);
            let mut indices = [0u16; BATCH];
            for term in own {
                let value = row[term.column];
                for (index, stride) in indices.iter_mut().zip(term.strides) {
                    *index = index.saturating_add(stride.wrapping_mul(value));
                }
            }
            let mut places = batch.starts;
            for lane in 0..BATCH {
                places[lane] += u32::from(indices[lane].min(batch.lens[lane]));
            }
            *met = places;
        }
    }

    /// The place in each set of the row last located.
    #[inline(always)]
    pub fn met(&self) -> &[u32] {
        &self.met.as_flattened()[..self.batched]
    }

    /// Drops finished sets. `empty` says how many of some places are empty before the first that is not.
    pub fn sweep(&mut self, empty: impl Fn(Range<usize>) -> usize) {
        self.sets.retain_mut(|set| {
            set.cursor += empty(set.open()) as u16;
            set.cursor < set.len
        });
        if self.sets.len() * 4 <= self.batched * 3 && self.batched > 0 {
            self.make_batches();
        }
    }

    /// The steps that a row takes, and zero when no set is left.
    pub fn work(&self) -> usize {
        2 * self.batched + self.terms.len()
    }
}
