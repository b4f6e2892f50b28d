//! Puts the elements in order: by the edits that mend the failures, then by the formula.

use std::cmp::Ordering;

use itertools::Itertools;
use schemars::JsonSchema;
use serde::Serialize;

use super::{Mend, Options, Spectrum};

/// An edit that does less good than this says nothing of its element.
const LEAST_MERIT: f64 = 0.2;

/// Below this, it only breaks the formula's ties. Almost any edit upstream of a failure flips it, with much else.
const STRONG_MERIT: f64 = 0.5;

/// How many checks an element that some failure misses must mend for each that it breaks.
const MENDED_FOR_ONE_BROKEN: usize = 5;

/// What placed an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Evidence {
    Mend,
    PartialMend,
    Formula,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub element: usize,
    /// From 1. Tied entries share that of the first.
    pub rank: usize,
    /// How many have this rank.
    pub tied: usize,
    /// Falls with the rank, and is equal only within a tie.
    pub score: f64,
    pub formula_score: f64,
    pub spectrum: Spectrum,
    /// The best edit of the element, if that is evidence.
    pub mend: Option<Mend>,
}

impl Entry {
    pub fn evidence(&self) -> Evidence {
        match &self.mend {
            Some(mend) if mend.is_whole() => Evidence::Mend,
            Some(_) => Evidence::PartialMend,
            None => Evidence::Formula,
        }
    }
}

fn greatest_first<const N: usize>(a: &[f64; N], b: &[f64; N]) -> Ordering {
    b.partial_cmp(a).unwrap_or(Ordering::Equal)
}

/// Whether an edit says more than the formula does. `spectrum` is that of its element.
fn is_strong(mend: &Mend, spectrum: Spectrum) -> bool {
    if spectrum.nf == 0 {
        return mend.merit() >= STRONG_MERIT || mend.broken == 0;
    }
    // It can only be one of several faults, whose mend would do next to no harm.
    (mend.merit() >= STRONG_MERIT || !mend.cleared.is_empty())
        && mend.broken * MENDED_FOR_ONE_BROKEN <= mend.mended.len()
}

/// `spectra` is by element.
pub fn rank(spectra: &[Spectrum], mends: &[&Mend], options: &Options) -> Vec<Entry> {
    let weight = |mend: &Mend| {
        let lead = if is_strong(mend, spectra[mend.element]) { mend.merit() } else { 0.0 };
        [lead, if mend.is_whole() { mend.mutant.edit.odds() } else { 0.0 }, mend.merit()]
    };
    let mut best = vec![None; spectra.len()];
    let telling = mends.iter().filter(|mend| mend.merit() >= LEAST_MERIT || mend.broken == 0);
    for &mend in telling.sorted_by(|a, b| greatest_first(&weight(a), &weight(b))) {
        best[mend.element].get_or_insert(mend);
    }
    let keyed = spectra.iter().zip(best).enumerate().map(|(element, (&spectrum, mend))| {
        let (formula_score, [lead, odds, merit]) =
            (options.formula.score(spectrum), mend.map_or([0.0; 3], weight));
        let leads = options.maximal && spectrum.nf == 0;
        let (score, mend) = (formula_score, mend.cloned());
        let entry = Entry { element, rank: 0, tied: 0, score, formula_score, spectrum, mend };
        ([lead, odds, f64::from(leads), formula_score, merit], entry)
    });
    let mut keyed = keyed.sorted_by(|a, b| greatest_first(&a.0, &b.0)).collect_vec();
    let (is_plain, mut ahead) = (!options.maximal && !options.mends, 0);
    for tie in keyed.chunk_by_mut(|a, b| a.0 == b.0) {
        let tied = tie.len();
        for (_, entry) in tie {
            (entry.rank, entry.tied) = (ahead + 1, tied);
            if !is_plain {
                entry.score = (spectra.len() - ahead) as f64 / spectra.len() as f64;
            }
        }
        ahead += tied;
    }
    keyed.into_iter().map(|(_, entry)| entry).collect()
}
