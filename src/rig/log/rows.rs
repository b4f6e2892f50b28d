//! The rows of a log as a recording. They are sampled at a fixed rate, or written at each change.
//!
//! Invariant: a silence stands for "no change" only in a log that is written at each change, and the last row
//! stands for no longer than the others show.

use std::ops::Range;

use itertools::Itertools;

use super::recording::Recording;
use crate::iec::Value;
use crate::rig::wave::Wave;

/// A recording, and what shows whether its silences are gaps.
pub(super) struct Rows {
    pub recording: Recording,
    pub times: Vec<i64>,
    /// The rows that change no wanted signal.
    idle: usize,
    /// The rows that change no cell but their time.
    repeated: usize,
    is_changed: bool,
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

impl Rows {
    pub fn new(recording: Recording) -> Self {
        let columns = vec![Progress::default(); recording.waves.len()];
        Self { recording, times: Vec::new(), idle: 0, repeated: 0, is_changed: false, columns }
    }

    /// `value` is asked only for a text that differs from the one before.
    pub fn cell<E>(
        &mut self,
        signal: usize,
        time: i64,
        text: &str,
        value: impl FnOnce() -> Result<Option<Value>, E>,
    ) -> Result<(), E> {
        let progress = &mut self.columns[signal];
        let was_silent = std::mem::replace(&mut progress.is_silent, text.is_empty());
        if progress.is_silent {
            return Ok(());
        }
        progress.silences.extend(progress.time.replace(time).filter(|_| was_silent).map(|last| last..time));
        if progress.text == text {
            progress.has_repeats = true;
        } else {
            self.recording.waves[signal].set(time, value()?);
            text.clone_into(&mut progress.text);
            self.is_changed = true;
        }
        Ok(())
    }

    pub fn end_row(&mut self, time: i64, is_repeated: bool) {
        self.times.push(time);
        self.idle += usize::from(!std::mem::take(&mut self.is_changed));
        self.repeated += usize::from(is_repeated);
    }

    /// There is at least one row. A silence of more than `longest` is a gap, if the log is sampled.
    pub fn finish(mut self, cycle: i64, longest: i64) -> Recording {
        let (start, last, rows) = (self.times[0], self.times[self.times.len() - 1], self.times.len());
        let pauses =
            self.times.iter().tuple_windows().map(|(&from, &to)| from..to).filter(|it| !it.is_empty());
        let lengths = pauses.clone().map(|pause| pause.end - pause.start).sorted_unstable().collect_vec();
        let usual = lengths.get(lengths.len().saturating_sub(1) / 2).copied().unwrap_or(0);
        let irregular = lengths.iter().filter(|&&length| length / 2 > usual).count();
        let is_regular = irregular <= (lengths.len() / 10).max(1);
        // A closing row repeats the one before it in either kind of log.
        let is_sampled = self.idle > 1 && (self.idle * 4 > rows && is_regular || self.repeated * 2 > rows);
        let scans = cycle.saturating_mul(lengths.len() as i64);
        let is_each_scan = (last - start).abs_diff(scans) < (cycle + (last - start) / 100).unsigned_abs();
        let end = last
            + match lengths.first() {
                None => cycle,
                _ if is_each_scan && last - start > scans / 2 => cycle,
                _ if is_sampled => usual.min(cycle),
                Some(&shortest) if shortest <= cycle / 2 => shortest,
                _ => 0,
            };
        let is_long = |silence: &Range<i64>| silence.end - silence.start > longest;
        let pauses = pauses.filter(|pause| is_sampled && is_long(pause)).collect_vec();
        let fills_cells = self.columns.iter().any(|column| column.has_repeats);
        for (column, wave) in self.columns.into_iter().zip(&mut self.recording.waves) {
            let last_silence = column.time.map(|time| time..end).filter(|_| column.is_silent);
            let silences =
                column.silences.into_iter().chain(last_silence).filter(|_| fills_cells).collect_vec();
            let gaps = silences.iter().filter(|it| is_long(it)).chain(&pauses);
            let gaps = gaps.map(|gap| gap.start + cycle..gap.end).sorted_by_key(|gap| gap.start);
            *wave = with_gaps(wave, gaps.collect());
            self.recording.silences.push(silences);
        }
        self.recording.close(start, end);
        (self.recording.rows, self.recording.is_sampled) = (self.times, is_sampled);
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
