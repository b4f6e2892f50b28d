//! Reads both versions, with one model and one cycle.

use super::Flags;
use crate::budget::Budget;
use crate::cli::input::{Input, InputFlags, Loaded, Opened, Program, no_logic};
use crate::cli::session::Session;
use crate::derive::{self, Derived};
use crate::diagnostic::{Code, Diagnostic};
use crate::diff::ranges;
use crate::model::{Model, Site};
use crate::project::{PouId, Project};
use crate::report::generate::CycleSource;

/// The old version, and the new one with the input space of both.
pub fn versions(
    flags: &Flags,
    budget: &Budget,
    session: &mut Session,
) -> Result<(Program, Input), Vec<Diagnostic>> {
    let mut old_flags = InputFlags::of(&flags.old, "", &flags.new.program.lib);
    (old_flags.model, old_flags.stub) = (flags.new.model.clone(), flags.new.stub.clone());
    let mut open = |input: &InputFlags| match input.open(&flags.limits, budget, session)? {
        Opened::Project(project) => Ok(*project),
        Opened::Model(_) => Err(no_logic(&input.input)),
    };
    let (old_project, new_project) = (open(&old_flags)?, open(&flags.new)?);
    let mut new = flags.new.load_from(new_project, None, derive::whole, session)?;

    let name = new.program.as_ref().map(|program| program.name.to_string());
    let pou = match &flags.old_pou {
        Some(wanted) => old_project.select(Some(wanted))?,
        None => (old_project.select(flags.new.program.pou.as_deref().or(name.as_deref())))
            .or_else(|_| old_project.select(name.as_deref()))
            .or_else(|_| old_project.select(None))
            .map_err(|error| {
                let help = error.help.as_deref().unwrap_or_default().replace("--pou", "--old-pou");
                error.help(help)
            })?,
    };
    let known = session.diagnostics.len();
    let Loaded { model, program, .. } = old_flags.load_from(old_project, Some(pou), leniently, session)?;
    // What is said of the old version's values is of no use now, unlike what was left out of it.
    let notices = session.diagnostics.split_off(known).into_iter();
    let left_out =
        |it: &Diagnostic| matches!(it.code, Code::InputLeftOut | Code::Stubbed | Code::UnknownType);
    session.diagnostics.extend(notices.filter(left_out));

    let (Some(mut old), Some(current)) = (program, &mut new.program) else {
        return Err(no_logic(&flags.old).into());
    };
    if current.cycle.source == CycleSource::Assumed {
        current.cycle = old.cycle;
    }
    (old.subject.cycle, current.subject.cycle) = (current.cycle.nanoseconds, current.cycle.nanoseconds);
    ranges::adopt(&mut new.model, &model);
    Ok((old, new.resolve(None, &flags.limits, budget, session)?))
}

/// The model is the new version's, so its values are left out, and so is each setting that does not fit.
fn leniently(project: &mut Project, pou: PouId, edited: Option<&Model>) -> Result<Derived, Vec<Diagnostic>> {
    let Some(edited) = edited else { return derive::whole(project, pou, None) };
    let mut fitting = Model { program: edited.program.clone(), ..Model::default() };
    loop {
        let Err(errors) = derive::whole(&mut project.clone(), pou, Some(&fitting)) else {
            return derive::whole(project, pou, Some(&fitting));
        };
        let fits = |site: Site| site.0.is_none() || errors.iter().all(|error| error.span() != site.0);
        let (before, it) = (fitting.program.clone(), &mut fitting.program);
        for list in [
            &mut it.add_inputs,
            &mut it.remove_inputs,
            &mut it.add_outputs,
            &mut it.remove_outputs,
            &mut it.stubs,
        ] {
            list.retain(|entry| fits(entry.site));
        }
        it.declarations.retain(|entry| fits(entry.name.site) && fits(entry.ty.site));
        it.tolerances.retain(|entry| fits(entry.0.site));
        if fitting.program == before {
            return Err(errors);
        }
    }
}
