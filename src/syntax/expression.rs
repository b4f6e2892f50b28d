//! Expressions, as they appear in ST, in IL operands, in diagram boxes and in declarations.

use super::{Ident, Name};
use crate::diagnostic::Span;
use crate::iec::Literal;

#[derive(Clone, Debug, PartialEq)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ExprKind {
    Literal(Literal),
    /// A variable, a constant, or an enumeration value without its type. Also `THIS` and `SUPER`.
    Name(Name),
    /// `Mode#Shunt`. The dotted spelling `Mode.Shunt` is a `Member`.
    EnumValue {
        ty: Name,
        value: Name,
    },
    /// `%IX0.1`, in upper case.
    Address(Name),
    /// `a.b`. KW's `w.X3` and `w.B0` are members too, since only the type of `w` tells.
    Member(Box<Expr>, Ident),
    /// `w.3`, `w.%X3`, `w.%B1`: part `index`, counted from the low end, of `bits` bits.
    Part {
        of: Box<Expr>,
        bits: u32,
        index: u32,
    },
    Index(Box<Expr>, Vec<Expr>),
    Deref(Box<Expr>),
    Unary(UnaryOp, Box<Expr>),
    Binary(BinaryOp, Box<Expr>, Box<Expr>),
    Call(Box<Call>),
    /// CODESYS's `(a := b)`, whose value is that of `a` afterwards.
    Assign(Box<Expr>, Box<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    Neg,
    Not,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    Or,
    OrElse,
    Xor,
    And,
    AndThen,
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
    Add,
    Sub,
    Mul,
    Div,
    Mod,
    Pow,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    /// A function, an instance, an action or a method: a name, or a path such as `a[1].b`.
    pub callee: Expr,
    pub arguments: Vec<Argument>,
}

/// An argument with nothing after its `:=` or `=>` is left out.
#[derive(Clone, Debug, PartialEq)]
pub enum Argument {
    Positional(Expr),
    /// `pin := value`
    Input {
        pin: Ident,
        value: Expr,
    },
    /// `pin => target`, or `NOT pin => target`
    Output {
        pin: Ident,
        target: Expr,
        negated: bool,
    },
}
