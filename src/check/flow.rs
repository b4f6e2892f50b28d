//! Which slots a value is calculated from. The order of the code and its jumps are ignored.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::ir::{Indexed, Op, Program, Slot};

/// These slots, and all that get into them by any number of scans.
pub fn sources(program: &Program, slots: impl IntoIterator<Item = Slot>) -> FxHashSet<Slot> {
    let mut found = FxHashSet::from_iter(slots);
    loop {
        let known = found.len();
        for op in program.code.iter().rev().map(|it| &it.op) {
            let is_source = match *op {
                Op::Store { to, .. } => parts(to).any(|part| found.contains(&part)),
                _ => writes_any(op, &found),
            };
            if is_source {
                op.each_operand(|slot| found.extend([slot]));
                if let Op::Load { from, .. } = *op {
                    found.extend(parts(from));
                }
            }
        }
        if found.len() == known {
            return found;
        }
    }
}

/// The first slot of the chain of plain copies that ends in this one.
fn origin(program: &Program, mut slot: Slot) -> Slot {
    let mut seen = FxHashSet::default();
    while seen.insert(slot) {
        let writes = program.code.iter().map(|it| &it.op).filter(|op| op.target() == Some(slot));
        // A probe's bit is cleared once it has been seen.
        let writes = writes.filter(|op| !matches!(op, Op::Copy { from: Slot::FALSE, .. }));
        let Ok(&Op::Copy { from, .. }) = writes.exactly_one() else { break };
        slot = from;
    }
    slot
}

/// Whether it is a choice among constants that are all the same.
pub fn is_one_constant(program: &Program, slot: Slot) -> bool {
    let (mut open, mut seen, mut values) = (vec![slot], FxHashSet::default(), Vec::new());
    while let Some(slot) = open.pop() {
        let slot = origin(program, slot);
        match program.code.iter().filter(|it| it.op.target() == Some(slot)).map(|it| &it.op).exactly_one() {
            _ if program[slot].constant => values.push(program[slot].initial),
            Ok(&Op::Select { then, otherwise, .. }) if seen.insert(slot) => open.extend([then, otherwise]),
            _ => return false,
        }
    }
    !seen.is_empty() && values.iter().all_equal()
}

fn parts(array: Indexed) -> impl Iterator<Item = Slot> {
    (0..array.extent).map(move |at| array.slot(at.into()))
}

pub fn reads_any(op: &Op, slots: &FxHashSet<Slot>) -> bool {
    let mut reads = false;
    op.each_operand(|slot| reads |= slots.contains(&slot));
    reads
}

pub fn writes_any(op: &Op, slots: &FxHashSet<Slot>) -> bool {
    op.target().is_some_and(|to| slots.contains(&to))
}
