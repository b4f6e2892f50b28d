//! Tests as a table of text, apart from any program or model, and its CSV form.
//!
//! Invariants: every column has a cell for each row, and [`Suite::read`] gives back the cells that
//! [`Suite::write`] wrote. What a cell means is for the caller to say, through [`Suite::values`].

mod column;
mod number;
mod read;
mod rows;
pub mod table;
#[cfg(test)]
mod tests;
mod value;
mod write;

use std::borrow::Cow;

pub use column::{Column, Role, TextId};
use indexmap::IndexMap;
pub use number::{Clues, Notation};
pub use value::parse as parse_cell;

use crate::diagnostic::{Code, Diagnostic, Span};
use crate::iec::{Elementary, Scalar, Value};

/// The `note:` column in which a negative test names the parameter with the invalid value.
pub const INVALID_NOTE: &str = "invalid";

#[derive(Clone, Debug, Default)]
pub struct Suite {
    columns: Vec<Column>,
    len: usize,
    /// Of the rows that came from a file, which are the first ones.
    row_spans: Vec<Span>,
    header_span: Option<Span>,
    notation: Notation,
    /// It was read from a file with commas between its cells, as plctest writes them.
    has_plain_source: bool,
}

/// Steps that run one after the other, from a cold start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Test {
    /// Without a `test-id` column, the number of its row, from 1.
    pub id: String,
    pub steps: Vec<Step>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub row: usize,
    /// At least 1.
    pub hold_scans: u64,
}

impl Suite {
    /// The number of rows.
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn columns(&self) -> &[Column] {
        &self.columns
    }

    pub fn column_mut(&mut self, index: usize) -> &mut Column {
        &mut self.columns[index]
    }

    /// The column of this name, or else the only one that differs from it in letter case.
    pub fn find(&self, role: Role, name: &str) -> Option<usize> {
        let with = |same: &dyn Fn(&str) -> bool| {
            self.columns.iter().position(|column| column.role == role && same(&column.name))
        };
        with(&|other| other == name).or_else(|| with(&|other| other.eq_ignore_ascii_case(name)))
    }

    /// Adds an empty column after all others, and gives its index. `test-id` and `hold-scans` have no name.
    pub fn add_column(&mut self, role: Role, name: &str) -> usize {
        self.columns.push(Column::new(role, name, self.len));
        self.columns.len() - 1
    }

    /// The indices of the columns change.
    pub fn retain_columns(&mut self, keep: impl FnMut(&Column) -> bool) {
        self.columns.retain(keep);
    }

    pub fn find_or_add(&mut self, role: Role, name: &str) -> usize {
        self.find(role, name).unwrap_or_else(|| self.add_column(role, name))
    }

    /// Whether a person has checked the row's values, so that no command may change them.
    pub fn is_reviewed(&self, row: usize) -> bool {
        let status = self.find(Role::Note, "status");
        let first_word = status
            .and_then(|status| self.columns[status].text(row).split(|c: char| !c.is_alphanumeric()).next());
        first_word.is_some_and(|word| word.eq_ignore_ascii_case("reviewed"))
    }

    /// Adds empty rows after all others.
    pub fn add_rows(&mut self, count: usize) {
        self.len += count;
        self.columns.iter_mut().for_each(|column| column.resize(self.len));
    }

    pub fn header_span(&self) -> Option<Span> {
        self.header_span
    }

    pub fn row_span(&self, row: usize) -> Option<Span> {
        self.row_spans.get(row).copied()
    }

    /// The tests in the order of their first rows.
    pub fn tests(&self) -> Result<Vec<Test>, Diagnostic> {
        let ids = self.find(Role::TestId, "");
        let holds = self.find(Role::HoldScans, "");
        let mut tests = IndexMap::<String, Vec<Step>, rustc_hash::FxBuildHasher>::default();
        for row in 0..self.len {
            let id = ids.map_or_else(|| (row + 1).to_string(), |ids| self.columns[ids].text(row).to_owned());
            if let Some(ids) = ids.filter(|_| id.is_empty()) {
                return Err(self
                    .bad_cell(row, ids, "the cell is empty")
                    .help("repeat the id in every step of a test, or give this row an id of its own"));
            }
            let hold_scans = holds.map_or(Ok(1), |holds| self.hold_scans(row, holds))?;
            tests.entry(id).or_default().push(Step { row, hold_scans });
        }
        Ok(tests.into_iter().map(|(id, steps)| Test { id, steps }).collect())
    }

    /// Of all tests together. A cell that is no number counts as one.
    pub fn scans(&self) -> u64 {
        let Some(holds) = self.find(Role::HoldScans, "") else { return self.len as u64 };
        (0..self.len).fold(0, |sum, row| self.hold_scans(row, holds).unwrap_or(1).saturating_add(sum))
    }

    fn hold_scans(&self, row: usize, column: usize) -> Result<u64, Diagnostic> {
        let text = self.columns[column].text(row);
        match self.parse(text, &Elementary::Ulint.into()) {
            Ok(None) => Ok(1),
            Ok(Some(Value::Int(scans @ 1..))) => Ok(scans as u64),
            _ => {
                let why = self.notation.whole(text).err();
                let why = why.unwrap_or_else(|| format!("`{text}` is not a number of scans"));
                Err(self.bad_cell(row, column, &why).help("write a whole number from 1 up"))
            }
        }
    }

    /// A cell's text as a value, also in a spreadsheet's spelling. `None` for an empty cell.
    pub fn parse(&self, text: &str, ty: &Scalar) -> Result<Option<Value>, String> {
        (!text.is_empty()).then(|| value::parse(text, ty, self.notation)).transpose()
    }

    /// A cell's text, with the IEC spelling of any number that it holds.
    pub fn plain<'t>(&self, text: &'t str, ty: &Scalar) -> Result<Cow<'t, str>, String> {
        value::plain(text, ty, self.notation)
    }

    /// Whether a cell's text may be a name in another letter case, or in a spreadsheet's spelling.
    pub fn stands_for(&self, text: &str, name: &str) -> bool {
        value::stands_for(text, name, self.notation)
    }

    /// What `meaning` makes of each distinct text of a column. Index the result with [`Column::id`].
    /// A text that it refuses is reported at the first row that holds it.
    pub fn values<T: Default>(
        &self,
        column: usize,
        mut meaning: impl FnMut(&str) -> Result<T, String>,
    ) -> Result<Vec<T>, Diagnostic> {
        let cells = &self.columns[column];
        let mut values: Vec<Option<T>> = cells.texts().map(|_| None).collect();
        for row in 0..self.len {
            let value = &mut values[cells.id(row).index()];
            if value.is_none() {
                *value = Some(meaning(cells.text(row)).map_err(|why| self.bad_cell(row, column, &why))?);
            }
        }
        Ok(values.into_iter().map(Option::unwrap_or_default).collect())
    }

    /// An error that names a cell by row (from 1, without the header) and column.
    pub fn bad_cell(&self, row: usize, column: usize, why: &str) -> Diagnostic {
        let column = &self.columns[column];
        let message = format!("row {}, column `{}`: {why}", row + 1, column.heading());
        let error = Diagnostic::error(Code::BadCell, message).help("correct the cell");
        column.cell_span(row).into_iter().fold(error, Diagnostic::at)
    }
}
