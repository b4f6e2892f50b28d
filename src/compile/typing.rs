//! The types of values: plain numbers, the conversions that need no function, and the type that two share.
//!
//! Vendors' compilers take more than the standard asks, so integers of any width mix. What they all refuse
//! is refused here too: a REAL for an integer, and a BOOL or a time for a number.

use super::{Compiler, Lowered, error};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::iec::{Class, Elementary, Literal, Scalar, Value};
use crate::ir::text::TextFunction;
use crate::ir::{Fault, Kind, Slot, meaning};
use crate::project::Type;

#[derive(Clone, Debug)]
pub struct Operand {
    pub slot: Slot,
    pub ty: Scalar,
    /// For a value made of plain numbers only, which takes its type from its use: their least and greatest.
    pub plain: Option<(i128, i128)>,
}

impl Operand {
    pub fn new(slot: Slot, ty: impl Into<Scalar>) -> Self {
        Self { slot, ty: ty.into(), plain: None }
    }

    pub fn truth(slot: Slot) -> Self {
        Self::new(slot, Scalar::BOOL)
    }

    pub fn class(&self) -> Class {
        self.ty.base().class()
    }

    pub fn is_integral(&self) -> bool {
        self.ty.base().is_integral()
    }

    pub fn is_number(&self) -> bool {
        self.is_integral() || self.class() == Class::Real
    }
}

const BY_WIDTH: [Elementary; 8] = {
    use Elementary::*;
    [Sint, Usint, Int, Uint, Dint, Udint, Lint, Ulint]
};

/// The narrowest integer type that holds a range, or else LINT.
fn holding(low: i128, high: i128) -> Elementary {
    let holds = |ty: &Elementary| ty.range().is_some_and(|range| range.0 <= low && high <= range.1);
    BY_WIDTH.into_iter().find(holds).unwrap_or(Elementary::Lint)
}

fn union(left: (i128, i128), right: (i128, i128)) -> (i128, i128) {
    (left.0.min(right.0), left.1.max(right.1))
}

impl Compiler<'_> {
    pub(super) fn literal(&mut self, literal: &Literal) -> Operand {
        let (ty, plain) = match (literal.ty, &literal.value) {
            (Some(ty), Value::Text(text)) => {
                (Scalar::Text { wide: ty.bits() == 16, capacity: text.chars().count() as u32 }, None)
            }
            (Some(ty), _) => (ty.into(), None),
            (None, &Value::Int(number)) => {
                let ty = if number > i64::MAX.into() { Elementary::Ulint } else { Elementary::Lint };
                (ty.into(), Some((number, number)))
            }
            (None, _) => (Elementary::Lreal.into(), Some((0, 0))),
        };
        Operand { plain, ..self.constant(&literal.value, ty) }
    }

    pub(super) fn constant(&mut self, value: &Value, ty: Scalar) -> Operand {
        let held = self.emit.encode(value);
        Operand::new(self.emit.constant(ty.base().into(), held), ty)
    }

    pub(super) fn default_of(&mut self, ty: &Scalar) -> Operand {
        self.constant(&ty.default_value(), ty.clone())
    }

    /// The result of an operation, which is plain if its operands `like` were.
    pub(super) fn result(&self, slot: Slot, like: &Operand) -> Operand {
        let plain = match (self.emit.kind(slot), self.emit.stated(slot)) {
            (Kind::Int(int), Some(held)) => like.plain.map(|_| (int.widen(held), int.widen(held))),
            // Its range is not known, so it must not be narrowed to the type of what it meets.
            (Kind::Int(_), None) => None,
            _ => like.plain,
        };
        let ty = if like.is_integral() { like.ty.base().into() } else { like.ty.clone() };
        Operand { slot, ty, plain }
    }

    pub(super) fn truth(&mut self, value: &Operand, span: Span) -> Lowered<Slot> {
        self.coerce(value, &Scalar::BOOL, span)
    }

    pub(super) fn integer(&self, value: &Operand, span: Span) -> Lowered<Slot> {
        if value.is_integral() { Ok(value.slot) } else { Err(self.not_of_kind(value, "an integer", span)) }
    }

    /// The value as one of type `to`.
    pub(super) fn coerce(&mut self, value: &Operand, to: &Scalar, span: Span) -> Lowered<Slot> {
        let base = to.base();
        let known = value.plain.and(self.emit.stated(value.slot));
        let number = match value.class() {
            Class::Real => {
                known.map(meaning::real).filter(|real| real.fract() == 0.0).map(|it| (it as i128, it as i128))
            }
            _ => value.plain,
        };
        let allowed = match (to, base.class()) {
            (&Scalar::Text { capacity, .. }, _) if let Scalar::Text { capacity: longest, .. } = value.ty => {
                if longest <= capacity {
                    return Ok(value.slot);
                }
                let capacity = self.emit.long(capacity.into());
                return Ok(self.emit.text(TextFunction::Left, Kind::Text, &[value.slot, capacity]));
            }
            (_, Class::Bool) if let Some((low, high)) = number => 0 <= low && high <= 1,
            (_, Class::Real) => value.is_number(),
            (_, Class::Bits) if value.class() == Class::Bool => true,
            _ if base.is_integral() => {
                // Compilers take `16#FFFF` for an INT, and `-1` for a WORD.
                if let Some((low, high)) = number
                    && (low < -(1 << base.bits()) || high >> base.bits() > 0)
                {
                    let number = if low < 0 { low } else { high };
                    return Err(error(Code::BadValue, format!("{number} does not fit {to}"), span));
                }
                value.is_integral() || number.is_some()
            }
            (_, Class::Duration) if known == Some(0) => true,
            (_, class) => class == value.class(),
        };
        if !allowed {
            return Err(self.mismatch(&Type::Scalar(shown(value)), &Type::Scalar(to.clone()), span));
        }
        if let Scalar::Subrange { low, high, .. } = *to {
            let outside = self.emit.outside(value.slot, low, high);
            self.emit.trap(outside, Fault::OutsideSubrange);
        }
        let slot = self.emit.convert(value.slot, base.into());
        if value.plain.is_none() {
            self.note_wrap(value.slot, slot, value.ty.base(), base);
        }
        Ok(slot)
    }

    /// The values in one type that holds them all, with the same `plain`. There must be at least one.
    pub(super) fn unify(&mut self, values: &[Operand], span: Span) -> Lowered<Vec<Operand>> {
        let mut shared = values[0].clone();
        for value in &values[1..] {
            shared.ty = common_type(&shared, value).ok_or_else(|| {
                let message = format!("{} and {} cannot be used together", shown(&shared), shown(value));
                error(Code::TypeMismatch, message, span).help("convert one of them, as with INT_TO_REAL")
            })?;
            // A whole number times `0.5` is as precise as its use asks.
            let typed_real = |it: &Operand| it.class() == Class::Real && it.plain.is_none();
            shared.plain = match (shared.plain, value.plain) {
                (Some(left), Some(right)) => Some(union(left, right)),
                _ if shared.class() == Class::Real && !values.iter().any(typed_real) => Some((0, 0)),
                _ => None,
            };
        }
        if let Scalar::Subrange { base, .. } = shared.ty {
            shared.ty = base.into();
        }
        let convert = |value| Ok(Operand { slot: self.coerce(value, &shared.ty, span)?, ..shared.clone() });
        values.iter().map(convert).collect()
    }

    pub(super) fn unify_two(
        &mut self,
        left: &Operand,
        right: &Operand,
        span: Span,
    ) -> Lowered<(Operand, Slot)> {
        let mut both = self.unify(&[left.clone(), right.clone()], span)?;
        let right = both[1].slot;
        Ok((both.swap_remove(0), right))
    }

    pub(super) fn mismatch(&self, found: &Type, wanted: &Type, span: Span) -> Diagnostic {
        if let (Type::Unusable(problem), _) | (_, Type::Unusable(problem)) = (found, wanted) {
            return problem.clone();
        }
        let problem = self.not_a(found, &self.project.type_name(wanted), span);
        match (found, wanted) {
            (Type::Scalar(found), Type::Scalar(wanted)) => {
                problem.help(format!("convert it with {}_TO_{}", found.base(), wanted.base()))
            }
            _ => problem,
        }
    }

    pub(super) fn not_a(&self, found: &Type, wanted: &str, span: Span) -> Diagnostic {
        match found {
            Type::Unusable(problem) => problem.clone(),
            _ => {
                let message = format!("expected {wanted}, found {}", self.project.type_name(found));
                error(Code::TypeMismatch, message, span)
            }
        }
    }

    pub(super) fn not_of_kind(&self, found: &Operand, wanted: &str, span: Span) -> Diagnostic {
        self.not_a(&Type::Scalar(shown(found)), wanted, span)
    }
}

/// The type by which a message names a value.
fn shown(value: &Operand) -> Scalar {
    match (value.plain, value.class()) {
        (_, Class::Text) => value.ty.base().into(),
        (None, _) => value.ty.clone(),
        (Some(_), Class::Real) => Elementary::Real.into(),
        (Some((low, high)), _) => holding(low.min(i16::MIN.into()), high).into(),
    }
}

fn common_type(left: &Operand, right: &Operand) -> Option<Scalar> {
    let (a, b) = (left.ty.base(), right.ty.base());
    let (typed, other) = if left.plain.is_none() { (left, right) } else { (right, left) };
    Some(match (&left.ty, &right.ty) {
        (&Scalar::Text { wide, capacity }, &Scalar::Text { capacity: second, .. }) => {
            Scalar::Text { wide, capacity: capacity.max(second) }
        }
        _ if left.ty == right.ty => left.ty.clone(),
        _ if left.is_integral() && right.is_integral() => {
            let range = |it: &Operand| it.plain.or(it.ty.base().range());
            let both = union(range(left)?, range(right)?);
            let holds_both = |it: &&Operand| it.plain.is_none() && range(it) == Some(both);
            match [typed, other].into_iter().find(holds_both) {
                Some(wider) => wider.ty.base().into(),
                None if typed.plain.is_none() => holding(both.0, both.1).into(),
                None => holding(both.0.min(0), both.1.max(i64::MAX.into())).into(),
            }
        }
        _ if left.is_number() && right.is_number() => {
            let typed_reals =
                [left, right].into_iter().filter(|it| it.class() == Class::Real && it.plain.is_none());
            typed_reals.map(|it| it.ty.base()).max().unwrap_or(Elementary::Lreal).into()
        }
        _ if a.class() == b.class() => a.max(b).into(),
        _ if other.plain.is_some() && matches!(typed.class(), Class::Bool | Class::Duration) => {
            typed.ty.clone()
        }
        _ => return None,
    })
}
