//! What a rig does and when: runs from a cold start, of steps with their inputs and checks.
//!
//! Invariant: on the simulator every step runs to its end, and each check is met just if it is in the suite.

use std::sync::Arc;

use itertools::Itertools;
use schemars::JsonSchema;
use serde::Serialize;

use super::Setup;
use crate::budget::{Budget, Reservation, Stop};
use crate::harness::Verdict;
use crate::iec::Value;
use crate::ir::Program;
use crate::sim::Outcome;
use crate::suite::Test;

/// A value, in each of the schedules that are made from one suite.
const BYTES_PER_CELL: u64 = 160;

#[derive(Clone)]
pub struct Schedule {
    pub(super) runs: Vec<Run>,
    /// Of the suite's tests, on the simulator.
    pub verdicts: Vec<Verdict>,
    /// Whether it keeps the suite's timing, with no margin.
    pub is_exact: bool,
    pub is_chained: bool,
    /// For how many scans before its own each check's value stands.
    pub(super) settle: u64,
    /// The steps that were too short for the rig.
    pub lengthened: usize,
    /// Each with the scan of its test at which it now stands, and the scans of its step.
    pub moved: Vec<(Cell, u64, u64)>,
    pub dropped: Vec<Dropped>,
    _memory: Arc<Reservation>,
}

#[derive(Clone)]
pub(super) struct Run {
    pub steps: Vec<Step>,
}

#[derive(Clone)]
pub(super) struct Step {
    /// The test and the step of it. `None` for a step of the reset.
    pub origin: Option<(usize, usize)>,
    pub scans: u64,
    /// By input. `None` leaves it to the program.
    pub cells: Arc<[Option<Value>]>,
    pub checks: Vec<Check>,
}

#[derive(Clone)]
pub(super) struct Check {
    pub cell: Cell,
    pub expected: Value,
    /// By the simulator, in the suite's own timing.
    pub is_met: bool,
}

/// An `expect:` cell of the suite.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell {
    pub test: usize,
    pub step: usize,
    pub output: usize,
}

#[derive(Clone)]
pub struct Dropped {
    pub cell: Cell,
    pub reason: Reason,
}

/// Why a check cannot be made on the rig.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    NotObserved,
    TooBrief,
    TimerEdge,
    SurvivingState,
    RuntimeError,
}

impl Reason {
    pub fn words(self) -> &'static str {
        match self {
            Self::NotObserved => "the rig cannot observe it",
            Self::TooBrief => "the value does not last for the rig's hold and settling time",
            Self::TimerEdge => "the value depends on the exact time",
            Self::SurvivingState => "the value depends on state that survives the reset",
            Self::RuntimeError => "a run-time error comes first",
        }
    }
}

impl Schedule {
    /// A run for each test, in the suite's own timing.
    pub fn new(setup: &Setup, budget: &Budget) -> Result<Self, Stop> {
        let (job, cells) = (setup.job, (setup.inputs.len() + setup.watched.len()) as u64);
        let memory = budget.reserve(setup.suite.len() as u64 * (cells + 2) * BYTES_PER_CELL)?;
        let (outcomes, stop) = job.simulate(budget);
        stop.map_or(Ok(()), Err)?;
        let tests = || job.binding.tests.iter().zip(&outcomes);
        let run = |(index, (test, outcome))| Run::new(setup, index, test, outcome);
        let mut schedule = Self {
            runs: tests().enumerate().map(run).collect(),
            verdicts: tests().map(|(test, outcome)| job.judge(test, outcome).verdict).collect(),
            is_exact: true,
            is_chained: false,
            settle: 0,
            lengthened: 0,
            moved: Vec::new(),
            dropped: Vec::new(),
            _memory: Arc::new(memory),
        };
        schedule.cut(outcomes.iter().map(|outcome| outcome.steps));
        let is_observed = setup.watched.iter().map(|port| setup.rig.observes(&port.path)).collect_vec();
        schedule.drop_checks(|cell| (!is_observed[cell.output]).then_some(Reason::NotObserved));
        schedule.hold_inputs(setup, budget)?;
        Ok(schedule)
    }

    /// Fills the cells that a test leaves to the program, if that changes none of its checks.
    fn hold_inputs(&mut self, setup: &Setup, budget: &Budget) -> Result<(), Stop> {
        let columns = setup.input_columns.len();
        let has_holes = |run: &&mut Run| run.steps.iter().any(|step| step.cells[..columns].contains(&None));
        let open = self.runs.iter_mut().filter(has_holes).collect_vec();
        let filled = open.iter().map(|run| run.filled(&setup.initial, |input| input < columns)).collect_vec();
        let outcomes = setup.simulate(&setup.program, setup.cycle, filled.iter().map(Run::plan), budget)?;
        for (run, filled, outcome) in itertools::izip!(open, filled, &outcomes) {
            if outcome.failure.is_none() && filled.changed(setup, &setup.program, outcome).next().is_none() {
                *run = filled;
            }
        }
        Ok(())
    }

    /// Keeps so many steps of each run, since a run-time error ends it there.
    pub(super) fn cut(&mut self, reached: impl Iterator<Item = usize>) {
        for (run, reached) in self.runs.iter_mut().zip(reached) {
            let checks = run.steps.drain(reached..).flat_map(|step| step.checks);
            self.dropped.extend(checks.map(|check| check.dropped(Reason::RuntimeError)));
        }
        self.runs.retain(|run| !run.steps.is_empty());
    }

    pub(super) fn drop_checks(&mut self, reason: impl Fn(Cell) -> Option<Reason>) {
        for step in self.runs.iter_mut().flat_map(|run| &mut run.steps) {
            self.dropped.extend(step.checks.iter().filter_map(|it| Some(it.dropped(reason(it.cell)?))));
            step.checks.retain(|check| reason(check.cell).is_none());
        }
        self.dropped.sort_by_key(|dropped| dropped.cell);
        self.moved.retain(|(cell, ..)| self.dropped.binary_search_by_key(cell, |it| it.cell).is_err());
    }

    pub(super) fn steps(&self) -> impl Iterator<Item = &Step> {
        self.runs.iter().flat_map(|run| &run.steps)
    }

    pub fn tests(&self) -> usize {
        self.runs.iter().flat_map(Run::tests).count()
    }

    pub fn checks(&self) -> usize {
        self.steps().map(|step| step.checks.len()).sum()
    }

    pub fn scans(&self) -> u64 {
        self.steps().map(|step| step.scans).sum()
    }
}

impl Check {
    fn dropped(&self, reason: Reason) -> Dropped {
        Dropped { cell: self.cell, reason }
    }

    /// Whether a value gives it the verdict that it has in the suite.
    pub fn is_kept_by(&self, setup: &Setup, value: &Value) -> bool {
        setup.tolerances.agree(self.cell.output, &self.expected, value) == self.is_met
    }
}

impl Run {
    fn new(setup: &Setup, index: usize, test: &Test, outcome: &Outcome) -> Self {
        let job = setup.job;
        let step = |(step, given): (usize, &crate::suite::Step)| {
            let check = |output| {
                let expected = job.oracle.expected(given.row, output)?.clone();
                let is_met = step < outcome.steps
                    && job.oracle.agree(output, &expected, &outcome.value(&job.program, step, output));
                Some(Check { cell: Cell { test: index, step, output }, expected, is_met })
            };
            let cells = job.binding.stimulus(given.row).map(Option::<&Value>::cloned);
            Step {
                origin: Some((index, step)),
                scans: given.hold_scans,
                cells: cells.pad_using(setup.inputs.len(), |_| None).collect(),
                checks: (0..job.binding.outputs.len()).filter_map(check).collect(),
            }
        };
        let run = Self { steps: test.steps.iter().enumerate().map(step).collect() };
        run.filled(&setup.initial, |input| input < setup.input_columns.len() && setup.copies[input].is_none())
    }

    /// The empty cells of some inputs hold the value before them, which at first is the initial one.
    pub fn filled(&self, initial: &[Value], is_chosen: impl Fn(usize) -> bool) -> Self {
        let (mut run, mut held) = (self.clone(), initial.to_vec());
        for step in &mut run.steps {
            let fill = |(input, (cell, held)): (usize, (&Option<Value>, &mut Value))| {
                cell.iter().for_each(|value| held.clone_from(value));
                (cell.is_some() || is_chosen(input)).then(|| held.clone())
            };
            step.cells = step.cells.iter().zip(&mut held).enumerate().map(fill).collect();
        }
        run
    }

    pub fn plan(&self) -> impl Iterator<Item = (u64, &[Option<Value>])> {
        self.steps.iter().map(|step| (step.scans, &*step.cells))
    }

    /// The checks whose verdict differs from the suite's, or that were not reached, each with its step.
    /// `outcome` is of its plan.
    pub fn changed<'a>(
        &'a self,
        setup: &'a Setup,
        program: &'a Program,
        outcome: &'a Outcome,
    ) -> impl Iterator<Item = (usize, &'a Check)> {
        self.steps.iter().enumerate().flat_map(move |(at, step)| {
            step.checks.iter().map(move |check| (at, check)).filter(move |(_, check)| {
                at >= outcome.steps
                    || !check.is_kept_by(setup, &outcome.value(program, at, check.cell.output))
            })
        })
    }

    /// Each step, with its first scan.
    pub fn timed(&self) -> impl Iterator<Item = (u64, &Step)> {
        self.steps.iter().scan(0, |next, step| Some((std::mem::replace(next, *next + step.scans), step)))
    }

    pub fn scans(&self) -> u64 {
        self.steps.iter().map(|step| step.scans).sum()
    }

    pub fn tests(&self) -> impl Iterator<Item = usize> {
        self.steps.iter().filter_map(|step| Some(step.origin?.0)).dedup()
    }

    pub fn checks(&self) -> impl Iterator<Item = &Check> {
        self.steps.iter().flat_map(|step| &step.checks)
    }

    pub fn drives(&self, input: usize) -> bool {
        self.steps.iter().any(|step| step.cells[input].is_some())
    }
}
