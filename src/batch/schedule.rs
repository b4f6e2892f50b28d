//! Does the jobs of a work list that have no result yet, and stores each result as it comes.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::folder::{Folder, Record};
use super::list::{Job, Task, WorkList};
use super::pool::{End, Halt, Order, Pool, Reply, Request, Worker};
use super::study;
use super::walk::Roots;
use crate::diagnostic::{Code, Diagnostic};
use crate::report::batch::{Attempt, Message, Options, Row, State};

/// A job of this folder's shard, and how far it has got.
pub struct Entry<'a> {
    /// In the work list.
    pub index: usize,
    pub job: &'a Job,
    pub row: Row,
    pub is_done: bool,
    /// Whether this run has worked on it.
    pub is_new: bool,
}

impl<'a> Entry<'a> {
    fn find(index: usize, job: &'a Job, options: &Options, folder: &Folder) -> Self {
        let (row, is_done) = match job.task().map(|task| Record::find(folder.root(), task)) {
            None => (job.row(), true),
            Some(None) => (unfinished(job.row()), false),
            Some(Some(record)) => {
                let is_done = record.is_done(options);
                (record.row, is_done)
            }
        };
        Self { index, job, row, is_done, is_new: false }
    }

    pub fn renew(&mut self, record: Record, options: &Options) {
        (self.is_done, self.is_new, self.row) = (record.is_done(options), true, record.row);
    }
}

pub fn survey<'a>(list: &'a WorkList, folder: &Folder) -> Vec<Entry<'a>> {
    let jobs: Vec<_> = list.own_jobs().collect();
    jobs.into_par_iter().map(|(index, job)| Entry::find(index, job, &list.options, folder)).collect()
}

pub struct Runner<'a> {
    pub folder: &'a Folder,
    pub roots: &'a Roots,
    pub pool: &'a Pool<'a>,
}

impl Runner<'_> {
    pub fn run(&self, entries: &mut [Entry]) -> Result<(), Halt> {
        let open: Vec<_> = entries.iter_mut().filter(|entry| !entry.is_done).map(Mutex::new).collect();
        self.pool.run("testing", &open, |worker, entry| {
            let mut entry = entry.lock().unwrap_or_else(PoisonError::into_inner);
            let Some(task) = entry.job.task() else { return Ok(()) };
            let done = self.carry_out(worker, &mut entry, task);
            let Err(Halt::Failed(error)) = &done else { return done };
            // A path that cannot be written costs one job. On a full disk the next would fail too.
            worker.dismiss();
            entry.row.mark(State::BadInput, Message::placeless(error));
            let has_room = || self.folder.write_cache("probe.json", &entry.row).is_ok();
            if error.code == Code::CannotWrite && has_room() { Ok(()) } else { done }
        })
    }

    fn carry_out(&self, worker: &mut Worker, entry: &mut Entry, task: &Task) -> Result<(), Halt> {
        let (options, job, draft) = (self.pool.options, entry.job, self.folder.draft());
        let mut record = self.resumed(job, task);
        let mut row = record.row.clone();
        worker.ask(&Request::Job(Box::new(Order {
            path: self.roots.path(&job.file),
            libraries: task.libraries.iter().map(|name| self.roots.path(name)).collect(),
            task: task.clone(),
            row: row.clone(),
            draft: draft.clone(),
        })))?;
        loop {
            let (drafts, is_last) = match worker.reply()? {
                Ok(Reply::Progress { row: reported, drafts, is_last }) => {
                    row = *reported;
                    for message in row.message.iter_mut().chain(&mut row.first_findings) {
                        task.libraries.iter().for_each(|name| self.roots.respell(name, message));
                    }
                    (drafts, is_last)
                }
                Ok(Reply::Outlined(_)) => continue,
                Err(end) => {
                    cut_short(&mut row, &end, options);
                    (Vec::new(), true)
                }
            };
            if options.study {
                worker.restart_clock();
            }
            record.row = if is_last { row.clone() } else { unfinished(row.clone()) };
            record.is_final = is_last && !is_by_chance(&row);
            if let Some(name) = job.inputs().find(|name| self.roots.has_changed(name)) {
                let error =
                    Diagnostic::error(Code::ChangedInput, format!("`{name}` changed while the batch ran"));
                record.row.mark(State::BadInput, Message::placeless(&error.help("run it again")));
                (record.fingerprint, record.is_final) = (String::new(), false);
            }
            self.folder.commit(&task.path, &mut record, &draft, &drafts)?;
            entry.renew(record.clone(), options);
            if is_last {
                // What it has freed may not be back with the system.
                if row.limit.is_some() {
                    worker.dismiss();
                }
                return Ok(());
            }
        }
    }

    /// A study keeps the strengths that are done.
    fn resumed(&self, job: &Job, task: &Task) -> Record {
        let (fingerprint, time_limit_ms) =
            (task.fingerprint.clone(), self.pool.options.program_time_limit_ms);
        let mut record = Record { fingerprint, time_limit_ms, row: job.row(), ..Record::default() };
        if let Some(old) = task.algorithm.as_ref().and_then(|_| Record::find(self.folder.root(), task)) {
            record.row.attempts = old.row.attempts.into_iter().filter(|it| it.done.is_some()).collect();
            record.files = old.files;
        }
        record
    }
}

fn unfinished(mut row: Row) -> Row {
    let note = Diagnostic::note(Code::OutOfBudget, "this is not done yet")
        .help("run its `batch` again, which carries on");
    row.mark(State::Unfinished, Message::placeless(&note));
    row
}

fn cut_short(row: &mut Row, end: &End, options: &Options) {
    let (state, message) = end.verdict(options);
    row.mark(state, message);
    if let End::Limit(limit) = end {
        row.limit = Some(*limit);
    }
    let next = study::strengths(row, options).nth(row.attempts.len());
    row.attempts.extend(next.map(|strength| Attempt { strength, done: None }));
}

/// Whether its end may lie with the machine, and not with the program.
fn is_by_chance(row: &Row) -> bool {
    let is_about_files =
        |it: &Message| [Code::CannotWrite, Code::CannotRead].iter().any(|code| it.code == code.to_string());
    row.status == State::Crashed || row.message.as_ref().is_some_and(is_about_files)
}
