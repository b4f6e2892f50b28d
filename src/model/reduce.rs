//! Picks a few values from a range that no constraint touches: its ends, the base value, their
//! neighbours, zero, and round values in the widest gaps.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::grid::Grid;
use super::{Entry, Model, Parameter, Source};
use crate::cover::MAX_LEVELS;
use crate::iec::Value;

/// Enough for the ends, their neighbours, the base value and two more.
pub const DEFAULT_MAX_VALUES: usize = 7;

/// Where the model sets no limit, the edges of constraints may raise the count to this.
const DEFAULT_CEILING: usize = 32;

/// A range of one parameter, and the steps picked from it so far.
pub struct Picks<'a> {
    pub parameter: &'a Parameter,
    ends: &'a [Entry; 2],
    pub grid: Grid,
    /// How many values it is filled up to.
    pub target: usize,
    /// How many it may have, unless valid rows need more.
    pub ceiling: usize,
    pub steps: BTreeMap<i128, Source>,
    /// Values that seed rows hold, or that lie at edges of the logic.
    pub seeded: Vec<Entry>,
}

impl<'a> Picks<'a> {
    pub fn new(model: &Model, parameter: &'a Parameter, ends: &'a [Entry; 2], grid: Grid) -> Self {
        let limit = parameter.max_values.or(model.max_values).map(|limit| limit.clamp(1, MAX_LEVELS));
        let (target, ceiling) = (limit.unwrap_or(DEFAULT_MAX_VALUES), limit.unwrap_or(DEFAULT_CEILING));
        Self { parameter, ends, grid, target, ceiling, steps: BTreeMap::new(), seeded: Vec::new() }
    }

    /// Whether there are too many steps to take them all.
    pub fn is_wide(&self) -> bool {
        self.grid.count() > self.target as u128
    }

    /// With none stated, zero if the range holds it, and else the low end.
    pub fn base(&self) -> i128 {
        match self.parameter.base.first() {
            Some(base) => self.grid.step(&base.value),
            None => {
                if self.grid.high < 0 {
                    self.grid.low
                } else {
                    self.grid.low.max(0)
                }
            }
        }
    }

    /// That of the range itself.
    pub fn source(&self) -> Source {
        self.ends[0].source.clone()
    }

    /// Fills up to the target without regard to any constraint.
    pub fn fill(&mut self) {
        self.fill_to(self.target);
    }

    pub fn fill_to(&mut self, target: usize) {
        let Grid { low, high, .. } = self.grid;
        let source = self.source();
        let inner = [self.grid.held((low + 1).min(high), true), self.grid.held((high - 1).max(low), false)];
        for step in [self.base(), low, high].into_iter().chain(inner).chain([0]) {
            if self.steps.len() < target && (low..=high).contains(&step) {
                self.steps.entry(step).or_insert_with(|| source.clone());
            }
        }
        let mut gaps = Gaps::between(self.steps.keys().copied());
        while self.steps.len() < target
            && let Some(gap) = gaps.widest()
        {
            self.steps.insert(gap.middle(), source.clone());
            gaps.split(gap, gap.middle());
        }
    }

    /// The picked values in ascending order. What the model spells out keeps its spelling and source.
    pub fn entries(&self) -> Vec<Entry> {
        let stated = || self.ends.iter().chain(self.parameter.base.first());
        let mut entries: Vec<Entry> = (self.steps.iter())
            .map(|(&step, source)| {
                let entry = self.grid.entry(&self.parameter.ty, step, source.clone());
                stated().find(|stated| stated.is(&entry.value)).cloned().unwrap_or(entry)
            })
            .filter(|entry| (&self.ends[0].value..=&self.ends[1].value).contains(&&entry.value))
            .chain(self.seeded.iter().cloned())
            .collect();
        if entries.is_empty() {
            entries.push(self.ends[0].clone());
        }
        entries
            .sort_by(|left, right| left.value.partial_cmp(&right.value).unwrap_or(std::cmp::Ordering::Equal));
        entries.dedup_by(|later, earlier| later.value == earlier.value);
        entries
    }

    /// As [`Self::entries`], but with the very ends and base value where the grid only comes near them.
    pub fn exact_entries(&self) -> Vec<Entry> {
        let mut entries = self.entries();
        for stated in self.ends.iter().chain(self.parameter.base.first()) {
            let near = self.grid.value(self.grid.step(&stated.value));
            let is_stand_in = |value: &Value| *value == near && !self.ends.iter().any(|end| end.is(value));
            if !entries.iter().any(|entry| entry.is(&stated.value))
                && let Some(entry) = entries.iter_mut().find(|entry| is_stand_in(&entry.value))
            {
                *entry = stated.clone();
            }
        }
        entries
    }
}

/// The steps strictly between two picked ones.
#[derive(Clone, Copy)]
pub struct Gap {
    pub below: i128,
    pub above: i128,
}

impl Gap {
    /// A round number near the middle.
    pub fn middle(self) -> i128 {
        let width = self.above - self.below;
        let unit = 10i128.pow((width / 8).max(1).ilog10());
        (self.below + width / 2 + unit / 2).div_euclid(unit) * unit
    }
}

/// Yields the widest gap first, and of equal ones the lowest.
pub struct Gaps(BinaryHeap<(i128, Reverse<i128>)>);

impl Gaps {
    pub fn between(steps: impl Iterator<Item = i128>) -> Self {
        let pairs = itertools::Itertools::tuple_windows(steps);
        Self(pairs.map(|(below, above): (i128, i128)| (above - below, Reverse(below))).collect())
    }

    pub fn widest(&mut self) -> Option<Gap> {
        let (width, Reverse(below)) = self.0.pop()?;
        (width > 1).then_some(Gap { below, above: below + width })
    }

    pub fn split(&mut self, gap: Gap, at: i128) {
        self.0.extend([(at - gap.below, Reverse(gap.below)), (gap.above - at, Reverse(at))]);
    }
}
