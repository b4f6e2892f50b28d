//! Connection points, their wires and their modifiers.

use rustc_hash::FxHashMap;

use super::Dialect;
use crate::diagnostic::Diagnostic;
use crate::plcopen::attributes::{
    edge, flag, malformed, missing, number, only, only_modifiers, point, storage, trimmed_text, unsupported,
    vendor, word,
};
use crate::plcopen::text::{PLACEHOLDER, code, expression};
use crate::plcopen::wiring::wires_mut;
use crate::syntax::{Block, Element, ElementKind, Expr, Input, LocalId, Modifiers, Name, Point, Wire};
use crate::xml::Node;

pub const MODIFIERS: [&str; 3] = ["negated", "edge", "storage"];
pub const SIDED_MODIFIERS: [&str; 6] =
    ["negatedIn", "edgeIn", "storageIn", "negatedOut", "edgeOut", "storageOut"];

/// Refuses what an element or a pin has at a place where it would go unread. `known` are its own modifiers.
pub fn refuse_strays(node: Node, known: &[&str], takes_wires: bool) -> Result<(), Diagnostic> {
    only_modifiers(node, known)?;
    for point in node.children().filter(|child| child.name().starts_with("connection")) {
        for part in [point].into_iter().chain(point.children_named("connection")) {
            only_modifiers(part, &[])?;
            if part.name() == "connection" && (!takes_wires || point.name().starts_with("connectionPointOut"))
            {
                return Err(malformed(part, format!("no wire can enter `<{}>` here", node.name())));
            }
        }
    }
    Ok(())
}

/// `suffix` picks a side of an `inOutVariable`.
pub fn modifiers(node: Node, suffix: &str) -> Result<Modifiers, Diagnostic> {
    let (negated, edges, stored) = match suffix {
        "In" => ("negatedIn", "edgeIn", "storageIn"),
        "Out" => ("negatedOut", "edgeOut", "storageOut"),
        _ => ("negated", "edge", "storage"),
    };
    // The schema has no negation for jumps and returns, so Bachmann adds its own.
    let added = vendor(node, "negated").map_or(Ok(false), |data| flag(data, "value"))?;
    Ok(Modifiers {
        negated: flag(node, negated)? || added,
        edge: edge(node, edges)?,
        storage: storage(node, stored)?,
    })
}

/// All wires into an element or a pin. Older files have them directly inside it.
pub fn input(node: Node) -> Result<Input, Diagnostic> {
    let mut input = Input::default();
    for point in node.children_named("connectionPointIn") {
        only(point, &["connection", "expression"])?;
        for connection in point.children_named("connection") {
            input.wires.push(wire(connection)?);
        }
        if let Some(holder) = point.child("expression") {
            input.value = expression(&code(holder)?)?.or(input.value);
        }
    }
    for connection in node.children_named("connection") {
        input.wires.push(wire(connection)?);
    }
    Ok(input)
}

fn wire(node: Node) -> Result<Wire, Diagnostic> {
    only(node, &[])?;
    Ok(Wire {
        source: LocalId(number(node, "refLocalId")?.ok_or_else(|| missing(node, "refLocalId"))?),
        pin: word(node, "formalParameter"),
        path: node.children_named("position").map(point).collect::<Result<_, _>>()?,
        span: node.span(),
    })
}

fn target_holder(node: Node<'_>) -> Option<Node<'_>> {
    let holder = node.child("connectionPointOut")?.child("expression")?;
    trimmed_text(holder).filter(|text| text != PLACEHOLDER).map(|_| holder)
}

/// The variable that an output pin names in place of a wire.
pub fn target(pin: Node) -> Result<Option<Expr>, Diagnostic> {
    target_holder(pin).map_or(Ok(None), |holder| expression(&holder.text()))
}

/// Only a block's output can write a variable by itself. Elsewhere the name may just repeat the operand.
pub fn refuse_target(node: Node) -> Result<(), Diagnostic> {
    let Some(holder) = target_holder(node) else { return Ok(()) };
    let mut operands =
        node.descendants().filter(|other| other.name() == "expression" && other.span() != holder.span());
    if operands.any(|operand| trimmed_text(operand) == trimmed_text(holder)) {
        return Ok(());
    }
    Err(unsupported(holder, "only the output of a block can name a variable to write"))
}

/// The pins of a block that wires can leave.
struct Source {
    /// In-outs follow the outputs. Each has its place on the sheet, if the file gives one.
    pins: Vec<(Name, Option<Point>)>,
    /// A function's one output besides ENO.
    result: Option<Name>,
    type_name: Name,
}

impl Source {
    fn new(block: &Block, corner: Point, width: f64) -> Self {
        let on_sheet = |x: f64, y: f64| Point { x: corner.x + x, y: corner.y + y };
        let outputs = block.outputs.iter().map(|pin| (&pin.name, pin.offset.map(|at| on_sheet(at.x, at.y))));
        let in_outs = block.in_outs.iter().map(|pin| (&pin.name, pin.offset.map(|at| on_sheet(width, at.y))));
        let mut results = block.outputs.iter().map(|pin| &pin.name.name).filter(|name| !name.is("ENO"));
        Self {
            pins: outputs.chain(in_outs).map(|(name, place)| (name.name.clone(), place)).collect(),
            result: results.next().filter(|_| block.instance.is_none() && results.next().is_none()).cloned(),
            type_name: block.type_name.name.clone(),
        }
    }

    /// The pin that a wire leaves, where the file does not name it as the block does.
    fn pin_of(&self, wire: &Wire, dialect: Dialect) -> Option<&Name> {
        let names = || self.pins.iter().map(|(name, _)| name);
        if let Some(named) = &wire.pin {
            let means_result = named.is("OUT") || *named == self.type_name;
            return self.result.as_ref().filter(|_| means_result && names().all(|name| name != named));
        }
        let drawn_from = |end: &Point| {
            let mut pins = self.pins.iter().filter(|(_, place)| place.as_ref() == Some(end));
            pins.next().filter(|_| pins.next().is_none()).map(|(name, _)| name)
        };
        let first = names().next().filter(|_| dialect == Dialect::Codesys || self.pins.len() == 1);
        names().find(|name| name.is("")).or_else(|| wire.path.last().and_then(drawn_from)).or(first)
    }
}

/// Makes each wire from a block name its pin as the block does, wherever the file tells which one it is.
pub fn name_source_pins(elements: &mut [Element], dialect: Dialect) {
    let sources: FxHashMap<LocalId, Source> = elements
        .iter()
        .filter_map(|Element { id, kind, frame, .. }| match kind {
            ElementKind::Block(block) => Some((*id, Source::new(block, frame.corner, frame.width))),
            _ => None,
        })
        .collect();
    for wire in elements.iter_mut().flat_map(|element| wires_mut(&mut element.kind)) {
        if let Some(pin) = sources.get(&wire.source).and_then(|source| source.pin_of(wire, dialect)) {
            wire.pin = Some(pin.clone());
        }
    }
}
