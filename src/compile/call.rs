//! Calls as the languages write them: finds what is called, and matches arguments to its pins.

use super::invoke::{Actual, Called, Callee, Source};
use super::library;
use super::place::{Place, Term};
use super::{Compiler, Lowered, error, unsupported};
use crate::diagnostic::{Code, Diagnostic};
use crate::iec::Scalar;
use crate::project::{Origin, PouId, Type};
use crate::syntax::{Argument, Call, Expr, ExprKind, Ident, Name, PouKind, UnaryOp};

/// Operators of vendors that work on addresses.
const ON_MEMORY: [&str; 6] = ["ADR", "SIZEOF", "REF", "ADRINST", "BITADR", "INDEXOF"];

impl<'p> Compiler<'p> {
    /// A call in ST or IL, with its result if it has one.
    pub(super) fn call(&mut self, call: &Call, hint: Option<&Scalar>) -> Lowered<Option<Term>> {
        if let Some(value) = self.word(call, hint)? {
            return Ok(Some(Term::Value(value)));
        }
        let callee = self.callee(&call.callee)?;
        let actuals = call.arguments.iter().filter_map(|argument| match argument {
            Argument::Positional(value) => Some(Actual::of(None, value)),
            Argument::Input { pin, value } => Some(Actual::of(Some(pin), value)),
            Argument::Output { .. } => None,
        });
        let called = self.invoke(&callee, actuals.collect(), hint, call.callee.span)?;
        for argument in &call.arguments {
            if let Argument::Output { pin, target, negated } = argument {
                let mut value = self.output(&called, pin)?;
                if *negated {
                    let read = self.read(&value, pin.span)?;
                    value = Term::Value(self.unary(UnaryOp::Not, &read, pin.span)?);
                }
                let place = self.target(target)?;
                self.write(&place, &value, target.span)?;
            }
        }
        Ok(called.result)
    }

    /// An output of a call that has been made, `ENO` and each VAR_IN_OUT included.
    pub(super) fn output(&mut self, called: &Called, pin: &Ident) -> Lowered<Term> {
        match (called.variables.get(&pin.name), &called.instance, &called.result) {
            (Some(place), ..) => Ok(Term::Place(place.clone())),
            _ if pin.name.is("ENO") => Ok(Term::Value(super::typing::Operand::truth(called.eno))),
            (None, Some(instance), _) => self.member(instance, pin).map(Term::Place),
            (None, None, Some(result)) if pin.name.is("OUT") => Ok(result.clone()),
            _ => Err(error(Code::BadCall, format!("the function has no output `{pin}`"), pin.span)),
        }
    }

    pub(super) fn callee(&mut self, expr: &Expr) -> Lowered<Callee<'p>> {
        if let ExprKind::Member(of, name) = &expr.kind
            && let Some(owner) = self.owner(of)?
        {
            if let Type::Instance(pou) = owner.ty
                && let Some(callee) = self.part_of(pou, &owner, &name.name)
            {
                return Ok(callee);
            }
            let instance = self.member(&owner, name)?;
            return self.block(instance, expr);
        }
        let variable = match self.designator(expr)? {
            Some(Term::Place(place)) => Some(place),
            _ => None,
        };
        // A variable may share its name with a function, as a function's result does.
        match (variable, expr.dotted_name()) {
            (Some(place), _) if matches!(place.ty, Type::Instance(_) | Type::Unusable(_)) => {
                self.block(place, expr)
            }
            (variable, Some(name)) => match (self.callee_named(&name)?, variable) {
                (Some(callee), _) => Ok(callee),
                (None, Some(place)) => self.block(place, expr),
                (None, None) => Err(self.unknown_callee(&name)),
            },
            (Some(place), None) => self.block(place, expr),
            (None, None) => Err(self.undeclared(expr)),
        }
    }

    /// The variable or program before the dot of a call, unless that is a library's name.
    fn owner(&mut self, expr: &Expr) -> Lowered<Option<Place>> {
        match (self.designator(expr)?, &expr.kind) {
            (Some(Term::Place(place)), _) => Ok(Some(place)),
            (None, ExprKind::Name(name)) => self.program_named(&Ident::new(name.clone(), expr.span)),
            _ => Ok(None),
        }
    }

    fn block(&self, instance: Place, expr: &Expr) -> Lowered<Callee<'p>> {
        match instance.ty {
            Type::Instance(pou) => Ok(Callee::Block(pou, instance)),
            _ => Err(self.not_a(&instance.ty, "an instance of a function block", expr.span)),
        }
    }

    /// An action or a method of an instance.
    pub(super) fn part_of(&self, pou: PouId, instance: &Place, name: &Name) -> Option<Callee<'p>> {
        let unit = &self.project[pou];
        let method = unit.methods.iter().find(|method| method.name.name == *name);
        let action = || unit.action(name).map(|body| Callee::Action(pou, instance.clone(), body));
        method.map(|method| Callee::Function(pou, method, Some(instance.clone()))).or_else(action)
    }

    /// An action or method of the present POU, a function or a program.
    pub(super) fn callee_named(&mut self, name: &Ident) -> Lowered<Option<Callee<'p>>> {
        let project = self.project;
        if let Some(instance) = &self.frame.instance
            && let Some(callee) = self.part_of(self.frame.pou, instance, &name.name)
        {
            return Ok(Some(callee));
        }
        let found = project.find_pou(name);
        let is_own = |pou: PouId| {
            project[pou].name.span.file == name.span.file || project.origin(pou) == Origin::Standard
        };
        let built_in = match found {
            Ok(Some(pou)) if is_own(pou) => None,
            Ok(None) => library::Function::named(name.name.as_str()),
            _ => library::Function::in_standard(name.name.as_str()),
        };
        if let Some(function) = built_in {
            return Ok(Some(Callee::Standard(function)));
        }
        let Some(pou) = found? else { return Ok(None) };
        match project[pou].kind {
            PouKind::Function => Ok(Some(Callee::Function(pou, &project[pou], None))),
            PouKind::Program => Ok(self.program_named(name)?.map(|instance| Callee::Block(pou, instance))),
            _ => Err(error(
                Code::BadCall,
                format!("`{name}` is a function block, and no instance is named"),
                name.span,
            )),
        }
    }

    pub(super) fn unknown_callee(&self, name: &Ident) -> Diagnostic {
        let text = name.name.as_str();
        if ON_MEMORY.iter().any(|known| name.name.is(known)) || text.starts_with("__") {
            return unsupported(&format!("`{name}` and other operators on memory"), name.span);
        }
        let pous = self.project.pous().map(|pou| &self.project[pou].name);
        let known = self.frame.unit.variables.iter().map(|variable| &variable.name).chain(pous);
        error(Code::UnknownPou, format!("`{name}` is not defined"), name.span)
            .help(format!("supply it in ST with --lib, or stub it with `--stub {name}`"))
            .suggest(text, known.map(|known| known.name.as_str()))
    }

    /// The value of an argument. `None` for a pin that is left open.
    pub(super) fn actual(&mut self, actual: &Actual<'_>, hint: Option<&Scalar>) -> Lowered<Option<Term>> {
        self.source(&actual.source, hint)
    }

    pub(super) fn source(&mut self, source: &Source<'_>, hint: Option<&Scalar>) -> Lowered<Option<Term>> {
        match source {
            Source::Expr(expr) => {
                let term = self.term(expr, hint)?;
                let holder = self.boxes.get(&super::Identity::of(*expr)).copied();
                let term = match (term, holder) {
                    (term, None) => term,
                    (Term::Place(place), Some(element)) => Term::Place(Place { via: Some(element), ..place }),
                    (Term::Value(value), Some(element)) => Term::Value(super::typing::Operand {
                        slot: self.emit.trace(value.slot, element),
                        ..value
                    }),
                };
                holder.into_iter().for_each(|element| self.survey_box(element, expr, &term));
                Ok(Some(term))
            }
            Source::Term(term) => Ok(Some(term.clone())),
            Source::Open => Ok(None),
        }
    }
}
