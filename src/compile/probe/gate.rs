//! When a standard function or block lets a pin through, and what each timer has to be seen to do.
//!
//! A pin of a block with memory gets through when, in the stored state, its value makes a difference.
//!
//! "Was" means before this call:
//!
//! | Block | Pin | Gets through when |
//! |---|---|---|
//! | `SR` | `S1`; `R` | The latch was clear, or `R` is TRUE; it was set, and `S1` is FALSE |
//! | `RS` | `S`; `R1` | The latch was clear, and `R1` is FALSE; it was set, or `S` is TRUE |
//! | `R_TRIG` | `CLK` | It was FALSE |
//! | `F_TRIG` | `CLK` | It was TRUE, or `Q` is TRUE |
//! | `TON` | `IN` to `Q` | `Q` is or was TRUE |
//! | `TOF` | `IN` to `Q` | `Q` is or was FALSE |
//! | `TP` | `IN` to `Q` | No pulse was running, and `IN` was FALSE |
//! | Timers | `IN` to `ET`; `PT` to `Q`; `PT` to `ET` | Always; it runs or expires; it expires |
//! | Counters | `CU`, `CD` | The pin was FALSE, and neither `R` nor `LD` is TRUE |
//! | Counters | `R`; `LD` | `CV` was not 0; `CV` was not `PV`, and `R` is FALSE |
//! | Counters | `PV` to `QU`, or to the `Q` of `CTU` | Always |
//! | `CTD`, `CTUD` | `PV` to another output | `LD` is TRUE, and `R` is FALSE |
//! | Any | `EN` | Always. It alone leads to `ENO`, and no other pin gets through while `ENO` is FALSE |

use std::fmt::Display;

use rustc_hash::FxHashMap;

use crate::compile::invoke::{Actual, Called};
use crate::compile::library::Operation;
use crate::compile::place::Term;
use crate::compile::{Compiler, Identity, Lowered};
use crate::diagnostic::Span;
use crate::iec::Scalar;
use crate::ir::probe::{Aim, Part};
use crate::ir::{ElementId, Relation, Slot};
use crate::project::{Origin, Type};
use crate::syntax::{BinaryOp, Ident};

/// Stands for every output in a [`Gate`].
const ANY: &str = "";

/// An input, an output, and when the one gets through to the other.
type Gate = (&'static str, &'static str, Slot);

/// The variables of a standard block at one moment.
type Variables = FxHashMap<String, Slot>;

#[derive(Default)]
pub struct Calls {
    /// For the drawn pins of standard functions that do not always get through.
    pins: FxHashMap<Identity, Slot>,
    /// Of the standard block that was called last. With none, every pin always gets through.
    gates: Vec<Gate>,
    /// The instance that each element calls.
    names: FxHashMap<ElementId, String>,
    /// Each timer, by the elements that call it and by its instances. The first call stands for all.
    timers_by_call: FxHashMap<ElementId, Part>,
    timers_by_slot: FxHashMap<Slot, Part>,
}

impl Compiler<'_> {
    pub(in crate::compile) fn name_instance(&mut self, instance: impl Display) {
        self.probes.calls.names.entry(self.emit.element).or_insert_with(|| instance.to_string());
    }

    /// When an input of the call that has just been lowered gets through to an output, provided that the
    /// call is made. `None` if the output does not depend on it.
    pub(in crate::compile) fn gate(
        &self,
        called: &Called,
        input: &Ident,
        output: Option<&Ident>,
    ) -> Option<Slot> {
        let calls = &self.probes.calls;
        match called.instance.as_ref().map(|instance| &instance.ty) {
            Some(&Type::Instance(pou))
                if self.project.origin(pou) == Origin::Standard && !calls.gates.is_empty() =>
            {
                let input = &self.project.variable(pou, &input.name)?.name.name;
                let leads = |to: &str| to == ANY || output.is_none_or(|output| output.name.is(to));
                calls.gates.iter().find(|(from, to, _)| input.is(from) && leads(to)).map(|gate| gate.2)
            }
            _ => Some(calls.pins.get(&Identity::of(input)).copied().unwrap_or(Slot::TRUE)),
        }
    }

    /// `actuals` and `given` are the arguments of a standard function, in the order of its pins.
    pub(in crate::compile) fn probe_function(
        &mut self,
        operation: Operation,
        actuals: &[Option<&Actual<'_>>],
        given: &[(Term, Span)],
    ) {
        if !self.is_probed() {
            return;
        }
        for (position, actual) in actuals.iter().enumerate() {
            let Some(Actual { pin: Some(pin), drawn: true, .. }) = actual else { continue };
            // Arguments that do not fit are reported by the call itself.
            let passes = self.pin_passes(operation, position, given).unwrap_or(Slot::TRUE);
            let passes = self.emit.snapshot(passes);
            self.probes.calls.pins.insert(Identity::of(*pin), passes);
        }
    }

    fn pin_passes(&mut self, operation: Operation, at: usize, given: &[(Term, Span)]) -> Lowered<Slot> {
        let (own, span) = (&given[at].0, given[at].1);
        let relate = |this: &mut Self, operator, left: usize, right: usize| -> Lowered<Slot> {
            let (left, right) = (this.read(&given[left].0, span)?, this.read(&given[right].0, span)?);
            Ok(this.binary(operator, &left, &right, span)?.slot)
        };
        Ok(match (operation, at) {
            (Operation::Operator(operator @ (BinaryOp::And | BinaryOp::Or)), _)
                if own.scalar() == Some(&Scalar::BOOL) =>
            {
                let levels = given.iter().map(|(term, span)| self.truth_of(term, *span));
                let levels = levels.collect::<Lowered<Vec<_>>>()?;
                self.gate_passes(operator, &levels, at)
            }
            (Operation::Sel, 1..) => {
                let selector = self.truth_of(&given[0].0, span)?;
                if at == 1 { self.emit.not(selector) } else { selector }
            }
            (Operation::Mux, 1..) => {
                let selector = self.read(&given[0].0, span)?;
                let selector = self.integer(&selector, span)?;
                self.emit.compare_with(Relation::Eq, selector, at as i64 - 1)
            }
            (Operation::Max | Operation::Min, _) => {
                let operator = if operation == Operation::Max { BinaryOp::Ge } else { BinaryOp::Le };
                let others = (0..given.len()).filter(|&other| other != at);
                let wins =
                    others.map(|other| relate(self, operator, at, other)).collect::<Lowered<Vec<_>>>()?;
                self.all(&wins)
            }
            // LIMIT is MIN(MAX(MN, IN), MX).
            (Operation::Limit, 0 | 1) => {
                let wins = [relate(self, BinaryOp::Ge, at, 1 - at)?, relate(self, BinaryOp::Le, at, 2)?];
                self.all(&wins)
            }
            (Operation::Limit, _) => {
                let wins = [relate(self, BinaryOp::Le, at, 0)?, relate(self, BinaryOp::Le, at, 1)?];
                self.any(&wins)
            }
            _ => Slot::TRUE,
        })
    }

    /// An input of `AND` gets through if it is FALSE or all the others are TRUE. For `OR` it is the reverse.
    pub(in crate::compile) fn gate_passes(&mut self, operator: BinaryOp, levels: &[Slot], at: usize) -> Slot {
        let mut neutral = levels.to_vec();
        if operator == BinaryOp::Or {
            neutral.iter_mut().for_each(|level| *level = self.emit.not(*level));
        }
        let own = neutral.remove(at);
        let ways = [self.emit.not(own), self.all(&neutral)];
        self.any(&ways)
    }

    /// `lower` lowers the bodies of the present call.
    pub(in crate::compile) fn probed_call(&mut self, lower: impl FnOnce(&mut Self)) -> Lowered {
        let origin = |pou| self.project.origin(pou);
        let is_seen = self.callers.last().is_some_and(|caller| origin(caller.pou) == Origin::Program);
        if !(self.probes.wanted && is_seen && origin(self.frame.pou) == Origin::Standard) {
            lower(self);
            return Ok(());
        }
        let before = self.variables()?;
        lower(self);
        let after = self.variables()?;
        self.probes.calls.gates = self.block_gates(&before, &after);
        Ok(())
    }

    fn variables(&mut self) -> Lowered<Variables> {
        let mut variables = Variables::default();
        for Ident { name, span } in self.frame.unit.variables.iter().map(|variable| &variable.name) {
            if let Some(term) = self.named(&Ident::new(name.clone(), *span))? {
                let value = self.read(&term, *span)?;
                variables.insert(name.to_string(), self.emit.snapshot(value.slot));
            }
        }
        Ok(variables)
    }

    fn block_gates(&mut self, before: &Variables, after: &Variables) -> Vec<Gate> {
        // A counter that lacks a pin is one in which that pin is FALSE.
        let was = |name: &str| before.get(name).copied().unwrap_or(Slot::FALSE);
        let is = |name: &str| after.get(name).copied().unwrap_or(Slot::FALSE);
        let name = self.frame.unit.name.name.as_str();
        let family = if name.ends_with("_TRIG") { name } else { name.split('_').next().unwrap_or(name) };
        match family.trim_start_matches('L') {
            "SR" => {
                let held = self.emit.and_not(was("Q1"), is("R"));
                vec![("S1", ANY, self.emit.not(held)), ("R", ANY, self.emit.and_not(was("Q1"), is("S1")))]
            }
            "RS" => {
                let settled = self.any(&[was("Q1"), is("R1")]);
                vec![("S", ANY, self.emit.not(settled)), ("R1", ANY, self.any(&[was("Q1"), is("S")]))]
            }
            "R_TRIG" => vec![("CLK", ANY, self.emit.not(was("was_high")))],
            "F_TRIG" => vec![("CLK", ANY, self.any(&[was("was_high"), is("Q")]))],
            timer @ ("TON" | "TOF" | "TP") => self.timer_gates(timer, &was, &is),
            counter @ ("CTU" | "CTD" | "CTUD") => {
                let mut idle = |memory| {
                    let kept_out = self.any(&[was(memory), is("R"), is("LD")]);
                    self.emit.not(kept_out)
                };
                let mut gates = vec![("CU", ANY, idle("was_up")), ("CD", ANY, idle("was_down"))];
                let off_preset = self.emit.compare(Relation::Ne, was("CV"), is("PV"));
                gates.push(("R", ANY, self.emit.compare_with(Relation::Ne, was("CV"), 0)));
                gates.push(("LD", ANY, self.emit.and_not(off_preset, is("R"))));
                match counter {
                    "CTU" => gates.push(("PV", "Q", Slot::TRUE)),
                    _ => gates.extend([
                        ("PV", "QU", Slot::TRUE),
                        ("PV", ANY, self.emit.and_not(is("LD"), is("R"))),
                    ]),
                }
                gates
            }
            _ => Vec::new(),
        }
    }

    fn timer_gates(
        &mut self,
        timer: &str,
        was: &dyn Fn(&str) -> Slot,
        is: &dyn Fn(&str) -> Slot,
    ) -> Vec<Gate> {
        let fell = self.emit.and_not(was("Q"), is("Q"));
        let (passes, expires, early) = match timer {
            "TON" => (
                self.any(&[was("Q"), is("Q")]),
                self.emit.and_not(is("Q"), was("Q")),
                (Aim::CutShort, self.emit.and_not(was("running"), is("IN"))),
            ),
            "TOF" => {
                let stays_on = self.all(&[was("Q"), is("Q")]);
                (self.emit.not(stays_on), fell, (Aim::CutShort, self.all(&[was("running"), is("IN")])))
            }
            _ => {
                let busy = self.any(&[was("running"), was("was_high")]);
                (self.emit.not(busy), fell, (Aim::OutlastsInput, self.emit.and_not(is("running"), is("IN"))))
            }
        };
        let part = self.timer();
        for (aim, when) in [(Aim::Expires, expires), early] {
            self.mark(part.clone(), aim, when);
        }
        let timing = self.any(&[is("running"), expires]);
        vec![("IN", "Q", passes), ("IN", "ET", Slot::TRUE), ("PT", "Q", timing), ("PT", "ET", expires)]
    }

    /// The timer being called. Several calls of one instance are one timer.
    fn timer(&mut self) -> Part {
        let (element, slot) =
            (self.emit.element, self.frame.instance.as_ref().map_or(Slot::FALSE, |it| it.base));
        let calls = &self.probes.calls;
        let known = calls.timers_by_call.get(&element).or(calls.timers_by_slot.get(&slot)).cloned();
        let name = calls.names.get(&element).map_or(self.frame.unit.name.name.as_str(), String::as_str);
        let part = known.unwrap_or_else(|| self.part_named(name, self.emit.span()));
        self.probes.calls.timers_by_call.insert(element, part.clone());
        self.probes.calls.timers_by_slot.insert(slot, part.clone());
        part
    }
}
