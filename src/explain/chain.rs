//! The events behind one event, each with the scan since which its thing has had that value.

use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Act, Action, ActionId, Event, Explainer, Tables, ThingId, Trace};

const MOST_LINKS: usize = 1_000;

/// A trace, with what is needed to read it.
pub struct Story<'a> {
    pub explainer: &'a Explainer,
    pub tables: &'a Tables,
    pub trace: &'a Trace,
    /// Those that ran, in the order of a scan.
    actions: FxHashMap<ThingId, Vec<ActionId>>,
}

/// The first link is the event that was asked about. The nearer causes come first.
pub struct Chain {
    pub links: Vec<Link>,
    /// Whether some causes are left out, since they are too many.
    pub is_cut: bool,
}

pub struct Link {
    pub event: Event,
    pub action: Action,
    pub value: i64,
    /// The first scan from which it has had this value.
    pub since: u64,
    /// Its value after the scan before that.
    pub before: Option<i64>,
    /// Positions of links, the latest change first.
    pub causes: Vec<usize>,
}

impl<'a> Story<'a> {
    pub fn new(explainer: &'a Explainer, tables: &'a Tables, trace: &'a Trace) -> Self {
        let ran = (0..trace.tracks.len() as u32).map(ActionId).filter(|&id| !trace.track(id).is_empty());
        let mut actions = FxHashMap::<_, Vec<_>>::default();
        for id in ran.sorted_by_key(|&id| explainer.order(&tables[id])) {
            actions.entry(tables[id].thing).or_default().push(id);
        }
        Self { explainer, tables, trace, actions }
    }

    fn actions_of(&self, thing: ThingId) -> &[ActionId] {
        self.actions.get(&thing).map_or(&[], Vec::as_slice)
    }

    /// The last event of a thing up to the end of a scan. For a port that is its reading.
    pub fn last_event(&self, thing: ThingId, scan: u64) -> Option<Event> {
        let last = |&action: &ActionId| {
            let track = self.trace.track(action);
            let stretch = track[..track.partition_point(|it| it.first <= scan)].last()?;
            Some(Event { scan: stretch.last.min(scan), action })
        };
        self.actions_of(thing).iter().filter_map(last).max_by_key(|event| event.scan)
    }

    /// The value of a thing after a scan.
    pub fn level(&self, thing: ThingId, scan: u64) -> Option<i64> {
        self.trace.value(self.last_event(thing, scan)?)
    }

    /// The first scan of the stretch in which a thing has had `value` up to `scan`, and its value before that.
    pub(super) fn since(&self, thing: ThingId, value: i64, mut scan: u64) -> (u64, Option<i64>) {
        while let Some(event) = scan.checked_sub(1).and_then(|before| self.last_event(thing, before)) {
            let Some(stretch) = self.trace.stretch(event) else { break };
            if stretch.value_in(event.scan) != value {
                return (scan, Some(stretch.value_in(event.scan)));
            }
            // Another action may have had the last word in part of this stretch.
            let ends = self.actions_of(thing).iter().filter_map(|&other| {
                let track = self.trace.track(other);
                track[..track.partition_point(|it| it.last < event.scan)].last().map(|it| it.last + 1)
            });
            scan = if stretch.slope == 0 { ends.fold(stretch.first, u64::max) } else { event.scan };
        }
        (scan, None)
    }

    fn link(&self, event: Event) -> Link {
        let (action, value) = (self.tables[event.action], self.trace.value(event).unwrap_or(0));
        let (since, before) = self.since(action.thing, value, event.scan);
        Link { event, action, value, since, before, causes: Vec::new() }
    }

    /// A cause that only repeats an earlier one, with nothing changed between them, is left out.
    fn distinct_causes(&self, event: Event) -> Vec<Event> {
        let causes = self.trace.causes(event, self.tables);
        let repeats = |later: &Event| {
            let first = self.trace.stretch(*later).filter(|it| it.slope == 0).map_or(u64::MAX, |it| it.first);
            causes.iter().any(|it| it.action == later.action && (first..later.scan).contains(&it.scan))
        };
        causes.iter().copied().filter(|cause| !repeats(cause)).collect()
    }

    pub fn chain(&self, mut root: Event) -> Chain {
        if let ([only], Act::Reading) = (self.distinct_causes(root).as_slice(), self.tables[root.action].act)
            && only.scan == root.scan
            && self.tables[only.action].thing == self.tables[root.action].thing
        {
            root = *only;
        }
        let (mut events, mut chain) = (IndexSet::from([root]), Chain { links: Vec::new(), is_cut: false });
        while let Some(&event) = events.get_index(chain.links.len()) {
            let mut link = self.link(event);
            for cause in self.distinct_causes(event) {
                match events.len() < MOST_LINKS || events.contains(&cause) {
                    true => link.causes.push(events.insert_full(cause).0),
                    false => chain.is_cut = true,
                }
            }
            chain.links.push(link);
        }
        let changes = chain.links.iter().map(|link| link.since).collect_vec();
        chain
            .links
            .iter_mut()
            .for_each(|link| link.causes.sort_by_key(|&cause| std::cmp::Reverse(changes[cause])));
        chain
    }
}
