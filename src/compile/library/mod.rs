//! The standard's functions. They take values of many types, so they are built in, not written in ST.

mod convert;
mod print;
mod signature;

use super::emit::LONG;
use super::invoke::{Actual, Source};
use super::place::Term;
use super::typing::Operand;
use super::{Compiler, Lowered, error};
use crate::diagnostic::{Code, Span};
use crate::iec::{Class, Elementary, Literal, Scalar, Value};
use crate::ir::text::TextFunction;
use crate::ir::{Binary, Fault, Kind, Relation, Slot, Unary};
use crate::syntax::{BinaryOp, UnaryOp};
pub use signature::{Function, Operation};

/// An argument, with the place at which to report what is wrong with it.
type Given = (Term, Span);

/// The argument for each pin, in the standard's order. `None` for one that is left open.
fn in_pin_order<'a, 'b>(
    function: Function,
    actuals: &'a [Actual<'b>],
    span: Span,
) -> Lowered<Vec<Option<&'a Actual<'b>>>> {
    let operation = function.operation;
    let named = |actual: &Actual<'_>| operation.position_of(actual.pin?.name.as_str());
    let by_position = actuals.iter().any(|actual| actual.drawn && named(actual).is_none());
    let pins = operation.pins();
    let mut ordered = vec![None; pins.len()];
    for (position, actual) in actuals.iter().enumerate() {
        let position = match actual.pin.filter(|_| !by_position) {
            Some(pin) => named(actual).ok_or_else(|| {
                error(Code::BadCall, format!("`{function}` has no input `{pin}`"), pin.span)
                    .help(format!("its inputs are {}", pins.join(", ")))
            })?,
            None => position,
        };
        if matches!(actual.source, Source::Open) {
            continue;
        }
        if position >= pins.len() && !operation.is_extensible() {
            return Err(error(
                Code::BadCall,
                format!("this input is one too many: `{function}` has {}", pins.join(", ")),
                actual.span,
            )
            .help(
                "if your PLC's version takes more, stub the POU that holds this call, and test its caller",
            ));
        }
        ordered.resize(ordered.len().max(position + 1), None);
        if ordered[position].replace(actual).is_some() {
            return Err(error(Code::BadCall, "this input is given twice", actual.span));
        }
    }
    if actuals.len() < pins.len() && actuals.iter().all(|actual| actual.pin.is_none()) {
        return Err(error(Code::BadCall, format!("`{function}` needs {} inputs", pins.len()), span));
    }
    Ok(ordered)
}

impl Compiler<'_> {
    pub(super) fn standard(
        &mut self,
        function: Function,
        actuals: &[Actual<'_>],
        hint: Option<&Scalar>,
        span: Span,
    ) -> Lowered<Term> {
        if let Some(actuals) = print::with_format(function, actuals) {
            return self.printed(function, actuals, span);
        }
        let given = self.arguments(function, actuals, hint, span)?;
        self.probe_function(function.operation, &in_pin_order(function, actuals, span)?, &given);
        match function.operation {
            Operation::Move => return Ok(given[0].0.clone()),
            Operation::Sel | Operation::Mux => return self.selection(function.operation, &given, span),
            _ => {}
        }
        let values = given.iter().map(|(term, span)| self.read(term, *span)).collect::<Lowered<Vec<_>>>()?;
        self.on_scalars(function, &values, hint, span).map(Term::Value)
    }

    fn arguments(
        &mut self,
        function @ Function { operation, ty }: Function,
        actuals: &[Actual<'_>],
        hint: Option<&Scalar>,
        span: Span,
    ) -> Lowered<Vec<Given>> {
        let ordered = in_pin_order(function, actuals, span)?;
        let last_effect = ordered.iter().rposition(|actual| actual.is_some_and(Actual::has_effects));
        let yields_an_input = matches!(operation, Operation::Move | Operation::Sel | Operation::Mux);
        let stated = ty.map(Scalar::from);
        let mut likely = stated.clone().or(hint.filter(|_| yields_an_input).cloned());
        let mut terms = Vec::new();
        for (position, actual) in ordered.iter().enumerate() {
            let is_value = operation.takes_value_at(position);
            let (mut term, span) = match actual {
                Some(actual) => (self.actual(actual, likely.as_ref().filter(|_| is_value))?, actual.span),
                None => (None, span),
            };
            if let Some(term) = &mut term {
                if let Some(stated) =
                    stated.as_ref().filter(|ty| is_value && ty.base().class() != Class::Text)
                {
                    let value = self.read(term, span)?;
                    *term = Term::Value(Operand::new(self.coerce(&value, stated, span)?, stated.clone()));
                }
                if last_effect.is_some_and(|last| position < last) {
                    *term = self.snapshot(term, span)?;
                }
                if is_value && !matches!(term, Term::Value(Operand { plain: Some(_), .. })) {
                    likely = stated.clone().or(term.scalar().cloned());
                }
            }
            terms.push((term, span));
        }
        if matches!(operation, Operation::Text(_)) {
            likely = Some(Elementary::String.into());
        }
        let filled = terms.into_iter().enumerate().map(|(position, (term, span))| {
            let default = || match likely.as_ref().filter(|_| operation.takes_value_at(position)) {
                Some(ty) => self.default_of(ty),
                None => self.literal(&Literal { ty: None, value: Value::Int(0) }),
            };
            (term.ok_or(default).unwrap_or_else(|mut default| Term::Value(default())), span)
        });
        Ok(filled.collect())
    }

    /// `values` has one entry for each of the function's pins, or more if it is extensible.
    fn on_scalars(
        &mut self,
        function: Function,
        values: &[Operand],
        hint: Option<&Scalar>,
        span: Span,
    ) -> Lowered<Operand> {
        match function.operation {
            Operation::Clock(ty) => Ok(Operand::new(Slot::CLOCK, ty)),
            Operation::Operator(operator) => self.operator(operator, values, span),
            Operation::Not if values[0].plain.is_some() && hint.is_none_or(|hint| *hint == Scalar::BOOL) => {
                let truth = self.truth(&values[0], span).map(Operand::truth);
                self.unary(UnaryOp::Not, truth.as_ref().unwrap_or(&values[0]), span)
            }
            Operation::Not => self.unary(UnaryOp::Not, &values[0], span),
            Operation::Neg => self.unary(UnaryOp::Neg, &values[0], span),
            Operation::Abs if values[0].is_number() || values[0].class() == Class::Duration => {
                let slot = self.emit.unary(Unary::Abs, values[0].slot);
                self.note_wrap(values[0].slot, slot, values[0].ty.base(), values[0].ty.base());
                Ok(self.result(slot, &values[0]))
            }
            Operation::Abs => Err(self.not_of_kind(&values[0], "a number", span)),
            Operation::Math(math) => {
                let value = self.real(&values[0], span)?;
                Ok(Operand { slot: self.emit.unary(Unary::Math(math), value.slot), ..value })
            }
            Operation::Atan2 => self.of_reals(Binary::Atan2, &values[0], &values[1], span),
            Operation::Shift(op) => self.shift(op, &values[0], &values[1], hint, span),
            Operation::Max | Operation::Min | Operation::Limit => {
                self.extreme(function.operation, values, span)
            }
            Operation::Text(text) => self.text_function(text, values, span),
            Operation::ConcatDateTod(ty) => {
                let date = self.coerce(&values[0], &Elementary::Date.into(), span)?;
                let time = self.coerce(&values[1], &Elementary::Tod.into(), span)?;
                Ok(Operand::new(self.emit.binary(Binary::Add, date, time), ty))
            }
            _ => self.conversion(function, &values[0], hint, span),
        }
    }

    fn operator(&mut self, operator: BinaryOp, values: &[Operand], span: Span) -> Lowered<Operand> {
        use BinaryOp::{Eq, Ge, Gt, Le, Lt};
        if !matches!(operator, Eq | Ge | Gt | Le | Lt) {
            let first = values[0].clone();
            return values[1..]
                .iter()
                .try_fold(first, |left, right| self.binary(operator, &left, right, span));
        }
        let mut holds = Slot::TRUE;
        for pair in values.windows(2) {
            let link = self.binary(operator, &pair[0], &pair[1], span)?;
            holds = self.emit.and(holds, link.slot);
        }
        Ok(Operand::truth(holds))
    }

    fn extreme(&mut self, operation: Operation, values: &[Operand], span: Span) -> Lowered<Operand> {
        let values = self.unify(values, span)?;
        let mut best = values[0].slot;
        for (position, value) in values.iter().enumerate().skip(1) {
            // LIMIT is MIN(MAX(IN, MN), MX).
            let beats = if operation == Operation::Max || (operation == Operation::Limit && position == 1) {
                self.emit.compare(Relation::Lt, best, value.slot)
            } else {
                self.emit.compare(Relation::Lt, value.slot, best)
            };
            best = self.emit.select(beats, value.slot, best);
        }
        Ok(Operand { slot: best, ..values[0].clone() })
    }

    fn selection(&mut self, operation: Operation, given: &[Given], span: Span) -> Lowered<Term> {
        let (selector, choices) = (self.read(&given[0].0, given[0].1)?, &given[1..]);
        let picks: Vec<Slot> = if operation == Operation::Sel {
            vec![self.truth(&selector, given[0].1)?]
        } else {
            let index = self.integer(&selector, given[0].1)?;
            let outside = self.emit.outside(index, 0, choices.len() as i128 - 1);
            self.emit.trap(outside, Fault::SelectorOutOfRange);
            let index = self.emit.convert(index, LONG);
            (1..choices.len())
                .map(|choice| self.emit.compare_with(Relation::Eq, index, choice as i64))
                .collect()
        };
        if choices[0].0.scalar().is_none() {
            let result = self.snapshot(&choices[0].0, span)?;
            let result = self.as_place(result);
            for (&picked, (choice, span)) in picks.iter().zip(&choices[1..]) {
                self.write_if(picked, &result, choice, *span)?;
            }
            return Ok(Term::Place(result));
        }
        let values =
            choices.iter().map(|(term, span)| self.read(term, *span)).collect::<Lowered<Vec<_>>>()?;
        let values = self.unify_choices(values, span)?;
        let others = picks.iter().zip(&values[1..]);
        let slot =
            others.fold(values[0].slot, |slot, (&picked, value)| self.emit.select(picked, value.slot, slot));
        Ok(Term::Value(Operand { slot, ..values[0].clone() }))
    }

    /// A BOOL is the narrowest bit string, so among integers it is 0 or 1.
    fn unify_choices(&mut self, mut values: Vec<Operand>, span: Span) -> Lowered<Vec<Operand>> {
        if let Some(integer) = values.iter().find(|it| it.is_integral() && it.plain.is_none()) {
            let ty = integer.ty.base();
            for truth in values.iter_mut().filter(|value| value.class() == Class::Bool) {
                *truth = Operand::new(self.emit.convert(truth.slot, ty.into()), ty);
            }
        }
        self.unify(&values, span)
    }

    fn shift(
        &mut self,
        op: Binary,
        value: &Operand,
        count: &Operand,
        hint: Option<&Scalar>,
        span: Span,
    ) -> Lowered<Operand> {
        let (mut value, count) =
            (Operand { slot: self.integer(value, span)?, ..value.clone() }, self.integer(count, span)?);
        let rotates = matches!(op, Binary::Rol | Binary::Ror);
        // The width matters to a rotation, and a plain number has none of its own.
        if let Some((_, high)) = value.plain.filter(|_| rotates) {
            let widths = [Elementary::Byte, Elementary::Word, Elementary::Dword];
            let narrowest = widths.into_iter().find(|ty| high >> ty.bits() == 0).unwrap_or(Elementary::Lword);
            let ty = Scalar::from(hint.map(Scalar::base).filter(|ty| ty.is_integral()).unwrap_or(narrowest));
            value = Operand::new(self.coerce(&value, &ty, span)?, ty);
        }
        let kind = self.emit.kind(value.slot);
        let mut narrowed = self.emit.convert(count, kind);
        if !rotates {
            let (too_far, all) = (self.emit.outside(count, 0, 64), self.emit.constant(kind, 64));
            narrowed = self.emit.select(too_far, all, narrowed);
        }
        let mut slot = self.emit.binary(op, value.slot, narrowed);
        // The standard shifts only bit strings. Compilers that take a signed number keep its sign.
        if op == Binary::Shr && value.class() == Class::Signed {
            let (negative, inverted) =
                (self.emit.compare_with(Relation::Lt, value.slot, 0), self.emit.not(value.slot));
            let shifted = self.emit.binary(op, inverted, narrowed);
            let restored = self.emit.not(shifted);
            slot = self.emit.select(negative, restored, slot);
        }
        Ok(self.result(slot, &value))
    }

    fn text_function(&mut self, function: TextFunction, values: &[Operand], span: Span) -> Lowered<Operand> {
        let (mut slots, mut longest, mut is_wide) = (Vec::new(), 0u32, false);
        for (position, value) in values.iter().enumerate() {
            slots.push(match value.ty {
                _ if !Operation::Text(function).takes_value_at(position) => {
                    let number = self.integer(value, span)?;
                    self.emit.convert(number, LONG)
                }
                Scalar::Text { wide, capacity } => {
                    (longest, is_wide) = (longest.saturating_add(capacity), is_wide || wide);
                    value.slot
                }
                _ => return Err(self.not_of_kind(value, "a string", span)),
            });
        }
        let slot = match function {
            TextFunction::Len | TextFunction::Find => {
                return Ok(Operand::new(
                    self.emit.text(function, Elementary::Int.into(), &slots),
                    Elementary::Int,
                ));
            }
            TextFunction::Concat => slots[1..]
                .iter()
                .fold(slots[0], |head, &tail| self.emit.text(function, Kind::Text, &[head, tail])),
            _ => self.emit.text(function, Kind::Text, &slots),
        };
        Ok(Operand::new(slot, Scalar::Text { wide: is_wide, capacity: longest }))
    }
}
