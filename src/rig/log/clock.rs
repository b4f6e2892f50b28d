//! The column of times in a table: its heading, its unit and its cells.

use super::calendar::Calendar;
use super::recording::LATEST;
use crate::iec::{Elementary, Scalar, Value, parse_duration};
use crate::rig::format::TimeUnit;
use crate::suite::{Notation, parse_cell};

const TIME_WORDS: [&str; 9] =
    ["time", "timestamp", "t", "zeit", "zeitstempel", "tid", "temps", "elapsed", "datetime"];

/// The unit of a column of times.
#[derive(Clone, Copy)]
pub struct Clock {
    pub unit: TimeUnit,
    /// Whether the unit is known, and not only the usual one for the heading.
    pub is_stated: bool,
}

pub fn words(heading: &str) -> Vec<String> {
    heading.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty()).map(str::to_lowercase).collect()
}

pub fn unit(word: &str) -> Option<TimeUnit> {
    Some(match word {
        "s" | "sec" | "seconds" => TimeUnit::S,
        "ms" | "msec" | "milliseconds" => TimeUnit::Ms,
        "us" | "µs" | "μs" | "microseconds" => TimeUnit::Us,
        "ns" | "nanoseconds" => TimeUnit::Ns,
        _ => return None,
    })
}

/// `None` if the heading is not of times. VeriStand's `timestamp` counts milliseconds.
pub fn clock(heading: &str) -> Option<Clock> {
    let mut words = words(heading);
    let stated = words.last().and_then(|word| unit(word)).inspect(|_| drop(words.pop()));
    let name = words.concat();
    let usual = if name == "timestamp" { TimeUnit::Ms } else { TimeUnit::S };
    TIME_WORDS
        .contains(&name.as_str())
        .then_some(Clock { unit: stated.unwrap_or(usual), is_stated: stated.is_some() })
}

pub fn is_time(heading: &str) -> bool {
    clock(heading).is_some()
}

/// A number of `unit`, a duration such as `T#100ms`, a time of day, or a date with one.
pub fn parse_time(
    text: &str,
    unit: TimeUnit,
    notation: Notation,
    calendar: Option<&Calendar>,
) -> Option<i64> {
    let plain = text.parse().ok().filter(|_| notation.has_decimal_point()).map(Value::Real);
    let time = match plain.or_else(|| parse_cell(text, &Elementary::Lreal.into(), notation).ok()) {
        Some(Value::Real(real)) => {
            (!real.is_nan()).then(|| (real * unit.nanoseconds() as f64).round() as i64)
        }
        _ if let Some(time) = calendar.and_then(|calendar| calendar.time(text)) => Some(time),
        _ => {
            let text = text.split_once('#').map_or(text, |(_, bare)| bare).replace(',', ".");
            let clock = |ty: Elementary, text: &str| match Scalar::from(ty).parse(&format!("{ty}#{text}")) {
                Ok(Value::Time(time)) => Some(time),
                _ => None,
            };
            parse_duration(&text.replace(' ', ""))
                .or_else(|| clock(Elementary::Ltod, &text).filter(|_| text.matches(':').count() == 2))
                .or_else(|| clock(Elementary::Ldt, &text.trim_end_matches('Z').replace([' ', 'T'], "-")))
        }
    };
    time.filter(|time| (-LATEST / 4..LATEST).contains(time))
}
