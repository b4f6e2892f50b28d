//! Compares two versions of a POU: what changed, and whether a test can tell them apart.
//!
//! Invariant: two versions are equal only by a proof for any number of scans, and differ only by a test that the
//! simulator has run on both.

pub mod aim;
pub mod changes;
pub mod gaps;
pub mod interface;
pub mod link;
pub mod pair;
pub mod ranges;
pub mod reach;
pub mod search;
pub mod turns;
