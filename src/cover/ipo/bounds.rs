//! Keeps IPOG-F from scoring rows that cannot lead: an upper bound on the gain of each value in each row.
//!
//! When a row takes a value, each tuple that it covers lowers that value's bound in all rows that hold the
//! tuple. Those are found and counted hundreds at a time, from one set of rows for each old cell.
//!
//! Invariant: no bound is below the true gain, so the bounds change the time and never the result.

use super::count::{binomials, weigh};
use super::cpu::{Chunk, Isa};
use super::horizontal::Growth;
use super::meter::Meter;
use super::table::Cell;
use crate::budget::{Reservation, Stop};
use crate::cover::{FREE, MAX_STRENGTH};

/// For rows with fewer tuples, scoring them again is as quick.
const MIN_TUPLES_PER_ROW: u64 = 500;

/// Tuples that are counted at a time: a multiple of four, and less than two to the number of planes.
const BATCH: usize = 1020;
const PLANES: usize = 10;

/// The slot of no row. It pads a batch.
const NOBODY: u32 = 0;

/// The slots of the old cells of a tuple.
type Slots = [u32; MAX_STRENGTH - 1];

pub struct Bounds {
    /// By row, then by value.
    bounds: Vec<u64>,
    values: usize,
    /// The old cells of a tuple.
    length: usize,
    /// For each column, the slot of its first value.
    starts: Vec<u32>,
    /// For each tail of the table, its slots, and then zeros where those of a head go.
    tails: Vec<Slots>,
    pages: Vec<Page>,
    batch: Vec<Slots>,
    _booking: Reservation,
}

/// So many rows as a chunk has bits.
struct Page {
    /// For each slot, the rows that hold its cell.
    holders: Vec<Chunk>,
    /// For each binary digit, the rows whose count of tuples has it.
    counts: Vec<Chunk>,
}

impl Bounds {
    /// `None` where they would not pay or not fit. They follow the table over all old columns, if it is sliced.
    pub fn new(growth: &mut Growth) -> Result<Option<Self>, Stop> {
        let Some((table, layout)) =
            growth.tables.last().and_then(|table| Some((table, table.sliced()?.layout())))
        else {
            return Ok(None);
        };
        let (engine, old, values) = (&mut *growth.engine, &table.demand.old, growth.uses.len());
        let (rows, length) = (engine.rows.len(), table.demand.strength - 1);
        let (mut starts, mut slots) = (vec![NOBODY; engine.problem.sizes.len()], 1u64);
        for &column in old {
            starts[column] = slots as u32;
            slots += engine.problem.sizes[column] as u64;
        }
        let (pages, tails) = (rows.div_ceil(Chunk::BITS), layout.tails[old.len() - layout.head][layout.tail]);
        let bytes = weigh([
            (pages as u64 * Chunk::BYTES, slots + 64),
            (tails, size_of::<Slots>() as u64),
            (rows as u64, 8 * values as u64),
        ]);
        let pays =
            binomials(old.len(), length)[old.len()] >= MIN_TUPLES_PER_ROW && u32::try_from(slots).is_ok();
        let Some(booking) = pays.then(|| engine.meter.budget.reserve(bytes).ok()).flatten() else {
            return Ok(None);
        };

        let page = |_| Page {
            holders: vec![Chunk::ZERO; slots as usize],
            counts: vec![Chunk::ZERO; u64::BITS as usize],
        };
        let (mut pages, mut bounds): (Vec<Page>, _) =
            ((0..pages).map(page).collect(), vec![0u64; rows * values]);
        for (index, row) in engine.rows.array.rows().enumerate() {
            engine.meter.spend(4 * old.len())?;
            for &column in old.iter().filter(|&&column| row[column] != FREE) {
                let holders = &mut pages[index / Chunk::BITS].holders
                    [starts[column] as usize + usize::from(row[column])];
                holders.0[index % Chunk::BITS / 64] |= 1 << (index % 64);
            }
        }
        for demand in growth.tables.iter().map(|table| &table.demand) {
            let tuples = binomials(demand.old.len(), demand.strength - 1);
            for (row, bounds) in engine.rows.array.rows().zip(bounds.chunks_mut(values)) {
                engine.meter.spend(demand.old.len() + values)?;
                let held = demand.old.iter().filter(|&&column| row[column] != FREE).count();
                bounds.iter_mut().for_each(|bound| *bound += tuples[held]);
            }
        }
        let mut cells = [(0, 0); MAX_STRENGTH - 1];
        let tail = |number| {
            engine.meter.spend(64)?;
            layout.decode_tail(number, &mut cells);
            Ok(std::array::from_fn(|index| if index < layout.tail { slot(&starts, cells[index]) } else { 0 }))
        };
        let tails = (0..tails).map(tail).collect::<Result<_, Stop>>()?;
        Ok(Some(Self { bounds, values, length, starts, tails, pages, batch: Vec::new(), _booking: booking }))
    }

    #[inline(always)]
    pub fn highest(&self, row: usize) -> u64 {
        self.bounds[row * self.values..][..self.values].iter().copied().fold(0, u64::max)
    }

    /// Takes over the gains of the row last scored.
    pub fn tighten(&mut self, growth: &Growth, row: usize) {
        for (value, bound) in self.bounds[row * self.values..][..self.values].iter_mut().enumerate() {
            *bound = growth.gain(value).min(*bound);
        }
    }

    /// Must come before the commit. Allows for what the row last scored covers with `value`.
    #[inline(always)]
    pub fn lower(&mut self, isa: impl Isa, growth: &mut Growth, value: usize) -> Result<(), Stop> {
        let Some(sliced) = growth.tables.last().and_then(|table| table.sliced()) else { return Ok(()) };
        let digits = (u64::BITS - growth.gain(value).leading_zeros()) as usize;
        let (meter, tail) = (&mut growth.engine.meter, sliced.layout().tail);
        sliced.each_met(
            value,
            #[inline(always)]
            |head, first, mut bits| {
                if bits == 0 {
                    return Ok(());
                }
                let mut slots = Slots::default();
                slots[tail..].iter_mut().zip(head).for_each(|(own, &cell)| *own = slot(&self.starts, cell));
                let tails = &self.tails[first..];
                self.batch.extend((0..bits.count_ones()).map(|_| {
                    let tail = tails[bits.trailing_zeros() as usize];
                    bits &= bits - 1;
                    std::array::from_fn::<_, { MAX_STRENGTH - 1 }, _>(|index| tail[index] | slots[index])
                }));
                if self.batch.len() + u64::BITS as usize > BATCH {
                    self.count_batch(isa, meter)
                } else {
                    Ok(())
                }
            },
        )?;
        self.count_batch(isa, meter)?;
        for (index, page) in self.pages.iter_mut().enumerate() {
            for (digit, rows) in page.counts.iter_mut().enumerate().take(digits) {
                for row in isa.ones(std::mem::take(rows)) {
                    let bound = &mut self.bounds[(index * Chunk::BITS + row) * self.values + value];
                    *bound = bound.saturating_sub(1 << digit);
                }
            }
        }
        Ok(())
    }

    fn count_batch(&mut self, isa: impl Isa, meter: &mut Meter) -> Result<(), Stop> {
        self.batch.resize(self.batch.len().next_multiple_of(4), [NOBODY; _]);
        for page in &mut self.pages {
            meter.spend(64 + 8 * self.batch.len())?;
            match self.length {
                1 => page.count::<1>(isa, &self.batch),
                2 => page.count::<2>(isa, &self.batch),
                3 => page.count::<3>(isa, &self.batch),
                4 => page.count::<4>(isa, &self.batch),
                _ => page.count::<5>(isa, &self.batch),
            }
        }
        self.batch.clear();
        Ok(())
    }
}

impl Page {
    /// Adds to each row the number of these tuples that it holds. Four tuples make one carry, and two carries
    /// of one weight wait for each other, so that few additions reach the higher digits.
    fn count<const LENGTH: usize>(&mut self, isa: impl Isa, tuples: &[Slots]) {
        let Self { holders, counts } = self;
        isa.enter(
            #[inline(always)]
            || {
                let (mut ones, mut twos, mut waiting) = (counts[0], counts[1], [Chunk::ZERO; PLANES]);
                let groups = tuples.as_chunks::<4>().0;
                for (index, group) in groups.iter().enumerate() {
                    let mut pairs = [Chunk::ZERO; 2];
                    for (carry, pair) in pairs.iter_mut().zip(group.as_chunks::<2>().0) {
                        let mut rows = [Chunk::ONES; 2];
                        for (rows, slots) in rows.iter_mut().zip(pair) {
                            for &slot in &slots[..LENGTH] {
                                *rows = isa.and(*rows, holders[slot as usize]);
                            }
                        }
                        *carry = add(isa, &mut ones, rows[0], rows[1]);
                    }
                    let (mut carry, last) =
                        (add(isa, &mut twos, pairs[0], pairs[1]), 2 + index.trailing_ones() as usize);
                    for digit in 2..last {
                        carry = add(isa, &mut counts[digit], waiting[digit], carry);
                    }
                    waiting[last] = carry;
                }
                (counts[0], counts[1]) = (ones, twos);
                let mut carry = Chunk::ZERO;
                for (digit, count) in counts.iter_mut().enumerate().skip(2) {
                    let waits = groups.len() >> (digit - 2) & 1 == 1;
                    carry = add(isa, count, if waits { waiting[digit] } else { Chunk::ZERO }, carry);
                    if groups.len() >> (digit - 1) == 0 && !isa.any(carry) {
                        break;
                    }
                }
            },
        );
    }
}

/// Adds two digits to `sum` in every bit, and returns the carry.
#[inline(always)]
fn add(isa: impl Isa, sum: &mut Chunk, left: Chunk, right: Chunk) -> Chunk {
    let odd = isa.xor(left, right);
    let carry = isa.or(isa.and(left, right), isa.and(odd, *sum));
    *sum = isa.xor(*sum, odd);
    carry
}

#[inline(always)]
fn slot(starts: &[u32], (column, value): Cell) -> u32 {
    starts[column] + u32::from(value)
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::budget::Budget;
    use crate::cover::ipo::cpu::{Cpu, dispatch};
    use crate::cover::ipo::engine::Engine;
    use crate::cover::ipo::plan::Demand;
    use crate::cover::ipo::sliced::Layout;
    use crate::cover::ipo::table::{Shape, Table};
    use crate::cover::validity::Validity;
    use crate::cover::{Level, Problem};

    #[test]
    fn with_one_table_and_no_constraint_the_bounds_are_the_gains() {
        let (budget, rng) = (Budget::unlimited(), &mut ChaCha8Rng::seed_from_u64(3));
        let cases = [(2, 600, 2), (3, 70, 9), (4, 30, 3), (5, 20, 2), (6, 14, 5)];
        for (cpu, (strength, column, values)) in
            Cpu::available().collect::<Vec<_>>().into_iter().cycle().zip(cases)
        {
            let sizes = [vec![3], vec![2; column - 1], vec![values]].concat();
            let mut cell = |&size: &usize| {
                if rng.random_ratio(1, 20) { FREE } else { rng.random_range(0..size) as Level }
            };
            let seeds = (0..530).map(|_| sizes.iter().map(&mut cell).collect()).collect();
            let problem = Problem { sizes, strength, seeds, ..Problem::default() };
            let validity = Validity::new(&problem.sizes, &[], &budget).unwrap();
            let mut engine = Engine::new(cpu, &problem, &validity, &budget);
            let demand = Demand { column, old: (0..column).collect(), strength };
            let (mut tables, shape) =
                ([Table::new(&budget).unwrap()], Shape::Sliced(Layout::new(&problem.sizes, &demand)));
            tables[0].reset(&problem.sizes, demand, shape, &mut engine.meter).unwrap();
            let mut growth = Growth::new(&mut engine, &mut tables, column);
            let mut bounds = Bounds::new(&mut growth).unwrap().unwrap();
            dispatch!(cpu, |isa| {
                for row in 0..20 {
                    growth.score(isa, row).unwrap();
                    bounds.lower(isa, &mut growth, row % values).unwrap();
                    growth.commit(isa, row, row % values);
                }
                for row in (0..530).step_by(7) {
                    growth.score(isa, row).unwrap();
                    let gains: Vec<u64> = (0..values).map(|value| growth.gain(value)).collect();
                    assert_eq!(
                        bounds.bounds[row * values..][..values],
                        gains,
                        "strength {strength}, row {row}"
                    );
                }
            });
        }
    }
}
