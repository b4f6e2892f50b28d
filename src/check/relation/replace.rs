//! Puts the user's replacement in the place of a constant, a literal, a pin's value or the type of a block.

use itertools::Itertools;

use crate::diagnostic::{Code, Diagnostic};
use crate::harness::Subject;
use crate::interface;
use crate::model::{Placed, Relation};
use crate::mutate::site::{self, Site};
use crate::project::{PouId, Project, Type};
use crate::st;
use crate::syntax::{
    Argument, Call, ElementKind, Excerpt, Expr, ExprKind, Ident, Initializer, Input, InstructionKind, Name,
    Pou, StatementKind, TypeKind, UnaryOp,
};

const HELP: &str = "name a constant, a literal such as \"T#5s\", a pin such as \"Delay.PT\", an instance, or a type of block";

/// What uses a block or a function.
enum Use<'a> {
    Call(&'a mut Call),
    Block(&'a mut crate::syntax::Block),
    /// A function of IL, whose first argument is the current result.
    Function(&'a mut Ident),
}

/// The project of the second run.
pub fn apply(subject: &Subject, relation: &Relation) -> Result<Project, Diagnostic> {
    let mut project = subject.project.clone();
    let mut pous =
        [subject.pou].into_iter().chain(interface::reached(&project, subject.pou)).unique().collect_vec();
    if let Some(within) = &relation.within {
        let error =
            Diagnostic::error(Code::UnknownPou, format!("`{}` is no part of this program", within.value));
        let error = error.help("`plctest inspect` lists the POUs");
        let error = error.suggest(&within.value, pous.iter().map(|&pou| project[pou].name.name.as_str()));
        pous.retain(|&pou| project[pou].name.name.is(&within.value));
        pous.first().ok_or_else(|| within.site.mark(error))?;
    }
    for [old, new] in &relation.replace {
        let (part, replacement) = (parse(old, subject)?, parse(new, subject)?);
        let mut count = global(&mut project, &part, &replacement);
        for &id in &pous {
            let mut pou = project[id].clone();
            count += replace(&project, id, &mut pou, &part, &replacement)?;
            project.replace(id, pou);
        }
        let is_input = subject.inputs.iter().any(|input| input.eq_ignore_ascii_case(&old.value));
        if count == 0 || is_input {
            let names = pous.iter().flat_map(|&pou| &project[pou].variables).map(|it| it.name.name.as_str());
            let error = match is_input {
                true => Diagnostic::error(
                    Code::BadRequirement,
                    format!("`{}` is an input, which the tests set", old.value),
                )
                .help("change an input with `vary`, `raise` or `swap`"),
                false => Diagnostic::error(
                    Code::UnknownName,
                    format!("the program has no `{}` to replace", old.value),
                )
                .help(HELP)
                .suggest(&old.value, names),
            };
            return Err(old.site.mark(error));
        }
    }
    Ok(project)
}

fn parse(text: &Placed<String>, subject: &Subject) -> Result<Expr, Diagnostic> {
    let span = text.site.0.unwrap_or(subject.project[subject.pou].name.span);
    // `AND` and `MOD` are blocks too, though they are no expressions.
    let is_word = text.value.chars().all(|c| c.is_ascii_alphabetic()) && !text.value.is_empty();
    let word = Expr { kind: ExprKind::Name(text.value.as_str().into()), span };
    st::parse_expression(&Excerpt::new(span.file, span.start as usize, &text.value))
        .or_else(|error| is_word.then_some(word).ok_or(error))
}

fn global(project: &mut Project, part: &Expr, replacement: &Expr) -> usize {
    let ExprKind::Name(name) = &part.kind else { return 0 };
    let named = project.globals().filter(|&global| project[global].variable.name.name == *name).collect_vec();
    for &global in &named {
        let mut variable = project[global].variable.clone();
        variable.initial = Some(Initializer::Value(replacement.clone()));
        project.replace_global(global, variable);
    }
    named.len()
}

/// Gives the number of places that it has changed.
fn replace(
    project: &Project,
    id: PouId,
    pou: &mut Pou,
    part: &Expr,
    replacement: &Expr,
) -> Result<usize, Diagnostic> {
    let is_literal = |expr: &Expr| matches!(expr.kind, ExprKind::Literal(_));
    Ok(match &part.kind {
        ExprKind::Member(instance, pin) => pins(pou, &instance.to_string(), &pin.name, replacement),
        ExprKind::Name(name) => {
            let is_instance =
                |it: &crate::syntax::Variable| matches!(project.declared(Some(id), it).ty, Type::Instance(_));
            match pou.variables.iter_mut().find(|it| it.name.name == *name && !is_instance(it)) {
                Some(variable) => {
                    variable.initial = Some(Initializer::Value(replacement.clone()));
                    1
                }
                None => blocks(pou, name, replacement)?,
            }
        }
        ExprKind::Literal(_) => literals(pou, part, replacement),
        ExprKind::Unary(UnaryOp::Neg, inner) if is_literal(inner) => literals(pou, part, replacement),
        _ => 0,
    })
}

fn literals(pou: &mut Pou, literal: &Expr, replacement: &Expr) -> usize {
    let (wanted, mut count) = (literal.to_string(), 0);
    site::visit(pou, &mut |site, _| {
        // What was put in is not searched again.
        if let Site::Expr(expr, _) = site
            && expr.span.file != replacement.span.file
            && matches!(expr.kind, ExprKind::Literal(_) | ExprKind::Unary(UnaryOp::Neg, _))
            && expr.to_string() == wanted
        {
            expr.clone_from(replacement);
            count += 1;
        }
    });
    count
}

fn each_use(pou: &mut Pou, mut visit: impl FnMut(Use<'_>)) {
    site::visit(pou, &mut |site, _| match site {
        Site::Expr(Expr { kind: ExprKind::Call(call), .. }, _) => visit(Use::Call(call)),
        Site::Expr(..) => {}
        Site::Statement(statement) => {
            if let StatementKind::Call(call) = &mut statement.kind {
                visit(Use::Call(call));
            }
        }
        Site::Instruction(line) => match &mut line.kind {
            InstructionKind::Call { call, .. } | InstructionKind::FormalFunction(call) => {
                visit(Use::Call(call))
            }
            InstructionKind::Function { name, .. } => visit(Use::Function(name)),
            _ => {}
        },
        Site::Diagram(diagram) => {
            for element in &mut diagram.elements {
                if let ElementKind::Block(block) = &mut element.kind {
                    visit(Use::Block(block));
                }
            }
        }
    });
}

fn pins(pou: &mut Pou, instance: &str, wanted: &Name, replacement: &Expr) -> usize {
    let (is_meant, mut count) = (|it: &Expr| it.to_string().eq_ignore_ascii_case(instance), 0);
    each_use(pou, |used| match used {
        Use::Call(call) if is_meant(&call.callee) => {
            for argument in &mut call.arguments {
                if let Argument::Input { pin, value } = argument
                    && pin.name == *wanted
                {
                    value.clone_from(replacement);
                    count += 1;
                }
            }
        }
        Use::Block(block) if block.instance.as_ref().is_some_and(is_meant) => {
            for pin in block.inputs.iter_mut().filter(|pin| pin.name.name == *wanted) {
                pin.input = Input { value: Some(replacement.clone()), ..Input::default() };
                count += 1;
            }
        }
        _ => {}
    });
    count
}

/// `old` is one instance, or the type of any number of them, or a function.
fn blocks(pou: &mut Pou, old: &Name, replacement: &Expr) -> Result<usize, Diagnostic> {
    let (new, mut count) = (Ident::new(replacement.to_string(), replacement.span), 0);
    for variable in &mut pou.variables {
        if variable.name.name == *old || variable.ty.kind == TypeKind::Named(old.clone()) {
            variable.ty = crate::syntax::TypeSpec { kind: TypeKind::Named(new.name.clone()), span: new.span };
            count += 1;
        }
    }
    let (is_instance, is_old) =
        (pou.variable(old).is_some(), |it: &Expr| it.kind == ExprKind::Name(old.clone()));
    each_use(pou, |used| {
        match used {
            Use::Call(call) if !is_instance && is_old(&call.callee) => call.callee.clone_from(replacement),
            Use::Block(block)
                if block.type_name.name == *old || block.instance.as_ref().is_some_and(is_old) =>
            {
                block.type_name.clone_from(&new);
            }
            Use::Function(name) if name.name == *old => name.clone_from(&new),
            _ => return,
        }
        count += 1;
    });
    if count > 0 && !matches!(replacement.kind, ExprKind::Name(_) | ExprKind::Member(..)) {
        let error = Diagnostic::error(
            Code::BadRequirement,
            format!("`{old}` is a block, so another must take its place"),
        );
        return Err(error.at(replacement.span).help("name a type of block, such as \"TP\""));
    }
    Ok(count)
}
