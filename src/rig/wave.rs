//! Values over time, as lists of their changes.

use itertools::Itertools;

use super::schedule::Run;
use super::{Schedule, Setup};
use crate::budget::{Budget, Reservation, Stop};
use crate::iec::Value;

/// The scans that are simulated together, unless one run has more.
const BATCH_SCANS: u64 = 1 << 16;
const BYTES_PER_CHANGE: u64 = 128;

/// Each value stands from its time, in nanoseconds, until the next. Times ascend, and neighbours differ.
#[derive(Clone)]
pub struct Wave<T>(pub Vec<(i64, T)>);

impl<T> Default for Wave<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: PartialEq> Wave<T> {
    /// From `time` on, which is not before the last change.
    pub fn set(&mut self, time: i64, value: T) {
        self.0.pop_if(|last| last.0 >= time);
        if self.0.last().is_none_or(|last| last.1 != value) {
            self.0.push((time, value));
        }
    }
}

impl<T> Wave<T> {
    /// The position of the value that stands at a time. Before the first, that one's.
    pub fn index(&self, time: i64) -> usize {
        self.0.partition_point(|change| change.0 <= time).saturating_sub(1)
    }

    /// Panics if it is empty.
    pub fn at(&self, time: i64) -> &T {
        &self.0[self.index(time)].1
    }

    /// The value that starts at exactly this time.
    pub fn change_at(&self, time: i64) -> Option<&T> {
        self.0.get(self.index(time)).filter(|change| change.0 == time).map(|change| &change.1)
    }

    /// When the value at a position ends.
    pub fn end(&self, index: usize) -> i64 {
        self.0.get(index + 1).map_or(i64::MAX, |next| next.0)
    }
}

impl<T: PartialEq> FromIterator<(i64, T)> for Wave<T> {
    fn from_iter<I: IntoIterator<Item = (i64, T)>>(changes: I) -> Self {
        let mut wave = Self::default();
        changes.into_iter().for_each(|(time, value)| wave.set(time, value));
        wave
    }
}

/// What the simulator does in each scan. A value stands from the start of the scan that leaves it.
pub(super) struct Traces {
    /// By run, then by watched port.
    pub runs: Vec<Vec<Wave<Value>>>,
    _memory: Reservation,
}

impl Traces {
    pub fn new(setup: &Setup, schedule: &Schedule, budget: &Budget) -> Result<Self, Stop> {
        let (mut runs, mut memory, mut changes) = (Vec::new(), budget.reserve(0)?, 0);
        let mut scans = 0;
        let batches = schedule.runs.iter().chunk_by(|run| {
            scans += run.scans();
            scans / BATCH_SCANS
        });
        for (_, batch) in &batches {
            let plans =
                batch.map(|run| run.plan().flat_map(|(scans, cells)| (0..scans).map(move |_| (1, cells))));
            for outcome in setup.simulate(&setup.program, setup.cycle, plans, budget)? {
                let mut waves = Vec::new();
                for port in 0..setup.watched.len() {
                    let value = |scan| (setup.time(scan as u64), outcome.value(&setup.program, scan, port));
                    let wave: Wave<Value> = (0..outcome.steps).map(value).collect();
                    changes += wave.0.len() as u64;
                    memory.resize(changes * BYTES_PER_CHANGE)?;
                    waves.push(wave);
                }
                runs.push(waves);
            }
        }
        Ok(Self { runs, _memory: memory })
    }
}

impl Run {
    /// What the rig writes to an input. `None` while it is left to the program.
    pub fn stimulus(&self, setup: &Setup, input: usize) -> Wave<Option<Value>> {
        self.timed().map(|(start, step)| (setup.time(start), step.cells[input].clone())).collect()
    }

    /// The simulator's values, but the suite's where it has one: for as long as the simulator's stands before
    /// the check, within its step.
    pub fn expected(&self, setup: &Setup, output: usize, simulated: &Wave<Value>) -> Wave<Value> {
        let mut wave = Wave::default();
        for (start, step) in self.timed() {
            let (start, end) = (setup.time(start), setup.time(start + step.scans));
            let (first, last) = (simulated.index(start), simulated.index(end - 1));
            let check = step.checks.iter().find(|check| check.cell.output == output);
            for (index, (time, value)) in (first..).zip(&simulated.0[first..=last]) {
                let stated = check.filter(|_| index == last).map(|check| &check.expected);
                wave.set(start.max(*time), stated.unwrap_or(value).clone());
            }
        }
        wave
    }
}
