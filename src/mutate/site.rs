//! The places in a POU that can be edited. They are numbered in the order in which [`visit`] meets them.

use crate::diagnostic::Span;
use crate::ir::Locator;
use crate::syntax::{
    Action, Argument, BinaryOp, Body, Call, Condition, Diagram, ElementKind, Expr, ExprKind, Input,
    Instruction, InstructionKind, Logic, Name, Pou, Statement, StatementKind,
};

pub enum Site<'a> {
    Expr(&'a mut Expr, Role),
    Statement(&'a mut Statement),
    Instruction(&'a mut Instruction),
    Diagram(&'a mut Diagram),
}

/// What an expression is there for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Value,
    /// The whole condition of a branch or a loop.
    Condition,
    /// A value whose box, pin or line has a negation of its own.
    Marked,
    /// An operand of `AND`, `OR` or `XOR`.
    Mask,
    /// The operand of a `NOT`.
    Negated,
    Target,
}

/// The element that holds a site.
#[derive(Clone, Debug)]
pub struct Holder {
    pub body: Option<Name>,
    pub locator: Locator,
    pub span: Span,
}

pub fn visit(pou: &mut Pou, visit: &mut dyn FnMut(Site<'_>, &Holder)) {
    let holder = Holder { body: None, locator: Locator::Declaration, span: pou.name.span };
    let mut walker = Walker { holder, visit };
    for body in pou.bodies.iter_mut().chain(&mut pou.actions).chain(&mut pou.transitions) {
        walker.holder.body = None;
        walker.body(body);
    }
    for method in &mut pou.methods {
        walker.holder.body = Some(method.name.name.clone());
        method.bodies.iter_mut().for_each(|body| walker.body(body));
    }
}

struct Walker<'v> {
    holder: Holder,
    visit: &'v mut dyn FnMut(Site<'_>, &Holder),
}

impl Walker<'_> {
    fn at(&mut self, locator: Locator, span: Span) {
        (self.holder.locator, self.holder.span) = (locator, span);
    }

    fn body(&mut self, body: &mut Body) {
        let outer = self.holder.clone();
        self.holder.body = body.name.clone().or(outer.body.clone());
        match &mut body.logic {
            Logic::Statements(statements) => self.statements(statements),
            Logic::Instructions(lines) => self.instructions(lines),
            Logic::Diagram(diagram) => {
                (self.visit)(Site::Diagram(diagram), &self.holder);
                for element in &mut diagram.elements {
                    self.at(Locator::LocalId(element.id), element.span);
                    self.element(&mut element.kind);
                }
            }
            Logic::Unreadable(_) => {}
        }
        self.holder = outer;
    }

    fn input(&mut self, input: &mut Input) {
        input.value.iter_mut().for_each(|value| self.expr(value, Role::Marked));
    }

    fn element(&mut self, kind: &mut ElementKind) {
        match kind {
            ElementKind::Block(block) => {
                block.inputs.iter_mut().for_each(|pin| self.input(&mut pin.input));
                block
                    .outputs
                    .iter_mut()
                    .flat_map(|pin| &mut pin.target)
                    .for_each(|it| self.expr(it, Role::Target));
            }
            ElementKind::Read { value, .. }
            | ElementKind::Contact { value, .. }
            | ElementKind::Transition { condition: Condition::Expression(value), .. } => {
                self.expr(value, Role::Marked)
            }
            ElementKind::Write { target, input, .. } | ElementKind::ReadWrite { target, input, .. } => {
                self.input(input);
                self.expr(target, Role::Target);
            }
            ElementKind::Execute { statements, .. } => self.statements(statements),
            ElementKind::Transition { condition: Condition::Inline(body), .. } => self.body(body),
            ElementKind::Actions { actions, .. } => {
                for association in actions {
                    association.duration.iter_mut().for_each(|duration| self.expr(duration, Role::Value));
                    match &mut association.action {
                        Action::Named(name) => self.expr(name, Role::Target),
                        Action::Inline(body) => self.body(body),
                    }
                }
            }
            _ => {}
        }
    }

    fn statements(&mut self, statements: &mut [Statement]) {
        for statement in statements {
            self.at(Locator::Line(statement.line), statement.span);
            (self.visit)(Site::Statement(statement), &self.holder);
            self.statement(&mut statement.kind);
        }
    }

    fn statement(&mut self, kind: &mut StatementKind) {
        let branches = match kind {
            StatementKind::If { branches, .. } => branches.as_mut_slice(),
            StatementKind::While(branch) | StatementKind::Repeat(branch) => std::slice::from_mut(branch),
            _ => &mut [],
        };
        for branch in branches {
            self.at(Locator::Line(branch.line), branch.condition.span);
            self.expr(&mut branch.condition, Role::Condition);
            self.statements(&mut branch.body);
        }
        match kind {
            StatementKind::Assign { target, value, .. } => {
                self.expr(target, Role::Target);
                self.expr(value, Role::Value);
            }
            StatementKind::Call(call) => self.call(call),
            StatementKind::If { otherwise, .. } => self.statements(otherwise),
            StatementKind::Case { selector, arms, otherwise } => {
                self.expr(selector, Role::Value);
                for arm in arms {
                    arm.labels
                        .first()
                        .into_iter()
                        .for_each(|first| self.at(Locator::Line(arm.line), first.low.span));
                    let bounds = arm
                        .labels
                        .iter_mut()
                        .flat_map(|label| std::iter::once(&mut label.low).chain(&mut label.high));
                    bounds.for_each(|bound| self.expr(bound, Role::Value));
                    self.statements(&mut arm.body);
                }
                self.statements(otherwise);
            }
            StatementKind::For(head) => {
                let bounds = [&mut head.from, &mut head.to].into_iter().chain(&mut head.step);
                bounds.for_each(|bound| self.expr(bound, Role::Value));
                self.statements(&mut head.body);
            }
            _ => {}
        }
    }

    fn instructions(&mut self, lines: &mut [Instruction]) {
        for line in lines {
            self.at(Locator::Line(line.line), line.span);
            (self.visit)(Site::Instruction(line), &self.holder);
            match &mut line.kind {
                InstructionKind::Load { operand, .. } | InstructionKind::Apply { operand, .. } => {
                    self.expr(operand, Role::Marked);
                }
                InstructionKind::Store { target, .. }
                | InstructionKind::Set(target)
                | InstructionKind::Reset(target) => {
                    self.expr(target, Role::Target);
                }
                InstructionKind::Nested { inner, .. } => self.instructions(inner),
                InstructionKind::Function { operands, .. } => {
                    operands.iter_mut().for_each(|it| self.expr(it, Role::Value))
                }
                InstructionKind::FormalFunction(call) | InstructionKind::Call { call, .. } => self.call(call),
                _ => {}
            }
        }
    }

    fn call(&mut self, call: &mut Call) {
        for argument in &mut call.arguments {
            match argument {
                Argument::Positional(value) | Argument::Input { value, .. } => self.expr(value, Role::Value),
                Argument::Output { target, .. } => self.expr(target, Role::Target),
            }
        }
    }

    fn expr(&mut self, expr: &mut Expr, role: Role) {
        (self.visit)(Site::Expr(expr, role), &self.holder);
        match &mut expr.kind {
            ExprKind::Unary(_, operand) => self.expr(operand, Role::Negated),
            ExprKind::Binary(operator, left, right) => {
                let masks = matches!(operator, BinaryOp::And | BinaryOp::Or | BinaryOp::Xor);
                [left, right]
                    .into_iter()
                    .for_each(|it| self.expr(it, if masks { Role::Mask } else { Role::Value }));
            }
            ExprKind::Index(_, indices) => indices.iter_mut().for_each(|index| self.expr(index, Role::Value)),
            ExprKind::Call(call) => self.call(call),
            ExprKind::Assign(target, value) => {
                self.expr(target, Role::Target);
                self.expr(value, Role::Value);
            }
            _ => {}
        }
    }
}
