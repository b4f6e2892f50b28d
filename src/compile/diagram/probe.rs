//! Tells structural coverage which points and links each element of a diagram adds.
//!
//! A path starts at a box or contact that is not constant, at a block that only constants feed, or at a wire
//! that carries the last scan's value. It ends at an output box, a coil, a jump, a return, the enable pin of
//! an ST box, an enabled transition, or a block whose outputs, `ENO` apart, lead to none of these.
//!
//! A contact is an `AND` of its power and its variable, and several wires into one point are an `OR`. A
//! wire's value is taken after a negation or edge at its source, and before one at the pin that it enters.

use std::fmt::Display;

use super::{Network, Signal, State, block};
use crate::compile::invoke::{Called, Source};
use crate::compile::place::Term;
use crate::compile::probe::{Feed, Role};
use crate::compile::typing::Operand;
use crate::compile::{Compiler, Identity, Lowered};
use crate::diagnostic::Span;
use crate::ir::probe::Part;
use crate::ir::{Locator, Slot};
use crate::syntax::{BinaryOp, Block, Edge, Element, ElementKind, Expr, Ident, Input, Modifiers, Wire};

fn modified_name(value: &Expr, modifiers: &Modifiers) -> String {
    let edge = match modifiers.edge {
        Some(Edge::Rising) => "rise of ",
        Some(Edge::Falling) => "fall of ",
        None => "",
    };
    format!("{edge}{}{value}", if modifiers.negated { "NOT " } else { "" })
}

fn block_name(block: &Block) -> String {
    block.instance.as_ref().map_or_else(|| block.type_name.to_string(), Expr::to_string)
}

/// `AND`, or `Timer.Q` where the pin has to be told.
fn output_name(block: &Block, pin: &Ident) -> String {
    let results = block.outputs.iter().filter(|pin| !pin.name.name.is("ENO")).count() + block.in_outs.len();
    let is_result = block.instance.is_none() && results == 1 && !pin.name.is("ENO");
    if is_result { block_name(block) } else { format!("{}.{pin}", block_name(block)) }
}

impl<'p> Compiler<'p> {
    fn part_in(&mut self, element: &Element, name: impl Display) -> Part {
        let outer = self.emit.element;
        self.enter(Locator::LocalId(element.id), element.span);
        let part = self.part_named(name, element.span);
        self.emit.element = outer;
        part
    }

    fn add_point(&mut self, part: Part, role: Role, feeds: Vec<Feed>, value: &Source<'_>) -> Option<usize> {
        let drawing = self.drawing()?;
        let point = drawing.add(part, role, feeds);
        match value {
            Source::Expr(expr) => drawing.await_value(point, expr),
            Source::Term(term) => self.trace_value(point, term),
            Source::Open => {}
        }
        Some(point)
    }

    fn add_truth(&mut self, part: Part, feeds: Vec<Feed>, value: Slot) -> Option<usize> {
        let role = if feeds.is_empty() { Role::Carries } else { Role::Relays };
        self.add_point(part, role, feeds, &Source::Term(Term::Value(Operand::truth(value))))
    }

    fn feed(&mut self, from: Option<usize>, when: Slot, pin: &str) -> Option<Feed> {
        Some(Feed { from: from?, passes: self.bit(when), pin: pin.into() })
    }

    fn set_origin(&mut self, key: Identity, point: Option<usize>) {
        if let Some((drawing, point)) = self.drawing().zip(point) {
            drawing.origins.insert(key, point);
        }
    }

    fn origin(&mut self, input: &Input) -> Option<usize> {
        self.drawing()?.origin(input)
    }

    fn output_point(&mut self, node: Identity, pin: usize) -> Option<usize> {
        self.drawing()?.outputs.get(&(node, pin)).copied()
    }

    fn set_output(&mut self, node: Identity, pin: usize, point: Option<usize>) {
        if let Some((drawing, point)) = self.drawing().zip(point) {
            drawing.outputs.insert((node, pin), point);
        }
    }

    /// What a wire carries, noting the point that it leaves.
    pub(super) fn traced_wire(&mut self, network: &mut Network<'p>, wire: &'p Wire) -> Lowered<Signal<'p>> {
        let signal = self.wire(network, wire)?;
        if let Source::Term(term) = &signal.source
            && self.survey.is_some()
        {
            self.survey_wire(&network.graph.elements[network.graph.source(wire)?], wire, term);
        }
        if !self.is_probed() {
            return Ok(signal);
        }
        let at = network.graph.source(wire)?;
        let element = &network.graph.elements[at];
        let mut start = |name: String| {
            let part = self.part_in(element, name);
            self.add_point(part, Role::Carries, Vec::new(), &signal.source)
        };
        let point = match (&element.kind, &network.states[at]) {
            (ElementKind::Read { value, modifiers }, _)
            | (ElementKind::ReadWrite { target: value, output: modifiers, .. }, _) => {
                start(modified_name(value, modifiers))
            }
            (ElementKind::Block(block), State::Done(_)) => {
                self.output_point(Identity::of(block), block::pin_of(block, wire)?)
            }
            (ElementKind::Block(block), _) => block
                .outputs
                .get(block::pin_of(block, wire)?)
                .and_then(|pin| start(format!("{} of the last scan", output_name(block, &pin.name)))),
            (ElementKind::Contact { .. }, _) => self.output_point(Identity::of(element), 0),
            (kind, _) => kind.inputs().first().and_then(|input| self.origin(input)),
        };
        self.set_origin(Identity::of(wire), point);
        Ok(signal)
    }

    /// The value that is written at an input in place of a wire.
    pub(super) fn traced_value(&mut self, input: &Input, value: &'p Expr) -> Signal<'p> {
        if self.is_probed() {
            let part = self.part_named(value, value.span);
            let point = self.add_point(part, Role::Carries, Vec::new(), &Source::Expr(value));
            self.set_origin(Identity::of(input), point);
        }
        Source::Expr(value).into()
    }

    /// Several wires into one input are an `OR` of their `levels`.
    pub(super) fn trace_join(&mut self, input: &Input, levels: &[Slot], any: Slot) {
        if !self.is_probed() {
            return;
        }
        let mut feeds = Vec::new();
        for (at, wire) in input.wires.iter().enumerate() {
            let from = self.drawing().and_then(|drawing| drawing.origins.get(&Identity::of(wire)).copied());
            let passes = self.gate_passes(BinaryOp::Or, levels, at);
            feeds.extend(self.feed(from, passes, ""));
        }
        let point = self.add_truth(self.part_named("OR", self.emit.span()), feeds, any);
        self.set_origin(Identity::of(input), point);
    }

    /// A contact is an `AND` of its `levels`: the power that comes in, and whether it is closed.
    pub(super) fn trace_contact(&mut self, element: &Element, levels: [Slot; 2], passed: Slot) {
        let ElementKind::Contact { value, modifiers, input } = &element.kind else { return };
        if !self.is_probed() {
            return;
        }
        let part = self.part_named(modified_name(value, modifiers), element.span);
        let mut point = self.add_truth(part.clone(), Vec::new(), levels[1]);
        if self.emit.known(levels[0]) != Some(1) {
            let mut feeds = Vec::new();
            for (at, from) in [self.origin(input), point].into_iter().enumerate() {
                let passes = self.gate_passes(BinaryOp::And, &levels, at);
                feeds.extend(self.feed(from, passes, ""));
            }
            point = self.add_truth(Part { name: "AND".into(), ..part }, feeds, passed);
        }
        self.set_output(Identity::of(element), 0, point);
    }

    /// Runs an element that acts. Paths end at any but a block.
    pub(super) fn traced_act(
        &mut self,
        network: &mut Network<'p>,
        at: usize,
        span: Span,
    ) -> Lowered<Vec<Signal<'p>>> {
        let (name, input) = match &network.graph.elements[at].kind {
            _ if !self.is_probed() => return self.act(network, at, span),
            ElementKind::Write { target, input, .. } | ElementKind::ReadWrite { target, input, .. } => {
                (target.to_string(), input)
            }
            ElementKind::Execute { enable, .. } => ("EXECUTE".to_owned(), enable),
            ElementKind::Jump { label, input } => (format!("JMP {label}"), input),
            ElementKind::Return(input) => ("RETURN".to_owned(), input),
            kind => {
                if let ElementKind::Block(block) = kind {
                    self.name_instance(block_name(block));
                }
                return self.act(network, at, span);
            }
        };
        // The bit comes first, since the element may jump away.
        let (part, passes) = (self.part_named(name, span), self.bit(Slot::TRUE));
        let signals = self.act(network, at, span)?;
        let feed = self.origin(input).map(|from| Feed { from, passes, pin: "".into() });
        self.add_point(part, Role::Ends, feed.into_iter().collect(), &Source::Open);
        Ok(signals)
    }

    /// The drawn condition of a transition counts while the transition is enabled.
    pub(in crate::compile) fn trace_transition(&mut self, input: &Input, enabled: Slot) {
        let from = self.origin(input);
        if let Some(feed) = self.feed(from, enabled, "") {
            self.add_point(
                self.part_named("transition", self.emit.span()),
                Role::Ends,
                vec![feed],
                &Source::Open,
            );
        }
    }

    /// `signals` leave the block's outputs, and then its VAR_IN_OUT pins.
    pub(super) fn trace_block(&mut self, block: &Block, called: &Called, signals: &[Signal<'p>]) {
        if !self.is_probed() {
            return;
        }
        let span = self.emit.span();
        let outputs = block.outputs.iter().map(|pin| (&pin.name, pin.target.as_ref()));
        let pins = outputs.chain(block.in_outs.iter().map(|pin| (&pin.name, None))).zip(signals).enumerate();
        let (enos, results): (Vec<_>, Vec<_>) = pins.partition(|(_, ((name, _), _))| name.name.is("ENO"));

        let feeds = self.feeds_to(block, called, None);
        let part = self.part_named(block_name(block), span);
        self.add_point(part, Role::EndsUnlessWired(results.len()), feeds, &Source::Open);
        let mut written = Vec::new();
        for (position, ((name, target), signal)) in results.into_iter().chain(enos) {
            let role = if name.name.is("ENO") { Role::Relays } else { Role::Carries };
            let feeds = self.feeds_to(block, called, Some(name));
            let point =
                self.add_point(self.part_named(output_name(block, name), span), role, feeds, &signal.source);
            self.set_output(Identity::of(block), position, point);
            written.extend(target.map(|target| (target, point)));
        }
        for (target, from) in written {
            let feed = self.feed(from, Slot::TRUE, "");
            self.add_point(
                self.part_named(target, span),
                Role::Ends,
                feed.into_iter().collect(),
                &Source::Open,
            );
        }
    }

    /// The links from a block's inputs to one of its outputs, or to the block as a whole.
    fn feeds_to(&mut self, block: &Block, called: &Called, output: Option<&Ident>) -> Vec<Feed> {
        let mut feeds = Vec::new();
        for pin in block.inputs.iter().chain(&block.in_outs) {
            let passes = if pin.name.name.is("EN") {
                Some(Slot::TRUE)
            } else if output.is_some_and(|output| output.name.is("ENO")) {
                None
            } else {
                self.gate(called, &pin.name, output).map(|passes| self.all(&[called.eno, passes]))
            };
            let from = self.origin(&pin.input);
            feeds.extend(passes.and_then(|passes| self.feed(from, passes, pin.name.name.as_str())));
        }
        feeds
    }
}
