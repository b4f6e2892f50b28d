//! Generates, simulates and judges test suites for IEC 61131-3 PLC programs.

mod batch;
mod budget;
mod check;
#[doc(hidden)]
pub mod cli;
mod compile;
mod cover;
mod coverage;
mod derive;
mod diagnostic;
mod diff;
mod explain;
mod files;
mod generate;
mod goal;
mod harness;
mod iec;
mod interface;
mod ir;
mod justify;
mod localize;
mod model;
mod mutate;
mod plcopen;
mod project;
mod report;
mod rig;
mod run;
mod sim;
mod slice;
mod smt;
mod st;
mod suite;
mod syntax;
mod xml;

/// For this crate's benchmarks and fuzz targets. It is no part of the API and may change at any time.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    pub use crate::budget::Budget;
    pub use crate::localize::study::Study;

    pub mod cover {
        pub use crate::cover::*;
    }

    pub mod simulator {
        pub use crate::compile::{Request, compile};
        pub use crate::diagnostic::{FileId, Sources};
        pub use crate::iec::Value;
        pub use crate::ir::Program;
        pub use crate::project::Project;
        pub use crate::sim::{Outcome, Plan, run};
        pub use crate::st::parse_expression;
        pub use crate::syntax::Excerpt;
    }
}
