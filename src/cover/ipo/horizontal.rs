//! Horizontal growth: gives the new column a value in the rows that exist, as IPOG and IPOG-F do it.
//!
//! A row in which no value would cover anything keeps its cell `FREE` for vertical growth.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::bounds::Bounds;
use super::cpu::{Isa, LANES, dispatch};
use super::engine::Engine;
use super::meter::QUESTION;
use super::table::{Gains, Table};
use crate::budget::Stop;
use crate::cover::{FREE, Level};

/// The state of adding one column.
pub struct Growth<'a, 'b> {
    pub engine: &'a mut Engine<'b>,
    pub tables: &'a mut [Table],
    pub column: usize,
    /// What each value would cover in the row last scored.
    gains: Vec<Gains>,
    /// How many rows hold each value.
    pub uses: Vec<u32>,
    /// Where the search for the best value starts, so that ties rotate.
    next: usize,
    allowed: Vec<bool>,
    constrained: bool,
}

impl<'a, 'b> Growth<'a, 'b> {
    pub fn new(engine: &'a mut Engine<'b>, tables: &'a mut [Table], column: usize) -> Self {
        let size = engine.problem.sizes[column];
        let constrained = engine.validity.group_of(column).is_some();
        let (gains, uses, allowed) =
            (vec![Gains::default(); size.div_ceil(LANES)], vec![0; size], vec![true; size]);
        Self { engine, tables, column, gains, uses, next: 0, allowed, constrained }
    }

    /// Counts what those of the first rows cover that hold a value of the column already.
    pub fn count_given(&mut self, rows: usize) -> Result<(), Stop> {
        dispatch!(self.engine.cpu, |isa| {
            for row in 0..rows {
                let value = self.engine.rows.array.row(row)[self.column];
                if value != FREE && !self.is_done() {
                    self.score(isa, row)?;
                    self.commit(isa, row, value.into());
                }
            }
            Ok(())
        })
    }

    #[inline(always)]
    pub fn is_done(&self) -> bool {
        self.tables.iter().all(Table::is_done)
    }

    #[inline(always)]
    pub fn is_open(&self, row: usize) -> bool {
        self.engine.rows.array.row(row)[self.column] == FREE
    }

    /// Sets `gains`, without regard to the constraints. False if all are zero.
    #[inline(always)]
    pub fn score(&mut self, isa: impl Isa, row: usize) -> Result<bool, Stop> {
        let row = self.engine.rows.array.row(row);
        self.engine.meter.spend(16 + self.uses.len())?;
        match &mut self.gains[..] {
            // A call of `memset` would cost as much as the rest of a short row.
            [only] => *only = Gains::default(),
            all => all.fill(Gains::default()),
        }
        let mut any = false;
        for table in self.tables.iter_mut() {
            any |= table.score(isa, row, &mut self.gains, &mut self.engine.meter)?;
        }
        Ok(any)
    }

    #[inline(always)]
    pub fn gain(&self, value: usize) -> u64 {
        self.gains[value / LANES][value % LANES]
    }

    /// Takes the gain from the values that the constraints keep out of `row`.
    pub fn drop_forbidden(&mut self, row: usize) -> Result<(), Stop> {
        if self.constrained {
            self.engine.meter.spend(QUESTION)?;
            self.engine.validity.allowed_values(
                self.engine.rows.array.row(row),
                self.column,
                &mut self.allowed,
            );
            let gains = self.gains.as_flattened_mut().iter_mut();
            gains.zip(&self.allowed).for_each(|(gain, &allowed)| *gain *= u64::from(allowed));
        }
        Ok(())
    }

    /// Puts `value` into the row last scored.
    #[inline(always)]
    pub fn commit(&mut self, isa: impl Isa, row: usize, value: usize) {
        for table in self.tables.iter_mut() {
            table.commit(isa, value);
        }
        self.engine.rows.array.row_mut(row)[self.column] = value as Level;
        self.engine.rows.needed[row] |= self.gain(value) > 0;
        self.uses[value] += 1;
        self.next = value + 1;
    }

    /// The allowed value that covers most in `row`, if any covers anything.
    #[inline(always)]
    fn choose(&mut self, isa: impl Isa, row: usize) -> Result<Option<usize>, Stop> {
        if !self.score(isa, row)? {
            return Ok(None);
        }
        let best = self.best();
        match best {
            Some(value) if self.constrained && !self.allows(row, value)? => {
                self.drop_forbidden(row)?;
                Ok(self.best())
            }
            _ => Ok(best),
        }
    }

    /// Ties go to the value that is used least, and then round in turn.
    #[inline(always)]
    fn best(&self) -> Option<usize> {
        let mut best = 0;
        for (value, (&gain, &uses)) in self.gains.as_flattened().iter().zip(&self.uses).enumerate() {
            let rank = u64::from(uses) << 32 | u64::from(value < self.next) << 31 | value as u64;
            best = best.max(u128::from(gain) << 64 | u128::from(!rank));
        }
        (best >> 64 != 0).then_some((!best as Level).into())
    }

    fn allows(&mut self, row: usize, value: usize) -> Result<bool, Stop> {
        self.engine.meter.spend(QUESTION)?;
        let row = self.engine.rows.array.row_mut(row);
        row[self.column] = value as Level;
        let allowed = self.engine.validity.allows_at(row, self.column);
        row[self.column] = FREE;
        Ok(allowed)
    }
}

/// IPOG: each row in turn takes its best value.
pub fn in_order(growth: &mut Growth) -> Result<(), Stop> {
    dispatch!(growth.engine.cpu, |isa| {
        for row in 0..growth.engine.rows.len() {
            if growth.is_done() {
                break;
            }
            if growth.is_open(row)
                && let Some(value) = growth.choose(isa, row)?
            {
                growth.commit(isa, row, value);
            }
        }
        Ok(())
    })
}

/// IPOG-F: of all open rows, the one that can cover most goes next, and of equals the earliest.
///
/// Gains only fall, so a stale one is an upper bound. A row that still leads after it is scored afresh
/// is the one that scoring all rows would have found.
pub fn best_first(growth: &mut Growth) -> Result<(), Stop> {
    let mut bounds = Bounds::new(growth)?;
    let open = (0..growth.engine.rows.len()).filter(|&row| growth.is_open(row));
    let mut queue: BinaryHeap<_> = open.map(|row| (u64::MAX, Reverse(row))).collect();
    dispatch!(growth.engine.cpu, |isa| {
        while !growth.is_done()
            && let Some((_, Reverse(row))) = queue.pop()
        {
            let trails = |gain| queue.peek().is_some_and(|&rival| rival > (gain, Reverse(row)));
            let bound = bounds.as_ref().map_or(u64::MAX, |bounds| bounds.highest(row));
            if bound == 0 {
                continue;
            }
            if trails(bound) {
                growth.engine.meter.spend(64)?;
                queue.push((bound, Reverse(row)));
                continue;
            }
            let Some(value) = growth.choose(isa, row)? else { continue };
            if trails(growth.gain(value)) {
                bounds.iter_mut().for_each(|bounds| bounds.tighten(growth, row));
                queue.push((growth.gain(value), Reverse(row)));
            } else {
                if let Some(bounds) = &mut bounds {
                    isa.enter(
                        #[inline(always)]
                        || bounds.lower(isa, growth, value),
                    )?;
                }
                growth.commit(isa, row, value);
            }
        }
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::budget::Budget;
    use crate::cover::checker::random_problem;
    use crate::cover::ipo::cpu::{Cpu, Portable};
    use crate::cover::ipo::engine::Strategy;
    use crate::cover::ipo::plan::largest_product;
    use crate::cover::validity::Validity;

    /// IPOG-F as it is defined: all open rows are scored before each choice.
    fn rescore_all(growth: &mut Growth) -> Result<(), Stop> {
        loop {
            let mut best = None;
            for row in 0..growth.engine.rows.len() {
                if growth.is_open(row)
                    && let Some(value) = growth.choose(Portable, row)?
                {
                    best = best.max(Some((growth.gain(value), Reverse(row), value)));
                }
            }
            let Some((_, Reverse(row), value)) = best else { return Ok(()) };
            growth.score(Portable, row)?;
            growth.commit(Portable, row, value);
        }
    }

    #[test]
    fn stale_gains_lead_to_the_same_rows_as_fresh_ones() {
        let budget = Budget::unlimited();
        for problem in (0..60).map(random_problem).filter(|problem| largest_product(problem) <= 60) {
            let validity = Validity::new(&problem.sizes, &problem.constraints, &budget).unwrap();
            let [lazy, eager] = [best_first as Strategy, rescore_all].map(|strategy| {
                let mut engine = Engine::new(Cpu::best(), &problem, &validity, &budget);
                engine.grow(strategy).unwrap();
                engine.rows.array
            });
            assert_eq!(lazy, eager, "{problem:?}");
        }
    }
}
