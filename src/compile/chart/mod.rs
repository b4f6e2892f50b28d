//! SFC. In each scan step times advance, the chart evolves once, and actions run.

mod action;
mod topology;

use std::sync::Arc;

use super::diagram::Network;
use super::frame::Frame;
use super::layout::Shared;
use super::place::{Place, Term};
use super::typing::Operand;
use super::{Compiler, Identity, Lowered, error, unsupported};
use crate::diagnostic::{Code, Span};
use crate::iec::semantics::SfcOrder;
use crate::iec::{Elementary, Scalar, Value};
use crate::ir::{Binary, Kind, Slot};
use crate::project::{Declared, Field, Initial, PouId, StructType, Type};
use crate::syntax::{Body, Condition, ElementKind, Ident, Logic, Name, Node};
use topology::Topology;

/// CODESYS's flags that depend on step supervision or on stepping by hand.
const UNSUPPORTED_FLAGS: [&str; 8] = [
    "SFCError",
    "SFCErrorStep",
    "SFCErrorPOU",
    "SFCQuitError",
    "SFCTip",
    "SFCTipMode",
    "SFCErrorAnalyzation",
    "SFCErrorAnalyzationTable",
];

/// What a step keeps.
#[derive(Clone, Copy)]
struct StepState {
    active: Slot,
    time: Slot,
    /// Whether it was active when actions last ran.
    was_active: Slot,
    /// Since actions last ran. Both hold if it has followed itself.
    entered: Slot,
    left: Slot,
}

struct Chart<'p> {
    topology: Topology<'p>,
    states: Vec<StepState>,
    /// The time since the chart last ran.
    elapsed: Slot,
    /// Whether a flag puts it back to its initial step in this scan.
    restarts: Slot,
    span: Span,
}

impl<'p> Compiler<'p> {
    /// Does nothing for a diagram without steps.
    pub(super) fn chart(&mut self, network: &mut Network<'p>) -> Lowered {
        let topology = Topology::new(&network.graph)?;
        let Some(first) = topology.steps.first() else { return Ok(()) };
        let (span, key) = (first.name.span, (Identity::of(first.name), "clock"));
        let last_run = self.memory(key, &Elementary::Time.into(), Value::Time(0), span)?;
        let flags = UNSUPPORTED_FLAGS.iter().filter_map(|&flag| self.frame.unit.variable(&flag.into()));
        if let Some(flag) = { flags }.next() {
            return Err(unsupported(
                &format!("`{}` and the other flags for errors and tipping", flag.name),
                flag.name.span,
            ));
        }
        let states = topology
            .steps
            .iter()
            .map(|step| self.step_state(step.name, step.initial))
            .collect::<Lowered<_>>()?;
        let elapsed = self.emit.binary(Binary::Sub, Slot::CLOCK, last_run);
        self.emit.copy(last_run, Slot::CLOCK);

        let (init, reset, pause) =
            (self.sfc_flag("SFCInit")?, self.sfc_flag("SFCReset")?, self.sfc_flag("SFCPause")?);
        let chart = Chart { topology, states, elapsed, restarts: self.emit.or(init, reset), span };
        self.restart(&chart);
        let held = self.emit.or(init, pause);
        let runs = self.emit.not(held);
        self.only_if(runs, |this| this.scan_chart(network, &chart))
    }

    fn scan_chart(&mut self, network: &mut Network<'p>, chart: &Chart<'p>) -> Lowered {
        let evolves = self.emit.not(chart.restarts);
        for (step, state) in chart.topology.steps.iter().zip(&chart.states) {
            self.as_element(network, step.at, |this, _| {
                let (later, goes_on) = (
                    this.emit.binary(Binary::Add, state.time, chart.elapsed),
                    this.emit.and(state.active, evolves),
                );
                this.emit.copy_if(goes_on, state.time, later);
                this.probe_step(step.name, state.active);
                Ok(())
            })?;
        }
        if self.semantics.sfc_order == SfcOrder::ActionsFirst {
            self.actions(network, chart);
        }
        self.evolve(network, chart, evolves)?;
        if self.semantics.sfc_order == SfcOrder::TransitionsFirst {
            self.actions(network, chart);
        }
        Ok(())
    }

    /// One of CODESYS's flags, or FALSE if the POU does not declare it.
    fn sfc_flag(&mut self, name: &str) -> Lowered<Slot> {
        let Some((place, span)) = self.flag_variable(name)? else { return Ok(Slot::FALSE) };
        let truth = self.truth_of(&Term::Place(place), span)?;
        Ok(self.emit.snapshot(truth))
    }

    fn flag_variable(&mut self, name: &str) -> Lowered<Option<(Place, Span)>> {
        let Some(variable) = self.frame.unit.variable(&name.into()) else { return Ok(None) };
        Ok(self.named(&variable.name)?.map(|term| (self.as_place(term), variable.name.span)))
    }

    fn restart(&mut self, chart: &Chart<'p>) {
        let zero = self.emit.long(0);
        for (step, state) in chart.topology.steps.iter().zip(&chart.states) {
            let initial = if step.initial { Slot::TRUE } else { Slot::FALSE };
            for (slot, value) in [(state.active, initial), (state.entered, initial), (state.time, zero)] {
                self.emit.copy_if(chart.restarts, slot, value);
            }
        }
    }

    fn evolve(&mut self, network: &mut Network<'p>, chart: &Chart<'p>, evolves: Slot) -> Lowered {
        let (topology, count) = (&chart.topology, chart.states.len());
        let (mut leaves, mut enters, mut any) =
            (vec![Slot::FALSE; count], vec![Slot::FALSE; count], Slot::FALSE);
        for transition in &topology.transitions {
            let fired = self.as_element(network, transition.at, |this, network| {
                let enabled = transition.from.iter().fold(evolves, |enabled, &step| {
                    let stays = this.emit.and_not(chart.states[step].active, leaves[step]);
                    this.emit.and(enabled, stays)
                });
                let fires = this.transition(network, transition.at, enabled)?;
                this.probe_transition(|| topology.ends_of(transition), fires);
                let name = || topology.ends_of(transition).join(" -> ");
                this.survey_result(name, &Term::Value(Operand::truth(fires)));
                transition.from.iter().for_each(|&step| leaves[step] = this.emit.or(leaves[step], fires));
                transition.to.iter().for_each(|&step| enters[step] = this.emit.or(enters[step], fires));
                any = this.emit.or(any, fires);
                Ok(())
            });
            self.report(fired);
        }
        let (zero, current) = (self.emit.long(0), self.flag_variable("SFCCurrentStep")?);
        for (number, (step, state)) in topology.steps.iter().zip(&chart.states).enumerate() {
            self.as_element(network, step.at, |this, _| {
                let stays = this.emit.and_not(state.active, leaves[number]);
                for (slot, old, new) in [
                    (state.active, stays, enters[number]),
                    (state.entered, state.entered, enters[number]),
                    (state.left, state.left, leaves[number]),
                ] {
                    let either = this.emit.or(old, new);
                    this.emit.copy(slot, either);
                }
                this.emit.copy_if(enters[number], state.time, zero);
                this.probe_step(step.name, state.active);
                let Some((current, span)) = &current else { return Ok(()) };
                let name = this.constant(&Value::Text(step.name.to_string()), Elementary::String.into());
                this.write_if(state.active, current, &Term::Value(name), *span)
            })?;
        }
        match self.flag_variable("SFCTrans")? {
            Some((flag, span)) => self.write(&flag, &Term::Value(Operand::truth(any)), span),
            None => Ok(()),
        }
    }

    /// Whether the transition fires. A condition in text is worked out only while it is `enabled`.
    fn transition(&mut self, network: &mut Network<'p>, at: usize, enabled: Slot) -> Lowered<Slot> {
        let ElementKind::Transition { name, condition, negated, .. } = &network.graph.elements[at].kind
        else {
            return Ok(Slot::FALSE);
        };
        let holds = match condition {
            Condition::Wired(input) => {
                self.drawn_condition(network, at, input).inspect(|_| self.trace_transition(input, enabled))?
            }
            Condition::Expression(expr) => self.only_if(enabled, |this| this.named_condition(expr))?,
            Condition::Named(name) => {
                let expr = crate::syntax::Expr {
                    kind: crate::syntax::ExprKind::Name(name.name.clone()),
                    span: name.span,
                };
                self.only_if(enabled, |this| this.named_condition(&expr))?
            }
            Condition::Inline(body) => {
                self.only_if(enabled, |this| this.condition_body(body, name.as_ref()))?
            }
        };
        let holds = if *negated { self.emit.not(holds) } else { holds };
        let fires = self.emit.and(enabled, holds);
        Ok(self.emit.snapshot(fires))
    }

    fn named_condition(&mut self, expr: &crate::syntax::Expr) -> Lowered<Slot> {
        let project = self.project;
        match expr.dotted_name().and_then(|name| project[self.frame.pou].transition(&name.name)) {
            Some(body) => self.condition_body(body, None),
            None => self.deciding(expr),
        }
    }

    fn condition_body(&mut self, body: &'p Body, name: Option<&Name>) -> Lowered<Slot> {
        let result = Place::new(Type::Scalar(Scalar::BOOL), self.emit.variable(Kind::Bool, 0));
        let mut frame = Frame { loops: Vec::new(), ..self.frame.clone() };
        let names: Vec<&Name> = body.name.iter().chain(name).collect();
        frame.locals.extend(names.iter().map(|&name| (name.clone(), result.clone())));
        let mut is_named = false;
        Node::Body(body).walk(&mut |node| {
            is_named |= matches!(node, Node::Expr(expr) if expr.dotted_name().is_some_and(|it| names.contains(&&it.name)));
        });
        let unstated =
            || error(Code::BadWiring, "this body does not set the condition of its transition", body.span);
        let lower = |this: &mut Self| match &body.logic {
            Logic::Instructions(lines) if !is_named => {
                this.declare_labels(body)?;
                this.frame.exit = this.emit.label();
                let current = this.instructions(lines).ok_or_else(unstated);
                let written = current.and_then(|current| this.write(&result, &current, body.span));
                this.emit.place(this.frame.exit);
                written
            }
            Logic::Statements(_) | Logic::Diagram(_) if !is_named => Err(unstated()),
            _ => {
                this.bodies(std::slice::from_ref(body));
                Ok(())
            }
        };
        self.within(frame, lower).0.map(|()| result.base)
    }

    fn step_state(&mut self, name: &'p Ident, initial: bool) -> Lowered<StepState> {
        let (node, span) = (Identity::of(name), name.span);
        let (was_active, left) =
            (self.flag((node, "was active"), false, span)?, self.flag((node, "left"), false, span)?);
        let entered = self.flag((node, "entered"), initial, span)?;
        let instance = self.frame.instance.as_ref().map_or(Slot::FALSE, |instance| instance.base);
        let active = self.step_place(instance, name, initial)?.base;
        Ok(StepState { active, time: Slot(active.0 + 1), was_active, entered, left })
    }

    /// A step as the program sees it: a structure of `X` and `T`.
    fn step_place(&mut self, instance: Slot, name: &Ident, initial: bool) -> Lowered<Place> {
        let field = |field: &str, ty: Elementary, value| Field {
            name: Ident::new(field, name.span),
            declared: Declared { ty: Type::Scalar(ty.into()), initial: Initial::Value(value) },
            comment: None,
        };
        let fields = vec![
            field("X", Elementary::Bool, Value::Bool(initial)),
            field("T", Elementary::Time, Value::Time(0)),
        ];
        let ty = Type::Struct(Arc::new(StructType::new("a step".into(), fields)));
        self.shared(Shared::Memory(instance, Identity::of(name), "step"), &ty.into(), false, name.span)
    }

    /// The step of this name in any chart of an instance.
    pub(super) fn step_named(
        &mut self,
        instance: &Place,
        pou: PouId,
        wanted: &Ident,
    ) -> Lowered<Option<Place>> {
        let unit = &self.project[pou];
        let diagrams = unit.bodies.iter().chain(&unit.actions).filter_map(|body| match &body.logic {
            Logic::Diagram(diagram) => Some(&diagram.elements),
            _ => None,
        });
        let step = diagrams.flatten().find_map(|element| match &element.kind {
            ElementKind::Step { name, initial, .. } if name.name == wanted.name => Some((name, *initial)),
            _ => None,
        });
        match step {
            Some(_) if instance.offset.is_some() => {
                Err(unsupported("steps of an instance that an index picks", wanted.span))
            }
            Some((name, initial)) => self.step_place(instance.base, name, initial).map(Some),
            None => Ok(None),
        }
    }
}
