//! What came of each POU of a batch.
//!
//! Invariant: [`Options`] and [`Row`] are stored in the batch folder too, so a new field must have a default.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Status;
use crate::diagnostic::{Diagnostic, Place, Sources};

#[derive(Serialize, JsonSchema)]
pub struct Batch {
    pub options: Options,
    /// Null for the whole work list.
    pub shard: Option<Shard>,
    pub totals: Totals,
    /// In the order of the work list: one for each POU, or in a study for each POU and algorithm, and one for each
    /// file that is broken.
    pub programs: Vec<Row>,
    /// With `--study`: the figures of all its tables.
    pub study: Option<Vec<Group>>,
    /// Null in `summary.json`, which does not depend on how the work was split.
    pub this_run: Option<ThisRun>,
}

/// All that the results depend on, beside the files.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Options {
    pub study: bool,
    /// One, unless it is a study.
    pub algorithms: Vec<String>,
    /// At most one, unless it is a study. Empty for each model's own.
    pub strengths: Vec<usize>,
    /// The least parameters of a medium and of a large POU, in a study.
    pub sizes: [usize; 2],
    pub goal: String,
    pub shrink_ms: Option<u64>,
    pub order: bool,
    pub one_row: bool,
    pub check: bool,
    pub cycle_ns: Option<i64>,
    pub stubs: Vec<String>,
    pub seed: u64,
    pub program_time_limit_ms: u64,
    /// In bytes.
    pub program_memory_limit: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Shard {
    /// From 1.
    pub index: usize,
    pub count: usize,
}

#[derive(Default, Serialize, JsonSchema)]
pub struct ThisRun {
    /// The rows that this run made or, for `merge`, copied.
    pub made: usize,
    /// The rows that were up to date.
    pub kept: usize,
    /// The folders that `../lib-1`, `../lib-2` and so on stand for in the work list.
    pub libraries: Vec<String>,
    /// The places in the work list, from 1, of the jobs that another run would do.
    pub to_do: Vec<usize>,
    /// Of the whole run.
    pub time_limit_ms: u64,
    /// Of the whole run, in bytes.
    pub memory_limit: u64,
}

/// How many rows have each status.
#[derive(Default, Serialize, JsonSchema)]
pub struct Totals {
    /// The sum of the others.
    pub jobs: usize,
    pub ok: usize,
    pub not_runnable: usize,
    pub skipped: usize,
    pub unfinished: usize,
    pub out_of_budget: usize,
    pub finding: usize,
    pub bad_input: usize,
    pub crashed: usize,
}

/// From the best to the worst.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum State {
    #[default]
    Ok,
    /// It has a suite, but no expected values.
    NotRunnable,
    /// An interface, a POU with no inputs, XML that is no program, or a model or suite that is for no POU.
    Skipped,
    /// The batch ended first.
    Unfinished,
    /// A limit of its own ended it.
    OutOfBudget,
    Finding,
    BadInput,
    /// Its process ended with no result.
    Crashed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Limit {
    #[serde(rename = "time-limit")]
    Time,
    #[serde(rename = "memory-limit")]
    Memory,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Row {
    /// From the folder of the programs, with `/`.
    pub file: String,
    /// Null in the row of a file.
    pub pou: Option<String>,
    /// In a study.
    pub algorithm: Option<String>,
    pub status: State,
    /// Why the status is not `ok`.
    pub message: Option<Message>,
    /// The limit of its own that it met.
    pub limit: Option<Limit>,
    pub warnings: usize,
    /// The model, hand-kept suite and signal sheet that were found beside the program.
    pub picked_up: Vec<String>,
    /// The block types that are not run.
    pub stubs: Vec<String>,
    /// The globals that it reads and also writes, and its variables at `%M`. No test sets them.
    pub shared_globals: Vec<String>,
    /// Its actions and methods that its body never calls. No figure counts them.
    pub never_called: Vec<String>,
    pub cycle_ns: Option<i64>,
    pub cycle_is_assumed: bool,
    pub parameters: Option<usize>,
    pub strength: Option<usize>,
    /// Of its suite.
    pub rows: Option<usize>,
    /// Null if the suite was not run.
    pub tests: Option<usize>,
    /// Those with a wrong value or a run-time error.
    pub failed_tests: Option<usize>,
    /// Of `check`, with `--check`.
    pub findings: Option<usize>,
    /// The gravest 20 of those. Each has its kind as its code.
    pub first_findings: Vec<Message>,
    /// For `t-way`, and each structural criterion that has a goal.
    pub coverage: Vec<Covered>,
    /// In a study: the strengths that were tried.
    pub attempts: Vec<Attempt>,
    /// From the batch folder, as are the next two.
    pub suite: Option<String>,
    /// The HTML page.
    pub report: Option<String>,
    /// All that was written for it.
    pub files: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Message {
    /// As in `diagnostics`, or the kind of a finding of `check`.
    pub code: String,
    pub text: String,
    pub place: Option<Place>,
    pub help: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Covered {
    /// As `coverage --fail-under` spells it.
    pub name: String,
    /// From 0 to 100, rounded down to a tenth.
    pub percent: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Attempt {
    pub strength: usize,
    /// Null if a limit came first.
    pub done: Option<Measured>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Measured {
    pub rows: usize,
    /// The wall time of building the rows.
    pub time_ns: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Size {
    Small,
    Medium,
    Large,
}

/// The suites of one algorithm.
#[derive(Serialize, JsonSchema)]
pub struct Group {
    pub algorithm: String,
    /// Null for all strengths.
    pub strength: Option<usize>,
    /// Null for all sizes.
    pub size: Option<Size>,
    /// The suites that the models and the algorithm allow.
    pub possible: usize,
    /// Those that were done within the limits.
    pub done: usize,
    /// Those of them that every other algorithm with this strength did too. The spreads are over these.
    pub compared: usize,
    pub time_ms: Option<Spread>,
    pub rows: Option<Spread>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Spread {
    pub mean: f64,
    pub median: f64,
    pub min: f64,
    pub max: f64,
}

impl Batch {
    pub fn status(&self) -> Status {
        self.programs.iter().map(|row| row.status).max().unwrap_or_default().into()
    }
}

impl From<State> for Status {
    fn from(state: State) -> Self {
        match state {
            State::Ok | State::NotRunnable | State::Skipped => Status::Ok,
            State::Unfinished | State::OutOfBudget => Status::OutOfBudget,
            State::Finding => Status::Finding,
            State::BadInput | State::Crashed => Status::BadInput,
        }
    }
}

impl Measured {
    /// To the microsecond.
    pub fn milliseconds(self) -> f64 {
        (self.time_ns / 1000) as f64 / 1000.0
    }
}

impl Shard {
    /// Jobs are dealt out in turn, since neighbours in the list tend to cost alike.
    pub fn holds(self, job: usize) -> bool {
        job % self.count + 1 == self.index
    }
}

impl std::fmt::Display for Shard {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl Totals {
    pub fn new(rows: &[Row]) -> Self {
        let count = |state| rows.iter().filter(|row| row.status == state).count();
        Self {
            jobs: rows.len(),
            ok: count(State::Ok),
            not_runnable: count(State::NotRunnable),
            skipped: count(State::Skipped),
            unfinished: count(State::Unfinished),
            out_of_budget: count(State::OutOfBudget),
            finding: count(State::Finding),
            bad_input: count(State::BadInput),
            crashed: count(State::Crashed),
        }
    }
}

impl State {
    pub fn label(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::NotRunnable => "not-runnable",
            Self::Skipped => "skipped",
            Self::Unfinished => "unfinished",
            Self::OutOfBudget => "out-of-budget",
            Self::Finding => "finding",
            Self::BadInput => "bad-input",
            Self::Crashed => "crashed",
        }
    }
}

impl Size {
    pub const ALL: [Self; 3] = [Self::Small, Self::Medium, Self::Large];

    pub fn label(self) -> &'static str {
        match self {
            Self::Small => "small",
            Self::Medium => "medium",
            Self::Large => "large",
        }
    }
}

impl Row {
    /// The worst state wins, and of equal ones the first.
    pub fn mark(&mut self, state: State, message: Message) {
        if state > self.status {
            (self.status, self.message) = (state, Some(message));
        }
    }

    pub fn covered(&self, name: &str) -> Option<f64> {
        self.coverage.iter().find(|figure| figure.name == name).map(|figure| figure.percent)
    }
}

impl Message {
    /// A message may quote the user's text, which can be of any length.
    const MAX_CHARACTERS: usize = 600;

    pub fn new(diagnostic: &Diagnostic, sources: &Sources) -> Self {
        Self { place: diagnostic.span().map(|span| sources.place(span)), ..Self::placeless(diagnostic) }
    }

    pub fn placeless(diagnostic: &Diagnostic) -> Self {
        let short = |text: &String| text.chars().take(Self::MAX_CHARACTERS).collect();
        let (text, help) = (short(&diagnostic.message), diagnostic.help.as_ref().map(short));
        Self { code: diagnostic.code.to_string(), text, place: None, help }
    }
}

impl std::fmt::Display for Message {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.place.iter().try_for_each(|place| write!(f, "{place}: "))?;
        f.write_str(&self.text)
    }
}
