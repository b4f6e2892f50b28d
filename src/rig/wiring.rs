//! The rig's signals for each input and output of a schedule.
//!
//! Invariant: every bit that a test drives or expects has a signal.

use itertools::Itertools;

use super::map::Channel;
use super::schedule::Step;
use super::{Map, Schedule, Setup};
use crate::diagnostic::{Code, Diagnostic};
use crate::iec::Value;
use crate::model::Site;

pub(super) struct Wiring {
    pub inputs: Vec<Link>,
    pub outputs: Vec<Link>,
}

/// The signals of one variable: one for the whole, or one for each of some bits.
pub(super) struct Link {
    pub channels: Vec<Channel>,
    /// What the bits without a signal are taken for: an input's stay as they start, and an output's are 0.
    rest: i128,
}

impl Wiring {
    pub fn new(setup: &Setup, schedule: &Schedule, map: &Map) -> Result<Self, Diagnostic> {
        let ports = &setup.job.binding.outputs;
        let mut inputs = map.wire(setup.inputs.iter().chain(ports))?;
        let outputs = inputs.split_off(setup.inputs.len());
        let input = |(channels, initial): (_, &Value)| Link {
            channels,
            rest: if let Value::Int(word) = initial { *word } else { 0 },
        };
        let wiring = Self {
            inputs: inputs.into_iter().zip(&setup.initial).map(input).collect(),
            outputs: outputs.into_iter().map(|channels| Link { channels, rest: 0 }).collect(),
        };
        for step in schedule.steps() {
            let driven = step.cells.iter().enumerate().filter_map(|(input, cell)| {
                let column = setup.input_columns.get(input).copied();
                Some((&setup.inputs[input], wiring.inputs[input].stray_bit(cell.as_ref()?)?, column))
            });
            let expected = step.checks.iter().filter_map(|check| {
                let (output, columns) = (check.cell.output, &setup.job.binding.output_columns);
                Some((
                    &ports[output],
                    wiring.outputs[output].stray_bit(&check.expected)?,
                    Some(columns[output]),
                ))
            });
            if let Some((port, bit, column)) = driven.chain(expected).next() {
                let message =
                    format!("this value needs `{}.{bit}`, for which the map has no signal", port.path);
                let help = format!("add that bit to the map, or all of them as `{}.*`", port.path);
                return Err(setup
                    .site(step, column)
                    .mark(Diagnostic::error(Code::BadMap, message).help(help)));
            }
        }
        Ok(wiring)
    }
}

impl Map {
    /// A warning for each checked word of which only some bits have a signal.
    pub fn unchecked_bits(&self, setup: &Setup, schedule: &Schedule) -> Vec<Diagnostic> {
        let checks = schedule.steps().flat_map(|step| &step.checks);
        let warning = |output: usize| {
            let port = &setup.watched[output];
            let channels = self.wire([port]).ok()?.concat();
            let bits: Vec<u32> = channels.iter().map(|channel| channel.bit).collect::<Option<_>>()?;
            let unchecked = (0..port.width()).filter(|bit| !bits.contains(bit)).join(", ");
            let message = format!("the map leaves these bits of `{}` unchecked: {unchecked}", port.path);
            let help = format!("map them all as `{}.*`, or give the suite a column for each bit", port.path);
            let warning = Diagnostic::warning(Code::BadMap, message).help(help);
            (!unchecked.is_empty()).then(|| Site(channels[0].span).mark(warning))
        };
        checks.map(|check| check.cell.output).unique().sorted().filter_map(warning).collect()
    }

    /// By output: the bits that have a signal, if it goes by bit.
    pub(super) fn masks(&self, setup: &Setup) -> Vec<Option<i128>> {
        setup.job.binding.outputs.iter().map(|port| mask(&self.wire([port]).ok()?.concat())).collect()
    }
}

fn mask(channels: &[Channel]) -> Option<i128> {
    channels.iter().try_fold(0, |mask: i128, channel| Some(mask | 1 << channel.bit?))
}

impl Link {
    /// As far as the rig's signals show it.
    fn seen(&self, value: &Value) -> Value {
        match (value, mask(&self.channels)) {
            (Value::Int(word), Some(mask)) => {
                Value::Int(self.channels[0].ty.base().wrap(word & mask | self.rest & !mask))
            }
            _ => value.clone(),
        }
    }

    fn stray_bit(&self, value: &Value) -> Option<u32> {
        let (Value::Int(word), Value::Int(seen)) = (value, self.seen(value)) else { return None };
        (*word != seen).then(|| (word ^ seen).trailing_zeros())
    }
}

impl Setup<'_> {
    /// Of a step's cell in a column of the suite.
    pub(super) fn site(&self, step: &Step, column: Option<usize>) -> Site {
        let Some((test, index)) = step.origin else {
            return self.rig.reset.first().map_or(Site(None), |first| first.site);
        };
        let row = self.job.binding.tests[test].steps[index].row;
        Site(column.and_then(|column| self.suite.columns()[column].cell_span(row)))
    }
}
