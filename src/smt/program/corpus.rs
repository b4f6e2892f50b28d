//! Tests that drive the original program into many different states, and what the simulator shows of them.
//!
//! They suggest facts to prove and places to search from. No proof relies on them.

use itertools::Itertools;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rustc_hash::{FxHashMap, FxHashSet};

use super::function::number_of;
use super::system::State;
use super::term::Terms;
use super::{Inputs, Step, Test};
use crate::budget::{Budget, Stop};
use crate::cover::Level;
use crate::iec::{Elementary, Scalar, Value};
use crate::ir::{IntKind, Kind, Output, Program, Slot};
use crate::sim::{self, Outcome, Plan};

/// As many as the simulator runs at once.
const TESTS: usize = 64;

const ROUNDS: usize = 6;
const STEPS_PER_ROUND: usize = 6;

/// A hold that the simulator cannot skip must still end soon.
const LONGEST_HOLD: u64 = 20_000;

/// `cycle` is in nanoseconds.
pub fn plan<'p>(program: &'p Program, cycle: i64, tests: &[Test]) -> Plan<'p> {
    let mut plan = Plan::new(program, cycle);
    for test in tests {
        plan.start_test();
        test.iter().for_each(|step| plan.add_step(step.scans, step.cells.iter().map(Option::as_ref)));
    }
    plan
}

pub fn simulate(
    program: &Program,
    cycle: i128,
    tests: &[Test],
    budget: &Budget,
) -> Result<Vec<Outcome>, Stop> {
    // On this thread alone: those of the pool may all be waiting for solvers.
    let mut unlimited = u64::MAX;
    sim::run_within(&plan(program, cycle as i64, tests), budget, &mut unlimited)
}

/// Some tests, run with an eye on the state.
pub struct Trace {
    /// With the watched slots as further outputs.
    pub program: Program,
    pub outcomes: Vec<Outcome>,
    /// By slot: its number after each step that ran, test after test.
    pub numbers: FxHashMap<Slot, Vec<i128>>,
}

impl Trace {
    pub fn new(
        terms: &mut Terms,
        program: &Program,
        slots: impl IntoIterator<Item = Slot>,
        tests: &[Test],
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let (mut program, first) = (program.clone(), program.outputs.len());
        for value in slots.into_iter().chain([Slot::CLOCK]).unique() {
            let ty = match program[value].kind {
                Kind::Bool => Elementary::Bool,
                Kind::Int(IntKind { .. }) => Elementary::Lint,
                Kind::Real | Kind::Lreal => Elementary::Lreal,
                Kind::Text => Elementary::String,
            };
            program.outputs.push(Output { ty: Scalar::from(ty), value });
        }
        let outcomes = simulate(&program, terms.cycle, tests, budget)?;
        let mut numbers = FxHashMap::default();
        for (at, &Output { value: slot, .. }) in program.outputs.iter().enumerate().skip(first) {
            let values = points(&outcomes).map(|(test, step)| outcomes[test].value(&program, step, at));
            numbers.insert(
                slot,
                values.map(|it| number_of(program[slot].kind, &it, &mut terms.texts)).collect(),
            );
        }
        Ok(Self { program, outcomes, numbers })
    }

    /// The value of a state's variable at each point.
    pub fn of(&self, state: &State) -> Vec<i128> {
        let numbers = self.numbers[&state.slot].iter().zip(&self.numbers[&Slot::CLOCK]);
        numbers.map(|(number, clock)| if state.is_age { clock - number } else { *number }).collect()
    }
}

/// Each step that ran, as a test and a position in it.
pub fn points(outcomes: &[Outcome]) -> impl Iterator<Item = (usize, usize)> {
    outcomes.iter().enumerate().flat_map(|(test, outcome)| (0..outcome.steps).map(move |step| (test, step)))
}

/// Of these points, a few that between them show each pair of values of the small states that any shows.
/// `columns` has the values of one state each. Earlier points are preferred.
pub fn unusual(columns: &[&[i128]], points: impl Iterator<Item = usize>) -> Vec<usize> {
    const FEW_VALUES: usize = 8;
    const MOST_COLUMNS: usize = 128;
    let is_small = |column: &&&[i128]| column.iter().unique().nth(FEW_VALUES).is_none();
    let columns = columns.iter().filter(is_small).unique().take(MOST_COLUMNS).collect_vec();
    let (mut rows, mut pairs) = (FxHashSet::default(), FxHashSet::default());
    let is_new = |&point: &usize| {
        let row = columns.iter().map(|column| column[point] as i8).collect_vec();
        let known = pairs.len();
        if rows.insert(row.clone()) {
            let cells = (0u8..).zip(row).collect_vec();
            pairs.extend(
                (0..cells.len())
                    .flat_map(|at| cells[at..].iter().map(|&cell| (cells[at], cell)).collect_vec()),
            );
        }
        pairs.len() > known
    };
    points.filter(is_new).collect()
}

pub struct Explorer<'a> {
    pub program: &'a Program,
    pub inputs: &'a Inputs,
    pub states: &'a [State],
    /// How many scans the timers take.
    pub waits: &'a [u64],
    pub budget: &'a Budget,
}

impl Explorer<'_> {
    /// Lengthens tests at random, going on each time from those that found something new. None fails.
    pub fn explore(&self, terms: &mut Terms, known: &[Test]) -> Result<Vec<Test>, Stop> {
        let mut random = ChaCha8Rng::seed_from_u64(0);
        let mut kept = self.cut_to_unusual(terms, known.to_vec())?;
        let Some(valid) = self.valid_row(&mut random) else { return Ok(kept) };
        for round in 0..ROUNDS {
            let mut tests = kept.clone();
            // With the same holds in all lanes, the simulator skips them together.
            let holds = (0..STEPS_PER_ROUND).map(|_| self.hold(&mut random)).collect_vec();
            for _ in 0..TESTS {
                let mut test = if round > 0 && !kept.is_empty() {
                    kept[random.random_range(0..kept.len())].clone()
                } else {
                    Vec::new()
                };
                let mut row = valid.clone();
                self.change(&mut row, 2 * valid.len(), &mut random);
                let mut cells = test.last().map(|step: &Step| step.cells.clone());
                if let Some(same) = cells.take().and_then(|cells| self.levels(&cells, &row)) {
                    row = same;
                }
                for &scans in &holds {
                    self.change(&mut row, random.random_range(1..=2 + valid.len() / 4), &mut random);
                    test.push(Step { scans, cells: self.cells(&row, !test.is_empty(), &mut random) });
                }
                tests.push(test);
            }
            kept = self.cut_to_unusual(terms, tests)?;
        }
        Ok(kept)
    }

    fn cut_to_unusual(&self, terms: &mut Terms, mut tests: Vec<Test>) -> Result<Vec<Test>, Stop> {
        let trace =
            Trace::new(terms, self.program, self.states.iter().map(|it| it.slot), &tests, self.budget)?;
        let columns = self.states.iter().map(|state| trace.of(state)).collect_vec();
        let points = points(&trace.outcomes).collect_vec();
        // Later tests first, since they go on from earlier ones and so make those needless.
        let order = (0..points.len()).sorted_by_key(|&point| std::cmp::Reverse(points[point].0));
        let mut lengths = vec![0; tests.len()];
        for point in unusual(&columns.iter().map(Vec::as_slice).collect_vec(), order) {
            lengths[points[point].0] = points[point].1 + 1;
        }
        tests.iter_mut().zip(lengths).for_each(|(test, length)| test.truncate(length));
        tests.retain(|test| !test.is_empty());
        Ok(tests.split_off(tests.len().saturating_sub(TESTS)))
    }

    fn hold(&self, random: &mut ChaCha8Rng) -> u64 {
        match self.waits.get(random.random_range(0..=2 * self.waits.len())) {
            Some(&wait) => wait.min(LONGEST_HOLD) + 3,
            None => random.random_range(1..=2),
        }
    }

    fn is_valid(&self, row: &[Level]) -> bool {
        self.inputs.constraints.iter().all(|constraint| constraint.listed.holds(row))
    }

    fn level(&self, column: usize, random: &mut ChaCha8Rng) -> Level {
        random.random_range(0..self.inputs.columns[column].values.len()) as Level
    }

    /// Changes a column of some broken constraint until none is broken.
    fn valid_row(&self, random: &mut ChaCha8Rng) -> Option<Vec<Level>> {
        let mut row = vec![0; self.inputs.columns.len()];
        for _ in 0..10_000 {
            let Some(broken) = self.inputs.constraints.iter().find(|it| !it.listed.holds(&row)) else {
                return Some(row);
            };
            let columns = broken.listed.columns();
            let column = *columns.get(random.random_range(0..columns.len().max(1)))?;
            row[column] = self.level(column, random);
        }
        None
    }

    fn change(&self, row: &mut [Level], changes: usize, random: &mut ChaCha8Rng) {
        for _ in 0..if row.is_empty() { 0 } else { changes } {
            let column = random.random_range(0..row.len());
            let old = std::mem::replace(&mut row[column], self.level(column, random));
            if !self.is_valid(row) {
                row[column] = old;
            }
        }
    }

    /// The row that spells these cells as far as the picks can, if it is valid.
    fn levels(&self, cells: &[Option<Value>], otherwise: &[Level]) -> Option<Vec<Level>> {
        let level = |(column, &otherwise): (&super::Column, &Level)| {
            let value = match (column.input.and_then(|input| cells[input].clone()), column.bit) {
                (Some(Value::Int(word)), Some(bit)) => Some(Value::Bool(word >> bit & 1 == 1)),
                (cell, _) => cell,
            };
            column
                .values
                .iter()
                .position(|pick| Some(pick) == value.as_ref())
                .map_or(otherwise, |at| at as Level)
        };
        Some(self.inputs.columns.iter().zip(otherwise).map(level).collect_vec())
            .filter(|row| self.is_valid(row))
    }

    fn cells(&self, row: &[Level], may_omit: bool, random: &mut ChaCha8Rng) -> Vec<Option<Value>> {
        let unnamed = |input: &crate::ir::Input| match input.ty.default_value() {
            Value::Bool(_) => Some(Value::Bool(random.random())),
            value => Some(value),
        };
        let mut cells = self.program.inputs.iter().map(unnamed).collect_vec();
        for (column, &level) in self.inputs.columns.iter().zip(row) {
            let (Some(input), value) = (column.input, &column.values[usize::from(level)]) else { continue };
            match (&mut cells[input], column.bit) {
                (Some(Value::Int(word)), Some(bit)) => {
                    *word |= i128::from(*value == Value::Bool(true)) << bit
                }
                (cell, _) => *cell = Some(value.clone()),
            }
        }
        for &input in self.inputs.optional.iter().filter(|_| may_omit) {
            cells[input].take_if(|_| random.random_ratio(3, 4));
        }
        cells
    }
}
