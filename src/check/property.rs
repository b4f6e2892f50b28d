//! How each property has ended, and what a test that breaks one should have seen.

use itertools::Itertools;

use super::Checker;
use super::finding::{Finding, Judged, Kind, Verdict, Witness};
use super::goals::Goal;
use super::hunt::{Effort, End, scans, simulate_within};
use crate::budget::Stop;
use crate::compile::Monitor;
use crate::diagnostic::Severity;
use crate::iec::{Elementary, Value, format_duration};
use crate::ir::{self, Op, Output, Patch, Program, Slot};
use crate::smt::program::{Reason, Step, Test};

/// How many other values of outputs are tried.
const MOST_TRIES: usize = 64;

impl Checker<'_> {
    pub(super) fn property(&self, at: usize, ends: &[End], effort: Effort) -> (Judged, Option<Finding>) {
        let property = &self.bench.subject.settings.requirements.properties[at];
        let (name, site, monitor) =
            (&property.name.value, Some(property.claim.span), &self.monitors.properties[at]);
        let number = |goal| self.watched.goals.get_index_of(&goal).expect("each property has its goals");
        let finding = |kind, severity, message| Finding {
            site,
            ..Finding::new(kind, severity, format!("{name}: {}", property.claim), message)
        };
        let breaks = number(Goal::Breaks(at));
        let conditions = (0..monitor.triggers().count()).map(|it| (it, &ends[number(Goal::Arises(at, it))]));
        let unmet = conditions.filter(|it| !matches!(it.1, End::Met(_))).min_by_key(|it| *it.1 != End::Never);
        let (verdict, detail, finding) = match (&ends[breaks], unmet) {
            (End::Met(test), _) => {
                let test = self.shrunk(breaks, test);
                let last = scans(&test) - 1;
                let time = format_duration((last as i64).saturating_mul(self.bench.subject.cycle));
                let broken = finding(
                    Kind::BrokenProperty,
                    Severity::Error,
                    format!("the property `{name}` is broken"),
                );
                let remark = (!self.modest.holds(&test)).then_some(super::hazard::EXTREME);
                let witness =
                    Witness { expected: self.remedy(monitor, &test).into_iter().flatten().collect(), test };
                (
                    Verdict::Broken,
                    format!("in scan {last}, at {time}"),
                    Some(Finding { witness: Some(witness), remark, ..broken }),
                )
            }
            (End::Unasked, _) | (_, Some((_, End::Unasked))) => {
                (Verdict::NotChecked, "the work ended first".into(), None)
            }
            (_, Some((condition, end))) => {
                let detail = match (monitor.conditions.get(condition), *end == End::Never) {
                    (Some((_, text)), true) => format!("its condition `{text}` never arises"),
                    (Some((_, text)), false) => {
                        format!("no test was found in which its condition `{text}` arises")
                    }
                    (None, _) => "no scan was found that runs to its end".to_owned(),
                };
                let message = format!("the property `{name}` is empty: {detail}");
                (Verdict::Empty, detail, Some(finding(Kind::EmptyProperty, Severity::Warning, message)))
            }
            (End::Never, None) => (Verdict::Proved, "for any number of scans".to_owned(), None),
            (End::Open(reason), None) => (Verdict::Bounded, bound(*reason, effort), None),
        };
        (Judged { name: name.clone(), site, verdict, detail }, finding)
    }

    /// An output, and a value of it with which the property would have held in the last scan. The outputs that
    /// are named last come first, since a claim follows its condition.
    fn remedy(&self, monitor: &Monitor, test: &Test) -> Result<Option<(String, String)>, Stop> {
        let (program, cycle) = (&self.probed, self.bench.subject.cycle);
        let output_of = |slot: &Slot| program.outputs.iter().position(|output| output.value == *slot);
        let named = monitor.reads.iter().rev().filter_map(output_of).unique().collect_vec();
        let trial = self.trial(monitor, &named);
        let try_each = |changes: &[Option<(usize, Value)>]| {
            let tests =
                changes.iter().map(|change| with_change(test, named.len(), change.as_ref())).collect_vec();
            simulate_within(&trial, cycle, &tests, self.budget, u64::MAX)
        };
        let plain = try_each(&[None])?.remove(0);
        let Some(last) = plain.steps.checked_sub(1) else { return Ok(None) };
        let values = (1..trial.outputs.len()).map(|output| plain.value(&trial, last, output)).collect_vec();
        let (own, compared) = values.split_at(named.len());
        let changes = own.iter().zip(&named).enumerate().flat_map(|(at, (own, &output))| {
            nearby(own, compared, &self.outputs[output].ty).into_iter().map(move |value| Some((at, value)))
        });
        let changes = changes.take(MOST_TRIES).collect_vec();
        let holds = |outcome: &crate::sim::Outcome| {
            outcome.steps > last && outcome.value(&trial, last, 0) == Value::Bool(true)
        };
        let found = try_each(&changes)?.iter().position(holds).and_then(|at| changes[at].as_ref());
        Ok(found
            .map(|(at, value)| (&self.outputs[named[*at]], value))
            .map(|(port, it)| (port.path.clone(), port.ty.format(it))))
    }

    /// A program with a further input for each of `named`, which replaces that output once the logic has run. Its
    /// outputs are whether the property holds, those of `named`, and then all that the property compares.
    fn trial(&self, monitor: &Monitor, named: &[usize]) -> Program {
        let mut program = self.probed.clone();
        let (after, outputs) =
            (program.code.split_off(self.monitors.logic.end), std::mem::take(&mut program.outputs));
        let mut patch = Patch::extending(program);
        patch.output(Output { ty: Elementary::Bool.into(), value: monitor.holds });
        for output in named.iter().map(|&output| &outputs[output]) {
            patch.drive(output.value, output.ty.clone());
            patch.output(output.clone());
        }
        let compared = after.iter().filter_map(|it| match it.op {
            Op::Compare { to, left, right, .. } if to == monitor.holds || monitor.reads.contains(&to) => {
                Some([left, right])
            }
            _ => None,
        });
        for value in compared.flatten().unique() {
            let ty = match patch.kind(value) {
                ir::Kind::Real | ir::Kind::Lreal => Elementary::Lreal,
                ir::Kind::Text => Elementary::String,
                _ => Elementary::Lint,
            };
            patch.output(Output { ty: ty.into(), value });
        }
        patch.program.code.extend(after);
        patch.finish()
    }
}

/// The test with a last step of one scan, and `count` more cells. Only the one that `change` names is written.
fn with_change(test: &Test, count: usize, change: Option<&(usize, Value)>) -> Test {
    let widened =
        |step: &Step| Step { scans: step.scans, cells: [step.cells.clone(), vec![None; count]].concat() };
    let mut steps = test.iter().map(widened).collect_vec();
    if let Some(last) = steps.pop() {
        steps.extend((last.scans > 1).then(|| Step { scans: last.scans - 1, ..last.clone() }));
        let (first, mut cells) = (last.cells.len() - count, last.cells);
        change.into_iter().for_each(|(at, value)| cells[first + at] = Some(value.clone()));
        steps.push(Step { scans: 1, cells });
    }
    steps
}

/// Other values of a type: those that are compared, and then their neighbours.
fn nearby(own: &Value, compared: &[Value], ty: &crate::iec::Scalar) -> Vec<Value> {
    let shifted = |(by, other): (i128, &Value)| match (own, other) {
        (Value::Int(_), Value::Int(number)) => {
            let fits = ty.range().is_none_or(|(low, high)| (low..=high).contains(&(number + by)));
            fits.then_some(Value::Int(number + by))
        }
        (Value::Time(_), Value::Int(time)) => Some(Value::Time((time + by * 1_000_000).try_into().ok()?)),
        (Value::Real(_), Value::Real(real)) => {
            Some(Value::Real(ir::meaning::real(ir::meaning::hold_real(ty.base().into(), real + by as f64))))
        }
        (Value::Text(_), Value::Text(_)) => (by == 0).then(|| other.clone()),
        _ => None,
    };
    match own {
        Value::Bool(truth) => vec![Value::Bool(!truth)],
        _ => [0, -1, 1]
            .into_iter()
            .cartesian_product(compared)
            .filter_map(shifted)
            .filter(|it| it != own)
            .collect(),
    }
}

fn bound(reason: Reason, effort: Effort) -> String {
    let simulated = format!("in {} simulated tests, of {} scans in all", effort.tests, effort.scans);
    match reason {
        Reason::Deeper(scans @ 1..) => {
            format!("for the first {scans} scans, by the solver's search, and {simulated}")
        }
        reason => format!("only {simulated}: {reason}"),
    }
}
