//! Constraints as one tree for all file formats. Names and types are checked when a model is resolved.
//!
//! Invariant: no tree is deeper than [`crate::syntax::MAX_NESTING`]. Its reader sees to that.

use super::Site;
use crate::cover::{Arithmetic, Relation};
use crate::iec::{Literal, Value};

#[derive(Clone, Debug, PartialEq)]
pub struct Constraint {
    /// Its site is that of the whole constraint.
    pub condition: Expr,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Expr {
    pub kind: ExprKind,
    pub site: Site,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ExprKind {
    /// A parameter, a word or one of its bits. If it is none of these, the name of an enumeration value.
    Name(String),
    /// Only times and dates carry a type. Text stands for a string or for an enumeration value.
    Literal(Literal),
    /// The logical operators work bit by bit on words.
    Not(Box<Expr>),
    And(Vec<Expr>),
    Or(Vec<Expr>),
    Xor(Box<Expr>, Box<Expr>),
    Implies(Box<Expr>, Box<Expr>),
    /// A condition, what must hold if it does, and what must hold if it does not.
    IfElse(Box<[Expr; 3]>),
    Compare(Relation, Box<Expr>, Box<Expr>),
    /// Equal to one of the list.
    In(Box<Expr>, Vec<Expr>),
    /// Matches a pattern in which `*` is any text and `?` any character.
    Like(Box<Expr>, String),
    /// Never of a number that is written out: that is a negative literal.
    Negate(Box<Expr>),
    Arithmetic(Arithmetic, Box<Expr>, Box<Expr>),
    Call(Function, Vec<Expr>),
}

/// The standard functions that a constraint may call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Abs,
    Min,
    Max,
    /// 1 if a condition holds, else 0.
    BoolToInt,
}

impl Expr {
    pub fn new(kind: ExprKind, site: impl Into<Site>) -> Self {
        Self { kind, site: site.into() }
    }

    /// A Boolean, a number or text.
    pub fn literal(value: Value, site: impl Into<Site>) -> Self {
        Self::new(ExprKind::Literal(Literal { ty: None, value }), site)
    }

    /// Calls `visit` on this expression and all within it, from left to right.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Expr)) {
        visit(self);
        match &self.kind {
            ExprKind::Name(_) | ExprKind::Literal(_) => {}
            ExprKind::Not(inner) | ExprKind::Negate(inner) | ExprKind::Like(inner, _) => inner.walk(visit),
            ExprKind::And(parts) | ExprKind::Or(parts) | ExprKind::Call(_, parts) => {
                parts.iter().for_each(|part| part.walk(visit));
            }
            ExprKind::IfElse(parts) => parts.iter().for_each(|part| part.walk(visit)),
            ExprKind::Xor(left, right)
            | ExprKind::Implies(left, right)
            | ExprKind::Compare(_, left, right)
            | ExprKind::Arithmetic(_, left, right) => {
                left.walk(visit);
                right.walk(visit);
            }
            ExprKind::In(subject, list) => {
                subject.walk(visit);
                list.iter().for_each(|item| item.walk(visit));
            }
        }
    }
}
