//! Exact coverage, one column set at a time, so that memory does not grow with the number of tuples.

use rustc_hash::FxHashSet;

use super::{demands, for_each_set, set_count};
use crate::budget::{Budget, Stop};
use crate::cover::validity::{Projections, Validity};
use crate::cover::{Array, FREE, Level, Problem};

/// A set with more tuples than this is counted in a hash table.
const MAX_DENSE: u128 = 1 << 20;
const WORK_BETWEEN_POLLS: usize = 1 << 18;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Coverage {
    /// The tuples that some valid row holds.
    pub valid: u128,
    pub covered: u64,
    /// The tuples covered by the rows up to and including each one.
    pub curve: Vec<u64>,
    /// The first tuples that are valid but not covered, as columns and their values.
    pub missing: Vec<Vec<(usize, Level)>>,
    /// The rows that break a constraint.
    pub invalid_rows: Vec<usize>,
}

struct Counter<'a> {
    sizes: &'a [usize],
    validity: &'a Validity,
    projections: Projections<'a>,
    /// The cells of each column, with invalid rows made `FREE`.
    cells: Vec<Vec<Level>>,
    /// All but the last column of the set at hand, and each row's index among their tuples.
    prefix: Vec<usize>,
    prefix_indices: Vec<u32>,
    seen: Vec<bool>,
    seen_sparse: FxHashSet<u128>,
    blank: Vec<Level>,
    missing_limit: usize,
    coverage: Coverage,
    work: usize,
    budget: &'a Budget,
}

/// Lists up to `missing_limit` missing tuples.
pub fn measure(
    problem: &Problem,
    validity: &Validity,
    rows: &Array,
    missing_limit: usize,
    budget: &Budget,
) -> Result<Coverage, Stop> {
    let _memory = budget.reserve((rows.len() * (2 * rows.width() + 64)) as u64)?;
    let mut coverage = Coverage { curve: vec![0; rows.len()], ..Coverage::default() };
    let mut cells = vec![vec![FREE; rows.len()]; problem.sizes.len()];
    for (index, row) in rows.rows().enumerate() {
        if index % 256 == 0 {
            budget.check()?;
        }
        if validity.allows(row) {
            cells.iter_mut().zip(row).for_each(|(column, &cell)| column[index] = cell);
        } else {
            coverage.invalid_rows.push(index);
        }
    }
    let mut counter = Counter {
        sizes: &problem.sizes,
        validity,
        projections: Projections::new(validity),
        cells,
        prefix: Vec::new(),
        prefix_indices: vec![0; rows.len()],
        seen: Vec::new(),
        seen_sparse: FxHashSet::default(),
        blank: vec![FREE; problem.sizes.len()],
        missing_limit,
        coverage,
        work: 0,
        budget,
    };
    let demands = demands(problem);
    let sets = demands.iter().map(|demand| set_count(demand.columns.len(), demand.strength));
    let (total, mut done) = (sets.fold(0, u64::saturating_add), 0u64);
    for_each_set(&demands, |set| {
        if done % 4096 == 0 {
            budget.report("measuring coverage", done, total);
        }
        done += 1;
        counter.count(set)
    })?;
    let mut coverage = counter.coverage;
    for gained in &mut coverage.curve {
        coverage.covered += *gained;
        *gained = coverage.covered;
    }
    validity.stopped().map_or(Ok(coverage), Err)
}

impl Counter<'_> {
    fn count(&mut self, set: &[usize]) -> Result<(), Stop> {
        let tuples: u128 = set.iter().map(|&column| self.sizes[column] as u128).product();
        let dense = tuples <= MAX_DENSE;
        let valid = self.projections.count(set, self.budget)?;
        let covered =
            if dense { self.mark(set, tuples as usize, valid as usize) } else { self.mark_sparse(set) };
        self.coverage.valid = self.coverage.valid.saturating_add(valid);
        self.spend(16 + self.prefix_indices.len() + self.seen.len() / 16)?;
        let room = self.missing_limit - self.coverage.missing.len();
        let wanted = valid.saturating_sub(covered as u128).min(room as u128) as usize;
        self.list_missing(set, 0, 0, dense, self.coverage.missing.len() + wanted)
    }

    fn mark(&mut self, set: &[usize], tuples: usize, valid: usize) -> usize {
        let (prefix, last) = (&set[..set.len() - 1], set[set.len() - 1]);
        if self.prefix != prefix {
            self.prefix = prefix.to_vec();
            self.prefix_indices.fill(0);
            for &column in prefix {
                let size = self.sizes[column] as u32;
                for (index, &cell) in self.prefix_indices.iter_mut().zip(&self.cells[column]) {
                    *index = if cell == FREE || *index == u32::MAX {
                        u32::MAX
                    } else {
                        *index * size + u32::from(cell)
                    };
                }
            }
        }
        self.seen.clear();
        self.seen.resize(tuples, false);
        let (size, mut covered) = (self.sizes[last], 0);
        for ((&index, &cell), gained) in
            self.prefix_indices.iter().zip(&self.cells[last]).zip(&mut self.coverage.curve)
        {
            if covered == valid {
                break;
            }
            if index != u32::MAX && cell != FREE {
                let is_new =
                    !std::mem::replace(&mut self.seen[index as usize * size + usize::from(cell)], true);
                *gained += u64::from(is_new);
                covered += usize::from(is_new);
            }
        }
        covered
    }

    fn mark_sparse(&mut self, set: &[usize]) -> usize {
        self.seen_sparse.clear();
        for (row, gained) in self.coverage.curve.iter_mut().enumerate() {
            let index = set.iter().try_fold(0, |index, &column| {
                let cell = self.cells[column][row];
                (cell != FREE).then(|| index * self.sizes[column] as u128 + u128::from(cell))
            });
            *gained += u64::from(index.is_some_and(|index| self.seen_sparse.insert(index)));
        }
        self.work += 32 * self.coverage.curve.len();
        self.seen_sparse.len()
    }

    /// Goes through the tuples whose first `place` values are in `blank`, until `until` are listed.
    fn list_missing(
        &mut self,
        set: &[usize],
        place: usize,
        index: u128,
        dense: bool,
        until: usize,
    ) -> Result<(), Stop> {
        let Some(&column) = set.get(place) else {
            if !(if dense { self.seen[index as usize] } else { self.seen_sparse.contains(&index) }) {
                self.coverage.missing.push(set.iter().map(|&column| (column, self.blank[column])).collect());
            }
            return Ok(());
        };
        for value in 0..self.sizes[column] {
            if self.coverage.missing.len() == until {
                break;
            }
            self.spend(32)?;
            self.blank[column] = value as Level;
            if self.validity.allows_at(&self.blank, column) {
                self.list_missing(
                    set,
                    place + 1,
                    index * self.sizes[column] as u128 + value as u128,
                    dense,
                    until,
                )?;
            }
        }
        self.blank[column] = FREE;
        Ok(())
    }

    fn spend(&mut self, work: usize) -> Result<(), Stop> {
        self.work += work;
        if self.work >= WORK_BETWEEN_POLLS {
            self.work = 0;
            self.budget.check()?;
        }
        Ok(())
    }
}
