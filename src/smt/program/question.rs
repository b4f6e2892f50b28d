//! Whether something can ever happen in a system, with states that it is known to reach.

use super::inputs::Row;
use super::system::{State, System};
use super::term::{Term, Terms};

pub struct Question<'a> {
    pub system: System,
    pub row: &'a Row,
    /// By state: its value at each point that simulation has reached.
    pub samples: Vec<Vec<i128>>,
}

/// Terms of one scan.
#[derive(Clone, Copy, Debug)]
pub struct Claim {
    /// A proof shows that this never holds.
    pub broken: Term,
    /// A test makes this hold. It implies `broken`.
    pub shown: Term,
    /// Another scan can follow.
    pub goes_on: Term,
}

impl<'a> Question<'a> {
    /// Keeps only the states that the claim depends on.
    pub fn new(
        terms: &Terms,
        states: Vec<State>,
        claim: Claim,
        row: &'a Row,
        samples_of: impl Fn(&State) -> Vec<i128>,
    ) -> Self {
        let system = System { states, roots: vec![claim.broken, claim.shown, claim.goes_on] }.needed(terms);
        Self { samples: system.states.iter().map(samples_of).collect(), system, row }
    }

    pub fn claim(&self) -> Claim {
        Claim { broken: self.system.roots[0], shown: self.system.roots[1], goes_on: self.system.roots[2] }
    }

    pub fn points(&self) -> usize {
        self.samples.iter().map(Vec::len).min().unwrap_or(0)
    }
}
