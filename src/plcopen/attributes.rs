//! Attributes and children as typed values, and the problems of those that are missing or unknown.

use std::str::FromStr;

use crate::diagnostic::{Code, Diagnostic};
use crate::syntax::{Edge, Ident, Name, Point, Storage};
use crate::xml::Node;

const EXPORT_AGAIN: &str = "check this element in your editor, then export again";

/// Children that any element may have, and that hold no logic by themselves.
const ANNOTATIONS: [&str; 8] = [
    "addData",
    "documentation",
    "position",
    "relPosition",
    "AddData",
    "Documentation",
    "RelPosition",
    "Size",
];

pub fn is_annotation(node: Node) -> bool {
    ANNOTATIONS.contains(&node.name())
}

/// The children that are not annotations.
pub fn content(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    node.children().filter(|&child| !is_annotation(child))
}

/// Refuses any child that is neither an annotation nor one of `known`.
pub fn only(node: Node, known: &[&str]) -> Result<(), Diagnostic> {
    content(node).find(|child| !known.contains(&child.name())).map_or(Ok(()), |child| Err(unknown(child)))
}

pub fn unknown(node: Node) -> Diagnostic {
    unsupported(node, format!("`<{}>` is not known at this place", node.name()))
}

pub fn unsupported(node: Node, message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(Code::Unsupported, message)
        .at(node.span())
        .help("express this part with standard elements or in ST, then export again")
}

/// For the XML forms of `VAR_CONFIG`.
pub fn unapplied(list: Node) -> Diagnostic {
    let message = format!("the addresses and initial values in `<{}>` are not applied", list.name());
    Diagnostic::warning(Code::Unsupported, message).at(list.span())
}

pub fn malformed(node: Node, message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(Code::BadElement, message).at(node.span()).help(EXPORT_AGAIN)
}

pub fn missing(node: Node, what: &str) -> Diagnostic {
    malformed(node, format!("`<{}>` has no `{what}`", node.name()))
}

pub fn bad_value(node: Node, attribute: &str, expected: &str) -> Diagnostic {
    let value = node.attribute(attribute).unwrap_or_default();
    Diagnostic::error(Code::BadElement, format!("`{attribute}` cannot be `{value}`"))
        .primary(node.attribute_span(attribute), format!("expected {expected}"))
        .help(EXPORT_AGAIN)
}

pub fn required_child<'a>(node: Node<'a>, name: &str) -> Result<Node<'a>, Diagnostic> {
    node.child(name).ok_or_else(|| missing(node, name))
}

/// An attribute without its padding. An empty one counts as absent.
pub fn word(node: Node, attribute: &str) -> Option<Name> {
    let value = node.attribute(attribute)?;
    Some(value.trim()).filter(|value| !value.is_empty()).map(Name::from)
}

/// Empty where the attribute is.
pub fn ident_or_empty(node: Node, attribute: &str) -> Ident {
    Ident::new(word(node, attribute).unwrap_or_default(), node.attribute_span(attribute))
}

pub fn ident(node: Node, attribute: &str) -> Result<Ident, Diagnostic> {
    let name = word(node, attribute).ok_or_else(|| missing(node, attribute))?;
    Ok(Ident::new(name, node.attribute_span(attribute)))
}

pub fn number<T: FromStr>(node: Node, attribute: &str) -> Result<Option<T>, Diagnostic> {
    let value = node.attribute(attribute).unwrap_or_default();
    match value.trim() {
        "" => Ok(None),
        text => text.parse().map(Some).map_err(|_| bad_value(node, attribute, "a number")),
    }
}

/// One of a few words, in any letter case. No word stands for the first.
fn choice<T: Copy>(
    node: Node,
    attribute: &str,
    words: &[(&str, T)],
    expected: &str,
) -> Result<T, Diagnostic> {
    let value = node.attribute(attribute).unwrap_or_default();
    let found =
        words.iter().find(|(word, _)| value.trim().is_empty() || word.eq_ignore_ascii_case(value.trim()));
    found.map(|&(_, meaning)| meaning).ok_or_else(|| bad_value(node, attribute, expected))
}

pub fn flag(node: Node, attribute: &str) -> Result<bool, Diagnostic> {
    choice(
        node,
        attribute,
        &[("false", false), ("true", true), ("0", false), ("1", true)],
        "`true` or `false`",
    )
}

pub fn edge(node: Node, attribute: &str) -> Result<Option<Edge>, Diagnostic> {
    let words = [("none", None), ("rising", Some(Edge::Rising)), ("falling", Some(Edge::Falling))];
    choice(node, attribute, &words, "`none`, `rising` or `falling`")
}

pub fn storage(node: Node, attribute: &str) -> Result<Option<Storage>, Diagnostic> {
    let words = [("none", None), ("set", Some(Storage::Set)), ("reset", Some(Storage::Reset))];
    choice(node, attribute, &words, "`none`, `set` or `reset`")
}

/// Refuses a negation, an edge or a latch that is set on an element, unless its attribute is one of `known`.
pub fn only_modifiers(node: Node, known: &[&str]) -> Result<(), Diagnostic> {
    const MODIFIERS: [&str; 10] = [
        "negated",
        "negatedIn",
        "negatedOut",
        "edge",
        "edgeIn",
        "edgeOut",
        "storage",
        "storageIn",
        "storageOut",
        "latch",
    ];
    let is_set = |attribute| {
        word(node, attribute).is_some_and(|value| !["false", "0", "none"].iter().any(|off| value.is(off)))
    };
    match MODIFIERS.into_iter().find(|attribute| !known.contains(attribute) && is_set(attribute)) {
        Some(attribute) => {
            Err(unsupported(node, format!("`{attribute}` has no meaning on this `<{}>`", node.name())))
        }
        None => Ok(()),
    }
}

/// Zero where absent. A bad one is an error, since positions decide the order of execution.
pub fn length(node: Node, attribute: &str) -> Result<f64, Diagnostic> {
    let value = node.attribute(attribute).unwrap_or_default();
    let parsed = match value.trim() {
        "" => Ok(0.0),
        text => text.parse::<f64>().or_else(|_| text.replace(',', ".").parse()),
    };
    parsed.ok().filter(|length| length.is_finite()).ok_or_else(|| bad_value(node, attribute, "a number"))
}

pub fn point(node: Node) -> Result<Point, Diagnostic> {
    Ok(Point { x: length(node, "x")?, y: length(node, "y")? })
}

pub fn child_point(node: Node, name: &str) -> Result<Option<Point>, Diagnostic> {
    node.child(name).map(point).transpose()
}

/// The text of an element without its padding, unless nothing is left.
pub fn trimmed_text(node: Node) -> Option<String> {
    Some(node.text().text().trim()).filter(|text| !text.is_empty()).map(|text| text.replace("\r\n", "\n"))
}

pub fn comment(node: Node) -> Option<String> {
    node.children().find(|child| child.name().eq_ignore_ascii_case("documentation")).and_then(trimmed_text)
}

/// The elements that vendors have attached to a node.
pub fn vendor_data(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let lists = node.children().filter(|child| child.name().eq_ignore_ascii_case("addData"));
    lists.flat_map(Node::children).flat_map(Node::children)
}

pub fn vendor<'a>(node: Node<'a>, name: &str) -> Option<Node<'a>> {
    vendor_data(node).find(|data| data.name() == name)
}
