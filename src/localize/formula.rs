//! The formulae that turn a spectrum into a measure of suspicion.
//!
//! A formula is maximal if an element that every failure reaches outscores each that one misses. Of the named
//! ones, `naish1`, `naish2`, `gp13`, `wong1`, `russell-rao` and `binary` are. 0 / 0 is 0.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

use super::term::Term;

/// How many checks of each outcome reach an element, and how many do not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, JsonSchema)]
pub struct Spectrum {
    /// Failing checks that reach it.
    pub ef: u64,
    /// Passing checks that reach it.
    pub ep: u64,
    /// Failing checks that do not.
    pub nf: u64,
    /// Passing checks that do not.
    pub np: u64,
}

impl Spectrum {
    pub fn counts(self) -> [f64; 4] {
        [self.ef, self.ep, self.nf, self.np].map(|count| count as f64)
    }
}

/// Of `ef`, `ep`, `nf` and `np`.
type Known = fn([f64; 4]) -> f64;

/// Nothing over nothing is 0.
pub(super) fn over(above: f64, below: f64) -> f64 {
    if above == 0.0 && below == 0.0 { 0.0 } else { above / below }
}

const KNOWN: [(&str, Known); 15] = [
    ("tarantula", |[ef, ep, nf, np]| over(over(ef, ef + nf), over(ef, ef + nf) + over(ep, ep + np))),
    ("ochiai", |[ef, ep, nf, _]| over(ef, ((ef + nf) * (ef + ep)).sqrt())),
    ("jaccard", |[ef, ep, nf, _]| over(ef, ef + nf + ep)),
    ("ample", |[ef, ep, nf, np]| (over(ef, ef + nf) - over(ep, ep + np)).abs()),
    ("dstar", |[ef, ep, nf, _]| over(ef * ef, ep + nf)),
    ("barinel", |[ef, ep, ..]| over(ef, ep + ef)),
    ("naish1", |[_, _, nf, np]| if nf > 0.0 { -1.0 } else { np }),
    ("naish2", |[ef, ep, _, np]| ef - ep / (ep + np + 1.0)),
    ("gp13", |[ef, ep, ..]| ef + over(ef, 2.0 * ep + ef)),
    ("wong1", |[ef, ..]| ef),
    ("russell-rao", |[ef, ep, nf, np]| over(ef, ef + nf + ep + np)),
    ("binary", |[_, _, nf, _]| if nf > 0.0 { 0.0 } else { 1.0 }),
    ("gp02", |[ef, ep, _, np]| 2.0 * (ef + np.sqrt()) + ep.sqrt()),
    ("gp03", |[ef, ep, ..]| (ef * ef - ep.sqrt()).abs().sqrt()),
    ("gp19", |[ef, ep, nf, np]| ef * (ep - ef + nf - np).abs().sqrt()),
];

/// The grid of [`Formula::is_maximal`]: up to this many failing checks, and up to this many passing ones.
pub const GRID: (u64, u64) = (6, 30);

#[derive(Clone, Debug)]
pub enum Formula {
    Known(&'static str, Known),
    Typed(Term),
}

impl Default for Formula {
    fn default() -> Self {
        let (name, score) = KNOWN[7];
        Self::Known(name, score)
    }
}

impl Formula {
    pub fn known() -> impl Iterator<Item = Self> {
        KNOWN.into_iter().map(|(name, score)| Self::Known(name, score))
    }

    pub fn names() -> impl Iterator<Item = &'static str> {
        KNOWN.into_iter().map(|(name, _)| name)
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::known().find(|known| known.to_string().eq_ignore_ascii_case(name.trim()))
    }

    /// Always finite: infinity becomes the greatest number, and what is no number the least.
    pub fn score(&self, spectrum: Spectrum) -> f64 {
        finite(match self {
            Self::Known(_, score) => score(spectrum.counts()),
            Self::Typed(term) => term.value(&spectrum.counts()),
        })
    }

    /// Whether, all over the grid, an element that every failing check reaches outscores each that one misses.
    pub fn is_maximal(&self) -> bool {
        itertools::iproduct!(1..=GRID.0, 1..=GRID.1).all(|(failing, passing)| {
            let scores = |ef: u64| {
                (0..=passing)
                    .map(move |ep| self.score(Spectrum { ef, ep, nf: failing - ef, np: passing - ep }))
            };
            let least = scores(failing).fold(f64::MAX, f64::min);
            (0..failing).flat_map(scores).all(|score| score < least)
        })
    }
}

/// Also drops the last bits, so that scores which differ only by rounding, such as 1/√2 and 2/√8, tie.
pub(super) fn finite(score: f64) -> f64 {
    const NOISE: u64 = 0xf;
    if score.is_nan() {
        return f64::MIN;
    }
    let rounded = f64::from_bits((score.to_bits() + NOISE.div_ceil(2)) & !NOISE);
    // Adding zero makes -0 into 0.
    rounded.clamp(f64::MIN.next_up(), f64::MAX) + 0.0
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Known(name, _) => f.write_str(name),
            Self::Typed(term) => term.fmt(f),
        }
    }
}
