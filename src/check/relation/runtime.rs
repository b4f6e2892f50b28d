//! Runs the program with each other choice on which runtimes differ, unless the model has made that choice.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Oracles, judged};
use crate::budget::Stop;
use crate::check::Checked;
use crate::check::finding::{Finding, Kind};
use crate::compile::Request;
use crate::diagnostic::Severity;
use crate::diff::link::each_slot;
use crate::diff::pair::is_same_code;
use crate::diff::reach::reached;
use crate::diff::search::{Effort, End};
use crate::ir::{Element, Label, Locator, Op, Program};

/// The key in `[semantics]`, its other value, what that means, and whether it is too common or too slight for a warning.
/// The order of blocks and the width of arithmetic have oracles of their own.
const CHOICES: [(&str, &str, &str, bool); 9] = [
    ("falling-edge", "silent-at-start", "sees no falling edge in an input that is FALSE at the start", false),
    ("timer-expiry", "same-call", "lets a timer expire in the call that starts it", true),
    ("counter-limit", "preset", "stops counters at PV and at 0", false),
    ("rounding", "ties-away", "rounds a half away from zero", true),
    ("rounding", "truncate", "cuts off the fraction of a REAL", true),
    ("real-overflow", "wrap", "wraps a REAL that does not fit an integer", true),
    ("real-constants", "rounded", "rounds constants to a REAL first", true),
    ("sfc-order", "actions-first", "runs a chart's actions before its transitions", true),
    ("sfc-action-end", "final-scan", "runs an action once more after it ends", true),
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
            for &(key, value, meaning, is_note) in choices {
                let Some(other) = self.with_choice(key, value) else { continue };
                let pair = self.pair([self.bench.original.clone(), other]);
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
