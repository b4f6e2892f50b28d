//! The operators, which ST, IL and the standard's blocks share.

use super::emit::LONG;
use super::typing::Operand;
use super::{Compiler, Lowered, error};
use crate::diagnostic::{Code, Span};
use crate::iec::semantics::Rounding;
use crate::iec::{Class, DAY, Elementary, Scalar};
use crate::ir::{Binary, Fault, Kind, Relation, Slot, Unary};
use crate::syntax::{BinaryOp, UnaryOp};

impl Compiler<'_> {
    pub(super) fn unary(&mut self, operator: UnaryOp, value: &Operand, span: Span) -> Lowered<Operand> {
        let op = match operator {
            UnaryOp::Not if value.is_integral() || value.class() == Class::Bool => Unary::Not,
            UnaryOp::Not => return Err(self.not_of_kind(value, "BOOL or a bit string", span)),
            UnaryOp::Neg if value.is_number() || value.class() == Class::Duration => Unary::Neg,
            UnaryOp::Neg => return Err(self.not_of_kind(value, "a number", span)),
        };
        let mut value = value.clone();
        if op == Unary::Neg && value.plain.is_some() && value.is_integral() {
            (value.slot, value.ty) = (self.emit.convert(value.slot, LONG), Elementary::Lint.into());
        }
        let slot = self.emit.unary(op, value.slot);
        self.note_wrap(value.slot, slot, value.ty.base(), value.ty.base());
        Ok(self.result(slot, &value))
    }

    pub(super) fn binary(
        &mut self,
        operator: BinaryOp,
        left: &Operand,
        right: &Operand,
        span: Span,
    ) -> Lowered<Operand> {
        let op = match operator {
            BinaryOp::Eq => return self.comparison(Relation::Eq, left, right, span),
            BinaryOp::Ne => return self.comparison(Relation::Ne, left, right, span),
            BinaryOp::Lt => return self.comparison(Relation::Lt, left, right, span),
            BinaryOp::Le => return self.comparison(Relation::Le, left, right, span),
            BinaryOp::Gt => return self.comparison(Relation::Lt, right, left, span),
            BinaryOp::Ge => return self.comparison(Relation::Le, right, left, span),
            BinaryOp::And | BinaryOp::AndThen => return self.logic(Binary::And, left, right, span),
            BinaryOp::Or | BinaryOp::OrElse => return self.logic(Binary::Or, left, right, span),
            BinaryOp::Xor => return self.logic(Binary::Xor, left, right, span),
            BinaryOp::Pow => return self.of_reals(Binary::Pow, left, right, span),
            BinaryOp::Add => Binary::Add,
            BinaryOp::Sub => Binary::Sub,
            BinaryOp::Mul => Binary::Mul,
            BinaryOp::Div => Binary::Div,
            BinaryOp::Mod => Binary::Rem,
        };
        if !(left.is_number() && right.is_number()) {
            return self.of_times(op, left, right, span);
        }
        let (left, right) = self.unify_two(left, right, span)?;
        let slot = self.checked(op, left.slot, right);
        self.note_wrap(left.slot, slot, left.ty.base(), left.ty.base());
        Ok(self.result(slot, &left))
    }

    fn checked(&mut self, op: Binary, left: Slot, right: Slot) -> Slot {
        if op == Binary::Div {
            let zero = self.emit.compare_with(Relation::Eq, right, 0);
            self.emit.trap(zero, Fault::DivisionByZero);
        }
        self.emit.binary(op, left, right)
    }

    fn comparison(
        &mut self,
        relation: Relation,
        left: &Operand,
        right: &Operand,
        span: Span,
    ) -> Lowered<Operand> {
        let mut pattern = |own: &Operand, other: &Operand| {
            if other.class() == Class::Bits { self.as_mask_for(own, other) } else { own.clone() }
        };
        let (left, right) = (pattern(left, right), pattern(right, left));
        let fills_64_bits =
            |it: &Operand| it.ty.base().range().is_some_and(|range| range.1 > i64::MAX.into());
        // No type holds both a signed number and a ULINT, so a negative one is told apart first.
        for (signed, unsigned, is_left) in [(&left, &right, true), (&right, &left, false)] {
            if signed.class() == Class::Signed && fills_64_bits(unsigned) {
                let negative = self.emit.compare_with(Relation::Lt, signed.slot, 0);
                let [left, right] =
                    [&left, &right].map(|it| self.emit.convert(it.slot, Elementary::Ulint.into()));
                let holds = relation == Relation::Ne || (is_left && relation != Relation::Eq);
                let otherwise = self.emit.compare(relation, left, right);
                return Ok(Operand::truth(self.emit.select(
                    negative,
                    if holds { Slot::TRUE } else { Slot::FALSE },
                    otherwise,
                )));
            }
        }
        let (left, right) = self.unify_two(&left, &right, span)?;
        Ok(Operand::truth(self.emit.compare(relation, left.slot, right)))
    }

    fn logic(&mut self, op: Binary, left: &Operand, right: &Operand, span: Span) -> Lowered<Operand> {
        if let Some(odd) = [left, right].into_iter().find(|it| !it.is_integral() && it.class() != Class::Bool)
        {
            return Err(self.not_of_kind(odd, "BOOL or a bit string", span));
        }
        let (left, right) = (self.as_mask_for(left, right), self.as_mask_for(right, left));
        let (left, right) = self.unify_two(&left, &right, span)?;
        let slot = self.emit.binary(op, left.slot, right);
        Ok(self.result(slot, &left))
    }

    /// A plain number such as `NOT 16#0F` is a pattern of bits, and must not widen what it masks.
    fn as_mask_for(&mut self, mask: &Operand, masked: &Operand) -> Operand {
        let ty = masked.ty.base();
        let fits = |(low, high): (i128, i128)| low >= -(1 << ty.bits()) && high < 1 << ty.bits();
        if mask.plain.is_some_and(fits) && masked.plain.is_none() && masked.is_integral() {
            return Operand::new(self.emit.convert(mask.slot, ty.into()), ty);
        }
        mask.clone()
    }

    /// An integer as a real that is as precise as its use asks.
    pub(super) fn real(&mut self, value: &Operand, span: Span) -> Lowered<Operand> {
        if value.class() == Class::Real {
            return Ok(value.clone());
        }
        let ty = Scalar::from(Elementary::Lreal);
        if !value.is_integral() {
            return Err(self.not_of_kind(value, "a number", span));
        }
        Ok(Operand { slot: self.coerce(value, &ty, span)?, ty, plain: Some((0, 0)) })
    }

    pub(super) fn of_reals(
        &mut self,
        op: Binary,
        left: &Operand,
        right: &Operand,
        span: Span,
    ) -> Lowered<Operand> {
        let (left, right) = (self.real(left, span)?, self.real(right, span)?);
        let (left, right) = self.unify_two(&left, &right, span)?;
        Ok(Operand { slot: self.emit.binary(op, left.slot, right), ..left })
    }

    fn of_times(&mut self, op: Binary, left: &Operand, right: &Operand, span: Span) -> Lowered<Operand> {
        use Class::{Date, DateAndTime, Duration, TimeOfDay};
        let (a, b) = (left.ty.base(), right.ty.base());
        let ty = match (op, a.class(), b.class()) {
            (Binary::Mul | Binary::Div, Duration, _) if right.is_number() => {
                return Ok(self.scaled(op, left, right));
            }
            (Binary::Mul, _, Duration) if left.is_number() => return Ok(self.scaled(op, right, left)),
            (Binary::Add | Binary::Sub | Binary::Rem, Duration, Duration) => a.max(b),
            (Binary::Add | Binary::Sub, TimeOfDay | DateAndTime, Duration) => a,
            (Binary::Add, Duration, TimeOfDay | DateAndTime) => b,
            (Binary::Sub, Date | TimeOfDay | DateAndTime, class) if class == a.class() => {
                let long = matches!(a, Elementary::Ldate | Elementary::Ltod | Elementary::Ldt);
                if long { Elementary::Ltime } else { Elementary::Time }
            }
            _ => {
                let verb = match op {
                    Binary::Add => "added",
                    Binary::Sub => "subtracted",
                    Binary::Mul => "multiplied",
                    _ => "divided",
                };
                let name = |it: &Operand| if it.plain.is_some() { "a number" } else { it.ty.base().name() };
                let message = format!("{} and {} cannot be {verb}", name(left), name(right));
                return Err(error(Code::TypeMismatch, message, span));
            }
        };
        let slot = self.emit.binary(op, left.slot, right.slot);
        Ok(Operand::new(if ty.class() == TimeOfDay { self.within_day(slot) } else { slot }, ty))
    }

    /// The time since the last midnight.
    pub(super) fn within_day(&mut self, time: Slot) -> Slot {
        let signed = self.emit.binary_with(Binary::Rem, time, DAY);
        let positive = self.emit.binary_with(Binary::Add, signed, DAY);
        self.emit.binary_with(Binary::Rem, positive, DAY)
    }

    fn scaled(&mut self, op: Binary, time: &Operand, factor: &Operand) -> Operand {
        let kind = if factor.is_integral() { LONG } else { Kind::Lreal };
        let (held, factor) = (self.emit.convert(time.slot, kind), self.emit.convert(factor.slot, kind));
        let mut slot = self.checked(op, held, factor);
        if kind == Kind::Lreal {
            slot = self.whole(slot, Elementary::Lint, Rounding::TiesToEven);
        }
        Operand::new(slot, time.ty.clone())
    }
}
