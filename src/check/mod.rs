//! Finds faults with no expected values: generic errors, and properties that do not hold.
//!
//! Invariants: what can happen is shown by a test that the simulator has run; what cannot happen is said only
//! after a proof for any number of scans; and what is neither is listed as undecided.

mod assumption;
mod callers;
mod cascade;
mod dead;
mod doubt;
mod excuse;
mod finding;
mod flow;
mod goals;
mod hazard;
mod hunt;
mod loops;
mod modest;
mod names;
mod property;
mod relation;
pub mod witness;
mod wrap;

use itertools::Itertools;

use crate::budget::{Budget, Stop};
use crate::compile::{Monitors, Request};
use crate::diagnostic::{Diagnostic, Severity};
use crate::diff::ranges;
use crate::goal::{self, Bench, Walker};
use crate::harness::Port;
use crate::harness::scope;
use crate::iec::{Elementary, Value};
use crate::interface::{Reason, Signal};
use crate::ir::probe::Aim;
use crate::ir::{self, Element, Locator, Op, Output, Program, Slot};
use crate::model::Model;
use crate::smt::program::{Inputs, Step, Test};
pub use assumption::consistent_tests;
pub use finding::{Finding, Judged, Kind, Undecided, Verdict};
use goals::{Goal, Instrumented};
pub use hunt::Effort;
use hunt::{End, Hunt};
use modest::Modest;

#[derive(Default)]
pub struct Checked {
    /// The gravest first.
    pub findings: Vec<Finding>,
    /// The model's properties, then its relations.
    pub properties: Vec<Judged>,
    /// The built-in comparisons of two runs that apply to the program.
    pub oracles: Vec<Judged>,
    /// How many run-time errors, overflows and lossy conversions were proved impossible.
    pub ruled_out: usize,
    pub undecided: Vec<Undecided>,
    /// The inputs whose range or list is a guess, and bounds every proof.
    pub guessed: Vec<String>,
    /// What else every proof keeps to, in words.
    pub within: Vec<String>,
    /// With any, no proof is whole.
    pub partly_driven: Vec<String>,
    pub effort: Effort,
    pub stop: Option<Stop>,
}

/// An output that might never change.
struct Tracked {
    path: String,
    element: Element,
    /// Of its scalars, with what each holds after one scan.
    slots: Vec<(Slot, i64)>,
    /// That value in words, if it is one scalar.
    value: Option<String>,
    stands_in: bool,
    /// It is a global, which other POUs may write too.
    is_shared: bool,
}

struct Checker<'a> {
    bench: &'a Bench<'a>,
    model: &'a Model,
    /// What the solver may write.
    allowed: &'a Inputs,
    outputs: Vec<Port>,
    /// With the probes of structural coverage, and the monitors.
    probed: Program,
    monitors: Monitors,
    tracked: Vec<Tracked>,
    read_back: scope::ReadBack,
    /// Of its ports.
    read_back_slots: Vec<Slot>,
    watched: Instrumented,
    modest: Modest,
    budget: &'a Budget,
}

/// Fails if a requirement does not fit the program, or if the assumptions contradict each other.
pub fn check(
    bench: &Bench<'_>,
    model: &Model,
    seed: u64,
    budget: &Budget,
) -> Result<Checked, Vec<Diagnostic>> {
    let subject = bench.subject;
    // What the model states must hold for every value, and not just for plausible ones.
    let is_strict = has_claims(model);
    let wide = is_strict.then(|| Bench::new(subject, model, bench.space)).transpose()?.map(|mut wide| {
        model.widen(&mut wide.allowed);
        wide
    });
    let allowed = &if is_strict { model.widened(&bench.allowed) } else { bench.allowed.clone() };
    let bench = wide.as_ref().unwrap_or(bench);
    let mut request = Request { probes: true, ..bench.request.clone() };
    let (read_back, own_outputs) = (scope::read_back(subject), request.watched.len());
    request.watched.extend(subject.request(&[], &read_back.ports).watched);
    let (mut probed, monitors) = subject.monitored(&request)?;
    let read_back_slots = probed.outputs.drain(own_outputs..).map(|it| it.value).collect();
    let oracles = relation::Oracles::new(bench, model, allowed, seed, budget)?;
    let scout = scout(bench, model, &probed, &monitors)?;
    let (modest, outputs) = (Modest::new(bench, model), subject.output_ports(&mut Vec::new()));
    let guessed =
        model.parameters.iter().filter(|it| !is_strict && modest::is_guessed(it) && !it.logic.is_idle);
    let shared = scope::sole_writers(subject);
    let uncalled = scope::uncalled(subject, &probed);
    let idle = uncalled.iter().map(|name| format!("{name}: never called"));
    let mut checked = Checked {
        guessed: guessed.map(|it| it.name.clone()).collect(),
        within: ranges::limits(model).into_iter().chain(idle).chain(shared).collect(),
        partly_driven: subject.partly_driven(),
        ..Checked::default()
    };

    let (start, early_stop) = match consistent_tests(bench, model, seed, budget)? {
        Ok(tests) => (tests, None),
        Err(stop) => (Vec::new(), Some(stop)),
    };
    let first_steps = [&start[..], &Walker::new(&scout, &[], seed).batch(&[], false)].concat();
    let tracked = track(bench, &subject.assuming(&bench.request)?, &probed, &outputs, &first_steps, budget);
    let steady = tracked.iter().map(|output| output.slots.clone()).collect();
    let watched = Instrumented::new(&probed, &monitors, &steady, subject.settings.semantics.real_overflow);
    let checker = Checker {
        bench,
        model,
        allowed,
        outputs,
        probed,
        monitors,
        tracked,
        read_back,
        read_back_slots,
        watched,
        modest,
        budget,
    };

    let mut hunt = Hunt::new(&checker.watched.program, subject.cycle, &checker.modest);
    let searched = early_stop.map_or_else(|| checker.search(&mut hunt, &scout, &start, seed), Err);
    checked.effort = hunt.effort;
    checked.stop = searched.err().or(checker.conclude(&hunt.ends, &mut checked).err());
    checked.stop = checked.stop.or(oracles.check(&checker.modest, &mut checked).err());
    if !checked.partly_driven.is_empty() {
        checked.withdraw_proofs();
    } else if !uncalled.is_empty() {
        checked
            .demote_dead("it may rest on a method, an action or another program that this POU does not call");
    } else if !checker.reads_an_input() {
        checked.demote_dead("the POU reads no input");
    }
    checked.sort();
    Ok(checked)
}

fn has_claims(model: &Model) -> bool {
    let stated = &model.program.requirements;
    stated.assumptions.len() + stated.properties.len() + model.program.relations.stated.len() > 0
}

impl Checked {
    fn withdraw_proofs(&mut self) {
        let detail = format!("while parts of {} keep their initial values", self.partly_driven.join(", "));
        let judged = self.properties.iter_mut().chain(&mut self.oracles);
        for proved in judged.filter(|it| it.verdict == Verdict::Proved) {
            (proved.verdict, proved.detail) = (Verdict::Bounded, detail.clone());
        }
        self.demote_dead("it may rest on a part of an input that no test drives");
        self.ruled_out = 0;
    }

    fn demote_dead(&mut self, why: &'static str) {
        self.findings.iter_mut().filter(|it| it.kind.is_dead()).for_each(|it| it.demote(why));
    }

    fn sort(&mut self) {
        let place = |finding: &Finding| finding.site.or(finding.element.as_ref().map(|element| element.span));
        // What never happens stands together, with causes before their effects.
        let group = |kind: Kind| if kind.is_dead() { Kind::ConstantOutput } else { kind };
        let depth = |finding: &Finding| finding.descent.as_ref().map(|it| (it.upstream.len(), it.clue));
        self.findings.sort_by_key(|it| {
            (std::cmp::Reverse(it.severity), group(it.kind), depth(it), it.kind, place(it))
        });
    }
}

impl Checker<'_> {
    fn reads_an_input(&self) -> bool {
        let mut read = Vec::from_iter(self.tracked.iter().flat_map(|it| &it.slots).map(|slot| slot.0));
        let calculations = self.logic().filter(|op| !matches!(op, Op::Copy { .. }));
        calculations.for_each(|op| op.each_operand(|slot| read.push(slot)));
        !self.inputs_feeding(read).is_empty()
    }

    fn search(&self, hunt: &mut Hunt<'_>, scout: &Bench<'_>, start: &[Test], seed: u64) -> Result<(), Stop> {
        let goals = &self.watched.goals;
        hunt.wants_modest =
            goals.iter().map(|goal| goal.hazard().is_some() && self.modest.matters()).collect();
        hunt.endless =
            goals.iter().positions(|goal| matches!(goal, Goal::Fails(ir::Fault::EndlessLoop, _))).collect();
        hunt.hasty = (!hunt.endless.is_empty()).then(|| self.watched.hasty(self.watched.program.clone()));
        hunt.walk(scout, start, seed, self.budget)?;
        // The solver cannot count far, and long holds are dear. So they come first only for a count.
        let has_counts =
            (0..goals.len()).any(|goal| hunt.ends[goal] == End::Unasked && self.is_counting(goal));
        if has_counts {
            hunt.hold(self.budget)?;
        }
        let urgency = |&goal: &usize| match goals[goal] {
            Goal::Breaks(_) | Goal::Arises(..) => 0,
            Goal::Completes | Goal::Fails(..) | Goal::ZeroModulus(_) => 1,
            Goal::Changes(_) | Goal::Reaches(_, Aim::Active | Aim::Fires) => 2,
            Goal::Wraps(..) => 3,
            Goal::Reaches(..) | Goal::Carries(..) => 4,
        };
        let order = (0..goals.len()).sorted_by_key(urgency).collect_vec();
        hunt.solve(self.allowed, &order, order.partition_point(|goal| urgency(goal) == 0), self.budget)?;
        if has_counts || hunt.ends.iter().all(|end| end.doubt().is_none()) {
            Ok(())
        } else {
            hunt.hold(self.budget)
        }
    }

    /// After a stop, all that was found is still reported, though its test may not be the shortest.
    fn conclude(&self, ends: &[End], checked: &mut Checked) -> Result<(), Stop> {
        for property in 0..self.monitors.properties.len() {
            let (judged, finding) = self.property(property, ends, checked.effort);
            checked.properties.push(judged);
            checked.findings.extend(finding);
        }
        for (number, (goal, end)) in self.watched.goals.iter().zip(ends).enumerate() {
            let Some((kind, element, message)) = goal.hazard() else { continue };
            let finding = if let End::Met(test) = end { self.hazard(number, test) } else { None };
            if finding.is_some() || *end == End::Never {
                checked.ruled_out += usize::from(finding.is_none());
                checked.findings.extend(finding);
                continue;
            }
            let reason = end.doubt().unwrap_or_else(|| "the loop turns very often, but ends".to_owned());
            checked.undecided.push(Undecided {
                kind,
                element: self.probed[element].clone(),
                message,
                reason,
            });
        }
        let autopsy = dead::Autopsy { checker: self, ends };
        checked.undecided.extend(autopsy.undecided());
        let mut dead = autopsy.findings();
        let is_shown = dead.iter().any(|it| it.0.severity > Severity::Note);
        let doubted = if is_shown { self.doubt(&mut dead) } else { Ok(()) };
        self.trace_back(&mut dead);
        checked.findings.extend(dead.into_iter().map(|it| it.0));
        doubted.and(self.budget.check())
    }

    /// The shortest test that is found to meet a goal in its last scan. Everyday values stay everyday ones.
    fn shrunk(&self, goal: usize, test: &Test) -> Test {
        self.shrunk_on(&self.watched.timing(goal), test)
    }

    fn shrunk_on(&self, program: &Program, test: &Test) -> Test {
        let (cycle, is_modest) = (self.bench.subject.cycle, self.modest.holds(test));
        let shows = |tests: &[Test]| {
            let outcomes = hunt::simulate_within(program, cycle, tests, self.budget, u64::MAX)?;
            let scans = |(test, outcome): (&Test, &crate::sim::Outcome)| match outcome.value(
                program,
                outcome.steps.checked_sub(1)?,
                0,
            ) {
                Value::Time(clock @ 0..) if !is_modest || self.modest.holds(test) => {
                    Some((clock / cycle) as u64 + 1)
                }
                _ => None,
            };
            Ok(tests.iter().zip(&outcomes).map(scans).collect())
        };
        goal::shrink(self.bench, test.clone(), &shows).unwrap_or_else(|_| test.clone())
    }
}

/// Its program's outputs also depend on the times in the requirements, so that walks wait for those too.
fn scout<'a>(
    bench: &Bench<'a>,
    model: &Model,
    probed: &Program,
    monitors: &Monitors,
) -> Result<Bench<'a>, Vec<Diagnostic>> {
    let mut program = Program { probes: Vec::new(), ..probed.clone() };
    program.code.retain(|it| !matches!(it.op, Op::Observe { .. }));
    let claims = monitors.assumptions.iter().chain(&monitors.properties);
    program.outputs.extend(claims.map(|it| Output { ty: Elementary::Bool.into(), value: it.holds }));
    Ok(Bench { original: program, ..Bench::new(bench.subject, model, bench.space)? })
}

/// The outputs, each with its value after the first step of some test that `assuming` gets through.
fn track(
    bench: &Bench<'_>,
    assuming: &Program,
    probed: &Program,
    ports: &[Port],
    tests: &[Test],
    budget: &Budget,
) -> Vec<Tracked> {
    let subject = bench.subject;
    let firsts = tests
        .iter()
        .filter_map(|test| test.first())
        .map(|it| vec![Step { scans: 1, ..it.clone() }])
        .dedup()
        .collect_vec();
    let outcomes = hunt::simulate(assuming, subject.cycle, &firsts, budget).unwrap_or_default();
    let Some(outcome) = outcomes.iter().find(|outcome| outcome.steps > 0) else { return Vec::new() };
    let track = |signal: &Signal| {
        let own = ports.iter().positions(|port| port.lineage().contains(&signal.path.as_str())).collect_vec();
        let value = |at: usize| outcome.value(assuming, 0, at);
        let text =
            |text: &str| probed.texts.iter().position(|known| **known == *text).map_or(-1, |at| at as i64);
        let slots =
            own.iter().map(|&at| (probed.outputs[at].value, ir::encode(&value(at), text))).collect_vec();
        let is_computed = |&(slot, held): &(Slot, i64)| probed[slot].kind == ir::Kind::Text && held < 0;
        let is_driven = bench.inputs.iter().any(|input| input.lineage().contains(&signal.path.as_str()));
        (!own.is_empty() && !is_driven && !slots.iter().any(is_computed)).then(|| Tracked {
            path: signal.path.clone(),
            element: Element {
                pou: subject.pou,
                body: None,
                locator: Locator::Declaration,
                span: signal.name.span,
            },
            value: own.iter().exactly_one().ok().map(|&at| ports[at].ty.format(&value(at))),
            slots,
            stands_in: signal.reason == Reason::StandIn,
            is_shared: matches!(signal.reason, Reason::Shared | Reason::Located),
        })
    };
    subject.outputs.iter().filter_map(track).collect()
}
