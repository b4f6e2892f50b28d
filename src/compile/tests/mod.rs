//! Programs, their inputs, and outputs worked out by hand.

mod blocks;
mod charts;
mod conformance;
mod diagrams;
mod numbers;
mod probes;
mod problems;
mod text;
pub mod xml;

use itertools::Itertools;

use super::{Request, compile};
use crate::budget::Budget;
use crate::diagnostic::{Diagnostic, FileId, Sources};
use crate::iec::{MILLISECOND, Semantics, Value};
use crate::ir::Program;
use crate::project::Project;
use crate::syntax::{Excerpt, Expr};
use crate::{sim, st};

pub struct Fixture {
    pub project: Project,
    sources: Sources,
    pou: String,
    cycle: i64,
    semantics: Semantics,
}

/// Variables with their values, as text.
struct Step {
    scans: u64,
    given: Vec<(String, String)>,
    expected: Vec<(String, String)>,
}

fn describe(problem: &Diagnostic, sources: &Sources) -> String {
    let place = problem.span().map(|span| sources.place(span).to_string()).unwrap_or_default();
    format!("{}: {} ({})", problem.code, problem.message, place.rsplit(['/', '\\']).next().unwrap())
}

fn path(name: &str) -> Expr {
    st::parse_expression(&Excerpt::new(FileId::default(), 0, name)).unwrap()
}

fn names(tests: &[Vec<Step>], cells: fn(&Step) -> &[(String, String)]) -> Vec<&str> {
    tests.iter().flatten().flat_map(cells).map(|cell| cell.0.as_str()).unique().collect()
}

fn agree(actual: &Value, expected: &Value) -> bool {
    match (actual, expected) {
        (Value::Real(actual), Value::Real(expected)) => {
            (actual - expected).abs() <= 1e-5 * expected.abs().max(1.0)
        }
        _ => actual == expected,
    }
}

impl Fixture {
    fn of((project, sources): (Project, Sources)) -> Self {
        Self {
            project,
            sources,
            pou: "Main".into(),
            cycle: 100 * MILLISECOND,
            semantics: Semantics::default(),
        }
    }

    fn simulate(&self, tests: &[Vec<Step>], probes: bool) -> Result<(Program, Vec<sim::Outcome>), String> {
        let (driven, watched) = (names(tests, |step| &step.given), names(tests, |step| &step.expected));
        let [driven_paths, watched_paths] =
            [&driven, &watched].map(|names| names.iter().map(|name| path(name)).collect());
        let request = Request {
            semantics: self.semantics,
            driven: driven_paths,
            watched: watched_paths,
            probes,
            traces: false,
        };
        let program = compile(&self.project, self.project.select(Some(&self.pou)).unwrap(), &request)
            .map_err(|problems| problems.iter().map(|problem| describe(problem, &self.sources)).join("; "))?;

        let mut plan = sim::Plan::new(&program, self.cycle);
        for test in tests {
            plan.start_test();
            for step in test {
                let mut cells = vec![None; driven.len()];
                for (name, text) in &step.given {
                    let column = driven.iter().position(|it| it == name).unwrap();
                    cells[column] = Some(program.inputs[column].ty.parse(text)?);
                }
                plan.add_step(step.scans, cells.iter().map(Option::as_ref));
            }
        }
        let (outcomes, _) = sim::run(&plan, &Budget::unlimited());
        Ok((program, outcomes))
    }

    /// The first thing that is not as expected. Probes must make no difference to it.
    fn replay(&self, tests: &[Vec<Step>]) -> Result<(), String> {
        let [plain, probed] = [false, true].map(|probes| self.judge(tests, probes));
        assert_eq!(plain, probed);
        plain
    }

    fn judge(&self, tests: &[Vec<Step>], probes: bool) -> Result<(), String> {
        let ((program, outcomes), watched) =
            (self.simulate(tests, probes)?, names(tests, |step| &step.expected));
        for (number, (test, outcome)) in tests.iter().zip(&outcomes).enumerate() {
            for (at, step) in test.iter().enumerate() {
                if let Some(failure) = outcome.failure.filter(|_| at == outcome.steps) {
                    let locator = program[failure.element].locator;
                    return Err(format!("test {number}, step {at}: {} at {locator:?}", failure.fault));
                }
                for (name, text) in &step.expected {
                    let column = watched.iter().position(|it| it == name).unwrap();
                    let (ty, actual) = (&program.outputs[column].ty, outcome.value(&program, at, column));
                    if !agree(&actual, &ty.parse(text)?) {
                        return Err(format!(
                            "test {number}, step {at}: {name} is {}, not {text}",
                            ty.format(&actual)
                        ));
                    }
                }
            }
        }
        Ok(())
    }
}

/// One test. A row is `inputs -> expected outputs`, and takes one scan unless it starts with `5x`.
fn steps(rows: &[&str]) -> Vec<Step> {
    let step = |row: &&str| {
        let (given, expected) = row.split_once("->").expect("every row has an arrow");
        let scans = given.split_once("x ").and_then(|(scans, _)| scans.parse().ok()).unwrap_or(1);
        let [given, expected] = [given, expected].map(|cells| {
            let cells = cells.split_whitespace().filter_map(|cell| cell.split_once('='));
            cells.map(|(name, value)| (name.to_owned(), value.to_owned())).collect()
        });
        Step { scans, given, expected }
    };
    rows.iter().map(step).collect()
}

/// `Main` is the POU under test, and a scan takes 100 ms.
fn program(source: &str) -> Fixture {
    Fixture::of(Project::of(&[source]))
}

/// A function block `Main`.
fn block(variables: &str, body: &str) -> Fixture {
    program(&format!("FUNCTION_BLOCK Main VAR {variables} END_VAR\n{body}\nEND_FUNCTION_BLOCK"))
}

impl Fixture {
    fn with(mut self, choose: impl FnOnce(&mut Semantics)) -> Self {
        choose(&mut self.semantics);
        self
    }

    fn run(&self, rows: &[&str]) -> Result<(), String> {
        self.replay(&[steps(rows)])
    }

    #[track_caller]
    fn check(&self, rows: &[&str]) {
        assert_eq!(self.run(rows), Ok(()));
    }

    /// The test must fail, or the program be refused, with all these words.
    #[track_caller]
    fn check_error(&self, rows: &[&str], words: &[&str]) {
        let error = self.run(rows).expect_err("it ran to its end");
        assert!(words.iter().all(|words| error.contains(words)), "{error}");
    }
}

/// Each case is `TYPE: expression = value`.
#[track_caller]
fn check_values(variables: &str, cases: &[&str]) {
    let (mut declared, mut body, mut expected) = (variables.to_owned(), String::new(), "->".to_owned());
    for (number, case) in cases.iter().enumerate() {
        let (ty, rest) = case.split_once(": ").unwrap();
        let (expression, value) = rest.rsplit_once(" = ").unwrap();
        declared += &format!(" case{number} : {ty};");
        body += &format!("case{number} := {expression};\n");
        expected += &format!(" case{number}={value}");
    }
    block(&declared, &body).check(&[&expected]);
}
