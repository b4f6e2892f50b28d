//! A cell's text to a value: IEC literals, and what a spreadsheet turns them into.

use std::borrow::Cow;

use super::Notation;
use crate::iec::{Class, Scalar, Value};

/// How spreadsheets in the languages of Europe spell them.
const TRUE_WORDS: &str =
    "true wahr vrai verdadero verdadeiro vero sant sand sann tosi waar prawda pravda igaz истина";
const FALSE_WORDS: &str =
    "false falsch faux falso falskt falsk usann epätosi onwaar fałsz nepravda hamis ложь";

pub fn parse(text: &str, ty: &Scalar, notation: Notation) -> Result<Value, String> {
    let text = plain(text, ty, notation)?;
    let respelt = || ty.parse(&respell(&text, ty.base().class(), notation)?).ok();
    ty.parse(&text).or_else(|refusal| respelt().ok_or(refusal))
}

pub fn plain<'t>(text: &'t str, ty: &Scalar, notation: Notation) -> Result<Cow<'t, str>, String> {
    match ty.base().class() {
        Class::Real => notation.plain(text),
        Class::Bool | Class::Signed | Class::Unsigned | Class::Bits => notation.whole(text),
        _ => Ok(text.into()),
    }
}

/// Whether a spreadsheet or a person may have turned a name into this text.
pub fn stands_for(text: &str, name: &str, notation: Notation) -> bool {
    text.to_lowercase() == name.to_lowercase()
        || truth(text).is_some_and(|told| truth(name) == Some(told))
        || notation.plain(text).is_ok_and(|number| number == name)
}

fn truth(text: &str) -> Option<bool> {
    let word = text.to_lowercase();
    let is_among = |words: &str| words.split(' ').any(|known| known == word);
    (is_among(TRUE_WORDS) || is_among(FALSE_WORDS)).then(|| is_among(TRUE_WORDS))
}

/// A number or a time, with a point for its decimal comma.
pub(super) fn with_point(text: &str, notation: Notation) -> Option<Cow<'_, str>> {
    let is_time =
        |prefix: &str| ["T", "TIME", "LT", "LTIME"].iter().any(|it| prefix.eq_ignore_ascii_case(it));
    match text.split_once('#') {
        Some((prefix, _)) if is_time(prefix) => respell(text, Class::Duration, notation).map(Cow::Owned),
        _ => notation.plain(text).ok(),
    }
}

/// The IEC spelling of what a spreadsheet or a word processor made of a literal.
fn respell(text: &str, class: Class, notation: Notation) -> Option<String> {
    match class {
        Class::Bool => truth(text).map(|truth| truth.to_string()),
        Class::Duration => {
            let (prefix, rest) = text.split_once('#')?;
            let (number, unit) = rest.split_at(rest.find(char::is_alphabetic)?);
            Some(format!("{prefix}#{}{unit}", notation.plain(number.trim_end()).ok()?))
        }
        Class::Text => Some(format!("'{}'", text.strip_prefix('\u{2018}')?.strip_suffix('\u{2019}')?)),
        _ => None,
    }
}
