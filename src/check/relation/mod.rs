//! Oracles that compare two runs: of a program with one part changed, or of one program on changed inputs.
//!
//! Invariant: the first run is always the program as it is, so a witness is a test of that program.

mod blame;
mod cycle;
mod inputs;
mod order;
mod pace;
mod replace;
mod runtime;
mod stated;
mod width;

use itertools::Itertools;

use super::Checked;
use super::finding::{Judged, Kind, Verdict, Witness};
use super::modest::Modest;
use crate::budget::{Budget, Stop};
use crate::diagnostic::Diagnostic;
use crate::diff::interface::nearest_cell;
use crate::diff::pair::{Judge, Pair, assumed};
use crate::diff::search::{Effort, End, Search};
use crate::goal::Bench;
use crate::harness::Port;
use crate::ir::Program;
use crate::model::Model;
use crate::smt::program::{Inputs, Test};
use stated::Stated;

const OUTPUTS_NAMED: usize = 3;

pub struct Oracles<'a> {
    bench: &'a Bench<'a>,
    model: &'a Model,
    /// What the solver may write.
    allowed: &'a Inputs,
    outputs: Vec<Port>,
    /// Of the model's assumptions.
    guard: Option<Program>,
    stated: Vec<Stated<'a>>,
    seed: u64,
    budget: &'a Budget,
}

/// How two runs have parted.
struct Parted {
    /// It expects what the second run gives.
    witness: Witness,
    /// Such as "`Q` is TRUE instead of FALSE", said of the second run.
    effect: String,
    /// The positions of the outputs that differ.
    outputs: Vec<usize>,
}

impl<'a> Oracles<'a> {
    /// Fails if a relation of the model does not fit the program.
    pub fn new(
        bench: &'a Bench<'a>,
        model: &'a Model,
        allowed: &'a Inputs,
        seed: u64,
        budget: &'a Budget,
    ) -> Result<Self, Vec<Diagnostic>> {
        let (outputs, guard) = (bench.subject.output_ports(&mut Vec::new()), assumed(bench)?);
        let mut this = Self { bench, model, allowed, outputs, guard, stated: Vec::new(), seed, budget };
        let relations = bench.subject.settings.relations.stated.iter();
        let (stated, errors): (_, Vec<_>) = relations.map(|it| Stated::new(&this, it)).partition_result();
        this.stated = stated;
        if errors.is_empty() { Ok(this) } else { Err(errors.concat()) }
    }

    /// Call after the search for generic errors, whose overflows it follows to the outputs.
    pub fn check(&self, modest: &Modest, checked: &mut Checked) -> Result<(), Stop> {
        self.stated.iter().for_each(|relation| relation.check(self, checked));
        // Each scan that hangs would run to the simulator's limit.
        let hangs = checked.findings.iter().any(|it| it.kind == Kind::EndlessLoop);
        if !self.outputs.is_empty() && !hangs {
            self.block_order(checked)?;
            self.wider_arithmetic(checked)?;
            self.runtime_choices(checked)?;
            self.cycle_time(modest, checked)?;
        }
        self.budget.check()
    }

    fn same_outputs(&self) -> Judge {
        Judge::Same((0..self.outputs.len()).map(|output| self.bench.tolerances.of(output)).collect())
    }

    /// Two programs with the bench's inputs and outputs, which should agree.
    fn pair(&self, sides: [Program; 2]) -> Pair {
        Pair::new(sides, self.guard.iter().cloned().collect(), &self.same_outputs(), self.bench.subject.cycle)
    }

    fn search(&self, pair: &Pair, effort: Effort, start: &[Test]) -> Result<End, Stop> {
        Search { effort, allowed: self.allowed, ..Search::new(pair, self.bench, self.budget) }
            .run(start, self.seed)
    }

    fn parted(&self, pair: &Pair, test: &Test) -> Parted {
        let ending = pair.ending(test);
        let differs =
            |at: &usize| !self.bench.tolerances.agree(*at, &ending.outputs[*at][0], &ending.outputs[*at][1]);
        let outputs = (0..ending.outputs.len().min(self.outputs.len())).filter(differs).collect_vec();
        let values = outputs.iter().map(|&at| (at, ending.outputs[at].clone()));
        let mut parted = self.differing(test, &pair.sides[1], values.collect());
        if let Some((side, failure)) = ending.failure {
            let what = if side == 0 { "this run-time error is gone" } else { "there is a run-time error" };
            parted.effect = format!("{what}: {}", failure.fault);
        }
        parted
    }

    /// `values` are those of some outputs, in the first run and then in `second`.
    fn differing(
        &self,
        test: &Test,
        second: &Program,
        values: Vec<(usize, [crate::iec::Value; 2])>,
    ) -> Parted {
        let spelt = values.iter().take(OUTPUTS_NAMED).map(|(at, [own, other])| {
            let Port { path, ty, .. } = &self.outputs[*at];
            format!("`{path}` is {} instead of {}", ty.format(other), ty.format(own))
        });
        let expected = values.iter().filter_map(|(at, [_, other])| {
            let port = &self.outputs[*at];
            Some((port.path.clone(), nearest_cell(other, &second.outputs[*at].ty, &port.ty)?))
        });
        Parted {
            effect: spelt.format(", and ").to_string(),
            witness: Witness { test: test.clone(), expected: expected.collect() },
            outputs: values.iter().map(|value| value.0).collect(),
        }
    }
}

/// How an oracle has ended, from the ends of its searches. The worst counts, and with none it does not apply.
fn judged(name: &str, ends: &[End]) -> Option<Judged> {
    let rank = |end: &&End| [matches!(end, End::Parted(_)), matches!(end, End::Bounded(_))];
    let (verdict, detail) = match ends.iter().rev().max_by_key(rank)? {
        End::Proved => (Verdict::Proved, "for any number of scans".to_owned()),
        End::Bounded(bound) => (Verdict::Bounded, format!("in {bound}")),
        End::Parted(test) => (Verdict::Broken, format!("in scan {}", super::hunt::scans(test) - 1)),
    };
    Some(Judged { name: name.to_owned(), site: None, verdict, detail })
}
