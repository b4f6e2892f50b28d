//! The value of each input and output after every scan, from a second run whose steps are one scan long.

use itertools::Itertools;

use super::Job;
use crate::budget::{Budget, Stop};
use crate::diagnostic::Diagnostic;
use crate::harness::{Binding, Port};
use crate::ir::Program;
use crate::sim::{self, Outcome, Plan};
use crate::suite::Test;

/// Tests run together up to this much memory, which is enough to fill the lanes.
const BATCH_BYTES: u64 = 32 << 20;
const SCANS_BETWEEN_CHECKS: u64 = 1 << 14;

pub struct Waves<'a> {
    pub binding: &'a Binding,
    /// The suite's columns, then the outputs that have none. They are the outputs of `program`.
    pub signals: Vec<Port>,
    pub program: Program,
}

impl<'a> Waves<'a> {
    pub fn new(job: &'a Job) -> Result<Self, Vec<Diagnostic>> {
        let (subject, binding) = (job.subject, &job.binding);
        let columns = binding.inputs.iter().chain(&binding.outputs).cloned();
        let signals = columns.chain(subject.output_ports(&mut Vec::new()));
        let signals = signals.unique_by(|port| port.path.clone()).collect_vec();
        let program = subject.compile(&subject.request(&binding.inputs, &signals))?;
        Ok(Self { binding, signals, program })
    }

    /// Hands each test to `show`, with an outcome whose steps are its scans. Says why it ended early, if it did.
    pub fn each<E>(
        &self,
        budget: &Budget,
        mut show: impl FnMut(&Test, &Outcome) -> Result<Option<Stop>, E>,
    ) -> Result<Option<Stop>, E> {
        let scans = |test: &Test| test.steps.iter().map(|step| step.hold_scans).sum::<u64>();
        let plan_bytes = self.binding.bytes_per_step();
        // A reading of a text is a number and a shared pointer.
        let bytes_per_scan = plan_bytes + self.signals.len() as u64 * 24;
        // The rest is for the simulator's state.
        let most = budget.free_bytes() / 4 * 3 / bytes_per_scan;
        let mut rest = &self.binding.tests[..];
        while let Some(first) = rest.first() {
            let room = (BATCH_BYTES / bytes_per_scan).max(scans(first)).min(most);
            let totals = rest.iter().scan(0u64, |total, test| {
                *total = total.saturating_add(scans(test));
                Some(*total)
            });
            let batch;
            (batch, rest) = rest.split_at(totals.take_while(|&total| total <= room).count().max(1));
            let ran = budget
                .reserve(room * plan_bytes)
                .and_then(|_memory| Ok(sim::run(&self.plan(batch, room, budget)?, budget)));
            let (outcomes, stop) = ran.unwrap_or_else(|stop| (Vec::new(), Some(stop)));
            for (test, outcome) in batch.iter().zip(&outcomes) {
                if let Some(stop) = show(test, outcome)? {
                    return Ok(Some(stop));
                }
                if outcome.failure.is_none() && (outcome.steps as u64) < scans(test) {
                    return Ok(stop.or(Some(Stop::MemoryLimit)));
                }
            }
            if stop.is_some() {
                return Ok(stop);
            }
        }
        Ok(None)
    }

    /// Of at most `room` scans.
    fn plan(&self, tests: &[Test], mut room: u64, budget: &Budget) -> Result<Plan<'_>, Stop> {
        let mut plan = Plan::new(&self.program, self.binding.cycle);
        for test in tests {
            plan.start_test();
            for step in &test.steps {
                for _ in 0..step.hold_scans.min(room) {
                    room -= 1;
                    if room.is_multiple_of(SCANS_BETWEEN_CHECKS) {
                        budget.check()?;
                    }
                    plan.add_step(1, self.binding.stimulus(step.row));
                }
            }
        }
        Ok(plan)
    }
}
