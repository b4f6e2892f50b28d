//! What a proof about a POU leaves out, since no test drives it, or since something else may write or call it.

use itertools::Itertools;

use crate::harness::Subject;
use crate::interface::{Reason, Signal};
use crate::ir::{Element, Program};
use crate::model::rig::is_within;
use crate::project::Type;
use crate::syntax::{Body, Node, Section};

/// The inputs of which some part keeps its initial value in every test, though the model does not say so.
pub fn partly_driven(subject: &Subject) -> Vec<String> {
    let holders = subject
        .inputs
        .iter()
        .flat_map(|path| path.match_indices(['.', '[']).map(|(end, _)| &path[..end]).chain([path.as_str()]));
    let driven = holders.counts();
    let removed = subject.settings.remove_inputs.iter();
    let removed = removed.filter_map(|it| subject.interface.find(&subject.project, &it.value)).collect_vec();
    let is_partial = |input: &&Signal| {
        let parts = removed.iter().filter(|it| is_within(&it.path, &input.path));
        let known = parts.map(|it| scalars(&it.declared.ty)).fold(0, u64::saturating_add);
        let known = known.saturating_add(driven.get(input.path.as_str()).map_or(0, |&count| count as u64));
        known < scalars(&input.declared.ty) && !removed.iter().any(|it| is_within(&input.path, &it.path))
    };
    let instances = subject.project[subject.pou].variables.iter().filter(|it| {
        matches!(it.section, Section::Input | Section::InOut)
            && is_instance(&subject.project.declared(Some(subject.pou), it).ty)
    });
    let partial = subject.interface.inputs.iter().filter(is_partial).map(|input| input.path.clone());
    partial.chain(instances.map(|it| it.name.to_string())).unique().collect()
}

/// The globals that the POU writes and no test does. Another POU could write them too.
pub fn shared_outputs(subject: &Subject) -> impl Iterator<Item = &str> {
    let shared = subject.outputs.iter().filter(|it| it.reason == Reason::Shared).map(|it| it.path.as_str());
    shared.filter(|path| !subject.inputs.iter().any(|input| is_within(input, path)))
}

/// The POU's own methods and actions that a scan of `program` does not call. Its user may.
pub fn uncalled(subject: &Subject, program: &Program) -> Vec<String> {
    let pou = &subject.project[subject.pou];
    let is_idle = |body: &Body| {
        let (mut nodes, span) = (0, body.span);
        Node::Body(body).walk(&mut |_| nodes += 1);
        let is_inside =
            |it: &Element| it.span.file == span.file && (span.start..span.end).contains(&it.span.start);
        nodes > 1 && !program.elements.iter().any(is_inside)
    };
    let actions =
        pou.actions.iter().filter(|it| is_idle(it)).filter_map(|it| Some(it.name.as_ref()?.to_string()));
    let methods = pou.methods.iter().filter(|it| it.bodies.iter().any(is_idle)).map(|it| it.name.to_string());
    actions.chain(methods).unique().collect()
}

fn is_instance(ty: &Type) -> bool {
    match ty {
        Type::Array(array) => is_instance(&array.element.ty),
        _ => matches!(ty, Type::Instance(_)),
    }
}

/// Far more than any model drives. Counting stops here, since nested types can be vast.
const MANY: u64 = 1 << 16;

fn scalars(ty: &Type) -> u64 {
    match ty {
        Type::Scalar(_) | Type::Instance(_) => 1,
        // Logic that uses it cannot run.
        Type::Unusable(_) => 0,
        Type::Array(array) => array.element_count().saturating_mul(scalars(&array.element.ty)),
        Type::Struct(structure) => structure.fields.iter().fold(0, |sum, field| {
            if sum >= MANY { sum } else { sum.saturating_add(scalars(&field.declared.ty)) }
        }),
    }
}
