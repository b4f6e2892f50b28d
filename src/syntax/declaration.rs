//! What a file declares: POUs, types, globals and tasks.

use super::{Diagram, Excerpt, Expr, Ident, Instruction, Name, Statement};
use crate::diagnostic::{Diagnostic, Span};
use crate::iec::Elementary;

/// The contents of one file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Unit {
    pub pous: Vec<Pou>,
    pub types: Vec<TypeDeclaration>,
    pub globals: Vec<GlobalList>,
    pub tasks: Vec<Task>,
    /// What could not be read and belongs to no POU.
    pub problems: Vec<Diagnostic>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Pou {
    pub name: Ident,
    pub kind: PouKind,
    pub result: Option<TypeSpec>,
    /// In the order of declaration, over all lists.
    pub variables: Vec<Variable>,
    /// Run one after the other: KW's worksheets, else just one. Empty for a POU with no implementation.
    pub bodies: Vec<Body>,
    /// Named actions. Each body has a name.
    pub actions: Vec<Body>,
    /// Named SFC transitions. Each body has a name, and assigns its condition to that name.
    pub transitions: Vec<Body>,
    /// Methods, and the accessors of properties under the property's name.
    pub methods: Vec<Pou>,
    pub extends: Option<Ident>,
    pub comment: Option<String>,
    /// What could not be read of the declarations. A POU with any must not be run.
    pub problems: Vec<Diagnostic>,
}

impl Pou {
    pub fn new(name: Ident, kind: PouKind) -> Self {
        Self {
            name,
            kind,
            result: None,
            variables: Vec::new(),
            bodies: Vec::new(),
            actions: Vec::new(),
            transitions: Vec::new(),
            methods: Vec::new(),
            extends: None,
            comment: None,
            problems: Vec::new(),
        }
    }

    pub fn variable(&self, name: &Name) -> Option<&Variable> {
        self.variables.iter().find(|variable| variable.name.name == *name)
    }

    pub fn action(&self, name: &Name) -> Option<&Body> {
        self.actions.iter().find(|body| body.name.as_ref() == Some(name))
    }

    pub fn transition(&self, name: &Name) -> Option<&Body> {
        self.transitions.iter().find(|body| body.name.as_ref() == Some(name))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum PouKind {
    Program,
    FunctionBlock,
    Function,
    Method,
    Interface,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Body {
    /// The worksheet, action or transition. `None` for a plain main body.
    pub name: Option<Name>,
    /// As the file says. CFC counts as FBD. `None` for a language that no reader knows.
    pub language: Option<Language>,
    pub logic: Logic,
    /// The text of an ST or IL body in XML, for listings.
    pub text: Option<Excerpt>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, schemars::JsonSchema)]
#[serde(rename_all = "UPPERCASE")]
pub enum Language {
    St,
    Il,
    Fbd,
    Ld,
    Sfc,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Logic {
    Statements(Vec<Statement>),
    Instructions(Vec<Instruction>),
    /// FBD, LD and SFC, which share their elements. Textual SFC is read into a diagram too.
    Diagram(Diagram),
    Unreadable(Vec<Diagnostic>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Variable {
    pub name: Ident,
    pub section: Section,
    pub ty: TypeSpec,
    pub initial: Option<Initializer>,
    /// `%IX0.1` or `%I*`, in upper case.
    pub address: Option<Name>,
    pub constant: bool,
    /// A setting of the block rather than a signal: KW's `Parameters` group.
    pub parameter: bool,
    /// `R_EDGE` or `F_EDGE` on an input.
    pub edge: Option<Edge>,
    pub comment: Option<String>,
}

impl Variable {
    pub fn new(name: Ident, section: Section, ty: TypeSpec) -> Self {
        Self {
            name,
            section,
            ty,
            initial: None,
            address: None,
            constant: false,
            parameter: false,
            edge: None,
            comment: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Section {
    Input,
    Output,
    InOut,
    /// Also the fields of a structure.
    Local,
    Temp,
    /// CODESYS's `VAR_STAT`: one value for all calls and instances.
    Static,
    External,
    Global,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    Rising,
    Falling,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TypeSpec {
    pub kind: TypeKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum TypeKind {
    /// Never `String` or `Wstring`.
    Elementary(Elementary),
    String {
        wide: bool,
        length: Option<Box<Expr>>,
    },
    /// A user's type, a function block, or a generic such as `ANY_NUM`. May be dotted: `Library.Type`.
    Named(Name),
    Subrange {
        base: Elementary,
        bounds: Box<Bounds>,
    },
    /// No dimensions stands for `ARRAY[*]`.
    Array {
        dimensions: Vec<Bounds>,
        element: Box<TypeSpec>,
    },
    Enum {
        base: Option<Elementary>,
        values: Vec<EnumValue>,
    },
    Struct {
        extends: Option<Ident>,
        fields: Vec<Variable>,
    },
    Union(Vec<Variable>),
    Pointer(Box<TypeSpec>),
    Reference(Box<TypeSpec>),
    /// The file gives none, or one that could not be read.
    Missing,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Bounds {
    pub low: Expr,
    pub high: Expr,
}

#[derive(Clone, Debug, PartialEq)]
pub struct EnumValue {
    pub name: Ident,
    pub number: Option<Expr>,
    pub comment: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Initializer {
    Value(Expr),
    Array(Vec<Repeated>),
    /// Fields of a structure, or variables of an instance.
    Struct(Vec<(Ident, Initializer)>),
}

/// `value`, `3(value)` or `3()` in an array's initial value.
#[derive(Clone, Debug, PartialEq)]
pub struct Repeated {
    pub count: Option<Expr>,
    pub value: Option<Initializer>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TypeDeclaration {
    pub name: Ident,
    pub ty: TypeSpec,
    pub initial: Option<Initializer>,
    pub comment: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct GlobalList {
    /// The name by which CODESYS code may qualify the variables: `GVL.x`.
    pub name: Option<Name>,
    pub variables: Vec<Variable>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Task {
    pub name: Name,
    /// In nanoseconds. `None` where the file gives none, or zero.
    pub interval: Option<i64>,
    /// The type names of the POUs that it runs.
    pub pous: Vec<Name>,
}
