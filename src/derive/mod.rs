//! The input model of a POU, from its interface, its comments and its types, under what the user's model says.
//!
//! Invariant: whatever the POU reads and no parameter drives is named in a notice, unless the user took it out.

mod choice;
mod comment;
#[cfg(test)]
mod conformance;
mod declare;
mod flatten;
pub mod logic;
mod propose;
mod rig;
mod stub;
#[cfg(test)]
mod tests;
mod values;
mod wiring;

use itertools::Itertools;

use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::interface::{self, Interface, Reason, Signal, Undriven};
use crate::model::rig::is_within;
use crate::model::{Derivation, Model, Placed, Program, Site};
use crate::project::{PouId, Project};
use crate::syntax::Pou;
use choice::{Choice, Paths};
use flatten::{Flattener, Part, WholeArray, key};

pub struct Derived {
    pub model: Model,
    pub interface: Interface,
    pub outputs: Vec<Signal>,
    pub notices: Vec<Diagnostic>,
}

/// The variables that `edited` declares are added to the project. An error may come with the warnings that
/// explain it.
pub fn model(project: &mut Project, pou: PouId, edited: Option<&Model>) -> Result<Derived, Vec<Diagnostic>> {
    let derived = describe(project, pou, edited)?;
    if derived.model.parameters.is_empty() {
        return Err(derived.notices.into_iter().chain([no_inputs(&project[pou])]).collect());
    }
    Ok(derived)
}

/// Like [`model`], for the user to edit: it also declares what the wiring shows to be missing or mistyped.
pub fn proposal(
    project: &mut Project,
    pou: PouId,
    edited: Option<&Model>,
) -> Result<Derived, Vec<Diagnostic>> {
    let mut stated = edited.cloned().unwrap_or_default();
    let mut notices = propose::declarations(project, pou, &mut stated.program)?;
    let edited = (stated != Model::default()).then_some(&stated);
    let mut derived = model(project, pou, edited).map_err(|errors| [notices.clone(), errors].concat())?;
    notices.append(&mut derived.notices);
    Ok(Derived { notices, ..derived })
}

/// Like [`model`], but the POU need have no inputs.
pub fn describe(
    project: &mut Project,
    pou: PouId,
    edited: Option<&Model>,
) -> Result<Derived, Vec<Diagnostic>> {
    describe_with(project, pou, edited, WholeArray::FOR_SUITES)
}

/// Like [`describe`], for proofs: long arrays are taken whole, and what a rig cannot do plays no part.
pub fn whole(project: &mut Project, pou: PouId, edited: Option<&Model>) -> Result<Derived, Vec<Diagnostic>> {
    let mut edited = edited.cloned();
    if let Some(Model { program: Program { rig, .. }, .. }) = &mut edited {
        (rig.drive, rig.observe) = (None, None);
    }
    describe_with(project, pou, edited.as_ref(), WholeArray::FOR_PROOFS)
}

/// The project with those of the stubs in place that `pou` uses, and the positions of those.
pub fn stubbed(
    project: &Project,
    pou: PouId,
    names: &[Placed<String>],
) -> Result<(Project, Vec<usize>), Vec<Diagnostic>> {
    let others = names.iter().positions(|name| !project[pou].name.name.is(&name.value)).collect_vec();
    let named = |positions: &[usize]| positions.iter().map(|&at| names[at].clone()).collect_vec();
    let mut trial = project.clone();
    let stubs = stub::open(&mut trial, pou, &named(&others))?;
    let (wiring, reached) = (wiring::survey(&trial, pou), interface::reached(&trial, pou));
    let used =
        others.into_iter().zip(stubs).filter(|(_, id)| wiring.stubs.contains_key(id) || reached.contains(id));
    let (used, stubs): (Vec<_>, Vec<_>) = used.unzip();
    stub::close(&mut trial, pou, &named(&used), &stubs)?;
    Ok((trial, used))
}

fn describe_with(
    project: &mut Project,
    pou: PouId,
    edited: Option<&Model>,
    whole: WholeArray,
) -> Result<Derived, Vec<Diagnostic>> {
    let unedited = Model::default();
    let stated = edited.unwrap_or(&unedited);
    let stubs = stub::open(project, pou, &stated.program.stubs)?;
    let lost_values = declare::apply(project, pou, &stated.program.declarations)?;
    let about_stubs = stub::close(project, pou, &stated.program.stubs, &stubs)?;
    let project = &*project;
    let interface = interface::of(project, pou);
    let choice = Choice::new(project, pou, &interface, &stated.program)?;

    let named = stated.parameters.iter().map(|parameter| &parameter.name);
    let wanted = named.chain(choice.added.iter().map(|input| &input.path)).map(|path| key(path));
    let read = interface.reads.iter().map(|path| key(path)).collect();
    let mut flattener = Flattener::new(project, [wanted.collect(), read], choice.removed, whole);
    for input in interface.inputs.iter().chain(&choice.added) {
        flattener.add(&Part {
            path: input.path.clone(),
            declared: input.declared.clone(),
            comment: input.comment.as_deref(),
            span: input.name.span,
            array: None,
        });
    }

    let own = &project[pou];
    let added = Paths::of(&choice.added);
    let mut notices: Vec<Diagnostic> = (own.problems.iter())
        .map(|problem| problem.clone().with_severity(Severity::Warning))
        .chain(interface.notices.iter().cloned())
        .chain(stand_ins(own, &interface.inputs))
        .chain(choice.notices)
        .chain(lost_values)
        .chain(about_stubs)
        .chain(flattener.notices)
        .chain(interface.undriven.iter().filter(|one| !added.hold(&one.path)).map(undriven))
        .collect();
    let program = Program {
        pou: Some(Placed::new(own.name.to_string(), Site(None))),
        cycle: project.task_interval(pou).map(|interval| Placed::new(interval, Site(None))),
        ..Program::default()
    };
    let derived = Model {
        name: Some(own.name.to_string()),
        parameters: flattener.parameters,
        program,
        ..Model::default()
    };
    let derivation = Derivation::of(&derived);
    let own_inputs = interface.inputs.iter().filter(|input| input.reason != Reason::Stub);
    let stale = derivation.staleness(stated, |name| own_inputs.clone().any(|it| is_within(name, &it.path)));
    let mut model = match edited {
        Some(edited) => {
            edited.laid_over(derived).map_err(|errors| [Vec::from_iter(stale.clone()), errors].concat())?
        }
        None => derived,
    };
    model.derivation = derivation;
    notices.extend(stale);
    notices.extend(rig::restrict(project, &interface, &mut model)?);
    Ok(Derived { model, interface, outputs: choice.outputs, notices })
}

fn stand_ins(pou: &Pou, inputs: &[Signal]) -> Option<Diagnostic> {
    inputs.iter().find(|input| input.reason == Reason::StandIn).map(|first| {
        let message = format!("`{}` has no inputs, so the locals that it only reads stand in", pou.name);
        Diagnostic::note(Code::StandInInputs, message)
            .at(first.name.span)
            .help("name any that is a setting, not a signal, under `remove-inputs` in the model")
    })
}

pub fn undriven(Undriven { path, read_at, declared_at }: &Undriven) -> Diagnostic {
    let warning = |message| Diagnostic::warning(Code::UndrivenVariable, message).at(*read_at);
    match declared_at {
        Some(_) => warning(format!("`{path}` is read, but it is no input and nothing writes it")).help(
            "it keeps its initial value in every test; to drive it, name it under `add-inputs` in the model",
        ),
        None => warning(format!("`{path}` is read, but it is not declared, so no test drives it")).help(
            "add the file that declares it with --lib, or give its type under `[declare]` in the model",
        ),
    }
}

fn no_inputs(pou: &Pou) -> Diagnostic {
    Diagnostic::error(Code::NoInputs, format!("`{}` has no inputs that a test could drive", pou.name))
        .at(pou.name.span)
        .help(
            "to test it over time, write a CSV with the columns `test-id,hold-scans` and rows such as `1,100`, \
             and fill in its outputs with `plctest run PROGRAM SUITE --record SUITE`; to drive a variable, \
             give --model a file with the lines `[program]` and `add-inputs = [\"NAME\"]`",
        )
}
