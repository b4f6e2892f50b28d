mod constraints;
mod overlay;
mod values;

use super::{Model, Space, Unresolved, read, resolve};
use crate::budget::Budget;
use crate::diagnostic::{Diagnostic, Sources};

/// A model's text, read and resolved as a command would.
pub struct Fixture {
    sources: Sources,
    pub model: Result<Model, Vec<Diagnostic>>,
}

impl Fixture {
    pub fn new(text: &str) -> Self {
        let mut sources = Sources::default();
        let model = read(&sources.add("model.toml", text));
        Self { sources, model }
    }

    /// `marked text: message (help)`, with the text of each place.
    pub fn show(&self, problems: &[Diagnostic]) -> String {
        let show = |problem: &Diagnostic| {
            assert!(!problem.labels.is_empty(), "no place for: {}", problem.message);
            let marked =
                problem.labels.iter().map(|label| &self.sources[label.span.file].text[label.span.range()]);
            let help =
                problem.help.as_deref().unwrap_or_else(|| panic!("no way out of: {}", problem.message));
            format!("{}: {} ({help})", itertools::join(marked, " | "), problem.message)
        };
        itertools::join(problems.iter().map(show), "\n")
    }

    pub fn resolve(&self) -> Result<Space, String> {
        let model = self.model.as_ref().map_err(|errors| self.show(errors))?;
        resolve(model, &Budget::unlimited()).map_err(|unresolved| match unresolved {
            Unresolved::Refused(errors) => self.show(&errors),
            Unresolved::Stopped(stop) => panic!("{stop:?} with no limit"),
        })
    }
}

#[track_caller]
pub fn load(text: &str) -> Model {
    let fixture = Fixture::new(text);
    fixture.model.clone().unwrap_or_else(|errors| panic!("{} in:\n{text}", fixture.show(&errors)))
}

#[track_caller]
pub fn space(text: &str) -> Space {
    Fixture::new(text).resolve().unwrap_or_else(|errors| panic!("{errors} in:\n{text}"))
}

/// The one error starts as `expected` does.
#[track_caller]
pub fn check_refused(text: &str, expected: &str) {
    let found = Fixture::new(text).resolve().err().unwrap_or_else(|| panic!("accepted:\n{text}"));
    assert!(found.starts_with(expected) && !found.contains(")\n"), "expected {expected}\n   found {found}");
}

/// `parameters` holds lines such as `a = { values = [1, 2] }`.
pub fn constrained(parameters: &str, constraints: &[&str]) -> String {
    let constraints = constraints.iter().map(|constraint| format!("'''{constraint}'''"));
    format!("constraints = [{}]\n[parameters]\n{parameters}", itertools::join(constraints, ", "))
}

pub fn values(space: &Space, column: usize) -> String {
    itertools::join(space.columns[column].values.iter().map(|entry| &entry.text), " ")
}
