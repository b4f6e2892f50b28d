//! What a model allows in each step of a test, as the solver needs it.

use super::grid::{Grid, Unit};
use super::lower::{self, Values};
use super::names::Names;
use super::{Domain, Model, Space, Type};
use crate::iec::{Class, DAY, Elementary, Value};
use crate::smt::program::{Column, Constraint, Inputs};

/// About the most that 32 bits of milliseconds hold.
const LONGEST_TIME: i64 = 49 * DAY;

impl Model {
    /// Ranges stay whole, with the values of `space` as picks. `input_of` finds a parameter, or the word that
    /// it is a bit of, among the program's inputs. No input is optional.
    pub fn solver_inputs(&self, space: &Space, input_of: impl Fn(&str) -> Option<usize>) -> Inputs {
        let (mut columns, mut values) = (Vec::new(), Vec::new());
        for (parameter, column) in self.parameters.iter().zip(&space.columns) {
            let range = match &*parameter.effective_domain() {
                Domain::Range(ends) => Some([ends[0].value.clone(), ends[1].value.clone()]),
                _ => None,
            };
            values.push(
                range.as_ref().and_then(exact_grid).map_or(Values::Listed(&column.values), Values::Range),
            );
            columns.push(Column {
                input: input_of(column.bit.as_ref().map_or(&column.name, |bit| &bit.word)),
                bit: column.bit.as_ref().map(|bit| bit.index),
                values: column.values.iter().map(|entry| entry.value.clone()).collect(),
                range,
            });
        }
        let names = Names::new(&self.parameters);
        let ranged = lower::lower(self, &names, &values).map(|lowered| lowered.formulas).unwrap_or_default();

        // A formula over the picks of a range of REALs says nothing of the values between them. It can even
        // fold to a constant, so it is the names in the constraint that tell.
        let has_gaps =
            |column: usize| columns[column].range.is_some() && matches!(values[column], Values::Listed(_));
        let constraint = |(at, listed): (usize, &crate::cover::Formula)| {
            let named = names.columns_in(&self.constraints[at].condition);
            let ranged = ranged.get(at).filter(|_| !named.iter().any(|&column| has_gaps(column))).cloned();
            Constraint { columns: named, listed: listed.clone(), ranged }
        };
        let constraints = space.problem.constraints.iter().enumerate().map(constraint).collect();
        Inputs { columns, constraints, optional: Vec::new() }
    }

    /// For the solver, which then goes beyond the values that are only plausible ones for a REAL, a TIME or a text.
    pub fn widened(&self, allowed: &Inputs) -> Inputs {
        let mut allowed = allowed.clone();
        self.widen(&mut allowed);
        for (at, (column, parameter)) in allowed.columns.iter_mut().zip(&self.parameters).enumerate() {
            let is_text = matches!(&parameter.ty, Type::Iec(ty) if ty.base().class() == Class::Text);
            let is_free = allowed.constraints.iter().all(|it| !it.columns.contains(&at));
            if is_text && is_free && !parameter.is_stated() {
                column.input = None;
            }
        }
        allowed
    }

    /// The same for ranges alone, so that walks can still draw every input.
    pub fn widen(&self, allowed: &mut Inputs) {
        for (column, parameter) in allowed.columns.iter_mut().zip(&self.parameters) {
            let (Type::Iec(ty), false) = (&parameter.ty, parameter.is_stated()) else { continue };
            let greatest = if ty.base() == Elementary::Real { f32::MAX.into() } else { f64::MAX };
            let [low, high] = match ty.base().class() {
                Class::Real => [-greatest, greatest].map(Value::Real),
                Class::Duration => [0, LONGEST_TIME].map(Value::Time),
                _ => continue,
            };
            if let Some(range) = &mut column.range {
                range[0] = if low < range[0] { low } else { range[0].clone() };
                range[1] = if high > range[1] { high } else { range[1].clone() };
            }
        }
    }
}

/// One with a step for every value of the range.
fn exact_grid(ends: &[Value; 2]) -> Option<Grid> {
    match *ends {
        [Value::Int(low), Value::Int(high)] => Some(Grid { low, high, unit: Unit::One }),
        [Value::Time(low), Value::Time(high)] => {
            Some(Grid { low: low.into(), high: high.into(), unit: Unit::Nanoseconds(1) })
        }
        _ => None,
    }
}
