//! One input of a test, and the values that it may take.

use std::borrow::Cow;

use super::Site;
use super::logic::Logic;
use crate::iec::{Class, DAY, Elementary, Literal, SECOND, Scalar, Value};

#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    /// For a program, a path such as `Door.Speed`, `Axle[2]` or `Status.3`.
    pub name: String,
    pub ty: Type,
    pub domain: Domain,
    /// Within the domain. With none, it is the first value. ACTS allows several, of which the first is used.
    pub base: Vec<Entry>,
    /// Values outside the domain, for negative tests.
    pub invalid: Vec<Entry>,
    /// The most values that its range is reduced to.
    pub max_values: Option<usize>,
    /// Whether it takes part in the combinations. By default it does, unless it reaches no output.
    pub combine: Option<bool>,
    pub drive: Option<Drive>,
    /// For the reader. No value is scaled by it.
    pub unit: Option<String>,
    pub logic: Logic,
    pub bit: Option<Bit>,
    pub comment: Option<String>,
    pub site: Site,
}

/// When a test of several steps writes an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Drive {
    /// Before its first scan only.
    Once,
    /// Before every scan.
    Always,
}

/// Marks a Boolean as one bit of a word. A word's bits are all there, side by side, from bit 0 up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bit {
    /// The name of the word, and of its one column in a suite.
    pub word: String,
    pub ty: Elementary,
    pub index: u32,
}

/// The values of all but `Iec` keep the spelling that the model gave them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Type {
    Iec(Scalar),
    /// Holds `Value::Bool`.
    Boolean,
    /// Holds `Value::Int`.
    Integer,
    /// Holds `Value::Real`, whole or not.
    Number,
    /// Holds `Value::Text`.
    Enum,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Domain {
    /// The model does not say: the values are the program's, or else those of [`Domain::of`] the type.
    Unstated,
    /// All are kept. Never empty, and without repeats.
    Listed(Vec<Entry>),
    /// The least and the greatest number, time or date. It is reduced to a few values.
    Range(Box<[Entry; 2]>),
}

/// One value of a parameter.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub value: Value,
    /// As a suite spells it.
    pub text: String,
    pub source: Source,
    /// PICT's other names for the same value.
    pub aliases: Vec<String>,
    /// PICT's preference for the value, where any would do.
    pub weight: Option<u32>,
    pub site: Site,
}

/// Where a value came from.
#[derive(
    Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize, schemars::JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum Source {
    /// A person wrote it in a model.
    #[default]
    User,
    /// A row of the signal sheet.
    Sheet,
    /// The variable's comment.
    Comment,
    /// The variable's type or initial value.
    Type,
    /// A constraint has an edge there, or needs the value.
    Constraint,
    /// The logic of the program has an edge there.
    Logic,
}

impl Parameter {
    pub fn new(name: impl Into<String>, ty: Type, domain: Domain) -> Self {
        Self {
            name: name.into(),
            ty,
            domain,
            base: Vec::new(),
            invalid: Vec::new(),
            max_values: None,
            combine: None,
            drive: None,
            unit: None,
            logic: Logic::default(),
            bit: None,
            comment: None,
            site: Site::default(),
        }
    }

    /// Whether a person gave its values: in a model, a sheet or a comment.
    pub fn is_stated(&self) -> bool {
        self.domain.entries().iter().any(|entry| !matches!(entry.source, Source::Type | Source::Logic))
    }

    /// Its domain, or that of its type if it states none. That one is widened to hold the base value.
    pub fn effective_domain(&self) -> Cow<'_, Domain> {
        let mut domain = match (&self.domain, &self.ty) {
            (Domain::Unstated, Type::Iec(scalar)) => Domain::of(scalar),
            (Domain::Unstated, Type::Boolean) => Domain::Listed(
                [true, false].map(|truth| self.ty.entry(Value::Bool(truth), Source::Type)).into(),
            ),
            (stated, _) => return Cow::Borrowed(stated),
        };
        self.base.iter().for_each(|base| domain.include(base));
        Cow::Owned(domain)
    }

    /// One Boolean for each bit of a word, whose base values spell `base`.
    pub fn bits(word: &str, ty: Elementary, base: i128) -> Vec<Self> {
        let boolean = Type::Iec(Scalar::BOOL);
        let bit = |index| Self {
            base: vec![boolean.entry(Value::Bool(base >> index & 1 == 1), Source::Type)],
            bit: Some(Bit { word: word.to_owned(), ty, index }),
            ..Self::new(format!("{word}.{index}"), boolean.clone(), Domain::of(&Scalar::BOOL))
        };
        (0..ty.bits()).map(bit).collect()
    }
}

impl Type {
    /// Reads a value that a person wrote. The error is in words for the user.
    pub fn parse(&self, text: &str) -> Result<Entry, String> {
        let refusal = |expected| format!("`{text}` is not {expected}");
        let value = match self {
            Self::Iec(scalar) => return Ok(self.entry(scalar.parse(text)?, Source::User)),
            Self::Boolean if text.eq_ignore_ascii_case("true") => Value::Bool(true),
            Self::Boolean if text.eq_ignore_ascii_case("false") => Value::Bool(false),
            Self::Boolean => return Err(refusal("`true` or `false`")),
            Self::Integer => Value::Int(text.parse().map_err(|_| refusal("a whole number"))?),
            Self::Number => {
                let number = text.parse().ok().filter(|number: &f64| number.is_finite());
                Value::Real(number.ok_or_else(|| refusal("a number"))?)
            }
            Self::Enum => Value::Text(text.to_owned()),
        };
        Ok(Entry::new(value, text.to_owned(), Source::User))
    }

    /// As [`Self::parse`], but a string may lack its ST quotes.
    pub fn parse_loosely(&self, text: &str) -> Result<Entry, String> {
        match self {
            Self::Iec(scalar @ Scalar::Text { .. }) if !text.starts_with(['\'', '"']) => {
                let literal = Literal { ty: Some(scalar.base()), value: Value::Text(text.to_owned()) };
                Ok(self.entry(scalar.admit(&literal)?, Source::User))
            }
            _ => self.parse(text),
        }
    }

    /// A value of this type in its usual spelling.
    pub fn entry(&self, value: Value, source: Source) -> Entry {
        let text = match (self, &value) {
            (Self::Iec(scalar), _) => scalar.format(&value),
            (_, Value::Bool(truth)) => truth.to_string(),
            (_, Value::Int(number)) => number.to_string(),
            (_, Value::Real(number)) => number.to_string(),
            (_, Value::Time(nanoseconds)) => nanoseconds.to_string(),
            (_, Value::Text(text)) => text.clone(),
        };
        Entry::new(value, text, source)
    }

    /// The type of its values for negative tests, which lie outside a subrange or an enumeration.
    #[must_use]
    pub fn widened(&self) -> Self {
        match self {
            Self::Iec(scalar @ (Scalar::Subrange { .. } | Scalar::Enum(_))) => {
                Self::Iec(scalar.base().into())
            }
            _ => self.clone(),
        }
    }
}

impl std::fmt::Display for Type {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::Iec(scalar) => return scalar.fmt(f),
            Self::Boolean => "boolean",
            Self::Integer => "integer",
            Self::Number => "number",
            Self::Enum => "enum",
        })
    }
}

impl Domain {
    pub fn range(low: Entry, high: Entry) -> Self {
        Self::Range(Box::new([low, high]))
    }

    /// The values of a variable of which only the type is known. Where the type's own ends would mean
    /// nothing to a plant, as for REAL and TIME, the range is a plausible one.
    pub fn of(scalar: &Scalar) -> Self {
        let ty = Type::Iec(scalar.clone());
        let entry = |value| ty.entry(value, Source::Type);
        let range = |low, high| Self::range(entry(low), entry(high));
        let times = |high| range(Value::Time(0), Value::Time(high));
        if let Some((low, high)) = scalar.range() {
            return range(Value::Int(low), Value::Int(high));
        }
        let values = match (scalar, scalar.base().class()) {
            (Scalar::Enum(enumeration), _) => {
                let numbers = itertools::Itertools::unique(enumeration.values.iter().map(|value| value.1));
                numbers.map(Value::Int).collect()
            }
            (Scalar::Text { capacity, .. }, _) => {
                let mut lengths = [0, 1, 8].map(|length| length.min(*capacity as usize)).to_vec();
                lengths.dedup();
                lengths.into_iter().map(|length| Value::Text("Abc 0123"[..length].to_owned())).collect()
            }
            (_, Class::Real) => return range(Value::Real(-1000.0), Value::Real(1000.0)),
            (_, Class::Duration) => return times(60 * SECOND),
            (_, Class::TimeOfDay) => return times(DAY - SECOND),
            // 2099-12-31
            (_, Class::Date | Class::DateAndTime) => return times(47_481 * DAY),
            _ => vec![Value::Bool(false), Value::Bool(true)],
        };
        Self::Listed(values.into_iter().map(entry).collect())
    }

    /// Adds a value to a list, or stretches a range to it.
    pub fn include(&mut self, entry: &Entry) {
        match self {
            _ if self.contains(&entry.value) => {}
            Self::Unstated => {}
            Self::Listed(entries) => entries.push(entry.clone()),
            Self::Range(ends) => ends[usize::from(entry.value > ends[1].value)] = entry.clone(),
        }
    }

    /// The listed values, or the ends of the range.
    pub fn entries(&self) -> &[Entry] {
        match self {
            Self::Unstated => &[],
            Self::Listed(entries) => entries,
            Self::Range(ends) => &**ends,
        }
    }

    pub fn contains(&self, value: &Value) -> bool {
        match self {
            Self::Unstated => true,
            Self::Listed(entries) => entries.iter().any(|entry| entry.is(value)),
            Self::Range(ends) => (&ends[0].value..=&ends[1].value).contains(&value),
        }
    }
}

impl Entry {
    pub fn new(value: Value, text: String, source: Source) -> Self {
        Self { value, text, source, aliases: Vec::new(), weight: None, site: Site::default() }
    }

    #[must_use]
    pub fn at(self, site: impl Into<Site>) -> Self {
        Self { site: site.into(), ..self }
    }

    /// Unlike `==`, this finds NaN in a list.
    pub fn is(&self, value: &Value) -> bool {
        match (&self.value, value) {
            (Value::Real(own), Value::Real(other)) if own.is_nan() => other.is_nan(),
            (own, other) => own == other,
        }
    }
}

/// The entry with this spelling, or else with it as an alias or in another letter case.
pub fn spelt<'a>(entries: impl Iterator<Item = &'a Entry> + Clone, text: &str) -> Option<(usize, &'a Entry)> {
    let entries = entries.enumerate();
    entries.clone().find(|(_, entry)| entry.text == text).or_else(|| {
        let text = text.to_lowercase();
        entries.clone().find(|(_, entry)| {
            std::iter::once(&entry.text).chain(&entry.aliases).any(|known| known.to_lowercase() == text)
        })
    })
}
