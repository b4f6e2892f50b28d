//! The model formats of other generators: ACTS text, ACTS XML and PICT.
//!
//! Readers check the syntax only; names, types and repeats are checked when the model is resolved.
//! Invariant: nothing that a file says about the input space is passed over without an error.
//!
//! A written model allows exactly the rows of its source. For ACTS, REALs, times, dates, strings and integers
//! beyond 32 bits become an enum. A base value goes first where the format cannot mark it, and a strength
//! above 2 becomes a group of all parameters, except in XML. What a format has no place for, such as the POU,
//! is a comment, which is not read back.
//!
//! | Refused on writing | ACTS text | ACTS XML | PICT |
//! |---|---|---|---|
//! | Aliases and weights | yes | yes | |
//! | Seed rows, or several base values | | | yes |
//! | Outputs, or a strength of 1 | yes | | yes |
//! | A name with a blank | yes | in a constraint | |
//! | A name or value with the format's own marks | yes | in a constraint | yes |
//! | A constraint that tells values apart by letter case alone | | | yes |
//! | Stubs, declarations, tolerances, semantics, changed inputs and outputs | yes | yes | yes |

mod acts;
mod names;
mod phrase;
mod pict;
mod piece;
mod target;
#[cfg(test)]
mod tests;
mod tree;

use super::Model;
use crate::diagnostic::{Code, Diagnostic, SourceFile};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Acts,
    ActsXml,
    Pict,
}

impl std::fmt::Display for Format {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::Acts => "ACTS text",
            Self::ActsXml => "ACTS XML",
            Self::Pict => "PICT",
        })
    }
}

/// Tells the format by content. `None` for programs, in XML or in ST.
pub fn detect(text: &str) -> Option<Format> {
    if text.trim_start().starts_with('<') {
        acts::xml::is_acts(text).then_some(Format::ActsXml)
    } else if acts::text::is_acts(text) {
        Some(Format::Acts)
    } else {
        pict::read::is_pict(text).then_some(Format::Pict)
    }
}

pub fn read(file: &SourceFile, format: Format) -> Result<Model, Vec<Diagnostic>> {
    match format {
        Format::Acts => acts::text::read(file),
        Format::ActsXml => acts::xml::read(file),
        Format::Pict => pict::read::read(file),
    }
}

/// The model resolves, and its values are listed. What the format cannot say is an error.
pub fn write(model: &Model, format: Format) -> Result<String, Vec<Diagnostic>> {
    match format {
        Format::Acts => acts::write::text(model),
        Format::ActsXml => acts::write::xml(model),
        Format::Pict => pict::write::write(model),
    }
}

/// The errors of one file. Only the first few are kept, since a file of another kind has one in each line.
#[derive(Default)]
struct Problems(Vec<Diagnostic>);

impl Problems {
    const KEPT: usize = 20;

    fn add(&mut self, problem: Diagnostic) {
        if self.0.len() < Self::KEPT && !self.0.contains(&problem) {
            self.0.push(problem);
        }
    }

    fn keep<T>(&mut self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|problem| self.add(problem)).ok()
    }

    /// The result, unless there was a problem.
    fn or<T>(mut self, result: T) -> Result<T, Vec<Diagnostic>> {
        self.0.sort_by_key(Diagnostic::span);
        if self.0.is_empty() { Ok(result) } else { Err(self.0) }
    }
}

fn finish(model: Model, mut problems: Problems, file: &SourceFile) -> Result<Model, Vec<Diagnostic>> {
    if problems.0.is_empty() && model.parameters.is_empty() {
        let error = Diagnostic::error(Code::BadModel, "this model has no parameters").at(file.span(0..0));
        problems.add(error.help("list each parameter with its values"));
    }
    problems.or(model)
}
