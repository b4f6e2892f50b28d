//! The code that each jump decides on, and the slots that this code may write.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::ir::{Op, Program, Slot};

pub struct Regions {
    /// For the position of each jump: the positions up to where all its ways have met again.
    of_jump: FxHashMap<usize, Range<usize>>,
    /// The writes whose value can outlast their stretch of straight code, by ascending position.
    writes: Vec<(usize, Range<usize>)>,
    /// The slots of those writes. With the same sets in these, two scans start alike.
    pub lasting: Vec<usize>,
}

impl Regions {
    pub fn new(program: &Program) -> Self {
        let writes = lasting_writes(program);
        let mut is_lasting = vec![false; program.slots.len()];
        writes.iter().for_each(|(_, slots)| is_lasting[slots.clone()].fill(true));
        let lasting = (0..is_lasting.len()).filter(|&slot| is_lasting[slot]).collect();
        Self { of_jump: regions(program), writes, lasting }
    }

    pub fn of(&self, jump: usize) -> Range<usize> {
        self.of_jump[&jump].clone()
    }

    pub fn written_in(&self, region: &Range<usize>) -> impl Iterator<Item = usize> {
        let [first, end] = [region.start, region.end].map(|at| self.writes.partition_point(|it| it.0 < at));
        self.writes[first..end].iter().flat_map(|(_, slots)| slots.clone())
    }
}

/// A region takes in those of the jumps within it, which is how it comes to hold an `ELSE` or the rest of a loop.
fn regions(program: &Program) -> FxHashMap<usize, Range<usize>> {
    let ops = || program.code.iter().map(|it| &it.op).enumerate();
    let labels: FxHashMap<_, _> = ops()
        .filter_map(|(at, op)| if let Op::Label(label) = op { Some((*label, at)) } else { None })
        .collect();
    let mut jumps: Vec<(usize, Range<usize>)> = ops()
        .filter_map(
            |(at, op)| if let Op::Jump { target, .. } = op { Some((at, labels[target])) } else { None },
        )
        .map(|(at, target)| (at, at.min(target)..target.max(at + 1)))
        .collect();
    for outer in (0..jumps.len()).rev() {
        let (mut region, mut inner) = (jumps[outer].1.clone(), outer + 1);
        while let Some((_, within)) = jumps.get(inner).filter(|(at, _)| *at < region.end) {
            region = region.start.min(within.start)..region.end.max(within.end);
            inner = jumps.partition_point(|(at, _)| *at < within.end);
        }
        jumps[outer].1 = region;
    }
    jumps.into_iter().collect()
}

fn lasting_writes(program: &Program) -> Vec<(usize, Range<usize>)> {
    let range = |base: Slot, extent: u32| base.index()..base.index() + extent as usize;
    let (mut lasts, mut written_in) = (vec![false; program.slots.len()], vec![0; program.slots.len()]);
    program.outputs.iter().for_each(|output| lasts[output.value.index()] = true);
    let mut stretch = 1;
    for instruction in &program.code {
        instruction.op.each_operand(|slot| lasts[slot.index()] |= written_in[slot.index()] != stretch);
        match instruction.op {
            Op::Jump { .. } | Op::Label(_) => stretch += 1,
            Op::Load { from: it, .. } | Op::Store { to: it, .. } => {
                lasts[range(it.base, it.extent)].fill(true)
            }
            _ => {}
        }
        instruction.op.target().into_iter().for_each(|to| written_in[to.index()] = stretch);
    }
    let written = |op: &Op| match op {
        Op::Store { to, .. } => Some(range(to.base, to.extent)),
        _ => op.target().filter(|to| lasts[to.index()]).map(|to| range(to, 1)),
    };
    program.code.iter().enumerate().filter_map(|(at, it)| Some((at, written(&it.op)?))).collect()
}
