//! The formats that are tables of text: VeriStand, CANoe, FMI and plain CSV.

use std::iter::once;

use itertools::Itertools;

use super::series::{Column, Series};
use super::{Dialect, File, Format, TimeUnit};
use crate::diagnostic::Diagnostic;
use crate::rig::Schedule;
use crate::rig::map::Sample;

/// The limit of the FMI cross-check for each file.
const FMI_BYTES: usize = 1_000_000;
const FMI_TOLERANCE: f64 = 1e-5;

pub fn csv(delimiter: u8, rows: impl IntoIterator<Item = Vec<String>>) -> Vec<u8> {
    let mut out = csv::WriterBuilder::new().delimiter(delimiter).flexible(true).from_writer(Vec::new());
    // Memory takes every write.
    rows.into_iter().for_each(|row| drop(out.write_record(row)));
    out.into_inner().unwrap_or_default()
}

pub fn line(first: impl Into<String>, rest: impl IntoIterator<Item = String>) -> Vec<String> {
    once(first.into()).chain(rest).collect()
}

pub fn names<'a>(columns: &'a [Column]) -> impl Iterator<Item = String> + 'a {
    columns.iter().map(|column| column.channel.name.clone())
}

/// Every cell is filled, and each expected value applies after a delay.
pub fn veristand(series: &Series, schedule: &Schedule) -> File {
    let setup = series.setup;
    let settle = setup.rig.settle.as_ref().filter(|_| schedule.settle > 0);
    let delay = TimeUnit::Ms.spell(settle.map_or(setup.cycle / 2, |settle| settle.value), 0);
    let check = |it: &Column| format!("#EXP({0};{0};{delay})#{1}", it.tolerance, it.channel.name);
    let header = line("timestamp", names(&series.inputs).chain(series.outputs.iter().map(check)));
    let row = |time| line(TimeUnit::Ms.spell(time, 0), series.all().map(|column| column.text(time)));
    series.file(".csv", csv(b',', once(header).chain(series.times(series.all()).into_iter().map(row))))
}

/// A time without a point would count ticks.
pub fn canoe(series: &Series) -> File {
    let cell = |column: &Column, time| {
        let text = column.text(time);
        let (whole, fraction) = text.split_once('.').unwrap_or((&text, ""));
        if text.is_empty() { String::new() } else { format!("{whole}.{fraction:0<6}") }
    };
    let row = |time| line(TimeUnit::S.spell(time, 6), series.inputs.iter().map(|column| cell(column, time)));
    let rows = series.times(&series.inputs).into_iter().map(row);
    series.file(".csv", csv(b',', once(line("Time", names(&series.inputs))).chain(rows)))
}

/// The files are named after the model, so each test has a folder.
pub fn fmi(series: &Series) -> Result<Vec<File>, Diagnostic> {
    let (setup, seconds) = (series.setup, |time| TimeUnit::S.spell(time, 1));
    let table = |columns: &[Column]| {
        let cells = |time| columns.iter().map(|column| column.text(time)).collect_vec();
        let mut text = line("time", names(columns)).iter().map(|name| format!("\"{name}\"")).join(",") + "\n";
        for time in series.times(columns) {
            // Between rows a value is interpolated, so a step is two rows of one time.
            for cells in [cells(time - 1), cells(time)].into_iter().dedup() {
                text += &(line(seconds(time), cells).join(",") + "\n");
            }
        }
        text
    };
    let relative = setup.subject.settings.tolerance.map_or(FMI_TOLERANCE, |it| it.relative);
    let (stop, step) = (seconds(series.end), seconds(setup.cycle));
    let parts = [
        Some(("in.csv", table(&series.inputs))),
        (!series.outputs.is_empty()).then(|| ("ref.csv", table(&series.outputs))),
        Some((
            "ref.opt",
            format!("StartTime, 0.0\nStopTime, {stop}\nStepSize, {step}\nRelTol, {relative}\n"),
        )),
    ];
    let model = setup.pou_name();
    let folder = if series.stem == model { String::new() } else { format!("/{model}") };
    let file = |(part, text): (&str, String)| {
        let file = series.file(&format!("{folder}_{part}"), text.into_bytes());
        if file.bytes.len() <= FMI_BYTES {
            return Ok(file);
        }
        let what = format!("`{}`, which is over the limit of 1 MB", file.name);
        Err(Format::Fmi.refusal(&what, "split the tests, or leave out `--chain`"))
    };
    parts.into_iter().flatten().map(file).collect()
}

/// A row for each step. Its `expect:` cells hold just before the next row's time.
pub fn plain(series: &Series, dialect: Dialect) -> File {
    let marked = |number: String| if dialect.has_decimal_comma { number.replace('.', ",") } else { number };
    let cell = |column: &Column, time| match column.wave.at(time) {
        Some(Sample::Real(_)) => marked(column.text(time)),
        _ => column.text(time),
    };
    let ids = series.ids();
    let row = |time| {
        let inputs = series.inputs.iter().map(|column| cell(column, time));
        let outputs =
            series.outputs.iter().map(|it| if time < series.end { cell(it, time) } else { String::new() });
        let id = *ids.at(time);
        // A spreadsheet would take it for a formula.
        let guard = if id.starts_with(['=', '+', '-', '@', '\t', '\r']) { "'" } else { "" };
        line(marked(dialect.time_unit.spell(time, 0)), inputs.chain(outputs).chain([format!("{guard}{id}")]))
    };
    let expected = names(&series.outputs).map(|name| format!("expect:{name}"));
    let headings = names(&series.inputs).chain(expected).chain(["test-id".to_owned()]);
    let header = line(format!("time_{}", dialect.time_unit.symbol()), headings);
    series.file(".csv", csv(dialect.delimiter, once(header).chain(series.times([]).into_iter().map(row))))
}
