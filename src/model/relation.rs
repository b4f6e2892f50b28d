//! What a model expects between two runs: of a changed program, or on changed inputs.

use super::Placed;
use crate::syntax::Expr;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Relations {
    pub stated: Vec<Relation>,
    /// The keys of `[semantics]` that state their default, sorted. No other choice is tried for these either.
    pub settled: Vec<String>,
}

/// How the second run differs from the first. At least one list has an entry.
#[derive(Clone, Debug, PartialEq)]
pub struct Relation {
    pub name: Placed<String>,
    /// Pairs of inputs, and pairs of outputs.
    pub swap: Vec<[Placed<String>; 2]>,
    /// Inputs that are as high or higher.
    pub raise: Vec<Placed<String>>,
    /// Inputs that have any value.
    pub vary: Vec<Placed<String>>,
    /// Parts of the program, each with the ST that takes its place.
    pub replace: Vec<[Placed<String>; 2]>,
    /// The only POU in which they are replaced.
    pub within: Option<Placed<String>>,
    /// `None` expects the same outputs.
    pub expect: Option<Expectation>,
}

#[derive(Clone, Debug)]
pub struct Expectation {
    pub text: String,
    pub claim: Expr,
}

impl PartialEq for Expectation {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}
