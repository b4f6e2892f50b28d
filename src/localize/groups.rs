//! Parts the failures by their cause, and finds the inputs that those of one cause have in common.
//!
//! If a few edits that break nothing mend all failures together, each makes a group. Otherwise an edit that
//! sets some outputs right and changes no other check makes one, and the rest are parted where their slices
//! share no element.
//!
//! A single test shares every value with itself. So it gets an input named only if it fails in its first
//! step, and a first step that differs in just that input passes.

use std::cmp::Reverse;

use itertools::Itertools;

use super::rank::{Entry, rank};
use super::spectra::Spectra;
use super::{Mend, Miss, Options, Run};
use crate::iec::Value;
use crate::run::Job;

/// What is left after these is one more group.
const MOST_GROUPS: usize = 9;

/// The search for the smallest combination is complete up to this size.
const LARGEST_COMBINATION: usize = 3;

/// And for this many shared inputs, those that the fewest passing steps share.
const MOST_INPUTS: usize = 24;

pub struct Group {
    /// Ascending.
    pub misses: Vec<Miss>,
    pub ranking: Vec<Entry>,
    /// Inputs of the binding, with the value that each has wherever a test first shows one of the failures.
    pub shared: Vec<(usize, Value)>,
    /// The steps that have those values too, check one of the same outputs, and pass.
    pub passing_steps: usize,
}

pub fn of(job: &Job<'_>, run: &Run, spectra: &Spectra, mends: &[Mend], options: &Options) -> Vec<Group> {
    let group = |checks: Vec<usize>| {
        let misses = checks.iter().map(|&check| spectra.failing[check].0).collect_vec();
        let within = |mend: &Mend| {
            let mended =
                misses.iter().copied().filter(|miss| mend.mended.binary_search(miss).is_ok()).collect_vec();
            (!mended.is_empty()).then(|| Mend { left: misses.len() - mended.len(), mended, ..mend.clone() })
        };
        let mends = mends.iter().filter_map(within).collect_vec();
        let ranking = rank(&spectra.of(&checks), &mends.iter().collect_vec(), options);
        let (shared, passing_steps) = shared_inputs(job, run, &misses);
        Group { misses, ranking, shared, passing_steps }
    };
    let parts = by_mends(spectra, mends).unwrap_or_else(|| by_outputs(spectra, mends));
    parts.into_iter().map(group).collect()
}

/// `None` unless a few edits that break nothing mend all the failures between them.
fn by_mends(spectra: &Spectra, mends: &[Mend]) -> Option<Vec<Vec<usize>>> {
    let (mut left, mut parts) = ((0..spectra.failing.len()).collect_vec(), Vec::<(usize, Vec<usize>)>::new());
    while !left.is_empty() {
        let has = |mend: &Mend, check: usize| mend.mended.binary_search(&spectra.failing[check].0).is_ok();
        let harmless = mends.iter().filter(|mend| mend.broken == 0 && parts.len() < MOST_GROUPS);
        let best =
            harmless.min_by_key(|mend| Reverse(left.iter().filter(|&&check| has(mend, check)).count()))?;
        let part = left.extract_if(.., |check| has(best, *check)).collect_vec();
        // Two edits of one element point to one fault that neither mends.
        if part.is_empty() || parts.iter().any(|(element, _)| *element == best.element) {
            return None;
        }
        parts.push((best.element, part));
    }
    Some(parts.into_iter().map(|(_, part)| part).collect())
}

/// An edit that sets some outputs right, and changes no other check, has found a cause of its own.
fn by_outputs(spectra: &Spectra, mends: &[Mend]) -> Vec<Vec<usize>> {
    let (mut left, mut parts) = ((0..spectra.failing.len()).collect_vec(), Vec::new());
    let is_apart =
        |mend: &&Mend| mend.broken == 0 && mend.mended.iter().all(|miss| mend.cleared.contains(&miss.output));
    for mend in mends.iter().filter(is_apart).sorted_by_key(|mend| Reverse(mend.mended.len())) {
        let is_cleared = |check: &mut usize| mend.cleared.contains(&spectra.failing[*check].0.output);
        if parts.len() < MOST_GROUPS {
            parts.extend(Some(left.extract_if(.., is_cleared).collect_vec()).filter(|part| !part.is_empty()));
        }
    }
    by_reach(spectra, left, parts)
}

/// Adds the checks that are `left` to `parts`. Failures that reach no element in common cannot have one cause.
fn by_reach(spectra: &Spectra, mut left: Vec<usize>, mut parts: Vec<Vec<usize>>) -> Vec<Vec<usize>> {
    while parts.len() < MOST_GROUPS {
        let counts = spectra.of(&left).into_iter().enumerate().filter(|(_, it)| it.ef > 0);
        let Some((element, _)) = counts.min_by_key(|(_, it)| (it.nf, it.ep)) else { break };
        parts.push(left.extract_if(.., |check| spectra.failing[*check].1.contains(element)).collect_vec());
    }
    parts.extend(Some(left).filter(|left| !left.is_empty()));
    parts
}

fn shared_inputs(job: &Job<'_>, run: &Run, misses: &[Miss]) -> (Vec<(usize, Value)>, usize) {
    let binding = &job.binding;
    // An empty cell leaves the value that an earlier step wrote.
    let rows = |test: usize| {
        binding.tests[test].steps.iter().scan(vec![None; binding.inputs.len()], |held, step| {
            held.iter_mut().zip(binding.stimulus(step.row)).for_each(|(held, cell)| *held = cell.or(*held));
            Some((step.row, held.clone()))
        })
    };
    let failing =
        misses.iter().dedup_by(|a, b| a.test == b.test).filter_map(|miss| rows(miss.test).nth(miss.step));
    let common = failing.map(|(_, held)| held).reduce(|mut common, held| {
        common
            .iter_mut()
            .zip(held)
            .for_each(|(common, held)| *common = common.filter(|&it| Some(it) == held));
        common
    });
    let common =
        common.into_iter().flatten().enumerate().filter_map(|(input, it)| Some((input, it?))).collect_vec();

    let outputs = misses.iter().filter_map(|miss| miss.output).unique().collect_vec();
    let (mut passing, mut decisive) = (Vec::<Vec<bool>>::new(), Vec::new());
    for test in 0..binding.tests.len() {
        for (step, (row, held)) in rows(test).enumerate().take(run.outcomes[test].steps) {
            let is_checked =
                outputs.is_empty() || outputs.iter().any(|&it| job.oracle.expected(row, it).is_some());
            if is_checked && !outputs.iter().any(|&output| run.has(Miss { test, step, output: Some(output) }))
            {
                let has = common.iter().map(|&(input, value)| held[input] == Some(value)).collect_vec();
                decisive.extend(has.iter().positions(|has| !has).exactly_one().ok().filter(|_| step == 0));
                passing.push(has);
            }
        }
    }
    // One test shares every value with itself. Only one that alone parts its start from a passing one tells.
    let is_alone = misses.iter().map(|miss| miss.test).all_equal();
    let is_start = misses.first().is_some_and(|miss| miss.step == 0);
    let telling = (0..common.len()).filter(|at| !is_alone || is_start && decisive.contains(at));
    let also =
        |combination: &[usize]| passing.iter().filter(|has| combination.iter().all(|&at| has[at])).count();
    let rarest = telling.sorted_by_cached_key(|&at| also(&[at])).take(MOST_INPUTS).sorted().collect_vec();
    let least = also(&rarest);
    let mut small = (0..=LARGEST_COMBINATION).flat_map(|size| rarest.iter().copied().combinations(size));
    let smallest = small.find(|it| also(it) == least).unwrap_or_else(|| {
        let mut kept = rarest.clone();
        for at in (0..kept.len()).rev() {
            let without = [&kept[..at], &kept[at + 1..]].concat();
            if also(&without) == least {
                kept = without;
            }
        }
        kept
    });
    (smallest.into_iter().map(|at| (common[at].0, common[at].1.clone())).collect(), least)
}
