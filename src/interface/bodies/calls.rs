//! Calls: whom they reach, and which of their arguments the callee can write.

use super::Walker;
use crate::interface::scope::{lineage, variables};
use crate::interface::usage::{Access, Place, Root};
use crate::project::{PouId, Type};
use crate::syntax::{Argument, Call, Expr, ExprKind, Ident, Name, Pou, PouKind, Section, TypeKind, Variable};

#[derive(Clone, Copy)]
pub enum Callee<'p> {
    Pou(PouId),
    Method(&'p Pou),
    /// An action, a standard function, or something that the project does not define.
    Other,
}

/// Which parameter an argument is for.
#[derive(Clone, Copy)]
pub enum Pin<'a> {
    Named(&'a Name),
    At(usize),
}

impl<'p> Walker<'p> {
    pub fn call(&mut self, call: &Call) {
        let is = |names: &[&str]| matches!(&call.callee.kind, ExprKind::Name(name) if names.iter().any(|one| name.is(one)));
        if is(&["SIZEOF", "XSIZEOF", "__NEW"]) {
            return;
        }
        let takes_address = is(&["ADR", "REF"]);
        let callee = self.callee(&call.callee);
        for (position, argument) in call.arguments.iter().enumerate() {
            let (pin, value) = match argument {
                Argument::Positional(value) => (Pin::At(position), value),
                Argument::Input { pin, value } => (Pin::Named(&pin.name), value),
                Argument::Output { target, .. } => {
                    self.access(target, Access::Write);
                    continue;
                }
            };
            self.read(value);
            self.pass(callee, pin, value, takes_address);
        }
    }

    /// IL's `F a, b`, whose first argument is the current result: `loaded`, if it is just a variable.
    pub fn listed_call(&mut self, name: &Ident, loaded: Option<&Expr>, operands: &[Expr]) {
        let callee = self.function(name);
        operands.iter().for_each(|operand| self.read(operand));
        for (position, value) in loaded.map(|first| (0, first)).into_iter().chain((1..).zip(operands)) {
            self.pass(callee, Pin::At(position), value, false);
        }
    }

    /// What an action block or IL's `S` names: something to call, or else a variable to write.
    pub fn action_or_flag(&mut self, name: &Expr) {
        let is_instance = |ty: Option<Type>| matches!(ty, Some(Type::Instance(_)));
        let meaning = self.scope.resolve(self.context, name);
        let in_instance = match &name.kind {
            ExprKind::Member(of, _) => {
                meaning.ty.is_none() && is_instance(self.scope.resolve(self.context, of).ty)
            }
            _ => false,
        };
        if in_instance || is_instance(meaning.ty) {
            self.callee(name);
        } else {
            self.access(name, Access::Write);
        }
    }

    /// Notes the call, and reaches what is called.
    pub fn callee(&mut self, expr: &Expr) -> Callee<'p> {
        let meaning = self.scope.resolve(self.context, expr);
        let is_no_variable = match meaning.place.as_ref().map(|place| &place.root) {
            Some(Root::Undeclared(..)) => true,
            Some(&Root::Global(id)) => self.project[id].is_of_stub(),
            _ => false,
        };
        if is_no_variable
            && let Some(name) = expr.dotted_name()
            && let found @ Callee::Pou(_) = self.function(&name)
        {
            return found;
        }
        self.access(expr, Access::Call);
        match (meaning.ty, &expr.kind) {
            (Some(Type::Instance(pou)), _) => self.enter(pou),
            (_, ExprKind::Member(of, member)) => match self.scope.resolve(self.context, of).ty {
                Some(Type::Instance(pou)) => {
                    self.enter(pou);
                    self.method(pou, &member.name)
                }
                _ => Callee::Other,
            },
            (_, ExprKind::Name(name)) => match self.method(self.context.pou, name) {
                Callee::Other => self.function(&Ident::new(name.clone(), expr.span)),
                method => method,
            },
            _ => Callee::Other,
        }
    }

    pub fn function(&mut self, name: &Ident) -> Callee<'p> {
        self.project.find_pou(name).ok().flatten().map_or(Callee::Other, |pou| self.enter(pou))
    }

    fn enter(&mut self, pou: PouId) -> Callee<'p> {
        if self.reach(pou) && self.project[pou].kind == PouKind::Program {
            self.survey.programs.push(pou);
        }
        Callee::Pou(pou)
    }

    fn method(&self, pou: PouId, name: &Name) -> Callee<'p> {
        let mut methods =
            lineage(self.project, pou).into_iter().flat_map(|owner| &self.project[owner].methods);
        methods.find(|method| method.name.name == *name).map_or(Callee::Other, Callee::Method)
    }

    /// Notes what becomes of an argument beyond being read. `may_write` is the guess for an unknown callee.
    pub fn pass(&mut self, callee: Callee, pin: Pin, value: &Expr, may_write: bool) {
        let project = self.project;
        let is_parameter = |variable: &Variable| matches!(variable.section, Section::Input | Section::InOut);
        let (formal, root) = match (callee, pin) {
            (Callee::Pou(pou), _) => {
                let found = match pin {
                    Pin::Named(name) => self.scope.variable(pou, name),
                    Pin::At(position) => (variables(project, pou).filter(|(_, _, one)| is_parameter(one)))
                        .nth(position)
                        .map(|(owner, index, _)| (owner, index)),
                };
                found
                    .map(|(owner, index)| (&project[owner].variables[index], Root::Variable(owner, index)))
                    .unzip()
            }
            (Callee::Method(method), Pin::Named(name)) => (method.variable(name), None),
            (Callee::Method(method), Pin::At(position)) => {
                (method.variables.iter().filter(|one| is_parameter(one)).nth(position), None)
            }
            (Callee::Other, _) => (None, None),
        };
        let by_reference = |formal: &Variable| {
            formal.section == Section::InOut || matches!(formal.ty.kind, TypeKind::Reference(_))
        };
        if formal.map_or(may_write, by_reference) {
            match (self.scope.resolve(self.context, value).place, root) {
                (Some(actual), Some(formal)) => self.survey.pass(actual, formal),
                (Some(actual), None) => self.survey.note(actual, Access::Write),
                (None, _) => {}
            }
        } else if let Some(root @ Root::Variable(owner, _)) = root
            && project[owner].kind == PouKind::Program
        {
            let place = Place { root, steps: Vec::new(), span: value.span, qualified: false };
            self.survey.note(place, Access::Call);
        }
    }
}
