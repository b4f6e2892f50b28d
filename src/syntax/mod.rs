//! A project as written: POUs, declarations, bodies and positions, with no vendor's traits.
//!
//! Names are not resolved and types are not checked. What a reader could not understand is kept as a
//! diagnostic on the item that holds it, so that it can never be taken for an empty one.

mod declaration;
mod diagram;
mod excerpt;
mod expression;
mod instruction;
mod name;
mod statement;
mod walk;

pub use declaration::*;
pub use diagram::*;
pub use excerpt::Excerpt;
pub use expression::*;
pub use instruction::*;
pub use name::{Ident, Name};
pub use statement::*;
pub use walk::Node;

/// The deepest nesting of expressions, statements and types that a reader lets through. Later stages
/// recurse over these trees and rely on it. Each operator of a chain such as `a + b + c` is a level.
pub const MAX_NESTING: usize = 500;
