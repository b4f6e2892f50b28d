//! The model's assumptions and properties, judged in every scan of a suite.
//!
//! Invariant: a property is judged in a scan only if that scan ran to its end, and the assumptions held in it
//! and in all before it.

use itertools::Itertools;

use super::{Binding, Subject};
use crate::budget::{Budget, Stop};
use crate::compile::{Monitor, Monitors, Request, monitored};
use crate::diagnostic::Diagnostic;
use crate::iec::{Elementary, Value};
use crate::ir::{Output, Patch, Program, Slot};
use crate::model::Requirement;
use crate::sim::Outcome;

impl Subject {
    /// As [`Self::compile`], with a monitor for each assumption and property.
    pub fn monitored(&self, request: &Request) -> Result<(Program, Monitors), Vec<Diagnostic>> {
        let stated = &self.settings.requirements;
        monitored(&self.project, self.pou, request, &claims(&stated.assumptions), &claims(&stated.properties))
    }

    /// As [`Self::compile`], but a scan that breaks an assumption ends its test, as a run-time error would.
    pub fn assuming(&self, request: &Request) -> Result<Program, Vec<Diagnostic>> {
        let assumptions = claims(&self.settings.requirements.assumptions);
        let (mut program, monitors) = monitored(&self.project, self.pou, request, &assumptions, &[])?;
        monitors.enforce(&mut program);
        Ok(program)
    }
}

fn claims(requirements: &[Requirement]) -> Vec<&crate::syntax::Expr> {
    requirements.iter().map(|requirement| &requirement.claim).collect()
}

/// A program whose outputs say what has become of each requirement so far.
pub struct Watch {
    program: Program,
    cycle: i64,
    /// For each assumption, and then each property: the output that notes the clock when it is first broken.
    breaches: [Vec<usize>; 2],
    /// For each property: the outputs that say that its conditions have arisen.
    conditions: Vec<Vec<usize>>,
}

/// A requirement, by its position in the model, and the first scan that breaks it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Breach {
    pub requirement: usize,
    /// Of the test, both from 0.
    pub step: usize,
    pub scan: u64,
}

/// What one test made of the requirements, in the steps that ran to their end.
#[derive(Clone, Debug, Default)]
pub struct Watched {
    pub assumptions: Vec<Breach>,
    pub properties: Vec<Breach>,
    /// For each property: whether each of its conditions arose.
    pub arisen: Vec<Vec<bool>>,
    /// How many steps these speak of.
    pub steps: usize,
}

impl Watch {
    /// `None` if the model states no requirement.
    pub fn new(subject: &Subject, binding: &Binding) -> Result<Option<Self>, Vec<Diagnostic>> {
        let stated = &subject.settings.requirements;
        if stated.assumptions.is_empty() && stated.properties.is_empty() {
            return Ok(None);
        }
        let (program, monitors) =
            subject.monitored(&Request { watched: Vec::new(), ..binding.request.clone() })?;
        let mut patch = Patch::extending(program);
        let assumed = patch.variable(true);
        let all_hold = monitors.assumptions.iter().fold(assumed, |all, it| patch.and(all, it.holds));
        let assumptions = monitors.assumptions.iter().map(|it| breach(&mut patch, it, assumed)).collect();
        patch.copy(assumed, all_hold);
        let properties = monitors.properties.iter().map(|it| breach(&mut patch, it, assumed)).collect();
        let mut arisen = |condition: Slot| {
            let (has_arisen, arises) = (patch.variable(false), patch.and(condition, assumed));
            patch.set_if(arises, has_arisen);
            patch.output(Output { ty: Elementary::Bool.into(), value: has_arisen })
        };
        let conditions = monitors.properties.iter().map(|it| it.triggers().map(&mut arisen).collect());
        let conditions = conditions.collect();
        Ok(Some(Self {
            program: patch.finish(),
            cycle: subject.cycle,
            breaches: [assumptions, properties],
            conditions,
        }))
    }

    /// For each test of the binding, and why the work ended early, if it did.
    pub fn run(&self, binding: &Binding, budget: &Budget) -> (Vec<Watched>, Option<Stop>) {
        let (outcomes, stop) = binding.run(&self.program, budget);
        (outcomes.iter().map(|outcome| self.read(outcome)).collect(), stop)
    }

    fn read(&self, outcome: &Outcome) -> Watched {
        let first = |(requirement, &output): (usize, &usize)| {
            (0..outcome.steps).find_map(|step| match outcome.value(&self.program, step, output) {
                Value::Time(clock @ 0..) => {
                    Some(Breach { requirement, step, scan: (clock / self.cycle) as u64 })
                }
                _ => None,
            })
        };
        let [assumptions, properties] = self
            .breaches
            .each_ref()
            .map(|outputs| outputs.iter().enumerate().filter_map(first).collect_vec());
        let last = outcome.steps.checked_sub(1);
        let has_arisen = |&output: &usize| {
            last.is_some_and(|last| outcome.value(&self.program, last, output) == Value::Bool(true))
        };
        let arisen = self.conditions.iter().map(|outputs| outputs.iter().map(has_arisen).collect()).collect();
        Watched { assumptions, properties, arisen, steps: outcome.steps }
    }
}

/// Adds an output that notes the clock in the first scan in which `counts` holds and the monitor does not.
fn breach(patch: &mut Patch, monitor: &Monitor, counts: Slot) -> usize {
    let (first, broken) = (patch.first_time(), patch.and_not(counts, monitor.holds));
    first.note(patch, broken);
    patch.output(first.output())
}
