//! Simulink's import layout, as CSV and as a workbook. Inputs and expected outputs are tables of their own.

use rust_xlsxwriter::{Worksheet, XlsxError};

use super::series::{Column, Series};
use super::tables::{self, line, names};
use super::{File, Format, TimeUnit};
use crate::diagnostic::Diagnostic;
use crate::files;
use crate::iec::{Class, Elementary, SECOND};
use crate::rig::Setup;
use crate::rig::names::{distinct, identifier};

/// Of the 31 characters of a worksheet's name, this leaves room for a number and for `.expected`.
const SHEET_NAME: usize = 15;

/// With what follows the name of each.
fn tables<'s>(series: &'s Series) -> impl Iterator<Item = (&'static str, &'s [Column<'s>])> {
    let expected = (!series.outputs.is_empty()).then_some((".expected", &series.outputs[..]));
    std::iter::once(("", &series.inputs[..])).chain(expected)
}

fn header(columns: &[Column]) -> [Vec<String>; 3] {
    let ty = |column: &Column| match (column.ty(), column.ty().class()) {
        (Elementary::Bool, _) => "Type: boolean".to_owned(),
        (Elementary::Real, _) => "Type: single".to_owned(),
        (ty, Class::Signed) => format!("Type: int{}", ty.bits()),
        (ty, Class::Unsigned | Class::Bits) => format!("Type: uint{}", ty.bits()),
        _ => "Type: double".to_owned(),
    };
    let held = columns.iter().map(|_| "Interp: zoh".to_owned());
    [line("time", names(columns)), line("", columns.iter().map(ty)), line("", held)]
}

pub fn csv<'s>(series: &'s Series) -> impl Iterator<Item = File> + 's {
    tables(series).map(|(ending, columns)| {
        let row = |time| line(TimeUnit::S.spell(time, 1), columns.iter().map(|column| column.text(time)));
        let rows = header(columns).into_iter().chain(series.times(columns).into_iter().map(row));
        series.file(&format!("{ending}.csv"), tables::csv(b',', rows))
    })
}

pub fn workbook(setup: &Setup, runs: &[Series]) -> Result<File, Diagnostic> {
    let pou = setup.pou_name();
    let name = |series: &Series| {
        identifier(series.stem.strip_prefix(&format!("{pou}_")).unwrap_or(&pou), SHEET_NAME)
    };
    // Excel keeps the name History for itself.
    let names = distinct(std::iter::once("History".to_owned()).chain(runs.iter().map(name)));
    let sheets = runs.iter().zip(&names[1..]).flat_map(|(series, name)| {
        tables(series).map(move |(ending, columns)| worksheet(&format!("{name}{ending}"), series, columns))
    });
    let bytes = files::workbook(sheets).map_err(|error| {
        let help = "a worksheet has 1,048,576 rows and 16,384 columns; use `--format simulink`";
        Format::SimulinkXlsx.refusal(&format!("these tests in a workbook: {error}"), help)
    })?;
    Ok(File {
        name: format!("{pou}.xlsx"),
        tests: runs.iter().flat_map(|it| it.run.tests()).collect(),
        bytes,
    })
}

fn worksheet(name: &str, series: &Series, columns: &[Column]) -> Result<Worksheet, XlsxError> {
    let mut sheet = Worksheet::new();
    sheet.set_name(name)?;
    let header = header(columns);
    for (row, cells) in (0..).zip(&header) {
        for (column, text) in (0..).zip(cells).filter(|cell| !cell.1.is_empty()) {
            sheet.write_string(row, column, text)?;
        }
    }
    for (row, time) in (header.len() as u32..).zip(series.times(columns)) {
        sheet.write_number(row, 0, time as f64 / SECOND as f64)?;
        for (column, cells) in (1..).zip(columns) {
            if let Some(number) = cells.wave.at(time).as_ref().and_then(|sample| sample.number()) {
                sheet.write_number(row, column, number)?;
            }
        }
    }
    Ok(sheet)
}
