//! What a model asks of its program, what it takes for granted, and what it excuses.

use super::Placed;
use crate::syntax::Expr;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Requirements {
    pub assumptions: Vec<Requirement>,
    pub properties: Vec<Requirement>,
    pub justifications: Vec<Justification>,
}

/// Its names and types are checked when it is compiled with the program.
#[derive(Clone, Debug)]
pub struct Requirement {
    pub name: Placed<String>,
    pub text: String,
    pub claim: Expr,
}

impl PartialEq for Requirement {
    fn eq(&self, other: &Self) -> bool {
        (&self.name, &self.text) == (&other.name, &other.text)
    }
}

/// Why a finding, a coverage gap or a surviving mutant is accepted.
#[derive(Clone, Debug, PartialEq)]
pub struct Justification {
    pub id: Placed<String>,
    pub reason: String,
}
