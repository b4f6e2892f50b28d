//! What the logic's wiring says about the types of variables and pins that have none.
//!
//! Each value is a node, and each wire, assignment or argument links two nodes. Nodes of unknown type that
//! are linked share one type: that of the known nodes around them.
//!
//! Invariant: a type is given only if all the evidence agrees, and a plain number is no evidence.

mod calls;
mod diagram;
mod text;

use indexmap::IndexMap;
use itertools::Itertools;
use petgraph::unionfind::UnionFind;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::diagnostic::Span;
use crate::iec::{Class, Elementary, Scalar};
use crate::interface::{self, Context, Scope};
use crate::project::{GlobalId, PouId, Project, Type};
use crate::syntax::{Logic, Name, Node as Syntax, Section};
pub use calls::unnamed_pin;

/// The name of a function's result among its pins.
pub const RESULT: &str = "OUT";

/// Something whose type is in question.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    /// `x` or `List.x`.
    Undeclared(Name),
    /// By its position in its POU.
    Variable(PouId, usize),
    Global(GlobalId),
    /// Of a stub that has no declaration.
    Pin(PouId, Name),
}

/// A type, and the place that asks for it.
pub type Evidence = (Type, Span);

#[derive(Clone, Debug)]
pub enum Finding {
    /// Says whether a plain number with a fraction is among what it meets.
    Nothing {
        fraction: bool,
    },
    Agreed(Evidence),
    /// Integers here and reals there.
    Numbers([Evidence; 2]),
    Conflict([Evidence; 2]),
}

#[derive(Clone, Debug)]
pub struct Found {
    pub subject: Subject,
    pub first_use: Span,
    pub finding: Finding,
}

/// How the logic uses a stub that has no declaration.
#[derive(Debug, Default)]
pub struct Uses {
    pub first: Option<Span>,
    pub is_function: bool,
    /// An output that leads nowhere is `Local`.
    pub pins: IndexMap<Name, (Section, Span)>,
    /// The most arguments that a call gives without their names.
    pub unnamed: usize,
}

pub struct Wiring {
    /// The subjects that have no type, in the order of first use.
    pub untyped: Vec<Found>,
    /// Declared variables that are wired only to pins of another kind of type.
    pub mistyped: Vec<(Subject, Evidence)>,
    pub stubs: FxHashMap<PouId, Uses>,
}

pub fn survey(project: &Project, top: PouId) -> Wiring {
    let mut graph = Graph {
        project,
        scope: Scope::new(project, top),
        context: Context { pou: top, method: None },
        nodes: Vec::new(),
        links: Vec::new(),
        factors: Vec::new(),
        subjects: IndexMap::new(),
        called: FxHashSet::default(),
        stubs: FxHashMap::default(),
    };
    for pou in interface::reached(project, top) {
        let unit = &project[pou];
        for method in [None].into_iter().chain(unit.methods.iter().map(Some)) {
            graph.context = Context { pou, method };
            let owner = method.unwrap_or(unit);
            for body in owner.bodies.iter().chain(&owner.actions).chain(&owner.transitions) {
                Syntax::Body(body).walk(&mut |syntax| graph.visit(syntax));
            }
        }
    }
    graph.solve()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Node(usize);

#[derive(Clone, Debug)]
enum Sort {
    Unknown,
    /// A number with no type of its own.
    Plain {
        fraction: bool,
    },
    /// Of a variable or a literal.
    Typed(Type),
    /// Of a pin, an operator or a condition.
    Required(Type),
}

struct Graph<'p> {
    project: &'p Project,
    scope: Scope<'p>,
    context: Context<'p>,
    nodes: Vec<Sort>,
    links: Vec<(Node, Node, Span)>,
    /// The operands of `*` and `/`, which are alike unless one is a time.
    factors: Vec<(Node, Node, Span)>,
    subjects: IndexMap<Subject, (Node, Span)>,
    /// Undeclared names that are called, and so are no lists of globals.
    called: FxHashSet<Name>,
    stubs: FxHashMap<PouId, Uses>,
}

impl<'p> Graph<'p> {
    fn visit(&mut self, syntax: Syntax<'p>) {
        match syntax {
            Syntax::Statement(statement) => self.statement(statement),
            Syntax::Body(body) => match &body.logic {
                Logic::Instructions(instructions) => _ = self.instructions(instructions),
                Logic::Diagram(diagram) => self.diagram(diagram),
                Logic::Statements(_) | Logic::Unreadable(_) => {}
            },
            _ => {}
        }
    }

    fn node(&mut self, sort: Sort) -> Node {
        let is_usable = !matches!(sort, Sort::Typed(Type::Unusable(_)) | Sort::Required(Type::Unusable(_)));
        self.nodes.push(if is_usable { sort } else { Sort::Unknown });
        Node(self.nodes.len() - 1)
    }

    fn unknown(&mut self) -> Node {
        self.node(Sort::Unknown)
    }

    fn required(&mut self, ty: Elementary) -> Node {
        self.node(Sort::Required(Type::Scalar(ty.into())))
    }

    fn link(&mut self, one: Node, other: Node, span: Span) {
        self.links.push((one, other, span));
    }

    fn require(&mut self, node: Node, ty: Elementary, span: Span) {
        let required = self.required(ty);
        self.link(node, required, span);
    }

    fn subject(&mut self, subject: Subject, sort: Sort, span: Span) -> Node {
        if let Some(&(node, _)) = self.subjects.get(&subject) {
            return node;
        }
        let node = self.node(sort);
        self.subjects.insert(subject, (node, span));
        node
    }

    fn solve(self) -> Wiring {
        let is_unknown = |node: Node| matches!(self.nodes[node.0], Sort::Unknown);
        let both_ways = |&(a, b, span): &(Node, Node, Span)| [(a, b, span), (b, a, span)];
        let mut classes = UnionFind::new(self.nodes.len());
        for &(a, b, _) in self.links.iter().filter(|&&(a, b, _)| is_unknown(a) && is_unknown(b)) {
            classes.union(a.0, b.0);
        }
        let classes = classes.into_labeling();

        let mut findings = vec![Finding::Nothing { fraction: false }; self.nodes.len()];
        for (node, other, span) in self.links.iter().flat_map(both_ways) {
            let finding = &mut findings[classes[node.0]];
            match (&self.nodes[other.0], is_unknown(node)) {
                (Sort::Required(ty), _) | (Sort::Typed(ty), true) => finding.add((general(ty), span)),
                (Sort::Plain { fraction: true }, _) if let Finding::Nothing { fraction } = finding => {
                    *fraction = true
                }
                _ => {}
            }
        }
        for (node, other, span) in self.factors.iter().flat_map(both_ways) {
            let ty = match (&self.nodes[other.0], &findings[classes[other.0]]) {
                (Sort::Typed(ty) | Sort::Required(ty), _) | (_, Finding::Agreed((ty, _))) => general(ty),
                _ => continue,
            };
            let finding = &mut findings[classes[node.0]];
            if is_unknown(node) && number(&ty).is_some() && matches!(finding, Finding::Nothing { .. }) {
                finding.add((ty, span));
            }
        }

        let (mut untyped, mut mistyped) = (Vec::new(), Vec::new());
        for (subject, &(node, first_use)) in
            self.subjects.iter().filter(|(it, _)| !self.is_pin_of_unknown(it))
        {
            match (&self.nodes[node.0], findings[classes[node.0]].clone()) {
                (Sort::Unknown, finding) => {
                    untyped.push(Found { subject: subject.clone(), first_use, finding })
                }
                (Sort::Typed(declared), Finding::Agreed(evidence)) if !mix(declared, &evidence.0) => {
                    mistyped.push((subject.clone(), evidence));
                }
                _ => {}
            }
        }
        Wiring { untyped, mistyped, stubs: self.stubs }
    }

    /// `a.b`, where `a` is not declared, and is used in a way that a list of globals is not.
    fn is_pin_of_unknown(&self, subject: &Subject) -> bool {
        let Subject::Undeclared(path) = subject else { return false };
        path.as_str().split_once('.').is_some_and(|(head, _)| {
            self.called.contains(&head.into())
                || self.subjects.contains_key(&Subject::Undeclared(head.into()))
        })
    }
}

impl Finding {
    fn add(&mut self, new: Evidence) {
        *self = match std::mem::replace(self, Self::Nothing { fraction: false }) {
            Self::Nothing { .. } => Self::Agreed(new),
            Self::Agreed(old) => match [&old, &new].map(|it| number(&it.0)) {
                _ if old.0 == new.0 => Self::Agreed(old),
                [Some(a), Some(b)] if a.is_integral() != b.is_integral() => Self::Numbers([old, new]),
                [Some(a), Some(b)] => Self::Agreed(if b.bits() > a.bits() { new } else { old }),
                _ => Self::Conflict([old, new]),
            },
            Self::Numbers([old, _]) if number(&new.0).is_none() => Self::Conflict([old, new]),
            settled => settled,
        };
    }
}

/// A subrange or a string's length belongs to one variable, not to all that it is wired to.
fn general(ty: &Type) -> Type {
    match ty {
        Type::Scalar(scalar @ (Scalar::Subrange { .. } | Scalar::Text { .. })) => {
            Type::Scalar(scalar.base().into())
        }
        _ => ty.clone(),
    }
}

fn number(ty: &Type) -> Option<Elementary> {
    match ty {
        Type::Scalar(Scalar::Elementary(ty)) if ty.is_integral() || ty.class() == Class::Real => Some(*ty),
        _ => None,
    }
}

/// False only for scalars that no compiler converts unasked, such as an INT and a TIME.
fn mix(one: &Type, other: &Type) -> bool {
    let (Type::Scalar(one), Type::Scalar(other)) = (one, other) else { return true };
    let family = |ty: Elementary| if ty.is_integral() { Class::Real } else { ty.class() };
    [one, other].iter().map(|ty| family(ty.base())).all_equal()
}
