//! One run as signals over time, in the rig's names and units.
//!
//! Invariant: the format can hold every name and every value.

use itertools::Itertools;

use super::{File, Format};
use crate::diagnostic::Diagnostic;
use crate::iec::{Class, Elementary, Value};
use crate::model::Site;
use crate::rig::Setup;
use crate::rig::map::{Channel, Sample, tidy};
use crate::rig::schedule::{Run, Step};
use crate::rig::wave::Wave;
use crate::rig::wiring::{Link, Wiring};

/// Up to here a double holds every whole number.
const EXACT_DOUBLES: u128 = 1 << 53;
/// As a sample and as text.
const BYTES_PER_CELL: u64 = 64;

pub struct Series<'a> {
    pub setup: &'a Setup<'a>,
    pub run: &'a Run,
    pub stem: String,
    pub inputs: Vec<Column<'a>>,
    /// The outputs that the run checks.
    pub outputs: Vec<Column<'a>>,
    /// In nanoseconds.
    pub end: i64,
}

pub struct Column<'a> {
    pub channel: &'a Channel,
    /// `None` where nothing is written, or nothing is expected.
    pub wave: Wave<Option<Sample>>,
    /// The tightest of its checks, in the rig's unit.
    pub tolerance: f64,
}

impl<'a> Series<'a> {
    /// With `simulated`, an output has a value at all times. Without, only in the steps that check it.
    pub(super) fn new(
        format: Format,
        setup: &'a Setup<'a>,
        wiring: &'a Wiring,
        run: &'a Run,
        stem: String,
        simulated: Option<&[Wave<Value>]>,
    ) -> Result<Self, Diagnostic> {
        let end = setup.time(run.scans());
        let mut series = Self { setup, run, stem, inputs: Vec::new(), outputs: Vec::new(), end };
        for (input, link) in wiring.inputs.iter().enumerate().filter(|&(input, _)| run.drives(input)) {
            let column = setup.input_columns.get(input).copied();
            series.inputs.extend(series.columns(format, link, &run.stimulus(setup, input), column)?);
        }
        let checked = run.checks().map(|check| check.cell.output).sorted().dedup();
        for output in checked.filter(|_| format != Format::Canoe) {
            let stated = |step: &'a Step| step.checks.iter().find(|check| check.cell.output == output);
            let wave: Wave<Option<Value>> = match simulated {
                Some(waves) => {
                    let expected = run.expected(setup, output, &waves[output]).0.into_iter();
                    expected.map(|(time, value)| (time, Some(value))).collect()
                }
                None => (run.timed())
                    .map(|(start, step)| {
                        (setup.time(start), stated(step).map(|check| check.expected.clone()))
                    })
                    .collect(),
            };
            let bounds =
                run.steps.iter().filter_map(stated).map(|check| setup.bound(output, &check.expected));
            let (bound, column) = (bounds.fold(f64::MAX, f64::min), setup.job.binding.output_columns[output]);
            let columns = series.columns(format, &wiring.outputs[output], &wave, Some(column))?;
            series.outputs.extend(columns.into_iter().map(|column| column.within(bound)));
        }
        Ok(series)
    }

    fn columns(
        &self,
        format: Format,
        link: &'a Link,
        wave: &Wave<Option<Value>>,
        in_suite: Option<usize>,
    ) -> Result<Vec<Column<'a>>, Diagnostic> {
        let column = |channel: &'a Channel| {
            if !format.can_name(&channel.name) {
                let heading = in_suite.and_then(|column| self.setup.suite.columns()[column].span);
                let error = format.refusal(&format!("the name `{}`", channel.name), "rename it in a `--map`");
                return Err(Site(channel.span.or(heading)).mark(error));
            }
            let samples =
                wave.0.iter().map(|(time, value)| (*time, value.as_ref().map(|it| channel.sample(it))));
            let samples = samples.collect_vec();
            for ((time, sample), (_, value)) in samples.iter().zip(&wave.0) {
                let rounded = value.as_ref().filter(|value| !channel.keeps(value)).map(|_| {
                    ("the rig's unit would round it", "change its scale in the map, or use `--format st`")
                });
                let Some((what, help)) = format.misfit(sample.as_ref()).or(rounded) else { continue };
                let error = format.refusal(&format!("this value of `{}`: {what}", channel.name), help);
                let steps = self.run.timed().take_while(|(start, _)| self.setup.time(*start) <= *time);
                return Err(steps
                    .last()
                    .map_or(Site(None), |(_, step)| self.setup.site(step, in_suite))
                    .mark(error));
            }
            Ok(Column { channel, wave: samples.into_iter().collect(), tolerance: 0.0 })
        };
        link.channels.iter().map(column).collect()
    }

    /// When a step starts or one of the columns changes, and then the end.
    pub fn times<'c>(&self, columns: impl IntoIterator<Item = &'c Column<'c>>) -> Vec<i64> {
        let changes = columns.into_iter().flat_map(|column| column.wave.0.iter().map(|change| change.0));
        let starts = self.run.timed().map(|(start, _)| self.setup.time(start));
        changes.chain(starts).chain([self.end]).sorted_unstable().dedup().collect()
    }

    pub fn all(&self) -> impl Iterator<Item = &Column<'a>> + Clone {
        self.inputs.iter().chain(&self.outputs)
    }

    /// The id of the test that runs at each time, and nothing during a reset.
    pub fn ids(&self) -> Wave<&str> {
        let id = |step: &Step| step.origin.map_or("", |(test, _)| &self.setup.job.binding.tests[test].id);
        self.run.timed().map(|(start, step)| (self.setup.time(start), id(step))).collect()
    }

    pub fn bytes(&self) -> u64 {
        (self.times(self.all()).len() * (self.all().count() + 1)) as u64 * BYTES_PER_CELL
    }

    /// `ending` follows the stem.
    pub fn file(&self, ending: &str, bytes: Vec<u8>) -> File {
        File { name: format!("{}{ending}", self.stem), tests: self.run.tests().collect(), bytes }
    }
}

impl Column<'_> {
    /// A REAL's tolerance is at least what its 32 bits lose.
    fn within(self, bound: f64) -> Self {
        let Channel { ty, bit, scale, offset, .. } = self.channel;
        let numbers = self.wave.0.iter().filter_map(|change| change.1.as_ref()?.number());
        let largest = numbers.fold(0.0, |largest: f64, number| largest.max((number - offset).abs()));
        let rounding = if ty.base() == Elementary::Real { largest * f64::from(f32::EPSILON) } else { 0.0 };
        let rounding = format!("{rounding:.1e}").parse().unwrap_or(rounding);
        Self { tolerance: if bit.is_some() { 0.0 } else { tidy(bound * scale.abs()).max(rounding) }, ..self }
    }

    /// The type of its samples.
    pub fn ty(&self) -> Elementary {
        let ty = self.channel.ty.base();
        match ty.class() {
            _ if self.channel.is_scaled() => Elementary::Lreal,
            _ if self.channel.bit.is_some() => Elementary::Bool,
            Class::Duration | Class::Date | Class::TimeOfDay | Class::DateAndTime => Elementary::Lreal,
            _ => ty,
        }
    }

    /// With no exponent.
    pub fn text(&self, time: i64) -> String {
        match self.wave.at(time) {
            None => String::new(),
            Some(Sample::Whole(number)) => number.to_string(),
            Some(Sample::Real(real)) => real.to_string(),
            Some(Sample::Text(text)) => self.channel.ty.format(&Value::Text(text.clone())),
        }
    }
}

impl Setup<'_> {
    /// How far an output may be from a value. For a time, in milliseconds.
    pub(super) fn bound(&self, output: usize, expected: &Value) -> f64 {
        let size = match *expected {
            Value::Int(number) => number as f64,
            Value::Real(real) => real,
            Value::Time(time) => time as f64 / crate::iec::MILLISECOND as f64,
            Value::Bool(_) | Value::Text(_) => 0.0,
        };
        self.tolerances.of(output).map_or(0.0, |it| it.absolute.max(it.relative * size.abs()))
    }
}

impl Format {
    fn can_name(self, name: &str) -> bool {
        let (time, forbidden): (_, &[char]) = match self {
            Self::Veristand => ("timestamp", &[',', '"', '#']),
            Self::Canoe => ("time", &[',', ';', '"', ' ']),
            Self::Fmi => ("time", &['"']),
            Self::Vcd => ("$end", &[]),
            _ => ("time", &[]),
        };
        !name.eq_ignore_ascii_case(time) && !name.contains(forbidden)
    }

    /// What it cannot hold, and a way out.
    fn misfit(self, sample: Option<&Sample>) -> Option<(&'static str, &'static str)> {
        const OTHER: &str = "leave it out of the suite, or use `--format csv` or `st`";
        match (self, sample) {
            (_, Some(Sample::Real(real))) => {
                (!real.is_finite()).then_some(("it is not a finite number", "leave it out of the suite"))
            }
            (Self::Csv, _) | (Self::Canoe | Self::Vcd, None) | (Self::Vcd, Some(Sample::Whole(_))) => None,
            (_, None) => Some((
                "the test leaves it to the program, but the format has no empty cell",
                "fill the cell; `drive = \"always\"` in the model has `generate` do so",
            )),
            (Self::Vcd, Some(Sample::Text(text))) => {
                (!text.chars().all(|c| c.is_ascii_graphic() && c != '\\'))
                    .then_some(("it has a space or a special character", OTHER))
            }
            (_, Some(Sample::Text(_))) => Some(("it is text", OTHER)),
            (_, Some(Sample::Whole(number))) => (number.unsigned_abs() > EXACT_DOUBLES).then_some((
                "it is beyond 2^53, where a double loses digits",
                "send the word by bit in a `--map`, or use `--format csv` or `st`",
            )),
        }
    }
}
