//! The inputs of a step, packed so that little memory is read to start it.
//!
//! A step is a run of words: first bits, which say of each input whether it is given and hold each BOOL,
//! then a word for each other input.

use super::state::State;
use super::{Lanes, each};
use crate::ir::{Kind, Program, Slot};

const WORD: usize = u64::BITS as usize;

/// For fewer lanes, setting each bit is cheaper than turning a whole square of them.
const LEAST_TO_TRANSPOSE: u32 = 6;

#[derive(Clone, Debug)]
pub struct Packing {
    /// The slot of each bit, and of each word after the bits.
    bits: Vec<Slot>,
    words: Vec<Slot>,
}

impl Packing {
    pub fn new(program: &Program) -> Self {
        let values = program.inputs.iter().map(|input| input.value);
        let (truths, words): (Vec<_>, _) = values.partition(|&slot| program[slot].kind == Kind::Bool);
        Self { bits: program.inputs.iter().map(|input| input.given).chain(truths).collect(), words }
    }

    /// The words of one step.
    pub fn size(&self) -> usize {
        self.bits.len().div_ceil(WORD) + self.words.len()
    }

    /// `step` is zeroed, and `cells` has what the slot of each input is to hold.
    pub fn pack(&self, program: &Program, cells: impl Iterator<Item = Option<i64>>, step: &mut [u64]) {
        let (mut bit, mut word) = (program.inputs.len(), self.bits.len().div_ceil(WORD));
        for (column, (input, cell)) in program.inputs.iter().zip(cells).enumerate() {
            step[column / WORD] |= u64::from(cell.is_some()) << (column % WORD);
            let held = cell.unwrap_or(0) as u64;
            if program[input.value].kind == Kind::Bool {
                step[bit / WORD] |= held << (bit % WORD);
                bit += 1;
            } else {
                step[word] = held;
                word += 1;
            }
        }
    }

    /// Gives each of the lanes the step that starts at its position in `words`.
    pub fn unpack<const N: usize>(
        &self,
        words: &[u64],
        starts: &[usize; N],
        lanes: Lanes,
        state: &mut State<N>,
    ) {
        for (at, slots) in self.bits.chunks(WORD).enumerate() {
            if lanes.count_ones() < LEAST_TO_TRANSPOSE {
                for lane in each(lanes) {
                    let word = words[starts[lane] + at];
                    (0..)
                        .zip(slots)
                        .for_each(|(bit, &slot)| state.set_bits(slot, word >> bit << lane, 1 << lane));
                }
            } else {
                let mut square = [0; WORD];
                each(lanes).for_each(|lane| square[lane] = words[starts[lane] + at]);
                transpose(&mut square);
                slots.iter().zip(square).for_each(|(&slot, bits)| state.set_bits(slot, bits, lanes));
            }
        }
        for (at, &slot) in (self.bits.len().div_ceil(WORD)..).zip(&self.words) {
            let row = state.row_mut(slot);
            each(lanes).for_each(|lane| row[lane] = words[starts[lane] + at] as i64);
        }
    }
}

/// Swaps the corners of ever smaller squares, until bit `b` of word `w` is bit `w` of word `b`.
fn transpose(square: &mut [u64; WORD]) {
    let mut low = u64::MAX;
    for side in [32, 16, 8, 4, 2, 1] {
        low ^= low << side;
        for pair in square.chunks_exact_mut(2 * side) {
            let (upper, lower) = pair.split_at_mut(side);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let swapped = ((*upper >> side) ^ *lower) & low;
                *upper ^= swapped << side;
                *lower ^= swapped;
            }
        }
    }
}
