//! Turns the rules of one group into a reduced decision diagram, or gives up after a counted effort.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::diagram::{ALWAYS, Diagram, NEVER, Node};
use super::sum::Comparison;
use super::{Rule, order};
use crate::budget::{Budget, Reservation, Stop};
use crate::cover::{Formula, Level};

pub const MAX_STEPS: usize = 1 << 20;
const EDGES_PER_STEP: usize = 32;
/// Building and asking recurse once for each column.
const MAX_DEPTH: usize = 1000;
/// A node with its entries in the hash tables, which may be half empty.
const BYTES_PER_STEP: usize = 160;

enum Abort {
    TooLarge,
    Stop(Stop),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Operator {
    And,
    Or,
    Xor,
}

struct Draft {
    depth: u32,
    start: u32,
    /// The previous node with the same hash.
    next: u32,
}

struct Builder<'a> {
    sizes: &'a [usize],
    order: Vec<usize>,
    depth_of: FxHashMap<usize, u32>,
    nodes: Vec<Draft>,
    edges: Vec<u32>,
    unique: FxHashMap<u64, u32>,
    applied: FxHashMap<(Operator, u32, u32), u32>,
    /// The children of the nodes under construction, innermost last.
    pending: Vec<u32>,
    steps_left: usize,
    work_left: usize,
    work_since_poll: usize,
    remembered: usize,
    budget: &'a Budget,
    memory: Reservation,
}

/// `None` if the diagram is too large for `max_steps` or for the memory.
pub fn build(
    sizes: &[usize],
    columns: &[usize],
    rules: &[Rule],
    max_steps: usize,
    budget: &Budget,
) -> Result<Option<Diagram>, Stop> {
    if columns.len() > MAX_DEPTH {
        return Ok(None);
    }
    let order = order::choose(columns, rules);
    let terminal = || Draft { depth: u32::MAX, start: 0, next: NEVER };
    let mut builder = Builder {
        sizes,
        depth_of: order.iter().copied().zip(0..).collect(),
        order,
        nodes: vec![terminal(), terminal()],
        edges: Vec::new(),
        unique: FxHashMap::default(),
        applied: FxHashMap::default(),
        pending: Vec::new(),
        steps_left: max_steps,
        work_left: max_steps * EDGES_PER_STEP,
        work_since_poll: 0,
        remembered: 0,
        budget,
        memory: budget.reserve(0)?,
    };
    match builder.conjoin(rules).and_then(|root| builder.finish(root, columns)) {
        Ok(diagram) => Ok(Some(diagram)),
        Err(Abort::TooLarge) => Ok(None),
        Err(Abort::Stop(stop)) => Err(stop),
    }
}

impl Builder<'_> {
    fn conjoin(&mut self, rules: &[Rule]) -> Result<u32, Abort> {
        let mut parts = Vec::new();
        for rule in rules {
            let part = self.formula(rule.formula)?;
            parts.push(if rule.wanted { part } else { self.apply(Operator::Xor, part, ALWAYS)? });
        }
        self.fold(Operator::And, parts)
    }

    /// Works from the bottom up, so that each step touches only the top of what is there.
    fn fold(&mut self, operator: Operator, mut parts: Vec<u32>) -> Result<u32, Abort> {
        parts.sort_by_key(|&part| std::cmp::Reverse(self.nodes[part as usize].depth));
        let neutral = if operator == Operator::And { ALWAYS } else { NEVER };
        parts.into_iter().try_fold(neutral, |all, part| self.apply(operator, all, part))
    }

    fn formula(&mut self, formula: &Formula) -> Result<u32, Abort> {
        match formula {
            Formula::Const(value) => Ok(u32::from(*value)),
            Formula::In { column, allowed } => {
                self.spend(0, allowed.len())?;
                self.pending.extend(allowed.iter().map(|&allowed| u32::from(allowed)));
                Ok(self.node(self.depth_of[column]))
            }
            Formula::Not(inner) => {
                let inner = self.formula(inner)?;
                self.apply(Operator::Xor, inner, ALWAYS)
            }
            Formula::And(parts) | Formula::Or(parts) => {
                let operator = if matches!(formula, Formula::And(_)) { Operator::And } else { Operator::Or };
                let parts = parts.iter().map(|part| self.formula(part)).collect::<Result<_, _>>()?;
                self.fold(operator, parts)
            }
            Formula::Xor(left, right) => {
                let (left, right) = (self.formula(left)?, self.formula(right)?);
                self.apply(Operator::Xor, left, right)
            }
            Formula::Compare(relation, left, right) => {
                let mut columns = formula.columns();
                columns.sort_by_key(|column| self.depth_of[column]);
                let comparison = Comparison::new(*relation, left, right, &columns);
                self.compare(&comparison, &columns, &mut Vec::new(), &mut FxHashMap::default())
            }
        }
    }

    /// The rest of a comparison once its first columns hold `chosen`.
    fn compare(
        &mut self,
        comparison: &Comparison,
        columns: &[usize],
        chosen: &mut Vec<Level>,
        seen: &mut FxHashMap<Vec<i128>, u32>,
    ) -> Result<u32, Abort> {
        if let Some(verdict) = comparison.verdict(chosen) {
            return Ok(u32::from(verdict));
        }
        let state = comparison.state(chosen);
        if let Some(&node) = seen.get(&state) {
            return Ok(node);
        }
        let column = columns[chosen.len()];
        self.spend(1 + state.len() / 4, self.sizes[column] * (1 + columns.len() / 8))?;
        for value in 0..self.sizes[column] {
            chosen.push(value as Level);
            let child = self.compare(comparison, columns, chosen, seen)?;
            chosen.pop();
            self.pending.push(child);
        }
        let node = self.node(self.depth_of[&column]);
        seen.insert(state, node);
        Ok(node)
    }

    fn apply(&mut self, operator: Operator, left: u32, right: u32) -> Result<u32, Abort> {
        let (low, high) = (left.min(right), left.max(right));
        match (operator, low) {
            (Operator::And, NEVER) | (Operator::Or, ALWAYS) => return Ok(low),
            (Operator::And, ALWAYS) | (Operator::Or | Operator::Xor, NEVER) => return Ok(high),
            _ if low == high => return Ok(if operator == Operator::Xor { NEVER } else { low }),
            _ => {}
        }
        if let Some(&node) = self.applied.get(&(operator, low, high)) {
            return Ok(node);
        }
        let depth = self.nodes[low as usize].depth.min(self.nodes[high as usize].depth);
        let size = self.sizes[self.order[depth as usize]];
        self.spend(1, size)?;
        for value in 0..size {
            let child =
                self.apply(operator, self.child(low, depth, value), self.child(high, depth, value))?;
            self.pending.push(child);
        }
        let node = self.node(depth);
        self.applied.insert((operator, low, high), node);
        Ok(node)
    }

    fn child(&self, at: u32, depth: u32, value: usize) -> u32 {
        let node = &self.nodes[at as usize];
        if node.depth == depth { self.edges[node.start as usize + value] } else { at }
    }

    /// Takes the children off `pending`, and returns the one node that has them.
    fn node(&mut self, depth: u32) -> u32 {
        let from = self.pending.len() - self.sizes[self.order[depth as usize]];
        let children = &self.pending[from..];
        let mut found = children[0];
        if children.iter().any(|&child| child != found) {
            let newest = self.unique.entry(FxBuildHasher.hash_one((depth, children))).or_insert(NEVER);
            found = *newest;
            while found != NEVER {
                let node = &self.nodes[found as usize];
                if node.depth == depth && self.edges[node.start as usize..].starts_with(children) {
                    break;
                }
                found = node.next;
            }
            if found == NEVER {
                found = self.nodes.len() as u32;
                self.nodes.push(Draft { depth, start: self.edges.len() as u32, next: *newest });
                self.edges.extend_from_slice(children);
                *newest = found;
            }
        }
        self.pending.truncate(from);
        found
    }

    fn spend(&mut self, steps: usize, work: usize) -> Result<(), Abort> {
        self.steps_left = self.steps_left.checked_sub(steps).ok_or(Abort::TooLarge)?;
        self.work_left = self.work_left.checked_sub(work).ok_or(Abort::TooLarge)?;
        self.remembered += steps;
        self.work_since_poll += work;
        if self.work_since_poll >= 1 << 13 {
            self.work_since_poll = 0;
            self.budget.check().map_err(Abort::Stop)?;
            let bytes = self.remembered * BYTES_PER_STEP + self.edges.len() * 8;
            self.memory.resize(bytes as u64).map_err(|_| Abort::TooLarge)?;
        }
        Ok(())
    }

    /// Copies what `root` reaches into the form that questions use.
    fn finish(&self, root: u32, columns: &[usize]) -> Result<Diagram, Abort> {
        let children = |at: usize| {
            let node = &self.nodes[at];
            &self.edges[node.start as usize..][..self.sizes[self.order[node.depth as usize]]]
        };
        let mut reached = vec![false; self.nodes.len()];
        reached[root as usize] = true;
        let mut bytes = 0;
        for at in (2..self.nodes.len()).rev() {
            if reached[at] {
                children(at).iter().for_each(|&child| reached[child as usize] = true);
                bytes += 80 + 24 * children(at).len() as u64;
            }
        }
        let memory = self.budget.reserve(bytes).map_err(|_| Abort::TooLarge)?;
        let mut nodes = vec![Node { depth: u32::MAX, ..Node::default() }; 2];
        let (mut edges, mut sets, mut distinct) = (Vec::new(), Vec::new(), Vec::new());
        let mut renamed = vec![NEVER; self.nodes.len()];
        renamed[ALWAYS as usize] = ALWAYS;
        let mut kept: Vec<usize> = (2..self.nodes.len()).filter(|&at| reached[at]).collect();
        kept.sort_by_key(|&at| std::cmp::Reverse(self.nodes[at].depth));
        for at in kept {
            distinct.clear();
            distinct.extend(children(at).iter().map(|&child| renamed[child as usize]));
            let by_value = edges.len() as u32;
            edges.extend_from_slice(&distinct);
            distinct.retain(|&child| child != NEVER);
            distinct.sort_unstable();
            distinct.dedup();
            let (depth, middle) = (self.nodes[at].depth, edges.len() as u32);
            edges.extend_from_slice(&distinct);
            let first_set = sets.len() as u32;
            for near in distinct.chunk_by(|left, right| left / 64 == right / 64) {
                sets.push((near[0] / 64, near.iter().fold(0, |word, child| word | 1 << (child % 64))));
            }
            renamed[at] = nodes.len() as u32;
            let column = self.order[depth as usize] as u32;
            nodes.push(Node {
                column,
                depth,
                by_value,
                distinct: middle,
                end: edges.len() as u32,
                sets: (first_set, sets.len() as u32),
            });
        }
        let depths = columns.iter().map(|column| (*column, self.depth_of[column])).collect();
        Ok(Diagram { nodes, edges, sets, root: renamed[root as usize], depths, _memory: memory })
    }
}
