//! One expanded call: its variables, its bodies, and what it keeps from one scan to the next.

use rustc_hash::{FxHashMap, FxHashSet};

use super::layout::{Shared, fixed_address, never_changes};
use super::place::{Place, Term};
use super::{Compiler, Identity, Lowered, error, unsupported};
use crate::diagnostic::{Code, Span};
use crate::iec::semantics::FallingEdge;
use crate::iec::{Scalar, Value};
use crate::ir::{Element, Label, Locator, Slot};
use crate::project::{Declared, Initial, Origin, PouId, Type};
use crate::syntax::{
    Body, Edge, ExprKind, Ident, Initializer, Logic, Name, Node, Pou, PouKind, Section, Variable,
};

#[derive(Clone)]
pub struct Frame<'p> {
    pub pou: PouId,
    /// The POU itself, or one of its methods.
    pub unit: &'p Pou,
    pub instance: Option<Place>,
    /// The variables of a function or method, and each VAR_IN_OUT with what it stands for.
    pub locals: FxHashMap<Name, Place>,
    pub eno: Option<Slot>,
    /// A test may name an external that only a callee declares.
    pub sees_externals: bool,
    /// The body being lowered, and its name.
    pub body: Option<(Identity, Option<Name>)>,
    pub exit: Label,
    /// For each loop that is open: where `CONTINUE` and `EXIT` go.
    pub loops: Vec<(Label, Label)>,
    pub labels: FxHashMap<Name, Label>,
}

impl<'p> Frame<'p> {
    pub fn new(pou: PouId, unit: &'p Pou, instance: Option<Place>, exit: Label) -> Self {
        let (locals, loops, labels) = Default::default();
        Self {
            pou,
            unit,
            instance,
            locals,
            eno: None,
            sees_externals: false,
            body: None,
            exit,
            loops,
            labels,
        }
    }

    /// Whether its variables start anew in every call.
    pub fn is_function(&self) -> bool {
        matches!(self.unit.kind, PouKind::Function | PouKind::Method)
    }
}

impl<'p> Compiler<'p> {
    /// Runs `lower` within another frame, which it hands back.
    pub(super) fn within<T>(
        &mut self,
        frame: Frame<'p>,
        lower: impl FnOnce(&mut Self) -> T,
    ) -> (T, Frame<'p>) {
        let (element, caller) = (self.emit.element, std::mem::replace(&mut self.frame, frame));
        self.callers.push(caller);
        self.survey_entry();
        let lowered = lower(self);
        self.survey_exit();
        self.emit.element = element;
        let caller = self.callers.pop().expect("pushed above");
        (lowered, std::mem::replace(&mut self.frame, caller))
    }

    /// Says which element the next instructions belong to. Those of a standard block stay its caller's.
    pub(super) fn enter(&mut self, locator: Locator, span: Span) {
        if self.project.origin(self.frame.pou) != Origin::Standard {
            let body = self.frame.body.as_ref().and_then(|(_, name)| name.clone());
            self.emit.enter(Element { pou: self.frame.pou, body, locator, span });
        }
    }

    pub(super) fn only_if<T>(&mut self, when: Slot, lower: impl FnOnce(&mut Self) -> T) -> T {
        if when == Slot::TRUE {
            return lower(self);
        }
        let end = self.emit.label();
        self.emit.jump_if(when, false, end);
        let lowered = lower(self);
        self.emit.place(end);
        lowered
    }

    /// Gives a function or method its variables, and each its initial value, except those `passed`.
    pub(super) fn start_function(&mut self, passed: &FxHashSet<&Name>) -> Lowered {
        let (project, unit, pou) = (self.project, self.frame.unit, self.frame.pou);
        if let Some(result) = &unit.result {
            let place = self.allocate(&project.resolve_type(Some(pou), result), false, unit.name.span)?;
            self.reset(&place)?;
            self.frame.locals.insert(unit.name.name.clone(), place);
        }
        let is_own = |variable: &&Variable| {
            !matches!(variable.section, Section::External | Section::Static | Section::InOut)
                && fixed_address(variable).is_none()
        };
        for variable in unit.variables.iter().filter(is_own) {
            if passed.contains(&variable.name.name) {
                continue;
            }
            let mut declared = project.declared(Some(pou), variable);
            let computed = match &variable.initial {
                Some(Initializer::Value(value)) if !matches!(value.kind, ExprKind::Literal(_)) => {
                    Some(value).filter(|_| !never_changes(variable))
                }
                _ => None,
            };
            if computed.is_some() {
                declared.initial = Initial::Unstated;
            }
            let place = self.allocate(&declared, never_changes(variable), variable.name.span)?;
            match computed {
                Some(value) => {
                    let term = self.term(value, place.scalar())?;
                    self.write(&place, &term, value.span)?;
                }
                None => self.reset(&place)?,
            }
            self.frame.locals.insert(variable.name.name.clone(), place);
        }
        Ok(())
    }

    /// Gives each VAR_TEMP of a block or program its initial value.
    pub(super) fn reset_temporaries(&mut self) -> Lowered {
        let Some(instance) = self.frame.instance.clone() else { return Ok(()) };
        let unit = self.frame.unit;
        for variable in unit.variables.iter().filter(|it| it.section == Section::Temp && !it.constant) {
            let place = self.member(&instance, &variable.name)?;
            match &variable.initial {
                Some(Initializer::Value(value)) if !matches!(value.kind, ExprKind::Literal(_)) => {
                    let term = self.term(value, place.scalar())?;
                    self.write(&place, &term, value.span)?;
                }
                _ => self.reset(&place)?,
            }
        }
        Ok(())
    }

    /// The main bodies of the frame's POU or method.
    pub(super) fn main_bodies(&mut self) -> Lowered {
        let unit = self.frame.unit;
        self.check_declarations(unit)?;
        if unit.bodies.is_empty() {
            let help = "supply its logic in ST with --lib, or stub it with --stub";
            return Err(
                error(Code::MissingBody, format!("`{}` has no body", unit.name), unit.name.span).help(help)
            );
        }
        for variable in &unit.variables {
            if let Some(edge) = variable.edge {
                self.detect_edge_of(variable, edge)?;
            }
        }
        self.probed_call(|this| this.bodies(&unit.bodies))
    }

    pub(super) fn check_declarations(&mut self, unit: &Pou) -> Lowered {
        unit.problems.iter().for_each(|problem| self.report(Err(problem.clone())));
        match &self.project[self.frame.pou].extends {
            Some(base) => Err(unsupported("blocks that extend others", base.span)),
            None => Ok(()),
        }
    }

    /// Within its block, an `R_EDGE` or `F_EDGE` input stands for the edge.
    fn detect_edge_of(&mut self, variable: &'p Variable, edge: Edge) -> Lowered {
        let Some(term) = self.named(&variable.name)? else { return Ok(()) };
        let span = variable.name.span;
        let level = self.read(&term, span)?;
        let level = self.truth(&level, span)?;
        let pulse = self.edge(Identity::of(variable), edge, level, span)?;
        let place = self.as_place(Term::Value(super::typing::Operand::truth(pulse)));
        self.frame.locals.insert(variable.name.name.clone(), place);
        Ok(())
    }

    /// Bodies that run one after the other. A `RETURN` leaves them all.
    pub(super) fn bodies(&mut self, bodies: &'p [Body]) {
        self.frame.exit = self.emit.label();
        for body in bodies {
            let method = (self.frame.unit.kind == PouKind::Method).then(|| self.frame.unit.name.name.clone());
            let outer = self.frame.body.take().and_then(|(_, name)| name).filter(|_| bodies.len() == 1);
            self.frame.body = Some((Identity::of(body), body.name.clone().or(method).or(outer)));
            let lowered = self.nested(body.span, |this| this.logic_of(body));
            self.report(lowered);
        }
        self.emit.place(self.frame.exit);
        self.observe_diagrams();
    }

    fn logic_of(&mut self, body: &'p Body) -> Lowered {
        let is_open =
            |frame: &Frame<'_>| frame.body.as_ref().is_some_and(|open| open.0 == Identity::of(body));
        if self.callers.iter().any(is_open) {
            let name = body.name.as_ref().unwrap_or(&self.frame.unit.name.name);
            let message = format!("`{name}` calls itself, which IEC 61131-3 does not allow");
            return Err(error(Code::Recursion, message, self.frame.unit.name.span));
        }
        self.declare_labels(body)?;
        match &body.logic {
            Logic::Statements(statements) => self.statements(statements),
            Logic::Instructions(instructions) => drop(self.instructions(instructions)),
            Logic::Diagram(diagram) => self.probed_diagram(|this| this.diagram(diagram))?,
            Logic::Unreadable(problems) if problems.is_empty() => {
                return Err(error(Code::Unsupported, "this body could not be read", body.span));
            }
            Logic::Unreadable(problems) => problems.iter().for_each(|it| self.report(Err(it.clone()))),
        }
        Ok(())
    }

    /// An action or a transition, which shares the variables of the present call.
    pub(super) fn action(&mut self, body: &'p Body) {
        let frame = Frame { loops: Vec::new(), ..self.frame.clone() };
        self.within(frame, |this| this.bodies(std::slice::from_ref(body)));
    }

    pub(super) fn declare_labels(&mut self, body: &Body) -> Lowered {
        use crate::syntax::{ElementKind, InstructionKind, StatementKind};
        let mut names = Vec::new();
        let mut collect = |node| match node {
            Node::Statement(it) if let StatementKind::Label(name) = &it.kind => names.push(name.clone()),
            Node::Instruction(it) if let InstructionKind::Label(name) = &it.kind => names.push(name.clone()),
            _ => {}
        };
        match &body.logic {
            Logic::Diagram(diagram) => {
                names.extend(diagram.elements.iter().filter_map(|it| match &it.kind {
                    ElementKind::Label(name) => Some(Ident::new(name.clone(), it.span)),
                    _ => None,
                }))
            }
            _ => Node::Body(body).walk(&mut collect),
        }
        self.frame.labels.clear();
        for name in names {
            if self.frame.labels.insert(name.name.clone(), self.emit.label()).is_some() {
                return Err(error(
                    Code::DuplicateName,
                    format!("the label `{name}` is set twice"),
                    name.span,
                ));
            }
        }
        Ok(())
    }

    pub(super) fn label_named(&self, name: &Ident) -> Lowered<Label> {
        self.frame.labels.get(&name.name).copied().ok_or_else(|| {
            let mut known: Vec<&str> = self.frame.labels.keys().map(Name::as_str).collect();
            known.sort_unstable();
            error(Code::UnknownName, format!("this body has no label `{name}`"), name.span)
                .suggest(name.name.as_str(), known)
        })
    }

    /// A hidden variable of the present instance, for one `role` of one node.
    pub(super) fn memory(
        &mut self,
        (node, role): (Identity, &'static str),
        ty: &Scalar,
        initial: Value,
        span: Span,
    ) -> Lowered<Slot> {
        let Some(instance) = self.frame.instance.as_ref().filter(|instance| instance.offset.is_none()) else {
            let message = "this needs a value from the last call, and a function keeps none";
            return Err(error(Code::Unsupported, message, span).help("move it to a function block"));
        };
        let declared = Declared { ty: Type::Scalar(ty.clone()), initial: Initial::Value(initial) };
        Ok(self.shared(Shared::Memory(instance.base, node, role), &declared, false, span)?.base)
    }

    pub(super) fn flag(&mut self, key: (Identity, &'static str), initial: bool, span: Span) -> Lowered<Slot> {
        self.memory(key, &Scalar::BOOL, Value::Bool(initial), span)
    }

    /// Whether `level` has changed in this direction since the last call.
    pub(super) fn edge(&mut self, node: Identity, edge: Edge, level: Slot, span: Span) -> Lowered<Slot> {
        let high_at_start = edge == Edge::Falling && self.semantics.falling_edge == FallingEdge::FiresAtStart;
        let was = self.flag((node, "edge"), high_at_start, span)?;
        let pulse = match edge {
            Edge::Rising => self.emit.and_not(level, was),
            Edge::Falling => self.emit.and_not(was, level),
        };
        let pulse = self.emit.snapshot(pulse);
        self.emit.copy(was, level);
        Ok(pulse)
    }

    /// The `ENO` of an instance that declares none.
    pub(super) fn eno_of(&mut self, instance: &Place, pou: PouId) -> Lowered<Place> {
        let unit = &self.project[pou];
        let declared =
            Declared { ty: Type::Scalar(Scalar::BOOL), initial: Initial::Value(Value::Bool(true)) };
        self.shared(
            Shared::Memory(instance.base, Identity::of(unit), "ENO"),
            &declared,
            false,
            unit.name.span,
        )
    }

    /// Whether a POU may keep hidden variables, which lie outside its instance.
    pub(super) fn keeps_memory(&self, pou: PouId) -> bool {
        let pou = &self.project[pou];
        let mut bodies = pou.methods.iter().flat_map(|it| &it.bodies).chain(&pou.bodies).chain(&pou.actions);
        pou.variables.iter().any(|variable| variable.edge.is_some())
            || bodies.any(|body| matches!(body.logic, Logic::Diagram(_)))
    }

    /// The same, for all the instances within a type whose size is known.
    pub(super) fn holds_memory(&self, ty: &Type) -> bool {
        let (mut pending, mut seen) = (vec![ty.clone()], FxHashSet::default());
        while let Some(ty) = pending.pop() {
            match &ty {
                Type::Array(array) => pending.push(array.element.ty.clone()),
                Type::Struct(structure) if seen.insert(Identity::of(&**structure)) => {
                    pending.extend(structure.fields.iter().map(|field| field.declared.ty.clone()));
                }
                Type::Instance(pou) if self.keeps_memory(*pou) => return true,
                Type::Instance(pou) if seen.insert(Identity::of(&self.project[*pou])) => {
                    let variables = self.project[*pou].variables.iter();
                    pending.extend(variables.map(|variable| self.project.declared(Some(*pou), variable).ty));
                }
                _ => {}
            }
        }
        false
    }
}
