//! What a suite reaches: the tuples of a model that its rows hold, and the logic that its tests exercise.
//!
//! Invariant: a cell counts only for the very value that it holds, and an invalid row holds no tuple.

mod layout;
mod paths;
mod row;
mod structure;
mod tuples;
mod verdict;

pub use layout::{Field, Layout, Names};
pub use paths::Hop;
pub use row::{Reader, Row, Standing};
pub use structure::{Criterion, Goal, Sightings, Tally};
pub use tuples::{Tuples, tuples};
pub use verdict::Verdict;
