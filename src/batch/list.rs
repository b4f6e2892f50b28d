//! The work list: every job of a batch, with all that it depends on. It is stored as `work-list.json`.
//!
//! Invariant: it names nothing of this machine, so equal inputs and options give an equal list anywhere.

use std::collections::BTreeMap;
use std::path::Path;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{digest, paths};
use crate::diagnostic::{Code, Diagnostic};
use crate::report::batch::{Message, Options, Row, Shard, State};

/// Of the whole folder. It goes up only if an older plctest would misread the folder.
pub const FORMAT: u32 = 1;
pub const FILE_NAME: &str = "work-list.json";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct WorkList {
    #[schemars(range(min = 1, max = FORMAT))]
    pub format: u32,
    pub tools: Tools,
    pub options: Options,
    /// The part that this folder is for. The list is whole in every shard.
    pub shard: Option<Shard>,
    /// The digest of each file that a job reads, by its name.
    pub inputs: BTreeMap<String, String>,
    pub jobs: Vec<Job>,
}

/// Another version of either may make other suites.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Tools {
    pub plctest: String,
    pub z3: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Job {
    pub file: String,
    pub pou: Option<String>,
    #[serde(flatten)]
    pub work: Work,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Work {
    Task(Box<Task>),
    /// Making the list has told all that there is to tell.
    Settled {
        status: State,
        message: Message,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Task {
    /// Of its results, from the batch folder. Each adds a suffix.
    pub path: String,
    /// Among the POUs of the file, from 0.
    pub place: usize,
    /// In a study.
    pub algorithm: Option<String>,
    /// The other files that declare what it uses.
    pub libraries: Vec<String>,
    pub model: Option<String>,
    pub suite: Option<String>,
    pub signals: Option<String>,
    /// Those of the options that it uses.
    pub stubs: Vec<String>,
    pub task_interval_ns: Option<i64>,
    /// The digest of all that its results depend on.
    pub fingerprint: String,
}

impl Tools {
    pub fn here() -> Self {
        Self { plctest: env!("CARGO_PKG_VERSION").to_owned(), z3: crate::smt::version() }
    }
}

impl std::fmt::Display for Tools {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "plctest {} with Z3 {}", self.plctest, self.z3)
    }
}

impl WorkList {
    pub fn new(options: Options, inputs: BTreeMap<String, String>, mut jobs: Vec<Job>) -> Self {
        let tools = Tools::here();
        // What is left out is in the task already, or changes no finished result.
        let bearing = Options {
            algorithms: if options.study { Vec::new() } else { options.algorithms.clone() },
            sizes: [0; 2],
            stubs: Vec::new(),
            program_time_limit_ms: 0,
            ..options.clone()
        };
        for job in &mut jobs {
            let digests: Vec<_> = job.inputs().map(|name| inputs.get(name)).collect();
            let fingerprint = digest::of_value(&(&tools, &bearing, &job, digests));
            if let Work::Task(task) = &mut job.work {
                task.fingerprint = fingerprint;
            }
        }
        Self { format: FORMAT, tools, options, shard: None, inputs, jobs }
    }

    /// Of a batch folder.
    pub fn read(folder: &Path) -> Result<Self, Diagnostic> {
        let path = folder.join(FILE_NAME);
        let bad = |why: &dyn std::fmt::Display| {
            Diagnostic::error(Code::BadFolder, format!("cannot read `{}`: {why}", path.display()))
                .help("name a folder that `plctest batch` wrote, or run that again")
        };
        let bytes = std::fs::read(&path).map_err(|error| bad(&error))?;
        refuse_newer(folder, &bytes)?;
        let list: Self = serde_json::from_slice(&bytes).map_err(|error| bad(&error))?;
        if list.shard.is_some_and(|shard| !(1..=shard.count).contains(&shard.index)) {
            return Err(bad(&"its shard does not exist"));
        }
        if let Some(task) = list.jobs.iter().filter_map(Job::task).find(|task| !paths::is_safe(&task.path)) {
            return Err(bad(&format!("`{}` is no path for results", task.path)));
        }
        Ok(list)
    }

    /// Those of its shard, with their places in the list.
    pub fn own_jobs(&self) -> impl Iterator<Item = (usize, &Job)> {
        self.jobs.iter().enumerate().filter(|&(index, _)| self.shard.is_none_or(|shard| shard.holds(index)))
    }
}

/// Reads only the format, since a newer list may differ in all else.
pub fn refuse_newer(folder: &Path, list: &[u8]) -> Result<(), Diagnostic> {
    #[derive(Deserialize)]
    struct Versioned {
        format: u64,
    }
    match serde_json::from_slice(list) {
        Ok(Versioned { format }) if format > FORMAT.into() => {
            let folder = folder.display();
            let message =
                format!("`{folder}` is in format {format}, but this plctest knows only up to {FORMAT}");
            Err(Diagnostic::error(Code::NewerFormat, message).help("use a newer plctest, or another folder"))
        }
        _ => Ok(()),
    }
}

impl Job {
    pub fn settled(file: &str, pou: Option<&str>, status: State, message: Message) -> Self {
        Self { file: file.to_owned(), pou: pou.map(str::to_owned), work: Work::Settled { status, message } }
    }

    pub fn task(&self) -> Option<&Task> {
        match &self.work {
            Work::Task(task) => Some(task),
            Work::Settled { .. } => None,
        }
    }

    pub fn inputs(&self) -> impl Iterator<Item = &String> {
        let of_task = |task| std::iter::once(&self.file).chain(Task::others(task));
        self.task().into_iter().flat_map(of_task)
    }

    /// Before any work.
    pub fn row(&self) -> Row {
        let row = Row { file: self.file.clone(), pou: self.pou.clone(), ..Row::default() };
        match &self.work {
            Work::Task(task) => {
                Row { algorithm: task.algorithm.clone(), picked_up: task.beside().cloned().collect(), ..row }
            }
            Work::Settled { status, message } => {
                Row { status: *status, message: Some(message.clone()), ..row }
            }
        }
    }
}

impl Task {
    fn beside(&self) -> impl Iterator<Item = &String> {
        [&self.model, &self.suite, &self.signals].into_iter().flatten()
    }

    fn others(&self) -> impl Iterator<Item = &String> {
        self.libraries.iter().chain(self.beside())
    }
}
