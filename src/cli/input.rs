//! `PROGRAM|MODEL` and its flags, to a model and its resolved input space.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::limits::{Limits, with_progress};
use super::session::Session;
use super::untested;
use crate::budget::{Budget, Reservation};
use crate::cover::MAX_STRENGTH;
use crate::coverage::{Names, Reader};
use crate::derive::{self, Derived};
use crate::diagnostic::{Code, Diagnostic, SourceFile};
use crate::harness::{Subject, scope};
use crate::iec::MILLISECOND;
use crate::model::{self, Model, Placed, Site, Space};
use crate::project::{PouId, Project};
use crate::report::generate::{Cycle, CycleSource};
use crate::report::model::InputSpace;
use crate::report::overrides::Overrides;
use crate::suite::Suite;
use crate::syntax::Ident;
use crate::{files, iec};

const ASSUMED_CYCLE: i64 = 10 * MILLISECOND;

/// What is built from one byte of input: its text, its tree and its model.
const BYTES_PER_INPUT_BYTE: u64 = 12;
/// What a row of a suite costs however short it is: its place, its test and its values.
const BYTES_PER_SUITE_ROW: u64 = 400;

pub type Derive = fn(&mut Project, PouId, Option<&Model>) -> Result<Derived, Vec<Diagnostic>>;

#[derive(clap::Args)]
pub struct ProgramFlags {
    /// The POU, if several could be meant; FILE:NAME tells apart two of one name
    #[arg(long, value_name = "NAME")]
    pub pou: Option<String>,
    /// A file or folder with more POUs and types; may be repeated
    #[arg(long, value_name = "PATH")]
    pub lib: Vec<PathBuf>,
}

#[derive(clap::Args)]
pub struct InputFlags {
    /// A program (PLCopen XML, .st, or a folder) or a model (TOML, ACTS text or XML, PICT)
    #[arg(value_name = "PROGRAM|MODEL")]
    pub input: PathBuf,
    #[command(flatten)]
    pub program: ProgramFlags,
    /// The program's edited model
    #[arg(long, value_name = "FILE")]
    pub model: Option<PathBuf>,
    /// A signal sheet (CSV or xlsx) with the range or values, base value and unit of inputs
    #[arg(long, value_name = "FILE")]
    pub signals: Option<PathBuf>,
    /// A block type or function that is not run: its outputs become inputs; may be repeated
    #[arg(long, value_name = "NAME")]
    pub stub: Vec<String>,
    /// The scan cycle, such as 100ms [default: the model's, else the task's, else 10ms]
    #[arg(long, value_name = "TIME", value_parser = parse_cycle)]
    pub cycle: Option<i64>,
    /// Takes the place of the file of `--model`.
    #[arg(skip)]
    pub edited: Option<Model>,
}

pub struct Program {
    /// Of the POU.
    pub name: Ident,
    pub cycle: Cycle,
    pub subject: Subject,
}

impl Program {
    /// The warning of every command whose result depends on the cycle.
    pub fn assumed_cycle(&self) -> Option<Diagnostic> {
        (self.cycle.source == CycleSource::Assumed).then(|| {
            let assumed = iec::format_duration(self.cycle.nanoseconds);
            Diagnostic::warning(
                Code::AssumedCycle,
                format!("no task gives this POU a cycle, so {assumed} is assumed"),
            )
            .help("state it with `--cycle 100ms`, or in the model")
        })
    }
}

pub enum Opened {
    Project(Box<Project>),
    /// Not read yet.
    Model(Arc<SourceFile>),
}

/// A model as it was read or derived.
pub struct Loaded {
    pub path: PathBuf,
    pub model: Model,
    /// The names of the program's or the model's outputs.
    pub outputs: Vec<String>,
    pub program: Option<Program>,
}

/// A model whose values are picked and whose constraints are checked.
pub struct Input {
    pub loaded: Loaded,
    pub space: Space,
    /// Of the files that were read.
    memory: Vec<Reservation>,
}

impl InputFlags {
    pub fn of(program: &Path, pou: &str, lib: &[PathBuf]) -> Self {
        let flags = ProgramFlags { pou: Some(pou.to_owned()), lib: lib.to_vec() };
        Self {
            input: program.to_owned(),
            program: flags,
            model: None,
            signals: None,
            stub: Vec::new(),
            cycle: None,
            edited: None,
        }
    }

    pub fn load(
        &self,
        limits: &Limits,
        budget: &Budget,
        session: &mut Session,
    ) -> Result<Loaded, Vec<Diagnostic>> {
        self.load_by(derive::model, limits, budget, session)
    }

    /// `derive` makes the model, if the input is a program.
    pub fn load_by(
        &self,
        derive: Derive,
        limits: &Limits,
        budget: &Budget,
        session: &mut Session,
    ) -> Result<Loaded, Vec<Diagnostic>> {
        match self.open(limits, budget, session).map_err(|error| self.mention_models(error))? {
            Opened::Project(project) => self.load_from(*project, None, derive, session),
            Opened::Model(file) => {
                self.refuse_program_flags()?;
                Ok(Loaded::alone(&self.input, model::read_alone(&file)?))
            }
        }
    }

    pub fn open(
        &self,
        limits: &Limits,
        budget: &Budget,
        session: &mut Session,
    ) -> Result<Opened, Diagnostic> {
        let project = if self.input.is_dir() {
            Project::load(&self.input, &self.program.lib, &mut session.sources)?
        } else {
            let file = files::read(&self.input, &mut session.sources)?;
            // A file that cannot fit is refused before its tree is built.
            drop(limits.book_input(budget, file_bytes(&file))?);
            if model::is_model(&file) {
                return Ok(Opened::Model(file));
            }
            Project::from_file(&file, &self.program.lib, &mut session.sources)?
        };
        Ok(Opened::Project(Box::new(project)))
    }

    /// `pou` takes the place of the one that the flags or the model name.
    pub fn load_from(
        &self,
        project: Project,
        pou: Option<PouId>,
        derive: Derive,
        session: &mut Session,
    ) -> Result<Loaded, Vec<Diagnostic>> {
        let (program, mut model, mut notices) = self.choose(project, pou, derive, session)?;
        for needless in scope::read_only_uncalled(&program.subject).into_iter().map(derive::undriven) {
            notices.retain(|it| *it != needless);
        }
        session.diagnostics.extend(notices);
        session.diagnostics.extend(derive::logic::refine(&program.subject, &mut model));
        let outputs = program.subject.outputs.iter().map(|output| output.path.clone()).collect();
        Ok(Loaded { path: self.input.clone(), model, outputs, program: Some(program) })
    }

    /// Rewords the help for a command that takes no model alone.
    pub fn only_programs(argument: clap::Arg) -> clap::Arg {
        match argument.get_id().as_str() {
            "input" => {
                argument.value_name("PROGRAM").help("A PLCopen XML export, a .st file, or a folder of them")
            }
            _ => argument,
        }
    }

    /// For a command that takes its values from a suite, and so needs no input space.
    pub fn load_to_run(
        &self,
        limits: &Limits,
        budget: &Budget,
        session: &mut Session,
    ) -> Result<(Program, Reservation), Vec<Diagnostic>> {
        let Opened::Project(project) = self.open(limits, budget, session)? else {
            return Err(no_logic(&self.input).into());
        };
        let program = self.choose_to_run(*project, session)?;
        Ok((program, limits.book_input(budget, session.sources.files().map(file_bytes).sum())?))
    }

    pub fn choose_to_run(&self, project: Project, session: &mut Session) -> Result<Program, Vec<Diagnostic>> {
        let (program, _, notices) = self.choose(project, None, derive::describe, session)?;
        let bears_on_a_run = |notice: &Diagnostic| {
            matches!(
                notice.code,
                Code::IgnoredOption
                    | Code::InputLeftOut
                    | Code::Overridden
                    | Code::StaleModel
                    | Code::Stubbed
                    | Code::UnknownType
            )
        };
        session.diagnostics.extend(notices.into_iter().filter(bears_on_a_run));
        Ok(program)
    }

    /// The POU and its model, with the notices on that.
    fn choose(
        &self,
        mut project: Project,
        pou: Option<PouId>,
        derive: Derive,
        session: &mut Session,
    ) -> Result<(Program, Model, Vec<Diagnostic>), Vec<Diagnostic>> {
        session.warn_of(&project);
        let edited = self.model.as_ref().map(|path| files::read(path, &mut session.sources)).transpose()?;
        let mut edited = edited.map(|file| model::read(&file)).transpose()?.or_else(|| self.edited.clone());
        for name in &self.stub {
            let stubs = &mut edited.get_or_insert_default().program.stubs;
            if !stubs.iter().any(|stub| stub.value.eq_ignore_ascii_case(name)) {
                stubs.push(Placed::new(name, Site(None)));
            }
        }
        let named = edited.as_ref().and_then(|edited| edited.program.pou.as_ref());
        let pou = match (pou, &self.program.pou, named) {
            (Some(pou), ..) => pou,
            (None, None, Some(named)) => {
                project.select(Some(&named.value)).map_err(|error| named.site.mark(error))?
            }
            (None, wanted, _) => project.select(wanted.as_deref())?,
        };
        let Derived { mut model, interface, outputs, notices } = derive(&mut project, pou, edited.as_ref())?;
        if let Some(path) = &self.signals {
            let sheet = model::sheet::open(path, &mut session.sources)?;
            let is_output = |name: &str| outputs.iter().any(|output| output.path.eq_ignore_ascii_case(name));
            model = model::sheet::apply(&sheet, model, is_output, &mut session.diagnostics)?;
        }
        let stated = edited.and_then(|edited| edited.program.cycle).map(|cycle| cycle.value);
        let known = [
            (self.cycle, CycleSource::Flag),
            (stated, CycleSource::Model),
            (project.task_interval(pou), CycleSource::Task),
        ];
        let known = known.into_iter().find_map(|(time, source)| Some(Cycle { nanoseconds: time?, source }));
        let cycle = known.unwrap_or(Cycle { nanoseconds: ASSUMED_CYCLE, source: CycleSource::Assumed });
        if let Some(cycle) = self.cycle {
            model.program.cycle = Some(Placed::new(cycle, Site(None)));
        }
        let name = project[pou].name.clone();
        let subject = Subject::new(project, pou, interface, outputs, &model, cycle.nanoseconds);
        Ok((Program { name, cycle, subject }, model, notices))
    }

    fn mention_models(&self, error: Diagnostic) -> Diagnostic {
        match error.code {
            Code::NotAProgram if !self.input.is_dir() => {
                error.help("give a program (PLCopen XML or Structured Text) or a model (TOML, ACTS or PICT)")
            }
            _ => error,
        }
    }

    fn refuse_program_flags(&self) -> Result<(), Diagnostic> {
        let given = [
            ("--pou", self.program.pou.is_some()),
            ("--lib", !self.program.lib.is_empty()),
            ("--model", self.model.is_some()),
            ("--signals", self.signals.is_some()),
            ("--stub", !self.stub.is_empty()),
            ("--cycle", self.cycle.is_some()),
        ];
        given.into_iter().find(|&(_, is_given)| is_given).map_or(Ok(()), |(flag, _)| {
            let path = self.input.display();
            Err(Diagnostic::error(
                Code::BadOption,
                format!("`{flag}` is for a program, but `{path}` is a model"),
            )
            .help(format!("leave it out, or name the program and add `--model {path}`")))
        })
    }
}

impl Loaded {
    /// A model with no program.
    pub fn alone(path: &Path, model: Model) -> Self {
        let outputs = model.outputs.iter().map(|output| output.name.clone()).collect();
        Self { path: path.to_owned(), model, outputs, program: None }
    }

    /// `strength` is the one that the command line asks for.
    pub fn resolve(
        self,
        strength: Option<usize>,
        limits: &Limits,
        budget: &Budget,
        session: &mut Session,
    ) -> Result<Input, Vec<Diagnostic>> {
        let memory = limits.book_input(budget, session.sources.files().map(file_bytes).sum())?;
        let mut space = with_progress(budget, || model::resolve(&self.model, budget))
            .map_err(|why| limits.explain(why, "working out the constraints"))?;
        session.diagnostics.append(&mut space.warnings);
        if let Some(strength) = strength.filter(|_| !self.model.parameters.is_empty()) {
            self.check_strength(strength)?;
            space.set_strength(strength);
        }
        Ok(Input { loaded: self, space, memory: vec![memory] })
    }

    fn check_strength(&self, strength: usize) -> Result<(), Diagnostic> {
        let parameters = self.model.parameters.len();
        let most = parameters.min(MAX_STRENGTH);
        if (1..=most).contains(&strength) {
            return Ok(());
        }
        let message = if strength > parameters {
            format!(
                "strength {strength} needs {strength} parameters, but there {} only {parameters}",
                if parameters == 1 { "is" } else { "are" }
            )
        } else {
            format!("strength {strength} is not from 1 to {MAX_STRENGTH}")
        };
        let site = match &self.program {
            Some(program) => program.name.span.into(),
            None => self.model.parameters.last().map_or(Site(None), |last| last.site),
        };
        Err(site.mark(
            Diagnostic::error(Code::BadStrength, message).help(format!("use a strength of at most {most}")),
        ))
    }
}

impl Input {
    /// For a command that runs the program.
    pub fn program(&self) -> Result<&Program, Diagnostic> {
        self.loaded.program.as_ref().ok_or_else(|| no_logic(&self.loaded.path))
    }

    /// Warns of the logic that no suite for this input can run.
    pub fn warn_of_untested(&self, session: &mut Session) {
        session.diagnostics.extend(self.loaded.program.iter().flat_map(|it| untested::warnings(&it.subject)));
    }

    pub fn reader(&self) -> Reader<'_> {
        Reader { model: &self.loaded.model, space: &self.space, outputs: &self.loaded.outputs }
    }

    pub fn read_suite(
        &mut self,
        path: &Path,
        limits: &Limits,
        budget: &Budget,
        session: &mut Session,
    ) -> Result<Suite, Diagnostic> {
        let file = files::read(path, &mut session.sources)?;
        self.memory.push(limits.book_input(budget, suite_bytes(&file))?);
        let names: Vec<&str> = Names::new(&self.space.columns).all().collect();
        Suite::read(&file, &names, &mut session.diagnostics)
    }

    pub fn report(&self) -> InputSpace {
        let pou = self.loaded.program.as_ref().map(|program| program.name.to_string());
        let overrides = self.loaded.program.as_ref().map(|program| Overrides::new(&program.subject.settings));
        InputSpace::new(
            self.loaded.path.display().to_string(),
            pou,
            overrides.unwrap_or_default(),
            &self.space,
        )
    }
}

pub fn no_logic(model: &Path) -> Diagnostic {
    let path = model.display();
    Diagnostic::error(Code::NotAProgram, format!("`{path}` is a model, which has no logic to run"))
        .help(format!("name the program, and add `--model {path}`"))
}

fn file_bytes(file: &SourceFile) -> u64 {
    file.text.len() as u64 * BYTES_PER_INPUT_BYTE
}

pub fn suite_bytes(file: &SourceFile) -> u64 {
    file_bytes(file) + file.text.lines().count() as u64 * BYTES_PER_SUITE_ROW
}

pub fn parse_cycle(text: &str) -> Result<i64, String> {
    let bare = text.split_once('#').map_or(text, |(_, bare)| bare);
    let time = iec::parse_duration(bare).filter(|&time| time > 0);
    time.ok_or_else(|| "expected a time above zero with its unit, such as 100ms".to_owned())
}

pub fn parse_strength(text: &str) -> Result<usize, String> {
    let strength = text.parse().ok().filter(|strength| (1..=MAX_STRENGTH).contains(strength));
    strength.ok_or_else(|| format!("expected a number from 1 to {MAX_STRENGTH}"))
}
