//! Writes expressions and types as tidy ST, with only the brackets that the meaning needs.

use std::fmt::{Display, Formatter, Result};

use itertools::Itertools;

use super::expression::spelling_and_precedence;
use crate::iec::{Elementary, Literal, Scalar, Value, format_real};
use crate::syntax::{
    Argument, Bounds, Call, EnumValue, Expr, ExprKind, TypeKind, TypeSpec, UnaryOp, Variable,
};

const UNARY: u8 = 9;
const POSTFIX: u8 = 10;

/// An operand, in brackets if it binds less tightly than this.
struct Operand<'a>(&'a Expr, u8);

impl Display for Operand<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let precedence = match self.0.kind {
            ExprKind::Binary(operator, ..) => spelling_and_precedence(operator).1,
            ExprKind::Unary(..) | ExprKind::Literal(_) => UNARY,
            _ => POSTFIX,
        };
        if precedence < self.1 { write!(f, "({})", self.0) } else { self.0.fmt(f) }
    }
}

impl Display for crate::syntax::BinaryOp {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_str(spelling_and_precedence(*self).0)
    }
}

impl Display for Expr {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match &self.kind {
            ExprKind::Literal(literal) => write_literal(literal, f),
            ExprKind::Name(name) | ExprKind::Address(name) => name.fmt(f),
            ExprKind::EnumValue { ty, value } => write!(f, "{ty}#{value}"),
            ExprKind::Member(of, member) => write!(f, "{}.{member}", Operand(of, POSTFIX)),
            ExprKind::Part { of, bits, index } => {
                let size = match bits {
                    8 => "%B",
                    16 => "%W",
                    32 => "%D",
                    64 => "%L",
                    _ => "",
                };
                write!(f, "{}.{size}{index}", Operand(of, POSTFIX))
            }
            ExprKind::Index(of, indices) => {
                write!(f, "{}[{}]", Operand(of, POSTFIX), indices.iter().format(", "))
            }
            ExprKind::Deref(of) => write!(f, "{}^", Operand(of, POSTFIX)),
            ExprKind::Unary(UnaryOp::Neg, operand) => write!(f, "-{}", Operand(operand, POSTFIX)),
            ExprKind::Unary(UnaryOp::Not, operand) => write!(f, "NOT {}", Operand(operand, UNARY)),
            ExprKind::Binary(operator, left, right) => {
                let (spelling, precedence) = spelling_and_precedence(*operator);
                write!(f, "{} {spelling} {}", Operand(left, precedence), Operand(right, precedence + 1))
            }
            ExprKind::Call(call) => call.fmt(f),
            ExprKind::Assign(target, value) => write!(f, "({target} := {value})"),
        }
    }
}

fn write_literal(literal: &Literal, f: &mut Formatter<'_>) -> Result {
    match (literal.ty, &literal.value) {
        (None, Value::Real(real)) => f.write_str(&format_real(*real, Elementary::Lreal)),
        (None, value) => f.write_str(&Scalar::from(Elementary::Lint).format(value)),
        (Some(ty), value) => {
            let prefix = match (ty, value) {
                (Elementary::Ltime | Elementary::Ldate | Elementary::Ltod | Elementary::Ldt, _) => {
                    "L".to_owned()
                }
                (Elementary::Char | Elementary::Wchar, _) | (_, Value::Int(_) | Value::Real(_)) => {
                    format!("{ty}#")
                }
                _ => String::new(),
            };
            write!(f, "{prefix}{}", Scalar::from(ty).format(value))
        }
    }
}

impl Display for Call {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        write!(f, "{}({})", self.callee, self.arguments.iter().format(", "))
    }
}

impl Display for Argument {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::Positional(value) => value.fmt(f),
            Self::Input { pin, value } => write!(f, "{pin} := {value}"),
            Self::Output { pin, target, negated: false } => write!(f, "{pin} => {target}"),
            Self::Output { pin, target, negated: true } => write!(f, "NOT {pin} => {target}"),
        }
    }
}

impl Display for TypeSpec {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match &self.kind {
            TypeKind::Elementary(ty) => ty.fmt(f),
            TypeKind::String { wide, length } => {
                f.write_str(if *wide { "WSTRING" } else { "STRING" })?;
                length.iter().try_for_each(|length| write!(f, "[{length}]"))
            }
            TypeKind::Named(name) => name.fmt(f),
            TypeKind::Subrange { base, bounds } => write!(f, "{base}({bounds})"),
            TypeKind::Array { dimensions, element } if dimensions.is_empty() => {
                write!(f, "ARRAY[*] OF {element}")
            }
            TypeKind::Array { dimensions, element } => {
                write!(f, "ARRAY[{}] OF {element}", dimensions.iter().format(", "))
            }
            TypeKind::Enum { base, values } => {
                write!(f, "({})", values.iter().format(", "))?;
                base.iter().try_for_each(|base| write!(f, " {base}"))
            }
            TypeKind::Struct { fields, .. } => write_fields("STRUCT", fields, f),
            TypeKind::Union(fields) => write_fields("UNION", fields, f),
            TypeKind::Pointer(target) => write!(f, "POINTER TO {target}"),
            TypeKind::Reference(target) => write!(f, "REFERENCE TO {target}"),
            TypeKind::Missing => f.write_str("?"),
        }
    }
}

fn write_fields(keyword: &str, fields: &[Variable], f: &mut Formatter<'_>) -> Result {
    write!(f, "{keyword} ")?;
    fields.iter().try_for_each(|field| write!(f, "{} : {}; ", field.name, field.ty))?;
    write!(f, "END_{keyword}")
}

impl Display for Bounds {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        write!(f, "{}..{}", self.low, self.high)
    }
}

impl Display for EnumValue {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        self.name.fmt(f)?;
        self.number.iter().try_for_each(|number| write!(f, " := {number}"))
    }
}
