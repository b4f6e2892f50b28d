//! A set of elements, one bit each.

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Set(pub(super) Box<[u64]>);

impl Set {
    pub fn words_for(elements: usize) -> usize {
        elements.div_ceil(64).max(1)
    }

    pub fn empty(elements: usize) -> Self {
        Self(vec![0; Self::words_for(elements)].into())
    }

    pub fn contains(&self, element: usize) -> bool {
        self.0[element / 64] >> (element % 64) & 1 != 0
    }

    pub(super) fn insert(&mut self, element: usize) {
        self.0[element / 64] |= 1 << (element % 64);
    }

    pub(super) fn unite(&mut self, words: &[u64]) {
        self.0.iter_mut().zip(words).for_each(|(word, other)| *word |= other);
    }

    /// Ascending.
    pub fn iter(&self) -> impl Iterator<Item = usize> {
        self.0.iter().enumerate().flat_map(|(index, &word)| {
            let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
            rests.take_while(|&rest| rest != 0).map(move |rest| index * 64 + rest.trailing_zeros() as usize)
        })
    }
}
