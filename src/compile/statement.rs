//! The statements of Structured Text.

use super::place::{Place, Term};
use super::typing::Operand;
use super::{Compiler, Lowered, error, unsupported};
use crate::diagnostic::{Code, Span};
use crate::ir::{Label, Locator, Relation, Slot};
use crate::project::Type;
use crate::syntax::{
    AssignMode, BinaryOp, Branch, CaseArm, CaseLabel, Expr, ForLoop, Statement, StatementKind, Storage,
};

impl<'p> Compiler<'p> {
    pub(super) fn statements(&mut self, statements: &'p [Statement]) {
        for statement in statements {
            self.enter(Locator::Line(statement.line), statement.span);
            self.probe_statement(statement);
            let lowered = self.nested(statement.span, |this| this.statement(statement));
            self.report(lowered);
        }
    }

    fn statement(&mut self, statement: &'p Statement) -> Lowered {
        let span = statement.span;
        match &statement.kind {
            StatementKind::Assign { target, mode, value } => match mode {
                AssignMode::Value => drop(self.assign(target, value)?),
                AssignMode::Set => self.latch_statement(Storage::Set, target, value)?,
                AssignMode::Reset => self.latch_statement(Storage::Reset, target, value)?,
                AssignMode::Reference => return Err(unsupported("references", span)),
            },
            StatementKind::Call(call) => drop(self.call(call, None)?),
            StatementKind::Evaluate(value) => drop(self.term(value, None)?),
            StatementKind::If { branches, otherwise } => self.if_statement(branches, otherwise),
            StatementKind::Case { selector, arms, otherwise } => self.case(selector, arms, otherwise),
            StatementKind::For(head) => self.for_loop(head, span)?,
            StatementKind::While(branch) => {
                let (again, end) = (self.emit.label(), self.emit.label());
                self.emit.place(again);
                let holds = self.decision(branch);
                self.emit.jump_if(holds, false, end);
                self.loop_body(&branch.body, end);
                self.emit.jump(again);
                self.emit.place(end);
            }
            StatementKind::Repeat(branch) => {
                let (again, end) = (self.emit.label(), self.emit.label());
                self.emit.place(again);
                self.loop_body(&branch.body, end);
                let done = self.decision(branch);
                self.emit.jump_if(done, false, again);
                self.emit.place(end);
            }
            kind @ (StatementKind::Exit | StatementKind::Continue) => {
                let outside = || error(Code::Syntax, "this is not inside a loop", span);
                let &(next, end) = self.frame.loops.last().ok_or_else(outside)?;
                self.emit.jump(if *kind == StatementKind::Exit { end } else { next });
            }
            StatementKind::Return => self.emit.jump(self.frame.exit),
            StatementKind::Label(name) => self.emit.place(self.label_named(name)?),
            StatementKind::Jump(name) => self.emit.jump(self.label_named(name)?),
            StatementKind::Foreign => return Err(unsupported("statements in C", span)),
        }
        Ok(())
    }

    fn latch_statement(&mut self, storage: Storage, target: &Expr, value: &Expr) -> Lowered {
        let when = self.deciding(value)?;
        let place = self.target(target)?;
        self.latch(storage, when, &place, target.span)
    }

    /// Sets or resets a BOOL if `when` holds.
    pub(super) fn latch(&mut self, storage: Storage, when: Slot, target: &Place, span: Span) -> Lowered {
        let old = self.read(&Term::Place(target.clone()), span)?;
        let old = self.truth(&old, span)?;
        let new = match storage {
            Storage::Set => self.emit.or(old, when),
            Storage::Reset => self.emit.and_not(old, when),
        };
        self.write(target, &Term::Value(Operand::truth(new)), span)
    }

    /// A problem in the condition does not hide those of the statements under it.
    fn decision(&mut self, branch: &Branch) -> Slot {
        self.enter(Locator::Line(branch.line), branch.condition.span);
        let holds = self.deciding(&branch.condition);
        holds.map_err(|problem| self.report(Err(problem))).unwrap_or(Slot::FALSE)
    }

    fn if_statement(&mut self, branches: &'p [Branch], otherwise: &'p [Statement]) {
        let end = self.emit.label();
        for (position, branch) in branches.iter().enumerate() {
            let holds = self.decision(branch);
            let is_last = position + 1 == branches.len() && otherwise.is_empty();
            self.arm(holds, &branch.body, (!is_last).then_some(end));
        }
        self.statements(otherwise);
        self.emit.place(end);
    }

    fn arm(&mut self, holds: Slot, body: &'p [Statement], end: Option<Label>) {
        let element = self.emit.element;
        self.only_if(holds, |this| {
            this.statements(body);
            this.emit.element = element;
            end.into_iter().for_each(|end| this.emit.jump(end));
        });
    }

    fn case(&mut self, selector: &Expr, arms: &'p [CaseArm], otherwise: &'p [Statement]) {
        let (end, value) = (self.emit.label(), self.value(selector, None));
        let element = self.emit.element;
        for arm in arms {
            let mut holds = Slot::FALSE;
            if let Some(first) = arm.labels.first() {
                self.enter(Locator::Line(arm.line), first.low.span);
            }
            for label in &arm.labels {
                match value.clone().and_then(|value| self.matches(&value, label)) {
                    Ok(matches) => holds = self.emit.or(holds, matches),
                    Err(problem) => self.report(Err(problem)),
                }
            }
            self.probe_arm(&arm.labels, holds);
            self.arm(holds, &arm.body, Some(end));
        }
        self.report(value.map(drop));
        self.probe_unmatched(selector, element);
        self.statements(otherwise);
        self.emit.place(end);
    }

    fn matches(&mut self, selector: &Operand, label: &CaseLabel) -> Lowered<Slot> {
        let mut compare = |operator, bound: &Expr| {
            let value = self.value(bound, Some(&selector.ty))?;
            Ok(self.binary(operator, selector, &value, bound.span)?.slot)
        };
        let Some(high) = &label.high else { return compare(BinaryOp::Eq, &label.low) };
        let (above, below) = (compare(BinaryOp::Ge, &label.low)?, compare(BinaryOp::Le, high)?);
        Ok(self.emit.and(above, below))
    }

    fn loop_body(&mut self, body: &'p [Statement], end: Label) {
        let (element, next) = (self.emit.element, self.emit.label());
        self.frame.loops.push((next, end));
        self.statements(body);
        self.frame.loops.pop();
        self.emit.element = element;
        self.emit.place(next);
    }

    fn for_loop(&mut self, head: &'p ForLoop, span: Span) -> Lowered {
        let (again, end) = (self.emit.label(), self.emit.label());
        let started = self.assign(&head.counter, &head.from).and_then(|mut counter| {
            // The counter ends one step past its last value, which may be outside its subrange.
            if let Some(ty) = counter.scalar() {
                counter.ty = Type::Scalar(ty.base().into());
            }
            self.emit.place(again);
            let goes_on = self.within_bounds(&counter, head, span)?;
            self.probe_loop(head, goes_on);
            self.emit.jump_if(goes_on, false, end);
            Ok(counter)
        });
        self.loop_body(&head.body, end);
        let counter = started?;
        let (count, step) = (self.read(&Term::Place(counter.clone()), span)?, self.step_of(head)?);
        let next = self.binary(BinaryOp::Add, &count, &step, span)?;
        self.write(&counter, &Term::Value(next), span)?;
        self.emit.jump(again);
        self.emit.place(end);
        Ok(())
    }

    fn step_of(&mut self, head: &ForLoop) -> Lowered<Operand> {
        let one = crate::iec::Literal { ty: None, value: crate::iec::Value::Int(1) };
        match &head.step {
            Some(step) => self.value(step, None),
            None => Ok(self.literal(&one)),
        }
    }

    fn within_bounds(&mut self, counter: &Place, head: &ForLoop, span: Span) -> Lowered<Slot> {
        let count = self.read(&Term::Place(counter.clone()), span)?;
        self.integer(&count, head.counter.span)?;
        let (last, step) = (self.value(&head.to, None)?, self.step_of(head)?);
        let step = self.integer(&step, span)?;
        let falls = self.emit.compare_with(Relation::Lt, step, 0);
        let mut compare = |operator| Ok(self.binary(operator, &count, &last, head.to.span)?.slot);
        match falls {
            Slot::FALSE => compare(BinaryOp::Le),
            Slot::TRUE => compare(BinaryOp::Ge),
            _ => {
                let (down, up) = (compare(BinaryOp::Ge)?, compare(BinaryOp::Le)?);
                Ok(self.emit.select(falls, down, up))
            }
        }
    }
}
