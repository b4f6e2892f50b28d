//! One element of a diagram to what it means.

use super::pins::{MODIFIERS, SIDED_MODIFIERS, input, modifiers, refuse_strays, refuse_target};
use super::{Dialect, block, body, chart, codesys};
use crate::diagnostic::Diagnostic;
use crate::plcopen::attributes::{
    ident, ident_or_empty, malformed, missing, only, trimmed_text, unknown, unsupported, vendor_data,
};
use crate::plcopen::text::{attribute_expression, code, expression};
use crate::syntax::{ElementKind, Expr, Input};
use crate::xml::Node;

const POINTS: [&str; 5] = ["connectionPointIn", "connectionPointOut", "connection", "expression", "variable"];

/// `None` for an element that holds neither logic nor words.
pub fn read(node: Node, dialect: Dialect) -> Result<Option<ElementKind>, Diagnostic> {
    match node.name() {
        "comment" => {
            let text = trimmed_text(node.child("content").unwrap_or(node));
            Ok(text.map(ElementKind::Comment))
        }
        "error" => Err(malformed(node, "the exporter could not convert this part of the diagram")),
        "vendorElement" => codesys::vendor_element(node),
        "block" => block::read(node).map(Some),
        _ => {
            if let Some(data) = vendor_data(node).find(|&data| body::holds_logic(data)) {
                return Err(unknown(data));
            }
            match chart::read(node, dialect)? {
                Some(kind) => Ok(Some(kind)),
                None => simple(node, dialect),
            }
        }
    }
}

fn simple(node: Node, dialect: Dialect) -> Result<Option<ElementKind>, Diagnostic> {
    let required = || operand(node)?.ok_or_else(|| missing(node, "expression"));
    let modified =
        |suffix| Ok::<_, Diagnostic>(Input { modifiers: modifiers(node, suffix)?, ..input(node)? });
    let kind = match node.name() {
        // CODESYS puts an empty box at each pin that is left open.
        "inVariable" | "outVariable" if dialect == Dialect::Codesys && operand(node)?.is_none() => {
            return Ok(None);
        }
        "inVariable" => ElementKind::Read { value: required()?, modifiers: modifiers(node, "")? },
        "outVariable" => ElementKind::Write { target: required()?, input: modified("")?, coil: false },
        "coil" => ElementKind::Write { target: required()?, input: modified("")?, coil: true },
        "inOutVariable" => ElementKind::ReadWrite {
            target: required()?,
            input: modified("In")?,
            output: modifiers(node, "Out")?,
        },
        "contact" => {
            ElementKind::Contact { value: required()?, modifiers: modifiers(node, "")?, input: input(node)? }
        }
        "leftPowerRail" => ElementKind::LeftRail,
        "rightPowerRail" => ElementKind::RightRail(input(node)?),
        "connector" => {
            ElementKind::Connector { name: ident_or_empty(node, "name").name, input: modified("")? }
        }
        "continuation" => ElementKind::Continuation(ident(node, "name")?.name),
        "label" => ElementKind::Label(ident(node, "label")?.name),
        "jump" => ElementKind::Jump { label: ident(node, "label")?, input: modified("")? },
        "return" => ElementKind::Return(modified("")?),
        _ => return Err(unknown(node)),
    };
    if let ElementKind::Read { modifiers, .. } | ElementKind::Contact { modifiers, .. } = &kind
        && modifiers.storage.is_some()
    {
        return Err(unsupported(node, "only what writes a variable can set or reset it"));
    }
    let known: &[&str] = match kind {
        ElementKind::ReadWrite { .. } => &SIDED_MODIFIERS,
        ElementKind::LeftRail
        | ElementKind::RightRail(_)
        | ElementKind::Continuation(_)
        | ElementKind::Label(_) => &[],
        _ => &MODIFIERS,
    };
    refuse_strays(node, known, !kind.inputs().is_empty())?;
    only(node, &POINTS)?;
    refuse_target(node)?;
    Ok(Some(kind))
}

/// What a box, contact or coil shows. Older files have `<variable>` on boxes too.
fn operand(node: Node) -> Result<Option<Expr>, Diagnostic> {
    match node.child("expression").or_else(|| node.child("variable")) {
        Some(holder) if holder.attribute("name").is_some() => attribute_expression(holder, "name"),
        Some(holder) => expression(&code(holder)?),
        None => Ok(None),
    }
}
