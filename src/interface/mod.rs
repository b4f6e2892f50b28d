//! The inputs and outputs of one POU, from what it declares and what its logic reads and writes.
//!
//! It works on `syntax`, so a POU that cannot run still has them. Each POU is looked at once, however many
//! instances it has, so neither recursion nor a huge instance tree can make it hang.

mod bodies;
mod located;
mod outside;
mod rule;
mod scope;
mod signal;
#[cfg(test)]
mod tests;
mod usage;

use rustc_hash::FxHashMap;

use crate::diagnostic::{Diagnostic, Span};
use crate::project::{Declared, GlobalId, PouId, Project};
use crate::syntax::Ident;
pub use outside::{flags, meddlers, written_elsewhere};
pub use rule::is_instance;
pub use scope::{Context, Scope, variables};
pub use usage::{Root, Step};

#[derive(Clone, Debug, PartialEq)]
pub struct Interface {
    pou: PouId,
    /// For each global that the logic uses, whether it names it through its list.
    qualified: FxHashMap<GlobalId, bool>,
    /// In the order of declaration, then of first use. None is an instance, or an array of instances.
    pub inputs: Vec<Signal>,
    pub outputs: Vec<Signal>,
    pub undriven: Vec<Undriven>,
    /// What the logic reads of its own and of shared variables. A path ends where an index is not constant.
    pub reads: Vec<String>,
    /// What was left out, and why.
    pub notices: Vec<Diagnostic>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Signal {
    /// As a suite names it: `x`, `GVL.x`, `doors[1].closed`, `%IX0.0`.
    pub path: String,
    /// At its declaration, or at the first use of a bare address.
    pub name: Ident,
    pub declared: Declared,
    pub comment: Option<String>,
    pub reason: Reason,
}

/// The part of the rule that makes a variable an input or an output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// `VAR_INPUT` or `VAR_OUTPUT`
    Declared,
    InOut,
    Result,
    /// At `%I` or `%Q`.
    Located,
    /// A global, an external or another program's variable.
    Shared,
    /// A local, where the rest of the rule leaves none.
    StandIn,
    /// An output of a stub.
    Stub,
    /// Asked for by its path.
    Chosen,
}

/// A variable of the POU, or an undeclared name in any logic that it reaches, that is read, but that is no
/// input and that nothing writes.
#[derive(Clone, Debug, PartialEq)]
pub struct Undriven {
    pub path: String,
    pub read_at: Span,
    /// `None` for a name that is not declared.
    pub declared_at: Option<Span>,
}

/// A POU and all that it holds or calls, apart from standard blocks.
pub fn reached(project: &Project, pou: PouId) -> Vec<PouId> {
    bodies::survey(project, pou).reached
}

/// Whether there is an instance of a stub with outputs in it, at any depth.
pub fn holds_stub_outputs(project: &Project, declared: &Declared) -> bool {
    located::Search::new(project).inside("", declared).iter().any(|(_, signal)| signal.reason == Reason::Stub)
}

pub fn of(project: &Project, pou: PouId) -> Interface {
    rule::apply(project, pou, &bodies::survey(project, pou))
}
