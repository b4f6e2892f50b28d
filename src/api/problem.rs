//! Errors and warnings that own their text, so that they outlive the files that they point into.

use std::fmt;

use itertools::Itertools;

use crate::cli::render;
use crate::diagnostic::{self, Diagnostic, Sources};

/// Why a call gave no result: bad input, or the end of the time or memory.
#[derive(Clone, Debug)]
pub struct Error {
    problems: Vec<Problem>,
}

/// An error, a warning or a note. It displays as on the command line, with the lines that it points at.
#[derive(Clone, Debug)]
pub struct Problem {
    code: String,
    message: String,
    place: Option<Place>,
    rendered: String,
}

/// A place in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The path as it was given.
    pub file: String,
    /// From 1.
    pub line: usize,
    /// From 1, in characters.
    pub column: usize,
}

impl Error {
    pub(super) fn new(errors: &[Diagnostic], sources: &Sources) -> Self {
        Self { problems: Problem::all(errors, sources) }
    }

    /// All that was found wrong.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }
}

impl Problem {
    pub(super) fn all(diagnostics: &[Diagnostic], sources: &Sources) -> Vec<Self> {
        let own = |diagnostic: &Diagnostic| Self {
            code: diagnostic.code.to_string(),
            message: diagnostic.message.clone(),
            place: diagnostic.span().map(|span| Place::of(&sources.place(span))),
            rendered: render::diagnostic(diagnostic, sources, false),
        };
        diagnostics.iter().map(own).collect()
    }

    /// The kind of problem, such as `unknown-pou`. A code keeps its meaning; more may be added.
    pub fn code(&self) -> &str {
        &self.code
    }

    /// One sentence, whose wording may change.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// Where it is, if it is in a file.
    pub fn place(&self) -> Option<&Place> {
        self.place.as_ref()
    }
}

impl Place {
    pub(super) fn of(place: &diagnostic::Place) -> Self {
        Self { file: place.file.clone(), line: place.line, column: place.column }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.problems.iter().format("\n\n"))
    }
}

impl std::error::Error for Error {}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.rendered)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}
