//! One job of a batch, in a child process: from a POU to the drafts of its files and its row.
//!
//! Invariant: the suite is handed over before any later step, which may yet fail or hang.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::ValueEnum;
use itertools::Itertools;
use serde::Serialize;

use super::child::{self, Child};
use crate::batch::folder::with_suffix;
use crate::batch::pool::{End, Order, Reply};
use crate::batch::study;
use crate::budget::{Budget, Stop};
use crate::cli::coverage::DEFAULT_GAPS;
use crate::cli::generate::Algorithm;
use crate::cli::goal::Goal;
use crate::cli::input::{Input, InputFlags, Program};
use crate::cli::session::Session;
use crate::cli::words::{count, number};
use crate::cli::{coverage, generate, structure};
use crate::cover::generate as cover;
use crate::coverage::Criterion;
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::harness::Verdict;
use crate::model::Unresolved;
use crate::report::batch::{Attempt, Covered, Limit, Measured, Message, State};
use crate::report::coverage::Coverage;
use crate::report::generate::{CycleSource, Generation};
use crate::report::run::Judge;
use crate::report::{Document, Status};
use crate::suite::{Role, Suite};
use crate::{derive, files, model};

/// A step of a job ends it with bad input, or at a limit.
type Step<T = ()> = Result<T, Unresolved>;

struct Job<'a> {
    child: &'a mut Child,
    order: Order,
    budget: Budget,
    session: Session,
    /// The suffixes of those that are not handed over yet.
    drafts: Vec<String>,
    generation: Option<Generation>,
}

pub fn run(child: &mut Child, order: Order) {
    let budget = child.limits.budget();
    let mut job =
        Job { child, order, budget, session: Session::silent(), drafts: Vec::new(), generation: None };
    let done =
        job.load().and_then(|input| if job.child.options.study { job.study(input) } else { job.test(input) });
    job.settle(done);
    let explained = job.explain();
    job.settle(explained);
    job.hand_over(true);
}

impl Job<'_> {
    fn load(&mut self) -> Step<Input> {
        let mut project = self.child.project(&self.order, &self.budget, &mut self.session)?;
        let (Child { options, limits, .. }, Order { task, row, path, .. }) = (&*self.child, &mut self.order);
        project.set_task_interval(task.task_interval_ns);
        let pou = project.pous().nth(task.place);
        let mut flags = InputFlags::of(path, row.pou.as_deref().unwrap_or_default(), &[]);
        [flags.model, flags.signals] =
            [&task.model, &task.signals].map(|name| name.as_ref().map(PathBuf::from));
        (flags.stub, flags.cycle) = (task.stubs.clone(), options.cycle_ns);
        let loaded = flags.load_from(project, pou, derive::model, &mut self.session)?;
        let parameters = loaded.model.parameters.len();
        let strength = options.strengths.first().filter(|_| !options.study).map(|&it| it.min(parameters));
        let input = loaded.resolve(strength, limits, &self.budget, &mut self.session)?;
        let Program { cycle, subject, .. } = input.program()?;
        row.parameters = Some(parameters);
        (row.cycle_ns, row.cycle_is_assumed) =
            (Some(cycle.nanoseconds), cycle.source == CycleSource::Assumed);
        row.stubs = subject.settings.stubs.iter().map(|stub| stub.value.clone()).collect();
        Ok(input)
    }

    fn test(&mut self, mut input: Input) -> Step {
        let model = model::to_toml(&input.loaded.model, Some(&input.space));
        self.draft(".toml", |out| out.write_all(model.as_bytes()))?;
        let given = match &self.order.task.suite {
            Some(name) => {
                input.read_suite(name.as_ref(), &self.child.limits, &self.budget, &mut self.session)?
            }
            None => Suite::default(),
        };
        let (program, expects) = (input.program()?, given.columns().iter().any(|it| it.role == Role::Expect));
        let blockers = program.subject.blockers();
        let mut suite = self.generate(&input, given, blockers.is_empty())?;
        match blockers.first() {
            // Its hand-kept suite has something to check, and that cannot be done.
            Some(_) if expects => return Err(blockers.into()),
            Some(blocker) => self.mark(State::NotRunnable, blocker),
            None => self.judge(program, &mut suite)?,
        }
        self.measure(&input, &suite).map(drop)
    }

    fn cover_options(&self) -> Step<cover::Options> {
        let options = &self.child.options;
        let name = self.order.task.algorithm.as_ref().or(options.algorithms.first());
        Ok(cover::Options {
            algorithm: name.map_or(Ok(Algorithm::Auto), |name| choice(name))?.into(),
            shrink: options.shrink_ms.map(Duration::from_millis),
            order_by_coverage: options.order,
            seed: options.seed,
        })
    }

    fn generate(&mut self, input: &Input, given: Suite, is_runnable: bool) -> Step<Suite> {
        let (options, goal) = (self.cover_options()?, choice(&self.child.options.goal)?);
        let (limits, budget, session) = (&self.child.limits, &self.budget, &mut self.session);
        let (suite, report) = match goal {
            Goal::Coverage | Goal::Mutants if is_runnable => {
                generate::directed(goal, input, &given, options, limits, budget, session)?
            }
            _ => {
                generate::t_way(input, given, options, !self.child.options.one_row, limits, budget, session)?
            }
        };
        self.draft(".csv", |out| suite.write(out))?;
        (self.order.row.strength, self.order.row.rows) = (Some(report.space.strength), Some(report.rows));
        let stop = report.stopped.as_ref().map(|stopped| stopped.reason);
        self.generation = Some(report);
        self.hand_over(false);
        stop.map_or(Ok(suite), |stop| Err(stop.into()))
    }

    /// The rows that were recorded just now can only fail by a run-time error. Those that were given can differ.
    fn judge(&mut self, program: &Program, suite: &mut Suite) -> Step {
        let job = match crate::run::Job::new(&program.subject, suite, None, &mut Vec::new()) {
            Err(errors) if errors.iter().all(|error| error.code == Code::NothingChecked) => {
                let error = self.session.diagnostics.iter().find(|it| it.code == Code::RuntimeError).cloned();
                let no_output =
                    Diagnostic::note(Code::NothingChecked, "it has no output that a test could check");
                match error {
                    Some(error) => self.mark(State::Finding, &error),
                    None => self.mark(State::NotRunnable, &no_output.at(program.name.span)),
                }
                return Ok(());
            }
            job => job?,
        };
        let (outcomes, stop) = job.simulate(&self.budget);
        let (tests, totals, cut_short) =
            Judge { job: &job, suite, sources: &self.session.sources }.all(&outcomes, &self.budget);
        let failed = totals.failed + totals.errors;
        (self.order.row.tests, self.order.row.failed_tests) = (Some(totals.tests), Some(failed));
        let is_failed = |verdict| matches!(verdict, Verdict::Failed | Verdict::Error);
        if let Some(test) = tests.iter().find(|test| is_failed(test.verdict)) {
            let why = test
                .failures
                .iter()
                .map(ToString::to_string)
                .chain(test.error.iter().map(ToString::to_string));
            let (failed, all) = (number(failed), count(totals.tests, "test"));
            let message =
                format!("{failed} of {all} failed, first `{}`: {}", test.id, why.take(1).format(""));
            let error = Diagnostic::error(Code::FailedTest, message).help("its page shows each failure");
            self.mark(State::Finding, &error);
        }
        stop.or(cut_short).map_or(Ok(()), |stop| Err(stop.into()))
    }

    fn measure(&mut self, input: &Input, suite: &Suite) -> Step<Coverage> {
        // Making the suite has drawn the same warnings.
        let mut session = Session::silent();
        session.sources = self.session.sources.clone();
        let (program, limits, budget) = (input.program()?, &self.child.limits, &self.budget);
        let rows = coverage::rows(input, suite, &mut session)?;
        let measurement = coverage::measure(input, &rows, DEFAULT_GAPS, limits, budget, &mut session)?;
        let structure = structure::measure(program, suite, DEFAULT_GAPS, budget, &mut session)?;
        let figures = structure.iter().flat_map(|structure| {
            Criterion::ALL
                .into_iter()
                .filter_map(|criterion| Some((criterion.name(), structure[criterion].percent?)))
        });
        let figures = [("t-way", measurement.t_way.percent)].into_iter().chain(figures);
        self.order.row.coverage =
            figures.map(|(name, percent)| Covered { name: name.to_owned(), percent }).collect();
        let report = Coverage { measurement, cycle: Some(program.cycle), structure, stopped: None };
        self.draft_json(
            ".coverage.json",
            &Document::new(Status::Ok, &session.diagnostics, &session.sources, Some(&report)),
        )?;
        Ok(report)
    }

    /// Each strength in turn, with the full limits, until one meets a limit.
    fn study(&mut self, mut input: Input) -> Step {
        let options = self.cover_options()?;
        let strengths =
            study::strengths(&self.order.row, &self.child.options).skip(self.order.row.attempts.len());
        for strength in strengths.collect_vec() {
            self.hand_over(false);
            input.space.set_strength(strength);
            self.order.row.attempts.push(Attempt { strength, done: None });
            let job = crate::generate::Job {
                reader: input.reader(),
                options,
                given: Suite::default(),
                for_program: true,
            };
            let (budget, start) = (self.child.limits.budget(), Instant::now());
            let generated = crate::generate::t_way(job, &budget, &mut self.session.diagnostics)?;
            let microseconds = u64::try_from(start.elapsed().as_micros()).unwrap_or(u64::MAX);
            generated.stop.map_or(Ok(()), Err)?;
            self.draft(&format!(".t{strength}.csv"), |out| generated.suite.write(out))?;
            self.order.row.attempts.pop();
            let done = Some(Measured { rows: generated.suite.len(), microseconds });
            self.order.row.attempts.push(Attempt { strength, done });
        }
        Ok(())
    }

    /// What `generate --json` would print, with every problem of the job.
    fn explain(&mut self) -> Step {
        let diagnostics = &self.session.diagnostics;
        self.order.row.warnings = diagnostics.iter().filter(|it| it.severity == Severity::Warning).count();
        let status = self.order.row.status.into();
        let document = Document::new(status, diagnostics, &self.session.sources, self.generation.take());
        self.draft_json(".generate.json", &document)
    }

    fn settle(&mut self, done: Step) {
        match done {
            Ok(()) => {}
            Err(Unresolved::Stopped(stop)) => self.stop(stop),
            Err(Unresolved::Refused(problems)) => {
                match problems.iter().find_or_first(|problem| problem.severity == Severity::Error) {
                    Some(error) if error.code == Code::OutOfBudget => {
                        self.stop(self.budget.check().err().unwrap_or(Stop::MemoryLimit));
                    }
                    error => error.into_iter().for_each(|error| self.mark(State::BadInput, error)),
                }
                self.session.diagnostics.extend(problems);
            }
        }
    }

    fn stop(&mut self, stop: Stop) {
        let limit = if stop == Stop::MemoryLimit { Limit::Memory } else { Limit::Time };
        let (state, message) = End::Limit(limit).verdict(&self.child.options);
        self.order.row.mark(state, message);
        self.order.row.limit = Some(limit);
    }

    fn mark(&mut self, state: State, why: &Diagnostic) {
        self.order.row.mark(state, Message::new(why, &self.session.sources));
    }

    fn draft(&mut self, suffix: &str, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Step {
        let path = with_suffix(&self.order.draft, suffix);
        files::write(&path, fill).map_err(|error| {
            let name = format!("{}{suffix}", self.order.task.path);
            Diagnostic::error(error.code, error.message.replace(&path.display().to_string(), &name))
                .help("check that the disk has room; the same command then carries on")
        })?;
        self.drafts.push(suffix.to_owned());
        Ok(())
    }

    fn draft_json(&mut self, suffix: &str, document: &impl Serialize) -> Step {
        self.draft(suffix, |out| {
            serde_json::to_writer_pretty(&mut *out, document)
                .map_err(io::Error::from)
                .and_then(|()| writeln!(out))
        })
    }

    fn hand_over(&mut self, is_last: bool) {
        let (row, drafts) = (Box::new(self.order.row.clone()), std::mem::take(&mut self.drafts));
        child::send(&Reply::Progress { row, drafts, is_last });
    }
}

fn choice<T: ValueEnum>(name: &str) -> Result<T, Diagnostic> {
    T::from_str(name, false)
        .map_err(|_| Diagnostic::error(Code::BadOption, format!("`{name}` is not known here")))
}
