//! Answers questions about a group whose diagram would be too large, with an incremental SAT solver.
//!
//! Recent solutions answer most questions without it.
//! Invariant: no answer depends on which solutions the solver happened to find.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use batsat::{Callbacks, Lit, SolverInterface, SolverOpts, lbool};

use super::Rule;
use super::circuit::Circuit;
use crate::budget::{Budget, Reservation, Stop};
use crate::cover::{FREE, Level};

/// Up to this many changes the fewest are found; beyond it, a set from which none can be dropped.
const EXACT_CHANGES: usize = 3;
/// How long after a stop the rows of a partial result may still be completed.
const GRACE: Duration = Duration::from_millis(300);
const WORDS: usize = 16;

/// One bit for each remembered solution.
type Solutions = [u64; WORDS];
pub type Solver = batsat::Solver<Watchdog>;

pub struct Watchdog {
    budget: Budget,
    stopped: Option<(Stop, Instant)>,
    memory: Reservation,
    learnt_literals: u64,
    calls: u32,
}

impl Watchdog {
    fn poll(&mut self) {
        if self.stopped.is_none() {
            let state = self.budget.check().and_then(|()| self.memory.resize(self.learnt_literals * 16));
            self.stopped = state.err().map(|stop| (stop, Instant::now()));
        }
    }
}

impl Callbacks for Watchdog {
    fn on_new_clause(&mut self, clause: &[Lit], _: batsat::ClauseKind) {
        self.learnt_literals += clause.len() as u64;
        self.calls = self.calls.wrapping_add(1);
        if self.calls.is_multiple_of(64) {
            self.poll();
        }
    }

    fn on_delete_clause(&mut self, clause: &[Lit]) {
        self.learnt_literals = self.learnt_literals.saturating_sub(clause.len() as u64);
    }

    fn stop(&self) -> bool {
        self.stopped.is_some_and(|(_, since)| since.elapsed() > GRACE)
    }
}

pub struct Sat {
    columns: Vec<usize>,
    variables: u32,
    state: Mutex<State>,
    _memory: [Reservation; 2],
}

struct State {
    solver: Solver,
    /// By place in the group, then by value.
    values: Vec<Vec<Lit>>,
    /// Assuming one of these makes it count as a change if the column lacks that value.
    prefers: Vec<Vec<Lit>>,
    more_changes_than: Vec<Lit>,
    /// The solutions that hold each value.
    holders: Vec<Vec<Solutions>>,
    solutions: Vec<Vec<Level>>,
    found: usize,
    gave_up: bool,
}

impl Sat {
    pub fn new(sizes: &[usize], columns: &[usize], rules: &[Rule], budget: &Budget) -> Result<Self, Stop> {
        let cache_bytes = columns.iter().map(|&column| (WORDS * 8 * (sizes[column] + 16)) as u64).sum();
        let (mut memory, cache_memory) = (budget.reserve(0)?, budget.reserve(cache_bytes)?);
        let watchdog = Watchdog {
            budget: budget.clone(),
            stopped: None,
            memory: budget.reserve(0)?,
            learnt_literals: 0,
            calls: 0,
        };
        // Scattered solutions answer far more later questions than near copies of the last one.
        let mut solver = Solver::new(SolverOpts { rnd_pol: true, ..SolverOpts::default() }, watchdog);
        let mut circuit = Circuit::new(&mut solver, budget, &mut memory);
        columns.iter().try_for_each(|&column| circuit.declare(column, sizes[column]))?;
        rules.iter().try_for_each(|rule| circuit.require(rule.formula, rule.wanted))?;
        let values: Vec<Vec<Lit>> = columns.iter().map(|column| circuit.values[column].clone()).collect();
        let (mut prefers, mut changed) = (Vec::new(), Vec::new());
        for values in &values {
            let change = circuit.fresh();
            let prefer = |&value: &Lit| {
                let prefer = circuit.fresh();
                circuit.clause(vec![!prefer, value, change]);
                prefer
            };
            prefers.push(values.iter().map(prefer).collect());
            changed.push(change);
        }
        let more_changes_than = circuit.more_than(&changed, EXACT_CHANGES);
        circuit.poll()?;
        let variables = solver.num_vars();
        let holders = values.iter().map(|values| vec![[0; WORDS]; values.len()]).collect();
        let state = State {
            solver,
            values,
            prefers,
            more_changes_than,
            holders,
            solutions: Vec::new(),
            found: 0,
            gave_up: false,
        };
        Ok(Self {
            columns: columns.to_vec(),
            variables,
            state: Mutex::new(state),
            _memory: [memory, cache_memory],
        })
    }

    pub fn work(&self) -> u64 {
        100 * u64::from(self.variables)
    }

    pub fn stopped(&self) -> Option<Stop> {
        let state = self.lock();
        state.solver.cb().stopped.filter(|_| state.gave_up).map(|(stop, _)| stop)
    }

    pub fn allows(&self, row: &[Level]) -> bool {
        self.lock().allows(&self.cells(row))
    }

    pub fn allowed_values(&self, row: &[Level], column: usize, allowed: &mut [bool]) {
        let (mut state, mut cells) = (self.lock(), self.cells(row));
        let place = self.columns.partition_point(|&other| other < column);
        for (value, allowed) in allowed.iter_mut().enumerate() {
            cells[place] = value as Level;
            *allowed = state.allows(&cells);
        }
    }

    pub fn complete(&self, row: &mut [Level], preferred: &[Level]) -> bool {
        let (mut state, mut cells, preferred) = (self.lock(), self.cells(row), self.cells(preferred));
        let done = state.complete(&mut cells, &preferred);
        self.columns.iter().zip(cells).for_each(|(&column, cell)| row[column] = cell);
        done
    }

    fn cells(&self, row: &[Level]) -> Vec<Level> {
        self.columns.iter().map(|&column| row[column]).collect()
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn allows(&mut self, cells: &[Level]) -> bool {
        let mut common = [u64::MAX; WORDS];
        for (holders, &cell) in self.holders.iter().zip(cells).filter(|(_, cell)| **cell != FREE) {
            common.iter_mut().zip(holders[usize::from(cell)]).for_each(|(common, word)| *common &= word);
        }
        self.found > 0 && common != [0; WORDS] || self.solve(cells, &[]).is_some()
    }

    fn complete(&mut self, cells: &mut [Level], preferred: &[Level]) -> bool {
        let Some(mut solution) = self.solve(cells, &[]) else { return false };
        let open: Vec<usize> = (0..cells.len()).filter(|&place| cells[place] == FREE).collect();
        let mut limit = Vec::new();
        for changes in 0..=EXACT_CHANGES.min(open.len()) {
            let wishes = open.iter().map(|&place| self.prefers[place][usize::from(preferred[place])]);
            let attempt: Vec<Lit> = wishes.chain([!self.more_changes_than[changes]]).collect();
            if let Some(nearer) = self.solve(cells, &attempt) {
                (solution, limit) = (nearer, attempt);
                break;
            }
        }
        // First every preferred value that can stay, then the next value that fits in each other cell.
        for keeping in [true, false] {
            for &place in &open {
                let (first, size) = (usize::from(preferred[place]), self.values[place].len());
                for step in if keeping { 0..1 } else { 1..size } {
                    if cells[place] != FREE {
                        break;
                    }
                    cells[place] = ((first + step) % size) as Level;
                    if solution[place] != cells[place] {
                        match self.solve(cells, &limit) {
                            Some(other) => solution = other,
                            None => cells[place] = FREE,
                        }
                    }
                }
            }
        }
        cells.copy_from_slice(&solution);
        true
    }

    fn solve(&mut self, cells: &[Level], further: &[Lit]) -> Option<Vec<Level>> {
        let given = self.values.iter().zip(cells).filter_map(|(values, &cell)| values.get(usize::from(cell)));
        let assumptions: Vec<Lit> = given.chain(further).copied().collect();
        self.solver.cb_mut().poll();
        let answer =
            if self.solver.cb().stop() { lbool::UNDEF } else { self.solver.solve_limited(&assumptions) };
        if answer != lbool::TRUE {
            self.gave_up |= answer != lbool::FALSE;
            return None;
        }
        let value_of = |values: &Vec<Lit>| {
            values.iter().take_while(|&&value| self.solver.value_lit(value) != lbool::TRUE).count() as Level
        };
        let solution: Vec<Level> = self.values.iter().map(value_of).collect();
        self.remember(&solution);
        Some(solution)
    }

    fn remember(&mut self, solution: &[Level]) {
        let slot = self.found % (WORDS * 64);
        self.found += 1;
        if slot == self.solutions.len() {
            self.solutions.push(solution.to_vec());
        }
        for ((holders, old), &new) in self.holders.iter_mut().zip(&mut self.solutions[slot]).zip(solution) {
            holders[usize::from(*old)][slot / 64] &= !(1 << (slot % 64));
            holders[usize::from(new)][slot / 64] |= 1 << (slot % 64);
            *old = new;
        }
    }
}
