//! What the two constraint parsers share: trees that count their depth, and the errors of syntax.

use crate::cover::Relation;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::iec::Value;
use crate::model::{Expr, ExprKind};
use crate::syntax::MAX_NESTING;

/// Never deeper than `MAX_NESTING`.
pub struct Tree {
    pub kind: ExprKind,
    pub span: Span,
    depth: usize,
}

#[derive(Clone, Copy)]
pub enum Junction {
    And,
    Or,
}

impl Tree {
    /// For an expression whose parts are names and literals.
    pub fn flat(kind: ExprKind, span: Span) -> Self {
        Self { kind, span, depth: 3 }
    }

    pub fn literal(value: Value, span: Span) -> Self {
        Self::flat(Expr::literal(value, span).kind, span)
    }

    pub fn into_expr(self) -> Expr {
        Expr::new(self.kind, self.span)
    }

    /// Puts a new root over `parts`.
    pub fn over<const N: usize>(
        parts: [Self; N],
        span: Span,
        root: impl FnOnce([Expr; N]) -> ExprKind,
    ) -> Result<Self, Diagnostic> {
        let depth = deeper(parts.iter().map(|part| part.depth).max().unwrap_or(0), span)?;
        Ok(Self { kind: root(parts.map(Self::into_expr)), span, depth })
    }

    /// A run of one operator becomes one list, however it was bracketed.
    pub fn join(self, junction: Junction, right: Self) -> Result<Self, Diagnostic> {
        let span = self.span.to(right.span);
        let parts = |tree: Self| match (tree.kind, junction) {
            (ExprKind::And(parts), Junction::And) | (ExprKind::Or(parts), Junction::Or) => {
                (parts, tree.depth - 1)
            }
            (kind, _) => (vec![Expr::new(kind, tree.span)], tree.depth),
        };
        let ((mut all, left_depth), (more, right_depth)) = (parts(self), parts(right));
        all.extend(more);
        let kind = match junction {
            Junction::And => ExprKind::And(all),
            Junction::Or => ExprKind::Or(all),
        };
        Ok(Self { kind, span, depth: deeper(left_depth.max(right_depth), span)? })
    }
}

/// One level more, if that is allowed.
pub fn deeper(depth: usize, span: Span) -> Result<usize, Diagnostic> {
    if depth < MAX_NESTING {
        return Ok(depth + 1);
    }
    let message = format!("this constraint is nested more than {MAX_NESTING} levels deep");
    Err(Diagnostic::error(Code::LimitExceeded, message).at(span).help("split it into several constraints"))
}

/// `found` is empty at the end of the text.
pub fn unexpected(found: &str, span: Span, expected: &str) -> Diagnostic {
    let message = match found {
        "" => format!("the constraint ends where {expected} must follow"),
        _ => format!("expected {expected}, but found `{found}`"),
    };
    Diagnostic::error(Code::BadConstraint, message).at(span)
}

/// As PICT spells it; ACTS differs in `!=`.
pub fn symbol(relation: Relation) -> &'static str {
    match relation {
        Relation::Eq => "=",
        Relation::Ne => "<>",
        Relation::Lt => "<",
        Relation::Le => "<=",
        Relation::Gt => ">",
        Relation::Ge => ">=",
    }
}

/// A whole number, or else a finite one with a fraction or an exponent.
pub fn number(text: &str) -> Option<Value> {
    let real = || text.parse().ok().filter(|real: &f64| real.is_finite()).map(Value::Real);
    text.parse().ok().map(Value::Int).or_else(real)
}
