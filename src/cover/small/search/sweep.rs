//! Finds rare tuples with no table. Best where columns are many and small.
//!
//! Each row is a set of bits, one for each value. For a tuple that lacks its last cell, the rows that hold
//! it are laid over each other until every value in question has been seen twice, which is soon.

use std::cmp::Reverse;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashMap;

use super::grid::{Grid, members};
use super::ledger::{Ledger, Rare};
use crate::budget::{Budget, Stop};
use crate::cover::{Group, Level, MAX_STRENGTH};

/// The words of a row that are laid over each other at once.
const LANES: usize = 4;
pub const WORK_PER_PASS: u64 = 35;
const PASSES_BETWEEN_POLLS: u64 = 1 << 12;

pub struct Sweep {
    layout: Layout,
    /// A set of values for each row.
    values: Vec<u64>,
    /// Weights above 1. Two tuples with one key would only mislead the search.
    weights: FxHashMap<u64, u32>,
    wanted: Vec<u64>,
    holders: Vec<u64>,
}

struct Layout {
    strength: usize,
    /// By falling size, since the values of small columns are seen twice soonest.
    columns: Vec<usize>,
    /// The first bit of each of `columns`, then the end.
    starts: Vec<usize>,
    /// By column of the problem.
    places: Vec<Option<usize>>,
    /// By bit: its column, and its share of a tuple's key.
    bits: Vec<(u32, u64)>,
    /// The words of one row, with room for a pass that starts at the last.
    words: usize,
}

/// One walk over tuples.
struct Walk<'a, Report> {
    layout: &'a Layout,
    grid: &'a Grid,
    values: &'a [u64],
    /// Only this row's tuples, or all.
    cells: Option<&'a [Level]>,
    /// The place of the column that every tuple has, and that is in `columns` already.
    pinned: Option<usize>,
    wanted: &'a [u64],
    columns: [u32; MAX_STRENGTH],
    passes: u64,
    /// Ends a long walk early, and the number of passes at which it is asked next.
    watch: Option<(&'a Budget, u64)>,
    report: Report,
}

impl Sweep {
    /// The strength must be at least 2.
    pub fn new(
        demand: &Group,
        sizes: &[usize],
        grid: &Grid,
        ledger: &mut Ledger,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let layout = Layout::new(demand, sizes);
        let mut values = vec![0; layout.words * grid.rows.len()];
        for (values, row) in values.chunks_mut(layout.words).zip(grid.rows.rows()) {
            for (&column, start) in layout.columns.iter().zip(&layout.starts) {
                toggle(values, start + usize::from(row[column]));
            }
        }
        let (mut wanted, mut holders) = (vec![0; layout.words], vec![0; grid.words * layout.strength]);
        (0..layout.bits.len()).for_each(|bit| toggle(&mut wanted, bit));
        let report = |columns: &[u32], _, holder: Option<usize>| {
            holder.into_iter().for_each(|row| ledger.charge(row, columns, 1));
        };
        let mut walk = Walk::new(&layout, grid, &values, &wanted, report);
        walk.watch = Some((budget, 0));
        for (place, &column) in layout.columns.iter().enumerate() {
            for value in 0..sizes[column] {
                walk.columns[0] = column as u32;
                holders[..grid.words].copy_from_slice(grid.holders(column, value as Level));
                walk.extend(1, place + 1, 0, &mut holders);
                budget.check()?;
            }
        }
        Ok(Self { layout, values, weights: FxHashMap::default(), wanted, holders })
    }

    pub fn set_weight(&mut self, key: u64, weight: u32) {
        if weight > 1 {
            self.weights.insert(key, weight);
        }
    }

    pub fn weights_kept(&self) -> usize {
        self.weights.len()
    }

    pub fn change(&mut self, grid: &Grid, row: usize, column: usize, value: Level, ledger: &mut Ledger) {
        let Some(place) = self.layout.places[column] else { return };
        let old = grid.cell(row, column);
        let (start, words) = (self.layout.starts[place], self.layout.words);
        toggle(&mut self.values[row * words..], start + usize::from(old));
        let passes = self.walk_row(grid, row, Some((place, old)), |rare| ledger.leave(grid, row, rare))
            + self.walk_row(grid, row, Some((place, value)), |rare| ledger.enter(row, rare));
        toggle(&mut self.values[row * words..], start + usize::from(value));
        ledger.work += passes * WORK_PER_PASS;
    }

    pub fn drop_row(&mut self, grid: &Grid, row: usize, ledger: &mut Ledger) {
        let passes = self.walk_row(grid, row, None, |rare| ledger.leave(grid, row, rare));
        ledger.work += passes * WORK_PER_PASS;
    }

    /// Reports the rare tuples of a row; with `pin`, those that it would have through that place and value.
    fn walk_row(
        &mut self,
        grid: &Grid,
        row: usize,
        pin: Option<(usize, Level)>,
        mut report: impl FnMut(Rare),
    ) -> u64 {
        let Self { layout, values, weights, wanted, holders } = self;
        wanted.copy_from_slice(&values[row * layout.words..][..layout.words]);
        let weigh = |columns: &[u32], key, holder| {
            report(Rare { columns, key, weight: weights.get(&key).copied().unwrap_or(1), holder });
        };
        let mut walk = Walk::new(layout, grid, values, wanted, weigh);
        walk.cells = Some(grid.rows.row(row));
        let (mut depth, mut key, mut rows) = (0, 0, &grid.alive[..]);
        if let Some((place, value)) = pin {
            (walk.pinned, walk.columns[0]) = (Some(place), layout.columns[place] as u32);
            (depth, key) = (1, layout.bits[layout.starts[place] + usize::from(value)].1);
            rows = grid.holders(layout.columns[place], value);
        }
        holders[..grid.words].copy_from_slice(rows);
        holders[row / 64] &= !(1 << (row % 64));
        walk.extend(depth, 0, key, holders);
        walk.passes
    }
}

impl Layout {
    fn new(demand: &Group, sizes: &[usize]) -> Self {
        let mut columns = demand.columns.clone();
        columns.sort_by_key(|&column| Reverse(sizes[column]));
        let (mut starts, mut places, mut bits) = (vec![0], vec![None; sizes.len()], Vec::new());
        let mut random = ChaCha8Rng::seed_from_u64(0);
        for (place, &column) in columns.iter().enumerate() {
            places[column] = Some(place);
            bits.extend((0..sizes[column]).map(|_| (column as u32, random.random::<u64>())));
            starts.push(bits.len());
        }
        Self {
            strength: demand.strength,
            columns,
            starts,
            places,
            words: bits.len().div_ceil(64) + LANES - 1,
            bits,
        }
    }
}

impl<'a, Report: FnMut(&[u32], u64, Option<usize>)> Walk<'a, Report> {
    fn new(layout: &'a Layout, grid: &'a Grid, values: &'a [u64], wanted: &'a [u64], report: Report) -> Self {
        Self {
            layout,
            grid,
            values,
            cells: None,
            pinned: None,
            wanted,
            columns: [0; MAX_STRENGTH],
            passes: 0,
            watch: None,
            report,
        }
    }

    /// Adds cells from place `from` on to a tuple of `depth` cells. `holders` starts with the rows that
    /// hold it; the rest is room for the levels below.
    fn extend(&mut self, depth: usize, from: usize, key: u64, holders: &mut [u64]) {
        let layout = self.layout;
        let (rows, below) = holders.split_at_mut(self.grid.words);
        if depth + 1 == layout.strength {
            return self.finish(from, key, rows, rows);
        }
        if let Some((budget, due)) = &mut self.watch
            && self.passes >= *due
        {
            if budget.check().is_err() {
                return;
            }
            *due = self.passes + PASSES_BETWEEN_POLLS;
        }
        for place in from..(layout.columns.len() + depth + 1).saturating_sub(layout.strength) {
            if Some(place) == self.pinned {
                continue;
            }
            let (column, start) = (layout.columns[place], layout.starts[place]);
            self.columns[depth] = column as u32;
            let values = match self.cells {
                Some(cells) => usize::from(cells[column])..usize::from(cells[column]) + 1,
                None => 0..layout.starts[place + 1] - start,
            };
            for value in values {
                let (key, further) =
                    (key ^ layout.bits[start + value].1, self.grid.holders(column, value as Level));
                if depth + 2 == layout.strength {
                    self.finish(place + 1, key, rows, further);
                } else {
                    below.iter_mut().zip(rows.iter().zip(further)).for_each(|(both, (a, b))| *both = a & b);
                    self.extend(depth + 1, place + 1, key, below);
                }
            }
        }
    }

    /// Tries every last cell from place `from` on, for a tuple that the rows in both sets hold.
    #[inline]
    fn finish(&mut self, from: usize, key: u64, rows: &[u64], further: &[u64]) {
        let (mut bit, end) = (self.layout.starts[from], self.layout.bits.len());
        while bit < end {
            self.passes += 1;
            bit = if end - bit / 64 * 64 <= 128 {
                self.pass::<2>(bit, key, rows, further)
            } else {
                self.pass::<LANES>(bit, key, rows, further)
            };
        }
    }

    /// Returns the first bit that it did not look at.
    #[inline]
    fn pass<const WORDS: usize>(&mut self, from: usize, key: u64, rows: &[u64], further: &[u64]) -> usize {
        let (layout, values, first) = (self.layout, self.values, from / 64);
        let window = |set: &[u64], at: usize| -> [u64; WORDS] {
            let words = &set[at + first..][..WORDS];
            std::array::from_fn(|lane| words[lane])
        };
        let mut open = window(self.wanted, 0);
        open[0] &= u64::MAX << (from % 64);
        let mut seen = [0; WORDS];
        for (index, (a, b)) in rows.iter().zip(further).enumerate() {
            for row in members(index, a & b) {
                let held = window(values, row * layout.words);
                for lane in 0..WORDS {
                    open[lane] &= !(seen[lane] & held[lane]);
                    seen[lane] |= held[lane];
                }
            }
            if open == [0; WORDS] {
                return (first + WORDS) * 64;
            }
        }
        let mut report = |lane: usize, word: u64, holder| {
            for bit in members(first + lane, word) {
                let (column, share) = layout.bits[bit];
                self.columns[layout.strength - 1] = column;
                (self.report)(&self.columns[..layout.strength], key ^ share, holder);
            }
        };
        (0..WORDS).for_each(|lane| report(lane, open[lane] & !seen[lane], None));
        for row in rows.iter().zip(further).enumerate().flat_map(|(index, (a, b))| members(index, a & b)) {
            let held = window(values, row * layout.words);
            let alone: [u64; WORDS] = std::array::from_fn(|lane| open[lane] & held[lane]);
            if alone != [0; WORDS] {
                (0..WORDS).for_each(|lane| report(lane, alone[lane], Some(row)));
            }
        }
        self.passes += 2;
        (first + WORDS) * 64
    }
}

fn toggle(set: &mut [u64], bit: usize) {
    set[bit / 64] ^= 1 << (bit % 64);
}
