//! The input space of a test: parameters, their values, and the constraints between them.
//!
//! One [`Model`] serves every file format and every program. It holds what was stated, with names as
//! written, so that a file of a few lines can be laid over the model of a program.

mod check;
mod conflict;
mod constraint;
mod decimal;
mod derivation;
mod file;
pub mod foreign;
mod grid;
mod logic;
mod lower;
mod names;
mod overlay;
mod parameter;
mod program;
mod ranges;
mod reduce;
mod relation;
mod requirement;
mod resolve;
pub mod rig;
pub mod seal;
pub mod sheet;
mod site;
mod solver;
mod space;
#[cfg(test)]
mod tests;
mod toml;
mod trim;
pub mod update;

pub use constraint::{Constraint, Expr, ExprKind, Function};
pub use derivation::Derivation;
pub use file::{is_model, read, read_alone};
pub use logic::Edge;
pub use parameter::{Bit, Domain, Drive, Entry, Parameter, Source, Type};
pub use program::{Declaration, Program, Tolerance};
pub use relation::{Expectation, Relation, Relations};
pub use requirement::{Justification, Requirement, Requirements};
pub use resolve::resolve;
pub use rig::{ResetStep, Rig};
pub use site::{Placed, Site};
pub use space::{Column, Reduction, Removal, Space, Unresolved};
pub use toml::{parse_toml, spell, to_toml};

/// Two models are equal if they say the same, wherever they were read from.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Model {
    /// ACTS's system name.
    pub name: Option<String>,
    pub parameters: Vec<Parameter>,
    /// Used when the command line gives none.
    pub strength: Option<Placed<usize>>,
    /// The most values that a range is reduced to, unless its parameter says otherwise.
    pub max_values: Option<usize>,
    pub groups: Vec<Group>,
    pub constraints: Vec<Constraint>,
    pub seeds: Vec<Seed>,
    /// ACTS's output parameters, which take no part in the combinations.
    pub outputs: Vec<Parameter>,
    pub program: Program,
    pub derivation: Derivation,
}

/// Parameters that are combined at a strength of their own: an ACTS relation or a PICT sub-model.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Group {
    pub name: Option<String>,
    /// A word that is split into bits stands for all of them.
    pub parameters: Vec<Placed<String>>,
    /// `None` is the strength of the whole model.
    pub strength: Option<usize>,
    pub site: Site,
}

/// A row that the suite must hold.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Seed {
    /// Names of parameters or outputs, with values as spelt. The generator fills in the other parameters.
    pub cells: Vec<(String, Placed<String>)>,
    pub site: Site,
}
