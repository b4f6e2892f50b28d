//! What happened in one test: for each action, the stretches of scans in which it did the same for the same causes.

use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use schemars::JsonSchema;
use serde::Serialize;

use super::things::ThingId;
use crate::ir::Fault;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct ActionId(pub u32);

/// How a value came about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Act {
    /// Nothing has written it.
    Initial,
    /// The test wrote it.
    Input,
    /// An element worked it out.
    Write,
    /// A write that would have changed it did not run.
    Keep,
    /// It is read after the scan.
    Reading,
    /// A run-time error.
    Error,
}

/// What one instruction does to one thing, at most once in a scan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Action {
    pub thing: ThingId,
    pub act: Act,
    /// The position of the instruction.
    pub at: u32,
    /// How often the loops around it have gone back in this scan.
    pub pass: u32,
}

/// An action in one scan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Event {
    pub scan: u64,
    pub action: ActionId,
}

/// The scan of a cause, as its effect sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum When {
    Now,
    Before,
    At(u64),
}

pub type Causes = Box<[(ActionId, When)]>;

/// What all traces of one program share.
#[derive(Default)]
pub struct Tables {
    pub actions: IndexSet<Action, FxBuildHasher>,
    pub causes: IndexSet<Causes, FxBuildHasher>,
    /// The value of a text is a position in this.
    pub texts: IndexSet<Arc<str>, FxBuildHasher>,
}

impl std::ops::Index<ActionId> for Tables {
    type Output = Action;

    fn index(&self, id: ActionId) -> &Action {
        &self.actions[id.0 as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stretch {
    pub first: u64,
    pub last: u64,
    /// In the first scan.
    pub value: i64,
    /// What each further scan adds.
    pub slope: i64,
    /// A position in [`Tables::causes`].
    pub causes: u32,
}

impl Stretch {
    pub fn value_in(&self, scan: u64) -> i64 {
        self.value.wrapping_add(self.slope.wrapping_mul((scan - self.first) as i64))
    }
}

#[derive(Default)]
pub struct Trace {
    /// By action, in the order of time. Actions that it lacks did not run.
    pub tracks: Vec<Vec<Stretch>>,
    /// How many were recorded.
    pub scans: u64,
    pub error: Option<(Event, Fault)>,
}

impl Trace {
    pub fn track(&self, action: ActionId) -> &[Stretch] {
        self.tracks.get(action.0 as usize).map_or(&[], Vec::as_slice)
    }

    pub fn stretch(&self, event: Event) -> Option<&Stretch> {
        let track = self.track(event.action);
        track.get(track.partition_point(|it| it.last < event.scan)).filter(|it| it.first <= event.scan)
    }

    pub fn value(&self, event: Event) -> Option<i64> {
        self.stretch(event).map(|stretch| stretch.value_in(event.scan))
    }

    pub fn causes(&self, event: Event, tables: &Tables) -> Vec<Event> {
        let Some(stretch) = self.stretch(event) else { return Vec::new() };
        let resolve = |&(action, when): &(ActionId, When)| {
            let scan = match when {
                When::Now => event.scan,
                When::Before => event.scan.saturating_sub(1),
                When::At(scan) => scan,
            };
            Event { scan, action }
        };
        tables.causes[stretch.causes as usize].iter().map(resolve).collect()
    }

    /// Adds the next event of an action. Says whether that took a new stretch. With `counts`, values may form a line.
    pub fn add(&mut self, event: Event, value: i64, causes: u32, counts: bool) -> bool {
        let index = event.action.0 as usize;
        self.tracks.resize_with(self.tracks.len().max(index + 1), Vec::new);
        let track = &mut self.tracks[index];
        let leads_to = |it: &Stretch, scan: u64| it.last + 1 == scan && it.causes == causes;
        match track.as_mut_slice() {
            [.., last] if leads_to(last, event.scan) && last.value_in(event.scan) == value => {
                last.last = event.scan;
                return false;
            }
            [.., first, second]
                if counts
                    && leads_to(second, event.scan)
                    && leads_to(first, second.first)
                    && first.first + 2 == event.scan
                    && let Some(slope) = value.checked_sub(second.value)
                    && second.value.checked_sub(first.value) == Some(slope) =>
            {
                (first.slope, first.last) = (slope, event.scan);
                track.pop();
            }
            _ => track.push(Stretch { first: event.scan, last: event.scan, value, slope: 0, causes }),
        }
        true
    }

    /// The scans after `last`, up to `resumed`, were proved to go on like it.
    pub fn extend(&mut self, last: u64, resumed: u64) {
        let running =
            self.tracks.iter_mut().filter_map(|track| track.last_mut()).filter(|it| it.last == last);
        running.for_each(|stretch| stretch.last = resumed - 1);
    }
}
