//! Notices a loop that will not end, long before the simulator's limit does, and in a way that the solver follows.
//!
//! A loop is endless for certain if all that steers it is the same at the end of two turns in a row. One that
//! merely turns very often is only a suspect, which a replay of the user's program has to confirm.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::goals::Builder;
use crate::ir::{Binary, Fault, Instruction, IntKind, Kind, Op, Relation, Slot};

/// More than a 16-bit counter has values, and more than the solver unrolls, so no proof rests on it.
pub const SUSPECT_TURNS: i64 = 70_000;

/// A cheap guess at the same, for the many runs that only have to pick a test.
pub const HASTY_TURNS: i64 = 256;

/// A loop that more slots steer is only counted.
const MOST_STEERING: usize = 64;

/// Positions are those in the code of the logic.
pub struct Loops {
    /// By the jump back: the slots that steer it, if they are known.
    steering: FxHashMap<usize, Option<Vec<Slot>>>,
    /// By a label: the jumps back to it that end a loop with no other way in.
    heads: FxHashMap<usize, Vec<usize>>,
    /// By the jump back: its turns since the loop was entered.
    turns: FxHashMap<usize, Slot>,
}

impl Loops {
    pub fn new(code: &[Instruction]) -> Self {
        let label = |(at, it): (usize, &Instruction)| {
            if let Op::Label(label) = it.op { Some((label, at)) } else { None }
        };
        let labels: FxHashMap<_, _> = code.iter().enumerate().filter_map(label).collect();
        let jump = |(at, it): (usize, &Instruction)| match it.op {
            Op::Jump { target, .. } => Some((at, *labels.get(&target)?)),
            _ => None,
        };
        let jumps = code.iter().enumerate().filter_map(jump).collect_vec();
        let mut loops =
            Self { steering: FxHashMap::default(), heads: FxHashMap::default(), turns: FxHashMap::default() };
        for &(end, head) in jumps.iter().filter(|(from, to)| to < from) {
            let is_within = |at: &usize| (head..=end).contains(at);
            let is_closed = jumps.iter().all(|(from, to)| is_within(from) || !is_within(to));
            loops.steering.insert(end, is_closed.then(|| steering(&code[head..=end])).flatten());
            loops.heads.entry(head).or_default().extend(is_closed.then_some(end));
        }
        loops
    }

    /// Whether the instruction is the head or the end of a loop, and has been added in its new form.
    pub fn rewrite(&mut self, at: usize, instruction: &Instruction, builder: &mut Builder) -> bool {
        let long = Kind::Int(IntKind::LONG);
        if let Some(ends) = self.heads.get(&at) {
            for &end in ends {
                let (turns, zero) = (builder.patch.slot(long, 0), builder.patch.constant(long, 0));
                builder.patch.copy(turns, zero);
                self.turns.insert(end, turns);
            }
            builder.patch.push(instruction.op.clone());
            return true;
        }
        let (Some(steering), &Op::Jump { when, is, target }) = (self.steering.get(&at), &instruction.op)
        else {
            return false;
        };
        let (many, patch) = (builder.most_turns(), &mut builder.patch);
        let (repeats, mut is_endless) = (if is { when } else { patch.not(when) }, Slot::FALSE);
        if let Some(&turns) = self.turns.get(&at) {
            let [zero, one] = [0, 1].map(|number| patch.constant(long, number));
            is_endless = patch.compare(Relation::Lt, many, turns);
            // The two zeros of a real compare as equal, but need not steer alike.
            let is_real = |&slot: &Slot| matches!(patch.kind(slot), Kind::Real | Kind::Lreal);
            if let Some(steering) = steering.as_ref().filter(|slots| !slots.iter().any(is_real)) {
                let mut is_same = patch.compare(Relation::Ne, turns, zero);
                for &slot in steering {
                    let before = patch.slot(patch.kind(slot), 0);
                    let differs = patch.differ(before, slot);
                    is_same = patch.and_not(is_same, differs);
                    patch.copy(before, slot);
                }
                is_endless = patch.or(is_endless, is_same);
            }
            patch.push(Op::Binary { op: Binary::Add, to: turns, left: turns, right: one });
        }
        let is_endless = patch.and(repeats, is_endless);
        builder.fail(Fault::EndlessLoop, is_endless);
        let when = builder.patch.and_not(repeats, builder.halted);
        builder.patch.push(Op::Jump { when, is: true, target });
        true
    }
}

/// The slots that a loop writes, and that any jump within it depends on. `None` if they are many.
fn steering(code: &[Instruction]) -> Option<Vec<Slot>> {
    let mut writers = FxHashMap::<Slot, Vec<&Op>>::default();
    for Instruction { op, .. } in code {
        match op {
            Op::Store { to, .. } if to.extent as usize > 16 * MOST_STEERING => return None,
            Op::Store { to, .. } => {
                (0..to.extent).for_each(|at| writers.entry(to.slot(at.into())).or_default().push(op))
            }
            _ => op.target().into_iter().for_each(|to| writers.entry(to).or_default().push(op)),
        }
    }
    let conditions =
        code.iter().filter_map(|it| if let Op::Jump { when, .. } = it.op { Some(when) } else { None });
    let (mut open, mut found) = (conditions.collect_vec(), FxHashSet::default());
    while let Some(slot) = open.pop() {
        for op in writers.get(&slot).filter(|_| found.insert(slot)).into_iter().flatten() {
            op.each_operand(|operand| open.push(operand));
            if let Op::Load { from, .. } = op {
                open.extend(
                    writers.keys().filter(|it| (from.base.0..from.base.0 + from.extent).contains(&it.0)),
                );
            }
        }
        if found.len() > MOST_STEERING {
            return None;
        }
    }
    Some(found.into_iter().sorted().collect())
}
