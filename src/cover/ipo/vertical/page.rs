//! An index of some hundred rows that says at once which of them have room for a tuple.
//!
//! A *slot* holds one bit for each row. Each column has a slot of the rows where it is `FREE`, and for each
//! value one of the rows that hold that value or `FREE`. Values are indexed by hexadecimal digit, so that a
//! large column does not take a slot for each.

use std::ops::Range;

use crate::cover::ipo::cpu::{Chunk, Isa};
use crate::cover::ipo::table::Cell;
use crate::cover::{Array, FREE, Level, MAX_STRENGTH};

const DIGIT_BITS: u32 = 4;
const RADIX: usize = 1 << DIGIT_BITS;
const MAX_DIGITS: usize = (Level::BITS / DIGIT_BITS) as usize;

/// Which slots belong to which column.
pub struct Slots<'a> {
    columns: &'a [usize],
    /// By column. The first slot of each is that of `FREE`.
    ranges: Vec<Range<usize>>,
    count: usize,
}

impl<'a> Slots<'a> {
    pub fn new(sizes: &[usize], columns: &'a [usize]) -> Self {
        let (mut ranges, mut count) = (vec![0..0; sizes.len()], 0);
        for &column in columns {
            let (mut highest, start) = (sizes[column] - 1, count);
            while highest >= RADIX {
                (highest, count) = (highest / RADIX, count + RADIX);
            }
            count += 1 + highest + 1;
            ranges[column] = start..count;
        }
        Self { columns, ranges, count }
    }

    pub fn bytes_per_page(&self) -> u64 {
        self.count as u64 * Chunk::BYTES + (size_of::<Page>() + Chunk::BITS * size_of::<u32>()) as u64
    }

    /// Visits the slot of each digit of a value.
    #[inline(always)]
    fn each_digit(&self, (column, value): Cell, mut visit: impl FnMut(usize)) {
        let Range { start, end } = self.ranges[column];
        let (mut first, mut rest) = (start + 1, usize::from(value));
        while first + RADIX < end {
            visit(first + rest % RADIX);
            (first, rest) = (first + RADIX, rest / RADIX);
        }
        visit(first + rest);
    }
}

/// The slots that one tuple asks about.
pub struct Query {
    digits: [u32; MAX_STRENGTH * MAX_DIGITS],
    len: usize,
}

impl Query {
    pub const EMPTY: Self = Self { digits: [0; _], len: 0 };

    #[inline(always)]
    pub fn add(&mut self, slots: &Slots, cell: Cell) {
        slots.each_digit(cell, |slot| {
            self.digits[self.len] = slot as u32;
            self.len += 1;
        });
    }
}

/// A place that has no row yet counts as `FREE` in every column.
pub struct Page {
    pub rows: Vec<u32>,
    /// The places that have a row.
    taken: Chunk,
    slots: Vec<Chunk>,
}

impl Page {
    /// `rows` has no more than [`Chunk::BITS`] entries.
    #[inline(always)]
    pub fn new(isa: impl Isa, layout: &Slots, array: &Array, rows: Vec<u32>) -> Self {
        let (mut taken, mut slots) = (Chunk::ZERO, vec![Chunk::ZERO; layout.count]);
        for (place, &row) in rows.iter().enumerate() {
            let (lane, bit, cells) = (place / 64 % 8, 1 << (place % 64), array.row(row as usize));
            taken.0[lane] |= bit;
            for &column in layout.columns {
                let Range { start, end } = layout.ranges[column];
                if end - start <= 1 + RADIX {
                    slots[start + usize::from(cells[column].wrapping_add(1))].0[lane] |= bit;
                } else if cells[column] == FREE {
                    slots[start].0[lane] |= bit;
                } else {
                    layout.each_digit((column, cells[column]), |slot| slots[slot].0[lane] |= bit);
                }
            }
        }
        for &column in layout.columns {
            let own = &mut slots[layout.ranges[column].clone()];
            let free = isa.or(own[0], isa.without(Chunk::ONES, taken));
            for slot in own {
                *slot = isa.or(*slot, free);
            }
        }
        Self { rows, taken, slots }
    }

    /// The places whose rows hold each cell of the query or are `FREE` there.
    #[inline(always)]
    pub fn with_room(&self, isa: impl Isa, query: &Query) -> Chunk {
        let mut places = self.taken;
        for &slot in &query.digits[..query.len] {
            places = isa.and(places, self.slots[slot as usize]);
        }
        places
    }

    /// Those of `places` whose rows have a value in each column of `cells`.
    #[inline(always)]
    pub fn filled(&self, isa: impl Isa, layout: &Slots, cells: &[Cell], mut places: Chunk) -> Chunk {
        for &(column, _) in cells {
            places = isa.without(places, self.slots[layout.ranges[column].start]);
        }
        places
    }

    /// Adds a row of `FREE` cells, and returns its place. The page must not be full.
    pub fn push(&mut self, row: usize) -> usize {
        let place = self.rows.len();
        self.rows.push(row as u32);
        self.taken.0[place / 64] |= 1 << (place % 64);
        place
    }

    /// Notes that the row at `place` now holds this cell.
    #[inline(always)]
    pub fn set(&mut self, layout: &Slots, place: usize, cell: Cell) {
        let (lane, bit) = (place / 64 % 8, 1 << (place % 64));
        for slot in &mut self.slots[layout.ranges[cell.0].clone()] {
            slot.0[lane] &= !bit;
        }
        layout.each_digit(cell, |slot| self.slots[slot].0[lane] |= bit);
    }
}
