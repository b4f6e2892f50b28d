//! Flags, printing and progress, one file a command. Nothing else prints or exits.
//!
//! Invariants: results go to `-o` or stdout and all else to stderr; with `--json`, stdout holds exactly one
//! document, whatever goes wrong; and a small job starts nothing that it does not need.

mod acts;
mod batch;
mod check;
mod coverage;
mod diff;
#[cfg(test)]
mod docs;
mod evolve;
mod explain;
mod export;
pub(crate) mod generate;
pub(crate) mod goal;
pub(crate) mod input;
mod inspect;
pub(crate) mod limits;
mod localize;
mod log;
mod manual;
mod merge;
mod model;
mod mutate;
mod overwrite;
mod page;
pub(crate) mod render;
mod run;
pub(crate) mod session;
mod structure;
mod summary;
mod threshold;
mod untested;
mod update;
mod words;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::diagnostic::{Code, Diagnostic};
use crate::report::Status;
use session::Session;

/// Trees nest [`crate::syntax::MAX_NESTING`] deep. Only the pages that are used cost memory.
const STACK_BYTES: usize = 256 << 20;

/// Test suites for IEC 61131-3 PLC programs
#[derive(Parser)]
#[command(
    name = "plctest",
    version,
    max_term_width = 110,
    after_help = "\
Exit status:
  0 done   1 a finding   2 bad input or usage   3 out of time or memory   130 interrupted

Example:
  plctest generate door.xml -t 3 -o door.csv"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print one JSON document on stdout
    #[arg(long, global = true, display_order = 100)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    Inspect(inspect::Flags),
    Model(model::Flags),
    Generate(generate::Flags),
    Coverage(coverage::Flags),
    Run(run::Flags),
    Localize(localize::Flags),
    Evolve(evolve::Flags),
    Mutate(mutate::Flags),
    Explain(explain::Flags),
    Check(check::Flags),
    Diff(diff::Flags),
    Export(export::Flags),
    Batch(batch::Flags),
    Merge(merge::Flags),
    Acts(acts::Flags),
    Completions(manual::Completions),
    Man(manual::Page),
}

pub fn main() -> ExitCode {
    limits::show_progress();
    ExitCode::from(with_deep_stack(run).exit_code())
}

pub(crate) fn with_deep_stack<T: Send>(mut work: impl FnMut() -> T + Send) -> T {
    let done = std::thread::scope(|scope| {
        let builder = std::thread::Builder::new().name("plctest".into()).stack_size(STACK_BYTES);
        let worker = builder.spawn_scoped(scope, &mut work).ok()?;
        Some(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    });
    // A cap on the address space leaves the usual stack, which is enough for usual programs.
    done.unwrap_or_else(work)
}

fn run() -> Status {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) => return refuse_usage(&error),
    };
    let session = Session::new(cli.json);
    match cli.command {
        Command::Inspect(flags) => session.run(|session| inspect::run(&flags, session)),
        Command::Model(flags) => session.run(|session| model::run(&flags, session)),
        Command::Generate(flags) => session.run(|session| generate::run(&flags, session)),
        Command::Coverage(flags) => session.run(|session| coverage::run(&flags, session)),
        Command::Run(flags) => session.run(|session| run::run(&flags, session)),
        Command::Localize(flags) => session.run(|session| localize::run(&flags, session)),
        Command::Evolve(flags) => session.run(|session| evolve::run(&flags, session)),
        Command::Mutate(flags) => session.run(|session| mutate::run(&flags, session)),
        Command::Explain(flags) => session.run(|session| explain::run(&flags, session)),
        Command::Check(flags) => session.run(|session| check::run(&flags, session)),
        Command::Diff(flags) => session.run(|session| diff::run(&flags, session)),
        Command::Export(flags) => session.run(|session| export::run(&flags, session)),
        Command::Batch(flags) => session.run(|session| batch::run(&flags, session)),
        Command::Merge(flags) => session.run(|session| merge::run(&flags, session)),
        Command::Acts(flags) => session.run(|session| acts::run(&flags, session)),
        Command::Completions(flags) => session.run(|session| manual::completions(&flags, session)),
        Command::Man(flags) => session.run(|session| manual::page(&flags, session)),
    }
}

/// Also prints the help and the version, which clap hands over as errors.
fn refuse_usage(error: &clap::Error) -> Status {
    if error.use_stderr() && std::env::args_os().any(|argument| argument == "--json") {
        let text = error.to_string();
        let message = text.split("\n\n").next().unwrap_or(&text).trim_start_matches("error: ");
        let message = message.split_whitespace().collect::<Vec<_>>().join(" ");
        let error = Diagnostic::error(Code::BadOption, message).help("`plctest help` lists the options");
        return Session::new(true).run::<()>(|_| Err(error.into()));
    }
    error.print().ok();
    if error.use_stderr() { Status::BadInput } else { Status::Ok }
}
