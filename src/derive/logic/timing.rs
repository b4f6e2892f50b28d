//! How long a program's timers run and how far its counters count.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::graph::{Graph, Id, Node};
use super::reach::Reach;
use super::unroll::Unrolled;
use crate::iec::{MILLISECOND, Value};
use crate::ir::{self, Binary, IntKind, Kind, Op, Program};

/// Of one preset.
const MAX_VALUES: usize = 16;
const MAX_DEPTH: usize = 100;
/// A greater limit is taken for a guard against overflow.
const MAX_COUNT: i64 = 30_000;
/// About a month, in nanoseconds.
const MAX_PRESET: i64 = 1 << 51;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Timing {
    /// Ascending. A timer that starts in a step's first scan is one scan short after so many, and expires in
    /// the next. Counters are among them, since they may count scans.
    pub holds: Vec<u64>,
    /// The limits of the counters, ascending.
    pub counts: Vec<u64>,
    /// Each `Op::Compare` of a time that runs with one that stands, and whether the first is on the right.
    pub timers: Vec<(usize, bool)>,
    /// Each comparison of a counter, by its place in the code, ascending.
    pub counters: Vec<usize>,
    /// Whether an earlier scan can change an output.
    pub has_memory: bool,
}

impl Timing {
    /// `values` is empty, or has those that each input takes: none for one that is left alone.
    /// `cycle` is in nanoseconds.
    pub fn of(program: &Program, cycle: i64, values: &[Vec<Value>]) -> Self {
        let is_driven = |input: usize| values.get(input).is_none_or(|values| !values.is_empty());
        let Some(unrolled) = Unrolled::of(program, is_driven) else {
            return Self { has_memory: true, ..Self::default() };
        };
        let (graph, reach) = (&unrolled.graph, Reach::of(&unrolled, program.inputs.len()));
        let is_timed = graph.spread(|node| *node == Node::Clock, Node::carried);
        let is_stored = graph.spread(|node| matches!(node, Node::State(_)), Node::carried);
        let is_counted = graph.spread(
            |node| match node {
                Node::Binary(Binary::Add | Binary::Sub, operands) => {
                    operands.iter().any(|id| is_stored[id.index()])
                }
                _ => false,
            },
            Node::carried,
        );
        let remembers = |id| matches!(graph[id], Node::State(_) | Node::Clock) && reach.matters(id);
        let mut timing = Self { has_memory: graph.ids().any(remembers), ..Self::default() };
        let mut presets = Presets { program, graph, values, known: FxHashMap::default() };
        for comparison in super::that_matter(&unrolled, &reach) {
            let [left, right] = comparison.operands;
            for (running, preset) in [(left, right), (right, left)] {
                let Kind::Int(int) = graph.kind(running) else { continue };
                let (has_clock, counts) = (is_timed[running.index()], is_counted[running.index()]);
                if is_timed[preset.index()] || !(has_clock || counts) {
                    continue;
                }
                if has_clock
                    && int == IntKind::LONG
                    && matches!(program.code[comparison.at].op, Op::Compare { .. })
                {
                    timing.timers.push((comparison.at, running == right));
                }
                timing.counters.extend((!has_clock).then_some(comparison.at));
                // A counter that counts down starts from its limit.
                let start = if has_clock { Vec::new() } else { presets.starts(running) };
                for limit in presets.of(preset, 0).into_iter().chain(start) {
                    let scans = |time: i64| (time as u64).div_ceil(cycle.max(1) as u64);
                    match limit {
                        MILLISECOND..MAX_PRESET if int == IntKind::LONG => timing.holds.push(scans(limit)),
                        // A time that has become a plain number is in milliseconds.
                        1..0x7fff_ffff if has_clock => timing.holds.push(scans(limit * MILLISECOND)),
                        2..=MAX_COUNT => timing.counts.push(limit as u64),
                        _ => {}
                    }
                }
            }
        }
        timing.holds = timing.holds.iter().chain(&timing.counts).copied().sorted().dedup().collect();
        timing.counts = timing.counts.into_iter().sorted().dedup().collect();
        timing.counters = timing.counters.into_iter().sorted().dedup().collect();
        timing.timers = timing.timers.into_iter().sorted().dedup_by(|one, other| one.0 == other.0).collect();
        timing
    }
}

struct Presets<'a> {
    program: &'a Program,
    graph: &'a Graph,
    values: &'a [Vec<Value>],
    known: FxHashMap<Id, Vec<i64>>,
}

impl Presets<'_> {
    /// Values that a term can have, whichever way its conditions come out.
    fn of(&mut self, id: Id, depth: usize) -> Vec<i64> {
        if let Some(known) = self.known.get(&id) {
            return known.clone();
        }
        let graph = self.graph;
        let all: Vec<i64> = match &graph[id] {
            _ if graph.kind(id) == Kind::Bool => vec![0, 1],
            _ if depth > MAX_DEPTH => Vec::new(),
            &Node::Const(held) => vec![held],
            &Node::State(slot) => vec![self.program[slot].initial],
            &Node::Input(input) => {
                self.values.get(input).into_iter().flatten().map(|value| ir::encode(value, |_| 0)).collect()
            }
            Node::Clock | Node::Opaque(..) => Vec::new(),
            Node::Select([_, values @ ..]) => values.iter().flat_map(|&id| self.of(id, depth + 1)).collect(),
            node => {
                let operands = node.operands();
                let each = operands.iter().map(|&id| self.of(id, depth + 1)).collect_vec();
                let apply = |held: Vec<i64>| {
                    let of = |id| Some(held[operands.iter().position(|&operand| operand == id)?]);
                    graph.apply(graph.kind(id), node, of)
                };
                each.into_iter().multi_cartesian_product().filter_map(apply).collect()
            }
        };
        let all = all.into_iter().unique().take(MAX_VALUES).collect_vec();
        self.known.insert(id, all.clone());
        all
    }

    /// The values that a counter is loaded with.
    fn starts(&mut self, counter: Id) -> Vec<i64> {
        let (mut pending, mut starts) = (vec![counter], Vec::new());
        for _ in 0..MAX_DEPTH {
            let Some(id) = pending.pop() else { break };
            match self.graph[id] {
                Node::Select([_, then, otherwise]) => pending.extend([then, otherwise]),
                Node::Const(_) | Node::Input(_) | Node::State(_) => starts.extend(self.of(id, 0)),
                _ => {}
            }
        }
        starts
    }
}
