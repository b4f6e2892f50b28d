//! Gives the same inputs for the same times at another cycle, and compares the outputs once they have settled.
//!
//! Any cycle rounds times in its own way. So a difference counts only if it stays when a step is a few scans
//! longer or shorter, and only for an output that has stopped changing in both runs.

use itertools::Itertools;

use super::{Oracles, judged};
use crate::budget::Stop;
use crate::check::Checked;
use crate::check::finding::{Finding, Kind};
use crate::check::hunt::scans;
use crate::derive::logic::Timing;
use crate::diagnostic::Severity;
use crate::diff::pair::simulate;
use crate::diff::search::{Bound, End};
use crate::goal::{self, Walker};
use crate::harness::Port;
use crate::iec::{Class, Value, format_duration};
use crate::ir::Program;
use crate::smt::program::{Step, Test};

/// In tenths of the program's cycle. The second does not divide round times.
const CYCLES: [i64; 2] = [5, 13];

/// A count of scans differs by more at the longer cycle, and shows at the shorter one first.
const DRIFT: f64 = 0.15;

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
    program: &'a Program,
    cycles: [i64; 2],
    /// In scans of the first cycle: how far rounding can move a change, and how long outputs get to settle.
    margin: u64,
    settling: u64,
}

/// Each output that has settled, in one run. `None` if the test did not get to its end.
type Settled = Option<Vec<Option<Value>>>;

/// The outputs that differ, with their values in both runs.
type Differences = Vec<(usize, [Value; 2])>;

impl Trial<'_> {
    /// A test ends with a long hold, and then with the looks.
    fn settled(&self, side: usize, tests: &[Test]) -> Result<Vec<Settled>, Stop> {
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
            (tests.iter().map(timed).collect_vec(), WORK / self.program.code.len().max(1) as u64);
        let outcomes = simulate(self.program, self.cycles[side], &timed, allowance, self.oracles.budget)?;
        let read = |(test, timed, outcome): (&Test, &Test, crate::sim::Outcome)| {
            let steady = |output: usize| {
                let mut values =
                    (test.len()..timed.len()).map(|step| outcome.value(self.program, step, output));
                values.next().filter(|first| values.all(|value| value == *first))
            };
            (outcome.steps == timed.len()).then(|| (0..self.program.outputs.len()).map(steady).collect())
        };
        Ok(itertools::izip!(tests, &timed, outcomes).map(read).collect())
    }

    /// `None` for a test that could not be judged.
    fn differences(&self, tests: &[Test]) -> Result<Vec<Option<Differences>>, Stop> {
        let tolerances = &self.oracles.bench.tolerances;
        let of_test = |(own, other): (Settled, Settled)| {
            let values = own?
                .into_iter()
                .zip(other?)
                .enumerate()
                .filter_map(|(at, (own, other))| Some((at, [own?, other?])));
            Some(values.filter(|(at, [own, other])| !tolerances.agree(*at, own, other)).collect())
        };
        Ok(self.settled(0, tests)?.into_iter().zip(self.settled(1, tests)?).map(of_test).collect())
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
        found.retain(|(at, [own, other])| {
            let values = runs
                .each_ref()
                .map(|runs| runs.iter().map(|it| it.as_ref()?[*at].as_ref()).collect::<Option<Vec<_>>>());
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

    fn shows(&self, tests: &[Test]) -> Result<Vec<Option<u64>>, Stop> {
        let judge = |(test, found): (&Test, Option<Differences>)| {
            Ok((!self.lasting(test, found.unwrap_or_default())?.is_empty()).then(|| scans(test)))
        };
        tests.iter().zip(self.differences(tests)?).map(judge).collect()
    }

    fn search(&self) -> Result<End, Stop> {
        let bench = self.oracles.bench;
        let (mut walker, mut bound) = (Walker::new(bench, &[], self.oracles.seed), Bound::default());
        for batch in 1..=BATCHES {
            let mut tests = walker.batch(&[], true);
            for (number, test) in tests.iter_mut().enumerate() {
                test.dedup_by(|step, before| batch == BATCHES && step.cells == before.cells);
                test.truncate(1 + number % MOST_STEPS);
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
                if !self.lasting(test, found)?.is_empty() {
                    return Ok(End::Parted(goal::shrink(bench, test.clone(), &|tests| self.shows(tests))?));
                }
            }
        }
        Ok(End::Bounded(bound))
    }

    fn finding(&self, test: &Test) -> Result<Finding, Stop> {
        let found = self.differences(std::slice::from_ref(test))?.pop().flatten().unwrap_or_default();
        let (values, mut test) = (self.lasting(test, found)?, test.clone());
        test.last_mut().into_iter().for_each(|last| last.scans += self.settling);
        let is_drift = self.cycles[1] > self.cycles[0] && values.iter().all(|(_, both)| are_close(both));
        let parted = self.oracles.differing(&test, self.program, values);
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
            site: output.map(|output| output.name.span),
            remark: Some("the program counts scans, or needs a time to fall on a scan"),
            witness: Some(parted.witness),
            ..Finding::new(Kind::CycleTime, Severity::Warning, output.map_or("", |it| &it.path), message)
        };
        if self.oracles.bench.inputs.iter().any(names_a_cycle) {
            finding.demote("an input seems to tell it the cycle, and both runs had the same value of that");
        }
        if is_drift {
            finding.demote("only a number drifts a little, as the rounding of times adds up");
        }
        Ok(finding)
    }
}

fn are_close(values: &[Value; 2]) -> bool {
    let [one, other] = match *values {
        [Value::Int(one), Value::Int(other)] => [one as f64, other as f64],
        [Value::Real(one), Value::Real(other)] => [one, other],
        _ => return false,
    };
    (one - other).abs() <= DRIFT * one.abs().max(other.abs())
}

fn names_a_cycle(input: &Port) -> bool {
    let name = input.path.to_ascii_lowercase();
    let is_amount =
        matches!(input.ty.base().class(), Class::Real | Class::Duration) || input.ty.base().is_integral();
    is_amount && (name == "dt" || ["cycle", "scan", "sampl", "task"].iter().any(|word| name.contains(word)))
}

impl Oracles<'_> {
    pub(super) fn cycle_time(&self, checked: &mut Checked) -> Result<(), Stop> {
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
        let mut ends = Vec::new();
        for tenths in CYCLES {
            let cycles = [cycle, (cycle.saturating_mul(tenths) / 10).max(1)];
            let trial = Trial { oracles: self, program: &program, cycles, margin, settling };
            match trial.search()? {
                End::Parted(test) => {
                    let finding = trial.finding(&test)?;
                    ends.extend(finding.witness.as_ref().map(|it| End::Parted(it.test.clone())));
                    checked.findings.push(finding);
                    break;
                }
                end => ends.push(end),
            }
        }
        checked.oracles.extend(judged("cycle-time", &ends));
        Ok(())
    }
}
