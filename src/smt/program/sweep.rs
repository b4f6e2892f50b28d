//! Finds numbers that are equal though they are worked out differently, and makes them one term.
//!
//! All that follows from them is then shared too, which spares Z3 the comparison of two copies of it. Random
//! values suggest the pairs, and each is proved on its own, for any state within the ranges.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::circuit::{Answer, Circuit};
use super::effort::Effort;
use super::question::Question;
use super::term::{Node, Substitution, Term, Terms, Values};
use crate::budget::Stop;

const SAMPLES: usize = 128;
const MOST_TERMS: usize = 5_000;
const MOST_QUESTIONS: usize = 48;

/// True if it has changed the question.
pub fn sweep(terms: &mut Terms, question: &mut Question<'_>, effort: &Effort<'_>) -> Result<bool, Stop> {
    let cone = terms.cone(question.system.every_term(), |_| false);
    if cone.len() > MOST_TERMS {
        return Ok(false);
    }
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let mut samples = Vec::from_iter((0..SAMPLES).map(|_| sample(terms, &cone, &mut random)));
    let (mut replaced, mut kept) = (Substitution::default(), Vec::new());
    let (mut questions, mut has_changed) = (0, false);
    for &term in &cone {
        let varies = samples.iter().any(|sample| sample.get(term) != samples[0].get(term));
        if terms.is_truth(term) || !varies {
            continue;
        }
        let agrees = |other: &&Term| samples.iter().all(|sample| sample.get(term) == sample.get(**other));
        let Some(&twin) = kept.iter().rfind(agrees).filter(|_| questions < MOST_QUESTIONS) else {
            kept.push(term);
            continue;
        };
        let [own, its] = [term, twin].map(|it| terms.substitute(it, &mut replaced));
        if own == its {
            continue;
        }
        let (differ, mut circuit) = (terms.differ(own, its), Circuit::new(effort));
        circuit.require(terms, question.row.allowed);
        questions += 1;
        match circuit.check(terms, &[differ])? {
            Answer::Impossible(_) => {
                replaced.insert(term, its);
                has_changed = true;
            }
            Answer::Possible(mut values) => {
                cone.iter().for_each(|&term| values.derive(terms, term));
                samples.push(values);
                kept.push(term);
            }
            Answer::TooHard => kept.push(term),
        }
    }
    question.system = question.system.substituted(terms, &mut replaced);
    Ok(has_changed)
}

/// Variables are often at an end of their range, or next to one of the constants.
fn sample(terms: &Terms, cone: &[Term], random: &mut ChaCha8Rng) -> Values {
    let constants = Vec::from_iter(cone.iter().filter_map(|&term| terms.known(term)));
    let mut values = Values::default();
    for &term in cone {
        if !matches!(terms[term], Node::Variable(_)) {
            values.derive(terms, term);
            continue;
        }
        let range = terms.range(term);
        let stride = range.stride.max(1);
        let wanted = match constants.choose(random).filter(|_| !terms.is_truth(term) && random.random()) {
            Some(constant) => constant / stride + random.random_range(-1..=1),
            None => random.random_range(range.low / stride..=range.high / stride),
        };
        values.set(term, wanted.saturating_mul(stride).clamp(range.low, range.high));
    }
    values
}
