//! Finds when each test ran, by its stimuli alone.
//!
//! Invariant: tests that the log does not name follow each other without a pause. None is looked for anywhere
//! else, since its inputs may well occur within another test.

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::follow::{Followed, Follower, Leeway, Parting, commonest};
use super::recording::Recording;
use super::timeline::{Passage, Reference, Timeline};
use super::{Bench, moment};
use crate::budget::Stop;
use crate::iec::Value;
use crate::rig::Setup;
use crate::rig::names::vcd_word;

/// So many changes of the stimuli, each against so many of the log, vote on when the first test started.
const VOTERS: usize = 256;
const VOTES: usize = 2_000;
/// The changes that the estimate of the clocks' offset remembers, so that it follows a drift.
const MEMORY: usize = 32;

/// Tests that ran one after the other.
pub(super) struct Episode<'a> {
    recording: &'a Recording,
    tests: Vec<usize>,
    /// On the log's clock. The end is that of a test's name in the log, if it has one.
    from: i64,
    until: i64,
}

/// A test, and what the log shows of its stimuli.
pub(super) struct Placed<'a> {
    pub recording: &'a Recording,
    pub timeline: &'a Timeline,
    pub passage: &'a Passage,
    /// From the times of its run to the log's.
    pub shift: i64,
    pub arrival: Result<Vec<i64>, Lapse>,
}

/// Why the stimuli of a test do not count as having arrived.
pub(super) struct Lapse {
    /// How long all was well.
    after: i64,
    pub words: String,
}

impl<'a> Episode<'a> {
    pub fn all(setup: &Setup, recording: &'a Recording) -> Vec<Self> {
        let tests = &setup.job.binding.tests;
        let ids = || tests.iter().map(|test| &test.id).zip(0..);
        let marks = recording.marks.0.iter().enumerate();
        let spellings = ids().flat_map(|(id, test)| [vcd_word(id), format!("'{id}")].map(|it| (it, test)));
        let known: FxHashMap<String, usize> = match marks.len() {
            0 => FxHashMap::default(),
            _ => spellings
                .chain(setup.stems().into_iter().zip(0..))
                .chain(ids().map(|(id, test)| (id.clone(), test)))
                .collect(),
        };
        let named = marks.filter_map(|(index, (from, id))| {
            Some(Self {
                recording,
                tests: vec![*known.get(id)?],
                from: *from,
                until: recording.marks.end(index),
            })
        });
        let named = named.collect_vec();
        let tests = recording.test.map_or_else(|| (0..tests.len()).collect(), |test| vec![test]);
        if named.is_empty() {
            vec![Self { recording, tests, from: recording.start, until: i64::MAX }]
        } else {
            named
        }
    }

    /// Each test, with the shift that it has if the first starts at 0.
    fn passages<'t>(&self, timeline: &'t Timeline) -> Vec<(&'t Passage, i64)> {
        let mut next = None;
        let place = |passage: &'t Passage| {
            let shift = next.map_or(-passage.start, |next: i64| next - passage.span.start);
            next = Some(shift + passage.span.end);
            (passage, shift)
        };
        self.tests.iter().filter_map(|&test| timeline.passages[test].as_ref()).map(place).collect()
    }
}

impl Placed<'_> {
    pub fn inputs(&self) -> &[Reference] {
        &self.timeline.inputs[self.passage.run]
    }

    pub fn outputs(&self) -> &[Reference] {
        &self.timeline.outputs[self.passage.run]
    }

    pub fn references(&self) -> impl Iterator<Item = &Reference> {
        self.inputs().iter().chain(self.outputs())
    }
}

impl Bench<'_> {
    /// By the timeline and the start under which the most tests arrive. Of equals, the first.
    pub(super) fn align<'a>(
        &self,
        episode: &Episode<'a>,
        timelines: &[&'a Timeline],
    ) -> Result<Vec<Placed<'a>>, Stop> {
        let merit = |placed: &Vec<Placed>| {
            let delays = placed.iter().flat_map(|it| it.arrival.iter().flatten());
            let misfit = delays.map(|delay| delay.abs() / (self.near() + 1)).max().unwrap_or(0);
            let lapses = || placed.iter().filter_map(|it| it.arrival.as_ref().err());
            (lapses().count(), misfit, Reverse(lapses().map(|lapse| lapse.after).next()))
        };
        let mut best: Option<Vec<Placed>> = None;
        // Where there is a reset, tests that follow each other without it have lost a stimulus.
        let is_chain = episode.tests.len() > 1 && timelines.iter().any(|it| it.schedule.is_chained);
        for &timeline in timelines.iter().filter(|it| it.schedule.is_chained || !is_chain) {
            let passages = episode.passages(timeline);
            for start in self.starts(episode, timeline, &passages) {
                let placed = self.place(episode, timeline, &passages, start)?;
                if merit(&placed) == (0, 0, Reverse(None)) {
                    return Ok(placed);
                }
                best = best.into_iter().chain([placed]).min_by_key(merit);
            }
        }
        Ok(best.unwrap_or_default())
    }

    /// The logged changes of a signal after a time, to a value.
    pub(super) fn changes(
        recording: &Recording,
        signal: usize,
        after: i64,
    ) -> impl Iterator<Item = (i64, &Value)> {
        let changes = &recording.waves[signal].0;
        let later = &changes[changes.partition_point(|change| change.0 <= after)..];
        later.iter().filter_map(|(time, value)| Some((*time, value.as_ref()?)))
    }

    /// When the first test may have started: with the log, at its first change, or as most changes say.
    fn starts(&self, episode: &Episode, timeline: &Timeline, passages: &[(&Passage, i64)]) -> Vec<i64> {
        let Some((first, _)) = passages.first() else { return Vec::new() };
        let Episode { recording, from, until, .. } = *episode;
        let firsts = timeline.inputs[first.run]
            .iter()
            .filter_map(|it| Self::changes(recording, it.signal, from).next());
        let wanted = passages.iter().flat_map(|&(passage, shift)| {
            let inputs = timeline.inputs[passage.run].iter();
            inputs.flat_map(move |input| {
                input.within(&passage.span).map(move |(at, value)| (input, at + shift, value))
            })
        });
        let votes = wanted.filter(|wanted| wanted.1 > 0).take(VOTERS).flat_map(|(input, due, wanted)| {
            let logged =
                Self::changes(recording, input.signal, from).take(VOTES).take_while(|it| it.0 < until);
            logged
                .filter(move |it| self.input_tolerances.agree(input.port, wanted, it.1))
                .map(move |it| it.0 - due)
        });
        let voted =
            commonest(votes.filter(|&start| start >= from - self.jitter).collect(), self.setup.cycle / 2);
        [Some(from), firsts.map(|change| change.0).min(), voted].into_iter().flatten().unique().collect()
    }

    fn place<'a>(
        &self,
        episode: &Episode<'a>,
        timeline: &'a Timeline,
        passages: &[(&'a Passage, i64)],
        mut start: i64,
    ) -> Result<Vec<Placed<'a>>, Stop> {
        let (mut placed, mut seen) = (Vec::new(), 0);
        for &(passage, offset) in passages {
            self.budget.check()?;
            let (recording, is_first) = (episode.recording, placed.is_empty());
            let at = |start: i64| {
                let mut it =
                    Placed { recording, timeline, passage, shift: start + offset, arrival: Ok(Vec::new()) };
                it.arrival =
                    self.arrival(&it).and_then(|delays| self.bounds(episode, &it, is_first).map(|()| delays));
                it
            };
            let (mut best, due) = (at(start), start + offset + passage.span.start);
            let delays = best.arrival.as_ref().map_or_else(|_| self.rough_delays(&best), Vec::clone);
            let sum: i128 = delays.iter().map(|&delay| i128::from(delay)).sum();
            let by_changes = (sum / (seen + delays.len()).max(1) as i128) as i64;
            let by_rows = recording.scan_start(due, self.setup.cycle).map(|scan| scan - due);
            let drifts =
                by_rows.into_iter().chain((by_rows.is_none() || best.arrival.is_ok()).then_some(by_changes));
            let mut centred = drifts.map(|drift| (drift, at(start + drift)));
            if let Some((drift, centred)) = centred.find(|(_, it)| it.arrival.is_ok()) {
                (start, seen, best) = (start + drift, MEMORY.min(seen + delays.len()), centred);
            }
            placed.push(best);
        }
        Ok(placed)
    }

    pub(super) fn follow(
        &self,
        placed: &Placed,
        reference: &Reference,
        latency: i64,
        leeway: Leeway,
        agree: impl Fn(&Value, &Value) -> bool,
    ) -> Followed {
        let (wanted, logged) = (&reference.wave, &placed.recording.waves[reference.signal]);
        let follower = Follower {
            wanted,
            logged,
            shift: placed.shift + latency,
            jitter: self.jitter,
            near: self.near(),
            leeway,
            agree,
        };
        follower.follow(&placed.passage.span)
    }

    /// With twice the jitter, since the estimate of the start may be off by as much as any change. Nothing if
    /// they lie so far apart that centring them could pass off a late stimulus as jitter.
    fn rough_delays(&self, placed: &Placed) -> Vec<i64> {
        let leeway = Leeway { early: self.jitter, slack: self.jitter };
        let delays = |input: &Reference| {
            self.follow(placed, input, 0, leeway, |a, b| self.input_tolerances.agree(input.port, a, b)).delays
        };
        let logged = placed.inputs().iter().filter(|input| placed.recording.has(input.signal));
        Some(logged.flat_map(delays).collect_vec())
            .filter(|all| {
                all.iter().minmax().into_option().is_some_and(|(a, b)| b - a <= self.jitter * 3 / 2)
            })
            .unwrap_or_default()
    }

    /// How late each change of the inputs was.
    fn arrival(&self, placed: &Placed) -> Result<Vec<i64>, Lapse> {
        let (mut delays, mut partings) = (Vec::new(), Vec::new());
        let (span, recording) = (&placed.passage.span, placed.recording);
        for input in placed.inputs() {
            if !recording.has(input.signal) {
                return Err(Lapse { after: 0, words: self.lacks(recording, input.signal, 0) });
            }
            let agree = |a: &Value, b: &Value| self.input_tolerances.agree(input.port, a, b);
            let followed = self.follow(placed, input, 0, Leeway { early: self.jitter, slack: 0 }, agree);
            // The last value must be there by the middle of the last scan.
            let (wanted, latest) = (input.wave.index(span.end - 1), placed.shift + span.end - self.near());
            let late =
                followed.matched(wanted).filter(|&logged| recording.waves[input.signal].0[logged].0 > latest);
            let late = late.map(|logged| Parting { time: latest, wanted, logged: logged - 1 });
            partings.extend(followed.parting.or(late).map(|parting| (input, parting)));
            delays.extend(followed.delays);
        }
        let Some((input, parting)) = partings.into_iter().min_by_key(|it| it.1.time) else {
            return Ok(delays);
        };
        let channel = self.probes.signals[input.signal];
        let words = match &recording.waves[input.signal].0[parting.logged].1 {
            None => self.lacks(recording, input.signal, parting.time),
            Some(logged) => format!(
                "a stimulus did not arrive: at {} in {}, {} is {} and should be {}",
                moment(parting.time),
                recording.file,
                channel.name,
                channel.ty.format(logged),
                channel.ty.format(&input.wave.0[parting.wanted].1)
            ),
        };
        Err(Lapse { after: parting.time - placed.shift - span.start, words })
    }

    /// A test must end while the log still names it. Before the first, the inputs must be at rest, and not at
    /// values that would have started it already.
    fn bounds(&self, episode: &Episode, placed: &Placed, is_first: bool) -> Result<(), Lapse> {
        let (Episode { recording, from, until, .. }, span) = (episode, &placed.passage.span);
        let (start, file) = (placed.shift + span.start, &recording.file);
        let lapse = |words| Err(Lapse { after: span.end - span.start, words });
        if placed.shift + span.end - self.setup.cycle - self.jitter > *until {
            return lapse(format!("at {} in {file}, the next test starts before its end", moment(*until)));
        }
        let before = start - self.jitter - 1;
        if !is_first || before <= *from {
            return Ok(());
        }
        let agree = |input: &Reference, a: &Value, b: &Value| self.input_tolerances.agree(input.port, a, b);
        let moves = |input: &Reference| {
            let changes =
                Self::changes(recording, input.signal, from + self.near()).take_while(|it| it.0 <= before);
            let values =
                recording.waves[input.signal].at(from + self.near()).iter().chain(changes.map(|it| it.1));
            values.tuple_windows().any(|(a, b)| !agree(input, a, b))
        };
        let is_early = |input: &Reference| {
            let logged = recording.waves[input.signal].at(before).as_ref();
            logged.is_some_and(|logged| agree(input, input.wave.at(span.start), logged))
        };
        let is_idle = |input: &Reference| {
            *input.wave.at(span.start)
                == self.probes.signals[input.signal].part(&self.setup.initial[input.port])
        };
        let inputs = || placed.inputs().iter();
        if inputs().any(moves) || inputs().all(is_early) && !inputs().all(is_idle) {
            return lapse(format!(
                "in {file}, stimuli come before {}, where it should start cold",
                moment(start)
            ));
        }
        Ok(())
    }

    /// Why a signal has no value at a time.
    pub(super) fn lacks(&self, recording: &Recording, signal: usize, time: i64) -> String {
        let (file, name) = (&recording.file, &self.probes.signals[signal].name);
        match () {
            () if !recording.has(signal) => format!("{file} has no signal {name}"),
            () if time >= recording.end => {
                format!("{file} ends at {}, before the test does", moment(recording.end))
            }
            () if recording.is_between_samples(time) => format!(
                "{file} has no row for too long around {}; log each scan, or allow for it with `--jitter`",
                moment(time)
            ),
            () => format!("{file} has no value of {name} at {}", moment(time)),
        }
    }
}

impl Reference {
    /// Its value at the start of a span, and its changes within it.
    pub fn within(&self, span: &std::ops::Range<i64>) -> impl Iterator<Item = (i64, &Value)> + use<'_> {
        let (start, changes) =
            (span.start, &self.wave.0[self.wave.index(span.start)..=self.wave.index(span.end - 1)]);
        changes.iter().map(move |(time, value)| (start.max(*time), value))
    }
}
