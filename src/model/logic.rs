//! What a program's logic says about a parameter, and the values that this picks from its range.

use itertools::Itertools;

use super::reduce::{Gaps, Picks};
use super::{Entry, Parameter, Site, Source};
use crate::diagnostic::{Code, Diagnostic};

/// The base value and the two ends.
const FRAME: usize = 3;
/// Edges that move with other values are taken only while a range has no more values than this.
const MOVING_EDGES_CEILING: usize = 16;
/// How many values a quantity gets between its edges.
const BETWEEN_EDGES: usize = 2;

/// It is derived anew each time, and no file holds it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Logic {
    /// The most telling first. Bit 0 has those of its whole word.
    pub edges: Vec<Edge>,
    /// The logic cannot tell two values apart unless an edge lies between them.
    pub is_discrete: bool,
    /// It reaches no output.
    pub is_idle: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Edge {
    /// Just below, on and just above it.
    pub values: Vec<Entry>,
    /// Those without which a list misses it. None for an edge that moves with other values.
    pub needed: Vec<Entry>,
    /// Such as `block 17 of Door`.
    pub place: String,
    pub site: Site,
}

impl Picks<'_> {
    /// Picks from a range that no constraint touches.
    pub fn fill_around_edges(&mut self) {
        let (logic, target) = (&self.parameter.logic, self.target);
        if !self.is_wide() || !(logic.is_idle || logic.is_discrete || !logic.edges.is_empty()) {
            return self.fill();
        }
        self.fill_to(1);
        self.add_edges(&logic.edges, FRAME - 1);
        let is_stated = !matches!(self.source(), Source::Type | Source::Logic);
        if is_stated || !logic.is_discrete || logic.edges.is_empty() {
            let ends = [self.grid.low, self.grid.high];
            ends.into_iter().for_each(|end| self.offer(end));
        }
        if logic.is_idle || logic.is_discrete {
            return;
        }
        // The ends of a type are so far out that the gaps beside them would always be the widest.
        let steps = self.seeded.iter().map(|entry| self.grid.step(&entry.value));
        let frame = self.steps.keys().copied().filter(|&step| is_stated || step == self.base());
        let mut gaps = Gaps::between(steps.chain(frame).sorted().dedup());
        for gap in std::iter::from_fn(|| gaps.widest()).take(BETWEEN_EDGES) {
            self.offer(gap.middle());
        }
        self.fill_to(self.steps.len() + target.saturating_sub(self.entries().len()));
    }

    /// For a range that constraints name. Their arithmetic is exact, and has no room for the digits of the very
    /// next REAL, so each value moves away from its edge to a step of the range.
    pub fn add_edges_in_steps(&mut self) {
        let (grid, parameter) = (self.grid, self.parameter);
        let in_steps = |edge: &Edge| {
            let moved = |entry: &Entry| {
                let below = grid.step(&entry.value);
                let is_last = edge.values.last().is_some_and(|last| last.is(&entry.value));
                let step = below + i128::from(is_last && grid.value(below) < entry.value);
                grid.entry(&parameter.ty, step.min(grid.high), Source::Logic)
            };
            let [values, needed] = [&edge.values, &edge.needed].map(|it| it.iter().map(moved).collect());
            Edge { values, needed, ..edge.clone() }
        };
        self.add_edges(&parameter.logic.edges.iter().map(in_steps).collect_vec(), 0);
    }

    /// Takes whole edges while `spare` values still fit. An edge that does not fit gives what it needs most.
    fn add_edges(&mut self, edges: &[Edge], spare: usize) {
        let mut taken = self.entries();
        let ceiling = self.ceiling.saturating_sub(spare).max(self.ceiling.min(FRAME));
        let needed = edges.iter().map(|edge| (&edge.needed, self.ceiling));
        let whole = edges.iter().map(|edge| {
            (&edge.values, if edge.needed.is_empty() { ceiling.min(MOVING_EDGES_CEILING) } else { ceiling })
        });
        for (values, limit) in needed.chain(whole) {
            let new = values
                .iter()
                .filter(|new| !taken.iter().any(|old| old.is(&new.value)))
                .cloned()
                .collect_vec();
            if taken.len() + new.len() <= limit {
                taken.extend(new.iter().cloned());
                self.seeded.extend(new);
            }
        }
    }

    /// If its limit has left out a fixed edge.
    pub fn missed_edge(&self) -> Option<Diagnostic> {
        let (Parameter { name, logic, site, .. }, taken) = (self.parameter, self.entries());
        let is_taken = |entry: &Entry| taken.iter().any(|own| own.is(&entry.value));
        let edge = logic.edges.iter().find(|edge| self.is_wide() && !edge.needed.iter().all(is_taken))?;
        let needed = edge.needed.iter().map(|entry| &entry.text).join(" and ");
        let message = format!(
            "the limit of {} values for `{name}` leaves out edges of the logic, first {needed} at {}",
            self.ceiling, edge.place
        );
        Some(
            site.or(edge.site)
                .mark(Diagnostic::warning(Code::MissedEdge, message).help("raise its `max-values`")),
        )
    }

    fn offer(&mut self, step: i128) {
        if self.entries().len() < self.ceiling {
            let source = self.source();
            self.steps.entry(step).or_insert(source);
        }
    }
}
