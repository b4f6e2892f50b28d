//! Grows tests step by step on the simulator, and keeps each that makes something new happen.
//!
//! From each test that showed something new it tries the same row, rows with one value changed and other rows
//! of the suite. Each is held briefly and for as long as the timers ask, or is pulsed up to a counter's
//! limit. A test that is kept is cut back to the scan that matters. What the given tests show already is not
//! added again.
//!
//! Invariants: no test that is kept has a run-time error, and the effort is counted in instructions.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::rc::Rc;

use itertools::Itertools;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::events::{Event, Events};
use super::rows::{Row, Rows};
use crate::budget::{Budget, Stop};
use crate::derive::logic::Timing;
use crate::iec::Value;
use crate::ir::Program;
use crate::sim::{self, Outcome, Plan};

/// In instructions, each for up to 64 tests at once. Half as many again may go into trimming the tests.
const EFFORT: u64 = 60_000_000;
/// What it costs to give a cell to the simulator, in instructions.
const CELLS_PER_INSTRUCTION: usize = 4;
/// How many ways to go on are tried after each step, and how many of them change one value only.
const WAYS: usize = 64;
const NEIGHBOURS: usize = 47;
const FIRST_ROWS: usize = 4 * WAYS;
/// Enough for a pulse to pass, or for a chart to take a step.
const SHORT_HOLD: u64 = 3;
/// A greater limit is reached only by counting scans.
const MAX_PULSES: u64 = 256;
/// How often a whole test is repeated for a counter.
const MAX_REPEATS: u64 = 8;

#[derive(Clone)]
pub struct Step {
    pub row: Rc<Row>,
    pub scans: u64,
}

pub type Test = Vec<Step>;

fn scans(test: &[Step]) -> u64 {
    test.iter().map(|step| step.scans).sum()
}

/// Why the search ends before it has tried everything.
enum End {
    Effort,
    Stop(Stop),
}

pub struct Search<'a> {
    rows: &'a Rows<'a>,
    timing: &'a Timing,
    events: Events,
    cycle: i64,
    budget: &'a Budget,
    effort: u64,
    random: ChaCha8Rng,
    /// The events that no test has shown yet, ascending.
    missing: Vec<usize>,
    /// Tests to go on from, the shortest first, and whether each has just counted.
    frontier: BTreeMap<(u64, usize), (Test, bool)>,
    queued: usize,
    kept: Vec<Test>,
}

impl<'a> Search<'a> {
    pub fn new(
        program: &Program,
        rows: &'a Rows,
        timing: &'a Timing,
        cycle: i64,
        seed: u64,
        budget: &'a Budget,
    ) -> Self {
        let events = Events::new(program, timing, cycle);
        let (missing, random) = ((0..events.kinds.len()).collect(), ChaCha8Rng::seed_from_u64(seed));
        let (frontier, kept) = Default::default();
        Self {
            rows,
            timing,
            events,
            cycle,
            budget,
            effort: EFFORT,
            random,
            missing,
            frontier,
            queued: 0,
            kept,
        }
    }

    /// Tests for what the `given` ones do not show, and whether the effort was enough to try everything.
    /// `pool` has valid rows.
    pub fn run(mut self, given: &[Test], pool: &[Rc<Row>]) -> Result<(Vec<Test>, bool), Stop> {
        let is_done = |result| match result {
            Ok(()) => Ok(true),
            Err(End::Effort) => Ok(false),
            Err(End::Stop(stop)) => Err(stop),
        };
        is_done(self.credit(given, pool))?;
        self.effort = EFFORT;
        let wanted = self.missing.clone();
        let is_complete = is_done(self.explore(pool))?;
        self.effort += EFFORT / 2;
        let mut tests = std::mem::take(&mut self.kept);
        is_done(self.trim(&mut tests, wanted))?;
        Ok((tests, is_complete))
    }

    /// Takes note of what the given tests show. Each row that shows something new is a place to go on from.
    fn credit(&mut self, given: &[Test], pool: &[Rc<Row>]) -> Result<(), End> {
        for tests in given.chunks(FIRST_ROWS) {
            let shown = self.shown(tests, &self.missing.clone())?;
            for (test, events) in tests.iter().zip(shown) {
                let new =
                    self.missing.extract_if(.., |event| events.binary_search(event).is_ok()).collect_vec();
                if let [Step { row, scans: 1 }] = &test[..]
                    && !new.is_empty()
                    && pool.iter().any(|valid| Rc::ptr_eq(valid, row))
                {
                    self.queue(test.clone(), &new);
                }
            }
        }
        Ok(())
    }

    fn queue(&mut self, test: Test, new: &[usize]) {
        self.queued += 1;
        let counts = new.iter().any(|&event| self.events.kinds[event] == Event::Count);
        self.frontier.insert((scans(&test), self.queued), (test, counts));
    }

    fn lacks(&self, kind: Event) -> bool {
        self.missing.iter().any(|&event| self.events.kinds[event] == kind)
    }

    /// Short first, so that nothing costs more rig time than it must. A hold is cut back afterwards.
    fn holds(&self) -> Vec<u64> {
        let holds = &self.timing.holds[..];
        let long = [holds.get(holds.len().saturating_sub(1) / 2), holds.last()].into_iter().flatten();
        std::iter::once(SHORT_HOLD).chain(long.map(|hold| hold + SHORT_HOLD)).dedup().collect()
    }

    fn explore(&mut self, pool: &[Rc<Row>]) -> Result<(), End> {
        let first = pool.sample(&mut self.random, FIRST_ROWS).cloned().collect_vec();
        for hold in self.holds() {
            // What is set once must not be written before the second scan.
            let held = |row: &Rc<Row>| [1, hold].map(|scans| Step { row: row.clone(), scans }).into();
            self.keep_best(&first.iter().map(held).collect_vec())?;
        }
        while let Some((_, (test, counts))) = self.frontier.pop_first().filter(|_| !self.missing.is_empty()) {
            self.budget.report(
                "timing",
                self.kept.len() as u64,
                (self.kept.len() + self.frontier.len()) as u64,
            );
            self.go_on(&test, counts, pool)?;
        }
        Ok(())
    }

    fn go_on(&mut self, test: &[Step], counts: bool, pool: &[Rc<Row>]) -> Result<(), End> {
        let (Some(first), Some(last)) = (test.first(), test.last()) else { return Ok(()) };
        let mut ways = vec![last.row.clone()];
        ways.extend(self.rows.neighbours(&last.row, NEIGHBOURS, &mut self.random));
        let others = pool.sample(&mut self.random, WAYS - ways.len());
        ways.extend(others.filter_map(|row| self.rows.after(&first.row, row)));
        let with = |more: &dyn Fn(Step) -> Test, scans| {
            ways.iter().map(|row| [test, &more(Step { row: row.clone(), scans })].concat()).collect_vec()
        };
        for hold in self.holds() {
            self.keep_best(&with(&|step| vec![step], hold))?;
        }
        let limits = &self.timing.counts;
        let limit = |most| limits.iter().rfind(|&&count| count <= most).map(|&count| count as usize);
        let repeat =
            |steps: Test, times: usize| -> Test { std::iter::repeat_n(steps, times + 1).flatten().collect() };
        if let Some(times) = limit(MAX_PULSES).filter(|_| self.lacks(Event::Limit)) {
            let back = Step { row: last.row.clone(), scans: 1 };
            self.keep_best(&with(&|step| repeat(vec![step, back.clone()], times), 1))?;
            // The last row may be the one that loads or resets the counter.
            let pulses = |row: &Rc<Row>| {
                let other = self.rows.neighbours(row, 1, &mut self.random).pop()?;
                let pulse = [row.clone(), other].map(|row| Step { row, scans: 1 });
                Some([test, &repeat(pulse.into(), times)].concat())
            };
            let tests = ways.iter().cycle().take(WAYS).filter_map(pulses).collect_vec();
            self.keep_best(&tests)?;
        }
        if let Some(times) = limit(MAX_REPEATS).filter(|_| counts && self.lacks(Event::Limit)) {
            self.keep_best(&with(&|step| repeat([&[step], test].concat(), times), 1))?;
        }
        Ok(())
    }

    /// Keeps the test that shows most, for as long as one shows anything new.
    fn keep_best(&mut self, tests: &[Test]) -> Result<(), End> {
        let mut shown = self.shown(tests, &self.missing.clone())?;
        while let Some(best) = shown.iter().position_min_by_key(|events| Reverse(events.len()))
            && !shown[best].is_empty()
        {
            let new = std::mem::take(&mut shown[best]);
            let firsts = self.first_scans(&tests[best], &new)?;
            for (end, events) in ends(&firsts, &self.events).into_iter().into_group_map().into_iter().sorted()
            {
                self.queue(cut(&tests[best], end, &[]), &events);
            }
            self.kept.extend(firsts.iter().map(|first| first.1).max().map(|end| cut(&tests[best], end, &[])));
            for events in shown.iter_mut().chain([&mut self.missing]) {
                events.retain(|event| new.binary_search(event).is_err());
            }
        }
        Ok(())
    }

    /// Drops the tests that others make needless, and ends a step wherever there is something to check.
    fn trim(&mut self, tests: &mut Vec<Test>, mut wanted: Vec<usize>) -> Result<(), End> {
        tests.sort_by_key(|test| scans(test));
        let shown = self.shown(tests, &wanted)?;
        let mut holders = shown.iter().flatten().counts();
        for (index, events) in shown.iter().enumerate().rev() {
            if events.iter().all(|event| holders[event] > 1) {
                events.iter().for_each(|event| *holders.entry(event).or_default() -= 1);
                tests.remove(index);
            }
        }
        let timers = self.events.kinds.iter().positions(|&kind| kind == Event::Timer).collect_vec();
        for test in tests {
            let firsts =
                self.first_scans(test, &wanted.iter().merge(&timers).dedup().copied().collect_vec())?;
            let new = firsts.iter().filter(|first| wanted.binary_search(&first.0).is_ok());
            let end = new.map(|first| first.1).max().unwrap_or(scans(test));
            *test = cut(test, end, &ends(&firsts, &self.events).iter().map(|end| end.0).collect_vec());
            wanted.retain(|event| firsts.binary_search_by_key(event, |first| first.0).is_err());
        }
        Ok(())
    }

    /// For each test, which of the `wanted` events it shows. One that fails shows none.
    fn shown(&mut self, tests: &[Test], wanted: &[usize]) -> Result<Vec<Vec<usize>>, End> {
        if wanted.is_empty() {
            return Ok(vec![Vec::new(); tests.len()]);
        }
        let events = |outcome: &Outcome| {
            let seen =
                (0..).zip(wanted).filter(|it| outcome.failure.is_none() && outcome.seen.probes.has(it.0));
            seen.map(|it| *it.1).collect()
        };
        Ok(self.simulate(&self.events.probed(wanted), tests)?.iter().map(events).collect())
    }

    /// The `wanted` events that a test shows, each with the scan in which it first does, from 1.
    fn first_scans(&mut self, test: &Test, wanted: &[usize]) -> Result<Vec<(usize, u64)>, End> {
        let program = self.events.clocked(wanted);
        let outcomes = self.simulate(&program, std::slice::from_ref(test))?;
        let first =
            |(output, &event)| match outcomes[0].value(&program, outcomes[0].steps.checked_sub(1)?, output) {
                Value::Time(time) if time < i64::MAX => Some((event, (time / self.cycle) as u64 + 1)),
                _ => None,
            };
        Ok(wanted.iter().enumerate().filter_map(first).collect())
    }

    fn simulate(&mut self, program: &Program, tests: &[Test]) -> Result<Vec<Outcome>, End> {
        let inputs = &self.rows.inputs;
        let cells = tests.iter().map(Vec::len).sum::<usize>() * (inputs.len() + program.outputs.len());
        let set_up = cells / CELLS_PER_INSTRUCTION + 8 * program.slots.len();
        let longest = tests.iter().map(|test| scans(test)).max().unwrap_or(0);
        self.effort = self.effort.checked_sub(set_up as u64).ok_or(End::Effort)?;
        longest.checked_mul(self.cycle as u64).filter(|&time| time < 1 << 62).ok_or(End::Effort)?;
        let _memory = self.budget.reserve(cells as u64 * 18).map_err(End::Stop)?;
        let mut plan = Plan::new(program, self.cycle);
        for test in tests {
            plan.start_test();
            for (index, Step { row, scans }) in test.iter().enumerate() {
                // A given row has no levels, and says for itself which cells are empty.
                let is_later = index > 0 && !row.levels.is_empty();
                let cells = row.cells.iter().zip(inputs);
                plan.add_step(
                    *scans,
                    cells.map(|(cell, it)| cell.as_ref().filter(|_| !(is_later && it.is_set_once))),
                );
            }
        }
        let size = program.code.len() as u64 + 1;
        let mut scans = self.effort / size;
        let outcomes = sim::run_within(&plan, self.budget, &mut scans).map_err(End::Stop)?;
        self.effort = scans * size;
        if scans == 0 { Err(End::Effort) } else { Ok(outcomes) }
    }
}

/// The scans after which there is something to check, with the event. For a timer, the scan before is one too.
fn ends(firsts: &[(usize, u64)], events: &Events) -> Vec<(u64, usize)> {
    let before = firsts.iter().filter(|first| events.kinds[first.0] == Event::Timer && first.1 > 1);
    firsts
        .iter()
        .map(|&(event, scan)| (scan, event))
        .chain(before.map(|&(event, scan)| (scan - 1, event)))
        .collect()
}

/// The first `end` scans of a test, with a step ending after each of `breaks`.
fn cut(test: &[Step], end: u64, breaks: &[u64]) -> Test {
    let (mut steps, mut done, mut step_end) = (Vec::new(), 0, 0);
    for step in test {
        step_end += step.scans;
        for until in breaks.iter().copied().sorted().take_while(|&scan| scan < step_end).chain([step_end]) {
            let until = until.min(end);
            if until > done {
                steps.push(Step { row: step.row.clone(), scans: until - done });
                done = until;
            }
        }
    }
    steps
}
