//! Expressions, to the values or variables that they stand for.

use super::place::{Place, Term};
use super::typing::Operand;
use super::{Compiler, Lowered, error, unsupported};
use crate::diagnostic::{Code, Span};
use crate::iec::semantics::{Arithmetic, RealConstants};
use crate::iec::{Class, Elementary, Scalar, Value};
use crate::ir::{Kind, Slot, meaning};
use crate::syntax::{BinaryOp, Expr, ExprKind, Ident, Node, UnaryOp};

impl<'p> Compiler<'p> {
    /// `hint` is the type that the use asks for. It only settles what the expression leaves open.
    pub(super) fn term(&mut self, expr: &Expr, hint: Option<&Scalar>) -> Lowered<Term> {
        self.probed_term(expr, |this| this.unprobed_term(expr, hint))
    }

    fn unprobed_term(&mut self, expr: &Expr, hint: Option<&Scalar>) -> Lowered<Term> {
        self.nested(expr.span, |this| match &expr.kind {
            ExprKind::Literal(literal) => Ok(Term::Value(this.literal(literal))),
            ExprKind::Unary(operator, operand) => {
                let mut value = this.value(operand, hint)?;
                if *operator == UnaryOp::Not && value.plain.is_some() && hint == Some(&Scalar::BOOL) {
                    value = Operand::truth(this.truth(&value, operand.span)?);
                }
                this.unary(*operator, &value, expr.span).map(Term::Value)
            }
            ExprKind::Binary(operator, left, right) => {
                this.operation(*operator, left, right, expr.span).map(Term::Value)
            }
            ExprKind::Call(call) => this.call(call, hint)?.ok_or_else(|| {
                error(Code::BadCall, "this call has no result", call.callee.span)
                    .help("call it in a statement of its own, then read its outputs")
            }),
            ExprKind::Assign(target, value) => this.assign(target, value).map(Term::Place),
            _ => match this.designator(expr)? {
                Some(term) => Ok(term),
                None => this.enum_value(expr, hint).map(Term::Value),
            },
        })
    }

    pub(super) fn value(&mut self, expr: &Expr, hint: Option<&Scalar>) -> Lowered<Operand> {
        let term = self.term(expr, hint)?;
        self.read(&term, expr.span)
    }

    pub(super) fn condition(&mut self, expr: &Expr) -> Lowered<Slot> {
        let value = self.value(expr, Some(&Scalar::BOOL))?;
        self.truth(&value, expr.span)
    }

    /// A variable that is about to be written.
    pub(super) fn target(&mut self, expr: &Expr) -> Lowered<Place> {
        match self.term(expr, None)? {
            Term::Place(place) if place.read_only => {
                Err(error(Code::TypeMismatch, "a constant cannot be written", expr.span))
            }
            Term::Place(place) => Ok(place),
            Term::Value(_) => Err(error(Code::TypeMismatch, "only a variable can be written", expr.span)),
        }
    }

    pub(super) fn assign(&mut self, target: &Expr, value: &Expr) -> Lowered<Place> {
        // Both sides are looked at, so that the problems of both are reported.
        let place = self.target(target);
        let term = self.term(value, place.as_ref().ok().and_then(Place::scalar));
        if place.is_err() {
            self.report(term.clone().map(drop));
        }
        let place = place?;
        self.write(&place, &term?, value.span)?;
        Ok(place)
    }

    /// The variable, or part of one, that an expression names. `None` if its first name is no variable.
    pub(super) fn designator(&mut self, expr: &Expr) -> Lowered<Option<Term>> {
        let place = match &expr.kind {
            ExprKind::Name(name) => return self.named(&Ident::new(name.clone(), expr.span)),
            ExprKind::EnumValue { .. } => return Ok(None),
            ExprKind::Address(address) => self.at_address(address, expr.span)?,
            ExprKind::Member(of, member) => match self.nested(of.span, |this| this.designator(of))? {
                Some(outer) => {
                    let outer = self.as_place(outer);
                    match self.member(&outer, member) {
                        Ok(place) => place,
                        // In `mode := Mode.Shunt` the variable and its type share a name.
                        Err(_) if matches!(outer.scalar(), Some(Scalar::Enum(_))) => return Ok(None),
                        Err(problem) => return Err(problem),
                    }
                }
                None => return Ok(self.qualified(of, member)?.map(Term::Place)),
            },
            ExprKind::Part { of, bits, index } => {
                let whole = self.whole_of(of)?;
                self.part(&whole, *bits, *index, expr.span)?
            }
            ExprKind::Index(of, indices) => {
                let array = self.whole_of(of)?;
                let indices = indices.iter().map(|index| Ok((self.value(index, None)?, index.span)));
                let indices = indices.collect::<Lowered<Vec<_>>>()?;
                self.element(&array, &indices, expr.span)?
            }
            ExprKind::Deref(of) => match (&of.kind, &self.frame.instance) {
                (ExprKind::Name(name), Some(instance)) if name.is("THIS") => instance.clone(),
                (ExprKind::Name(name), _) if name.is("SUPER") => {
                    return Err(unsupported("blocks that extend others", expr.span));
                }
                _ => return Err(unsupported("pointers", expr.span)),
            },
            _ => return self.term(expr, None).map(Some),
        };
        Ok(Some(Term::Place(place)))
    }

    fn whole_of(&mut self, expr: &Expr) -> Lowered<Place> {
        let term = self.term(expr, None)?;
        Ok(self.as_place(term))
    }

    fn enum_value(&mut self, expr: &Expr, hint: Option<&Scalar>) -> Lowered<Operand> {
        match self.project.enum_value(Some(self.frame.pou), expr, hint)? {
            Some((enumeration, number)) => Ok(self.constant(&Value::Int(number), Scalar::Enum(enumeration))),
            None => Err(self.undeclared(expr)),
        }
    }

    fn operation(&mut self, operator: BinaryOp, left: &Expr, right: &Expr, span: Span) -> Lowered<Operand> {
        let mut first = match self.value(left, None) {
            Ok(first) => first,
            Err(problem) => {
                // The other side may say which enumeration a name belongs to, or have a problem of its own.
                let second = self.value(right, None).inspect_err(|_| self.report(Err(problem.clone())))?;
                if !matches!(left.kind, ExprKind::Name(_)) {
                    return Err(problem);
                }
                let first = self.value(left, Some(&second.ty))?;
                return self.binary(operator, &first, &second, span);
            }
        };
        if matches!(operator, BinaryOp::AndThen | BinaryOp::OrElse) {
            return self.short_circuit(operator == BinaryOp::OrElse, &first, right, span);
        }
        if self.emit.known(first.slot).is_none() && has_effects(right) {
            first.slot = self.emit.snapshot(first.slot);
        }
        let second = self.value(right, Some(&first.ty).filter(|_| first.plain.is_none()))?;
        self.written_operation(operator, first, second, span)
    }

    /// An operator in ST or IL. Runtimes differ on how wide its operands are, which they do not for a block.
    pub(super) fn written_operation(
        &mut self,
        operator: BinaryOp,
        mut left: Operand,
        mut right: Operand,
        span: Span,
    ) -> Lowered<Operand> {
        if !matches!(operator, BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul | BinaryOp::Div) {
            return self.binary(operator, &left, &right, span);
        }
        if self.semantics.arithmetic == Arithmetic::Wide || self.is_monitoring() {
            (left, right) = (self.widened(left), self.widened(right));
        }
        let needs_width = |real: &Operand, constant: &Operand| {
            let held = constant
                .plain
                .and(self.emit.stated(constant.slot))
                .filter(|_| constant.class() == Class::Real);
            real.ty.base() == Elementary::Real
                && held.is_some_and(|held| meaning::convert(Kind::Lreal, Kind::Real, held) != held)
        };
        if self.semantics.real_constants == RealConstants::Rounded
            || !(needs_width(&left, &right) || needs_width(&right, &left))
        {
            return self.binary(operator, &left, &right, span);
        }
        let [left, right] =
            [left, right].map(|it| Operand::new(self.emit.convert(it.slot, Kind::Lreal), Elementary::Lreal));
        let exact = self.binary(operator, &left, &right, span)?;
        Ok(Operand::new(self.emit.convert(exact.slot, Kind::Real), Elementary::Real))
    }

    fn widened(&mut self, value: Operand) -> Operand {
        if !value.is_integral() || value.ty.base().bits() >= 32 {
            return value;
        }
        Operand::new(self.emit.convert(value.slot, Elementary::Dint.into()), Elementary::Dint)
    }

    fn short_circuit(
        &mut self,
        decides: bool,
        first: &Operand,
        right: &Expr,
        span: Span,
    ) -> Lowered<Operand> {
        let (result, end) = (self.emit.variable(Kind::Bool, 0), self.emit.label());
        let first = self.truth(first, span)?;
        self.emit.copy(result, first);
        self.emit.jump_if(result, decides, end);
        let second = self.condition(right)?;
        self.emit.copy(result, second);
        self.emit.place(end);
        Ok(Operand::truth(result))
    }
}

/// Whether working out an expression could write a variable.
pub fn has_effects(expr: &Expr) -> bool {
    let mut found = false;
    Node::Expr(expr).walk(&mut |node| {
        found |= matches!(node, Node::Call(_) | Node::Expr(Expr { kind: ExprKind::Assign(..), .. }));
    });
    found
}
