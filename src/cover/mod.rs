//! Covering arrays over plain indices, with constraints. Knows nothing of PLCs or files.
//!
//! Invariant: the same problem and options give the same rows on any CPU and thread count.

#[cfg(test)]
pub mod checker;
mod formula;
pub mod generate;
pub mod ipo;
pub mod measure;
mod problem;
pub mod small;
pub mod validity;

pub use formula::{Arithmetic, Formula, Relation, Term};
pub use problem::{Array, FREE, Group, Level, MAX_LEVELS, MAX_STRENGTH, Problem};
