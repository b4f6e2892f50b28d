//! Small files in each dialect, checked against outlines that were worked out by hand.

mod codesys;
mod common;
mod kw;
mod others;
mod refusals;

use itertools::Itertools;

use crate::diagnostic::Sources;
use crate::syntax::{
    Action, Body, Condition, Element, ElementKind, Input, Logic, Modifiers, Pou, Statement, StatementKind,
    Unit, Variable,
};

fn unit(xml: &str) -> Unit {
    super::read(&Sources::default().add("Cyclic.xml", xml)).unwrap()
}

/// The first POU of a file in which nothing is refused.
#[track_caller]
fn pou(xml: &str) -> Pou {
    let mut unit = unit(xml);
    assert_eq!((unit.problems, unit.pous[0].unread()), (vec![], vec![]));
    unit.pous.swap_remove(0)
}

fn program(contents: &str) -> String {
    format!("<pou name='P' pouType='program'>{contents}</pou>")
}

fn with_body(body: &str) -> String {
    program(&format!("<body>{body}</body>"))
}

fn variable(name: &str, ty: &str) -> String {
    format!("<variable name='{name}'><type>{ty}</type></variable>")
}

fn source(id: u64, expression: &str) -> String {
    format!(
        "<inVariable localId='{id}'><connectionPointOut/><expression>{expression}</expression></inVariable>"
    )
}

/// `from` lists wires such as `1` or `3.OUT`.
fn point(from: &str) -> String {
    let wires = from.split_whitespace().map(|wire| match wire.split_once('.') {
        Some((id, pin)) => format!("<connection refLocalId='{id}' formalParameter='{pin}'/>"),
        None => format!("<connection refLocalId='{wire}'/>"),
    });
    format!("<connectionPointIn>{}</connectionPointIn>", wires.format(""))
}

fn sink(id: u64, from: &str, name: &str) -> String {
    format!("<outVariable localId='{id}'>{}<expression>{name}</expression></outVariable>", point(from))
}

fn declarations(variables: &[Variable]) -> String {
    variables.iter().map(|one| format!("{:?} {}: {}", one.section, one.name, one.ty)).join("; ")
}

fn marks(modifiers: Modifiers) -> String {
    let edge = modifiers.edge.map(|edge| format!("{edge:?}:"));
    let storage = modifiers.storage.map(|storage| format!("{storage:?}:"));
    [modifiers.negated.then(|| "!".to_owned()), edge, storage].into_iter().flatten().collect()
}

fn wires(input: &Input) -> String {
    let wires = input.wires.iter().map(|wire| match &wire.pin {
        Some(pin) => format!("{}.{pin}", wire.source.0),
        None => wire.source.0.to_string(),
    });
    marks(input.modifiers) + &wires.chain(input.value.iter().map(ToString::to_string)).join("|")
}

fn statements(statements: &[Statement]) -> String {
    let one = |statement: &Statement| match &statement.kind {
        StatementKind::Assign { target, value, .. } => format!("{}: {target} := {value}", statement.line),
        StatementKind::Foreign => format!("{}: foreign", statement.line),
        other => panic!("{other:?}"),
    };
    statements.iter().map(one).join(", ")
}

fn element(element: &Element) -> String {
    let text = match &element.kind {
        ElementKind::Block(block) => {
            let inputs = block
                .inputs
                .iter()
                .chain(&block.in_outs)
                .map(|pin| format!("{}={}", pin.name, wires(&pin.input)));
            let outputs = block.outputs.iter().map(|pin| {
                let target = pin.target.iter().map(|target| format!("=>{target}")).join("");
                format!("{}{}{target}", marks(pin.modifiers), pin.name)
            });
            let instance = block.instance.iter().map(|instance| format!("{instance}:")).join("");
            format!("{instance}{}({} / {})", block.type_name, inputs.format(" "), outputs.format(" "))
        }
        ElementKind::Read { value, modifiers } => format!("{}{value}", marks(*modifiers)),
        ElementKind::Write { target, input, .. } => format!("{target}<{}", wires(input)),
        ElementKind::ReadWrite { target, input, output } => {
            format!("{}{target}<>{}", marks(*output), wires(input))
        }
        ElementKind::Contact { value, modifiers, input } => {
            format!("[{}{value}]<{}", marks(*modifiers), wires(input))
        }
        ElementKind::LeftRail => "rail".to_owned(),
        ElementKind::RightRail(input) => format!("rail<{}", wires(input)),
        ElementKind::Connector { name, input } => format!(">{name}<{}", wires(input)),
        ElementKind::Continuation(name) => format!(">{name}>"),
        ElementKind::Execute { statements: inner, enable } => {
            format!("{{{}}}<{}", statements(inner), wires(enable))
        }
        ElementKind::Label(name) => format!("{name}:"),
        ElementKind::Jump { label, input } => format!("jump {label}<{}", wires(input)),
        ElementKind::Return(input) => format!("return<{}", wires(input)),
        ElementKind::Comment(text) => format!("({text})"),
        ElementKind::Step { name, initial, input } => {
            format!("{}step {name}<{}", if *initial { "first " } else { "" }, wires(input))
        }
        ElementKind::Transition { condition, negated, input, .. } => {
            let condition = match condition {
                Condition::Expression(value) => value.to_string(),
                Condition::Named(name) => format!("named {name}"),
                Condition::Wired(input) => format!("wire {}", wires(input)),
                Condition::Inline(body) => outline(body),
            };
            format!("{} {condition}<{}", if *negated { "unless" } else { "when" }, wires(input))
        }
        ElementKind::Junction { simultaneous, input } => {
            format!("{}<{}", if *simultaneous { "==" } else { "--" }, wires(input))
        }
        ElementKind::JumpStep { target, input } => format!("goto {target}<{}", wires(input)),
        ElementKind::Actions { actions, input } => {
            let actions = actions.iter().map(|one| {
                let duration = one.duration.iter().map(|duration| format!(" {duration}")).join("");
                match &one.action {
                    Action::Named(name) => format!("{:?}{duration} {name}", one.qualifier),
                    Action::Inline(body) => format!("{:?}{duration} {{{}}}", one.qualifier, outline(body)),
                }
            });
            format!("do {}<{}", actions.format(", "), wires(input))
        }
        ElementKind::Unreadable(problem) => format!("refused: {}", problem.message),
    };
    format!("{} {text}", element.id.0)
}

fn outline(body: &Body) -> String {
    match &body.logic {
        Logic::Statements(list) => statements(list),
        Logic::Instructions(list) => format!("{} instructions", list.len()),
        Logic::Diagram(diagram) => diagram.elements.iter().map(element).join("; "),
        Logic::Unreadable(problems) => format!("refused: {}", problems[0].message),
    }
}

fn elements(body: &Body) -> &[Element] {
    let Logic::Diagram(diagram) = &body.logic else { panic!("{body:?}") };
    &diagram.elements
}

/// `expected` outlines the bodies of the file's first POU, with `//` between them.
#[track_caller]
fn check(xml: &str, expected: &str) {
    assert_eq!(pou(xml).bodies.iter().map(outline).join(" // "), expected);
}
