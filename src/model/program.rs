//! What a model says about the program that it belongs to. All of it is plain data with places.

use super::Placed;
use crate::iec::Semantics;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Program {
    pub pou: Option<Placed<String>>,
    /// In nanoseconds, above zero.
    pub cycle: Option<Placed<i64>>,
    /// Changes to the inputs and outputs that the POU's interface gives, by path.
    pub add_inputs: Vec<Placed<String>>,
    pub remove_inputs: Vec<Placed<String>>,
    pub add_outputs: Vec<Placed<String>>,
    pub remove_outputs: Vec<Placed<String>>,
    /// Block types whose outputs become inputs of the test.
    pub stubs: Vec<Placed<String>>,
    pub declarations: Vec<Declaration>,
    /// For every REAL output that has none of its own.
    pub tolerance: Option<Tolerance>,
    /// By the variable's path.
    pub tolerances: Vec<(Placed<String>, Tolerance)>,
    pub semantics: Semantics,
    pub requirements: super::Requirements,
    pub relations: super::Relations,
    pub rig: super::Rig,
}

/// Declares a variable that the export lacks, or gives one another type.
#[derive(Clone, Debug, PartialEq)]
pub struct Declaration {
    pub name: Placed<String>,
    /// A type as ST spells it. Its site is that of the text between the quotes.
    pub ty: Placed<String>,
}

/// A value passes if it is within `absolute`, or within `relative` × |expected|, of the expected one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tolerance {
    /// In milliseconds for a time. Finite and not negative, as `relative` is.
    pub absolute: f64,
    pub relative: f64,
}
