//! Makes a call: passes the arguments, obeys `EN`, and expands the callee in place.

use rustc_hash::{FxHashMap, FxHashSet};

use super::expression::has_effects;
use super::frame::Frame;
use super::library::Function;
use super::place::{Place, Term, same_layout};
use super::typing::Operand;
use super::{Compiler, Lowered, error};
use crate::diagnostic::{Code, Span};
use crate::iec::Scalar;
use crate::ir::{Kind, Relation, Slot};
use crate::project::{PouId, Type};
use crate::syntax::{Body, Expr, Ident, Name, Pou, Section, Variable};

#[derive(Clone, Debug)]
pub enum Callee<'p> {
    Standard(Function),
    /// A function, or a method with its instance.
    Function(PouId, &'p Pou, Option<Place>),
    /// An instance of a function block, or a program.
    Block(PouId, Place),
    Action(PouId, Place, &'p Body),
}

#[derive(Clone, Debug)]
pub enum Source<'a> {
    /// Worked out when its pin's type is known.
    Expr(&'a Expr),
    Term(Term),
    Open,
}

#[derive(Clone, Debug)]
pub struct Actual<'a> {
    pub pin: Option<&'a Ident>,
    pub source: Source<'a>,
    /// Editors name the pins of functions as they like, so a drawn pin may go by its position.
    pub drawn: bool,
    pub span: Span,
}

impl<'a> Actual<'a> {
    pub fn of(pin: Option<&'a Ident>, value: &'a Expr) -> Self {
        Self { pin, source: Source::Expr(value), drawn: false, span: value.span }
    }

    pub fn has_effects(&self) -> bool {
        matches!(self.source, Source::Expr(expr) if has_effects(expr))
    }
}

/// What a call leaves behind.
#[derive(Clone, Debug)]
pub struct Called {
    pub result: Option<Term>,
    pub eno: Slot,
    /// Whether `EN` could keep it from running.
    pub gated: bool,
    /// A function's variables, and what each VAR_IN_OUT stands for.
    pub variables: FxHashMap<Name, Place>,
    pub instance: Option<Place>,
}

impl<'p> Compiler<'p> {
    pub(super) fn invoke(
        &mut self,
        callee: &Callee<'p>,
        mut actuals: Vec<Actual<'_>>,
        hint: Option<&Scalar>,
        span: Span,
    ) -> Lowered<Called> {
        let declares_en = match callee {
            Callee::Function(_, unit, _) => unit.variable(&"EN".into()).is_some(),
            Callee::Block(pou, _) => self.project[*pou].variable(&"EN".into()).is_some(),
            Callee::Standard(_) | Callee::Action(..) => false,
        };
        let is_en = |actual: &mut Actual<'_>| !declares_en && actual.pin.is_some_and(|pin| pin.name.is("EN"));
        let mut enabled = Slot::TRUE;
        for actual in actuals.extract_if(.., is_en).collect::<Vec<_>>() {
            if let Some(term) = self.actual(&actual, Some(&Scalar::BOOL))? {
                let value = self.read(&term, actual.span)?;
                let truth = self.truth(&value, actual.span)?;
                enabled = self.emit.snapshot(truth);
            }
        }
        let (variables, gated) = (FxHashMap::default(), enabled != Slot::TRUE);
        let mut called = Called { result: None, eno: enabled, gated, variables, instance: None };
        match callee {
            Callee::Standard(function) => {
                let result = self.only_if(enabled, |this| {
                    let result = this.standard(*function, &actuals, hint, span)?;
                    this.snapshot(&result, span)
                })?;
                called.result = Some(self.unless_disabled(enabled, result)?);
            }
            Callee::Function(pou, unit, instance) => {
                let frame = Frame::new(*pou, unit, instance.clone(), self.frame.exit);
                self.function(frame, &actuals, &mut called, span)?;
            }
            Callee::Block(pou, instance) => {
                let frame = Frame::new(*pou, &self.project[*pou], Some(instance.clone()), self.frame.exit);
                self.block_call(frame, None, &actuals, &mut called)?;
            }
            Callee::Action(pou, instance, body) if self.is_present(instance) && actuals.is_empty() => {
                debug_assert_eq!(*pou, self.frame.pou);
                self.only_if(enabled, |this| this.action(body));
            }
            Callee::Action(pou, instance, body) => {
                let frame = Frame::new(*pou, &self.project[*pou], Some(instance.clone()), self.frame.exit);
                self.block_call(frame, Some(body), &actuals, &mut called)?;
            }
        }
        Ok(called)
    }

    fn is_present(&self, instance: &Place) -> bool {
        let offset = |place: &Place| place.offset.as_ref().map(|offset| offset.slot);
        let same = |present: &Place| present.base == instance.base && offset(present) == offset(instance);
        !self.frame.is_function() && self.frame.instance.as_ref().is_some_and(same)
    }

    /// A function that is not enabled yields the default of its type.
    fn unless_disabled(&mut self, enabled: Slot, result: Term) -> Lowered<Term> {
        match result {
            _ if enabled == Slot::TRUE => Ok(result),
            Term::Value(value) => {
                let default = self.default_of(&value.ty).slot;
                let slot = self.emit.select(enabled, value.slot, default);
                Ok(Term::Value(Operand { slot, ..value }))
            }
            Term::Place(copy) => {
                let disabled = self.emit.not(enabled);
                self.only_if(disabled, |this| this.reset(&copy))?;
                Ok(Term::Place(copy))
            }
        }
    }

    fn function(
        &mut self,
        mut frame: Frame<'p>,
        actuals: &[Actual<'_>],
        called: &mut Called,
        span: Span,
    ) -> Lowered {
        let (project, pou, unit) = (self.project, frame.pou, frame.unit);
        let mut passed = FxHashSet::default();
        for (variable, actual) in self.match_pins(&frame, actuals)? {
            let ty = project.declared(Some(pou), variable).ty;
            let place = if variable.section == Section::InOut {
                self.reference(variable, ty, actual)?
            } else {
                let place = self.allocate(&ty.into(), false, span)?;
                self.pass(actual, &place)?;
                place
            };
            frame.locals.insert(variable.name.name.clone(), place);
            passed.insert(&variable.name.name);
        }
        if frame.instance.is_some() && self.frame.pou == pou {
            self.share_references(&mut frame);
        }
        let (enabled, eno) = (called.eno, self.emit.variable(Kind::Bool, 1));
        self.emit.copy(eno, enabled);
        frame.eno = Some(eno);
        let (started, frame) = self.within(frame, |this| this.start_function(&passed));
        started?;
        called.result = unit.result.as_ref().and(frame.locals.get(&unit.name.name)).cloned().map(Term::Place);
        (called.eno, called.variables) = (eno, frame.locals.clone());
        self.only_if(enabled, |this| this.for_instance(frame, &|this| this.main_bodies()))
    }

    /// A method that its own block calls sees the block's VAR_IN_OUT, and the edges of its inputs.
    fn share_references(&self, method: &mut Frame<'p>) {
        let same = |place: &Option<Place>| place.as_ref().filter(|it| it.offset.is_none()).map(|it| it.base);
        if same(&method.instance).is_none() || same(&method.instance) != same(&self.frame.instance) {
            return;
        }
        let in_outs = self.project[method.pou]
            .variables
            .iter()
            .filter(|it| it.section == Section::InOut || it.edge.is_some());
        for name in in_outs.map(|variable| &variable.name.name) {
            let shadowed = |unit: &Pou| unit.kind == method.unit.kind && unit.variable(name).is_some();
            if let Some(place) = self.frame.locals.get(name)
                && !shadowed(method.unit)
                && !shadowed(self.frame.unit)
            {
                method.locals.insert(name.clone(), place.clone());
            }
        }
    }

    fn block_call(
        &mut self,
        mut frame: Frame<'p>,
        action: Option<&'p Body>,
        actuals: &[Actual<'_>],
        called: &mut Called,
    ) -> Lowered {
        let (project, pou) = (self.project, frame.pou);
        let Some(instance) = frame.instance.clone() else { return Ok(()) };
        for (variable, actual) in self.match_pins(&frame, actuals)? {
            // One bad pin does not hide the problems of the others.
            let passed = if variable.section == Section::InOut {
                let place = self.reference(variable, project.declared(Some(pou), variable).ty, actual);
                place.map(|place| drop(frame.locals.insert(variable.name.name.clone(), place)))
            } else {
                self.member(&instance, &variable.name).and_then(|place| self.pass(actual, &place))
            };
            self.report(passed);
        }
        let enabled = called.eno;
        called.eno = match instance.offset {
            None => self.eno_of(&instance, pou)?.base,
            Some(_) => self.emit.variable(Kind::Bool, 1),
        };
        self.emit.copy(called.eno, enabled);
        frame.eno = Some(called.eno);
        called.variables = frame.locals.clone();
        if let Some(declared) = frame.unit.variable(&"ENO".into()) {
            called.variables.insert(declared.name.name.clone(), self.member(&instance, &declared.name)?);
        }
        called.instance = Some(instance);
        let run = |this: &mut Self| {
            this.reset_temporaries()?;
            match action {
                Some(body) => this.check_declarations(this.frame.unit).map(|()| this.action(body)),
                None => this.main_bodies(),
            }
        };
        self.only_if(enabled, |this| this.for_instance(frame, &run))
    }

    /// Hidden variables belong to one instance, so a call through an index picks among expansions.
    fn for_instance(&mut self, frame: Frame<'p>, run: &dyn Fn(&mut Self) -> Lowered) -> Lowered {
        let indexed = frame.instance.clone().and_then(|mut place| Some((place.offset.take()?, place)));
        let Some((offset, first)) = indexed.filter(|_| self.keeps_memory(frame.pou)) else {
            return self.within(frame, run).0;
        };
        for candidate in offset.candidates() {
            let chosen = self.emit.compare_with(Relation::Eq, offset.slot, candidate.into());
            let frame = Frame { instance: Some(first.inner(first.ty.clone(), candidate)), ..frame.clone() };
            let span = frame.unit.name.span;
            self.nested(span, |this| this.only_if(chosen, |this| this.within(frame, run).0))?;
        }
        Ok(())
    }

    fn pass(&mut self, actual: &Actual<'_>, place: &Place) -> Lowered {
        let Some(term) = self.actual(actual, place.scalar())? else { return Ok(()) };
        self.write(place, &term, actual.span).map_err(|problem| match actual.pin {
            Some(pin) if actual.drawn && problem.span() == Some(actual.span) => {
                problem.primary(actual.span, format!("at the input `{pin}`"))
            }
            _ => problem,
        })
    }

    /// What a VAR_IN_OUT of type `ty` stands for in this call.
    fn reference(&mut self, variable: &Variable, ty: Type, actual: &Actual<'_>) -> Lowered<Place> {
        let hint = Place::new(ty.clone(), Slot::FALSE);
        match self.actual(actual, hint.scalar())? {
            Some(Term::Place(place)) if !place.read_only || variable.constant => {
                if !same_layout(&place.ty, &ty) {
                    return Err(self.mismatch(&place.ty, &ty, actual.span));
                }
                let has_limits =
                    matches!(place.ty, Type::Scalar(Scalar::Text { .. } | Scalar::Subrange { .. }));
                Ok(if has_limits { place } else { Place { ty, ..place } })
            }
            Some(term) if variable.constant || actual.drawn => {
                let copy = self.allocate(&ty.into(), false, actual.span)?;
                self.write(&copy, &term, actual.span).map(|()| copy)
            }
            _ => {
                let message = format!("the VAR_IN_OUT `{}` needs a variable", variable.name);
                Err(error(Code::BadCall, message, actual.span))
            }
        }
    }

    /// The variable that each argument is for. Open pins are left out.
    fn match_pins<'a, 'b>(
        &self,
        frame: &Frame<'p>,
        actuals: &'a [Actual<'b>],
    ) -> Lowered<Vec<(&'p Variable, &'a Actual<'b>)>> {
        let (project, unit) = (self.project, frame.unit);
        let is_pin = |variable: &&Variable| matches!(variable.section, Section::Input | Section::InOut);
        let pins: Vec<&Variable> = unit.variables.iter().filter(is_pin).collect();
        let by_name = |pin: &Ident| {
            let found = if frame.is_function() {
                unit.variable(&pin.name)
            } else {
                project.variable(frame.pou, &pin.name)
            };
            found.filter(is_pin)
        };
        let by_position = frame.is_function()
            && actuals.len() == pins.len()
            && actuals.iter().all(|actual| actual.drawn && actual.pin.and_then(by_name).is_none());
        let mut matched: Vec<(&Variable, &Actual<'_>)> = Vec::new();
        for (position, actual) in actuals.iter().enumerate() {
            if matches!(actual.source, Source::Open) {
                continue;
            }
            let variable = match actual.pin.filter(|_| !by_position) {
                Some(pin) => by_name(pin).ok_or_else(|| {
                    let unread = unit.problems.first().cloned();
                    let inherited = unit
                        .extends
                        .as_ref()
                        .map(|it| super::unsupported("blocks that extend others", it.span));
                    unread.or(inherited).unwrap_or_else(|| {
                        error(Code::BadCall, format!("`{}` has no input `{pin}`", unit.name), pin.span)
                            .suggest(pin.name.as_str(), pins.iter().map(|pin| pin.name.name.as_str()))
                    })
                })?,
                None => pins.get(position).ok_or_else(|| {
                    error(
                        Code::BadCall,
                        format!("this input is one too many for `{}`", unit.name),
                        actual.span,
                    )
                })?,
            };
            if matched.iter().any(|(earlier, _)| std::ptr::eq(*earlier, variable)) {
                return Err(error(Code::BadCall, format!("`{}` is given twice", variable.name), actual.span));
            }
            matched.push((variable, actual));
        }
        let in_order = frame.is_function() && actuals.first().is_some_and(|actual| actual.pin.is_none());
        let lacks =
            |pin: &&&Variable| pin.initial.is_none() && !matched.iter().any(|it| std::ptr::eq(it.0, **pin));
        match (pins.iter().find(lacks), actuals.last()) {
            (Some(pin), Some(last)) if in_order => Err(error(
                Code::BadCall,
                format!("`{}` also needs its input `{}`", unit.name, pin.name),
                last.span,
            )),
            _ => Ok(matched),
        }
    }
}
