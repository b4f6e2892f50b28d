//! The values that a constant is easily taken for.

use crate::iec::{Class, Literal, Value};

/// By how much of itself a REAL is changed. Zero is changed by this much.
const REAL_STEP: f64 = 0.01;

/// The nearest come first. A time changes by one cycle, which is the least that a scan can tell.
pub fn slips(literal: &Literal, is_mask: bool, cycle: i64) -> Vec<Literal> {
    let values: Vec<Value> = match literal.value {
        Value::Bool(truth) => vec![Value::Bool(!truth)],
        Value::Int(number) => {
            let is_mask = is_mask || literal.ty.is_some_and(|ty| ty.class() == Class::Bits);
            let others = match number {
                1.. if is_mask => {
                    vec![number << 1, number >> 1, number & (number - 1), number | (number + 1)]
                }
                _ => vec![number + 1, number - 1, number + 2, number - 2],
            };
            let fits = |other: &i128| match literal.ty.and_then(|ty| ty.range()) {
                Some((least, greatest)) => (least..=greatest).contains(other),
                None => (i128::from(i64::MIN)..=u64::MAX.into()).contains(other),
            };
            itertools::Itertools::unique(others.into_iter().filter(fits)).map(Value::Int).collect()
        }
        Value::Real(real) => {
            let step = if real == 0.0 { REAL_STEP } else { real.abs() * REAL_STEP };
            // Six digits keep the description short.
            let rounded = |other: f64| format!("{other:.5e}").parse::<f64>().ok().filter(|it| it.is_finite());
            let held = |other: f64| {
                if literal.ty == Some(crate::iec::Elementary::Real) { f64::from(other as f32) } else { other }
            };
            [real + step, real - step].into_iter().filter_map(rounded).map(held).map(Value::Real).collect()
        }
        Value::Time(time) if literal.ty.is_some_and(|ty| ty.class() == Class::Duration) => {
            let others =
                [time.checked_add(cycle), time.checked_sub(cycle).filter(|&less| less >= 0 || time < 0)];
            others.into_iter().flatten().map(Value::Time).collect()
        }
        Value::Time(_) | Value::Text(_) => Vec::new(),
    };
    values.into_iter().map(|value| Literal { ty: literal.ty, value }).collect()
}
