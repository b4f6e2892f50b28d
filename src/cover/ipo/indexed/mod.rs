//! Tables that give each tuple of some old columns an entry of its own, found by its index.
//!
//! They suit many rows of few columns, since a row costs little beyond one look-up in each set of columns
//! that is unfinished.

pub mod bytes;
mod places;
pub mod words;

/// A larger table would be slow for want of cache.
const MAX_BYTES: u64 = 16 << 20;

/// A set of columns stays unfinished for about so many times as many rows as it has tuples.
const LIFETIME: u64 = 5;

/// Rounds up, so that the allocator can hand the next column the same pages: fresh ones cost more than
/// filling them. The spare room costs no memory until it is written.
fn buffer<T>(len: usize) -> Vec<T> {
    Vec::with_capacity(len.next_power_of_two())
}
