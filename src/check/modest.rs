//! Tells a fault that everyday values cause from one that needs an extreme value of an input with no stated range.

use crate::goal::Bench;
use crate::iec::{Class, SECOND, Scalar, Value};
use crate::model::{Domain, Model, Parameter, Source, Type};
use crate::smt::program::Test;

/// For each input that nobody has given a range: the values that are taken to be everyday ones.
pub struct Modest(Vec<Option<[Value; 2]>>);

/// Whether its values come only from its type and the logic.
fn is_unstated(parameter: &Parameter) -> bool {
    let is_derived = |entry: &crate::model::Entry| matches!(entry.source, Source::Type | Source::Logic);
    match &*parameter.effective_domain() {
        Domain::Range(ends) => ends.iter().all(is_derived),
        Domain::Listed(entries) => entries.iter().all(is_derived),
        Domain::Unstated => true,
    }
}

impl Modest {
    pub fn new(bench: &Bench<'_>, model: &Model) -> Self {
        let allowed = &bench.allowed;
        let mut ranges = Vec::from_iter(bench.inputs.iter().map(|port| usual(&port.ty)));
        for (at, (column, parameter)) in allowed.columns.iter().zip(&model.parameters).enumerate() {
            let Some(range) = column.input.map(|input| &mut ranges[input]) else { continue };
            if !is_unstated(parameter) || allowed.constraints.iter().any(|it| it.columns.contains(&at)) {
                *range = None;
            }
            // What the program compares an input with is a value that it expects.
            let Some([low, high]) = range else { continue };
            let edges = parameter.logic.edges.iter().filter(|edge| !edge.needed.is_empty());
            let base = parameter.base.iter().filter(|_| column.bit.is_none());
            for value in edges.flat_map(|edge| &edge.values).chain(base).map(|entry| &entry.value) {
                if value < low {
                    *low = value.clone();
                } else if value > high {
                    *high = value.clone();
                }
            }
        }
        Self(ranges)
    }

    pub fn matters(&self) -> bool {
        self.0.iter().any(Option::is_some)
    }

    pub fn holds(&self, test: &Test) -> bool {
        self.tamed(test.clone()) == *test
    }

    /// The test with each value moved to the nearest everyday one.
    pub fn tamed(&self, mut test: Test) -> Test {
        for (cell, range) in test.iter_mut().flat_map(|step| step.cells.iter_mut().zip(&self.0)) {
            match (cell, range) {
                (Some(value), Some([low, _])) if *value < *low => *value = low.clone(),
                (Some(value), Some([_, high])) if *value > *high => *value = high.clone(),
                _ => {}
            }
        }
        test
    }
}

fn usual(ty: &Scalar) -> Option<[Value; 2]> {
    let Scalar::Elementary(ty) = *ty else { return None };
    match ty.class() {
        Class::Real => Some([0.0, 100.0].map(Value::Real)),
        Class::Duration => Some([0, 10 * SECOND].map(Value::Time)),
        _ => ty.is_integral().then(|| [0, if ty.bits() > 8 { 100 } else { 10 }].map(Value::Int)),
    }
}

/// Whether its values are only plausible ones, which nobody has stated and its type does not bound.
pub fn is_guessed(parameter: &Parameter) -> bool {
    let Type::Iec(ty) = &parameter.ty else { return false };
    is_unstated(parameter) && matches!(ty.base().class(), Class::Real | Class::Duration | Class::Text)
}
