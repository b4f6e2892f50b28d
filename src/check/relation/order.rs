//! Runs a block diagram in the other orders that a tool may choose where the file sets none.
//!
//! A ladder is left alone, since the standard runs its rungs from top to bottom.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use itertools::Itertools;
use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;

use super::{Oracles, judged};
use crate::budget::Stop;
use crate::check::Checked;
use crate::check::finding::{Finding, Kind};
use crate::compile::compile;
use crate::diagnostic::Severity;
use crate::diff::search::{Effort, End};
use crate::diff::turns::{Turn, turns};
use crate::iec::semantics::BlockOrder;
use crate::ir::{Element, Locator, Program};
use crate::project::{Origin, PouId};
use crate::syntax::{Body, Diagram, ElementKind, Language, Logic, Pou};

/// Far more than the height within which outputs count as one row.
const ROW_DISTANCE: f64 = 100.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Order {
    File,
    /// What writes a variable runs before what reads it.
    DataFlow,
    /// The same, and two that write one variable change places.
    OtherWriterLast,
    /// The same, and each loop of feedback runs backwards.
    OtherLoopStart,
}

impl Order {
    const ALL: [Self; 4] = [Self::File, Self::DataFlow, Self::OtherWriterLast, Self::OtherLoopStart];

    fn words(self) -> &'static str {
        match self {
            Self::File => "in the order of the file",
            Self::DataFlow => "if it is written before it is read",
            Self::OtherWriterLast => "if its other writer runs last",
            Self::OtherLoopStart => "if its loop starts elsewhere",
        }
    }

    /// Positions in `turns`, which are in the simulator's order.
    fn of(self, turns: &[&Turn]) -> Vec<usize> {
        if self == Self::File {
            return (0..turns.len()).sorted_by_key(|&turn| turns[turn].at).collect();
        }
        let mut graph = DiGraph::<(), ()>::new();
        let nodes = turns.iter().map(|_| graph.add_node(())).collect_vec();
        for [early, late] in (0..turns.len()).array_combinations() {
            let overwrites = turns[early].overwrites(turns[late]).is_some();
            let is_swapped = overwrites && self == Self::OtherWriterLast;
            if turns[early].feeds(turns[late]).is_some() || (overwrites && !is_swapped) {
                graph.add_edge(nodes[early], nodes[late], ());
            }
            if turns[late].feeds(turns[early]).is_some() || is_swapped {
                graph.add_edge(nodes[late], nodes[early], ());
            }
        }
        let circuits = kosaraju_scc(&graph)
            .into_iter()
            .map(|it| it.iter().map(|node| node.index()).sorted().collect_vec());
        let circuits = circuits.sorted().collect_vec();
        let mut circuit_of = vec![0; turns.len()];
        circuits
            .iter()
            .enumerate()
            .for_each(|(at, circuit)| circuit.iter().for_each(|&turn| circuit_of[turn] = at));
        let edges = graph
            .raw_edges()
            .iter()
            .map(|it| (circuit_of[it.source().index()], circuit_of[it.target().index()]));
        let followers = edges.filter(|(from, to)| from != to).into_group_map();
        let mut waits = vec![0; circuits.len()];
        followers.values().flatten().for_each(|&follower| waits[follower] += 1);

        // Of those that may run, the one that runs first anyway.
        let mut ready: BinaryHeap<_> = waits.iter().positions(|&count| count == 0).map(Reverse).collect();
        let mut order = Vec::new();
        while let Some(Reverse(circuit)) = ready.pop() {
            let start = order.len();
            order.extend(&circuits[circuit]);
            if self == Self::OtherLoopStart {
                order[start..].reverse();
            }
            for &follower in followers.get(&circuit).into_iter().flatten() {
                waits[follower] -= 1;
                ready.extend((waits[follower] == 0).then_some(Reverse(follower)));
            }
        }
        order
    }
}

fn bodies(pou: &mut Pou) -> impl Iterator<Item = &mut Body> {
    let methods = pou.methods.iter_mut().flat_map(|method| &mut method.bodies);
    pou.bodies.iter_mut().chain(&mut pou.actions).chain(&mut pou.transitions).chain(methods)
}

/// Jumps tie a diagram to the order in which it is drawn.
fn free_diagram(body: &mut Body) -> Option<&mut Diagram> {
    let (Some(Language::Fbd), Logic::Diagram(diagram)) = (body.language, &mut body.logic) else {
        return None;
    };
    let jumps = |kind: &ElementKind| matches!(kind, ElementKind::Jump { .. } | ElementKind::Return(_));
    (!diagram.elements.iter().any(|element| jumps(&element.kind))).then_some(diagram)
}

impl Oracles<'_> {
    pub(super) fn block_order(&self, checked: &mut Checked) -> Result<(), Stop> {
        let (subject, mut ends) = (self.bench.subject, Vec::new());
        if self.is_settled("block-order") {
            return Ok(());
        }
        let pous = self.bench.original.elements.iter().map(|element| element.pou).unique();
        for pou in pous.filter(|&pou| pou == subject.pou || subject.project.origin(pou) == Origin::Program) {
            for (body, diagram) in bodies(&mut subject.project[pou].clone()).map(free_diagram).enumerate() {
                let Some(diagram) = diagram else { continue };
                checked.findings.extend(self.reorder((pou, body), diagram, &mut ends)?);
            }
        }
        checked.oracles.extend(judged("block-order", &ends));
        Ok(())
    }

    /// Tries one order after the other, until one makes a difference.
    fn reorder(
        &self,
        place: (PouId, usize),
        diagram: &Diagram,
        ends: &mut Vec<End>,
    ) -> Result<Option<Finding>, Stop> {
        let all = turns(diagram, BlockOrder::Position);
        let free = all.iter().filter(|turn| diagram.elements[turn.at].order.is_none()).collect_vec();
        let networks = free.chunk_by(|a, b| diagram.elements[a.at].network == diagram.elements[b.at].network);
        let mut tried = Vec::new();
        for order in Order::ALL {
            self.budget.check()?;
            let (mut ranks, mut passes) = (Vec::new(), Vec::new());
            for turns in networks.clone() {
                let sequence = order.of(turns);
                let overtaking =
                    sequence.iter().array_combinations().filter(|[first, second]| first > second);
                passes.extend(overtaking.filter_map(|[&late, &early]| {
                    Some((turns[early].at, turns[late].at, turns[early].conflict(turns[late])?))
                }));
                ranks.extend(sequence.iter().map(|&turn| turns[turn].at));
            }
            passes.sort_unstable();
            if passes.is_empty() || tried.contains(&passes) {
                continue;
            }
            let Some(other) = self.reordered(place, &ranks) else { continue };
            let pair = self.pair([self.bench.original.clone(), other]);
            let is_note = order == Order::OtherLoopStart;
            ends.push(self.search(&pair, if is_note { Effort::GLANCE } else { Effort::USUAL }, &[])?);
            if let Some(End::Parted(test)) = ends.last() {
                let parted = self.parted(&pair, test);
                let element = |at: usize| self.element(place.0, &diagram.elements[at]);
                let reaches =
                    |&&(early, ..): &&(usize, usize, &str)| self.reaches(&element(early), &parted.outputs);
                let &(early, _, variable) = passes.iter().find(reaches).unwrap_or(&passes[0]);
                let message = format!(
                    "the result depends on the order in which `{variable}` is used, which the diagram does not set: {}, {}",
                    order.words(),
                    parted.effect
                );
                let mut finding = Finding {
                    element: Some(element(early)),
                    remark: Some("tools differ in this; wire the value, or set the execution order"),
                    witness: Some(parted.witness),
                    ..Finding::new(Kind::BlockOrder, Severity::Warning, variable.to_lowercase(), message)
                };
                if is_note {
                    finding
                        .demote("a loop of feedback has to start somewhere, and tools start it at the top");
                }
                return Ok(Some(finding));
            }
            tried.push(passes);
        }
        Ok(None)
    }

    fn element(&self, pou: PouId, drawn: &crate::syntax::Element) -> Element {
        let element = Element { pou, body: None, locator: Locator::LocalId(drawn.id), span: drawn.span };
        let is_same = |it: &&Element| (it.pou, it.locator, it.span) == (pou, element.locator, element.span);
        self.bench.original.elements.iter().find(is_same).cloned().unwrap_or(element)
    }

    /// The program in which these elements of one body stand under each other.
    fn reordered(&self, (id, body): (PouId, usize), ranks: &[usize]) -> Option<Program> {
        let (mut project, mut pou) =
            (self.bench.subject.project.clone(), self.bench.subject.project[id].clone());
        let diagram = free_diagram(bodies(&mut pou).nth(body)?)?;
        for (rank, &at) in ranks.iter().enumerate() {
            diagram.elements[at].frame.corner.y = rank as f64 * ROW_DISTANCE;
        }
        project.replace(id, pou);
        compile(&project, self.bench.subject.pou, &self.bench.request).ok()
    }
}
