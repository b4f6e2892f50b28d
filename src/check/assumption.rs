//! Makes sure that some test keeps to the assumptions, since those that contradict each other prove anything.

use itertools::Itertools;

use super::hunt::{End, Hunt};
use super::modest::Modest;
use crate::budget::{Budget, Stop};
use crate::compile::monitored;
use crate::diagnostic::{Code, Diagnostic};
use crate::goal::Bench;
use crate::iec::{Elementary, format_duration};
use crate::ir::{IntKind, Kind, Op, Output, Patch, Program, Relation, Slot};
use crate::model::{Model, Requirement};
use crate::smt::program::{Inputs, Reason, Test};

/// Every test must be able to go on for this many scans, and past the longest time that an assumption names.
const SCANS: usize = 6;

/// Tests that keep to the model's assumptions, if it has any. Fails if none can.
pub fn consistent_tests(
    bench: &Bench<'_>,
    model: &Model,
    seed: u64,
    budget: &Budget,
) -> Result<Result<Vec<Test>, Stop>, Vec<Diagnostic>> {
    let subject = bench.subject;
    let claims = subject.settings.requirements.assumptions.iter().map(|it| &it.claim).collect_vec();
    if claims.is_empty() {
        return Ok(Ok(Vec::new()));
    }
    let (program, monitors) = monitored(&subject.project, subject.pou, &bench.request, &claims, &[])?;
    let (scout, modest) = (super::scout(bench, model, &program, &monitors)?, Modest::new(bench, model));
    let allowed = model.widened(&bench.allowed);
    match (Consistency { bench, scout, modest, allowed, seed, budget }).tests() {
        Ok(tests) => Ok(Ok(tests?)),
        Err(stop) => Ok(Err(stop)),
    }
}

struct Consistency<'a> {
    bench: &'a Bench<'a>,
    scout: Bench<'a>,
    modest: Modest,
    allowed: Inputs,
    seed: u64,
    budget: &'a Budget,
}

/// What came of looking for tests that keep to some assumptions.
enum Outcome {
    Kept(Vec<Test>),
    /// For how long, in words.
    Impossible(String),
    NotFound(String),
}

impl Consistency<'_> {
    /// Tests that keep to the assumptions, or else an error that names those which cannot hold together.
    fn tests(&self) -> Result<Result<Vec<Test>, Diagnostic>, Stop> {
        let mut needed = self.bench.subject.settings.requirements.assumptions.iter().collect_vec();
        let message = match self.try_with(&needed)? {
            Outcome::Kept(tests) => return Ok(Ok(tests)),
            Outcome::NotFound(length) => format!("no test was found that keeps to the assumptions {length}"),
            Outcome::Impossible(mut length) => {
                for at in (0..needed.len()).rev() {
                    let others = [&needed[..at], &needed[at + 1..]].concat();
                    if let Outcome::Impossible(own) = self.try_with(&others)? {
                        (needed, length) = (others, own);
                    }
                }
                match &needed[..] {
                    [only] => format!("no test can keep to the assumption `{}` {length}", only.name.value),
                    _ => {
                        let names = needed.iter().map(|it| format!("`{}`", it.name.value)).join(", ");
                        format!(
                            "the assumptions {names} contradict each other: no test can keep to them {length}"
                        )
                    }
                }
            }
        };
        let error = Diagnostic::error(Code::ConflictingAssumptions, message)
            .help("they would prove anything; compare them with each other, and with the model's ranges and constraints");
        let mut spans = needed.iter().map(|assumption| assumption.claim.span);
        let error = spans.next().into_iter().fold(error, Diagnostic::at);
        Ok(Err(spans.fold(error, |error, span| error.secondary(span, "together with this"))))
    }

    fn try_with(&self, assumptions: &[&Requirement]) -> Result<Outcome, Stop> {
        let Some((program, lengths)) = self.lasting(assumptions) else {
            return Ok(Outcome::Kept(Vec::new()));
        };
        let mut hunt = Hunt::new(&program, self.bench.subject.cycle, &self.modest);
        hunt.walk(&self.scout, &[], self.seed, self.budget)?;
        hunt.hold(self.budget)?;
        for (goal, length) in lengths.into_iter().enumerate() {
            hunt.solve(&self.allowed, &[goal], 1, self.budget)?;
            match hunt.ends[goal] {
                End::Met(_) => {}
                End::Never => return Ok(Outcome::Impossible(length)),
                End::Open(Reason::Deeper(steps)) if goal < SCANS.min(steps) => {
                    return Ok(Outcome::Impossible(length));
                }
                _ => return Ok(Outcome::NotFound(length)),
            }
        }
        Ok(Outcome::Kept(hunt.found))
    }

    /// A program with a goal for each length of test, and those lengths in words. Run-time errors play no part.
    fn lasting(&self, assumptions: &[&Requirement]) -> Option<(Program, Vec<String>)> {
        let (subject, claims) = (self.bench.subject, assumptions.iter().map(|it| &it.claim).collect_vec());
        let compiled = (!claims.is_empty())
            .then(|| monitored(&subject.project, subject.pou, &self.bench.request, &claims, &[]));
        let (mut program, monitors) = compiled?.ok()?;
        let long = Kind::Int(IntKind::LONG);
        let bounds = program.code[..monitors.logic.start].iter().filter_map(|it| match it.op {
            Op::Compare { relation: Relation::Le | Relation::Lt, left, right, .. } => Some([left, right]),
            _ => None,
        });
        let constants =
            bounds.flatten().map(|slot| program[slot]).filter(|it| it.constant && it.kind == long);
        let is_timed = monitors.assumptions.iter().any(|it| it.reads.contains(&Slot::CLOCK));
        // An hour is as long as a search can be asked to wait.
        let longest = constants
            .map(|it| it.initial)
            .filter(|&time| is_timed && time <= 3_600 * crate::iec::SECOND)
            .max();
        program.code.retain(|it| !matches!(it.op, Op::Trap { .. }));
        program.outputs.clear();

        let mut patch = Patch::extending(program);
        let halted = patch.variable(false);
        patch.output(Output { ty: Elementary::Bool.into(), value: halted });
        for assumption in &monitors.assumptions {
            let broken = patch.not(assumption.holds);
            patch.set_if(broken, halted);
        }
        // A row of BOOLs counts the first scans, since proofs do well on those.
        let has_lasted = (0..SCANS).map(|scans| patch.variable(scans == 0)).collect_vec();
        let words = |scans: usize| {
            if scans == 0 { "even for one scan".into() } else { format!("for {} scans", scans + 1) }
        };
        let mut goals =
            has_lasted.iter().enumerate().map(|(scans, &slot)| (slot, words(scans))).collect_vec();
        if let Some(time) = longest.filter(|&time| time > 0) {
            let bound = patch.constant(long, time.saturating_add(subject.cycle));
            goals.push((
                patch.compare(Relation::Lt, bound, Slot::CLOCK),
                format!("for more than {}", format_duration(time)),
            ));
        }
        for &(reached, _) in &goals {
            let (probe, when) = (patch.probe(), patch.and_not(reached, halted));
            patch.push(Op::Observe { probe, when, bits: Box::default() });
        }
        has_lasted.windows(2).rev().for_each(|pair| patch.copy(pair[1], pair[0]));
        Some((patch.finish(), goals.into_iter().map(|goal| goal.1).collect()))
    }
}
