//! Judges a suite by a rig's log, and says whether the rig did what the simulator does.
//!
//! Invariant: a test passes only if the log shows all its stimuli, on time, and a value for each of its checks.
//! Whatever the log leaves open makes it inconclusive.

mod align;
mod calendar;
mod clock;
mod csv;
mod follow;
mod judge;
mod recording;
mod rows;
mod timeline;
mod vcd;

use std::path::Path;

use itertools::Itertools;
use schemars::JsonSchema;
use serde::Serialize;

use super::format::TimeUnit;
use super::wiring::Wiring;
use super::{Cell, Map, Schedule, Setup};
use crate::budget::{Budget, Stop};
use crate::diagnostic::{Code, Diagnostic, Sources};
use crate::harness::{Tolerances, Verdict};
use crate::iec::Value;
use crate::model::Unresolved;
use crate::suite::{Role, Suite};
use align::{Episode, Placed};
use recording::{Probes, Reader, Recording};
use timeline::Timeline;

/// A greater latency than was allowed is looked for up to this many cycles, to help the user.
const LATENCY_SOUGHT: i64 = 5;
/// A log that is so many times longer or shorter than its tests may count in another unit.
const ODD_LENGTH: i64 = 50;
const STATE_THE_UNIT: &str = "state the unit with `--time-unit`, or in the heading, as in `time_ms`";

/// Times are in nanoseconds. `None` is the default for the cycle and the rig.
pub struct Options {
    pub jitter: Option<i64>,
    pub latency: Option<i64>,
    pub time_unit: Option<TimeUnit>,
    /// The rig kept the suite's timing, and every check counts.
    pub is_exact: bool,
}

pub struct Findings {
    /// In the order of the suite.
    pub tests: Vec<Judged>,
    pub files: usize,
    pub jitter: i64,
    /// As measured, up to what was allowed.
    pub latency: i64,
}

pub struct Judged {
    pub verdict: Verdict,
    /// Each check that the log has a value for.
    pub readings: Vec<Reading>,
    /// The checks of the suite that the rig's timing or reach leaves out.
    pub dropped: usize,
    /// Of each step, as the rig ran it. Empty if its stimuli did not arrive.
    pub holds: Vec<u64>,
    /// What keeps it from passing, if it does not fail.
    pub doubt: Option<String>,
    pub difference: Option<Difference>,
}

pub struct Reading {
    pub cell: Cell,
    /// Of its test, as the rig ran it.
    pub scan: u64,
    pub value: Value,
    pub is_met: bool,
}

/// Where the rig first departs from the simulator.
#[derive(Clone, Serialize, JsonSchema)]
pub struct Difference {
    pub test: String,
    pub file: String,
    /// On the log's own clock.
    pub time_ns: i64,
    /// Of the test, from 0, as the rig ran it.
    pub scan: u64,
    /// The rig's name for it.
    pub signal: String,
    pub variable: String,
    pub simulated: String,
    pub logged: String,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Case {
    Agrees,
    Differs,
    Unknown,
}

/// What all parts of the judging share.
struct Bench<'a> {
    setup: &'a Setup<'a>,
    probes: Probes<'a>,
    input_tolerances: Tolerances,
    /// Of the suite's tests, on the simulator.
    verdicts: Vec<Verdict>,
    /// How far a change may be from its time.
    jitter: i64,
    stated_jitter: Option<i64>,
    budget: &'a Budget,
}

/// `path` is a file, or a folder with a file for each test.
pub fn judge(
    setup: &Setup,
    map: &Map,
    path: &Path,
    options: &Options,
    budget: &Budget,
    sources: &mut Sources,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Findings, Unresolved> {
    let (cycle, exact) = (setup.cycle, Schedule::new(setup, budget)?);
    let settle = setup.rig.settle.as_ref().map_or(0, |settle| settle.value);
    let jitter = options.jitter.unwrap_or(settle.max((cycle - 1) / 2));
    let allowed = options.latency.unwrap_or(settle.max(cycle / 4));
    let wiring = Wiring::new(setup, &exact, map)?;
    warnings.extend(map.unchecked_bits(setup, &exact));
    let input_tolerances = Tolerances::new(setup.subject, &setup.inputs);
    let bench = Bench {
        setup,
        probes: Probes::new(&wiring),
        input_tolerances,
        verdicts: exact.verdicts.clone(),
        jitter,
        stated_jitter: options.jitter,
        budget,
    };
    let reader = Reader { bench: &bench, time_unit: options.time_unit, sources, warnings };
    let recordings = reader.all(path)?;
    let cold = Timeline::cold(&bench, exact, options.is_exact)?;
    let chains = || cold.iter().map(|timeline| timeline.chained(&bench)).flatten_ok().try_collect();
    let reset: Vec<Timeline> = if setup.reset.is_empty() { Vec::new() } else { chains()? };
    let placed = bench.place_all(&recordings, &reset.iter().interleave(&cold).collect_vec())?;
    warnings.extend(check_unit(&placed)?);
    let mut findings = bench.findings(&placed, allowed)?;
    if findings.case() == Case::Differs && setup.reset.is_empty() {
        // With no reset, the stimuli do not show whether the tests were chained.
        let chains: Vec<Timeline> = chains()?;
        let chained =
            bench.findings(&bench.place_all(&recordings, &chains.iter().collect_vec())?, allowed)?;
        if chained.tests.iter().all(|test| test.difference.is_none() && test.doubt.is_none()) {
            findings = chained;
        }
    }
    findings.files = recordings.iter().map(|recording| &recording.file).dedup().count();
    warnings.extend(bench.missing_signals(&placed));
    if findings.case() == Case::Differs {
        let sought = bench.latency(&placed, allowed.max(LATENCY_SOUGHT * cycle))?;
        warnings.extend((sought > allowed + jitter / 2).then(|| slow_outputs(sought)));
    }
    Ok(findings)
}

/// Times in too large a unit put what the rig did wrong after the end of its test, so they are refused. In too
/// small a unit the log ends early, which only needs explaining.
fn check_unit(placed: &[Placed]) -> Result<Option<Diagnostic>, Diagnostic> {
    let mut warning = None;
    for tests in placed.chunk_by(|one, next| std::ptr::eq(one.recording, next.recording)) {
        let recording = tests[0].recording;
        let Some(unit) = recording.assumed_unit else { continue };
        let needed = tests
            .iter()
            .fold(0, |sum: i64, it| sum.saturating_add(it.passage.span.end - it.passage.span.start));
        let lasts = recording.end - recording.start;
        let message = format!(
            "if its times are in {}, `{}` lasts {}, but its tests take {}",
            unit.symbol(),
            recording.file,
            moment(lasts),
            moment(needed)
        );
        if lasts / ODD_LENGTH > needed {
            return Err(recording.header.mark(Diagnostic::error(Code::BadLog, message).help(STATE_THE_UNIT)));
        } else if needed / ODD_LENGTH > lasts && warning.is_none() {
            warning =
                Some(recording.header.mark(Diagnostic::warning(Code::BadLog, message).help(STATE_THE_UNIT)));
        }
    }
    Ok(warning)
}

fn slow_outputs(latency: i64) -> Diagnostic {
    let time = crate::iec::format_duration(latency);
    Diagnostic::note(
        Code::BadLog,
        format!("the outputs in the log change about {time} after the simulator's"),
    )
    .help("if the rig is that slow, allow for it with `--latency`, or with `settle` under `[rig]`")
}

/// A time of the log, to the microsecond.
fn moment(time: i64) -> String {
    format!("{} s", TimeUnit::S.spell((time + 500).div_euclid(1_000) * 1_000, 3))
}

impl Judged {
    fn doubtful(doubt: String) -> Self {
        let (readings, holds) = (Vec::new(), Vec::new());
        Self {
            verdict: Verdict::Inconclusive,
            readings,
            dropped: 0,
            holds,
            doubt: Some(doubt),
            difference: None,
        }
    }

    /// Of two runs of one test, the graver counts.
    fn gravity(&self) -> (bool, bool, bool) {
        (self.verdict == Verdict::Failed, self.verdict == Verdict::Inconclusive, self.difference.is_some())
    }
}

impl Findings {
    pub fn first_difference(&self) -> Option<&Difference> {
        self.tests.iter().find_map(|test| test.difference.as_ref())
    }

    pub fn case(&self) -> Case {
        match self.first_difference() {
            Some(_) => Case::Differs,
            None if self.tests.iter().any(|test| test.doubt.is_none()) => Case::Agrees,
            None => Case::Unknown,
        }
    }

    /// The suite as the rig ran it, expecting what the rig did. The simulator fails it where the two differ.
    pub fn observed(&self, setup: &Setup) -> Suite {
        let (mut suite, binding) = (setup.suite.clone(), &setup.job.binding);
        let holds = suite.find_or_add(Role::HoldScans, "");
        for (test, judged) in binding.tests.iter().zip(&self.tests) {
            for (step, &column) in test.steps.iter().cartesian_product(&binding.output_columns) {
                suite.column_mut(column).set(step.row, "");
            }
            for (step, scans) in test.steps.iter().zip(&judged.holds) {
                suite.column_mut(holds).set(step.row, &scans.to_string());
            }
            for Reading { cell, value, .. } in &judged.readings {
                let ty = &binding.outputs[cell.output].ty;
                let text = Some(ty.format(value)).filter(|text| suite.parse(text, ty).is_ok());
                let column = suite.column_mut(binding.output_columns[cell.output]);
                column.set(test.steps[cell.step].row, &text.unwrap_or_default());
            }
        }
        suite
    }
}

impl std::fmt::Display for Difference {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { file, scan, signal, simulated, logged, .. } = self;
        let at = moment(self.time_ns);
        write!(
            f,
            "from {at} in {file} (scan {scan}), {signal} is {logged} on the rig and {simulated} on the simulator"
        )
    }
}

impl Bench<'_> {
    /// From the edge of a scan to its middle, unless the jitter is less.
    fn near(&self) -> i64 {
        self.jitter.min((self.setup.cycle - 1) / 2)
    }

    fn place_all<'a>(
        &self,
        recordings: &'a [Recording],
        timelines: &[&'a Timeline],
    ) -> Result<Vec<Placed<'a>>, Stop> {
        let episodes = recordings.iter().flat_map(|recording| Episode::all(self.setup, recording));
        episodes.map(|episode| self.align(&episode, timelines)).flatten_ok().try_collect()
    }

    fn findings(&self, placed: &[Placed], most_latency: i64) -> Result<Findings, Stop> {
        let latency = self.latency(placed, most_latency)?;
        let mut tests: Vec<Option<Judged>> = self.verdicts.iter().map(|_| None).collect();
        for passage in placed {
            self.budget.check()?;
            let (judged, known) = (self.judge(passage, latency), &mut tests[passage.passage.test]);
            *known = known.take().into_iter().chain([judged]).max_by_key(Judged::gravity);
        }
        let unseen = |verdict| match verdict {
            Verdict::Error => Judged::doubtful("on the simulator, a run-time error ends it".to_owned()),
            _ => Judged::doubtful("the log has no run of it".to_owned()),
        };
        let tests = tests.into_iter().zip(&self.verdicts);
        let tests = tests.map(|(judged, &verdict)| judged.unwrap_or_else(|| unseen(verdict))).collect();
        Ok(Findings { tests, files: 0, jitter: self.jitter, latency })
    }

    /// One warning for each signal that a test needs and its log lacks.
    fn missing_signals(&self, placed: &[Placed]) -> Vec<Diagnostic> {
        let needs = placed
            .iter()
            .flat_map(|it| it.references().map(move |reference| (it.recording, reference.signal)));
        let missing = needs.filter(|(recording, signal)| !recording.has(*signal)).unique_by(|need| need.1);
        let warn = |(recording, signal): (&Recording, usize)| {
            let name = &self.probes.signals[signal].name;
            let warning = Diagnostic::warning(
                Code::MissingColumn,
                format!("`{}` has no signal `{name}`", recording.file),
            )
            .help("no test that needs it can pass; log it, or give its name in the log with `--map`");
            recording.header.mark(warning.suggest(name, recording.others.iter().map(String::as_str)))
        };
        missing.map(warn).collect()
    }
}
