//! Pairwise arrays that grow from one row (a cover starter; Meagher and Stevens).
//!
//! The row is rotated through all columns, and each rotation has its values counted up in a ring. A few
//! values stay fixed; pairs of those are left for the caller to cover.

use rand::RngExt;

use super::Effort;
use crate::cover::{Array, Level};

pub struct Starter {
    /// Values below `ring` move, and the others are fixed.
    ring: usize,
    fixed: usize,
    cells: Vec<usize>,
    /// By distance, then by kind: the pairs of cells. A kind is a difference in the ring, or a fixed
    /// value on the left or the right. The last kind is for two fixed values, and is never missing.
    counts: Vec<u32>,
    missing: usize,
}

impl Starter {
    /// A row of `length` cells that shows every kind of pair at every distance, by tabu search.
    pub fn search(ring: usize, fixed: usize, length: usize, effort: &mut Effort) -> Option<Self> {
        let kinds = ring + 2 * fixed;
        let cells = (0..length).map(|_| effort.random.random_range(0..ring + fixed)).collect();
        let counts = (0..length * (kinds + 1)).map(|at| u32::from(at % (kinds + 1) == kinds)).collect();
        let mut starter = Self { ring, fixed, cells, counts, missing: (length - 1) * kinds };
        for (left, distance) in itertools::iproduct!(0..length, 1..length) {
            starter.count(left, (left + distance) % length, true);
        }
        let mut resting_until = vec![0; length];
        for step in 0.. {
            if starter.missing == 0 || !effort.remains() {
                break;
            }
            let (first, mut best) = (effort.random.random_range(0..length), (usize::MAX, 0, 0));
            for place in (first..length).chain(0..first).filter(|&place| resting_until[place] <= step) {
                starter.count_cell(place, false);
                for value in (0..ring + fixed).filter(|&value| value != starter.cells[place]) {
                    let missing = starter.missing - starter.gain(place, value);
                    if missing < best.0 {
                        best = (missing, place, value);
                    }
                }
                starter.count_cell(place, true);
            }
            effort.spend(3 * length * length * (ring + fixed + 8));
            let (_, place, value) = best;
            starter.count_cell(place, false);
            starter.cells[place] = value;
            starter.count_cell(place, true);
            resting_until[place] = step + 2 + effort.random.random_range(0..3);
        }
        (starter.missing == 0).then_some(starter)
    }

    pub fn rows(&self, width: usize) -> Array {
        let mut rows = Array::new(width);
        for (turn, shift) in itertools::iproduct!(0..self.cells.len(), 0..self.ring) {
            for (cell, &value) in rows.push_filled(0).iter_mut().zip(self.cells.iter().cycle().skip(turn)) {
                *cell = if value < self.ring { (value + shift) % self.ring } else { value } as Level;
            }
        }
        rows
    }

    /// Where a pair of places with these values is counted.
    fn counter(&self, (left, from): (usize, usize), (right, to): (usize, usize)) -> usize {
        let around =
            |from: usize, to: usize, size: usize| if to < from { to + size - from } else { to - from };
        let kinds = self.ring + 2 * self.fixed;
        let kind = match (from < self.ring, to < self.ring) {
            (true, true) => around(from, to, self.ring),
            (false, true) => from,
            (true, false) => to + self.fixed,
            (false, false) => kinds,
        };
        around(left, right, self.cells.len()) * (kinds + 1) + kind
    }

    fn count(&mut self, left: usize, right: usize, present: bool) {
        let at = self.counter((left, self.cells[left]), (right, self.cells[right]));
        self.missing -= usize::from(self.counts[at] == 0);
        self.counts[at] = if present { self.counts[at] + 1 } else { self.counts[at] - 1 };
        self.missing += usize::from(self.counts[at] == 0);
    }

    fn count_cell(&mut self, place: usize, present: bool) {
        for other in (0..self.cells.len()).filter(|&other| other != place) {
            self.count(place, other, present);
            self.count(other, place, present);
        }
    }

    /// About how many missing kinds a value would bring. Each pair also counts in its mirror image.
    fn gain(&self, place: usize, value: usize) -> usize {
        let others = self.cells.iter().copied().enumerate().filter(|&(other, _)| other != place);
        let brought = others.filter(|&other| self.counts[self.counter((place, value), other)] == 0);
        (2 * brought.count()).min(self.missing)
    }
}
