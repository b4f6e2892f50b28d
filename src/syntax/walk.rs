//! Visits everything in a body, outer before inner, in the order of the file.

use super::{
    Action, Argument, Body, Call, Condition, Element, ElementKind, Expr, ExprKind, Input, Instruction,
    InstructionKind, Logic, Pou, Statement, StatementKind,
};

#[derive(Clone, Copy, Debug)]
pub enum Node<'a> {
    Body(&'a Body),
    Statement(&'a Statement),
    Instruction(&'a Instruction),
    Element(&'a Element),
    Call(&'a Call),
    Expr(&'a Expr),
}

impl Pou {
    /// Visits its bodies, actions, transitions and methods.
    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(Node<'a>)) {
        let bodies = self.bodies.iter().chain(&self.actions).chain(&self.transitions);
        bodies.for_each(|body| Node::Body(body).walk(visit));
        self.methods.iter().for_each(|method| method.walk(visit));
    }

    /// All that could not be read of its declarations, bodies and methods.
    #[cfg(test)]
    pub fn unread(&self) -> Vec<crate::diagnostic::Diagnostic> {
        let mut problems = self.problems.clone();
        problems.extend(self.methods.iter().flat_map(|method| method.problems.iter().cloned()));
        self.walk(&mut |node| match node {
            Node::Body(Body { logic: Logic::Unreadable(found), .. }) => problems.extend_from_slice(found),
            Node::Element(Element { kind: ElementKind::Unreadable(found), .. }) => {
                problems.push(found.clone())
            }
            _ => {}
        });
        problems
    }
}

impl ElementKind {
    /// Every point at which wires can enter, in pin order.
    pub fn inputs(&self) -> Vec<&Input> {
        match self {
            Self::Block(block) => block.inputs.iter().chain(&block.in_outs).map(|pin| &pin.input).collect(),
            Self::Transition { input, condition: Condition::Wired(condition), .. } => vec![input, condition],
            Self::Write { input, .. }
            | Self::ReadWrite { input, .. }
            | Self::Contact { input, .. }
            | Self::RightRail(input)
            | Self::Connector { input, .. }
            | Self::Execute { enable: input, .. }
            | Self::Jump { input, .. }
            | Self::Return(input)
            | Self::Step { input, .. }
            | Self::Transition { input, .. }
            | Self::Junction { input, .. }
            | Self::JumpStep { input, .. }
            | Self::Actions { input, .. } => vec![input],
            Self::Read { .. }
            | Self::LeftRail
            | Self::Continuation(_)
            | Self::Label(_)
            | Self::Comment(_)
            | Self::Unreadable(_) => Vec::new(),
        }
    }
}

impl<'a> Node<'a> {
    pub fn walk(self, visit: &mut dyn FnMut(Node<'a>)) {
        visit(self);
        self.children().into_iter().for_each(|child| child.walk(visit));
    }

    fn children(self) -> Vec<Self> {
        match self {
            Self::Body(body) => match &body.logic {
                Logic::Statements(statements) => block(statements).collect(),
                Logic::Instructions(instructions) => instructions.iter().map(Self::Instruction).collect(),
                Logic::Diagram(diagram) => diagram.elements.iter().map(Self::Element).collect(),
                Logic::Unreadable(_) => Vec::new(),
            },
            Self::Statement(statement) => in_statement(&statement.kind),
            Self::Instruction(instruction) => in_instruction(&instruction.kind),
            Self::Element(element) => {
                let values = element.kind.inputs().into_iter().flat_map(|input| &input.value);
                values.map(Self::Expr).chain(in_element(&element.kind)).collect()
            }
            Self::Call(call) => {
                let arguments = call.arguments.iter().map(|argument| match argument {
                    Argument::Positional(value)
                    | Argument::Input { value, .. }
                    | Argument::Output { target: value, .. } => value,
                });
                std::iter::once(&call.callee).chain(arguments).map(Self::Expr).collect()
            }
            Self::Expr(expr) => in_expression(&expr.kind),
        }
    }
}

fn block(statements: &[Statement]) -> impl Iterator<Item = Node<'_>> {
    statements.iter().map(Node::Statement)
}

fn headed<'a>(head: &'a Expr, statements: &'a [Statement]) -> impl Iterator<Item = Node<'a>> {
    std::iter::once(Node::Expr(head)).chain(block(statements))
}

fn in_statement(kind: &StatementKind) -> Vec<Node<'_>> {
    match kind {
        StatementKind::Assign { target, value, .. } => vec![Node::Expr(target), Node::Expr(value)],
        StatementKind::Call(call) => vec![Node::Call(call)],
        StatementKind::Evaluate(value) => vec![Node::Expr(value)],
        StatementKind::If { branches, otherwise } => {
            let branches = branches.iter().flat_map(|branch| headed(&branch.condition, &branch.body));
            branches.chain(block(otherwise)).collect()
        }
        StatementKind::Case { selector, arms, otherwise } => {
            let arms = arms.iter().flat_map(|arm| {
                let labels =
                    arm.labels.iter().flat_map(|label| std::iter::once(&label.low).chain(&label.high));
                labels.map(Node::Expr).chain(block(&arm.body))
            });
            std::iter::once(Node::Expr(selector)).chain(arms).chain(block(otherwise)).collect()
        }
        StatementKind::For(it) => {
            let head = [&it.counter, &it.from, &it.to].into_iter().chain(&it.step);
            head.map(Node::Expr).chain(block(&it.body)).collect()
        }
        StatementKind::While(branch) | StatementKind::Repeat(branch) => {
            headed(&branch.condition, &branch.body).collect()
        }
        StatementKind::Exit
        | StatementKind::Continue
        | StatementKind::Return
        | StatementKind::Label(_)
        | StatementKind::Jump(_)
        | StatementKind::Foreign => Vec::new(),
    }
}

fn in_instruction(kind: &InstructionKind) -> Vec<Node<'_>> {
    match kind {
        InstructionKind::Load { operand, .. }
        | InstructionKind::Store { target: operand, .. }
        | InstructionKind::Set(operand)
        | InstructionKind::Reset(operand)
        | InstructionKind::Apply { operand, .. }
        | InstructionKind::Drive { instance: operand, .. } => vec![Node::Expr(operand)],
        InstructionKind::Nested { inner, .. } => inner.iter().map(Node::Instruction).collect(),
        InstructionKind::Function { operands, .. } => operands.iter().map(Node::Expr).collect(),
        InstructionKind::FormalFunction(call) | InstructionKind::Call { call, .. } => vec![Node::Call(call)],
        InstructionKind::Label(_)
        | InstructionKind::Not
        | InstructionKind::Jump { .. }
        | InstructionKind::Return { .. } => Vec::new(),
    }
}

fn in_element(kind: &ElementKind) -> Vec<Node<'_>> {
    match kind {
        ElementKind::Block(block) => block
            .instance
            .iter()
            .chain(block.outputs.iter().flat_map(|pin| &pin.target))
            .map(Node::Expr)
            .collect(),
        ElementKind::Read { value, .. }
        | ElementKind::Contact { value, .. }
        | ElementKind::Write { target: value, .. }
        | ElementKind::ReadWrite { target: value, .. }
        | ElementKind::Transition { condition: Condition::Expression(value), .. } => vec![Node::Expr(value)],
        ElementKind::Transition { condition: Condition::Inline(body), .. } => vec![Node::Body(body)],
        ElementKind::Execute { statements, .. } => block(statements).collect(),
        ElementKind::Actions { actions, .. } => actions
            .iter()
            .flat_map(|association| {
                let action = match &association.action {
                    Action::Named(name) => Node::Expr(name),
                    Action::Inline(body) => Node::Body(body),
                };
                association.duration.iter().map(Node::Expr).chain([action])
            })
            .collect(),
        _ => Vec::new(),
    }
}

fn in_expression(kind: &ExprKind) -> Vec<Node<'_>> {
    match kind {
        ExprKind::Literal(_) | ExprKind::Name(_) | ExprKind::EnumValue { .. } | ExprKind::Address(_) => {
            Vec::new()
        }
        ExprKind::Member(of, _)
        | ExprKind::Part { of, .. }
        | ExprKind::Deref(of)
        | ExprKind::Unary(_, of) => {
            vec![Node::Expr(of)]
        }
        ExprKind::Index(of, indices) => std::iter::once(&**of).chain(indices).map(Node::Expr).collect(),
        ExprKind::Binary(_, left, right) | ExprKind::Assign(left, right) => {
            vec![Node::Expr(left), Node::Expr(right)]
        }
        ExprKind::Call(call) => vec![Node::Call(call)],
    }
}
