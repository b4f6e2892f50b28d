//! The values of one input that lie just below, on and just above each comparison that it reaches.
//!
//! They are found by bisection. Neighbours are the next REAL, 1 ms for a time, a second for `TOD` and `DT`,
//! and a day for `DATE`. Against another input, the edge is where that has its base value, or else an end of
//! its range. Edges outside a stated range are left out.

use std::cmp::Ordering;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::axis::Axis;
use super::curve::{Choices, Curve, Followed, Stretch};
use super::unroll::Comparison;
use crate::ir::Relation;

/// Of the ways in which the conditions before one comparison can come out.
const MAX_CHOICES: usize = 24;
/// Of the other inputs that are moved, one at a time, where their base values hide a comparison.
const MAX_MOVED: usize = 4;
/// A comparison with more edges than this is periodic, and the one nearest to the base value stands for all.
const MAX_EDGES: usize = 4;

/// Where the values of an input may lie.
#[derive(Clone, Copy)]
pub struct Extent {
    pub axis: Axis,
    pub low: i128,
    pub high: i128,
    pub base: i128,
}

pub struct Found {
    /// The instruction.
    pub at: usize,
    /// Ascending.
    pub points: Vec<i128>,
    /// The two between which the outcome changes, or the one at which two numbers are equal.
    pub deciding: Vec<i128>,
    /// It lies here whatever the other inputs and the earlier scans.
    pub is_fixed: bool,
    /// How many edges of the same comparison come before it.
    pub rank: usize,
}

#[derive(Default)]
pub struct Edges {
    pub found: Vec<Found>,
    /// There may be others, or they move with other values.
    pub is_open: bool,
}

pub struct Search<'a> {
    pub followed: &'a Followed<'a>,
    pub extent: Extent,
    /// By input: what its slot holds at its base value, and then at other values that are worth a try.
    pub settings: &'a [Vec<i64>],
    /// In terms worked out, of all inputs.
    pub work: &'a mut usize,
    pub max_work: usize,
}

impl Search<'_> {
    pub fn run(mut self, comparisons: &[Comparison]) -> Edges {
        let mut inputs = self.settings.iter().map(|values| values[0]).collect_vec();
        let (mut edges, mut seen_in_first) = (Edges::default(), FxHashSet::default());
        let mut done = FxHashSet::default();
        for comparison in comparisons {
            let is_reached = comparison.operands.iter().any(|id| self.followed.carries[id.index()]);
            if !is_reached || (comparison.is_second && seen_in_first.contains(&comparison.at)) {
                continue;
            }
            if !comparison.is_second {
                seen_in_first.insert(comparison.at);
            }
            if !done.insert(comparison.result) {
                continue;
            }
            let before = edges.found.len();
            let others = self.follow(comparison, &inputs, &mut edges);
            for other in others.into_iter().take(MAX_MOVED) {
                for &held in &self.settings[other][1..] {
                    if edges.found.len() == before {
                        inputs[other] = held;
                        self.follow(comparison, &inputs, &mut edges);
                    }
                }
                inputs[other] = self.settings[other][0];
            }
            edges.found[before..].sort_by_key(|found| !found.is_fixed);
            edges.found[before..].iter_mut().zip(0..).for_each(|(found, rank)| found.rank = rank);
        }
        edges.found.sort_by_key(|found| if found.is_fixed { found.rank / 2 } else { found.rank + 1 });
        edges.found =
            edges.found.into_iter().unique_by(|it| (it.points.clone(), it.deciding.clone())).collect();
        edges
    }

    /// Gives the other inputs that the comparison reads.
    fn follow(&mut self, comparison: &Comparison, inputs: &[i64], edges: &mut Edges) -> Vec<usize> {
        let (mut choices, mut others, before) = (Choices::default(), Vec::new(), edges.found.len());
        for _ in 0..MAX_CHOICES {
            if *self.work > self.max_work {
                break;
            }
            match Curve::new(self.followed, comparison.operands, inputs, &mut choices) {
                Some(curve) if curve.reads_input() => {
                    let is_fixed = curve.others.is_empty() && !curve.reads_state && !curve.is_masked();
                    let samples = self.samples(&curve, edges);
                    let stretches = curve.stretches(self.extent.axis, &samples, self.work);
                    let mut found = crossings(comparison, &stretches, is_fixed);
                    edges.is_open |= !is_fixed || stretches.iter().any(|stretch| stretch.order.is_none());
                    if found.len() > if curve.is_masked() { 1 } else { MAX_EDGES } {
                        let base = self.extent.base;
                        found.sort_by_key(|found| {
                            found.points.iter().map(|at| (at.abs_diff(base), -at)).min()
                        });
                        found.truncate(1);
                        (found[0].is_fixed, edges.is_open) = (false, true);
                    }
                    found.retain(|new| edges.found[before..].iter().all(|old| old.points != new.points));
                    edges.found.extend(found);
                    others.extend(curve.others);
                }
                Some(_) => {}
                None => edges.is_open = true,
            }
            *self.work += MAX_CHOICES;
            if !choices.advance() {
                return others.into_iter().unique().collect();
            }
        }
        edges.is_open = true;
        others.into_iter().unique().collect()
    }

    /// Earlier edges are among them, since a curve bends at a limit or within `ABS`.
    fn samples(&self, curve: &Curve, edges: &Edges) -> Vec<i128> {
        let Extent { axis, low, high, base } = self.extent;
        let earlier = edges.found.iter().rev().take(32).flat_map(|found| found.points.iter().copied());
        let numbers = curve.numbers().map(|number| axis.near(number));
        let all = [low, high, base, 0].into_iter().chain(axis.landmarks()).chain(numbers).chain(earlier);
        all.filter(|point| (low..=high).contains(point)).sorted_unstable().dedup().collect()
    }
}

/// Of a stretch of equality, only the ends at which the outcome changes are taken: the rest are alike.
fn crossings(comparison: &Comparison, stretches: &[Stretch], is_fixed: bool) -> Vec<Found> {
    let is_equality = matches!(comparison.relation, Relation::Eq | Relation::Ne);
    let holds = |order: Ordering| match comparison.relation {
        Relation::Eq | Relation::Ne => order.is_eq(),
        Relation::Lt => order.is_lt(),
        Relation::Le => order.is_le(),
    };
    let mut found = Vec::new();
    for (index, &Stretch { first, last, order }) in stretches.iter().enumerate() {
        let beside = |index: usize, point| {
            stretches.get(index).filter(|other| (other.first..=other.last).contains(&point))?.order
        };
        let (below, above) = (beside(index.wrapping_sub(1), first - 1), beside(index + 1, last + 1));
        let (mut points, mut deciding) = (Vec::new(), Vec::new());
        match order {
            Some(Ordering::Equal) => {
                for (other, outer, inner) in [(below, first - 1, first), (above, last + 1, last)] {
                    let Some(other) = other else { continue };
                    points.push(outer);
                    if holds(other) != holds(Ordering::Equal) {
                        deciding.extend([outer, inner]);
                    }
                }
                let on = if below.is_some() { first } else { last };
                points.extend(
                    deciding.iter().copied().chain((deciding.is_empty() && !points.is_empty()).then_some(on)),
                );
                if is_equality {
                    deciding = Vec::from_iter((first == last).then_some(first));
                }
            }
            Some(order) if above == Some(order.reverse()) && !is_equality => {
                (points, deciding) = (vec![last, last + 1], vec![last, last + 1]);
            }
            _ => {}
        }
        if !points.is_empty() {
            let [points, deciding] =
                [points, deciding].map(|list| list.into_iter().sorted().dedup().collect());
            found.push(Found { at: comparison.at, points, deciding, is_fixed, rank: 0 });
        }
    }
    found
}
