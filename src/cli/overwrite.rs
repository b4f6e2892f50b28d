//! Refuses to write over a person's work: a suite's reviewed rows, an edited model, or a signal sheet.
//!
//! Invariant: a command may always replace what the same command wrote, while nobody has touched it.

use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::page::resolved;
use super::session::Session;
use super::words::count;
use crate::diagnostic::{Code, Diagnostic, SourceFile, Sources};
use crate::files;
use crate::model::seal;
use crate::suite::Suite;

const WORKBOOKS: [&str; 4] = ["xlsx", "xlsm", "xls", "ods"];

const HEADING_BYTES: usize = 256;

/// The headings and texts of a row's cells that are not empty, sorted.
type Cells = Vec<(String, String)>;

/// Where a suite is to go, with the reviewed rows that are there now.
pub struct SuiteTarget<'a> {
    path: Option<&'a Path>,
    reviewed: Vec<Cells>,
}

impl<'a> SuiteTarget<'a> {
    /// Call it before the work starts. The new suite takes rows from `source`, which it may therefore replace.
    pub fn check(
        path: Option<&'a Path>,
        source: Option<&Path>,
        session: &Session,
    ) -> Result<Self, Diagnostic> {
        session.check_place(path)?;
        let mut target = Self { path, reviewed: Vec::new() };
        let Some(path) = path else { return Ok(target) };
        refuse_workbook(path)?;
        if source.is_none_or(|source| resolved(source) != resolved(path))
            && let Some(file) = existing(path)
        {
            refuse_edited_model(&file)?;
            target.reviewed = reviewed_rows(&file);
        }
        if source.is_none() {
            target.admit(&Suite::default())?;
        }
        Ok(target)
    }

    /// Refuses a suite that lacks one of the reviewed rows.
    pub fn admit(&self, suite: &Suite) -> Result<(), Diagnostic> {
        let Some(path) = self.path.filter(|_| !self.reviewed.is_empty()) else { return Ok(()) };
        // As it will be read, since writing respells some cells. If that fails, no row counts as kept.
        let mut bytes = Vec::new();
        suite.write(&mut bytes).ok();
        let written = Sources::default().add(path, String::from_utf8_lossy(&bytes).into_owned());
        let kept: FxHashSet<Cells> = reviewed_rows(&written).into_iter().collect();
        refuse_loss(path, self.reviewed.iter().filter(|row| !kept.contains(*row)).count())
    }
}

/// For a result that is neither a suite nor a model.
pub fn check(path: &Path) -> Result<(), Diagnostic> {
    check_unless(path, |_| false)
}

/// `new` is the model that is to be written. It may be there already.
pub fn check_for_model(path: &Path, new: &[u8]) -> Result<(), Diagnostic> {
    check_unless(path, |old| seal::unsealed(old) == seal::unsealed(&String::from_utf8_lossy(new)))
}

/// An earlier export of the same kind holds copies of reviewed rows, and may go.
pub fn check_for_export(path: &Path, new: &[u8]) -> Result<(), Diagnostic> {
    const ENDS: [char; 4] = [',', ';', '\t', '\n'];
    let start = String::from_utf8_lossy(&new[..new.len().min(HEADING_BYTES)]);
    check_unless(path, |old| old.split(ENDS).next() == start.split(ENDS).next())
}

fn check_unless(path: &Path, may_go: impl FnOnce(&str) -> bool) -> Result<(), Diagnostic> {
    let Some(file) = existing(path).filter(|old| !may_go(&old.text)) else { return Ok(()) };
    refuse_edited_model(&file)?;
    refuse_loss(path, reviewed_rows(&file).len())
}

/// A sheet exists to be filled in, so only the same blank one is replaced.
pub fn check_for_sheet(path: &Path, blank: &[u8]) -> Result<(), Diagnostic> {
    if !path.is_file() || std::fs::read(path).is_ok_and(|old| old.is_empty() || old == blank) {
        return Ok(());
    }
    let message = format!("`{}` is not this blank sheet, and what it holds would be lost", path.display());
    Err(Diagnostic::error(Code::WouldOverwrite, message).help("write to another file, or delete this one"))
}

/// A pipe or a device is never read.
fn existing(path: &Path) -> Option<Arc<SourceFile>> {
    path.is_file().then(|| files::read(path, &mut Sources::default()).ok())?
}

fn mentions(text: &str, word: &str) -> bool {
    text.as_bytes().windows(word.len()).any(|part| part.eq_ignore_ascii_case(word.as_bytes()))
}

/// Of a damaged suite, each line that may be one, as a cell with no heading.
fn reviewed_rows(file: &SourceFile) -> Vec<Cells> {
    let is_markup = file.text.trim_start().starts_with(['<', '{']);
    let is_status =
        |rest: &str| rest.trim_start().get(..6).is_some_and(|it| it.eq_ignore_ascii_case("status"));
    if is_markup || !file.text.split(':').skip(1).any(is_status) || !mentions(&file.text, "reviewed") {
        return Vec::new();
    }
    let Ok(suite) = Suite::read(file, &[], &mut Vec::new()) else {
        let rows = file.text.lines().skip_while(|line| !mentions(line, "note:status"));
        let rows = rows.filter(|line| mentions(line, "reviewed"));
        return rows.map(|line| vec![(String::new(), line.to_owned())]).collect();
    };
    let cells = |row: usize| {
        let filled = suite.columns().iter().filter(|column| !column.text(row).is_empty());
        filled.map(|column| (column.heading().to_string(), column.text(row).to_owned())).sorted().collect()
    };
    (0..suite.len()).filter(|&row| suite.is_reviewed(row)).map(cells).collect()
}

fn refuse_loss(path: &Path, rows: usize) -> Result<(), Diagnostic> {
    if rows == 0 {
        return Ok(());
    }
    let (path, rows) = (path.display(), count(rows, "reviewed row"));
    Err(Diagnostic::error(Code::WouldOverwrite, format!("`{path}` has {rows}, which would be lost"))
        .help(format!("write to another file; `generate --extend {path} -o {path}` adds to this one")))
}

fn refuse_edited_model(file: &SourceFile) -> Result<(), Diagnostic> {
    if !seal::is_edited(file) {
        return Ok(());
    }
    let path = file.path.display();
    Err(Diagnostic::error(
        Code::WouldOverwrite,
        format!("`{path}` is a model with edits, which would be lost"),
    )
    .help(format!(
        "write to another file; `model PROGRAM --update {path}` refreshes this one and keeps them"
    )))
}

fn refuse_workbook(path: &Path) -> Result<(), Diagnostic> {
    if !path.extension().is_some_and(|own| WORKBOOKS.iter().any(|it| own.eq_ignore_ascii_case(it))) {
        return Ok(());
    }
    let message = format!("a suite is CSV, but `{}` is the name of a workbook", path.display());
    Err(Diagnostic::error(Code::BadOption, message)
        .help("name a `.csv` file, which a spreadsheet opens too; `plctest export` writes other formats"))
}
