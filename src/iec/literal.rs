//! Literals as the standard spells them: `TRUE`, `16#FF`, `INT#-5`, `1.5E3`, `T#2s`, `'text'`.

use super::{Class, Elementary, Scalar, Value, string, time};

#[derive(Clone, Debug, PartialEq)]
pub struct Literal {
    /// `None` for a plain number, which takes its type from where it is used.
    pub ty: Option<Elementary>,
    pub value: Value,
}

impl Literal {
    /// The error says what is wrong, in words for the user.
    pub fn parse(text: &str) -> Result<Self, String> {
        let typed = text.split_once('#').and_then(|(prefix, rest)| Some((prefix_type(prefix)?, rest)));
        let Some((ty, rest)) = typed else {
            return untyped(text).ok_or_else(|| format!("`{text}` is not a literal"));
        };
        let value = match ty.class() {
            Class::Duration => time::parse_duration(rest).map(Value::Time),
            Class::Date => time::parse_date(rest).map(Value::Time),
            Class::TimeOfDay => time::parse_time_of_day(rest).map(Value::Time),
            Class::DateAndTime => time::parse_date_and_time(rest).map(Value::Time),
            Class::Text => string::unquote(rest).or_else(|| character(rest)).map(Value::Text),
            _ => untyped(rest).map(|inner| Scalar::Elementary(ty).admit(&inner)).transpose()?,
        };
        value.map(|value| Self { ty: Some(ty), value }).ok_or_else(|| format!("`{text}` is not a valid {ty}"))
    }
}

fn prefix_type(prefix: &str) -> Option<Elementary> {
    match prefix.to_ascii_uppercase().as_str() {
        "T" => Some(Elementary::Time),
        "LT" => Some(Elementary::Ltime),
        "D" => Some(Elementary::Date),
        "LD" => Some(Elementary::Ldate),
        _ => Elementary::from_name(prefix),
    }
}

fn untyped(text: &str) -> Option<Literal> {
    let typed = |ty, value| Some(Literal { ty: Some(ty), value });
    match text.chars().next()? {
        '\'' => typed(Elementary::String, Value::Text(string::unquote(text)?)),
        '"' => typed(Elementary::Wstring, Value::Text(string::unquote(text)?)),
        _ if text.eq_ignore_ascii_case("TRUE") => typed(Elementary::Bool, Value::Bool(true)),
        _ if text.eq_ignore_ascii_case("FALSE") => typed(Elementary::Bool, Value::Bool(false)),
        _ => number(text).map(|value| Literal { ty: None, value }),
    }
}

fn number(text: &str) -> Option<Value> {
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    if !unsigned.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let (digits, sign) = (unsigned.replace('_', ""), if text.starts_with('-') { -1 } else { 1 });
    let whole = match digits.split_once('#') {
        Some((radix @ ("2" | "8" | "10" | "16"), digits)) if !digits.starts_with('+') => {
            u64::from_str_radix(digits, radix.parse().ok()?).ok()?
        }
        Some(_) => return None,
        None if digits.contains(['.', 'e', 'E']) => {
            let real = digits.parse::<f64>().ok().filter(|real| real.is_finite())?;
            return Some(Value::Real(real * f64::from(sign)));
        }
        None => digits.parse().ok()?,
    };
    Some(Value::Int(i128::from(whole) * i128::from(sign)))
}

/// The code in `CHAR#65`.
fn character(text: &str) -> Option<String> {
    let Value::Int(code) = number(text)? else { return None };
    char::from_u32(code.try_into().ok()?).map(String::from)
}
