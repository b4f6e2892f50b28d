//! Reads what a variable's comment says about its values: a range, a list, or the meanings of bits.
//!
//! A wrong reading would leave values untested without a sign, so whatever is in doubt is not read.
//!
//! Numbers that count something else (`bits 0..3`, `Doors 1..4 closed`) or that may be an array's indices
//! are in doubt. Values that do not fit the type, and a range without the stated initial value, are set aside
//! with a warning.

mod list;
mod range;
#[cfg(test)]
mod tests;
mod words;

use itertools::Itertools;

use crate::iec::{Class, Literal, Scalar, Value};
use list::Item;
use words::{Kind, Token};

/// A longer comment is prose.
const MAX_LENGTH: usize = 4000;

/// Of a longer run within a list, only the ends, their neighbours and the middle are taken.
const MAX_RUN: i128 = 8;

#[derive(Clone, Debug, PartialEq)]
pub enum Reading {
    Range([Value; 2]),
    /// Two or more, without repeats.
    Values(Vec<Value>),
    /// The number of each bit that has a meaning.
    Bits(Vec<(u32, String)>),
}

/// The error says, in words for the user, why the values that the comment states do not fit the type.
pub fn read(comment: &str, scalar: &Scalar) -> Result<Option<Reading>, String> {
    let base = scalar.base();
    let has_numbers = base.is_integral() || matches!(base.class(), Class::Real | Class::Duration);
    if !has_numbers || matches!(scalar, Scalar::Enum(_)) || comment.len() > MAX_LENGTH {
        return Ok(None);
    }
    let tokens = words::tokens(comment);
    let items = if base.is_integral() { list::items(&tokens) } else { Vec::new() };
    if let Some(bits) = bit_meanings(comment, &items, scalar) {
        return match bits.iter().find(|(index, _)| *index >= base.bits()) {
            Some((index, _)) => Err(format!("a {base} has no bit {index}")),
            None => Ok(Some(Reading::Bits(bits))),
        };
    }
    if let Some([low, high]) = range::stated_range(&tokens, scalar) {
        return with_special_values([scalar.admit(&low)?, scalar.admit(&high)?], &items, scalar).map(Some);
    }
    if list::is_complete(&items, &tokens) {
        return listed(
            items.iter().flat_map(|item| samples(*item.values.start(), *item.values.end())),
            scalar,
        )
        .map(Some);
    }
    if let Some(numbers) = list::named_values(&tokens).filter(|_| base.is_integral()) {
        return listed(numbers, scalar).map(Some);
    }
    let literals = list::bare_values(&tokens).into_iter().flatten().filter_map(Token::literal);
    let literals = literals.filter(|literal| literal.ty.is_some() == (base.class() == Class::Duration));
    let mut values = Vec::new();
    for literal in literals {
        let value = scalar.admit(&literal)?;
        if !values.contains(&value) {
            values.push(value);
        }
    }
    Ok((values.len() > 1).then_some(Reading::Values(values)))
}

/// From `B0 - open, B1 - shut`, or for a bit string from masks: `1 = open, 2 = shut, 4 = fault`.
fn bit_meanings(comment: &str, items: &[Item], scalar: &Scalar) -> Option<Vec<(u32, String)>> {
    let meaning = |item: &Item| {
        let end = item.meaning.iter().rposition(|token| token.kind != Kind::Break)?;
        Some(comment[item.meaning[0].range.start..item.meaning[end].range.end].split_whitespace().join(" "))
    };
    let mask_bit = |item: &Item| {
        let mask = u64::try_from(*item.values.start()).ok().filter(|mask| mask.is_power_of_two())?;
        (item.values.start() == item.values.end()).then_some((mask.ilog2(), meaning(item)?))
    };
    if !items.iter().any(|item| item.is_bit) {
        let are_masks = scalar.base().class() == Class::Bits && items.len() > 2;
        return items.iter().map(mask_bit).collect::<Option<_>>().filter(|_| are_masks);
    }
    // In `Bit 0 = open, 1 = shut` the word stands for all; in `B0: 0 = off, B1: ..` the rest are values.
    let is_said_once = items[0].is_bit && items[1..].iter().all(|item| !item.is_bit);
    let counts_up = items.iter().tuple_windows().all(|(one, next)| one.values.end() < next.values.start());
    let mut bits = Vec::new();
    for item in items.iter().filter(|item| item.is_bit || (is_said_once && counts_up)) {
        let indices = u8::try_from(*item.values.start()).ok()?..=u8::try_from(*item.values.end()).ok()?;
        let meaning = meaning(item)?;
        bits.extend(indices.map(|index| (u32::from(index), meaning.clone())));
    }
    Some(bits)
}

/// `0..160, 255 = unknown` is a list, since a range cannot hold the value that lies outside it.
fn with_special_values(ends: [Value; 2], items: &[Item], scalar: &Scalar) -> Result<Reading, String> {
    let [Value::Int(low), Value::Int(high)] = ends else { return Ok(Reading::Range(ends)) };
    let named = items.iter().filter(|item| !item.means_a_number()).map(|item| *item.values.start());
    if named.clone().all(|number| (low..=high).contains(&number)) {
        return Ok(Reading::Range(ends));
    }
    listed(samples(low, high).into_iter().chain(named).sorted(), scalar)
}

fn samples(low: i128, high: i128) -> Vec<i128> {
    if high - low < MAX_RUN {
        (low..=high).collect()
    } else {
        vec![low, low + 1, low.midpoint(high), high - 1, high]
    }
}

fn listed(numbers: impl IntoIterator<Item = i128>, scalar: &Scalar) -> Result<Reading, String> {
    let admit = |number| scalar.admit(&Literal { ty: None, value: Value::Int(number) });
    numbers.into_iter().unique().map(admit).collect::<Result<_, _>>().map(Reading::Values)
}
