//! Runs the algorithm that the caller asks for, then shrinks and orders the rows on request.
//!
//! Invariant: every row of an outcome is full and valid, and the seed rows come first, whatever stopped
//! the work. Only `shrink` makes the rows depend on the clock.

#[cfg(test)]
mod tests;

use std::time::Duration;

use super::ipo::{self, Built, Variant};
use super::measure::{lower_bound, order_by_coverage, tuple_count};
use super::small::{self, Cover, Job};
use super::validity::Validity;
use super::{Array, Level, Problem};
use crate::budget::{Budget, Stop};

/// Beyond this IPOG takes many minutes, and `Auto` doubles columns instead where it can.
const MAX_IPOG_TUPLES: u64 = 1 << 39;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Algorithm {
    #[default]
    Auto,
    Ipog,
    IpogF,
    IpogF2,
    IpogD,
    BaseChoice,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    pub algorithm: Algorithm,
    /// How long to go on dropping rows. Base choice is never shrunk: its rows are its definition.
    pub shrink: Option<Duration>,
    pub order_by_coverage: bool,
    pub seed: u64,
}

#[derive(Debug)]
pub struct Outcome {
    /// Empty if no row is valid.
    pub array: Array,
    /// What ended the work early. The end of `shrink` is no stop.
    pub stop: Option<Stop>,
    /// Whether every valid tuple is covered. That can be so after a stop, if it came while shrinking.
    pub complete: bool,
    /// How the rows were made, in words.
    pub method: String,
    pub lower_bound: u64,
    /// The nearest valid row, which base choice used because the constraints forbid the base row.
    pub replaced_base: Option<Vec<Level>>,
}

impl Algorithm {
    /// The generator that it starts with, for estimates of memory.
    pub fn variant(self) -> Variant {
        match self {
            Self::Auto | Self::Ipog => Variant::Ipog,
            Self::IpogF => Variant::IpogF,
            Self::IpogF2 => Variant::IpogF2,
            Self::IpogD => Variant::IpogD,
            Self::BaseChoice => Variant::BaseChoice,
        }
    }
}

/// `validity` must have been made from the sizes and constraints of `problem`.
pub fn generate(problem: &Problem, validity: &Validity, options: &Options, budget: &Budget) -> Outcome {
    let lower_bound = if options.algorithm == Algorithm::BaseChoice {
        let sizes = problem.sizes.clone();
        lower_bound(&Problem { sizes, strength: 1, ..Problem::default() }, validity, budget)
    } else {
        lower_bound(problem, validity, budget)
    };
    let (variant, Built { array, mut stop, replaced_base, booking: _booking }) = match options.algorithm {
        Algorithm::Auto => build_what_fits(problem, validity, budget),
        named => (named.variant(), ipo::build(problem, validity, named.variant(), budget)),
    };
    let complete = stop.is_none();
    let mut cover = Cover { array, method: name(variant).into() };
    if complete && variant != Variant::BaseChoice {
        let job = Job { problem, validity, goal: lower_bound as usize, seed: options.seed, budget };
        stop = small::reduce(&job, &mut cover, options.algorithm == Algorithm::Auto, options.shrink).err();
    }
    if options.order_by_coverage && stop.is_none() {
        stop = order_by_coverage(problem, &cover.array, budget).map(|ordered| cover.array = ordered).err();
    }
    Outcome { array: cover.array, stop, complete, method: cover.method, lower_bound, replaced_base }
}

/// IPOG, or IPOG-D where that needs less and IPOG would not fit.
fn build_what_fits(problem: &Problem, validity: &Validity, budget: &Budget) -> (Variant, Built) {
    let build = |variant| (variant, ipo::build(problem, validity, variant, budget));
    let [plain, doubled] =
        [Variant::Ipog, Variant::IpogD].map(|variant| ipo::estimate_memory(problem, variant));
    let too_slow = tuple_count(problem.sizes.iter().copied(), problem.strength) > MAX_IPOG_TUPLES;
    build(if doubled < plain && (too_slow || plain > budget.free_bytes()) {
        Variant::IpogD
    } else {
        Variant::Ipog
    })
}

fn name(variant: Variant) -> &'static str {
    match variant {
        Variant::Ipog => "IPOG",
        Variant::IpogF => "IPOG-F",
        Variant::IpogF2 => "IPOG-F2",
        Variant::IpogD => "IPOG-D",
        Variant::BaseChoice => "base choice",
    }
}
