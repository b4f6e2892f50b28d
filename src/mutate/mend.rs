//! Edits of a few elements, to be tried as mends. They reach further than the mutants that a score counts.

use std::sync::{Mutex, PoisonError};

use itertools::Itertools;

use super::scope::Scope;
use super::site::{self, Role, Site};
use super::{BREADTH, Change, Edit, Mutant, Operator, STACK_BYTES, of_pou};
use crate::compile::Request;
use crate::harness::Subject;
use crate::iec::{Class, Literal, Value};
use crate::ir::{Element, Locator, Program};
use crate::project::{Origin, Project};
use crate::syntax::{Argument, BinaryOp, Call, Diagram, ElementKind, Expr, ExprKind};

/// How many other variables or wires each is swapped for, at the most.
const FAR_BREADTH: usize = 100;

/// How much likelier an edit is that removes a visible oddity: a negation, a loose end or a crooked number.
pub(super) const TELLING: f64 = 4.0;

/// The [`Edit::sign`] of an `ABS` that is put in, which is rarer than a wrong wire.
const FORGOTTEN: f64 = 0.3;

/// From where other wires and variables are taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    Near,
    Far,
}

impl Edit {
    /// How likely the slip is that this edit undoes, beside others that explain the same failures. A kind with
    /// many edits to choose from fits by chance more often, so each of them counts for less.
    pub fn odds(&self) -> f64 {
        use Operator::*;
        self.sign
            * match self.operator {
                Arithmetic | Comparison | Logic | Selection | Latch | Edge | Counter | Timer | Numeric => 3.0,
                Negation | Constant | Swap | Qualifier | Conversion => 2.0,
                Variable => 1.25,
                Wire => 1.0,
                Omission => 0.5,
            }
    }

    /// Whether it is likelier than a wire from just any other source.
    pub fn is_likely(&self) -> bool {
        self.odds() > 1.0
    }
}

/// The [`Edit::sign`] of a change of a number: designers choose round ones.
pub(super) fn roundness(old: &Value, new: &Value) -> f64 {
    let digits = |value: &Value| {
        let text = match value {
            Value::Int(number) => number.to_string(),
            Value::Time(number) => number.to_string(),
            Value::Real(number) => (*number as f32).to_string(),
            _ => String::new(),
        };
        text.replace(['.', '-'], "").trim_matches('0').len().max(1)
    };
    match digits(new).cmp(&digits(old)) {
        std::cmp::Ordering::Less => TELLING,
        std::cmp::Ordering::Equal => 1.0,
        std::cmp::Ordering::Greater => 0.75,
    }
}

fn scopes<'a>(
    subject: &'a Subject,
    elements: &'a [Element],
    breadth: usize,
) -> impl Iterator<Item = Scope<'a>> {
    let pous = elements.iter().map(|element| element.pou).unique();
    pous.filter(|&pou| subject.project.origin(pou) != Origin::Standard).map(move |pou| {
        let mut scope = Scope::new(&subject.project, pou, subject.cycle, breadth);
        scope.focus = Some(elements.iter().filter(|it| it.pou == pou).map(|it| it.span).collect());
        scope
    })
}

/// In the order of `elements`.
pub fn edits(subject: &Subject, elements: &[Element], reach: Reach) -> Vec<Mutant> {
    let scopes = scopes(subject, elements, if reach == Reach::Far { FAR_BREADTH } else { BREADTH });
    let mutants = scopes.flat_map(|scope| of_pou(&scope).into_iter().chain(absolutes(&scope)));
    let position =
        |of: &Element| elements.iter().position(|it| (it.span, it.locator) == (of.span, of.locator));
    let placed = mutants.filter_map(|mutant| Some((position(&mutant.element)?, mutant)));
    placed.sorted_by_key(|(position, _)| *position).map(|(_, mutant)| mutant).collect()
}

/// `ABS` of a difference, or of a variable that can be negative.
fn absolute(scope: &Scope<'_>, expr: &Expr) -> Option<Expr> {
    let is_signed =
        scope.scalar(expr).is_some_and(|ty| matches!(ty.base().class(), Class::Signed | Class::Real));
    let is_difference = matches!(expr.kind, ExprKind::Binary(BinaryOp::Sub, ..));
    (is_difference || is_signed && scope.literal(expr).is_none()).then(|| {
        let callee = Expr { kind: ExprKind::Name("ABS".into()), span: expr.span };
        let call = Call { callee, arguments: vec![Argument::Positional(expr.clone())] };
        Expr { kind: ExprKind::Call(Box::new(call)), span: expr.span }
    })
}

/// The element at a position, with an `ABS` between a box and one of its pins.
fn absolute_pins(scope: &Scope<'_>, diagram: &Diagram, at: usize) -> Vec<(String, Change)> {
    let ElementKind::Block(block) = &diagram.elements[at].kind else { return Vec::new() };
    let edit = |position: usize| {
        let [wire] = block.inputs[position].input.wires.as_slice() else { return None };
        let source = diagram.elements.iter().find(|it| it.id == wire.source)?;
        let ElementKind::Read { value, .. } = &source.kind else { return None };
        let (new, mut block) = (absolute(scope, value)?, block.clone());
        let (description, input) = (format!("{value} to {new}"), &mut block.inputs[position].input);
        (input.wires, input.value) = (Vec::new(), Some(new));
        Some((description, Change::Element(at, Box::new(ElementKind::Block(block)))))
    };
    (0..block.inputs.len()).filter_map(edit).collect()
}

/// The far edits that put in a forgotten `ABS`.
fn absolutes(scope: &Scope<'_>) -> Vec<Mutant> {
    let (mut mutants, mut sites) = (Vec::new(), 0..);
    if !scope.is_far() {
        return mutants;
    }
    site::visit(&mut scope.project[scope.pou].clone(), &mut |visited, holder| {
        let site = sites.next().unwrap_or_default();
        let mut add = |locator, span, (description, change): (String, Change)| {
            let edit = Edit { sign: FORGOTTEN, ..Edit::new(Operator::Numeric, description, change) };
            let element = Element { pou: scope.pou, body: holder.body.clone(), locator, span };
            mutants.push(Mutant { element, edit, site });
        };
        match visited {
            Site::Expr(expr, Role::Value) if scope.covers(holder.span) => {
                let Some(new) = absolute(scope, expr) else { return };
                add(holder.locator, holder.span, (format!("{expr} to {new}"), Change::Expr(new)));
            }
            Site::Diagram(drawn) => {
                for (at, it) in drawn.elements.iter().enumerate().filter(|(_, it)| scope.covers(it.span)) {
                    for edit in absolute_pins(scope, drawn, at) {
                        add(Locator::LocalId(it.id), it.span, edit);
                    }
                }
            }
            _ => {}
        }
    });
    mutants
}

/// A literal, or one use of a setting.
pub struct Constant {
    pub element: Element,
    pub literal: Literal,
    expr: Expr,
    site: usize,
}

impl Constant {
    pub fn with(&self, value: Value) -> Mutant {
        let sign = roundness(&self.literal.value, &value);
        let new =
            Expr { kind: ExprKind::Literal(Literal { ty: self.literal.ty, value }), span: self.expr.span };
        let edit = Edit {
            sign,
            ..Edit::new(Operator::Constant, format!("{} to {new}", self.expr), Change::Expr(new))
        };
        Mutant { element: self.element.clone(), edit, site: self.site }
    }
}

/// Those of some elements, and the values of all in their POUs.
pub fn constants(subject: &Subject, elements: &[Element]) -> (Vec<Constant>, Vec<Value>) {
    let (mut found, mut values) = (Vec::new(), Vec::new());
    for scope in scopes(subject, elements, 0) {
        let mut sites = 0..;
        site::visit(&mut subject.project[scope.pou].clone(), &mut |visited, holder| {
            let (site, Site::Expr(expr, role)) = (sites.next().unwrap_or_default(), visited) else { return };
            let Some(literal) = scope.literal(expr).filter(|_| role != Role::Target) else { return };
            values.push(literal.value.clone());
            if scope.covers(holder.span) {
                let element = Element {
                    pou: scope.pou,
                    body: holder.body.clone(),
                    locator: holder.locator,
                    span: holder.span,
                };
                found.push(Constant { element, literal, expr: expr.clone(), site });
            }
        });
    }
    (found, values)
}

/// Gives `None` for an edit that does not compile.
pub type Compile<'a> = dyn FnMut(&Mutant) -> Option<Program> + 'a;

/// Lends each thread a copy of the project to edit, so that many short batches do not each make their own.
pub struct Workshop<'a> {
    subject: &'a Subject,
    request: &'a Request,
    spare: Mutex<Vec<Project>>,
}

impl<'a> Workshop<'a> {
    pub fn new(subject: &'a Subject, request: &'a Request) -> Self {
        Self { subject, request, spare: Mutex::default() }
    }

    pub fn with<T>(&self, work: impl FnOnce(&mut Compile<'_>) -> T) -> T {
        let spare = || self.spare.lock().unwrap_or_else(PoisonError::into_inner);
        let lent = spare().pop();
        let mut project = lent.unwrap_or_else(|| self.subject.project.clone());
        let mut compile = |mutant: &Mutant| mutant.compile(&mut project, self.subject.pou, self.request);
        let result = stacker::maybe_grow(STACK_BYTES, STACK_BYTES, || work(&mut compile));
        spare().push(project);
        result
    }
}
