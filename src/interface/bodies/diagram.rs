//! The reads and writes of FBD, LD and SFC.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Walker;
use super::calls::{Callee, Pin};
use crate::interface::usage::{Access, Place, Root};
use crate::syntax::{
    Action, Block, Condition, Diagram, Element, ElementKind, Expr, ExprKind, Input, LocalId, Name,
};

/// How many connectors and blocks a reference is followed through. A wire may lead round in a circle.
const MAX_HOPS: usize = 256;

struct Wiring<'p> {
    elements: FxHashMap<LocalId, &'p ElementKind>,
    connectors: FxHashMap<&'p Name, &'p Input>,
    /// The elements that some wire leaves.
    sources: FxHashSet<LocalId>,
}

impl<'p> Wiring<'p> {
    fn new(diagram: &'p Diagram) -> Self {
        let kinds = || diagram.elements.iter().map(|element| &element.kind);
        let connectors = kinds().filter_map(|kind| match kind {
            ElementKind::Connector { name, input } => Some((name, input)),
            _ => None,
        });
        Self {
            elements: diagram.elements.iter().map(|element| (element.id, &element.kind)).collect(),
            connectors: connectors.collect(),
            sources: kinds()
                .flat_map(ElementKind::inputs)
                .flat_map(|input| &input.wires)
                .map(|wire| wire.source)
                .collect(),
        }
    }

    /// The box that a pin is wired to, through connectors and the in-outs of other blocks.
    fn operand(&self, mut input: &'p Input) -> Option<&'p Expr> {
        for _ in 0..MAX_HOPS {
            let [wire] = &input.wires[..] else { return input.value.as_ref() };
            input = match self.elements.get(&wire.source)? {
                ElementKind::Read { value, .. } | ElementKind::ReadWrite { target: value, .. } => {
                    return Some(value);
                }
                ElementKind::Connector { input, .. } => input,
                ElementKind::Continuation(name) => self.connectors.get(name)?,
                ElementKind::Block(block) => {
                    &block.in_outs.iter().find(|pin| Some(&pin.name.name) == wire.pin.as_ref())?.input
                }
                _ => return None,
            };
        }
        None
    }
}

impl<'p> Walker<'p> {
    pub fn diagram(&mut self, diagram: &'p Diagram) {
        let wiring = Wiring::new(diagram);
        for element in &diagram.elements {
            element
                .kind
                .inputs()
                .into_iter()
                .flat_map(|input| &input.value)
                .for_each(|value| self.read(value));
            self.element(element, &wiring);
        }
    }

    fn element(&mut self, element: &'p Element, wiring: &Wiring<'p>) {
        let is_source = wiring.sources.contains(&element.id);
        match &element.kind {
            ElementKind::Block(block) => self.block(block, wiring),
            ElementKind::Read { value, .. } | ElementKind::Contact { value, .. } if is_source => {
                self.read(value)
            }
            ElementKind::Write { target, input, .. } if !input.is_open() => {
                self.access(target, Access::Write)
            }
            ElementKind::ReadWrite { target, input, .. } => {
                if is_source {
                    self.read(target);
                }
                if !input.is_open() {
                    self.access(target, Access::Write);
                }
            }
            ElementKind::Execute { statements, .. } => self.statements(statements),
            ElementKind::Step { initial: true, .. } => self.chart_flags(element),
            ElementKind::Transition { condition, .. } => match condition {
                Condition::Expression(value) => self.read(value),
                Condition::Named(name) => {
                    self.read(&Expr { kind: ExprKind::Name(name.name.clone()), span: name.span })
                }
                Condition::Inline(body) => self.body(body),
                Condition::Wired(_) => {}
            },
            ElementKind::Actions { actions, .. } => {
                for association in actions {
                    association.duration.iter().for_each(|duration| self.read(duration));
                    match &association.action {
                        Action::Named(name) => self.action_or_flag(name),
                        Action::Inline(body) => self.body(body),
                    }
                }
            }
            ElementKind::Unreadable(problem) => self.survey.note_gap(element.span, Some(problem)),
            ElementKind::Read { .. }
            | ElementKind::Contact { .. }
            | ElementKind::Write { .. }
            | ElementKind::LeftRail
            | ElementKind::RightRail(_)
            | ElementKind::Connector { .. }
            | ElementKind::Continuation(_)
            | ElementKind::Label(_)
            | ElementKind::Jump { .. }
            | ElementKind::Return(_)
            | ElementKind::Comment(_)
            | ElementKind::Step { .. }
            | ElementKind::Junction { .. }
            | ElementKind::JumpStep { .. } => {}
        }
    }

    /// A chart reads the flags that restart it, with no word of them in its logic.
    fn chart_flags(&mut self, step: &Element) {
        for flag in ["SFCInit", "SFCReset"] {
            if let Some((owner, index)) = self.scope.variable(self.context.pou, &flag.into()) {
                let root = Root::Variable(owner, index);
                self.survey
                    .note(Place { root, steps: Vec::new(), span: step.span, qualified: false }, Access::Read);
            }
        }
    }

    fn block(&mut self, block: &'p Block, wiring: &Wiring<'p>) {
        let callee = match block.instance.as_ref().map(|instance| self.callee(instance)) {
            Some(Callee::Other) | None => self.function(&block.type_name),
            Some(known) => known,
        };
        let takes_address = block.type_name.name.is("ADR");
        let inputs =
            block.inputs.iter().filter(|pin| !pin.name.name.is("EN")).map(|pin| (pin, takes_address));
        for (position, (pin, may_write)) in
            inputs.chain(block.in_outs.iter().map(|pin| (pin, true))).enumerate()
        {
            let which = if pin.name.name.is("") { Pin::At(position) } else { Pin::Named(&pin.name.name) };
            if let Some(value) = wiring.operand(&pin.input) {
                self.pass(callee, which, value, may_write);
            }
        }
        block
            .outputs
            .iter()
            .flat_map(|pin| &pin.target)
            .for_each(|target| self.access(target, Access::Write));
    }
}
