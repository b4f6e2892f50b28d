//! Ranks the elements of a program by how likely each is to be the cause of a suite's failures.
//!
//! Invariants: the order depends only on the program, the suite and the options; tied elements always come in the
//! order of [`Slicer::elements`]; and a mend is reported only after the whole suite has run on it.

mod constants;
pub mod evolve;
mod formula;
mod groups;
mod mend;
mod rank;
mod spectra;
#[cfg(feature = "internals")]
pub mod study;
mod term;
#[cfg(test)]
mod tests;
mod ties;
mod trial;

use itertools::Itertools;

use crate::budget::{Budget, Stop};
use crate::ir::Element;
use crate::run::Job;
use crate::slice::{self, Slicer};
pub use formula::{Formula, GRID, Spectrum};
pub use groups::Group;
pub use rank::{Entry, Evidence};
use spectra::Spectra;
pub use spectra::{Miss, Reach, Run};
pub use term::Term;
pub use ties::TieBreak;
pub use trial::Mend;

#[derive(Clone, Debug)]
pub struct Options {
    pub formula: Formula,
    /// Whether the elements that every failing check reaches go before all others.
    pub maximal: bool,
    pub reach: Reach,
    /// Whether to try edits.
    pub mends: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { formula: Formula::default(), maximal: false, reach: Reach::default(), mends: true }
    }
}

/// All else refers to an element by its position in `elements`.
#[derive(Default)]
pub struct Findings {
    pub elements: Vec<Element>,
    pub spectra: Vec<Spectrum>,
    /// Empty if no test fails.
    pub ranking: Vec<Entry>,
    pub groups: Vec<Group>,
    pub tie_break: Option<TieBreak>,
    pub edits_tried: usize,
    /// Whether the search for mends had spent its effort with edits still untried.
    pub is_cut_short: bool,
    /// What ended the search for mends, whose results so far are in the ranking.
    pub stop: Option<Stop>,
}

/// `run` is that of the job's own program.
pub fn localize(job: &Job<'_>, run: &Run, options: &Options, budget: &Budget) -> Result<Findings, Stop> {
    let traced = slice::traced(job.subject, &job.binding.request);
    let slicer = Slicer::new(traced.as_ref().unwrap_or(&job.program));
    let spectra = Spectra::gather(job, run, &slicer, options.reach, budget)?;
    let mut findings =
        Findings { elements: slicer.elements.clone(), spectra: spectra.all(), ..Findings::default() };
    if spectra.failing.is_empty() {
        return Ok(findings);
    }
    let mut mends = Vec::new();
    if options.mends {
        let found = mend::search(job, run, &slicer.elements, &spectra, options, budget);
        (mends, findings.edits_tried) = (found.mends, found.edits);
        (findings.is_cut_short, findings.stop) = (found.is_cut_short, found.stop);
    }
    findings.ranking = rank::rank(&findings.spectra, &mends.iter().collect_vec(), options);
    findings.groups = groups::of(job, run, &spectra, &mends, options);
    if findings.stop.is_none() {
        let proposal = ties::propose(job, run, &slicer, &findings.ranking, budget);
        (findings.stop, findings.tie_break) = (proposal.as_ref().err().copied(), proposal.ok().flatten());
    }
    Ok(findings)
}
