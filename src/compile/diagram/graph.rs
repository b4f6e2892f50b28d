//! The wiring of a diagram: where each wire really comes from, and in which order one scan runs the outputs.
//!
//! Invariant: the order depends only on the file, never on hash order.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::FxHashMap;

use crate::compile::{Lowered, error};
use crate::diagnostic::Code;
use crate::iec::semantics::BlockOrder;
use crate::syntax::{Condition, Diagram, Element, ElementKind, Input, LocalId, Name, Wire};

/// Outputs whose tops are closer than this count as one row, and run from left to right.
const ROW_HEIGHT: f64 = 10.0;

/// Elements are known by their position in the diagram's list.
pub struct Graph<'p> {
    pub elements: &'p [Element],
    positions: FxHashMap<LocalId, usize>,
    connectors: FxHashMap<&'p Name, Vec<usize>>,
    /// Elements that feed each other, directly or not, have the same number.
    circuits: Vec<usize>,
}

/// Whether running it does more than yield a value.
fn acts(kind: &ElementKind) -> bool {
    use ElementKind::*;
    matches!(kind, Block(_) | Write { .. } | ReadWrite { .. } | Execute { .. } | Jump { .. } | Return(_))
}

impl<'p> Graph<'p> {
    pub fn new(diagram: &'p Diagram) -> Lowered<Self> {
        let (elements, mut positions) = (diagram.elements.as_slice(), FxHashMap::default());
        let mut connectors = FxHashMap::<_, Vec<_>>::default();
        for (at, element) in elements.iter().enumerate() {
            if matches!(element.kind, ElementKind::Comment(_)) {
                continue;
            }
            if let Some(first) = positions.insert(element.id, at) {
                let message = format!("two elements have the localId {}", element.id.0);
                return Err(error(Code::BadWiring, message, element.span)
                    .secondary(elements[first].span, "the first"));
            }
            if let ElementKind::Connector { name, .. } = &element.kind {
                connectors.entry(name).or_default().push(at);
            }
        }
        let mut graph = Self { elements, positions, connectors, circuits: vec![0; elements.len()] };
        let mut wiring = DiGraph::<(), ()>::new();
        let nodes: Vec<NodeIndex> = elements.iter().map(|_| wiring.add_node(())).collect();
        for at in 0..elements.len() {
            wiring.extend_with_edges(graph.feeders(at).into_iter().map(|from| (nodes[from], nodes[at])));
        }
        for (number, circuit) in kosaraju_scc(&wiring).into_iter().enumerate() {
            circuit.into_iter().for_each(|node| graph.circuits[node.index()] = number);
        }
        Ok(graph)
    }

    /// The element that a wire leaves. For a continuation, that is its connector.
    pub fn source(&self, wire: &Wire) -> Lowered<usize> {
        let Some(&at) = self.positions.get(&wire.source) else {
            let error =
                crate::diagnostic::Diagnostic::error(Code::UnknownSource, "an input is wired to nothing");
            return Err(error
                .primary(wire.span, format!("no element has localId {}", wire.source.0))
                .help("reconnect the input in your editor, then export again"));
        };
        let ElementKind::Continuation(name) = &self.elements[at].kind else { return Ok(at) };
        let message = match self.connectors.get(name).map(Vec::as_slice) {
            Some(&[connector]) => return Ok(connector),
            Some(_) => format!("several connectors are named `{name}`"),
            None => format!("no connector is named `{name}`"),
        };
        Err(error(Code::UnknownSource, message, self.elements[at].span))
    }

    /// The inputs that carry values, unlike the links between steps and transitions.
    pub fn signal_inputs(&self, at: usize) -> Vec<&'p Input> {
        use ElementKind::*;
        match &self.elements[at].kind {
            Transition { condition: Condition::Wired(input), .. } => vec![input],
            Step { .. } | Transition { .. } | Junction { .. } | JumpStep { .. } | Actions { .. } => {
                Vec::new()
            }
            kind => kind.inputs(),
        }
    }

    fn feeders(&self, at: usize) -> Vec<usize> {
        let wires = self.signal_inputs(at).into_iter().flat_map(|input| &input.wires);
        wires.filter_map(|wire| self.source(wire).ok()).collect()
    }

    /// Whether any wire that leaves an element passes a test.
    pub fn leaves(&self, from: usize, test: impl Fn(&Wire) -> bool) -> bool {
        let mut wires =
            (0..self.elements.len()).flat_map(|at| self.signal_inputs(at)).flat_map(|input| &input.wires);
        wires.any(|wire| wire.source == self.elements[from].id && test(wire))
    }

    pub fn in_one_circuit(&self, first: usize, second: usize) -> bool {
        self.circuits[first] == self.circuits[second]
    }

    /// The elements that a scan runs of its own accord, in order. Each pulls in the blocks that feed it.
    pub fn schedule(&self, order: BlockOrder) -> Vec<usize> {
        let elements = self.elements;
        let is_end = |at: &usize| {
            acts(&elements[*at].kind) || matches!(elements[*at].kind, ElementKind::Transition { .. })
        };
        let mut pending: Vec<usize> =
            (0..elements.len()).filter(is_end).flat_map(|at| self.feeders(at)).collect();
        let mut pulled = vec![false; elements.len()];
        while let Some(at) = pending.pop() {
            if !std::mem::replace(&mut pulled[at], true) {
                pending.extend(self.feeders(at));
            }
        }
        let starts = |&at: &usize| match &elements[at].kind {
            ElementKind::Label(_) => true,
            kind if !acts(kind) => false,
            _ if elements[at].order.is_some() => true,
            ElementKind::Block(block) => !pulled[at] || block.outputs.iter().any(|pin| pin.target.is_some()),
            ElementKind::Execute { .. } => !pulled[at],
            _ => true,
        };
        let mut schedule = self.sorted((0..elements.len()).filter(starts).collect(), order);
        // Blocks that only feed each other are pulled by nothing.
        let circling = |&at: &usize| acts(&elements[at].kind) && !starts(&at) && self.is_closed(at, &pulled);
        schedule.extend(self.sorted((0..elements.len()).filter(circling).collect(), order));
        schedule.sort_by_key(|&at| elements[at].network);
        schedule
    }

    fn is_closed(&self, at: usize, pulled: &[bool]) -> bool {
        pulled[at] && self.feeders(at).into_iter().any(|feeder| self.in_one_circuit(feeder, at))
    }

    fn sorted(&self, mut list: Vec<usize>, order: BlockOrder) -> Vec<usize> {
        let elements = self.elements;
        let corner = |at: usize| elements[at].frame.corner;
        if order == BlockOrder::Position {
            list.sort_by(|&a, &b| {
                elements[a].network.cmp(&elements[b].network).then(corner(a).y.total_cmp(&corner(b).y))
            });
            let mut rest = list.as_mut_slice();
            while let Some(&first) = rest.first() {
                let in_row = |&at: &usize| {
                    elements[at].network == elements[first].network
                        && corner(at).y - corner(first).y < ROW_HEIGHT
                };
                let (row, below) = rest.split_at_mut(rest.iter().take_while(|at| in_row(at)).count().max(1));
                row.sort_by(|&a, &b| corner(a).x.total_cmp(&corner(b).x));
                rest = below;
            }
        }
        let has_networks = elements.iter().any(|element| element.network != 0);
        list.sort_by_key(|&at| {
            let Element { network, order, kind, .. } = &elements[at];
            let heads_network = has_networks && matches!(kind, ElementKind::Label(_));
            (*network, !heads_network, order.is_none(), *order)
        });
        list
    }
}
