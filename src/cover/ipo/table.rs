//! The tuples that one demand still lacks, in whichever of three forms scores rows fastest.
//!
//! Invariants: a tuple is only ever struck out, and all forms give a row the same gains. Tuples that the
//! constraints forbid may simply stay, since no row meets them. The form depends on the problem alone.

use super::cpu::{Isa, LANES};
use super::indexed::bytes::{self, Bytes};
use super::indexed::words::{self, Words};
use super::meter::Meter;
use super::plan::Demand;
use super::sliced::{Layout, Sliced};
use crate::budget::{Budget, Reservation, Stop};
use crate::cover::{Level, MAX_STRENGTH};

/// A count for each value of a *bank*: eight values that tables score at once.
pub type Gains = [u64; LANES];

/// A column and its value.
pub type Cell = (usize, Level);

/// Room for the cells of any tuple. That of the new column comes first.
pub type Tuple = [Cell; MAX_STRENGTH];

pub type Visit<'a> = dyn FnMut(&[Tuple], &mut Meter) -> Result<(), Stop> + 'a;

/// Rows between two searches for sets of columns that have no tuple left, at first. Sets that have lasted
/// long finish slowly, so the searches thin out.
const SWEEP_PERIOD: usize = 12;

/// The form and the size of a table, before it is allocated.
pub enum Shape {
    Sliced(Layout),
    Bytes(bytes::Size),
    Words(words::Size),
}

impl Shape {
    pub fn cheapest(sizes: &[usize], demand: &Demand, rows: u64) -> Self {
        let sliced = Self::Sliced(Layout::new(sizes, demand));
        let others = [
            bytes::Size::of(sizes, demand).map(Self::Bytes),
            words::Size::of(sizes, demand).map(Self::Words),
        ];
        others
            .into_iter()
            .flatten()
            .fold(sliced, |best, other| if other.cost(rows) < best.cost(rows) { other } else { best })
    }

    pub fn bytes(&self) -> u64 {
        match self {
            Self::Sliced(layout) => layout.bytes(),
            Self::Bytes(size) => size.bytes(),
            Self::Words(size) => size.bytes(),
        }
    }

    /// Roughly the cycles that so many rows take.
    fn cost(&self, rows: u64) -> u64 {
        match self {
            Self::Sliced(layout) => layout.cost(rows),
            Self::Bytes(size) => size.cost(rows),
            Self::Words(size) => size.cost(rows),
        }
    }
}

#[derive(Default)]
enum Store {
    #[default]
    Empty,
    Sliced(Box<Sliced>),
    Bytes(Bytes),
    Words(Words),
}

pub struct Table {
    pub demand: Demand,
    store: Store,
    /// The steps that scoring a row takes with the sets that are left, and zero when none is.
    work: usize,
    /// How many rows were scored, and at what count the next search is due.
    scored: usize,
    next_sweep: usize,
    booked: u64,
    booking: Reservation,
}

impl Table {
    pub fn new(budget: &Budget) -> Result<Self, Stop> {
        let (demand, store) = (Demand::default(), Store::Empty);
        Ok(Self { demand, store, work: 0, scored: 0, next_sweep: 0, booked: 0, booking: budget.reserve(0)? })
    }

    /// Starts again with every tuple of `demand` uncovered.
    pub fn reset(
        &mut self,
        sizes: &[usize],
        demand: Demand,
        shape: Shape,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        // A sliced table keeps its chunks for the next column, since fresh pages cost more than filling them.
        let kept = match (std::mem::take(&mut self.store), &shape) {
            (Store::Sliced(sliced), Shape::Sliced(_)) => Some(sliced),
            _ => None,
        };
        self.booked = shape.bytes().max(if kept.is_some() { self.booked } else { 0 });
        self.booking.resize(self.booked)?;
        self.store = match shape {
            Shape::Sliced(layout) => {
                let mut sliced = kept.unwrap_or_default();
                sliced.reset(layout, meter)?;
                Store::Sliced(sliced)
            }
            Shape::Bytes(size) => Store::Bytes(Bytes::new(sizes, &demand, &size)),
            Shape::Words(size) => Store::Words(Words::new(sizes, &demand, &size)),
        };
        (self.demand, self.scored) = (demand, 0);
        self.plan_rows();
        Ok(())
    }

    /// It may say so a few rows late.
    #[inline(always)]
    pub fn is_done(&self) -> bool {
        self.work == 0
    }

    pub fn sliced(&self) -> Option<&Sliced> {
        if let Store::Sliced(sliced) = &self.store { Some(sliced) } else { None }
    }

    /// Whether a row takes long enough to be scored by several threads.
    pub fn is_large(&self) -> bool {
        self.sliced().is_some_and(Sliced::is_large)
    }

    /// Adds to `gains` the tuples that the row would cover with each value. False if there are none.
    #[inline(always)]
    pub fn score(
        &mut self,
        isa: impl Isa,
        row: &[Level],
        gains: &mut [Gains],
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        meter.spend(self.work)?;
        if self.scored == self.next_sweep {
            self.sweep(isa);
        }
        self.scored += 1;
        Ok(match &mut self.store {
            Store::Sliced(sliced) => sliced.score(isa, row, gains, meter.budget)?,
            Store::Bytes(bytes) => bytes.score(row, gains),
            Store::Words(words) => words.score(row, &mut gains[0]),
            Store::Empty => false,
        })
    }

    /// Strikes out the tuples that the row last scored has with `value`.
    #[inline(always)]
    pub fn commit(&mut self, isa: impl Isa, value: usize) {
        match &mut self.store {
            Store::Sliced(sliced) => sliced.commit(isa, value),
            Store::Bytes(bytes) => bytes.commit(value),
            Store::Words(words) => words.commit(value),
            Store::Empty => {}
        }
    }

    /// Each search resumes where the last one ended, so all together read a table once.
    pub fn sweep(&mut self, isa: impl Isa) {
        match &mut self.store {
            Store::Sliced(sliced) => sliced.sweep(isa),
            Store::Bytes(bytes) => bytes.sweep(),
            Store::Words(words) => words.sweep(),
            Store::Empty => {}
        }
        self.plan_rows();
    }

    fn plan_rows(&mut self) {
        self.next_sweep = self.scored + self.scored / 16 + SWEEP_PERIOD;
        self.work = match &self.store {
            Store::Sliced(sliced) => sliced.work(),
            Store::Bytes(bytes) => bytes.work(),
            Store::Words(words) => words.work(),
            Store::Empty => 0,
        };
    }

    /// Hands the uncovered tuples to `visit`, some at a time.
    pub fn each_uncovered(
        &self,
        isa: impl Isa,
        meter: &mut Meter,
        visit: &mut Visit<'_>,
    ) -> Result<(), Stop> {
        let mut sink = Sink { tuples: Vec::with_capacity(Sink::BATCH), meter, visit };
        match &self.store {
            Store::Sliced(sliced) => sliced.list(isa, self.demand.column, &mut sink)?,
            Store::Bytes(bytes) => bytes.list(&self.demand, &mut sink)?,
            Store::Words(words) => words.list(&self.demand, &mut sink)?,
            Store::Empty => {}
        }
        sink.flush()
    }
}

/// Collects the tuples that a table lists.
pub struct Sink<'a, 'b> {
    tuples: Vec<Tuple>,
    pub meter: &'a mut Meter<'b>,
    visit: &'a mut Visit<'a>,
}

impl Sink<'_, '_> {
    const BATCH: usize = 64;

    #[inline(always)]
    pub fn push(&mut self, tuple: Tuple) -> Result<(), Stop> {
        self.tuples.push(tuple);
        if self.tuples.len() == Self::BATCH { self.flush() } else { Ok(()) }
    }

    fn flush(&mut self) -> Result<(), Stop> {
        (self.visit)(&self.tuples, self.meter)?;
        self.tuples.clear();
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use itertools::Itertools;
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::cover::FREE;
    use crate::cover::ipo::cpu::{Cpu, Portable, dispatch};

    /// The last column is the new one.
    fn demand(sizes: &[usize], strength: usize) -> Demand {
        Demand { column: sizes.len() - 1, old: (0..sizes.len() - 1).collect(), strength }
    }

    fn table(sizes: &[usize], strength: usize, shape: Shape, meter: &mut Meter) -> Table {
        let mut table = Table::new(meter.budget).unwrap();
        table.reset(sizes, demand(sizes, strength), shape, meter).unwrap();
        table
    }

    fn gains(cpu: Cpu, table: &mut Table, row: &[Level], values: usize, meter: &mut Meter) -> Vec<u64> {
        let mut gains = vec![Gains::default(); values.div_ceil(LANES)];
        let any = dispatch!(cpu, |isa| table.score(isa, row, &mut gains, meter)).unwrap();
        assert_eq!(any, gains.as_flattened().iter().any(|&gain| gain > 0));
        gains.as_flattened()[..values].to_vec()
    }

    /// Feeds random rows to a table and to a plain set of tuples.
    fn check_against_a_set(cpu: Cpu, sizes: &[usize], strength: usize, shape: Shape) {
        let (budget, rng) = (Budget::unlimited(), &mut ChaCha8Rng::seed_from_u64(7));
        let meter = &mut Meter::new(&budget);
        let (mut table, new) = (table(sizes, strength, shape, meter), sizes.len() - 1);
        let sets = || (0..new).combinations(strength - 1).map(|old| [old, vec![new]].concat());
        let cells = |column: usize| (0..sizes[column] as Level).map(move |value| (column, value));
        let mut left: BTreeSet<Vec<Cell>> =
            sets().flat_map(|set| set.into_iter().map(cells).multi_cartesian_product()).collect();
        for _ in 0..40 {
            let cell = |&size: &usize| {
                if rng.random_ratio(1, 12) { FREE } else { rng.random_range(0..size) as Level }
            };
            let row: Vec<Level> = sizes.iter().map(cell).collect();
            let tuples = |value: usize| {
                let cell = |column: usize| (column, if column == new { value as Level } else { row[column] });
                sets().map(|set| set.into_iter().map(cell).collect_vec()).collect_vec()
            };
            let gain = |value| tuples(value).iter().filter(|&tuple| left.contains(tuple)).count() as u64;
            assert_eq!(
                gains(cpu, &mut table, &row, sizes[new], meter),
                (0..sizes[new]).map(gain).collect_vec()
            );
            let value = rng.random_range(0..sizes[new]);
            dispatch!(cpu, |isa| table.commit(isa, value));
            tuples(value).iter().for_each(|tuple| _ = left.remove(tuple));
        }
        let mut listed = Vec::new();
        let mut visit = |tuples: &[Tuple], _: &mut Meter| {
            listed
                .extend(tuples.iter().map(|tuple| tuple[..strength].iter().copied().sorted().collect_vec()));
            Ok(())
        };
        dispatch!(cpu, |isa| table.each_uncovered(isa, meter, &mut visit)).unwrap();
        listed.sort();
        assert_eq!(listed, Vec::from_iter(left), "{sizes:?} at strength {strength}");
    }

    #[test]
    fn all_forms_agree_with_a_plain_set_of_tuples() {
        let cases: [(&[usize], usize); 8] = [
            (&[3], 1),
            (&[150, 70, 2, 19], 2),
            (&[2; 300], 2),
            (&[30, 9, 9, 3, 2, 2, 9], 3),
            (&[70, 30, 20, 20, 10, 2, 2, 4], 3),
            (&[7, 5, 3, 3, 2, 2, 2, 3], 4),
            (&[4, 3, 2, 2, 2, 2, 2, 2, 2, 2], 5),
            (&[5, 4, 3, 2, 2, 2, 2, 2], 6),
        ];
        for ((sizes, strength), cpu) in
            cases.into_iter().zip(Cpu::available().collect_vec().into_iter().cycle())
        {
            let demand = demand(sizes, strength);
            let (bytes, words) = (bytes::Size::of(sizes, &demand).unwrap(), words::Size::of(sizes, &demand));
            assert_eq!(words.is_some(), strength > 1 && sizes[demand.column] <= 4);
            for shape in [Shape::Sliced(Layout::new(sizes, &demand)), Shape::Bytes(bytes)]
                .into_iter()
                .chain(words.map(Shape::Words))
            {
                check_against_a_set(cpu, sizes, strength, shape);
            }
        }
    }

    #[test]
    fn threads_share_the_rows_of_a_large_table() {
        let sizes = [2; 81];
        let sets_of_four = |columns: u64| columns * (columns - 1) * (columns - 2) * (columns - 3) / 24;
        for threads in [1, 3] {
            rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
                let budget = Budget::unlimited();
                let meter = &mut Meter::new(&budget);
                let mut table = table(&sizes, 5, Shape::cheapest(&sizes, &demand(&sizes, 5), 100), meter);
                assert_eq!(table.is_large(), threads > 1);
                let (all, mut row) = (sets_of_four(80), [0; 81]);
                assert_eq!(gains(Cpu::best(), &mut table, &row, 2, meter), [all, all]);
                table.commit(Portable, 1);
                table.sweep(Portable);
                row[30..50].fill(1);
                assert_eq!(gains(Cpu::best(), &mut table, &row, 2, meter), [all, all - sets_of_four(60)]);
            });
        }
    }
}
