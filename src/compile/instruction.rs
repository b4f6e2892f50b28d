//! Instruction List, whose lines pass on a current result.

use rustc_hash::FxHashMap;

use super::invoke::{Actual, Source};
use super::place::{Place, Term};
use super::typing::Operand;
use super::{Compiler, Lowered, error};
use crate::diagnostic::{Code, Span};
use crate::ir::{Label, Locator, Slot};
use crate::project::Type;
use crate::syntax::{BinaryOp, Expr, Ident, Instruction, InstructionKind, Storage, UnaryOp, When};

/// The current result, or why there is none.
type Current = Lowered<Term>;

/// Where the current result is kept at each label whose next line uses it. `None` until a path has led there.
type Merges = FxHashMap<Label, Option<Place>>;

fn uses_current(lines: &[Instruction]) -> bool {
    use InstructionKind::{Call, FormalFunction, Label, Load, Return};
    match lines.iter().map(|line| &line.kind).find(|kind| !matches!(kind, Label(_))) {
        None | Some(Load { .. } | FormalFunction(_)) => false,
        Some(Call { when, .. } | Return { when }) => *when != When::Always,
        Some(_) => true,
    }
}

fn nothing_loaded(span: Span) -> Current {
    Err(error(Code::Syntax, "there is no current result after this", span).help("load one with LD"))
}

impl<'p> Compiler<'p> {
    /// Lowers the lines, and gives the current result after the last.
    pub(super) fn instructions(&mut self, lines: &'p [Instruction]) -> Option<Term> {
        let mut merges = Merges::default();
        for (at, line) in lines.iter().enumerate() {
            if let InstructionKind::Label(name) = &line.kind
                && uses_current(&lines[at..])
            {
                merges.extend(self.label_named(name).map(|label| (label, None)));
            }
        }
        let first = lines.first()?.span;
        let mut current =
            Err(error(Code::Syntax, "this needs a current result", first).help("load one with LD"));
        let mut result = self.start_lines();
        for line in lines {
            self.enter(Locator::Line(line.line), line.span);
            let next = self.nested(line.span, |this| {
                this.probed_line(&mut result, line, |this| this.instruction(line, current, &mut merges))
            });
            current = next.unwrap_or_else(|problem| {
                self.report(Err(problem.clone()));
                Err(problem)
            });
            if let Ok(result) = &current {
                self.survey_result(|| format!("result of line {}", line.line), result);
            }
        }
        self.end_lines(result, lines);
        current.ok()
    }

    fn instruction(
        &mut self,
        line: &'p Instruction,
        current: Current,
        merges: &mut Merges,
    ) -> Lowered<Current> {
        let span = line.span;
        let next = match &line.kind {
            InstructionKind::Label(name) => {
                let label = self.label_named(name)?;
                let arrived = self.arrive(label, &current, merges, span);
                self.emit.place(label);
                arrived?;
                let kept = merges.get(&label).cloned().flatten();
                return Ok(kept.map_or_else(|| nothing_loaded(span), |place| Ok(Term::Place(place))));
            }
            InstructionKind::Load { operand, negated } => {
                let term = self.term(operand, None)?;
                let term = self.negated_if(*negated, term, span)?;
                self.snapshot(&term, span)?
            }
            InstructionKind::Store { target, negated } => {
                let (current, place) = (current?, self.target(target)?);
                let value = self.negated_if(*negated, current.clone(), span)?;
                self.write(&place, &value, span)?;
                current
            }
            InstructionKind::Set(target) => self.set_or_reset(Storage::Set, target, current?)?,
            InstructionKind::Reset(target) => self.set_or_reset(Storage::Reset, target, current?)?,
            InstructionKind::Not => self.negated_if(true, current?, span)?,
            InstructionKind::Apply { operator, negated, operand } => {
                let current = current?;
                let operand = self.term(operand, current.scalar())?;
                self.apply(*operator, *negated, &current, operand, span)?
            }
            InstructionKind::Nested { operator, negated, inner } => {
                let (current, problems) = (self.snapshot(&current?, span)?, self.problems.len());
                let Some(operand) = self.instructions(inner) else {
                    let inner_problem = self.problems.get(problems).cloned();
                    return inner_problem.map_or_else(|| nothing_loaded(span).map(Ok), Err);
                };
                self.enter(Locator::Line(line.line), span);
                self.apply(*operator, *negated, &current, operand, span)?
            }
            InstructionKind::Function { name, operands } => self.function_of(current?, name, operands)?,
            InstructionKind::FormalFunction(call) => {
                return Ok(self.call(call, None)?.map_or_else(|| nothing_loaded(span), Ok));
            }
            InstructionKind::Drive { pin, instance } => self.drive_pin(pin, instance, current?)?,
            InstructionKind::Call { when, call } => {
                let taken = self.taken(*when, &current, span)?;
                self.only_if(taken, |this| this.call(call, None))?;
                return Ok(current);
            }
            InstructionKind::Jump { when, label } => {
                let (taken, label) = (self.taken(*when, &current, span)?, self.label_named(label)?);
                self.arrive(label, &current, merges, span)?;
                self.emit.jump_if(taken, true, label);
                return Ok(if *when == When::Always { nothing_loaded(span) } else { current });
            }
            InstructionKind::Return { when } => {
                let taken = self.taken(*when, &current, span)?;
                self.emit.jump_if(taken, true, self.frame.exit);
                return Ok(if *when == When::Always { nothing_loaded(span) } else { current });
            }
        };
        Ok(Ok(next))
    }

    /// Hands the current result to a label that uses it.
    fn arrive(&mut self, label: Label, current: &Current, merges: &mut Merges, span: Span) -> Lowered {
        match (merges.get_mut(&label), current) {
            (Some(Some(kept)), Ok(current)) => {
                let both = [self.read(&Term::Place(kept.clone()), span)?, self.read(current, span)?];
                if self.unify(&both, span)?[0].ty.base() != both[0].ty.base() {
                    let message = "the paths into this label bring current results of different types";
                    return Err(error(Code::TypeMismatch, message, span).help("convert them to one type"));
                }
                self.write(kept, current, span)
            }
            (Some(unset), Ok(current)) => {
                let value = self.read(current, span)?;
                *unset = Some(self.as_place(Term::Value(value)));
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn taken(&mut self, when: When, current: &Current, span: Span) -> Lowered<Slot> {
        if when == When::Always {
            return Ok(Slot::TRUE);
        }
        let value = self.read(&current.clone()?, span)?;
        let truth = self.truth(&value, span)?;
        Ok(if when == When::IfTrue { truth } else { self.emit.not(truth) })
    }

    pub(super) fn negated_if(&mut self, negated: bool, term: Term, span: Span) -> Lowered<Term> {
        if !negated {
            return Ok(term);
        }
        let value = self.read(&term, span)?;
        self.unary(UnaryOp::Not, &value, span).map(Term::Value)
    }

    fn apply(
        &mut self,
        operator: BinaryOp,
        negated: bool,
        left: &Term,
        right: Term,
        span: Span,
    ) -> Lowered<Term> {
        let right = self.negated_if(negated, right, span)?;
        let (left, right) = (self.read(left, span)?, self.read(&right, span)?);
        let result = self.written_operation(operator, left, right, span)?;
        Ok(Term::Value(Operand { slot: self.emit.snapshot(result.slot), ..result }))
    }

    fn set_or_reset(&mut self, storage: Storage, target: &Expr, current: Term) -> Lowered<Term> {
        let (place, span) = (self.target(target)?, target.span);
        if matches!(place.ty, Type::Instance(_)) {
            let pin = Ident::new(if storage == Storage::Set { "S" } else { "R" }, span);
            return self.drive_pin(&pin, target, current);
        }
        let when = self.taken(When::IfTrue, &Ok(current.clone()), span)?;
        self.latch(storage, when, &place, span).map(|()| current)
    }

    fn drive_pin(&mut self, pin: &Ident, instance: &Expr, current: Term) -> Lowered<Term> {
        let callee = self.callee(instance)?;
        let actual =
            Actual { pin: Some(pin), source: Source::Term(current.clone()), drawn: false, span: pin.span };
        self.invoke(&callee, vec![actual], None, instance.span).map(|_| current)
    }

    fn function_of(&mut self, current: Term, name: &Ident, operands: &[Expr]) -> Lowered<Term> {
        let callee = self.callee_named(name)?.ok_or_else(|| self.unknown_callee(name))?;
        let first = Actual { pin: None, source: Source::Term(current), drawn: false, span: name.span };
        let actuals = std::iter::once(first).chain(operands.iter().map(|operand| Actual::of(None, operand)));
        let result = self.invoke(&callee, actuals.collect(), None, name.span)?.result;
        result.ok_or_else(|| error(Code::BadCall, format!("`{name}` has no result"), name.span))
    }
}
