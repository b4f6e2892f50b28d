//! The lines of Instruction List.

use super::{BinaryOp, Call, Expr, Ident};
use crate::diagnostic::Span;

#[derive(Clone, Debug, PartialEq)]
pub struct Instruction {
    pub kind: InstructionKind,
    pub span: Span,
    /// From 1, within the text that was parsed.
    pub line: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub enum InstructionKind {
    Label(Ident),
    /// `LD`, `LDN`
    Load {
        operand: Expr,
        negated: bool,
    },
    /// `ST`, `STN`
    Store {
        target: Expr,
        negated: bool,
    },
    /// `S`. On an instance it drives the input of that name, as `Drive` does.
    Set(Expr),
    /// `R`, likewise.
    Reset(Expr),
    Not,
    /// `AND x`, `ORN x`, `ADD x`, `GT x` and so on.
    Apply {
        operator: BinaryOp,
        negated: bool,
        operand: Expr,
    },
    /// `AND( x` up to its `)`. An operand after the bracket is a `Load` at the head of `inner`.
    Nested {
        operator: BinaryOp,
        negated: bool,
        inner: Vec<Instruction>,
    },
    /// `LIMIT a, b`: the current result is the first argument.
    Function {
        name: Ident,
        operands: Vec<Expr>,
    },
    /// `LIMIT(MN := a, IN := b, MX := c)`: the result replaces the current one.
    FormalFunction(Call),
    /// `IN Timer`, `CU Counter`: stores the current result in that input and calls the instance.
    Drive {
        pin: Ident,
        instance: Expr,
    },
    Call {
        when: When,
        call: Call,
    },
    Jump {
        when: When,
        label: Ident,
    },
    Return {
        when: When,
    },
}

/// The `C` and `CN` modifiers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum When {
    Always,
    IfTrue,
    IfFalse,
}
