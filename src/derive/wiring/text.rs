//! The links that expressions, statements and IL make.

use super::calls::{Callee, Pin};
use super::{Graph, Node, RESULT, Sort, Subject};
use crate::diagnostic::Span;
use crate::iec::{Elementary, Literal, Scalar, Value};
use crate::interface::{Root, Step};
use crate::project::Type;
use crate::syntax::{
    AssignMode, BinaryOp, Expr, ExprKind, Instruction, InstructionKind, Section, Statement, StatementKind,
    TypeKind, Variable, When,
};

impl Graph<'_> {
    /// One statement, without those inside it.
    pub fn statement(&mut self, statement: &Statement) {
        match &statement.kind {
            StatementKind::Assign { target, mode: AssignMode::Value, value } => {
                _ = self.alike(target, [value])
            }
            StatementKind::Assign { target, mode: AssignMode::Set | AssignMode::Reset, value } => {
                self.condition(target);
                self.condition(value);
            }
            StatementKind::Call(call) => _ = self.call(call),
            StatementKind::Evaluate(value) => _ = self.value(value),
            StatementKind::If { branches, .. } => {
                branches.iter().for_each(|it| self.condition(&it.condition))
            }
            StatementKind::While(it) | StatementKind::Repeat(it) => self.condition(&it.condition),
            StatementKind::Case { selector, arms, .. } => {
                // A label that is not declared is a constant, which a model cannot declare.
                let labels = arms.iter().flat_map(|arm| &arm.labels).map(|label| &label.low);
                let (selector, span) = (self.value(selector), selector.span);
                for label in labels {
                    if let Some(ty) = self.enumeration_of(label) {
                        let label = self.node(Sort::Typed(ty));
                        self.link(selector, label, span);
                    }
                }
            }
            StatementKind::For(it) => {
                _ = self.alike(&it.counter, [&it.from, &it.to].into_iter().chain(&it.step))
            }
            _ => {}
        }
    }

    fn alike<'e>(&mut self, first: &Expr, others: impl IntoIterator<Item = &'e Expr>) -> Node {
        let node = self.value(first);
        for other in others {
            let value = self.value(other);
            self.link(node, value, first.span);
        }
        node
    }

    pub fn condition(&mut self, expr: &Expr) {
        let node = self.value(expr);
        self.require(node, Elementary::Bool, expr.span);
    }

    pub fn value(&mut self, expr: &Expr) -> Node {
        match &expr.kind {
            ExprKind::Literal(Literal { ty: Some(ty), .. }) => {
                self.node(Sort::Typed(Type::Scalar((*ty).into())))
            }
            ExprKind::Literal(Literal { value, .. }) => {
                self.node(Sort::Plain { fraction: matches!(value, Value::Real(_)) })
            }
            ExprKind::Unary(_, operand) => self.value(operand),
            ExprKind::Binary(operator, left, right) => {
                let (left, right) = (self.value(left), self.value(right));
                self.operate(*operator, left, right, expr.span)
            }
            ExprKind::Assign(target, value) => self.alike(target, [&**value]),
            ExprKind::Call(call) => {
                let callee = self.call(call);
                self.result(callee, expr.span)
            }
            ExprKind::Part { of, bits, .. } => {
                self.value(of);
                if *bits == 1 { self.node(Sort::Typed(Type::Scalar(Scalar::BOOL))) } else { self.unknown() }
            }
            ExprKind::Member(of, pin)
                if let Some(Type::Instance(pou)) = self.scope.resolve(self.context, of).ty
                    && self
                        .project
                        .variable(pou, &pin.name)
                        .is_none_or(|_| self.project.is_open_stub(pou)) =>
            {
                self.pin(Callee::Pou(pou), Pin::Named(&pin.name), Section::Output, expr.span)
            }
            _ => self.variable(expr),
        }
    }

    pub fn operate(&mut self, operator: BinaryOp, left: Node, right: Node, span: Span) -> Node {
        use BinaryOp::*;
        match operator {
            Pow => {}
            Mul | Div => self.factors.push((left, right, span)),
            _ => self.link(left, right, span),
        }
        match (operator, &self.nodes[left.0]) {
            (Eq | Ne | Lt | Le | Gt | Ge, _) => self.required(Elementary::Bool),
            (Pow, _) => self.unknown(),
            (_, Sort::Plain { .. }) => right,
            _ => left,
        }
    }

    fn enumeration_of(&self, expr: &Expr) -> Option<Type> {
        let (enumeration, _) = self.project.enum_value(Some(self.context.pou), expr, None).ok()??;
        Some(Type::Scalar(Scalar::Enum(enumeration)))
    }

    fn variable(&mut self, expr: &Expr) -> Node {
        if let ExprKind::Index(_, indices) = &expr.kind {
            indices.iter().for_each(|index| _ = self.value(index));
        }
        let (project, pou) = (self.project, self.context.pou);
        let meaning = self.scope.resolve(self.context, expr);
        let ty = meaning.ty.clone();
        let in_question = |variable: &Variable| {
            variable.ty.kind == TypeKind::Missing || matches!(ty, Some(Type::Scalar(Scalar::Elementary(_))))
        };
        let subject = meaning.exact_place().and_then(|place| match (place.root, &place.steps[..]) {
            (Root::Undeclared(_, name), []) => Some(Subject::Undeclared(name)),
            (Root::Undeclared(_, list), [Step::Member(name)]) => {
                Some(Subject::Undeclared(format!("{list}.{name}").into()))
            }
            (Root::Variable(owner, index), []) if in_question(&project[owner].variables[index]) => {
                Some(Subject::Variable(owner, index))
            }
            (Root::Global(id), []) if in_question(&project[id].variable) => Some(Subject::Global(id)),
            _ => None,
        });
        match (subject, ty.or_else(|| self.enumeration_of(expr)), &expr.kind) {
            (Some(subject), ty, _) => self.subject(subject, ty.map_or(Sort::Unknown, Sort::Typed), expr.span),
            (None, Some(ty), _) => self.node(Sort::Typed(ty)),
            (None, None, ExprKind::Name(name)) if project[pou].name.name == *name => {
                self.result(Callee::Pou(pou), expr.span)
            }
            (None, None, _) => self.unknown(),
        }
    }

    /// The current result at their end.
    pub fn instructions(&mut self, instructions: &[Instruction]) -> Node {
        let mut current = self.unknown();
        for Instruction { kind, span, .. } in instructions {
            let span = *span;
            match kind {
                InstructionKind::Load { operand, .. } => current = self.value(operand),
                InstructionKind::Store { target, .. } => {
                    let target = self.value(target);
                    self.link(target, current, span);
                }
                InstructionKind::Set(target) | InstructionKind::Reset(target) => {
                    self.require(current, Elementary::Bool, span);
                    if !matches!(self.scope.resolve(self.context, target).ty, Some(Type::Instance(_))) {
                        self.condition(target);
                    }
                }
                InstructionKind::Apply { operator, operand, .. } => {
                    let operand = self.value(operand);
                    current = self.operate(*operator, current, operand, span);
                }
                InstructionKind::Nested { operator, inner, .. } => {
                    let operand = self.instructions(inner);
                    current = self.operate(*operator, current, operand, span);
                }
                InstructionKind::Function { name, operands } => {
                    let callee = self.function(name);
                    self.pass(callee, Pin::At(0), current, span);
                    for (position, operand) in (1..).zip(operands) {
                        let value = self.value(operand);
                        self.pass(callee, Pin::At(position), value, operand.span);
                    }
                    current = self.result(callee, span);
                }
                InstructionKind::FormalFunction(call) => {
                    let callee = self.call(call);
                    current = self.result(callee, span);
                }
                InstructionKind::Drive { pin, instance } => {
                    let callee = self.callee(instance);
                    self.pass(callee, Pin::Named(&pin.name), current, span);
                }
                InstructionKind::Call { when, .. }
                | InstructionKind::Jump { when, .. }
                | InstructionKind::Return { when } => {
                    if *when != When::Always {
                        self.require(current, Elementary::Bool, span);
                    }
                    if let InstructionKind::Call { call, .. } = kind {
                        self.call(call);
                    }
                }
                InstructionKind::Label(_) => current = self.unknown(),
                InstructionKind::Not => {}
            }
        }
        current
    }

    pub fn result(&mut self, callee: Callee, span: Span) -> Node {
        match callee {
            Callee::Pou(pou) if let Some(result) = &self.project[pou].result => {
                self.node(Sort::Required(self.project.resolve_type(Some(pou), result).ty))
            }
            _ => self.pin(callee, Pin::Named(&RESULT.into()), Section::Output, span),
        }
    }
}
