//! The vocabulary of IEC 61131-10: POUs, types, globals and tasks, in any namespace.

mod diagram;
mod objects;
mod types;

use super::attributes::{
    comment, content, ident, ident_or_empty, malformed, missing, number, required_child, trimmed_text,
    unapplied, unknown, unsupported, word,
};
use super::interval;
use super::text::{self, Role, unreadable};
use crate::diagnostic::{Diagnostic, SourceFile};
use crate::syntax::{Body, GlobalList, Ident, Language, Logic, Name, Pou, PouKind, Section, Task, Unit};
use crate::xml::Node;

pub fn read(root: Node, file: &SourceFile) -> Unit {
    let mut unit = Unit::default();
    // B&R keeps one nameless program in each file.
    let stem = file.path.file_stem().unwrap_or_default().to_string_lossy();
    let fallback = stem.replace(|letter: char| !letter.is_alphanumeric(), "_").into();
    for namespace in root.children_named("Types").flat_map(content) {
        declarations(namespace, &fallback, &mut unit);
    }
    for configuration in root.children_named("Instances").flat_map(content) {
        resource(configuration, &mut unit);
    }
    unit
}

fn declarations(namespace: Node, fallback: &Name, unit: &mut Unit) {
    for node in content(namespace) {
        let kind = match node.name() {
            "Program" => PouKind::Program,
            "FunctionBlock" | "Class" => PouKind::FunctionBlock,
            "Function" => PouKind::Function,
            "Interface" => PouKind::Interface,
            other => {
                match other {
                    "NamespaceDecl" => declarations(node, fallback, unit),
                    "DataTypeDecl" => unit.types.extend(types::declaration(node, &mut unit.problems)),
                    "UsingDirective" => {}
                    _ => unit.problems.push(unknown(node)),
                }
                continue;
            }
        };
        let name =
            Ident::new(word(node, "name").unwrap_or_else(|| fallback.clone()), node.attribute_span("name"));
        unit.pous.push(pou(node, name, kind));
    }
}

/// Also a configuration, which holds resources.
fn resource(node: Node, unit: &mut Unit) {
    for child in node.children() {
        match child.name() {
            "Resource" => resource(child, unit),
            "GlobalVars" => {
                let variables = types::variables(child, Section::Global, &mut unit.problems);
                unit.globals.push(GlobalList { name: None, variables });
            }
            "ConfigVars" if content(child).next().is_some() => unit.problems.push(unapplied(child)),
            "Task" => {
                let name = ident_or_empty(child, "name").name;
                let runs = |instance: &Node| word(*instance, "associatedTaskName").as_ref() == Some(&name);
                let instances = node.children_named("ProgramInstance").filter(runs);
                let pous = instances.filter_map(|instance| word(instance, "typeName")).collect();
                let interval = child.attribute("interval").and_then(|text| interval::parse(&text));
                unit.tasks.push(Task { name, interval, pous });
            }
            _ => {}
        }
    }
}

fn pou(node: Node, name: Ident, kind: PouKind) -> Pou {
    let mut pou = Pou::new(name, kind);
    pou.comment = comment(node);
    for child in content(node) {
        if let Err(problem) = add_part(&mut pou, child) {
            pou.problems.push(problem);
        }
    }
    pou
}

fn add_part(pou: &mut Pou, node: Node) -> Result<(), Diagnostic> {
    let mut declare = |section| pou.variables.extend(types::variables(node, section, &mut pou.problems));
    match node.name() {
        "Vars" => declare(Section::Local),
        "TempVars" => declare(Section::Temp),
        "ExternalVars" => declare(Section::External),
        "GlobalVars" => declare(Section::Global),
        "Parameters" => parameters(pou, node)?,
        "ResultType" => pou.result = Some(types::type_in(node)?),
        "Extends" => pou.extends = trimmed_text(node).map(|base| Ident::new(base, node.span())),
        "MainBody" | "Body" => pou.bodies.extend(content(node).map(|child| body(child, Role::Logic))),
        "Method" => pou.methods.push(self::pou(node, ident(node, "name")?, PouKind::Method)),
        "Action" => {
            let name = Some(ident(node, "name")?.name);
            pou.actions.push(Body { name, ..single_body(required_child(node, "Body")?, Role::Logic) });
        }
        "Transition" => {
            let name = ident(node, "name")?;
            let condition = single_body(required_child(node, "Condition")?, Role::Condition(&name));
            pou.transitions.push(Body { name: Some(name.name), ..condition });
        }
        "Implements" | "UsingDirective" | "AccessVars" => {}
        _ => return Err(unknown(node)),
    }
    Ok(())
}

/// Calls pass their arguments in the order of `orderWithinParamSet`, whatever the order in the file.
fn parameters(pou: &mut Pou, node: Node) -> Result<(), Diagnostic> {
    let mut ranked = Vec::new();
    for list in content(node) {
        let section = match list.name() {
            "InputVars" => Section::Input,
            "OutputVars" => Section::Output,
            "InoutVars" | "InOutVars" => Section::InOut,
            _ => return Err(unknown(list)),
        };
        for child in content(list) {
            let rank = number::<u64>(child, "orderWithinParamSet")?.unwrap_or(u64::MAX);
            ranked
                .extend(types::variable(child, section, &mut pou.problems).map(|variable| (rank, variable)));
        }
    }
    ranked.sort_by_key(|&(rank, _)| rank);
    pou.variables.extend(ranked.into_iter().map(|(_, variable)| variable));
    Ok(())
}

/// The `xsi:type` of an element, without its prefix.
fn xsi_type(node: Node) -> String {
    node.attribute("type").unwrap_or_default().rsplit(':').next().unwrap_or_default().trim().to_owned()
}

/// The one `BodyContent` or `PredicateContent` inside `holder`.
fn single_body(holder: Node, role: Role) -> Body {
    match content(holder).collect::<Vec<_>>()[..] {
        [node] => body(node, role),
        _ => unreadable(None, holder.span(), malformed(holder, "expected exactly one body here")),
    }
}

fn body(node: Node, role: Role) -> Body {
    let kind = xsi_type(node);
    let language = match kind.as_str() {
        "ST" => Language::St,
        "IL" => Language::Il,
        "FBD" => Language::Fbd,
        "LD" => Language::Ld,
        "SFC" => Language::Sfc,
        other => {
            let problem =
                unsupported(node, format!("the language `{other}` is not one of ST, IL, FBD, LD and SFC"));
            return unreadable(None, node.span(), problem);
        }
    };
    if matches!(language, Language::St | Language::Il) {
        return match content(node).collect::<Vec<_>>()[..] {
            [holder] if holder.name() == kind => text::body(holder, language, role),
            _ => unreadable(Some(language), node.span(), missing(node, &kind)),
        };
    }
    let logic = Logic::Diagram(diagram::read(node));
    Body { name: None, language: Some(language), logic, text: None, span: node.span() }
}
