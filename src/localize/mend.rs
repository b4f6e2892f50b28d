//! Searches the suspects for edits that mend the failures: the likely slips, then constants, then far wires.
//!
//! The elements that every failure reaches go through each stage. The likely slips come first, then the other
//! edits of `mutate`, then any value for a constant, then guesses at a code or mask, and last any wire, any
//! variable of the type and a forgotten `ABS`. If none mends all failures, the other elements get all but the
//! last, since there are several faults or one element writes the wrong variable.
//!
//! Invariant: effort is counted, so what is found does not depend on the clock or the number of threads.

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::constants::{self, Method};
use super::rank::rank;
use super::spectra::Spectra;
use super::trial::{Mend, Screen, Trial, Tried};
use super::{Entry, Options, Run, Spectrum};
use crate::budget::{Budget, Stop};
use crate::diagnostic::Span;
use crate::ir::Element;
use crate::mutate::Mutant;
use crate::mutate::mend::{self, Reach, Workshop};
use crate::run::Job;
use crate::slice::key;

/// What a stage may spend, besides the cost that those before it have left. It ends once both are spent, so
/// a large program or a long suite still gets its edits.
#[derive(Clone, Copy)]
struct Effort {
    edits: usize,
    /// In the units of [`Tried::cost`].
    cost: u64,
}

/// Only a very large program has more likely slips than this.
const LIKELY_SLIPS: Effort = Effort { edits: 2_000, cost: 0 };
const MAJOR: Effort = Effort { edits: 256, cost: 70_000_000 };
const MINOR: Effort = Effort { edits: 128, cost: 30_000_000 };

/// Once all failures have a mend, a stage looks only for its rivals.
const RIVALS: Effort = Effort { edits: 64, cost: 12_000_000 };

/// Of the outputs whose failures are searched on their own.
const MOST_OUTPUTS: usize = 3;

/// The edits of this many suspects are put in order together.
const SUSPECTS_IN_BATCH: usize = 64;

/// The suspect this far down the ranking is taken to be half as likely as the first.
const HALF_AS_LIKELY: usize = 16;

/// Effort is looked at between batches.
const EDITS_IN_BATCH: usize = 64;
const CONSTANTS_IN_BATCH: usize = 4;
const EDITS_IN_TASK: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    LikelySlips,
    Edits(Reach),
    Constants(Method),
}

#[derive(Default)]
pub struct Found {
    pub mends: Vec<Mend>,
    pub edits: usize,
    /// Whether a stage had spent its effort with edits still untried.
    pub is_cut_short: bool,
    pub stop: Option<Stop>,
}

struct Search<'a> {
    trial: Trial<'a>,
    workshop: Workshop<'a>,
    budget: &'a Budget,
    /// By element: the places of its parts, since the statements of one line count as one.
    spans: Vec<Vec<Span>>,
    elements: &'a [Element],
    seen: FxHashSet<(Span, usize, String)>,
    found: Found,
    cost: u64,
    /// The totals at which this stage ends.
    limit: Effort,
}

pub fn search(
    job: &Job<'_>,
    run: &Run,
    elements: &[Element],
    spectra: &Spectra,
    options: &Options,
    budget: &Budget,
) -> Found {
    let mut parts = job.program.elements.iter().map(|it| (key(it), it.span)).into_group_map();
    let mut search = Search {
        trial: Trial::new(job, run, run.misses.clone(), budget),
        workshop: Workshop::new(job.subject, &job.binding.request),
        budget,
        spans: elements.iter().map(|it| parts.remove(&key(it)).unwrap_or_default()).collect(),
        elements,
        seen: FxHashSet::default(),
        found: Found::default(),
        cost: 0,
        limit: Effort { edits: 0, cost: 0 },
    };
    let stop = search.run(run, spectra, &Options { maximal: true, ..options.clone() }).err();
    Found { stop, ..search.found }
}

fn those(ranking: &[Entry], keep: impl Fn(Spectrum) -> bool) -> Vec<usize> {
    ranking.iter().filter(|entry| keep(entry.spectrum)).map(|entry| entry.element).collect()
}

impl<'a> Search<'a> {
    fn run(&mut self, run: &'a Run, spectra: &Spectra, options: &Options) -> Result<(), Stop> {
        let ranking = rank(&spectra.all(), &[], options);
        let prime = those(&ranking, |it| it.nf == 0);
        self.stage(Stage::LikelySlips, &prime, LIKELY_SLIPS)?;
        self.stage(Stage::Edits(Reach::Near), &prime, MINOR)?;
        self.stage(Stage::Constants(Method::Bracket), &prime, MAJOR)?;
        self.stage(Stage::Constants(Method::Guess), &prime, MINOR)?;
        self.stage(Stage::Edits(Reach::Far), &prime, MAJOR)?;
        if self.is_mended() {
            return Ok(());
        }

        // There are several faults, or one element writes the wrong variable.
        self.stage(Stage::Edits(Reach::Near), &those(&ranking, |it| it.nf > 0), MINOR)?;
        // The failures of another fault stay whatever a constant is, so each output is searched without them.
        let mut searched = 0;
        for output in run.misses.iter().map(|miss| miss.output).unique() {
            let wanted = run.misses.iter().copied().filter(|miss| miss.output == output).collect_vec();
            if searched == MOST_OUTPUTS || self.found.mends.iter().any(|mend| mend.settles(&wanted)) {
                continue;
            }
            let checks = spectra.failing.iter().positions(|(miss, _)| miss.output == output).collect_vec();
            let mut suspects = those(&rank(&spectra.of(&checks), &[], options), |it| it.ef > 0);
            suspects.retain(|element| !prime.contains(element));
            (self.trial, searched) = (Trial::new(self.trial.job, run, wanted, self.budget), searched + 1);
            self.stage(Stage::Constants(Method::Bracket), &suspects, RIVALS)?;
            self.stage(Stage::Constants(Method::Guess), &suspects, Effort { edits: 0, cost: 0 })?;
        }
        Ok(())
    }

    fn is_mended(&self) -> bool {
        self.found.mends.iter().any(Mend::is_whole)
    }

    fn stage(&mut self, stage: Stage, suspects: &[usize], effort: Effort) -> Result<(), Stop> {
        let (effort, from) = match self.is_mended() {
            true => (RIVALS, self.cost),
            false => (effort, self.cost.max(self.limit.cost)),
        };
        self.limit = Effort { edits: self.found.edits + effort.edits, cost: from + effort.cost };
        let whole: FxHashSet<_> =
            self.found.mends.iter().filter(|it| it.is_whole()).map(|it| it.element).collect();
        // A constant that a near slip mends may still have a rounder value.
        let is_open =
            |element: &usize| stage == Stage::Constants(Method::Bracket) || !whole.contains(element);
        let open = suspects.iter().copied().filter(is_open).collect_vec();
        for batch in open.chunks(SUSPECTS_IN_BATCH) {
            if self.gives_up() {
                break;
            }
            match stage {
                Stage::LikelySlips => self.try_edits(batch, Reach::Near, |it| it.edit.is_likely())?,
                Stage::Edits(reach) => self.try_edits(batch, reach, |_| true)?,
                Stage::Constants(method) => self.try_constants(batch, method)?,
            }
        }
        Ok(())
    }

    /// Asked only where there is more to try.
    fn gives_up(&mut self) -> bool {
        let is_spent = self.found.edits >= self.limit.edits && self.cost >= self.limit.cost;
        self.found.is_cut_short |= is_spent;
        is_spent
    }

    /// For each place, the position of its element among the suspects.
    fn owners(&self, suspects: &[usize]) -> FxHashMap<Span, usize> {
        let places =
            |(at, &element): (usize, &usize)| self.spans[element].iter().map(move |&span| (span, at));
        suspects.iter().enumerate().flat_map(places).collect()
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
            (self.found.edits, self.cost) = (self.found.edits + 1, self.cost + tried.cost);
            self.found.mends.extend(tried.mend);
        }
        Ok(())
    }

    fn try_edits(
        &mut self,
        suspects: &[usize],
        reach: Reach,
        is_wanted: fn(&Mutant) -> bool,
    ) -> Result<(), Stop> {
        let (owners, mut mutants) =
            (self.owners(suspects), mend::edits(self.trial.job.subject, &self.focus(suspects), reach));
        let name = |it: &Mutant| (it.element.span, it.site(), it.edit.description.clone());
        mutants.retain(|it| is_wanted(it) && self.seen.insert(name(it)));
        // The chance of a kind of slip in an element is shared among its edits.
        let kind = |it: &Mutant| (owners[&it.element.span], it.edit.operator);
        let alike = mutants.iter().map(kind).counts();
        let chance = |it: &Mutant| it.edit.odds() / (alike[&kind(it)] * (kind(it).0 + HALF_AS_LIKELY)) as f64;
        mutants.sort_by_cached_key(|it| std::cmp::Reverse(chance(it).to_bits()));
        let screen = if reach == Reach::Far { Screen::All } else { Screen::Any };
        for (done, batch) in mutants.chunks(EDITS_IN_BATCH).enumerate() {
            if self.gives_up() {
                break;
            }
            self.budget.report("trying edits", (done * EDITS_IN_BATCH) as u64, mutants.len() as u64);
            let task = |mutants: &[Mutant]| {
                self.workshop.with(|compile| {
                    let one = |it: &Mutant| self.trial.of(suspects[kind(it).0], it, screen, compile);
                    mutants.iter().map(one).collect()
                })
            };
            self.keep(batch.par_chunks(EDITS_IN_TASK).map(task).collect())?;
        }
        Ok(())
    }

    fn try_constants(&mut self, suspects: &[usize], method: Method) -> Result<(), Stop> {
        let (owners, (mut found, literals)) =
            (self.owners(suspects), mend::constants(self.trial.job.subject, &self.focus(suspects)));
        found.sort_by_key(|constant| owners[&constant.element.span]);
        let (hints, screen) = match method {
            Method::Bracket => (constants::expected(&self.trial), Screen::Any),
            Method::Guess => (constants::hints(&self.trial, literals), Screen::All),
        };
        for (done, batch) in found.chunks(CONSTANTS_IN_BATCH).enumerate() {
            if self.gives_up() {
                break;
            }
            self.budget.report("trying constants", (done * CONSTANTS_IN_BATCH) as u64, found.len() as u64);
            let task = |constant: &mend::Constant| {
                let (element, cycle) =
                    (suspects[owners[&constant.element.span]], self.trial.job.binding.cycle);
                self.workshop.with(|compile| {
                    let mut attempt = |value| self.trial.of(element, &constant.with(value), screen, compile);
                    constants::search(method, &constant.literal, cycle, &hints, &mut attempt)
                })
            };
            self.keep(batch.par_iter().map(task).collect())?;
        }
        Ok(())
    }
}
