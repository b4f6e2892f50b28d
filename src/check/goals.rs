//! A program with a probe for everything that `check` looks for.
//!
//! Invariants: it has no trap. A run-time error or a broken assumption sets a latch instead, after which no
//! probe is observed. Until then it does just what the user's program does.

use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::loops::{HASTY_TURNS, Loops, SUSPECT_TURNS};
use super::wrap::{self, Wrapping};
use crate::compile::Monitors;
use crate::iec::Elementary;
use crate::iec::semantics::RealOverflow;
use crate::ir::probe::{Aim, Part, Point, Probe};
use crate::ir::{
    Binary, ElementId, Fault, Instruction, IntKind, Kind, Op, Output, Patch, ProbeId, Program, Relation, Slot,
};

/// Something that a test may do.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Goal {
    /// A property, by its position in the model, does not hold.
    Breaks(usize),
    /// One of a property's conditions.
    Arises(usize, usize),
    /// A scan runs to its end.
    Completes,
    Fails(Fault, ElementId),
    ZeroModulus(ElementId),
    Wraps(Wrapping, ElementId),
    /// An output, by its position in [`Steady`], has another value.
    Changes(usize),
    /// A goal of structural coverage.
    Reaches(Part, Aim),
    /// A wire of a diagram has this value.
    Carries(Part, bool),
}

/// For each output: the slot of each of its scalars, and what that holds after one scan of some test.
pub type Steady = Vec<Vec<(Slot, i64)>>;

pub struct Instrumented {
    /// Each goal has the probe of its number. The one output is whether the test has halted.
    pub program: Program,
    pub goals: IndexSet<Goal, FxBuildHasher>,
    /// The points that wires lead from, by the point that they lead to.
    pub sources: FxHashMap<Part, Vec<Part>>,
    /// The slot of each point that a BOOL wire leaves.
    pub values: FxHashMap<Part, Slot>,
    /// The results of the operations behind each [`Goal::Wraps`].
    pub results: FxHashMap<usize, Vec<Slot>>,
    /// A BOOL that nothing writes. Were it FALSE, the assumptions would not count.
    pub assumes: Slot,
    halted: Slot,
    most_turns: Option<Slot>,
}

pub struct Builder {
    pub patch: Patch,
    pub halted: Slot,
    most_turns: Option<Slot>,
    goals: IndexSet<Goal, FxBuildHasher>,
    sources: FxHashMap<Part, Vec<Part>>,
    values: FxHashMap<Part, Slot>,
    results: FxHashMap<usize, Vec<Slot>>,
}

impl Instrumented {
    /// `program` has the probes of structural coverage.
    pub fn new(program: &Program, monitors: &Monitors, steady: &Steady, reals: RealOverflow) -> Self {
        let (code, logic) = (&program.code, monitors.logic.clone());
        let bare = Program { code: Vec::new(), outputs: Vec::new(), probes: Vec::new(), ..program.clone() };
        let mut patch = Patch::extending(bare);
        let (halted, assumes) = (patch.variable(false), patch.variable(true));
        patch.output(Output { ty: Elementary::Bool.into(), value: halted });
        let (most_turns, goals, sources, values, results) = Default::default();
        let mut builder = Builder { patch, halted, most_turns, goals, sources, values, results };

        builder.patch.program.code.extend_from_slice(&code[..logic.start]);
        for assumption in &monitors.assumptions {
            let broken = builder.patch.and_not(assumes, assumption.holds);
            builder.patch.set_if(broken, halted);
        }
        let wraps: FxHashMap<Slot, _> = monitors.wraps.iter().map(|wrap| (wrap.result, *wrap)).collect();
        let mut loops = Loops::new(&code[logic.clone()]);
        for (at, instruction) in code[logic.clone()].iter().enumerate() {
            builder.patch.element = instruction.element;
            if !loops.rewrite(at, instruction, &mut builder) {
                builder.rewrite(instruction, program);
            }
            if let Some(wrap) = instruction.op.target().and_then(|result| wraps.get(&result)) {
                builder.watch_result(&instruction.op, wrap, reals);
            }
        }
        builder.patch.element = ElementId(0);
        builder.patch.program.code.extend_from_slice(&code[logic.end..]);
        builder.watch_end(monitors, steady);

        let Builder { patch, most_turns, goals, sources, values, results, .. } = builder;
        Self { program: patch.finish(), goals, sources, values, results, assumes, halted, most_turns }
    }

    /// The program, or one made from it, that halts in a long loop much sooner. It proves nothing.
    pub fn hasty(&self, mut program: Program) -> Program {
        self.most_turns.iter().for_each(|slot| program.slots[slot.index()].initial = HASTY_TURNS);
        program
    }

    /// The program with no probe, and an output that notes the clock when one goal is first met. It halts then.
    pub fn timing(&self, goal: usize) -> Program {
        let bare =
            Program { code: Vec::new(), outputs: Vec::new(), probes: Vec::new(), ..self.program.clone() };
        let mut patch = Patch::extending(bare);
        let first = patch.first_time();
        for instruction in &self.program.code {
            patch.element = instruction.element;
            match instruction.op {
                Op::Observe { probe, when, .. } if probe.index() == goal => {
                    first.note(&mut patch, when);
                    patch.set_if(when, self.halted);
                }
                Op::Observe { .. } => {}
                _ => patch.push(instruction.op.clone()),
            }
        }
        patch.output(first.output());
        patch.finish()
    }
}

impl Builder {
    /// Gives the goal's number.
    pub fn observe(&mut self, goal: Goal, when: Slot) -> usize {
        let ((number, is_new), when) = (self.goals.insert_full(goal), self.patch.and_not(when, self.halted));
        let probe = if is_new { self.patch.probe() } else { ProbeId(number as u32) };
        self.patch.push(Op::Observe { probe, when, bits: Box::default() });
        number
    }

    /// A constant that nothing else shares: the turns after which a loop counts as endless.
    pub fn most_turns(&mut self) -> Slot {
        *self.most_turns.get_or_insert_with(|| self.patch.constant(Kind::Int(IntKind::LONG), SUSPECT_TURNS))
    }

    pub fn fail(&mut self, fault: Fault, when: Slot) {
        self.observe(Goal::Fails(fault, self.patch.element), when);
        self.patch.set_if(when, self.halted);
    }

    fn rewrite(&mut self, instruction: &Instruction, program: &Program) {
        match instruction.op {
            Op::Trap { when, fault } => self.fail(fault, when),
            Op::Observe { probe, when, ref bits } => match &program.probes[probe.index()] {
                Probe::Mark(
                    part,
                    aim @ (Aim::Decision(_) | Aim::Chosen | Aim::Active | Aim::Fires | Aim::Expires),
                ) => {
                    self.observe(Goal::Reaches(part.clone(), *aim), when);
                }
                Probe::Mark(..) => {}
                Probe::Network(points) => self.watch_wires(points, when, bits),
            },
            _ => self.patch.push(instruction.op.clone()),
        }
    }

    fn watch_wires(&mut self, points: &[Point], when: Slot, bits: &[Slot]) {
        // A point without a BOOL of its own, such as a block, stands for those that feed it.
        let mut feeding: Vec<Vec<Part>> = Vec::new();
        for point in points {
            let sources =
                point.links.iter().flat_map(|link| feeding[link.from].clone()).unique().collect_vec();
            let Some(truth) = point.truth else {
                feeding.push(sources);
                continue;
            };
            for (value, bit) in [false, true].into_iter().zip(truth) {
                let carries = self.patch.and(when, bits[bit]);
                self.observe(Goal::Carries(point.part.clone(), value), carries);
            }
            self.values.insert(point.part.clone(), bits[truth[1]]);
            self.sources.insert(point.part.clone(), sources);
            feeding.push(vec![point.part.clone()]);
        }
    }

    fn watch_result(&mut self, op: &Op, wrap: &crate::compile::Wrap, reals: RealOverflow) {
        let element = self.patch.element;
        if let Op::Binary { op: Binary::Rem, right, .. } = *op {
            let zero = self.patch.constant(self.patch.kind(right), 0);
            let is_zero = self.patch.compare(Relation::Eq, right, zero);
            self.observe(Goal::ZeroModulus(element), is_zero);
        } else if let Some((wrapping, when)) = wrap::condition(&mut self.patch, op, wrap, reals) {
            let goal = self.observe(Goal::Wraps(wrapping, element), when);
            self.results.entry(goal).or_default().push(wrap.result);
        }
    }

    fn watch_end(&mut self, monitors: &Monitors, steady: &Steady) {
        self.observe(Goal::Completes, Slot::TRUE);
        for (property, monitor) in monitors.properties.iter().enumerate() {
            let broken = self.patch.not(monitor.holds);
            self.observe(Goal::Breaks(property), broken);
            for (condition, arises) in monitor.triggers().enumerate() {
                self.observe(Goal::Arises(property, condition), arises);
            }
        }
        for (output, scalars) in steady.iter().enumerate() {
            let mut differs = Slot::FALSE;
            for &(slot, held) in scalars {
                let usual = self.patch.constant(self.patch.kind(slot), held);
                let is_other = self.patch.differ(slot, usual);
                differs = self.patch.or(differs, is_other);
            }
            self.observe(Goal::Changes(output), differs);
        }
    }
}
