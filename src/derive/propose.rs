//! Proposes `[declare]` entries for the variables that an export leaves out, leaves untyped or mistypes.
//!
//! A variable gets the type of what it is wired, assigned or compared to; of several integer types, the
//! widest. A declared one is retyped only in a POU that cannot run, if all its pins are of another kind, such
//! as an INT at `TON.PT`.
//!
//! Invariant: a proposal is only ever text in a model that the user sees. No other command applies one unasked.

use itertools::Itertools;

use super::wiring::{self, Evidence, Finding, Subject};
use super::{declare, stub};
use crate::compile::{Request, compile};
use crate::diagnostic::{Code, Diagnostic};
use crate::model::{Declaration, Placed, Program, Site};
use crate::project::{PouId, Project, Type};

/// One declaration can bring in more logic, or the pins of an instance, and so allow others.
const MAX_ROUNDS: usize = 8;

/// Adds to the declarations of `stated`, and says what it added and what it could not decide.
pub fn declarations(
    project: &mut Project,
    pou: PouId,
    stated: &mut Program,
) -> Result<Vec<Diagnostic>, Vec<Diagnostic>> {
    stub::open(project, pou, &stated.stubs)?;
    let mut notices = declare::apply(project, pou, &stated.declarations)?;
    let (mut untyped, mut conflicts) = (Vec::new(), Vec::new());
    for _ in 0..MAX_ROUNDS {
        let wiring = wiring::survey(project, pou);
        let known = stated.declarations.len();
        if !wiring.mistyped.is_empty() && is_refused(project, pou) {
            for (subject, (ty, span)) in &wiring.mistyped {
                if let Some(Declaration { name, ty }) = add(project, pou, stated, subject, ty, &mut notices) {
                    let message = format!("`{}` does not fit the pins that it is wired to", name.value);
                    notices.push(
                        Diagnostic::warning(Code::ProposedType, message)
                            .primary(*span, format!("so the model declares it as {}", ty.value))
                            .help("check it under `[declare]`; if the program is at fault, take it out"),
                    );
                }
            }
        }
        // A wrong type must be out of the way before it counts as evidence.
        if stated.declarations.len() == known {
            conflicts.clear();
            for found in &wiring.untyped {
                match (&found.finding, path(project, pou, &found.subject)) {
                    (Finding::Agreed((ty, _)), _) => {
                        let added = add(project, pou, stated, &found.subject, ty, &mut notices);
                        untyped.extend(added.map(|added| (added.name.value, found.first_use)));
                    }
                    (Finding::Numbers(both) | Finding::Conflict(both), Some(path)) => {
                        conflicts.push(conflict(project, &path, both));
                    }
                    _ => {}
                }
            }
        }
        if stated.declarations.len() == known {
            break;
        }
    }
    if let Some((_, first_use)) = untyped.first() {
        let names = untyped.iter().map(|(name, _)| format!("`{name}`")).join(", ");
        let message = format!("the model takes types from the wiring, where the program gives none: {names}");
        notices.push(
            Diagnostic::note(Code::ProposedType, message).at(*first_use).help("check them under `[declare]`"),
        );
    }
    notices.append(&mut conflicts);
    Ok(notices)
}

/// A program that runs as it is keeps its types.
fn is_refused(project: &Project, pou: PouId) -> bool {
    compile(project, pou, &Request::default()).is_err()
}

/// Declares it, unless the user has, or its type has no name.
fn add(
    project: &mut Project,
    pou: PouId,
    stated: &mut Program,
    subject: &Subject,
    ty: &Type,
    notices: &mut Vec<Diagnostic>,
) -> Option<Declaration> {
    let name = path(project, pou, subject)?;
    if stated.declarations.iter().any(|known| known.name.value.eq_ignore_ascii_case(&name)) {
        return None;
    }
    let declaration = Declaration {
        name: Placed::new(name, Site(None)),
        ty: Placed::new(project.type_name(ty), Site(None)),
    };
    notices.extend(declare::apply(project, pou, std::slice::from_ref(&declaration)).ok()?);
    stated.declarations.push(declaration.clone());
    Some(declaration)
}

/// As `[declare]` names it. The pins of stubs are typed anew by every command.
fn path(project: &Project, top: PouId, subject: &Subject) -> Option<String> {
    Some(match *subject {
        Subject::Undeclared(ref path) => path.to_string(),
        Subject::Variable(pou, index) if pou == top => project[pou].variables[index].name.to_string(),
        Subject::Variable(pou, index) => {
            format!("{}.{}", project[pou].name, project[pou].variables[index].name)
        }
        Subject::Global(id) => match &project[id].list {
            Some(list) => format!("{list}.{}", project[id].variable.name),
            None => project[id].variable.name.to_string(),
        },
        Subject::Pin(..) => return None,
    })
}

pub fn conflict(project: &Project, path: &str, [one, other]: &[Evidence; 2]) -> Diagnostic {
    Diagnostic::warning(Code::UnknownType, format!("the wiring gives `{path}` two types"))
        .primary(one.1, format!("{} here", project.type_name(&one.0)))
        .secondary(other.1, format!("{} here", project.type_name(&other.0)))
        .help(format!("give its type in the model, as `\"{path}\" = \"TYPE\"` under `[declare]`"))
}
