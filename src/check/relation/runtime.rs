//! Runs the program with each other choice on which runtimes differ, unless the model has made that choice.

use std::hash::BuildHasher;

use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::{Oracles, judged};
use crate::budget::Stop;
use crate::check::Checked;
use crate::check::finding::{Finding, Kind};
use crate::check::flow::numbers_from;
use crate::compile::Request;
use crate::diagnostic::Severity;
use crate::diff::link::each_slot;
use crate::diff::pair::is_same_code;
use crate::diff::reach::reached;
use crate::diff::search::{Effort, End};
use crate::ir::{self, Element, Label, Locator, Op, Patch, Program};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Weight {
    Grave,
    /// Outputs that only show a count are not compared.
    GraveBeyondCounts,
    /// Too common or too slight for a warning.
    Slight,
}

/// The key in `[semantics]`, its other value, what that means, and how a difference counts.
/// The order of blocks and the width of arithmetic have oracles of their own.
const CHOICES: [(&str, &str, &str, Weight); 10] = [
    (
        "falling-edge",
        "silent-at-start",
        "sees no falling edge in an input that is FALSE at the start",
        Weight::Grave,
    ),
    ("timer-expiry", "same-call", "lets a timer expire in the call that starts it", Weight::Slight),
    ("counter-limit", "preset", "stops counters at PV and at 0", Weight::GraveBeyondCounts),
    ("counter-limit", "preset", "stops counters at PV and at 0", Weight::Slight),
    ("rounding", "ties-away", "rounds a half away from zero", Weight::Slight),
    ("rounding", "truncate", "cuts off the fraction of a REAL", Weight::Slight),
    ("real-overflow", "wrap", "wraps a REAL that does not fit an integer", Weight::Slight),
    ("real-constants", "rounded", "rounds constants to a REAL first", Weight::Slight),
    ("sfc-order", "actions-first", "runs a chart's actions before its transitions", Weight::Slight),
    ("sfc-action-end", "final-scan", "runs an action once more after it ends", Weight::Slight),
];

impl Oracles<'_> {
    fn chosen(&self) -> serde_json::Value {
        serde_json::to_value(self.bench.subject.settings.semantics).unwrap_or_default()
    }

    /// Whether the model states this key of `[semantics]`.
    pub(super) fn is_settled(&self, key: &str) -> bool {
        let usual = serde_json::to_value(crate::iec::Semantics::default()).unwrap_or_default();
        self.chosen()[key] != usual[key]
            || self.bench.subject.settings.relations.settled.iter().any(|it| it == key)
    }

    /// Whether one of these outputs depends on an element.
    pub(super) fn reaches(&self, element: &Element, outputs: &[usize]) -> bool {
        let reached = reached(&self.bench.original, |it| it == element);
        outputs.iter().any(|&output| reached[output])
    }

    pub(super) fn runtime_choices(&self, checked: &mut Checked) -> Result<(), Stop> {
        for choices in CHOICES.chunk_by(|a, b| a.0 == b.0).filter(|it| !self.is_settled(it[0].0)) {
            let mut ends = Vec::new();
            for &(key, value, meaning, weight) in choices {
                let Some(other) = self.with_choice(key, value) else { continue };
                let (sides, is_note) = ([self.bench.original.clone(), other], weight == Weight::Slight);
                let pair = self.pair(if weight == Weight::GraveBeyondCounts {
                    without_counts(sides)
                } else {
                    sides
                });
                ends.push(self.search(&pair, if is_note { Effort::GLANCE } else { Effort::USUAL }, &[])?);
                let Some(End::Parted(test)) = ends.last() else { continue };
                let parted = self.parted(&pair, test);
                let mut suspects = compiled_otherwise(&pair.sides[0], &pair.sides[1]);
                let message =
                    format!("on a runtime that {meaning} (`{key} = \"{value}\"`), {}", parted.effect);
                checked.findings.push(Finding {
                    element: suspects
                        .find(|it| parted.outputs.is_empty() || self.reaches(it, &parted.outputs))
                        .cloned(),
                    remark: Some("state your PLC's choice under `[semantics]` in the model"),
                    witness: Some(parted.witness),
                    ..Finding::new(
                        Kind::RuntimeChoice,
                        if is_note { Severity::Note } else { Severity::Warning },
                        key,
                        message,
                    )
                });
                break;
            }
            checked.oracles.extend(judged(choices[0].0, &ends));
        }
        Ok(())
    }

    /// `None` if that changes no instruction.
    fn with_choice(&self, key: &str, value: &str) -> Option<Program> {
        let mut chosen = self.chosen();
        chosen[key] = value.into();
        let request =
            Request { semantics: serde_json::from_value(chosen).ok()?, ..self.bench.request.clone() };
        self.bench.subject.compile(&request).ok().filter(|other| !is_same_code(other, &self.bench.original))
    }
}

/// Both programs with zero for each output that is calculated from a count, with no decision between.
fn without_counts(sides: [Program; 2]) -> [Program; 2] {
    let own = &sides[0];
    let counters = FxHashSet::from_iter(compiled_otherwise(own, &sides[1]));
    let steps =
        own.code.iter().filter(|it| counters.contains(&own[it.element])).filter_map(|it| it.op.target());
    let counts = numbers_from(own, &own.code, steps.filter(|&slot| own[slot].kind != ir::Kind::Bool));
    let outputs = own.outputs.iter().positions(|it| counts.contains(&it.value)).collect_vec();
    sides.map(|program| {
        let mut patch = Patch::extending(program);
        for &at in &outputs {
            patch.program.outputs[at].value = patch.constant(patch.kind(patch.program.outputs[at].value), 0);
        }
        patch.finish()
    })
}

/// The elements of `own` whose instructions differ in `other` by more than their numbering.
fn compiled_otherwise<'a>(own: &'a Program, other: &Program) -> impl Iterator<Item = &'a Element> {
    let digests = |program: &Program| {
        let mut digests = FxHashMap::<Element, u64>::default();
        for instruction in &program.code {
            let (mut op, mut slots) = (instruction.op.clone(), Vec::new());
            each_slot(&mut op, |slot| {
                slots.push((program[*slot].kind, program[*slot].initial));
                slot.0 = 0;
            });
            if let Op::Jump { target: label, .. } | Op::Label(label) = &mut op {
                *label = Label(0);
            }
            let digest = digests.entry(program[instruction.element].clone()).or_default();
            *digest = FxBuildHasher.hash_one((*digest, format!("{op:?}"), slots));
        }
        digests
    };
    let (owns, others) = (digests(own), digests(other));
    own.elements.iter().filter(move |it| it.locator != Locator::Declaration && owns.get(it) != others.get(it))
}
