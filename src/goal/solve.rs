//! Hands the open goals to the solver, and replays each test that it finds.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use itertools::Itertools;
use rayon::prelude::*;

use super::{BATCH, End, Pursuit, Targets};
use crate::budget::{Budget, Stop};
use crate::smt;
use crate::smt::program::{Prover, Test, Verdict};

/// A solver learns from its questions, so each gets a fixed share of them, however many threads there are.
const SOLVERS: usize = 4;

/// What one solver made of its goals.
#[derive(Default)]
struct Answers {
    tests: Vec<Test>,
    ends: Vec<(usize, End)>,
    stop: Option<Stop>,
}

impl<T: Targets> Pursuit<'_, T> {
    pub(super) fn solve(&mut self, budget: &Budget) -> Result<(), Stop> {
        let open = self.open().into_iter().filter(|&goal| goal < self.targets.reported()).collect_vec();
        let done = AtomicU64::new(0);
        let count = || budget.report("asking the solver", done.fetch_add(1, Relaxed), open.len() as u64);
        // The rest of the time is for replaying what was found, and for the suite.
        let own_time = budget.within(budget.time_left() / 2);
        let shares = open.par_chunks(open.len().div_ceil(SOLVERS).max(1));
        let answers: Vec<Answers> = shares.map(|goals| self.answer(goals, &count, &own_time)).collect();
        let (mut tests, mut stop) = (Vec::new(), None);
        for answers in answers {
            answers.ends.into_iter().for_each(|(goal, end)| self.ends[goal] = end);
            tests.extend(answers.tests);
            stop = stop.or(answers.stop);
        }
        for batch in &tests.into_iter().chunks(BATCH) {
            self.try_tests(batch.collect(), budget)?;
        }
        stop.map_or(Ok(()), Err)
    }

    fn answer(&self, goals: &[usize], count: &(dyn Fn() + Sync), budget: &Budget) -> Answers {
        smt::session(budget, |session| {
            let (bench, mut answers) = (self.bench, Answers::default());
            let mut prover = match Prover::new(
                session,
                self.targets.program(bench),
                &bench.allowed,
                bench.subject.cycle,
            ) {
                Ok(prover) => prover,
                Err(stop) => return Answers { stop: Some(stop), ..answers },
            };
            prover.learn(&self.tests);
            let mut pending = goals.iter().rev().copied().collect_vec();
            while let Some(goal) = pending.pop() {
                count();
                if let Err(stop) = self.ask(&mut prover, goal, &mut pending, &mut answers, budget) {
                    answers.stop = Some(stop);
                    break;
                }
            }
            answers
        })
    }

    /// A test that it finds takes the other goals that it meets out of `pending`.
    fn ask(
        &self,
        prover: &mut Prover<'_>,
        goal: usize,
        pending: &mut Vec<usize>,
        answers: &mut Answers,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let end = match self.targets.ask(prover, goal)? {
            Verdict::Never => End::Unreachable,
            Verdict::Open(reason) => End::Open(reason.to_string()),
            Verdict::Test(test) => {
                let mut tests = [test];
                self.bench.drop_errors(&mut tests, budget)?;
                let mut hits = self.targets.hits(self.bench, &tests, pending, budget)?.into_iter();
                pending.retain(|_| hits.next().is_some_and(|hits| hits.is_empty()));
                answers.tests.extend(tests);
                // The replay of all the tests found puts this right if the test does meet the goal.
                End::Open("the solver's test does not show it on the simulator, within the tolerances".into())
            }
        };
        answers.ends.push((goal, end));
        Ok(())
    }
}
