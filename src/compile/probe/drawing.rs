//! The points and links of a diagram as it is lowered, and the probes that they become.
//!
//! Each bit is a variable that its element sets as it runs. All are observed and cleared as the call ends, and
//! before a jump back, so what a jump or a return has left out lets nothing through.

use indexmap::{IndexMap, IndexSet};
use petgraph::unionfind::UnionFind;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::compile::place::Term;
use crate::compile::{Compiler, Identity, Lowered};
use crate::ir::probe::{Link, Part, Point, Probe};
use crate::ir::{Kind, Label, Op, ProbeId, Slot};
use crate::syntax::{Expr, Input};

/// Points are known by their position, which is after that of all that feed them.
#[derive(Default)]
pub struct Drawing {
    points: Vec<Draft>,
    /// The point that each wire leaves, and that each input with a value or with several wires is.
    pub origins: FxHashMap<Identity, usize>,
    /// The point at each output of a block or a contact that has run.
    pub outputs: FxHashMap<(Identity, usize), usize>,
    /// The points whose values are those of an expression that has not yet been worked out.
    awaited: FxHashMap<Identity, Vec<usize>>,
}

struct Draft {
    part: Part,
    role: Role,
    /// Whether paths come from it, unlike from a constant.
    varies: bool,
    truth: Option<[Slot; 2]>,
    feeds: Vec<Feed>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// Paths pass through it, or start at it if nothing feeds it.
    Carries,
    /// Paths only pass through it.
    Relays,
    Ends,
    /// A block, which ends paths unless they go on from one of the next so many points, its outputs.
    EndsUnlessWired(usize),
}

/// A link whose bit is still a slot.
pub struct Feed {
    pub from: usize,
    pub passes: Slot,
    pub pin: std::sync::Arc<str>,
}

/// The networks of one diagram, with their bits.
pub struct Finished {
    exit: Label,
    networks: Vec<(ProbeId, Box<[Slot]>)>,
}

impl Drawing {
    /// The point from which paths enter an input.
    pub fn origin(&self, input: &Input) -> Option<usize> {
        let key = match input.wires.as_slice() {
            [wire] => Identity::of(wire),
            _ => Identity::of(input),
        };
        self.origins.get(&key).copied()
    }

    pub fn add(&mut self, part: Part, role: Role, mut feeds: Vec<Feed>) -> usize {
        feeds.retain(|feed| self.points[feed.from].varies);
        self.points.push(Draft { part, role, varies: !feeds.is_empty(), truth: None, feeds });
        self.points.len() - 1
    }

    /// A box is worked out by its consumer, and only if that is enabled. It must not be worked out sooner.
    pub fn await_value(&mut self, point: usize, expr: &Expr) {
        self.awaited.entry(Identity::of(expr)).or_default().push(point);
    }

    /// The points that lie on a path, grouped by the network that wires make of them.
    fn networks(&self) -> Vec<Vec<usize>> {
        let count = self.points.len();
        let (mut on_path, mut joined) = (vec![false; count], UnionFind::<usize>::new(count));
        for (at, point) in self.points.iter().enumerate().rev() {
            on_path[at] |= point.varies
                && match point.role {
                    Role::Carries | Role::Relays => false,
                    Role::Ends => true,
                    Role::EndsUnlessWired(outputs) => !on_path[at + 1..=at + outputs].contains(&true),
                };
            if on_path[at] {
                for feed in &point.feeds {
                    on_path[feed.from] = true;
                    joined.union(feed.from, at);
                }
            }
        }
        let mut networks = IndexMap::<usize, Vec<usize>>::new();
        (0..count)
            .filter(|&at| on_path[at])
            .for_each(|at| networks.entry(joined.find(at)).or_default().push(at));
        networks.into_values().collect()
    }

    fn probe(&self, network: &[usize]) -> (Probe, Box<[Slot]>) {
        let mut bits = IndexSet::new();
        let mut bit = |slot: Slot| bits.insert_full(slot).0;
        let points = network.iter().map(|&at| {
            let Draft { part, truth, feeds, .. } = &self.points[at];
            let links = feeds.iter().map(|feed| Link {
                from: network.partition_point(|&other| other < feed.from),
                passes: bit(feed.passes),
                pin: feed.pin.clone(),
            });
            Point {
                part: part.clone(),
                links: links.collect(),
                truth: truth.map(|slots| slots.map(&mut bit)),
            }
        });
        (Probe::Network(points.collect()), bits.into_iter().collect())
    }
}

impl Compiler<'_> {
    /// The diagram being lowered, if it gets probes.
    pub(in crate::compile) fn drawing(&mut self) -> Option<&mut Drawing> {
        let is_probed = self.is_probed();
        self.probes.drawings.last_mut().filter(|_| is_probed)
    }

    /// A bit that is TRUE if this point of the code is reached with `when`.
    pub(in crate::compile) fn bit(&mut self, when: Slot) -> Slot {
        if self.emit.known(when) == Some(0) {
            return Slot::FALSE;
        }
        let bit = self.emit.variable(Kind::Bool, 0);
        self.emit.copy(bit, when);
        bit
    }

    /// Says what leaves a point.
    pub(in crate::compile) fn trace_value(&mut self, point: usize, term: &Term) {
        let Some(span) = self.drawing().map(|drawing| drawing.points[point].part.span) else { return };
        let is_constant = match term {
            Term::Value(value) => self.emit.known(value.slot).is_some(),
            Term::Place(place) => {
                place.offset.is_none() && (place.read_only || self.emit.known(place.base).is_some())
            }
        };
        let level = self.level_of(term, span).filter(|_| term.scalar() == Some(&crate::iec::Scalar::BOOL));
        let truth = level.map(|level| [self.emit.not(level), level].map(|has_it| self.bit(has_it)));
        let Some(drawing) = self.drawing() else { return };
        let point = &mut drawing.points[point];
        point.truth = truth;
        point.varies |= point.role == Role::Carries && !is_constant;
    }

    pub(super) fn trace_evaluated(&mut self, expr: &Expr, term: &Term) {
        let points = self.drawing().and_then(|drawing| drawing.awaited.remove(&Identity::of(expr)));
        points.into_iter().flatten().for_each(|point| self.trace_value(point, term));
    }

    /// `lower` lowers a diagram.
    pub(in crate::compile) fn probed_diagram(&mut self, lower: impl FnOnce(&mut Self) -> Lowered) -> Lowered {
        if !self.is_probed() {
            return lower(self);
        }
        let start = self.emit.code.len();
        self.probes.drawings.push(Drawing::default());
        let lowered = lower(self);
        let drawing = self.probes.drawings.pop().unwrap_or_default();
        let networks = drawing.networks().into_iter().map(|network| {
            let (probe, bits) = drawing.probe(&network);
            (self.probes.add(probe), bits)
        });
        let finished = Finished { networks: networks.collect(), exit: self.frame.exit };
        self.observe_before_jumps_back(start, &finished);
        self.probes.finished.push(finished);
        lowered
    }

    fn observe_before_jumps_back(&mut self, start: usize, finished: &Finished) {
        let own: FxHashSet<Label> = self.frame.labels.values().copied().collect();
        if own.is_empty() {
            return;
        }
        let mut passed = FxHashSet::default();
        for instruction in self.emit.code.split_off(start) {
            match instruction.op {
                Op::Label(label) if own.contains(&label) => drop(passed.insert(label)),
                Op::Jump { when, is, target } if passed.contains(&target) => {
                    let taken = if is { when } else { self.emit.not(when) };
                    self.only_if(taken, |this| this.observe_networks(finished));
                }
                _ => {}
            }
            self.emit.code.push(instruction);
        }
    }

    /// Call where the bodies of the present call end, and where each `RETURN` arrives.
    pub(in crate::compile) fn observe_diagrams(&mut self) {
        while let Some(finished) = self.probes.finished.pop_if(|finished| finished.exit == self.frame.exit) {
            self.observe_networks(&finished);
        }
    }

    fn observe_networks(&mut self, finished: &Finished) {
        for (probe, bits) in &finished.networks {
            self.emit.push(Op::Observe { probe: *probe, when: Slot::TRUE, bits: bits.clone() });
        }
        for &bit in finished.networks.iter().flat_map(|(_, bits)| bits) {
            self.emit.copy(bit, Slot::FALSE);
        }
    }
}
