//! The columns of a suite as the inputs and outputs of a compiled program, and its rows as tests to run.
//!
//! Invariant: every column but the notes names a variable, and no two of one role name the same.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::cells::{Cells, Misfit};
use super::{Port, Subject};
use crate::budget::{Budget, Stop};
use crate::compile::Request;
use crate::diagnostic::{Code, Diagnostic};
use crate::iec::Value;
use crate::ir::Program;
use crate::model::Site;
use crate::sim::{self, Outcome, Plan};
use crate::suite::{INVALID_NOTE, Role, Suite, Test};

const NAMES_SHOWN: usize = 20;

pub struct Binding {
    /// Drives `inputs` and watches `outputs`.
    pub request: Request,
    pub inputs: Vec<Port>,
    pub outputs: Vec<Port>,
    /// The suite's column for each of `outputs`.
    pub output_columns: Vec<usize>,
    pub tests: Vec<Test>,
    pub cycle: i64,
    stimuli: Vec<Cells>,
}

impl Binding {
    pub fn new(
        subject: &Subject,
        suite: &Suite,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Self, Vec<Diagnostic>> {
        let mut errors = Vec::new();
        let (input_columns, inputs) = ports(subject, suite, Role::Input, &mut errors);
        let (output_columns, outputs) = ports(subject, suite, Role::Expect, &mut errors);
        let invalid = suite.find(Role::Note, INVALID_NOTE).map(|note| &suite.columns()[note]);
        let is_negative = |row| invalid.is_some_and(|note| !note.text(row).is_empty());
        let misfit = |row| if is_negative(row) { Misfit::Widen } else { Misfit::Refuse };
        let read = |(&column, port): (&usize, &Port)| Cells::read(suite, column, &port.ty, misfit);
        let (stimuli, bad_cells): (Vec<_>, Vec<_>) =
            input_columns.iter().zip(&inputs).map(read).partition_result();
        errors.extend(bad_cells);
        let tests = suite.tests()?;
        errors.extend(tests.iter().find_map(|test| overlong(suite, test, subject.cycle)));
        if !errors.is_empty() {
            return Err(errors);
        }
        warnings.extend(absent_inputs(subject, suite, &inputs));
        warnings.extend(driven_outputs(subject, suite, &input_columns, &inputs));
        let request = subject.request(&inputs, &outputs);
        Ok(Self { request, inputs, outputs, output_columns, tests, cycle: subject.cycle, stimuli })
    }

    /// What a row writes to each of the inputs.
    pub fn stimulus(&self, row: usize) -> impl Iterator<Item = Option<&Value>> {
        self.stimuli.iter().map(move |cells| cells.get(row))
    }

    /// All tests, for a program that drives these inputs.
    pub fn plan<'p>(&self, program: &'p Program) -> Plan<'p> {
        let mut plan = Plan::new(program, self.cycle);
        for test in &self.tests {
            plan.start_test();
            test.steps.iter().for_each(|step| plan.add_step(step.hold_scans, self.stimulus(step.row)));
        }
        plan
    }

    /// The bytes of one step of a plan, in vectors with room to grow.
    pub fn bytes_per_step(&self) -> u64 {
        2 * (self.inputs.len() as u64 * 9 + 8)
    }

    /// An outcome for each test, and why the work ended early, if it did.
    pub fn run(&self, program: &Program, budget: &Budget) -> (Vec<Outcome>, Option<Stop>) {
        let steps: usize = self.tests.iter().map(|test| test.steps.len()).sum();
        match budget.check().and_then(|()| budget.reserve(steps as u64 * self.bytes_per_step())) {
            Ok(_memory) => sim::run(&self.plan(program), budget),
            Err(stop) => (vec![Outcome::default(); self.tests.len()], Some(stop)),
        }
    }
}

/// The columns of one role, and what each names.
fn ports(
    subject: &Subject,
    suite: &Suite,
    role: Role,
    errors: &mut Vec<Diagnostic>,
) -> (Vec<usize>, Vec<Port>) {
    let mut found = Vec::new();
    for (index, column) in suite.columns().iter().enumerate().filter(|(_, column)| column.role == role) {
        match subject.port(&column.name) {
            Ok(port) if role == Role::Input && !port.is_writable => {
                let error =
                    Diagnostic::error(Code::UnknownColumn, format!("a test cannot write `{}`", port.path));
                errors.push(
                    Site(column.span)
                        .mark(error.help(format!("to check it, name the column `expect:{}`", column.name))),
                );
            }
            Ok(port) => found.push((index, port)),
            Err(error) => errors.push(Site(column.span).mark(error)),
        }
    }
    let holders: FxHashMap<&str, usize> =
        found.iter().rev().map(|(index, port)| (port.path.as_str(), *index)).collect();
    for (index, port) in &found {
        // A word and one of its bits can both be read, but not both be written.
        let mut paths = port.lineage().take(if role == Role::Input { 2 } else { 1 });
        if let Some(&other) = paths.find_map(|path| holders.get(path).filter(|&other| other != index)) {
            let [first, second] = [other, *index].map(|index| &suite.columns()[index]);
            let message =
                format!("columns `{}` and `{}` name the same variable", first.heading(), second.heading());
            let error = Diagnostic::error(Code::BadSuite, message).help("remove one of them");
            errors.push(Site(second.span).mark(error));
        }
    }
    found.into_iter().unzip()
}

/// The clock is 64 bits of nanoseconds.
fn overlong(suite: &Suite, test: &Test, cycle: i64) -> Option<Diagnostic> {
    let mut left = (i64::MAX / cycle.max(1)) as u64;
    let step =
        test.steps.iter().find(|step| left.checked_sub(step.hold_scans).map(|rest| left = rest).is_none())?;
    let message = format!("test `{}` lasts longer than the 292 years that the clock can count", test.id);
    let error = Diagnostic::error(Code::LimitExceeded, message).help("hold its inputs for fewer scans");
    Some(Site(suite.row_span(step.row)).mark(error))
}

fn absent_inputs(subject: &Subject, suite: &Suite, inputs: &[Port]) -> Option<Diagnostic> {
    let driven: FxHashSet<&str> = inputs.iter().flat_map(Port::lineage).collect();
    let absent = subject.inputs.iter().filter(|input| !driven.contains(input.as_str())).collect_vec();
    let mut names = absent.iter().take(NAMES_SHOWN).map(|name| format!("`{name}`")).join(", ");
    match absent.len() {
        0 => return None,
        count if count > NAMES_SHOWN => names += &format!(" and {} more inputs", count - NAMES_SHOWN),
        _ => {}
    }
    let warning = Diagnostic::warning(Code::MissingColumn, format!("the suite has no column for {names}"))
        .help("no test writes such an input, so it starts from its initial value");
    Some(Site(suite.header_span()).mark(warning))
}

/// A heading that has lost its `expect:` would check nothing.
fn driven_outputs(subject: &Subject, suite: &Suite, columns: &[usize], inputs: &[Port]) -> Vec<Diagnostic> {
    let outputs: FxHashSet<&str> = subject.outputs.iter().map(|output| output.path.as_str()).collect();
    let in_outs = subject.interface.inputs.iter().map(|input| &input.path).chain(&subject.inputs);
    let in_outs: FxHashSet<&str> = in_outs.map(String::as_str).collect();
    let is_in = |port: &Port, paths: &FxHashSet<&str>| port.lineage().any(|path| paths.contains(path));
    let warn = |(&column, port): (&usize, &Port)| {
        let column = &suite.columns()[column];
        let is_checked = || suite.find(Role::Expect, &column.name).is_some();
        (is_in(port, &outputs) && !is_in(port, &in_outs) && !is_checked()).then(|| {
            let message =
                format!("`{}` is an output, but this column writes it and checks nothing", port.path);
            let warning = Diagnostic::warning(Code::DrivenOutput, message)
                .help(format!("to check it, name the column `expect:{}`", column.name));
            Site(column.span).mark(warning)
        })
    };
    columns.iter().zip(inputs).filter_map(warn).collect()
}
