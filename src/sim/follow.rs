//! Runs one test at a time, and shows each instruction to a follower.
//!
//! Invariant: scans are skipped only where they are proved to take the same decisions as the one before.

use super::Plan;
use super::decode::Code;
use super::drift::Drift;
use super::machine::Machine;
use crate::budget::{Budget, Stop};
use crate::ir::Slot;
use crate::ir::text::Texts;

/// A followed scan costs more than an analysed one, so even a short hold is worth a try.
const LEAST_HOLD: u64 = 6;

/// After this many scans of one hold, a skip no longer waits for the follower to settle.
const MOST_UNSETTLED: u64 = 64;

pub trait Follower {
    /// Before the instruction at this position runs.
    fn instruction(&mut self, at: usize, value: &dyn Fn(Slot) -> i64);

    /// Says whether the scan has left the follower as it found it, so that more like it would change nothing.
    fn end_scan(&mut self) -> bool;

    /// Says whether to go on with the test.
    fn end_step(&mut self, step: usize) -> bool;

    /// The last instruction has ended the test with a run-time error.
    fn fail(&mut self);

    /// Before [`Self::end_scan`]: what the numbers in the text slots have stood for in this scan.
    fn see_texts(&mut self, _: &Texts) {}

    /// Whether scans may be skipped only once it has settled, and only if every value keeps to a line.
    fn keeps_values(&self) -> bool {
        false
    }

    /// Whether to end the test here, even within a step.
    fn has_enough(&self) -> bool {
        false
    }
}

pub struct Guide<'a> {
    plan: &'a Plan<'a>,
    code: Code,
}

impl<'a> Guide<'a> {
    pub fn new(plan: &'a Plan<'a>) -> Self {
        Self { plan, code: Code::new(plan.program) }
    }

    pub fn lead(&self, test: usize, follower: &mut dyn Follower, budget: &Budget) -> Result<(), Stop> {
        let plan = self.plan;
        let mut machine = Machine::<1>::new(plan, &self.code, budget);
        let mut drift = Drift::new(&self.code.flow.variables, &machine.state);
        machine.reset(1);
        for (number, step) in plan.steps(test).enumerate() {
            plan.packing.unpack(&plan.words, &[step * plan.packing.size()], 1, &mut machine.state);
            hold(&mut machine, &mut drift, plan, plan.holds[step], follower)?;
            if machine.alive == 0 {
                follower.fail();
                break;
            }
            if !follower.end_step(number) {
                break;
            }
        }
        Ok(())
    }
}

fn hold(
    machine: &mut Machine<'_, 1>,
    drift: &mut Drift<'_, 1>,
    plan: &Plan<'_>,
    scans: u64,
    follower: &mut dyn Follower,
) -> Result<(), Stop> {
    let (program, mut left, mut wait, mut patience) = (plan.program, scans, 1u64, 0);
    while left > 0 && machine.alive != 0 && !follower.has_enough() {
        if machine.state.texts.count() > plan.texts.count() + program.slots.len() + (1 << 16) {
            machine.state.forget_texts(program, &plan.texts);
        }
        let tries = wait == 0 && left >= LEAST_HOLD;
        if tries {
            drift.remember(&machine.state);
        }
        machine.followed_scan(None, follower)?;
        follower.see_texts(&machine.state.texts);
        follower.end_scan();
        (left, wait) = (left - 1, wait.saturating_sub(1));
        if tries && machine.alive != 0 {
            drift.assume(&machine.state);
            machine.followed_scan(Some(drift), follower)?;
            follower.see_texts(&machine.state.texts);
            left -= 1;
            let may_skip = match (follower.end_scan(), follower.keeps_values()) {
                (is_settled, true) => is_settled && !drift.has_wild(),
                (is_settled, false) => is_settled || scans - left > MOST_UNSETTLED,
            };
            if may_skip {
                let [skipped] = drift.skip(&mut machine.state, machine.alive, &[left]);
                left -= skipped;
                patience = if skipped > 0 { 0 } else { (patience * 2 + 1).min(255) };
                wait = patience;
            }
        }
    }
    Ok(())
}
