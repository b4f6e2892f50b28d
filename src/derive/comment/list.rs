//! Finds the values or the bits that a comment gives a meaning: `0 = off, 1 = on`, `B0 - open, B1 - shut`.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::words::{Kind, Token};

/// One value or a run of them, with its meaning.
pub struct Item<'a> {
    pub values: RangeInclusive<i128>,
    pub meaning: &'a [Token<'a>],
    /// Marked as a bit's number, as in `Bit 3` or `B3`.
    pub is_bit: bool,
}

impl Item<'_> {
    /// As in the scale `10=1 bar`.
    pub fn means_a_number(&self) -> bool {
        self.meaning.first().is_some_and(|token| token.kind == Kind::Number)
    }
}

/// The number in `B3`, `X3` or `Bit3`.
fn bit_in_word(word: &Token) -> Option<i128> {
    let (prefix, digits) = word.text.split_at(word.text.find(|c: char| c.is_ascii_digit())?);
    let is_bit = ["B", "X", "%X", "Bit", "Bit_"].iter().any(|known| known.eq_ignore_ascii_case(prefix));
    digits.parse().ok().filter(|_| is_bit)
}

/// The item whose key starts `tokens`, with all that follows for its meaning.
fn key<'a>(tokens: &'a [Token<'a>]) -> Option<Item<'a>> {
    let (low, is_bit, rest) = match tokens {
        [word, number, rest @ ..] if word.is_any(&["bit", "bits"]) => (number.whole_number()?, true, rest),
        [word, rest @ ..] if word.kind == Kind::Word => (bit_in_word(word)?, true, rest),
        [number, rest @ ..] => (number.whole_number()?, false, rest),
        [] => return None,
    };
    let (high, rest) = match rest {
        [joint, high, mark, ..]
            if matches!(joint.kind, Kind::Dots | Kind::Dash) && mark.kind == Kind::Means =>
        {
            match high.whole_number().or_else(|| bit_in_word(high)) {
                Some(high) => (high, &rest[2..]),
                None => (low, rest),
            }
        }
        _ => (low, rest),
    };
    let meaning = match rest {
        [mark, meaning @ ..] if mark.kind == Kind::Means => meaning,
        [mark, next, ..] if matches!(mark.kind, Kind::Dash | Kind::Dots) && next.kind == Kind::Word => {
            &rest[1..]
        }
        [next, ..] if next.kind == Kind::Word && tokens[0].text.to_ascii_lowercase().starts_with("bit") => {
            rest
        }
        _ => return None,
    };
    (low <= high).then_some(Item { values: low..=high, meaning, is_bit })
}

pub fn items<'a>(tokens: &'a [Token<'a>]) -> Vec<Item<'a>> {
    let mut items: Vec<Item> = Vec::new();
    let mut start = 0;
    while start < tokens.len() {
        let is_fragment = tokens[..start].last().is_some_and(|previous| {
            previous.kind == Kind::Dots
                || previous.is_any(&["<", ">", "=", "/", "."])
                || (previous.kind == Kind::Dash && previous.touches(&tokens[start]))
        });
        let Some(item) = key(&tokens[start..]).filter(|_| !is_fragment) else {
            start += 1;
            continue;
        };
        if let Some(last) = items.last_mut() {
            last.meaning = &last.meaning[..last.meaning.len() - (tokens.len() - start)];
        }
        start = tokens.len() - item.meaning.len() + 1;
        items.push(item);
    }
    items
}

/// Whether the items are all the values that the variable takes, and not points on a scale or special cases.
pub fn is_complete(items: &[Item], tokens: &[Token]) -> bool {
    const OPEN_ENDS: &[&str] = &["<", ">", "etc", "else", "other", "others", "otherwise", "sonst", "usw"];
    const BITWISE: &[&str] = &["bit", "bits", "mask", "bitmask", "flags"];
    let [first, .., last] = items else { return false };
    let is_dense = items.iter().tuple_windows().all(|(one, next)| {
        one.values.end() + 1 == *next.values.start() || next.values.end() + 1 == *one.values.start()
    });
    let has_run = items.iter().any(|item| item.values.start() != item.values.end());
    let preamble = &tokens[..tokens.len() - tokens.iter().rev().take_while(|it| !starts(first, it)).count()];
    let trails_off = last.meaning.last().is_some_and(|token| token.kind == Kind::Dots);
    let is_plain = match items.len() {
        2 => has_run || (is_dense && items.iter().all(|item| *item.values.start() >= 0)),
        _ => true,
    };
    is_plain
        && !trails_off
        && items.iter().map(|item| item.values.start()).all_unique()
        && items.iter().all(|item| !item.is_bit && !item.meaning.is_empty())
        && (!items.iter().any(Item::means_a_number) || (is_dense && items.len() > 2))
        && (has_run || !preamble.iter().any(Token::is_unit))
        && !preamble.iter().any(|token| token.is_any(BITWISE))
        && !tokens.iter().any(|token| token.is_any(OPEN_ENDS))
}

/// Whether the token is the last before the item's meaning.
fn starts(item: &Item, token: &Token) -> bool {
    item.meaning.first().is_none_or(|first| token.range.start < first.range.start)
}

/// `Off = 0, Slow = 1, Fast = 2`, which must count up from 0, or from 1 to 3 or more.
pub fn named_values(tokens: &[Token]) -> Option<Vec<i128>> {
    let pairs =
        tokens.iter().tuple_windows().filter(|(name, mark, _)| name.kind == Kind::Word && mark.text == "=");
    let pairs = pairs.map(|(name, _, number)| {
        number.whole_number().filter(|_| !name.is_any(&["min", "max", "default", "step", "offset"]))
    });
    let numbers: Vec<i128> = pairs.collect::<Option<_>>()?;
    let counts_up = numbers.iter().tuple_windows().all(|(one, next)| one + 1 == *next);
    (counts_up && matches!(numbers[..], [0, _, ..] | [1, _, _, ..])).then_some(numbers)
}

/// The numbers in `values: 5, 10 or 20` or `{5, 10, 20}`.
pub fn bare_values<'a>(tokens: &'a [Token<'a>]) -> Option<Vec<&'a Token<'a>>> {
    let introduces = |(at, token): &(usize, &Token)| {
        token.is_any(&["values", "werte", "allowed", "{"])
            || (token.is_any(&["of"]) && *at > 0 && tokens[at - 1].is_any(&["one"]))
    };
    let start = tokens.iter().enumerate().rfind(introduces)?.0;
    let mut rest = tokens[start + 1..].iter().skip_while(|token| token.kind == Kind::Means);
    let mut numbers = Vec::new();
    loop {
        numbers.push(rest.next().filter(|token| token.kind == Kind::Number)?);
        match rest.next() {
            Some(mark) if mark.is_any(&[",", ";", "|", "/", "or", "oder"]) => {}
            Some(mark) if !mark.is_any(&["}", ")", ".", "\n"]) && !mark.is_unit() => return None,
            _ => return (numbers.len() > 1).then_some(numbers),
        }
    }
}
