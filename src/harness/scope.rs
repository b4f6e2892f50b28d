//! What tests and proofs of a POU leave out, since something else may write or call it.

use itertools::Itertools;

use super::{Port, Subject};
use crate::diagnostic::Span;
use crate::interface::{self, Reason, Signal, Undriven};
use crate::ir::Program;
use crate::model::rig::is_within;
use crate::syntax::{Body, ElementKind, Name, Node};

/// Globals that the POU writes, that no test drives, and that a scan can read before it writes them. A command
/// that another POU sets and this one clears is such a global.
#[derive(Default)]
pub struct ReadBack {
    /// As `add-inputs` takes them. An array goes by its own name.
    pub names: Vec<String>,
    pub ports: Vec<Port>,
    /// Whether some have parts that are not among `ports`, as a very long array has.
    pub is_partial: bool,
}

/// A global that the POU writes, or a variable at `%M`, with those of its scalars that no test drives.
struct SharedOutput {
    signal: Signal,
    ports: Vec<Port>,
    is_partial: bool,
}

fn undriven_outputs(subject: &Subject) -> impl Iterator<Item = SharedOutput> {
    let shared = subject.interface.outputs.iter().filter(|it| it.reason == Reason::Shared);
    let shared = shared.cloned().chain(interface::flags(&subject.project, subject.pou));
    shared.unique_by(|signal| signal.path.clone()).filter_map(|signal| {
        let mut left_out = Vec::new();
        let mut ports = subject.scalars(std::slice::from_ref(&signal), &mut left_out);
        ports.retain(|port| !subject.drives(port));
        let is_partial = !left_out.is_empty();
        (is_partial || !ports.is_empty()).then_some(SharedOutput { signal, ports, is_partial })
    })
}

/// The globals that the POU writes, with some part that no test does. Another POU could write them too.
pub fn shared_outputs(subject: &Subject) -> impl Iterator<Item = String> {
    undriven_outputs(subject).map(|output| output.signal.path)
}

/// The same, each as an assumption in words.
pub fn sole_writers(subject: &Subject) -> impl Iterator<Item = String> {
    shared_outputs(subject).map(|path| format!("{path}: written by nothing else"))
}

/// The first few of what a proof leaves out, for a sentence.
pub fn some(names: &[String], shown: usize) -> String {
    let more = if names.len() > shown { " and more" } else { "" };
    format!("{}{more}", names.iter().take(shown).map(|name| format!("`{name}`")).format(", "))
}

/// None for a POU that cannot run.
pub fn read_back(subject: &Subject) -> ReadBack {
    // To set one bit is to read the word, but only to the compiler.
    let is_named = |path: &str| {
        subject.interface.reads.iter().any(|read| is_within(read, path) || is_within(path, read))
    };
    let (mut ports, mut partial) = (Vec::new(), Vec::new());
    for output in undriven_outputs(subject).filter(|it| is_named(&it.signal.path)) {
        ports.extend(output.ports.into_iter().filter(|port| is_named(&port.path)));
        partial.extend(output.is_partial.then_some(output.signal.path));
    }
    if ports.is_empty() && partial.is_empty() {
        return ReadBack::default();
    }
    let Some(is_read) = reads_earlier(subject, &ports) else { return ReadBack::default() };
    let ports = ports.into_iter().zip(is_read).filter_map(|(port, is)| is.then_some(port)).collect_vec();
    let names =
        ports.iter().filter_map(|port| port.path.split('[').next()).chain(partial.iter().map(String::as_str));
    ReadBack { names: names.unique().map(str::to_owned).collect(), is_partial: !partial.is_empty(), ports }
}

fn reads_earlier(subject: &Subject, ports: &[Port]) -> Option<Vec<bool>> {
    let program = subject.compile(&subject.request(&[], ports)).ok()?;
    Some(program.reads_earlier(&program.outputs.iter().map(|output| output.value).collect_vec()))
}

/// The POU's own actions and methods, each body with its name.
fn parts(subject: &Subject) -> impl Iterator<Item = (&Name, &Body)> {
    let pou = &subject.project[subject.pou];
    let actions = pou.actions.iter().filter_map(|body| Some((body.name.as_ref()?, body)));
    actions.chain(pou.methods.iter().flat_map(|it| it.bodies.iter().map(|body| (&it.name.name, body))))
}

/// From the first of its logic to the last, if it has any. In XML a body's own span is only its start tag.
fn extent(body: &Body) -> Option<Span> {
    let mut spans = Vec::new();
    Node::Body(body).walk(&mut |node| match node {
        Node::Statement(statement) => spans.push(statement.span),
        Node::Instruction(instruction) => spans.push(instruction.span),
        Node::Element(element) => {
            use ElementKind::{Comment, LeftRail, RightRail};
            spans.extend(
                (!matches!(element.kind, Comment(_) | LeftRail | RightRail(_))).then_some(element.span),
            );
        }
        Node::Expr(expr) => spans.push(expr.span),
        Node::Body(_) | Node::Call(_) => {}
    });
    spans.into_iter().reduce(|all, it| Span {
        start: all.start.min(it.start),
        end: all.end.max(it.end),
        ..all
    })
}

fn holds(extent: Span, span: Span) -> bool {
    span.file == extent.file && (extent.start..extent.end).contains(&span.start)
}

/// The bodies with logic of which a scan of `program` has nothing, each with its name.
fn idle<'a>(subject: &'a Subject, program: &Program) -> Vec<(&'a Name, Span)> {
    let extents = parts(subject).filter_map(|(name, body)| Some((name, extent(body)?)));
    extents.filter(|&(_, extent)| !program.elements.iter().any(|it| holds(extent, it.span))).collect()
}

/// What could change the POU's state, but is not called in a scan of `program`: its own methods and actions, and
/// the other programs that reach into it.
pub fn uncalled(subject: &Subject, program: &Program) -> Vec<String> {
    let others = interface::meddlers(&subject.project, subject.pou).into_iter();
    let others = others.map(|pou| subject.project[pou].name.to_string());
    idle_names(subject, program).into_iter().chain(others).collect()
}

fn idle_names(subject: &Subject, program: &Program) -> Vec<String> {
    idle(subject, program).into_iter().map(|(name, _)| name.to_string()).unique().collect()
}

/// The methods and actions that a plain scan does not call. None for a POU that cannot run.
pub fn never_called(subject: &Subject) -> Vec<String> {
    plain_scan(subject).map(|program| idle_names(subject, &program)).unwrap_or_default()
}

/// Only of a POU that has actions or methods.
fn plain_scan(subject: &Subject) -> Option<Program> {
    parts(subject).next().and_then(|_| subject.compile(&subject.request(&[], &[])).ok())
}

/// The undriven variables that are read only where no scan goes.
pub fn read_only_uncalled(subject: &Subject) -> Vec<&Undriven> {
    let undriven = &subject.interface.undriven;
    let Some(program) = undriven.first().and_then(|_| plain_scan(subject)) else { return Vec::new() };
    let idle = idle(subject, &program);
    let doubtful = undriven.iter().filter(|it| idle.iter().any(|&(_, extent)| holds(extent, it.read_at)));
    let (variables, ports): (Vec<_>, Vec<_>) =
        doubtful.filter_map(|it| Some((it, subject.port(&it.path).ok()?))).unzip();
    let is_read = ports.first().and_then(|_| reads_earlier(subject, &ports)).unwrap_or_default();
    variables.into_iter().zip(is_read).filter_map(|(it, is_read)| (!is_read).then_some(it)).collect()
}
