//! A log's files as the values of the wanted signals over time.
//!
//! Invariant: before the log starts, after it ends and in its gaps, a signal has no value.

use std::ops::{Range, RangeInclusive};
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::Bench;
use crate::budget::Reservation;
use crate::diagnostic::{Code, Diagnostic, Sources};
use crate::iec::{Class, Elementary, Scalar, Value};
use crate::model::{Site, Unresolved};
use crate::rig::format::TimeUnit;
use crate::rig::map::{Channel, Sample, open_table};
use crate::rig::wave::Wave;
use crate::rig::wiring::Wiring;
use crate::suite::{Notation, parse_cell};

/// The text, and the changes that are read from it.
const BYTES_PER_BYTE: u64 = 8;
const EXTENSIONS: [&str; 5] = ["csv", "tsv", "txt", "vcd", "xlsx"];
/// What loggers and spreadsheets write for a sample that they lack.
const NO_VALUE: [&str; 10] = ["nan", "n/a", "#n/a", "#nv", "na", "null", "-", "?", "x", "z"];
/// The most and the fewest rows from which the times of the scans are estimated.
const GRID_ROWS: i64 = 32;
const FEWEST_GRID_ROWS: usize = 8;
/// In nanoseconds from 1970, about the year 2100. A suite's length can be added to it.
pub const LATEST: i64 = 1 << 62;

/// The signals to read.
pub(super) struct Probes<'a> {
    pub signals: Vec<&'a Channel>,
    /// For each input and each output, its signals.
    pub inputs: Vec<Vec<usize>>,
    pub outputs: Vec<Vec<usize>>,
}

/// A stretch of a log on one clock.
pub(super) struct Recording {
    pub file: String,
    /// The test that the file is named after.
    pub test: Option<usize>,
    pub header: Site,
    /// The names in the file that are no wanted signal.
    pub others: Vec<String>,
    /// By signal. One that the file lacks is empty.
    pub waves: Vec<Wave<Option<Value>>>,
    /// The ids of the tests, if the log names them.
    pub marks: Wave<String>,
    pub start: i64,
    pub end: i64,
    /// The times of its rows, if it is a table.
    pub rows: Vec<i64>,
    /// Whether those come at a fixed rate, and not at each change.
    pub is_sampled: bool,
    /// By signal, if empty cells are lost samples: from each cell before such to the next that is filled.
    pub silences: Vec<Vec<Range<i64>>>,
    /// The unit of its times, if neither the file nor the user states it.
    pub assumed_unit: Option<TimeUnit>,
    _memory: Option<Reservation>,
}

pub(super) struct Reader<'a> {
    pub bench: &'a Bench<'a>,
    pub time_unit: Option<TimeUnit>,
    pub sources: &'a mut Sources,
    pub warnings: &'a mut Vec<Diagnostic>,
}

impl<'a> Probes<'a> {
    /// An input and an output of one name share their signal.
    pub fn new(wiring: &'a Wiring) -> Self {
        let channels = wiring.inputs.iter().chain(&wiring.outputs).flat_map(|link| &link.channels);
        let mut signals = indexmap::IndexMap::new();
        let ids = channels.map(|channel| signals.insert_full(&channel.name, channel).0).collect_vec();
        let mut ids = ids.into_iter();
        let [inputs, outputs] = [&wiring.inputs, &wiring.outputs]
            .map(|links| links.iter().map(|link| ids.by_ref().take(link.channels.len()).collect()).collect());
        Self { signals: signals.into_values().collect(), inputs, outputs }
    }
}

impl Recording {
    /// `present` are the signals that the file has.
    pub fn new(file: &Path, header: Site, others: Vec<String>, present: impl Iterator<Item = bool>) -> Self {
        let wave = |is_present: bool| Wave(Vec::from_iter(is_present.then_some((i64::MIN, None))));
        let (file, waves) = (file.display().to_string(), present.map(wave).collect());
        Self {
            file,
            test: None,
            header,
            others,
            waves,
            marks: Wave::default(),
            start: 0,
            end: 0,
            rows: Vec::new(),
            is_sampled: false,
            silences: Vec::new(),
            assumed_unit: None,
            _memory: None,
        }
    }

    pub fn has(&self, signal: usize) -> bool {
        !self.waves[signal].0.is_empty()
    }

    /// Whether a signal's value in a stretch of time was seen then, and is not left over from before.
    pub fn has_sample(&self, signal: usize, within: RangeInclusive<i64>) -> bool {
        let row = self.rows.get(self.rows.partition_point(|time| time < within.start()));
        let silences = self.silences.get(signal).map_or(&[][..], Vec::as_slice);
        let earlier = &silences[..silences.partition_point(|silence| silence.start < *within.start())];
        (!self.is_sampled || row.is_some_and(|row| within.contains(row)))
            && earlier.last().is_none_or(|silence| silence.end <= *within.end())
    }

    /// Whether no signal has a value at a time after the first row.
    pub fn is_between_samples(&self, time: i64) -> bool {
        self.is_sampled
            && self.start < time
            && self.waves.iter().all(|wave| wave.0.is_empty() || wave.at(time).is_none())
    }

    /// If there is a row for each scan from about a time on, when the first of those scans started. Many rows
    /// tell that better than one, which has its own jitter.
    pub fn scan_start(&self, about: i64, cycle: i64) -> Option<i64> {
        let after = self.rows.partition_point(|&time| time < about);
        let neighbours = after.saturating_sub(1)..self.rows.len().min(after + 1);
        let first = neighbours.min_by_key(|&row| self.rows[row].abs_diff(about))?;
        let starts = self.rows[first..].iter().zip(0..GRID_ROWS).map(|(time, scan)| time - scan * cycle);
        let extremes = starts.scan((i64::MAX, i64::MIN), |(low, high), start| {
            (*low, *high) = (start.min(*low), start.max(*high));
            (*high - *low < cycle).then_some((*low, *high))
        });
        let (last, (low, high)) = extremes.enumerate().last()?;
        let is_grid = last >= FEWEST_GRID_ROWS || last > 1 && first + last + 1 == self.rows.len();
        Some(low.midpoint(high)).filter(|start| is_grid && start.abs_diff(about) < cycle.unsigned_abs())
    }

    pub fn close(&mut self, start: i64, end: i64) {
        (self.start, self.end) = (start, end);
        self.waves.iter_mut().filter(|wave| !wave.0.is_empty()).for_each(|wave| wave.set(end, None));
    }
}

impl Reader<'_> {
    pub fn all(mut self, path: &Path) -> Result<Vec<Recording>, Unresolved> {
        let (setup, budget) = (self.bench.setup, self.bench.budget);
        let ids = setup.job.binding.tests.iter().map(|test| test.id.to_lowercase()).enumerate();
        let stems = setup.stems().into_iter().map(|stem| stem.to_lowercase()).enumerate();
        let tests: rustc_hash::FxHashMap<String, usize> =
            ids.chain(stems).map(|(test, it)| (it, test)).collect();
        let (paths, mut recordings) = (files(path)?, Vec::new());
        for path in &paths {
            let stem = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
            let test = tests.get(&stem).copied();
            if test.is_none() && paths.len() > 1 && stem != setup.pou_name().to_lowercase() {
                let message = format!("`{}` is named after no test, so it is not read", path.display());
                let help = "name each log like the exported file, or by the id of its test";
                self.warnings.push(Diagnostic::warning(Code::BadLog, message).help(help));
                continue;
            }
            let mut memory = Some(budget.reserve(path.metadata().map_or(0, |it| it.len()) * BYTES_PER_BYTE)?);
            let file = open_table(path, super::clock::is_time, self.sources)?;
            let read = match file.text.trim_start().starts_with('$') {
                true => vec![self.vcd(&file)?],
                false => self.csv(&file)?,
            };
            recordings.extend(read.into_iter().map(|it| Recording { test, _memory: memory.take(), ..it }));
        }
        Ok(recordings)
    }
}

fn files(path: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
    let Ok(entries) = path.read_dir() else { return Ok(vec![path.to_owned()]) };
    let is_log = |path: &PathBuf| {
        let is_hidden = path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(['.', '~']));
        let extension = path.extension().unwrap_or_default();
        path.is_file() && !is_hidden && EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
    };
    let paths = entries.flatten().map(|entry| entry.path()).filter(is_log).sorted().collect_vec();
    if paths.is_empty() {
        let error = Diagnostic::error(Code::BadLog, format!("there is no log in `{}`", path.display()));
        return Err(error.help("a log is a .csv, .tsv, .txt, .vcd or .xlsx file"));
    }
    Ok(paths)
}

/// A number in the rig's unit, or a literal of the variable's type. `None` if it says that there is no value.
pub fn value(channel: &Channel, text: &str, notation: Notation) -> Result<Option<Value>, String> {
    let literal = || parse_cell(text, &channel.ty, notation);
    if channel.ty.base().class() == Class::Text {
        return Ok(Some(literal().unwrap_or_else(|_| Value::Text(text.to_owned()))));
    }
    let reading = |sample: Sample| {
        // On its way from 0 to 1 a Boolean has no value, but anything beyond is on another scale.
        let number = sample.number().map(|number| (number - channel.offset) / channel.scale);
        let is_beyond = number.is_some_and(|number| !number.is_nan() && !(0.0..=1.0).contains(&number));
        match channel.value(sample) {
            None if is_beyond && channel.ty.base().class() == Class::Bool => {
                Err(format!("`{text}` stands for neither FALSE nor TRUE; a map can give the signal a scale"))
            }
            value => Ok(value),
        }
    };
    let text = &*notation.plain(text)?;
    let hex = || i128::from_str_radix(text.strip_prefix("0x").or(text.strip_prefix("0X"))?, 16).ok();
    if let Some(number) = text.parse().ok().or_else(hex) {
        return reading(Sample::Whole(number));
    }
    match Scalar::from(Elementary::Lreal).parse(text) {
        Ok(Value::Real(real)) => reading(Sample::Real(real)),
        _ => match literal() {
            // An inverted signal that is logged as TRUE or FALSE.
            Ok(Value::Bool(truth)) if channel.scale == -1.0 => Ok(channel.value(Sample::Whole(truth.into()))),
            Err(_) if NO_VALUE.iter().any(|word| word.eq_ignore_ascii_case(text)) => Ok(None),
            literal => literal.map(Some),
        },
    }
}
