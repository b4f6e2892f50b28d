//! A `<block>` with its pins, and CODESYS's box of ST.

use super::body;
use super::pins::{MODIFIERS, input, modifiers, refuse_strays, refuse_target, target};
use crate::diagnostic::Diagnostic;
use crate::plcopen::attributes::{
    child_point, content, ident, ident_or_empty, only, unknown, unsupported, vendor, vendor_data,
};
use crate::plcopen::text::{self, attribute_expression, first_problem};
use crate::st;
use crate::syntax::{Block, ElementKind, Input, InputPin, Modifiers, OutputPin, Point};
use crate::xml::Node;

pub fn read(node: Node) -> Result<ElementKind, Diagnostic> {
    only(node, &["inputVariables", "inOutVariables", "outputVariables"])?;
    refuse_strays(node, &[], false)?;
    let block = Block {
        type_name: ident(node, "typeName")?,
        instance: attribute_expression(node, "instanceName")?,
        inputs: pins(node, "inputVariables", input_pin)?,
        in_outs: pins(node, "inOutVariables", input_pin)?,
        outputs: pins(node, "outputVariables", output_pin)?,
    };
    if let Some(code) = vendor(node, "STCode") {
        return execute(node, block, code);
    }
    match vendor_data(node).find(|&data| body::holds_logic(data)) {
        Some(data) => Err(unknown(data)),
        None => Ok(ElementKind::Block(block)),
    }
}

fn pins<P>(block: Node, list: &str, read: fn(Node) -> Result<P, Diagnostic>) -> Result<Vec<P>, Diagnostic> {
    let pin = |node: Node| {
        if node.name() != "variable" {
            return Err(unknown(node));
        }
        only(node, &["connectionPointIn", "connectionPointOut", "connection"])?;
        refuse_strays(node, &MODIFIERS, list != "outputVariables")?;
        if let Some(data) = vendor_data(node).find(|&data| body::holds_logic(data)) {
            return Err(unknown(data));
        }
        read(node)
    };
    block.children_named(list).flat_map(content).map(pin).collect()
}

fn input_pin(node: Node) -> Result<InputPin, Diagnostic> {
    refuse_target(node)?;
    Ok(InputPin {
        name: ident_or_empty(node, "formalParameter"),
        input: Input { modifiers: modifiers(node, "")?, ..input(node)? },
        offset: offset(node, "connectionPointIn")?,
    })
}

fn output_pin(node: Node) -> Result<OutputPin, Diagnostic> {
    Ok(OutputPin {
        name: ident_or_empty(node, "formalParameter"),
        modifiers: modifiers(node, "")?,
        target: target(node)?,
        offset: offset(node, "connectionPointOut")?,
    })
}

fn offset(pin: Node, point: &str) -> Result<Option<Point>, Diagnostic> {
    child_point(pin.child(point).unwrap_or(pin), "relPosition")
}

fn execute(node: Node, mut block: Block, code: Node) -> Result<ElementKind, Diagnostic> {
    let is_plain = |pin: &OutputPin| pin.target.is_none() && pin.modifiers == Modifiers::default();
    if block.inputs.len() > 1 || !block.in_outs.is_empty() || !block.outputs.iter().all(is_plain) {
        return Err(unsupported(node, "a box of ST can have only an EN input and a plain ENO output"));
    }
    Ok(ElementKind::Execute {
        statements: st::parse_statements(&text::code(code)?)
            .map_err(|problems| first_problem(problems, code))?,
        enable: block.inputs.pop().map(|pin| pin.input).unwrap_or_default(),
    })
}
