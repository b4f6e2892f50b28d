//! Matches the changes of a logged signal to those that it should have, one for one and in their order.
//!
//! Invariant: a change that is missing, extra, or further from its time than the jitter ends the match, so a
//! wide tolerance cannot hide a lost pulse.

use std::ops::Range;

use crate::iec::Value;
use crate::rig::wave::Wave;

pub(super) struct Follower<'a, F> {
    pub wanted: &'a Wave<Value>,
    /// Starts and ends with no value.
    pub logged: &'a Wave<Option<Value>>,
    /// From the wanted times to the log's.
    pub shift: i64,
    pub jitter: i64,
    /// The jitter, but less than half a scan.
    pub near: i64,
    pub leeway: Leeway,
    pub agree: F,
}

/// How far a change of one signal may be from its time.
#[derive(Clone, Copy)]
pub(super) struct Leeway {
    /// In the place of the jitter, for a change that comes early.
    pub early: i64,
    /// More on both sides, but only for a change that is wanted.
    pub slack: i64,
}

#[derive(Default)]
pub(super) struct Followed {
    /// The position of the first wanted value.
    first: usize,
    /// For each wanted value from that on, the position of the logged one.
    matched: Vec<usize>,
    /// How late each change was.
    pub delays: Vec<i64>,
    pub parting: Option<Parting>,
}

/// Where the log leaves the wanted values.
#[derive(Clone, Copy)]
pub(super) struct Parting {
    /// On the log's clock.
    pub time: i64,
    /// The positions of the two values.
    pub wanted: usize,
    pub logged: usize,
}

impl Followed {
    /// The position of the logged value that stands for a wanted one.
    pub fn matched(&self, wanted: usize) -> Option<usize> {
        self.matched.get(wanted.checked_sub(self.first)?).copied()
    }
}

impl<F: Fn(&Value, &Value) -> bool> Follower<'_, F> {
    /// The first value must last into the middle of the first scan, so it is not one from before.
    pub fn follow(&self, span: &Range<i64>) -> Followed {
        let [first, last] =
            [self.near, self.jitter].map(|late| self.logged.index(self.shift + span.start + late));
        let tries = (first..=last).rev().map(|start| self.starting_at(start, span));
        tries.max_by_key(|it| it.parting.map_or(i64::MAX, |parting| parting.time)).unwrap_or_default()
    }

    fn agrees(&self, wanted: usize, logged: usize) -> bool {
        let logged = self.logged.0.get(logged).and_then(|change| change.1.as_ref());
        logged.is_some_and(|logged| (self.agree)(&self.wanted.0[wanted].1, logged))
    }

    fn starting_at(&self, mut at: usize, span: &Range<i64>) -> Followed {
        let (first, last) = (self.wanted.index(span.start), self.wanted.index(span.end - 1));
        let mut followed = Followed { first, ..Followed::default() };
        let parted = |time, wanted, logged| Some(Parting { time, wanted, logged });
        let start = self.shift + span.start;
        if !self.agrees(first, at) {
            return Followed { parting: parted(start.max(self.logged.0[at].0), first, at), ..followed };
        }
        followed.delays.extend(Some(self.logged.0[at].0 - start).filter(|delay| *delay >= -self.jitter));
        for wanted in first..=last {
            followed.matched.push(at);
            let due = self.shift + self.wanted.end(wanted).min(span.end);
            let Leeway { early, slack } = self.leeway;
            let window = due - early - slack..=due + self.jitter + slack;
            let is_next = |at: usize| {
                wanted < last && window.contains(&self.logged.end(at)) && self.agrees(wanted + 1, at + 1)
            };
            // Noise within the tolerance is no change.
            while self.logged.end(at) <= *window.end() && self.agrees(wanted, at + 1) && !is_next(at) {
                at += 1;
            }
            let end = self.logged.end(at);
            followed.parting = if wanted == last {
                let is_lost = self.logged.0.get(at + 1).is_some_and(|next| next.1.is_none());
                parted(end, wanted, at + 1).filter(|_| end < due - if is_lost { self.near } else { early })
            } else if is_next(at) {
                followed.delays.push(end - due);
                at += 1;
                None
            } else if end < *window.start() {
                parted(end, wanted, at + 1)
            } else if self.agrees(wanted + 1, at) {
                None
            } else if end <= *window.end() {
                parted(end, wanted + 1, at + 1)
            } else {
                parted(due, wanted + 1, at)
            };
            if followed.parting.is_some() {
                break;
            }
        }
        followed
    }
}

/// The middle of the densest cluster of some times. Of two that are as dense, the earlier.
pub(super) fn commonest(mut times: Vec<i64>, width: i64) -> Option<i64> {
    times.sort_unstable();
    let cluster = |first: usize| &times[first..times.partition_point(|&time| time <= times[first] + width)];
    let densest = (0..times.len()).rev().map(cluster).max_by_key(|cluster| cluster.len())?;
    Some(densest[(densest.len() - 1) / 2].midpoint(densest[densest.len() / 2]))
}
