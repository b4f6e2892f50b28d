//! Time stamps with a date, in the order of the logger's country.
//!
//! Only the time between rows counts, so `01/02/2024` needs to be settled only if the log passes midnight.

use chrono::{DateTime, NaiveDateTime};
use itertools::iproduct;

const DATES: [&str; 10] = [
    "%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y", "%d.%m.%y", "%d/%m/%Y", "%d/%m/%y", "%m/%d/%Y", "%m/%d/%y",
    "%d-%m-%Y", "%d %b %Y",
];
const CLOCKS: [&str; 4] = [" %H:%M:%S%.f", " %I:%M:%S%.f %p", " %H:%M:%S%.f%#z", "T%H:%M:%S%.f%#z"];

/// The form of one log's time stamps.
pub struct Calendar(String);

impl Calendar {
    /// Of the forms that fit the first stamp, the one that makes the log shortest.
    pub fn of(first: &str, last: &str) -> Option<Self> {
        let forms = iproduct!(DATES, CLOCKS).map(|(date, clock)| Self(format!("{date}{clock}")));
        let fitting = forms.filter_map(|form| Some((form.time(first)?, form)));
        let shortest =
            fitting.min_by_key(|(start, form)| form.time(last).map_or(u64::MAX, |end| end.abs_diff(*start)));
        shortest.map(|(_, form)| form)
    }

    /// In nanoseconds from 1970.
    pub fn time(&self, stamp: &str) -> Option<i64> {
        let stamp = stamp.replace(',', ".");
        match self.0.ends_with('z') {
            true => DateTime::parse_from_str(&stamp, &self.0).ok()?.timestamp_nanos_opt(),
            false => NaiveDateTime::parse_from_str(&stamp, &self.0).ok()?.and_utc().timestamp_nanos_opt(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_country_has_the_same_time_between_two_stamps() {
        for (first, last) in [
            ("14.03.2024 12:00:00,5", "14.03.2024 12:00:02"),
            ("14.03.24 12:00:00.5", "14.03.24 12:00:02"),
            ("02/01/2024 23:59:59", "03/01/2024 00:00:00.5"),
            ("1/2/2024 11:59:59 PM", "1/3/2024 12:00:00.5 AM"),
            ("2024-03-31T01:59:59+01:00", "2024-03-31T03:00:00.5+02:00"),
        ] {
            let calendar = Calendar::of(first, last).unwrap();
            assert_eq!(
                calendar.time(last).unwrap() - calendar.time(first).unwrap(),
                1_500_000_000,
                "{first}"
            );
        }
        assert!(Calendar::of("14.03.2024 12:00", "14.03.2024 12:01").is_none());
    }
}
