//! How near an output must come to what is expected of it.

use itertools::Itertools;

use super::{Port, Subject};
use crate::iec::{Class, MILLISECOND, Scalar, Value};
use crate::model::Tolerance;

const DEFAULT_TOLERANCE: Tolerance = Tolerance { absolute: 1e-5, relative: 1e-5 };

/// For each of some outputs. Without one, values must be equal.
pub struct Tolerances(Vec<Option<Tolerance>>);

impl Tolerances {
    pub fn new(subject: &Subject, outputs: &[Port]) -> Self {
        let stated = subject.settings.tolerances.iter();
        let own = stated.filter_map(|(path, it)| Some((subject.find(&path.value)?.path, *it))).collect_vec();
        let general = subject.settings.tolerance.unwrap_or(DEFAULT_TOLERANCE);
        Self(outputs.iter().map(|port| tolerance(port, &own, general)).collect())
    }

    pub fn of(&self, output: usize) -> Option<Tolerance> {
        self.0[output]
    }

    pub fn agree(&self, output: usize, expected: &Value, actual: &Value) -> bool {
        agrees(expected, actual, self.0[output])
    }
}

/// That of the variable itself goes before that of the array or structure around it.
fn tolerance(port: &Port, own: &[(String, Tolerance)], general: Tolerance) -> Option<Tolerance> {
    let own = port.lineage().find_map(|path| own.iter().find(|own| own.0 == path)).map(|own| own.1);
    match (&port.ty, port.ty.base().class()) {
        (Scalar::Enum(_), _) | (_, Class::Bool | Class::Text) => None,
        (_, Class::Real) => own.or(Some(general)),
        _ => own,
    }
}

fn agrees(expected: &Value, actual: &Value, tolerance: Option<Tolerance>) -> bool {
    let (error, size) = match (expected, actual) {
        _ if expected == actual => return true,
        (Value::Real(expected), Value::Real(actual)) if !(expected.is_finite() && actual.is_finite()) => {
            return expected.is_nan() && actual.is_nan();
        }
        (Value::Real(expected), Value::Real(actual)) => ((expected - actual).abs(), expected.abs()),
        (Value::Int(expected), Value::Int(actual)) => {
            (expected.abs_diff(*actual) as f64, expected.unsigned_abs() as f64)
        }
        (Value::Time(expected), Value::Time(actual)) => {
            let milliseconds = |nanoseconds: u64| nanoseconds as f64 / MILLISECOND as f64;
            (milliseconds(expected.abs_diff(*actual)), milliseconds(expected.unsigned_abs()))
        }
        _ => return false,
    };
    tolerance.is_some_and(|tolerance| error <= tolerance.absolute.max(tolerance.relative * size))
}
