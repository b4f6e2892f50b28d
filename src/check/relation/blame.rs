//! Decides whether a difference between two cycles is a fault, or is most likely meant.

use itertools::Itertools;

use super::Oracles;
use super::pace::Cause;
use crate::check::names;
use crate::diff::reach::Spread;
use crate::iec::Value;
use crate::ir::Program;

/// A number that has moved almost as far in both runs is no sign of a count of scans.
const SLIGHT: f64 = 0.05;

const TOLD: &str =
    "an input seems to tell it the cycle, or to be its clock, and both runs had the same value of that";

#[derive(Clone, Copy)]
pub struct Blame {
    pub cause: Option<Cause>,
    /// Why it is only a note.
    pub excuse: Option<&'static str>,
}

pub struct Blamer<'a> {
    oracles: &'a Oracles<'a>,
    program: &'a Program,
    /// From the inputs that seem to carry the cycle.
    informed: Spread,
}

impl<'a> Blamer<'a> {
    pub fn new(oracles: &'a Oracles<'a>, program: &'a Program) -> Self {
        let inputs = oracles.bench.inputs.iter().zip(&program.inputs);
        let cycles = inputs.filter(|it| names::sets_the_pace(it.0)).map(|it| it.1.value).collect_vec();
        Self { oracles, program, informed: Spread::new(program, |_, _| false, &cycles) }
    }

    /// `causes` are those that may explain the output's two values, the likeliest first.
    pub fn blame(&self, output: usize, values: &[Value; 2], causes: &[Cause], is_plain: bool) -> Blame {
        let blames =
            causes.iter().map(|&cause| Blame { cause: Some(cause), excuse: self.excuse(output, cause) });
        let mut blame = blames.min_by_key(|it| it.excuse.is_some()).unwrap_or(Blame {
            cause: None,
            excuse: Some(
                "it depends on the clock, and no count of scans was found; cycles round times differently",
            ),
        });
        if !is_plain {
            blame.excuse =
                Some("it takes an unusual value, or a very short time, of an input with no stated range");
        } else if self.is_slight(output, values) {
            blame.excuse = Some("only a number differs, and by little");
        }
        blame
    }

    fn excuse(&self, output: usize, cause: Cause) -> Option<&'static str> {
        let subject = self.oracles.bench.subject;
        let mut pous = cause.element().map(|at| self.program[at].pou).into_iter().chain([subject.pou]);
        if pous.any(|pou| names::is_a_simulation(&subject.project[pou].name.to_string())) {
            return Some("the POU's name says that it simulates the plant, which may well go by scans");
        }
        self.informed.slots[self.program.outputs[output].value.index()].then_some(TOLD)
    }

    fn is_slight(&self, output: usize, [own, other]: &[Value; 2]) -> bool {
        let number = |value: &Value| match *value {
            Value::Int(number) => Some(number as f64),
            Value::Real(number) => Some(number),
            _ => None,
        };
        let start = self.oracles.bench.subject.initial(&self.oracles.outputs[output]);
        let [Some(own), Some(other), Some(start)] = [own, other, &start].map(number) else { return false };
        (own - other).abs() <= SLIGHT * (own - start).abs().max((other - start).abs())
    }
}
