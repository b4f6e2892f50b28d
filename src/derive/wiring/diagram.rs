//! The links that the wires of FBD, LD and SFC make.

use rustc_hash::{FxHashMap, FxHashSet};

use super::calls::{Callee, Pin};
use super::{Graph, Node, Sort};
use crate::compile::pin_of;
use crate::diagnostic::Span;
use crate::iec::Elementary;
use crate::project::Type;
use crate::syntax::{
    Block, Condition, Diagram, Element, ElementKind, Expr, ExprKind, Input, LocalId, Modifiers, Name,
    PouKind, Section,
};

#[derive(Default)]
struct Sheet<'d> {
    /// The outputs of each element.
    sources: FxHashMap<LocalId, Vec<Node>>,
    sinks: Vec<(&'d Input, Node, Span)>,
    connectors: FxHashMap<&'d Name, Node>,
    /// The outputs of blocks that a wire leaves.
    wired: FxHashSet<(LocalId, usize)>,
}

fn is_for_bool(modifiers: &Modifiers) -> bool {
    modifiers.edge.is_some() || modifiers.storage.is_some()
}

impl Graph<'_> {
    pub fn diagram(&mut self, diagram: &Diagram) {
        let blocks: FxHashMap<LocalId, &Block> = (diagram.elements.iter())
            .filter_map(
                |it| if let ElementKind::Block(block) = &it.kind { Some((it.id, block)) } else { None },
            )
            .collect();
        let source_of = |wire: &crate::syntax::Wire| {
            let pin = blocks.get(&wire.source).map_or(Some(0), |block| pin_of(block, wire).ok());
            pin.map(|pin| (wire.source, pin))
        };
        let wires = diagram.elements.iter().flat_map(|it| it.kind.inputs()).flat_map(|input| &input.wires);
        let mut sheet = Sheet { wired: wires.filter_map(source_of).collect(), ..Sheet::default() };
        for element in &diagram.elements {
            let outputs = self.element(element, &mut sheet);
            sheet.sources.insert(element.id, outputs);
        }
        for (input, node, span) in sheet.sinks {
            let sources = input.wires.iter().filter_map(source_of);
            for &source in sources.filter_map(|(id, pin)| sheet.sources.get(&id)?.get(pin)) {
                self.link(node, source, span);
            }
            if let Some(value) = &input.value {
                let value = self.value(value);
                self.link(node, value, span);
            }
            if is_for_bool(&input.modifiers) || input.wires.len() > 1 {
                self.require(node, Elementary::Bool, span);
            }
        }
    }

    fn element<'d>(&mut self, element: &'d Element, sheet: &mut Sheet<'d>) -> Vec<Node> {
        let (kind, span) = (&element.kind, element.span);
        let node = match kind {
            ElementKind::Block(block) => return self.block(element.id, block, sheet),
            ElementKind::Read { value, modifiers } if !is_for_bool(modifiers) => self.value(value),
            ElementKind::Write { target, coil: false, .. } | ElementKind::ReadWrite { target, .. } => {
                self.value(target)
            }
            ElementKind::Connector { name, .. } | ElementKind::Continuation(name) => {
                *sheet.connectors.entry(name).or_insert_with(|| self.unknown())
            }
            ElementKind::Read { value, .. }
            | ElementKind::Contact { value, .. }
            | ElementKind::Write { target: value, .. }
            | ElementKind::Transition { condition: Condition::Expression(value), .. } => {
                self.condition(value);
                self.required(Elementary::Bool)
            }
            ElementKind::Transition { condition: Condition::Named(name), .. } => {
                self.condition(&Expr { kind: ExprKind::Name(name.name.clone()), span: name.span });
                self.required(Elementary::Bool)
            }
            ElementKind::RightRail(_) | ElementKind::Unreadable(_) => return Vec::new(),
            _ => self.required(Elementary::Bool),
        };
        sheet.sinks.extend(kind.inputs().into_iter().map(|input| (input, node, span)));
        vec![node]
    }

    /// An instance that has no type takes that of its block.
    fn drawn_callee(&mut self, block: &Block) -> Callee {
        let (project, name) = (self.project, &block.type_name);
        let drawn =
            project.find_pou(name).ok().flatten().filter(|&pou| project[pou].kind == PouKind::FunctionBlock);
        match (&block.instance, drawn) {
            (Some(instance), Some(pou)) => {
                let (instance, ty) = (self.value(instance), self.node(Sort::Required(Type::Instance(pou))));
                self.link(instance, ty, name.span);
                self.enter(pou, name.span)
            }
            (Some(instance), None) if let known @ Callee::Pou(_) = self.callee(instance) => known,
            _ => self.function(name),
        }
    }

    fn block<'d>(&mut self, id: LocalId, block: &'d Block, sheet: &mut Sheet<'d>) -> Vec<Node> {
        let callee = self.drawn_callee(block);
        let is_control = |name: &Name| name.is("EN") || name.is("ENO");
        let by_position = block.inputs.iter().map(|pin| &pin.name.name).any(|name| match callee {
            _ if is_control(name) => false,
            Callee::Standard(function, _) => function.operation.position_of(name.as_str()).is_none(),
            _ => name.is(""),
        });
        let inputs = block.inputs.iter().map(|pin| (pin, Section::Input));
        let (mut position, mut in_outs) = (0, Vec::new());
        for (pin, section) in inputs.chain(block.in_outs.iter().map(|pin| (pin, Section::InOut))) {
            let name = &pin.name.name;
            let which = if by_position && !is_control(name) { Pin::At(position) } else { Pin::Named(name) };
            position += usize::from(!is_control(name));
            let node = self.pin(callee, which, section, pin.name.span);
            sheet.sinks.push((&pin.input, node, pin.name.span));
            in_outs.extend((section == Section::InOut).then_some(node));
        }

        let is_single = block.outputs.iter().filter(|pin| !is_control(&pin.name.name)).count() == 1;
        let has_result = match callee {
            Callee::Pou(pou) if self.project.is_open_stub(pou) => block.instance.is_none(),
            Callee::Pou(pou) => self.project[pou].result.is_some(),
            _ => true,
        };
        let mut outputs = Vec::new();
        for (position, pin) in block.outputs.iter().enumerate() {
            let (name, span) = (&pin.name.name, pin.name.span);
            let is_result =
                is_single || name.is("") || name.is(super::RESULT) || *name == block.type_name.name;
            let is_used = pin.target.is_some() || sheet.wired.contains(&(id, position));
            let section = if is_used { Section::Output } else { Section::Local };
            let node = match callee {
                _ if !has_result || !is_result || is_control(name) => {
                    self.pin(callee, Pin::Named(name), section, span)
                }
                Callee::Pou(pou) if self.project.is_open_stub(pou) => {
                    self.pin(callee, Pin::Named(&super::RESULT.into()), section, span)
                }
                _ => self.result(callee, span),
            };
            if let Some(target) = &pin.target {
                let target = self.value(target);
                self.link(target, node, span);
            }
            outputs.push(node);
        }
        outputs.append(&mut in_outs);
        outputs
    }
}
