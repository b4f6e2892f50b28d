//! Lowers a POU in any of the five languages, with all that it calls, to one `ir::Program`.
//!
//! Invariant: what cannot be lowered is reported at its place. No logic is ever left out.

mod arithmetic;
pub mod atlas;
mod call;
mod chart;
mod diagram;
mod emit;
mod expression;
mod frame;
mod instruction;
mod invoke;
mod layout;
pub mod library;
mod monitor;
mod names;
mod place;
mod probe;
#[cfg(test)]
pub mod random;
mod statement;
mod top;
mod typing;

#[cfg(test)]
pub mod tests;

use rustc_hash::FxHashMap;

use crate::diagnostic::{Code, Diagnostic, Span};
use crate::iec::{Scalar, Semantics};
use crate::ir::Program;
use crate::project::{PouId, Project};
use crate::syntax::Expr;
pub use diagram::graph::Graph;
pub use diagram::pin_of;
use emit::Emitter;
use frame::Frame;
use layout::Storage;
pub use library::{Function, Operation};
use monitor::Monitoring;
pub use monitor::{IMPLICATION, Monitor, Monitors, Wrap};

/// How deeply calls, statements, expressions and chains of blocks may nest, all counted together.
const MAX_DEPTH: usize = 2_000;

/// How many instructions a scan may have once every call is expanded.
const MAX_INSTRUCTIONS: usize = 2_000_000;

/// Bounds the work on constructs that fold away, and so add no instruction.
const MAX_VISITS: usize = 10 * MAX_INSTRUCTIONS;

const MAX_PROBLEMS: usize = 200;

type Lowered<T = ()> = Result<T, Diagnostic>;

/// How a POU is to be run.
#[derive(Clone, Debug, Default)]
pub struct Request {
    pub semantics: Semantics,
    /// The variables that become the program's inputs, in this order, as seen from within the POU.
    pub driven: Vec<Expr>,
    /// Likewise its outputs.
    pub watched: Vec<Expr>,
    /// Whether to add what structural coverage needs.
    pub probes: bool,
    /// Whether a value that passes an element must pass an instruction of it, as slices need.
    pub traces: bool,
}

/// One scan of `pou`, or everything that keeps it from running.
pub fn compile(project: &Project, pou: PouId, request: &Request) -> Result<Program, Vec<Diagnostic>> {
    monitored(project, pou, request, &[], &[]).map(|(program, _)| program)
}

/// The same, with instructions that judge these claims in every scan.
pub fn monitored(
    project: &Project,
    pou: PouId,
    request: &Request,
    assumptions: &[&Expr],
    properties: &[&Expr],
) -> Result<(Program, Monitors), Vec<Diagnostic>> {
    let (mut compiler, outcome) = lower(project, pou, request, |compiler| {
        (compiler.monitoring.assumptions, compiler.monitoring.properties) = (assumptions, properties);
    });
    let monitors = std::mem::take(&mut compiler.monitoring.lowered);
    compiler.finish(outcome).map(|program| (program, monitors))
}

fn lower<'p>(
    project: &'p Project,
    pou: PouId,
    request: &Request,
    prepare: impl Fn(&mut Compiler<'p>),
) -> (Compiler<'p>, Lowered) {
    let mut fed_back = FxHashMap::default();
    loop {
        let known = fed_back.len();
        let mut compiler = Compiler::new(project, pou, request.semantics, fed_back);
        prepare(&mut compiler);
        let outcome = compiler.top(request);
        if compiler.fed_back.len() == known {
            return (compiler, outcome);
        }
        fed_back = compiler.fed_back;
    }
}

struct Compiler<'p> {
    project: &'p Project,
    semantics: Semantics,
    emit: Emitter,
    storage: Storage,
    /// The call being expanded.
    frame: Frame<'p>,
    /// The calls that wait for it, outermost first.
    callers: Vec<Frame<'p>>,
    /// The type of each function result that a wire loop feeds back. It is needed before it is known,
    /// so a program with such a loop is compiled again.
    fed_back: FxHashMap<Identity, Scalar>,
    probes: probe::Probes,
    monitoring: Monitoring<'p>,
    /// With `traces`: the variable box that each expression stands in.
    boxes: FxHashMap<Identity, crate::ir::ElementId>,
    survey: Option<atlas::Survey<'p>>,
    problems: Vec<Diagnostic>,
    depth: usize,
    visits: usize,
}

/// Tells one node of the syntax tree from every other. It is only ever a key, never an order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Identity(usize);

impl Identity {
    fn of<T>(node: &T) -> Self {
        Self(std::ptr::from_ref(node).addr())
    }
}

impl<'p> Compiler<'p> {
    fn new(
        project: &'p Project,
        pou: PouId,
        semantics: Semantics,
        fed_back: FxHashMap<Identity, Scalar>,
    ) -> Self {
        let mut emit = Emitter::new(pou, project[pou].name.span);
        let frame = Frame::new(pou, &project[pou], None, emit.label());
        let (storage, callers, probes, problems) = Default::default();
        Self {
            project,
            semantics,
            emit,
            storage,
            frame,
            callers,
            fed_back,
            probes,
            monitoring: Monitoring::default(),
            boxes: FxHashMap::default(),
            survey: None,
            problems,
            depth: 0,
            visits: 0,
        }
    }

    fn finish(mut self, outcome: Lowered) -> Result<Program, Vec<Diagnostic>> {
        self.report(outcome);
        if self.problems.is_empty() {
            Ok(self.emit.finish(self.probes.into_list()))
        } else {
            Err(self.problems)
        }
    }

    /// Keeps a problem and lets the work go on, so that all are reported together.
    fn report(&mut self, outcome: Lowered) {
        if let Err(problem) = outcome
            && self.problems.len() < MAX_PROBLEMS
            && !self.problems.contains(&problem)
        {
            self.problems.push(problem);
        }
    }

    /// Every recursion passes through here, which bounds the stack, the time and the size of the code.
    fn nested<T>(&mut self, span: Span, lower: impl FnOnce(&mut Self) -> Lowered<T>) -> Lowered<T> {
        self.visits += 1;
        if self.visits > MAX_VISITS || self.emit.code.len() > MAX_INSTRUCTIONS {
            let name = &self.callers.first().unwrap_or(&self.frame).unit.name;
            let message = format!("a scan of `{name}` has more than {MAX_INSTRUCTIONS} instructions");
            let error = Diagnostic::error(Code::LimitExceeded, message).at(name.span);
            return Err(error.help("test the blocks that it calls one by one"));
        }
        if self.depth == MAX_DEPTH {
            let message = format!("calls, blocks and expressions nest more than {MAX_DEPTH} deep here");
            return Err(Diagnostic::error(Code::LimitExceeded, message).at(span));
        }
        self.depth += 1;
        let lowered = lower(self);
        self.depth -= 1;
        lowered
    }
}

fn error(code: Code, message: impl Into<String>, span: Span) -> Diagnostic {
    Diagnostic::error(code, message).at(span)
}

/// `what` is a plural, such as "pointers".
fn unsupported(what: &str, span: Span) -> Diagnostic {
    error(Code::Unsupported, format!("{what} are not supported"), span)
}
