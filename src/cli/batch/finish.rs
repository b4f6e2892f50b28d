//! How `batch` and `merge` end: the summary files, the table and the exit status.

use std::path::Path;

use itertools::Itertools;

use super::settings::milliseconds;
use crate::batch::folder::Folder;
use crate::batch::schedule::Entry;
use crate::batch::summary::tables::{self, Table};
use crate::batch::summary::{self, or_empty};
use crate::budget::Stop;
use crate::cli::limits::Limits;
use crate::cli::session::{Finished, Outcome, Session};
use crate::cli::summary::Summary;
use crate::cli::words::{count, number};
use crate::diagnostic::Diagnostic;
use crate::report::Status;
use crate::report::batch::{Batch, Row, State, ThisRun};

/// On a terminal. The files have them all.
const CRITERIA_SHOWN: [&str; 4] = ["t-way", "statements", "decisions", "icc"];
/// A longer cell pushes the rest of its own line, and not of all.
const MAX_COLUMN_WIDTH: usize = 44;

pub struct Ending<'a> {
    pub folder: &'a Folder,
    pub out: &'a Path,
    pub limits: &'a Limits,
    pub stop: Option<Stop>,
    /// What is wrong with the whole batch.
    pub error: Option<Diagnostic>,
    pub this_run: ThisRun,
}

pub fn account(entries: &[Entry], limits: &Limits) -> ThisRun {
    ThisRun {
        made: entries.iter().filter(|entry| entry.is_new).count(),
        kept: entries.iter().filter(|it| it.is_done && !it.is_new && it.job.task().is_some()).count(),
        to_do: entries.iter().filter(|entry| !entry.is_done).map(|entry| entry.index + 1).collect(),
        libraries: Vec::new(),
        time_limit_ms: milliseconds(limits.time_limit),
        memory_limit: limits.memory_limit,
    }
}

impl Ending<'_> {
    pub fn finish(self, mut report: Batch, session: &mut Session) -> Outcome<Batch> {
        let status = match (self.stop, &self.error) {
            (Some(Stop::Interrupted), _) => Status::Interrupted,
            (_, Some(_)) => Status::BadInput,
            _ => report.status(),
        };
        session.diagnostics.extend(self.error.clone());
        summary::write(&report, status, self.error.as_slice(), self.folder)?;
        session.print(|| text(&report))?;
        let summary = self.summary(&report);
        report.this_run = Some(self.this_run);
        Ok(Finished { status, summary, report })
    }

    fn summary(&self, report: &Batch) -> String {
        let stopped = self.stop.map(|stop| format!("Stopped by {}; ", self.limits.describe(stop)));
        let tally =
            Some(tables::tally(&report.totals)).filter(|it| !it.is_empty()).map(|it| format!(": {it}"));
        let jobs = count(report.totals.jobs, "job");
        let mut summary = Summary::new(format!("{}{jobs}{}", or_empty(stopped), or_empty(tally)));
        report.shard.iter().for_each(|shard| summary.line("shard", shard));
        let ThisRun { made, kept, .. } = self.this_run;
        summary.line("this run", format!("{} new, {} up to date", number(made), number(kept)));
        if report.programs.iter().any(|row| row.tests.is_some()) {
            summary.line("recorded", "a baseline of what each program does, not a requirement");
        }
        if report.programs.iter().any(|row| !row.never_called.is_empty()) {
            summary.line(
                "never called",
                "such actions and methods are tested only through a POU that calls them",
            );
        }
        if report.programs.iter().any(|row| !row.shared_globals.is_empty()) {
            summary.line(
                "never set",
                "a POU's page names its globals; `add-inputs` in its model lets tests set them",
            );
        }
        summary.line("results", self.out.join(summary::INDEX).display());
        if self.stop.is_some() {
            summary.line("to finish", "run the same command again");
        }
        summary.to_string()
    }
}

fn text(report: &Batch) -> String {
    // A study has a row for each algorithm too, and its own tables sum up those that are fine.
    let rows = report.programs.iter().filter(|row| report.study.is_none() || row.status != State::Ok);
    let figures = tables::figure_headings(&report.programs, |name| CRITERIA_SHOWN.contains(&name));
    let cells = |row: &Row| {
        let about = [row.file.clone(), or_empty(row.pou.as_ref()), row.status.label().to_owned()];
        let figures = figures.iter().map(|heading| tables::figure(row, heading));
        about.into_iter().chain(figures).chain([tables::remark(row)]).collect()
    };
    let headings = ["file", "POU", "status"].iter().chain(&figures).chain(&[""]).map(ToString::to_string);
    let programs =
        Table { title: String::new(), headings: headings.collect(), rows: rows.map(cells).collect() };
    let all =
        [programs].into_iter().chain(tables::study(report, false)).filter(|table| !table.rows.is_empty());
    all.map(|table| lay_out(&table) + "\n").collect()
}

fn lay_out(table: &Table) -> String {
    let rows = || [&table.headings].into_iter().chain(&table.rows);
    let width = |column: usize| rows().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths = (0..table.headings.len()).map(|column| width(column).min(MAX_COLUMN_WIDTH)).collect_vec();
    let line = |row: &Vec<String>| {
        let line = row.iter().zip(&widths).map(|(cell, &width)| format!("{cell:width$}")).join("  ");
        line.trim_end().replace(char::is_control, " ") + "\n"
    };
    let title = (!table.title.is_empty()).then(|| format!("{}\n", table.title));
    title.into_iter().chain(rows().map(line)).collect()
}
