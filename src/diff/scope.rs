//! What a proof about a POU leaves out, since something else may write or call it.

use itertools::Itertools;

use crate::harness::Subject;
use crate::interface::Reason;
use crate::ir::{Element, Program};
use crate::model::rig::is_within;
use crate::syntax::{Body, Node};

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
