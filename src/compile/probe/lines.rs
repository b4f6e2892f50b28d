//! The statements and decisions of Instruction List, where a decision grows line by line.
//!
//! A decision is the result of a comparison, `AND`, `OR` or `XOR` where it is first used, and any result that
//! `S`, `R` or a conditional jump, call or return tests.

use super::decision::{Tree, is_comparison, is_logical};
use super::shortened;
use crate::compile::place::Term;
use crate::compile::{Compiler, Lowered};
use crate::ir::Slot;
use crate::ir::probe::Aim;
use crate::syntax::{BinaryOp, Expr, Instruction, InstructionKind as Kind, When};

/// What is known of the current result of one list of lines.
#[derive(Default)]
pub struct Accumulator {
    /// How it came about, such as `Speed GT 5 AND Armed`.
    text: String,
    /// The last operator in `text`, outside any brackets.
    operator: Option<BinaryOp>,
    /// `None` unless it is a BOOL.
    tree: Option<Tree>,
    /// It has been counted as a decision, and not changed since.
    counted: bool,
    /// For the lines within brackets: the line that opens them.
    opened_at: Option<u32>,
}

/// What passes between a line with brackets and the lines within them.
#[derive(Default)]
pub struct Brackets {
    opened_at: Option<u32>,
    result: Accumulator,
}

impl Accumulator {
    fn of(text: impl std::fmt::Display, tree: Option<Tree>) -> Self {
        Self { text: shortened(text), tree, ..Self::default() }
    }

    /// Its text as an operand of `operator`, or of `NOT`.
    fn operand_of(&self, operator: Option<BinaryOp>) -> String {
        let is_plain = self.operator.is_none() || self.operator == operator;
        if is_plain { self.text.clone() } else { format!("({})", self.text) }
    }
}

impl Compiler<'_> {
    pub(in crate::compile) fn start_lines(&mut self) -> Accumulator {
        Accumulator { opened_at: self.probes.brackets.opened_at.take(), ..Accumulator::default() }
    }

    pub(in crate::compile) fn end_lines(&mut self, mut result: Accumulator, lines: &[Instruction]) {
        match lines.last() {
            Some(last) if result.opened_at.is_none() => self.use_result(&mut result, last),
            _ => self.probes.brackets.result = result,
        }
    }

    /// `lower` lowers `line`, and gives the current result after it.
    pub(in crate::compile) fn probed_line(
        &mut self,
        result: &mut Accumulator,
        line: &Instruction,
        lower: impl FnOnce(&mut Self) -> Lowered<Lowered<Term>>,
    ) -> Lowered<Lowered<Term>> {
        if !self.is_probed() {
            return lower(self);
        }
        self.before_line(result, line);
        let operand: Option<&Expr> = match &line.kind {
            Kind::Load { operand, .. } | Kind::Apply { operand, .. } => Some(operand),
            _ => None,
        };
        let (lowered, mut trees) = self.with_trees(operand.as_slice(), lower);
        let value = match &lowered {
            Ok(Ok(term)) => self.level_of(term, line.span),
            _ => None,
        };
        let operand = match operand {
            Some(operand) => Accumulator::of(operand, trees.pop()),
            None => std::mem::take(&mut self.probes.brackets.result),
        };
        let opened_at = result.opened_at;
        *result = Accumulator { opened_at, ..self.after_line(std::mem::take(result), line, operand, value) };
        lowered
    }

    fn before_line(&mut self, result: &mut Accumulator, line: &Instruction) {
        if !matches!(line.kind, Kind::Label(_)) && result.opened_at != Some(line.line) {
            self.mark(self.part_named("", line.span), Aim::Runs, Slot::TRUE);
        }
        match &line.kind {
            Kind::Not => {}
            Kind::Apply { operator, .. } | Kind::Nested { operator, .. } if is_logical(*operator) => {}
            _ => self.use_result(result, line),
        }
        match &line.kind {
            Kind::Nested { .. } => self.probes.brackets.opened_at = Some(line.line),
            Kind::Call { call, .. } => self.name_instance(&call.callee),
            Kind::Drive { instance, .. } => self.name_instance(instance),
            _ => {}
        }
    }

    /// The result grows no further. From here on it is a single condition.
    fn use_result(&mut self, result: &mut Accumulator, line: &Instruction) {
        let steers = match line.kind {
            Kind::Call { when, .. } | Kind::Jump { when, .. } | Kind::Return { when } => when != When::Always,
            Kind::Set(_) | Kind::Reset(_) => true,
            _ => false,
        };
        let Some(tree) = result.tree.take_if(|tree| !result.counted && (tree.decides || steers)) else {
            return;
        };
        let part = self.part_named(&result.text, line.span);
        result.tree = Some(Tree::condition((!tree.is_literal()).then(|| part.clone()), tree.value, false));
        result.counted = true;
        self.decide(&part, tree);
    }

    /// `value` is the result after the line, if that is a BOOL.
    fn after_line(
        &mut self,
        before: Accumulator,
        line: &Instruction,
        operand: Accumulator,
        value: Option<Slot>,
    ) -> Accumulator {
        let fresh = |this: &Self, text: &str, decides| {
            let part = this.part_named(text, line.span);
            Accumulator::of(text, value.map(|value| Tree::condition(Some(part), value, decides)))
        };
        match line.kind {
            Kind::Load { negated, .. } => self.inverted_if(negated, operand),
            Kind::Not => self.inverted_if(true, before),
            Kind::Apply { operator, negated, .. } | Kind::Nested { operator, negated, .. } => {
                let (right, word) =
                    (self.inverted_if(negated, operand), format!("{operator:?}").to_uppercase());
                let text = format!("{} {word} {}", before.operand_of(Some(operator)), right.operand_of(None));
                let after = match (before.tree, right.tree, value) {
                    (Some(left), Some(right), Some(value)) if is_logical(operator) => {
                        let tree = left.join(operator, right, value, || self.part_named(&text, line.span));
                        Accumulator::of(&text, Some(tree))
                    }
                    (_, right, _) => {
                        if let Some(bracketed) = right.filter(|tree| tree.decides) {
                            self.decide(&self.part_named("the result in brackets", line.span), bracketed);
                        }
                        fresh(self, &text, is_comparison(operator))
                    }
                };
                Accumulator { operator: Some(operator), ..after }
            }
            // The next line is reached with only one value.
            Kind::Jump { when, .. } | Kind::Return { when } => {
                let known = if when == When::IfFalse { Slot::TRUE } else { Slot::FALSE };
                Accumulator { tree: value.map(|_| Tree::condition(None, known, false)), ..before }
            }
            Kind::Label(ref name) => fresh(self, &format!("the result at {name}"), false),
            Kind::Function { ref name, .. } => fresh(self, &format!("the result of {name}"), false),
            Kind::FormalFunction(ref call) => fresh(self, &format!("the result of {}", call.callee), false),
            Kind::Store { .. } | Kind::Set(_) | Kind::Reset(_) | Kind::Drive { .. } | Kind::Call { .. } => {
                before
            }
        }
    }

    fn inverted_if(&mut self, negated: bool, result: Accumulator) -> Accumulator {
        if !negated {
            return result;
        }
        let mut inverted = Accumulator::of(format_args!("NOT {}", result.operand_of(None)), None);
        inverted.tree = result.tree;
        if let Some(tree) = &mut inverted.tree {
            tree.value = self.emit.not(tree.value);
        }
        inverted
    }
}
