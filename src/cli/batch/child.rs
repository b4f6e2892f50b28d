//! The child process of a batch: it takes requests on stdin, and answers on stdout.

use std::io::{self, BufRead, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

use super::job;
use crate::batch::plan::Outlined;
use crate::batch::pool::{Briefing, End, Order, Reply, Request};
use crate::budget::Budget;
use crate::cli::input::{InputFlags, Opened};
use crate::cli::limits::Limits;
use crate::cli::session::Session;
use crate::diagnostic::{Code, Diagnostic, Severity, Sources};
use crate::project::Project;
use crate::report::Status;
use crate::report::batch::{Limit, Message, Options, State};

pub struct Child {
    pub options: Options,
    /// Of one job.
    pub limits: Limits,
    /// The last that was read, since one export often holds all POUs.
    project: Option<(Vec<PathBuf>, Project, Sources)>,
}

pub fn serve() -> ! {
    let (sender, lines) = mpsc::channel();
    std::thread::spawn(move || {
        io::stdin().lock().lines().map_while(Result::ok).try_for_each(|line| sender.send(line)).ok();
        // The parent has ended, so nobody wants the job that is under way.
        std::process::exit(0)
    });
    let mut lines = lines.into_iter();
    if let Some(Briefing { options, threads }) =
        lines.next().and_then(|line| serde_json::from_str(&line).ok())
    {
        rayon::ThreadPoolBuilder::new().num_threads(threads).use_current_thread().build_global().ok();
        let time_limit = Duration::from_millis(options.program_time_limit_ms);
        let limits =
            Limits { time_limit, memory_limit: options.program_memory_limit, jobs: None, seed: options.seed };
        let mut child = Child { options, limits, project: None };
        for request in lines.map_while(|line| serde_json::from_str(&line).ok()) {
            match request {
                Request::Outline { path } => send(&Reply::Outlined(child.outline(&path))),
                Request::Job(order) => job::run(&mut child, *order),
            }
        }
    }
    std::process::exit(Status::BadInput.exit_code().into())
}

pub fn send(reply: &Reply) {
    let mut out = io::stdout().lock();
    // If nobody listens, stdin has ended too.
    writeln!(out, "{}", serde_json::to_string(reply).unwrap_or_default()).and_then(|()| out.flush()).ok();
}

impl Child {
    fn outline(&self, path: &Path) -> Outlined {
        let mut session = Session::silent();
        let (outline, problem) = match self.read(path, &[], &self.limits.budget(), &mut session) {
            Ok(project) => {
                let errors = project.problems().iter().find(|problem| problem.severity == Severity::Error);
                (project.outline(), errors.cloned())
            }
            Err(error) => (Default::default(), Some(error)),
        };
        let is_xml =
            session.sources.files().next().is_some_and(|file| file.text.trim_start().starts_with('<'));
        let verdict = |problem: Diagnostic| match problem.code {
            Code::NotAProgram if is_xml => (State::Skipped, Message::new(&problem, &session.sources)),
            Code::OutOfBudget => End::Limit(Limit::Memory).verdict(&self.options),
            _ => (State::BadInput, Message::new(&problem, &session.sources)),
        };
        Outlined { outline, problem: problem.map(verdict) }
    }

    fn read(
        &self,
        path: &Path,
        libraries: &[PathBuf],
        budget: &Budget,
        session: &mut Session,
    ) -> Result<Project, Diagnostic> {
        match InputFlags::of(path, "", libraries).open(&self.limits, budget, session)? {
            Opened::Project(project) => Ok(*project),
            Opened::Model(file) => {
                Err(Diagnostic::error(Code::NotAProgram, "this file holds no program").at(file.span(0..0)))
            }
        }
    }

    pub fn project(
        &mut self,
        order: &Order,
        budget: &Budget,
        session: &mut Session,
    ) -> Result<Project, Diagnostic> {
        let paths: Vec<_> = [&order.path].into_iter().chain(&order.libraries).cloned().collect();
        let (paths, project, sources) = match self.project.take().filter(|(known, ..)| *known == paths) {
            Some(known) => known,
            None => {
                (paths, self.read(&order.path, &order.libraries, budget, session)?, session.sources.clone())
            }
        };
        session.sources = sources.clone();
        Ok(self.project.insert((paths, project, sources)).1.clone())
    }
}
