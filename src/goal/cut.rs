//! Drops the tests and steps that add nothing, and shortens holds, for the least time on a rig.
//!
//! Invariant: every goal that was met is still met, on the simulator, by a test that is kept.

use itertools::Itertools;

use super::{BATCH, End, Hit, Pursuit, Targets};
use crate::budget::{Budget, Stop};
use crate::smt::program::{Step, Test};

/// So many tests are shortened, and then run against all the goals that are left.
const GROUP: usize = 16;

/// How often a test is shortened, at most.
const PASSES: usize = 4;

/// In scans. Each step counts one more, since a person has to review it.
pub fn cost(steps: &[Step]) -> u64 {
    steps.iter().fold(0, |sum, step| sum.saturating_add(step.scans).saturating_add(1))
}

/// A way to shorten the step at a position.
#[derive(Clone, Copy)]
enum Cut {
    Remove,
    /// Its scans go to the next step, which has the same inputs.
    Join,
    Hold(u64),
}

/// Those that could save the most come first.
fn cuts(test: &Test) -> Vec<(usize, Cut)> {
    let mut cuts = Vec::new();
    for (at, step) in test.iter().enumerate().rev() {
        cuts.push((at, Cut::Remove));
        if step.scans > 1 {
            cuts.extend(
                [1, step.scans / 2, step.scans - 1].into_iter().dedup().map(|scans| (at, Cut::Hold(scans))),
            );
        }
        if test.get(at + 1).is_some_and(|next| next.cells == step.cells) {
            cuts.push((at, Cut::Join));
        }
    }
    cuts.sort_by_key(|&(at, cut)| {
        std::cmp::Reverse(if matches!(cut, Cut::Join) { 0 } else { test[at].scans })
    });
    cuts.truncate(BATCH);
    cuts
}

/// `cuts` has one at most for each step.
fn shortened(test: &Test, cuts: &[(usize, Cut)]) -> Test {
    let (mut shorter, mut carried) = (Test::new(), 0);
    for (at, step) in test.iter().enumerate() {
        let scans = match cuts.iter().find(|cut| cut.0 == at).map(|cut| cut.1) {
            Some(Cut::Join) => {
                carried += step.scans;
                continue;
            }
            Some(Cut::Remove) => 0,
            Some(Cut::Hold(scans)) => scans,
            None => step.scans,
        } + std::mem::take(&mut carried);
        if scans > 0 {
            shorter.push(Step { scans, cells: step.cells.clone() });
        }
    }
    // What only the first step writes must still be written.
    if let Some(first) = shorter.first_mut() {
        let unwritten = first.cells.iter_mut().zip(&test[0].cells).filter(|(cell, _)| cell.is_none());
        unwritten.for_each(|(cell, old)| cell.clone_from(old));
    }
    shorter
}

impl<T: Targets> Pursuit<'_, T> {
    /// Short tests that meet all the goals that are met, apart from those that the `given` tests meet.
    pub fn cut(&self, given: &[Test], budget: &Budget) -> Result<Vec<Test>, Stop> {
        let witness =
            |(goal, end): (usize, &End)| if let End::Met(hit) = end { Some((goal, hit.test)) } else { None };
        let mut left = self.ends.iter().enumerate().filter_map(witness).collect_vec();
        let all = left.len();
        for batch in given.chunks(BATCH) {
            let mut batch = batch.to_vec();
            self.bench.drop_errors(&mut batch, budget)?;
            let mut hits = self.hits_of(&batch, &left, budget)?.into_iter();
            left.retain(|_| hits.next().is_some_and(|hits| hits.is_empty()));
        }
        let mut kept = Vec::new();
        // What was found last was the hardest to find, and its tests meet many easy goals on their way.
        while !left.is_empty() {
            budget.report("shortening tests", (all - left.len()) as u64, all as u64);
            let group = left.iter().map(|&(_, test)| test).sorted().rev().dedup().take(GROUP).collect_vec();
            let own = |test: usize| left.iter().filter(|it| it.1 == test).map(|it| it.0).collect_vec();
            let tests = group.iter().map(|&test| self.shorten(self.tests[test].clone(), &own(test), budget));
            let tests = tests.collect::<Result<Vec<_>, _>>()?;
            let hits = self.hits_of(&tests, &left, budget)?;
            let needed = left.iter().zip(&hits).filter(|((_, test), _)| group.contains(test));
            let chosen = cheap_cover(&tests, needed.map(|(_, hits)| hits.as_slice()).collect());
            let mut hits = hits.iter();
            left.retain(|(_, test)| {
                let is_met =
                    hits.next().is_some_and(|hits| hits.iter().any(|hit| chosen.contains(&hit.test)));
                !is_met && !group.contains(test)
            });
            kept.extend(chosen.into_iter().map(|test| tests[test].clone()));
        }
        kept.sort_by_key(|test| cost(test));
        Ok(kept)
    }

    fn hits_of(
        &self,
        tests: &[Test],
        goals: &[(usize, usize)],
        budget: &Budget,
    ) -> Result<Vec<Vec<Hit>>, Stop> {
        self.targets.hits(self.bench, tests, &goals.iter().map(|it| it.0).collect_vec(), budget)
    }

    /// For each variant that still meets all the goals, how many of its steps that takes.
    fn steps_needed(
        &self,
        variants: &mut [Test],
        goals: &[usize],
        budget: &Budget,
    ) -> Result<Vec<Option<usize>>, Stop> {
        self.bench.fit(variants, budget)?;
        let mut needed = vec![Some(0); variants.len()];
        for hits in self.targets.hits(self.bench, variants, goals, budget)? {
            let mut steps = vec![None; variants.len()];
            hits.into_iter().for_each(|hit| steps[hit.test] = Some(hit.step + 1));
            needed
                .iter_mut()
                .zip(steps)
                .for_each(|(needed, steps)| *needed = needed.zip(steps).map(|(a, b)| a.max(b)));
        }
        Ok(needed)
    }

    /// Tries each cut alone, and then more and more of the harmless ones together, all side by side.
    fn shorten(&self, mut test: Test, goals: &[usize], budget: &Budget) -> Result<Test, Stop> {
        for _ in 0..PASSES {
            let cuts = cuts(&test);
            let mut alone = cuts.iter().map(|&cut| shortened(&test, &[cut])).collect_vec();
            let needed = self.steps_needed(&mut alone, goals, budget)?;
            let harmless = cuts.into_iter().zip(needed).filter(|it| it.1.is_some()).map(|it| it.0);
            let harmless = harmless.unique_by(|&(at, _)| at).collect_vec();
            if harmless.is_empty() {
                break;
            }
            let heads = (1..=harmless.len()).map(|count| &harmless[..count]);
            let tails = (1..harmless.len()).map(|skipped| &harmless[skipped..]);
            let mut together =
                heads.chain(tails).take(BATCH).map(|cuts| shortened(&test, cuts)).collect_vec();
            let needed = self.steps_needed(&mut together, goals, budget)?;
            let sound = together.iter().zip(needed).filter_map(|(variant, steps)| Some(&variant[..steps?]));
            test = sound.min_by_key(|steps| cost(steps)).map_or(test, <[Step]>::to_vec);
        }
        Ok(test)
    }
}

/// Tests that together have a hit in each list. Each time, the one that meets the most for its cost is taken.
fn cheap_cover(tests: &[Test], mut needed: Vec<&[Hit]>) -> Vec<usize> {
    let mut chosen = Vec::new();
    loop {
        let gains = needed.iter().flat_map(|hits| hits.iter().map(|hit| hit.test)).counts();
        let worth = |(&test, &gain): (&usize, &usize)| (gain as f64 / cost(&tests[test]) as f64, test);
        let Some((_, best)) = gains.iter().map(worth).max_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(&a.1)))
        else {
            break;
        };
        needed.retain(|hits| hits.iter().all(|hit| hit.test != best));
        chosen.push(best);
    }
    chosen
}
