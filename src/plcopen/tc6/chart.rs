//! The elements of SFC. Macro steps are replaced by what they hold.

use rustc_hash::{FxHashMap, FxHashSet};

use super::diagram::SpareIds;
use super::pins::{input, refuse_strays};
use super::{Dialect, body};
use crate::diagnostic::Diagnostic;
use crate::plcopen::attributes::{
    content, flag, ident, malformed, missing, number, only, required_child, unknown, unsupported, word,
};
use crate::plcopen::text::{self, Role};
use crate::plcopen::wiring::{element, wires_mut};
use crate::syntax::{Action, Association, Body, Condition, Element, ElementKind, Input, LocalId, Logic};
use crate::xml::Node;

/// `None` for an element that does not belong to SFC.
pub fn read(node: Node, dialect: Dialect) -> Result<Option<ElementKind>, Diagnostic> {
    let junction = |simultaneous| input(node).map(|input| ElementKind::Junction { simultaneous, input });
    let (kind, own_child) = match node.name() {
        "step" => {
            let (name, initial) = (ident(node, "name")?, flag(node, "initialStep")?);
            (ElementKind::Step { name, initial, input: input(node)? }, "connectionPointOutAction")
        }
        "transition" => (transition(node, dialect)?, "condition"),
        "actionBlock" => {
            let actions = node.children_named("action").map(|action| association(action, dialect));
            (
                ElementKind::Actions { actions: actions.collect::<Result<_, _>>()?, input: input(node)? },
                "action",
            )
        }
        "jumpStep" => (ElementKind::JumpStep { target: ident(node, "targetName")?, input: input(node)? }, ""),
        "selectionDivergence" | "selectionConvergence" => (junction(false)?, ""),
        "simultaneousDivergence" | "simultaneousConvergence" => (junction(true)?, ""),
        _ => return Ok(None),
    };
    only(node, &["connectionPointIn", "connectionPointOut", "connection", own_child])?;
    refuse_strays(node, &[], true)?;
    Ok(Some(kind))
}

fn transition(node: Node, dialect: Dialect) -> Result<ElementKind, Diagnostic> {
    let holder = required_child(node, "condition")?;
    let form = content(holder).next().ok_or_else(|| missing(node, "condition"))?;
    let mut name = None;
    let condition = match form.name() {
        "reference" => text::named_condition(text::required_expression(form, "name")?),
        "inline" => {
            name = word(form, "name");
            text::inline_condition(inline_body(form, dialect), name.clone())
        }
        "connectionPointIn" | "connection" => match input(holder)? {
            wired if wired.is_open() => return Err(missing(node, "condition")),
            wired => Condition::Wired(wired),
        },
        _ => return Err(unknown(form)),
    };
    only(holder, &[form.name()])?;
    refuse_strays(holder, &["negated"], true)?;
    if let Some(second) = node
        .children_named("condition")
        .nth(1)
        .or(content(holder).nth(1).filter(|_| form.name() != "connection"))
    {
        return Err(malformed(second, "a transition has only one condition"));
    }
    let (negated, priority) = (flag(holder, "negated")?, number(node, "priority")?);
    Ok(ElementKind::Transition { name, condition, negated, priority, input: input(node)? })
}

fn inline_body(node: Node, dialect: Dialect) -> Body {
    body::single(body::read(node, dialect, Role::Logic), node)
}

fn association(node: Node, dialect: Dialect) -> Result<Association, Diagnostic> {
    only(node, &["reference", "inline", "connectionPointOut"])?;
    let action = match (node.child("reference"), node.child("inline")) {
        (Some(reference), None) => Action::Named(text::required_expression(reference, "name")?),
        (None, Some(inline)) => text::inline_action(inline_body(inline, dialect)),
        _ => return Err(malformed(node, "an action needs either a name or a body")),
    };
    Ok(Association {
        qualifier: text::qualifier(node)?,
        duration: text::duration(node)?,
        action,
        span: node.span(),
    })
}

/// Version 1 lets an action block hang on another. All of them belong to the step at the head.
pub fn unchain_action_blocks(elements: &mut [Element]) {
    let mut heads = FxHashMap::default();
    for element in elements {
        if let ElementKind::Actions { input, .. } = &mut element.kind
            && let [wire] = &mut input.wires[..]
        {
            wire.source = heads.get(&wire.source).copied().unwrap_or(wire.source);
            heads.insert(element.id, wire.source);
        }
    }
}

pub fn expand_macro_steps(
    elements: &mut Vec<Element>,
    macro_steps: &[(LocalId, Node)],
    dialect: Dialect,
    spare: &mut SpareIds,
) {
    for &(id, node) in macro_steps {
        match macro_step(id, node, dialect, spare) {
            Ok(inner) => elements.extend(inner),
            Err(problem) => elements.push(element(id, ElementKind::Unreadable(problem), node.span())),
        }
    }
}

/// The chart inside, under new ids. Its first step takes the macro step's input, and its last step the id.
fn macro_step(
    id: LocalId,
    node: Node,
    dialect: Dialect,
    spare: &mut SpareIds,
) -> Result<Vec<Element>, Diagnostic> {
    only(node, &["connectionPointIn", "connectionPointOut", "connection", "body"])?;
    let mut inner = match inline_body(required_child(node, "body")?, dialect).logic {
        Logic::Diagram(diagram) => diagram.elements,
        Logic::Unreadable(problems) => return Err(text::first_problem(problems, node)),
        _ => return Err(unsupported(node, "the body of a macro step must be SFC")),
    };
    let leads_on =
        |kind: &ElementKind| matches!(kind, ElementKind::Transition { .. } | ElementKind::Junction { .. });
    let followed: FxHashSet<LocalId> = inner
        .iter_mut()
        .filter(|element| leads_on(&element.kind))
        .flat_map(|element| wires_mut(&mut element.kind).map(|wire| wire.source))
        .collect();
    let only_step = |is_it: &dyn Fn(LocalId, &Input) -> bool| {
        let mut steps = inner.iter().enumerate().filter(
            |(_, element)| matches!(&element.kind, ElementKind::Step { input, .. } if is_it(element.id, input)),
        );
        steps.next().filter(|_| steps.next().is_none()).map(|(index, _)| index)
    };
    let (Some(first), Some(last)) =
        (only_step(&|_, input| input.is_open()), only_step(&|id, _| !followed.contains(&id)))
    else {
        return Err(unsupported(node, "a macro step must begin with one step and end with one step"));
    };
    let mut ids = FxHashMap::from_iter([(inner[last].id, id)]);
    let mut renumber = |old: &mut LocalId| *old = *ids.entry(*old).or_insert_with(|| spare.take());
    for element in &mut inner {
        renumber(&mut element.id);
        wires_mut(&mut element.kind).for_each(|wire| renumber(&mut wire.source));
    }
    if let ElementKind::Step { input: entry, initial, .. } = &mut inner[first].kind {
        *entry = input(node)?;
        *initial = false;
    }
    Ok(inner)
}
