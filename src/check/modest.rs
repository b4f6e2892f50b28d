//! Tells a fault that everyday values cause from one that needs an extreme value of an input with no stated range.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::goal::Bench;
use crate::harness::Port;
use crate::iec::{Class, DAY, SECOND, Scalar, Value};
use crate::interface::Reason;
use crate::model::{Model, Parameter, Type};
use crate::smt::program::{Step, Test};

/// A REAL that is closer to zero is no everyday value.
const TINY: f64 = 0.001;

pub struct Modest {
    /// For each input that nobody has given a range: the values that are taken to be everyday ones.
    ranges: Vec<Option<[Value; 2]>>,
    /// The globals among those that have an initial value of their own, which is their only everyday one.
    settings: Vec<usize>,
}

impl Modest {
    pub fn new(bench: &Bench<'_>, model: &Model) -> Self {
        let allowed = &bench.allowed;
        let mut ranges = Vec::from_iter(bench.inputs.iter().map(|port| usual(&port.ty)));
        for (at, (column, parameter)) in allowed.columns.iter().zip(&model.parameters).enumerate() {
            let Some(range) = column.input.map(|input| &mut ranges[input]) else { continue };
            if parameter.is_stated() || allowed.constraints.iter().any(|it| it.columns.contains(&at)) {
                *range = None;
            }
            // What the program compares an input with is a value that it expects.
            let Some([low, high]) = range else { continue };
            // A date's edges and base lie at 1970.
            let is_date = matches!(&parameter.ty, Type::Iec(ty) if matches!(ty.base().class(), Class::Date | Class::DateAndTime));
            if is_date {
                continue;
            }
            let edges =
                parameter.logic.edges.iter().filter(|edge| {
                    !edge.needed.is_empty() && edge.values.iter().any(|it| is_round(&it.value))
                });
            let base = parameter.base.iter().filter(|_| column.bit.is_none());
            for value in edges.flat_map(|edge| &edge.values).chain(base).map(|entry| &entry.value) {
                if value < low {
                    *low = value.clone();
                } else if value > high {
                    *high = value.clone();
                }
            }
        }
        let (subject, mut settings) = (bench.subject, Vec::new());
        let globals = subject.interface.inputs.iter().filter(|it| it.reason == Reason::Shared);
        let globals = FxHashSet::from_iter(globals.map(|it| it.path.as_str()));
        for (at, (port, range)) in bench.inputs.iter().zip(&mut ranges).enumerate() {
            if range.is_some() && port.lineage().any(|path| globals.contains(path)) {
                let initial = subject.initial(port);
                if initial != port.ty.default_value() {
                    *range = Some([initial.clone(), initial]);
                    settings.push(at);
                }
            }
        }
        Self { ranges, settings }
    }

    pub fn matters(&self) -> bool {
        self.ranges.iter().any(Option::is_some)
    }

    /// Whether this input is a number that nobody has given a range.
    pub fn guesses(&self, input: usize) -> bool {
        self.ranges.get(input).is_some_and(Option::is_some)
    }

    /// The test with other values, small and large, for its negative integers of no stated range. None if it has none.
    pub fn without_negatives(&self, test: &Test, inputs: &[Port]) -> Vec<Test> {
        let with = |other: i128| {
            let mut test = test.clone();
            for (at, cell) in test.iter_mut().flat_map(|step| step.cells.iter_mut().enumerate()) {
                if let Some(Value::Int(number @ ..0)) = cell
                    && self.guesses(at)
                {
                    *number = inputs[at].ty.range().map_or(0, |(_, high)| other.min(high));
                }
            }
            test
        };
        [0, 1, 2, 10, 100, i128::MAX].into_iter().map(with).filter(|other| other != test).collect()
    }

    pub fn holds(&self, test: &Test) -> bool {
        self.tamed(test.clone()) == *test
    }

    /// Whether its last step has a REAL of no stated range that nobody would write.
    pub fn ends_with_an_odd_real(&self, test: &Test) -> bool {
        let mut cells = test.last().into_iter().flat_map(|step| step.cells.iter().enumerate());
        cells.any(|(at, cell)| self.guesses(at) && cell.as_ref().is_some_and(|value| !is_round(value)))
    }

    pub fn changes_a_setting(&self, test: &Test) -> bool {
        let is_changed = |(step, &at): (&Step, &usize)| {
            step.cells[at]
                .as_ref()
                .zip(self.ranges[at].as_ref())
                .is_some_and(|(value, [own, _])| value != own)
        };
        test.iter().cartesian_product(&self.settings).any(is_changed)
    }

    /// The test with each value moved to the nearest everyday one.
    pub fn tamed(&self, mut test: Test) -> Test {
        for (cell, range) in test.iter_mut().flat_map(|step| step.cells.iter_mut().zip(&self.ranges)) {
            match (cell, range) {
                (Some(value), Some([low, _])) if *value < *low => *value = low.clone(),
                (Some(value), Some([_, high])) if *value > *high => *value = high.clone(),
                (Some(Value::Real(real)), Some([low, high])) if real.abs() < TINY && low != high => {
                    *real = 0.0
                }
                _ => {}
            }
        }
        test
    }
}

/// A person writes a limit with few digits. Other edges of a REAL are those of a conversion or of rounding.
fn is_round(value: &Value) -> bool {
    let &Value::Real(real) = value else { return true };
    real == 0.0 || (real.abs() >= TINY && format!("{real:.3e}").parse() == Ok(real as f32))
}

fn usual(ty: &Scalar) -> Option<[Value; 2]> {
    let Scalar::Elementary(ty) = *ty else { return None };
    match ty.class() {
        Class::Real => Some([0.0, 100.0].map(Value::Real)),
        Class::Duration => Some([0, 10 * SECOND].map(Value::Time)),
        // From 2000 to 2030.
        Class::Date | Class::DateAndTime => Some([10_957 * DAY, 21_915 * DAY].map(Value::Time)),
        _ => ty.is_integral().then(|| [0, if ty.bits() > 8 { 100 } else { 10 }].map(Value::Int)),
    }
}

/// Whether its values are only plausible ones, which nobody has stated and its type does not bound.
pub fn is_guessed(parameter: &Parameter) -> bool {
    let Type::Iec(ty) = &parameter.ty else { return false };
    !parameter.is_stated() && matches!(ty.base().class(), Class::Real | Class::Duration | Class::Text)
}
