//! A resolved model: a few values for each parameter, and what the generators need to combine them.

use super::lower::{self, Values};
use super::names::Names;
use super::parameter::spelt;
use super::{Bit, Domain, Entry, Model, Type};
use crate::budget::Stop;
use crate::cover::validity::Validity;
use crate::cover::{Formula, Level, Problem};
use crate::diagnostic::Diagnostic;

/// Some valid row exists, and each value is in one.
pub struct Space {
    /// One for each parameter, in the same order.
    pub columns: Vec<Column>,
    /// The model's, or 2, but no more than the number of columns.
    pub strength: usize,
    /// The columns that are varied but not combined, ascending. Never all.
    pub held_out: Vec<usize>,
    /// It has one formula for each constraint, and no seeds. If columns are held out, its own strength is 1,
    /// and its last group has all the others.
    pub problem: Problem,
    pub validity: Validity,
    pub reductions: Vec<Reduction>,
    pub removals: Vec<Removal>,
    /// The version of Z3, if it picked values.
    pub solver: Option<String>,
    pub warnings: Vec<Diagnostic>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    pub name: String,
    pub ty: Type,
    pub bit: Option<Bit>,
    pub values: Vec<Entry>,
    /// For negative tests.
    pub invalid: Vec<Entry>,
}

/// A range, and the values that stand for it.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, schemars::JsonSchema)]
pub struct Reduction {
    pub parameter: String,
    /// The least and the greatest value that the model states.
    pub range: [String; 2],
    /// The least and the greatest value that the constraints allow, if they narrow the range.
    pub narrowed: Option<[String; 2]>,
    pub values: Vec<String>,
}

/// Values that no valid row can hold.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, schemars::JsonSchema)]
pub struct Removal {
    pub parameter: String,
    pub values: Vec<String>,
}

#[derive(Debug)]
pub enum Unresolved {
    Refused(Vec<Diagnostic>),
    Stopped(Stop),
}

impl From<Vec<Diagnostic>> for Unresolved {
    fn from(errors: Vec<Diagnostic>) -> Self {
        Self::Refused(errors)
    }
}

impl From<Diagnostic> for Unresolved {
    fn from(error: Diagnostic) -> Self {
        Self::Refused(vec![error])
    }
}

impl From<Stop> for Unresolved {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

impl Column {
    /// The value that a cell spells: as the model does, by an alias, or as another literal for it.
    pub fn find(&self, text: &str) -> Option<Level> {
        let by_value = || {
            let wanted = self.ty.parse(text).ok()?.value;
            self.values.iter().position(|entry| entry.is(&wanted))
        };
        let found = match self.ty {
            Type::Iec(_) => by_value(),
            _ => spelt(self.values.iter(), text).map(|(level, _)| level).or_else(by_value),
        };
        found.map(|level| level as Level)
    }
}

impl Space {
    pub fn set_strength(&mut self, strength: usize) {
        self.strength = strength;
        match self.problem.groups.last_mut().filter(|_| !self.held_out.is_empty()) {
            Some(combined) => combined.strength = strength.min(combined.columns.len()),
            None => self.problem.strength = strength,
        }
    }

    /// The model with the picked values in place of each range, as ACTS and PICT need it.
    pub fn listed(&self, model: &Model) -> Model {
        let mut listed = model.clone();
        for (index, (parameter, column)) in listed.parameters.iter_mut().zip(&self.columns).enumerate() {
            if !matches!(parameter.domain, Domain::Listed(_)) {
                parameter.domain = Domain::Listed(column.values.clone());
                parameter.base.truncate(1);
                parameter.base.fill(column.values[usize::from(self.problem.base[index])].clone());
            }
            parameter.unit = None;
            (parameter.max_values, parameter.combine, parameter.drive) = (None, None, None);
        }
        listed.max_values = None;
        listed
    }
}

impl Model {
    /// One formula for each constraint, over other values than the picked ones: a list for each parameter.
    pub fn formulas(&self, values: &[&[Entry]]) -> Result<Vec<Formula>, Vec<Diagnostic>> {
        let values: Vec<Values> = values.iter().copied().map(Values::Listed).collect();
        Ok(lower::lower(self, &Names::new(&self.parameters), &values)?.formulas)
    }
}

impl std::fmt::Display for Reduction {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}: {}..{}", self.parameter, self.range[0], self.range[1])?;
        if let Some([low, high]) = &self.narrowed {
            write!(f, ", which the constraints narrow to {low}..{high},")?;
        }
        write!(f, " reduced to {}", abridged(&self.values))
    }
}

impl std::fmt::Display for Removal {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}: no valid row can hold {}", self.parameter, abridged(&self.values))
    }
}

pub fn abridged(values: &[String]) -> String {
    const SHOWN: usize = 32;
    match values.split_at_checked(SHOWN) {
        Some((shown, [.., last])) => format!("{}, ... {last} ({} values)", shown.join(", "), values.len()),
        _ => values.join(", "),
    }
}
