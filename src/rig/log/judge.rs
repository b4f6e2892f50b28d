//! Reads the checks of a test from the log, once its stimuli are known to have arrived.
//!
//! Invariant: a value counts for a check only if the log shows it while that check's inputs stood, and a
//! test passes only if its outputs have no pulse, value or gap that the simulator's lack.

use std::ops::Range;

use itertools::Itertools;

use super::align::Placed;
use super::follow::{Followed, Leeway, commonest};
use super::timeline::Reference;
use super::{Bench, Difference, Judged, Reading, moment};
use crate::budget::Stop;
use crate::harness::Verdict;
use crate::iec::Value;
use crate::rig::Reason;
use crate::rig::schedule::Check;

/// The most changes of outputs that the latency is measured on.
const MEASURED: usize = 100_000;

/// An output's signal in one test.
struct Track<'a> {
    reference: &'a Reference,
    /// `None` if the log lacks it.
    followed: Option<Followed>,
}

/// A test whose stimuli have arrived.
struct Hearing<'a> {
    bench: &'a Bench<'a>,
    placed: &'a Placed<'a>,
    tracks: Vec<Track<'a>>,
    /// From the times of the run to those of the log's outputs.
    shift: i64,
    /// How early a change of an output may be.
    early: i64,
}

impl Bench<'_> {
    /// The commonest delay of the outputs' changes, from 0 to `most`.
    pub(super) fn latency(&self, placed: &[Placed], most: i64) -> Result<i64, Stop> {
        let mut delays = Vec::new();
        for placed in placed.iter().filter(|it| it.arrival.is_ok()) {
            self.budget.check()?;
            for output in placed.outputs() {
                for (due, wanted) in
                    output.within(&placed.passage.span).take(MEASURED.saturating_sub(delays.len()))
                {
                    let (due, recording) = (due + placed.shift, placed.recording);
                    let after = (due - self.near() - 1).max(recording.start);
                    let logged = Self::changes(recording, output.signal, after)
                        .take_while(|it| it.0 <= due + most + self.near());
                    let alike = logged.filter(|it| self.setup.tolerances.agree(output.port, wanted, it.1));
                    delays.extend(alike.take(16).map(|it| it.0 - due));
                }
            }
        }
        Ok(commonest(delays, self.setup.cycle / 2).unwrap_or(0).clamp(0, most))
    }

    pub(super) fn judge<'a>(&'a self, placed: &'a Placed, latency: i64) -> Judged {
        let spread = match &placed.arrival {
            Ok(delays) => delays.iter().map(|delay| delay.abs()).max().unwrap_or(0),
            Err(lapse) => return Judged::doubtful(lapse.words.clone()),
        };
        // A settling time makes outputs late, never early.
        let early = self.jitter.min(self.stated_jitter.unwrap_or(self.near() + spread + latency));
        let mut hearing =
            Hearing { bench: self, placed, tracks: Vec::new(), shift: placed.shift + latency, early };
        hearing.tracks = placed.outputs().iter().map(|reference| hearing.track(reference, 0)).collect();
        hearing.judge()
    }
}

impl<'a> Hearing<'a> {
    fn track(&self, reference: &'a Reference, slack: i64) -> Track<'a> {
        let Self { bench, placed, shift, early, .. } = *self;
        let agree = |a: &Value, b: &Value| bench.setup.tolerances.agree(reference.port, a, b);
        let follow = || bench.follow(placed, reference, shift - placed.shift, Leeway { early, slack }, agree);
        Track { reference, followed: placed.recording.has(reference.signal).then(follow) }
    }

    /// What speaks against checks that are met. A change may be off by as much as a timer of a real PLC.
    fn anomaly(&self, track: &Track<'a>) -> Option<String> {
        track.followed.as_ref()?.parting?;
        let (bench, Placed { timeline, passage, recording, shift, .. }) = (self.bench, self.placed);
        let track = self.track(track.reference, bench.setup.time(timeline.schedule.settle.max(1)));
        if let Some(difference) = self.difference(&track) {
            // A simulator that fails the test is no yardstick for a rig that passes it.
            let is_yardstick = timeline.schedule.verdicts[passage.test] != Verdict::Failed;
            return is_yardstick.then(|| format!("no check fails, but {difference}"));
        }
        let (lost, &Reference { signal, port, .. }) = (track.followed?.parting?.time, track.reference);
        let mut checks = timeline.steps(passage).iter().flat_map(|step| &step.checks);
        (lost < shift + passage.span.end - bench.near() && checks.any(|check| check.cell.output == port))
            .then(|| bench.lacks(recording, signal, lost))
    }

    fn judge(&self) -> Judged {
        let (setup, Placed { timeline, passage, .. }) = (self.bench.setup, self.placed);
        let (mut readings, mut doubts, mut end) = (Vec::new(), Vec::new(), passage.start);
        let mut difference =
            self.tracks.iter().filter_map(|track| self.difference(track)).min_by_key(|it| it.time_ns);
        for alike in timeline.steps(passage).chunk_by(|one, next| one.cells == next.cells) {
            let stimulus = end..end + setup.time(alike.iter().map(|step| step.scans).sum());
            for step in alike {
                end += setup.time(step.scans);
                for check in &step.checks {
                    let value = match self.read(check, end, &stimulus) {
                        Ok(value) => value,
                        Err(doubt) => {
                            doubts.push(doubt);
                            continue;
                        }
                    };
                    let is_met = setup.tolerances.agree(check.cell.output, &check.expected, &value);
                    // Each of two values can be within the tolerance of a third.
                    if is_met != check.is_met && difference.is_none() {
                        difference = self.tracks_of(check).find_map(|track| self.differs_at(track, end));
                    }
                    let scan = ((end - passage.start) / setup.cycle - 1) as u64;
                    readings.push(Reading { cell: check.cell, scan, value, is_met });
                }
            }
        }
        let dropped = &timeline.schedule.dropped;
        let dropped = &dropped[dropped.partition_point(|it| it.cell.test < passage.test)..];
        let dropped = dropped.iter().take_while(|it| it.cell.test == passage.test).collect_vec();
        let is_failed = readings.iter().any(|reading| !reading.is_met);
        let unchecked = match timeline.schedule.verdicts[passage.test] {
            _ if dropped.iter().any(|it| it.reason == Reason::RuntimeError) => {
                Some("on the simulator, a run-time error ends it")
            }
            Verdict::Failed | Verdict::Error if difference.is_none() => Some(
                "the rig agrees with the simulator, which fails it on something that the rig does not check",
            ),
            _ if dropped.iter().any(|it| self.is_parted(it.cell.output)) => {
                Some("the rig differs from the simulator in a signal, and a check of that was dropped")
            }
            _ => None,
        };
        let anomalies = self.tracks.iter().filter_map(|track| self.anomaly(track));
        let mut doubts = doubts.into_iter().chain(unchecked.map(String::from)).chain(anomalies);
        let doubt = doubts.next().filter(|_| !is_failed);
        let verdict = match () {
            () if is_failed => Verdict::Failed,
            () if doubt.is_some() => Verdict::Inconclusive,
            () if readings.is_empty() => Verdict::Unchecked,
            () => Verdict::Passed,
        };
        let holds = timeline.steps(passage).iter().map(|step| step.scans).collect();
        Judged { verdict, readings, dropped: dropped.len(), holds, doubt, difference }
    }

    fn tracks_of(&self, check: &Check) -> impl Iterator<Item = &Track<'_>> {
        let output = check.cell.output;
        self.tracks.iter().filter(move |track| track.reference.port == output)
    }

    fn is_parted(&self, output: usize) -> bool {
        self.tracks.iter().any(|track| track.reference.port == output && self.difference(track).is_some())
    }

    /// When the log is read for a check: in the middle of its scan, and later by any latency that the
    /// settling time leaves over.
    fn instant(&self, end: i64) -> i64 {
        let setup = self.bench.setup;
        let shift = self.placed.shift.max(self.shift - setup.time(self.placed.timeline.schedule.settle));
        shift + end - setup.cycle / 2
    }

    /// A word that goes by bit is put together again.
    fn read(&self, check: &Check, end: i64, stimulus: &Range<i64>) -> Result<Value, String> {
        let mut word = 0;
        for track in self.tracks_of(check) {
            let value = self.read_signal(track, end, stimulus)?;
            match self.bench.probes.signals[track.reference.signal].bit {
                Some(bit) => word |= i128::from(*value == Value::Bool(true)) << bit,
                None => return Ok(value.clone()),
            }
        }
        Ok(Value::Int(self.bench.setup.watched[check.cell.output].ty.base().wrap(word)))
    }

    /// Where the changes match the simulator's, the value that belongs to the check's scan, though jitter may
    /// have moved it. Elsewhere, the value at the check's time.
    fn read_signal(&self, track: &Track, end: i64, stimulus: &Range<i64>) -> Result<&Value, String> {
        let (bench, recording, Reference { signal, port, wave }) =
            (self.bench, self.placed.recording, track.reference);
        let (logged, time) = (&recording.waves[*signal], self.instant(end));
        let lacks = || bench.lacks(recording, *signal, time);
        let followed = track.followed.as_ref().ok_or_else(lacks)?;
        let (value, wanted) = (logged.at(time).as_ref().ok_or_else(lacks)?, wave.index(end - 1));
        let due = self.placed.shift + end - bench.setup.time(self.placed.timeline.schedule.settle + 1);
        if !recording.has_sample(*signal, due - bench.jitter..=time + bench.jitter - bench.near()) {
            let (file, name) = (&recording.file, &bench.probes.signals[*signal].name);
            return Err(format!("{file} has no sample of {name} for the check at {}", moment(time)));
        }
        let is_followed = followed.parting.is_none_or(|parting| parting.time > time);
        let matched = followed.matched(wanted).filter(|_| is_followed);
        let Some(matched) =
            matched.filter(|_| !bench.setup.tolerances.agree(*port, &wave.0[wanted].1, value))
        else {
            return Ok(value);
        };
        let stood = self.shift + stimulus.start + bench.near()..self.shift + stimulus.end - bench.near();
        let is_seen = logged.0[matched].0 <= stood.end && logged.end(matched) > stood.start;
        logged.0[matched].1.as_ref().filter(|_| is_seen).ok_or_else(|| {
            let name = &bench.probes.signals[*signal].name;
            format!(
                "at {} in {}, the step is too short to read {name} within the jitter",
                moment(time),
                recording.file
            )
        })
    }

    /// A lack of values is no difference.
    fn difference(&self, track: &Track) -> Option<Difference> {
        let parting = track.followed.as_ref()?.parting?;
        self.describe(track, parting.time, parting.wanted, parting.logged)
    }

    fn differs_at(&self, track: &Track, end: i64) -> Option<Difference> {
        let (Reference { signal, wave, .. }, time) = (track.reference, self.instant(end));
        let (wanted, logged) = (wave.index(end - 1), &self.placed.recording.waves[*signal]);
        self.describe(track, time, wanted, logged.index(time)).filter(|it| it.simulated != it.logged)
    }

    fn describe(&self, track: &Track, time: i64, wanted: usize, logged: usize) -> Option<Difference> {
        let (setup, Placed { recording, passage, .. }) = (self.bench.setup, self.placed);
        let (Reference { signal, port, wave }, since) = (track.reference, time - self.shift - passage.start);
        let channel = self.bench.probes.signals[*signal];
        Some(Difference {
            test: setup.job.binding.tests[passage.test].id.clone(),
            file: recording.file.clone(),
            time_ns: time,
            scan: ((since + (setup.cycle - 1) / 2) / setup.cycle).max(0) as u64,
            signal: channel.name.clone(),
            variable: setup.watched[*port].path.clone(),
            simulated: channel.ty.format(&wave.0[wanted].1),
            logged: channel.ty.format(recording.waves[*signal].0[logged].1.as_ref()?),
        })
    }
}
