//! What the rest of a project passes to a POU.

use crate::project::{PouId, Project};
use crate::syntax::{
    Argument, Block, Body, Call, Diagram, ElementKind, Expr, ExprKind, Logic, Name, Node, Pou, Section,
    TypeKind, UnaryOp,
};

/// Whether the POU is called, and each call gives this input a literal.
pub fn always_pass_a_literal(project: &Project, pou: PouId, input: &str) -> bool {
    let callee = &project[pou];
    let mut inputs =
        callee.variables.iter().filter(|it| matches!(it.section, Section::Input | Section::InOut));
    let Some(position) = inputs.position(|it| it.name.name.is(input)) else { return false };
    let mut passed = Vec::new();
    for caller in project.pous().map(|id| &project[id]) {
        caller.walk(&mut |node| match node {
            Node::Call(call) if calls(caller, call, &callee.name.name) => {
                passed.push(argument(call, input, position).is_some_and(is_literal));
            }
            Node::Body(Body { logic: Logic::Diagram(diagram), .. }) => {
                let blocks = diagram.elements.iter().filter_map(|element| match &element.kind {
                    ElementKind::Block(block) if block.type_name.name == callee.name.name => Some(block),
                    _ => None,
                });
                passed.extend(blocks.map(|block| pin(diagram, block, input).is_some_and(is_literal)));
            }
            _ => {}
        });
    }
    !passed.is_empty() && passed.into_iter().all(|is_literal| is_literal)
}

fn calls(caller: &Pou, call: &Call, callee: &Name) -> bool {
    let ExprKind::Name(name) = &call.callee.kind else { return false };
    let instance = caller.variable(name).map(|it| &it.ty.kind);
    name == callee || matches!(instance, Some(TypeKind::Named(ty)) if ty == callee)
}

fn argument<'a>(call: &'a Call, input: &str, position: usize) -> Option<&'a Expr> {
    call.arguments.iter().enumerate().find_map(|(at, argument)| match argument {
        Argument::Positional(value) if at == position => Some(value),
        Argument::Input { pin, value } if pin.name.is(input) => Some(value),
        _ => None,
    })
}

fn pin<'a>(diagram: &'a Diagram, block: &'a Block, input: &str) -> Option<&'a Expr> {
    let point = &block.inputs.iter().find(|pin| pin.name.name.is(input))?.input;
    let [wire] = &point.wires[..] else { return point.value.as_ref() };
    match &diagram.elements.iter().find(|element| element.id == wire.source)?.kind {
        ElementKind::Read { value, .. } => Some(value),
        _ => None,
    }
}

fn is_literal(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Unary(UnaryOp::Neg, inner) => is_literal(inner),
        kind => matches!(kind, ExprKind::Literal(_)),
    }
}
