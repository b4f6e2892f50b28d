//! Decisions and their conditions, for masking MC/DC.
//!
//! A condition counts in an evaluation if each operator between it and the outcome lets it through.
//!
//! An operand that `AND_THEN` or `OR_ELSE` leaves out masks nothing, and does not count. A literal, as in
//! `WHILE TRUE`, is no decision. A transition's expression counts only while the transition is enabled and
//! none before it has taken its step.

use crate::compile::place::Term;
use crate::compile::{Compiler, Identity, Lowered};
use crate::ir::Slot;
use crate::ir::probe::{Aim, Part};
use crate::syntax::{BinaryOp, Expr, ExprKind, UnaryOp};

/// A BOOL expression that has been lowered. A `NOT` masks nothing, so it only changes `value`.
pub struct Tree {
    pub value: Slot,
    /// Each operator after its left and its right operand.
    nodes: Vec<Node>,
    /// Whether it compares or combines, which makes it a decision wherever it stands.
    pub decides: bool,
}

struct Node {
    /// `None` for what has no goals of its own, such as a literal.
    part: Option<Part>,
    value: Slot,
    /// The operator, and the values of its operands.
    gate: Option<(BinaryOp, Slot, Slot)>,
}

impl Tree {
    pub fn condition(part: Option<Part>, value: Slot, decides: bool) -> Self {
        Self { value, nodes: vec![Node { part, value, gate: None }], decides }
    }

    /// An `XOR` masks nothing either, so its own two values are goals as well: otherwise two tests with one
    /// outcome would do for both its operands.
    pub fn join(mut self, operator: BinaryOp, right: Self, value: Slot, part: impl FnOnce() -> Part) -> Self {
        let gate = Some((operator, self.value, right.value));
        self.nodes.extend(right.nodes);
        self.nodes.push(Node { part: (operator == BinaryOp::Xor).then(part), value, gate });
        Self { value, decides: true, ..self }
    }

    pub fn is_literal(&self) -> bool {
        self.nodes.iter().all(|node| node.part.is_none())
    }
}

pub fn is_logical(operator: BinaryOp) -> bool {
    use BinaryOp::*;
    matches!(operator, And | AndThen | Or | OrElse | Xor)
}

pub fn is_comparison(operator: BinaryOp) -> bool {
    use BinaryOp::*;
    matches!(operator, Eq | Ne | Lt | Le | Gt | Ge)
}

impl Compiler<'_> {
    /// `lower` lowers `expr`. If that is a decision and no part of a larger one, it gets its goals.
    pub(in crate::compile) fn probed_term(
        &mut self,
        expr: &Expr,
        lower: impl FnOnce(&mut Self) -> Lowered<Term>,
    ) -> Lowered<Term> {
        if !self.is_probed() {
            return lower(self);
        }
        let operands: Vec<&Expr> = match &expr.kind {
            ExprKind::Unary(UnaryOp::Not, operand) => vec![operand],
            ExprKind::Binary(operator, left, right) if is_logical(*operator) => vec![left, right],
            _ => Vec::new(),
        };
        let (term, trees) = self.with_trees(&operands, lower);
        let term = term?;
        self.trace_evaluated(expr, &term);
        self.place_in_decision(expr, &term, trees);
        Ok(term)
    }

    /// Runs `lower`, and gives the tree of each of `operands` that it finds to be a BOOL.
    pub(super) fn with_trees<T>(
        &mut self,
        operands: &[&Expr],
        lower: impl FnOnce(&mut Self) -> T,
    ) -> (T, Vec<Tree>) {
        self.probes.operands.extend(operands.iter().map(|&operand| (Identity::of(operand), None)));
        let lowered = lower(self);
        let trees =
            operands.iter().filter_map(|&operand| self.probes.operands.remove(&Identity::of(operand))?);
        (lowered, trees.collect())
    }

    fn place_in_decision(&mut self, expr: &Expr, term: &Term, operands: Vec<Tree>) {
        let is_operand = self.probes.operands.contains_key(&Identity::of(expr));
        let compares = matches!(expr.kind, ExprKind::Binary(operator, ..) if is_comparison(operator));
        if !is_operand && !compares && operands.is_empty() {
            return;
        }
        let Some(value) = self.level_of(term, expr.span) else { return };
        let (part, mut operands) = (|| self.part_named(expr, expr.span), operands.into_iter());
        let tree = match (&expr.kind, operands.next(), operands.next()) {
            (ExprKind::Unary(..), Some(operand), _) => Tree { value, ..operand },
            (ExprKind::Binary(operator, ..), Some(left), Some(right)) => {
                left.join(*operator, right, value, part)
            }
            (ExprKind::Literal(_), ..) => Tree::condition(None, value, false),
            _ => Tree::condition(Some(part()), value, compares),
        };
        if is_operand {
            self.probes.operands.insert(Identity::of(expr), Some(tree));
        } else if tree.decides {
            self.decide(&self.part_named(expr, expr.span), tree);
        }
    }

    /// A condition that steers the program, which is a decision however simple it is.
    pub(in crate::compile) fn deciding(&mut self, expr: &Expr) -> Lowered<Slot> {
        if !self.is_probed() {
            return self.condition(expr);
        }
        let (holds, trees) = self.with_trees(&[expr], |this| this.condition(expr));
        trees.into_iter().for_each(|tree| self.decide(&self.part_named(expr, expr.span), tree));
        holds
    }

    pub(super) fn decide(&mut self, whole: &Part, tree: Tree) {
        if tree.is_literal() {
            return;
        }
        self.mark_both(whole, Aim::Decision, tree.value, Slot::TRUE);
        let mut unmasked = vec![Slot::TRUE];
        for Node { part, value, gate } in tree.nodes.into_iter().rev() {
            let Some(counts) = unmasked.pop() else { return };
            if let Some(part) = part {
                self.mark_both(&part, Aim::Condition, value, counts);
            }
            if let Some((operator, left, right)) = gate {
                let passes = self.operands_pass(operator, left, right);
                unmasked.extend(passes.map(|passes| self.all(&[counts, passes])));
            }
        }
    }

    /// When the left operand gets through, and when the right one does. An operand that a short circuit
    /// leaves out masks nothing.
    fn operands_pass(&mut self, operator: BinaryOp, left: Slot, right: Slot) -> [Slot; 2] {
        let (not_left, not_right) = (self.emit.not(left), self.emit.not(right));
        match operator {
            BinaryOp::And => [right, left],
            BinaryOp::Or => [not_right, not_left],
            BinaryOp::AndThen => [self.any(&[not_left, right]), left],
            BinaryOp::OrElse => [self.any(&[left, not_right]), not_left],
            _ => [Slot::TRUE; 2],
        }
    }
}
