//! One HTML file that shows a command's results on the user's own program, with no server and no request.
//!
//! Invariants: the user's text is only ever in one JSON block, in which no `<` stands; and whatever is left out
//! to keep the file small is named in it. `web/data.js` describes that block to the script.

mod assets;
mod drawing;
mod figures;
mod suite;
mod traces;

use std::io::{self, Write};

use serde::Serialize;

use super::Problem;
use super::check::Check;
use super::coverage::TWay;
use super::explain::Explanations;
use super::generate::{Cycle, Generation};
use super::localize::Localization;
use super::log::Log;
use super::mutate::Mutation;
use super::overrides::Overrides;
use super::run::{self, Judge, Run};
use crate::budget::Budget;
use crate::diagnostic::{Diagnostic, Sources};
use crate::harness::{Binding, Subject};
use crate::model::{Model, Space};
use crate::run::Job;
use crate::suite::Suite;

const MOST_PROBLEMS: usize = 200;

/// What a page is made from. With a program and a suite, it works out coverage and traces itself.
pub struct Page<'a> {
    pub command: &'a str,
    /// As they were typed.
    pub options: Vec<String>,
    pub sources: &'a Sources,
    pub diagnostics: &'a [Diagnostic],
    pub program: Option<(&'a Subject, Cycle)>,
    pub model: Option<(&'a Model, &'a Space)>,
    pub suite: Option<&'a Suite>,
    pub t_way: Option<&'a TWay>,
    /// Without it, the suite is simulated.
    pub run: Option<&'a Run>,
    pub generation: Option<&'a Generation>,
    pub mutation: Option<&'a Mutation>,
    pub localization: Option<&'a Localization>,
    pub explanations: Option<&'a Explanations>,
    pub check: Option<&'a Check>,
    /// What the caller could not supply, in whole sentences.
    pub left_out: Vec<String>,
    pub effort: Effort,
}

/// How much is spent on the traces of tests that pass.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    Brief,
    Full,
}

#[derive(Serialize)]
struct Data<'a> {
    version: &'static str,
    command: &'a str,
    options: &'a [String],
    title: String,
    files: Vec<File>,
    cycle: Option<Cycle>,
    overrides: Overrides,
    problems: Vec<Problem>,
    /// The one under test first.
    pous: Vec<drawing::Pou>,
    model: Option<figures::Model>,
    /// Each as its name and its text.
    assumptions: Vec<[&'a str; 2]>,
    properties: Vec<[&'a str; 2]>,
    suite: Option<suite::Table>,
    verdicts: Option<Origin<'a>>,
    t_way: Option<figures::Curve<'a>>,
    structure: Vec<figures::Criterion>,
    generation: Option<figures::Making<'a>>,
    mutation: Option<figures::Score<'a>>,
    localization: Option<figures::Ranking<'a>>,
    check: Option<serde_json::Value>,
    traces: Option<traces::Traces>,
    left_out: Vec<String>,
}

#[derive(Serialize)]
struct File {
    path: String,
    sha256: String,
}

/// Where the verdicts come from, and how many there are of each.
#[derive(Serialize)]
struct Origin<'a> {
    /// `None` for the simulator.
    log: Option<&'a Log>,
    totals: &'a run::Totals,
}

impl<'a> Page<'a> {
    pub fn new(
        command: &'a str,
        options: Vec<String>,
        sources: &'a Sources,
        diagnostics: &'a [Diagnostic],
    ) -> Self {
        Self {
            command,
            options,
            sources,
            diagnostics,
            program: None,
            model: None,
            suite: None,
            t_way: None,
            run: None,
            generation: None,
            mutation: None,
            localization: None,
            explanations: None,
            check: None,
            left_out: Vec::new(),
            effort: Effort::Full,
        }
    }

    /// Once the budget has ended, the page has only what was handed to it.
    pub fn write(&self, out: &mut dyn Write, budget: &Budget) -> io::Result<()> {
        let mut left_out = self.left_out.clone();
        let subject = self.program.map(|(subject, _)| subject);
        let binding = subject.zip(self.suite).and_then(|(subject, suite)| {
            let bound = Binding::new(subject, suite, &mut Vec::new());
            let runs = bound.and_then(|binding| subject.compile(&binding.request).map(|_| binding));
            let why = |errors: Vec<Diagnostic>| errors.first().map_or(String::new(), |it| it.message.clone());
            let note = |errors| {
                format!("All that needs the simulator, since the suite cannot be run: {}.", why(errors))
            };
            runs.map_err(|errors| left_out.push(note(errors))).ok()
        });
        let simulated = binding.as_ref().filter(|_| self.run.is_none()).and_then(|_| self.simulate(budget));
        let verdicts =
            self.run.map(|run| (&run.tests, &run.totals)).or(simulated.as_ref().map(|it| (&it.0, &it.1)));
        let tests = verdicts.map_or(&[][..], |(tests, _)| tests);
        let suite = self.suite.map(|suite| suite::Table::new(suite, tests, self.focus(), &mut left_out));
        let (mut structure, mut traces) = (Vec::new(), None);
        if let (Some(subject), Some(binding), Some(table)) = (subject, &binding, &suite) {
            match self.has_coverage().then(|| figures::structure(subject, binding, self.sources, budget)) {
                Some(Some(criteria)) => structure = criteria,
                Some(None) => left_out.push("Structural coverage, since a limit ended the work.".to_owned()),
                None => {}
            }
            let tracer = traces::Tracer { page: self, subject, binding, verdicts: tests, budget };
            traces = tracer.trace(&table.by_interest, &mut left_out);
        }
        let data = Data {
            version: env!("CARGO_PKG_VERSION"),
            command: self.command,
            options: &self.options,
            title: self.title(),
            files: self.files(),
            cycle: self.program.map(|(_, cycle)| cycle),
            overrides: subject.map(|it| Overrides::new(&it.settings)).unwrap_or_default(),
            problems: first(self.diagnostics, MOST_PROBLEMS, "warnings", &mut left_out)
                .iter()
                .map(|it| Problem::new(it, self.sources))
                .collect(),
            pous: subject.map_or(Vec::new(), |it| drawing::pous(it, self.sources)),
            model: self.model.map(|(model, space)| figures::Model::new(model, space)),
            assumptions: subject
                .map_or(Vec::new(), |it| figures::stated(&it.settings.requirements.assumptions)),
            properties: subject
                .map_or(Vec::new(), |it| figures::stated(&it.settings.requirements.properties)),
            suite,
            verdicts: verdicts
                .map(|(_, totals)| Origin { log: self.run.and_then(|run| run.log.as_ref()), totals }),
            t_way: self.t_way.map(figures::Curve::new),
            structure,
            generation: self.generation.map(figures::Making::new),
            mutation: self.mutation.map(|it| figures::Score::new(it, &mut left_out)),
            localization: self.localization.map(|it| figures::Ranking::new(it, &mut left_out)),
            check: self.check.and_then(|it| figures::findings(it, &mut left_out)),
            traces,
            left_out,
        };
        assets::write(&data.title, &data, out)
    }

    /// The suite of `check` is a witness for each finding, and is not meant to cover anything.
    pub fn has_coverage(&self) -> bool {
        self.command != "check"
    }

    fn simulate(&self, budget: &Budget) -> Option<(Vec<run::Test>, run::Totals)> {
        let mut suite = self.suite?.clone();
        let job = Job::maybe_without_cells(self.program?.0, &mut suite, None, &mut Vec::new()).ok()?;
        let judge = Judge { job: &job, suite: &suite, sources: self.sources };
        let (tests, totals, _) = judge.all(&job.simulate(budget).0, budget);
        Some((tests, totals))
    }

    /// The id of the test that the page opens on.
    fn focus(&self) -> Option<&str> {
        self.explanations.map(|it| it.test.as_str())
    }

    fn files(&self) -> Vec<File> {
        let file = |it: &crate::diagnostic::SourceFile| {
            Some(File { path: it.path.display().to_string(), sha256: it.sha256()? })
        };
        itertools::Itertools::unique_by(self.sources.files().filter_map(file), |it| it.path.clone()).collect()
    }

    fn title(&self) -> String {
        let pou = self.program.map(|(subject, _)| subject.project[subject.pou].name.to_string());
        let file = || Some(self.sources.files().next()?.path.file_name()?.display().to_string());
        pou.or_else(|| self.model?.0.name.clone()).or_else(file).unwrap_or_default()
    }
}

/// Up to `most` items. `what` names them, in the plural.
fn first<'a, T>(items: &'a [T], most: usize, what: &str, left_out: &mut Vec<String>) -> &'a [T] {
    if items.len() > most {
        left_out.push(format!("The last {} of the {} {what}.", items.len() - most, items.len()));
    }
    &items[..items.len().min(most)]
}
