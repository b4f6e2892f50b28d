//! Proposes what would tell the first suspects apart: one more test, or a look at an inner signal.

use itertools::Itertools;

use super::{Entry, Evidence, Miss, Run};
use crate::budget::{Budget, Stop};
use crate::iec::Value;
use crate::ir::Program;
use crate::mutate::mend::Workshop;
use crate::run::Job;
use crate::sim::{self, Guide, Plan};
use crate::slice::{Moment, Sets, Slicer, Tracer};
use crate::suite::Step;

/// Of the rows that are tried as a last step, and of the starts of tests that they are tried after.
const MOST_ROWS: usize = 32;
const MOST_STARTS: usize = 8;

/// Of the other whole mends that the best one is held against.
const MOST_RIVALS: usize = 3;

pub enum TieBreak {
    /// After these rows of the suite, `output` has a different value with each element's mend.
    Test { steps: Vec<Step>, output: usize, outcomes: [(usize, Value); 2] },
    /// If what `element` yields is wrong by this failure, the fault is one of `behind`. Otherwise it is not.
    Signal { element: usize, miss: Miss, behind: Vec<usize> },
}

pub fn propose(
    job: &Job<'_>,
    run: &Run,
    slicer: &Slicer<'_>,
    ranking: &[Entry],
    budget: &Budget,
) -> Result<Option<TieBreak>, Stop> {
    let mut rivals = ranking.iter().take_while(|entry| entry.evidence() == Evidence::Mend).collect_vec();
    if let Some(test) = telling_test(job, run, &rivals, budget)? {
        return Ok(Some(test));
    }
    if rivals.is_empty() {
        rivals.extend(ranking.iter().take_while(|entry| entry.rank == 1));
    }
    telling_signal(job, run, slicer, &rivals.iter().map(|entry| entry.element).collect_vec(), budget)
}

fn spread<T>(items: Vec<T>, most: usize) -> impl Iterator<Item = T> {
    let stride = items.len().div_ceil(most).max(1);
    items.into_iter().step_by(stride)
}

/// Made of whole rows of the suite, so it keeps to any constraint that they keep to.
fn telling_test(
    job: &Job<'_>,
    run: &Run,
    rivals: &[&Entry],
    budget: &Budget,
) -> Result<Option<TieBreak>, Stop> {
    if rivals.len() < 2 {
        return Ok(None);
    }
    let (binding, tests) = (&job.binding, &job.binding.tests);
    let failing =
        run.misses.iter().dedup_by(|a, b| a.test == b.test).map(|it| &tests[it.test].steps[..it.step]);
    let starts = failing.take(MOST_STARTS / 2).chain(tests.iter().map(|test| &test.steps[..]));
    let rows = spread(tests.iter().flat_map(|test| &test.steps).copied().collect(), MOST_ROWS).collect_vec();
    let candidates =
        starts.take(MOST_STARTS).cartesian_product(rows).map(|(start, row)| [start, &[row]].concat());
    let candidates = candidates.sorted_by_key(Vec::len).collect_vec();
    let simulate = |program: Program| {
        let mut plan = Plan::new(&program, binding.cycle);
        for steps in &candidates {
            plan.start_test();
            steps.iter().for_each(|step| plan.add_step(step.hold_scans, binding.stimulus(step.row)));
        }
        let (outcomes, stop) = sim::run(&plan, budget);
        stop.map_or(Ok((program, outcomes)), Err)
    };
    Workshop::new(job.subject, &binding.request).with(|compile| {
        let mut mended =
            rivals.iter().filter_map(|it| Some((it.element, simulate(compile(&it.mend.as_ref()?.mutant)?))));
        let Some((first, ran)) = mended.next() else { return Ok(None) };
        let (program, outcomes) = ran?;
        for (rival, ran) in mended.take(MOST_RIVALS) {
            let (other_program, others) = ran?;
            for (steps, outcome, other) in itertools::izip!(&candidates, &outcomes, &others) {
                for (step, output) in
                    (0..outcome.steps.min(other.steps)).cartesian_product(0..binding.outputs.len())
                {
                    let (a, b) =
                        (outcome.value(&program, step, output), other.value(&other_program, step, output));
                    if !job.oracle.agree(output, &a, &b) {
                        let (steps, outcomes) = (steps[..=step].to_vec(), [(first, a), (rival, b)]);
                        return Ok(Some(TieBreak::Test { steps, output, outcomes }));
                    }
                }
            }
        }
        Ok(None)
    })
}

/// The suspect whose result parts the others most evenly.
fn telling_signal(
    job: &Job<'_>,
    run: &Run,
    slicer: &Slicer<'_>,
    suspects: &[usize],
    budget: &Budget,
) -> Result<Option<TieBreak>, Stop> {
    let Some(&miss) = run.misses.iter().min_by_key(|miss| miss.step).filter(|_| suspects.len() > 1) else {
        return Ok(None);
    };
    let _memory = budget.reserve(slicer.tracer_bytes() + (slicer.elements.len() as u64).pow(2) / 8)?;
    let goes_on = |moment, _: &Sets<'_>| matches!(moment, Moment::Step(step) if step < miss.step);
    let mut tracer = Tracer::new(slicer, goes_on).keeping_behind();
    Guide::new(&job.binding.plan(slicer.program)).lead(miss.test, &mut tracer, budget)?;
    let sets = tracer.into_behind();
    let behind = |&element: &usize| {
        (element, suspects.iter().copied().filter(|&it| sets[element].contains(it)).collect_vec())
    };
    let parting =
        suspects.iter().map(behind).filter(|(_, behind)| (1..suspects.len()).contains(&behind.len()));
    let evenest = parting.min_by_key(|(_, behind)| (2 * behind.len()).abs_diff(suspects.len()));
    Ok(evenest.map(|(element, behind)| TieBreak::Signal { element, miss, behind }))
}
