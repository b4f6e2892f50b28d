//! `plctest export`: a suite as the files of a rig.

use std::path::{Path, PathBuf};
use std::time::Duration;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::input::{self, InputFlags};
use super::limits::{Limits, with_progress};
use super::session::{Finished, Outcome, Session};
use super::summary::Summary;
use super::words::{self, count, number};
use crate::budget::Budget;
use crate::diagnostic::{Code, Diagnostic};
use crate::files;
use crate::harness::Verdict;
use crate::model::{Site, Unresolved};
use crate::report::Status;
use crate::report::export::{self as report, Check, Export};
use crate::report::overrides::Overrides;
use crate::rig::format::{Dialect, File, Format, TimeUnit};
use crate::rig::{self, Map, Schedule, Setup};
use crate::run::Job;
use crate::suite::Suite;

/// Lines of checks that were moved, and of those that were dropped. The JSON has them all.
const CHECKS_SHOWN: usize = 200;
const NAMES_SHOWN: usize = 20;

/// Write a suite in the format of a rig or a test framework
#[derive(clap::Args)]
#[command(
    mut_args = InputFlags::only_programs,
    after_help = "Example:\n  plctest export door.xml door.csv --format veristand --map signals.csv -o rig"
)]
pub struct Flags {
    #[command(flatten)]
    input: InputFlags,
    /// A CSV file with expected values
    suite: PathBuf,
    /// The rig or framework to write for
    #[arg(long, value_enum, ignore_case = true)]
    format: Format,
    /// The folder to write to, or the file if there is only one [default: stdout]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// A table (CSV or xlsx) with the rig's name and scale for each variable
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    /// Write all tests as one run, with the model's reset steps between them
    #[arg(long)]
    chain: bool,
    /// Keep the suite's timing to the scan, for a target that runs in simulated time
    #[arg(long)]
    exact: bool,
    /// Do not work out the mutation score of what is written
    #[arg(long)]
    no_score: bool,
    /// For csv: one character, or `tab` [default: `,`, or `;` with a decimal comma]
    #[arg(long, value_name = "CHAR", value_parser = parse_delimiter)]
    delimiter: Option<u8>,
    /// For csv: `point` or `comma` [default: point]
    #[arg(long, value_name = "MARK", value_parser = parse_mark)]
    decimal_mark: Option<char>,
    /// For csv [default: s]
    #[arg(long, value_enum, ignore_case = true, value_name = "UNIT")]
    time_unit: Option<TimeUnit>,
    #[command(flatten)]
    limits: Limits,
}

pub fn run(flags: &Flags, session: &mut Session) -> Outcome<Export> {
    let (budget, dialect) = (flags.limits.start(), flags.dialect()?);
    let (program, _program_memory) = flags.input.load_to_run(&flags.limits, &budget, session)?;
    if let Some(assumed) = program.assumed_cycle() {
        let error =
            Diagnostic::error(assumed.code, "no task gives this POU a cycle, and a rig's times need one");
        return Err(error.help("state it with `--cycle 100ms`, or in the model").into());
    }
    let subject = &program.subject;
    let file = files::read(&flags.suite, &mut session.sources)?;
    let _suite_memory = flags.limits.book_input(&budget, input::suite_bytes(&file))?;
    let names = subject.inputs.iter().map(String::as_str).collect_vec();
    let mut suite = Suite::read(&file, &names, &mut session.diagnostics)?;
    let new_job = if flags.format.judges() { Job::new } else { Job::maybe_without_cells };
    let job = new_job(subject, &mut suite, None, &mut session.diagnostics)?;
    let map = flags
        .map
        .as_ref()
        .map(|path| Map::read(path, subject, &mut session.sources, &mut session.diagnostics));
    let (map, setup) = (map.transpose()?.unwrap_or_default(), Setup::new(&job, &suite)?);
    session.warn();

    let explain = |why| flags.limits.explain(why, "timing the tests for the rig");
    let schedule = with_progress(&budget, || flags.schedule(&setup, &budget)).map_err(explain)?;
    let survivors =
        flags.chain.then(|| with_progress(&budget, || rig::surviving_state(&setup, &schedule, &budget)));
    let survivors = survivors.transpose().map_err(|stop| explain(stop.into()))?.unwrap_or_default();
    let mut report = Export {
        input: flags.input.input.display().to_string(),
        pou: program.name.to_string(),
        suite: flags.suite.display().to_string(),
        cycle: program.cycle,
        overrides: Overrides::new(&subject.settings),
        format: flags.format,
        chained: flags.chain,
        files: Vec::new(),
        tests: schedule.tests(),
        scans: schedule.scans(),
        checked_cells: schedule.checks(),
        filled_between_checks: flags.format.fills_between_checks() && schedule.checks() > 0,
        lengthened_steps: schedule.lengthened,
        moved: (schedule.moved.iter())
            .map(|&(cell, to_scan, hold_scans)| report::Moved {
                check: Check::new(&setup, cell, &session.sources),
                to_scan,
                hold_scans,
            })
            .collect(),
        dropped: (schedule.dropped.iter())
            .map(|it| report::Dropped {
                check: Check::new(&setup, it.cell, &session.sources),
                reason: it.reason,
            })
            .collect(),
        surviving_state: (survivors.into_iter())
            .map(|(variable, test)| report::Survivor { variable, test: job.binding.tests[test].id.clone() })
            .collect(),
        mutation: None,
        stopped: None,
    };
    session.diagnostics.extend(warnings(&setup, &schedule, &report));
    session.diagnostics.extend(map.unchecked_bits(&setup, &schedule));
    if let Some(first) = report.dropped.first().filter(|_| report.checked_cells == 0) {
        let message =
            format!("the rig could make none of the checks; for {}, {}", first.check, first.reason.words());
        let help = "have `generate` make a suite with this model, or keep the timing with `--exact`";
        return Err(Diagnostic::error(Code::NothingChecked, message).help(help).into());
    }
    let files = with_progress(&budget, || flags.format.render(&setup, &schedule, &map, dialect, &budget));
    report.files = flags.write(files.map_err(explain)?, &setup, session)?;
    session.diagnostics.extend(flags.output.as_ref().and_then(|folder| leftovers(folder, &setup, &report)));
    session.warn();
    if !flags.no_score && report.checked_cells > 0 {
        let score = with_progress(&budget, || rig::score(&setup, &schedule, &map, &budget));
        (report.mutation, report.stopped) = (score.ok(), score.err());
    }
    let status = report.stopped.map_or(Status::Ok, Status::from);
    Ok(Finished { status, summary: flags.summary(&report), report })
}

fn warnings(setup: &Setup, schedule: &Schedule, report: &Export) -> Vec<Diagnostic> {
    let failing = schedule.verdicts.iter().positions(|it| matches!(it, Verdict::Failed | Verdict::Error));
    let failing = failing.collect_vec();
    let fails = failing.first().map(|&first| {
        let message = format!("the program fails {} on the simulator", count(failing.len(), "test"));
        let help =
            "the expected values are written as they are, up to any run-time error; `plctest run` shows why";
        let row = setup.suite.row_span(setup.job.binding.tests[first].steps[0].row);
        Site(row).mark(Diagnostic::warning(Code::Contradicted, message).help(help))
    });
    let state = (!report.surviving_state.is_empty()).then(|| {
        let names =
            words::some(report.surviving_state.iter().map(|it| format!("`{}`", it.variable)), NAMES_SHOWN);
        let warning = Diagnostic::warning(Code::SurvivingState, format!("state survives the reset: {names}"))
            .help(
                "checks that depend on it are dropped; extend `[[rig.reset]]`, or write a file for each test",
            );
        setup.rig.reset.first().map_or(Site(None), |step| step.site).mark(warning)
    });
    let delay = (report.format == Format::Veristand && setup.rig.settle.is_none()).then(|| {
        let message =
            "the model gives no settling time, so each value is expected half a cycle after it is due";
        Diagnostic::note(Code::BeyondRig, message)
            .help("few rigs are that quick; state `settle` under `[rig]`")
    });
    let bare = (report.checked_cells + report.dropped.len() == 0).then(|| {
        Diagnostic::warning(
            Code::NothingChecked,
            "this suite has no expected values, so only stimuli are written",
        )
        .help("`plctest run --record FILE` adds the program's outputs")
    });
    let properties = setup.job.watch.is_some().then(|| {
        Diagnostic::note(Code::IgnoredOption, "the model's properties are not exported")
            .help("`plctest run` judges them on the simulator")
    });
    [fails, state, delay, bare, properties].into_iter().flatten().collect()
}

/// A rig that runs the whole folder would run the tests of an earlier export too.
fn leftovers(folder: &Path, setup: &Setup, report: &Export) -> Option<Diagnostic> {
    let first_part =
        |path: &str| Some(folder.join(Path::new(path).strip_prefix(folder).ok()?.iter().next()?));
    let written: FxHashSet<PathBuf> = report.files.iter().filter_map(|file| first_part(&file.path)).collect();
    let (prefix, extension) = (format!("{}_", setup.pou_name()), first_part(&report.files.first()?.path)?);
    let paths = folder.read_dir().ok()?.flatten().map(|entry| entry.path());
    let others = paths.filter(|path| !written.contains(path) && path.extension() == extension.extension());
    let names = others.filter_map(|path| Some(path.file_name()?.to_str()?.to_owned()));
    let names =
        names.filter(|name| name.trim_start_matches("Run_").starts_with(&prefix)).sorted().collect_vec();
    (!names.is_empty()).then(|| {
        let message = format!(
            "`{}` also holds {}, not from this export",
            folder.display(),
            words::some(names, NAMES_SHOWN)
        );
        Diagnostic::warning(Code::LeftoverFile, message).help("remove what the rig should no longer run")
    })
}

impl Flags {
    /// Also refuses the flags that the format has no use for.
    fn dialect(&self) -> Result<Dialect, Diagnostic> {
        let is_other = self.format != Format::Csv;
        let unused = [
            ("--delimiter", self.delimiter.is_some() && is_other),
            ("--decimal-mark", self.decimal_mark.is_some() && is_other),
            ("--time-unit", self.time_unit.is_some() && is_other),
            ("--map", self.map.is_some() && self.format.is_code()),
        ];
        let refusal =
            |message: String, help: &str| Err(Diagnostic::error(Code::BadOption, message).help(help));
        if let Some((flag, _)) = unused.into_iter().find(|flag| flag.1) {
            let message = format!("`--format {}` has no use for `{flag}`", words::name_of(self.format));
            return refusal(message, "leave it out, or use `--format csv`");
        }
        if self.format == Format::SimulinkXlsx && self.output.is_none() {
            return refusal("a workbook cannot be printed".to_owned(), "name a file with `-o`");
        }
        let has_decimal_comma = self.decimal_mark == Some(',');
        let delimiter = self.delimiter.unwrap_or(if has_decimal_comma { b';' } else { b',' });
        if has_decimal_comma && delimiter == b',' {
            return refusal(
                "the comma cannot part both cells and decimals".to_owned(),
                "use `--delimiter ';'`",
            );
        }
        Ok(Dialect { delimiter, has_decimal_comma, time_unit: self.time_unit.unwrap_or_default() })
    }

    fn schedule(&self, setup: &Setup, budget: &Budget) -> Result<Schedule, Unresolved> {
        let mut schedule = Schedule::new(setup, budget)?;
        if !self.exact {
            schedule.retime(setup, budget)?;
        }
        if self.chain { schedule.chained(setup, budget) } else { Ok(schedule) }
    }

    /// No file is written unless all may be.
    fn write(
        &self,
        files: Vec<File>,
        setup: &Setup,
        session: &Session,
    ) -> Result<Vec<report::File>, Diagnostic> {
        let entry = |file: &File, path: String, content| {
            let tests = file.tests.iter().map(|&test| setup.job.binding.tests[test].id.clone()).collect();
            report::File { path, tests, content }
        };
        let Some(output) = &self.output else {
            let text = |file: &File| String::from_utf8_lossy(&file.bytes).into_owned();
            session.print(|| match &files[..] {
                [only] => text(only),
                _ => files.iter().map(|file| format!("==> {} <==\n{}", file.name, text(file))).join("\n"),
            })?;
            return Ok(files.iter().map(|file| entry(file, file.name.clone(), Some(text(file)))).collect());
        };
        let paths = paths(output, &files)?;
        for (file, path) in files.iter().zip(&paths).filter(|(_, path)| path.exists()) {
            session.check_place(Some(path))?;
            super::overwrite::check_for_export(path, &file.bytes)?;
        }
        for (file, path) in files.iter().zip(&paths) {
            path.parent().map_or(Ok(()), files::make_folder)?;
            files::write(path, |out| out.write_all(&file.bytes))?;
        }
        Ok(files
            .iter()
            .zip(paths)
            .map(|(file, path)| entry(file, path.display().to_string(), None))
            .collect())
    }

    fn summary(&self, report: &Export) -> String {
        let destination =
            self.output.as_ref().map_or(String::new(), |path| format!(" to {}", path.display()));
        let (tests, files) = (count(report.tests, "test"), count(report.files.len(), "file"));
        let mut headline = format!("Wrote {tests} in {files}{destination}");
        if let Some(stop) = report.stopped {
            headline += &format!("; {} came before the mutation score", self.limits.describe(stop));
        }
        let mut summary = Summary::new(headline);
        summary.line("POU", &report.pou);
        summary.cycle(report.cycle);
        summary.overrides(&report.overrides);
        let time = Duration::from_nanos(report.cycle.nanoseconds.unsigned_abs() * report.scans);
        let start =
            if report.chained { "as one run from a cold start" } else { "each test from a cold start" };
        summary.line("rig time", format!("{}, {start}", humantime::format_duration(time)));
        let (kept, moved, dropped) =
            (number(report.checked_cells), number(report.moved.len()), number(report.dropped.len()));
        summary.line(
            "checks",
            format!("{kept} kept, {moved} of them moved clear of a timer edge; {dropped} dropped"),
        );
        if report.filled_between_checks {
            summary
                .line("between", "the simulator's values are expected, since the format has no empty cell");
        }
        if report.lengthened_steps > 0 {
            summary.line(
                "lengthened",
                format!("{}, to the rig's hold and settling time", count(report.lengthened_steps, "step")),
            );
        }
        if let Some(score) = report.mutation {
            let (killed, mutants) = (number(score.killed), count(score.mutants, "mutant"));
            let share = words::share(score.killed as u128, score.mutants as u128);
            let (before, lost) = (number(score.killed_by_suite), number(score.lost));
            summary.line(
                "kills",
                format!(
                    "{killed} of {mutants} ({share}); the suite kills {before}, of which {lost} are lost"
                ),
            );
            summary.line("", "the total includes equivalent mutants, which `mutate` leaves out");
        }
        let moved = report.moved.iter().map(|it| {
            (&it.check, format!("to scan {}, in a step of {}", it.to_scan, count(it.hold_scans, "scan")))
        });
        let dropped = report.dropped.iter().map(|it| (&it.check, format!("since {}", it.reason.words())));
        for (label, lines) in [("moved", by_step(moved)), ("dropped", by_step(dropped))] {
            let hidden = lines.len().saturating_sub(CHECKS_SHOWN);
            let more = (hidden > 0).then(|| format!("and {} more; `--json` lists them all", number(hidden)));
            summary.lines(label, lines.into_iter().take(CHECKS_SHOWN).chain(more));
        }
        summary.lines("on the rig", advice(self.format));
        summary.to_string()
    }
}

/// One line for the checks of a step that share their fate.
fn by_step<'a>(checks: impl Iterator<Item = (&'a Check, String)>) -> Vec<String> {
    let steps = checks.chunk_by(|(check, fate)| (check.moment.row, fate.clone()));
    let lines = steps.into_iter().map(|((_, fate), checks)| {
        let name = |(at, (check, _)): (usize, (&Check, _))| match at {
            0 => check.to_string(),
            _ => check.variable.clone(),
        };
        format!("{}, {fate}", checks.enumerate().map(name).join(", "))
    });
    lines.collect()
}

/// Without it a failure would go unseen.
fn advice(format: Format) -> Option<&'static str> {
    match format {
        Format::Veristand => {
            Some("set the calling step to Boolean evaluation; its default, AlwaysPass, hides failures")
        }
        Format::Canoe => Some(
            "the files hold stimuli only, and replay in a loop; log the run, and judge it with `run --log`",
        ),
        _ => None,
    }
}

/// `output` is a folder, unless it is named like the files.
fn paths(output: &Path, files: &[File]) -> Result<Vec<PathBuf>, Diagnostic> {
    let is_named_alike = |file: &File| {
        let extensions = output.extension().zip(Path::new(&file.name).extension());
        extensions.is_some_and(|(one, other)| one.eq_ignore_ascii_case(other))
    };
    match files {
        _ if output.is_dir() || !(output.exists() || files.iter().any(is_named_alike)) => {
            Ok(files.iter().map(|file| output.join(&file.name)).collect())
        }
        [_] => Ok(vec![output.to_owned()]),
        _ => {
            let message =
                format!("`{}` names one file, but this export has {}", output.display(), number(files.len()));
            Err(Diagnostic::error(Code::BadOption, message)
                .help("name a folder; `--chain` joins the tests into one run"))
        }
    }
}

fn parse_delimiter(text: &str) -> Result<u8, String> {
    match text.as_bytes() {
        b"tab" | b"\\t" | b"\t" => Ok(b'\t'),
        &[byte] if b",;|: ".contains(&byte) => Ok(byte),
        _ => Err("expected `,`, `;`, `|`, `:`, a space or `tab`".to_owned()),
    }
}

fn parse_mark(text: &str) -> Result<char, String> {
    match text {
        "point" | "." => Ok('.'),
        "comma" | "," => Ok(','),
        _ => Err("expected `point` or `comma`".to_owned()),
    }
}
