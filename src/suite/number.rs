//! Numbers as spreadsheets write them, with a decimal comma or a mark for thousands.
//!
//! Invariant: a number that has two readings, such as `1,500`, is refused unless the file settles it.

use std::borrow::Cow;

const GROUP_MARKS: [char; 8] = ['.', ',', ' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '\u{2019}'];

/// What a mark means in a number that does not tell by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Meaning {
    Decimals,
    Thousands,
    Unclear,
}

/// What a whole file says about the marks in its numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Notation {
    point: Meaning,
    comma: Meaning,
}

impl Default for Notation {
    fn default() -> Self {
        Self { point: Meaning::Decimals, comma: Meaning::Unclear }
    }
}

/// The uses of the two marks in the numbers that have only one reading.
#[derive(Default)]
pub struct Clues {
    pub decimal_point: bool,
    decimal_comma: bool,
    grouping_point: bool,
    grouping_comma: bool,
    /// As in `1.000.000`. That settles nothing, since `192.168.100.200` need not be a number at all.
    repeated_point: bool,
    repeated_comma: bool,
}

impl Clues {
    pub fn add(&mut self, text: &str) {
        if !text.bytes().any(|byte| byte == b',' || byte == b'.' && !self.decimal_point) {
            return;
        }
        let shown = Number::read(text).filter(|number| !number.is_doubtful());
        let Some(Number { decimal_mark, group_mark, .. }) = shown else { return };
        if decimal_mark.is_none() {
            self.repeated_point |= group_mark == Some('.');
            self.repeated_comma |= group_mark == Some(',');
            return;
        }
        self.decimal_point |= decimal_mark == Some('.');
        self.decimal_comma |= decimal_mark == Some(',');
        self.grouping_point |= group_mark == Some('.');
        self.grouping_comma |= group_mark == Some(',');
    }

    /// Spreadsheets part cells with semicolons where the comma marks decimals.
    pub fn notation(&self, separator: u8) -> Notation {
        let has_decimal_comma = self.decimal_comma || separator == b';' && !self.decimal_point;
        let point = match (self.grouping_point, self.decimal_point) {
            (true, false) => Meaning::Thousands,
            (_, false) if self.repeated_point => Meaning::Unclear,
            _ if has_decimal_comma => Meaning::Unclear,
            _ => Meaning::Decimals,
        };
        let comma = match (self.grouping_comma, has_decimal_comma) {
            (true, false) => Meaning::Thousands,
            (false, true) if self.decimal_comma || !self.repeated_comma => Meaning::Decimals,
            _ => Meaning::Unclear,
        };
        Notation { point, comma }
    }
}

impl Notation {
    pub fn of<'a>(separator: u8, cells: impl Iterator<Item = &'a str>) -> Self {
        let mut clues = Clues::default();
        cells.for_each(|text| clues.add(text));
        clues.notation(separator)
    }

    pub fn has_decimal_point(self) -> bool {
        self.point == Meaning::Decimals
    }

    pub fn has_decimal_comma(self) -> bool {
        self.comma == Meaning::Decimals
    }

    pub(super) fn groups_thousands(self) -> bool {
        self.point == Meaning::Thousands || self.comma == Meaning::Thousands
    }

    pub(super) fn with_decimal_point(self) -> Self {
        Self { point: Meaning::Decimals, ..self }
    }

    /// A number with a decimal point and no other mark. Any other text stays as it is.
    pub fn plain(self, text: &str) -> Result<Cow<'_, str>, String> {
        let Some(number) = Number::read(text) else { return Ok(text.into()) };
        let Number { sign, fraction, exponent, .. } = number;
        let whole = number.whole_digits();
        Ok(Cow::Owned(match self.meaning(&number) {
            Meaning::Unclear => return Err(number.two_readings()),
            Meaning::Decimals if !fraction.is_empty() => format!("{sign}{whole}.{fraction}{exponent}"),
            _ => format!("{sign}{whole}{fraction}{exponent}"),
        }))
    }

    /// The same, where only a whole number will do. That is then spelt with no decimals or exponent.
    pub(super) fn whole(self, text: &str) -> Result<Cow<'_, str>, String> {
        let Some(number) = Number::read(text) else { return Ok(text.into()) };
        let Number { sign, fraction, exponent, .. } = number;
        let digits = number.whole_digits() + fraction;
        match self.meaning(&number) {
            Meaning::Thousands => return Ok(format!("{sign}{digits}").into()),
            _ if number.is_doubtful() && fraction == "000" => return Err(number.two_readings()),
            Meaning::Unclear if number.decimal_mark == Some(',') => {
                return Ok(format!("{sign}{digits}").into());
            }
            _ => {}
        }
        let Ok(shift) = exponent.get(1..).map_or(Ok(0), str::parse::<usize>) else { return self.plain(text) };
        let Some(decimals) = fraction.len().checked_sub(shift) else {
            return Err(format!("`{text}` may have lost digits in a spreadsheet; write the number in full"));
        };
        match digits.split_at(digits.len() - decimals) {
            (whole, rest) if rest.bytes().all(|digit| digit == b'0') => Ok(format!("{sign}{whole}").into()),
            _ => self.plain(text),
        }
    }

    fn meaning(self, number: &Number) -> Meaning {
        match number.decimal_mark.filter(|_| number.is_doubtful()) {
            Some('.') => self.point,
            Some(_) => self.comma,
            None => Meaning::Decimals,
        }
    }
}

/// `-1 234,5E+03`, in parts.
#[derive(Clone, Copy)]
struct Number<'a> {
    text: &'a str,
    sign: &'a str,
    whole: &'a str,
    group_mark: Option<char>,
    /// The last point or comma, if there is no other like it.
    decimal_mark: Option<char>,
    fraction: &'a str,
    /// With its letter.
    exponent: &'a str,
}

impl<'a> Number<'a> {
    fn read(text: &'a str) -> Option<Self> {
        let (sign, rest) = match text.strip_prefix(['-', '\u{2212}']) {
            Some(rest) => ("-", rest),
            None => ("", text.strip_prefix('+').unwrap_or(text)),
        };
        let (mantissa, exponent) = rest.split_at(rest.find(['e', 'E']).unwrap_or(rest.len()));
        let last_mark = mantissa.chars().rfind(|c| matches!(c, '.' | ','));
        let decimal_mark = last_mark.filter(|&mark| mantissa.matches(mark).count() == 1);
        let (whole, fraction) =
            decimal_mark.and_then(|mark| mantissa.split_once(mark)).unwrap_or((mantissa, ""));
        let group_mark = whole.chars().find(|c| GROUP_MARKS.contains(c));
        let is_whole = match group_mark.and_then(|mark| Some((mark, whole.split_once(mark)?))) {
            Some((mark, (first, groups))) => is_first_group(first) && groups.split(mark).all(is_group),
            None => is_digits(whole),
        };
        let is_number = is_whole
            && (decimal_mark.is_none() || is_digits(fraction))
            && exponent.get(1..).is_none_or(|power| power.parse::<i32>().is_ok());
        is_number.then_some(Self { text, sign, whole, group_mark, decimal_mark, fraction, exponent })
    }

    /// Whether its decimal mark could as well be one for thousands.
    fn is_doubtful(&self) -> bool {
        is_first_group(self.whole) && is_group(self.fraction) && self.exponent.is_empty()
    }

    fn whole_digits(&self) -> String {
        self.whole.replace(GROUP_MARKS, "")
    }

    fn two_readings(&self) -> String {
        let Self { text, sign, whole, fraction, .. } = self;
        let mark = self.decimal_mark.unwrap_or_default();
        format!(
            "in `{text}` the `{mark}` may mark decimals or thousands; \
             write `{sign}{whole}{mark}{fraction}0` or `{sign}{whole}{fraction}`"
        )
    }
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_first_group(text: &str) -> bool {
    text.len() <= 3 && is_digits(text) && !text.starts_with('0')
}

fn is_group(text: &str) -> bool {
    text.len() == 3 && is_digits(text)
}
