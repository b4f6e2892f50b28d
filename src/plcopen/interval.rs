//! A task's interval in any of the spellings that exporters use, as nanoseconds.

use crate::iec::parse_duration;

/// `None` for zero, for the name of a variable, and for a bare number, whose unit nobody states.
pub fn parse(text: &str) -> Option<i64> {
    let text = text.trim();
    let nanoseconds = if let Some((_, duration)) = text.split_once('#') {
        parse_duration(duration)
    } else if let Some(period) = text.strip_prefix('P') {
        parse_duration(&period.replacen('T', "", 1))
    } else if let [hours, minutes, seconds] = text.split(':').collect::<Vec<_>>()[..] {
        parse_duration(&format!("{hours}h{minutes}m{seconds}s"))
    } else {
        parse_duration(&text.replace(' ', "").replace('µ', "u"))
    };
    nanoseconds.filter(|&nanoseconds| nanoseconds > 0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::iec::MILLISECOND;

    #[test]
    fn every_spelling_gives_the_same_interval() {
        for text in ["PT0.02S", "T#20ms", "time#0.02s", "00:00:00.020000", "20ms", " 20000 µs"] {
            assert_eq!(parse(text), Some(20 * MILLISECOND), "{text}");
        }
    }

    #[test]
    fn an_interval_is_never_guessed() {
        for text in ["PT0S", "100000", "Period", "T#-1s", ""] {
            assert_eq!(parse(text), None, "{text}");
        }
    }
}
