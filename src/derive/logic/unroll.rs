//! Runs two scans on terms in place of values, down every branch, and joins the branches where they meet.
//!
//! Invariant: no dependence is lost. What a loop computes after the turns that are followed is opaque.

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::graph::{Graph, Id, Node};
use crate::ir::{Binary, Indexed, Kind, Label, Op, Program, Relation, Slot, Unary};

/// In instructions and slots. A program that needs more is not analysed.
const MAX_WORK: usize = 3_000_000;
const MAX_TURNS: usize = 256;
/// Of a loop that an input or a variable may end.
const MAX_OPEN_TURNS: usize = 16;
/// Each index of an array with no more slots than this is an edge.
const SHORT_ARRAY: u32 = 16;
const PAGE: usize = 64;

/// A place where the order of two numbers matters.
#[derive(Clone, Copy)]
pub struct Comparison {
    /// The instruction.
    pub at: usize,
    pub relation: Relation,
    pub operands: [Id; 2],
    /// What it decides.
    pub result: Id,
    /// The second scan sees the inputs that the first has stored.
    pub is_second: bool,
}

pub struct Unrolled {
    pub graph: Graph,
    pub comparisons: Vec<Comparison>,
    /// The outputs of the first scan, and all that decides whether it fails.
    pub results: Vec<Id>,
    after_first: Slots,
}

impl Unrolled {
    /// The inputs that are not driven are variables like any other.
    pub fn of(program: &Program, is_driven: impl Fn(usize) -> bool) -> Option<Self> {
        let labels = program.code.iter().enumerate().filter_map(|(at, instruction)| match instruction.op {
            Op::Label(label) => Some((label, at)),
            _ => None,
        });
        let (graph, comparisons, results) = Default::default();
        let mut run =
            Run { program, labels: labels.collect(), graph, comparisons, results, is_second: false, work: 0 };
        let start = run.start(is_driven)?;
        let after_first = run.scan(start)?;
        let mut results = std::mem::take(&mut run.results);
        results.extend(program.outputs.iter().map(|output| after_first.get(output.value)));
        run.is_second = true;
        run.scan(after_first.clone())?;
        Some(Self { graph: run.graph, comparisons: run.comparisons, results, after_first })
    }

    /// What the first scan leaves in a slot.
    pub fn left_in(&self, slot: Slot) -> Id {
        self.after_first.get(slot)
    }
}

/// Branches share the pages that they have not written.
#[derive(Clone)]
struct Slots(Vec<Rc<Vec<Id>>>);

impl Slots {
    fn get(&self, slot: Slot) -> Id {
        self.0[slot.index() / PAGE][slot.index() % PAGE]
    }

    fn set(&mut self, slot: Slot, id: Id) {
        Rc::make_mut(&mut self.0[slot.index() / PAGE])[slot.index() % PAGE] = id;
    }
}

#[derive(Clone)]
struct Branch {
    /// The conditions that lead here, with their values.
    guard: Vec<(Id, bool)>,
    slots: Slots,
}

#[derive(Default)]
struct Loop {
    turns: usize,
    /// The length of the guard after the first turn.
    depth: usize,
    is_cut: bool,
}

struct Run<'p> {
    program: &'p Program,
    labels: FxHashMap<Label, usize>,
    graph: Graph,
    comparisons: Vec<Comparison>,
    results: Vec<Id>,
    is_second: bool,
    work: usize,
}

fn span(of: Indexed) -> impl Iterator<Item = Slot> {
    (of.base.0..of.base.0 + of.extent).map(Slot)
}

fn written(op: &Op) -> impl Iterator<Item = Slot> {
    let stored = if let Op::Store { to, .. } = op { Some(*to) } else { None };
    op.target().into_iter().chain(stored.into_iter().flat_map(span))
}

impl Run<'_> {
    fn spend(&mut self, work: usize) -> Option<()> {
        self.work += work;
        (self.work <= MAX_WORK).then_some(())
    }

    /// A slot that nothing writes is a constant, as a parameter is.
    fn start(&mut self, is_driven: impl Fn(usize) -> bool) -> Option<Slots> {
        let program = self.program;
        self.spend(program.slots.len())?;
        let mut nodes: Vec<Node> = program.slots.iter().map(|info| Node::Const(info.initial)).collect();
        for slot in program.code.iter().flat_map(|instruction| written(&instruction.op)) {
            self.spend(1)?;
            nodes[slot.index()] = Node::State(slot);
        }
        nodes[Slot::CLOCK.index()] = Node::Clock;
        for (index, input) in program.inputs.iter().enumerate() {
            nodes[input.value.index()] = Node::Input(index);
            nodes[input.given.index()] = Node::Const(is_driven(index).into());
        }
        let ids: Vec<Id> = nodes
            .into_iter()
            .zip(&program.slots)
            .map(|(node, info)| self.graph.add(info.kind, node))
            .collect();
        Some(Slots(ids.chunks(PAGE).map(|page| Rc::new(page.to_vec())).collect()))
    }

    fn scan(&mut self, slots: Slots) -> Option<Slots> {
        let code = &self.program.code;
        let mut waiting = BTreeMap::from([(0, vec![Branch { guard: Vec::new(), slots }])]);
        let mut loops: BTreeMap<usize, Loop> = BTreeMap::new();
        loop {
            let (mut at, mut branches) = waiting.pop_first()?;
            loops = loops.split_off(&at);
            let mut branch = branches.pop()?;
            while let Some(earlier) = branches.pop() {
                branch = self.join(earlier, branch)?;
            }
            if at == code.len() {
                return Some(branch.slots);
            }
            let next_join = waiting.first_key_value().map_or(code.len(), |(&at, _)| at);
            while at < next_join && !matches!(code[at].op, Op::Jump { .. }) {
                self.step(at, &mut branch)?;
                at += 1;
            }
            let Some(&Op::Jump { when, is, target }) =
                code.get(at).map(|it| &it.op).filter(|_| at < next_join)
            else {
                waiting.entry(at).or_default().push(branch);
                continue;
            };
            self.spend(1 + branch.slots.0.len() / 8 + branch.guard.len() / 8)?;
            let (when, target) = (branch.slots.get(when), *self.labels.get(&target)?);
            let known = self.graph.known(when).map(|held| held != 0);
            for (value, to) in [(is, target), (!is, at + 1)] {
                if known == Some(!value) {
                    continue;
                }
                let mut branch = branch.clone();
                branch.guard.extend(known.is_none().then_some((when, value)));
                if to > at || self.turn(loops.entry(at).or_default(), to..at + 1, &mut branch)? {
                    waiting.entry(to).or_default().push(branch);
                }
            }
        }
    }

    /// Whether to follow a loop once more. The last turn stands for all that are left.
    fn turn(&mut self, state: &mut Loop, body: std::ops::Range<usize>, branch: &mut Branch) -> Option<bool> {
        if state.is_cut {
            self.results.extend(branch.guard.iter().map(|literal| literal.0));
            return Some(false);
        }
        if state.turns == 0 {
            state.depth = branch.guard.len();
        }
        state.turns += 1;
        let limit = if branch.guard.len() > state.depth { MAX_OPEN_TURNS } else { MAX_TURNS };
        state.is_cut = state.turns >= limit;
        if state.is_cut {
            let body = &self.program.code[body];
            let mut read = Vec::new();
            for instruction in body {
                instruction.op.each_operand(|slot| read.push(branch.slots.get(slot)));
                if let Op::Load { from, .. } = instruction.op {
                    self.spend(from.extent as usize)?;
                    read.extend(span(from).map(|slot| branch.slots.get(slot)));
                }
            }
            let read = self.graph.opaque(Kind::Lreal, read);
            for slot in body.iter().flat_map(|instruction| written(&instruction.op)) {
                self.spend(1)?;
                let blurred = self.graph.opaque(self.program[slot].kind, [read, branch.slots.get(slot)]);
                branch.slots.set(slot, blurred);
            }
        }
        Some(true)
    }

    fn join(&mut self, first: Branch, mut second: Branch) -> Option<Branch> {
        let shared = first.guard.iter().zip(&second.guard).take_while(|(one, other)| one == other).count();
        let (own, other) = (&first.guard[shared..], second.guard.split_off(shared));
        self.spend(own.len() + other.len())?;
        let when = self.all(own);
        if !matches!((own, &other[..]), ([one], [other]) if one.0 == other.0) {
            let other = self.all(&other);
            second.guard.push((self.graph.add(Kind::Bool, Node::Binary(Binary::Or, [when, other])), true));
        }
        for (then, otherwise) in first.slots.0.iter().zip(&mut second.slots.0) {
            if Rc::ptr_eq(then, otherwise) {
                continue;
            }
            for (&then, otherwise) in then.iter().zip(Rc::make_mut(otherwise)) {
                if then != *otherwise {
                    self.spend(1)?;
                    *otherwise =
                        self.graph.add(self.graph.kind(then), Node::Select([when, then, *otherwise]));
                }
            }
        }
        Some(second)
    }

    fn all(&mut self, literals: &[(Id, bool)]) -> Id {
        let graph = &mut self.graph;
        let truth = graph.add(Kind::Bool, Node::Const(1));
        literals.iter().fold(truth, |all, &(id, value)| {
            let literal = if value { id } else { graph.add(Kind::Bool, Node::Unary(Unary::Not, id)) };
            graph.add(Kind::Bool, Node::Binary(Binary::And, [all, literal]))
        })
    }

    fn step(&mut self, at: usize, branch: &mut Branch) -> Option<()> {
        self.spend(1)?;
        let (op, slots) = (&self.program.code[at].op, &mut branch.slots);
        let kind = op.target().map_or(Kind::Bool, |to| self.program[to].kind);
        let value = match *op {
            Op::Copy { from, .. } => slots.get(from),
            Op::Convert { from, .. } if kind == Kind::Bool => {
                self.compare_with(at, Relation::Ne, slots.get(from), 0)
            }
            Op::Convert { from, .. } => self.graph.add(kind, Node::Convert(slots.get(from))),
            Op::Unary { op, from, .. } => {
                let result = self.graph.add(kind, Node::Unary(op, slots.get(from)));
                if op == Unary::Abs {
                    let zero = self.graph.add(kind, Node::Const(0));
                    self.note(at, Relation::Lt, [slots.get(from), zero], result);
                }
                result
            }
            Op::Binary { op, left, right, .. } => {
                self.graph.add(kind, Node::Binary(op, [left, right].map(|slot| slots.get(slot))))
            }
            Op::Compare { relation, left, right, .. } => {
                self.compare(at, relation, [left, right].map(|slot| slots.get(slot)))
            }
            Op::Select { when, then, otherwise, .. } => {
                self.graph.add(kind, Node::Select([when, then, otherwise].map(|slot| slots.get(slot))))
            }
            Op::Text { ref arguments, .. } => {
                self.graph.opaque(kind, arguments.iter().map(|&it| slots.get(it)))
            }
            Op::Load { from, .. } => self.load(at, kind, from, slots)?,
            Op::Store { to, from } => return self.store(at, to, slots.get(from), slots),
            Op::Trap { when, .. } => {
                if self.graph.known(slots.get(when)) != Some(0) {
                    self.results.extend(branch.guard.iter().map(|it| it.0).chain([slots.get(when)]));
                }
                return self.spend(branch.guard.len());
            }
            Op::Jump { .. } | Op::Label(_) | Op::Observe { .. } => return Some(()),
        };
        slots.set(op.target()?, value);
        Some(())
    }

    fn load(&mut self, at: usize, kind: Kind, from: Indexed, slots: &Slots) -> Option<Id> {
        let offset = slots.get(from.offset);
        if let Some(offset) = self.graph.known(offset) {
            return Some(slots.get(from.slot(offset)));
        }
        self.spend(from.extent as usize)?;
        let cells = span(from).map(|slot| slots.get(slot));
        if from.extent > SHORT_ARRAY {
            return Some(self.graph.opaque(kind, cells.chain([offset])));
        }
        let mut value = slots.get(from.base);
        for (position, cell) in (0..).zip(cells).skip(1) {
            if self.graph.kind(cell) == kind {
                let when = self.compare_with(at, Relation::Eq, offset, position);
                value = self.graph.add(kind, Node::Select([when, cell, value]));
            }
        }
        Some(value)
    }

    fn store(&mut self, at: usize, to: Indexed, value: Id, slots: &mut Slots) -> Option<()> {
        let (offset, kind) = (slots.get(to.offset), self.graph.kind(value));
        if let Some(offset) = self.graph.known(offset) {
            slots.set(to.slot(offset), value);
            return Some(());
        }
        self.spend(to.extent as usize)?;
        for (position, slot) in (0..).zip(span(to)).filter(|&(_, slot)| self.program[slot].kind == kind) {
            let new = if to.extent > SHORT_ARRAY {
                self.graph.opaque(kind, [offset, value, slots.get(slot)])
            } else {
                let when = self.compare_with(at, Relation::Eq, offset, position);
                self.graph.add(kind, Node::Select([when, value, slots.get(slot)]))
            };
            slots.set(slot, new);
        }
        Some(())
    }

    fn compare_with(&mut self, at: usize, relation: Relation, left: Id, held: i64) -> Id {
        let right = self.graph.add(self.graph.kind(left), Node::Const(held));
        self.compare(at, relation, [left, right])
    }

    fn compare(&mut self, at: usize, relation: Relation, operands: [Id; 2]) -> Id {
        let result = self.graph.add(Kind::Bool, Node::Compare(relation, operands));
        self.note(at, relation, operands, result);
        result
    }

    fn note(&mut self, at: usize, relation: Relation, operands: [Id; 2], result: Id) {
        if self.graph.known(result).is_none() {
            self.comparisons.push(Comparison { at, relation, operands, result, is_second: self.is_second });
        }
    }
}
