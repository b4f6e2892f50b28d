//! How ACTS spells types and conditions. It orders and calculates with integers only.

use crate::cover::{Arithmetic, Relation};
use crate::iec::{Literal, Scalar, Value};
use crate::model::foreign::names::{Names, all_values};
use crate::model::foreign::phrase::{Dialect, Phrase};
use crate::model::foreign::tree;
use crate::model::{Entry, Expr, ExprKind, Parameter, Type};

/// The numbers are those of the XML format.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Int = 0,
    Enum = 1,
    Boolean = 2,
}

impl Kind {
    pub fn of(parameter: &Parameter) -> Self {
        let fits = |entry: &Entry| matches!(entry.value, Value::Int(number) if i32::try_from(number).is_ok());
        match &parameter.ty {
            Type::Boolean => Self::Boolean,
            Type::Iec(scalar) if *scalar == Scalar::BOOL => Self::Boolean,
            Type::Integer => Self::Int,
            // ACTS's integers have 32 bits.
            Type::Iec(scalar) if scalar.range().is_some() && all_values(parameter).all(fits) => Self::Int,
            _ => Self::Enum,
        }
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Int => "int",
            Self::Enum => "enum",
            Self::Boolean => "boolean",
        }
    }
}

pub struct Acts;

impl Dialect for Acts {
    const AND: &str = " && ";
    const OR: &str = " || ";
    const NOT: &str = "!";
    const IMPLIES: Option<&str> = Some(" => ");

    fn own(&self, condition: &Expr, names: &Names) -> Option<String> {
        let ExprKind::Compare(relation, left, right) = &condition.kind else {
            return named(condition, Kind::Boolean, names).map(|parameter| parameter.name.clone());
        };
        let (left, right) = match (integer(left, names), integer(right, names)) {
            (Some(left), Some(right)) => (left, right),
            _ if !matches!(relation, Relation::Eq | Relation::Ne) => return None,
            _ => equated(left, right, names).or_else(|| equated(right, left, names).map(|(a, b)| (b, a)))?,
        };
        Some(format!("{left} {} {right}", symbol(*relation)))
    }

    fn choice(&self, parameter: &Parameter, values: &[&Entry], is_one_of: bool) -> Result<Phrase, String> {
        let name = &parameter.name;
        if !super::condition::is_name(name) {
            return Err(format!("the name `{name}` in a constraint"));
        }
        let (relation, operator) =
            if is_one_of { (Relation::Eq, Self::OR) } else { (Relation::Ne, Self::AND) };
        let kind = Kind::of(parameter);
        let test = |entry: &&Entry| {
            let value =
                literal(kind, entry).ok_or_else(|| format!("the value `{}` in a constraint", entry.text))?;
            Ok(Phrase::simple(format!("{name} {} {value}", symbol(relation))))
        };
        Ok(Phrase::joined(values.iter().map(test).collect::<Result<Vec<_>, String>>()?, operator))
    }
}

fn symbol(relation: Relation) -> &'static str {
    if relation == Relation::Ne { "!=" } else { tree::symbol(relation) }
}

fn literal(kind: Kind, entry: &Entry) -> Option<String> {
    match (kind, &entry.value) {
        (Kind::Int, Value::Int(number)) => Some(number.to_string()),
        (Kind::Boolean, Value::Bool(truth)) => Some(truth.to_string()),
        _ => (!entry.text.contains(['"', '\\'])).then(|| format!("\"{}\"", entry.text)),
    }
}

fn named<'a>(expr: &Expr, kind: Kind, names: &Names<'a>) -> Option<&'a Parameter> {
    names.named(expr).filter(|known| Kind::of(known) == kind && super::condition::is_name(&known.name))
}

fn integer(expr: &Expr, names: &Names) -> Option<String> {
    let operand = |expr: &Expr| {
        let text = integer(expr, names)?;
        Some(if text.contains([' ', '-']) { format!("({text})") } else { text })
    };
    match &expr.kind {
        ExprKind::Literal(literal) => match literal.value {
            Value::Int(number) => Some(number.to_string()),
            _ => None,
        },
        // ACTS has a sign for numbers, but none for parameters.
        ExprKind::Negate(inner) => Some(format!("0 - {}", operand(inner)?)),
        ExprKind::Arithmetic(operator, left, right) => {
            let symbol = match operator {
                Arithmetic::Add => '+',
                Arithmetic::Sub => '-',
                Arithmetic::Mul => '*',
                Arithmetic::Div => '/',
                Arithmetic::Rem => '%',
            };
            Some(format!("{} {symbol} {}", operand(left)?, operand(right)?))
        }
        _ => named(expr, Kind::Int, names).map(|parameter| parameter.name.clone()),
    }
}

/// A Boolean or an enum, and one of its values as spelt or a second Boolean.
fn equated(subject: &Expr, other: &Expr, names: &Names) -> Option<(String, String)> {
    let parameter = named(subject, Kind::Boolean, names)
        .or_else(|| named(subject, Kind::Enum, names).filter(|parameter| parameter.ty == Type::Enum))?;
    let kind = Kind::of(parameter);
    let other = match &other.kind {
        // Files often list numbers as an enum, and compare them without quotes.
        ExprKind::Literal(Literal { value: Value::Int(number), .. })
            if kind == Kind::Enum
                && all_values(parameter).all(|entry| tree::number(&entry.text).is_some()) =>
        {
            all_values(parameter).find(|entry| entry.text == number.to_string())?.text.clone()
        }
        ExprKind::Literal(stated) => {
            literal(kind, all_values(parameter).find(|entry| entry.is(&stated.value))?)?
        }
        _ => named(other, Kind::Boolean, names).filter(|_| kind == Kind::Boolean)?.name.clone(),
    };
    Some((parameter.name.clone(), other))
}
