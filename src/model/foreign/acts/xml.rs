//! Reads ACTS's XML format. The statistics of an earlier run are no part of the model.
//!
//! Type 0 or 3 is a number, 1 an enum and 2 a Boolean. The default relation gives the model's strength, and
//! the others are groups. Output parameters take no part in the combinations.

use super::condition;
use crate::diagnostic::{Code, Diagnostic, SourceFile};
use crate::model::foreign::names::Names;
use crate::model::foreign::{Problems, finish, piece};
use crate::model::{Constraint, Domain, Entry, Group, Model, Parameter, Placed, Seed, Type};
use crate::xml::{Document, Node};

const PARTS: [&str; 7] =
    ["Parameters", "OutputParameters", "Relations", "Constraints", "Testset", "Header", "Stat-Data"];

/// Whether the first element is `<System>`.
pub fn is_acts(mut text: &str) -> bool {
    loop {
        let Some(tag) = text.trim_start().strip_prefix('<') else { return false };
        if !tag.starts_with(['?', '!']) {
            return tag.split(|c: char| c.is_whitespace() || c == '>' || c == '/').next() == Some("System");
        }
        let end = if tag.starts_with("!--") { "-->" } else { ">" };
        text = tag.split_once(end).map_or("", |(_, rest)| rest);
    }
}

pub fn read(file: &SourceFile) -> Result<Model, Vec<Diagnostic>> {
    let document = Document::parse(file)?;
    let root = document.root();
    let mut problems = Problems::default();
    let name = root.attribute("name").filter(|name| !name.is_empty()).map(String::from);
    let mut model = Model { name, ..Model::default() };
    for part in root.children() {
        problems.keep(expect_one_of(part, &PARTS));
    }
    let items = |part| root.children_named(part).flat_map(Node::children);
    model.parameters.extend(items("Parameters").filter_map(|node| problems.keep(input(node))));
    model.outputs.extend(items("OutputParameters").filter_map(|node| problems.keep(parameter(node))));
    for node in items("Relations") {
        let Some(group) = problems.keep(relation(node)) else { continue };
        let is_default = node.attribute("Default").is_some_and(|flag| flag.eq_ignore_ascii_case("true"));
        if is_default && [0, model.parameters.len()].contains(&group.parameters.len()) {
            model.strength = group.strength.map(|strength| Placed::new(strength, group.site));
        } else {
            model.groups.push(group);
        }
    }
    let names = Names::new(&model.parameters);
    model.constraints.extend(items("Constraints").filter_map(|node| problems.keep(constraint(node, &names))));
    if root.child("Testset").is_some() {
        let columns = columns(root, &model);
        let columns: Vec<&str> = columns.iter().map(String::as_str).collect();
        model.seeds.extend(items("Testset").filter_map(|node| problems.keep(test(node, &columns, &names))));
    }
    finish(model, problems, file)
}

/// An element that is not understood could be a constraint, so none is passed over.
fn expect_one_of(node: Node, known: &[&str]) -> Result<(), Diagnostic> {
    if known.contains(&node.name()) {
        return Ok(());
    }
    Err(Diagnostic::error(Code::BadModel, format!("ACTS has no element `{}` here", node.name()))
        .at(node.span())
        .help(format!("expected `{}`", known.join("`, `")))
        .suggest(node.name(), known.iter().copied()))
}

fn missing(node: Node, what: &str) -> Diagnostic {
    Diagnostic::error(Code::BadModel, format!("this `{}` has no {what}", node.name()))
        .at(node.span())
        .help("add what is missing, or save the file from ACTS again")
}

fn name(node: Node) -> Result<Placed<String>, Diagnostic> {
    let name = node.attribute("name").filter(|name| !name.trim().is_empty());
    let name = name.ok_or_else(|| missing(node, "`name`"))?;
    Ok(Placed::new(name.trim(), node.attribute_span("name")))
}

fn content(node: Node) -> String {
    node.text().text().trim().to_owned()
}

fn input(node: Node) -> Result<Parameter, Diagnostic> {
    expect_one_of(node, &["Parameter"])?;
    let parameter = parameter(node)?;
    if parameter.domain == Domain::Unstated { Err(missing(node, "values")) } else { Ok(parameter) }
}

fn parameter(node: Node) -> Result<Parameter, Diagnostic> {
    let name = name(node)?;
    let ty = match node.attribute("type").as_deref().map(str::trim) {
        Some("0" | "3") => Type::Integer,
        Some("1") | None => Type::Enum,
        Some("2") => Type::Boolean,
        Some(other) => {
            return Err(Diagnostic::error(Code::BadModel, format!("ACTS has no type `{other}`"))
                .at(node.attribute_span("type"))
                .help("use 0 for a number, 1 for an enum or 2 for a Boolean"));
        }
    };
    for list in node.children() {
        expect_one_of(list, &["values", "basechoices", "invalidValues"])?;
    }
    let entries = |list| -> Result<Vec<Entry>, Diagnostic> {
        let values = node.children_named(list).flat_map(Node::children).map(|value| (content(value), value));
        let stated = values.filter(|(text, _)| !text.is_empty());
        stated.map(|(text, value)| piece::entry(&ty, &text, value.span())).collect()
    };
    let (mut values, base, invalid) =
        (entries("values")?, entries("basechoices")?, entries("invalidValues")?);
    let negative: rustc_hash::FxHashSet<&str> = invalid.iter().map(|entry| entry.text.as_str()).collect();
    values.retain(|value| !negative.contains(value.text.as_str()));
    let domain = if values.is_empty() { Domain::Unstated } else { Domain::Listed(values) };
    Ok(Parameter { base, invalid, site: name.site, ..Parameter::new(name.value, ty, domain) })
}

fn relation(node: Node) -> Result<Group, Diagnostic> {
    expect_one_of(node, &["Relation"])?;
    let strength = node.attribute("Strength").ok_or_else(|| missing(node, "`Strength`"))?;
    let members = node.descendants().filter(|member| member.name() == "Parameter");
    Ok(Group {
        name: None,
        parameters: members.map(name).collect::<Result<_, _>>()?,
        strength: Some(piece::strength(&strength, node.attribute_span("Strength"))?),
        site: node.span().into(),
    })
}

fn constraint(node: Node, names: &Names) -> Result<Constraint, Diagnostic> {
    expect_one_of(node, &["Constraint"])?;
    let excerpt = node.attribute_excerpt("text").ok_or_else(|| missing(node, "`text`"))?;
    condition::parse(excerpt.text(), &|range| excerpt.span(range), names)
}

/// The header spells the names in capitals, after an empty heading for the test's number.
fn columns(root: Node, model: &Model) -> Vec<String> {
    let declared: Vec<&Parameter> = model.parameters.iter().chain(&model.outputs).collect();
    let Some(header) = root.child("Header") else {
        return declared.iter().map(|parameter| parameter.name.clone()).collect();
    };
    let (inputs, outputs) = (Names::new(&model.parameters), Names::new(&model.outputs));
    let headings = header.children().map(content).skip_while(String::is_empty);
    let column = |(index, heading): (usize, String)| {
        let in_place = declared.get(index).filter(|known| known.name.to_uppercase() == heading).copied();
        let known = in_place.or_else(|| inputs.find(&heading)).or_else(|| outputs.find(&heading));
        known.map_or(heading, |known| known.name.clone())
    };
    headings.enumerate().map(column).collect()
}

fn test(node: Node, columns: &[&str], names: &Names) -> Result<Seed, Diagnostic> {
    expect_one_of(node, &["Testcase"])?;
    let number = usize::from(node.children().count() > columns.len());
    let values = node.children().skip(number).map(|cell| Placed::new(content(cell), cell.span()));
    super::seed(columns, values.collect(), node.span(), names)
}
