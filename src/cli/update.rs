//! Carries a model and a suite over to a changed program: `model --update` and `generate --extend`.

use std::path::Path;

use super::input::{Input, InputFlags, Loaded, Opened, no_logic};
use super::limits::Limits;
use super::session::Session;
use super::summary::Summary;
use super::words;
use crate::budget::Budget;
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::generate::extension::{self, Extension};
use crate::harness::Subject;
use crate::model::update::{self, Renames, Update, Updated};
use crate::model::{self, Model, seal};
use crate::project::Project;
use crate::suite::Suite;
use crate::{derive, files};

const NAMES_SHOWN: usize = 12;
const ROWS_SHOWN: usize = 30;

pub fn parse_rename(text: &str) -> Result<(String, String), String> {
    let names = text.split_once('=').map(|(old, new)| (old.trim().to_owned(), new.trim().to_owned()));
    names
        .filter(|(old, new)| !old.is_empty() && !new.is_empty())
        .ok_or_else(|| "expected OLD=NEW, such as Speed=TrainSpeed".to_owned())
}

/// Each new name must be the program's, and each old one must have been found where `is_used` looks.
fn check_renames(
    renames: &[(String, String)],
    subject: &Subject,
    is_used: impl Fn(Renames<'_>) -> bool,
) -> Result<(), Diagnostic> {
    let pou = &subject.project[subject.pou];
    for rename @ (old, new) in renames {
        let refusal = |message: String| {
            Diagnostic::error(Code::BadOption, format!("`--rename {old}={new}`: {message}"))
        };
        let is_declared = pou.name.name.is(new) || pou.variable(&new.as_str().into()).is_some();
        if !is_declared && subject.interface.find(&subject.project, new).is_none() {
            let known = pou.variables.iter().map(|variable| variable.name.name.as_str());
            let error = refusal(format!("`{}` has no variable `{new}`", pou.name));
            return Err(error.help("the new name comes second").suggest(new, known));
        }
        if !is_used(Renames(std::slice::from_ref(rename))) {
            return Err(refusal(format!("nothing is named `{old}`"))
                .help("leave it out if it has been renamed already"));
        }
    }
    Ok(())
}

/// The same POU and stubs under a model that no file holds.
fn with_model(flags: &InputFlags, model: Model) -> InputFlags {
    let mut own = InputFlags::of(&flags.input, "", &[]);
    (own.program.pou, own.stub, own.edited) = (flags.program.pou.clone(), flags.stub.clone(), Some(model));
    own
}

/// The program under the settings of `stated`, but with the values and the cycle that it gives by itself.
fn unedited(
    flags: &InputFlags,
    project: Project,
    stated: &Model,
    session: &mut Session,
) -> Result<Loaded, Vec<Diagnostic>> {
    let settings = model::Program { cycle: None, ..stated.program.clone() };
    let plain = with_model(flags, Model { program: settings, ..Model::default() });
    let known = session.diagnostics.len();
    let loaded = plain.load_from(project, None, derive::model, session);
    session.diagnostics.truncate(known);
    loaded
}

fn open(
    flags: &InputFlags,
    limits: &Limits,
    budget: &Budget,
    session: &mut Session,
) -> Result<Project, Diagnostic> {
    match flags.open(limits, budget, session)? {
        Opened::Project(project) => Ok(*project),
        Opened::Model(_) => Err(no_logic(&flags.input)),
    }
}

/// A new model as text. That of a program ends with the record that a later update needs.
pub fn written(
    flags: &InputFlags,
    input: &Input,
    limits: &Limits,
    budget: &Budget,
    session: &mut Session,
) -> Result<String, Vec<Diagnostic>> {
    let model = &input.loaded.model;
    let text = model::to_toml(model, Some(&input.space));
    if input.loaded.program.is_none() {
        return Ok(text);
    }
    let unedited = match (&flags.model, &flags.signals, flags.cycle) {
        (None, None, None) => text.clone(),
        _ => model::to_toml(
            &unedited(flags, open(flags, limits, budget, session)?, model, session)?.model,
            None,
        ),
    };
    Ok(format!("{text}{}", update::record(&unedited, &text, &model.derivation)))
}

/// The program under its updated model, and the text of that.
pub fn updated(
    flags: &InputFlags,
    (path, renames): (&Path, &[(String, String)]),
    limits: &Limits,
    budget: &Budget,
    session: &mut Session,
) -> Result<(Input, String, Updated), Vec<Diagnostic>> {
    let (project, file) = (open(flags, limits, budget, session)?, files::read(path, &mut session.sources)?);
    model::read(&file)?;
    if toml_edit::Document::parse(file.text.as_str()).is_err() {
        let error =
            Diagnostic::error(Code::BadOption, "only a model in TOML can be updated").at(file.span(0..0));
        return Err(error
            .help("convert it first, with `plctest model PROGRAM --model FILE -o MODEL.toml`")
            .into());
    }
    let text = Renames(renames).in_model(&file.text.replace("\r\n", "\n"));
    let stated = model::read(&session.sources.add(path, &text))?;
    let plain = unedited(flags, project.clone(), &stated, session)?;
    let subject = &plain.program.as_ref().ok_or_else(|| no_logic(&flags.input))?.subject;
    check_renames(renames, subject, |rename| rename.in_model(&file.text) != file.text)?;
    let is_input = |name: &str| {
        let mut inputs = subject.interface.inputs.iter().map(|input| &input.path).chain(&subject.inputs);
        subject.port(name).is_ok_and(|port| inputs.any(|input| port.lineage().any(|path| path == input)))
    };
    let unedited = model::to_toml(&plain.model, None);
    let update = Update { text: &text, record: &stated.derivation, unedited: &unedited, is_input: &is_input };

    let mut refreshed = model::read(&session.sources.add(path, update.values(true).0))?;
    refreshed.derivation.recorded.clear();
    let input = with_model(flags, refreshed)
        .load_from(project, None, derive::model, session)
        .and_then(|it| it.resolve(None, limits, budget, session));
    let input = input.map_err(|errors| errors.into_iter().map(mention_renames).collect::<Vec<_>>())?;
    // What `check` would refuse later is better said now.
    let current = &input.program()?.subject;
    if current.blockers().is_empty() {
        let misfits = current.monitored(&current.request(&[], &[])).err().unwrap_or_default();
        session
            .diagnostics
            .extend(misfits.into_iter().map(|it| mention_renames(it).with_severity(Severity::Warning)));
    }
    let (text, done) = update
        .finish(&model::to_toml(&input.loaded.model, Some(&input.space)), &input.loaded.model.derivation);
    let text = seal::unsealed(&text);
    let text = if seal::is_intact(&file.text) { seal::sealed(&text) } else { text };
    // No slip in the editing may cost the user the model.
    model::read(&session.sources.add(path, &text))?;
    Ok((input, if file.text.contains("\r\n") { text.replace('\n', "\r\n") } else { text }, done))
}

fn mention_renames(error: Diagnostic) -> Diagnostic {
    match error.code {
        Code::UnknownName => {
            error.help("if it was renamed, add `--rename OLD=NEW`; if it has gone, take it out here")
        }
        _ => error,
    }
}

pub fn summarise(updated: &Updated, summary: &mut Summary) {
    for (label, names) in [("added", &updated.added), ("removed", &updated.removed)] {
        summary.lines(label, (!names.is_empty()).then(|| words::some(names, NAMES_SHOWN)));
    }
    summary.lines("refreshed", &updated.refreshed);
    summary.lines(
        "kept yours",
        updated.overruled.iter().map(|line| format!("where the program now gives {line}")),
    );
}

/// Fits the suite to extend to the program, if there is one.
pub fn fit(
    input: &Input,
    suite: &mut Suite,
    renames: &[(String, String)],
    budget: &Budget,
    session: &mut Session,
) -> Result<Option<Extension>, Diagnostic> {
    let subject = input.loaded.program.as_ref().map(|program| &program.subject);
    let is_used = |rename: Renames<'_>| {
        suite.columns().iter().any(|it| it.role.holds_values() && rename.applied(&it.name) != it.name)
    };
    subject.map(|subject| check_renames(renames, subject, is_used)).transpose()?;
    extension::rename(suite, Renames(renames));
    Ok(subject.map(|subject| extension::fit(subject, &input.space, suite, budget, &mut session.diagnostics)))
}

pub fn summarise_extension(Extension { added, removed, review }: &Extension, summary: &mut Summary) {
    for (label, names) in [("new columns", added), ("now notes", removed)] {
        summary.lines(label, (!names.is_empty()).then(|| words::some(names, NAMES_SHOWN)));
    }
    let rows = review.iter().map(|it| format!("row {}, of test {}: {}", it.row, it.test, it.reason));
    let more = review.len().saturating_sub(ROWS_SHOWN);
    let rest = (more > 0).then(|| format!("and {} more; `--json` lists them all", words::number(more)));
    summary.lines("to review", rows.take(ROWS_SHOWN).chain(rest));
}
