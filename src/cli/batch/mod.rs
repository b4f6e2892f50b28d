//! `plctest batch`: a model, a suite, coverage and a report for every POU under a folder.

mod child;
pub mod finish;
mod job;
mod settings;

use std::io;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use itertools::Itertools;

use super::limits::{Limits, with_progress};
use super::session::{self, Finished, Outcome, Session};
use super::words::{count, number};
use crate::batch::folder::Folder;
use crate::batch::list::{Job, Tools, Work, WorkList};
use crate::batch::plan::{Planner, SETTINGS};
use crate::batch::pool::{Halt, Pool};
use crate::batch::schedule::{self, Runner};
use crate::batch::summary;
use crate::batch::walk::Roots;
use crate::budget::Budget;
use crate::diagnostic::{Code, Diagnostic};
use crate::report::Status;
use crate::report::batch::{Batch, Options, Shard, State, ThisRun};
use settings::Settings;

/// Between two lines of progress in a log.
const LOG_INTERVAL: Duration = Duration::from_secs(10);

/// Give every POU under a folder a model, a suite, coverage and a report
#[derive(clap::Args)]
#[command(
    about = "Give every POU under a folder a model, a suite, coverage and a report",
    override_usage = "plctest batch [OPTIONS] <DIR> --output <OUT>",
    after_help = "\
The same command again does only what is missing or has changed.

Example:
  plctest batch train -o results
  plctest batch train -o part-2 --shard 2/3
  plctest batch train -o study --study --program-time-limit 10m --time-limit 12h"
)]
pub struct Flags {
    /// The folder of the programs
    #[arg(required = true)]
    dir: Option<PathBuf>,
    /// The folder for the results, which is made if need be
    #[arg(short, long, value_name = "OUT", required = true)]
    output: Option<PathBuf>,
    /// A file of options, whose keys are the names of these flags [default: DIR/plctest.toml]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    #[command(flatten)]
    settings: Settings,
    /// Do only part K of N of the work list, from 1; `plctest merge` joins the parts
    #[arg(long, value_name = "K/N", value_parser = parse_shard, help_heading = "Many machines")]
    shard: Option<Shard>,
    /// Write the work list, and do none of it
    #[arg(long, help_heading = "Many machines")]
    plan: bool,
    /// Do the work list that OUT holds, with its options; DIR needs only the files of the shard
    #[arg(long, conflicts_with_all = ["plan", "config"], help_heading = "Many machines")]
    planned: bool,
    /// Stop as on Ctrl-C once stdin is closed, so that a job ends with the scheduler's worker that started it
    #[arg(long, help_heading = "Many machines")]
    end_with_stdin: bool,
    /// Be a child of a batch.
    #[arg(long, hide = true, exclusive = true)]
    child: bool,
}

pub fn run(flags: &Flags, session: &mut Session) -> Outcome<Batch> {
    let Some((dir, out)) = flags.dir.as_deref().zip(flags.output.as_deref()) else { child::serve() };
    let mut roots = Roots::new(dir)?;
    let settings = flags.settings(dir, session)?;
    let limits = settings.limits();
    let budget = limits.start();
    if flags.end_with_stdin {
        let budget = budget.clone();
        std::thread::spawn(move || {
            io::copy(&mut io::stdin(), &mut io::sink()).ok();
            budget.interrupt();
        });
    }
    refuse_nesting(dir, out)?;
    let (mut list, folder) = match flags.planned {
        true => stored_list(out, flags.shard, &mut roots, &limits)?,
        false => new_list(&settings, out, &mut roots, &budget)?,
    };
    list.shard = flags.shard.or(list.shard);
    folder.adopt(&list)?;
    session.diagnostics.extend(unused_stubs(&list));

    let mut entries = schedule::survey(&list, &folder);
    let mut halt = None;
    if !flags.plan {
        let pool = pool(&roots, &list.options, &limits, &budget);
        let runner = Runner { folder: &folder, roots: &roots, pool: &pool };
        halt = watch(&budget, || runner.run(&mut entries)).err();
    }
    session.diagnostics.extend(folder.warnings());
    let libraries = roots.libraries.iter().map(|path| path.display().to_string()).collect();
    let this_run = ThisRun { libraries, ..finish::account(&entries, &limits) };
    let rows = summary::rows(entries);
    let report = summary::report(list, rows);
    let (stop, error) = match halt {
        Some(Halt::Stopped(stop)) => (Some(stop), None),
        Some(Halt::Failed(error)) => (None, Some(error)),
        None => (None, None),
    };
    if flags.plan {
        let (jobs, open) = (count(report.programs.len(), "job"), number(this_run.to_do.len()));
        let summary = format!("Wrote the work list to {}: {jobs}, {open} to do\n", out.display());
        return Ok(Finished {
            status: Status::Ok,
            summary,
            report: Batch { this_run: Some(this_run), ..report },
        });
    }
    finish::Ending { folder: &folder, out, limits: &limits, stop, error, this_run }.finish(report, session)
}

impl Flags {
    fn settings(&self, dir: &Path, session: &mut Session) -> Result<Settings, Diagnostic> {
        if self.planned && self.settings.bears_on_results() {
            let error =
                Diagnostic::error(Code::BadOption, "`--planned` takes its options from the work list");
            return Err(
                error.help("give only `--shard`, `--jobs`, `--time-limit` and `--memory-limit` with it")
            );
        }
        let usual = Some(dir.join(SETTINGS)).filter(|path| !self.planned && path.symlink_metadata().is_ok());
        let stored = self.config.clone().or(usual).map(|path| Settings::read(&path, session)).transpose()?;
        Ok(self.settings.clone().over(stored.unwrap_or_default()))
    }
}

fn unused_stubs(list: &WorkList) -> impl Iterator<Item = Diagnostic> {
    let is_used = |stub| list.jobs.iter().filter_map(Job::task).any(|task| task.stubs.contains(stub));
    list.options.stubs.iter().filter(move |stub| !is_used(stub)).map(|stub| {
        Diagnostic::warning(Code::IgnoredOption, format!("no POU uses `{stub}`, so it is not stubbed"))
            .help("give `--stub` the name of a block type or function, not that of an instance")
    })
}

fn refuse_nesting(dir: &Path, out: &Path) -> Result<(), Diagnostic> {
    match dir.canonicalize().ok().zip(out.canonicalize().ok()) {
        Some((dir, real)) if dir == real || dir.starts_with(real.join("programs")) => {
            let message = format!("`{}` holds the programs, so it cannot take the results", out.display());
            Err(Diagnostic::error(Code::BadFolder, message)
                .help("name a folder beside them, or one among them"))
        }
        _ => Ok(()),
    }
}

fn new_list(
    settings: &Settings,
    out: &Path,
    roots: &mut Roots,
    budget: &Budget,
) -> Result<(WorkList, Folder), Diagnostic> {
    let (options, limits) = (settings.options()?, settings.limits());
    let no_program = |roots: &Roots| {
        Diagnostic::error(Code::NotAProgram, format!("`{}` holds no POU to test", roots.folder.display()))
            .help("name a folder with PLCopen XML exports or `.st` files in it")
    };
    let found = roots.walk(&settings.lib, &settings.exclude)?;
    if found.programs.is_empty() && found.unreadable.is_empty() {
        return Err(no_program(roots));
    }
    let folder = Folder::open(out)?;
    folder.remove_summaries();
    let pool = pool(roots, &options, &limits, budget);
    let planner = Planner { roots, folder: &folder, options: &options, exclude: &settings.exclude };
    let list = watch(budget, || planner.plan(found, &pool)).map_err(|halt| match halt {
        Halt::Stopped(stop) => {
            limits.stopped(stop, "making the work list").help("the same command carries on")
        }
        Halt::Failed(error) => error,
    })?;
    let is_skipped = |job: &Job| matches!(job.work, Work::Settled { status: State::Skipped, .. });
    if list.jobs.iter().all(is_skipped) { Err(no_program(roots)) } else { Ok((list, folder)) }
}

fn stored_list(
    out: &Path,
    shard: Option<Shard>,
    roots: &mut Roots,
    limits: &Limits,
) -> Result<(WorkList, Folder), Diagnostic> {
    let mut list = WorkList::read(out)?;
    list.shard = shard.or(list.shard);
    let refusal = |code, message, help| Err(Diagnostic::error(code, message).help(help));
    if list.tools != Tools::here() {
        let message = format!("the work list is from {}, but this is {}", list.tools, Tools::here());
        return refusal(Code::DifferentShards, message, "install the same versions on every machine");
    }
    if list.options.program_memory_limit > limits.memory_limit {
        let message = "the work list gives one POU more memory than `--memory-limit`".to_owned();
        return refusal(Code::BadOption, message, "raise `--memory-limit`");
    }
    for name in list.own_jobs().flat_map(|(_, job)| job.inputs()).unique() {
        if list.inputs.get(name) != Some(&roots.digest(name)?) {
            let message = format!("`{name}` is not the file that the work list was made from");
            return refusal(Code::ChangedInput, message, "copy it again, or make a new list");
        }
    }
    let folder = Folder::open(out)?;
    folder.remove_summaries();
    Ok((list, folder))
}

/// Each child has the same memory however many there are, so that results do not depend on `--jobs`.
fn pool<'a>(roots: &Roots, options: &'a Options, limits: &Limits, budget: &'a Budget) -> Pool<'a> {
    let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let jobs = limits.jobs.map_or(cores, NonZeroUsize::get);
    let fitting = limits.memory_limit / options.program_memory_limit.max(1);
    Pool {
        arguments: &["batch", "--child"],
        directory: roots.folder.clone(),
        options,
        processes: jobs.min(usize::try_from(fitting).unwrap_or(usize::MAX)).max(1),
        threads: jobs.min(cores),
        budget,
    }
}

/// Shows progress as a bar on a terminal, and elsewhere as a line now and then.
pub fn watch<T>(budget: &Budget, work: impl FnOnce() -> T) -> T {
    if session::stderr_is_terminal() {
        return with_progress(budget, work);
    }
    std::thread::scope(|scope| {
        let (_working, ended) = mpsc::channel::<()>();
        scope.spawn(move || {
            while ended.recv_timeout(LOG_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                let progress = budget.progress();
                session::tell(&format!(
                    "{}: {} of {}\n",
                    progress.stage,
                    number(progress.done),
                    number(progress.total)
                ));
            }
        });
        work()
    })
}

fn parse_shard(text: &str) -> Result<Shard, String> {
    let numbers = text.split_once('/').and_then(|(index, count)| index.parse().ok().zip(count.parse().ok()));
    let shard = numbers.map(|(index, count)| Shard { index, count });
    shard
        .filter(|it| (1..=it.count).contains(&it.index))
        .ok_or("expected K/N with K from 1 to N, such as 2/3".into())
}
