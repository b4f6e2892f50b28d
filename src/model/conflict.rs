//! Says why a model has no valid row.

use super::names::Names;
use super::ranges::Ranges;
use super::space::Unresolved;
use super::trim::Question;
use super::{Domain, Model};
use crate::budget::Budget;
use crate::diagnostic::{Code, Diagnostic};
use crate::smt::{self, Session};

/// For a model whose picked values make no valid row.
pub fn explain(
    model: &Model,
    names: &Names,
    domains: &[&Domain],
    ranges: &Ranges,
    budget: &Budget,
) -> Unresolved {
    match Question::new(model, names, domains, ranges) {
        Ok(question) => smt::session(budget, |session| smallest(model, &question, session)),
        Err(errors) => errors.into(),
    }
}

pub fn smallest(model: &Model, question: &Question, session: &Session) -> Unresolved {
    let site = |index: usize| model.constraints[index].condition.site;
    let error = match session.smallest_conflict(&question.variables, &question.formulas) {
        Err(stop) => return stop.into(),
        Ok(Some(conflict)) => {
            let message = match conflict.len() {
                1 => "the model has no valid row: no values of its parameters satisfy this constraint"
                    .to_owned(),
                count => format!("the model has no valid row: these {count} constraints cannot all hold"),
            };
            let error = Diagnostic::error(Code::ConflictingConstraints, message)
                .help("mend or remove a constraint, or give its parameters other values");
            conflict
                .iter()
                .fold(error, |error, &index| site(index).explain(error, format!("constraint {}", index + 1)))
        }
        Ok(None) => {
            let error = Diagnostic::error(Code::SolverGaveUp, "no values were found that satisfy all the constraints")
                .help("check that they can all hold; if so, list fitting `values` in place of each `range` that they name");
            model.constraints.iter().take(1).fold(error, |error, first| first.condition.site.mark(error))
        }
    };
    vec![error].into()
}
