//! `plctest merge`: the folders of shards to one batch folder.

use std::path::PathBuf;

use super::batch::finish::{self, Ending};
use super::batch::watch;
use super::limits::Limits;
use super::session::{Outcome, Session};
use crate::batch::folder::Folder;
use crate::batch::merge::Parts;
use crate::batch::{schedule, summary};
use crate::report::batch::Batch;

/// Join the shards of a batch into one folder
#[derive(clap::Args)]
#[command(after_help = "Example:\n  plctest merge part-1 part-2 part-3 -o results")]
pub struct Flags {
    /// The folders that `plctest batch --shard` wrote
    #[arg(value_name = "DIR", required = true)]
    parts: Vec<PathBuf>,
    /// The folder for all results, which is made if need be; it may be one of the parts
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    #[command(flatten)]
    limits: Limits,
}

pub fn run(flags: &Flags, session: &mut Session) -> Outcome<Batch> {
    let budget = flags.limits.start();
    let parts = Parts::read(&flags.parts[0], &flags.parts[1..])?;
    let folder = Folder::open(&flags.output)?;
    folder.remove_summaries();
    folder.adopt(&parts.list)?;
    let mut entries = schedule::survey(&parts.list, &folder);
    watch(&budget, || parts.copy(&mut entries, &folder, &budget))?;
    session.diagnostics.extend(folder.warnings());
    let (error, this_run) = (parts.missing(&entries), finish::account(&entries, &flags.limits));
    let stop = budget.check().err().filter(|_| !this_run.to_do.is_empty());
    let rows = summary::rows(entries);
    let ending = Ending { folder: &folder, out: &flags.output, limits: &flags.limits, stop, error, this_run };
    ending.finish(summary::report(parts.list, rows), session)
}
