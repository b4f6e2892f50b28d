//! The types that hold one value, and how their values are spelt in models and suites.

use std::sync::Arc;

use super::{Class, Elementary, Literal, string, time};

/// The capacity of a `STRING` that states none.
pub const DEFAULT_STRING_LENGTH: u32 = 254;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Scalar {
    /// Build it with `from`, which turns text types into `Text`.
    Elementary(Elementary),
    Text {
        wide: bool,
        capacity: u32,
    },
    Subrange {
        base: Elementary,
        low: i128,
        high: i128,
    },
    Enum(Arc<Enumeration>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Enumeration {
    /// Empty for one that is declared with its variable.
    pub name: String,
    pub base: Elementary,
    /// Names and numbers, as declared. Never empty.
    pub values: Vec<(String, i128)>,
}

impl Enumeration {
    pub fn number_of(&self, name: &str) -> Option<i128> {
        self.values.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, number)| number)
    }
}

/// A value means something only beside its [`Scalar`].
#[derive(Clone, Debug, PartialEq, PartialOrd)]
pub enum Value {
    Bool(bool),
    /// Integers, bit strings, and the numbers of enumeration values.
    Int(i128),
    /// For a REAL, exactly a 32-bit float.
    Real(f64),
    /// Nanoseconds: a duration, a time of day, or a date since 1970.
    Time(i64),
    Text(String),
}

impl From<Elementary> for Scalar {
    fn from(ty: Elementary) -> Self {
        let wide = ty.bits() == 16;
        match ty {
            Elementary::String | Elementary::Wstring => Self::Text { wide, capacity: DEFAULT_STRING_LENGTH },
            Elementary::Char | Elementary::Wchar => Self::Text { wide, capacity: 1 },
            _ => Self::Elementary(ty),
        }
    }
}

impl Scalar {
    pub const BOOL: Self = Self::Elementary(Elementary::Bool);

    /// The elementary type that holds its values.
    pub fn base(&self) -> Elementary {
        match self {
            Self::Elementary(base) | Self::Subrange { base, .. } => *base,
            Self::Text { wide: false, .. } => Elementary::String,
            Self::Text { wide: true, .. } => Elementary::Wstring,
            Self::Enum(enumeration) => enumeration.base,
        }
    }

    /// The value of a variable that states no initial value.
    pub fn default_value(&self) -> Value {
        match (self, self.base().class()) {
            (Self::Subrange { low, .. }, _) => Value::Int(*low),
            (Self::Enum(enumeration), _) => Value::Int(enumeration.values.first().map_or(0, |value| value.1)),
            (_, Class::Bool) => Value::Bool(false),
            (_, Class::Signed | Class::Unsigned | Class::Bits) => Value::Int(0),
            (_, Class::Real) => Value::Real(0.0),
            (_, Class::Duration | Class::Date | Class::TimeOfDay | Class::DateAndTime) => Value::Time(0),
            (_, Class::Text) => Value::Text(String::new()),
        }
    }

    /// The least and greatest value of an integer, a bit string or a subrange.
    pub fn range(&self) -> Option<(i128, i128)> {
        match self {
            Self::Elementary(ty) => ty.range(),
            Self::Subrange { low, high, .. } => Some((*low, *high)),
            Self::Text { .. } | Self::Enum(_) => None,
        }
    }

    /// Reads a literal, or the name of an enumeration value. The error is in words for the user.
    pub fn parse(&self, text: &str) -> Result<Value, String> {
        let text = text.trim();
        if let Self::Enum(enumeration) = self {
            let (qualifier, name) = text.rsplit_once(['#', '.']).unwrap_or((&enumeration.name, text));
            if let Some(number) = enumeration.number_of(name)
                && qualifier.eq_ignore_ascii_case(&enumeration.name)
            {
                return Ok(Value::Int(number));
            }
        }
        if self.base().class() == Class::Real
            && let Some(special) = text.parse::<f64>().ok().filter(|real| !real.is_finite())
            && !text.contains(|c: char| c.is_ascii_digit())
        {
            return Ok(Value::Real(special));
        }
        let literal = Literal::parse(text).map_err(|_| self.refusal(text))?;
        self.admit(&literal)
    }

    /// The literal as a value of this type, if it is one. Only a REAL is ever rounded.
    pub fn admit(&self, literal: &Literal) -> Result<Value, String> {
        let base = self.base();
        let real = |real: f64| {
            let rounded = if base == Elementary::Real { f64::from(real as f32) } else { real };
            (rounded.is_finite() || !real.is_finite()).then_some(Value::Real(rounded))
        };
        let admitted = match (self, base.class(), &literal.value) {
            (Self::Enum(enumeration), _, Value::Int(number)) => {
                enumeration.values.iter().any(|value| value.1 == *number).then_some(Value::Int(*number))
            }
            (Self::Text { capacity, .. }, _, Value::Text(text)) => {
                (text.chars().count() <= *capacity as usize).then(|| literal.value.clone())
            }
            (_, Class::Bool, Value::Bool(_)) => Some(literal.value.clone()),
            (_, Class::Bool, Value::Int(number @ (0 | 1))) => Some(Value::Bool(*number == 1)),
            (_, Class::Real, Value::Int(number)) => real(*number as f64),
            (_, Class::Real, Value::Real(number)) => real(*number),
            (_, _, Value::Int(number)) => {
                self.range().filter(|(low, high)| (low..=high).contains(&number)).map(|_| Value::Int(*number))
            }
            (_, class, Value::Time(_)) => {
                (literal.ty.map(Elementary::class) == Some(class)).then(|| literal.value.clone())
            }
            _ => None,
        };
        admitted.ok_or_else(|| {
            self.refusal(&Self::from(literal.ty.unwrap_or(Elementary::Lreal)).format(&literal.value))
        })
    }

    fn refusal(&self, text: &str) -> String {
        let expected = match (self, self.range(), self.base().class()) {
            (Self::Enum(enumeration), ..) => {
                let names: Vec<&str> = enumeration.values.iter().map(|value| value.0.as_str()).collect();
                format!("one of {}", names.join(", "))
            }
            (Self::Text { capacity, .. }, ..) => format!("text in quotes, of up to {capacity} characters"),
            (_, Some((low, high)), _) => format!("a whole number from {low} to {high}"),
            (.., Class::Bool) => "TRUE or FALSE".to_owned(),
            (.., Class::Real) => "a number within its range, such as 1.5".to_owned(),
            _ => format!("a literal such as {}", self.format(&Value::Time(time::SECOND))),
        };
        format!("`{text}` is not a value of {self}: expected {expected}")
    }

    pub fn format(&self, value: &Value) -> String {
        let base = self.base();
        match value {
            Value::Bool(true) => "TRUE".to_owned(),
            Value::Bool(false) => "FALSE".to_owned(),
            Value::Int(number) => {
                let named = match self {
                    Self::Enum(enumeration) => enumeration.values.iter().find(|value| value.1 == *number),
                    _ => None,
                };
                named.map_or_else(|| number.to_string(), |value| value.0.clone())
            }
            Value::Real(real) => format_real(*real, base),
            Value::Text(text) => string::quote(text, base == Elementary::Wstring),
            Value::Time(at) => match base.class() {
                Class::Date => format!("D#{}", time::format_date(*at)),
                Class::TimeOfDay => format!("TOD#{}", time::format_time_of_day(*at)),
                Class::DateAndTime => {
                    format!("DT#{}-{}", time::format_date(*at), time::format_time_of_day(*at))
                }
                _ => format!("T#{}", time::format_duration(*at)),
            },
        }
    }
}

/// The fewest digits that read back as the same value of `ty`, always with a point: `1.0`, `1.0E-7`.
pub fn format_real(real: f64, ty: Elementary) -> String {
    let text = if ty == Elementary::Real { format!("{:?}", real as f32) } else { format!("{real:?}") };
    match text.split_once('e') {
        Some((mantissa, exponent)) if mantissa.contains('.') => format!("{mantissa}E{exponent}"),
        Some((mantissa, exponent)) => format!("{mantissa}.0E{exponent}"),
        None => text,
    }
}

impl std::fmt::Display for Scalar {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Elementary(_) | Self::Text { capacity: DEFAULT_STRING_LENGTH, .. } => self.base().fmt(f),
            Self::Text { capacity, .. } => write!(f, "{}[{capacity}]", self.base()),
            Self::Subrange { base, low, high } => write!(f, "{base}({low}..{high})"),
            Self::Enum(enumeration) if enumeration.name.is_empty() => {
                let names: Vec<&str> = enumeration.values.iter().map(|value| value.0.as_str()).collect();
                write!(f, "({})", names.join(", "))
            }
            Self::Enum(enumeration) => f.write_str(&enumeration.name),
        }
    }
}
