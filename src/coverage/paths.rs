//! Counts the goals of BC, ICC and CCC in one network without listing its paths.
//!
//! Paths that reach a point and have held in the same patterns fare alike from there on, so they are counted
//! as one bundle. Invariant: a goal is counted as covered only if one pattern has all its bits.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::structure::{Criterion, Goal, Tally};
use crate::budget::{Budget, Stop};
use crate::ir::ProbeId;
use crate::ir::probe::Point;
use crate::sim::Pattern;

/// How many patterns the bundles of one network may hold in all. The bundles after those keep only one
/// each, which bounds their number but may miss a covered goal.
pub const EFFORT: usize = 1 << 26;

/// What a bundle costs beside its patterns, in the same unit.
const BUNDLE_COST: usize = 48;

/// After the effort is spent, a goal that seems to be missing is checked. At most this many are, for each
/// that is to be listed.
const TRIES_PER_GAP: usize = 50;

/// A path from its start to its end, with the value that one of its wires must have.
pub type Route = Vec<Hop>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hop {
    pub point: usize,
    /// Which of its links the path comes in by. `None` at the start.
    pub link: Option<usize>,
    /// What must leave it.
    pub value: Option<bool>,
}

impl Hop {
    /// The bits that it needs to be set.
    pub fn bits(self, points: &[Point]) -> impl Iterator<Item = usize> + Clone + use<> {
        let point = &points[self.point];
        let value = self.value.zip(point.truth).map(|(value, bits)| bits[usize::from(value)]);
        self.link.map(|link| point.links[link].passes).into_iter().chain(value)
    }
}

/// Whether a path has picked the wire whose value its goal is about.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Choice {
    /// It has had none to pick. If that stays so, the bare path is the goal.
    Free,
    /// It has passed one by, and is no goal unless it picks another.
    Owed,
    Made,
}

fn choices(criterion: Criterion, point: &Point, so_far: Choice) -> &'static [(Choice, Option<bool>)] {
    use Choice::*;
    match (so_far, criterion, point.truth) {
        (Made, ..) => &[(Made, None)],
        (_, Criterion::Icc, Some(_)) if point.links.is_empty() => &[(Made, Some(true)), (Made, Some(false))],
        (_, Criterion::Ccc, Some(_)) => &[(Made, Some(true)), (Made, Some(false)), (Owed, None)],
        (Owed, ..) => &[(Owed, None)],
        (Free, ..) => &[(Free, None)],
    }
}

#[derive(Default)]
struct Bundle {
    paths: u128,
    /// Each last hop, with the position of the bundle that it extends among those of the point before.
    ways: Vec<(Hop, usize)>,
}

/// The bundles at one point, by the patterns in which they hold. Pattern 0 is the one of all possible bits.
type Bundles = IndexMap<(Choice, Vec<u32>), Bundle, FxBuildHasher>;

pub struct Network<'a> {
    pub probe: ProbeId,
    pub points: &'a [Point],
    pub possible: Pattern,
    pub seen: &'a [&'a Pattern],
}

impl Network<'_> {
    /// Adds its goals to `tally`, whose lists grow up to the length `listed`.
    pub fn count(
        &self,
        criterion: Criterion,
        effort: usize,
        listed: usize,
        tally: &mut Tally,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let (mut bundles, mut spent, mut memory) = (Vec::new(), 0, budget.reserve(0)?);
        for point in 0..self.points.len() {
            bundles.push(self.bundles_at(point, &bundles, criterion, effort, &mut spent, budget)?);
            memory.resize((spent * size_of::<u32>()) as u64)?;
        }
        tally.inexact |= spent > effort;

        let mut is_end = vec![true; self.points.len()];
        self.points.iter().flat_map(|point| &point.links).for_each(|link| is_end[link.from] = false);
        let mut tries = listed.saturating_mul(TRIES_PER_GAP);
        for end in (0..self.points.len()).filter(|&point| is_end[point]) {
            for ((_, holds_in), bundle) in
                bundles[end].iter().filter(|((choice, _), _)| *choice != Choice::Owed)
            {
                let (count, goals) = match holds_in.len() {
                    0 => (&mut tally.impossible, Some(&mut tally.impossible_goals)),
                    1 => (&mut tally.missing, Some(&mut tally.missing_goals)),
                    _ => (&mut tally.covered, None),
                };
                *count = count.saturating_add(bundle.paths);
                tally.inexact |= *count == u128::MAX;
                let Some(goals) = goals else { continue };
                let mut routes = self.routes(&bundles, bundle);
                while goals.len() < listed
                    && tries > 0
                    && let Some(route) = routes.next()
                {
                    budget.check()?;
                    if spent > effort && self.is_met(&route) {
                        tries -= 1;
                    } else {
                        goals.push(Goal { probe: self.probe, route });
                    }
                }
            }
        }
        Ok(())
    }

    fn bundles_at(
        &self,
        at: usize,
        earlier: &[Bundles],
        criterion: Criterion,
        effort: usize,
        spent: &mut usize,
        budget: &Budget,
    ) -> Result<Bundles, Stop> {
        let (point, mut bundles) = (&self.points[at], Bundles::default());
        let pattern =
            |number: u32| number.checked_sub(1).map_or(&self.possible, |seen| self.seen[seen as usize]);
        let mut extend = |link, before: usize, (so_far, held_in): &(Choice, Vec<u32>), paths: u128| {
            for &(choice, value) in choices(criterion, point, *so_far) {
                let hop = Hop { point: at, link, value };
                let bits = hop.bits(self.points);
                let holds_in = held_in.iter().filter(|&&it| bits.clone().all(|bit| pattern(it).has(bit)));
                let holds_in = holds_in.take(if *spent > effort { 2 } else { usize::MAX }).copied().collect();
                let bundle = bundles.entry((choice, holds_in)).or_insert_with_key(|(_, holds_in)| {
                    *spent += holds_in.len() + BUNDLE_COST;
                    Bundle::default()
                });
                bundle.paths = bundle.paths.saturating_add(paths);
                bundle.ways.push((hop, before));
            }
            budget.check()
        };
        if point.links.is_empty() {
            extend(None, 0, &(Choice::Free, (0..=self.seen.len() as u32).collect()), 1)?;
        }
        for (number, link) in point.links.iter().enumerate() {
            for (before, (key, bundle)) in earlier[link.from].iter().enumerate() {
                extend(Some(number), before, key, bundle.paths)?;
            }
        }
        Ok(bundles)
    }

    /// The paths of a bundle, one at a time.
    fn routes<'b>(&'b self, bundles: &'b [Bundles], last: &'b Bundle) -> impl Iterator<Item = Route> {
        // From the end backwards: each bundle, and which of its ways is being followed.
        let mut trail = vec![(last, 0)];
        std::iter::from_fn(move || {
            loop {
                let &(bundle, way) = trail.last()?;
                let mut route = None;
                match bundle.ways.get(way) {
                    Some(&(Hop { point, link: Some(link), .. }, before)) => {
                        trail.push((&bundles[self.points[point].links[link].from][before], 0));
                        continue;
                    }
                    Some(_) => {
                        route = Some(trail.iter().rev().map(|&(bundle, way)| bundle.ways[way].0).collect())
                    }
                    None => drop(trail.pop()),
                }
                trail.last_mut()?.1 += 1;
                if route.is_some() {
                    return route;
                }
            }
        })
    }

    fn is_met(&self, route: &Route) -> bool {
        let bits = route.iter().flat_map(|hop| hop.bits(self.points));
        self.seen.iter().any(|pattern| bits.clone().all(|bit| pattern.has(bit)))
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::diagnostic::Span;
    use crate::ir::ElementId;
    use crate::ir::probe::{Link, Part};

    const BITS: usize = 70;

    fn point(truth: Option<[usize; 2]>, links: impl IntoIterator<Item = (usize, usize)>) -> Point {
        let links = links.into_iter().map(|(from, passes)| Link { from, passes, pin: "".into() }).collect();
        Point { part: Part { element: ElementId(0), span: Span::default(), name: "".into() }, truth, links }
    }

    fn tally(
        points: &[Point],
        possible: &Pattern,
        seen: &[Pattern],
        criterion: Criterion,
        effort: usize,
    ) -> Tally {
        let (seen, mut tally) = (Vec::from_iter(seen), Tally::default());
        let network = Network { probe: ProbeId(0), points, possible: possible.clone(), seen: &seen };
        network.count(criterion, effort, 1_000, &mut tally, &Budget::unlimited()).unwrap();
        tally
    }

    /// The bits of every goal, straight from the definitions.
    fn every_goal(points: &[Point], criterion: Criterion) -> Vec<Vec<usize>> {
        let is_end = |at: &usize| points.iter().flat_map(|it| &it.links).all(|link| link.from != *at);
        let mut pending: Vec<_> =
            (0..points.len()).filter(is_end).map(|end| (vec![end], Vec::new())).collect();
        let mut goals = Vec::new();
        while let Some((path, bits)) = pending.pop() {
            let links = &points[path[0]].links;
            let longer =
                |link: &Link| ([&[link.from], &path[..]].concat(), [&[link.passes], &bits[..]].concat());
            pending.extend(links.iter().map(longer));
            let wires = match criterion {
                _ if !links.is_empty() => continue,
                Criterion::Icc => &path[..1],
                Criterion::Ccc => &path[..],
                _ => &[],
            };
            let values: Vec<usize> = wires.iter().filter_map(|&at| points[at].truth).flatten().collect();
            goals.extend(values.iter().map(|&value| [&[value], &bits[..]].concat()));
            goals.extend(values.is_empty().then_some(bits));
        }
        goals
    }

    #[test]
    fn the_counts_are_those_of_listing_every_goal_and_less_effort_never_overstates() {
        let mut random = ChaCha8Rng::seed_from_u64(5);
        for _ in 0..100 {
            let mut below = |bound: usize| random.random_range(0..bound);
            let points: Vec<Point> = (0..8)
                .map(|at| {
                    let truth = (below(2) == 0).then(|| [below(BITS), below(BITS)]);
                    point(truth, (0..below(4).min(at)).map(|_| (below(at), below(BITS))))
                })
                .collect();
            let [possible, seen @ ..]: [Vec<bool>; 5] = std::array::from_fn(|at| {
                (0..BITS).map(|_| below(if at == 0 { 20 } else { 3 }) > 0).collect()
            });
            let seen = seen.map(|seen| Pattern::new(BITS, |bit| possible[bit] && seen[bit]));
            let possible = Pattern::new(BITS, |bit| possible[bit]);
            let holds = |goal: &[usize], pattern: &Pattern| goal.iter().all(|&bit| pattern.has(bit));
            let is_met = |goal: &[usize]| seen.iter().any(|pattern| holds(goal, pattern));

            for criterion in [Criterion::Bc, Criterion::Icc, Criterion::Ccc] {
                let goals = every_goal(&points, criterion);
                let covered = goals.iter().filter(|goal| is_met(goal)).count() as u128;
                let impossible = goals.iter().filter(|goal| !holds(goal, &possible)).count() as u128;
                let missing = goals.len() as u128 - covered - impossible;
                let [exact, rough] =
                    [EFFORT, 0].map(|effort| tally(&points, &possible, &seen, criterion, effort));
                assert_eq!((exact.covered, exact.missing, exact.impossible), (covered, missing, impossible));
                assert!(!exact.inexact && rough.inexact && rough.covered <= covered);
                assert_eq!(
                    (rough.covered + rough.missing, rough.impossible),
                    (covered + missing, impossible)
                );
                for tally in [exact, rough] {
                    assert_eq!(tally.missing_goals.len() as u128, missing);
                    for Goal { route, .. } in &tally.missing_goals {
                        assert!(!is_met(&Vec::from_iter(route.iter().flat_map(|hop| hop.bits(&points)))));
                    }
                }
            }
        }
    }

    #[test]
    fn a_count_that_does_not_fit_is_not_called_exact() {
        let points: Vec<Point> =
            (0..130).map(|at| point(None, (0..2.min(2 * at)).map(|bit| (at - 1, bit)))).collect();
        let tally = tally(
            &points,
            &Pattern::new(2, |_| true),
            &[Pattern::new(2, |bit| bit == 0)],
            Criterion::Bc,
            EFFORT,
        );
        assert_eq!((tally.covered, tally.missing, tally.inexact), (1, u128::MAX, true));
    }
}
