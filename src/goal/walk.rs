//! Random tests that wander through the model's rows, a few inputs at a time, and wait for the timers.

use itertools::Itertools;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{BATCH, Bench};
use crate::cover::{FREE, Level};
use crate::derive::logic::Timing;
use crate::iec::Value;
use crate::smt::program::{Step, Test};

/// How many steps a walk adds.
const STEPS: usize = 16;

/// A longer test is not built on, so that tests cannot grow without end.
const LONGEST_PREFIX: usize = 48;

pub struct Walker<'a> {
    bench: &'a Bench<'a>,
    /// Valid rows to start from or jump to.
    rows: Vec<Vec<Level>>,
    /// The times in the program and its model, in scans.
    delays: Vec<u64>,
    random: ChaCha8Rng,
}

fn delays(bench: &Bench<'_>) -> Vec<u64> {
    let mut values = vec![Vec::new(); bench.inputs.len()];
    for column in &bench.allowed.columns {
        match (column.input, column.bit) {
            (Some(input), None) => values[input].clone_from(&column.values),
            (Some(input), Some(bit)) => values[input].push(Value::Int(1 << bit)),
            (None, _) => {}
        }
    }
    Timing::of(&bench.original, bench.subject.cycle, &values).holds
}

impl<'a> Walker<'a> {
    pub fn new(bench: &'a Bench<'a>, start: &[Test], seed: u64) -> Self {
        let mut walker =
            Self { bench, rows: Vec::new(), delays: delays(bench), random: ChaCha8Rng::seed_from_u64(seed) };
        let rows = start.iter().flatten().map(|step| walker.completed(bench.row(&step.cells)));
        walker.rows = rows.chain([walker.completed(bench.space.problem.base.clone())]).unique().collect();
        walker
    }

    /// A valid row that keeps as much of `wanted` as it can.
    fn completed(&self, wanted: Vec<Level>) -> Vec<Level> {
        self.repaired(vec![FREE; wanted.len()], &wanted)
    }

    fn repaired(&self, mut row: Vec<Level>, wanted: &[Level]) -> Vec<Level> {
        let space = self.bench.space;
        let preferred =
            wanted.iter().zip(&space.problem.base).map(|(&own, &base)| if own == FREE { base } else { own });
        if space.validity.complete(&mut row, &preferred.collect_vec()) { row } else { Vec::new() }
    }

    /// Half of them go on from one of `found`, the later ones more often. Only `patient` ones wait for timers.
    pub fn batch(&mut self, found: &[Test], patient: bool) -> Vec<Test> {
        let found = found.iter().filter(|test| test.len() <= LONGEST_PREFIX).collect_vec();
        let test = |number: usize| {
            let mut test = Vec::new();
            if number % 2 == 1 && !found.is_empty() {
                let prefix = found
                    [self.random.random_range(0..found.len()).max(self.random.random_range(0..found.len()))];
                let length = if self.random.random_bool(0.5) {
                    prefix.len()
                } else {
                    self.random.random_range(1..=prefix.len())
                };
                test.extend_from_slice(&prefix[..length]);
            }
            self.extend(&mut test, patient);
            test
        };
        (0..BATCH).map(test).collect()
    }

    fn extend(&mut self, test: &mut Test, patient: bool) {
        let mut visited = test.iter().map(|step| self.completed(self.bench.row(&step.cells))).collect_vec();
        let end = test.len() + STEPS;
        while test.len() < end {
            let row = self.next_row(&visited);
            // Only the end of the budget leaves a row unfinished.
            if row.len() < self.bench.allowed.columns.len() {
                return;
            }
            let mut cells = self.bench.cells(&row);
            for scans in self.holds(patient) {
                if !test.is_empty() {
                    self.bench.allowed.optional.iter().for_each(|&latch| cells[latch] = None);
                }
                test.push(Step { scans, cells: cells.clone() });
            }
            visited.push(row);
        }
    }

    fn next_row(&mut self, visited: &[Vec<Level>]) -> Vec<Level> {
        let sizes = &self.bench.space.problem.sizes;
        match (visited.last(), self.random.random_range(0..10)) {
            (None, _) | (_, 0) => self.rows.choose(&mut self.random).cloned().unwrap_or_default(),
            // Going back makes the edges that fill counters and work latches.
            (_, 1 | 2) if visited.len() > 1 => visited[visited.len() - 2].clone(),
            (Some(last), choice) if !sizes.is_empty() && !last.is_empty() => {
                let changes = if choice < 7 { 1 } else { 1 + sizes.len().isqrt() };
                (0..changes).fold(last.clone(), |row, _| {
                    let (column, mut changed) =
                        (self.random.random_range(0..sizes.len()), vec![FREE; sizes.len()]);
                    let step = self.random.random_range(1..sizes[column].max(2));
                    changed[column] =
                        ((usize::from(*row.get(column).unwrap_or(&0)) + step) % sizes[column]) as Level;
                    if row.is_empty() { row } else { self.repaired(changed, &row) }
                })
            }
            (Some(last), _) => last.clone(),
        }
    }

    /// A wait is split, so that outputs are checked in the scans on both sides of a timer's end.
    fn holds(&mut self, patient: bool) -> Vec<u64> {
        match (self.random.random_range(0..10), self.delays.choose(&mut self.random).filter(|_| patient)) {
            (0 | 1, Some(&delay)) => {
                [delay.saturating_sub(1), 1, 1].into_iter().filter(|&scans| scans > 0).collect()
            }
            (2, Some(&delay)) => vec![delay + 2],
            (3, _) => vec![self.random.random_range(2..=5)],
            _ => vec![1],
        }
    }
}
