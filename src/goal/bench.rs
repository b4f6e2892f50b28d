//! A POU with all its inputs driven and all its outputs read, and the values that its model allows.

use itertools::Itertools;

use crate::budget::{Budget, Stop};
use crate::compile::Request;
use crate::cover::{FREE, Level};
use crate::diagnostic::Diagnostic;
use crate::harness::{Port, Subject, Tolerances};
use crate::iec::Value;
use crate::ir::Program;
use crate::model::{Drive, Model, Space};
use crate::sim::{self, Outcome, Plan};
use crate::smt::program::{Inputs, Test};

pub struct Bench<'a> {
    pub subject: &'a Subject,
    pub space: &'a Space,
    pub inputs: Vec<Port>,
    pub request: Request,
    pub original: Program,
    pub tolerances: Tolerances,
    /// It has one column for each of the space's.
    pub allowed: Inputs,
    /// The same beyond the guessed values of REALs, times and texts, if there are any. Only this makes a proof.
    pub unguessed: Option<Inputs>,
    /// An input that the logic may read where no test drives it. Nothing can then be proved.
    pub undriven: Option<String>,
    /// For each step of a new test. It is 1 unless the tests are for a rig.
    pub least_scans: u64,
}

impl<'a> Bench<'a> {
    pub fn new(subject: &'a Subject, model: &Model, space: &'a Space) -> Result<Self, Vec<Diagnostic>> {
        let inputs = subject.inputs.iter().map(|name| subject.port(name)).collect::<Result<Vec<_>, _>>()?;
        // Whoever records or checks the outputs names those that are left out.
        let outputs = subject.output_ports(&mut Vec::new());
        let request = subject.request(&inputs, &outputs);
        let original = subject.compile(&request)?;
        let mut allowed =
            model.solver_inputs(space, |name| subject.inputs.iter().position(|input| input == name));
        let is_set_once = |(input, port): (usize, &Port)| {
            let mut own =
                allowed.columns.iter().zip(&model.parameters).filter(|it| it.0.input == Some(input));
            let is_written = || outputs.iter().any(|output| output.path == port.path);
            own.find_map(|it| it.1.drive).map_or_else(is_written, |drive| drive == Drive::Once)
        };
        allowed.optional = inputs.iter().enumerate().positions(is_set_once).collect();
        let is_wider = |wide: &Inputs| {
            let mut columns = wide.columns.iter().zip(&allowed.columns);
            columns.any(|(wide, usual)| wide.input != usual.input || wide.range != usual.range)
        };
        Ok(Self {
            unguessed: Some(model.widened(&allowed)).filter(is_wider),
            undriven: subject.read_undriven(),
            subject,
            space,
            tolerances: Tolerances::new(subject, &outputs),
            inputs,
            request,
            original,
            allowed,
            least_scans: 1,
        })
    }

    /// An outcome for each test. `program` was compiled for the bench's inputs.
    pub fn run(&self, program: &Program, tests: &[Test], budget: &Budget) -> Result<Vec<Outcome>, Stop> {
        run(&self.plan(program, tests), budget)
    }

    pub fn plan<'p>(&self, program: &'p Program, tests: &[Test]) -> Plan<'p> {
        crate::smt::program::plan(program, self.subject.cycle, tests)
    }

    /// Makes new tests fit to be kept.
    pub fn fit(&self, tests: &mut [Test], budget: &Budget) -> Result<(), Stop> {
        tests.iter_mut().flatten().for_each(|step| step.scans = step.scans.max(self.least_scans));
        self.drop_errors(tests, budget)
    }

    /// Ends each test before any step in which the program has a run-time error, since it could never pass.
    pub fn drop_errors(&self, tests: &mut [Test], budget: &Budget) -> Result<(), Stop> {
        let outcomes = self.run(&self.original, tests, budget)?;
        tests.iter_mut().zip(outcomes).for_each(|(test, outcome)| test.truncate(outcome.steps));
        Ok(())
    }

    /// A full row of the model, as a cell for each input.
    pub fn cells(&self, row: &[Level]) -> Vec<Option<Value>> {
        let mut cells = vec![None; self.inputs.len()];
        for (column, &level) in self.allowed.columns.iter().zip(row) {
            let Some(input) = column.input else { continue };
            let (cell, value) = (&mut cells[input], &column.values[usize::from(level)]);
            *cell = Some(match (column.bit, cell.take()) {
                (None, _) => value.clone(),
                (Some(bit), others) => {
                    let others = if let Some(Value::Int(others)) = others { others } else { 0 };
                    Value::Int(others | i128::from(*value == Value::Bool(true)) << bit)
                }
            });
        }
        cells
    }

    /// The reverse. A value that the model does not list, or an empty cell, is left free.
    pub fn row(&self, cells: &[Option<Value>]) -> Vec<Level> {
        let level = |column: &crate::smt::program::Column| {
            let value = match (column.bit, cells[column.input?].as_ref()?) {
                (Some(bit), Value::Int(word)) => &Value::Bool(word >> bit & 1 == 1),
                (_, value) => value,
            };
            column.values.iter().position(|listed| listed == value).map(|level| level as Level)
        };
        self.allowed.columns.iter().map(|column| level(column).unwrap_or(FREE)).collect()
    }
}

pub fn run(plan: &Plan<'_>, budget: &Budget) -> Result<Vec<Outcome>, Stop> {
    budget.check()?;
    let (outcomes, stop) = sim::run(plan, budget);
    stop.map_or(Ok(outcomes), Err)
}
