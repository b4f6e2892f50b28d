//! Gives the same inputs for the same times at another cycle, and compares the outputs once they have settled.
//!
//! Any cycle rounds times in its own way. So a difference counts only if it stays when a step is a few scans
//! longer or shorter, and only for an output that has stopped changing in both runs.

use itertools::Itertools;

use super::blame::{Blame, Blamer};
use super::pace::{Cause, Pace, Tally};
use super::{Oracles, judged};
use crate::budget::Stop;
use crate::check::Checked;
use crate::check::finding::{Finding, Kind};
use crate::check::hunt::scans;
use crate::check::modest::Modest;
use crate::derive::logic::Timing;
use crate::diagnostic::Severity;
use crate::diff::pair::simulate;
use crate::diff::search::{Bound, End};
use crate::goal::{self, Walker};
use crate::iec::{Class, Value, format_duration};
use crate::smt::program::{Step, Test};

/// In tenths of the program's cycle. The second does not divide round times.
const CYCLES: [i64; 2] = [5, 13];

/// In scans. Rounding such a time up to a scan changes it by little.
const SHORTEST_TIME: i64 = 20;

const BATCHES: usize = 3;
const RUNGS: usize = 13;
const MOST_STEPS: usize = 8;

/// Instructions times scans, for one batch at one cycle. Skipped scans are free.
const WORK: u64 = 8_000_000;

/// Each timer in a chain can add a scan to the rounding, up to this many.
const MOST_CHAINED: usize = 8;

/// The scans between the looks at a settled output, before the last. They are uneven, so that a blinker shows.
const LOOKS: [u64; 7] = [1, 1, 3, 7, 17, 41, 97];

struct Trial<'a> {
    oracles: &'a Oracles<'a>,
    pace: &'a Pace,
    blamer: &'a Blamer<'a>,
    modest: &'a Modest,
    /// The causes that have a finding. What they may explain is passed over.
    told: &'a [Cause],
    cycles: [i64; 2],
    /// In scans of the first cycle: how far rounding can move a change, and how long outputs get to settle.
    margin: u64,
    settling: u64,
}

/// How one run has ended.
struct Settled {
    /// `None` for one that still changes.
    outputs: Vec<Option<Value>>,
    tallies: Vec<Tally>,
}

struct Difference {
    output: usize,
    /// In both runs.
    values: [Value; 2],
    blame: Blame,
}

impl Difference {
    fn counts(&self) -> bool {
        self.blame.excuse.is_none()
    }
}

type Differences = Vec<Difference>;

impl Trial<'_> {
    /// A test ends with a long hold, and then with the looks. `None` for one that did not get to its end.
    fn settled(&self, side: usize, tests: &[Test]) -> Result<Vec<Option<Settled>>, Stop> {
        let program = &self.pace.program;
        let timed = |test: &Test| {
            let (mut time, mut done) = (0i128, 0);
            let mut rescaled = |scans: u64| {
                time += i128::from(scans) * i128::from(self.cycles[0]);
                let scans = ((time / i128::from(self.cycles[side])) as u64).saturating_sub(done).max(1);
                done += scans;
                scans
            };
            let mut timed =
                test.iter().map(|it| Step { scans: rescaled(it.scans), ..it.clone() }).collect_vec();
            let [first, second, third] = [self.settling, self.settling / 3, self.settling].map(rescaled);
            // At half the cycle, rescaled looks would all miss what changes in every scan.
            let holds = [first].into_iter().chain(LOOKS).chain([second, third]);
            timed.extend(holds.filter_map(|scans| Some(Step { scans, ..test.last()?.clone() })));
            timed
        };
        let (timed, allowance) =
            (tests.iter().map(timed).collect_vec(), WORK / program.code.len().max(1) as u64);
        let outcomes = simulate(program, self.cycles[side], &timed, allowance, self.oracles.budget)?;
        let read = |(test, timed, outcome): (&Test, &Test, crate::sim::Outcome)| {
            let steady = |output: usize| {
                let mut values = (test.len()..timed.len()).map(|step| outcome.value(program, step, output));
                values.next().filter(|first| values.all(|value| value == *first))
            };
            (outcome.steps == timed.len() && !test.is_empty()).then(|| Settled {
                outputs: (0..self.pace.outputs()).map(steady).collect(),
                tallies: self.pace.tallies(&outcome, timed.len() - 1),
            })
        };
        Ok(itertools::izip!(tests, &timed, outcomes).map(read).collect())
    }

    /// `None` for a test that could not be judged.
    fn differences(&self, tests: &[Test]) -> Result<Vec<Option<Differences>>, Stop> {
        let tolerances = &self.oracles.bench.tolerances;
        let of_test = |(test, own, other): (&Test, Option<Settled>, Option<Settled>)| {
            let (own, other, is_plain) = (own?, other?, self.is_plain(test));
            let differ = |(output, (first, second))| {
                let values = <[Value; 2]>::from(Option::zip(first, second)?);
                if tolerances.agree(output, &values[0], &values[1]) {
                    return None;
                }
                let causes = self.pace.causes(output, [&own.tallies, &other.tallies]);
                if causes.iter().any(|it| self.told.contains(it)) {
                    return None;
                }
                let blame = self.blamer.blame(output, &values, &causes, is_plain);
                Some(Difference { output, values, blame })
            };
            Some(own.outputs.into_iter().zip(other.outputs).enumerate().filter_map(differ).collect())
        };
        Ok(itertools::izip!(tests, self.settled(0, tests)?, self.settled(1, tests)?).map(of_test).collect())
    }

    /// The test with usual values for the inputs that have no stated range. A time of a few scans is not one,
    /// since it makes any timer go by scans.
    fn plain(&self, test: Test) -> Test {
        let (mut test, least) = (self.modest.tamed(test), self.cycles[0].saturating_mul(SHORTEST_TIME));
        for (at, cell) in test.iter_mut().flat_map(|step| step.cells.iter_mut().enumerate()) {
            if let Some(Value::Time(time)) = cell
                && self.modest.guesses(at)
                && self.oracles.bench.inputs[at].ty.base().class() == Class::Duration
            {
                *time = least.max(*time);
            }
        }
        test
    }

    fn is_plain(&self, test: &Test) -> bool {
        self.plain(test.clone()) == *test
    }

    /// Those of the differences that rounding does not explain.
    fn lasting(&self, test: &Test, mut found: Differences) -> Result<Differences, Stop> {
        if found.is_empty() || test.iter().any(|step| step.scans < self.shortest()) {
            return Ok(Vec::new());
        }
        let shifted = |(only, by): (Option<usize>, i64)| {
            let mut test = test.clone();
            let steps = test.iter_mut().enumerate().filter(|(at, _)| only.is_none_or(|only| only == *at));
            steps.for_each(|(_, step)| step.scans = step.scans.saturating_add_signed(by));
            test
        };
        let margin = self.margin as i64;
        let shifts = (0..test.len()).map(Some).chain([None]).cartesian_product([-margin, -1, 0, 1, margin]);
        let variants = shifts.map(shifted).collect_vec();
        let runs = [self.settled(0, &variants)?, self.settled(1, &variants)?];
        found.retain(|Difference { output, values: [own, other], .. }| {
            let values = runs.each_ref().map(|runs| {
                runs.iter().map(|it| it.as_ref()?.outputs[*output].as_ref()).collect::<Option<Vec<_>>>()
            });
            let [Some(owns), Some(others)] = values else { return false };
            owns.iter()
                .cartesian_product(&others)
                .all(|(first, second)| first.partial_cmp(second) == own.partial_cmp(other))
        });
        Ok(found)
    }

    /// Of a step.
    fn shortest(&self) -> u64 {
        4 * self.margin
    }

    /// Holds that grow by less than double, so that one falls short of a count of scans, and passes it at half the cycle.
    fn rung(&self, number: usize) -> u64 {
        (self.shortest() << (number / 2)) * [2, 3][number % 2] / 2
    }

    /// A shorter test with a lasting difference, of the sort that `counts` or of the other.
    fn shrunk(&self, test: &Test, counts: bool) -> Result<End, Stop> {
        let judge = |(test, found): (&Test, Option<Differences>)| {
            let found = found.into_iter().flatten().filter(|it| it.counts() == counts);
            Ok((!self.lasting(test, found.collect())?.is_empty()).then(|| scans(test)))
        };
        let shows = |tests: &[Test]| tests.iter().zip(self.differences(tests)?).map(judge).collect();
        Ok(End::Parted(goal::shrink(self.oracles.bench, test.clone(), &shows)?))
    }

    /// A difference that is only a note does not end it, since that must not hide one that counts.
    fn search(&self, wants_note: bool) -> Result<End, Stop> {
        let (bench, mut excused) = (self.oracles.bench, None);
        let (mut walker, mut bound) = (Walker::new(bench, &[], self.oracles.seed), Bound::default());
        for batch in 1..=BATCHES {
            let mut tests = walker.batch(&[], true);
            for (number, test) in tests.iter_mut().enumerate() {
                test.dedup_by(|step, before| batch == BATCHES && step.cells == before.cells);
                test.truncate(1 + number % MOST_STEPS);
                if number % 3 > 0 {
                    *test = self.plain(std::mem::take(test));
                }
                for step in test {
                    step.scans = match batch {
                        BATCHES => self.rung(number % RUNGS),
                        _ => step.scans.saturating_add(self.shortest()),
                    };
                }
            }
            tests.retain(|test| !test.is_empty());
            tests.sort_by_key(Vec::len);
            for (test, found) in tests.iter().zip(self.differences(&tests)?) {
                let Some(found) = found else { continue };
                (bound.tests, bound.steps) = (bound.tests + 1, bound.steps.max(test.len()));
                let (counting, others) = found.into_iter().partition(Difference::counts);
                if !self.lasting(test, counting)?.is_empty() {
                    return self.shrunk(test, true);
                }
                if wants_note && excused.is_none() && !self.lasting(test, others)?.is_empty() {
                    excused = Some(test.clone());
                }
            }
            if excused.is_some() && !self.pace.has_suspects(self.told) {
                break;
            }
        }
        excused.map_or(Ok(End::Bounded(bound)), |test| self.shrunk(&test, false))
    }

    fn finding(&self, test: &Test) -> Result<(Finding, Option<Cause>), Stop> {
        let found = self.differences(std::slice::from_ref(test))?.pop().flatten().unwrap_or_default();
        let (mut found, mut test) = (self.lasting(test, found)?, test.clone());
        test.last_mut().into_iter().for_each(|last| last.scans += self.settling);
        found.sort_by_key(|it| !it.counts());
        let Blame { cause, excuse } =
            found.first().map_or(Blame { cause: None, excuse: None }, |it| it.blame);
        let values = found.into_iter().map(|it| (it.output, it.values)).collect();
        let parted = self.oracles.differing(&test, &self.pace.program, values);
        let element = cause.and_then(Cause::element).map(|at| self.pace.program[at].clone());
        let [own, other] = self.cycles.map(format_duration);
        let message = format!(
            "the settled outputs depend on the cycle: at {other} in place of {own}, {}",
            parted.effect
        );
        let (subject, path) =
            (self.oracles.bench.subject, parted.outputs.first().map(|&at| &self.oracles.outputs[at]));
        let output = subject
            .outputs
            .iter()
            .find(|it| path.is_some_and(|port| port.lineage().contains(&it.path.as_str())));
        let mut finding = Finding {
            site: output.filter(|_| element.is_none()).map(|output| output.name.span),
            element,
            remark: cause.map(Cause::remark),
            witness: Some(parted.witness),
            ..Finding::new(Kind::CycleTime, Severity::Warning, output.map_or("", |it| &it.path), message)
        };
        excuse.into_iter().for_each(|why| finding.demote(why));
        Ok((finding, cause.filter(|_| excuse.is_none())))
    }
}

impl Oracles<'_> {
    pub(super) fn cycle_time(&self, modest: &Modest, checked: &mut Checked) -> Result<(), Stop> {
        let (bench, cycle) = (self.bench, self.bench.subject.cycle);
        let mut values = vec![Vec::new(); bench.inputs.len()];
        for column in &bench.allowed.columns {
            let own = column.bit.map_or_else(|| column.values.clone(), |bit| vec![Value::Int(1 << bit)]);
            column.input.into_iter().for_each(|input| values[input].extend_from_slice(&own));
        }
        let timing = Timing::of(&bench.original, cycle, &values);
        let (Ok(program), true) = (bench.subject.assuming(&bench.request), timing.has_memory) else {
            return Ok(());
        };
        let margin = 3 + timing.timers.len().min(MOST_CHAINED) as u64;
        let settling = 2 * timing.holds.iter().sum::<u64>() + 20 * margin;
        let others = CYCLES.map(|tenths| (cycle.saturating_mul(tenths) / 10).max(1));
        let pace = &Pace::new(program, others[1]);
        let blamer = &Blamer::new(self, &pace.program);
        let (mut ends, mut told, mut note) = (Vec::new(), Vec::new(), None);
        for cycles in others.map(|other| [cycle, other]) {
            // Each cause gets a finding, so that to justify one hides no other.
            while ends.iter().all(|end| !matches!(end, End::Parted(_))) || pace.has_suspects(&told) {
                let trial =
                    Trial { oracles: self, pace, blamer, modest, told: &told, cycles, margin, settling };
                let end = trial.search(note.is_none() && told.is_empty())?;
                let End::Parted(test) = &end else {
                    ends.push(end);
                    break;
                };
                let (finding, cause) = trial.finding(test)?;
                ends.extend(finding.witness.as_ref().map(|it| End::Parted(it.test.clone())));
                let Some(cause) = cause else {
                    note = Some(finding);
                    break;
                };
                checked.findings.push(finding);
                told.push(cause);
            }
        }
        checked.findings.extend(note.filter(|_| told.is_empty()));
        checked.oracles.extend(judged("cycle-time", &ends));
        Ok(())
    }
}
