//! The schedules that a rig may have followed, with what each signal should do in them.

use std::ops::Range;

use itertools::Itertools;

use super::Bench;
use crate::iec::Value;
use crate::model::Unresolved;
use crate::rig::Schedule;
use crate::rig::schedule::{Run, Step};
use crate::rig::wave::{Traces, Wave};

pub(super) struct Timeline {
    pub schedule: Schedule,
    /// By run.
    pub inputs: Vec<Vec<Reference>>,
    /// By run: the outputs that the schedule checks anywhere, as the simulator has them.
    pub outputs: Vec<Vec<Reference>>,
    /// By test. None for one that a run-time error ends at once.
    pub passages: Vec<Option<Passage>>,
}

/// What one signal should do in a run.
pub(super) struct Reference {
    pub signal: usize,
    /// The input or output that it belongs to.
    pub port: usize,
    pub wave: Wave<Value>,
}

/// A test within its run. Times are the run's.
pub(super) struct Passage {
    pub test: usize,
    pub run: usize,
    pub steps: Range<usize>,
    pub start: i64,
    /// From the reset before it, if there is one, to its end.
    pub span: Range<i64>,
}

impl Timeline {
    /// What `export` writes, then the suite's own timing.
    pub fn cold(bench: &Bench, exact: Schedule, only_exact: bool) -> Result<Vec<Self>, Unresolved> {
        let mut exported = exact.clone();
        if !only_exact {
            exported.retime(bench.setup, bench.budget)?;
        }
        let is_same = exported.steps().map(|step| step.scans).eq(exact.steps().map(|step| step.scans));
        let schedules = [exported, exact].into_iter().take(if is_same { 1 } else { 2 });
        schedules.map(|schedule| Self::new(bench, schedule)).collect()
    }

    /// `None` if `export` would refuse to chain it.
    pub fn chained(&self, bench: &Bench) -> Result<Option<Self>, Unresolved> {
        match self.schedule.chained(bench.setup, bench.budget) {
            Ok(chained) => Self::new(bench, chained).map(Some),
            Err(stopped @ Unresolved::Stopped(_)) => Err(stopped),
            Err(_) => Ok(None),
        }
    }

    fn new(bench: &Bench, schedule: Schedule) -> Result<Self, Unresolved> {
        let (setup, traces) = (bench.setup, Traces::new(bench.setup, &schedule, bench.budget)?);
        let checks = schedule.runs.iter().flat_map(Run::checks);
        let checked = checks.map(|check| check.cell.output).unique().sorted().collect_vec();
        let references = |port: usize, signals: &[usize], wave: &Wave<Value>| {
            let reference = |&signal: &usize| {
                let part = |(time, value): &(i64, Value)| (*time, bench.probes.signals[signal].part(value));
                Reference { signal, port, wave: wave.0.iter().map(part).collect() }
            };
            signals.iter().map(reference).collect_vec()
        };
        let (mut inputs, mut outputs) = (Vec::new(), Vec::new());
        let mut passages = setup.job.binding.tests.iter().map(|_| None).collect_vec();
        for (index, (run, simulated)) in schedule.runs.iter().zip(&traces.runs).enumerate() {
            let input = |input: usize| {
                // The log of a variable that the program writes too shows it as each scan leaves it.
                let written = setup.copies[input].map(|copy| simulated[copy].clone());
                let driven = || {
                    run.stimulus(setup, input).0.into_iter().filter_map(|(at, it)| Some((at, it?))).collect()
                };
                references(input, &bench.probes.inputs[input], &written.unwrap_or_else(driven))
            };
            let output =
                |&output: &usize| references(output, &bench.probes.outputs[output], &simulated[output]);
            inputs.push((0..setup.inputs.len()).filter(|&it| run.drives(it)).flat_map(input).collect());
            outputs.push(checked.iter().flat_map(output).collect());
            let mut from = 0;
            for (test, steps) in
                &run.timed().enumerate().chunk_by(|(_, (_, step))| step.origin.map(|it| it.0))
            {
                let (Some(test), steps) = (test, steps.collect_vec()) else { continue };
                let ((first, (start, _)), scans) =
                    (steps[0], steps.iter().map(|it| it.1.1.scans).sum::<u64>());
                let span = from..setup.time(start + scans);
                from = span.end;
                let (steps, start) = (first..first + steps.len(), setup.time(start));
                passages[test] = Some(Passage { test, run: index, steps, start, span });
            }
        }
        Ok(Self { schedule, inputs, outputs, passages })
    }

    pub fn steps(&self, passage: &Passage) -> &[Step] {
        &self.schedule.runs[passage.run].steps[passage.steps.clone()]
    }
}
