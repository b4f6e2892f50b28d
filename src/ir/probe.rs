//! What an `Op::Observe` stands for in the user's source. All expansions of one POU share its probes.

use std::sync::Arc;

use super::ElementId;
use crate::diagnostic::Span;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Probe {
    /// One goal, which is met as soon as it is observed. It has no bits.
    Mark(Part, Aim),
    /// Points of a diagram that wires join, each after all that feed it. They name bits by position.
    Network(Vec<Point>),
}

/// An element, or something within one, such as a condition or a pin.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Part {
    pub element: ElementId,
    pub span: Span,
    /// Empty for a statement.
    pub name: Arc<str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Aim {
    /// A statement.
    Runs,
    Decision(bool),
    /// An arm of a `CASE`.
    Chosen,
    /// The selector of a `CASE` matches no label.
    Unmatched,
    /// It has this value, and nothing in its decision masks it.
    Condition(bool),
    /// A step.
    Active,
    /// A transition.
    Fires,
    Expires,
    CutShort,
    /// A pulse timer cannot be cut short, so its input has to fall within the pulse instead.
    OutlastsInput,
}

/// A place that data paths pass. They start where no link enters, and end where none leaves.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Point {
    pub part: Part,
    /// If a BOOL wire leaves it: the bits that say that it is FALSE, and that it is TRUE.
    pub truth: Option<[usize; 2]>,
    pub links: Vec<Link>,
}

/// The way from an earlier point through one pin.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Link {
    pub from: usize,
    /// The bit that says that the pin gets through.
    pub passes: usize,
    /// Empty where the element has only one.
    pub pin: Arc<str>,
}
