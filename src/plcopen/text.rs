//! ST and IL inside XML: bodies, conditions, and the expressions in boxes and attributes.

use super::attributes::{bad_value, missing, unknown, word};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::iec::Literal;
use crate::st;
use crate::syntax::{
    Action, AssignMode, Body, Condition, Excerpt, Expr, ExprKind, Ident, Instruction, InstructionKind,
    Language, Logic, Name, Qualifier, Statement, StatementKind,
};
use crate::xml::Node;

/// What CODESYS shows where the user has yet to enter a name.
pub const PLACEHOLDER: &str = "???";

/// What a body is for. A condition may be a bare expression.
#[derive(Clone, Copy)]
pub enum Role<'a> {
    Logic,
    /// The condition of the transition of this name.
    Condition(&'a Ident),
}

/// `node` holds the text. Any language but IL is read as ST.
pub fn body(node: Node, language: Language, role: Role) -> Body {
    let text = match code(node) {
        Ok(text) => text,
        Err(problem) => return unreadable(Some(language), node.span(), problem),
    };
    let logic = match (language, role) {
        (Language::Il, Role::Logic) => st::parse_instructions(&text).map(Logic::Instructions),
        (Language::Il, Role::Condition(name)) => {
            st::parse_instructions(&text).map(|lines| Logic::Instructions(storing(lines, name)))
        }
        (_, Role::Logic) => st::parse_statements(&text).map(Logic::Statements),
        (_, Role::Condition(name)) => assigning(&text, name).map(Logic::Statements),
    };
    let logic = logic.unwrap_or_else(Logic::Unreadable);
    Body { name: None, language: Some(language), logic, text: Some(text), span: node.span() }
}

/// The text of an element that must hold nothing else.
pub fn code(node: Node) -> Result<Excerpt, Diagnostic> {
    node.foreign_markup().map_or_else(|| Ok(node.text()), |markup| Err(unknown(markup)))
}

pub fn unreadable(language: Option<Language>, span: Span, problem: Diagnostic) -> Body {
    Body { name: None, language, logic: Logic::Unreadable(vec![problem]), text: None, span }
}

fn assigning(text: &Excerpt, name: &Ident) -> Result<Vec<Statement>, Vec<Diagnostic>> {
    let value = match (st::parse_statements(text), st::parse_condition(text)) {
        (Ok(statements), _) if statements.iter().any(|one| !is_bare_value(one)) => return Ok(statements),
        (_, Ok(value)) => value,
        (Err(problems), Err(_)) if text.text().contains(';') => return Err(problems),
        (_, Err(problem)) => return Err(vec![problem]),
    };
    let blank = text.text().len() - text.text().trim_start().len();
    let line = 1 + text.text()[..blank].matches('\n').count() as u32;
    let span = value.span;
    let kind = StatementKind::Assign { target: variable(name), mode: AssignMode::Value, value };
    Ok(vec![Statement { kind, span, line }])
}

fn is_bare_value(statement: &Statement) -> bool {
    matches!(statement.kind, StatementKind::Evaluate(_) | StatementKind::Call(_))
}

/// IL may leave a condition as its current result.
fn storing(mut lines: Vec<Instruction>, name: &Ident) -> Vec<Instruction> {
    let target = variable(name);
    let stores = |line: &Instruction| matches!(&line.kind, InstructionKind::Store { target: to, .. } if to.kind == target.kind);
    if let Some(&Instruction { span, line, .. }) = lines.last()
        && !lines.iter().any(stores)
    {
        lines.push(Instruction { kind: InstructionKind::Store { target, negated: false }, span, line });
    }
    lines
}

/// The condition that a body written at a transition stands for.
pub fn inline_condition(mut body: Body, name: Option<Name>) -> Condition {
    let text = body.text.as_ref().filter(|_| body.language == Some(Language::St));
    if let Some(Ok(value)) = text.map(st::parse_condition) {
        return Condition::Expression(value);
    }
    body.name = name;
    Condition::Inline(Box::new(body))
}

/// A plain name may be one of the POU's transitions.
pub fn named_condition(value: Expr) -> Condition {
    match value.kind {
        ExprKind::Name(name) => Condition::Named(Ident::new(name, value.span)),
        _ => Condition::Expression(value),
    }
}

pub fn inline_action(body: Body) -> Action {
    Action::Inline(Box::new(body))
}

pub fn qualifier(node: Node) -> Result<Qualifier, Diagnostic> {
    Qualifier::parse(&node.attribute("qualifier").unwrap_or_default())
        .ok_or_else(|| bad_value(node, "qualifier", "N, R, S, L, D, P, P0, P1, SD, DS or SL"))
}

/// An action's duration, which some files give without its `T#`.
pub fn duration(node: Node) -> Result<Option<Expr>, Diagnostic> {
    match word(node, "duration").map(|text| Literal::parse(&format!("T#{text}"))) {
        Some(Ok(literal)) => {
            Ok(Some(Expr { kind: ExprKind::Literal(literal), span: node.attribute_span("duration") }))
        }
        _ => attribute_expression(node, "duration"),
    }
}

pub fn variable(name: &Ident) -> Expr {
    Expr { kind: ExprKind::Name(name.name.clone()), span: name.span }
}

/// `None` for blank text.
pub fn expression(text: &Excerpt) -> Result<Option<Expr>, Diagnostic> {
    match text.text().trim() {
        "" => Ok(None),
        PLACEHOLDER => {
            Err(Diagnostic::error(Code::BadElement, "a name is still the editor's placeholder `???`")
                .at(text.span(0..text.text().len()))
                .help("enter the name in your editor, then export again"))
        }
        _ => st::parse_expression(text).map(Some),
    }
}

pub fn attribute_expression(node: Node, attribute: &str) -> Result<Option<Expr>, Diagnostic> {
    node.attribute_excerpt(attribute).map_or(Ok(None), |text| expression(&text))
}

pub fn required_expression(node: Node, attribute: &str) -> Result<Expr, Diagnostic> {
    attribute_expression(node, attribute)?.ok_or_else(|| missing(node, attribute))
}

/// One problem that stands for those of a piece of text.
pub fn first_problem(problems: Vec<Diagnostic>, node: Node) -> Diagnostic {
    problems.into_iter().next().unwrap_or_else(|| missing(node, "readable text"))
}
