//! The library's facade: the main commands as functions, which print nothing.
//!
//! Invariants: all that is public here is promised for good, so no internal type shows; and each function takes the
//! same steps as its command, so the two give the same result.

mod options;
mod problem;
mod results;
mod suite;

use std::fmt;
use std::path::Path;

use itertools::Itertools;

use crate::budget::{Budget, Stop};
use crate::cli::generate::{directed, t_way};
use crate::cli::input::{self, Input, InputFlags, Opened};
use crate::cli::limits::Limits;
use crate::cli::session::Session;
use crate::cli::with_deep_stack;
use crate::diagnostic::{Diagnostic, Sources};
use crate::project::Project;
use crate::report::localize::Namer;
use crate::report::run::Judge;
use crate::run::Job;
use crate::{cli, derive, files, localize, model};
pub use options::{Algorithm, GenerateOptions, Goal, LoadOptions};
pub use problem::{Error, Place, Problem};
pub use results::{Ranking, Run, Suspect, Test, Verdict};
pub use suite::Suite;

/// One POU of a project, with its model and its cycle. The files are read once, when it is loaded.
pub struct Program {
    project: Project,
    flags: InputFlags,
    limits: Limits,
    sources: Sources,
    name: String,
    warnings: Vec<Problem>,
}

impl Program {
    /// Reads a PLCopen XML export, a `.st` file, or a folder of them.
    pub fn load(path: impl AsRef<Path>, options: &LoadOptions) -> Result<Self, Error> {
        let path = path.as_ref();
        let mut session = Session::silent();
        with_deep_stack(|| Self::open(path, options, &mut session))
            .map_err(|errors| Error::new(&errors, &session.sources))
    }

    fn open(path: &Path, options: &LoadOptions, session: &mut Session) -> Result<Self, Vec<Diagnostic>> {
        let (mut flags, limits) = options.for_path(path)?;
        let Opened::Project(project) = flags.open(&limits, &limits.budget(), session)? else {
            return Err(input::no_logic(path).into());
        };
        if let Some(path) = flags.model.take() {
            flags.edited = Some(model::read(&*files::read(&path, &mut session.sources)?)?);
        }
        let program = flags.choose_to_run((*project).clone(), session)?;
        session.diagnostics.extend(program.assumed_cycle());
        let (name, warnings) = (program.name.to_string(), warnings(session));
        Ok(Self { project: *project, flags, limits, sources: session.sources.clone(), name, warnings })
    }

    /// The name of the POU.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What could not be read of the project, and whether the cycle was assumed.
    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }

    /// The input-space model as TOML, which can be edited and given to [`LoadOptions::model`].
    pub fn model(&self) -> Result<String, Error> {
        self.work(|budget, session| {
            let input = self.resolve(None, budget, session)?;
            Ok(model::to_toml(&input.loaded.model, Some(&input.space)))
        })
    }

    /// A suite, as `plctest generate` writes it. Its expected values record what the program does.
    pub fn generate(&self, options: &GenerateOptions) -> Result<Suite, Error> {
        self.work(|budget, session| {
            let input = self.resolve(options.wanted_strength(), budget, session)?;
            let (given, cover, limits) = (crate::suite::Suite::default(), options.cover(), &self.limits);
            let (suite, report) = match options.aim() {
                cli::goal::Goal::TWay => t_way(&input, given, cover, true, limits, budget, session)?,
                goal => directed(goal, &input, &given, cover, limits, budget, session)?,
            };
            self.finished(report.stopped, "generating the suite")?;
            Ok(Suite::generated(&suite, warnings(session))?)
        })
    }

    /// Simulates a suite, and checks its expected values and the model's properties.
    pub fn run(&self, suite: &Suite) -> Result<Run, Error> {
        self.work(|budget, session| {
            let (program, mut suite) = self.bind(suite, session)?;
            let has_properties = !program.subject.settings.requirements.properties.is_empty();
            let new_job = if has_properties { Job::maybe_without_cells } else { Job::new };
            let job = new_job(&program.subject, &mut suite, None, &mut session.diagnostics)?;
            let (outcomes, stop) = job.simulate(budget);
            let judge = Judge { job: &job, suite: &suite, sources: &session.sources };
            let (tests, totals, cut_short) = judge.all(&outcomes, budget);
            self.finished(stop.or(cut_short), "running the suite")?;
            if totals.unchecked == totals.tests {
                return Err(crate::run::nothing_checked(&suite).into());
            }
            Ok(Run::new(&tests, warnings(session)))
        })
    }

    /// Ranks the elements that may cause a suite's failures, and looks for a mend.
    pub fn localize(&self, suite: &Suite) -> Result<Ranking, Error> {
        self.work(|budget, session| {
            let (program, mut suite) = self.bind(suite, session)?;
            let job = Job::new(&program.subject, &mut suite, None, &mut session.diagnostics)?;
            let findings = localize::Run::new(&job, &job.program, budget)
                .and_then(|run| localize::localize(&job, &run, &localize::Options::default(), budget))
                .map_err(|stop| self.limits.stopped(stop, "running the suite"))?;
            self.finished(findings.stop, "trying edits")?;
            let namer = Namer { job: &job, findings: &findings, sources: &session.sources };
            Ok(Ranking::new(findings.ranking.iter().map(|entry| namer.suspect(entry)), warnings(session)))
        })
    }

    /// Each call has the whole budget, and warnings of its own.
    fn work<T: Send>(
        &self,
        job: impl Fn(&Budget, &mut Session) -> Result<T, Vec<Diagnostic>> + Sync,
    ) -> Result<T, Error> {
        let mut session = Session::silent();
        session.sources = self.sources.clone();
        with_deep_stack(|| job(&self.limits.budget(), &mut session))
            .map_err(|errors| Error::new(&errors, &session.sources))
    }

    fn resolve(
        &self,
        strength: Option<usize>,
        budget: &Budget,
        session: &mut Session,
    ) -> Result<Input, Vec<Diagnostic>> {
        let loaded = self.flags.load_from(self.project.clone(), None, derive::model, session)?;
        loaded.resolve(strength, &self.limits, budget, session)
    }

    fn bind(
        &self,
        suite: &Suite,
        session: &mut Session,
    ) -> Result<(input::Program, crate::suite::Suite), Vec<Diagnostic>> {
        let program = self.flags.choose_to_run(self.project.clone(), session)?;
        let names = program.subject.inputs.iter().map(String::as_str).collect_vec();
        let file = suite.add_to(&mut session.sources);
        let suite = crate::suite::Suite::read(&file, &names, &mut session.diagnostics)?;
        Ok((program, suite))
    }

    /// A part of a result could be taken for the whole, so a limit is an error here.
    fn finished(&self, stop: Option<Stop>, doing: &str) -> Result<(), Diagnostic> {
        stop.map_or(Ok(()), |stop| Err(self.limits.stopped(stop, doing)))
    }
}

impl fmt::Debug for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Program").field("name", &self.name).finish_non_exhaustive()
    }
}

fn warnings(session: &Session) -> Vec<Problem> {
    Problem::all(&session.diagnostics, &session.sources)
}
