//! The values of a scan as terms over the inputs, the clock and what earlier scans left.
//!
//! Invariants: a node comes after its operands, equal terms are one node, and constants are folded.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::ir::{Binary, Kind, Relation, Slot, Unary, meaning};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(u32);

impl Id {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    Const(i64),
    /// By its position among the program's inputs.
    Input(usize),
    Clock,
    /// What a slot holds when the first scan starts, which may be any scan of a test.
    State(Slot),
    /// Some function of its operands. The number tells it from every other.
    Opaque(usize, Box<[Id]>),
    Convert(Id),
    Unary(Unary, Id),
    Binary(Binary, [Id; 2]),
    Compare(Relation, [Id; 2]),
    /// The condition, then the values for TRUE and for FALSE.
    Select([Id; 3]),
}

impl Node {
    pub fn operands(&self) -> &[Id] {
        match self {
            Self::Const(_) | Self::Input(_) | Self::Clock | Self::State(_) => &[],
            Self::Opaque(_, operands) => operands,
            Self::Convert(from) | Self::Unary(_, from) => std::slice::from_ref(from),
            Self::Binary(_, operands) | Self::Compare(_, operands) => operands,
            Self::Select(operands) => operands,
        }
    }

    /// The operands whose numbers go into its own, as opposed to those that only decide something.
    pub fn carried(&self) -> &[Id] {
        match self {
            Self::Compare(..) => &[],
            Self::Select([_, values @ ..]) => values,
            _ => self.operands(),
        }
    }
}

#[derive(Default)]
pub struct Graph {
    nodes: IndexSet<(Kind, Node), FxBuildHasher>,
}

impl std::ops::Index<Id> for Graph {
    type Output = Node;

    fn index(&self, id: Id) -> &Node {
        &self.nodes[id.index()].1
    }
}

impl Graph {
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn ids(&self) -> impl Iterator<Item = Id> + use<> {
        (0..self.len() as u32).map(Id)
    }

    pub fn kind(&self, id: Id) -> Kind {
        self.nodes[id.index()].0
    }

    pub fn known(&self, id: Id) -> Option<i64> {
        if let Node::Const(held) = self[id] { Some(held) } else { None }
    }

    /// By node: whether `is_source` holds of it, or of any node that `through` leads to.
    pub fn spread(&self, is_source: impl Fn(&Node) -> bool, through: fn(&Node) -> &[Id]) -> Vec<bool> {
        let mut marked: Vec<bool> = Vec::with_capacity(self.len());
        for (_, node) in &self.nodes {
            marked.push(is_source(node) || through(node).iter().any(|id| marked[id.index()]));
        }
        marked
    }

    /// The result of an operation, given those of its operands.
    pub fn apply(&self, kind: Kind, node: &Node, of: impl Fn(Id) -> Option<i64>) -> Option<i64> {
        Some(match *node {
            Node::Const(held) => held,
            Node::Input(_) | Node::Clock | Node::State(_) | Node::Opaque(..) => return None,
            Node::Convert(from) => meaning::convert(self.kind(from), kind, of(from)?),
            Node::Unary(op, from) => meaning::unary(op, kind, of(from)?),
            Node::Binary(op, [left, right]) => meaning::binary(op, kind, of(left)?, of(right)?),
            Node::Compare(relation, [left, right]) => {
                meaning::compare(relation, self.kind(left), of(left)?, of(right)?).into()
            }
            Node::Select([when, then, otherwise]) => of(if of(when)? != 0 { then } else { otherwise })?,
        })
    }

    pub fn add(&mut self, kind: Kind, node: Node) -> Id {
        match node {
            Node::Select([_, then, otherwise]) if then == otherwise => return then,
            Node::Select([when, then, otherwise]) => {
                if let Some(held) = self.known(when) {
                    return if held != 0 { then } else { otherwise };
                }
            }
            Node::Binary(op @ (Binary::And | Binary::Or), [left, right]) if kind == Kind::Bool => {
                for (one, other) in [(left, right), (right, left)] {
                    if let Some(held) = self.known(one) {
                        return if (held != 0) == (op == Binary::And) { other } else { one };
                    }
                }
            }
            _ => {}
        }
        let node = self.apply(kind, &node, |id| self.known(id)).map_or(node, Node::Const);
        Id(self.nodes.insert_full((kind, node)).0 as u32)
    }

    pub fn opaque(&mut self, kind: Kind, operands: impl IntoIterator<Item = Id>) -> Id {
        self.add(kind, Node::Opaque(self.len(), operands.into_iter().collect()))
    }
}
