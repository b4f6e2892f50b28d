//! What a caller can choose. Each choice is that of the flag with the same name, and has its default.

use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::cli::input::{InputFlags, ProgramFlags};
use crate::cli::limits::{self, Limits};
use crate::diagnostic::{Code, Diagnostic};
use crate::{cli, cover};

/// Which POU to load, and how it runs.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct LoadOptions {
    pou: Option<String>,
    lib: Vec<PathBuf>,
    model: Option<PathBuf>,
    cycle: Option<Duration>,
    limits: Limits,
}

impl LoadOptions {
    /// The only POU that can be meant, with the cycle of its task.
    pub fn new() -> Self {
        Self::default()
    }

    /// The POU, if several could be meant.
    pub fn pou(self, name: impl Into<String>) -> Self {
        Self { pou: Some(name.into()), ..self }
    }

    /// Adds a file or folder with more POUs and types.
    pub fn lib(mut self, path: impl Into<PathBuf>) -> Self {
        self.lib.push(path.into());
        self
    }

    /// The program's edited model.
    pub fn model(self, path: impl Into<PathBuf>) -> Self {
        Self { model: Some(path.into()), ..self }
    }

    /// The scan cycle, in place of the model's or the task's.
    pub fn cycle(self, cycle: Duration) -> Self {
        Self { cycle: Some(cycle), ..self }
    }

    /// For each later call. The default is 10 minutes.
    pub fn time_limit(mut self, time: Duration) -> Self {
        self.limits.time_limit = time;
        self
    }

    /// For each later call. The default is 8 GiB.
    pub fn memory_limit(mut self, bytes: u64) -> Self {
        self.limits.memory_limit = bytes;
        self
    }

    pub(super) fn for_path(&self, path: &Path) -> Result<(InputFlags, Limits), Diagnostic> {
        let refusal = |message: String| Diagnostic::error(Code::BadOption, message);
        limits::check_memory(self.limits.memory_limit)
            .map_err(|why| refusal(format!("the memory limit is too low: {why}")))?;
        let in_nanoseconds = |cycle: Duration| {
            let nanoseconds = i64::try_from(cycle.as_nanos()).ok().filter(|&it| it > 0);
            nanoseconds.ok_or_else(|| refusal(format!("{cycle:?} cannot be a cycle")))
        };
        let flags = InputFlags {
            program: ProgramFlags { pou: self.pou.clone(), lib: self.lib.clone() },
            model: self.model.clone(),
            cycle: self.cycle.map(in_nanoseconds).transpose()?,
            ..InputFlags::of(path, "", &[])
        };
        Ok((flags, self.limits.clone()))
    }
}

/// What kind of suite to generate.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct GenerateOptions {
    strength: Option<usize>,
    algorithm: Algorithm,
    goal: Goal,
    seed: u64,
}

/// How the rows are built.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Algorithm {
    /// The smallest of several methods, within a fixed effort.
    #[default]
    Auto,
    /// In parameter order.
    Ipog,
    /// Slower than IPOG, for fewer rows.
    IpogF,
    /// IPOG-F by estimates, in less memory.
    IpogF2,
    /// Quick for many parameters, at the cost of more rows.
    IpogD,
    /// A base row, and one row for each other value.
    BaseChoice,
}

/// What a suite must achieve.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// Every valid combination of t values.
    #[default]
    TWay,
    /// That, and the structural criteria.
    Coverage,
    /// That, and killing the program's mutants.
    Mutants,
}

impl GenerateOptions {
    /// A t-way suite of the model's strength, or else pairwise.
    pub fn new() -> Self {
        Self::default()
    }

    /// How many parameters to combine, from 1 to 6.
    pub fn strength(self, strength: usize) -> Self {
        Self { strength: Some(strength), ..self }
    }

    /// How to build the rows.
    pub fn algorithm(self, algorithm: Algorithm) -> Self {
        Self { algorithm, ..self }
    }

    /// What the suite must achieve.
    pub fn goal(self, goal: Goal) -> Self {
        Self { goal, ..self }
    }

    /// The seed of random choices.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    pub(super) fn wanted_strength(&self) -> Option<usize> {
        self.strength.filter(|_| self.algorithm != Algorithm::BaseChoice)
    }

    pub(super) fn cover(&self) -> cover::generate::Options {
        use cover::generate::Algorithm as Own;
        let algorithm = match self.algorithm {
            Algorithm::Auto => Own::Auto,
            Algorithm::Ipog => Own::Ipog,
            Algorithm::IpogF => Own::IpogF,
            Algorithm::IpogF2 => Own::IpogF2,
            Algorithm::IpogD => Own::IpogD,
            Algorithm::BaseChoice => Own::BaseChoice,
        };
        cover::generate::Options { algorithm, seed: self.seed, ..Default::default() }
    }

    pub(super) fn aim(&self) -> cli::goal::Goal {
        match self.goal {
            Goal::TWay => cli::goal::Goal::TWay,
            Goal::Coverage => cli::goal::Goal::Coverage,
            Goal::Mutants => cli::goal::Goal::Mutants,
        }
    }
}
