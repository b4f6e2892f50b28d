//! Finds the one range that a comment states for its variable, such as `0..160` or `from 1 to 5 s`.

use itertools::Itertools;

use super::words::{Kind, Token};
use crate::iec::{Class, Literal, Scalar, Value};

/// Next to these, two numbers count something other than the variable's value.
const COUNTED: &[&str] = &[
    "array",
    "string",
    "bit",
    "bits",
    "byte",
    "bytes",
    "word",
    "words",
    "char",
    "chars",
    "characters",
    "digits",
    "arg",
    "args",
    "arguments",
    "pin",
    "pins",
    "terminal",
    "terminals",
    "page",
    "pages",
    "section",
    "chapter",
    "clause",
    "table",
    "see",
    "req",
    "version",
    "rev",
];

const INTRODUCTIONS: &[&str] = &[
    "range",
    "bereich",
    "wertebereich",
    "from",
    "von",
    "between",
    "zwischen",
    "valid",
    "values",
    "value",
    "limits",
];

/// With one of these, the comment may well give the values that the variable does not take.
const RESERVATIONS: &[&str] =
    &["not", "nicht", "outside", "except", "if", "when", "unless", "wenn", "reserved"];

#[derive(Clone, Copy)]
struct Bound<'a> {
    number: &'a Token<'a>,
    unit: Option<&'a Token<'a>>,
}

/// Two numbers and what joins them.
pub struct Stretch<'a> {
    low: Bound<'a>,
    high: Bound<'a>,
    /// Joined by dots, and not by a dash or a word, which have other uses too.
    dotted: bool,
    before: &'a [Token<'a>],
    after: &'a [Token<'a>],
}

fn bound<'a>(tokens: &'a [Token<'a>]) -> Option<(Bound<'a>, &'a [Token<'a>])> {
    let (number, rest) = tokens.split_first().filter(|(first, _)| first.kind == Kind::Number)?;
    let unit = rest.first().filter(|token| token.is_unit());
    Some((Bound { number, unit }, &rest[usize::from(unit.is_some())..]))
}

impl<'a> Stretch<'a> {
    fn at(tokens: &'a [Token<'a>], start: usize) -> Option<Self> {
        let (before, rest) = tokens.split_at(start);
        let (low, rest) = bound(rest)?;
        let (joint, rest) = rest.split_first()?;
        let is_between = before.last().is_some_and(|word| word.is_any(&["between", "zwischen"]));
        let joins = matches!(joint.kind, Kind::Dots | Kind::Dash)
            || joint.is_any(&["to", "bis", "till", "~"])
            || (is_between && joint.is_any(&["and", "und"]));
        let (high, after) = bound(rest).filter(|_| joins)?;
        Some(Self { low, high, dotted: joint.kind == Kind::Dots, before, after })
    }

    /// `min 0, max 100`
    fn of_limits(tokens: &'a [Token<'a>]) -> Option<Self> {
        let limit = |names: &[&str]| {
            let starts = tokens.iter().positions(|token| token.is_any(names));
            let bounds = starts.filter_map(|start| {
                let marks =
                    tokens[start + 1..].iter().take_while(|it| it.kind == Kind::Means || it.text == ".");
                bound(&tokens[start + 1 + marks.count()..]).filter(|(_, after)| !continues_number(after))
            });
            bounds.exactly_one().ok().map(|(bound, _)| bound)
        };
        let (low, high) = (limit(&["min", "minimum"])?, limit(&["max", "maximum"])?);
        Some(Self { low, high, dotted: true, before: &[], after: &[] })
    }

    fn clause_before(&self) -> impl Iterator<Item = &Token<'a>> {
        self.before.iter().rev().take_while(|token| token.kind != Kind::Break && token.text != ".")
    }

    /// Whether it speaks of the variable's value, as far as the words around it tell.
    fn is_about_the_value(&self) -> bool {
        let (previous, next) = (self.before.last(), self.after.first());
        let near = self.clause_before().filter(|token| token.kind == Kind::Word).take(2).collect_vec();
        let is_fragment = continues_number(self.after)
            || matches!(self.before, [.., number, mark] if number.kind == Kind::Number
                && mark.text != "\n" && mark.kind != Kind::Word && mark.touches(self.low.number))
            || previous.is_some_and(|it| it.kind == Kind::Number)
            || previous
                .is_some_and(|it| it.touches(self.low.number) && matches!(it.kind, Kind::Word | Kind::Dash))
            || matches!(self.before, [.., name, open] if open.text == "[" && name.touches(open));
        if is_fragment
            || near.iter().copied().chain(next).any(|token| token.is_any(COUNTED))
            || self.clause_before().any(|token| token.is_any(RESERVATIONS))
        {
            return false;
        }
        if self.high.unit.is_some() || near.first().is_some_and(|word| word.is_any(INTRODUCTIONS)) {
            return true;
        }
        let follows_word = previous.is_some_and(|token| token.kind == Kind::Word);
        let precedes_word = next.is_some_and(|token| token.kind == Kind::Word && !token.is_any(&["in"]));
        // `Doors 1..4 closed` and `speed of axles 1..4` number things.
        let numbers_things =
            precedes_word || near.get(1).is_some_and(|word| word.is_any(&["of", "for", "der"]));
        if self.dotted { !(follows_word && numbers_things) } else { !follows_word && !precedes_word }
    }

    fn literal(&self, bound: Bound, scalar: &Scalar) -> Option<Literal> {
        let literal = bound.number.literal()?;
        match (scalar.base().class(), &literal.value) {
            (Class::Duration, Value::Time(_)) | (Class::Real, Value::Int(_) | Value::Real(_)) => {
                Some(literal)
            }
            (Class::Duration, _) => {
                let unit = bound.unit.or(self.high.unit)?.time_unit()?;
                Literal::parse(&format!("T#{}{unit}", bound.number.text)).ok()
            }
            (Class::Signed | Class::Unsigned | Class::Bits, Value::Int(_)) => Some(literal),
            _ => None,
        }
    }

    /// Whether the numbers are what the variable holds, and not what its value stands for.
    fn is_in_own_units(&self, tokens: &[Token], scalar: &Scalar) -> bool {
        let Some(unit) = self.high.unit.filter(|_| scalar.base().class() != Class::Duration) else {
            return true;
        };
        let is_analogue_signal =
            unit.is_any(&["mA", "V"]) && self.high.number.is_any(&["5", "10", "+10", "20"]);
        self.low.unit.is_none_or(|low| low.text == unit.text)
            && !(scalar.base().is_integral() && is_analogue_signal)
            && !has_scale(tokens)
    }
}

/// After `50` in `50,000`, `50 000` or `1-2-3`.
fn continues_number(after: &[Token]) -> bool {
    match after {
        [next, ..] if next.kind == Kind::Number => next.text.len() == 3 && next.text.starts_with('0'),
        [mark, next, ..] => {
            next.kind == Kind::Number && mark.touches(next) && mark.is_any(&[",", ".", "-", "'"])
        }
        _ => false,
    }
}

/// `10=1 bar`, `1/10`, `in 0.1 km/h` or a word that says as much.
fn has_scale(tokens: &[Token]) -> bool {
    const WORDS: &[&str] = &[
        "scale",
        "scaled",
        "scaling",
        "factor",
        "faktor",
        "resolution",
        "auflösung",
        "lsb",
        "raw",
        "x10",
        "x100",
    ];
    let is_step = |number: &Token| number.is_any(&["0.1", "0.01", "0.001", "0.5"]);
    tokens.iter().any(|token| token.is_any(WORDS))
        || tokens.iter().tuple_windows().any(|(left, mark, right)| {
            let is_ratio = mark.is_any(&["=", "/", "*"]) && right.kind == Kind::Number;
            (is_ratio && (left.kind == Kind::Number || left.is_unit() || mark.text == "*"))
                || (left.kind != Kind::Dots && is_step(mark) && right.is_unit())
        })
}

/// The ends as written, which may lie outside the type.
pub fn stated_range(tokens: &[Token], scalar: &Scalar) -> Option<[Literal; 2]> {
    let stretches = (0..tokens.len()).filter_map(|start| Stretch::at(tokens, start)).collect_vec();
    let limits = Stretch::of_limits(tokens);
    let stretch = match stretches.as_slice() {
        [] => limits.as_ref()?,
        [only] => only,
        // `0..27648 = 0..10 bar`: the side without a unit is what the variable holds.
        [raw, meant] if raw.high.unit.is_none() && meant.high.unit.is_some() && meant.follows(raw) => raw,
        _ => return None,
    };
    // In `1..5 = brake step` the other values mean something else.
    let has_meaning = stretches.len() == 1 && stretch.after.first().is_some_and(|next| next.text == "=");
    if has_meaning || !stretch.is_about_the_value() || !stretch.is_in_own_units(tokens, scalar) {
        return None;
    }
    let ends = [stretch.literal(stretch.low, scalar)?, stretch.literal(stretch.high, scalar)?];
    let size = |end: &Literal| match end.value {
        Value::Int(number) => number as f64,
        Value::Real(number) => number,
        Value::Time(nanoseconds) => nanoseconds as f64,
        _ => f64::NAN,
    };
    (size(&ends[0]) < size(&ends[1])).then_some(ends)
}

impl Stretch<'_> {
    fn follows(&self, earlier: &Self) -> bool {
        matches!(earlier.after, [mark, next, ..] if next.range == self.low.number.range
            && (mark.kind == Kind::Means || mark.text == "("))
    }
}
