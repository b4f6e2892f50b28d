//! Child processes that each do one job at a time, so that a panic, a failed allocation or a hang costs one job.
//!
//! They talk in lines of JSON. Invariant: a child ends when its stdin does, so none outlives this process.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use bytesize::ByteSize;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::plan::Outlined;
use crate::budget::{Budget, Stop};
use crate::diagnostic::{Code, Diagnostic};
use crate::report::batch::{Limit, Message, Options, Row, State};

const POLL: Duration = Duration::from_millis(50);
/// How long a child may take, once its time is up, to hand over what it has.
const GRACE: Duration = Duration::from_secs(3);
/// Of what a child that fails has printed.
const LAST_WORDS_BYTES: u64 = 4096;

/// Paths are from the folder of the programs, in which the child runs.
#[derive(Serialize, Deserialize)]
pub enum Request {
    Outline { path: PathBuf },
    Job(Box<Order>),
}

#[derive(Serialize, Deserialize)]
pub struct Order {
    pub path: PathBuf,
    pub libraries: Vec<PathBuf>,
    pub task: super::list::Task,
    /// What is known so far.
    pub row: Row,
    /// Each result is written here, with its suffix.
    pub draft: PathBuf,
}

/// What a child is told first.
#[derive(Serialize, Deserialize)]
pub struct Briefing {
    pub options: Options,
    pub threads: usize,
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    Outlined(Outlined),
    /// With the suffixes of the new drafts.
    Progress {
        row: Box<Row>,
        drafts: Vec<String>,
        is_last: bool,
    },
}

/// What ends the whole batch.
#[derive(Debug)]
pub enum Halt {
    Stopped(Stop),
    Failed(Diagnostic),
}

/// What ends one child.
pub enum End {
    Limit(Limit),
    Crashed(String),
}

pub struct Pool<'a> {
    /// The arguments that make this program a child.
    pub arguments: &'a [&'a str],
    pub directory: PathBuf,
    pub options: &'a Options,
    pub processes: usize,
    /// For all children together.
    pub threads: usize,
    pub budget: &'a Budget,
}

pub struct Worker<'a> {
    pool: &'a Pool<'a>,
    threads: usize,
    process: Option<Process>,
    since: Instant,
    /// Set when another worker has ended the batch.
    halted: &'a AtomicBool,
}

struct Process {
    child: Child,
    lines: Receiver<String>,
    last_words: Option<JoinHandle<String>>,
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

impl From<Diagnostic> for Halt {
    fn from(error: Diagnostic) -> Self {
        Self::Failed(error)
    }
}

impl End {
    pub fn verdict(&self, options: &Options) -> (State, Message) {
        let stopped = |limit: String, flag| {
            let error = Diagnostic::error(Code::OutOfBudget, format!("stopped by its {limit}"));
            (State::OutOfBudget, error.help(format!("raise `{flag}`, or simplify the model")))
        };
        let (state, error) = match self {
            Self::Limit(Limit::Time) => {
                let time = humantime::format_duration(Duration::from_millis(options.program_time_limit_ms));
                stopped(format!("time limit of {time}"), "--program-time-limit")
            }
            Self::Limit(Limit::Memory) => stopped(
                format!("memory limit of {}", ByteSize(options.program_memory_limit)),
                "--program-memory-limit",
            ),
            Self::Crashed(how) => {
                let error = Diagnostic::error(Code::Crashed, format!("its process ended: {how}"));
                (State::Crashed, error.help("the next run tries it again; a panic is a bug in plctest"))
            }
        };
        (state, Message::placeless(&error))
    }
}

impl Pool<'_> {
    /// Gives each item to the next free worker, until all are done or one halts.
    pub fn run<T: Sync>(
        &self,
        stage: &'static str,
        items: &[T],
        work: impl Fn(&mut Worker, &T) -> Result<(), Halt> + Sync,
    ) -> Result<(), Halt> {
        let workers = self.processes.min(items.len());
        let (next, done, halted) = (AtomicUsize::new(0), AtomicUsize::new(0), AtomicBool::new(false));
        self.budget.report(stage, 0, items.len() as u64);
        let serve = || {
            let threads = (self.threads / workers).max(1);
            let mut worker =
                Worker { pool: self, threads, process: None, since: Instant::now(), halted: &halted };
            while let Some(item) = items.get(next.fetch_add(1, Relaxed)) {
                worker.check()?;
                work(&mut worker, item).inspect_err(|_| halted.store(true, Relaxed))?;
                self.budget.report(stage, done.fetch_add(1, Relaxed) as u64 + 1, items.len() as u64);
            }
            Ok(())
        };
        let halts = thread::scope(|scope| {
            let threads = (0..workers).map(|_| scope.spawn(serve)).collect_vec();
            let ends =
                threads.into_iter().map(|it| it.join().unwrap_or_else(|it| std::panic::resume_unwind(it)));
            ends.filter_map(Result::err).collect_vec()
        });
        halts.into_iter().max_by_key(|halt| matches!(halt, Halt::Failed(_))).map_or(Ok(()), Err)
    }
}

impl Worker<'_> {
    /// Starts the clock of the job. If the child has ended, [`Self::reply`] tells.
    pub fn ask(&mut self, request: &Request) -> Result<(), Halt> {
        let failed =
            |error: io::Error| Diagnostic::error(Code::Crashed, format!("cannot start a job: {error}"));
        let process = match &mut self.process {
            Some(process) => process,
            none => {
                let process = none.insert(Process::start(self.pool).map_err(failed)?);
                process
                    .send(&Briefing { options: self.pool.options.clone(), threads: self.threads })
                    .map_err(failed)?;
                process
            }
        };
        process.send(request).map_err(failed)?;
        self.restart_clock();
        Ok(())
    }

    pub fn restart_clock(&mut self) {
        self.since = Instant::now();
    }

    pub fn reply(&mut self) -> Result<Result<Reply, End>, Halt> {
        let options = self.pool.options;
        let time = Duration::from_millis(options.program_time_limit_ms).saturating_add(GRACE);
        let end = loop {
            self.check()?;
            let Some(process) = &mut self.process else { break End::Crashed("it has no job".to_owned()) };
            match process.lines.recv_timeout(POLL).map(|line| serde_json::from_str(&line)) {
                Ok(Ok(reply)) => return Ok(Ok(reply)),
                Ok(Err(_)) | Err(RecvTimeoutError::Disconnected) => break process.autopsy(),
                Err(_) if self.since.elapsed() > time => break End::Limit(Limit::Time),
                // Work books its memory first. This is for what does not, such as the solver.
                Err(_) if process.own_bytes() > Some(options.program_memory_limit) => {
                    break End::Limit(Limit::Memory);
                }
                Err(_) => {}
            }
        };
        self.dismiss();
        Ok(Err(end))
    }

    /// The next job gets a new child.
    pub fn dismiss(&mut self) {
        self.process = None;
    }

    fn check(&self) -> Result<(), Stop> {
        self.pool.budget.check()?;
        if self.halted.load(Relaxed) { Err(Stop::Interrupted) } else { Ok(()) }
    }
}

impl Process {
    fn start(pool: &Pool) -> io::Result<Self> {
        let mut command = Command::new(std::env::current_exe()?);
        command.args(pool.arguments).current_dir(&pool.directory);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        // Ctrl-C is for the parent alone: Z3 would take it as a cue to give up, and the suite would differ.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        #[cfg(windows)]
        std::os::windows::process::CommandExt::creation_flags(&mut command, 0x200); // CREATE_NEW_PROCESS_GROUP
        let mut child = command.spawn()?;
        let pipes = child.stdout.take().zip(child.stderr.take());
        let (sender, lines) = mpsc::channel();
        let mut process = Self { child, lines, last_words: None };
        let (stdout, mut stderr) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
        let forward =
            move || BufReader::new(stdout).lines().map_while(Result::ok).try_for_each(|it| sender.send(it));
        thread::Builder::new().spawn(forward)?;
        process.last_words = Some(thread::Builder::new().spawn(move || {
            let mut bytes = Vec::new();
            stderr.by_ref().take(LAST_WORDS_BYTES).read_to_end(&mut bytes).ok();
            io::copy(&mut stderr, &mut io::sink()).ok();
            String::from_utf8_lossy(&bytes).into_owned()
        })?);
        Ok(process)
    }

    fn send(&mut self, message: &impl Serialize) -> io::Result<()> {
        let line = serde_json::to_string(message)? + "\n";
        self.child.stdin.iter_mut().for_each(|stdin| _ = stdin.write_all(line.as_bytes()));
        Ok(())
    }

    fn autopsy(&mut self) -> End {
        self.child.kill().ok();
        let status = self.child.wait().map_or_else(|error| error.to_string(), |status| status.to_string());
        let words = self.last_words.take().and_then(|words| words.join().ok()).unwrap_or_default();
        let words =
            words.lines().filter(|line| !line.is_empty() && !line.starts_with("note: ")).take(2).join(" ");
        End::Crashed(if words.is_empty() { status } else { words })
    }

    /// Its resident memory without the code that all share, where the system tells.
    fn own_bytes(&self) -> Option<u64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).ok()?;
        let kibibytes =
            status.lines().find_map(|line| line.strip_prefix("RssAnon:"))?.split_whitespace().next()?;
        Some(kibibytes.parse::<u64>().ok()? << 10)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
