//! The TC6 vocabulary: finds POUs, types, globals and tasks wherever an exporter has put them.

mod block;
mod body;
mod chart;
mod codesys;
mod diagram;
mod elements;
mod pins;
mod pou;
mod types;

use super::attributes::{self, vendor, word};
use super::interval;
use crate::st;
use crate::syntax::{GlobalList, Name, Section, Task, Unit};
use crate::xml::Node;

/// The families of exporters whose files look like the others' but mean something else.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Dialect {
    /// Also TwinCAT, e!COCKPIT, ctrlX and Machine Expert.
    Codesys,
    /// Bachmann's editor, and the RuSTy compiler.
    Bachmann,
    Plain,
}

impl Dialect {
    /// The header is no guide, since users type it. The names of the vendor data are.
    fn of(root: Node) -> Self {
        let names =
            root.descendants().filter(|node| node.name() == "data").filter_map(|data| data.attribute("name"));
        let mut known = names.filter_map(|name| match name {
            _ if name.contains("3s-software.com") => Some(Self::Codesys),
            _ if name.contains("bachmann.at") => Some(Self::Bachmann),
            _ => None,
        });
        known.next().unwrap_or(Self::Plain)
    }
}

pub fn read(root: Node) -> Unit {
    let mut unit = Unit::default();
    collect(root, Dialect::of(root), &mut unit);
    unit
}

fn collect(node: Node, dialect: Dialect, unit: &mut Unit) {
    match node.name() {
        "pou" => pou::read(node, dialect, unit),
        "Interface" if node.attribute("name").is_some() => pou::read(node, dialect, unit),
        "dataType" | "union" => unit.types.extend(types::declaration(node, dialect, &mut unit.problems)),
        "datatypeWorksheet" => {
            let sheet = st::parse_declarations(&node.text());
            unit.types.extend(sheet.types);
            unit.problems.extend(sheet.problems);
        }
        "globalVars" | "globalVarsPg" => globals(node, dialect, unit),
        "configVars" if node.child("configVariable").or(node.child("variable")).is_some() => {
            unit.problems.push(attributes::unapplied(node));
        }
        _ => {
            if node.name() == "task" {
                unit.tasks.push(task(node));
            }
            node.children().for_each(|child| collect(child, dialect, unit));
        }
    }
}

fn globals(list: Node, dialect: Dialect, unit: &mut Unit) {
    // CODESYS repeats a list that mixes constants with variables, as one list for each kind.
    let mixed = vendor(list, "MixedAttrsVarList").filter(|mixed| mixed.child("globalVars").is_some());
    let parts: Vec<Node> = mixed.map_or(vec![list], |mixed| mixed.children_named("globalVars").collect());
    let variables: Vec<_> = parts
        .into_iter()
        .flat_map(|part| types::variables(part, Section::Global, dialect, &mut unit.problems))
        .collect();
    if !variables.is_empty() {
        unit.globals.push(GlobalList { name: word(list, "name"), variables });
    }
}

fn task(node: Node) -> Task {
    let stated = || interval::parse(&node.attribute("interval")?);
    let interval = match vendor(node, "TaskSettings") {
        Some(settings) if word(settings, "KindOfTask").is_some_and(|kind| !kind.is("Cyclic")) => None,
        Some(settings) => codesys::task_interval(settings).or_else(stated),
        None => stated(),
    };
    let pous = node.children_named("pouInstance").filter_map(instance_type).collect();
    Task { name: attributes::ident_or_empty(node, "name").name, interval, pous }
}

/// KW writes `name="instance:Type"`, version 1 `type=`, and CODESYS only the name of the program.
fn instance_type(instance: Node) -> Option<Name> {
    let name = word(instance, "name");
    let in_name = name.as_ref().and_then(|name| Some(name.as_str().split_once(':')?.1.trim().into()));
    word(instance, "typeName").or(in_name).or_else(|| word(instance, "type")).or(name)
}
