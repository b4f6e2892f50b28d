//! The few operations on 512 bits that the inner loops need, and the choice of instructions at run time.
//!
//! Invariant: every instruction set gives the same results as [`Portable`].

#[cfg(target_arch = "x86_64")]
mod x86;

pub const LANES: usize = 8;

/// Eight words: one cache line, and one AVX-512 register.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Chunk(pub [u64; LANES]);

impl Chunk {
    pub const ZERO: Self = Self([0; LANES]);
    pub const ONES: Self = Self([u64::MAX; LANES]);
    pub const BITS: usize = 64 * LANES;
    pub const BYTES: u64 = 8 * LANES as u64;

    #[inline(always)]
    fn zip(mut self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        for lane in 0..LANES {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }
}

/// An instruction set. To hold one is proof that the CPU has it.
pub trait Isa: Copy + Send + Sync {
    /// Compiles `work` for this instruction set, as a function of its own. Only code that is inlined into
    /// it gains, so mark it and its callees `#[inline(always)]`.
    fn enter<R>(self, work: impl FnOnce() -> R) -> R;

    fn and(self, left: Chunk, right: Chunk) -> Chunk;

    fn or(self, left: Chunk, right: Chunk) -> Chunk;

    fn xor(self, left: Chunk, right: Chunk) -> Chunk;

    /// The bits of `left` that `right` lacks.
    fn without(self, left: Chunk, right: Chunk) -> Chunk;

    /// Adds to each lane of `counts` the number of bits in that lane of `bits`.
    fn tally(self, counts: Chunk, bits: Chunk) -> Chunk;

    fn any(self, chunk: Chunk) -> bool;

    /// A bit for each lane that is not zero.
    fn occupied(self, chunk: Chunk) -> u8;

    /// The positions of the set bits, ascending.
    #[inline(always)]
    fn ones(self, chunk: Chunk) -> Ones {
        Ones { lanes: self.occupied(chunk).into(), chunk }
    }
}

pub struct Ones {
    lanes: u32,
    chunk: Chunk,
}

impl Iterator for Ones {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let lane = self.lanes.trailing_zeros() as usize;
        let word = self.chunk.0.get_mut(lane)?;
        let bit = word.trailing_zeros() as usize;
        *word &= *word - 1;
        self.lanes ^= u32::from(*word == 0) << lane;
        Some(lane * 64 + bit)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl Isa for Portable {
    #[inline(never)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn and(self, left: Chunk, right: Chunk) -> Chunk {
        left.zip(right, |left, right| left & right)
    }

    #[inline(always)]
    fn or(self, left: Chunk, right: Chunk) -> Chunk {
        left.zip(right, |left, right| left | right)
    }

    #[inline(always)]
    fn xor(self, left: Chunk, right: Chunk) -> Chunk {
        left.zip(right, |left, right| left ^ right)
    }

    #[inline(always)]
    fn without(self, left: Chunk, right: Chunk) -> Chunk {
        left.zip(right, |left, right| left & !right)
    }

    #[inline(always)]
    fn tally(self, counts: Chunk, bits: Chunk) -> Chunk {
        counts.zip(bits, |count, bits| count + u64::from(bits.count_ones()))
    }

    #[inline(always)]
    fn any(self, chunk: Chunk) -> bool {
        chunk.0.iter().fold(0, |any, word| any | word) != 0
    }

    #[inline(always)]
    fn occupied(self, chunk: Chunk) -> u8 {
        (0..LANES).fold(0, |lanes, lane| lanes | u8::from(chunk.0[lane] != 0) << lane)
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Cpu {
    Portable(Portable),
    #[cfg(target_arch = "x86_64")]
    Avx2(x86::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(x86::Avx512),
}

impl Cpu {
    pub fn best() -> Self {
        Self::available().last().unwrap_or(Self::Portable(Portable))
    }

    /// Slowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        #[cfg(target_arch = "x86_64")]
        let vector = [x86::Avx2::detect().map(Self::Avx2), x86::Avx512::detect().map(Self::Avx512)];
        #[cfg(not(target_arch = "x86_64"))]
        let vector: [Option<Self>; 0] = [];
        [Self::Portable(Portable)].into_iter().chain(vector.into_iter().flatten())
    }
}

/// Evaluates an expression with the [`Isa`] of a [`Cpu`], compiled for it.
macro_rules! dispatch {
    ($cpu:expr, |$isa:ident| $work:expr) => {{
        use $crate::cover::ipo::cpu::{Cpu, Isa};
        match $cpu {
            Cpu::Portable($isa) => Isa::enter(
                $isa,
                #[inline(always)]
                || $work,
            ),
            #[cfg(target_arch = "x86_64")]
            Cpu::Avx2($isa) => Isa::enter(
                $isa,
                #[inline(always)]
                || $work,
            ),
            #[cfg(target_arch = "x86_64")]
            Cpu::Avx512($isa) => Isa::enter(
                $isa,
                #[inline(always)]
                || $work,
            ),
        }
    }};
}
pub(super) use dispatch;

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    fn results(isa: impl Isa, counts: Chunk, left: Chunk, right: Chunk) -> impl std::fmt::Debug {
        let chunks = [
            isa.and(left, right),
            isa.or(left, right),
            isa.xor(left, right),
            isa.without(left, right),
            isa.tally(counts, left),
        ];
        (chunks, isa.any(left), isa.occupied(left), isa.ones(left).collect::<Vec<_>>())
    }

    #[test]
    fn every_instruction_set_agrees_with_the_portable_one() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        for round in 0..500 {
            let mut chunk = || {
                Chunk(std::array::from_fn(|_| match rng.random_range(0..3 + round % 30) {
                    0 => u64::MAX,
                    1 => rng.random(),
                    2 => 1 << rng.random_range(0..64),
                    _ => 0,
                }))
            };
            let (counts, left, right) = (Chunk([round; LANES]), chunk(), chunk());
            let expected = format!("{:?}", results(Portable, counts, left, right));
            for cpu in Cpu::available() {
                assert_eq!(
                    dispatch!(cpu, |isa| format!("{:?}", results(isa, counts, left, right))),
                    expected
                );
            }
        }
    }
}
