//! Puts stubs in the place of blocks and functions. A stub does nothing, and a test drives its outputs.
//!
//! A stub is an ordinary POU. That of a function block is empty, so each instance's outputs keep what the test
//! writes. That of a function returns the fields of a global that has the function's name.

use itertools::Itertools;

use super::propose::conflict;
use super::wiring::{self, Finding, RESULT, Subject, Uses, Wiring, unnamed_pin};
use crate::compile::library::Function;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::iec::Elementary;
use crate::interface;
use crate::model::Placed;
use crate::project::{Origin, PouId, Project, STUB_LIST, Type};
use crate::st;
use crate::syntax::{
    AssignMode, Body, Excerpt, Expr, ExprKind, Ident, Language, Logic, Name, Pou, PouKind, Section,
    Statement, StatementKind, TypeKind, TypeSpec, Variable,
};

/// Gives each name a stub. One that has no declaration stays open, with no pins, until [`close`].
pub fn open(
    project: &mut Project,
    top: PouId,
    names: &[Placed<String>],
) -> Result<Vec<PouId>, Vec<Diagnostic>> {
    let opened =
        names.iter().map(|name| open_one(project, top, &name.value).map_err(|it| name.site.mark(it)));
    let (stubs, errors): (Vec<_>, Vec<_>) = opened.partition_result();
    if errors.is_empty() { Ok(stubs) } else { Err(errors) }
}

fn open_one(project: &mut Project, top: PouId, text: &str) -> Result<PouId, Diagnostic> {
    let home = project[top].name.span;
    let refuse = |why: &str| Diagnostic::error(Code::BadOption, format!("`{text}` cannot be stubbed: {why}"));
    let parsed = st::parse_expression(&Excerpt::new(home.file, 0, text)).ok().and_then(|it| it.dotted_name());
    let name =
        Ident::new(parsed.ok_or_else(|| refuse("it is not the name of a block or function"))?.name, home);
    let standard = || {
        refuse("it is part of the standard library")
            .help("it needs no stub; if a call of it cannot run, stub the POU that holds that call")
    };
    match project.find_pou(&name)? {
        Some(pou) if pou == top => Err(refuse("it is the POU under test")),
        Some(pou) if project.origin(pou) == Origin::Standard => Err(standard()),
        Some(pou) if project.origin(pou) == Origin::Stub => Ok(pou),
        Some(pou) if project[pou].kind == PouKind::Interface => Err(refuse("it is an interface")),
        Some(pou) => {
            project.put_stub(pou, emptied(project, pou));
            Ok(pou)
        }
        None if Function::named(name.name.as_str()).is_some() => Err(standard()),
        None if !matches!(project.resolve_type(Some(top), &named(&name)).ty, Type::Unusable(_)) => {
            Err(refuse("it is a data type"))
        }
        None => Ok(project.add_stub(Pou::new(name, PouKind::FunctionBlock))),
    }
}

fn named(name: &Ident) -> TypeSpec {
    TypeSpec { kind: TypeKind::Named(name.name.clone()), span: name.span }
}

fn body(name: Option<Name>, statements: Vec<Statement>, span: Span) -> Body {
    Body { name, language: Some(Language::St), logic: Logic::Statements(statements), text: None, span }
}

/// The pins of a POU, with the constants that their types may need. Methods that give nothing back stay too.
fn emptied(project: &Project, id: PouId) -> Pou {
    let pins = |variable: &Variable| {
        let is_pin = matches!(variable.section, Section::Input | Section::Output | Section::InOut);
        (is_pin || variable.constant).then(|| Variable { edge: None, address: None, ..variable.clone() })
    };
    let shell = |pou: &Pou| Pou {
        result: pou.result.clone(),
        variables: pou.variables.iter().filter_map(pins).collect(),
        bodies: vec![body(None, Vec::new(), pou.name.span)],
        actions: pou.actions.iter().map(|it| body(it.name.clone(), Vec::new(), it.span)).collect(),
        problems: pou.problems.clone(),
        ..Pou::new(pou.name.clone(), pou.kind)
    };
    let gives_nothing = |method: &&Pou| {
        method.result.is_none() && method.variables.iter().all(|it| it.section != Section::Output)
    };
    Pou {
        variables: interface::variables(project, id).filter_map(|(_, _, variable)| pins(variable)).collect(),
        methods: project[id].methods.iter().filter(gives_nothing).map(shell).collect(),
        ..shell(&project[id])
    }
}

/// Gives open stubs the pins that their calls show, and each function its global.
pub fn close(
    project: &mut Project,
    top: PouId,
    names: &[Placed<String>],
    stubs: &[PouId],
) -> Result<Vec<Diagnostic>, Vec<Diagnostic>> {
    if stubs.is_empty() {
        return Ok(Vec::new());
    }
    let (wiring, reached) = (wiring::survey(project, top), interface::reached(project, top));
    let (mut notices, mut errors) = (Vec::new(), Vec::new());
    for (Placed { value: name, site }, &id) in names.iter().zip(stubs).unique_by(|(_, id)| **id) {
        let unused = || format!("`{name}` is stubbed, but `{}` does not use it", project[top].name);
        let mut stub = project[id].clone();
        match wiring.stubs.get(&id) {
            Some(uses) => stub = from_uses(project, id, uses, &wiring, &mut notices),
            None if reached.contains(&id) => stub.bodies = vec![body(None, Vec::new(), stub.name.span)],
            None if project.is_open_stub(id) => {
                let known = project.pous().map(|pou| project[pou].name.name.as_str());
                let error = Diagnostic::error(Code::UnknownPou, unused())
                    .help("name the type of a block, not its instance");
                errors.push(site.mark(error.suggest(name, known)));
            }
            None => notices.push(site.mark(Diagnostic::warning(Code::IgnoredOption, unused()))),
        }
        notices.extend(stub.variables.iter().filter(|it| it.section == Section::InOut).map(|pin| {
            let message = format!("the stub of `{name}` never changes its VAR_IN_OUT `{}`", pin.name);
            Diagnostic::warning(Code::Stubbed, message)
                .at(pin.name.span)
                .help("drive the variable with `add-inputs` in the model")
        }));
        if stub.kind == PouKind::Function {
            answer_from_global(project, &mut stub);
        }
        project.put_stub(id, stub);
    }
    errors.extend(passing_instances(project, top));
    if errors.is_empty() { Ok(notices) } else { Err(errors) }
}

fn from_uses(
    project: &Project,
    id: PouId,
    uses: &Uses,
    wiring: &Wiring,
    notices: &mut Vec<Diagnostic>,
) -> Pou {
    let open = &project[id];
    let span = uses.first.unwrap_or(open.name.span);
    let kind = if uses.is_function { PouKind::Function } else { PouKind::FunctionBlock };
    let mut stub = Pou::new(Ident::new(open.name.name.clone(), span), kind);
    stub.bodies.push(body(None, Vec::new(), span));

    let in_order = (0..uses.unnamed).map(unnamed_pin).chain(uses.pins.keys().cloned()).unique();
    let mut inferred = Vec::new();
    for name in in_order {
        let Some(&(section, span)) = uses.pins.get(&name) else { continue };
        let (path, subject) = (format!("{}.{name}", stub.name), Subject::Pin(id, name.clone()));
        let finding =
            wiring.untyped.iter().find(|found| found.subject == subject).map(|found| &found.finding);
        // What goes into a stub is dropped, so any type that takes it will do.
        let is_dropped = matches!(section, Section::Input | Section::Local);
        let kind = match (open.variable(&name), finding) {
            (Some(stated), _) => stated.ty.kind.clone(),
            (_, Some(Finding::Agreed((ty, _)))) => {
                let text = project.type_name(ty);
                inferred.extend((section == Section::Output).then(|| format!("`{name} : {text}`")));
                st::parse_type(&Excerpt::new(span.file, span.start as usize, &text))
                    .map_or(TypeKind::Missing, |it| it.kind)
            }
            (_, Some(Finding::Numbers(_) | Finding::Nothing { fraction: true })) if is_dropped => {
                TypeKind::Elementary(Elementary::Lreal)
            }
            (_, Some(Finding::Numbers(both) | Finding::Conflict(both))) => {
                notices.push(conflict(project, &path, both));
                TypeKind::Missing
            }
            _ if is_dropped => TypeKind::Elementary(Elementary::Lint),
            _ => {
                let message = format!("the wiring does not tell the type of `{path}`");
                let help = format!("give it in the model, as `\"{path}\" = \"TYPE\"` under `[declare]`");
                notices.push(Diagnostic::warning(Code::UnknownType, message).at(span).help(help));
                TypeKind::Missing
            }
        };
        let ty = TypeSpec { kind, span };
        match section {
            Section::Output if uses.is_function && name.is(RESULT) => stub.result = Some(ty),
            Section::Local if uses.is_function && name.is(RESULT) => {
                stub.result = Some(TypeSpec { kind: TypeKind::Elementary(Elementary::Bool), span });
            }
            _ => stub.variables.push(Variable::new(Ident::new(name, span), section, ty)),
        }
    }
    if !inferred.is_empty() {
        let message =
            format!("the stub of `{}` takes its outputs from the wiring: {}", stub.name, inferred.join(", "));
        let help = format!(
            "to change a type, write `\"{}.PIN\" = \"TYPE\"` under `[declare]` in the model",
            stub.name
        );
        notices.push(Diagnostic::note(Code::Stubbed, message).at(span).help(help));
    }
    stub
}

/// Makes the body `F := list.F.OUT; pin := list.F.pin; ...`, and adds that global.
fn answer_from_global(project: &mut Project, function: &mut Pou) {
    let span = function.name.span;
    let own = Ident::new(function.name.name.as_str().rsplit('.').next().unwrap_or_default(), span);
    let outputs = function.variables.iter().filter(|it| it.section == Section::Output);
    let result = function.result.clone().map(|ty| {
        let name =
            if outputs.clone().any(|it| it.name.name.is(RESULT)) { own.name.clone() } else { RESULT.into() };
        (function.name.name.clone(), Variable::new(Ident::new(name, ty.span), Section::Local, ty))
    });
    let outputs =
        outputs.map(|it| (it.name.name.clone(), Variable { section: Section::Local, ..it.clone() }));
    let (targets, fields): (Vec<_>, Vec<_>) = result.into_iter().chain(outputs).unzip();

    let name = |name: Name| Expr { kind: ExprKind::Name(name), span };
    let member = |of: Expr, name: &Ident| Expr { kind: ExprKind::Member(Box::new(of), name.clone()), span };
    let assignments = targets.into_iter().zip(&fields).map(|(target, field)| {
        let value = member(member(name(STUB_LIST.into()), &own), &field.name);
        let kind = StatementKind::Assign { target: name(target), mode: AssignMode::Value, value };
        Statement { kind, span, line: 1 }
    });
    function.bodies = vec![body(None, assignments.collect(), span)];
    if !fields.is_empty() {
        let ty = TypeSpec { kind: TypeKind::Struct { extends: None, fields }, span };
        project.add_global(Some(STUB_LIST.into()), Variable::new(own, Section::Global, ty));
    }
}

/// An instance that starts anew in each call forgets what a test writes, and would answer with zeros.
fn passing_instances(project: &Project, top: PouId) -> Vec<Diagnostic> {
    let mut errors = Vec::new();
    for pou in interface::reached(project, top) {
        for unit in std::iter::once(&project[pou]).chain(&project[pou].methods) {
            let is_function = matches!(unit.kind, PouKind::Function | PouKind::Method);
            let passing = unit.variables.iter().filter(|it| match it.section {
                Section::Temp => true,
                Section::Local | Section::Static | Section::Output => is_function,
                _ => false,
            });
            for variable in
                passing.filter(|it| interface::holds_stub_outputs(project, &project.declared(Some(pou), it)))
            {
                let message = format!(
                    "`{}` lasts for one call only, so no test can drive the stub in it",
                    variable.name
                );
                let help =
                    format!("supply the block in ST with --lib, or stub `{}` instead", project[pou].name);
                errors.push(Diagnostic::error(Code::Unsupported, message).at(variable.name.span).help(help));
            }
        }
    }
    errors
}
