//! Ways to walk and extend the wires of a diagram that is being read.

use crate::diagnostic::Span;
use crate::syntax::{Condition, Element, ElementKind, Frame, Input, LocalId, Wire};

/// Every point of an element that wires can enter.
pub fn inputs_mut(kind: &mut ElementKind) -> Vec<&mut Input> {
    match kind {
        ElementKind::Block(block) => {
            block.inputs.iter_mut().chain(&mut block.in_outs).map(|pin| &mut pin.input).collect()
        }
        ElementKind::Transition { input, condition: Condition::Wired(condition), .. } => {
            vec![input, condition]
        }
        ElementKind::Write { input, .. }
        | ElementKind::ReadWrite { input, .. }
        | ElementKind::Contact { input, .. }
        | ElementKind::RightRail(input)
        | ElementKind::Connector { input, .. }
        | ElementKind::Execute { enable: input, .. }
        | ElementKind::Jump { input, .. }
        | ElementKind::Return(input)
        | ElementKind::Step { input, .. }
        | ElementKind::Transition { input, .. }
        | ElementKind::Junction { input, .. }
        | ElementKind::JumpStep { input, .. }
        | ElementKind::Actions { input, .. } => vec![input],
        ElementKind::Read { .. }
        | ElementKind::LeftRail
        | ElementKind::Continuation(_)
        | ElementKind::Label(_)
        | ElementKind::Comment(_)
        | ElementKind::Unreadable(_) => Vec::new(),
    }
}

pub fn wires_mut(kind: &mut ElementKind) -> impl Iterator<Item = &mut Wire> {
    inputs_mut(kind).into_iter().flat_map(|input| &mut input.wires)
}

/// A point with one wire that the file implies but does not draw.
pub fn wired_to(source: LocalId, span: Span) -> Input {
    Input { wires: vec![Wire { source, pin: None, path: Vec::new(), span }], ..Input::default() }
}

/// An element with no place in the layout or the order yet.
pub fn element(id: LocalId, kind: ElementKind, span: Span) -> Element {
    Element { id, kind, network: 0, order: None, frame: Frame::default(), span }
}
