//! The value of every slot in `N` lanes.

use super::rows::{self, Row};
use super::{Lanes, each};
use crate::ir::text::Texts;
use crate::ir::{Kind, Program, Slot};

#[derive(Clone, Debug)]
pub struct State<const N: usize> {
    /// By slot. A BOOL uses only this, and any other kind only its row.
    pub bits: Vec<Lanes>,
    /// Row after row, from `first` on, where a cache line starts. The last row is spare.
    cells: Vec<i64>,
    first: usize,
    pub texts: Texts,
}

impl<const N: usize> State<N> {
    pub fn new(program: &Program, texts: Texts) -> Self {
        const LINE: usize = 64;
        let cells = vec![0; (program.slots.len() + 1) * N + LINE / size_of::<i64>()];
        let first = cells.as_ptr().addr().wrapping_neg() % LINE / size_of::<i64>();
        let mut state = Self { bits: vec![0; program.slots.len()], cells, first, texts };
        for (slot, info) in (0..).map(Slot).zip(&program.slots) {
            state.fill(slot, info.kind, info.initial, Lanes::MAX);
        }
        state
    }

    /// The bits and the rows, which an operation can then borrow apart.
    #[inline(always)]
    pub fn parts(&mut self) -> (&mut [Lanes], &mut [Row<N>]) {
        let count = self.bits.len() + 1;
        (&mut self.bits, &mut self.cells[self.first..].as_chunks_mut().0[..count])
    }

    #[inline(always)]
    pub fn row(&self, slot: Slot) -> &Row<N> {
        &self.cells[self.first..].as_chunks().0[slot.index()]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, slot: Slot) -> &mut Row<N> {
        &mut self.cells[self.first..].as_chunks_mut().0[slot.index()]
    }

    #[inline(always)]
    pub fn get(&self, slot: Slot, kind: Kind, lane: usize) -> i64 {
        if kind == Kind::Bool { (self.bits[slot.index()] >> lane & 1) as i64 } else { self.row(slot)[lane] }
    }

    #[inline(always)]
    pub fn set(&mut self, slot: Slot, kind: Kind, lane: usize, value: i64) {
        if kind == Kind::Bool {
            self.set_bits(slot, (value as Lanes) << lane, 1 << lane);
        } else {
            self.row_mut(slot)[lane] = value;
        }
    }

    #[inline(always)]
    pub fn set_bits(&mut self, slot: Slot, bits: Lanes, lanes: Lanes) {
        merge_bits(&mut self.bits[slot.index()], bits, lanes);
    }

    pub fn fill(&mut self, slot: Slot, kind: Kind, value: i64, lanes: Lanes) {
        match kind {
            Kind::Bool => self.set_bits(slot, (value as Lanes).wrapping_neg(), lanes),
            _ if lanes == Lanes::MAX => self.row_mut(slot).fill(value),
            _ if lanes.count_ones() <= 8 => each(lanes).for_each(|lane| self.row_mut(slot)[lane] = value),
            _ => rows::merge(lanes, self.row_mut(slot), &[value; N]),
        }
    }

    /// Drops the texts that no slot holds any more, except those of `kept`, whose indices stay.
    pub fn forget_texts(&mut self, program: &Program, kept: &Texts) {
        let old = std::mem::replace(&mut self.texts, kept.clone());
        for (slot, _) in (0..).map(Slot).zip(&program.slots).filter(|(_, info)| info.kind == Kind::Text) {
            for lane in 0..N {
                let text = old.get(self.row(slot)[lane]);
                self.row_mut(slot)[lane] = self.texts.intern(text);
            }
        }
    }
}

#[inline(always)]
pub fn merge_bits(held: &mut Lanes, bits: Lanes, lanes: Lanes) {
    *held ^= (*held ^ bits) & lanes;
}
