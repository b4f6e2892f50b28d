//! The `type` of a parameter. It is spelt out in full, so that a model needs no program to be read.

use std::sync::Arc;

use itertools::Itertools;

use crate::diagnostic::{Code, Diagnostic, FileId};
use crate::iec::{DEFAULT_STRING_LENGTH, Elementary, Enumeration, Literal, Scalar, Value};
use crate::model::Type;
use crate::st;
use crate::syntax::{EnumValue, Excerpt, Expr, ExprKind, TypeKind};

const PLAIN: [Type; 4] = [Type::Boolean, Type::Integer, Type::Number, Type::Enum];

/// The error has no place yet.
pub fn parse(text: &str) -> Result<Type, Diagnostic> {
    if let Some(plain) = PLAIN.into_iter().find(|plain| plain.to_string().eq_ignore_ascii_case(text)) {
        return Ok(plain);
    }
    scalar(text).map(Type::Iec).ok_or_else(|| {
        let common = ["BOOL", "INT", "DINT", "UINT", "WORD", "REAL", "TIME", "STRING"];
        Diagnostic::error(Code::UnknownType, format!("`{text}` is not a type that a parameter can have"))
            .help(
                "leave it out to take the program's, or write one such as `INT`, `INT(0..9)`, `STRING[8]` or \
                 `Mode : (Off, On)`",
            )
            .suggest(text, common.into_iter().chain(["boolean", "integer", "number", "enum"]))
    })
}

fn scalar(text: &str) -> Option<Scalar> {
    let (name, spec) = text.split_once(':').filter(|(name, _)| !name.contains('(')).unwrap_or(("", text));
    Some(match st::parse_type(&Excerpt::new(FileId::default(), 0, spec)).ok()?.kind {
        TypeKind::Elementary(ty) => ty.into(),
        TypeKind::String { wide, length: None } => Scalar::Text { wide, capacity: DEFAULT_STRING_LENGTH },
        TypeKind::String { wide, length: Some(length) } => {
            Scalar::Text { wide, capacity: whole(&length)?.try_into().ok()? }
        }
        TypeKind::Subrange { base, bounds } => {
            let (low, high, (least, greatest)) = (whole(&bounds.low)?, whole(&bounds.high)?, base.range()?);
            [least, low, high, greatest].is_sorted().then_some(Scalar::Subrange { base, low, high })?
        }
        TypeKind::Enum { base, values } => {
            enumeration(name.trim(), base.unwrap_or(Elementary::Int), &values)?
        }
        _ => return None,
    })
}

fn enumeration(name: &str, base: Elementary, members: &[EnumValue]) -> Option<Scalar> {
    let (mut values, mut next, (least, greatest)) = (Vec::new(), 0, base.range()?);
    for member in members {
        let number = member.number.as_ref().map_or(Some(next), whole)?;
        values.push((member.name.to_string(), number));
        next = (least..=greatest).contains(&number).then_some(number + 1)?;
    }
    (!values.is_empty()).then(|| Scalar::Enum(Arc::new(Enumeration { name: name.to_owned(), base, values })))
}

fn whole(expr: &Expr) -> Option<i128> {
    match expr.kind {
        ExprKind::Literal(Literal { value: Value::Int(number), .. }) => Some(number),
        _ => None,
    }
}

pub fn spelling(ty: &Type) -> String {
    let Type::Iec(Scalar::Enum(enumeration)) = ty else { return ty.to_string() };
    let Enumeration { name, base, values } = &**enumeration;
    let is_counted = values.iter().map(|value| value.1).eq(0..values.len() as i128);
    let member = |(name, number): &(String, i128)| {
        if is_counted { name.clone() } else { format!("{name} := {number}") }
    };
    let name = if name.is_empty() { String::new() } else { format!("{name} : ") };
    let base = if *base == Elementary::Int { String::new() } else { format!(" {base}") };
    format!("{name}({}){base}", values.iter().map(member).join(", "))
}
