//! A table that indexes all old columns of a tuple but the last, its *tail*, which picks a bit of a word.
//!
//! An entry has a word for each new value. The old columns are cut into *segments* whose values fit a word,
//! and each segment has entries of its own.

use std::ops::Range;

use super::places::{self, Places};
use super::{LIFETIME, MAX_BYTES};
use crate::budget::Stop;
use crate::cover::ipo::count::{next_combination, running_counts, weigh};
use crate::cover::ipo::plan::Demand;
use crate::cover::ipo::table::{Gains, Sink, Tuple};
use crate::cover::{FREE, Level, MAX_STRENGTH};

const BITS: usize = u64::BITS as usize;
const MAX_VALUES: usize = 4;

/// With more, a sliced table was measured to be faster.
const MAX_SETS: u64 = 512;

pub struct Size {
    /// Positions among the old columns.
    segments: Vec<Range<usize>>,
    sets: u64,
    entries: u64,
    values: u64,
    columns: usize,
}

impl Size {
    /// `None` if the demand does not fit this form.
    pub fn of(sizes: &[usize], demand: &Demand) -> Option<Self> {
        let (head, values) = (demand.strength.checked_sub(2)?, sizes[demand.column]);
        let old = demand.old.iter().map(|&column| sizes[column] as u64);
        let largest = old.clone().take(head).fold(1, u64::saturating_mul);
        if values > MAX_VALUES || largest > places::MAX_TUPLES || sizes[demand.old[head]] > BITS {
            return None;
        }
        let sets = running_counts::<{ MAX_STRENGTH - 1 }>(old.clone().map(|_| 1));
        let entries = running_counts::<{ MAX_STRENGTH - 1 }>(old);
        let mut size = Self {
            segments: Vec::new(),
            sets: 0,
            entries: 0,
            values: values as u64,
            columns: demand.old.len(),
        };
        let mut end = demand.old.len();
        while end > head {
            let (mut start, mut bits) = (end, 0);
            while start > head && bits + sizes[demand.old[start - 1]] <= BITS {
                (start, bits) = (start - 1, bits + sizes[demand.old[start - 1]]);
            }
            size.segments.push(start..end);
            size.sets = size.sets.saturating_add(sets[end - 1][head]);
            size.entries = size.entries.saturating_add(entries[end - 1][head]);
            end = start;
        }
        (size.sets <= MAX_SETS && size.bytes() <= MAX_BYTES).then_some(size)
    }

    pub fn bytes(&self) -> u64 {
        let entry = self.values * size_of::<u64>() as u64;
        weigh([(self.entries, entry), (self.sets, entry + places::SET_BYTES)])
    }

    /// Roughly the cycles that so many rows take.
    pub fn cost(&self, rows: u64) -> u64 {
        let visits = self.sets.saturating_mul(rows).min(self.entries * self.values * 3 * LIFETIME);
        let per_row = 2 * self.columns as u64 + 20 * self.segments.len() as u64;
        weigh([(visits, 1 + 2 * self.values + places::cost(self.columns)), (self.sets, 300), (rows, per_row)])
    }
}

struct Segment {
    /// Each column, with the bit of its first value. The last column has the lowest bits.
    tails: Vec<(usize, u32)>,
    places: Places,
    /// The tails of the row last scored.
    mask: u64,
}

pub struct Words {
    segments: Vec<Segment>,
    words: Vec<u64>,
    values: usize,
}

impl Words {
    pub fn new(sizes: &[usize], demand: &Demand, size: &Size) -> Self {
        let (old, values) = (&demand.old, size.values as usize);
        let mut words = super::buffer((size.entries + size.sets) as usize * values);
        let segment = |range: &Range<usize>| {
            // For each count of the segment's last columns, their bits.
            let mut bits = vec![0];
            old[range.clone()]
                .iter()
                .rev()
                .for_each(|&column| bits.push(bits[bits.len() - 1] + sizes[column] as u32));
            let tails = old[range.clone()].iter().rev().copied().zip(bits.iter().copied()).collect();
            let (mut places, mut head): (_, Vec<usize>) =
                (Places::default(), (0..demand.strength - 2).collect());
            loop {
                let later = range.end - head.last().map_or(0, |last| last + 1).max(range.start);
                let entries =
                    places.add(words.len() / values, head.iter().map(|&position| old[position]), sizes);
                words.resize(words.len() + entries * values, u64::MAX >> (u64::BITS - bits[later]));
                words.resize(words.len() + values, 0);
                if !next_combination(&mut head, range.end - 1) {
                    places.make_batches();
                    return Segment { tails, places, mask: 0 };
                }
            }
        };
        Self { segments: size.segments.iter().map(segment).collect(), words, values }
    }

    #[inline(always)]
    pub fn score(&mut self, row: &[Level], gains: &mut Gains) -> bool {
        match self.values {
            2 => self.score_values::<2>(row, gains),
            3 => self.score_values::<3>(row, gains),
            _ => self.score_values::<MAX_VALUES>(row, gains),
        }
    }

    #[inline(always)]
    fn score_values<const VALUES: usize>(&mut self, row: &[Level], gains: &mut Gains) -> bool {
        let (entries, mut counts) = (self.words.as_chunks::<VALUES>().0, [0; VALUES]);
        for segment in &mut self.segments {
            segment.places.locate(row);
            let mut mask = 0;
            for &(column, first) in &segment.tails {
                let value = row[column];
                mask |= u64::from(value != FREE).wrapping_shl(first + u32::from(value));
            }
            segment.mask = mask;
            for &place in segment.places.met() {
                for (count, word) in counts.iter_mut().zip(entries[place as usize]) {
                    *count += u64::from((word & mask).count_ones());
                }
            }
        }
        let mut any = 0;
        for (gain, count) in gains.iter_mut().zip(counts) {
            *gain += count;
            any |= count;
        }
        any != 0
    }

    #[inline(always)]
    pub fn commit(&mut self, value: usize) {
        let (words, values) = (&mut self.words[value..], self.values);
        for segment in &self.segments {
            let others = !segment.mask;
            for &place in segment.places.met() {
                words[place as usize * values] &= others;
            }
        }
    }

    pub fn sweep(&mut self) {
        let (words, values) = (&self.words, self.values);
        for segment in &mut self.segments {
            segment.places.sweep(|open| {
                let empty = words[open.start * values..open.end * values]
                    .iter()
                    .take_while(|&&word| word == 0)
                    .count();
                (empty as u32 / values as u32) as usize
            });
        }
        self.segments.retain(|segment| !segment.places.sets.is_empty());
    }

    pub fn work(&self) -> usize {
        self.segments.iter().map(|segment| 2 * segment.places.work() + segment.tails.len()).sum()
    }

    pub fn list(&self, demand: &Demand, sink: &mut Sink) -> Result<(), Stop> {
        let (mut tuple, last): (Tuple, _) = ([(demand.column, 0); MAX_STRENGTH], demand.strength - 1);
        for Segment { tails, places, .. } in self.segments.iter().rev() {
            for set in &places.sets {
                let (start, end) = (set.open().start * self.values, set.open().end * self.values);
                sink.meter.spend(1 + end - start)?;
                for (at, &(mut word)) in
                    (start..).zip(&self.words[start..end]).filter(|(_, word)| **word != 0)
                {
                    tuple[0].1 = (at % self.values) as Level;
                    set.decode(at / self.values, &mut tuple[1..last]);
                    while word != 0 {
                        let bit = word.trailing_zeros();
                        let (column, first) = tails[tails.partition_point(|&(_, first)| first <= bit) - 1];
                        tuple[last] = (column, (bit - first) as Level);
                        sink.push(tuple)?;
                        word &= word - 1;
                    }
                }
            }
        }
        Ok(())
    }
}
