//! `plctest run`: simulates a suite and judges it.

use std::path::PathBuf;
use std::sync::Arc;

use itertools::Itertools;

use super::input::{self, InputFlags};
use super::limits::{Limits, with_progress};
use super::log::{self, LogFlags};
use super::overwrite::SuiteTarget;
use super::page::{Basis, Material, PageFlag, resolved};
use super::session::{Finished, Outcome, Session};
use super::summary::Summary;
use super::words::{self, count, number};
use crate::diagnostic::{Code, Diagnostic, SourceFile};
use crate::files;
use crate::harness::Verdict;
use crate::report::overrides::Overrides;
use crate::report::page::Page;
use crate::report::run::{Judge, Run, Test};
use crate::report::{Status, junit, requirements, vcd};
use crate::run::{Fill, Job, Waves};
use crate::suite::{self, Suite};

/// On a terminal. A file and the JSON have them all.
const TESTS_SHOWN: usize = 50;
const FAILURES_SHOWN: usize = 10;

/// Simulate a suite, and check its expected values
#[derive(clap::Args)]
#[command(
    mut_args = InputFlags::only_programs,
    after_help = "Example:\n  plctest run door.xml door.csv --junit door-junit.xml"
)]
pub struct Flags {
    #[command(flatten)]
    input: InputFlags,
    /// A CSV file with one row for each step of a test
    suite: PathBuf,
    /// Run only the test with this id; may be repeated
    #[arg(long, value_name = "ID", conflicts_with_all = ["record", "log", "html"])]
    test: Vec<String>,
    /// Write the suite again, with the program's outputs as its expected values
    #[arg(long, value_name = "FILE", conflicts_with = "log")]
    record: Option<PathBuf>,
    /// Write the verdicts as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Write the inputs and outputs of every scan, for a waveform viewer
    #[arg(long, value_name = "FILE", conflicts_with = "log")]
    vcd: Option<PathBuf>,
    /// Where to write all failures as text [default: the first ones to stdout]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    page: PageFlag,
    #[command(flatten)]
    log: LogFlags,
    #[command(flatten)]
    limits: Limits,
}

pub fn run(flags: &Flags, session: &mut Session) -> Outcome<Run> {
    let budget = flags.limits.start();
    let (program, _program_memory) = flags.input.load_to_run(&flags.limits, &budget, session)?;
    let subject = &program.subject;
    let target = SuiteTarget::check(flags.record.as_deref(), Some(&flags.suite), session)?;
    let file = flags.open_suite(session)?;
    flags.page.check(&[&flags.record, &flags.junit, &flags.vcd, &flags.output], session)?;
    let _suite_memory = flags.limits.book_input(&budget, input::suite_bytes(&file))?;
    let names = subject.inputs.iter().map(String::as_str).collect_vec();
    let mut suite = Suite::read(&file, &names, &mut session.diagnostics)?;
    let fill = flags.record.as_ref().map(|_| Fill::Unreviewed);
    let stated = &subject.settings.requirements;
    let new_job = if stated.properties.is_empty() { Job::new } else { Job::maybe_without_cells };
    let mut job = new_job(subject, &mut suite, fill, &mut session.diagnostics)?;
    flags.choose(&mut job.binding.tests)?;
    let waves = flags.vcd.as_ref().map(|_| Waves::new(&job)).transpose()?;
    session.diagnostics.extend(program.assumed_cycle());
    session.warn();

    let (outcomes, stop) = with_progress(&budget, || job.simulate(&budget));
    let (tests, totals, cut_short, log) =
        match flags.log.judge(&job, &suite, &flags.limits, &budget, session)? {
            Some((tests, totals, log)) => (tests, totals, None, Some(log)),
            None => {
                let judge = Judge { job: &job, suite: &suite, sources: &session.sources };
                let (tests, totals, cut_short) = judge.all(&outcomes, &budget);
                (tests, totals, cut_short, None)
            }
        };
    // The log and its map are inputs too.
    flags.page.check(&[], session)?;
    [&flags.junit, &flags.output].iter().try_for_each(|path| session.check_output(path.as_deref()))?;
    session.diagnostics.extend(requirements::broken_assumptions(stated, &tests));
    if fill.is_none() && totals.unchecked == totals.tests {
        let help =
            "no condition of a property arises in it either; write expected values, or use `--record FILE`";
        return Err(crate::run::nothing_checked(&suite).help(help).into());
    }
    let mut report = Run {
        input: flags.input.input.display().to_string(),
        pou: program.name.to_string(),
        suite: flags.suite.display().to_string(),
        cycle: program.cycle,
        overrides: Overrides::new(&subject.settings),
        totals,
        tests,
        recorded: None,
        log,
        stopped: stop.or(cut_short),
    };
    if let Some(path) = &flags.record {
        report.recorded = Some(job.record(&outcomes, &mut suite));
        target.admit(&suite)?;
        files::write(path, |out| suite.write(out))?;
    }
    drop(outcomes);
    if let Some(path) = &flags.junit {
        files::write(path, |out| junit::write(&report, out))?;
    }
    let mut waves_stop = None;
    if let Some((path, waves)) = flags.vcd.as_ref().zip(waves) {
        with_progress(&budget, || {
            files::write(path, |out| vcd::write(&report, &waves, &budget, out).map(|stop| waves_stop = stop))
        })?;
        report.stopped = report.stopped.or(waves_stop);
    }
    match &flags.output {
        Some(path) => {
            files::write(path, |out| out.write_all(text(&report, usize::MAX, usize::MAX).as_bytes()))?
        }
        None => session.print(|| text(&report, TESTS_SHOWN, FAILURES_SHOWN))?,
    }
    let (basis, limits) = (Basis::Program(&program, &flags.input), &flags.limits);
    let material = Material { command: "run", basis, suite: &suite, limits, budget: &budget };
    flags.page.write(material, session, |page| Page { run: Some(&report), ..page })?;
    let status = match report.stopped {
        Some(stop) => stop.into(),
        None if report.totals.failed + report.totals.errors + report.totals.inconclusive > 0 => {
            Status::Finding
        }
        None => Status::Ok,
    };
    Ok(Finished { status, summary: flags.summary(&report, waves_stop.is_some()), report })
}

/// Of the test that `--test` names.
pub fn position_of(id: &str, tests: &[suite::Test]) -> Result<usize, Diagnostic> {
    let ids = || tests.iter().map(|test| test.id.as_str());
    ids().position(|own| own == id).ok_or_else(|| {
        let help = match tests {
            [] => "the suite has no rows".to_owned(),
            _ => format!("its tests are {}", words::some(ids(), 10)),
        };
        Diagnostic::error(Code::BadOption, format!("the suite has no test `{id}`"))
            .help(help)
            .suggest(id, ids())
    })
}

impl Flags {
    /// Keeps the tests that `--test` names, if it names any.
    fn choose(&self, tests: &mut Vec<suite::Test>) -> Result<(), Diagnostic> {
        self.test.iter().try_for_each(|id| position_of(id, tests).map(drop))?;
        tests.retain(|test| self.test.is_empty() || self.test.contains(&test.id));
        Ok(())
    }

    /// Also checks where the reports go.
    fn open_suite(&self, session: &mut Session) -> Result<Arc<SourceFile>, Diagnostic> {
        let file = files::read(&self.suite, &mut session.sources)?;
        let reports = [&self.junit, &self.vcd, &self.output];
        reports.iter().try_for_each(|path| session.check_output(path.as_deref()))?;
        let targets = reports.into_iter().chain([&self.record]).flatten();
        let files = targets.filter(|path| path.is_file() || !path.exists());
        if let Some(path) = files.duplicates_by(|path| resolved(path)).next() {
            let message = format!("two results would be written to `{}`", path.display());
            return Err(Diagnostic::error(Code::BadOption, message).help("give each a file of its own"));
        }
        Ok(file)
    }

    fn summary(&self, report: &Run, waves_end_early: bool) -> String {
        let totals = &report.totals;
        let recording = report.recorded.zip(self.record.as_ref());
        let verdicts = [
            (totals.passed, "passed"),
            (totals.failed, "failed"),
            (totals.errors, "ended by a run-time error"),
            (totals.unchecked, if recording.is_some() { "recorded" } else { "with nothing to check" }),
            (totals.not_run, "not run"),
            (totals.inconclusive, "inconclusive"),
        ];
        let verdicts = verdicts.iter().filter(|(tests, _)| *tests > 0);
        let verdicts = verdicts.map(|(tests, verdict)| format!("{} {verdict}", number(tests))).join(", ");
        let mut headline =
            count(totals.tests, "test") + if verdicts.is_empty() { "" } else { ": " } + &verdicts;
        if let Some(stop) = report.stopped {
            headline = format!("Stopped by {}; {headline}", self.limits.describe(stop));
        }
        let mut summary = Summary::new(headline);
        summary.line("POU", &report.pou);
        summary.cycle(report.cycle);
        summary.overrides(&report.overrides);
        summary.line(if report.log.is_some() { "aligned" } else { "simulated" }, count(totals.scans, "scan"));
        match totals.failed_cells {
            0 if totals.checked_cells == 0 => {}
            0 => summary.line("checked", count(totals.checked_cells, "cell")),
            failed => summary.line(
                "checked",
                format!("{}, {} failed", count(totals.checked_cells, "cell"), number(failed)),
            ),
        }
        summary.properties(&totals.properties);
        report.log.iter().for_each(|log| log::summarise(report, log, &mut summary));
        if let Some((recorded, path)) = recording {
            summary.recorded(&recorded, &format!(" to {}", path.display()));
        }
        if let Some(path) = self.vcd.as_ref().filter(|_| waves_end_early) {
            summary.line("waves", format!("{} ends before the tests do", path.display()));
        }
        summary.to_string()
    }
}

/// The tests that did not pass for a fault of the program or of a log.
fn text(report: &Run, most_tests: usize, most_failures: usize) -> String {
    let more = |hidden: usize, noun| format!("and {}; `-o FILE` lists them all", count(hidden, noun));
    let describe = |test: &Test| {
        let failures = test.failures.iter().take(most_failures).map(ToString::to_string);
        let hidden = test.failures.len().saturating_sub(most_failures);
        let lines = failures
            .chain((hidden > 0).then(|| more(hidden, "more failure")))
            .chain(test.broken_properties.iter().map(ToString::to_string))
            .chain(test.error.as_ref().map(ToString::to_string))
            .chain(test.reason.clone());
        let verdict = match test.verdict {
            Verdict::Error => "ERROR",
            Verdict::Inconclusive => "INCONCLUSIVE",
            _ => "FAILED",
        };
        format!("{verdict} {}\n  {}\n", test.id, lines.format("\n  "))
    };
    let mut failed = report
        .tests
        .iter()
        .filter(|test| matches!(test.verdict, Verdict::Failed | Verdict::Error | Verdict::Inconclusive));
    let text = failed.by_ref().take(most_tests).map(describe).join("");
    match failed.count() {
        0 => text,
        hidden => format!("{text}{}\n", more(hidden, "more failed test")),
    }
}
