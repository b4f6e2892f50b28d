//! Adds the variables that the user's model declares, and gives others the types that it states.

use crate::diagnostic::{Code, Diagnostic, Span};
use crate::model::{Declaration, Placed};
use crate::project::{Initial, Origin, PouId, Project, Type};
use crate::st;
use crate::syntax::{Excerpt, Expr, ExprKind, Ident, Name, Section, TypeSpec, Variable};

/// Gives a warning for each initial value that is lost.
pub fn apply(
    project: &mut Project,
    pou: PouId,
    declarations: &[Declaration],
) -> Result<Vec<Diagnostic>, Vec<Diagnostic>> {
    let mut lost = Vec::new();
    let errors: Vec<_> =
        declarations.iter().filter_map(|one| declare(project, pou, one, &mut lost).err()).collect();
    if errors.is_empty() { Ok(lost) } else { Err(errors) }
}

fn declare(
    project: &mut Project,
    pou: PouId,
    declaration: &Declaration,
    lost: &mut Vec<Diagnostic>,
) -> Result<(), Diagnostic> {
    let home = project[pou].name.span;
    let ty = type_of(project, pou, &excerpt(&declaration.ty, home))?;
    let path = st::parse_expression(&excerpt(&declaration.name, home)).ok();
    if let Some(ExprKind::Member(of, name)) = path.as_ref().map(|path| &path.kind)
        && let Some(owner) = pou_named(project, pou, of)?
    {
        let variable = match project[owner].variable(&name.name) {
            Some(known) => retyped(project, Some(owner), known, ty, lost),
            None => Variable::new(name.clone(), Section::Local, ty),
        };
        project.declare(owner, variable);
        return Ok(());
    }
    let (list, name) = match path.as_ref().map(|path| (&path.kind, path.span)) {
        Some((ExprKind::Name(name), span)) => (None, Ident::new(name.clone(), span)),
        Some((ExprKind::Member(of, name), _))
            if let ExprKind::Name(list) = &of.kind
                && !is_variable(project, pou, list) =>
        {
            (Some(list.clone()), name.clone())
        }
        _ => {
            let message = format!("`{}` cannot be declared in a model", declaration.name.value);
            let help = "name a whole variable; put new types in a `.st` file, and add it with --lib";
            return Err(declaration.name.site.mark(Diagnostic::error(Code::BadModel, message).help(help)));
        }
    };
    let own = project[pou].variable(&name.name).filter(|_| list.is_none()).cloned();
    if own.as_ref().is_none_or(|own| own.section == Section::External) {
        // A global is looked up from the POU's file, as the POU's own code would.
        match project.find_global(list.as_ref(), &Ident::new(name.name.clone(), home))? {
            Some(global) => {
                let variable = retyped(project, None, &project[global].variable, ty.clone(), lost);
                project.replace_global(global, variable);
            }
            // As a global, it is an input or an output by how the logic uses it, in the callees too.
            None if own.is_none() => {
                project.add_global(list, Variable::new(name, Section::Global, ty.clone()))
            }
            None => {}
        }
    }
    if let Some(own) = own {
        project.declare(pou, retyped(project, Some(pou), &own, ty, lost));
    }
    Ok(())
}

/// It keeps its initial value, unless only the old type could hold that.
fn retyped(
    project: &Project,
    scope: Option<PouId>,
    old: &Variable,
    ty: TypeSpec,
    lost: &mut Vec<Diagnostic>,
) -> Variable {
    // Declarations are resolved once for each name and place, so this one needs a name of its own.
    let trial = Variable { name: Ident::new(format!("{}'", old.name), old.name.span), ty, ..old.clone() };
    let is_invalid = |variable| matches!(project.declared(scope, variable).initial, Initial::Invalid(_));
    let fits = !is_invalid(&trial) || is_invalid(old);
    if !fits {
        let message =
            format!("the initial value of `{}` does not fit the type that the model declares", old.name);
        let help = "it starts from the default of that type; to give it a value, drive it as an input";
        lost.push(Diagnostic::warning(Code::Overridden, message).at(old.name.span).help(help));
    }
    Variable { name: old.name.clone(), initial: trial.initial.filter(|_| fits), ..trial }
}

/// The POU before the dot of `Block.variable`. Standard blocks cannot be changed.
fn pou_named(project: &Project, top: PouId, expr: &Expr) -> Result<Option<PouId>, Diagnostic> {
    let is_free = |name: &Name| !is_variable(project, top, name) && !project.is_global_list(name);
    let Some(name) = expr.dotted_name().filter(|name| is_free(&name.name)) else { return Ok(None) };
    let found = project.find_pou(&Ident::new(name.name, project[top].name.span))?;
    Ok(found.filter(|&pou| project.origin(pou) != Origin::Standard))
}

fn is_variable(project: &Project, pou: PouId, name: &Name) -> bool {
    project[pou].variable(name).is_some()
        || project.find_global(None, &Ident::new(name.clone(), project[pou].name.span)) != Ok(None)
}

fn excerpt(text: &Placed<String>, fallback: Span) -> Excerpt {
    let span = text.site.0.unwrap_or(fallback);
    Excerpt::new(span.file, span.start as usize, &text.value)
}

fn type_of(project: &Project, pou: PouId, text: &Excerpt) -> Result<TypeSpec, Diagnostic> {
    let spec = st::parse_type(text)?;
    let mut ty = &project.resolve_type(Some(pou), &spec).ty;
    while let Type::Array(array) = ty {
        ty = &array.element.ty;
    }
    match ty {
        Type::Unusable(problem) => Err(problem.clone()),
        _ => Ok(spec),
    }
}
