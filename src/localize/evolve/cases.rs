//! Faults whose place is known, and how far down a ranking puts them.

use itertools::Itertools;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use schemars::JsonSchema;
use serde::Serialize;

use crate::budget::{Budget, Stop};
use crate::compile::Request;
use crate::localize::spectra::Spectra;
use crate::localize::{Formula, Reach, Run, Spectrum};
use crate::mutate::{self, Mutant};
use crate::run::Job;
use crate::slice::{Slicer, key};

/// How many mutants are tried for each fault that is wanted, since a suite does not kill them all.
const TRIES: usize = 4;

/// The spectra of a program with one fault.
#[derive(Clone, Debug)]
pub struct Case {
    faulty: Spectrum,
    /// Each with how many elements have it, the faulty one among them.
    spectra: Vec<(Spectrum, usize)>,
}

/// Where a fault is in a ranking.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Standing {
    /// From 1. In a tie, its middle.
    pub rank: f64,
    pub elements: usize,
}

/// How well faults were ranked, with ties counted at their middle. Each figure is from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, JsonSchema)]
pub struct Figures {
    /// The mean rank of the fault, as a share of the elements.
    pub expense: f64,
    /// The share of the faults that came first.
    pub top_1: f64,
    pub top_3: f64,
    pub top_5: f64,
}

impl Standing {
    pub fn new(ahead: usize, tied: usize, elements: usize) -> Self {
        Self { rank: ahead as f64 + (tied + 1) as f64 / 2.0, elements }
    }
}

impl Figures {
    pub fn of(standings: impl IntoIterator<Item = Standing>) -> Self {
        let standings = standings.into_iter().collect_vec();
        let mean = |of: &dyn Fn(&Standing) -> f64| {
            standings.iter().map(of).sum::<f64>() / standings.len().max(1) as f64
        };
        let [top_1, top_3, top_5] = [1.0, 3.0, 5.0].map(|top| mean(&|it| f64::from(it.rank <= top)));
        Self { expense: mean(&|it| it.rank / it.elements as f64), top_1, top_3, top_5 }
    }
}

impl Case {
    /// `spectra` is by element.
    pub fn new(spectra: &[Spectrum], faulty: usize) -> Self {
        let counted = spectra.iter().copied().sorted().dedup_with_count();
        Self {
            faulty: spectra[faulty],
            spectra: counted.map(|(count, spectrum)| (spectrum, count)).collect(),
        }
    }

    pub fn standing(&self, formula: &Formula) -> Standing {
        let (own, mut ahead, mut tied, mut elements) = (formula.score(self.faulty), 0, 0, 0);
        for &(spectrum, count) in &self.spectra {
            let score = formula.score(spectrum);
            ahead += if score > own { count } else { 0 };
            tied += if score == own { count } else { 0 };
            elements += count;
        }
        Standing::new(ahead, tied, elements)
    }
}

/// Up to `most` of the mutants that the job's suite kills, drawn at random. The suite must pass on the program.
pub fn of_mutants(job: &Job<'_>, most: usize, seed: u64, budget: &Budget) -> Result<Vec<Case>, Stop> {
    let mut mutants = mutate::list(job.subject, &job.program, mutate::BREADTH);
    mutants.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
    let (request, mut cases) = (Request { traces: true, ..job.binding.request.clone() }, Vec::new());
    let spectra_of = |program| {
        let (run, slicer) = (Run::new(job, &program, budget)?, Slicer::new(&program));
        if run.misses.is_empty() || run.loops_endlessly() {
            return Ok(None);
        }
        Ok(Some((Spectra::gather(job, &run, &slicer, Reach::Slices, budget)?.all(), slicer.elements)))
    };
    for batch in mutants.chunks(most.max(1)).take(TRIES) {
        for (Mutant { element, .. }, found) in
            batch.iter().zip(mutate::with_each(job.subject, &request, batch, budget, spectra_of))
        {
            let Some((spectra, elements)) = found?.transpose()?.flatten() else { continue };
            let faulty = elements.iter().position(|it| key(it) == key(element));
            cases.extend(faulty.map(|faulty| Case::new(&spectra, faulty)));
        }
        if cases.len() >= most {
            break;
        }
    }
    cases.truncate(most);
    Ok(cases)
}
