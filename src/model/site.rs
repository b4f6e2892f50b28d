//! Where a part of a model was written, if it was written at all.

use crate::diagnostic::{Diagnostic, Span};

/// Equal to every other site, so that models compare by what they say.
#[derive(Clone, Copy, Debug, Default)]
pub struct Site(pub Option<Span>);

impl Site {
    /// Points the diagnostic here.
    pub fn mark(self, diagnostic: Diagnostic) -> Diagnostic {
        match self.0 {
            Some(span) => diagnostic.at(span),
            None => diagnostic,
        }
    }

    /// Adds this place to those that explain the diagnostic.
    pub fn explain(self, diagnostic: Diagnostic, text: impl Into<String>) -> Diagnostic {
        match self.0 {
            Some(span) => diagnostic.secondary(span, text),
            None => diagnostic,
        }
    }

    #[must_use]
    pub fn or(self, other: Self) -> Self {
        Self(self.0.or(other.0))
    }
}

impl PartialEq for Site {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl From<Span> for Site {
    fn from(span: Span) -> Self {
        Self(Some(span))
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Placed<T> {
    pub value: T,
    pub site: Site,
}

impl<T> Placed<T> {
    pub fn new(value: impl Into<T>, site: impl Into<Site>) -> Self {
        Self { value: value.into(), site: site.into() }
    }
}
