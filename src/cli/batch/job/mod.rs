//! One job of a batch, in a child process: from a POU to the drafts of its files and its row.

mod study;
mod suite;

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use clap::ValueEnum;
use itertools::Itertools;
use serde::Serialize;

use super::child::{self, Child};
use crate::batch::folder::with_suffix;
use crate::batch::pool::{End, Order, Reply};
use crate::budget::{Budget, Stop};
use crate::cli::generate::Algorithm;
use crate::cli::input::{Derive, Input, InputFlags, Loaded, Program};
use crate::cli::session::Session;
use crate::cover::generate as cover;
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::model::Unresolved;
use crate::report::Document;
use crate::report::batch::{Limit, Message, State};
use crate::report::generate::{CycleSource, Generation};
use crate::{derive, files};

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
    let done = match job.load() {
        Ok(input) if job.child.options.study => job.study(input),
        Ok(input) => job.test(input),
        Err(why) => job.without_model(why),
    };
    job.settle(done);
    let explained = job.explain();
    job.settle(explained);
    job.hand_over(true);
}

impl Job<'_> {
    fn read(&mut self, derive: Derive) -> Step<Loaded> {
        let mut project = self.child.project(&self.order, &self.budget, &mut self.session)?;
        let (options, Order { task, row, path, .. }) = (&self.child.options, &self.order);
        project.set_task_interval(task.task_interval_ns);
        let pou = project.pous().nth(task.place);
        let mut flags = InputFlags::of(path, row.pou.as_deref().unwrap_or_default(), &[]);
        [flags.model, flags.signals] =
            [&task.model, &task.signals].map(|name| name.as_ref().map(PathBuf::from));
        (flags.stub, flags.cycle) = (task.stubs.clone(), options.cycle_ns);
        Ok(flags.load_from(project, pou, derive, &mut self.session)?)
    }

    fn load(&mut self) -> Step<Input> {
        let loaded = self.read(derive::model)?;
        let (Child { options, limits, .. }, row) = (&*self.child, &mut self.order.row);
        let parameters = loaded.model.parameters.len();
        let strength = options.strengths.first().filter(|_| !options.study).map(|&it| it.min(parameters));
        let input = loaded.resolve(strength, limits, &self.budget, &mut self.session)?;
        let Program { cycle, subject, .. } = input.program()?;
        // A strength above those that are combined would only give a study the same suite again.
        row.parameters = Some(parameters - if options.study { input.space.held_out.len() } else { 0 });
        (row.cycle_ns, row.cycle_is_assumed) =
            (Some(cycle.nanoseconds), cycle.source == CycleSource::Assumed);
        row.stubs = subject.settings.stubs.iter().map(|stub| stub.value.clone()).collect();
        Ok(input)
    }

    /// Most projects have a POU with no inputs. That is no fault, unless someone has tried to test it.
    fn without_model(&mut self, why: Unresolved) -> Step {
        let Unresolved::Refused(problems) = &why else { return Err(why) };
        let mut errors = problems.iter().filter(|problem| problem.severity == Severity::Error);
        match (errors.next(), errors.next()) {
            (Some(only), None) if only.code == Code::NoInputs && self.order.row.picked_up.is_empty() => {
                // Its inputs may be in the text that cannot be read.
                let program = self.read(derive::describe)?.program;
                refuse_broken_text(&program.map(|program| program.subject.blockers()).unwrap_or_default())?;
                let help = "to test it, put a model beside it with `add-inputs` under `[program]`";
                self.mark(State::Skipped, &only.clone().help(help));
                if self.child.options.check { self.check().map(drop) } else { Ok(()) }
            }
            _ => Err(why),
        }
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

    /// What `generate --json` would print, with every problem of the job.
    fn explain(&mut self) -> Step {
        let diagnostics = &self.session.diagnostics;
        self.order.row.warnings = diagnostics.iter().filter(|it| it.severity == Severity::Warning).count();
        let status = self.order.row.status.into();
        let document = Document::new(status, diagnostics, &self.session.sources, self.generation.take());
        self.draft_json(".generate.json", &document)
    }

    /// Puts on the row how a step went wrong.
    fn settle<T>(&mut self, done: Step<T>) -> Option<T> {
        match done {
            Ok(result) => return Some(result),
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
        None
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
        write_draft(&self.order, suffix, fill)?;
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

/// Unlike a missing library, that is a fault of the file, which must not leave the exit status at 0.
fn refuse_broken_text(blockers: &[Diagnostic]) -> Step {
    let broken = blockers.iter().filter(|blocker| blocker.code == Code::Syntax).cloned().collect_vec();
    if broken.is_empty() { Ok(()) } else { Err(broken.into()) }
}

/// An error names the file that the draft was to become.
fn write_draft(
    order: &Order,
    suffix: &str,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Diagnostic> {
    let path = with_suffix(&order.draft, suffix);
    files::write(&path, fill).map_err(|error| {
        let name = format!("{}{suffix}", order.task.path);
        Diagnostic::error(error.code, error.message.replace(&path.display().to_string(), &name))
            .help("check that the disk has room; the same command then carries on")
    })
}

fn choice<T: ValueEnum>(name: &str) -> Result<T, Diagnostic> {
    T::from_str(name, false)
        .map_err(|_| Diagnostic::error(Code::BadOption, format!("`{name}` is not known here")))
}
