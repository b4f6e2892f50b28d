//! The node of each pin of a call.

use super::{Graph, Node, Sort, Subject};
use crate::compile::library::{Function, Operation};
use crate::diagnostic::Span;
use crate::iec::Elementary;
use crate::interface::Root;
use crate::ir::text::TextFunction;
use crate::project::{Origin, PouId, Type};
use crate::syntax::{Argument, BinaryOp, Call, Expr, Ident, Name, Section};

/// One call.
#[derive(Clone, Copy)]
pub enum Callee {
    Pou(PouId),
    /// With the node that its values share.
    Standard(Function, Node),
    Other,
}

#[derive(Clone, Copy)]
pub enum Pin<'a> {
    Named(&'a Name),
    At(usize),
}

impl Graph<'_> {
    pub fn call(&mut self, call: &Call) -> Callee {
        let callee = self.callee(&call.callee);
        for (position, argument) in call.arguments.iter().enumerate() {
            let (pin, section, value) = match argument {
                Argument::Positional(value) => (Pin::At(position), Section::Input, value),
                Argument::Input { pin, value } => (Pin::Named(&pin.name), Section::Input, value),
                Argument::Output { pin, target, .. } => (Pin::Named(&pin.name), Section::Output, target),
            };
            let (pin, node) = (self.pin(callee, pin, section, value.span), self.value(value));
            self.link(pin, node, value.span);
        }
        callee
    }

    pub fn callee(&mut self, expr: &Expr) -> Callee {
        let meaning = self.scope.resolve(self.context, expr);
        if let Some(Type::Instance(pou)) = meaning.ty {
            return self.enter(pou, expr.span);
        }
        if let Some(Root::Undeclared(_, name)) = meaning.place.map(|place| place.root) {
            self.called.insert(name);
        }
        expr.dotted_name().map_or(Callee::Other, |name| self.function(&name))
    }

    pub fn enter(&mut self, pou: PouId, span: Span) -> Callee {
        if self.project.is_open_stub(pou) {
            self.stubs.entry(pou).or_default().first.get_or_insert(span);
        }
        Callee::Pou(pou)
    }

    /// What a name calls when no instance is named.
    pub fn function(&mut self, name: &Ident) -> Callee {
        let project = self.project;
        let found = project.find_pou(name).ok().flatten();
        let is_own = |&pou: &PouId| {
            project[pou].name.span.file == name.span.file || project.origin(pou) == Origin::Standard
        };
        match (Function::named(name.name.as_str()).filter(|_| !found.iter().any(is_own)), found) {
            (Some(function), _) => {
                let values = match function.ty {
                    Some(ty) => self.required(ty),
                    None => self.unknown(),
                };
                Callee::Standard(function, values)
            }
            (None, Some(pou)) => {
                let callee = self.enter(pou, name.span);
                self.stubs.entry(pou).and_modify(|uses| uses.is_function = true);
                callee
            }
            (None, None) => Callee::Other,
        }
    }

    pub fn pass(&mut self, callee: Callee, pin: Pin<'_>, value: Node, span: Span) {
        let pin = self.pin(callee, pin, Section::Input, span);
        self.link(pin, value, span);
    }

    /// `section` is how this call uses the pin.
    pub fn pin(&mut self, callee: Callee, pin: Pin<'_>, section: Section, span: Span) -> Node {
        let project = self.project;
        match (callee, pin) {
            (_, Pin::Named(name)) if name.is("EN") || name.is("ENO") => self.required(Elementary::Bool),
            (Callee::Standard(function, values), _) if matches!(section, Section::Input | Section::InOut) => {
                let position = match pin {
                    Pin::Named(name) => function.operation.position_of(name.as_str()),
                    Pin::At(position) => Some(position),
                };
                self.standard_input(function.operation, values, position, span)
            }
            (Callee::Standard(function, values), _) => self.standard_result(function.operation, values),
            (Callee::Pou(pou), _) if project.is_open_stub(pou) => self.stub_pin(pou, pin, section, span),
            (Callee::Pou(pou), _) => {
                let mut inputs = project[pou]
                    .variables
                    .iter()
                    .filter(|it| matches!(it.section, Section::Input | Section::InOut));
                let variable = match pin {
                    Pin::Named(name) => project.variable(pou, name),
                    Pin::At(position) => inputs.nth(position),
                };
                self.node(
                    variable.map_or(Sort::Unknown, |it| Sort::Required(project.declared(Some(pou), it).ty)),
                )
            }
            (Callee::Other, _) => self.unknown(),
        }
    }

    fn stub_pin(&mut self, pou: PouId, pin: Pin<'_>, section: Section, span: Span) -> Node {
        let (project, uses) = (self.project, self.stubs.entry(pou).or_default());
        uses.first.get_or_insert(span);
        let name = match pin {
            Pin::Named(name) => name.clone(),
            Pin::At(position) => {
                uses.unnamed = uses.unnamed.max(position + 1);
                unnamed_pin(position)
            }
        };
        // `a.b` is taken for an output until a call shows otherwise.
        let rank =
            |section| [Section::Local, Section::Output, Section::Input].iter().position(|&it| it == section);
        let (known, _) = uses.pins.entry(name.clone()).or_insert((section, span));
        if rank(section).unwrap_or(usize::MAX) > rank(*known).unwrap_or(usize::MAX) {
            *known = section;
        }
        match project[pou].variable(&name) {
            Some(stated) => self.node(Sort::Required(project.declared(Some(pou), stated).ty)),
            None => self.subject(Subject::Pin(pou, name), Sort::Unknown, span),
        }
    }

    fn standard_input(
        &mut self,
        operation: Operation,
        values: Node,
        position: Option<usize>,
        span: Span,
    ) -> Node {
        let is_typed = matches!(self.nodes[values.0], Sort::Required(_));
        match (operation, position) {
            (Operation::Sel, Some(0)) => self.required(Elementary::Bool),
            (_, Some(position)) if !operation.takes_value_at(position) => self.unknown(),
            (Operation::Operator(BinaryOp::Mul | BinaryOp::Div), Some(1..)) if !is_typed => {
                let factor = self.unknown();
                self.factors.push((values, factor, span));
                factor
            }
            (Operation::Operator(BinaryOp::Pow) | Operation::ConcatDateTod(_), _) | (_, None) => {
                self.unknown()
            }
            _ => values,
        }
    }

    fn standard_result(&mut self, operation: Operation, values: Node) -> Node {
        use BinaryOp::*;
        use Operation::*;
        match operation {
            Operator(Eq | Ne | Lt | Le | Gt | Ge) | IsValid | IsValidBcd => self.required(Elementary::Bool),
            Text(TextFunction::Len | TextFunction::Find) => self.required(Elementary::Int),
            Convert(ty) | Trunc(Some(ty)) | FromBcd(ty) | ToBcd(Some(ty)) | ConcatDateTod(ty) | Clock(ty) => {
                self.required(ty)
            }
            Operator(Pow) | Trunc(None) | ToBcd(None) => self.unknown(),
            _ => values,
        }
    }
}

/// What a stub's input is called if calls give it by position.
pub fn unnamed_pin(position: usize) -> Name {
    format!("IN{}", position + 1).into()
}
