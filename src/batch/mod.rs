//! Many programs at once: a work list, a folder that keeps each result, and child processes that do the jobs.
//!
//! Invariants: a result counts only while its inputs, its options and its own files are as they were; what is
//! written does not depend on the order or the machine in which jobs ran; and this process never parses a program.

mod beside;
mod digest;
pub mod folder;
mod graph;
pub mod list;
pub mod merge;
mod paths;
pub mod plan;
pub mod pool;
pub mod schedule;
pub mod study;
pub mod summary;
pub mod walk;
