//! What the names of one POU stand for, as far as choosing a likely slip needs it.
//!
//! These are guesses: an edit that the compiler then refuses is no mutant.

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::site::{self, Role, Site};
use crate::diagnostic::Span;
use crate::iec::{Literal, Scalar, Value};
use crate::project::{Declared, Origin, PouId, Project, Type};
use crate::syntax::{Expr, ExprKind, Ident, Name, Section, Variable};

pub struct Scope<'p> {
    pub project: &'p Project,
    pub pou: PouId,
    /// Nanoseconds.
    pub cycle: i64,
    /// How many other variables or wires each is swapped for.
    pub breadth: usize,
    /// In a search for mends: the places of the only elements to edit.
    pub focus: Option<FxHashSet<Span>>,
    /// The scalars that the POU declares or names.
    scalars: IndexMap<Name, (Expr, Scalar)>,
    written: FxHashSet<Name>,
}

impl<'p> Scope<'p> {
    pub fn new(project: &'p Project, pou: PouId, cycle: i64, breadth: usize) -> Self {
        let (scalars, written) = Default::default();
        let mut scope = Self { project, pou, cycle, breadth, focus: None, scalars, written };
        for Variable { name, .. } in &project[pou].variables {
            scope.add(&Expr { kind: ExprKind::Name(name.name.clone()), span: name.span });
        }
        site::visit(&mut project[pou].clone(), &mut |site, _| {
            if let Site::Expr(expr, role) = site {
                scope.add(expr);
                let whole = if let ExprKind::Part { of, .. } = &expr.kind { of } else { &*expr };
                scope.written.extend(whole.dotted_name().filter(|_| role == Role::Target).map(|it| it.name));
            }
        });
        scope
    }

    pub fn covers(&self, element: Span) -> bool {
        self.focus.as_ref().is_none_or(|focus| focus.contains(&element))
    }

    /// Whether this is the widest search for mends.
    pub fn is_far(&self) -> bool {
        self.focus.is_some() && self.breadth > super::BREADTH
    }

    /// How far away a bit or the value of an enumeration is taken from.
    pub fn reach(&self) -> usize {
        if self.is_far() { 31 } else { 1 }
    }

    /// A literal, or the value of a setting that is a number, a time or a truth.
    pub fn literal(&self, expr: &Expr) -> Option<Literal> {
        if let ExprKind::Literal(literal) = &expr.kind {
            return Some(literal.clone());
        }
        let (ty, value) =
            self.setting(expr).filter(|(ty, _)| !matches!(ty, Scalar::Enum(_) | Scalar::Text { .. }))?;
        Some(Literal { ty: Some(ty.base()), value })
    }

    fn add(&mut self, expr: &Expr) {
        if let (Some(name), Some(ty)) = (expr.dotted_name(), self.scalar(expr)) {
            self.scalars.entry(name.name).or_insert((expr.clone(), ty));
        }
    }

    fn variable(&self, expr: &Expr) -> Option<(&'p Variable, Declared)> {
        let project = self.project;
        let (list, name) = match &expr.kind {
            ExprKind::Name(name) => (None, Ident::new(name.clone(), expr.span)),
            ExprKind::Member(of, name) if let ExprKind::Name(list) = &of.kind => (Some(list), name.clone()),
            _ => return None,
        };
        let own = project[self.pou].variable(&name.name).filter(|_| list.is_none());
        let global =
            own.is_none_or(|own| own.section == Section::External).then(|| project.find_global(list, &name));
        match global.and_then(Result::ok).flatten() {
            Some(global) => Some((&project[global].variable, project.declared_global(global))),
            None => own.map(|own| (own, project.declared(Some(self.pou), own))),
        }
    }

    pub fn declared(&self, expr: &Expr) -> Option<Declared> {
        self.variable(expr).map(|(_, declared)| declared).or_else(|| match &expr.kind {
            ExprKind::Member(of, member) => self.project.member(&self.declared(of)?, &member.name),
            ExprKind::Index(of, _) if let Type::Array(array) = self.declared(of)?.ty => {
                Some(array.element.clone())
            }
            ExprKind::Part { bits: 1, .. } => Some(Type::Scalar(Scalar::BOOL).into()),
            _ => None,
        })
    }

    pub fn scalar(&self, expr: &Expr) -> Option<Scalar> {
        match self.declared(expr)?.ty {
            Type::Scalar(scalar) => Some(scalar),
            _ => None,
        }
    }

    /// The value of a constant, of a parameter, or of a local that keeps its stated initial value.
    pub fn setting(&self, expr: &Expr) -> Option<(Scalar, Value)> {
        let (variable, declared) = self.variable(expr)?;
        let is_own = self.project[self.pou].variables.iter().any(|own| std::ptr::eq(own, variable));
        let only_read =
            is_own && variable.section == Section::Local && !self.written.contains(&variable.name.name);
        let is_fixed = variable.parameter
            || (variable.constant && variable.section != Section::Input)
            || (only_read && variable.initial.is_some() && variable.address.is_none());
        let ty = self.scalar(expr).filter(|_| is_fixed)?;
        Some((ty.clone(), declared.value(&ty).ok()?))
    }

    /// Other variables of the same type, those declared nearest first.
    pub fn look_alikes(&self, expr: &Expr, role: Role) -> Vec<&Expr> {
        let Some((at, _, (_, ty))) = expr.dotted_name().and_then(|name| self.scalars.get_full(&name.name))
        else {
            return Vec::new();
        };
        let around = (1..self.scalars.len()).flat_map(|distance| [at + distance, at.wrapping_sub(distance)]);
        let alike = around.filter_map(|other| self.scalars.get_index(other)).filter(|(name, (_, other))| {
            other == ty && (role != Role::Target || self.written.contains(*name))
        });
        alike.map(|(_, (other, _))| other).take(self.breadth).collect()
    }

    /// Whether a name stands for something of the standard's, and not of the user's.
    pub fn is_standard(&self, name: &Ident) -> bool {
        let found = self.project.find_pou(name).ok().flatten();
        found.is_none_or(|pou| self.project.origin(pou) == Origin::Standard)
    }
}
