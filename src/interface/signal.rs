//! Describes a variable, or a part of one, as a signal with its path.

use itertools::Itertools;

use super::scope::{Context, Scope, fixed_index, lineage};
use super::usage::{Root, Step};
use super::{Interface, Reason, Signal};
use crate::diagnostic::Span;
use crate::iec::Elementary;
use crate::project::{Declared, GlobalId, PouId, Project, Type};
use crate::st;
use crate::syntax::{Excerpt, Expr, ExprKind, Ident, Name, Section, Variable};

impl Interface {
    /// The variable that a path names, unless it is a constant. It may be an instance. Its path is spelt as
    /// those of the inputs and outputs are.
    pub fn find(&self, project: &Project, path: &str) -> Option<Signal> {
        let (top, pou) = (self.pou, &project[self.pou]);
        if pou.name.name.is(path) && pou.result.is_some() {
            return result(project, top);
        }
        let expr = st::parse_expression(&Excerpt::new(pou.name.span.file, 0, path)).ok()?;
        if let Some(steps) = steps_from(&pou.name.name, &expr).filter(|_| pou.result.is_some()) {
            return part(project, &result(project, top)?, &steps);
        }
        let place =
            Scope::new(project, top).resolve(Context { pou: top, method: None }, &expr).exact_place()?;
        let (path, variable, declared) = match place.root {
            Root::Global(id) => (
                global_path(project, top, id, self.qualified.get(&id).copied().unwrap_or(place.qualified)),
                &project[id].variable,
                project.declared_global(id),
            ),
            Root::Variable(owner, index) => {
                let variable = &project[owner].variables[index];
                let is_own = lineage(project, top).contains(&owner);
                let path = if is_own {
                    variable.name.to_string()
                } else {
                    format!("{}.{}", project[owner].name, variable.name)
                };
                (path, variable, project.declared(Some(owner), variable))
            }
            Root::Address(address) => {
                return Some(Signal { reason: Reason::Chosen, ..bare_address(&address, pou.name.span) });
            }
            Root::Undeclared(..) => return None,
        };
        part(project, &signal(path, variable, declared, Reason::Chosen), &place.steps)
            .filter(|_| !variable.constant)
    }
}

/// The fields and fixed indices of a path that starts at `root`.
fn steps_from(root: &Name, path: &Expr) -> Option<Vec<Step>> {
    let (outer, step) = match &path.kind {
        ExprKind::Name(name) => return (name == root).then(Vec::new),
        ExprKind::Member(outer, member) => (outer, Step::Member(member.name.clone())),
        ExprKind::Index(outer, indices) => {
            (outer, Step::Index(indices.iter().map(fixed_index).collect::<Option<_>>()?))
        }
        _ => return None,
    };
    let mut steps = steps_from(root, outer)?;
    steps.push(step);
    Some(steps)
}

pub fn result(project: &Project, function: PouId) -> Option<Signal> {
    let pou = &project[function];
    let declared = project.resolve_type(Some(function), pou.result.as_ref()?);
    Some(Signal {
        path: pou.name.to_string(),
        name: pou.name.clone(),
        declared,
        comment: None,
        reason: Reason::Result,
    })
}

pub fn signal(path: String, variable: &Variable, declared: Declared, reason: Reason) -> Signal {
    Signal { path, name: variable.name.clone(), declared, comment: variable.comment.clone(), reason }
}

pub fn bare_address(address: &Name, first_use: Span) -> Signal {
    let ty = match address.as_str().as_bytes().get(2) {
        Some(b'B') => Elementary::Byte,
        Some(b'W') => Elementary::Word,
        Some(b'D') => Elementary::Dword,
        Some(b'L') => Elementary::Lword,
        _ => Elementary::Bool,
    };
    Signal {
        path: address.to_string(),
        name: Ident::new(address.clone(), first_use),
        declared: Type::Scalar(ty.into()).into(),
        comment: None,
        reason: Reason::Shared,
    }
}

/// As the code names it, but never by a name that stands for something else in the POU.
pub fn global_path(project: &Project, top: PouId, id: GlobalId, qualified: bool) -> String {
    let (global, pou) = (&project[id], &project[top]);
    let name = &global.variable.name;
    let from_top = Ident::new(name.name.clone(), pou.name.span);
    let is_plain = || {
        pou.variable(&name.name).is_none_or(|own| own.section == Section::External)
            && project.find_global(None, &from_top) == Ok(Some(id))
    };
    match &global.list {
        Some(list) if (qualified && !global.is_of_stub()) || !is_plain() => format!("{list}.{name}"),
        _ => name.to_string(),
    }
}

pub fn part(project: &Project, whole: &Signal, steps: &[Step]) -> Option<Signal> {
    let mut part = whole.clone();
    for step in steps {
        match (step, &part.declared.ty.clone()) {
            (Step::Index(indices), Type::Array(array)) => {
                part.declared = part.declared.element(array, array.position(indices)?);
                part.path += &path("", std::slice::from_ref(step));
            }
            (Step::Member(name), holder) => {
                (part.name, part.comment) = match holder {
                    Type::Struct(structure) => {
                        (structure.fields.iter().find(|field| field.name.name == *name))
                            .map(|field| (field.name.clone(), field.comment.clone()))?
                    }
                    Type::Instance(pou) => {
                        project.variable(*pou, name).map(|one| (one.name.clone(), one.comment.clone()))?
                    }
                    _ => return None,
                };
                part.declared = project.member(&part.declared, name)?;
                part.path = format!("{}.{}", part.path, part.name);
            }
            (Step::Index(_), _) => return None,
        }
    }
    Some(part)
}

pub fn path(root: &str, steps: &[Step]) -> String {
    steps.iter().fold(root.to_owned(), |path, step| match step {
        Step::Member(name) => format!("{path}.{name}"),
        Step::Index(indices) => format!("{path}[{}]", indices.iter().join(",")),
    })
}
