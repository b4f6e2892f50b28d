//! Finds the language of a `<body>` and the worksheets that it is split into.

use super::Dialect;
use super::diagram::{self, Layout};
use crate::plcopen::attributes::{
    content, malformed, missing, trimmed_text, unknown, unsupported, vendor_data, word,
};
use crate::plcopen::text::{self, Role, unreadable};
use crate::syntax::{Body, Language, Logic};
use crate::xml::Node;

/// One body for each worksheet. None for a `<body/>` that holds nothing at all.
pub fn read(node: Node, dialect: Dialect, role: Role) -> Vec<Body> {
    let mut bodies: Vec<Body> = content(node).flat_map(|child| in_language(child, dialect, role)).collect();
    let blank = bodies.iter().all(is_blank);
    for data in vendor_data(node) {
        // An exporter with no TC6 form for a language leaves the body blank and adds its own data.
        let body = match data.name() {
            "CFC" => drawn(data, Language::Fbd, Layout::Free, dialect),
            name if holds_logic(data) || (blank && is_substantial(data)) => {
                let problem = unsupported(data, format!("this body is in the vendor's own form `<{name}>`"));
                unreadable(None, data.span(), problem)
            }
            _ => continue,
        };
        bodies.retain(|body| !is_blank(body));
        bodies.push(body);
    }
    if node.has_loose_text() {
        bodies.push(unreadable(
            None,
            node.span(),
            malformed(node, "this body holds text that is in no language"),
        ));
    }
    for body in &mut bodies {
        body.name = body.name.take().or_else(|| word(node, "WorksheetName"));
    }
    bodies
}

/// The body of an action, a transition or a macro step, which has no worksheets.
pub fn single(mut bodies: Vec<Body>, owner: Node) -> Body {
    match bodies.pop() {
        Some(body) if bodies.is_empty() => body,
        Some(_) => {
            unreadable(None, owner.span(), malformed(owner, "expected one body here, but found several"))
        }
        None => unreadable(None, owner.span(), missing(owner, "body")),
    }
}

/// Whether vendor data has anything in it that looks like code or wires.
pub fn holds_logic(data: Node) -> bool {
    let is_logic =
        |node: Node| matches!(node.name(), "body" | "ST" | "IL" | "STCode" | "connection" | "block");
    is_logic(data) || data.descendants().any(is_logic)
}

fn is_substantial(data: Node) -> bool {
    data.name() != "ObjectId" && (data.children().next().is_some() || trimmed_text(data).is_some())
}

fn is_blank(body: &Body) -> bool {
    match &body.logic {
        Logic::Statements(statements) => statements.is_empty(),
        Logic::Instructions(instructions) => instructions.is_empty(),
        Logic::Diagram(diagram) => diagram.elements.is_empty(),
        Logic::Unreadable(_) => false,
    }
}

fn in_language(node: Node, dialect: Dialect, role: Role) -> Vec<Body> {
    let (language, layout) = match node.name() {
        "ST" => (Language::St, Layout::Free),
        "IL" => (Language::Il, Layout::Free),
        "CFC" => (Language::Fbd, Layout::Free),
        "FBD" => (Language::Fbd, Layout::Networks),
        "LD" => (Language::Ld, Layout::Rungs),
        "SFC" => (Language::Sfc, Layout::Free),
        other => {
            let problem = unsupported(node, format!("`<{other}>` is not one of ST, IL, FBD, LD and SFC"));
            return vec![unreadable(None, node.span(), problem)];
        }
    };
    let hidden_logic = |holder: Node| {
        let data = vendor_data(holder).find(|&data| holds_logic(data))?;
        Some(unreadable(Some(language), data.span(), unknown(data)))
    };
    let sheet = |sheet: Node| match language {
        Language::St | Language::Il => {
            hidden_logic(sheet).unwrap_or_else(|| text::body(sheet, language, role))
        }
        _ => drawn(sheet, language, layout, dialect),
    };
    if node.child("worksheet").is_none() {
        return vec![sheet(node)];
    }
    if node.has_loose_text() {
        return vec![unreadable(
            Some(language),
            node.span(),
            malformed(node, "there is text outside the worksheets"),
        )];
    }
    let worksheet = |child: Node| match child.name() {
        "worksheet" => Body { name: word(child, "name"), ..sheet(child) },
        _ => unreadable(Some(language), child.span(), unknown(child)),
    };
    content(node).map(worksheet).chain(hidden_logic(node)).collect()
}

fn drawn(sheet: Node, language: Language, layout: Layout, dialect: Dialect) -> Body {
    if sheet.has_loose_text() {
        return unreadable(
            Some(language),
            sheet.span(),
            malformed(sheet, "a diagram holds text in place of elements"),
        );
    }
    let logic = Logic::Diagram(diagram::read(sheet, layout, dialect));
    Body { name: None, language: Some(language), logic, text: None, span: sheet.span() }
}
