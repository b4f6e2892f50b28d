//! Finds parameters by name: as spelt, or else in any letter case.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use crate::model::{Bit, Domain, Entry, Expr, ExprKind, Parameter};

pub struct Names<'a> {
    pub parameters: &'a [Parameter],
    exact: FxHashMap<&'a str, usize>,
    /// Built on first use, since most files spell a name in one way only.
    folded: OnceCell<FxHashMap<String, usize>>,
}

impl<'a> Names<'a> {
    pub fn new(parameters: &'a [Parameter]) -> Self {
        let exact = parameters.iter().enumerate().rev().map(|(at, known)| (known.name.as_str(), at));
        Self { parameters, exact: exact.collect(), folded: OnceCell::new() }
    }

    pub fn find(&self, name: &str) -> Option<&'a Parameter> {
        self.position(name).map(|at| &self.parameters[at])
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        let all = self.parameters.iter().enumerate().rev();
        let folded = || all.map(|(at, known)| (known.name.to_lowercase(), at)).collect();
        let at = self.exact.get(name).or_else(|| self.folded.get_or_init(folded).get(&name.to_lowercase()));
        at.copied()
    }

    /// The parameter that an expression is the name of.
    pub fn named(&self, expr: &Expr) -> Option<&'a Parameter> {
        if let ExprKind::Name(name) = &expr.kind { self.find(name) } else { None }
    }

    pub fn bits_of(&self, word: &str) -> impl Iterator<Item = &'a Parameter> {
        let is_of_word = move |bit: &Bit| bit.word.eq_ignore_ascii_case(word);
        self.parameters.iter().filter(move |parameter| parameter.bit.as_ref().is_some_and(is_of_word))
    }
}

/// The listed values that are not for negative tests.
pub fn valid_values(parameter: &Parameter) -> &[Entry] {
    match &parameter.domain {
        Domain::Listed(entries) => entries,
        Domain::Unstated | Domain::Range(_) => &[],
    }
}

pub fn all_values(parameter: &Parameter) -> impl Iterator<Item = &Entry> + Clone {
    valid_values(parameter).iter().chain(&parameter.invalid)
}
