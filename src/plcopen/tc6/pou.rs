//! One POU: its interface, bodies, actions, transitions and methods.

use rustc_hash::FxHashMap;

use super::{Dialect, body, codesys, types};
use crate::diagnostic::Diagnostic;
use crate::plcopen::attributes::{
    bad_value, comment, content, ident, missing, only, unknown, unsupported, vendor, vendor_data, word,
};
use crate::plcopen::text::{Role, unreadable};
use crate::st;
use crate::syntax::{Body, Element, ElementKind, ExprKind, Logic, Pou, PouKind, Section, TypeKind, Unit};
use crate::xml::Node;

/// A `<pou>`, or CODESYS's `<Interface>`.
pub fn read(node: Node, dialect: Dialect, unit: &mut Unit) {
    let name = match ident(node, "name") {
        Ok(name) => name,
        Err(problem) => return unit.problems.push(problem),
    };
    let kind = kind(node);
    let mut pou = Pou::new(name, kind.clone().unwrap_or(PouKind::FunctionBlock));
    pou.problems.extend(kind.err());
    fill(&mut pou, node, dialect);
    if let Some(text) = declaration_text(node) {
        declare_from_text(&mut pou, text);
    }
    codesys::declare_chart_flags(&mut pou, node);
    codesys::refuse_start_up_code(&mut pou);
    type_instances(&mut pou);
    unit.pous.push(pou);
}

fn kind(node: Node) -> Result<PouKind, Diagnostic> {
    if node.name() == "Interface" {
        return Ok(PouKind::Interface);
    }
    let kind = word(node, "pouType").ok_or_else(|| missing(node, "pouType"))?;
    match kind.as_str().to_ascii_lowercase().replace(['_', ' '], "").as_str() {
        "program" => Ok(PouKind::Program),
        "functionblock" => Ok(PouKind::FunctionBlock),
        "function" => Ok(PouKind::Function),
        _ => Err(bad_value(node, "pouType", "`program`, `functionBlock` or `function`")),
    }
}

fn fill(pou: &mut Pou, node: Node, dialect: Dialect) {
    pou.comment = comment(node);
    pou.extends = types::base_name(node);
    for child in content(node) {
        match child.name() {
            "InterfaceAsPlainText" | "Inheritance" => {}
            "interface" => interface(pou, child, dialect),
            "body" => pou.bodies.extend(body::read(child, dialect, Role::Logic)),
            "actions" | "transitions" | "Methods" | "Properties" => {
                for member in content(child) {
                    if !add_member(pou, member, dialect) {
                        pou.problems.push(unknown(member));
                    }
                }
            }
            _ => pou.problems.push(unknown(child)),
        }
    }
    for data in vendor_data(node) {
        if !add_member(pou, data, dialect) && body::holds_logic(data) {
            pou.problems.push(unknown(data));
        }
    }
}

/// Whether the node is an action, a transition, a method or a property.
fn add_member(pou: &mut Pou, node: Node, dialect: Dialect) -> bool {
    let kind = node.name().to_ascii_lowercase();
    if !matches!(kind.as_str(), "action" | "transition" | "method" | "property") {
        return false;
    }
    let name = match ident(node, "name") {
        Ok(name) => name,
        Err(problem) => {
            pou.problems.push(problem);
            return true;
        }
    };
    let named = |role| Body { name: Some(name.name.clone()), ..single_body(node, dialect, role) };
    match kind.as_str() {
        "action" => pou.actions.push(named(Role::Logic)),
        "transition" => pou.transitions.push(named(Role::Condition(&name))),
        "method" => {
            let mut method = Pou::new(name, PouKind::Method);
            fill(&mut method, node, dialect);
            pou.methods.push(method);
        }
        _ => {
            for accessor in node.children().filter(|child| child.name().ends_with("Accessor")) {
                let mut method = Pou::new(name.clone(), PouKind::Method);
                node.children_named("interface").for_each(|shared| interface(&mut method, shared, dialect));
                fill(&mut method, accessor, dialect);
                pou.methods.push(method);
            }
        }
    }
    true
}

fn single_body(owner: Node, dialect: Dialect, role: Role) -> Body {
    let bodies = owner.children_named("body").flat_map(|node| body::read(node, dialect, role)).collect();
    match only(owner, &["body"]) {
        Ok(()) => body::single(bodies, owner),
        Err(problem) => unreadable(None, owner.span(), problem),
    }
}

fn interface(pou: &mut Pou, node: Node, dialect: Dialect) {
    pou.comment = pou.comment.take().or_else(|| comment(node));
    pou.extends = pou.extends.take().or_else(|| types::base_name(node));
    for list in content(node) {
        let section = match list.name() {
            "inputVars" => Section::Input,
            "outputVars" => Section::Output,
            "inOutVars" => Section::InOut,
            "localVars" => Section::Local,
            "tempVars" => Section::Temp,
            "externalVars" => Section::External,
            "globalVars" => Section::Global,
            // Access paths only give other names to variables, for communication.
            "accessVars" => continue,
            "returnType" => {
                if list.children().next().is_some() || !list.text().text().trim().is_empty() {
                    pou.result =
                        types::type_in(list, dialect).map_err(|problem| pou.problems.push(problem)).ok();
                }
                continue;
            }
            other => {
                pou.problems.push(unsupported(list, format!("`<{other}>` is not a known list of variables")));
                continue;
            }
        };
        pou.variables.extend(types::variables(list, section, dialect, &mut pou.problems));
    }
}

/// The declaration as ST: Bachmann's only form of it, and a copy that CODESYS can add.
fn declaration_text(node: Node<'_>) -> Option<Node<'_>> {
    let interface = node.child("interface");
    let mut owners = [node].into_iter().chain(interface).chain(interface.into_iter().flat_map(content));
    owners
        .find_map(|owner| vendor(owner, "textDeclaration").or_else(|| vendor(owner, "InterfaceAsPlainText")))
}

/// Where there are lists, the text adds only what they cannot say: static variables and edges.
fn declare_from_text(pou: &mut Pou, node: Node) {
    let text = node.text();
    let upper = text.text().to_ascii_uppercase();
    let only_text =
        pou.variables.is_empty() && (node.name() == "textDeclaration" || upper.contains("END_VAR"));
    if !only_text && !["VAR_STAT", "R_EDGE", "F_EDGE"].iter().any(|keyword| upper.contains(keyword)) {
        return;
    }
    let unit = st::parse_declarations(&text);
    pou.problems.extend(unit.problems);
    let Some(declared) = unit.pous.into_iter().next() else {
        return pou.problems.push(missing(node, "POU header"));
    };
    pou.problems.extend(declared.problems);
    pou.result = pou.result.take().or(declared.result);
    pou.extends = pou.extends.take().or(declared.extends);
    if only_text {
        pou.variables = declared.variables;
        return;
    }
    let mut twins: FxHashMap<_, _> = declared.variables.iter().map(|twin| (&twin.name.name, twin)).collect();
    for variable in &mut pou.variables {
        if let Some(twin) = twins.remove(&variable.name.name) {
            variable.edge = twin.edge;
            if twin.section == Section::Static {
                variable.section = Section::Static;
            }
        }
    }
    pou.variables
        .extend(declared.variables.iter().filter(|twin| twins.contains_key(&twin.name.name)).cloned());
}

/// KAIST's exporter gives instances the type `<null/>`. The block that calls one names the real type.
fn type_instances(pou: &mut Pou) {
    let elements = pou.bodies.iter().chain(&pou.actions).flat_map(|body| match &body.logic {
        Logic::Diagram(diagram) => diagram.elements.as_slice(),
        _ => &[],
    });
    let types: FxHashMap<_, _> = elements
        .filter_map(|Element { kind, .. }| match kind {
            ElementKind::Block(block) => match &block.instance.as_ref()?.kind {
                ExprKind::Name(instance) => Some((instance, &block.type_name.name)),
                _ => None,
            },
            _ => None,
        })
        .collect();
    for variable in pou.variables.iter_mut().filter(|variable| variable.ty.kind == TypeKind::Missing) {
        if let Some(&name) = types.get(&variable.name.name) {
            variable.ty.kind = TypeKind::Named(name.clone());
        }
    }
}
