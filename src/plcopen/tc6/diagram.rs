//! Gathers the elements of one diagram, with their ids, places and order.

use super::{Dialect, chart, codesys, elements, pins};
use crate::diagnostic::Diagnostic;
use crate::plcopen::attributes::{child_point, content, length, missing, number, unknown, vendor_data};
use crate::plcopen::wiring::element;
use crate::syntax::{Diagram, Element, ElementKind, Frame, LocalId};
use crate::xml::Node;

/// How CODESYS arranges a diagram. Other tools draw all of them freely.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    Free,
    Networks,
    Rungs,
}

/// Hands out ids that the file does not use, for elements that it implies or leaves without one.
pub struct SpareIds(u64);

impl SpareIds {
    fn of(sheet: Node) -> Self {
        let used = sheet.descendants().filter_map(|node| {
            let id = |attribute| number::<u64>(node, attribute).ok().flatten();
            id("localId").or_else(|| id("refLocalId"))
        });
        Self(used.max().unwrap_or(0))
    }

    pub fn take(&mut self) -> LocalId {
        self.0 = self.0.wrapping_add(1);
        LocalId(self.0)
    }
}

pub fn read(sheet: Node, layout: Layout, dialect: Dialect) -> Diagram {
    let mut spare = SpareIds::of(sheet);
    let mut elements = Vec::new();
    let mut macro_steps = Vec::new();
    for node in content(sheet) {
        let id = number(node, "localId").ok().flatten().map_or_else(|| spare.take(), LocalId);
        if node.name() == "macroStep" {
            macro_steps.push((id, node));
            continue;
        }
        let unreadable = |problem| Some(element(id, ElementKind::Unreadable(problem), node.span()));
        elements.extend(placed(node, id, layout, dialect).unwrap_or_else(unreadable));
        if node.name() == "step" {
            elements.extend(codesys::step_actions(node, id, &mut spare));
        }
    }
    for data in vendor_data(sheet).filter(|&data| super::body::holds_logic(data)) {
        elements.push(element(spare.take(), ElementKind::Unreadable(unknown(data)), data.span()));
    }
    chart::expand_macro_steps(&mut elements, &macro_steps, dialect, &mut spare);
    chart::unchain_action_blocks(&mut elements);
    if dialect == Dialect::Codesys {
        codesys::tidy(&mut elements, sheet, layout);
    }
    pins::name_source_pins(&mut elements, dialect);
    Diagram { elements }
}

/// `None` for an element that holds neither logic nor words.
fn placed(node: Node, id: LocalId, layout: Layout, dialect: Dialect) -> Result<Option<Element>, Diagnostic> {
    let Some(kind) = elements::read(node, dialect)? else { return Ok(None) };
    if number::<u64>(node, "localId")?.is_none() && is_source(&kind) {
        return Err(missing(node, "localId"));
    }
    let counts_from_zero =
        dialect == Dialect::Bachmann || (dialect == Dialect::Codesys && layout == Layout::Free);
    let order = number(node, "executionOrderId")?.filter(|&order| order > 0 || counts_from_zero);
    let corner = child_point(node, "position")?.unwrap_or_default();
    let frame = Frame { corner, width: length(node, "width")?, height: length(node, "height")? };
    Ok(Some(Element { order, frame, ..element(id, kind, node.span()) }))
}

/// Whether an element is there to be wired from, and so is of no use without an id.
fn is_source(kind: &ElementKind) -> bool {
    matches!(kind, ElementKind::Read { .. } | ElementKind::Contact { .. } | ElementKind::Step { .. })
}
