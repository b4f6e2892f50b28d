//! Writes a constraint so that it reads back as the same tree, with only the brackets that it needs.

use itertools::Itertools;

use super::{Origins, parse};
use crate::cover::{Arithmetic, Relation};
use crate::iec::{Elementary, Literal, Scalar, Value};
use crate::model::{Expr, ExprKind, Function};

const IMPLICATION: u8 = 0;
const OR: u8 = 1;
const XOR: u8 = 2;
const AND: u8 = 3;
const COMPARISON: u8 = 4;
const SUM: u8 = 5;
const PRODUCT: u8 = 6;
const UNARY: u8 = 7;

/// The ST parser counts each operator of a run as a level of nesting, so longer runs become calls.
const LONGEST_RUN: usize = 50;

pub fn spell(expr: &Expr) -> String {
    operand(expr, IMPLICATION)
}

/// In brackets if it binds less tightly than `least`.
fn operand(expr: &Expr, least: u8) -> String {
    let infix = |left, operator: &str, right, binding: u8| {
        let left = operand(left, binding + u8::from(matches!(binding, IMPLICATION | COMPARISON)));
        (format!("{left} {operator} {}", operand(right, binding + 1)), binding)
    };
    let run = |parts: &[Expr], operator: &str, binding: u8| match parts.len() {
        0..=LONGEST_RUN => {
            (parts.iter().map(|part| operand(part, binding + 1)).join(&format!(" {operator} ")), binding)
        }
        _ => call(operator, parts),
    };
    let (text, binding) = match &expr.kind {
        ExprKind::Name(name) => (quoted(name), UNARY),
        ExprKind::Literal(value) => (literal(value), UNARY),
        ExprKind::Not(inner) => (format!("NOT {}", operand(inner, UNARY)), UNARY),
        ExprKind::Negate(inner) => (format!("-{}", operand(inner, UNARY)), UNARY),
        ExprKind::And(parts) => run(parts, "AND", AND),
        ExprKind::Or(parts) => run(parts, "OR", OR),
        ExprKind::Xor(left, right) => infix(left, "XOR", right, XOR),
        ExprKind::Implies(left, right) => infix(left, "=>", right, IMPLICATION),
        ExprKind::IfElse(parts) => {
            let [condition, then, otherwise] = parts.each_ref().map(|part| operand(part, OR));
            (format!("IF {condition} THEN {then} ELSE {otherwise}"), IMPLICATION)
        }
        ExprKind::Compare(relation, left, right) => infix(left, comparison(*relation), right, COMPARISON),
        ExprKind::Arithmetic(operator, left, right) => match operator {
            Arithmetic::Add => infix(left, "+", right, SUM),
            Arithmetic::Sub => infix(left, "-", right, SUM),
            Arithmetic::Mul => infix(left, "*", right, PRODUCT),
            Arithmetic::Div => infix(left, "/", right, PRODUCT),
            Arithmetic::Rem => infix(left, "MOD", right, PRODUCT),
        },
        ExprKind::In(subject, list) => call("ONE_OF", std::iter::once(&**subject).chain(list)),
        ExprKind::Like(subject, pattern) => {
            call("LIKE", [subject, &Expr::literal(Value::Text(pattern.clone()), expr.site)])
        }
        ExprKind::Call(Function::Abs, arguments) => call("ABS", arguments),
        ExprKind::Call(Function::BoolToInt, arguments) => call("BOOL_TO_INT", arguments),
        ExprKind::Call(Function::Min, arguments) => call("MIN", arguments),
        ExprKind::Call(Function::Max, arguments) => call("MAX", arguments),
    };
    if binding < least { format!("({text})") } else { text }
}

fn call<'a>(name: &str, arguments: impl IntoIterator<Item = &'a Expr>) -> (String, u8) {
    (format!("{name}({})", arguments.into_iter().map(spell).join(", ")), UNARY)
}

fn comparison(relation: Relation) -> &'static str {
    match relation {
        Relation::Eq => "=",
        Relation::Ne => "<>",
        Relation::Lt => "<",
        Relation::Le => "<=",
        Relation::Gt => ">",
        Relation::Ge => ">=",
    }
}

fn quoted(name: &str) -> String {
    match parse(name, &Origins::default()) {
        Ok(Expr { kind: ExprKind::Name(read), .. }) if read == name => read,
        _ => format!("`{}`", name.replace('`', "``")),
    }
}

fn literal(literal: &Literal) -> String {
    match (literal.ty, &literal.value) {
        (Some(word), Value::Int(number)) => format!("{word}#16#{number:X}"),
        (ty, value) => Scalar::from(ty.unwrap_or(Elementary::Lreal)).format(value),
    }
}
