//! Reads a log that is a table with a column of times: sampled at a fixed rate, or written at each change.
//!
//! Invariant: a silence stands for "no change" only in a log that is written at each change.

use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::recording::{self, LATEST, Reader, Recording};
use crate::diagnostic::{Code, Diagnostic, SourceFile};
use crate::iec::{Elementary, Scalar, Value, parse_duration};
use crate::model::{Site, Unresolved};
use crate::rig::format::TimeUnit;
use crate::rig::wave::Wave;
use crate::suite::table::{self, Cell, Table};
use crate::suite::{DecimalMark, parse_cell};

const TIME_WORDS: [&str; 9] =
    ["time", "timestamp", "t", "zeit", "zeitstempel", "tid", "temps", "elapsed", "datetime"];
const MARK_WORDS: [&str; 3] = ["testid", "test", "testcase"];
const ROWS_BETWEEN_CHECKS: usize = 1 << 12;

/// Which column holds what.
struct Layout {
    time: usize,
    unit: TimeUnit,
    mark: Option<usize>,
    /// By signal.
    signals: Vec<Option<usize>>,
    others: Vec<String>,
}

/// A recording, and what shows whether its silences are gaps.
struct Draft {
    recording: Recording,
    times: Vec<i64>,
    /// The rows that change nothing.
    idle_rows: usize,
    columns: Vec<Progress>,
}

#[derive(Clone, Default)]
struct Progress {
    /// Of the last cell that was filled.
    text: String,
    time: Option<i64>,
    has_repeats: bool,
    /// Each from a filled cell, over empty ones, to the next that is filled.
    silences: Vec<Range<i64>>,
    is_silent: bool,
}

fn words(heading: &str) -> Vec<String> {
    heading.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty()).map(str::to_lowercase).collect()
}

fn unit(word: &str) -> Option<TimeUnit> {
    Some(match word {
        "s" | "sec" | "seconds" => TimeUnit::S,
        "ms" | "msec" | "milliseconds" => TimeUnit::Ms,
        "us" | "µs" | "μs" | "microseconds" => TimeUnit::Us,
        "ns" | "nanoseconds" => TimeUnit::Ns,
        _ => return None,
    })
}

/// The unit of a column of times, if the heading is of one. VeriStand's `timestamp` counts milliseconds.
fn time_unit(heading: &str) -> Option<TimeUnit> {
    let mut words = words(heading);
    let stated = words.last().and_then(|word| unit(word)).inspect(|_| drop(words.pop()));
    let name = words.concat();
    let usual = if name == "timestamp" { TimeUnit::Ms } else { TimeUnit::S };
    TIME_WORDS.contains(&name.as_str()).then_some(stated.unwrap_or(usual))
}

pub fn is_time(heading: &str) -> bool {
    time_unit(heading).is_some()
}

/// `Speed` for `Speed [km/h]`.
fn without_unit(heading: &str) -> &str {
    let opening =
        heading.rfind(" [").or_else(|| heading.rfind(" (")).filter(|_| heading.ends_with([']', ')']));
    heading[..opening.unwrap_or(heading.len())].trim_end()
}

fn bad_log(message: impl Into<String>, help: &str) -> Diagnostic {
    Diagnostic::error(Code::BadLog, message).help(help)
}

impl Reader<'_> {
    /// A clock that starts anew with a test begins another recording.
    pub(super) fn csv(&mut self, file: &SourceFile) -> Result<Vec<Recording>, Unresolved> {
        let (bench, recode) = (self.bench, |problem: Diagnostic| problem.with_code(Code::BadLog));
        let names: FxHashMap<String, usize> =
            bench.probes.signals.iter().map(|signal| signal.name.to_lowercase()).zip(0..).collect();
        let signal = |text: &str| {
            [text, without_unit(text)].iter().find_map(|it| names.get(&it.to_lowercase())).copied()
        };
        let open = |notes: &mut _| Table::open(file, |text| is_time(text) || signal(text).is_some(), notes);
        let mut notes = Vec::new();
        let mut table = open(&mut notes).map_err(recode)?;
        self.warnings.extend(notes.into_iter().map(recode));
        let (mut layout, header) =
            (Layout::new(&table.header, names.len(), signal)?, table::extent(&table.header));
        let mark = layout.decimal_mark(open(&mut Vec::new())?);
        let present = layout.signals.iter().map(Option::is_some).collect_vec();
        let others = std::mem::take(&mut layout.others);
        let new_draft = || Draft {
            recording: Recording::new(&file.path, Site(header), others.clone(), present.iter().copied()),
            times: Vec::new(),
            idle_rows: 0,
            columns: vec![Progress::default(); present.len()],
        };
        let (mut drafts, mut draft, mut cells) = (Vec::new(), new_draft(), Vec::new());
        while table.next_row(&mut cells).map_err(recode)?.is_some() {
            if draft.times.len().is_multiple_of(ROWS_BETWEEN_CHECKS) {
                bench.budget.check()?;
            }
            let stamp = &cells[layout.time];
            if draft.times.is_empty() && layout.is_second_header(&cells) {
                continue;
            }
            let time = parse_time(&stamp.text, self.time_unit.unwrap_or(layout.unit), mark).ok_or_else(|| {
                let help = "write a number with one decimal mark and none for thousands, or a time such as 12:00:01.5";
                bad_log(format!("`{}` is not a time", stamp.text), help).at(stamp.span)
            })?;
            let id = layout.mark.map(|column| &*cells[column].text).filter(|id| !id.is_empty());
            let id = id.filter(|id| draft.recording.marks.0.last().is_none_or(|last| last.1 != *id));
            if draft.times.last().is_some_and(|&last| time < last) {
                if id.is_none() {
                    let help =
                        "sort the rows by time; if each test starts the clock anew, add a `test-id` column";
                    return Err(bad_log("this time is earlier than the one before", help)
                        .at(stamp.span)
                        .into());
                }
                drafts.push(std::mem::replace(&mut draft, new_draft()));
            }
            id.into_iter().for_each(|id| draft.recording.marks.set(time, id.to_owned()));
            self.row(
                &mut draft,
                time,
                layout.signals.iter().map(|it| it.map(|column| &cells[column])),
                mark,
            )?;
        }
        if draft.times.is_empty() {
            let error = bad_log(
                format!("`{}` has no rows", file.path.display()),
                "check that the rig logged the run",
            );
            return Err(Site(header).mark(error).into());
        }
        let finish = |draft: Draft| draft.finish(bench.setup.cycle, bench.setup.cycle + 2 * bench.jitter);
        Ok(drafts.into_iter().chain([draft]).map(finish).collect())
    }

    fn row<'c>(
        &self,
        draft: &mut Draft,
        time: i64,
        cells: impl Iterator<Item = Option<&'c Cell<'c>>>,
        mark: DecimalMark,
    ) -> Result<(), Diagnostic> {
        let mut is_idle = true;
        for (signal, cell) in cells.enumerate() {
            let (Some(cell), progress) = (cell, &mut draft.columns[signal]) else { continue };
            let was_silent = std::mem::replace(&mut progress.is_silent, cell.text.is_empty());
            if progress.is_silent {
                continue;
            }
            progress
                .silences
                .extend(progress.time.replace(time).filter(|_| was_silent).map(|last| last..time));
            if progress.text == cell.text {
                progress.has_repeats = true;
                continue;
            }
            let channel = self.bench.probes.signals[signal];
            let value = recording::value(channel, &cell.text, mark).map_err(|why| {
                bad_log(format!("signal `{}`: {why}", channel.name), "correct the cell").at(cell.span)
            })?;
            draft.recording.waves[signal].set(time, value);
            cell.text.as_ref().clone_into(&mut progress.text);
            is_idle = false;
        }
        draft.times.push(time);
        draft.idle_rows += usize::from(is_idle);
        Ok(())
    }
}

impl Layout {
    fn new(
        header: &[Cell],
        signals: usize,
        signal: impl Fn(&str) -> Option<usize>,
    ) -> Result<Self, Diagnostic> {
        let times =
            header.iter().enumerate().filter_map(|(column, cell)| Some((column, time_unit(&cell.text)?)));
        let Some((time, unit)) = times.min_by_key(|time| signal(&header[time.0].text).is_some()) else {
            let help = "head it `time` for seconds, or give the unit, as in `time_ms`";
            return Err(Site(table::extent(header)).mark(bad_log("this log has no column of times", help)));
        };
        let mut layout = Self { time, unit, mark: None, signals: vec![None; signals], others: Vec::new() };
        for (column, cell) in header.iter().enumerate().filter(|&(column, _)| column != time) {
            match signal(&cell.text).map(|signal| layout.signals[signal].replace(column)) {
                Some(Some(first)) => {
                    let error =
                        bad_log(format!("two columns hold `{}`", cell.text), "remove or rename one of them");
                    return Err(error.at(cell.span).secondary(header[first].span, "the first"));
                }
                Some(None) => {}
                None if MARK_WORDS.contains(&words(&cell.text).concat().as_str()) => {
                    layout.mark = Some(column)
                }
                None => layout.others.extend(
                    (!cell.text.contains(['#', ':']) || cell.text.contains("::"))
                        .then(|| cell.text.to_string()),
                ),
            }
        }
        Ok(layout)
    }

    fn decimal_mark(&self, mut table: Table) -> DecimalMark {
        let mut cells = Vec::new();
        while let Ok(Some(_)) = table.next_row(&mut cells) {
            let numbers =
                self.signals.iter().flatten().chain([&self.time]).map(|&column| &*cells[column].text);
            if DecimalMark::of(table.separator(), numbers) == DecimalMark::Comma {
                return DecimalMark::Comma;
            }
        }
        DecimalMark::Point
    }

    /// A row of units, whose first it takes on, or one of Simulink's rows such as `Type: boolean`.
    fn is_second_header(&mut self, cells: &[Cell]) -> bool {
        let stamp = &cells[self.time].text;
        let stated = unit(&words(stamp).concat());
        self.unit = stated.unwrap_or(self.unit);
        stated.is_some() || stamp.is_empty() && cells.iter().any(|cell| cell.text.contains(':'))
    }
}

/// A number of `unit`, a duration such as `T#100ms`, a time of day, or a date with one.
fn parse_time(text: &str, unit: TimeUnit, mark: DecimalMark) -> Option<i64> {
    let plain = text.parse().ok().filter(|_| mark == DecimalMark::Point).map(Value::Real);
    let time = match plain.or_else(|| parse_cell(text, &Elementary::Lreal.into(), mark).ok()) {
        Some(Value::Real(real)) => {
            (!real.is_nan()).then(|| (real * unit.nanoseconds() as f64).round() as i64)
        }
        _ => {
            let text = text.split_once('#').map_or(text, |(_, bare)| bare).replace(',', ".");
            let clock = |ty: Elementary, text: &str| match Scalar::from(ty).parse(&format!("{ty}#{text}")) {
                Ok(Value::Time(time)) => Some(time),
                _ => None,
            };
            parse_duration(&text.replace(' ', ""))
                .or_else(|| clock(Elementary::Ltod, &text).filter(|_| text.matches(':').count() == 2))
                .or_else(|| clock(Elementary::Ldt, &text.trim_end_matches('Z').replace([' ', 'T'], "-")))
        }
    };
    time.filter(|time| (-LATEST / 4..LATEST).contains(time))
}

impl Draft {
    /// A sample stands for one cycle. A silence of more than `longest` is a gap, if the log is sampled.
    fn finish(mut self, cycle: i64, longest: i64) -> Recording {
        let (start, last) = (self.times[0], self.times[self.times.len() - 1]);
        let pauses =
            self.times.iter().tuple_windows().map(|(&from, &to)| from..to).filter(|it| !it.is_empty());
        let lengths = pauses.clone().map(|pause| pause.end - pause.start).sorted_unstable().collect_vec();
        let usual = lengths.get(lengths.len().saturating_sub(1) / 2).copied().unwrap_or(0);
        let irregular = lengths.iter().filter(|&&length| length / 2 > usual).count();
        let is_sampled = self.idle_rows * 4 > self.times.len() && irregular <= (lengths.len() / 10).max(1);
        let is_long = |silence: &Range<i64>| silence.end - silence.start > longest;
        let pauses = pauses.filter(|pause| is_sampled && is_long(pause)).collect_vec();
        let fills_cells = self.columns.iter().any(|column| column.has_repeats);
        for (column, wave) in self.columns.into_iter().zip(&mut self.recording.waves) {
            let last_silence = column.time.map(|time| time..last + cycle).filter(|_| column.is_silent);
            let silences =
                column.silences.into_iter().chain(last_silence).filter(|it| fills_cells && is_long(it));
            let gaps = silences.chain(pauses.iter().cloned()).map(|gap| gap.start + cycle..gap.end);
            *wave = with_gaps(wave, gaps.sorted_by_key(|gap| gap.start).collect());
        }
        self.recording.close(start, last + cycle);
        self.recording
    }
}

/// `gaps` ascend, and one may lie within another.
fn with_gaps(wave: &Wave<Option<Value>>, gaps: Vec<Range<i64>>) -> Wave<Option<Value>> {
    let join = |one: Range<i64>, next: Range<i64>| match next.start <= one.end {
        true => Ok(one.start..one.end.max(next.end)),
        false => Err((one, next)),
    };
    let gaps = gaps.into_iter().filter(|_| !wave.0.is_empty()).coalesce(join);
    let edges = gaps.flat_map(|gap| [(gap.start, None), (gap.end, wave.at(gap.end).clone())]);
    wave.0.iter().cloned().merge_by(edges, |change, edge| change.0 <= edge.0).collect()
}
