//! The conversion functions.

use super::{Function, Operation};
use crate::compile::emit::LONG;
use crate::compile::typing::Operand;
use crate::compile::{Compiler, Lowered};
use crate::diagnostic::Span;
use crate::iec::semantics::{RealOverflow, Rounding};
use crate::iec::{Class, Elementary, MILLISECOND, SECOND, Scalar};
use crate::ir::text::TextFunction;
use crate::ir::{Binary, Fault, IntKind, Kind, Relation, Slot, Unary, meaning};

const UNSIGNED: Kind = Kind::Int(IntKind { bits: 64, signed: false });

/// The nanoseconds that the number 1 stands for in a type of time.
fn unit(ty: Elementary) -> Option<i64> {
    match ty {
        Elementary::Time | Elementary::Tod => Some(MILLISECOND),
        Elementary::Date | Elementary::Dt => Some(SECOND),
        Elementary::Ltime | Elementary::Ltod | Elementary::Ldate | Elementary::Ldt => Some(1),
        _ => None,
    }
}

fn is_character(ty: Elementary) -> bool {
    matches!(ty, Elementary::Char | Elementary::Wchar)
}

impl Compiler<'_> {
    pub(super) fn conversion(
        &mut self,
        function: Function,
        value: &Operand,
        hint: Option<&Scalar>,
        span: Span,
    ) -> Lowered<Operand> {
        let hinted = hint.map(Scalar::base).filter(|ty| ty.is_integral());
        match function.operation {
            Operation::Convert(to) => {
                let from = function.ty.unwrap_or(value.ty.base());
                if from.class() != value.class() {
                    return Err(self.not_of_kind(value, from.name(), span));
                }
                let slot = self.converted(value.slot, from, to);
                self.note_wrap(value.slot, slot, from, to);
                let ty = match (&value.ty, Scalar::from(to)) {
                    (&Scalar::Text { capacity, .. }, Scalar::Text { wide, .. }) if !is_character(to) => {
                        Scalar::Text { wide, capacity }
                    }
                    (_, ty) => ty,
                };
                Ok(Operand::new(slot, ty))
            }
            Operation::Trunc(to) => {
                let (real, to) = (self.real(value, span)?, to.or(hinted).unwrap_or(Elementary::Dint));
                if !to.is_integral() {
                    return Err(self.not_a(
                        &crate::project::Type::Scalar(to.into()),
                        "an integer type",
                        span,
                    ));
                }
                let slot = self.whole(real.slot, to, Rounding::Truncate);
                self.note_wrap(real.slot, slot, real.ty.base(), to);
                Ok(Operand::new(slot, to))
            }
            Operation::IsValid => {
                let real = self.real(value, span)?.slot;
                let zero_if_finite = self.emit.binary(Binary::Sub, real, real);
                Ok(Operand::truth(self.emit.compare_with(Relation::Eq, zero_if_finite, 0)))
            }
            Operation::FromBcd(to) => {
                let (number, invalid) = self.decimal_of_bcd(value, span)?;
                self.emit.trap(invalid, Fault::BadConversion);
                Ok(Operand::new(self.converted(number, Elementary::Ulint, to), to))
            }
            Operation::ToBcd(to) => {
                let same_width = [Elementary::Byte, Elementary::Word, Elementary::Dword].into_iter();
                let same_width = { same_width }.find(|ty| ty.bits() == value.ty.base().bits());
                let to =
                    to.or(hinted).or(same_width).filter(|to| to.is_integral()).unwrap_or(Elementary::Lword);
                Ok(Operand::new(self.bcd_of(self.integer(value, span)?, to), to))
            }
            _ => {
                let (_, invalid) = self.decimal_of_bcd(value, span)?;
                Ok(Operand::truth(self.emit.not(invalid)))
            }
        }
    }

    fn converted(&mut self, slot: Slot, from: Elementary, to: Elementary) -> Slot {
        let emit = &mut self.emit;
        match (from.class(), to.class(), unit(from), unit(to)) {
            (Class::Text, Class::Text, ..) if is_character(to) => {
                let one = emit.long(1);
                emit.text(TextFunction::Left, Kind::Text, &[slot, one])
            }
            (Class::Text, Class::Text, ..) => slot,
            (Class::Text, ..) if is_character(from) => {
                let code = emit.text(TextFunction::Code, LONG, &[slot]);
                self.converted(code, Elementary::Lint, to)
            }
            (Class::Text, ..) => emit.text(TextFunction::Parse(to), to.into(), &[slot]),
            (_, Class::Text, ..) if is_character(to) => {
                let code = self.converted(slot, from, Elementary::Lint);
                self.emit.text(TextFunction::FromCode, Kind::Text, &[code])
            }
            (_, Class::Text, ..) => emit.text(TextFunction::Format(from), Kind::Text, &[slot]),
            (_, Class::Bool, ..) => emit.compare_with(Relation::Ne, slot, 0),
            (_, Class::TimeOfDay, Some(_), _) => self.within_day(slot),
            (_, Class::Date, Some(_), _) => {
                let since_midnight = self.within_day(slot);
                self.emit.binary(Binary::Sub, slot, since_midnight)
            }
            (_, _, Some(_), Some(_)) => slot,
            (_, class, Some(unit), None) => {
                let time = emit.convert(slot, if class == Class::Real { Kind::Lreal } else { LONG });
                let units = emit.binary_with(Binary::Div, time, unit);
                emit.convert(units, to.into())
            }
            (class, _, None, Some(unit)) => {
                let units = emit.convert(slot, if class == Class::Real { Kind::Lreal } else { LONG });
                let mut time = emit.binary_with(Binary::Mul, units, unit);
                if class == Class::Real {
                    time = self.whole(time, Elementary::Lint, Rounding::TiesToEven);
                }
                self.converted(time, Elementary::Ltime, to)
            }
            (Class::Real, ..) if to.is_integral() => self.whole(slot, to, self.semantics.rounding),
            (Class::Bool, ..) => {
                let kind = Kind::from(to);
                let [zero, one] =
                    [0, 1].map(|number| emit.constant(kind, meaning::convert(LONG, kind, number)));
                emit.select(slot, one, zero)
            }
            _ => emit.convert(slot, to.into()),
        }
    }

    /// A real as an integer of type `to`.
    pub(in crate::compile) fn whole(&mut self, real: Slot, to: Elementary, rounding: Rounding) -> Slot {
        let (kind, rounded) = (self.emit.kind(real), self.emit.unary(Unary::Round(rounding), real));
        if self.semantics.real_overflow == RealOverflow::Fail
            && let Some((least, greatest)) = to.range()
        {
            // Both bounds are powers of two, or zero, so every real type holds them exactly.
            let [low, high] =
                [least, greatest + 1].map(|it| self.emit.constant(kind, meaning::hold_real(kind, it as f64)));
            let (above, below) = (
                self.emit.compare(Relation::Le, low, rounded),
                self.emit.compare(Relation::Lt, rounded, high),
            );
            let fits = self.emit.and(above, below);
            let overflows = self.emit.not(fits);
            self.emit.trap(overflows, Fault::BadConversion);
        }
        self.emit.convert(rounded, to.into())
    }

    /// The number that the digits stand for, and whether any of them is above 9.
    fn decimal_of_bcd(&mut self, value: &Operand, span: Span) -> Lowered<(Slot, Slot)> {
        let digits = self.integer(value, span)?;
        let (emit, count) = (&mut self.emit, i64::from(value.ty.base().bits() / 4));
        let (digits, mut number, mut invalid) =
            (emit.convert(digits, UNSIGNED), emit.constant(UNSIGNED, 0), Slot::FALSE);
        for position in (0..count).rev() {
            let shifted = emit.binary_with(Binary::Shr, digits, 4 * position);
            let digit = emit.binary_with(Binary::And, shifted, 0xF);
            let (tens, too_high) = (emit.binary_with(Binary::Mul, number, 10), emit.outside(digit, 0, 9));
            (number, invalid) = (emit.binary(Binary::Add, tens, digit), emit.or(invalid, too_high));
        }
        Ok((number, invalid))
    }

    fn bcd_of(&mut self, number: Slot, to: Elementary) -> Slot {
        let (emit, count) = (&mut self.emit, to.bits() / 4);
        let too_long = emit.outside(number, 0, 10i128.pow(count) - 1);
        emit.trap(too_long, Fault::BadConversion);
        let (mut rest, mut digits) = (emit.convert(number, UNSIGNED), emit.constant(UNSIGNED, 0));
        for position in 0..count {
            let digit = emit.binary_with(Binary::Rem, rest, 10);
            let placed = emit.binary_with(Binary::Shl, digit, (4 * position).into());
            (digits, rest) = (emit.or(digits, placed), emit.binary_with(Binary::Div, rest, 10));
        }
        emit.convert(digits, to.into())
    }
}
