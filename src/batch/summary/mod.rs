//! The files at the top of a batch folder, which sum up all its rows.

mod junit;
mod page;
mod plot;
pub mod tables;

use std::io::{self, Write};

use super::folder::Folder;
use super::list::WorkList;
use super::schedule::Entry;
use super::study::{self, Cell};
use crate::coverage::Criterion;
use crate::diagnostic::{Diagnostic, Sources};
use crate::iec::format_duration;
use crate::report::batch::{Batch, Limit, Row, Totals};
use crate::report::{Document, Status};

const JSON: &str = "summary.json";
const CSV: &str = "summary.csv";
const JUNIT: &str = "junit.xml";
pub const INDEX: &str = "index.html";
const STUDY: &str = "study.csv";
const PLOT: &str = "study.svg";
pub const FILE_NAMES: [&str; 6] = [JSON, CSV, JUNIT, INDEX, STUDY, PLOT];

pub fn report(list: WorkList, programs: Vec<Row>) -> Batch {
    let WorkList { options, shard, .. } = list;
    let study = options.study.then(|| study::groups(&study::cells(&programs, &options), &options));
    Batch { options, shard, totals: Totals::new(&programs), programs, study, this_run: None }
}

pub fn rows(entries: Vec<Entry>) -> Vec<Row> {
    entries.into_iter().map(|entry| entry.row).collect()
}

/// The JSON comes last, so where it is, the others are.
pub fn write(
    batch: &Batch,
    status: Status,
    errors: &[Diagnostic],
    folder: &Folder,
) -> Result<(), Diagnostic> {
    let cells = study::cells(&batch.programs, &batch.options);
    let plot = batch.study.as_ref().map(|_| plot::svg(&cells, &batch.options));
    if let Some(plot) = &plot {
        folder.write(STUDY, |out| study_csv(&cells, out))?;
        folder.write(PLOT, |out| out.write_all(plot.as_bytes()))?;
    }
    folder.write(CSV, |out| csv(&batch.programs, out))?;
    folder.write(JUNIT, |out| junit::write(batch, out))?;
    folder.write(INDEX, |out| page::write(batch, errors, plot.as_deref(), out))?;
    folder.write_json(JSON, &Document::new(status, errors, &Sources::default(), Some(batch)))
}

pub fn figure_names() -> impl Iterator<Item = &'static str> {
    ["t-way"].into_iter().chain(Criterion::ALL.map(Criterion::name))
}

fn csv(rows: &[Row], out: &mut dyn Write) -> io::Result<()> {
    let mut csv = csv::Writer::from_writer(out);
    let headings =
        "file,pou,algorithm,status,parameters,strength,rows,tests,failed-tests,findings,warnings,cycle";
    csv.write_record(headings.split(',').chain(figure_names()).chain(["stubs", "suite", "message"]))?;
    for row in rows {
        let names =
            [Some(&*row.file), row.pou.as_deref(), row.algorithm.as_deref(), Some(row.status.label())];
        let counts = [row.parameters, row.strength, row.rows, row.tests, row.failed_tests, row.findings];
        let counts = counts.into_iter().chain([Some(row.warnings)]).map(or_empty);
        let figures = figure_names().map(|name| or_empty(row.covered(name).map(percent)));
        let rest = [row.stubs.join(" "), or_empty(row.suite.as_ref()), or_empty(row.message.as_ref())];
        let cells = names
            .map(or_empty)
            .into_iter()
            .chain(counts)
            .chain([or_empty(row.cycle_ns.map(format_duration))]);
        csv.write_record(cells.chain(figures).chain(rest).map(inert))?;
    }
    csv.flush()
}

fn study_csv(cells: &[Cell], out: &mut dyn Write) -> io::Result<()> {
    let mut csv = csv::Writer::from_writer(out);
    csv.write_record("file,pou,parameters,size,algorithm,strength,outcome,rows,milliseconds".split(','))?;
    for Cell { row, algorithm, strength, size, is_tried, is_late, done, .. } in cells {
        let outcome = match (done, is_tried, row.limit) {
            (Some(_), ..) => "done",
            _ if *is_late => "time-limit",
            (None, false, _) => "not-tried",
            (None, true, Some(Limit::Time)) => "time-limit",
            (None, true, Some(Limit::Memory)) => "memory-limit",
            (None, true, None) => row.status.label(),
        };
        let about =
            [row.file.clone(), or_empty(row.pou.as_ref()), or_empty(row.parameters), size.label().to_owned()];
        let suite = [(*algorithm).to_owned(), strength.to_string(), outcome.to_owned()];
        let measured = [or_empty(done.map(|it| it.rows)), or_empty(done.map(|it| it.milliseconds()))];
        csv.write_record(about.into_iter().chain(suite).chain(measured).map(inert))?;
    }
    csv.flush()
}

pub fn or_empty(value: Option<impl ToString>) -> String {
    value.map_or(String::new(), |value| value.to_string())
}

/// Rounded down, so that only all is 100.
pub fn percent(percent: f64) -> f64 {
    if percent >= 100.0 { 100.0 } else { ((percent * 10.0 + 1e-9).floor() / 10.0).min(99.9) }
}

/// A spreadsheet takes text that starts like this for a formula.
fn inert(cell: String) -> String {
    if cell.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{cell}") } else { cell }
}
