//! A table with one byte for each tuple of old values, and in it a bit for each new value still uncovered.
//!
//! Beyond eight values the table repeats, as a further bank.

use super::places::{self, Places};
use super::{LIFETIME, MAX_BYTES};
use crate::budget::Stop;
use crate::cover::ipo::count::{next_combination, tuples, weigh};
use crate::cover::ipo::cpu::LANES;
use crate::cover::ipo::plan::Demand;
use crate::cover::ipo::table::{Gains, Sink, Tuple};
use crate::cover::{Level, MAX_STRENGTH};

/// Each bit of a byte as a byte of its own, so that one addition counts eight values.
static SPREAD: [u64; 256] = {
    let (mut spread, mut byte) = ([0; 256], 1);
    while byte < 256 {
        spread[byte] = spread[byte / 2] << 8 | (byte % 2) as u64;
        byte += 1;
    }
    spread
};

pub struct Size {
    sets: u64,
    /// Of old values.
    tuples: u64,
    values: u64,
    columns: usize,
}

impl Size {
    /// `None` if the demand is too large for this form.
    pub fn of(sizes: &[usize], demand: &Demand) -> Option<Self> {
        let (old, length) = (demand.old.iter().map(|&column| sizes[column] as u64), demand.strength - 1);
        let largest = old.clone().take(length).fold(1, u64::saturating_mul);
        let (sets, tuples) = (tuples(old.clone().map(|_| 1), length), tuples(old, length));
        let size = Self { sets, tuples, values: sizes[demand.column] as u64, columns: demand.old.len() };
        (largest <= places::MAX_TUPLES && size.bytes() <= MAX_BYTES).then_some(size)
    }

    fn banks(&self) -> u64 {
        self.values.div_ceil(LANES as u64)
    }

    pub fn bytes(&self) -> u64 {
        weigh([(self.tuples, self.banks()), (self.sets, self.banks() + places::SET_BYTES)])
    }

    /// Roughly the cycles that so many rows take.
    pub fn cost(&self, rows: u64) -> u64 {
        let visits = self.sets.saturating_mul(rows).min(self.tuples * self.values * LIFETIME);
        weigh([(visits, 4 * self.banks() + places::cost(self.columns)), (self.sets, 300), (rows, 20)])
    }
}

pub struct Bytes {
    places: Places,
    cells: Vec<u8>,
    bank_len: usize,
}

impl Bytes {
    pub fn new(sizes: &[usize], demand: &Demand, size: &Size) -> Self {
        let bank_len = (size.tuples + size.sets) as usize;
        let mut cells = super::buffer(bank_len * size.banks() as usize);
        for first in (0..size.values as usize).step_by(LANES) {
            let values = (size.values as usize - first).min(LANES);
            cells.resize(cells.len() + bank_len, u8::MAX >> (LANES - values));
        }
        let (mut places, mut start) = (Places::default(), 0);
        let mut positions: Vec<usize> = (0..demand.strength - 1).collect();
        loop {
            start += places.add(start, positions.iter().map(|&position| demand.old[position]), sizes) + 1;
            cells[start - 1..].iter_mut().step_by(bank_len).for_each(|cell| *cell = 0);
            if !next_combination(&mut positions, demand.old.len()) {
                places.make_batches();
                return Self { places, cells, bank_len };
            }
        }
    }

    #[inline(always)]
    pub fn score(&mut self, row: &[Level], gains: &mut [Gains]) -> bool {
        self.places.locate(row);
        let mut any = false;
        for (bank, gains) in gains.iter_mut().enumerate() {
            let cells = &self.cells[bank * self.bank_len..];
            let spread = |place: u32| SPREAD[usize::from(cells[place as usize])];
            for places in self.places.met().chunks(u8::MAX.into()) {
                let (mut counts, (fours, rest)) = (0, places.as_chunks::<4>());
                for &[first, second, third, fourth] in fours {
                    counts += spread(first) + spread(second) + spread(third) + spread(fourth);
                }
                for &place in rest {
                    counts += spread(place);
                }
                any |= counts != 0;
                for (gain, count) in gains.iter_mut().zip(counts.to_le_bytes()) {
                    *gain += u64::from(count);
                }
            }
        }
        any
    }

    #[inline(always)]
    pub fn commit(&mut self, value: usize) {
        let (cells, others) = (&mut self.cells[value / LANES * self.bank_len..], !(1 << (value % LANES)));
        let (fours, rest) = self.places.met().as_chunks::<4>();
        for four in fours {
            for &place in four {
                cells[place as usize] &= others;
            }
        }
        for &place in rest {
            cells[place as usize] &= others;
        }
    }

    pub fn sweep(&mut self) {
        self.places.sweep(|open| {
            let banks = self.cells.chunks(self.bank_len);
            banks.fold(open.len(), |count, bank| leading_zeros(&bank[open.start..][..count]))
        });
    }

    pub fn work(&self) -> usize {
        self.places.work() * (self.cells.len() / self.bank_len)
    }

    /// The last sets go first, which was measured to give slightly fewer rows.
    pub fn list(&self, demand: &Demand, sink: &mut Sink) -> Result<(), Stop> {
        let mut tuple: Tuple = [(demand.column, 0); MAX_STRENGTH];
        for set in self.places.sets.iter().rev() {
            for (bank, cells) in self.cells.chunks(self.bank_len).enumerate() {
                let (mut place, cells) = (set.open().start, &cells[..set.open().end]);
                sink.meter.spend(1 + cells.len() - place)?;
                loop {
                    place += leading_zeros(&cells[place..]);
                    let Some(&(mut values)) = cells.get(place) else { break };
                    set.decode(place, &mut tuple[1..demand.strength]);
                    while values != 0 {
                        tuple[0].1 = (bank * LANES) as Level + values.trailing_zeros() as Level;
                        sink.push(tuple)?;
                        values &= values - 1;
                    }
                    place += 1;
                }
            }
        }
        Ok(())
    }
}

/// How many bytes are zero before the first that is not.
#[inline(always)]
fn leading_zeros(bytes: &[u8]) -> usize {
    let (words, rest) = bytes.as_chunks::<8>();
    match words.iter().position(|word| *word != [0; 8]) {
        Some(index) => 8 * index + u64::from_le_bytes(words[index]).trailing_zeros() as usize / 8,
        None => 8 * words.len() + rest.iter().take_while(|&&byte| byte == 0).count(),
    }
}
