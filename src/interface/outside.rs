//! What can change the inner state of a POU between its scans, though it is neither an input nor an output.

use super::bodies::survey;
use super::scope::variables;
use super::signal::signal;
use super::usage::{Root, Usage};
use super::{Reason, Signal, is_instance};
use crate::project::{PouId, Project};
use crate::syntax::{Expr, ExprKind, Node, PouKind, Section, Variable};

/// The POU's own variables at `%M`, where an HMI or any other POU can write them.
pub fn flags(project: &Project, pou: PouId) -> Vec<Signal> {
    let located = variables(project, pou).filter(|(_, _, variable)| {
        !variable.constant && variable.address.as_ref().is_some_and(|at| at.as_str().starts_with("%M"))
    });
    let flag = |(owner, _, variable): (PouId, usize, &Variable)| {
        let declared = project.declared(Some(owner), variable);
        signal(variable.name.to_string(), variable, declared, Reason::Shared)
    };
    located.map(flag).collect()
}

/// Tells the globals that a POU other than this one and its callees may write. Of a caller it is only known that
/// it names them, since its outputs take in those of this POU.
pub fn written_elsewhere(project: &Project, pou: PouId) -> impl Fn(&Signal) -> bool {
    let (own, mut declarations, mut names) = (survey(project, pou).reached, Vec::new(), Vec::new());
    for other in project.pous().filter(|id| !own.contains(id)) {
        if survey(project, other).reached.contains(&pou) {
            project[other].walk(&mut |node| match node {
                Node::Expr(Expr { kind: ExprKind::Name(name), .. }) => names.push(name.clone()),
                Node::Expr(Expr { kind: ExprKind::Member(_, member), .. }) => names.push(member.name.clone()),
                _ => {}
            });
        } else {
            declarations.extend(super::of(project, other).outputs.iter().map(|output| output.name.span));
        }
    }
    move |signal| declarations.contains(&signal.name.span) || names.contains(&signal.name.name)
}

/// The other programs that write a variable of this one, or that change a global instance or a program that it runs.
pub fn meddlers(project: &Project, pou: PouId) -> Vec<PouId> {
    let own = survey(project, pou);
    let runs_globally = |root: &Root| {
        matches!(*root, Root::Global(id) if is_instance(&project.declared_global(id).ty))
            && own.usages.get(root).is_some_and(Usage::is_changed)
    };
    let is_program = |id: PouId| project[id].kind == PouKind::Program;
    if !is_program(pou) && own.programs.is_empty() && !own.usages.keys().any(runs_globally) {
        return Vec::new();
    }
    let meddles = |&other: &PouId| {
        let theirs = survey(project, other);
        // All that this POU does is in the survey of its caller too.
        let is_caller = theirs.reached.contains(&pou);
        let changes_state = |(root, usage): (&Root, &Usage)| match *root {
            Root::Variable(owner, index) if owner == pou => {
                let section = project[owner].variables[index].section;
                usage.written_qualified && !matches!(section, Section::Input | Section::InOut)
            }
            _ if is_caller => false,
            Root::Variable(owner, _) => own.programs.contains(&owner) && usage.is_changed(),
            _ => runs_globally(root) && usage.is_changed(),
        };
        theirs.usages.iter().any(changes_state)
    };
    project
        .pous()
        .filter(|&id| is_program(id) && id != pou && !own.reached.contains(&id))
        .filter(meddles)
        .collect()
}
