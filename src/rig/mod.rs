//! The way to a rig and back: a suite as the rig's own files, and the rig's log as verdicts.
//!
//! Invariants: an expected value is never changed, only moved in time or dropped, and each of those is listed;
//! both ways work from the same [`Schedule`], so a log needs no record of the export.

mod chain;
pub mod format;
pub mod log;
mod map;
mod names;
mod retime;
mod schedule;
mod score;
mod setup;
mod wave;
mod wiring;

pub use chain::surviving_state;
pub use map::Map;
pub use schedule::{Cell, Reason, Schedule};
pub use score::{Score, score};
pub use setup::Setup;
