//! One run of one command: the files that it read, the problems that it met, and where its results go.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use indexmap::IndexMap;
use serde::Serialize;

use super::{overwrite, render};
use crate::diagnostic::{Code, Diagnostic, Severity, Sources};
use crate::files;
use crate::project::Project;
use crate::report::{Document, Status, Written};

/// Beyond this many problems of one kind, the rest are only counted. JSON has them all.
const SHOWN_OF_A_KIND: usize = 10;

pub struct Session {
    pub sources: Sources,
    /// What does not end the command. It is printed before long work starts, and before the summary.
    pub diagnostics: Vec<Diagnostic>,
    json: bool,
    silent: bool,
    /// How many of the diagnostics have had their turn, by kind.
    told: IndexMap<(Code, u8), usize>,
}

/// How a command ended, if its input was good.
pub struct Finished<T> {
    pub status: Status,
    /// Whole lines, for stderr.
    pub summary: String,
    pub report: T,
}

pub type Outcome<T> = Result<Finished<T>, Vec<Diagnostic>>;

impl Session {
    pub fn new(json: bool) -> Self {
        Self {
            sources: Sources::default(),
            diagnostics: Vec::new(),
            json,
            silent: false,
            told: IndexMap::new(),
        }
    }

    /// For work that is done a second time, whose warnings the user has seen.
    pub fn silent() -> Self {
        Self { silent: true, ..Self::new(false) }
    }

    pub fn run<T: Serialize>(mut self, command: impl FnOnce(&mut Self) -> Outcome<T>) -> Status {
        let (status, summary, report) = match command(&mut self) {
            Ok(finished) => (finished.status, finished.summary, Some(finished.report)),
            Err(errors) => {
                let status = match errors.iter().any(|error| error.code == Code::OutOfBudget) {
                    true => self.stopped(),
                    false => Status::BadInput,
                };
                self.diagnostics.extend(errors);
                (status, String::new(), None)
            }
        };
        self.warn();
        tell(&(self.untold() + &summary));
        if self.json {
            let document = Document::new(status, &self.diagnostics, &self.sources, report);
            let printed = print(|out| {
                serde_json::to_writer_pretty(&mut *out, &document)?;
                writeln!(out)
            });
            if let Err(error) = printed {
                self.diagnostics.push(error);
                self.warn();
                return Status::BadInput;
            }
        }
        status
    }

    /// Passes on what could not be read of a project. It ends no command that does not need that part.
    pub fn warn_of(&mut self, project: &Project) {
        let soften =
            |problem: &Diagnostic| problem.clone().with_severity(problem.severity.min(Severity::Warning));
        self.diagnostics.extend(project.problems().iter().map(soften));
    }

    fn stopped(&self) -> Status {
        if super::limits::was_interrupted() { Status::Interrupted } else { Status::OutOfBudget }
    }

    /// Prints the problems that are new, so that nobody waits for a long run to hear of them.
    pub fn warn(&mut self) {
        let told = self.told.values().sum();
        for diagnostic in self.diagnostics.iter().skip(told) {
            let count = self.told.entry((diagnostic.code, diagnostic.severity as u8)).or_default();
            *count += 1;
            if *count <= SHOWN_OF_A_KIND && !self.silent {
                tell(&(render::diagnostic(diagnostic, &self.sources, render::wants_colour()) + "\n\n"));
            }
        }
    }

    fn untold(&self) -> String {
        let many = self.told.iter().filter(|&(_, &count)| count > SHOWN_OF_A_KIND);
        many.map(|((code, _), count)| {
            format!("and {} more of the kind `{code}`; `--json` lists them all\n\n", count - SHOWN_OF_A_KIND)
        })
        .collect()
    }

    /// Call it when the inputs are read and before the work starts, so that no long run is lost to a slip.
    pub fn check_output(&self, path: Option<&Path>) -> Result<(), Diagnostic> {
        self.check_place(path)?;
        path.map_or(Ok(()), overwrite::check)
    }

    /// The same, whatever the file holds now.
    pub fn check_place(&self, path: Option<&Path>) -> Result<(), Diagnostic> {
        let Some(path) = path else { return Ok(()) };
        let refusal = |why: &str| {
            Diagnostic::error(Code::CannotWrite, format!("cannot write `{}`: {why}", path.display()))
        };
        let is_input = |target: &Path| {
            self.sources.files().any(|file| file.path.canonicalize().is_ok_and(|input| input == target))
        };
        match path.canonicalize() {
            Ok(target) if target.is_dir() => Err(refusal("it is a folder").help("name a file in it")),
            Ok(target) if target.is_file() && is_input(&target) => {
                Err(refusal("it is one of this command's inputs").help("write to another file"))
            }
            Err(_) if path.parent().is_some_and(|folder| folder != Path::new("") && !folder.is_dir()) => {
                Err(refusal("its folder does not exist").help("make the folder first"))
            }
            _ => files::check_writable(path),
        }
    }

    /// Writes a result to its file, or else to stdout, or with `--json` into the document.
    pub fn write(
        &self,
        path: Option<&Path>,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<Written, Diagnostic> {
        let mut written = Written { output: path.map(|path| path.display().to_string()), content: None };
        match path {
            Some(path) => files::write(path, fill)?,
            None if self.json => {
                let mut bytes = Vec::new();
                fill(&mut bytes).map_err(cannot_print)?;
                written.content = Some(String::from_utf8_lossy(&bytes).into_owned());
            }
            None => print(fill)?,
        }
        Ok(written)
    }

    /// Prints a result in words, unless the JSON document takes its place.
    pub fn print(&self, text: impl FnOnce() -> String) -> Result<(), Diagnostic> {
        if self.json { Ok(()) } else { print(|out| out.write_all(text().as_bytes())) }
    }
}

/// There is nowhere left to report a failure of stderr.
pub fn tell(text: &str) {
    io::stderr().write_all(text.as_bytes()).ok();
}

pub fn stderr_is_terminal() -> bool {
    io::stderr().is_terminal()
}

/// A reader that has seen enough, such as `head`, is no error.
fn print(fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Diagnostic> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    match fill(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(cannot_print(error)),
        _ => Ok(()),
    }
}

fn cannot_print(error: io::Error) -> Diagnostic {
    Diagnostic::error(Code::CannotWrite, format!("cannot write to stdout: {}", error.kind()))
        .help("check where it is sent, and that the disk has room")
}
