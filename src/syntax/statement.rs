//! The statements of Structured Text.

use super::{Call, Expr, Ident};
use crate::diagnostic::Span;

#[derive(Clone, Debug, PartialEq)]
pub struct Statement {
    pub kind: StatementKind,
    pub span: Span,
    /// From 1, within the text that was parsed: a body in XML, or a whole `.st` file.
    pub line: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub enum StatementKind {
    /// In `a := b := c` the value is an `ExprKind::Assign`.
    Assign {
        target: Expr,
        mode: AssignMode,
        value: Expr,
    },
    Call(Call),
    /// A value that is worked out and dropped, such as `x;`.
    Evaluate(Expr),
    /// The `IF` branch, then each `ELSIF`.
    If {
        branches: Vec<Branch>,
        otherwise: Vec<Statement>,
    },
    Case {
        selector: Expr,
        arms: Vec<CaseArm>,
        otherwise: Vec<Statement>,
    },
    For(Box<ForLoop>),
    While(Branch),
    /// The body runs until the condition holds.
    Repeat(Branch),
    Exit,
    Continue,
    Return,
    Label(Ident),
    Jump(Ident),
    /// Code in another language, such as the C that Beremiz allows in braces. It cannot be run.
    Foreign,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AssignMode {
    /// `:=`
    Value,
    /// `S=`
    Set,
    /// `R=`
    Reset,
    /// `REF=` and `?=`
    Reference,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Branch {
    pub condition: Expr,
    /// The line of the condition.
    pub line: u32,
    pub body: Vec<Statement>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CaseArm {
    pub labels: Vec<CaseLabel>,
    pub line: u32,
    pub body: Vec<Statement>,
}

/// One value, or the range `low..high`.
#[derive(Clone, Debug, PartialEq)]
pub struct CaseLabel {
    pub low: Expr,
    pub high: Option<Expr>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ForLoop {
    pub counter: Expr,
    pub from: Expr,
    pub to: Expr,
    pub step: Option<Expr>,
    pub body: Vec<Statement>,
}
