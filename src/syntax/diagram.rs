//! The elements and wires of FBD, LD and SFC.
//!
//! A wire is kept at the input that it enters. It may name an element that does not exist.

use super::{Body, Edge, Expr, Ident, Name, Statement};
use crate::diagnostic::{Diagnostic, Span};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Diagram {
    /// In document order.
    pub elements: Vec<Element>,
}

/// An element's `localId`, unique within one diagram of a sound file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LocalId(pub u64);

#[derive(Clone, Debug, PartialEq)]
pub struct Element {
    pub id: LocalId,
    pub kind: ElementKind,
    /// Networks run in ascending order. 0 throughout where the file has no networks.
    pub network: u64,
    /// The place in the execution order, if the file really sets one.
    pub order: Option<u64>,
    /// All zero where the file has no layout.
    pub frame: Frame,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Frame {
    pub corner: Point,
    pub width: f64,
    pub height: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ElementKind {
    Block(Block),
    /// A box that yields a variable, a constant or an expression.
    Read {
        value: Expr,
        modifiers: Modifiers,
    },
    /// An output box or a coil. It passes its input on, as a coil does.
    Write {
        target: Expr,
        input: Input,
        coil: bool,
    },
    /// An `inOutVariable`: writes its input, if wired, and yields the variable.
    ReadWrite {
        target: Expr,
        input: Input,
        output: Modifiers,
    },
    /// The modifiers apply to `value`; the result is ANDed with the input.
    Contact {
        value: Expr,
        modifiers: Modifiers,
        input: Input,
    },
    LeftRail,
    RightRail(Input),
    /// With no continuation of its name, wires leave the connector itself.
    Connector {
        name: Name,
        input: Input,
    },
    Continuation(Name),
    /// ST in a box, run when `enable` is TRUE or not wired. It yields `enable`.
    Execute {
        statements: Vec<Statement>,
        enable: Input,
    },
    Label(Name),
    /// Taken when the input is TRUE or not wired.
    Jump {
        label: Ident,
        input: Input,
    },
    Return(Input),
    Comment(String),

    Step {
        name: Ident,
        initial: bool,
        input: Input,
    },
    Transition {
        name: Option<Name>,
        condition: Condition,
        negated: bool,
        priority: Option<i64>,
        input: Input,
    },
    /// Any divergence or convergence. What it means follows from the steps and transitions on its sides.
    Junction {
        simultaneous: bool,
        input: Input,
    },
    JumpStep {
        target: Ident,
        input: Input,
    },
    /// The actions of the step that `input` comes from.
    Actions {
        actions: Vec<Association>,
        input: Input,
    },

    /// Logic that could not be read. A diagram that holds any must not be run.
    Unreadable(Diagnostic),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Block {
    /// The function, function block type, program or action, as written.
    pub type_name: Ident,
    pub instance: Option<Expr>,
    /// In pin order, `EN` included.
    pub inputs: Vec<InputPin>,
    /// `VAR_IN_OUT` pins. Wires may also leave them.
    pub in_outs: Vec<InputPin>,
    /// In pin order, `ENO` included.
    pub outputs: Vec<OutputPin>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct InputPin {
    /// As written, which may be empty.
    pub name: Ident,
    pub input: Input,
    /// From the block's corner.
    pub offset: Option<Point>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct OutputPin {
    pub name: Ident,
    pub modifiers: Modifiers,
    /// A variable that the pin writes without a box of its own.
    pub target: Option<Expr>,
    pub offset: Option<Point>,
}

/// A point that wires enter. Several wires are ORed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Input {
    pub wires: Vec<Wire>,
    /// Written at the point in place of a wire.
    pub value: Option<Expr>,
    pub modifiers: Modifiers,
}

impl Input {
    pub fn is_open(&self) -> bool {
        self.wires.is_empty() && self.value.is_none()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Wire {
    pub source: LocalId,
    /// The source's pin, if the file names one. It means something only when the source is a block.
    pub pin: Option<Name>,
    /// From the input back to the source.
    pub path: Vec<Point>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Modifiers {
    pub negated: bool,
    pub edge: Option<Edge>,
    pub storage: Option<Storage>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    Set,
    Reset,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    Expression(Expr),
    /// One of the POU's named transitions, or else a variable.
    Named(Ident),
    /// Drawn in the chart itself.
    Wired(Input),
    /// IL that leaves the condition as its current result, or a body that assigns it to the transition.
    Inline(Box<Body>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Association {
    pub qualifier: Qualifier,
    pub duration: Option<Expr>,
    pub action: Action,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// One of the POU's actions, or else a Boolean variable.
    Named(Expr),
    Inline(Box<Body>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Qualifier {
    N,
    R,
    S,
    L,
    D,
    P,
    /// Once, as the step is entered: also CODESYS's entry action.
    P1,
    /// Once, as the step is left: also CODESYS's exit action.
    P0,
    Sd,
    Ds,
    Sl,
}

impl Qualifier {
    /// No text means `N`.
    pub fn parse(text: &str) -> Option<Self> {
        Some(match text.trim().to_ascii_uppercase().as_str() {
            "" | "N" => Self::N,
            "R" => Self::R,
            "S" => Self::S,
            "L" => Self::L,
            "D" => Self::D,
            "P" => Self::P,
            "P1" => Self::P1,
            "P0" => Self::P0,
            "SD" => Self::Sd,
            "DS" => Self::Ds,
            "SL" => Self::Sl,
            _ => return None,
        })
    }
}
