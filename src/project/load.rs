//! Reads a file or a folder, and its libraries, into one project.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;
use walkdir::WalkDir;

use super::{Origin, Project};
use crate::diagnostic::{Code, Diagnostic, Severity, SourceFile, Sources};
use crate::syntax::Unit;
use crate::{files, plcopen, st};

const EXTENSIONS: [&str; 5] = ["xml", "st", "il", "cfc", "ld"];

impl Project {
    /// `program` and each library is a file or a folder. In a folder, a file that cannot be read costs only
    /// itself, and is listed in [`Self::problems`].
    pub fn load(program: &Path, libraries: &[PathBuf], sources: &mut Sources) -> Result<Self, Diagnostic> {
        let mut loader = Loader { project: Self::default(), sources, seen: FxHashSet::default() };
        loader.path(program, Origin::Program)?;
        loader.finish(libraries)
    }

    /// The same, for a program file that has been read already.
    pub fn from_file(
        file: &SourceFile,
        libraries: &[PathBuf],
        sources: &mut Sources,
    ) -> Result<Self, Diagnostic> {
        let mut loader = Loader { project: Self::default(), sources, seen: FxHashSet::default() };
        loader.is_new(&file.path);
        loader.project.add(parse(file)?, Origin::Program);
        loader.finish(libraries)
    }
}

struct Loader<'a> {
    project: Project,
    sources: &'a mut Sources,
    /// A library folder may hold the program too, which must not count twice.
    seen: FxHashSet<PathBuf>,
}

impl Loader<'_> {
    fn finish(mut self, libraries: &[PathBuf]) -> Result<Project, Diagnostic> {
        libraries.iter().try_for_each(|library| self.path(library, Origin::Library))?;
        Ok(self.project.finish(self.sources))
    }

    fn is_new(&mut self, path: &Path) -> bool {
        self.seen.insert(path.canonicalize().unwrap_or_else(|_| path.to_owned()))
    }

    fn path(&mut self, path: &Path, origin: Origin) -> Result<(), Diagnostic> {
        if path.is_dir() { self.folder(path, origin) } else { self.file(path, origin) }
    }

    fn file(&mut self, path: &Path, origin: Origin) -> Result<(), Diagnostic> {
        if self.is_new(path) {
            let file = files::read(path, self.sources)?;
            self.project.add(parse(&file)?, origin);
        }
        Ok(())
    }

    fn folder(&mut self, folder: &Path, origin: Origin) -> Result<(), Diagnostic> {
        let (mut loaded, mut skipped) = (false, Vec::new());
        let entries = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
        let visible = |entry: &walkdir::DirEntry| {
            entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
        };
        for entry in entries.filter_entry(visible) {
            let outcome = match entry {
                Ok(entry) if entry.file_type().is_file() && has_program_extension(entry.path()) => {
                    self.file(entry.path(), origin)
                }
                Ok(_) => continue,
                Err(error) => Err(Diagnostic::error(Code::CannotRead, error.to_string())),
            };
            match outcome {
                Ok(()) => loaded = true,
                Err(problem) => skipped.push(problem),
            }
        }
        if !loaded {
            return Err(skipped.into_iter().next().unwrap_or_else(|| {
                Diagnostic::error(Code::NotAProgram, format!("`{}` holds no program", folder.display()))
                    .help("name a folder with PLCopen XML exports or `.st` files in it")
            }));
        }
        self.project.problems.extend(skipped.into_iter().map(|problem| {
            let severity = if problem.code == Code::NotAProgram { Severity::Note } else { Severity::Warning };
            problem.with_severity(severity).help("the folder was read without this file")
        }));
        Ok(())
    }
}

pub fn has_program_extension(path: &Path) -> bool {
    path.extension().is_some_and(|found| EXTENSIONS.iter().any(|known| found.eq_ignore_ascii_case(known)))
}

fn parse(file: &SourceFile) -> Result<Unit, Diagnostic> {
    if file.text.trim_start().starts_with('<') {
        return plcopen::read(file);
    }
    let unit = st::parse_unit(file);
    if !(unit.pous.is_empty() && unit.types.is_empty() && unit.globals.is_empty() && unit.tasks.is_empty()) {
        return Ok(unit);
    }
    let is_st = file.path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("st"));
    Err(unit.problems.into_iter().find(|_| is_st).unwrap_or_else(|| {
        Diagnostic::error(Code::NotAProgram, format!("`{}` holds no program", file.path.display()))
            .at(file.span(0..0))
            .help("give a PLCopen XML export, or Structured Text with a PROGRAM, FUNCTION_BLOCK or FUNCTION")
    }))
}
