//! The options of a batch, from its flags and from `plctest.toml`, whose keys are the names of those flags.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{CommandFactory, Parser, ValueEnum};
use itertools::Itertools;
use toml_edit::{Item, Value};

use crate::cli::generate::Algorithm;
use crate::cli::goal::Goal;
use crate::cli::input::{parse_cycle, parse_strength};
use crate::cli::limits::{Limits, parse_memory, parse_time};
use crate::cli::session::Session;
use crate::cover::MAX_STRENGTH;
use crate::diagnostic::{Code, Diagnostic};
use crate::report::batch::Options;
use crate::{files, model};

/// Of `plctest.toml`.
const FORMAT: i64 = 1;

const TIME_LIMIT: Duration = Duration::from_secs(600);
const MEMORY_LIMIT: u64 = 8 << 30;
const PROGRAM_TIME_LIMIT: Duration = Duration::from_secs(120);
const PROGRAM_MEMORY_LIMIT: u64 = 1 << 30;
const SIZES: [usize; 2] = [7, 20];
const STUDIED: [Algorithm; 5] =
    [Algorithm::Ipog, Algorithm::IpogF, Algorithm::IpogF2, Algorithm::IpogD, Algorithm::BaseChoice];

#[derive(Clone, Default, Parser)]
pub struct Settings {
    /// How many parameters to combine, or all of a POU that has fewer [default: each model's, else 2]
    #[arg(short = 't', long, value_name = "N", value_delimiter = ',', value_parser = parse_strength)]
    strength: Vec<usize>,
    /// How to build the rows [default: auto]
    #[arg(long, value_enum, ignore_case = true, value_name = "NAME", value_delimiter = ',')]
    algorithm: Vec<Algorithm>,
    /// What each suite must achieve [default: t-way]
    #[arg(long, value_enum, ignore_case = true)]
    goal: Option<Goal>,
    /// Go on dropping the rows of each suite for this long, such as 5s
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    shrink: Option<Duration>,
    /// Order the new rows so that a suite cut short covers the most
    #[arg(long)]
    order: bool,
    /// Add no timed tests, so that each new test is one row of one scan
    #[arg(long)]
    one_row: bool,
    /// Also search each POU for faults, as `plctest check` does
    #[arg(long)]
    check: bool,
    /// A file or folder with more POUs and types, which are not tested; may be repeated
    #[arg(long, value_name = "PATH")]
    pub lib: Vec<PathBuf>,
    /// Leave out these files or folders, or with FILE:NAME these POUs; * is any text; may be repeated
    #[arg(long, value_name = "PATTERN")]
    pub exclude: Vec<String>,
    /// A block type or function that is not run, in every POU that uses it; may be repeated
    #[arg(long, value_name = "NAME")]
    stub: Vec<String>,
    /// The scan cycle of every POU, such as 100ms [default: its model's, else its task's, else 10ms]
    #[arg(long, value_name = "TIME", value_parser = parse_cycle)]
    cycle: Option<i64>,

    /// Compare the algorithms at each strength; -t and --algorithm then take lists [default: all but auto, 1 to 6]
    #[arg(long, help_heading = "Study")]
    study: bool,
    /// The least parameters of a medium and of a large POU [default: 7,20]
    #[arg(long, value_name = "N,N", value_delimiter = ',', help_heading = "Study")]
    sizes: Vec<usize>,

    /// Stop the whole batch after this long; the same command carries on [default: 10m]
    #[arg(long, value_name = "TIME", value_parser = parse_time, help_heading = "Limits")]
    time_limit: Option<Duration>,
    /// The memory of all POUs that are worked on at once [default: 8GiB]
    #[arg(long, value_name = "SIZE", value_parser = parse_memory, help_heading = "Limits")]
    memory_limit: Option<u64>,
    /// The time of one POU, or of one suite of a study [default: 2m]
    #[arg(long, value_name = "TIME", value_parser = parse_time, help_heading = "Limits")]
    program_time_limit: Option<Duration>,
    /// The memory of one POU [default: 1GiB]
    #[arg(long, value_name = "SIZE", value_parser = parse_memory, help_heading = "Limits")]
    program_memory_limit: Option<u64>,
    /// The most POUs to work on at once; results do not depend on it [default: one a core]
    #[arg(long, value_name = "N", help_heading = "Limits")]
    jobs: Option<NonZeroUsize>,
    /// The seed of random choices [default: 0]
    #[arg(long, value_name = "N", help_heading = "Limits")]
    seed: Option<u64>,
}

impl Settings {
    pub fn read(path: &Path, session: &mut Session) -> Result<Self, Diagnostic> {
        let file = files::read(path, &mut session.sources)?;
        let quotes = "text, times and sizes need quotes, as in `time-limit = \"1h\"`";
        let document = model::parse_toml(&file, quotes)?;
        let place = |key: &str| file.span(document.key(key).and_then(|key| key.span()).unwrap_or_default());
        let refusal = match document.get("format").map(Item::as_integer) {
            None | Some(Some(FORMAT)) => None,
            Some(Some(format)) if format > FORMAT => {
                let message =
                    format!("this file is in format {format}, but this plctest knows only {FORMAT}");
                Some(Diagnostic::error(Code::NewerFormat, message).help("use a newer plctest"))
            }
            Some(_) => Some(
                Diagnostic::error(Code::BadValue, "this is no format")
                    .help(format!("write `format = {FORMAT}`")),
            ),
        };
        if let Some(refusal) = refusal {
            return Err(refusal.at(place("format")));
        }
        let mut settings = Self::default();
        for (key, item) in document.iter().filter(|(key, _)| *key != "format") {
            settings = settings.over(Self::of_entry(key, item).map_err(|error| error.at(place(key)))?);
        }
        let folder = path.parent().unwrap_or(Path::new(""));
        settings.lib.iter_mut().for_each(|library| *library = folder.join(&library));
        Ok(settings)
    }

    fn of_entry(key: &str, item: &Item) -> Result<Self, Diagnostic> {
        let command = Self::command();
        let keys = || command.get_arguments().filter_map(clap::Arg::get_long);
        let Some(flag) = command.get_arguments().find(|flag| flag.get_long() == Some(key)) else {
            let error = Diagnostic::error(Code::UnknownKey, format!("`{key}` is not a key here"));
            let help = format!("the keys, which need no `[table]`, are `{}`", keys().format("`, `"));
            return Err(error.help(help).suggest(key, keys()));
        };
        let bad = |why: &str| Diagnostic::error(Code::BadValue, format!("`{key}` has a bad value: {why}"));
        let with = |value: &Value| match value {
            Value::String(text) => Ok(format!("--{key}={}", text.value())),
            Value::Integer(number) => Ok(format!("--{key}={}", number.value())),
            _ => Err(bad("expected text or a whole number")),
        };
        let arguments: Vec<String> = match (item.as_value(), flag.get_action().takes_values()) {
            (Some(Value::Boolean(is_on)), false) => {
                is_on.value().then(|| format!("--{key}")).into_iter().collect()
            }
            (_, false) => return Err(bad("expected true or false")),
            (Some(Value::Array(values)), true) => values.iter().map(with).try_collect()?,
            (Some(value), true) => vec![with(value)?],
            (None, true) => return Err(bad("expected a value, not a table")),
        };
        Self::try_parse_from(["plctest".to_owned()].into_iter().chain(arguments)).map_err(|error| {
            let text = error.to_string();
            let first = text.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
            bad(&first.split_whitespace().join(" ")).help("`plctest batch --help` says what each takes")
        })
    }

    /// What `self` does not state comes from `other`.
    pub fn over(self, other: Self) -> Self {
        fn or<T>(own: Vec<T>, other: Vec<T>) -> Vec<T> {
            if own.is_empty() { other } else { own }
        }
        Self {
            strength: or(self.strength, other.strength),
            algorithm: or(self.algorithm, other.algorithm),
            goal: self.goal.or(other.goal),
            shrink: self.shrink.or(other.shrink),
            order: self.order || other.order,
            one_row: self.one_row || other.one_row,
            check: self.check || other.check,
            lib: [other.lib, self.lib].concat(),
            exclude: [other.exclude, self.exclude].concat(),
            stub: [other.stub, self.stub].concat(),
            cycle: self.cycle.or(other.cycle),
            study: self.study || other.study,
            sizes: or(self.sizes, other.sizes),
            time_limit: self.time_limit.or(other.time_limit),
            memory_limit: self.memory_limit.or(other.memory_limit),
            program_time_limit: self.program_time_limit.or(other.program_time_limit),
            program_memory_limit: self.program_memory_limit.or(other.program_memory_limit),
            jobs: self.jobs.or(other.jobs),
            seed: self.seed.or(other.seed),
        }
    }

    /// Of the whole batch.
    pub fn limits(&self) -> Limits {
        Limits {
            time_limit: self.time_limit.unwrap_or(TIME_LIMIT),
            memory_limit: self
                .memory_limit
                .unwrap_or(MEMORY_LIMIT.max(self.program_memory_limit.unwrap_or(0))),
            jobs: self.jobs,
            seed: self.seed.unwrap_or(0),
        }
    }

    /// Whether it says more than how much of this machine to use.
    pub fn bears_on_results(&self) -> bool {
        let own = Self { memory_limit: None, ..self.clone() };
        own.options().ok() != Self::default().options().ok()
            || !(self.lib.is_empty() && self.exclude.is_empty())
    }

    pub fn options(&self) -> Result<Options, Diagnostic> {
        self.check_combination()?;
        let (algorithms, strengths) = match self.study {
            true => (&STUDIED[..], (1..=MAX_STRENGTH).collect()),
            false => (&[Algorithm::Auto][..], Vec::new()),
        };
        let algorithms = if self.algorithm.is_empty() { algorithms } else { &self.algorithm };
        let strengths = if self.strength.is_empty() { &strengths } else { &self.strength };
        let limits = self.limits();
        Ok(Options {
            study: self.study,
            algorithms: algorithms.iter().map(name).unique().collect(),
            strengths: strengths.iter().copied().sorted().dedup().collect(),
            sizes: self.sizes[..].try_into().unwrap_or(SIZES),
            goal: name(&self.goal.unwrap_or(Goal::TWay)),
            shrink_ms: self.shrink.map(milliseconds),
            order: self.order,
            one_row: self.one_row,
            check: self.check,
            cycle_ns: self.cycle,
            stubs: self.stub.iter().unique_by(|stub| stub.to_lowercase()).cloned().collect(),
            seed: limits.seed,
            program_time_limit_ms: milliseconds(self.program_time_limit.unwrap_or(PROGRAM_TIME_LIMIT)),
            program_memory_limit: self
                .program_memory_limit
                .unwrap_or(PROGRAM_MEMORY_LIMIT.min(limits.memory_limit)),
        })
    }

    fn check_combination(&self) -> Result<(), Diagnostic> {
        let is_list = self.strength.len() > 1 || self.algorithm.len() > 1 || !self.sizes.is_empty();
        let is_directed = self.goal.is_some_and(|goal| goal != Goal::TWay);
        let (message, help) = if is_list && !self.study {
            (
                "`--sizes`, and several strengths or algorithms, are for a study",
                "add `--study`, or give one of each",
            )
        } else if self.study && (is_directed || self.check) {
            (
                "a study only builds t-way rows, so it takes neither `--goal` nor `--check`",
                "run those without `--study`",
            )
        } else if !matches!(self.sizes[..], [] | [_, _]) || !self.sizes.is_sorted() {
            ("`--sizes` takes two numbers, the lower first", "write it as `--sizes 7,20`")
        } else if self.program_memory_limit > Some(self.limits().memory_limit) {
            (
                "`--program-memory-limit` is more than `--memory-limit`",
                "raise the limit of the whole batch too",
            )
        } else {
            return Ok(());
        };
        Err(Diagnostic::error(Code::BadOption, message).help(help))
    }
}

pub fn milliseconds(time: Duration) -> u64 {
    u64::try_from(time.as_millis()).unwrap_or(u64::MAX)
}

fn name(choice: &impl ValueEnum) -> String {
    choice.to_possible_value().map_or(String::new(), |value| value.get_name().to_owned())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn describe(flag: &clap::Arg) -> serde_json::Value {
        let choices = flag.get_possible_values().iter().map(|it| it.get_name().to_owned()).collect_vec();
        let mut schema = if !flag.get_action().takes_values() {
            json!({ "type": "boolean" })
        } else {
            let one = match choices.is_empty() {
                true => json!({ "type": ["string", "integer"] }),
                false => json!({ "enum": choices }),
            };
            match flag.get_action() {
                clap::ArgAction::Append => json!({ "anyOf": [one, { "type": "array", "items": one }] }),
                _ => one,
            }
        };
        schema["description"] = flag.get_help().unwrap().to_string().into();
        schema
    }

    #[test]
    fn the_stored_schema_describes_the_file() {
        let mut keys = json!({ "format": { "description": "The version of this format", "const": FORMAT } });
        for flag in Settings::command().get_arguments() {
            keys[flag.get_long().unwrap()] = describe(flag);
        }
        let schema = schemars::json_schema!({
            "$schema": "http://json-schema.org/draft-07/schema#",
            "title": "plctest.toml",
            "type": "object",
            "properties": keys,
            "additionalProperties": false,
        });
        crate::schema_tests::check_stored("batch-settings", &schema);
    }
}
