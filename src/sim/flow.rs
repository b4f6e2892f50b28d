//! What the order of the code shows about its slots, so that scans can do less.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ir::{Instruction, Kind, Label, Op, Program, Slot};

#[derive(Clone, Copy, Debug, Default)]
struct Use {
    writes: u32,
    reads: u32,
    /// The stretch of its last write, counted from 1. No lanes join within a stretch.
    written_in: u32,
    /// Whether something needs it outside that stretch, or before it is written.
    escapes: bool,
    /// Whether a `Load` or `Store` can reach it.
    is_indexed: bool,
}

impl Use {
    fn is_scratch(self) -> bool {
        self.writes == 1 && !self.escapes
    }
}

#[derive(Debug)]
pub struct Flow {
    /// The position of each label that a jump goes to.
    pub labels: FxHashMap<Label, usize>,
    /// By instruction: while the inputs are held, it would only write again what it wrote in the first scan.
    pub settled: Vec<bool>,
    /// The slots that carry something from one scan to the next, or that a test writes or reads.
    pub variables: Vec<(Slot, Kind)>,
    uses: Vec<Use>,
}

impl Flow {
    pub fn new(program: &Program) -> Self {
        let ops = || program.code.iter().map(|instruction| &instruction.op).enumerate();
        let targets: FxHashSet<Label> = ops()
            .filter_map(|(_, op)| if let Op::Jump { target, .. } = op { Some(*target) } else { None })
            .collect();
        let labels = ops().filter_map(|(at, op)| match op {
            Op::Label(label) if targets.contains(label) => Some((*label, at)),
            _ => None,
        });
        let labels = labels.collect();
        let uses = uses(program, &labels);
        let slots = (0..).map(Slot).zip(&program.slots).zip(&uses);
        let variables = slots.filter(|((_, info), used)| !info.constant && !used.is_scratch());
        let variables = variables.map(|((slot, info), _)| (slot, info.kind)).collect();
        Self { settled: settled(program, &labels, &uses), variables, labels, uses }
    }

    /// Whether a slot only carries a value to instructions that follow in the same lanes. What it holds in
    /// other lanes, or from an earlier scan, is then of no account.
    pub fn is_scratch(&self, slot: Slot) -> bool {
        self.uses[slot.index()].is_scratch()
    }

    pub fn is_read_once(&self, slot: Slot) -> bool {
        self.uses[slot.index()].reads == 1
    }
}

/// For each of `count` positions, whether it lies in any of the ranges.
fn covered(count: usize, ranges: impl Iterator<Item = (usize, usize)>) -> impl Iterator<Item = bool> {
    let mut ends = vec![0; count];
    ranges.for_each(|(start, end)| ends[start] = end.max(ends[start]));
    ends.into_iter().enumerate().scan(0, |reach, (at, end)| {
        *reach = end.max(*reach);
        Some(at < *reach)
    })
}

fn uses(program: &Program, labels: &FxHashMap<Label, usize>) -> Vec<Use> {
    let indexed = program.code.iter().filter_map(|instruction| match instruction.op {
        Op::Load { from: array, .. } | Op::Store { to: array, .. } => {
            Some((array.base.index(), array.base.index() + array.extent as usize))
        }
        _ => None,
    });
    let anywhere = Use { writes: 2, escapes: true, is_indexed: true, ..Use::default() };
    let mut uses: Vec<Use> = covered(program.slots.len(), indexed)
        .map(|indexed| if indexed { anywhere } else { Use::default() })
        .collect();
    uses[Slot::CLOCK.index()] = anywhere;
    program.outputs.iter().for_each(|output| uses[output.value.index()].escapes = true);

    let mut stretch = 1;
    for (at, instruction) in program.code.iter().enumerate() {
        instruction.op.each_operand(|slot| {
            let used = &mut uses[slot.index()];
            used.reads += 1;
            used.escapes |= used.written_in != stretch;
        });
        match instruction.op {
            Op::Label(label) if labels.contains_key(&label) => stretch += 1,
            Op::Jump { target, .. } if labels[&target] < at => stretch += 1,
            _ => {}
        }
        if let Some(to) = instruction.op.target() {
            uses[to.index()].writes += 1;
            uses[to.index()].written_in = stretch;
        }
    }
    uses
}

fn settled(program: &Program, labels: &FxHashMap<Label, usize>, uses: &[Use]) -> Vec<bool> {
    let jumps = program.code.iter().enumerate().filter_map(|(at, instruction)| match instruction.op {
        Op::Jump { target, .. } => Some((at.min(labels[&target]), at.max(labels[&target]))),
        _ => None,
    });
    // By slot: at this point of the code, it holds the same in every scan of a hold.
    let mut steady: Vec<bool> = uses.iter().map(|used| used.writes == 0).collect();
    let decide = |(instruction, is_conditional): (&Instruction, bool)| {
        let op = &instruction.op;
        let Some(to) = op.target() else { return false };
        let Use { writes, is_indexed, .. } = uses[to.index()];
        // A `Store` may write any element of an array, unseen.
        let mut is_steady = !is_conditional && !matches!(op, Op::Load { .. }) && !is_indexed;
        match *op {
            Op::Select { when, then, otherwise, .. } if otherwise == to && writes == 1 => {
                is_steady &= steady[when.index()] && steady[then.index()];
            }
            _ => op.each_operand(|slot| is_steady &= steady[slot.index()]),
        }
        steady[to.index()] = is_steady;
        is_steady && writes == 1
    };
    program.code.iter().zip(covered(program.code.len(), jumps)).map(decide).collect()
}
