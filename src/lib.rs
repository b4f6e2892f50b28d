//! Generates, simulates and judges test suites for IEC 61131-3 PLC programs.
//!
//! This is the library behind the `plctest` command. [`Program`] loads a POU, and gives its model, a suite, the
//! verdicts of a suite and a ranking of suspects. For all else, call the command with `--json`.
//!
//! ```
//! use plctest::{GenerateOptions, LoadOptions, Program, Suite};
//!
//! let door = Program::load("plc-samples/door.xml", &LoadOptions::new())?;
//! let pairwise = door.generate(&GenerateOptions::new().strength(2))?;
//! assert!(pairwise.csv().starts_with("test-id,hold-scans,"));
//!
//! let reviewed = Suite::read("plc-samples/door.csv")?;
//! assert!(door.run(&reviewed)?.passed());
//! assert!(door.localize(&reviewed)?.suspects.is_empty());
//! # Ok::<(), plctest::Error>(())
//! ```
//!
//! Nothing here prints, exits or handles signals. Work runs on rayon's global pool. A time or memory limit is an
//! [`Error`] with the code `out-of-budget`, so a result is always whole.

#[warn(missing_docs)]
mod api;
mod batch;
mod budget;
mod check;
/// For the binary. It is no part of the API.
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
#[cfg(any(test, feature = "internals"))]
mod fuzz;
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
#[cfg(test)]
mod schema_tests;
mod sim;
mod slice;
mod smt;
mod st;
mod suite;
mod syntax;
mod xml;

pub use api::{
    Algorithm, Error, GenerateOptions, Goal, LoadOptions, Place, Problem, Program, Ranking, Run, Suite,
    Suspect, Test, Verdict,
};

/// For this crate's benchmarks and fuzz targets. It is no part of the API and may change at any time.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    pub use crate::budget::Budget;
    pub use crate::fuzz::feed;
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
