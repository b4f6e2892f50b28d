//! Which slots a value is calculated from, and which it gets into. The order of the code and its jumps are ignored.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::ir::{Binary, Indexed, Instruction, Kind, Op, Program, Slot, Unary};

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

/// These slots, and the numbers that `code` calculates from them by any number of scans, with no BOOL between.
pub fn numbers_from(
    program: &Program,
    code: &[Instruction],
    slots: impl IntoIterator<Item = Slot>,
) -> FxHashSet<Slot> {
    let mut found = FxHashSet::from_iter(slots);
    loop {
        let known = found.len();
        for Instruction { op, .. } in code {
            if carried(op).iter().any(|slot| found.contains(slot)) {
                found.extend(written(op).into_iter().filter(|&to| program[to].kind != Kind::Bool));
            }
        }
        if found.len() == known {
            return found;
        }
    }
}

/// The slots whose values go into the result. An index only chooses among them.
pub fn carried(op: &Op) -> Vec<Slot> {
    let mut slots = Vec::new();
    match *op {
        Op::Load { from, .. } => slots.extend(parts(from)),
        Op::Store { from, .. } => slots.push(from),
        _ => op.each_operand(|slot| slots.push(slot)),
    }
    slots
}

/// The slots that it may write.
pub fn written(op: &Op) -> Vec<Slot> {
    match *op {
        Op::Store { to, .. } => parts(to).collect(),
        _ => Vec::from_iter(op.target()),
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

/// Whether the result is the variable's present value or its initial one, as with a coil that resets it.
pub fn only_clears(program: &Program, op: &Op, variable: Slot) -> bool {
    let is_kept = |slot: Slot| {
        slot == variable || (program[slot].constant && program[slot].initial == program[variable].initial)
    };
    let clears = |op: &Op| match *op {
        Op::Copy { from, .. } => is_kept(from),
        Op::Select { then, otherwise, .. } => is_kept(then) && is_kept(otherwise),
        Op::Binary { op: Binary::And, left, right, .. } => {
            let is_negation = |slot| matches!(maker(program, slot), Some(Op::Unary { op: Unary::Not, .. }));
            program[variable].initial == 0 && left == variable && is_negation(right)
        }
        _ => false,
    };
    let is_bool = program[variable].kind == Kind::Bool;
    clears(op) || matches!(*op, Op::Copy { from, .. } if is_bool && maker(program, from).is_some_and(clears))
}

/// Of a BOOL that is a constant, a copy of one, or the negation of such a copy.
pub fn fixed_truth(program: &Program, slot: Slot) -> Option<bool> {
    let truth = |slot: Slot| constant(program, slot).map(|it| it != 0);
    match calculation(program, slot) {
        Some(&Op::Unary { op: Unary::Not, from, .. }) => truth(from).map(|it| !it),
        _ => truth(slot),
    }
}

/// Of a constant, or of a copy of one.
pub fn constant(program: &Program, slot: Slot) -> Option<i64> {
    Some(program[origin(program, slot)]).filter(|it| it.constant).map(|it| it.initial)
}

/// The one instruction whose result a slot holds, perhaps by way of copies.
pub fn calculation(program: &Program, slot: Slot) -> Option<&Op> {
    maker(program, origin(program, slot))
}

/// The instruction that writes a slot, if only one does.
fn maker(program: &Program, slot: Slot) -> Option<&Op> {
    program.code.iter().map(|it| &it.op).filter(|op| op.target() == Some(slot)).exactly_one().ok()
}

/// Whether it is a choice among constants that are all the same.
pub fn is_one_constant(program: &Program, slot: Slot) -> bool {
    let (mut open, mut seen, mut values) = (vec![slot], FxHashSet::default(), Vec::new());
    while let Some(slot) = open.pop() {
        let slot = origin(program, slot);
        match maker(program, slot) {
            _ if program[slot].constant => values.push(program[slot].initial),
            Some(&Op::Select { then, otherwise, .. }) if seen.insert(slot) => open.extend([then, otherwise]),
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
