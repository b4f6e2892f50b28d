//! Feeds tests to the lanes, step by step, and reads their outputs. A lane that is done takes the next test.

use std::ops::Range;

use rayon::prelude::*;

use super::decode::Code;
use super::drift::Drift;
use super::machine::Machine;
use super::{Failure, Lanes, Outcome, Plan, each};
use crate::budget::{Budget, Reservation, Stop};
use crate::ir::{Kind, Slot};

const WIDE: usize = Lanes::BITS as usize;

/// With fewer tests than this, whole rows cost more than they gain.
const FEW_TESTS: usize = 4;

/// A program with more slots runs one test at a time, since its rows would not stay in any cache.
const MOST_WIDE_SLOTS: usize = 200_000;

/// Less work than this, in instructions times scans, is done before a second thread would have started.
const LEAST_PARALLEL_WORK: u64 = 50_000_000;

/// A hold that is shorter costs less to run than to analyse.
const LONG_HOLD: u64 = 100;

const TEXTS_BETWEEN_SWEEPS: usize = 1 << 16;

/// The outcome of each test, and why the work ended early, if it did.
pub fn run(plan: &Plan<'_>, budget: &Budget) -> (Vec<Outcome>, Option<Stop>) {
    let (program, tests) = (plan.program, plan.test_count());
    let code = Code::new(program);
    let mut outcomes = vec![Outcome::default(); tests];
    let readings = plan.holds.len() * program.outputs.len() * size_of::<i64>();
    let Ok(_readings) = budget.reserve(readings as u64) else { return (outcomes, Some(Stop::MemoryLimit)) };

    let wide = tests >= FEW_TESTS && program.slots.len() <= MOST_WIDE_SLOTS;
    let share = |first: usize, outcomes: &mut [Outcome]| {
        if wide && let Ok(driver) = Driver::<WIDE>::new(plan, &code, budget, first, outcomes) {
            return driver.run().err();
        }
        Driver::<1>::new(plan, &code, budget, first, outcomes).and_then(Driver::run).err()
    };
    let scans = plan.holds.iter().fold(0u64, |sum, &hold| sum.saturating_add(hold));
    let lanes = if wide { WIDE } else { 1 };
    let stop = if tests > lanes && scans.saturating_mul(program.code.len() as u64) >= LEAST_PARALLEL_WORK {
        let size = tests.div_ceil(rayon::current_num_threads() * 4).next_multiple_of(lanes);
        let shares = outcomes.par_chunks_mut(size).enumerate();
        shares.map(|(index, outcomes)| share(index * size, outcomes)).reduce(|| None, Option::or)
    } else {
        share(0, &mut outcomes)
    };
    (outcomes, stop)
}

/// As [`run`], for a search that counts its effort: it runs no more than `scans` scans of all lanes, and takes
/// them off. Skipped scans are free, and loops cost extra. If none are left, tests may not have run to their end.
pub fn run_within(plan: &Plan<'_>, budget: &Budget, scans: &mut u64) -> Result<Vec<Outcome>, Stop> {
    let (code, tests) = (Code::new(plan.program), plan.test_count());
    let mut outcomes = vec![Outcome::default(); tests];
    *scans = if tests >= FEW_TESTS && plan.program.slots.len() <= MOST_WIDE_SLOTS {
        Driver { allowance: *scans, ..Driver::<WIDE>::new(plan, &code, budget, 0, &mut outcomes)? }.run()?
    } else {
        Driver { allowance: *scans, ..Driver::<1>::new(plan, &code, budget, 0, &mut outcomes)? }.run()?
    };
    Ok(outcomes)
}

/// Where a lane is in the plan.
#[derive(Clone, Debug, Default)]
struct Cursor {
    /// Among this driver's outcomes.
    test: usize,
    /// The current step and those after it.
    steps: Range<usize>,
    /// The scans of the test up to the end of the current step.
    scans: u64,
}

struct Driver<'a, const N: usize> {
    plan: &'a Plan<'a>,
    code: &'a Code,
    budget: &'a Budget,
    machine: Machine<'a, N>,
    outputs: Vec<(Slot, Kind)>,
    first_test: usize,
    started: usize,
    outcomes: &'a mut [Outcome],
    cursors: [Cursor; N],
    /// The scans that each lane has still to run in its step.
    left: [u64; N],
    drift: Option<Drift<'a, N>>,
    /// The scans to run before the next try at a skip, and how many it was last time.
    patience: (u64, u64),
    /// The scans that it may still run.
    allowance: u64,
    texts_after_sweep: usize,
    memory: Reservation,
}

impl<'a, const N: usize> Driver<'a, N> {
    fn new(
        plan: &'a Plan<'a>,
        code: &'a Code,
        budget: &'a Budget,
        first_test: usize,
        outcomes: &'a mut [Outcome],
    ) -> Result<Self, Stop> {
        let memory = budget.reserve(Self::state_bytes(plan))?;
        Ok(Self {
            plan,
            code,
            budget,
            machine: Machine::new(plan, code, budget),
            outputs: plan.program.outputs.iter().map(|it| (it.value, plan.program[it.value].kind)).collect(),
            first_test,
            started: 0,
            outcomes,
            cursors: std::array::from_fn(|_| Cursor::default()),
            left: [0; N],
            drift: None,
            patience: (0, 0),
            allowance: u64::MAX,
            texts_after_sweep: plan.texts.count(),
            memory,
        })
    }

    fn state_bytes(plan: &Plan<'_>) -> u64 {
        (plan.program.slots.len() * (N + 4) * size_of::<i64>()) as u64
    }

    /// Gives what is left of its allowance.
    fn run(mut self) -> Result<u64, Stop> {
        loop {
            self.start_tests();
            let alive = self.machine.alive;
            if alive == 0 || self.allowance == 0 {
                return Ok(self.allowance);
            }
            let (shortest, longest) = each(alive)
                .map(|lane| self.left[lane])
                .fold((u64::MAX, 0), |(a, b), left| (a.min(left), b.max(left)));
            if longest < LONG_HOLD || shortest < 3 {
                self.scans(shortest)?;
            } else if self.patience.0 > 0 {
                self.scans(shortest.min(self.patience.0))?;
            } else {
                self.try_to_skip()?;
            }
            self.end_steps();
        }
    }

    fn start_tests(&mut self) {
        let mut starting = 0;
        for lane in each(!self.machine.alive & (Lanes::MAX >> (WIDE - N))) {
            let plan = self.plan;
            let unstarted = self.started..self.outcomes.len();
            let mut tests = unstarted.map(|test| (test, plan.steps(self.first_test + test)));
            let Some((test, steps)) = tests.find(|(_, steps)| !steps.is_empty()) else { break };
            self.outcomes[test].readings.reserve_exact(steps.len() * plan.program.outputs.len());
            self.cursors[lane] = Cursor { test, steps, scans: 0 };
            self.started = test + 1;
            starting |= 1 << lane;
        }
        if starting != 0 {
            self.budget.report(
                "simulating",
                (self.first_test + self.started) as u64,
                self.plan.test_count() as u64,
            );
            self.machine.reset(starting);
            self.start_steps(starting);
        }
    }

    fn start_steps(&mut self, lanes: Lanes) {
        let (plan, mut starts) = (self.plan, [0; N]);
        for lane in each(lanes) {
            let cursor = &mut self.cursors[lane];
            self.left[lane] = plan.holds[cursor.steps.start];
            cursor.scans = cursor.scans.saturating_add(self.left[lane]);
            starts[lane] = cursor.steps.start * plan.packing.size();
        }
        plan.packing.unpack(&plan.words, &starts, lanes, &mut self.machine.state);
        self.machine.has_new_inputs |= lanes != 0;
    }

    fn end_steps(&mut self) {
        let state = &self.machine.state;
        let (mut ended, mut going_on) = (0, 0);
        for lane in each(self.machine.alive).filter(|&lane| self.left[lane] == 0) {
            let cursor = &mut self.cursors[lane];
            let Outcome { steps, readings, texts, .. } = &mut self.outcomes[cursor.test];
            readings.extend(self.outputs.iter().map(|&(slot, kind)| {
                let held = state.get(slot, kind, lane);
                if kind != Kind::Text {
                    return held;
                }
                texts.push(state.texts.get(held).clone());
                texts.len() as i64 - 1
            }));
            *steps += 1;
            cursor.steps.start += 1;
            *(if cursor.steps.is_empty() { &mut ended } else { &mut going_on }) |= 1 << lane;
        }
        for lane in each(ended) {
            self.outcomes[self.cursors[lane].test].seen = self.machine.observer.take(lane);
        }
        self.machine.alive &= !ended;
        self.start_steps(going_on);
    }

    /// Runs up to `count` scans, and fewer if a test fails, so that its lane is not left idle.
    fn scans(&mut self, count: u64) -> Result<(), Stop> {
        let mut done = 0;
        while done < count && done + self.scans_looped() < self.allowance && self.machine.faults.is_empty() {
            self.sweep_texts();
            self.machine.scan(None)?;
            done += 1;
        }
        self.account(done);
        Ok(())
    }

    /// As many scans as would be the same work as the loops' repeats.
    fn scans_looped(&self) -> u64 {
        self.machine.looped / self.plan.program.code.len().max(1) as u64
    }

    fn account(&mut self, scans: u64) {
        self.allowance = self.allowance.saturating_sub(scans.saturating_add(self.scans_looped()));
        self.machine.looped %= self.plan.program.code.len().max(1) as u64;
        self.left.iter_mut().for_each(|left| *left = left.saturating_sub(scans));
        self.patience.0 = self.patience.0.saturating_sub(scans);
        for (lanes, fault, at) in self.machine.faults.drain(..) {
            for lane in each(lanes) {
                let Cursor { test, scans, .. } = self.cursors[lane];
                let element = self.plan.program.code[at].element;
                self.outcomes[test].seen = self.machine.observer.take(lane);
                self.outcomes[test].failure =
                    Some(Failure { fault, element, scan: scans - self.left[lane] - 1 });
            }
        }
    }

    fn sweep_texts(&mut self) {
        if self.machine.state.texts.count() > 2 * self.texts_after_sweep + TEXTS_BETWEEN_SWEEPS {
            self.machine.state.forget_texts(self.plan.program, &self.plan.texts);
            self.texts_after_sweep = self.machine.state.texts.count();
        }
    }

    /// Runs two scans, and then skips as many as they prove to be alike.
    fn try_to_skip(&mut self) -> Result<(), Stop> {
        if self.memory.resize(Self::state_bytes(self.plan) * (1 + Drift::<N>::COPIES)).is_err() {
            self.patience = (u64::MAX, 0);
            return Ok(());
        }
        self.sweep_texts();
        let mut drift =
            self.drift.take().unwrap_or_else(|| Drift::new(&self.code.flow.variables, &self.machine.state));
        drift.remember(&self.machine.state);
        self.machine.scan(None)?;
        self.account(1);
        drift.assume(&self.machine.state);
        self.machine.scan(Some(&mut drift))?;
        self.account(1);
        let skipped = drift.skip(&mut self.machine.state, self.machine.alive, &self.left);
        self.drift = Some(drift);

        self.left.iter_mut().zip(skipped).for_each(|(left, skipped)| *left -= skipped);
        let gained = skipped.iter().any(|&scans| scans >= LONG_HOLD / 2);
        let wait = if gained { 0 } else { (self.patience.1 * 2 + 1).min(1023) };
        self.patience = (wait, wait);
        Ok(())
    }
}
