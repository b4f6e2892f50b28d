//! Vertical growth: puts each valid tuple that is left into the first row with room for it, or a new row.
//!
//! Rows with a `FREE` cell are shelved by their value of the new column. A shelf is indexed a page at a
//! time, as searches get that far.

mod page;

use super::cpu::{Chunk, Isa, dispatch};
use super::engine::Engine;
use super::meter::{Meter, QUESTION};
use super::rows::Rows;
use super::table::{Cell, Table, Tuple};
use crate::budget::{Reservation, Stop};
use crate::cover::validity::Validity;
use crate::cover::{FREE, Level, MAX_STRENGTH};
use page::{Page, Query, Slots};

/// The shelf of rows whose new cell is `FREE`. That of each value follows.
const OPEN: usize = 0;

#[derive(Default)]
struct Shelf {
    /// Rows that are not looked at yet, the earliest last.
    waiting: Vec<u32>,
    pages: Vec<Page>,
    /// Pages with room for the tuple in hand, and their places that have it.
    rooms: Vec<(usize, Chunk)>,
}

struct Placer<'a> {
    rows: &'a mut Rows,
    validity: &'a Validity,
    slots: Slots<'a>,
    /// All bits for each column that was added so far, and none for the others.
    added: Vec<Level>,
    shelves: Vec<Shelf>,
    /// Whether a new row can serve no other tuple than its first.
    rows_are_tuples: bool,
    /// All `FREE` between uses.
    scratch: Vec<Level>,
    pages: u64,
    booking: Reservation,
}

/// The last of `columns` is the new one.
pub fn grow(engine: &mut Engine, tables: &mut [Table], columns: &[usize]) -> Result<(), Stop> {
    let Engine { cpu, problem, validity, ref mut meter, ref mut rows } = *engine;
    dispatch!(cpu, |isa| tables.iter_mut().for_each(|table| table.sweep(isa)));
    let Some(&column) = columns.last().filter(|_| !tables.iter().all(Table::is_done)) else {
        return Ok(());
    };
    let sizes = &problem.sizes;
    let mut shelves: Vec<Shelf> = (0..=sizes[column]).map(|_| Shelf::default()).collect();
    for row in (0..rows.len()).rev() {
        shelves[shelf_of(rows.array.row(row)[column])].waiting.push(row as u32);
    }
    let mut added = vec![0; sizes.len()];
    columns.iter().for_each(|&column| added[column] = Level::MAX);
    let mut placer = Placer {
        rows,
        validity,
        slots: Slots::new(sizes, columns),
        added,
        shelves,
        rows_are_tuples: matches!(tables, [only] if only.demand.strength == columns.len()),
        scratch: vec![FREE; sizes.len()],
        pages: 0,
        booking: meter.budget.reserve(0)?,
    };
    for table in tables.iter() {
        let strength = table.demand.strength;
        dispatch!(cpu, |isa| {
            table.each_uncovered(isa, meter, &mut |tuples, meter| {
                placer.place_all(isa, tuples, strength, meter)
            })
        })?;
    }
    Ok(())
}

/// The memory that it takes to add the last of `columns` if every row has a `FREE` cell.
pub fn most_bytes(sizes: &[usize], columns: &[usize], rows: u64) -> u64 {
    let shelves = columns.last().map_or(0, |&column| 1 + sizes[column] as u64);
    (rows / Chunk::BITS as u64 + shelves).saturating_mul(Slots::new(sizes, columns).bytes_per_page())
}

#[inline(always)]
fn shelf_of(cell: Level) -> usize {
    cell.wrapping_add(1).into()
}

impl Placer<'_> {
    fn place_all(
        &mut self,
        isa: impl Isa,
        tuples: &[Tuple],
        strength: usize,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        isa.enter(
            #[inline(always)]
            || {
                for tuple in tuples {
                    self.place(isa, &tuple[..strength], meter)?;
                }
                Ok(())
            },
        )
    }

    #[inline(always)]
    fn place(&mut self, isa: impl Isa, tuple: &[Cell], meter: &mut Meter) -> Result<(), Stop> {
        let own = shelf_of(tuple[0].1);
        meter.spend(64 + 16 * (self.shelves[own].pages.len() + self.shelves[OPEN].pages.len()))?;
        let constrained = !self.validity.is_trivial()
            && tuple.iter().any(|&(column, _)| self.validity.group_of(column).is_some());
        if constrained && !self.allows(None, tuple, meter)? {
            return Ok(());
        }
        let mut query = Query::EMPTY;
        for &cell in &tuple[1..] {
            query.add(&self.slots, cell);
        }
        if self.search(isa, own, 0, &query, &tuple[1..]) {
            return Ok(());
        }
        query.add(&self.slots, tuple[0]);
        if self.search(isa, OPEN, 0, &query, tuple) {
            return Ok(());
        }
        for shelf in [own, OPEN] {
            loop {
                for index in 0..self.shelves[shelf].rooms.len() {
                    let (page, places) = self.shelves[shelf].rooms[index];
                    for place in isa.ones(places) {
                        let row = self.shelves[shelf].pages[page].rows[place] as usize;
                        if !constrained || self.allows(Some(row), tuple, meter)? {
                            self.write(shelf, page, place, tuple);
                            return Ok(());
                        }
                    }
                }
                if self.shelves[shelf].waiting.is_empty() {
                    break;
                }
                self.add_page(isa, shelf, meter)?;
                self.search(isa, shelf, self.shelves[shelf].pages.len() - 1, &query, tuple);
            }
        }
        self.add_row(isa, own, tuple, meter)
    }

    /// Sets the `rooms` of a shelf from the pages that begin at `first`. True if one of their rows has come
    /// to hold the tuple already.
    #[inline(always)]
    fn search(&mut self, isa: impl Isa, shelf: usize, first: usize, query: &Query, cells: &[Cell]) -> bool {
        let Shelf { pages, rooms, .. } = &mut self.shelves[shelf];
        rooms.clear();
        for (index, page) in pages.iter().enumerate().skip(first) {
            let places = page.with_room(isa, query);
            if isa.any(places) {
                if isa.any(page.filled(isa, &self.slots, cells, places)) {
                    return true;
                }
                rooms.push((index, places));
            }
        }
        false
    }

    /// Whether the constraints allow `tuple` in that row, or else by itself.
    fn allows(&mut self, row: Option<usize>, tuple: &[Cell], meter: &mut Meter) -> Result<bool, Stop> {
        meter.spend(QUESTION)?;
        let row = row.map_or(&mut self.scratch[..], |row| self.rows.array.row_mut(row));
        let mut changed = [0; MAX_STRENGTH];
        let mut count = 0;
        for &(column, value) in tuple {
            changed[count] = column;
            count += usize::from(std::mem::replace(&mut row[column], value) == FREE);
        }
        let changed = &changed[..count];
        let group = |column: usize| self.validity.group_of(column);
        let allowed = changed.iter().enumerate().all(|(index, &column)| {
            changed[..index].iter().any(|&seen| group(seen) == group(column))
                || self.validity.allows_at(row, column)
        });
        changed.iter().for_each(|&column| row[column] = FREE);
        Ok(allowed)
    }

    #[inline(always)]
    fn write(&mut self, shelf: usize, page: usize, place: usize, tuple: &[Cell]) {
        let page = &mut self.shelves[shelf].pages[page];
        let row = page.rows[place] as usize;
        self.rows.needed[row] = true;
        let row = self.rows.array.row_mut(row);
        for &(column, value) in tuple {
            if std::mem::replace(&mut row[column], value) == FREE {
                page.set(&self.slots, place, (column, value));
            }
        }
    }

    /// The shelf has no waiting row left.
    #[inline(always)]
    fn add_row(
        &mut self,
        isa: impl Isa,
        shelf: usize,
        tuple: &[Cell],
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        meter.spend(self.added.len())?;
        if self.rows_are_tuples {
            let row = self.rows.push_free()?;
            tuple.iter().for_each(|&(column, value)| row[column] = value);
            return Ok(());
        }
        if self.shelves[shelf].pages.last().is_none_or(|page| page.rows.len() == Chunk::BITS) {
            self.add_page(isa, shelf, meter)?;
        }
        self.rows.push_free()?;
        let page = self.shelves[shelf].pages.len() - 1;
        let place = self.shelves[shelf].pages[page].push(self.rows.len() - 1);
        self.write(shelf, page, place, tuple);
        Ok(())
    }

    /// Indexes as many of the waiting rows with a `FREE` cell as a page holds.
    fn add_page(&mut self, isa: impl Isa, shelf: usize, meter: &mut Meter) -> Result<(), Stop> {
        self.pages += 1;
        self.booking.resize(self.pages.saturating_mul(self.slots.bytes_per_page()))?;
        let (Shelf { waiting, pages, .. }, array) = (&mut self.shelves[shelf], &self.rows.array);
        let mut rows = Vec::with_capacity(waiting.len().min(Chunk::BITS));
        isa.enter(
            #[inline(always)]
            || {
                while rows.len() < Chunk::BITS
                    && let Some(row) = waiting.pop()
                {
                    meter.spend(self.added.len())?;
                    let cells = array.row(row as usize).iter().zip(&self.added);
                    if shelf == OPEN || cells.fold(false, |free, (cell, added)| free | (cell & added == FREE))
                    {
                        rows.push(row);
                    }
                }
                pages.push(Page::new(isa, &self.slots, array, rows));
                Ok(())
            },
        )
    }
}
