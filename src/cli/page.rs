//! `--html FILE`, which several commands share.

use std::path::{Path, PathBuf};

use super::coverage;
use super::input::{Input, InputFlags, Program};
use super::limits::{Limits, with_progress};
use super::session::Session;
use crate::budget::Budget;
use crate::diagnostic::{Code, Diagnostic};
use crate::files;
use crate::report::page::Page;
use crate::suite::Suite;

#[derive(clap::Args)]
pub struct PageFlag {
    /// Also write one page with the results on the program, its waveforms and its chains of causes
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
}

/// What a command has at hand for its page.
pub struct Material<'a> {
    pub command: &'static str,
    pub basis: Basis<'a>,
    pub suite: &'a Suite,
    pub limits: &'a Limits,
    pub budget: &'a Budget,
}

pub enum Basis<'a> {
    Resolved(&'a Input),
    /// The command has had no need of the model, so it is derived from these flags.
    Program(&'a Program, &'a InputFlags),
}

impl PageFlag {
    /// Call it when the inputs are read. `others` are where the command's other results go.
    pub fn check(&self, others: &[&Option<PathBuf>], session: &Session) -> Result<(), Diagnostic> {
        let Some(path) = &self.html else { return Ok(()) };
        session.check_output(Some(path))?;
        let is_same =
            |other: &PathBuf| resolved(other) == resolved(path) && (path.is_file() || !path.exists());
        if others.iter().copied().flatten().any(is_same) {
            let message = format!("two results would be written to `{}`", path.display());
            return Err(Diagnostic::error(Code::BadOption, message).help("give each a file of its own"));
        }
        Ok(())
    }

    /// `results` are the parts that only the command has: `|page| Page { run: Some(&report), ..page }`.
    pub fn write<'a>(
        &self,
        material: Material<'a>,
        session: &'a Session,
        results: impl FnOnce(Page<'a>) -> Page<'a>,
    ) -> Result<(), Diagnostic> {
        let Some(path) = &self.html else { return Ok(()) };
        let Material { command, basis, suite, limits, budget } = material;
        let options = std::env::args_os().skip(1).map(|it| it.to_string_lossy().into_owned()).collect();
        let mut page = results(Page::new(command, options, &session.sources, &session.diagnostics));
        let (quiet, derived) = (&mut Session::silent(), &mut None);
        let (program, input) = match basis {
            Basis::Resolved(input) => (input.loaded.program.as_ref(), Ok(input)),
            Basis::Program(program, flags) => {
                let input =
                    flags.load(limits, budget, quiet).and_then(|it| it.resolve(None, limits, budget, quiet));
                (Some(program), input.map(|input| &*derived.insert(input)))
            }
        };
        let measure = |input: &Input| {
            let rows = coverage::rows(input, suite, quiet)?;
            coverage::measure(input, &rows, coverage::DEFAULT_GAPS, limits, budget, quiet)
        };
        let lacks_t_way = page.t_way.is_none() && page.has_coverage();
        let measured = input.as_ref().ok().copied().filter(|_| lacks_t_way).map(measure).transpose();
        for (part, errors) in
            [("The model", input.as_ref().err()), ("The t-way coverage", measured.as_ref().err())]
        {
            page.left_out
                .extend(errors.and_then(|it| it.first()).map(|why| format!("{part}: {}.", why.message)));
        }
        let page = Page {
            program: program.map(|program| (&program.subject, program.cycle)),
            model: input.ok().map(|input| (&input.loaded.model, &input.space)),
            suite: Some(suite),
            t_way: page.t_way.or(measured.as_ref().ok().and_then(|it| Some(&it.as_ref()?.t_way))),
            ..page
        };
        with_progress(budget, || files::write(path, |out| page.write(out, budget)))
    }
}

/// The same for two spellings of one file, whether or not it exists.
pub fn resolved(path: &Path) -> PathBuf {
    let in_folder = || Some(Path::new(".").join(path).parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_folder).unwrap_or_else(|| path.to_owned())
}
