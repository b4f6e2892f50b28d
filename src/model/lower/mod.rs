//! Checks the names and types in constraints, and turns them into formulas over given values.
//!
//! The generator and the solver both get their formulas from here, so a constraint cannot mean one
//! thing to the one and another to the other.

mod compare;
pub mod logic;
mod number;
mod operand;
mod word;

use logic::{all, any, not, xor};
use number::{Fault, Number};
use operand::Operand;

use super::grid::Grid;
use super::names::{Named, Names};
use super::{Entry, Expr, ExprKind, Function, Model, Parameter, Site};
use crate::cover::{Formula, Relation};
use crate::diagnostic::{Code, Diagnostic};

/// Some forms lower an operand twice, which nesting could make exponential.
const MAX_STEPS: usize = 2_000_000;

/// What a parameter may be, for one lowering.
#[derive(Clone, Copy)]
pub enum Values<'a> {
    Listed(&'a [Entry]),
    /// For the solver only: each lookup in this column lists the two ends of the grid.
    Range(Grid),
}

pub struct Lowered {
    /// One for each constraint.
    pub formulas: Vec<Formula>,
    pub warnings: Vec<Diagnostic>,
}

pub fn lower(model: &Model, names: &Names, values: &[Values]) -> Result<Lowered, Vec<Diagnostic>> {
    let mut lowerer =
        Lowerer { parameters: &model.parameters, names, values, steps: 0, warnings: Vec::new() };
    let (mut formulas, mut errors) = (Vec::new(), Vec::new());
    for constraint in &model.constraints {
        lowerer.steps = 0;
        match lowerer.condition(&constraint.condition) {
            Ok(formula) => formulas.push(formula),
            Err(error) => errors.push(error),
        }
    }
    lowerer.warnings.dedup();
    if errors.is_empty() { Ok(Lowered { formulas, warnings: lowerer.warnings }) } else { Err(errors) }
}

struct Lowerer<'a> {
    parameters: &'a [Parameter],
    names: &'a Names<'a>,
    values: &'a [Values<'a>],
    steps: usize,
    warnings: Vec<Diagnostic>,
}

type Lowering<T> = Result<T, Diagnostic>;

impl<'a> Lowerer<'a> {
    fn condition(&mut self, expr: &'a Expr) -> Lowering<Formula> {
        let operand = self.operand(expr)?;
        self.as_condition(operand, expr.site)
    }

    fn number(&mut self, expr: &'a Expr) -> Lowering<Number> {
        let operand = self.operand(expr)?;
        self.as_number(&operand, expr.site)
    }

    fn operand(&mut self, expr: &'a Expr) -> Lowering<Operand<'a>> {
        self.steps += 1;
        if self.steps > MAX_STEPS {
            return Err(refuse(Fault::TooLarge, expr.site));
        }
        match &expr.kind {
            ExprKind::Name(name) => self.name(name, expr.site),
            ExprKind::Literal(literal) => Ok(Operand::Literal(literal)),
            ExprKind::Not(inner) => self.negation(inner),
            ExprKind::And(parts) => self.connective(parts.iter(), all),
            ExprKind::Or(parts) => self.connective(parts.iter(), any),
            ExprKind::Xor(left, right) => self.connective([&**left, right].into_iter(), |parts| {
                parts.into_iter().fold(Formula::Const(false), xor)
            }),
            ExprKind::Implies(condition, then) => self.implication(condition, then, None),
            ExprKind::IfElse(parts) => self.implication(&parts[0], &parts[1], Some(&parts[2])),
            ExprKind::Compare(relation, left, right) => {
                self.compare(*relation, left, right).map(Operand::Condition)
            }
            ExprKind::In(subject, list) => self.membership(subject, list),
            ExprKind::Like(subject, pattern) => self.like(subject, pattern).map(Operand::Condition),
            ExprKind::Negate(inner) => self.calculation(std::iter::once(&**inner), expr),
            ExprKind::Arithmetic(_, left, right) => self.calculation([&**left, right].into_iter(), expr),
            ExprKind::Call(Function::BoolToInt, arguments) if arguments.len() == 1 => {
                Ok(Operand::Number(Number::truth(self.condition(&arguments[0])?)))
            }
            ExprKind::Call(_, arguments) => self.calculation(arguments.iter(), expr),
        }
    }

    fn name(&self, name: &'a str, site: Site) -> Lowering<Operand<'a>> {
        Ok(match self.names.find(name) {
            Some(Named::Parameter(column)) => Operand::Column(column),
            Some(Named::Word(columns)) => Operand::Word(
                columns
                    .map(|column| self.as_condition(Operand::Column(column), site))
                    .collect::<Lowering<_>>()?,
            ),
            None => match self.names.find_bit(name) {
                Some((column, index)) => Operand::Condition(self.bit(column, index, site)?),
                None => Operand::Label(name),
            },
        })
    }

    fn negation(&mut self, inner: &'a Expr) -> Lowering<Operand<'a>> {
        let operand = self.operand(inner)?;
        if !self.is_word(&operand) {
            return Ok(Operand::Condition(not(self.as_condition(operand, inner.site)?)));
        }
        Ok(Operand::Word(self.as_word(operand, inner.site)?.into_iter().map(not).collect()))
    }

    /// Joins conditions, or words bit by bit.
    fn connective(
        &mut self,
        parts: impl Iterator<Item = &'a Expr>,
        join: fn(Vec<Formula>) -> Formula,
    ) -> Lowering<Operand<'a>> {
        let mut operands = Vec::new();
        for part in parts {
            operands.push((self.operand(part)?, part.site));
        }
        let is_mask = |operand: &Operand| self.is_word(operand) || operand.unsigned().is_some();
        if !operands.iter().all(|(operand, _)| is_mask(operand)) {
            let conditions = operands.into_iter().map(|(operand, site)| self.as_condition(operand, site));
            return Ok(Operand::Condition(join(conditions.collect::<Lowering<_>>()?)));
        }
        let words = operands.into_iter().map(|(operand, site)| self.as_word(operand, site));
        let words: Vec<_> = words.collect::<Lowering<_>>()?;
        let bit = |index: usize| {
            join(words.iter().map(|word| word.get(index).cloned().unwrap_or(Formula::Const(false))).collect())
        };
        Ok(Operand::Word((0..words.iter().map(Vec::len).max().unwrap_or(0)).map(bit).collect()))
    }

    fn implication(
        &mut self,
        condition: &'a Expr,
        then: &'a Expr,
        otherwise: Option<&'a Expr>,
    ) -> Lowering<Operand<'a>> {
        let mut formula = any([not(self.condition(condition)?), self.condition(then)?]);
        if let Some(otherwise) = otherwise {
            formula = all([formula, any([self.condition(condition)?, self.condition(otherwise)?])]);
        }
        Ok(Operand::Condition(formula))
    }

    fn membership(&mut self, subject: &'a Expr, list: &'a [Expr]) -> Lowering<Operand<'a>> {
        let matches = list.iter().map(|item| self.compare(Relation::Eq, subject, item));
        Ok(Operand::Condition(any(matches.collect::<Lowering<Vec<_>>>()?)))
    }

    fn calculation(
        &mut self,
        arguments: impl Iterator<Item = &'a Expr>,
        whole: &Expr,
    ) -> Lowering<Operand<'a>> {
        let mut numbers = Vec::new();
        for argument in arguments {
            numbers.push(self.number(argument)?);
        }
        let result = match (&whole.kind, numbers.as_slice()) {
            (ExprKind::Negate(_), [number]) => number.negated(),
            (ExprKind::Arithmetic(operator, ..), [left, right]) => left.apply(*operator, right),
            (ExprKind::Call(Function::Abs, _), [number]) => {
                number.negated().and_then(|negated| number.extreme(&negated, true))
            }
            (ExprKind::Call(function @ (Function::Min | Function::Max), _), [first, rest @ ..]) => rest
                .iter()
                .try_fold(first.clone(), |best, next| best.extreme(next, *function == Function::Max)),
            _ => Err(Fault::Mismatch),
        };
        result.map(Operand::Number).map_err(|fault| match fault {
            Fault::Mismatch => {
                let kinds = numbers.iter().map(|number| operand::describe_kind(number.kind));
                let message = format!("this cannot be worked out for {}", kinds.collect::<Vec<_>>().join(" and "));
                whole.site.mark(Diagnostic::error(Code::TypeMismatch, message)).help(
                    "MOD takes whole numbers; a time can be added to a time, and multiplied or divided by a number",
                )
            }
            _ => refuse(fault, whole.site),
        })
    }
}

fn refuse(fault: Fault, site: Site) -> Diagnostic {
    site.mark(match fault {
        Fault::Overflow => {
            Diagnostic::error(Code::LimitExceeded, "this could need a number of more than 37 digits").help(
                "arithmetic in a constraint is exact and never wraps; give its parameters narrower values",
            )
        }
        Fault::TooLarge => Diagnostic::error(Code::LimitExceeded, "this constraint is too large to work out")
            .help("split it into several, or nest fewer functions and divisions"),
        Fault::Mismatch => Diagnostic::error(Code::TypeMismatch, "this is not a finite number")
            .help("a parameter with such a value can be compared, but not calculated with"),
    })
}
