//! What the rest of a project passes to a POU.

use crate::project::{PouId, Project};
use crate::syntax::{
    Argument, Block, Body, Call, Diagram, ElementKind, Expr, ExprKind, Logic, Node, Pou, PouKind, Section,
    TypeKind, UnaryOp,
};

/// What each call gives this input, if there are calls and all of them give a literal.
pub fn literals<'a>(project: &'a Project, pou: PouId, input: &str) -> Option<Vec<&'a Expr>> {
    let callee = &project[pou];
    let mut inputs =
        callee.variables.iter().filter(|it| matches!(it.section, Section::Input | Section::InOut));
    let position = inputs.position(|it| it.name.name.is(input))?;
    let mut passed = Vec::new();
    for caller in project.pous().map(|id| &project[id]) {
        caller.walk(&mut |node| match node {
            Node::Call(call) if may_call(project, caller, call, callee) => {
                passed.push(argument(call, input, position));
            }
            Node::Expr(Expr { kind: ExprKind::Member(_, member), .. }) if member.name.is(input) => {
                passed.push(None)
            }
            Node::Body(Body { logic: Logic::Diagram(diagram), .. }) => {
                let blocks = diagram.elements.iter().filter_map(|element| match &element.kind {
                    ElementKind::Block(block) if block.type_name.name == callee.name.name => Some(block),
                    _ => None,
                });
                passed.extend(blocks.map(|block| pin(diagram, block, input)));
            }
            _ => {}
        });
    }
    let literals =
        passed.into_iter().map(|value| value.filter(|it| is_literal(it))).collect::<Option<Vec<_>>>();
    literals.filter(|all| !all.is_empty())
}

/// An instance in an array or a structure is taken to be of any type.
fn may_call(project: &Project, caller: &Pou, call: &Call, callee: &Pou) -> bool {
    let is_block = callee.kind == PouKind::FunctionBlock;
    let ExprKind::Name(name) = &call.callee.kind else { return is_block };
    let global = || project.globals().map(|id| &project[id].variable).find(|it| it.name.name == *name);
    let instance = caller.variable(name).or_else(global).map(|it| &it.ty.kind);
    *name == callee.name.name || matches!(instance, Some(TypeKind::Named(ty)) if *ty == callee.name.name)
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
