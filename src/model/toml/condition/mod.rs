//! Constraints as ST expressions, with `a => b`, `IF a THEN b ELSE c` and `` `any name` `` added.

mod spell;
mod sugar;

use std::ops::Range;

pub use spell::spell;
use sugar::Rewritten;

use crate::cover::{Arithmetic, Relation};
use crate::diagnostic::{Code, Diagnostic, FileId, SourceFile, Span};
use crate::iec::{Class, Elementary, Literal, Value};
use crate::model::decimal::Decimal;
use crate::model::{Expr, ExprKind, Function};
use crate::st;
use crate::syntax::{self, Argument, BinaryOp, Call, UnaryOp};

/// Where in its file each byte of a constraint stands, and one more entry for its end.
#[derive(Default)]
pub struct Origins {
    file: FileId,
    offsets: Vec<usize>,
}

impl Origins {
    fn of(&self, offset: usize) -> usize {
        self.offsets.get(offset).or(self.offsets.last()).copied().unwrap_or(offset)
    }

    fn span(&self, range: Range<usize>) -> Span {
        Span::new(self.file, self.of(range.start)..self.of(range.end))
    }
}

/// `text` is the value of the TOML string at `range`. Escapes make the two drift apart.
pub fn origins(file: &SourceFile, range: Range<usize>, text: &str) -> Origins {
    let raw = file.text.get(range.clone()).unwrap_or_default();
    let has_escapes = raw.starts_with('"');
    let mut at = if raw.starts_with("\"\"\"") || raw.starts_with("'''") { 3 } else { 1 };
    let mut offsets = Vec::with_capacity(text.len() + 1);
    for c in text.chars() {
        let width = loop {
            let rest = raw.get(at..).unwrap_or_default();
            match rest.as_bytes() {
                [b'\\', b'U', ..] if has_escapes => break 10,
                [b'\\', b'u', ..] if has_escapes => break 6,
                [b'\\', b'x', ..] if has_escapes => break 4,
                [b'\\', next, ..] if has_escapes && !next.is_ascii_whitespace() => break 2,
                _ if rest.starts_with(c) => break c.len_utf8(),
                [] => break 0,
                _ => at += 1,
            }
        };
        offsets.extend((0..c.len_utf8()).map(|byte| range.start + at + byte));
        at += width;
    }
    offsets.push(range.start + at);
    Origins { file: file.id, offsets }
}

pub fn parse(text: &str, origins: &Origins) -> Result<Expr, Diagnostic> {
    let rewritten = sugar::rewrite(text, origins)?;
    let expr = st::parse_expression(&rewritten.excerpt).map_err(|error| rewritten.reworded(error))?;
    rewritten.convert(&expr)
}

/// For a reader that takes all of ST. It has no names in backticks.
pub fn parse_st(text: &str, origins: &Origins) -> Result<syntax::Expr, Diagnostic> {
    let rewritten = sugar::rewrite(text, origins)?;
    if let Some(span) = rewritten.first_quoted_name(origins) {
        return Err(refusal("a variable's name needs no backticks", span));
    }
    st::parse_expression(&rewritten.excerpt).map_err(|error| rewritten.reworded(error))
}

enum Binary {
    And,
    Or,
    Xor,
    Compare(Relation),
    Arithmetic(Arithmetic),
}

impl Rewritten {
    fn convert(&self, expr: &syntax::Expr) -> Result<Expr, Diagnostic> {
        let kind = match &expr.kind {
            syntax::ExprKind::Literal(literal) => ExprKind::Literal(untyped(literal)),
            syntax::ExprKind::Unary(UnaryOp::Not, inner) => ExprKind::Not(self.convert(inner)?.into()),
            syntax::ExprKind::Unary(UnaryOp::Neg, inner) => negated(self.convert(inner)?),
            syntax::ExprKind::Binary(operator, left, right) => {
                binary(*operator, self.convert(left)?, self.convert(right)?, expr.span)?
            }
            syntax::ExprKind::Call(call) => self.call(call, expr.span)?,
            _ => ExprKind::Name(self.path(expr)?),
        };
        Ok(Expr::new(kind, expr.span))
    }

    fn path(&self, expr: &syntax::Expr) -> Result<String, Diagnostic> {
        use syntax::ExprKind::{Address, EnumValue, Index, Literal, Member, Name, Part};
        Ok(match &expr.kind {
            Name(name) => self.as_written(name.as_str(), expr.span).to_owned(),
            Address(_) | EnumValue { .. } => expr.to_string(),
            Member(of, member) => format!("{}.{member}", self.path(of)?),
            Part { of, bits: 1, index } => format!("{}.{index}", self.path(of)?),
            Index(of, indices) if indices.iter().all(|index| matches!(index.kind, Literal(_))) => {
                format!("{}[{}]", self.path(of)?, itertools::join(indices, ","))
            }
            _ => {
                let help =
                    "name a parameter or one of its bits, as in `Axle[2].Speed` or `Status.3`; `=` compares";
                return Err(refusal("a constraint cannot hold this", expr.span).help(help));
            }
        })
    }

    fn call(&self, call: &Call, span: Span) -> Result<ExprKind, Diagnostic> {
        let mut arguments = Vec::new();
        for argument in &call.arguments {
            let Argument::Positional(argument) = argument else {
                return Err(
                    refusal("an argument cannot be named here", span).help("list the values in order")
                );
            };
            arguments.push(self.convert(argument)?);
        }
        function(&self.path(&call.callee)?.to_ascii_uppercase(), arguments, span)
    }
}

fn refusal(message: impl Into<String>, span: Span) -> Diagnostic {
    Diagnostic::error(Code::BadConstraint, message).at(span)
}

/// Only times, dates and words keep their type.
fn untyped(literal: &Literal) -> Literal {
    let is_kept = |ty: &Elementary| ty.class() == Class::Bits || matches!(literal.value, Value::Time(_));
    let value = match literal.value {
        Value::Real(real) if literal.ty == Some(Elementary::Real) => {
            Value::Real(Decimal::of(real, true).map_or(real, |decimal| decimal.real(false)))
        }
        ref value => value.clone(),
    };
    Literal { ty: literal.ty.filter(is_kept), value }
}

fn negated(inner: Expr) -> ExprKind {
    let value = match inner.kind {
        ExprKind::Literal(Literal { value: Value::Int(number), .. }) => Value::Int(-number),
        ExprKind::Literal(Literal { value: Value::Real(real), .. }) => Value::Real(-real),
        _ => return ExprKind::Negate(inner.into()),
    };
    ExprKind::Literal(Literal { ty: None, value })
}

fn binary(operator: BinaryOp, left: Expr, right: Expr, span: Span) -> Result<ExprKind, Diagnostic> {
    let meaning = match operator {
        BinaryOp::And | BinaryOp::AndThen => Binary::And,
        BinaryOp::Or | BinaryOp::OrElse => Binary::Or,
        BinaryOp::Xor => Binary::Xor,
        BinaryOp::Eq => Binary::Compare(Relation::Eq),
        BinaryOp::Ne => Binary::Compare(Relation::Ne),
        BinaryOp::Lt => Binary::Compare(Relation::Lt),
        BinaryOp::Le => Binary::Compare(Relation::Le),
        BinaryOp::Gt => Binary::Compare(Relation::Gt),
        BinaryOp::Ge => Binary::Compare(Relation::Ge),
        BinaryOp::Add => Binary::Arithmetic(Arithmetic::Add),
        BinaryOp::Sub => Binary::Arithmetic(Arithmetic::Sub),
        BinaryOp::Mul => Binary::Arithmetic(Arithmetic::Mul),
        BinaryOp::Div => Binary::Arithmetic(Arithmetic::Div),
        BinaryOp::Mod => Binary::Arithmetic(Arithmetic::Rem),
        BinaryOp::Pow => return Err(refusal("a constraint cannot hold `**`", span).help("write a product")),
    };
    Ok(match meaning {
        Binary::And => ExprKind::And(flattened([left, right], true)),
        Binary::Or => ExprKind::Or(flattened([left, right], false)),
        Binary::Xor => ExprKind::Xor(left.into(), right.into()),
        Binary::Compare(relation) => ExprKind::Compare(relation, left.into(), right.into()),
        Binary::Arithmetic(operator) => ExprKind::Arithmetic(operator, left.into(), right.into()),
    })
}

/// A run of one operator becomes one list, however it was bracketed.
fn flattened(parts: impl IntoIterator<Item = Expr>, is_and: bool) -> Vec<Expr> {
    let mut flat = Vec::new();
    for part in parts {
        match (part.kind, is_and) {
            (ExprKind::And(inner), true) | (ExprKind::Or(inner), false) => flat.extend(inner),
            (kind, _) => flat.push(Expr { kind, ..part }),
        }
    }
    flat
}

/// Each with an example of its use.
const FUNCTIONS: [(&str, &str); 9] = [
    ("BOOL_TO_INT", "BOOL_TO_INT(a)"),
    ("ABS", "ABS(a)"),
    ("MIN", "MIN(a, b, ...)"),
    ("MAX", "MAX(a, b, ...)"),
    ("LIMIT", "LIMIT(low, a, high)"),
    ("AND", "AND(a, b, ...)"),
    ("OR", "OR(a, b, ...)"),
    ("ONE_OF", "ONE_OF(a, 1, 2, ...)"),
    ("LIKE", "LIKE(a, 'Win*')"),
];

fn function(name: &str, mut arguments: Vec<Expr>, span: Span) -> Result<ExprKind, Diagnostic> {
    let pattern = arguments.get(1).and_then(|pattern| match &pattern.kind {
        ExprKind::Literal(Literal { value: Value::Text(text), .. }) => Some(text.clone()),
        _ => None,
    });
    Ok(match (name, arguments.len(), pattern) {
        ("ABS", 1, _) => ExprKind::Call(Function::Abs, arguments),
        ("BOOL_TO_INT", 1, _) => ExprKind::Call(Function::BoolToInt, arguments),
        ("MIN", 2.., _) => ExprKind::Call(Function::Min, arguments),
        ("MAX", 2.., _) => ExprKind::Call(Function::Max, arguments),
        ("LIMIT", 3, _) => {
            let high = arguments.remove(2);
            ExprKind::Call(
                Function::Min,
                vec![Expr::new(ExprKind::Call(Function::Max, arguments), span), high],
            )
        }
        ("AND", 2.., _) => ExprKind::And(flattened(arguments, true)),
        ("OR", 2.., _) => ExprKind::Or(flattened(arguments, false)),
        ("ONE_OF", 2.., _) => ExprKind::In(arguments.remove(0).into(), arguments),
        ("LIKE", 2, Some(pattern)) => ExprKind::Like(arguments.remove(0).into(), pattern),
        (sugar::IF, 2, _) => ExprKind::Implies(arguments.remove(0).into(), arguments.remove(0).into()),
        (sugar::IF, 3, _) => ExprKind::IfElse(Box::new(std::array::from_fn(|_| arguments.remove(0)))),
        _ => {
            let names = FUNCTIONS.map(|function| function.0);
            return Err(match FUNCTIONS.iter().find(|function| function.0 == name) {
                Some((_, usage)) => refusal(format!("these are not the arguments of `{name}`"), span)
                    .help(format!("write `{usage}`")),
                None => refusal(format!("a constraint cannot call `{name}`"), span)
                    .help(format!("it can call {}", names.join(", ")))
                    .suggest(name, names),
            });
        }
    })
}
