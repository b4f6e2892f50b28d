//! Which bits of which terms can change an output, in this scan or in a later one.
//!
//! Invariant: it errs only by taking a bit to matter.

use super::graph::{Graph, Id, Node};
use super::unroll::Unrolled;
use crate::ir::{Binary, Kind, Unary, meaning};

const ALL: i64 = -1;

pub struct Reach {
    /// By node.
    bits: Vec<i64>,
    /// By node: its number is put out, stored or used in some other way than to be compared.
    is_quantity: Vec<bool>,
    /// By input.
    inputs: Vec<Option<Id>>,
}

impl Reach {
    pub fn of(unrolled: &Unrolled, inputs: usize) -> Self {
        let graph = &unrolled.graph;
        let mut bits = vec![0; graph.len()];
        let mut quantities = unrolled.results.clone();
        let mut pending: Vec<(Id, i64)> = unrolled.results.iter().map(|&id| (id, ALL)).collect();
        while let Some((id, wanted)) = pending.pop() {
            let wanted = bits[id.index()] | within(graph.kind(id), wanted);
            if std::mem::replace(&mut bits[id.index()], wanted) == wanted {
                continue;
            }
            match &graph[id] {
                &Node::State(slot) => {
                    pending.push((unrolled.left_in(slot), wanted));
                    quantities.push(unrolled.left_in(slot));
                }
                Node::Opaque(_, operands) => {
                    pending.extend(operands.iter().map(|&operand| (operand, ALL)));
                    quantities.push(id);
                }
                _ => needs(graph, id, wanted, &mut pending),
            }
        }
        let mut is_quantity = vec![false; graph.len()];
        while let Some(id) = quantities.pop() {
            if !std::mem::replace(&mut is_quantity[id.index()], true) {
                quantities.extend(graph[id].carried());
            }
        }
        let mut nodes = vec![None; inputs];
        for id in graph.ids() {
            if let Node::Input(input) = graph[id] {
                nodes[input] = Some(id);
            }
        }
        Self { bits, is_quantity, inputs: nodes }
    }

    pub fn matters(&self, id: Id) -> bool {
        self.bits[id.index()] != 0
    }

    pub fn bits_of(&self, input: usize) -> i64 {
        self.inputs[input].map_or(0, |id| self.bits[id.index()])
    }

    pub fn is_quantity(&self, input: usize) -> bool {
        self.inputs[input].is_some_and(|id| self.is_quantity[id.index()])
    }
}

/// The bits above an integer's width are copies of its sign, or zeros.
fn within(kind: Kind, wanted: i64) -> i64 {
    match kind {
        Kind::Int(int) if int.signed && wanted & !int.mask() != 0 => {
            wanted & int.mask() | 1 << (int.bits - 1)
        }
        Kind::Int(int) => wanted & int.mask(),
        _ if wanted == 0 => 0,
        _ => ALL,
    }
}

/// The bits of its operands that the `wanted` bits of a node depend on.
fn needs(graph: &Graph, id: Id, wanted: i64, pending: &mut Vec<(Id, i64)>) {
    let (node, kind) = (&graph[id], graph.kind(id));
    let is_integer = |id| matches!(graph.kind(id), Kind::Int(_));
    let known = |id, otherwise| graph.known(id).unwrap_or(otherwise);
    match *node {
        Node::Select([when, then, otherwise]) => {
            pending.extend([(when, ALL), (then, wanted), (otherwise, wanted)])
        }
        Node::Convert(from) | Node::Unary(Unary::Not, from) if is_integer(id) && is_integer(from) => {
            pending.push((from, wanted));
        }
        Node::Binary(Binary::And, [left, right]) if is_integer(id) => {
            pending.extend([(left, wanted & known(right, ALL)), (right, wanted & known(left, ALL))]);
        }
        Node::Binary(Binary::Or, [left, right]) if is_integer(id) => {
            pending.extend([(left, wanted & !known(right, 0)), (right, wanted & !known(left, 0))]);
        }
        Node::Binary(Binary::Xor, operands) => pending.extend(operands.map(|operand| (operand, wanted))),
        Node::Binary(op, [left, right]) if let Some((back, count)) = opposite(op).zip(graph.known(right)) => {
            pending.push((left, meaning::binary(back, kind, wanted, count)));
        }
        _ => pending.extend(node.operands().iter().map(|&operand| (operand, ALL))),
    }
}

fn opposite(shift: Binary) -> Option<Binary> {
    match shift {
        Binary::Shl => Some(Binary::Shr),
        Binary::Shr => Some(Binary::Shl),
        Binary::Rol => Some(Binary::Ror),
        Binary::Ror => Some(Binary::Rol),
        _ => None,
    }
}
