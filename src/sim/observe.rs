//! Keeps what each test shows to the program's probes.
//!
//! Invariant: a skipped scan would have shown nothing new, since a skip needs every observed bit to be steady.

use rustc_hash::FxHashSet;

use super::{Lanes, each};
use crate::budget::{Budget, Reservation, Stop};
use crate::ir::{ProbeId, Program, Slot};

/// What a pattern costs beside its words, in a table and then in a list.
const PATTERN_OVERHEAD: usize = 64;

/// Memory is booked in lumps of this many bytes.
const LUMP: u64 = 1 << 16;

/// A fixed number of bits.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pattern(Box<[u64]>);

impl Pattern {
    pub fn new(count: usize, is_set: impl Fn(usize) -> bool) -> Self {
        let mut words = vec![0; count.div_ceil(64)];
        (0..count).for_each(|bit| words[bit / 64] |= u64::from(is_set(bit)) << (bit % 64));
        Self(words.into())
    }

    pub fn has(&self, bit: usize) -> bool {
        self.0.get(bit / 64).is_some_and(|word| word >> (bit % 64) & 1 != 0)
    }
}

/// What one test showed, up to its end or its run-time error.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Seen {
    /// By probe: whether it was observed.
    pub probes: Pattern,
    /// Each distinct pattern of the probes that have bits, in ascending order.
    pub patterns: Vec<(ProbeId, Pattern)>,
}

impl Seen {
    /// Whether one observation of a probe had all these bits set.
    pub fn shows(&self, probe: ProbeId, bits: &[usize]) -> bool {
        let first = self.patterns.partition_point(|(other, _)| *other < probe);
        let mut patterns = self.patterns[first..].iter().take_while(|(other, _)| *other == probe);
        self.probes.has(probe.index())
            && (bits.is_empty() || patterns.any(|(_, pattern)| bits.iter().all(|&bit| pattern.has(bit))))
    }
}

pub struct Observer {
    /// By probe: the lanes in which it has been observed.
    observed: Vec<Lanes>,
    /// By probe: its bits when those lanes last observed it. Most scans repeat them.
    last: Vec<Vec<Lanes>>,
    /// By lane.
    patterns: Vec<FxHashSet<(ProbeId, Pattern)>>,
    bytes: u64,
    memory: Option<Reservation>,
}

impl Observer {
    pub fn new(program: &Program, lanes: usize) -> Self {
        let probes = program.probes.len();
        let patterns = vec![FxHashSet::default(); lanes];
        Self { observed: vec![0; probes], last: vec![Vec::new(); probes], patterns, bytes: 0, memory: None }
    }

    /// `state` has the lanes of each BOOL slot.
    #[inline(never)]
    pub fn observe(
        &mut self,
        probe: ProbeId,
        bits: &[Slot],
        state: &[Lanes],
        lanes: Lanes,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let mut changed = !self.observed[probe.index()];
        self.observed[probe.index()] |= lanes;
        if bits.is_empty() {
            return Ok(());
        }
        let last = &mut self.last[probe.index()];
        last.resize(bits.len(), 0);
        for (last, bit) in last.iter_mut().zip(bits) {
            let differs = (*last ^ state[bit.index()]) & lanes;
            changed |= differs;
            *last ^= differs;
        }
        for lane in each(changed & lanes) {
            let pattern = Pattern::new(bits.len(), |bit| state[bits[bit].index()] >> lane & 1 != 0);
            if self.patterns[lane].insert((probe, pattern)) {
                self.book(bits.len() / 8 + PATTERN_OVERHEAD, budget)?;
            }
        }
        Ok(())
    }

    /// What the test in a lane has shown. The lane starts afresh.
    pub fn take(&mut self, lane: usize) -> Seen {
        let probes = Pattern::new(self.observed.len(), |probe| self.observed[probe] >> lane & 1 != 0);
        self.observed.iter_mut().for_each(|lanes| *lanes &= !(1 << lane));
        let mut patterns: Vec<_> = self.patterns[lane].drain().collect();
        patterns.sort_unstable();
        Seen { probes, patterns }
    }

    fn book(&mut self, bytes: usize, budget: &Budget) -> Result<(), Stop> {
        let booked = self.bytes.next_multiple_of(LUMP);
        self.bytes += bytes as u64;
        match &mut self.memory {
            _ if self.bytes <= booked => Ok(()),
            Some(memory) => memory.resize(self.bytes.next_multiple_of(LUMP)),
            none => budget.reserve(self.bytes.next_multiple_of(LUMP)).map(|memory| *none = Some(memory)),
        }
    }
}
