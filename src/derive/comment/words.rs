//! Splits a comment into numbers, words and marks.

use std::ops::Range;

use logos::Logos;

use crate::iec::{Literal, Value};

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"[^\S\n]+")]
pub enum Kind {
    #[regex(r"[0-9][0-9_]*(\.[0-9]+)?([eE][+-]?[0-9]+)?|[0-9]+#[0-9A-Fa-f_]+|0[xX][0-9A-Fa-f]+")]
    #[regex(r"(?i:t|time)#-?([0-9]+(\.[0-9]+)?[a-zA-Z_]+)+")]
    Number,
    #[regex(r"[A-Za-z_%°µ\u{C0}-\u{52F}][0-9A-Za-z_/%°µ²³\u{C0}-\u{52F}]*")]
    Word,
    #[regex(r"\.\.\.?|…")]
    Dots,
    #[regex(r"[-–—−]")]
    Dash,
    /// Stands between a value and its meaning.
    #[regex(r"=|:|=>|->|→")]
    Means,
    /// Stands between two items.
    #[regex(r"[,;|\n]")]
    Break,
    Other,
}

#[derive(Clone, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub range: Range<usize>,
}

impl Token<'_> {
    pub fn is_any(&self, words: &[&str]) -> bool {
        words.iter().any(|word| word.eq_ignore_ascii_case(self.text))
    }

    pub fn touches(&self, next: &Self) -> bool {
        self.range.end == next.range.start
    }

    pub fn literal(&self) -> Option<Literal> {
        let text = self.text.replace(['–', '—', '−'], "-").replace("0x", "16#").replace("0X", "16#");
        Literal::parse(&text).ok().filter(|_| self.kind == Kind::Number)
    }

    pub fn whole_number(&self) -> Option<i128> {
        match self.literal()?.value {
            Value::Int(number) => Some(number),
            _ => None,
        }
    }
}

/// A sign joins its number, unless it follows a number or touches a word, as in `0-100` and `K-1`.
pub fn tokens(comment: &str) -> Vec<Token<'_>> {
    let mut tokens: Vec<Token> = Vec::new();
    for (kind, mut range) in Kind::lexer(comment).spanned() {
        let kind = kind.unwrap_or(Kind::Other);
        if let (Kind::Number, [before @ .., sign]) = (kind, tokens.as_slice())
            && (sign.kind == Kind::Dash || sign.text == "+")
            && sign.range.end == range.start
            && before.last().is_none_or(|last| match last.kind {
                Kind::Number => false,
                Kind::Word => !last.touches(sign),
                _ => true,
            })
        {
            range.start = sign.range.start;
            tokens.pop();
        }
        tokens.push(Token { kind, text: comment.get(range.clone()).unwrap_or_default(), range });
    }
    tokens
}

const UNITS: &[&str] = &[
    "%", "percent", "prozent", "°", "°C", "°F", "deg", "degree", "degrees", "grad", "K", "km/h", "kmh",
    "kph", "mph", "m/s", "m/s2", "m/s²", "mm/s", "cm/s", "rpm", "U/min", "mm", "cm", "m", "km", "bar",
    "mbar", "Pa", "hPa", "kPa", "MPa", "psi", "N", "kN", "Nm", "kg", "t", "l", "l/min", "mV", "V", "kV",
    "mA", "A", "kA", "W", "kW", "MW", "Hz", "kHz", "us", "µs", "ms", "s", "sec", "second", "seconds",
    "sekunden", "min", "minute", "minutes", "h", "hour", "hours",
];

impl Token<'_> {
    /// A unit of one letter must have its own case, or `a` would be one.
    pub fn is_unit(&self) -> bool {
        if self.text.len() == 1 { UNITS.contains(&self.text) } else { self.is_any(UNITS) }
    }

    /// How a duration's literal spells this unit.
    pub fn time_unit(&self) -> Option<&'static str> {
        let spellings: [&[&str]; 5] = [
            &["us", "µs"],
            &["ms"],
            &["s", "sec", "second", "seconds", "sekunden"],
            &["m", "min", "minute", "minutes"],
            &["h", "hour", "hours"],
        ];
        spellings.into_iter().find(|names| self.is_any(names)).map(|names| names[0])
    }
}
