//! Walks the bodies of a POU and of all that it holds or calls, and notes each read and write.

mod calls;
mod diagram;

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::scope::{Context, Scope, lineage};
use super::usage::{Access, Survey};
use crate::project::{Origin, PouId, Project, StructType, Type};
use crate::syntax::{
    AssignMode, Body, Expr, ExprKind, Instruction, InstructionKind, Logic, Section, Statement, StatementKind,
    Variable,
};

pub fn survey(project: &Project, top: PouId) -> Survey {
    let mut walker = Walker {
        project,
        scope: Scope::new(project, top),
        context: Context { pou: top, method: None },
        survey: Survey::default(),
        queue: Vec::new(),
        reached: FxHashSet::default(),
        structures: FxHashSet::default(),
    };
    walker.reach(top);
    let mut next = 0;
    while let Some(&pou) = walker.queue.get(next) {
        walker.pou(pou);
        next += 1;
    }
    walker.survey.write_through_references();
    walker.survey.reached = walker.queue;
    walker.survey
}

struct Walker<'p> {
    project: &'p Project,
    scope: Scope<'p>,
    context: Context<'p>,
    survey: Survey,
    /// Every POU reached so far, in that order.
    queue: Vec<PouId>,
    reached: FxHashSet<PouId>,
    /// Those already searched for instances.
    structures: FxHashSet<*const StructType>,
}

impl<'p> Walker<'p> {
    /// Whether the POU is reached for the first time.
    fn reach(&mut self, pou: PouId) -> bool {
        if self.project.origin(pou) == Origin::Standard && !self.queue.is_empty()
            || self.reached.contains(&pou)
        {
            return false;
        }
        let lineage = lineage(self.project, pou).into_iter();
        self.queue.extend(lineage.filter(|&one| self.reached.insert(one)));
        true
    }

    fn reach_instances(&mut self, variables: &[Variable]) {
        let held = variables.iter().filter(|variable| variable.section != Section::External);
        let mut pending: Vec<Type> =
            held.rev().map(|variable| self.project.declared(Some(self.context.pou), variable).ty).collect();
        while let Some(ty) = pending.pop() {
            match ty {
                Type::Instance(pou) => _ = self.reach(pou),
                Type::Array(array) => pending.push(array.element.ty.clone()),
                Type::Struct(structure) if self.structures.insert(Arc::as_ptr(&structure)) => {
                    pending.extend(structure.fields.iter().rev().map(|field| field.declared.ty.clone()));
                }
                Type::Struct(_) | Type::Scalar(_) | Type::Unusable(_) => {}
            }
        }
    }

    fn pou(&mut self, id: PouId) {
        let pou = &self.project[id];
        for method in [None].into_iter().chain(pou.methods.iter().map(Some)) {
            self.context = Context { pou: id, method };
            let owner = method.unwrap_or(pou);
            owner
                .bodies
                .iter()
                .chain(&owner.actions)
                .chain(&owner.transitions)
                .for_each(|body| self.body(body));
            self.reach_instances(&owner.variables);
        }
    }

    fn body(&mut self, body: &'p Body) {
        match &body.logic {
            Logic::Statements(statements) => self.statements(statements),
            Logic::Instructions(instructions) => self.instructions(instructions),
            Logic::Diagram(diagram) => self.diagram(diagram),
            Logic::Unreadable(problems) => {
                self.survey.note_gap(body.span, problems.first());
            }
        }
    }

    fn statements(&mut self, statements: &[Statement]) {
        statements.iter().for_each(|statement| self.statement(statement));
    }

    fn statement(&mut self, statement: &Statement) {
        match &statement.kind {
            StatementKind::Assign { target, mode, value } => {
                self.read(value);
                if *mode == AssignMode::Reference {
                    self.access(value, Access::Write);
                }
                self.access(target, Access::Write);
            }
            StatementKind::Call(call) => self.call(call),
            StatementKind::Evaluate(value) => self.read(value),
            StatementKind::If { branches, otherwise } => {
                for branch in branches {
                    self.read(&branch.condition);
                    self.statements(&branch.body);
                }
                self.statements(otherwise);
            }
            StatementKind::Case { selector, arms, otherwise } => {
                self.read(selector);
                arms.iter().for_each(|arm| self.statements(&arm.body));
                self.statements(otherwise);
            }
            StatementKind::For(it) => {
                [&it.from, &it.to].into_iter().chain(&it.step).for_each(|bound| self.read(bound));
                self.access(&it.counter, Access::Write);
                self.statements(&it.body);
            }
            StatementKind::While(branch) | StatementKind::Repeat(branch) => {
                self.read(&branch.condition);
                self.statements(&branch.body);
            }
            StatementKind::Foreign => self.survey.note_gap(statement.span, None),
            StatementKind::Exit
            | StatementKind::Continue
            | StatementKind::Return
            | StatementKind::Label(_)
            | StatementKind::Jump(_) => {}
        }
    }

    fn instructions(&mut self, instructions: &[Instruction]) {
        let mut loaded = None;
        for instruction in instructions {
            match &instruction.kind {
                InstructionKind::Load { operand, .. } | InstructionKind::Apply { operand, .. } => {
                    self.read(operand)
                }
                InstructionKind::Store { target, .. } => self.access(target, Access::Write),
                InstructionKind::Set(target) | InstructionKind::Reset(target) => self.action_or_flag(target),
                InstructionKind::Nested { inner, .. } => self.instructions(inner),
                InstructionKind::Function { name, operands } => self.listed_call(name, loaded, operands),
                InstructionKind::FormalFunction(call) | InstructionKind::Call { call, .. } => self.call(call),
                InstructionKind::Drive { instance, .. } => _ = self.callee(instance),
                InstructionKind::Label(_)
                | InstructionKind::Not
                | InstructionKind::Jump { .. }
                | InstructionKind::Return { .. } => {}
            }
            loaded = match &instruction.kind {
                InstructionKind::Load { operand, negated: false } => Some(operand),
                _ => None,
            };
        }
    }

    fn read(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Literal(_) | ExprKind::EnumValue { .. } => {}
            ExprKind::Unary(_, operand) => self.read(operand),
            ExprKind::Binary(_, left, right) => {
                self.read(left);
                self.read(right);
            }
            ExprKind::Assign(target, value) => {
                self.read(value);
                self.access(target, Access::Write);
            }
            ExprKind::Call(call) => self.call(call),
            ExprKind::Name(_)
            | ExprKind::Address(_)
            | ExprKind::Member(..)
            | ExprKind::Part { .. }
            | ExprKind::Index(..)
            | ExprKind::Deref(_) => self.access(expr, Access::Read),
        }
    }

    /// Notes an access to what a path names, and the reads that it takes to get there.
    fn access(&mut self, path: &Expr, access: Access) {
        let mut access = access;
        let mut inner = path;
        loop {
            inner = match &inner.kind {
                ExprKind::Member(of, _) | ExprKind::Part { of, .. } => of,
                ExprKind::Index(of, indices) => {
                    indices.iter().for_each(|index| self.read(index));
                    of
                }
                ExprKind::Deref(pointer) => {
                    // The pointer is only read. After `THIS^`, what follows is a variable like any other.
                    if self.scope.resolve(self.context, pointer).place.is_some() {
                        access = Access::Read;
                    }
                    pointer
                }
                ExprKind::Name(_) | ExprKind::Address(_) => break,
                _ => return self.read(inner),
            };
        }
        if let Some(place) = self.scope.resolve(self.context, path).place {
            self.survey.note(place, access);
        }
    }
}
