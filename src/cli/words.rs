//! Numbers, lists and tables in summaries.

use std::fmt::Display;

use itertools::Itertools;

/// `1,234,567`.
pub fn number(number: impl Display) -> String {
    let digits = number.to_string();
    digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).join(",")
}

/// `1 row`, `2,000 rows`.
pub fn count(count: impl Display, noun: &str) -> String {
    let count = number(count);
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// Rounded down, so that only all is `100%`.
pub fn percent(fraction: f64) -> String {
    if fraction >= 1.0 {
        return "100%".to_owned();
    }
    // The margin keeps 0.29, which a float holds a little low, from becoming 28.99%.
    let hundredths = ((fraction * 10_000.0 + 1e-9) as u32).min(9_999);
    format!("{}.{:02}%", hundredths / 100, hundredths % 100)
}

pub fn share(part: u128, whole: u128) -> String {
    percent(if part >= whole { 1.0 } else { (part as f64 / whole as f64).min(1f64.next_down()) })
}

/// A kind or a section as JSON names it. `-` for none.
pub fn name_of(value: impl serde::Serialize) -> String {
    let json = serde_json::to_value(value).unwrap_or_default();
    json.as_str().unwrap_or("-").replace("function_", "function ")
}

/// ` to door.csv`, if there is a file.
pub fn destination(written: &crate::report::Written) -> String {
    written.output.as_ref().map_or(String::new(), |path| format!(" to {path}"))
}

/// The first few items, and how many more there are.
pub fn some<T: Display>(items: impl IntoIterator<Item = T>, shown: usize) -> String {
    let mut items = items.into_iter();
    let first = items.by_ref().take(shown).join(", ");
    match items.count() {
        0 => first,
        more => format!("{first} and {} more", number(more)),
    }
}

/// Indented lines whose cells stand under each other.
pub fn table<const N: usize>(rows: &[[String; N]]) -> String {
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0).min(60);
    let widths: [usize; N] = std::array::from_fn(width);
    let line =
        |row: &[String; N]| row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}")).join("  ");
    rows.iter().map(|row| format!("  {}\n", line(row).trim_end())).join("")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_share_is_never_rounded_up() {
        assert_eq!([share(2, 3), share(u128::MAX - 1, u128::MAX), share(0, 0)], ["66.66%", "99.99%", "100%"]);
    }

    #[test]
    fn counts_have_separators_and_plurals() {
        assert_eq!([count(1, "row"), count(1_234_567, "row")], ["1 row", "1,234,567 rows"]);
    }
}
