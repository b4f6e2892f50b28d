//! Durations, dates and times of day as nanoseconds, and their spelling after the `#`.

use chrono::{DateTime, NaiveDate};

pub const MILLISECOND: i64 = 1_000_000;
pub const SECOND: i64 = 1000 * MILLISECOND;
pub const DAY: i64 = 86_400 * SECOND;

const UNITS: [(&str, i64); 7] = [
    ("d", DAY),
    ("h", 3600 * SECOND),
    ("m", 60 * SECOND),
    ("s", SECOND),
    ("ms", MILLISECOND),
    ("us", 1000),
    ("ns", 1),
];

/// Reads `1d2h3m4.5s`, `-250ms` or `1h_30m`.
pub fn parse_duration(text: &str) -> Option<i64> {
    let text = text.to_ascii_lowercase().replace('_', "");
    let (sign, mut rest) = match text.strip_prefix('-') {
        Some(rest) => (-1, rest),
        None => (1, text.strip_prefix('+').unwrap_or(&text)),
    };
    let mut total = 0i128;
    loop {
        let (number, tail) = rest.split_at(rest.find(|c: char| c.is_ascii_alphabetic())?);
        let (unit, tail) = tail.split_at(tail.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(tail.len()));
        let &(_, scale) = UNITS.iter().find(|(name, _)| *name == unit)?;
        total = total.checked_add(scaled(number, scale)?)?;
        rest = tail;
        if rest.is_empty() {
            return i64::try_from(sign * total).ok();
        }
    }
}

/// A decimal number times `scale`, without the rounding errors of a float.
fn scaled(number: &str, scale: i64) -> Option<i128> {
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    if !whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let fraction = &fraction[..fraction.len().min(18)];
    let divisor = 10i128.pow(fraction.len() as u32);
    let part = fraction.parse::<i128>().unwrap_or(0) * i128::from(scale);
    Some(i128::from(whole.parse::<u64>().ok()?) * i128::from(scale) + (part + divisor / 2) / divisor)
}

/// Writes `1500ms` or `-0.5ms`: one unit, so that a spreadsheet or a rig's script can read it too.
pub fn format_duration(nanoseconds: i64) -> String {
    let (sign, size) = (if nanoseconds < 0 { "-" } else { "" }, nanoseconds.unsigned_abs());
    format!("{sign}{}{}ms", size / 1_000_000, fraction(size % 1_000_000, 6))
}

fn fraction(part: u64, digits: usize) -> String {
    if part == 0 { String::new() } else { format!(".{part:0digits$}").trim_end_matches('0').to_owned() }
}

/// Reads `2024-02-29`, as nanoseconds since 1970.
pub fn parse_date(text: &str) -> Option<i64> {
    let mut parts = text.splitn(3, '-').map(|part| part.parse::<u32>().ok());
    let date = NaiveDate::from_ymd_opt(parts.next()??.try_into().ok()?, parts.next()??, parts.next()??)?;
    date.and_hms_opt(0, 0, 0)?.and_utc().timestamp_nanos_opt()
}

/// Reads `12:00` or `23:59:59.999`.
pub fn parse_time_of_day(text: &str) -> Option<i64> {
    let mut parts = text.splitn(3, ':');
    let (hour, minute) = (parts.next()?.parse::<u8>().ok()?, parts.next()?.parse::<u8>().ok()?);
    let second = i64::try_from(scaled(parts.next().unwrap_or("0"), SECOND)?).ok()?;
    (hour < 24 && minute < 60 && second < 60 * SECOND)
        .then(|| (i64::from(hour) * 60 + i64::from(minute)) * 60 * SECOND + second)
}

/// Reads `2024-02-29-12:00:00`.
pub fn parse_date_and_time(text: &str) -> Option<i64> {
    let (date, time) = text.rsplit_once('-')?;
    parse_date(date)?.checked_add(parse_time_of_day(time)?)
}

pub fn format_date(nanoseconds: i64) -> String {
    DateTime::from_timestamp_nanos(nanoseconds).date_naive().to_string()
}

pub fn format_time_of_day(nanoseconds: i64) -> String {
    let within_day = nanoseconds.rem_euclid(DAY).unsigned_abs();
    let (seconds, rest) = (within_day / 1_000_000_000, fraction(within_day % 1_000_000_000, 9));
    format!("{:02}:{:02}:{:02}{rest}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}
