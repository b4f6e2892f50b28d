//! The operations on chunks in AVX2 and AVX-512. The compiler does not find these instructions reliably.
//!
//! Invariant: only `detect` makes an [`Avx2`] or an [`Avx512`], and only if the CPU has every feature that
//! is used with it. All `unsafe` here rests on that, and on any 64 bytes being a valid chunk or vector.
#![expect(unsafe_code, reason = "vector instructions that are chosen at run time")]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::{Chunk, Isa};

/// Declares a proof of some features, its test and the function that enables them, from one list.
macro_rules! features {
    ($name:ident: $($feature:tt),+) => {
        #[derive(Clone, Copy, Debug)]
        pub struct $name(());

        impl $name {
            pub fn detect() -> Option<Self> {
                ($(is_x86_feature_detected!($feature))&&+).then_some(Self(()))
            }

            #[inline(never)]
            $(#[target_feature(enable = $feature)])+
            fn enabled<R>(work: impl FnOnce() -> R) -> R {
                work()
            }
        }
    };
}

features! { Avx2: "avx2", "bmi1", "bmi2", "popcnt" }
features! { Avx512: "avx512f", "avx512bw", "avx512dq", "avx512vl", "avx512vpopcntdq", "bmi1", "bmi2", "popcnt" }

/// Runs intrinsics, with the named chunks as vectors of the given type.
macro_rules! vector {
    ($vector:ty; $($chunk:ident),+ => Chunk($work:expr)) => {
        vector!($vector; $($chunk),+ => transmute::<$vector, Chunk>($work))
    };
    ($vector:ty; $($chunk:ident),+ => $work:expr) => {
        // SAFETY: used only in methods of the proofs above; see the invariant of this module.
        unsafe {
            $(let $chunk = transmute::<Chunk, $vector>($chunk);)+
            $work
        }
    };
}

impl Isa for Avx512 {
    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        // SAFETY: `self` proves the features.
        unsafe { Self::enabled(work) }
    }

    #[inline(always)]
    fn and(self, left: Chunk, right: Chunk) -> Chunk {
        vector!(__m512i; left, right => Chunk(_mm512_and_si512(left, right)))
    }

    #[inline(always)]
    fn or(self, left: Chunk, right: Chunk) -> Chunk {
        vector!(__m512i; left, right => Chunk(_mm512_or_si512(left, right)))
    }

    #[inline(always)]
    fn xor(self, left: Chunk, right: Chunk) -> Chunk {
        vector!(__m512i; left, right => Chunk(_mm512_xor_si512(left, right)))
    }

    #[inline(always)]
    fn without(self, left: Chunk, right: Chunk) -> Chunk {
        vector!(__m512i; left, right => Chunk(_mm512_andnot_si512(right, left)))
    }

    #[inline(always)]
    fn tally(self, counts: Chunk, bits: Chunk) -> Chunk {
        vector!(__m512i; counts, bits => Chunk(_mm512_add_epi64(counts, _mm512_popcnt_epi64(bits))))
    }

    #[inline(always)]
    fn any(self, chunk: Chunk) -> bool {
        self.occupied(chunk) != 0
    }

    #[inline(always)]
    fn occupied(self, chunk: Chunk) -> u8 {
        vector!(__m512i; chunk => _mm512_test_epi64_mask(chunk, chunk))
    }
}

type Halves = [__m256i; 2];

impl Isa for Avx2 {
    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        // SAFETY: `self` proves the features.
        unsafe { Self::enabled(work) }
    }

    #[inline(always)]
    fn and(self, left: Chunk, right: Chunk) -> Chunk {
        vector!(Halves; left, right => Chunk([_mm256_and_si256(left[0], right[0]), _mm256_and_si256(left[1], right[1])]))
    }

    #[inline(always)]
    fn or(self, left: Chunk, right: Chunk) -> Chunk {
        vector!(Halves; left, right => Chunk([_mm256_or_si256(left[0], right[0]), _mm256_or_si256(left[1], right[1])]))
    }

    #[inline(always)]
    fn xor(self, left: Chunk, right: Chunk) -> Chunk {
        vector!(Halves; left, right => Chunk([_mm256_xor_si256(left[0], right[0]), _mm256_xor_si256(left[1], right[1])]))
    }

    #[inline(always)]
    fn without(self, left: Chunk, right: Chunk) -> Chunk {
        vector!(Halves; left, right => Chunk([
            _mm256_andnot_si256(right[0], left[0]),
            _mm256_andnot_si256(right[1], left[1]),
        ]))
    }

    /// Looks up the count of each group of four bits, and sums the bytes of each lane.
    #[inline(always)]
    fn tally(self, counts: Chunk, bits: Chunk) -> Chunk {
        vector!(Halves; counts, bits => Chunk({
            let table = _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
            let (nibble, mut counts) = (_mm256_set1_epi8(0x0f), counts);
            for half in 0..2 {
                let low = _mm256_shuffle_epi8(table, _mm256_and_si256(bits[half], nibble));
                let high = _mm256_shuffle_epi8(table, _mm256_and_si256(_mm256_srli_epi16::<4>(bits[half]), nibble));
                let sums = _mm256_sad_epu8(_mm256_add_epi8(low, high), _mm256_setzero_si256());
                counts[half] = _mm256_add_epi64(counts[half], sums);
            }
            counts
        }))
    }

    #[inline(always)]
    fn any(self, chunk: Chunk) -> bool {
        vector!(Halves; chunk => {
            let both = _mm256_or_si256(chunk[0], chunk[1]);
            _mm256_testz_si256(both, both) == 0
        })
    }

    #[inline(always)]
    fn occupied(self, chunk: Chunk) -> u8 {
        vector!(Halves; chunk => {
            let low = _mm256_castsi256_pd(_mm256_cmpeq_epi64(chunk[0], _mm256_setzero_si256()));
            let high = _mm256_castsi256_pd(_mm256_cmpeq_epi64(chunk[1], _mm256_setzero_si256()));
            !(_mm256_movemask_pd(low) | _mm256_movemask_pd(high) << 4) as u8
        })
    }
}
