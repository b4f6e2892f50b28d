//! Makes a complete cover smaller, by construction and by search.
//!
//! A few covers from different sources are searched for a while, and the smallest goes on alone.
//!
//! The effort grows with the number of tuples, up to a cap. Where setting up the search would cost more than
//! twice that, it is left to `--shrink`, which gives up to a third of its time to a searched construction
//! that did well.
//!
//! Invariant: every cover is complete at every moment, so any stop leaves a usable one. Steps that lack
//! memory are left out. Work is counted in steps of a few nanoseconds.

mod construct;
mod search;

use std::time::Duration;

use super::ipo::{self, Variant};
use super::measure::{demands, set_count, tuple_count};
use super::validity::Validity;
use super::{Array, Problem};
use crate::budget::{Budget, Reservation, Stop};
use construct::{Draft, Effort, Kind, Target};
use search::Search;

const WORK_PER_TUPLE: u64 = 300;
/// Small problems get more for each tuple, up to `SMALL_WORK`.
const WORK_PER_TUPLE_IF_SMALL: u64 = 20_000;
const SMALL_WORK: u64 = 15_000_000;
const MAX_WORK: u64 = 400_000_000;
/// Dropping a row cannot be interrupted, so it must be short.
const MAX_DROP_WORK: u64 = 150_000_000;
/// The most covers that are searched side by side.
const MAX_RIVALS: usize = 3;

pub struct Job<'a> {
    pub problem: &'a Problem,
    pub validity: &'a Validity,
    /// No cover has fewer rows.
    pub goal: usize,
    pub seed: u64,
    pub budget: &'a Budget,
}

#[derive(Default)]
pub struct Cover {
    pub array: Array,
    /// How it was made, in words.
    pub method: String,
}

struct Rival<'a> {
    cover: Cover,
    search: Option<Search<'a>>,
    _memory: Option<Reservation>,
}

struct Contest<'a> {
    job: &'a Job<'a>,
    /// Never empty. The smallest comes first.
    rivals: Vec<Rival<'a>>,
    /// The rows of the cover that it began with.
    limit: usize,
    /// Whether a construction that more effort may improve has done well.
    promising: bool,
}

/// With `auto`, spends a short, counted effort; with `shrink`, that much time on top.
pub fn reduce(job: &Job, cover: &mut Cover, auto: bool, shrink: Option<Duration>) -> Result<(), Stop> {
    if cover.array.len() <= job.goal || !auto && shrink.is_none() {
        return Ok(());
    }
    let limit = cover.array.len();
    let first = Rival { cover: std::mem::take(cover), search: None, _memory: None };
    let mut contest = Contest { job, rivals: vec![first], limit, promising: false };
    let work = default_work(job, limit);
    if auto {
        job.budget.report("dropping rows", 0, (limit - job.goal) as u64);
        contest.construct(&mut Effort::new(work, job.seed, job.budget), work / 2, job.budget, |_| true);
        contest.search_for(work);
    }
    if let Some(time) = shrink {
        contest.shrink(time);
    }
    *cover = contest.rivals.swap_remove(0).into_cover();
    if cover.array.len() <= job.goal { Ok(()) } else { job.budget.check() }
}

fn tuples(problem: &Problem) -> u64 {
    let each = demands(problem).into_iter().map(|demand| {
        tuple_count(demand.columns.iter().map(|&column| problem.sizes[column]), demand.strength)
    });
    each.fold(0, u64::saturating_add)
}

/// Grows with the problem, and falls where the lower bound leaves less than a tenth to gain.
fn default_work(job: &Job, rows: usize) -> u64 {
    let percent_to_gain = (100 * (rows - job.goal) / rows).clamp(1, 10) as u64;
    let tuples = tuples(job.problem);
    let least = tuples.saturating_mul(WORK_PER_TUPLE_IF_SMALL).min(SMALL_WORK);
    tuples.saturating_mul(WORK_PER_TUPLE).clamp(least, MAX_WORK / 10 * percent_to_gain)
}

impl Contest<'_> {
    fn is_over(&self, budget: &Budget) -> bool {
        self.rivals[0].len() <= self.job.goal || budget.check().is_err()
    }

    /// Enters the covers that grow from constructions, as many as `work` pays for.
    fn construct(&mut self, effort: &mut Effort, work: u64, budget: &Budget, wanted: fn(Kind) -> bool) {
        let Job { problem, validity, .. } = *self.job;
        let Some(target) = Target::new(problem, validity) else { return };
        // Room for the drafts, and for one of them as seed rows.
        let Ok(_memory) = budget.reserve((self.limit * (16 * problem.sizes.len() + 64) + (8 << 20)) as u64)
        else {
            return;
        };
        let drafts = target.drafts(self.limit, effort);
        let affordable = (work / self.completion_work()).max(1) as usize;
        for draft in drafts.iter().filter(|draft| wanted(draft.kind)).take(affordable) {
            if self.is_over(budget) {
                break;
            }
            let Some(rival) = self.complete(&target, draft, budget) else { continue };
            if rival.len() < self.limit {
                self.promising |= draft.kind.is_searched() && rival.len() <= self.limit - self.limit / 8;
                self.rivals.push(rival);
                self.keep_best(MAX_RIVALS);
            }
        }
    }

    /// About what one run of IPOG costs.
    fn completion_work(&self) -> u64 {
        let Job { problem, validity, .. } = *self.job;
        let width = problem.sizes.len();
        let questions: u64 = (0..width).map(|column| 50 + 4 * validity.work_at(column)).sum();
        let per_row = (set_count(width, problem.strength) / 8).saturating_add(questions);
        per_row.saturating_mul(self.limit as u64).saturating_add(tuples(problem)).max(1)
    }

    /// Lets IPOG add what a draft lacks.
    fn complete<'b>(&self, target: &Target, draft: &Draft, budget: &Budget) -> Option<Rival<'b>> {
        let Job { problem, validity, .. } = *self.job;
        let mut seeded = problem.clone();
        seeded.seeds.extend(target.seeds(draft, problem.sizes.len(), validity, budget).ok()?);
        let built = ipo::build(&seeded, validity, Variant::Ipog, budget);
        let untouched = built.array.rows().eq(seeded.seeds.iter().map(Vec::as_slice));
        let method =
            if untouched { draft.kind.name().into() } else { format!("{}, then IPOG", draft.kind.name()) };
        let cover = Cover { array: built.array, method };
        built.stop.is_none().then_some(Rival { cover, search: None, _memory: built.booking })
    }

    /// Keeps up to `count` rivals that search may still bring level with the smallest.
    fn keep_best(&mut self, count: usize) {
        self.rivals.sort_by_key(Rival::len);
        let smallest = self.rivals[0].len();
        self.rivals.truncate(count);
        self.rivals.retain(|rival| rival.len() <= smallest + smallest / 4);
    }

    fn search_for(&mut self, work: u64) {
        // A large problem needs all of the work for one descent.
        self.keep_best(if tuples(self.job.problem) > work / WORK_PER_TUPLE { 1 } else { MAX_RIVALS });
        let (job, count) = (self.job, self.rivals.len());
        let (trial, mut left) = (work / 8, work);
        for index in 0..count {
            if self.rivals.iter().all(|rival| rival.len() > job.goal) {
                self.rivals[index].start(job, work, job.budget);
                self.rivals[index].advance(job, trial, job.budget);
                left -= trial;
            }
        }
        // A construction that has not yielded a row by now is too tight for search.
        let moving = (0..count).filter(|&index| self.rivals[index].has_moved()).collect::<Vec<_>>();
        for &index in &moving {
            if self.rivals.iter().all(|rival| rival.len() > job.goal) {
                self.rivals[index].advance(job, left / moving.len() as u64, job.budget);
            }
        }
        self.keep_best(MAX_RIVALS);
    }

    fn shrink(&mut self, time: Duration) {
        let (job, window) = (self.job, self.job.budget.within(time));
        if self.promising && !self.is_over(&window) {
            let (work, third) =
                (u64::try_from(time.as_nanos() / 8).unwrap_or(u64::MAX), window.within(time / 3));
            self.construct(&mut Effort::new(work, !job.seed, &third), work, &window, Kind::is_searched);
        }
        let count = self.rivals.len();
        for index in (0..count).filter(|_| count > 1) {
            if self.rivals.iter().all(|rival| rival.len() > job.goal) {
                let slice = window.within(time / 3 / count as u32);
                self.rivals[index].start(job, u64::MAX, &slice);
                self.rivals[index].advance(job, u64::MAX, &slice);
            }
        }
        self.keep_best(1);
        self.rivals[0].start(job, u64::MAX, &window);
        self.rivals[0].advance(job, u64::MAX, &window);
    }
}

impl<'a> Rival<'a> {
    fn len(&self) -> usize {
        self.search.as_ref().map_or(self.cover.array.len(), Search::best_len)
    }

    fn has_moved(&self) -> bool {
        self.len() < self.cover.array.len()
    }

    /// Sets up the search, unless that alone would cost much more than `work`.
    fn start(&mut self, job: &Job<'a>, work: u64, budget: &Budget) {
        if self.search.is_none() && self.len() > job.goal && budget.check().is_ok() {
            let plans = search::plan(job.problem, self.len(), budget.free_bytes());
            if plans.iter().all(|plan| plan.setup_work / 2 <= work && plan.drop_work <= MAX_DROP_WORK) {
                self.search =
                    Search::new(job.problem, job.validity, &self.cover.array, &plans, job.seed, budget).ok();
            }
        }
    }

    /// A stop only ends the search.
    fn advance(&mut self, job: &Job, work: u64, budget: &Budget) {
        if let Some(search) = &mut self.search {
            _ = search.run(job.goal, work, budget);
        }
    }

    fn into_cover(self) -> Cover {
        match self.search.filter(|search| search.best_len() < self.cover.array.len()) {
            Some(search) => Cover { array: search.best(), method: self.cover.method + ", then local search" },
            None => self.cover,
        }
    }
}
