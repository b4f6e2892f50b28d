//! Which slots a scan can read while they still hold what the scan before left in them.

use rustc_hash::FxHashMap;

use super::{Label, Op, Program, Slot};

impl Program {
    /// For each of `slots`: whether some path through a scan reads it before writing it. Every jump counts as
    /// possible, and a write through an index as missing the slot, so the doubt is always towards yes.
    pub fn reads_earlier(&self, slots: &[Slot]) -> Vec<bool> {
        let of_chunk = |chunk: &[Slot]| {
            let read = self.read_unwritten(chunk);
            (0..chunk.len()).map(move |at| read >> at & 1 == 1)
        };
        slots.chunks(u64::BITS as usize).flat_map(of_chunk).collect()
    }

    /// Sets of `slots` are masks.
    fn read_unwritten(&self, slots: &[Slot]) -> u64 {
        let within = |first: Slot, extent: u32| {
            let is_within = |slot: &Slot| (first.0..first.0 + extent).contains(&slot.0);
            slots.iter().rev().fold(0, |mask, slot| mask << 1 | u64::from(is_within(slot)))
        };
        let masks: FxHashMap<Slot, u64> = slots.iter().map(|&slot| (slot, within(slot, 1))).collect();
        let mask = |slot: Slot| masks.get(&slot).copied().unwrap_or(0);
        let (mut at_labels, mut read) = (FxHashMap::<Label, u64>::default(), 0);
        loop {
            let (mut unwritten, mut has_grown) = (u64::MAX, false);
            for instruction in &self.code {
                match instruction.op {
                    // A write that depends on a condition, and no read of the slot.
                    Op::Select { to, when, then, otherwise } if to == otherwise => {
                        read |= unwritten & (mask(when) | mask(then));
                        continue;
                    }
                    Op::Label(label) => unwritten |= at_labels.get(&label).copied().unwrap_or(0),
                    Op::Load { from, .. } => read |= unwritten & within(from.base, from.extent),
                    _ => {}
                }
                instruction.op.each_operand(|slot| read |= unwritten & mask(slot));
                unwritten &= !instruction.op.target().map_or(0, mask);
                if let Op::Jump { when, is, target } = instruction.op {
                    let known = at_labels.entry(target).or_default();
                    has_grown |= unwritten & !*known != 0;
                    *known |= unwritten;
                    if self[when].constant && (self[when].initial != 0) == is {
                        unwritten = 0;
                    }
                }
            }
            if !has_grown {
                return read;
            }
        }
    }
}
