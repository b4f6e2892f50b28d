//! A part of a constraint whose use is not yet known, and its conversion to what its place needs.

use super::number::{Fault, Kind, Number, Whole};
use super::word::{self, Bits};
use super::{Lowerer, Lowering, Values, refuse};
use crate::cover::{Arithmetic, Formula};
use crate::diagnostic::{Code, Diagnostic};
use crate::iec::{Class, Elementary, Literal, Scalar, Value};
use crate::model::decimal::{Decimal, is_single};
use crate::model::grid::Unit;
use crate::model::{Domain, Entry, Parameter, Site, Type};

pub enum Operand<'a> {
    Column(usize),
    Literal(&'a Literal),
    /// A name that is no parameter, and so can only be a value of an enumeration.
    Label(&'a str),
    Condition(Formula),
    Word(Bits),
    Number(Number),
}

impl Operand<'_> {
    /// A literal that can stand for a word.
    pub fn unsigned(&self) -> Option<u64> {
        match self {
            Self::Literal(Literal { value: Value::Int(number), .. }) => u64::try_from(*number).ok(),
            _ => None,
        }
    }
}

impl<'a> Lowerer<'a> {
    pub(super) fn listed(&self, column: usize) -> Option<&'a [Entry]> {
        match self.values[column] {
            Values::Listed(entries) => Some(entries),
            Values::Range(_) => None,
        }
    }

    /// The formula that holds for the listed values that pass a test.
    pub(super) fn table(&self, column: usize, test: impl FnMut(&Entry) -> bool) -> Formula {
        Formula::In { column, allowed: self.listed(column).unwrap_or_default().iter().map(test).collect() }
    }

    pub(super) fn is_condition(&self, operand: &Operand) -> bool {
        match operand {
            Operand::Condition(_) | Operand::Literal(Literal { value: Value::Bool(_), .. }) => true,
            Operand::Column(column) => is_boolean(&self.parameters[*column]),
            _ => false,
        }
    }

    pub(super) fn as_condition(&self, operand: Operand, site: Site) -> Lowering<Formula> {
        match operand {
            Operand::Condition(formula) => Ok(formula),
            Operand::Literal(Literal { value: Value::Bool(truth), .. }) => Ok(Formula::Const(*truth)),
            Operand::Column(column) if self.is_condition(&operand) => Ok(self.table(column, |entry| {
                entry.value == Value::Bool(true) || entry.text.eq_ignore_ascii_case("true")
            })),
            _ if self.is_word(&operand) => Err(self
                .misplaced(&operand, "a condition", site)
                .help("compare it with a number; a mask needs brackets, as in `(Status AND 16#0F) = 0`")),
            _ => Err(self.misplaced(&operand, "a condition", site)),
        }
    }

    pub(super) fn is_word(&self, operand: &Operand) -> bool {
        match operand {
            Operand::Word(_) => true,
            Operand::Literal(literal) => literal.ty.is_some_and(|ty| ty.class() == Class::Bits),
            Operand::Column(column) => self.integral(*column).is_some_and(|ty| ty.class() != Class::Signed),
            _ => false,
        }
    }

    pub(super) fn as_word(&self, operand: Operand, site: Site) -> Lowering<Bits> {
        match (operand.unsigned(), operand) {
            (_, Operand::Word(bits)) => Ok(bits),
            (Some(number), Operand::Literal(literal)) => {
                let mut bits = word::constant(number);
                bits.resize(
                    bits.len().max(literal.ty.map_or(0, Elementary::bits) as usize),
                    Formula::Const(false),
                );
                Ok(bits)
            }
            (_, Operand::Column(column)) => (0..self.integral(column).map_or(0, Elementary::bits))
                .map(|index| self.bit(column, index, site))
                .collect(),
            (_, other) => Err(self.misplaced(&other, "a word", site)),
        }
    }

    fn integral(&self, column: usize) -> Option<Elementary> {
        match &self.parameters[column].ty {
            Type::Iec(scalar) => scalar.range().map(|_| scalar.base()),
            _ => None,
        }
    }

    /// One bit of a parameter that is a single number.
    pub(super) fn bit(&self, column: usize, index: u32, site: Site) -> Lowering<Formula> {
        let Some(ty) = self.integral(column).filter(|ty| index < ty.bits()) else {
            let message = format!("{} has no bit {index}", self.describe(&Operand::Column(column)));
            let help = "the bits of an integer or a word are counted from 0";
            return Err(site.mark(Diagnostic::error(Code::TypeMismatch, message).help(help)));
        };
        match self.values[column] {
            Values::Listed(_) => Ok(self.table(
                column,
                |entry| matches!(entry.value, Value::Int(number) if number >> index & 1 == 1),
            )),
            Values::Range(grid) => word::bit_of(
                Whole::lookup(column, vec![grid.low, grid.high]),
                ty.class() == Class::Signed,
                index,
            )
            .map_err(|fault| refuse(fault, site)),
        }
    }

    pub(super) fn as_number(&self, operand: &Operand, site: Site) -> Lowering<Number> {
        let number = match operand {
            Operand::Number(number) => Some(Ok(number.clone())),
            Operand::Word(bits) => {
                Some(word::number(bits.clone()).map(|sum| Number::whole(Kind::Integer, sum)))
            }
            Operand::Literal(literal) => literal_number(literal),
            Operand::Column(column) => {
                kind_of(&self.parameters[*column]).map(|kind| self.column_number(*column, kind))
            }
            Operand::Label(_) | Operand::Condition(_) => None,
        };
        number.ok_or_else(|| self.misplaced(operand, "a number", site))?.map_err(|fault| refuse(fault, site))
    }

    fn column_number(&self, column: usize, kind: Kind) -> Result<Number, Fault> {
        let entries = match self.values[column] {
            Values::Listed(entries) => entries,
            Values::Range(grid) => {
                let steps = Whole::lookup(column, vec![grid.low, grid.high]);
                return match grid.unit {
                    Unit::One => Ok(Number::whole(kind, steps)),
                    Unit::Nanoseconds(unit) => {
                        Ok(Number::whole(kind, steps.apply(Arithmetic::Mul, Whole::constant(unit.into()))?))
                    }
                    Unit::PowerOfTen { exponent, .. } => Number::decimal(steps, exponent),
                };
            }
        };
        let ty = &self.parameters[column].ty;
        let decimals = entries.iter().map(|entry| match comparable(ty, entry, true) {
            Value::Int(digits) => Some(Decimal { digits, exponent: 0 }),
            Value::Time(time) => Some(Decimal { digits: time.into(), exponent: 0 }),
            Value::Real(real) => Decimal::of(real, false),
            _ => None,
        });
        let decimals: Vec<Decimal> = decimals.collect::<Option<_>>().ok_or(Fault::Mismatch)?;
        let exponent = decimals.iter().map(|decimal| decimal.exponent).min().unwrap_or(0);
        let steps = decimals.iter().map(|decimal| decimal.steps(exponent)).collect::<Option<_>>();
        let steps = Whole::lookup(column, steps.ok_or(Fault::Overflow)?);
        if kind == Kind::Real { Number::decimal(steps, exponent) } else { Ok(Number::whole(kind, steps)) }
    }

    pub(super) fn describe(&self, operand: &Operand) -> String {
        match operand {
            Operand::Column(column) => {
                format!("`{}` ({})", self.parameters[*column].name, self.parameters[*column].ty)
            }
            Operand::Literal(literal) => {
                let ty = Scalar::from(literal.ty.unwrap_or(Elementary::Lreal));
                format!("`{}`", ty.format(&literal.value))
            }
            Operand::Label(name) => format!("`{name}`"),
            Operand::Condition(_) => "a condition".to_owned(),
            Operand::Word(_) => "a word".to_owned(),
            Operand::Number(number) => describe_kind(number.kind).to_owned(),
        }
    }

    pub(super) fn misplaced(&self, operand: &Operand, wanted: &str, site: Site) -> Diagnostic {
        if let Operand::Label(name) = operand {
            return self.names.unknown(name, site);
        }
        let message = format!("expected {wanted}, but this is {}", self.describe(operand));
        let help = "a constraint compares values, as in `Speed <= 80`, and joins conditions by logic";
        site.mark(Diagnostic::error(Code::TypeMismatch, message).help(help))
    }
}

pub fn describe_kind(kind: Kind) -> &'static str {
    match kind {
        Kind::Integer => "a whole number",
        Kind::Real => "a real number",
        Kind::Time(Class::Duration) => "a time",
        Kind::Time(Class::Date) => "a date",
        Kind::Time(Class::TimeOfDay) => "a time of day",
        Kind::Time(_) => "a date and time",
    }
}

/// The values that the model lists for a parameter, which decide what its text can stand for.
pub fn stated(parameter: &Parameter) -> impl Iterator<Item = &Entry> + Clone {
    let listed = if let Domain::Listed(entries) = &parameter.domain { entries.as_slice() } else { &[] };
    listed.iter().chain(&parameter.invalid)
}

fn is_boolean(parameter: &Parameter) -> bool {
    match &parameter.ty {
        Type::Enum => stated(parameter).all(|entry| Type::Boolean.parse(&entry.text).is_ok()),
        ty => matches!(ty, Type::Boolean | Type::Iec(Scalar::Elementary(Elementary::Bool))),
    }
}

/// The kind of number that a parameter holds. A list of names that are all numbers counts as such.
pub fn kind_of(parameter: &Parameter) -> Option<Kind> {
    let all_are = |ty: Type| stated(parameter).all(|entry| ty.parse(&entry.text).is_ok());
    match &parameter.ty {
        Type::Integer => Some(Kind::Integer),
        Type::Number => Some(Kind::Real),
        Type::Enum if all_are(Type::Integer) => Some(Kind::Integer),
        Type::Enum if all_are(Type::Number) => Some(Kind::Real),
        Type::Enum | Type::Boolean => None,
        Type::Iec(scalar) => match scalar.base().class() {
            Class::Bool | Class::Text => None,
            Class::Signed | Class::Unsigned | Class::Bits => Some(Kind::Integer),
            Class::Real => Some(Kind::Real),
            class => Some(Kind::Time(class)),
        },
    }
}

pub fn literal_kind(literal: &Literal) -> Option<Kind> {
    match literal.value {
        Value::Int(_) => Some(Kind::Integer),
        Value::Real(_) => Some(Kind::Real),
        Value::Time(_) => Some(Kind::Time(literal.ty.map_or(Class::Duration, Elementary::class))),
        Value::Bool(_) | Value::Text(_) => None,
    }
}

fn literal_number(literal: &Literal) -> Option<Result<Number, Fault>> {
    let kind = literal_kind(literal)?;
    Some(match literal.value {
        Value::Int(number) => Ok(Number::whole(kind, Whole::constant(number))),
        Value::Time(time) => Ok(Number::whole(kind, Whole::constant(time.into()))),
        Value::Real(real) => Decimal::of(real, false)
            .ok_or(Fault::Mismatch)
            .and_then(|decimal| Number::decimal(Whole::constant(decimal.digits), decimal.exponent)),
        Value::Bool(_) | Value::Text(_) => return None,
    })
}

/// The value that an entry has in a comparison. A REAL counts as the decimal that it is spelt as.
pub fn comparable(ty: &Type, entry: &Entry, as_number: bool) -> Value {
    match &entry.value {
        &Value::Real(real) if is_single(ty) => {
            Value::Real(Decimal::of(real, true).map_or(real, |decimal| decimal.real(false)))
        }
        Value::Text(text) if as_number => number_in(text).unwrap_or_else(|| entry.value.clone()),
        value => value.clone(),
    }
}

pub fn number_in(text: &str) -> Option<Value> {
    Type::Integer.parse(text).or_else(|_| Type::Number.parse(text)).ok().map(|entry| entry.value)
}
