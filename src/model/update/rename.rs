//! Gives variables their new names wherever a model names them.

use std::ops::Range;

use toml_edit::{Document, Item, Key, TableLike, Value};

use super::layout::edited;

/// The tables whose keys are variables. `*` is any key; a list is passed through.
const KEYED: [&[&str]; 7] = [
    &["parameters"],
    &["derived"],
    &["declare"],
    &["seeds"],
    &["tolerance", "outputs"],
    &["rig", "reset", "set"],
    &["relations", "*", "replace"],
];

/// What holds names or ST in its strings, at any depth.
const WORDED: [&[&str]; 8] = [
    &["constraints"],
    &["program"],
    &["assumptions"],
    &["properties"],
    &["relations"],
    &["groups", "parameters"],
    &["rig", "drive"],
    &["rig", "observe"],
];

/// Old and new paths. All apply at once, so two names can change places.
#[derive(Clone, Copy)]
pub struct Renames<'a>(pub &'a [(String, String)]);

impl Renames<'_> {
    /// A path or an expression. A renamed structure or word takes its parts along.
    pub fn applied(self, text: &str) -> String {
        let is_part = |c: char| c.is_alphanumeric() || c == '_';
        let (mut result, mut rest, mut is_quoted) = (String::new(), text, false);
        while let Some(next) = rest.chars().next() {
            let starts_name = !is_quoted && !result.ends_with(|c| is_part(c) || c == '.' || c == '#');
            let is_here = |old: &str| {
                let parts = rest.split_at_checked(old.len());
                parts.is_some_and(|(head, tail)| {
                    head.eq_ignore_ascii_case(old) && !tail.starts_with(|c| is_part(c) || c == '#')
                })
            };
            match self.0.iter().filter(|it| starts_name && is_here(&it.0)).max_by_key(|it| it.0.len()) {
                Some((old, new)) => {
                    result += new;
                    rest = &rest[old.len()..];
                }
                None => {
                    is_quoted ^= next == '\'';
                    result.push(next);
                    rest = &rest[next.len_utf8()..];
                }
            }
        }
        result
    }

    /// The text of a model. All else in it stays as it is.
    pub fn in_model(self, text: &str) -> String {
        let Ok(tree) = Document::parse(text) else { return text.to_owned() };
        let mut walk = Walk { renames: self, path: Vec::new(), edits: Vec::new() };
        walk.table(tree.as_table());
        edited(text, walk.edits)
    }
}

struct Walk<'a> {
    renames: Renames<'a>,
    path: Vec<String>,
    edits: Vec<(Range<usize>, String)>,
}

impl Walk<'_> {
    fn is_under(&self, pattern: &[&str]) -> bool {
        pattern.len() <= self.path.len()
            && pattern.iter().zip(&self.path).all(|(&part, key)| part == "*" || part == key)
    }

    fn rename(&mut self, text: &str, span: Option<Range<usize>>, spelt: impl Fn(&str) -> String) {
        let new = self.renames.applied(text);
        self.edits.extend(span.filter(|_| new != text).map(|span| (span, spelt(&new))));
    }

    fn table(&mut self, table: &dyn TableLike) {
        let is_keyed = KEYED.iter().any(|pattern| pattern.len() == self.path.len() && self.is_under(pattern));
        for (name, item) in table.iter() {
            if is_keyed {
                self.rename(name, table.key(name).and_then(Key::span), |new| {
                    Key::new(new).display_repr().into_owned()
                });
            }
            self.path.push(name.to_owned());
            match item {
                Item::Value(value) => self.value(value),
                Item::Table(table) => self.table(table),
                Item::ArrayOfTables(tables) => tables.iter().for_each(|table| self.table(table)),
                Item::None => {}
            }
            self.path.pop();
        }
    }

    fn value(&mut self, value: &Value) {
        match value {
            Value::String(text) if WORDED.iter().any(|pattern| self.is_under(pattern)) => {
                self.rename(text.value(), text.span(), |new| Value::from(new).to_string());
            }
            Value::Array(items) => items.iter().for_each(|item| self.value(item)),
            Value::InlineTable(table) => self.table(table),
            _ => {}
        }
    }
}
