//! The flags of long commands, Ctrl-C, and the progress bar.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use bytesize::ByteSize;
use indicatif::{ProgressBar, ProgressStyle};

use super::session::stderr_is_terminal;
use crate::budget::{Budget, Reservation, Stop};
use crate::diagnostic::{Code, Diagnostic};
use crate::model::Unresolved;
use crate::report::Status;

/// The program's code, its libraries and its stacks. These are estimates and not readings, so that a
/// run that the limit ends gives the same rows every time.
const PROCESS_BYTES: u64 = 20 << 20;
/// One part in this many is left for what the allocator keeps.
const SLACK: u64 = 16;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
/// Not for a caller of the library, whose terminal is its own.
static SHOWS_PROGRESS: AtomicBool = AtomicBool::new(false);

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// Stop after this long, with exit status 3
    #[arg(long, value_name = "TIME", default_value = "10m", value_parser = parse_time)]
    pub time_limit: Duration,
    /// Stop before using more memory than this, with exit status 3
    #[arg(long, value_name = "SIZE", default_value = "8GiB", value_parser = parse_memory)]
    pub memory_limit: u64,
    /// The most threads to use; results do not depend on it [default: one a core]
    #[arg(long, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    /// The seed of random choices
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
}

/// As on the command line.
impl Default for Limits {
    fn default() -> Self {
        Self { time_limit: Duration::from_secs(600), memory_limit: 8 << 30, jobs: None, seed: 0 }
    }
}

impl Limits {
    /// Starts the clock, and nothing else.
    pub fn budget(&self) -> Budget {
        let memory = self.memory_limit.saturating_sub(PROCESS_BYTES);
        Budget::new(self.time_limit, memory - memory / SLACK)
    }

    /// Starts the clock. From now on Ctrl-C asks the work to stop, and a second one ends the process.
    pub fn start(&self) -> Budget {
        let budget = self.budget();
        let shared = budget.clone();
        let handler = move || {
            if INTERRUPTED.swap(true, Relaxed) {
                std::process::exit(Status::Interrupted.exit_code().into());
            }
            shared.interrupt();
        };
        // Without the handler Ctrl-C still ends the process, and files are still whole.
        ctrlc::set_handler(handler).ok();
        if let Some(jobs) = self.jobs {
            // Without the flag, rayon starts its threads when work first asks for them.
            let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
            let threads = if jobs.get() == 1 { 1 } else { jobs.get().min(cores()) };
            rayon::ThreadPoolBuilder::new().num_threads(threads).use_current_thread().build_global().ok();
        }
        budget
    }

    /// What ended the work, to go on a sentence.
    pub fn describe(&self, stop: Stop) -> String {
        match stop {
            Stop::TimeLimit => format!("the time limit of {}", humantime::format_duration(self.time_limit)),
            Stop::MemoryLimit => format!("the memory limit of {}", ByteSize(self.memory_limit)),
            Stop::Interrupted => "Ctrl-C".to_owned(),
        }
    }

    /// For work that has nothing to hand back when it stops.
    pub fn stopped(&self, stop: Stop, doing: &str) -> Diagnostic {
        let error =
            Diagnostic::error(Code::OutOfBudget, format!("stopped by {} while {doing}", self.describe(stop)));
        match stop {
            Stop::TimeLimit => error.help("raise `--time-limit`, or simplify the model"),
            Stop::MemoryLimit => error.help("raise `--memory-limit`, or simplify the model"),
            Stop::Interrupted => error,
        }
    }

    pub fn explain(&self, unresolved: Unresolved, doing: &str) -> Vec<Diagnostic> {
        match unresolved {
            Unresolved::Refused(errors) => errors,
            Unresolved::Stopped(stop) => self.stopped(stop, doing).into(),
        }
    }

    pub fn book_input(&self, budget: &Budget, bytes: u64) -> Result<Reservation, Diagnostic> {
        budget.reserve(bytes).map_err(|stop| self.stopped(stop, "reading the input"))
    }
}

pub fn was_interrupted() -> bool {
    INTERRUPTED.load(Relaxed)
}

pub fn parse_time(text: &str) -> Result<Duration, String> {
    humantime::parse_duration(text)
        .map_err(|_| "expected a time with its unit, such as 30s, 10m or 2h".to_owned())
}

pub fn parse_memory(text: &str) -> Result<u64, String> {
    let size: ByteSize = text.parse().map_err(|_| "expected a size such as 512MiB or 8GiB")?;
    check_memory(size.as_u64())
}

pub fn check_memory(bytes: u64) -> Result<u64, String> {
    let least = PROCESS_BYTES + (4 << 20);
    if bytes < least { Err(format!("plctest itself needs {}", ByteSize(least))) } else { Ok(bytes) }
}

pub fn show_progress() {
    SHOWS_PROGRESS.store(true, Relaxed);
}

/// Runs `work`. If that takes a while and stderr is a terminal, shows what the budget says of its progress.
pub fn with_progress<T>(budget: &Budget, work: impl FnOnce() -> T) -> T {
    if !SHOWS_PROGRESS.load(Relaxed) || !stderr_is_terminal() {
        return work();
    }
    std::thread::scope(|scope| {
        let (_working, ended) = mpsc::channel::<()>();
        scope.spawn(move || {
            let still_working =
                |wait| ended.recv_timeout(Duration::from_millis(wait)) == Err(RecvTimeoutError::Timeout);
            if !still_working(400) {
                return;
            }
            let style = ProgressStyle::with_template("{spinner} {msg} [{bar:30}] {percent}% {elapsed}");
            let style = style.unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("=> ");
            let bar = ProgressBar::new(1).with_style(style);
            while still_working(100) {
                let progress = budget.progress();
                bar.set_message(if was_interrupted() { "stopping" } else { progress.stage });
                bar.update(|state| {
                    state.set_len(progress.total.max(1));
                    state.set_pos(progress.done);
                });
            }
            bar.finish_and_clear();
        });
        work()
    })
}
