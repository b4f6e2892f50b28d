//! Hands the open goals to the solver, and replays each test that it finds.

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::{BATCH, End, Pursuit, Targets};
use crate::budget::{Budget, Stop};
use crate::smt;
use crate::smt::program::{Inputs, Prover, Test, Verdict};

/// A solver learns from its questions, so each gets a fixed share of them, however many threads there are.
pub const SOLVERS: usize = 4;

/// Fewer questions are not worth the start of another solver.
pub const LEAST_SHARE: usize = 4;

/// In Z3's steps, for the first try at a goal.
const BRIEF: u64 = 1_500_000;

/// The second tries share this much, though each gets an amount within the bounds.
const AT_LENGTH: u64 = 60_000_000;
pub const AT_LENGTH_EACH: [u64; 2] = [3_000_000, 24_000_000];

/// The first tries so far.
#[derive(Default)]
pub struct Waves {
    asked: FxHashSet<usize>,
    /// In Z3's steps.
    pub spent: u64,
}

/// What one solver made of its goals.
#[derive(Default)]
struct Answers {
    tests: Vec<Test>,
    ends: Vec<(usize, End)>,
    spent: u64,
    stop: Option<Stop>,
}

impl Answers {
    /// Takes back the proofs, and gives their goals.
    fn reopen(&mut self, reason: &str) -> Vec<usize> {
        let proved = self.ends.iter_mut().filter(|(_, end)| *end == End::Unreachable);
        let reopen = |(goal, end): &mut (usize, End)| {
            *end = End::Open(reason.to_owned());
            *goal
        };
        proved.map(reopen).collect()
    }
}

impl<T: Targets> Pursuit<'_, T> {
    /// Tries a batch of goals from all over the program, since the test for one often meets its neighbours.
    /// Gives how many goals that met, or `None` if each has had its try.
    pub(super) fn ask_briefly(
        &mut self,
        waves: &mut Waves,
        own_time: &Budget,
        budget: &Budget,
    ) -> Result<Option<usize>, Stop> {
        let goals = self.open().into_iter().filter(|goal| !waves.asked.contains(goal)).collect_vec();
        if goals.is_empty() {
            return Ok(None);
        }
        let wave = goals.iter().copied().step_by(goals.len().div_ceil(BATCH)).collect_vec();
        waves.asked.extend(&wave);
        let (met, spent) = self.solve(&wave, BRIEF, own_time, budget)?;
        waves.spent += spent;
        Ok(Some(met))
    }

    pub(super) fn ask_at_length(&mut self, own_time: &Budget, budget: &Budget) -> Result<(), Stop> {
        let open = self.open();
        let Some(share) = AT_LENGTH.checked_div(open.len() as u64) else { return Ok(()) };
        self.solve(&open, share.clamp(AT_LENGTH_EACH[0], AT_LENGTH_EACH[1]), own_time, budget).map(drop)
    }

    /// How many goals were met, and Z3's steps.
    fn solve(
        &mut self,
        goals: &[usize],
        allowance: u64,
        own_time: &Budget,
        budget: &Budget,
    ) -> Result<(usize, u64), Stop> {
        self.report("asking the solver", budget);
        let least = if allowance == BRIEF { LEAST_SHARE } else { 1 };
        let shares = goals.par_chunks(goals.len().div_ceil(SOLVERS).max(least));
        let answers: Vec<Answers> = shares.map(|goals| self.answer(goals, allowance, own_time)).collect();
        let (mut tests, mut spent, mut stop) = (Vec::new(), 0, None);
        for answers in answers {
            answers.ends.into_iter().for_each(|(goal, end)| self.ends[goal] = end);
            tests.extend(answers.tests);
            (spent, stop) = (spent + answers.spent, stop.or(answers.stop));
        }
        let mut met = 0;
        for batch in &tests.into_iter().chunks(BATCH) {
            met += self.try_tests(batch.collect(), budget)?;
        }
        stop.map_or(Ok((met, spent)), Err)
    }

    /// Plausible values are tried first, since they make better tests and easier questions.
    fn answer(&self, goals: &[usize], allowance: u64, budget: &Budget) -> Answers {
        let (bench, mut answers) = (self.bench, Answers::default());
        smt::session(budget, |session| {
            let ask_all = |allowed: &Inputs, mut pending: Vec<usize>, answers: &mut Answers| {
                let mut prover = Prover::new(
                    session,
                    self.targets.program(&bench.original),
                    allowed,
                    bench.subject.cycle,
                )?;
                prover.learn(&self.tests);
                prover.allow(allowance);
                let mut asked = Ok(());
                while let Some(goal) = pending.pop().filter(|_| asked.is_ok()) {
                    asked = self.ask(&mut prover, goal, &mut pending, answers, budget);
                }
                answers.spent += prover.spent();
                asked
            };
            answers.stop = ask_all(&bench.allowed, goals.iter().rev().copied().collect(), &mut answers).err();
            if let Some(unguessed) = &bench.unguessed {
                let doubtful = answers
                    .reopen("no test does it within the guessed ranges; state them to have that proved");
                if answers.stop.is_none() && !doubtful.is_empty() {
                    let mut beyond = Answers::default();
                    answers.stop = ask_all(unguessed, doubtful, &mut beyond).err();
                    answers.ends.extend(beyond.ends.into_iter().filter(|(_, end)| *end == End::Unreachable));
                    answers.tests.extend(beyond.tests);
                    answers.spent += beyond.spent;
                }
            }
        });
        if let Some(input) = &bench.undriven {
            answers.reopen(&format!("no test drives all that the logic reads of `{input}`"));
        }
        answers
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
                self.bench.fit(&mut tests, budget)?;
                let mut hits = self.targets.hits(self.bench, &tests, pending, budget)?.into_iter();
                pending.retain(|_| hits.next().is_some_and(|hits| hits.is_empty()));
                answers.tests.extend(tests);
                // The replay of all the tests found puts this right if the test does meet the goal.
                End::Open(
                    "the solver's test does not show it within the tolerances and the shortest hold".into(),
                )
            }
        };
        answers.ends.push((goal, end));
        Ok(())
    }
}
