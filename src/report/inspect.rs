//! The POUs of a program, as declared.

use schemars::JsonSchema;
use serde::Serialize;

use super::Problem;
use super::overrides::Overrides;
use crate::compile::{Request, compile};
use crate::diagnostic::{Place, Sources};
use crate::project::{self, PouId, Project};
use crate::syntax::{self, Language, PouKind, Section, TypeKind, TypeSpec};

#[derive(Serialize, JsonSchema)]
pub struct Inspection {
    /// Only `--stub` adds to these.
    pub overrides: Overrides,
    pub pous: Vec<Pou>,
}

#[derive(Serialize, JsonSchema)]
pub struct Pou {
    pub name: String,
    pub kind: PouKind,
    /// Of its first body. Null if it has none, or one in a language that is not known.
    pub language: Option<Language>,
    pub place: Place,
    /// The type of a function's result.
    pub result: Option<String>,
    pub runnable: bool,
    /// Why it cannot be run.
    pub blockers: Vec<Problem>,
    /// In the order of their declaration.
    pub variables: Vec<Variable>,
}

#[derive(Serialize, JsonSchema)]
pub struct Variable {
    pub name: String,
    /// As ST spells it, with the values of constants in its bounds.
    #[serde(rename = "type")]
    pub ty: String,
    pub section: Section,
    pub constant: bool,
    /// Such as `%IX0.1`.
    pub address: Option<String>,
    pub comment: Option<String>,
}

impl Pou {
    /// `stubbed` is the project in which it has to run.
    pub fn new(project: &Project, stubbed: &Project, id: PouId, sources: &Sources) -> Self {
        let pou = &project[id];
        let variable = |variable: &syntax::Variable| Variable {
            name: variable.name.to_string(),
            ty: spell(project, id, &variable.ty),
            section: variable.section,
            constant: variable.constant,
            address: variable.address.as_ref().map(ToString::to_string),
            comment: variable.comment.clone(),
        };
        let blockers = compile(stubbed, id, &Request::default()).err().unwrap_or_default();
        let blockers: Vec<Problem> = blockers.iter().map(|blocker| Problem::new(blocker, sources)).collect();
        Self {
            name: pou.name.to_string(),
            kind: pou.kind,
            language: pou.bodies.first().and_then(|body| body.language),
            place: sources.place(pou.name.span),
            result: pou.result.as_ref().map(|ty| spell(project, id, ty)),
            runnable: blockers.is_empty(),
            blockers,
            variables: pou.variables.iter().map(variable).collect(),
        }
    }
}

/// A named type keeps its name, whether or not the project defines it.
fn spell(project: &Project, scope: PouId, ty: &TypeSpec) -> String {
    let resolved = || project.resolve_type(Some(scope), ty).ty;
    match &ty.kind {
        TypeKind::Elementary(elementary) => elementary.to_string(),
        TypeKind::Named(name) => name.to_string(),
        TypeKind::Pointer(target) => format!("POINTER TO {}", spell(project, scope, target)),
        TypeKind::Reference(target) => format!("REFERENCE TO {}", spell(project, scope, target)),
        TypeKind::Array { dimensions, element } => {
            let of_bools =
                TypeSpec { kind: TypeKind::Elementary(crate::iec::Elementary::Bool), span: ty.span };
            let shape = TypeKind::Array { dimensions: dimensions.clone(), element: Box::new(of_bools) };
            let bounds = match project.resolve_type(Some(scope), &TypeSpec { kind: shape, span: ty.span }).ty
            {
                project::Type::Array(array) => {
                    itertools::join(array.dimensions.iter().map(|(low, high)| format!("{low}..{high}")), ", ")
                }
                _ => "*".to_owned(),
            };
            format!("ARRAY[{bounds}] OF {}", spell(project, scope, element))
        }
        TypeKind::Union(_) => "UNION".to_owned(),
        _ => project.type_name(&resolved()),
    }
}
