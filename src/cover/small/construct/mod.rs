//! Known constructions, fitted to the largest columns of a problem.
//!
//! A construction is only a draft: it may lack columns, values and tuples, and IPOG adds those. So no
//! result is wrong because a construction does not apply.
//!
//! Every array is computed from the problem's shape; none is looked up. `q` is a prime power from t to 256.
//!
//! | Construction | Suits | Rows |
//! |---|---|---|
//! | Orthogonal array | Up to q + 1 columns of about q values | q^t |
//! | Product of those | t = 2, up to q^n + 1 such columns | n(q² - q) + q |
//! | Covering perfect hash family | t > 2, more columns than one array has | n(q^t - q^s) + q^s, s shared |
//! | Cyclic array | t = 2, up to 64 columns of v values, f of them fixed | About columns × (v - f) |
//! | Kleitman-Spencer | t = 2, Booleans | The fewest possible: 10 for up to 126 |
//! | Paley matrix, with Roux's doubling at t = 3 | t > 2, Booleans | 12 for 11 at t = 3; 68 for 67 at t = 4 |
//! | Check digit | t + 1 columns of any sizes | The product of the t largest |
//!
//! A first column with more values than a construction has gets further copies of it. Beside a few large
//! columns, a Boolean array of lower strength is stacked once for each of their tuples.

mod binary;
mod cyclic;
mod field;
mod linear;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;

use itertools::{Itertools, izip};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::budget::{Budget, Stop};
use crate::cover::measure::demands;
use crate::cover::validity::Validity;
use crate::cover::{Array, FREE, Level, Problem};
use cyclic::Starter;
use field::{Field, MAX_ORDER, prime_base};
use linear::{Family, MAX_BLOCKS, Shape};

/// Longer starters lose to products of orthogonal arrays.
const MAX_STARTER: usize = 64;

/// A counted allowance for a search.
pub struct Effort<'a> {
    work: u64,
    random: ChaCha8Rng,
    budget: &'a Budget,
}

impl<'a> Effort<'a> {
    pub fn new(work: u64, seed: u64, budget: &'a Budget) -> Self {
        Self { work, random: ChaCha8Rng::seed_from_u64(seed), budget }
    }

    fn spend(&mut self, work: usize) {
        self.work = self.work.saturating_sub(work as u64);
    }

    fn remains(&self) -> bool {
        self.work > 0 && self.budget.check().is_ok()
    }

    /// Lets `search` use one in `parts` of what is left.
    fn share<T>(&mut self, parts: u64, search: impl FnOnce(&mut Self) -> T) -> T {
        let kept = self.work - self.work / parts;
        self.work -= kept;
        let found = search(self);
        self.work += kept;
        found
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    CheckDigit,
    KleitmanSpencer,
    Paley,
    Cyclic,
    Orthogonal,
    Product,
    HashFamily,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::CheckDigit => "check digit",
            Self::KleitmanSpencer => "Kleitman-Spencer array",
            Self::Paley => "Paley matrix",
            Self::Cyclic => "cyclic array",
            Self::Orthogonal => "orthogonal array",
            Self::Product => "product of orthogonal arrays",
            Self::HashFamily => "covering perfect hash family",
        }
    }

    /// Whether more effort may find a smaller one.
    pub fn is_searched(self) -> bool {
        matches!(self, Self::Cyclic | Self::HashFamily)
    }
}

/// Rows for the first columns of a [`Target`].
pub struct Draft {
    pub kind: Kind,
    rows: Array,
    /// The number of values in its first column.
    order: usize,
}

/// The demand that needs the most rows, with its columns by falling size.
pub struct Target {
    strength: usize,
    columns: Vec<usize>,
    /// For each of `columns`, the values that some valid row holds.
    values: Vec<Vec<Level>>,
}

impl Target {
    pub fn new(problem: &Problem, validity: &Validity) -> Option<Self> {
        let alive = |&column: &usize| -> Vec<Level> {
            (0..problem.sizes[column] as Level).filter(|&value| validity.is_alive(column, value)).collect()
        };
        let targets = demands(problem).into_iter().map(|mut demand| {
            demand.columns.sort_by_cached_key(|column| Reverse(alive(column).len()));
            demand.columns.retain(|column| alive(column).len() > 1);
            let values = demand.columns.iter().map(alive).collect();
            Self { strength: demand.strength, columns: demand.columns, values }
        });
        let target = targets.max_by_key(|target| (target.product(), target.columns.len()))?;
        (2..target.columns.len()).contains(&target.strength).then_some(target)
    }

    fn sizes(&self) -> impl Iterator<Item = usize> {
        self.values.iter().map(Vec::len)
    }

    fn product(&self) -> usize {
        self.sizes().take(self.strength).fold(1, usize::saturating_mul)
    }

    /// Drafts of fewer than `limit` rows, the likeliest first. A stop only makes them fewer.
    pub fn drafts(&self, limit: usize, effort: &mut Effort) -> Vec<Draft> {
        let mut drafts = Vec::new();
        self.collect(limit, effort, &mut drafts);
        drafts.retain(|draft| self.is_useful(draft.rows.len(), draft.order, limit));
        drafts.sort_by_key(|draft| Reverse(draft.rows.width()));
        drafts
    }

    /// A draft that is far below the limit leaves too much to IPOG to change the result.
    fn is_useful(&self, rows: usize, order: usize, limit: usize) -> bool {
        (limit / 3..limit).contains(&self.rows_for(rows, order))
    }

    /// The rows that a draft grows to when it is repeated for the further values of the first column.
    fn rows_for(&self, rows: usize, order: usize) -> usize {
        rows.saturating_mul(self.values[0].len().max(order)) / order
    }

    fn collect(&self, limit: usize, effort: &mut Effort, drafts: &mut Vec<Draft>) {
        if self.is_useful(self.product(), self.values[0].len(), limit) {
            drafts.push(self.check_digit());
        }
        let (second, typical) = (self.values[1].len(), self.values[self.strength - 1].len());
        self.binary(limit, effort, drafts);
        if self.strength == 2 && second > 3 {
            self.cyclic(limit, effort, drafts);
        }
        let is_order = |&order: &usize| prime_base(order).is_some();
        let below = (3..typical.min(MAX_ORDER)).rev().find(is_order).filter(|_| !is_order(&typical));
        let above = (typical.max(3)..=MAX_ORDER).filter(is_order).take(3);
        let fits = |&order: &usize| self.rows_for(order.saturating_pow(self.strength as u32), order) < limit;
        for field in above.chain(below).filter(fits).filter_map(Field::new) {
            self.linear(&field, limit, effort, drafts);
        }
    }

    /// The product of the first columns, with their sum in the next.
    fn check_digit(&self) -> Draft {
        let mut rows = Array::new(self.strength + 1);
        for mut number in 0..self.product() {
            let (row, mut sum) = (rows.push_filled(0), 0);
            for (cell, size) in row.iter_mut().zip(self.sizes()).take(self.strength) {
                (*cell, sum, number) = ((number % size) as Level, sum + number % size, number / size);
            }
            row[self.strength] = (sum % self.values[self.strength].len()) as Level;
        }
        Draft { kind: Kind::CheckDigit, rows, order: self.values[0].len() }
    }

    /// A binary array for each tuple of the first columns, of the strength that is left. Each copy is
    /// shuffled, so that together they cover most tuples of higher strength too.
    fn binary(&self, limit: usize, effort: &mut Effort, drafts: &mut Vec<Draft>) {
        let large = self.sizes().take_while(|&size| size > 2).count();
        let mut places: Vec<usize> = (large..self.columns.len()).collect();
        for outer in (large.min(1)..=large.min(self.strength - 2)).rev() {
            let copies = self.sizes().take(outer).fold(1, usize::saturating_mul);
            let (kind, block) = match self.strength - outer {
                strength if strength >= places.len() => continue,
                2 => (Kind::KleitmanSpencer, Some(binary::pairwise(places.len()))),
                3 => (Kind::Paley, binary::doubled_paley(places.len(), effort)),
                strength => (Kind::Paley, binary::paley(strength, places.len(), limit / copies, effort)),
            };
            let Some(block) = block.filter(|block| block.len().saturating_mul(copies) < limit) else {
                continue;
            };
            let mut rows = Array::new(self.columns.len());
            for tuple in self.sizes().take(outer).map(|size| 0..size as Level).multi_cartesian_product() {
                places.shuffle(&mut effort.random);
                let flips: Vec<Level> = places.iter().map(|_| effort.random.random_range(0..2)).collect();
                for cells in block.rows() {
                    let row = rows.push_filled(FREE);
                    row[..outer].copy_from_slice(&tuple);
                    izip!(&places, cells, &flips).for_each(|(&place, cell, flip)| row[place] = cell ^ flip);
                }
            }
            drafts.push(Draft { kind, rows, order: self.values[0].len() });
        }
    }

    /// Each further fixed value saves a row for each column, and makes a starter harder to find.
    fn cyclic(&self, mut limit: usize, effort: &mut Effort, drafts: &mut Vec<Draft>) {
        let order = self.values[1].len();
        let width = self.sizes().take_while(|&size| 4 * size > 3 * order).count();
        let mut best = None;
        for fixed in (1..=order / 2).filter(|_| width > 4) {
            let rows = |length: usize| self.rows_for(length * (order - fixed) + 2 * fixed * fixed - 1, order);
            let mut lengths = (width.max(order + 2 * fixed)..=MAX_STARTER).take(3);
            while let Some(length) = lengths.next().filter(|&length| rows(length) < limit) {
                let found = effort.share(3, |effort| Starter::search(order - fixed, fixed, length, effort));
                if let Some(starter) = found {
                    (limit, best) = (rows(length), Some(starter));
                }
            }
        }
        drafts.extend(best.map(|starter| Draft { kind: Kind::Cyclic, rows: starter.rows(width), order }));
    }

    /// An orthogonal array, the smallest family that has all large columns, and the next smaller one.
    fn linear(&self, field: &Field, limit: usize, effort: &mut Effort, drafts: &mut Vec<Draft>) {
        let (strength, order) = (self.strength, field.order);
        let width = self.sizes().take_while(|&size| 2 * size > order && size > 2).count();
        let mut add = |kind, family: &Family| {
            if family.width() > strength + 1 {
                drafts.push(Draft { kind, rows: family.rows(), order });
            }
        };
        if strength <= order {
            let family = Family::orthogonal(field, strength, width);
            add(Kind::Orthogonal, &family);
            if family.width() == width {
                return;
            }
        }
        let shapes = itertools::iproduct!(2..=MAX_BLOCKS, 0..strength)
            .filter(|&(_, shared)| shared == 1 || strength > 2 && (shared == 0 || shared + 2 >= strength))
            .map(|(blocks, shared)| Shape { strength, blocks, shared });
        let mut shapes: Vec<Shape> =
            shapes.filter(|shape| self.is_useful(shape.rows(order), order, limit)).collect();
        shapes.sort_by_key(|shape| Reverse(shape.rows(order)));
        let (mut whole, mut partial, mut most_shared) = (None, None::<Family>, strength);
        for shape in shapes.into_iter().filter(|_| width > strength + 1) {
            if shape.shared > most_shared {
                continue;
            }
            let family = match strength {
                2 => Family::pairwise(field, shape.blocks, width),
                _ => effort.share(2, |effort| Family::search(field, shape, width, effort)),
            };
            if family.width() == width {
                (whole, partial) = (Some(family), None);
                continue;
            }
            if partial.as_ref().is_none_or(|partial| partial.width() <= family.width()) {
                partial = Some(family);
            }
            // What fails with more blocks will fail with fewer, unless they share less.
            let Some(less) = shape.shared.checked_sub(1) else { break };
            most_shared = less;
        }
        let kind = if strength == 2 { Kind::Product } else { Kind::HashFamily };
        whole.iter().chain(&partial).for_each(|family| add(kind, family));
    }

    /// The draft as seed rows of the problem. Cells are `FREE` where it has no value or a forbidden one.
    pub fn seeds(
        &self,
        draft: &Draft,
        width: usize,
        validity: &Validity,
        budget: &Budget,
    ) -> Result<Vec<Vec<Level>>, Stop> {
        let mut seeds = Vec::new();
        for offset in (0..self.values[0].len()).step_by(draft.order) {
            for cells in draft.rows.rows() {
                if seeds.len() % 64 == 0 {
                    budget.check()?;
                }
                if offset > 0 && offset + usize::from(cells[0]) >= self.values[0].len() {
                    continue;
                }
                let mut row = vec![FREE; width];
                for (place, (&column, &cell)) in self.columns.iter().zip(cells).enumerate() {
                    let index = usize::from(cell) + if place == 0 { offset } else { 0 };
                    row[column] = self.values[place].get(index).copied().unwrap_or(FREE);
                    if !validity.allows_at(&row, column) {
                        row[column] = FREE;
                    }
                }
                if row.iter().filter(|&&cell| cell != FREE).count() >= self.strength {
                    seeds.push(row);
                }
            }
        }
        Ok(seeds)
    }
}
