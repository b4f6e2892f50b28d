//! What a suite has made of the model's assumptions and properties.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

use super::run::{Moment, Test};
use crate::diagnostic::{Code, Diagnostic, Place, Sources};
use crate::harness::{self, Verdict, Watched};
use crate::model::{Requirement, Requirements};
use crate::suite;

/// The first scan of a test in which a requirement does not hold.
#[derive(Serialize, JsonSchema)]
pub struct Breach {
    #[serde(flatten)]
    pub moment: Moment,
    pub name: String,
    /// As the model states it.
    pub text: String,
    pub place: Place,
}

#[derive(Serialize, JsonSchema)]
pub struct PropertyTally {
    pub name: String,
    /// How many tests break it.
    pub broken: usize,
    /// No test has made its condition arise, or one of them if it has several.
    pub empty: bool,
}

impl Test {
    /// Adds what the test made of the requirements in the first `steps` of its steps, and mends its verdict.
    pub(super) fn watch(
        &mut self,
        (test, steps): (&suite::Test, usize),
        watched: &Watched,
        stated: &Requirements,
        sources: &Sources,
    ) {
        let breach = |it: &harness::Breach, requirement: &Requirement| Breach {
            moment: Moment { step: it.step + 1, scan: it.scan, row: test.steps[it.step].row + 1 },
            name: requirement.name.value.clone(),
            text: requirement.text.clone(),
            place: sources.place(requirement.claim.span),
        };
        let list = |found: &[harness::Breach], stated: &[Requirement]| {
            found.iter().map(|it| breach(it, &stated[it.requirement])).collect()
        };
        self.broken_assumptions = list(&watched.assumptions, &stated.assumptions);
        self.broken_properties = list(&watched.properties, &stated.properties);
        self.verdict = match self.verdict {
            Verdict::Error | Verdict::Failed => self.verdict,
            _ if !watched.properties.is_empty() => Verdict::Failed,
            _ if watched.steps < steps => Verdict::NotRun,
            Verdict::Unchecked if watched.arisen.iter().flatten().any(|&has_arisen| has_arisen) => {
                Verdict::Passed
            }
            verdict => verdict,
        };
    }
}

pub(super) fn tally(stated: &Requirements, tests: &[Watched]) -> Vec<PropertyTally> {
    let tally = |(at, property): (usize, &Requirement)| {
        let conditions = tests.first().map_or(1, |test| test.arisen[at].len());
        let has_arisen = |condition: usize| tests.iter().any(|test| test.arisen[at][condition]);
        PropertyTally {
            name: property.name.value.clone(),
            broken: tests.iter().filter(|test| test.properties.iter().any(|it| it.requirement == at)).count(),
            empty: !(0..conditions).all(has_arisen),
        }
    };
    stated.properties.iter().enumerate().map(tally).collect()
}

/// A warning for each assumption that some test breaks.
pub fn broken_assumptions(stated: &Requirements, tests: &[Test]) -> Vec<Diagnostic> {
    let warn = |assumption: &Requirement| {
        let name = &assumption.name.value;
        let mut breaches = tests
            .iter()
            .filter_map(|test| Some((test, test.broken_assumptions.iter().find(|it| it.name == *name)?)));
        let (test, breach) = breaches.next()?;
        let others = match breaches.count() {
            0 => String::new(),
            more => format!(", as do {more} more"),
        };
        let message =
            format!("test `{}` breaks the assumption `{name}` in {}{others}", test.id, breach.moment);
        let warning = Diagnostic::warning(Code::BrokenAssumption, message).at(assumption.claim.span);
        Some(warning.help("from that scan on its cells are still checked, but no property is judged"))
    };
    stated.assumptions.iter().filter_map(warn).collect()
}

/// For a property.
impl fmt::Display for Breach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = itertools::join(self.text.split_whitespace(), " ");
        write!(f, "{}: the property {} is broken: {text} ({})", self.moment, self.name, self.place)
    }
}
