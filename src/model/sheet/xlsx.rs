//! The cells of an Excel workbook as text, and a workbook of text cells.
//!
//! A formula counts as the value that was last saved. One that was never worked out is its own text.
//!
//! Invariant: no part is unpacked beyond a fixed size.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use itertools::Itertools;
use rust_xlsxwriter::Worksheet;
use zip::ZipArchive;

use super::dates::Dates;
use crate::diagnostic::{Code, Diagnostic, Sources};
use crate::files;
use crate::xml::{Document, Node};

const MAX_PART_BYTES: u64 = 64 << 20;
/// Excel's own limits.
const MAX_ROWS: usize = 1 << 20;
const MAX_COLUMNS: usize = 1 << 14;
/// Of the worksheets that are searched, and of the rows in which the header may be.
const MAX_SEARCHED: usize = 32;
const MAX_HEADINGS: usize = 512;

/// The cells of a row that are not empty.
type Row = Vec<Cell>;

#[derive(Clone)]
struct Cell {
    column: usize,
    text: String,
    is_number: bool,
}

/// The first worksheet with a cell that `is_heading` knows. `None` if the file is no workbook.
pub fn to_csv(path: &Path, is_heading: impl Fn(&str) -> bool) -> Result<Option<String>, Diagnostic> {
    // A pipe can be read only once.
    let Some(mut file) = path.is_file().then(|| File::open(path).ok()).flatten() else { return Ok(None) };
    let mut magic = [0; 4];
    if file.read_exact(&mut magic).is_err() || magic != *b"PK\x03\x04" {
        return Ok(None);
    }
    read(file, is_heading).map(Some).map_err(|why| {
        Diagnostic::error(Code::BadModel, format!("cannot read the workbook `{}`: {why}", path.display()))
            .help("save it as .xlsx or as CSV, with a row of headings")
    })
}

fn read(file: File, is_heading: impl Fn(&str) -> bool) -> Result<String, String> {
    let mut archive = ZipArchive::new(file).map_err(|error| error.to_string())?;
    let targets = part(&mut archive, "xl/_rels/workbook.xml.rels", |root| {
        let target =
            |node: Node| Some((node.attribute("Id")?.into_owned(), node.attribute("Target")?.into_owned()));
        root.children().filter_map(target).collect_vec()
    })?;
    let (sheets, from_1904) = part(&mut archive, "xl/workbook.xml", |root| {
        let sheets = root.descendants().filter(|node| node.name() == "sheet");
        let id = |sheet: Node| Some(sheet.attribute("r:id").or_else(|| sheet.attribute("id"))?.into_owned());
        let epoch = root.child("workbookPr").and_then(|settings| settings.attribute("date1904"));
        (sheets.filter_map(id).collect_vec(), matches!(epoch.as_deref(), Some("1" | "true")))
    })?;
    let path = |target: &str| target.strip_prefix('/').map_or_else(|| format!("xl/{target}"), str::to_owned);
    let shared = match targets.iter().find(|target| target.1.ends_with("sharedStrings.xml")) {
        Some(target) => part(&mut archive, &path(&target.1), |root| root.children().map(text).collect())?,
        None => Vec::new(),
    };
    let dates = match targets.iter().find(|target| target.1.ends_with("styles.xml")) {
        Some(target) => part(&mut archive, &path(&target.1), |root| Dates::new(root, from_1904))?,
        None => Dates::default(),
    };
    let sheets =
        sheets.iter().take(MAX_SEARCHED).filter_map(|id| targets.iter().find(|target| target.0 == *id));
    for (_, target) in sheets {
        let rows = part(&mut archive, &path(target), |root| rows(root, &shared, &dates))?;
        let rows = rows.ok_or("a worksheet is damaged or too large")?;
        // A title may hold a heading too, as in `Name: J. Smith`.
        let early = rows.iter().take(MAX_SEARCHED).enumerate();
        let headed = early.filter(|(_, row)| row.iter().any(|cell| is_heading(&cell.text)));
        let is_label =
            |row: &Row| row.iter().any(|cell| is_heading(&cell.text) && cell.text.trim_end().ends_with(':'));
        if let Some((header, _)) = headed.min_by_key(|(_, row)| row.len() == 1 || is_label(row)) {
            return Ok(csv(&rows, header));
        }
    }
    Err("no worksheet has the headings that are needed".to_owned())
}

fn part<T>(archive: &mut ZipArchive<File>, name: &str, read: impl FnOnce(Node) -> T) -> Result<T, String> {
    let mut text = String::new();
    let packed = archive.by_name(name).map_err(|error| format!("{name}: {error}"))?;
    let size =
        packed.take(MAX_PART_BYTES).read_to_string(&mut text).map_err(|error| format!("{name}: {error}"))?;
    if size as u64 == MAX_PART_BYTES {
        return Err(format!("{name} is larger than the limit of 64 MiB"));
    }
    let file = Sources::default().add(name, text.trim_start_matches('\u{feff}'));
    let document = Document::parse(&file).map_err(|error| format!("{name}: {}", error.message))?;
    Ok(read(document.root()))
}

/// Of a string, without its phonetic guides.
fn text(string: Node) -> String {
    let runs = string.children_named("r").flat_map(|run| run.children_named("t"));
    string.children_named("t").chain(runs).map(|run| run.text().text().to_owned()).join("")
}

fn rows(worksheet: Node, shared: &[String], dates: &Dates) -> Option<Vec<Row>> {
    let (mut rows, mut bytes): (Vec<Row>, _) = (Vec::new(), 0);
    for row in worksheet.child("sheetData").into_iter().flat_map(|data| data.children_named("row")) {
        let number = row.attribute("r").map_or(Some(rows.len() + 1), |number| number.parse().ok())?;
        rows.resize((rows.len() + 1..=MAX_ROWS).contains(&number).then_some(number)?, Row::new());
        let mut column = 0;
        for cell in row.children_named("c") {
            column = match cell.attribute("r") {
                Some(place) => (place.bytes().take_while(u8::is_ascii_uppercase).take(4))
                    .fold(0, |column, letter| column * 26 + usize::from(letter - b'A' + 1)),
                None => column + 1,
            };
            let (text, is_number) = value(cell, shared, dates).filter(|_| column <= MAX_COLUMNS)?;
            bytes = Some(bytes + text.len() as u64).filter(|&bytes| bytes < MAX_PART_BYTES)?;
            rows[number - 1].extend((!text.trim().is_empty()).then_some(Cell { column, text, is_number }));
        }
    }
    Some(rows)
}

/// The text, and whether it is a number.
fn value(cell: Node, shared: &[String], dates: &Dates) -> Option<(String, bool)> {
    let content = |name| cell.child(name).map(|child| child.text().text().to_owned());
    let value = content("v").unwrap_or_default();
    let text = match cell.attribute("t").as_deref() {
        Some("inlineStr") => cell.child("is").map(text).unwrap_or_default(),
        Some("str") => value,
        _ if value.is_empty() => content("f").map_or(value, |formula| format!("={formula}")),
        Some("s") => shared.get(value.trim().parse::<usize>().ok()?)?.clone(),
        Some("b") => if value.trim() == "1" { "TRUE" } else { "FALSE" }.to_owned(),
        None | Some("n") if let Ok(number) = value.trim().parse::<f64>() => {
            // Excel keeps 17 digits of a number, and shows the fewest that do.
            return Some(
                dates.text(cell, number).map_or_else(|| (number.to_string(), true), |date| (date, false)),
            );
        }
        _ => value,
    };
    Some((text, false))
}

/// Only the columns with a heading are kept, and nothing above the header.
fn csv(rows: &[Row], header: usize) -> String {
    // Beside text such as `1,5`, the number 2.125 needs a fourth decimal so as not to pass for thousands.
    let texts = rows.iter().flatten().flat_map(|cell| cell.text.as_bytes().windows(2));
    let has_commas = texts.into_iter().any(|pair| pair[0] == b',' && pair[1].is_ascii_digit());
    let line = |row: &Row| {
        let cell = |heading: &Cell| match row.iter().find(|cell| cell.column == heading.column) {
            Some(Cell { text, is_number: true, .. })
                if has_commas && text.split_once('.').is_some_and(|(_, decimals)| decimals.len() == 3) =>
            {
                format!("{text}0")
            }
            Some(Cell { text, .. }) => format!("\"{}\"", text.replace('"', "\"\"").lines().join("; ")),
            None => String::new(),
        };
        rows[header].iter().take(if row.is_empty() { 0 } else { MAX_HEADINGS }).map(cell).join(",")
    };
    "\n".repeat(header) + &rows[header..].iter().map(line).join("\n") + "\n"
}

pub fn to_xlsx(rows: &[[String; 8]]) -> std::io::Result<Vec<u8>> {
    let sheet = || {
        let mut sheet = Worksheet::new();
        sheet.set_name("Signals")?.set_column_width(0, 32)?;
        for (row, cells) in (0..).zip(rows) {
            for (column, text) in (0..).zip(cells).filter(|cell| !cell.1.is_empty()) {
                sheet.write_string(row, column, text.replace(char::is_control, " "))?;
            }
        }
        Ok(sheet)
    };
    files::workbook([sheet()]).map_err(std::io::Error::other)
}
