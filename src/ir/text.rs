//! The string functions, and the table that gives each text one index.
//!
//! Positions count characters from 1. A length or position beyond the text is cut to it.

use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::{decode, encode, printf};
use crate::iec::{Class, Elementary, Literal, Scalar, Value};

/// Texts and whole numbers in the order of the standard's parameters. Numbers are LINT.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TextFunction {
    Len,
    Left,
    Right,
    Mid,
    Concat,
    Insert,
    Delete,
    Replace,
    Find,
    /// -1, 0 or 1, as the first text sorts before, with or after the second.
    Order,
    /// The code of the first character, or 0.
    Code,
    FromCode,
    /// A value of this type as text.
    Format(Elementary),
    /// The same in the [format](super::printf) that the second argument gives.
    Print(Elementary),
    /// The value of this type that a text starts with, or else the type's zero.
    Parse(Elementary),
}

#[derive(Clone, Debug)]
pub struct Texts(IndexSet<Arc<str>, FxBuildHasher>);

impl Default for Texts {
    fn default() -> Self {
        Self::new(&["".into()])
    }
}

impl Texts {
    pub fn new(texts: &[Arc<str>]) -> Self {
        Self(texts.iter().cloned().collect())
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn to_vec(&self) -> Vec<Arc<str>> {
        self.0.iter().cloned().collect()
    }

    pub fn get(&self, index: i64) -> &Arc<str> {
        &self.0[index as usize]
    }

    pub fn intern(&mut self, text: &str) -> i64 {
        self.0.get_index_of(text).unwrap_or_else(|| self.0.insert_full(text.into()).0) as i64
    }

    /// `argument` gives what each argument's slot holds.
    pub fn apply(&mut self, function: TextFunction, argument: impl Fn(usize) -> i64) -> i64 {
        let text = |at: usize| &**self.get(argument(at));
        let count = |at: usize| usize::try_from(argument(at)).unwrap_or(0);
        let result = match function {
            TextFunction::Len => return text(0).chars().count() as i64,
            TextFunction::Find => return find(text(0), text(1)),
            TextFunction::Order => return text(0).cmp(text(1)) as i64,
            TextFunction::Code => return text(0).chars().next().map_or(0, |first| u32::from(first).into()),
            TextFunction::Parse(ty) => return encode(&parse(text(0), ty), |_| 0),
            TextFunction::Left => split(text(0), count(1)).0.to_owned(),
            TextFunction::Right => {
                split(text(0), text(0).chars().count().saturating_sub(count(1))).1.to_owned()
            }
            TextFunction::Mid if count(2) == 0 => String::new(),
            TextFunction::Mid => split(split(text(0), count(2) - 1).1, count(1)).0.to_owned(),
            TextFunction::Concat => [text(0), text(1)].concat(),
            TextFunction::Insert => splice(text(0), count(2), 0, text(1)),
            TextFunction::Delete if count(2) == 0 => text(0).to_owned(),
            TextFunction::Delete => splice(text(0), count(2) - 1, count(1), ""),
            TextFunction::Replace => splice(text(0), count(3).saturating_sub(1), count(2), text(1)),
            TextFunction::FromCode => {
                char::from_u32(count(0) as u32).filter(|&c| c != '\0').into_iter().collect()
            }
            TextFunction::Format(ty) => Scalar::from(ty).format(&decode(argument(0), &ty.into(), &[])),
            TextFunction::Print(ty) => printf::Format::parse(text(1), ty)
                .map_or(String::new(), |format| format.apply(&decode(argument(0), &ty.into(), &[]), ty)),
        };
        self.intern(&result)
    }
}

fn split(text: &str, characters: usize) -> (&str, &str) {
    text.split_at(text.char_indices().nth(characters).map_or(text.len(), |(at, _)| at))
}

fn splice(text: &str, kept: usize, removed: usize, inserted: &str) -> String {
    let (head, rest) = split(text, kept);
    [head, inserted, split(rest, removed).1].concat()
}

fn find(text: &str, wanted: &str) -> i64 {
    text.find(wanted).filter(|_| !wanted.is_empty()).map_or(0, |at| text[..at].chars().count() as i64 + 1)
}

fn parse(text: &str, ty: Elementary) -> Value {
    let (text, scalar) = (split(text.trim(), 64).0, Scalar::from(ty));
    let starts = (1..=text.len()).rev().filter_map(|end| text.get(..end));
    let value = |start: &str| {
        let literal = Literal::parse(start).ok();
        match (literal, ty.class()) {
            (Some(Literal { value: Value::Int(number), .. }), _) if ty.is_integral() => {
                Some(Value::Int(ty.wrap(number)))
            }
            (None, Class::Duration) => crate::iec::parse_duration(start).map(Value::Time),
            (literal, _) => scalar.admit(&literal?).ok(),
        }
    };
    starts.into_iter().find_map(value).unwrap_or_else(|| scalar.default_value())
}
