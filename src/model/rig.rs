//! What a model says about the rig on which its suites run. All of it is plain data with places.

use super::{Placed, Site};

/// The default is a rig that can do all that the simulator can.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rig {
    /// The paths that it can write. Each stands for all its parts. `None` is every variable.
    pub drive: Option<Vec<Placed<String>>>,
    /// The paths that it can read, likewise.
    pub observe: Option<Vec<Placed<String>>>,
    /// The least time for which it holds a set of inputs, in nanoseconds.
    pub min_hold: Option<Placed<i64>>,
    /// How long after a change it reads the new value, at most, in nanoseconds.
    pub settle: Option<Placed<i64>>,
    /// The steps that bring the program back to its cold state.
    pub reset: Vec<ResetStep>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ResetStep {
    /// In nanoseconds, above zero.
    pub hold: i64,
    /// Paths, with values as spelt.
    pub set: Vec<(Placed<String>, Placed<String>)>,
    pub site: Site,
}

impl Rig {
    pub fn drives(&self, path: &str) -> bool {
        reaches(self.drive.as_deref(), path)
    }

    pub fn observes(&self, path: &str) -> bool {
        reaches(self.observe.as_deref(), path)
    }

    /// The fewest scans of a step: it lasts for the shortest hold, and for longer than the settling time.
    pub fn least_scans(&self, cycle: i64) -> u64 {
        scans(self.min_hold.as_ref().map_or(0, |time| time.value), cycle).max(self.settle_scans(cycle) + 1)
    }

    /// For how many scans before a check its value must have stood.
    pub fn settle_scans(&self, cycle: i64) -> u64 {
        scans(self.settle.as_ref().map_or(0, |time| time.value), cycle)
    }
}

impl ResetStep {
    pub fn scans(&self, cycle: i64) -> u64 {
        scans(self.hold, cycle)
    }
}

fn scans(time: i64, cycle: i64) -> u64 {
    time.unsigned_abs().div_ceil(cycle.unsigned_abs().max(1))
}

fn reaches(listed: Option<&[Placed<String>]>, path: &str) -> bool {
    listed.is_none_or(|listed| listed.iter().any(|outer| is_within(path, &outer.value)))
}

/// Whether `path` is `outer` or a part of it. The dots of an address part nothing.
pub fn is_within(path: &str, outer: &str) -> bool {
    let outer = outer.replace(' ', "");
    path.split_at_checked(outer.len()).is_some_and(|(start, rest)| {
        start.eq_ignore_ascii_case(&outer)
            && (rest.is_empty() || rest.starts_with(['.', '[']) && !path.starts_with('%'))
    })
}
