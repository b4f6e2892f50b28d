//! The variables that each part of a diagram reads and writes, in the order in which a scan runs the parts.

use rustc_hash::FxHashSet;

use crate::compile::Graph;
use crate::iec::semantics::BlockOrder;
use crate::syntax::{Diagram, ElementKind, Expr, ExprKind, Node, StatementKind};

/// An element that runs of its own accord, with all that feeds it.
pub struct Turn {
    /// Its position in the diagram.
    pub at: usize,
    reads: Vec<Path>,
    /// Each with the position of the element that writes it.
    writes: Vec<(Path, usize)>,
}

/// A variable and its fields, as far as they are known before the scan.
#[derive(Clone)]
struct Path {
    names: Vec<String>,
    spelling: String,
}

impl Path {
    fn of(expr: &Expr) -> Option<Self> {
        let (outer, name) = match &expr.kind {
            ExprKind::Name(name) | ExprKind::Address(name) => (None, name.to_string()),
            ExprKind::Member(outer, member) => (Some(outer), member.to_string()),
            ExprKind::Part { of, bits: 1, index } => (Some(of), index.to_string()),
            ExprKind::Index(outer, indices)
                if indices.iter().all(|it| matches!(it.kind, ExprKind::Literal(_))) =>
            {
                (Some(outer), itertools::join(indices, ","))
            }
            _ => return None,
        };
        let mut names = outer.map_or(Some(Vec::new()), |outer| Self::of(outer).map(|path| path.names))?;
        names.push(name.to_ascii_lowercase());
        Some(Self { names, spelling: expr.to_string() })
    }

    /// The longest paths within an expression.
    fn all_in(expr: &Expr) -> Vec<Self> {
        let (mut paths, mut taken) = (Vec::new(), None::<crate::diagnostic::Span>);
        Node::Expr(expr).walk(&mut |node| {
            if let Node::Expr(expr) = node
                && taken.is_none_or(|outer| expr.span.start < outer.start || expr.span.end > outer.end)
                && let Some(path) = Self::of(expr)
            {
                taken = Some(expr.span);
                paths.push(path);
            }
        });
        paths
    }

    fn overlaps(&self, other: &Self) -> bool {
        self.names.iter().zip(&other.names).all(|(own, other)| own == other)
    }
}

impl Turn {
    /// A variable that this writes and `other` reads.
    pub fn feeds(&self, other: &Self) -> Option<&str> {
        let is_shared = |at: usize| other.writes.iter().any(|write| write.1 == at);
        let is_read = |path: &Path| other.reads.iter().any(|read| read.overlaps(path));
        self.writes
            .iter()
            .find(|(path, at)| is_read(path) && !is_shared(*at))
            .map(|it| it.0.spelling.as_str())
    }

    /// A variable that both write, by different elements.
    pub fn overwrites(&self, other: &Self) -> Option<&str> {
        let clashes =
            |(path, at): &&(Path, usize)| other.writes.iter().any(|it| it.1 != *at && it.0.overlaps(path));
        self.writes.iter().find(clashes).map(|it| it.0.spelling.as_str())
    }

    /// A variable that makes the order of the two matter.
    pub fn conflict<'a>(&'a self, other: &'a Self) -> Option<&'a str> {
        self.feeds(other).or_else(|| other.feeds(self)).or_else(|| self.overwrites(other))
    }

    fn add(&mut self, diagram: &Diagram, at: usize) {
        let kind = &diagram.elements[at].kind;
        let mut reads = Vec::from_iter(kind.inputs().into_iter().flat_map(|input| &input.value));
        let mut writes = Vec::new();
        match kind {
            ElementKind::Read { value, .. } | ElementKind::Contact { value, .. } => reads.push(value),
            ElementKind::Write { target, .. } => writes.push(target),
            ElementKind::ReadWrite { target, input, .. } => {
                (if input.is_open() { &mut reads } else { &mut writes }).push(target);
            }
            ElementKind::Block(block) => {
                writes.extend(block.instance.iter().chain(block.outputs.iter().flat_map(|pin| &pin.target)));
            }
            ElementKind::Execute { .. } => {
                Node::Element(&diagram.elements[at]).walk(&mut |node| match node {
                    Node::Statement(statement) => match &statement.kind {
                        StatementKind::Assign { target, .. } => writes.push(target),
                        StatementKind::Call(call) => writes.push(&call.callee),
                        _ => {}
                    },
                    Node::Expr(expr) => reads.push(expr),
                    _ => {}
                })
            }
            _ => {}
        }
        self.reads.extend(reads.into_iter().flat_map(Path::all_in));
        self.writes
            .extend(writes.into_iter().filter_map(|it| Some((Path::all_in(it).into_iter().next()?, at))));
    }
}

/// None for a diagram that cannot run.
pub fn turns(diagram: &Diagram, order: BlockOrder) -> Vec<Turn> {
    let Ok(graph) = Graph::new(diagram) else { return Vec::new() };
    let turn = |at: usize| {
        let mut turn = Turn { at, reads: Vec::new(), writes: Vec::new() };
        let (mut seen, mut open) = (FxHashSet::default(), vec![at]);
        while let Some(at) = open.pop() {
            if seen.insert(at) {
                turn.add(diagram, at);
                let wires = graph.signal_inputs(at).into_iter().flat_map(|input| &input.wires);
                open.extend(wires.filter_map(|wire| graph.source(wire).ok()));
            }
        }
        turn
    };
    graph.schedule(order).into_iter().map(turn).collect()
}
