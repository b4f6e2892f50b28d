//! Results as JSON documents, one type a command.
//!
//! Invariant: the files in `schemas/` describe these types, whose doc comments are shown to users there.
//! A field may be added, but none may change its name or meaning.

pub mod batch;
pub mod check;
pub mod coverage;
pub mod diff;
pub mod element;
pub mod evolve;
pub mod explain;
pub mod export;
pub mod generate;
pub mod goal;
pub mod inspect;
pub mod junit;
pub mod localize;
pub mod log;
pub mod model;
pub mod mutate;
pub mod overrides;
pub mod page;
pub mod requirements;
pub mod run;
pub mod structure;
#[cfg(test)]
mod tests;
pub mod vcd;

use schemars::JsonSchema;
use serde::Serialize;

use crate::diagnostic::{Code, Diagnostic, Place, Severity, Sources, Span};

const FORMAT_VERSION: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Ok,
    Finding,
    BadInput,
    OutOfBudget,
    Interrupted,
}

impl Status {
    pub fn exit_code(self) -> u8 {
        match self {
            Self::Ok => 0,
            Self::Finding => 1,
            Self::BadInput => 2,
            Self::OutOfBudget => 3,
            Self::Interrupted => 130,
        }
    }
}

impl From<crate::budget::Stop> for Status {
    fn from(stop: crate::budget::Stop) -> Self {
        if stop == crate::budget::Stop::Interrupted { Self::Interrupted } else { Self::OutOfBudget }
    }
}

/// What a command prints with `--json`. After an error it has only the required fields.
#[derive(Serialize, JsonSchema)]
pub struct Document<T> {
    format_version: u32,
    /// Of plctest.
    version: &'static str,
    status: Status,
    exit_code: u8,
    #[serde(flatten)]
    report: Option<T>,
    diagnostics: Vec<Problem>,
}

impl<T> Document<T> {
    pub fn new(status: Status, diagnostics: &[Diagnostic], sources: &Sources, report: Option<T>) -> Self {
        Self {
            format_version: FORMAT_VERSION,
            version: env!("CARGO_PKG_VERSION"),
            status,
            exit_code: status.exit_code(),
            report,
            diagnostics: diagnostics.iter().map(|diagnostic| Problem::new(diagnostic, sources)).collect(),
        }
    }
}

/// An error, a warning or a note.
#[derive(Serialize, JsonSchema)]
pub struct Problem {
    severity: Severity,
    /// The kind of problem, such as `unknown-pou`. More kinds may be added.
    #[schemars(with = "String")]
    code: Code,
    pub message: String,
    /// The first is where the problem is; the others explain it.
    pub places: Vec<Label>,
    /// A way out.
    help: Option<String>,
}

/// A place in a file. Lines and columns count from 1, in characters.
#[derive(Serialize, JsonSchema)]
pub struct Label {
    #[serde(flatten)]
    pub place: Place,
    #[serde(skip_serializing_if = "String::is_empty")]
    label: String,
}

impl Problem {
    pub fn new(diagnostic: &Diagnostic, sources: &Sources) -> Self {
        let label = |span: Span, text: &str| Label { place: sources.place(span), label: text.to_owned() };
        Self {
            severity: diagnostic.severity,
            code: diagnostic.code,
            message: diagnostic.message.clone(),
            places: diagnostic.labels.iter().map(|each| label(each.span, &each.text)).collect(),
            help: diagnostic.help.clone(),
        }
    }
}

#[derive(Default, Serialize, JsonSchema)]
pub struct Written {
    /// The file that was written.
    pub output: Option<String>,
    /// Without `-o`, the text that the file would have had.
    pub content: Option<String>,
}
