//! The array while it grows. Memory is booked before each allocation.

use crate::budget::{Budget, Reservation, Stop};
use crate::cover::{Array, FREE, Level};

/// Covers the lists that growth keeps beside the rows: a heap entry, a place on a shelf and a flag.
const OVERHEAD: u64 = 32;

pub fn bytes_per_row(width: usize) -> u64 {
    (width * size_of::<Level>()) as u64 + OVERHEAD
}

pub struct Rows {
    pub array: Array,
    /// Whether each row is the first to cover some tuple.
    pub needed: Vec<bool>,
    pub booking: Option<Reservation>,
    capacity: usize,
    budget: Budget,
}

impl Rows {
    /// Seeds are kept even if the budget has no room for them, since the caller holds as much already.
    pub fn new(width: usize, seeds: &[Vec<Level>], budget: &Budget) -> Self {
        let mut array = Array::new(width);
        seeds.iter().for_each(|seed| array.push(seed));
        let booking = budget.reserve(seeds.len() as u64 * bytes_per_row(width)).ok();
        let needed = vec![true; seeds.len()];
        Self { array, needed, booking, capacity: seeds.len(), budget: budget.clone() }
    }

    pub fn len(&self) -> usize {
        self.array.len()
    }

    /// Makes room for `total` rows in all.
    pub fn make_room(&mut self, total: usize) -> Result<(), Stop> {
        if total <= self.capacity {
            return Ok(());
        }
        let count = u32::try_from(total).map_err(|_| Stop::MemoryLimit)?;
        let bytes = bytes_per_row(self.array.width()).saturating_mul(count.into());
        match &mut self.booking {
            Some(booking) => booking.resize(bytes)?,
            None => self.booking = Some(self.budget.reserve(bytes)?),
        }
        self.array.try_reserve(total - self.len()).map_err(|_| Stop::MemoryLimit)?;
        self.capacity = total;
        Ok(())
    }

    /// Adds a row of `FREE` cells.
    pub fn push_free(&mut self) -> Result<&mut [Level], Stop> {
        let len = self.len();
        if len == self.capacity {
            self.make_room(len + len / 4 + 16).or_else(|_| self.make_room(len + 1))?;
        }
        self.needed.push(true);
        Ok(self.array.push_filled(FREE))
    }

    pub fn push(&mut self, row: &[Level]) -> Result<(), Stop> {
        self.push_free()?.copy_from_slice(row);
        Ok(())
    }
}
