//! One column of a suite. Each distinct text is kept once, so it is also parsed and quoted only once.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::diagnostic::Span;

/// In the order in which a written suite has them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Role {
    TestId,
    HoldScans,
    Input,
    Expect,
    Note,
}

impl Role {
    pub fn holds_values(self) -> bool {
        matches!(self, Self::Input | Self::Expect)
    }

    pub(super) fn may_hold_numbers(self) -> bool {
        self.holds_values() || self == Self::HoldScans
    }

    /// What stands before the name in a heading.
    pub fn prefix(self) -> &'static str {
        match self {
            Self::TestId => "test-id",
            Self::HoldScans => "hold-scans",
            Self::Input => "",
            Self::Expect => "expect:",
            Self::Note => "note:",
        }
    }
}

/// A text of one column. Has no meaning in any other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TextId(u32);

impl TextId {
    pub const EMPTY: Self = Self(0);

    /// Its position in [`Column::texts`].
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug)]
pub struct Column {
    pub role: Role,
    /// Without the role's prefix.
    pub name: String,
    /// Of the heading, if it came from a file.
    pub span: Option<Span>,
    texts: IndexSet<Box<str>, FxBuildHasher>,
    cells: Vec<TextId>,
    cell_spans: Vec<Span>,
}

impl Column {
    pub(super) fn new(role: Role, name: &str, rows: usize) -> Self {
        let texts = std::iter::once("".into()).collect();
        let cells = vec![TextId::EMPTY; rows];
        Self { role, name: name.to_owned(), span: None, texts, cells, cell_spans: Vec::new() }
    }

    pub fn heading(&self) -> String {
        format!("{}{}", self.role.prefix(), self.name)
    }

    pub fn text(&self, row: usize) -> &str {
        &self.texts[self.id(row).index()]
    }

    pub fn id(&self, row: usize) -> TextId {
        self.cells[row]
    }

    /// Every text that the column has held, the empty one first.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.texts.iter().map(AsRef::as_ref)
    }

    pub fn cell_span(&self, row: usize) -> Option<Span> {
        self.cell_spans.get(row).copied()
    }

    pub fn intern(&mut self, text: &str) -> TextId {
        let index = self.texts.get_index_of(text).unwrap_or_else(|| self.texts.insert_full(text.into()).0);
        TextId(index as u32)
    }

    pub fn set(&mut self, row: usize, text: &str) {
        self.cells[row] = self.intern(text);
    }

    /// For filling many rows with texts that were interned before.
    pub fn cells_mut(&mut self) -> &mut [TextId] {
        &mut self.cells
    }

    pub(super) fn respell(&mut self, spell: impl Fn(&str) -> String) {
        let old = std::mem::take(&mut self.texts);
        let ids: Vec<TextId> = old.iter().map(|text| self.intern(&spell(text))).collect();
        self.cells.iter_mut().for_each(|cell| *cell = ids[cell.index()]);
    }

    pub(super) fn resize(&mut self, rows: usize) {
        self.cells.resize(rows, TextId::EMPTY);
    }

    pub(super) fn push(&mut self, text: &str, span: Span) {
        let id = self.intern(text);
        self.cells.push(id);
        self.cell_spans.push(span);
    }
}
