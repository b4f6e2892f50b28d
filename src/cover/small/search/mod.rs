//! Drops one row of a complete cover after another, and closes the gaps by weighted tabu search.
//!
//! A step takes a tuple that no row covers, and changes the cell that covers it at the least loss.
//! Tuples gain weight while they stay uncovered, which moves the search out of local minima.
//!
//! Invariants: every row is valid between steps; the given cells of seed
//! rows never change; [`Search::best`] is a complete cover; effort is counted, not timed.

mod grid;
mod ledger;
mod moves;
mod sweep;
mod table;
#[cfg(test)]
mod tests;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::budget::{Budget, Reservation, Stop};
use crate::cover::measure::{demands, set_count, tuple_count};
use crate::cover::validity::Validity;
use crate::cover::{Array, Group, Level, Problem};
use grid::Grid;
use ledger::{Gap, Ledger};
use sweep::Sweep;
use table::Table;

const WORK_BETWEEN_POLLS: u64 = 1 << 19;
/// The row to drop is the cheapest of this many.
const DROP_CANDIDATES: usize = 4096;

/// Tells which tuples of one demand a change makes rare, or no longer rare.
enum Tally {
    Table(Table),
    Sweep(Sweep),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Table,
    Sweep,
}

/// How one demand will be tallied, and what that is expected to cost.
#[derive(Clone, Debug)]
pub struct Plan {
    pub demand: Group,
    pub method: Method,
    pub setup_work: u64,
    pub drop_work: u64,
    change_work: u64,
    bytes: u64,
}

pub struct Search<'a> {
    problem: &'a Problem,
    validity: &'a Validity,
    grid: Grid,
    ledger: Ledger,
    tallies: Vec<Tally>,
    random: ChaCha8Rng,
    step: u64,
    /// The step at which each cell last changed.
    changed_at: Vec<u64>,
    /// The rows that differ from `best`, and a flag for each row.
    touched: Vec<usize>,
    is_touched: Vec<bool>,
    best: Array,
    best_len: usize,
    /// The row that `best` has and the grid has not.
    dropped: Option<usize>,
    first_len: usize,
    scratch: moves::Scratch,
    fixed_bytes: u64,
    memory: Reservation,
}

fn tuples_of(demand: &Group, sizes: &[usize]) -> u64 {
    tuple_count(demand.columns.iter().map(|&column| sizes[column]), demand.strength)
}

/// The cheaper way to tally each demand over so many rows, within `bytes`.
pub fn plan(problem: &Problem, rows: usize, bytes: u64) -> Vec<Plan> {
    let plan_one = |demand: Group| {
        let (width, strength, rows) = (demand.columns.len(), demand.strength, rows as u64);
        let (tuples, sets) = (tuples_of(&demand, &problem.sizes), set_count(width, strength));
        let table = Plan {
            demand: demand.clone(),
            method: Method::Table,
            setup_work: sets.saturating_mul(2 * rows + 100).saturating_add(tuples.saturating_mul(5)),
            drop_work: sets.saturating_mul(table::work_per_set(tuples)),
            change_work: set_count(width - 1, strength - 1).saturating_mul(table::work_per_set(tuples)),
            bytes: sets
                .saturating_mul(8 * (2 * strength as u64 + 1) * (strength as u64 + 1))
                .saturating_add(tuples.saturating_mul(8)),
        };
        if strength < 2 {
            return table;
        }
        let mut sizes: Vec<usize> = demand.columns.iter().map(|&column| problem.sizes[column]).collect();
        sizes.sort_unstable();
        let values: u64 = sizes.iter().map(|&size| size as u64).sum();
        let pass = (sweep::WORK_PER_PASS * (sizes[width / 2] as u64).max(2) + rows / 32) * (1 + values / 512);
        let sweep = Plan {
            demand,
            method: Method::Sweep,
            setup_work: tuple_count(sizes[1..].iter().copied(), strength - 1).saturating_mul(pass),
            drop_work: set_count(width - 1, strength - 1).saturating_mul(pass),
            change_work: set_count(width - 2, strength - 2).saturating_mul(2 * pass),
            bytes: (values / 8 + 32) * rows + 16 * values,
        };
        let fits = table.bytes <= bytes / 2 && tuples <= u32::MAX.into() && rows <= table::MAX_ROWS as u64;
        if fits && table.change_work < sweep.change_work { table } else { sweep }
    };
    demands(problem).into_iter().map(plan_one).collect()
}

impl<'a> Search<'a> {
    /// `rows` must be a complete cover that opens with the seed rows.
    pub fn new(
        problem: &'a Problem,
        validity: &'a Validity,
        rows: &Array,
        plans: &[Plan],
        seed: u64,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        if rows.len() > table::MAX_ROWS {
            return Err(Stop::MemoryLimit);
        }
        let (cells, values) = (rows.len() * rows.width(), problem.sizes.iter().sum::<usize>());
        let own_bytes = (24 * cells + 32 * rows.len() + values * (rows.len() / 8 + 8)) as u64;
        let fixed_bytes = plans.iter().map(|plan| plan.bytes).fold(own_bytes, u64::saturating_add);
        let memory = budget.reserve(fixed_bytes)?;
        let (grid, mut ledger) = (Grid::new(&problem.sizes, rows), Ledger::new(rows.len(), rows.width()));
        let tally = |Plan { demand, method, .. }: &Plan| match method {
            Method::Table => Table::new(demand, &problem.sizes, &grid, &mut ledger, budget).map(Tally::Table),
            Method::Sweep => Sweep::new(demand, &problem.sizes, &grid, &mut ledger, budget).map(Tally::Sweep),
        };
        let tallies = plans.iter().map(tally).collect::<Result<_, _>>()?;
        ledger.work = 0;
        Ok(Self {
            problem,
            validity,
            grid,
            ledger,
            tallies,
            random: ChaCha8Rng::seed_from_u64(seed),
            step: moves::TENURE.end,
            changed_at: vec![0; cells],
            touched: Vec::new(),
            is_touched: vec![false; rows.len()],
            best: rows.clone(),
            best_len: rows.len(),
            dropped: None,
            first_len: rows.len(),
            scratch: moves::Scratch::default(),
            fixed_bytes,
            memory,
        })
    }

    pub fn best_len(&self) -> usize {
        self.best_len
    }

    /// The smallest complete cover so far.
    pub fn best(&self) -> Array {
        let mut best = Array::new(self.best.width());
        let kept = (0..self.best.len()).filter(|&row| self.grid.is_alive(row) || Some(row) == self.dropped);
        kept.for_each(|row| best.push(self.best.row(row)));
        best
    }

    /// Goes on until there are only `goal` rows, or `work` is spent.
    pub fn run(&mut self, goal: usize, work: u64, budget: &Budget) -> Result<(), Stop> {
        let (start, mut poll_at) = (self.ledger.work, 0);
        let goal = goal.max(self.problem.seeds.len()).max(1);
        while self.best_len > goal && self.ledger.work - start < work {
            if self.ledger.work >= poll_at {
                poll_at = self.ledger.work + WORK_BETWEEN_POLLS;
                let [dropped, most] = [self.best_len, goal].map(|rows| (self.first_len - rows) as u64);
                budget.report("dropping rows", dropped, most);
                self.poll(budget)?;
            }
            if self.dropped.is_none() {
                self.drop_cheapest_row();
            } else {
                self.close_a_gap();
            }
            if self.ledger.gaps.is_empty() {
                // After a stop the constraints say "no" to all, and a true gap may have been discarded.
                self.validity.stopped().map_or(Ok(()), Err)?;
                self.keep_as_best();
            }
        }
        Ok(())
    }

    fn poll(&mut self, budget: &Budget) -> Result<(), Stop> {
        let weights = self.tallies.iter().map(|tally| match tally {
            Tally::Table(_) => 0,
            Tally::Sweep(sweep) => sweep.weights_kept(),
        });
        let growing = 64 * weights.sum::<usize>() + 3 * size_of::<Gap>() * self.ledger.gaps.capacity();
        self.memory.resize(self.fixed_bytes + growing as u64)?;
        budget.check()
    }

    fn keep_as_best(&mut self) {
        for row in self.touched.drain(..) {
            self.best.row_mut(row).copy_from_slice(self.grid.rows.row(row));
            self.is_touched[row] = false;
        }
        self.dropped = None;
        self.best_len -= 1;
    }

    fn drop_cheapest_row(&mut self) {
        let (first, end) = (self.problem.seeds.len(), self.grid.rows.len());
        let start = self.random.random_range(first..end);
        let alive = (start..end).chain(first..start).filter(|&row| self.grid.is_alive(row));
        let row = alive.take(DROP_CANDIDATES).min_by_key(|&row| self.ledger.row_loss[row]).unwrap_or(start);
        self.ledger.work += 2 * end.min(DROP_CANDIDATES) as u64;
        for (tally, index) in self.tallies.iter_mut().zip(0..) {
            self.ledger.tally = index;
            match tally {
                Tally::Table(table) => table.drop_row(&self.grid, row, &mut self.ledger),
                Tally::Sweep(sweep) => sweep.drop_row(&self.grid, row, &mut self.ledger),
            }
        }
        self.grid.toggle_row(row);
        self.dropped = Some(row);
    }

    fn change(&mut self, row: usize, column: usize, value: Level) {
        let cells = self.grid.rows.row(row);
        self.ledger.work += 3 * self.ledger.gaps.len() as u64;
        self.ledger.gaps.retain(|gap| {
            let closed = gap.has(column, value) && gap.fits(cells, column);
            match &mut self.tallies[gap.tally as usize] {
                Tally::Table(table) if closed => table.set_weight(gap.key, gap.weight),
                Tally::Sweep(sweep) if closed => sweep.set_weight(gap.key, gap.weight),
                _ => {}
            }
            !closed
        });
        for (tally, index) in self.tallies.iter_mut().zip(0..) {
            self.ledger.tally = index;
            match tally {
                Tally::Table(table) => table.change(&self.grid, row, column, value, &mut self.ledger),
                Tally::Sweep(sweep) => sweep.change(&self.grid, row, column, value, &mut self.ledger),
            }
        }
        self.grid.set(row, column, value);
        self.changed_at[row * self.grid.rows.width() + column] = self.step;
        if !std::mem::replace(&mut self.is_touched[row], true) {
            self.touched.push(row);
        }
    }
}
