//! A cell's text to a value: IEC literals, and what a spreadsheet turns them into.
//!
//! Invariant: a number that has two readings, such as `1,500`, is refused unless the file settles it.

use crate::iec::{Class, Scalar, Value};

/// How spreadsheets in English, German, French, Spanish, Italian, Swedish, Dutch and Polish spell them.
const TRUE_WORDS: [&str; 8] = ["true", "wahr", "vrai", "verdadero", "vero", "sant", "waar", "prawda"];
const FALSE_WORDS: [&str; 7] = ["false", "falsch", "faux", "falso", "falskt", "onwaar", "fałsz"];

/// What a whole file says about the comma in its numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DecimalMark {
    #[default]
    Point,
    Comma,
}

impl DecimalMark {
    pub fn of<'a>(separator: u8, mut cells: impl Iterator<Item = &'a str>) -> Self {
        let shows_comma =
            |text: &str| has_decimal_comma(text) && (separator == b';' || !could_group_thousands(text, ','));
        if cells.any(shows_comma) { Self::Comma } else { Self::Point }
    }
}

pub fn has_decimal_comma(text: &str) -> bool {
    text.contains(',') && text.replace(',', ".").parse::<f64>().is_ok()
}

pub fn parse(text: &str, ty: &Scalar, mark: DecimalMark) -> Result<Value, String> {
    let class = ty.base().class();
    let other_mark = if mark == DecimalMark::Comma { '.' } else { ',' };
    if class == Class::Real && could_group_thousands(text, other_mark) {
        return Err(format!(
            "in `{text}` the `{other_mark}` may mark decimals or thousands; \
             use one decimal mark in the whole file, and none for thousands"
        ));
    }
    ty.parse(text)
        .or_else(|refusal| respell(text, class).and_then(|text| ty.parse(&text).ok()).ok_or(refusal))
}

/// The IEC spelling of what a spreadsheet or a word processor made of a literal.
fn respell(text: &str, class: Class) -> Option<String> {
    let number = || text.replace('\u{2212}', "-").replace(',', ".");
    match class {
        Class::Bool => {
            let word = text.to_lowercase();
            let is = |words: &[&str]| words.contains(&word.as_str());
            (is(&TRUE_WORDS) || is(&FALSE_WORDS)).then(|| is(&TRUE_WORDS).to_string())
        }
        Class::Signed | Class::Unsigned | Class::Bits => {
            let number = number();
            Some(number.strip_suffix(".0").or(number.strip_suffix(".00")).unwrap_or(&number).to_owned())
        }
        Class::Real => Some(number()),
        Class::Text => Some(format!("'{}'", text.strip_prefix('\u{2018}')?.strip_suffix('\u{2019}')?)),
        _ => None,
    }
}

fn could_group_thousands(text: &str, mark: char) -> bool {
    text.trim_start_matches(['-', '+', '\u{2212}']).split_once(mark).is_some_and(|(high, low)| {
        let all_digits = high.bytes().chain(low.bytes()).all(|byte| byte.is_ascii_digit());
        all_digits && (1..=3).contains(&high.len()) && !high.starts_with('0') && low.len() == 3
    })
}
