//! The actions of a chart: what their qualifiers make of the steps, and in which order they run.

use indexmap::IndexMap;

use super::{Chart, StepState};
use crate::compile::diagram::Network;
use crate::compile::invoke::Callee;
use crate::compile::place::Term;
use crate::compile::typing::Operand;
use crate::compile::{Compiler, Identity, Lowered, error};
use crate::diagnostic::{Code, Span};
use crate::iec::semantics::SfcActionEnd;
use crate::iec::{Elementary, Scalar, Value};
use crate::ir::{Binary, Relation, Slot};
use crate::syntax::{Action, Association, Body, Expr, Qualifier};

/// An action as one step names it.
#[derive(Clone, Copy)]
struct Use<'p> {
    /// The position of the element that holds it.
    at: usize,
    association: &'p Association,
    step: StepState,
}

#[derive(Clone, Copy)]
enum Effect<'p> {
    Body(&'p Body),
    /// An action of another instance.
    Call(&'p Expr),
    Variable(&'p Expr),
}

#[derive(PartialEq, Eq, Hash)]
enum Key {
    Body(Identity),
    Call(Slot, Identity),
    /// Its first slot, and its bit.
    Variable(Slot, Option<u32>),
}

/// What the steps ask of one action in this scan.
#[derive(Clone, Copy)]
struct Control {
    active: Slot,
    /// Whether any of its steps is active, or has just been left.
    attended: Slot,
}

impl<'p> Compiler<'p> {
    pub(super) fn actions(&mut self, network: &mut Network<'p>, chart: &Chart<'p>) {
        let mut actions = IndexMap::<Key, (Effect<'p>, Vec<Use<'p>>)>::new();
        for &step in &chart.topology.walk {
            for &(at, association) in &chart.topology.steps[step].actions {
                let used = Use { at, association, step: chart.states[step] };
                let found = self.effect_of(&association.action);
                let found = found
                    .map(|(key, effect)| actions.entry(key).or_insert((effect, Vec::new())).1.push(used));
                self.report(found);
            }
        }
        let mut bodies = Vec::new();
        for (effect, uses) in actions.values() {
            let lowered = self.as_element(network, uses[0].at, |this, network| {
                let runs = this.apply_control(network, chart, *effect, uses)?;
                bodies.extend(runs.map(|runs| (runs, *effect, uses)));
                Ok(())
            });
            self.report(lowered);
        }
        for state in &chart.states {
            self.emit.copy(state.was_active, state.active);
            self.emit.copy(state.entered, Slot::FALSE);
            self.emit.copy(state.left, Slot::FALSE);
        }
        // What a step does as it is left comes before anything that its successor does.
        bodies.sort_by_key(|(.., uses)| uses.iter().any(|it| it.association.qualifier != Qualifier::P0));
        for (runs, effect, uses) in bodies {
            let lowered = self.as_element(network, uses[0].at, |this, _| {
                this.only_if(runs, |this| this.take_effect(effect))
            });
            self.report(lowered);
        }
    }

    fn take_effect(&mut self, effect: Effect<'p>) -> Lowered {
        match effect {
            Effect::Body(body) => self.action(body),
            Effect::Call(name) => {
                let callee = self.callee(name)?;
                self.invoke(&callee, Vec::new(), None, name.span)?;
            }
            Effect::Variable(_) => {}
        }
        Ok(())
    }

    /// Whether a chart holds an action active. It is FALSE in the action's final scan.
    pub(in crate::compile) fn action_flag(&mut self, action: &Body, span: Span) -> Lowered<Slot> {
        self.flag((Identity::of(action), "Q"), false, span)
    }

    fn effect_of(&mut self, action: &'p Action) -> Lowered<(Key, Effect<'p>)> {
        let pou = &self.project[self.frame.pou];
        let body = match action {
            Action::Inline(body) => body,
            Action::Named(name) => match name.dotted_name().and_then(|name| pou.action(&name.name)) {
                Some(body) => body,
                None if let Ok(Callee::Action(_, instance, body)) = self.callee(name) => {
                    return Ok((Key::Call(instance.base, Identity::of(body)), Effect::Call(name)));
                }
                None => {
                    let place = self.target(name)?;
                    return Ok((Key::Variable(place.base, place.shift), Effect::Variable(name)));
                }
            },
        };
        Ok((Key::Body(Identity::of(body)), Effect::Body(body)))
    }

    /// Writes a Boolean action. For one with a body, gives whether it runs.
    fn apply_control(
        &mut self,
        network: &mut Network<'p>,
        chart: &Chart<'p>,
        effect: Effect<'p>,
        uses: &[Use<'p>],
    ) -> Lowered<Option<Slot>> {
        let Control { active, attended } = self.control(network, chart, uses)?;
        let was_active = self.flag((Identity::of(uses[0].association), "active"), false, chart.span)?;
        let changed = self.emit.compare(Relation::Ne, active, was_active);
        self.emit.copy(was_active, active);
        match effect {
            Effect::Variable(name) => {
                let (place, written) = (self.target(name)?, self.emit.or(attended, changed));
                self.write_if(written, &place, &Term::Value(Operand::truth(active)), name.span)?;
                Ok(None)
            }
            Effect::Body(_) | Effect::Call(_) => {
                if let Effect::Body(body) = effect {
                    let flag = self.action_flag(body, chart.span)?;
                    self.emit.copy(flag, active);
                }
                let is_pulse =
                    |it: &Use<'_>| matches!(it.association.qualifier, Qualifier::P0 | Qualifier::P1);
                let lingers =
                    self.semantics.sfc_action_end == SfcActionEnd::FinalScan && !uses.iter().all(is_pulse);
                let runs = if lingers { self.emit.or(active, changed) } else { active };
                Ok(Some(runs))
            }
        }
    }

    fn control(
        &mut self,
        network: &mut Network<'p>,
        chart: &Chart<'p>,
        uses: &[Use<'p>],
    ) -> Lowered<Control> {
        let resets = uses.iter().filter(|it| it.association.qualifier == Qualifier::R);
        let reset = resets.fold(Slot::FALSE, |reset, it| self.emit.or(reset, it.step.active));
        let (mut asked, mut attended) = (Slot::FALSE, Slot::FALSE);
        for used in uses {
            self.as_element(network, used.at, |this, _| {
                let asks = this.qualified_by(chart, used, reset)?;
                let near = this.emit.or(used.step.active, used.step.was_active);
                (asked, attended) = (this.emit.or(asked, asks), this.emit.or(attended, near));
                Ok(())
            })?;
        }
        let active = self.emit.and_not(asked, reset);
        Ok(Control { active: self.emit.snapshot(active), attended })
    }

    /// Whether one step asks for the action in this scan.
    fn qualified_by(&mut self, chart: &Chart<'p>, used: &Use<'p>, reset: Slot) -> Lowered<Slot> {
        let Use { association, step, .. } = *used;
        Ok(match association.qualifier {
            Qualifier::N => step.active,
            Qualifier::R => Slot::FALSE,
            Qualifier::P => self.emit.and_not(step.active, step.was_active),
            Qualifier::P1 => step.entered,
            Qualifier::P0 => step.left,
            Qualifier::S => self.stored(chart, association, step.active, reset)?,
            qualifier @ (Qualifier::L | Qualifier::D | Qualifier::Ds) => {
                let asks = self.timed(association, step.active, step.time, qualifier != Qualifier::L)?;
                if qualifier == Qualifier::Ds { self.stored(chart, association, asks, reset)? } else { asks }
            }
            qualifier @ (Qualifier::Sd | Qualifier::Sl) => {
                let (key, span) = (Identity::of(association), association.span);
                let time = self.memory((key, "time"), &Elementary::Time.into(), Value::Time(0), span)?;
                let was_stored = self.flag((key, "stored"), false, span)?;
                let (later, zero) = (self.emit.binary(Binary::Add, time, chart.elapsed), self.emit.long(0));
                let goes_on = self.emit.and_not(was_stored, chart.restarts);
                let now = self.emit.select(goes_on, later, zero);
                self.emit.copy(time, now);
                let stored = self.stored(chart, association, step.active, reset)?;
                self.timed(association, stored, time, qualifier == Qualifier::Sd)?
            }
        })
    }

    fn stored(
        &mut self,
        chart: &Chart<'p>,
        association: &Association,
        set: Slot,
        reset: Slot,
    ) -> Lowered<Slot> {
        let stored = self.flag((Identity::of(association), "stored"), false, association.span)?;
        let kept = self.emit.and_not(stored, chart.restarts);
        let either = self.emit.or(kept, set);
        let now = self.emit.and_not(either, reset);
        self.emit.copy(stored, now);
        Ok(stored)
    }

    /// `active`, from the association's duration on if `delayed`, and otherwise until then.
    fn timed(&mut self, association: &Association, active: Slot, time: Slot, delayed: bool) -> Lowered<Slot> {
        let missing = || error(Code::BadValue, "this action's qualifier needs a duration", association.span);
        let (duration, ty) =
            (association.duration.as_ref().ok_or_else(missing)?, Scalar::from(Elementary::Time));
        let value = self.value(duration, Some(&ty))?;
        let value = self.coerce(&value, &ty, duration.span)?;
        let reached = self.emit.compare(Relation::Le, value, time);
        Ok(if delayed { self.emit.and(active, reached) } else { self.emit.and_not(active, reached) })
    }
}
