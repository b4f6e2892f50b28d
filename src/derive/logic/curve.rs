//! One comparison as a function of one input, and the points at which its operands change order.
//!
//! Invariant: every point is worked out with the simulator's own arithmetic, so it is exact.

use std::cmp::Ordering;

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use super::axis::Axis;
use super::graph::{Graph, Id, Node};
use crate::ir::{Binary, Kind, Program, Relation, Unary, meaning};

const MAX_DEPTH: usize = 200;
const MAX_TERMS: usize = 1_000;
/// Masks and `MOD` have no end of them.
const MAX_CHANGES: usize = 256;

/// How the terms of a graph depend on the input that is followed.
pub struct Followed<'a> {
    pub program: &'a Program,
    pub graph: &'a Graph,
    pub input: usize,
    /// By node: the input's number goes into it.
    pub carries: Vec<bool>,
    /// By node: it is a condition on that number. All other conditions may come out either way.
    pub tests: Vec<bool>,
}

impl<'a> Followed<'a> {
    pub fn new(program: &'a Program, graph: &'a Graph, input: usize, is_stateful: &[bool]) -> Self {
        let carries = graph.spread(|node| *node == Node::Input(input), Node::carried);
        let mut tests: Vec<bool> = Vec::with_capacity(graph.len());
        for id in graph.ids() {
            tests.push(match &graph[id] {
                Node::Compare(_, operands) => operands.iter().any(|id| carries[id.index()]),
                _ if graph.kind(id) != Kind::Bool || is_stateful[id.index()] => false,
                node => node.operands().iter().any(|id| tests[id.index()]),
            });
        }
        Self { program, graph, input, carries, tests }
    }
}

/// The way that each free condition comes out, in the order in which they are met.
#[derive(Default)]
pub struct Choices(Vec<Choice>);

struct Choice {
    condition: Id,
    value: bool,
    is_last: bool,
}

impl Choices {
    /// Moves to the next combination, if there is one.
    pub fn advance(&mut self) -> bool {
        while let Some(choice) = self.0.pop() {
            if !choice.is_last {
                self.0.push(Choice { value: !choice.value, is_last: true, ..choice });
                return true;
            }
        }
        false
    }

    fn choose(&mut self, condition: Id, first: bool) -> bool {
        let made = self.0.iter().find(|choice| choice.condition == condition).map(|choice| choice.value);
        made.unwrap_or_else(|| {
            self.0.push(Choice { condition, value: first, is_last: false });
            first
        })
    }
}

#[derive(Clone, Copy)]
enum Term {
    Input,
    Held(i64),
    /// As the term at this position.
    Same(usize),
    Computed,
}

/// Consecutive points at which the operands are in one order. That is `None` after an overflow, or for NaN.
#[derive(Clone, Copy)]
pub struct Stretch {
    pub first: i128,
    pub last: i128,
    pub order: Option<Ordering>,
}

pub struct Curve<'a> {
    of: &'a Followed<'a>,
    operands: [Id; 2],
    /// Each after its operands.
    terms: IndexMap<Id, Term, FxBuildHasher>,
    /// The other inputs that it reads.
    pub others: Vec<usize>,
    /// It reads the clock, or what an earlier scan left, which are taken as they are when a test starts.
    pub reads_state: bool,
}

impl<'a> Curve<'a> {
    /// `inputs` has what each input's slot holds. `None` if it cannot be worked out.
    pub fn new(
        of: &'a Followed<'a>,
        operands: [Id; 2],
        inputs: &[i64],
        choices: &mut Choices,
    ) -> Option<Self> {
        let mut curve =
            Self { of, operands, terms: IndexMap::default(), others: Vec::new(), reads_state: false };
        for operand in operands {
            curve.include(operand, inputs, choices, 0)?;
        }
        Some(curve)
    }

    fn include(&mut self, id: Id, inputs: &[i64], choices: &mut Choices, depth: usize) -> Option<usize> {
        if let Some(position) = self.terms.get_index_of(&id) {
            return Some(position);
        }
        if depth > MAX_DEPTH || self.terms.len() > MAX_TERMS {
            return None;
        }
        let of = self.of;
        self.reads_state |= matches!(of.graph[id], Node::Clock | Node::State(_));
        let term = match of.graph[id] {
            Node::Const(held) => Term::Held(held),
            Node::Input(input) if input == of.input => Term::Input,
            Node::Input(input) => {
                self.others.push(input);
                Term::Held(inputs[input])
            }
            Node::Clock => Term::Held(0),
            Node::State(slot) => Term::Held(of.program[slot].initial),
            Node::Opaque(..) => return None,
            Node::Select([when, then, otherwise]) if !of.tests[when.index()] => {
                let first = of.carries[then.index()] || !of.carries[otherwise.index()];
                let chosen = if choices.choose(when, first) { then } else { otherwise };
                Term::Same(self.include(chosen, inputs, choices, depth + 1)?)
            }
            ref node => {
                for &operand in node.operands() {
                    self.include(operand, inputs, choices, depth + 1)?;
                }
                Term::Computed
            }
        };
        Some(self.terms.insert_full(id, term).0)
    }

    pub fn reads_input(&self) -> bool {
        self.terms.values().any(|term| matches!(term, Term::Input))
    }

    /// Whether it takes some bits of a number, or a remainder. Many values would then do as well as those at an edge.
    pub fn is_masked(&self) -> bool {
        let graph = self.of.graph;
        self.terms.keys().any(|&id| {
            graph.kind(id) != Kind::Bool
                && matches!(graph[id], Node::Binary(Binary::And | Binary::Shr | Binary::Rem, _))
        })
    }

    /// The numbers that it holds. An edge is often at one of them.
    pub fn numbers(&self) -> impl Iterator<Item = f64> {
        self.terms.iter().filter_map(|(&id, term)| match (term, self.of.graph.kind(id)) {
            (&Term::Held(held), Kind::Int(int)) => Some(int.widen(held) as f64),
            (&Term::Held(held), Kind::Real | Kind::Lreal) => Some(meaning::real(held)),
            _ => None,
        })
    }

    /// From the first of the ascending `samples` to the last. Between two that agree, no change is looked for.
    pub fn stretches(&self, axis: Axis, samples: &[i128], work: &mut usize) -> Vec<Stretch> {
        let mut values = Vec::with_capacity(self.terms.len());
        let mut at = |point| {
            *work += self.terms.len();
            Stretch { first: point, last: point, order: self.order(axis.held(point), &mut values) }
        };
        let mut ahead = samples.iter().rev().map(|&point| at(point)).collect_vec();
        let mut stretches: Vec<Stretch> = Vec::new();
        while let Some(next) = ahead.pop() {
            let is_full = stretches.len() > MAX_CHANGES;
            match stretches.last_mut() {
                Some(known) if known.order == next.order => known.last = next.last,
                Some(known) if known.last + 1 < next.first && !is_full => {
                    ahead.extend([next, at(known.last.midpoint(next.first))]);
                }
                _ => stretches.push(next),
            }
        }
        stretches
    }

    fn order(&self, input: i64, values: &mut Vec<Option<i64>>) -> Option<Ordering> {
        let graph = self.of.graph;
        values.clear();
        for (&id, &term) in &self.terms {
            let of = |id| values[self.terms.get_index_of(&id)?];
            let value = match term {
                Term::Input => Some(input),
                Term::Held(held) => Some(held),
                Term::Same(position) => values[position],
                Term::Computed => graph
                    .apply(graph.kind(id), &graph[id], of)
                    .filter(|&result| overflows(graph, id, result, of) != Some(true)),
            };
            values.push(value);
        }
        let [left, right] = self.operands.map(|id| values[self.terms.get_index_of(&id)?]);
        let holds =
            |relation, left, right| meaning::compare(relation, graph.kind(self.operands[0]), left, right);
        match (left?, right?) {
            (left, right) if holds(Relation::Lt, left, right) => Some(Ordering::Less),
            (left, right) if holds(Relation::Lt, right, left) => Some(Ordering::Greater),
            (left, right) => holds(Relation::Eq, left, right).then_some(Ordering::Equal),
        }
    }
}

/// A number that wraps round passes every limit again and again, and none of those is the edge that was meant.
fn overflows(graph: &Graph, id: Id, result: i64, of: impl Fn(Id) -> Option<i64>) -> Option<bool> {
    let Kind::Int(int) = graph.kind(id) else { return None };
    let wide = |id| of(id).map(|held| int.widen(held));
    let exact = match graph[id] {
        Node::Binary(Binary::Add, [left, right]) => wide(left)? + wide(right)?,
        Node::Binary(Binary::Sub, [left, right]) => wide(left)? - wide(right)?,
        Node::Binary(Binary::Mul, [left, right]) => wide(left)?.saturating_mul(wide(right)?),
        Node::Unary(Unary::Abs, from) => wide(from)?.abs(),
        Node::Unary(Unary::Neg, from) => -wide(from)?,
        Node::Convert(from) => match graph.kind(from) {
            Kind::Int(source) if source.bits > int.bits => source.widen(of(from)?),
            Kind::Real | Kind::Lreal => meaning::real(of(from)?) as i128,
            _ => return None,
        },
        _ => return None,
    };
    Some(exact != int.widen(result))
}
