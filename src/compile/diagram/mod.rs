//! FBD and LD. Each output pulls the blocks that feed it, and then reads its variables.
//!
//! Invariants: a block runs once in a scan, and a contact is read once. A wire from a block that has not yet
//! run, as in a loop of wires, carries the value of the scan before.

mod block;
pub mod graph;
mod probe;

pub use block::pin_of;

use rustc_hash::FxHashMap;

use super::invoke::Source;
use super::place::{Place, Term};
use super::typing::Operand;
use super::{Compiler, Identity, Lowered, error, unsupported};
use crate::diagnostic::{Code, Span};
use crate::iec::Scalar;
use crate::ir::{Locator, Slot};
use crate::syntax::{Diagram, ElementKind, Expr, Input, Modifiers, Wire};
use graph::Graph;

/// A diagram while it is lowered.
pub struct Network<'p> {
    pub graph: Graph<'p>,
    states: Vec<State<'p>>,
    /// By element: the blocks behind it have been run.
    pulled: Vec<bool>,
    /// What each variable box yields that is worked out only once.
    boxes: FxHashMap<usize, Signal<'p>>,
    /// For each output of a function that was read before it ran: where the last scan left it, once known.
    fed_back: FxHashMap<Identity, Option<Slot>>,
}

#[derive(Clone)]
enum State<'p> {
    Waiting,
    Running,
    /// What it yields: for a block, pin by pin.
    Done(Lowered<Vec<Signal<'p>>>),
}

/// What a wire carries.
#[derive(Clone)]
struct Signal<'p> {
    source: Source<'p>,
    /// FALSE while the block that it leaves is not enabled.
    live: Slot,
}

impl<'p> From<Source<'p>> for Signal<'p> {
    fn from(source: Source<'p>) -> Self {
        Self { source, live: Slot::TRUE }
    }
}

impl Signal<'_> {
    fn truth(slot: Slot) -> Self {
        Source::Term(Term::Value(Operand::truth(slot))).into()
    }
}

impl<'p> Compiler<'p> {
    pub(super) fn diagram(&mut self, diagram: &'p Diagram) -> Lowered {
        let (graph, count) = (Graph::new(diagram)?, diagram.elements.len());
        let (states, pulled) = (vec![State::Waiting; count], vec![false; count]);
        let (boxes, fed_back) = Default::default();
        let mut network = Network { graph, states, pulled, boxes, fed_back };
        for element in &diagram.elements {
            if let ElementKind::Unreadable(problem) = &element.kind {
                self.report(Err(problem.clone()));
            }
        }
        for at in network.graph.schedule(self.semantics.block_order) {
            self.run(&mut network, at);
        }
        self.chart(&mut network)
    }

    /// Runs an element that acts, unless it has been started.
    fn run(&mut self, network: &mut Network<'p>, at: usize) {
        if !matches!(network.states[at], State::Waiting) {
            return;
        }
        let element = &network.graph.elements[at];
        network.states[at] = State::Running;
        let signals = self.as_element(network, at, |this, network| {
            network
                .graph
                .signal_inputs(at)
                .into_iter()
                .try_for_each(|input| this.pull(network, input, at))?;
            this.traced_act(network, at, element.span)
        });
        self.report(signals.as_ref().map(drop).map_err(Clone::clone));
        network.states[at] = State::Done(signals);
    }

    pub(super) fn as_element<T>(
        &mut self,
        network: &mut Network<'p>,
        at: usize,
        lower: impl FnOnce(&mut Self, &mut Network<'p>) -> Lowered<T>,
    ) -> Lowered<T> {
        let (element, outer) = (&network.graph.elements[at], self.emit.element);
        self.enter(Locator::LocalId(element.id), element.span);
        let lowered = self.nested(element.span, |this| lower(this, network));
        self.emit.element = outer;
        lowered
    }

    /// Runs what feeds an input of the element `consumer`.
    fn pull(&mut self, network: &mut Network<'p>, input: &'p Input, consumer: usize) -> Lowered {
        for wire in &input.wires {
            let Ok(at) = network.graph.source(wire) else { continue };
            let element = &network.graph.elements[at];
            let has_its_turn = element.order.is_some() && network.graph.elements[consumer].order.is_some();
            match &element.kind {
                ElementKind::ReadWrite { .. } if network.graph.in_one_circuit(at, consumer) => {}
                ElementKind::Block(_) | ElementKind::ReadWrite { .. } if has_its_turn => {}
                ElementKind::Contact { input, .. } | ElementKind::Connector { input, .. }
                    if !network.pulled[at] =>
                {
                    network.pulled[at] = true;
                    self.nested(element.span, |this| this.pull(network, input, consumer))?;
                }
                ElementKind::Block(_)
                | ElementKind::Write { .. }
                | ElementKind::ReadWrite { .. }
                | ElementKind::Execute { .. } => self.run(network, at),
                _ => {}
            }
        }
        Ok(())
    }

    fn act(&mut self, network: &mut Network<'p>, at: usize, span: Span) -> Lowered<Vec<Signal<'p>>> {
        let passed_on = match &network.graph.elements[at].kind {
            ElementKind::Block(block) => return self.drawn_call(network, at, block),
            ElementKind::Write { target, input, coil } => {
                let signal = self.joined(network, input)?;
                self.output_box(target, &input.modifiers, &signal, *coil, span)?
            }
            ElementKind::ReadWrite { target, input, .. } => {
                let signal = self.joined(network, input)?;
                self.output_box(target, &input.modifiers, &signal, false, span)?
            }
            ElementKind::Execute { statements, enable } => {
                let enabled = self.power(network, enable, Slot::TRUE, span)?;
                let enabled = self.emit.snapshot(enabled);
                self.only_if(enabled, |this| this.statements(statements));
                Signal::truth(enabled)
            }
            ElementKind::Jump { label, input } => {
                let taken = self.power(network, input, Slot::TRUE, span)?;
                self.emit.jump_if(taken, true, self.label_named(label)?);
                Signal::truth(taken)
            }
            ElementKind::Return(input) => {
                let taken = self.power(network, input, Slot::TRUE, span)?;
                self.emit.jump_if(taken, true, self.frame.exit);
                Signal::truth(taken)
            }
            ElementKind::Label(name) => {
                self.emit.place(self.label_named(&crate::syntax::Ident::new(name.clone(), span))?);
                Source::Open.into()
            }
            _ => Source::Open.into(),
        };
        Ok(vec![passed_on])
    }

    /// Writes a signal to a variable, and gives what a coil passes on.
    fn output_box(
        &mut self,
        target: &Expr,
        modifiers: &'p Modifiers,
        signal: &Signal<'p>,
        coil: bool,
        span: Span,
    ) -> Lowered<Signal<'p>> {
        if matches!(signal.source, Source::Open) {
            return Ok(signal.clone());
        }
        let place: Place = self.target(target)?;
        let Some(mut term) = self.source(&signal.source, place.scalar())? else { return Ok(signal.clone()) };
        if coil {
            term = self.snapshot(&term, span)?;
        }
        let value = self.modified(term.clone(), modifiers, span)?;
        self.only_if(if coil { Slot::TRUE } else { signal.live }, |this| match modifiers.storage {
            None => this.write(&place, &value, span),
            Some(storage) => {
                let when = this.truth_of(&value, span)?;
                this.latch(storage, when, &place, span)
            }
        })?;
        Ok(Source::Term(term).into())
    }

    pub(super) fn truth_of(&mut self, term: &Term, span: Span) -> Lowered<Slot> {
        let value = self.read(term, span)?;
        self.truth(&value, span)
    }

    /// Applies a negation, and then an edge.
    fn modified(&mut self, mut term: Term, modifiers: &'p Modifiers, span: Span) -> Lowered<Term> {
        if modifiers.negated
            && let Term::Value(Operand { plain: Some((0..=1, 0..=1)), .. }) = term
        {
            term = Term::Value(Operand::truth(self.truth_of(&term, span)?));
        }
        let term = self.negated_if(modifiers.negated, term, span)?;
        let Some(edge) = modifiers.edge else { return Ok(term) };
        let level = self.truth_of(&term, span)?;
        Ok(Term::Value(Operand::truth(self.edge(Identity::of(modifiers), edge, level, span)?)))
    }

    fn modified_signal(
        &mut self,
        signal: Signal<'p>,
        modifiers: &'p Modifiers,
        span: Span,
    ) -> Lowered<Signal<'p>> {
        if !modifiers.negated && modifiers.edge.is_none() {
            return Ok(signal);
        }
        // An open input is FALSE, so negating it gives TRUE.
        let term = self.source(&signal.source, None)?.unwrap_or(Term::Value(Operand::truth(Slot::FALSE)));
        Ok(Signal { source: Source::Term(self.modified(term, modifiers, span)?), ..signal })
    }

    /// What enters at an input, its modifiers applied.
    fn input(&mut self, network: &mut Network<'p>, input: &'p Input, span: Span) -> Lowered<Signal<'p>> {
        if input.modifiers.storage.is_some() {
            return Err(unsupported("set and reset marks on the inputs of blocks", span));
        }
        let signal = self.joined(network, input)?;
        self.modified_signal(signal, &input.modifiers, span)
    }

    /// A BOOL input, which is `open` where nothing is wired to it.
    fn power(
        &mut self,
        network: &mut Network<'p>,
        input: &'p Input,
        open: Slot,
        span: Span,
    ) -> Lowered<Slot> {
        if input.is_open() {
            return Ok(open);
        }
        let signal = self.input(network, input, span)?;
        self.level(&signal, span)
    }

    /// The condition of a transition that is drawn in its chart.
    pub(super) fn drawn_condition(
        &mut self,
        network: &mut Network<'p>,
        at: usize,
        input: &'p Input,
    ) -> Lowered<Slot> {
        let span = network.graph.elements[at].span;
        if input.is_open() {
            return Err(error(Code::BadWiring, "this transition has no condition", span));
        }
        self.pull(network, input, at)?;
        self.power(network, input, Slot::FALSE, span)
    }

    fn level(&mut self, signal: &Signal<'p>, span: Span) -> Lowered<Slot> {
        match self.source(&signal.source, Some(&Scalar::BOOL))? {
            Some(term) => self.truth_of(&term, span),
            None => Ok(Slot::FALSE),
        }
    }

    /// What the wires into an input carry together.
    fn joined(&mut self, network: &mut Network<'p>, input: &'p Input) -> Lowered<Signal<'p>> {
        match (input.wires.as_slice(), &input.value) {
            ([], None) => Ok(Source::Open.into()),
            ([], Some(value)) => Ok(self.traced_value(input, value)),
            ([wire], _) => self.traced_wire(network, wire),
            (wires, _) => {
                let (mut any, mut levels) = (Slot::FALSE, Vec::new());
                for wire in wires {
                    let signal = self.traced_wire(network, wire)?;
                    let level = self.level(&signal, wire.span).map_err(|problem| match problem.span() {
                        Some(span) if span == wire.span => error(
                            Code::BadWiring,
                            "several wires enter one input, and this one is not BOOL",
                            span,
                        )
                        .help("only BOOL wires can be joined, which ORs them"),
                        _ => problem,
                    })?;
                    any = self.emit.or(any, level);
                    levels.push(level);
                }
                self.trace_join(input, &levels, any);
                Ok(Signal::truth(any))
            }
        }
    }

    fn wire(&mut self, network: &mut Network<'p>, wire: &'p Wire) -> Lowered<Signal<'p>> {
        let at = network.graph.source(wire)?;
        let element = &network.graph.elements[at];
        match (&element.kind, network.states[at].clone()) {
            (_, State::Done(Err(problem))) => Err(problem),
            (ElementKind::Unreadable(problem), _) => Err(problem.clone()),
            (ElementKind::Block(block), State::Done(Ok(signals))) => {
                Ok(signals[block::pin_of(block, wire)?].clone())
            }
            (ElementKind::Block(block), _) => self.last_scans_value(network, block, wire),
            (ElementKind::ReadWrite { target, output, .. }, _) => {
                self.as_element(network, at, |this, network| this.variable_box(network, at, target, output))
            }
            (_, State::Done(Ok(signals))) => Ok(signals[0].clone()),
            (_, State::Running) => Err(error(
                Code::BadWiring,
                "this is wired in a loop that passes through no block",
                element.span,
            )),
            (_, State::Waiting) => {
                network.states[at] = State::Running;
                let signal = self.as_element(network, at, |this, network| this.passive(network, at, wire));
                // A plain variable is read anew by each consumer.
                network.states[at] = match &element.kind {
                    ElementKind::Connector { input, .. }
                        if input.wires.len() < 2 && input.modifiers.edge.is_none() =>
                    {
                        State::Waiting
                    }
                    ElementKind::Read { .. } => State::Waiting,
                    _ => State::Done(signal.clone().map(|signal| vec![signal])),
                };
                signal
            }
        }
    }

    /// What an element yields that only passes values on.
    fn passive(&mut self, network: &mut Network<'p>, at: usize, wire: &Wire) -> Lowered<Signal<'p>> {
        let element = &network.graph.elements[at];
        match &element.kind {
            ElementKind::LeftRail => Ok(Signal::truth(Slot::TRUE)),
            ElementKind::Read { value, modifiers } => self.variable_box(network, at, value, modifiers),
            ElementKind::Connector { input, .. } => {
                let signal = self.input(network, input, element.span)?;
                match signal.source {
                    Source::Term(term) if input.wires.len() > 1 => {
                        Ok(Source::Term(self.snapshot(&term, element.span)?).into())
                    }
                    _ => Ok(signal),
                }
            }
            ElementKind::Contact { value, modifiers, input } => {
                let power = self.power(network, input, Slot::FALSE, element.span)?;
                let state = Term::Value(Operand::truth(self.condition(value)?));
                let closed = self.modified(state, modifiers, element.span)?;
                let closed = self.truth_of(&closed, element.span)?;
                let passed = self.emit.and(power, closed);
                self.trace_contact(element, [power, closed], passed);
                Ok(Signal::truth(self.emit.snapshot(passed)))
            }
            _ => Err(error(Code::BadWiring, "this wire leaves an element that yields no value", wire.span)),
        }
    }

    fn variable_box(
        &mut self,
        network: &mut Network<'p>,
        at: usize,
        value: &'p Expr,
        modifiers: &'p Modifiers,
    ) -> Lowered<Signal<'p>> {
        // An edge, or a call within the box, must not be worked out twice.
        let once = modifiers.edge.is_some() || super::expression::has_effects(value);
        if let Some(signal) = network.boxes.get(&at) {
            return Ok(signal.clone());
        }
        if self.emit.traces {
            self.boxes.insert(Identity::of(value), self.emit.element);
        }
        let span = network.graph.elements[at].span;
        let mut signal = self.modified_signal(Source::Expr(value).into(), modifiers, span)?;
        if once && let Some(term) = self.source(&signal.source, None)? {
            signal.source = Source::Term(term);
            network.boxes.insert(at, signal.clone());
        }
        Ok(signal)
    }
}
