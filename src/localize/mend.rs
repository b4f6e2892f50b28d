//! Searches the suspects for edits that mend the failures: the likely slips, then constants, then far wires.
//!
//! Invariant: effort is counted, so what is found does not depend on the clock or the number of threads.

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::trial::{Mend, Trial, Tried};
use super::{Entry, Run, constants};
use crate::budget::{Budget, Stop};
use crate::diagnostic::Span;
use crate::ir::Element;
use crate::mutate::Mutant;
use crate::mutate::mend::{self, Reach, Workshop};
use crate::run::Job;
use crate::slice::key;

/// Each stage has this much, in the units of [`Tried::cost`], and what the stages before it have left.
const STAGE_EFFORT: u64 = 50_000_000;

/// Once all failures have a mend, a stage looks only for its rivals.
const RIVAL_EFFORT: u64 = 12_000_000;

/// A large program or a long suite still gets this many edits in each stage.
const LEAST_EDITS: usize = 128;

/// Effort is looked at between batches.
const SUSPECTS_IN_BATCH: usize = 4;
const EDITS_IN_BATCH: usize = 64;
const EDITS_IN_TASK: usize = 8;

struct Search<'a> {
    trial: Trial<'a>,
    workshop: Workshop<'a>,
    budget: &'a Budget,
    /// By element: the places of its parts, since the statements of one line count as one.
    spans: Vec<Vec<Span>>,
    elements: &'a [Element],
    seen: FxHashSet<(Span, usize, String)>,
    mends: Vec<Mend>,
    edits: usize,
    cost: u64,
    /// The edits and the cost at which this stage ends, once both are reached.
    limits: (usize, u64),
}

/// The mends, how many edits were tried, and what ended the search early. `ranking` is maximal.
pub fn search(
    job: &Job<'_>,
    run: &Run,
    elements: &[Element],
    ranking: &[Entry],
    budget: &Budget,
) -> (Vec<Mend>, usize, Option<Stop>) {
    let mut parts = job.program.elements.iter().map(|it| (key(it), it.span)).into_group_map();
    let mut search = Search {
        trial: Trial::new(job, run, budget),
        workshop: Workshop::new(job.subject, &job.binding.request),
        budget,
        spans: elements.iter().map(|it| parts.remove(&key(it)).unwrap_or_default()).collect(),
        elements,
        seen: FxHashSet::default(),
        mends: Vec::new(),
        edits: 0,
        cost: 0,
        limits: (0, 0),
    };
    let stop = search.run(ranking).err();
    (search.mends, search.edits, stop)
}

impl Search<'_> {
    fn run(&mut self, ranking: &[Entry]) -> Result<(), Stop> {
        let all = ranking.iter().map(|entry| entry.element).collect_vec();
        let (prime, others) = all.split_at(ranking.iter().take_while(|entry| entry.spectrum.nf == 0).count());
        self.stage(prime, |this, batch| this.try_edits(batch, Reach::Near))?;
        self.stage(prime, Self::try_constants)?;
        self.stage(prime, |this, batch| this.try_edits(batch, Reach::Far))?;
        if self.mends.iter().any(Mend::is_whole) {
            return Ok(());
        }
        // There are several faults, or one element writes the wrong variable.
        self.stage(others, |this, batch| this.try_edits(batch, Reach::Near))?;
        let reached = ranking[prime.len()..].iter().filter(|entry| entry.spectrum.ef > 0);
        self.stage(&reached.map(|entry| entry.element).collect_vec(), Self::try_constants)
    }

    fn stage(
        &mut self,
        suspects: &[usize],
        work: impl Fn(&mut Self, &[usize]) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        self.limits = match self.mends.iter().any(Mend::is_whole) {
            true => (self.edits + LEAST_EDITS / 2, self.cost + RIVAL_EFFORT),
            false => (self.edits + LEAST_EDITS, self.limits.1 + STAGE_EFFORT),
        };
        for (done, batch) in suspects.chunks(SUSPECTS_IN_BATCH).enumerate() {
            if self.is_spent() {
                break;
            }
            self.budget.report("trying edits", (done * SUSPECTS_IN_BATCH) as u64, suspects.len() as u64);
            work(self, batch)?;
        }
        Ok(())
    }

    fn is_spent(&self) -> bool {
        self.edits >= self.limits.0 && self.cost >= self.limits.1
    }

    fn owners(&self, suspects: &[usize]) -> FxHashMap<Span, usize> {
        suspects
            .iter()
            .flat_map(|&element| self.spans[element].iter().map(move |&span| (span, element)))
            .collect()
    }

    fn focus(&self, suspects: &[usize]) -> Vec<Element> {
        let parts = |&at: &usize| {
            self.spans[at].iter().map(move |&span| Element { span, ..self.elements[at].clone() })
        };
        suspects.iter().flat_map(parts).collect()
    }

    fn keep(&mut self, results: Vec<Result<Vec<Tried>, Stop>>) -> Result<(), Stop> {
        for tried in results.into_iter().flatten_ok() {
            let tried = tried?;
            (self.edits, self.cost) = (self.edits + 1, self.cost + tried.cost);
            self.mends.extend(tried.mend);
        }
        Ok(())
    }

    fn try_edits(&mut self, suspects: &[usize], reach: Reach) -> Result<(), Stop> {
        let is_open = |&element: &usize| !self.mends.iter().any(|it| it.element == element && it.is_whole());
        let suspects = suspects.iter().copied().filter(is_open).collect_vec();
        let (owners, mut mutants) =
            (self.owners(&suspects), mend::edits(self.trial.job.subject, &self.focus(&suspects), reach));
        mutants.retain(|it| self.seen.insert((it.element.span, it.site(), it.edit.description.clone())));
        for batch in mutants.chunks(EDITS_IN_BATCH) {
            if self.is_spent() {
                break;
            }
            let task = |mutants: &[Mutant]| {
                self.workshop.with(|compile| {
                    mutants.iter().map(|it| self.trial.of(owners[&it.element.span], it, compile)).collect()
                })
            };
            self.keep(batch.par_chunks(EDITS_IN_TASK).map(task).collect())?;
        }
        Ok(())
    }

    fn try_constants(&mut self, suspects: &[usize]) -> Result<(), Stop> {
        let (owners, (found, literals)) =
            (self.owners(suspects), mend::constants(self.trial.job.subject, &self.focus(suspects)));
        let hints = constants::hints(&self.trial, literals);
        for batch in found.chunks(SUSPECTS_IN_BATCH) {
            if self.is_spent() {
                break;
            }
            let task = |constant: &mend::Constant| {
                let (element, cycle) = (owners[&constant.element.span], self.trial.job.binding.cycle);
                self.workshop.with(|compile| {
                    let mut attempt = |value| self.trial.of(element, &constant.with(value), compile);
                    constants::search(&constant.literal, cycle, &hints, &mut attempt)
                })
            };
            self.keep(batch.par_iter().map(task).collect())?;
        }
        Ok(())
    }
}
