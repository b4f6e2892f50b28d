//! `plctest evolve`: breeds a ranking formula on mutants of the user's programs.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::input::InputFlags;
use super::limits::{Limits, with_progress};
use super::session::{Finished, Outcome, Session};
use super::summary::Summary;
use super::words::{self, count};
use crate::budget::{Budget, Stop};
use crate::cover::generate::{Algorithm, Options};
use crate::diagnostic::{Code, Diagnostic, Sources};
use crate::files;
use crate::harness::Subject;
use crate::localize::evolve::{Case, Figures, cases, evolve, figures};
use crate::localize::{Formula, GRID, Run};
use crate::project::Project;
use crate::report::Status;
use crate::report::evolve::{Comparison, Evolution, Skipped, Source};
use crate::run::Job;
use crate::suite::Suite;

/// One file in this many is left out of the training.
const HELD_OUT: usize = 3;

/// Breed a formula for `localize` on mutants of these programs
#[derive(clap::Args)]
#[command(after_help = "Example:\n  plctest evolve programs/ --seed 7")]
pub struct Flags {
    /// Programs, or folders in which each file is a program
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// A file or folder with more POUs and types; may be repeated
    #[arg(long, value_name = "PATH")]
    lib: Vec<PathBuf>,
    /// The most mutants to take from each POU
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = clap::value_parser!(u32).range(1..))]
    faults: u32,
    /// How many generations to breed
    #[arg(long, value_name = "N", default_value_t = 100)]
    generations: usize,
    #[command(flatten)]
    limits: Limits,
}

/// Why a POU gives no faults.
enum Lack {
    Reason(String),
    Stopped(Stop),
}

impl From<Vec<Diagnostic>> for Lack {
    fn from(errors: Vec<Diagnostic>) -> Self {
        Self::Reason(errors.into_iter().next().map(|error| error.message.clone()).unwrap_or_default())
    }
}

pub fn run(flags: &Flags, session: &mut Session) -> Outcome<Evolution> {
    let budget = flags.limits.start();
    let (mut programs, mut skipped) = (Vec::new(), Vec::new());
    for file in flags.files()? {
        let input = file.display().to_string();
        let mut skip = |pou, reason| skipped.push(Skipped { input: input.clone(), pou, reason });
        let project = match Project::load(&file, &flags.lib, &mut session.sources) {
            Ok(project) => project,
            Err(error) if flags.paths.contains(&file) => return Err(error.into()),
            Err(error) => {
                skip(None, error.message.clone());
                continue;
            }
        };
        for pou in project.pous().map(|pou| project[pou].name.to_string()) {
            match flags.faults_of(&file, &pou, &budget) {
                Ok((suite, cases)) => {
                    programs.push((
                        Source { input: input.clone(), pou, suite, faults: cases.len(), held_out: false },
                        cases,
                    ));
                }
                Err(Lack::Reason(reason)) => skip(Some(pou), reason),
                Err(Lack::Stopped(stop)) => return Err(flags.limits.stopped(stop, "making faults").into()),
            }
        }
    }
    if programs.is_empty() {
        let why = skipped.first().map_or("they hold no POU", |first| first.reason.as_str());
        let error =
            Diagnostic::error(Code::NotRunnable, format!("these paths give no fault to learn from: {why}"));
        return Err(error.help("`plctest inspect` says which POUs can run").into());
    }

    // The POUs of one file call each other, so they stay on one side.
    let mut files = programs.iter().map(|(source, _)| source.input.clone()).dedup().collect_vec();
    files.shuffle(&mut ChaCha8Rng::seed_from_u64(flags.limits.seed));
    files.truncate((files.len() + 1) / HELD_OUT);
    if files.is_empty() {
        let warning =
            Diagnostic::warning(Code::WeakEvidence, "with one file, none can be left out of the training");
        session.diagnostics.push(warning.help("name more programs, to see how the formula does on others"));
    }
    let [mut training, mut held_out] = [Vec::new(), Vec::new()];
    for (source, cases) in &mut programs {
        source.held_out = files.contains(&source.input);
        if source.held_out { &mut held_out } else { &mut training }.append(cases);
    }

    let evolved = with_progress(&budget, || evolve(&training, flags.generations, flags.limits.seed, &budget));
    let compare = |(name, formula): (String, Formula)| Comparison {
        name,
        maximal: formula.is_maximal(),
        training: figures(&formula, &training),
        held_out: (!held_out.is_empty()).then(|| figures(&formula, &held_out)),
    };
    let known = Formula::known().map(|formula| (formula.to_string(), formula));
    let report = Evolution {
        formula: evolved.formula.to_string(),
        seed: flags.limits.seed,
        generations: evolved.generations,
        programs: programs.into_iter().map(|(source, _)| source).collect(),
        skipped,
        formulae: [("evolved".to_owned(), evolved.formula)].into_iter().chain(known).map(compare).collect(),
        stopped: evolved.stop,
    };
    session.print(|| format!("{}\n", report.formula))?;
    Ok(Finished {
        status: report.stopped.map_or(Status::Ok, Status::from),
        summary: flags.summary(&report),
        report,
    })
}

impl Flags {
    fn files(&self) -> Result<Vec<PathBuf>, Diagnostic> {
        let mut files = Vec::new();
        for path in &self.paths {
            if !path.is_dir() {
                files.push(path.clone());
                continue;
            }
            for entry in walkdir::WalkDir::new(path).sort_by_file_name() {
                let file = entry
                    .map_err(|error| Diagnostic::error(Code::CannotRead, error.to_string()))?
                    .into_path();
                let is_program = file
                    .extension()
                    .is_some_and(|it| it.eq_ignore_ascii_case("xml") || it.eq_ignore_ascii_case("st"));
                files.extend((is_program && file.is_file()).then_some(file));
            }
        }
        Ok(files.into_iter().unique().collect())
    }

    /// With the name of the suite, unless that was generated.
    fn faults_of(
        &self,
        file: &Path,
        pou: &str,
        budget: &Budget,
    ) -> Result<(Option<String>, Vec<Case>), Lack> {
        // Warnings on a POU's model would drown the result, and `generate` gives them.
        let session = &mut Session::silent();
        let stopped_or =
            |errors: Vec<Diagnostic>| budget.check().err().map_or_else(|| errors.into(), Lack::Stopped);
        let loaded =
            InputFlags::of(file, pou, &self.lib).load(&self.limits, budget, session).map_err(stopped_or)?;
        let input = loaded.resolve(None, &self.limits, budget, session).map_err(stopped_or)?;
        let subject = &input.loaded.program.as_ref().ok_or(Lack::Reason("it is a model".into()))?.subject;
        let beside = file.with_extension("csv");
        if let Some(mut suite) = read_suite(&beside, subject)
            && let Ok(cases) = self.cases(subject, &mut suite, budget)
        {
            return Ok((Some(beside.display().to_string()), cases));
        }
        let options = Options {
            algorithm: Algorithm::Auto,
            shrink: None,
            order_by_coverage: false,
            seed: self.limits.seed,
        };
        let (mut suite, _) =
            super::generate::t_way(&input, Suite::default(), options, true, &self.limits, budget, session)
                .map_err(stopped_or)?;
        budget.check().map_err(Lack::Stopped)?;
        Ok((None, self.cases(subject, &mut suite, budget)?))
    }

    fn cases(&self, subject: &Subject, suite: &mut Suite, budget: &Budget) -> Result<Vec<Case>, Lack> {
        let job = Job::new(subject, suite, None, &mut Vec::new())?;
        if !Run::new(&job, &job.program, budget).map_err(Lack::Stopped)?.misses.is_empty() {
            return Err(Lack::Reason("a test fails on the program itself".into()));
        }
        let cases =
            with_progress(budget, || cases::of_mutants(&job, self.faults as usize, self.limits.seed, budget));
        Some(cases.map_err(Lack::Stopped)?)
            .filter(|it| !it.is_empty())
            .ok_or(Lack::Reason("its suite kills no mutant".into()))
    }

    fn summary(&self, report: &Evolution) -> String {
        let mut headline = format!("Bred {}", count(report.generations, "generation"));
        if let Some(stop) = report.stopped {
            headline = format!("Stopped by {}. {headline}", self.limits.describe(stop));
        }
        let mut summary = Summary::new(headline);
        for (label, held_out) in [("trained on", false), ("held out", true)] {
            let side = report.programs.iter().filter(|it| it.held_out == held_out).collect_vec();
            let faults: usize = side.iter().map(|it| it.faults).sum();
            summary.line(label, format!("{} in {}", count(faults, "fault"), count(side.len(), "POU")));
        }
        if !report.skipped.is_empty() {
            summary.line("skipped", format!("{}; `--json` says why", report.skipped.len()));
        }
        let answer = if report.formulae[0].maximal { "yes" } else { "no" };
        summary.line(
            "maximal",
            format!("{answer}, with up to {} failing and {} passing checks", GRID.0, GRID.1),
        );
        let row = |it: &Comparison| {
            let held = |of: fn(Figures) -> f64| it.held_out.map_or("-".into(), |it| words::percent(of(it)));
            let trained = words::percent(it.training.expense);
            [
                it.name.clone(),
                trained,
                held(|it| it.expense),
                held(|it| it.top_1),
                held(|it| it.top_3),
                held(|it| it.top_5),
            ]
        };
        let heading =
            ["formula", "Expense, training", "held out", "first", "top 3", "top 5"].map(String::from);
        format!(
            "{summary}\n{}",
            words::table(&[heading].into_iter().chain(report.formulae.iter().map(row)).collect_vec())
        )
    }
}

fn read_suite(path: &Path, subject: &Subject) -> Option<Suite> {
    let (file, names) =
        (files::read(path, &mut Sources::default()).ok()?, subject.inputs.iter().map(String::as_str));
    Suite::read(&file, &names.collect_vec(), &mut Vec::new()).ok()
}
