//! Breeds a formula by genetic programming, with the mean Expense over known faults as its fitness.
//!
//! Invariant: the result depends only on the faults and the seed. Threads only work out fitness.

pub mod cases;
mod tree;

use itertools::Itertools;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{Formula, Term};
use crate::budget::{Budget, Stop};
pub use cases::{Case, Figures};

const POPULATION: usize = 40;

/// The best, which pass to the next generation as they are.
const ELITE: usize = 6;

const MUTATION_RATE: f64 = 0.8;

/// The first trees are from 2 to this deep, and none grows deeper than twice that.
const FIRST_DEPTH: usize = 4;

pub struct Evolved {
    pub formula: Formula,
    /// Those that were bred after the first.
    pub generations: usize,
    pub stop: Option<Stop>,
}

pub fn figures(formula: &Formula, cases: &[Case]) -> Figures {
    Figures::of(cases.iter().map(|case| case.standing(formula)))
}

fn expense(term: &Term, cases: &[Case]) -> f64 {
    figures(&Formula::Typed(term.clone()), cases).expense
}

/// After a stop, it yields the best so far.
pub fn evolve(cases: &[Case], generations: usize, seed: u64, budget: &Budget) -> Evolved {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    // Ramped half and half: each depth in turn, as a full tree and as one that may end early.
    let first = |at: usize| tree::grow(2 + at / 2 % (FIRST_DEPTH - 1), at.is_multiple_of(2), &mut random);
    let mut population = fittest_first((0..POPULATION).map(first).collect(), &[], cases);
    let (mut bred, mut stop) = (0, None);
    while bred < generations && stop.is_none() {
        budget.report("evolving", bred as u64, generations as u64);
        let mut next = population.iter().take(ELITE).map(|(term, _)| term.clone()).collect_vec();
        while next.len() < POPULATION {
            let [mother, father] = [(); 2].map(|()| &population[by_rank(population.len(), &mut random)].0);
            let mut child = tree::graft(mother, tree::branch(father, &mut random), &mut random);
            if random.random_bool(MUTATION_RATE) {
                child = tree::graft(&child, &tree::grow(FIRST_DEPTH - 1, false, &mut random), &mut random);
            }
            next.push(if tree::depth(&child) <= 2 * FIRST_DEPTH { child } else { mother.clone() });
        }
        (population, bred, stop) = (fittest_first(next, &population, cases), bred + 1, budget.check().err());
    }
    let (best, fitness) = &population[0];
    let is_as_fit = |term: &Term| budget.check().is_ok() && expense(term, cases) <= *fitness;
    Evolved { formula: Formula::Typed(tree::pruned(best, is_as_fit)), generations: bred, stop }
}

/// Each different tree with its Expense. Of two that are as fit, the smaller goes first.
fn fittest_first(terms: Vec<Term>, parents: &[(Term, f64)], cases: &[Case]) -> Vec<(Term, f64)> {
    let known: FxHashMap<String, f64> =
        parents.iter().map(|(term, fitness)| (term.to_string(), *fitness)).collect();
    let terms = terms.into_iter().unique_by(Term::to_string).collect_vec();
    let fitness = |term: &Term| known.get(&term.to_string()).copied().unwrap_or_else(|| expense(term, cases));
    let mut scored: Vec<_> = terms.par_iter().map(|term| (term.clone(), fitness(term))).collect();
    scored.sort_by(|a, b| a.1.total_cmp(&b.1).then(tree::size(&a.0).cmp(&tree::size(&b.0))));
    scored
}

/// The chance of a position falls in a straight line from the first to the last.
fn by_rank(count: usize, random: &mut ChaCha8Rng) -> usize {
    let count = count as u32;
    random.random_range(0..count).min(random.random_range(0..count)) as usize
}
