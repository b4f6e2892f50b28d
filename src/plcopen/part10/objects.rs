//! One object of a diagram to what it means. Its wires still hold the ids of output points.

use super::{single_body, xsi_type};
use crate::diagnostic::Diagnostic;
use crate::plcopen::attributes::{
    bad_value, child_point, content, edge, flag, ident, ident_or_empty, malformed, missing, number, only,
    only_modifiers, point, required_child, storage, trimmed_text, unknown, unsupported, vendor,
};
use crate::plcopen::text::{self, Role, attribute_expression, expression, required_expression};
use crate::syntax::{
    Action, Argument, Association, BinaryOp, Block, Call, Condition, ElementKind, Expr, ExprKind, Ident,
    Input, InputPin, LocalId, Modifiers, OutputPin, Qualifier, Wire,
};
use crate::xml::Node;

pub fn read(node: Node) -> Result<ElementKind, Diagnostic> {
    if !matches!(node.name(), "CommonObject" | "FbdObject" | "LdObject" | "SfcObject") {
        return Err(unknown(node));
    }
    let expr = |attribute| required_expression(node, attribute);
    let junction = |simultaneous| input(node).map(|input| ElementKind::Junction { simultaneous, input });
    let kind = match xsi_type(node).as_str() {
        "Comment" => ElementKind::Comment(node.child("Content").and_then(trimmed_text).unwrap_or_default()),
        "Connector" => ElementKind::Connector { name: ident(node, "label")?.name, input: input(node)? },
        "Continuation" => ElementKind::Continuation(ident(node, "label")?.name),
        "Block" => ElementKind::Block(block(node)?),
        "DataSource" => ElementKind::Read { value: source_value(node)?, modifiers: modifiers(node)? },
        "DataSink" => ElementKind::Write { target: expr("identifier")?, input: modified(node)?, coil: false },
        "Unconnected" => ElementKind::ReadWrite {
            target: expr("complexIdentifier")?,
            input: input(node)?,
            output: Modifiers::default(),
        },
        "Jump" => ElementKind::Jump { label: ident(node, "targetNetworkLabel")?, input: modified(node)? },
        "Return" => ElementKind::Return(modified(node)?),
        "LeftPowerRail" => ElementKind::LeftRail,
        "RightPowerRail" => ElementKind::RightRail(input(node)?),
        "Coil" => ElementKind::Write { target: expr("operand")?, input: modified(node)?, coil: true },
        "Contact" => {
            ElementKind::Contact { value: expr("operand")?, modifiers: modifiers(node)?, input: input(node)? }
        }
        "CompareContact" => ElementKind::Contact {
            value: comparison(node)?,
            modifiers: modifiers(node)?,
            input: input(node)?,
        },
        "Step" => ElementKind::Step {
            name: ident(node, "name")?,
            initial: flag(node, "initialStep")?,
            input: input(node)?,
        },
        "Transition" => ElementKind::Transition {
            name: None,
            condition: condition(node)?,
            negated: false,
            priority: None,
            input: input(node)?,
        },
        "ActionBlocks" => ElementKind::Actions {
            actions: node.children_named("ActionBlock").map(association).collect::<Result<_, _>>()?,
            input: input(node)?,
        },
        "SelectionDivergence" | "SelectionConvergence" => junction(false)?,
        "SimultaneousDivergence" | "SimultaneousConvergence" => junction(true)?,
        other => return Err(unsupported(node, format!("`{other}` is not a known kind of diagram object"))),
    };
    refuse_strays(node, &kind)?;
    Ok(kind)
}

const MODIFIERS: [&str; 3] = ["negated", "edge", "latch"];

/// Refuses the children and modifiers of an object that reading it as `kind` has left unread.
fn refuse_strays(node: Node, kind: &ElementKind) -> Result<(), Diagnostic> {
    const OUT: &str = "ConnectionPointOut";
    const IN: &str = "ConnectionPointIn";
    let (children, modifiers): (&[&str], &[&str]) = match kind {
        ElementKind::Comment(_) => return Ok(()),
        ElementKind::Block(_) => (&["InputVariables", "InOutVariables", "OutputVariables"], &[]),
        ElementKind::Read { .. } => (&[OUT], &["negated", "edge"]),
        ElementKind::Contact { .. } => (&[IN, OUT, "Type"], &["negated", "edge"]),
        ElementKind::Write { .. } | ElementKind::Jump { .. } | ElementKind::Return(_) => {
            (&[IN, OUT], &MODIFIERS)
        }
        ElementKind::LeftRail | ElementKind::Continuation(_) => (&[OUT], &[]),
        ElementKind::Step { .. } => (&[IN, OUT, "ConnectionPointOutAction"], &[]),
        ElementKind::Transition { .. } => (&[IN, OUT, "Condition"], &[]),
        ElementKind::Actions { .. } => (&[IN, "ActionBlock"], &[]),
        _ => (&[IN, OUT], &[]),
    };
    only(node, children)?;
    only_modifiers(node, modifiers)
}

fn modifiers(node: Node) -> Result<Modifiers, Diagnostic> {
    Ok(Modifiers {
        negated: flag(node, "negated")?,
        edge: edge(node, "edge")?,
        storage: storage(node, "latch")?,
    })
}

fn modified(node: Node) -> Result<Input, Diagnostic> {
    Ok(Input { modifiers: modifiers(node)?, ..input(node)? })
}

fn input(node: Node) -> Result<Input, Diagnostic> {
    let mut input = Input::default();
    for connection in node.children_named("ConnectionPointIn").flat_map(content) {
        match connection.name() {
            "Connection" => input.wires.push(Wire {
                source: LocalId(point_id(connection)?),
                pin: None,
                path: connection.children_named("RelPosition").map(point).collect::<Result<_, _>>()?,
                span: connection.span(),
            }),
            "FeedbackConnection" if input.value.is_none() => input.value = Some(feedback(connection)?.1),
            _ => return Err(unknown(connection)),
        }
    }
    if input.value.is_some() && !input.wires.is_empty() {
        return Err(unsupported(node, "a feedback connection cannot share its input with other wires"));
    }
    Ok(input)
}

fn point_id(connection: Node) -> Result<u64, Diagnostic> {
    number(connection, "refConnectionPointOutId")?
        .ok_or_else(|| missing(connection, "refConnectionPointOutId"))
}

/// The point that a feedback connection comes from, and the variable that it goes through.
pub fn feedback(connection: Node) -> Result<(u64, Expr), Diagnostic> {
    Ok((point_id(connection)?, required_expression(connection, "feedbackVariable")?))
}

/// B&R marks a box that yields the address of its variable.
fn source_value(node: Node) -> Result<Expr, Diagnostic> {
    let value = required_expression(node, "identifier")?;
    if !vendor(node, "AddressValue").map_or(Ok(false), |mark| flag(mark, "value"))? {
        return Ok(value);
    }
    let span = value.span;
    let call = Call {
        callee: text::variable(&Ident::new("ADR", span)),
        arguments: vec![Argument::Positional(value)],
    };
    Ok(Expr { kind: ExprKind::Call(Box::new(call)), span })
}

fn comparison(node: Node) -> Result<Expr, Diagnostic> {
    let operator = match node.attribute("compareOperator").unwrap_or_default().trim() {
        ">" => BinaryOp::Gt,
        ">=" => BinaryOp::Ge,
        "=" => BinaryOp::Eq,
        "<=" => BinaryOp::Le,
        "<" => BinaryOp::Lt,
        "<>" => BinaryOp::Ne,
        _ => return Err(bad_value(node, "compareOperator", "one of > >= = <= < <>")),
    };
    let operand = |attribute| required_expression(node, attribute).map(Box::new);
    Ok(Expr {
        kind: ExprKind::Binary(operator, operand("operand1")?, operand("operand2")?),
        span: node.span(),
    })
}

fn block(node: Node) -> Result<Block, Diagnostic> {
    let offset =
        |pin: Node, side| pin.child(side).map_or(Ok(None), |point| child_point(point, "RelPosition"));
    let name = |pin| ident_or_empty(pin, "parameterName");
    let input_pin = |pin| {
        only(pin, &["ConnectionPointIn", "ConnectionPointOut"])?;
        only_modifiers(pin, &MODIFIERS)?;
        Ok(InputPin { name: name(pin), input: modified(pin)?, offset: offset(pin, "ConnectionPointIn")? })
    };
    let output_pin = |pin| {
        only(pin, &["ConnectionPointOut"])?;
        only_modifiers(pin, &MODIFIERS)?;
        Ok(OutputPin {
            name: name(pin),
            modifiers: modifiers(pin)?,
            target: None,
            offset: offset(pin, "ConnectionPointOut")?,
        })
    };
    let pins = |list| node.children_named(list).flat_map(content);
    let mut block = Block {
        type_name: ident(node, "typeName")?,
        instance: attribute_expression(node, "instanceName")?,
        inputs: pins("InputVariables").map(input_pin).collect::<Result<_, Diagnostic>>()?,
        in_outs: pins("InOutVariables").map(input_pin).collect::<Result<_, Diagnostic>>()?,
        outputs: pins("OutputVariables").map(output_pin).collect::<Result<_, Diagnostic>>()?,
    };
    // B&R's Compute box passes the value of an expression on, as MOVE does.
    if let Some(formula) = vendor(node, "ComputeBlock") {
        let value = Some(expression(&formula.text())?.ok_or_else(|| missing(formula, "expression"))?);
        let name = Ident::new("IN", formula.span());
        block.type_name.name = "MOVE".into();
        block.inputs.push(InputPin { name, input: Input { value, ..Input::default() }, offset: None });
    }
    Ok(block)
}

pub fn graphical_predicate(transition: Node<'_>) -> Option<Node<'_>> {
    transition.child("Condition")?.child("GraphicalPredicate")
}

fn condition(transition: Node) -> Result<Condition, Diagnostic> {
    let form = content(required_child(transition, "Condition")?)
        .next()
        .ok_or_else(|| missing(transition, "Condition"))?;
    match form.name() {
        "Reference" => Ok(text::named_condition(required_expression(form, "name")?)),
        "TextualPredicate" => Ok(text::inline_condition(single_body(form, Role::Logic), None)),
        "GraphicalPredicate" => match input(form)? {
            wired if wired.wires.is_empty() => Err(missing(form, "Connection")),
            wired => Ok(Condition::Wired(wired)),
        },
        _ => Err(unknown(form)),
    }
}

fn association(node: Node) -> Result<Association, Diagnostic> {
    let forms: Vec<Node> = content(node).filter(|child| child.name() != "ActionQualifier").collect();
    let action = match forms[..] {
        [form] if form.name() == "Inline" => text::inline_action(single_body(form, Role::Logic)),
        [form] if matches!(form.name(), "ReferenceName" | "ComplexOperand") => {
            Action::Named(expression(&form.text())?.ok_or_else(|| missing(form, "name"))?)
        }
        _ => return Err(malformed(node, "an action needs either a name or a body")),
    };
    let (qualifier, duration) = match node.child("ActionQualifier") {
        Some(holder) => (text::qualifier(holder)?, text::duration(holder)?),
        None => (Qualifier::N, None),
    };
    Ok(Association { qualifier, duration, action, span: node.span() })
}
