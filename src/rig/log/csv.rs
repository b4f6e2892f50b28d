//! Reads a log that is a table with a column of times.
//!
//! Invariant: a cell that may have been cut has no value, and times that fit two units are refused.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::calendar::Calendar;
use super::clock::{Clock, clock, is_time, parse_time, unit, words};
use super::recording::{self, Reader, Recording};
use super::rows::Rows;
use crate::diagnostic::{Code, Diagnostic, SourceFile};
use crate::iec::{Class, SECOND};
use crate::model::{Site, Unresolved};
use crate::rig::format::TimeUnit;
use crate::suite::table::{self, Cell, Table, without_unit};
use crate::suite::{Clues, Notation};

const MARK_WORDS: [&str; 3] = ["testid", "test", "testcase"];
const ROWS_BETWEEN_CHECKS: usize = 1 << 12;

/// Which column holds what.
struct Layout {
    time: usize,
    clock: Clock,
    mark: Option<usize>,
    /// By signal.
    signals: Vec<Option<usize>>,
    others: Vec<String>,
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
        let (notation, calendar) =
            layout.spelling(open(&mut Vec::new())?, self.time_unit.unwrap_or(layout.clock.unit));
        let present = layout.signals.iter().map(Option::is_some).collect_vec();
        let others = std::mem::take(&mut layout.others);
        let new_draft =
            || Rows::new(Recording::new(&file.path, Site(header), others.clone(), present.iter().copied()));
        let (mut before, mut are_numbers, mut are_whole) = (Vec::<Cell>::new(), true, true);
        let (mut drafts, mut draft, mut cells) = (Vec::new(), new_draft(), Vec::new());
        while table.next_row(&mut cells).map_err(recode)?.is_some() {
            if draft.times.len().is_multiple_of(ROWS_BETWEEN_CHECKS) {
                bench.budget.check()?;
            }
            let stamp = &cells[layout.time];
            if draft.times.is_empty() && layout.is_second_header(&cells) {
                continue;
            }
            let unit = self.time_unit.unwrap_or(layout.clock.unit);
            let time = parse_time(&stamp.text, unit, notation, calendar.as_ref()).ok_or_else(|| {
                let help =
                    "check `--time-unit`; write a number, or a time with its seconds, such as 12:00:01.5";
                let why = notation.plain(&stamp.text).err();
                bad_log(why.unwrap_or_else(|| format!("`{}` is not a time", stamp.text)), help).at(stamp.span)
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
            are_numbers &= !stamp.text.contains([':', 's', 'S']);
            are_whole &= !stamp.text.contains(['.', ',']);
            self.row(file, &layout, &cells, &mut draft, time, notation)?;
            let mut pairs = before.iter().zip(&cells).enumerate().filter(|pair| pair.0 != layout.time);
            draft.end_row(time, !before.is_empty() && pairs.all(|(_, (old, new))| old.text == new.text));
            std::mem::swap(&mut before, &mut cells);
        }
        if draft.times.is_empty() {
            let error = bad_log(
                format!("`{}` has no rows", file.path.display()),
                "check that the rig logged the run",
            );
            return Err(Site(header).mark(error).into());
        }
        let (cycle, Clock { unit, is_stated }) = (bench.setup.cycle, layout.clock);
        let assumed_unit = (are_numbers && !is_stated && self.time_unit.is_none()).then_some(unit);
        if assumed_unit == Some(TimeUnit::S)
            && are_whole
            && cycle % SECOND != 0
            && !draft.times.iter().all_equal()
        {
            let error =
                bad_log("the times of this log are whole numbers with no unit", super::STATE_THE_UNIT);
            return Err(error.at(table.header[layout.time].span).into());
        }
        let finish = |draft: Rows| {
            let mut recording = draft.finish(cycle, cycle + 2 * bench.jitter);
            recording.assumed_unit = assumed_unit;
            recording
        };
        Ok(drafts.into_iter().chain([draft]).map(finish).collect())
    }

    fn row(
        &mut self,
        file: &SourceFile,
        layout: &Layout,
        cells: &[Cell],
        rows: &mut Rows,
        time: i64,
        notation: Notation,
    ) -> Result<(), Diagnostic> {
        for (signal, &column) in layout.signals.iter().enumerate() {
            let Some(cell) = column.map(|column| &cells[column]) else { continue };
            let channel = self.bench.probes.signals[signal];
            let is_open_ended = cell.span.end as usize == file.text.len() && !file.text.ends_with('"');
            if is_open_ended && (channel.ty.base().class() != Class::Bool || cell.text.is_empty()) {
                let message = "the log ends within this cell, which may be cut short and is not used";
                let help = "if the log is whole, end its last line";
                self.warnings.push(Diagnostic::warning(Code::BadLog, message).at(cell.span).help(help));
                rows.recording.waves[signal].set(time, None);
                continue;
            }
            rows.cell(signal, time, &cell.text, || recording::value(channel, &cell.text, notation)).map_err(
                |why| {
                    bad_log(format!("signal `{}`: {why}", channel.name), "correct the cell, or the map")
                        .at(cell.span)
                },
            )?;
        }
        Ok(())
    }
}

impl Layout {
    fn new(
        header: &[Cell],
        signals: usize,
        signal: impl Fn(&str) -> Option<usize>,
    ) -> Result<Self, Diagnostic> {
        let times = header.iter().enumerate().filter_map(|(column, cell)| Some((column, clock(&cell.text)?)));
        let Some((time, clock)) = times.min_by_key(|time| signal(&header[time.0].text).is_some()) else {
            let help = "head it `time` for seconds, or give the unit, as in `time_ms`";
            return Err(Site(table::extent(header)).mark(bad_log("this log has no column of times", help)));
        };
        let mut layout = Self { time, clock, mark: None, signals: vec![None; signals], others: Vec::new() };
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

    /// How the whole table writes its numbers and its dates.
    fn spelling(&self, mut table: Table, unit: TimeUnit) -> (Notation, Option<Calendar>) {
        let (mut cells, mut clues, mut first, mut last) = (Vec::new(), Clues::default(), None, None);
        while let Ok(Some(_)) = table.next_row(&mut cells) {
            self.signals
                .iter()
                .flatten()
                .chain([&self.time])
                .for_each(|&column| clues.add(&cells[column].text));
            let stamp = cells.swap_remove(self.time).text;
            if stamp.contains(':') {
                first.get_or_insert_with(|| stamp.clone());
                last = Some(stamp);
            } else if unit == TimeUnit::S && !clues.decimal_point {
                // No logger counts whole seconds with a mark for thousands.
                clues.decimal_point = stamp.contains('.') && !stamp.contains(',');
            }
        }
        (
            clues.notation(table.separator()),
            first.zip(last).and_then(|(first, last)| Calendar::of(&first, &last)),
        )
    }

    /// A row of units, whose first it takes on, or one of Simulink's rows such as `Type: boolean`.
    fn is_second_header(&mut self, cells: &[Cell]) -> bool {
        let stamp = &cells[self.time].text;
        let stated = unit(&words(stamp).concat());
        self.clock = stated.map_or(self.clock, |unit| Clock { unit, is_stated: true });
        let has_number = cells.iter().any(|cell| cell.text.starts_with(|c: char| c.is_ascii_digit()));
        stated.is_some()
            || stamp.is_empty() && (!has_number || cells.iter().any(|cell| cell.text.contains(':')))
    }
}
