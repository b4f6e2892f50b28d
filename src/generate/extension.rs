//! Fits a suite to a program whose interface has changed, and lists the rows that a person should look at again.
//!
//! Invariant: no cell is lost. The column of a variable that has gone becomes a note.

use indexmap::IndexMap;
use itertools::Itertools;
use schemars::JsonSchema;
use serde::Serialize;

use crate::budget::Budget;
use crate::diagnostic::{Code, Diagnostic};
use crate::harness::Subject;
use crate::iec::Value;
use crate::model::update::Renames;
use crate::model::{Site, Space};
use crate::run::Job;
use crate::suite::{Role, Suite};

/// How many values of new inputs are tried on the reviewed rows.
const MOST_TRIES: usize = 64;

/// How the extended suite was fitted to the program.
#[derive(Default, Serialize, JsonSchema)]
pub struct Extension {
    /// Inputs that it had no column for.
    pub added: Vec<String>,
    /// Its columns that name no variable any more. Each is now the note `was NAME`.
    pub removed: Vec<String>,
    /// In the order of the suite.
    pub review: Vec<Review>,
}

/// A given row that needs another look.
#[derive(Serialize, JsonSchema)]
pub struct Review {
    /// From 1, without the header.
    pub row: usize,
    pub test: String,
    pub reason: String,
}

/// The first reason for each row.
type Reasons = IndexMap<usize, String>;

pub fn rename(suite: &mut Suite, renames: Renames<'_>) {
    for at in suite.columns().iter().positions(|column| column.role.holds_values()).collect_vec() {
        suite.column_mut(at).name = renames.applied(&suite.columns()[at].name);
    }
}

pub fn fit(
    subject: &Subject,
    space: &Space,
    suite: &mut Suite,
    budget: &Budget,
    warnings: &mut Vec<Diagnostic>,
) -> Extension {
    let is_known =
        |name: &str| subject.port(name).is_ok() || subject.interface.find(&subject.project, name).is_some();
    let inputs = suite.columns().iter().filter(|column| column.role == Role::Input);
    let driven = inputs.filter_map(|column| subject.port(&column.name).ok()).collect_vec();
    let (Ok(tests), false, true) = (suite.tests(), driven.is_empty(), subject.blockers().is_empty()) else {
        // It is the suite of another program, or nothing can be said of it.
        return Extension::default();
    };
    let added = subject
        .inputs
        .iter()
        .filter(|input| !driven.iter().any(|port| port.lineage().contains(&input.as_str())));
    let mut extension = Extension { added: added.cloned().collect(), ..Extension::default() };
    let mut lost = Reasons::new();
    for at in
        suite.columns().iter().positions(|it| it.role.holds_values() && !is_known(&it.name)).collect_vec()
    {
        let (column, heading) = (&suite.columns()[at], suite.columns()[at].heading());
        for test in tests.iter().filter(|_| column.role == Role::Input) {
            let is_idle = |row: usize| {
                ["", "0", "0.0", "false"].iter().any(|it| column.text(row).eq_ignore_ascii_case(it))
            };
            for step in
                test.steps.iter().skip_while(|it| is_idle(it.row)).filter(|it| suite.is_reviewed(it.row))
            {
                lost.entry(step.row).or_insert_with(|| format!("its test sets `{heading}`, which is gone"));
            }
        }
        let message =
            format!("`{}` is no variable of the program, so its column becomes a note", column.name);
        let warning = Diagnostic::warning(Code::UnknownColumn, message)
            .help(format!("if it was renamed, add `--rename {}=NEW`", column.name));
        warnings.push(Site(column.span).mark(warning));
        let names = (1..).map(|copy| format!("was {heading}{}", "'".repeat(copy - 1)));
        let name = names.into_iter().find(|name| suite.find(Role::Note, name).is_none()).unwrap_or_default();
        (suite.column_mut(at).role, suite.column_mut(at).name) = (Role::Note, name);
        extension.removed.push(heading);
    }
    let mut reasons = unmet(subject, suite, budget);
    for (row, reason) in lost.into_iter().chain(swayed(subject, space, suite, &extension.added, budget)) {
        reasons.entry(row).or_insert(reason);
    }
    extension.added.iter().for_each(|input| spell_out(subject, space, suite, input));
    let rows = tests.iter().flat_map(|test| test.steps.iter().map(|step| (step.row, &test.id))).sorted();
    let review = rows.filter_map(|(row, id)| {
        Some(Review { row: row + 1, test: id.clone(), reason: reasons.swap_remove(&row)? })
    });
    Extension { review: review.collect(), ..extension }
}

/// The rows whose expected values the program does not give.
fn unmet(subject: &Subject, suite: &Suite, budget: &Budget) -> Reasons {
    let (mut suite, mut reasons) = (suite.clone(), Reasons::new());
    let Ok(job) = Job::new(subject, &mut suite, None, &mut Vec::new()) else { return reasons };
    for (test, outcome) in job.binding.tests.iter().zip(job.simulate(budget).0) {
        for mismatch in job.oracle.mismatches(&job.program, test, &outcome) {
            let (row, port) = (test.steps[mismatch.step].row, &job.binding.outputs[mismatch.output]);
            let expected = suite.columns()[job.binding.output_columns[mismatch.output]].text(row);
            let actual = port.ty.format(&outcome.value(&job.program, mismatch.step, mismatch.output));
            reasons.entry(row).or_insert_with(|| format!("`{}` is now {actual}, not {expected}", port.path));
        }
        reasons.extend(
            outcome.failure.map(|it| (test.steps[outcome.steps].row, format!("it stops: {}", it.fault))),
        );
    }
    reasons
}

/// The reviewed rows that would fail at some other value of a new input.
fn swayed(subject: &Subject, space: &Space, suite: &Suite, added: &[String], budget: &Budget) -> Reasons {
    let tries = space.columns.iter().flat_map(|column| match &column.bit {
        Some(bit) => vec![(&bit.word, (1u64 << bit.index).to_string())],
        None => column.values.iter().map(|entry| (&column.name, entry.text.clone())).collect(),
    });
    let has_reviews = (0..suite.len()).any(|row| suite.is_reviewed(row));
    let mut reasons = Reasons::new();
    for (input, value) in tries.filter(|it| has_reviews && added.contains(it.0)).take(MOST_TRIES) {
        let mut other = suite.clone();
        let column = other.add_column(Role::Input, input);
        (0..other.len()).for_each(|row| other.column_mut(column).set(row, &value));
        for row in unmet(subject, &other, budget).into_keys().filter(|&row| suite.is_reviewed(row)) {
            reasons
                .entry(row)
                .or_insert_with(|| format!("it holds only for some values of the new input `{input}`"));
        }
    }
    reasons
}

/// A test that expects something has run with a new input at its initial value. Saying so lets it count for tuples.
fn spell_out(subject: &Subject, space: &Space, suite: &mut Suite, input: &str) {
    let (Some(cell), Ok(tests)) = (initial_cell(subject, space, input), suite.tests()) else { return };
    let expects = |row| {
        suite.is_reviewed(row)
            || suite.columns().iter().any(|it| it.role == Role::Expect && !it.text(row).is_empty())
    };
    let fixed = tests.iter().filter(|test| test.steps.len() > 1 || expects(test.steps[0].row));
    let rows = fixed.flat_map(|test| &test.steps).map(|step| step.row).collect_vec();
    if !rows.is_empty() {
        let column = suite.add_column(Role::Input, input);
        rows.into_iter().for_each(|row| suite.column_mut(column).set(row, &cell));
    }
}

/// `None` if writing it could change what a test does, or break a constraint.
fn initial_cell(subject: &Subject, space: &Space, input: &str) -> Option<String> {
    let port = subject.port(input).ok()?;
    let program = subject.compile(&subject.request(&[], std::slice::from_ref(&port))).ok()?;
    let slot = program.outputs.first()?.value;
    let is_written = program.code.iter().any(|it| match it.op {
        crate::ir::Op::Store { to, .. } => (to.base.0..to.base.0 + to.extent).contains(&slot.0),
        ref op => op.target() == Some(slot),
    });
    let value = crate::ir::decode(program[slot].initial, &port.ty, &program.texts);
    let is_plain = |(at, column): (usize, &crate::model::Column)| {
        let own = match (&column.bit, &value) {
            (Some(bit), Value::Int(word)) if bit.word == input => &Value::Bool(word >> bit.index & 1 == 1),
            (None, _) if column.name == input => &value,
            _ => return true,
        };
        column.values.iter().any(|entry| entry.is(own))
            && space.problem.constraints.iter().all(|it| !it.columns().contains(&at))
    };
    (!is_written && space.columns.iter().enumerate().all(is_plain)).then(|| port.ty.format(&value))
}
