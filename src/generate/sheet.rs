//! A suite under construction: turns value indices into cells, and a word's bits into one number.

use rustc_hash::FxHashSet;

use crate::cover::{Array, Level};
use crate::coverage::{Field, Layout, Row};
use crate::iec::Value;
use crate::model::{Column, Entry};
use crate::suite::{INVALID_NOTE, Role, Suite, TextId};

/// What a text costs that occurs in one row only, such as an id or a word, until the file is written.
const UNIQUE_TEXT_BYTES: u64 = 160;

pub struct Sheet<'a> {
    suite: Suite,
    parameters: &'a [Column],
    /// With their columns of the suite.
    fields: Vec<(Field<'a>, usize)>,
}

impl<'a> Sheet<'a> {
    pub fn new(mut suite: Suite, layout: Layout<'a>, parameters: &'a [Column], for_program: bool) -> Self {
        let mut fields = layout.present;
        for (field, column) in &fields {
            field.name.clone_into(&mut suite.column_mut(*column).name);
        }
        for field in layout.absent {
            let column = suite.add_column(Role::Input, field.name);
            fields.push((field, column));
        }
        if for_program {
            suite.find_or_add(Role::TestId, "");
            suite.find_or_add(Role::HoldScans, "");
        }
        Self { suite, parameters, fields }
    }

    pub fn len(&self) -> usize {
        self.suite.len()
    }

    /// The memory of one more row: as value indices, in a vector with room to grow, and as cells.
    pub fn bytes_per_row(&self) -> u64 {
        let words = self.fields.iter().filter(|(field, _)| field.word.is_some()).count();
        let unique = words + usize::from(self.suite.find(Role::TestId, "").is_some());
        let plain = 2 * size_of::<Level>() * self.parameters.len()
            + size_of::<TextId>() * (self.suite.columns().len() + 1);
        plain as u64 + unique as u64 * UNIQUE_TEXT_BYTES
    }

    /// Adds a row that has only these expected values.
    pub fn append_blank<'b>(&mut self, expected: impl Iterator<Item = (&'b str, &'b str)>) {
        let row = self.suite.len();
        self.suite.add_rows(1);
        for (name, text) in expected {
            let column = self.suite.find_or_add(Role::Expect, name);
            self.suite.column_mut(column).set(row, text);
        }
    }

    /// Spells the values of a given row as the model does. Empty cells are filled only in an open row.
    pub fn respell(&mut self, index: usize, row: &Row, is_open: bool) {
        for (field, column) in &self.fields {
            let cells = self.suite.column_mut(*column);
            let old = cells.text(index);
            let first = field.parameters.start;
            let parameter = &self.parameters[first];
            let listed = parameter.values.get(usize::from(row.levels[first]));
            let value = |at: usize| row.value(at, self.parameters);
            let text = match (listed, value(first)) {
                _ if !is_open && matches!(old, "" | "*") => Some(String::new()),
                _ if field.word.is_some() => word(field.parameters.clone().map(value)),
                (Some(entry), _) => {
                    (!entry.aliases.iter().any(|alias| alias == old)).then(|| entry.text.clone())
                }
                (None, Some(value)) => Some(parameter.ty.entry(value.clone(), Default::default()).text),
                (None, None) => None,
            };
            if let Some(text) = text {
                cells.set(index, &text);
            }
        }
    }

    /// Adds the rows of `array` but its first `skipped`.
    pub fn append(&mut self, array: &Array, skipped: usize) {
        let start = self.suite.len();
        let rows = || array.rows().skip(skipped);
        self.suite.add_rows(rows().len());
        for (field, column) in &self.fields {
            let cells = self.suite.column_mut(*column);
            let first = field.parameters.start;
            if field.word.is_some() {
                for (index, row) in (start..).zip(rows()) {
                    let bit = |at: usize| Some(&self.parameters[at].values[usize::from(row[at])].value);
                    cells.set(index, &word(field.parameters.clone().map(bit)).unwrap_or_default());
                }
                continue;
            }
            let values = &self.parameters[first].values;
            let ids: Vec<TextId> = values.iter().map(|entry| cells.intern(&entry.text)).collect();
            for (cell, row) in cells.cells_mut()[start..].iter_mut().zip(rows()) {
                *cell = ids[usize::from(row[first])];
            }
            for (entry, &id) in values.iter().zip(&ids).filter(|(entry, _)| !entry.aliases.is_empty()) {
                let names: Vec<TextId> = names(entry).map(|name| cells.intern(name)).collect();
                let holders = cells.cells_mut()[start..].iter_mut().filter(|cell| **cell == id);
                holders.zip(names.iter().cycle()).for_each(|(cell, &name)| *cell = name);
            }
        }
    }

    /// Like [`Self::append`], with `invalid` as the value of `parameter`.
    pub fn append_negative(&mut self, array: &Array, skipped: usize, parameter: usize, invalid: &Entry) {
        let start = self.suite.len();
        self.append(array, skipped);
        let note = self.suite.find_or_add(Role::Note, INVALID_NOTE);
        for (field, column) in self.fields.iter().filter(|(field, _)| field.parameters.contains(&parameter)) {
            for ((index, row), name) in (start..).zip(array.rows().skip(skipped)).zip(names(invalid).cycle())
            {
                let listed = |at: usize| &self.parameters[at].values[usize::from(row[at])];
                let bit = |at: usize| Some(&if at == parameter { invalid } else { listed(at) }.value);
                let number = field.word.and_then(|_| word(field.parameters.clone().map(bit)));
                self.suite.column_mut(*column).set(index, number.as_deref().unwrap_or(name));
                self.suite.column_mut(note).set(index, &self.parameters[parameter].name);
            }
        }
    }

    /// Makes each row that has no id a test of one scan. Its id is its number, unless that is taken.
    pub fn finish(mut self) -> Suite {
        let rows = 0..self.suite.len();
        if let Some(ids) = self.suite.find(Role::TestId, "") {
            let ids = self.suite.column_mut(ids);
            let taken: FxHashSet<usize> = ids.texts().filter_map(|id| id.parse().ok()).collect();
            let mut number = 0;
            for row in rows.clone() {
                if ids.id(row) == TextId::EMPTY {
                    number = (number.max(row) + 1..).find(|number| !taken.contains(number)).unwrap_or(0);
                    ids.set(row, &number.to_string());
                }
            }
        }
        if let Some(holds) = self.suite.find(Role::HoldScans, "") {
            let holds = self.suite.column_mut(holds);
            let one = holds.intern("1");
            holds.cells_mut().iter_mut().filter(|cell| **cell == TextId::EMPTY).for_each(|cell| *cell = one);
        }
        self.suite
    }
}

/// The spellings of a value, which take turns.
fn names(entry: &Entry) -> impl Iterator<Item = &str> + Clone {
    std::iter::once(&entry.text).chain(&entry.aliases).map(String::as_str)
}

/// The decimal number whose bits these are, from bit 0 up, if all are there.
fn word<'a>(bits: impl DoubleEndedIterator<Item = Option<&'a Value>>) -> Option<String> {
    let number =
        bits.rev().try_fold(0u64, |number, bit| Some(number << 1 | u64::from(*bit? == Value::Bool(true))));
    number.map(|number| number.to_string())
}
