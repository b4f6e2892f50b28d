//! `--log` and its flags: a rig's log in the place of the simulator's outputs.

use std::path::PathBuf;

use super::limits::{Limits, with_progress};
use super::session::Session;
use super::summary::Summary;
use super::words::count;
use crate::budget::Budget;
use crate::diagnostic::{Code, Diagnostic};
use crate::harness::{Subject, Verdict};
use crate::iec::{self, format_duration};
use crate::report::log::{self as report, Log};
use crate::report::run::{Run, Test, Totals};
use crate::rig::format::TimeUnit;
use crate::rig::log::{self, Case, Findings, Options};
use crate::rig::{Map, Setup};
use crate::run::Job;
use crate::suite::Suite;

#[derive(clap::Args)]
#[command(next_help_heading = "A rig's log")]
pub struct LogFlags {
    /// Go by this log of a rig: a CSV or VCD file, or a folder with one for each test
    #[arg(long, value_name = "PATH")]
    log: Option<PathBuf>,
    /// The signal map that the suite was exported with
    #[arg(long, value_name = "FILE", requires = "log")]
    map: Option<PathBuf>,
    /// How far a change may be from its time [default: under half a cycle, or the rig's `settle`]
    #[arg(long, value_name = "TIME", requires = "log", value_parser = parse_allowance)]
    jitter: Option<i64>,
    /// How late all outputs may be [default: a quarter of a cycle, or the rig's `settle`]
    #[arg(long, value_name = "TIME", requires = "log", value_parser = parse_allowance)]
    latency: Option<i64>,
    /// Of a CSV log's times [default: its heading's, else ms for `timestamp`, else s]
    #[arg(long, value_enum, ignore_case = true, value_name = "UNIT", requires = "log")]
    time_unit: Option<TimeUnit>,
    /// The suite was exported with `--exact`: judge the checks at timer edges too
    #[arg(long, requires = "log")]
    exact: bool,
}

/// The verdicts of a log.
pub type Verdicts = (Vec<Test>, Totals, Log);

impl LogFlags {
    /// `None` without `--log`.
    pub fn judge(
        &self,
        job: &Job,
        suite: &Suite,
        limits: &Limits,
        budget: &Budget,
        session: &mut Session,
    ) -> Result<Option<Verdicts>, Vec<Diagnostic>> {
        let Some(path) = &self.log else { return Ok(None) };
        let setup = Setup::new(job, suite)?;
        let findings = self.findings(&setup, path, limits, budget, session)?;
        let (tests, totals) = report::verdicts(&setup, &findings, &session.sources);
        if totals.unchecked == totals.tests {
            let error =
                Diagnostic::error(Code::NothingChecked, "this suite checks nothing that the rig can show");
            return Err(error.help("`plctest export` lists the checks that are dropped, and why").into());
        }
        if job.watch.is_some() {
            let warning =
                Diagnostic::warning(Code::IgnoredOption, "the model's properties are not judged from a log");
            session.diagnostics.push(warning.help("`run` without `--log` judges them on the simulator"));
        }
        Ok(Some((tests, totals, Log::new(path.display().to_string(), &findings))))
    }

    /// The suite on which the simulator shows what the log does. A note says which it is.
    pub fn follow(
        &self,
        subject: &Subject,
        mut suite: Suite,
        limits: &Limits,
        budget: &Budget,
        session: &mut Session,
    ) -> Result<Suite, Vec<Diagnostic>> {
        let Some(path) = &self.log else { return Ok(suite) };
        let job = Job::new(subject, &mut suite, None, &mut Vec::new())?;
        let setup = Setup::new(&job, &suite)?;
        let findings = self.findings(&setup, path, limits, budget, session)?;
        let doubtful = findings.tests.iter().filter(|test| test.verdict == Verdict::Inconclusive);
        if let Some(doubt) = doubtful.clone().find_map(|test| test.doubt.as_ref()) {
            let message = format!(
                "the log leaves {} inconclusive; in the first, {doubt}",
                count(doubtful.count(), "test")
            );
            let problem = Diagnostic::warning(Code::BadLog, message).help("`run --log` lists them");
            if findings.case() == Case::Unknown {
                return Err(problem.with_severity(crate::diagnostic::Severity::Error).into());
            }
            session.diagnostics.push(problem);
        }
        let Some(difference) = findings.first_difference() else {
            let message = "the rig agrees with the simulator, so any failure is in the logic or in the suite";
            session.diagnostics.push(Diagnostic::note(Code::BadLog, message));
            return Ok(suite);
        };
        let note = Diagnostic::note(
            Code::Contradicted,
            format!("in test `{}`, {difference}", difference.test),
        )
        .help("the rig's values are taken as the expected ones, to show where its program and this one part");
        session.diagnostics.push(note);
        Ok(findings.observed(&setup))
    }

    fn findings(
        &self,
        setup: &Setup,
        path: &std::path::Path,
        limits: &Limits,
        budget: &Budget,
        session: &mut Session,
    ) -> Result<Findings, Vec<Diagnostic>> {
        let Session { sources, diagnostics, .. } = session;
        let map = self.map.as_ref().map(|path| Map::read(path, setup.subject, sources, diagnostics));
        let map = map.transpose()?.unwrap_or_default();
        let options = Options {
            jitter: self.jitter,
            latency: self.latency,
            time_unit: self.time_unit,
            is_exact: self.exact,
        };
        with_progress(budget, || log::judge(setup, &map, path, &options, budget, sources, diagnostics))
            .map_err(|why| limits.explain(why, "judging the log"))
    }
}

/// Says which case it is, and what to do next.
pub fn summarise(run: &Run, log: &Log, summary: &mut Summary) {
    let times = [log.jitter_ns + 1, log.latency_ns].map(|time| format_duration(time / 1_000 * 1_000));
    let [jitter, latency] = times;
    summary.line("log", format!("{}, with a jitter of up to {jitter} and a latency of {latency}", log.path));
    if log.dropped_cells > 0 {
        summary.line("not checked", format!("{} that `export` drops", count(log.dropped_cells, "cell")));
    }
    let next = "run `localize` and `explain` with the same arguments";
    match (&log.difference, log.case) {
        (Some(difference), _) => {
            let tests = count(log.differing_tests, "test");
            summary
                .line("rig", format!("differs from the simulator in {tests}, first in {}:", difference.test));
            summary.line("", difference);
            summary
                .line("next", format!("check the wiring, the timing and the program's version; or {next}"));
        }
        (None, Case::Agrees) if run.totals.failed > 0 => {
            summary.line("rig", "agrees with the simulator, so the logic is suspect");
            summary.line("next", next);
        }
        (None, Case::Agrees) if run.totals.inconclusive > 0 => {
            summary.line("rig", "agrees with the simulator in the tests that the log shows");
        }
        (None, Case::Agrees) => summary.line("rig", "agrees with the simulator"),
        (None, _) => summary.line("next", "check `--map`, `--time-unit`, `--cycle` and `--jitter`"),
    }
}

fn parse_allowance(text: &str) -> Result<i64, String> {
    let time = if text == "0" { Some(0) } else { iec::parse_duration(text) };
    let time = time.filter(|time| (0..=iec::DAY).contains(time));
    time.ok_or_else(|| "expected a time with its unit, such as 20ms".to_owned())
}
