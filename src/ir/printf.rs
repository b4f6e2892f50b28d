//! The format that KW's conversions to a string take as a second input, as in `REAL_TO_STRING(x, '%.1f')`.
//!
//! It is read as C's `printf` reads it, with one `%d`, `%i`, `%u`, `%x`, `%X`, `%c` or `%f`.

use crate::iec::{Class, Elementary, Value};

/// Of a width or a precision. No STRING is longer unless it is declared so.
const MOST_CHARACTERS: usize = 254;

pub struct Format {
    before: String,
    flags: String,
    width: usize,
    precision: Option<usize>,
    conversion: char,
    after: String,
}

fn split_while(text: &str, is_wanted: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c| !is_wanted(c)).unwrap_or(text.len()))
}

/// The number that a text starts with, or 0, and the rest.
fn count(text: &str) -> Option<(usize, &str)> {
    let (digits, rest) = split_while(text, |c| c.is_ascii_digit());
    let count = if digits.is_empty() { 0 } else { digits.parse().ok()? };
    (count <= MOST_CHARACTERS).then_some((count, rest))
}

/// The text up to the first conversion, and what follows its `%`.
fn plain(mut text: &str) -> (String, Option<&str>) {
    let mut plain = String::new();
    while let Some((before, rest)) = text.split_once('%') {
        plain += before;
        let Some(rest) = rest.strip_prefix('%') else { return (plain, Some(rest)) };
        plain.push('%');
        text = rest;
    }
    (plain + text, None)
}

impl Format {
    /// `None` unless it has exactly one conversion, and that fits `ty`.
    pub fn parse(text: &str, ty: Elementary) -> Option<Self> {
        let (before, rest) = plain(text);
        let (flags, rest) = split_while(rest?, |c| "-+ 0".contains(c));
        let (width, rest) = count(rest)?;
        let (precision, rest) = match rest.strip_prefix('.') {
            Some(rest) => count(rest).map(|(precision, rest)| (Some(precision), rest))?,
            None => (None, rest),
        };
        let mut rest = rest.strip_prefix('l').unwrap_or(rest).chars();
        let conversion = rest.next()?;
        let (after, second) = plain(rest.as_str());
        let fits = match conversion {
            'f' => ty.class() == Class::Real,
            'd' | 'i' | 'u' | 'x' | 'X' | 'c' => ty.is_integral(),
            _ => false,
        };
        let flags = flags.to_owned();
        (fits && second.is_none()).then_some(Self { before, flags, width, precision, conversion, after })
    }

    /// Without a sign, a negative number is its bits in the width of `ty`.
    pub fn apply(&self, value: &Value, ty: Elementary) -> String {
        let (is_negative, digits) = match *value {
            Value::Real(real) => (
                real.is_sign_negative() && !real.is_nan(),
                format!("{:.*}", self.precision.unwrap_or(6), real.abs()),
            ),
            Value::Int(number) => self.of_integer(number, number & ((1 << ty.bits()) - 1)),
            _ => (false, String::new()),
        };
        let has = |flag: char| self.flags.contains(flag);
        let sign = match "dif".contains(self.conversion) {
            true if is_negative => "-",
            true if has('+') => "+",
            true if has(' ') => " ",
            _ => "",
        };
        let room = self.width.saturating_sub(sign.len() + digits.chars().count());
        let field = if has('-') {
            [sign, &digits, &" ".repeat(room)].concat()
        } else if has('0') && (self.conversion == 'f' || self.precision.is_none()) {
            [sign, &"0".repeat(room), &digits].concat()
        } else {
            [&" ".repeat(room), sign, &digits].concat()
        };
        [&*self.before, &field, &self.after].concat()
    }

    fn of_integer(&self, number: i128, bits: i128) -> (bool, String) {
        let least = self.precision.unwrap_or(1);
        let digits = match self.conversion {
            'c' => Some(char::from(bits as u8)).filter(|&c| c != '\0').into_iter().collect(),
            _ if least == 0 && number == 0 => String::new(),
            'u' => format!("{bits:0least$}"),
            'x' => format!("{bits:0least$x}"),
            'X' => format!("{bits:0least$X}"),
            _ => format!("{:0least$}", number.unsigned_abs()),
        };
        (number < 0, digits)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_spelt_as_in_c() {
        let integers = [
            ("%d", -42, "-42"),
            ("%5d|", 42, "   42|"),
            ("%-5d|", 42, "42   |"),
            ("%05d", -42, "-0042"),
            ("%+.3d", 7, "+007"),
            ("%u", -1, "65535"),
            ("16#%04X", 255, "16#00FF"),
            ("%x", -2, "fffe"),
            ("%c", 65, "A"),
            ("%d%%", 50, "50%"),
        ];
        for (text, number, expected) in integers {
            let format = Format::parse(text, Elementary::Int).unwrap();
            assert_eq!(format.apply(&Value::Int(number), Elementary::Int), expected, "{text}");
        }
        for (text, real, expected) in [
            ("%f", 1.5, "1.500000"),
            ("%.1f °C", -21.26, "-21.3 °C"),
            ("%07.2f", -1.5, "-001.50"),
            ("%.0f", 2.75, "3"),
        ] {
            let format = Format::parse(text, Elementary::Real).unwrap();
            assert_eq!(format.apply(&Value::Real(real), Elementary::Real), expected, "{text}");
        }
    }

    #[test]
    fn any_other_format_is_refused() {
        for text in ["", "plain", "%", "%f", "%e", "%s", "%d %d", "%999d", "%.99999999999999999999d", "%é"] {
            assert!(Format::parse(text, Elementary::Int).is_none(), "{text}");
        }
    }
}
