//! Says what the slots and instructions of a traced program are to the user: variables, wires and calls.
//!
//! Invariant: it adds only labels, and copies to slots of its own, so the program does what it does without it.

use std::fmt::Display;

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::frame::Frame;
use super::layout::Shared;
use super::place::{Place, Term};
use super::{Compiler, Identity, Request};
use crate::diagnostic::Diagnostic;
use crate::iec::Scalar;
use crate::ir::{ElementId, Label, Locator, Program, Slot};
use crate::project::{GlobalId, Origin, PouId, Project, Type};
use crate::syntax::{self, ElementKind, Expr, Node, Pou, Section, Wire};

/// Further variables stay without a name, and only pass their causes on.
const MOST_VARIABLES: usize = 200_000;

#[derive(Default)]
pub struct Atlas {
    /// The first is the POU under test.
    pub scopes: Vec<Scope>,
    /// The scope that the code is in from each of these labels on.
    pub entries: FxHashMap<Label, usize>,
    pub variables: IndexMap<Slot, Variable, FxBuildHasher>,
    pub signals: IndexMap<Slot, Signal, FxBuildHasher>,
    pub timers: Vec<Timer>,
    /// By slot: one instruction writes it, and no other.
    pub temporary: Vec<bool>,
}

/// An instance of a block or program, or one call of a function or method.
pub struct Scope {
    /// Empty for the POU under test.
    pub path: String,
    pub pou: PouId,
    /// Each scope and element that calls it.
    pub callers: Vec<(usize, ElementId)>,
}

pub struct Variable {
    pub path: String,
    pub ty: Scalar,
    /// An input of a standard block, which says no more than the wire that leads to it.
    pub is_pin: bool,
}

/// A value that an element yields, and that no variable holds.
pub struct Signal {
    pub scope: usize,
    pub element: ElementId,
    /// The output of a block that it leaves.
    pub pin: Option<String>,
    /// `None` for a copy that is made only to show a wire's value.
    pub name: Option<String>,
    pub ty: Scalar,
}

/// The variables of a standard timer.
#[derive(Clone, Copy)]
pub struct Timer {
    pub input: Slot,
    pub preset: Slot,
    pub output: Slot,
    pub elapsed: Slot,
    pub running: Slot,
    pub started: Slot,
    /// Every call ends by writing this.
    pub was_high: Slot,
}

/// An atlas in the making.
#[derive(Default)]
pub struct Survey<'p> {
    atlas: Atlas,
    /// The last frame of each scope but the first, by its instance or, for a function, its `ENO`.
    frames: IndexMap<Option<Slot>, Frame<'p>, FxBuildHasher>,
    open: Vec<usize>,
    /// The path of each instance, by its first slot.
    instances: FxHashMap<Slot, String>,
    visited: FxHashSet<Slot>,
}

pub fn is_timer(project: &Project, pou: PouId) -> bool {
    project.origin(pou) == Origin::Standard && project[pou].variable(&"started".into()).is_some()
}

/// As [`super::compile`], with traces. The last instruction does nothing, so a follower sees the end of a scan.
pub fn mapped(project: &Project, pou: PouId, request: &Request) -> Result<(Program, Atlas), Vec<Diagnostic>> {
    let request = Request { traces: true, ..request.clone() };
    let (mut compiler, outcome) =
        super::lower(project, pou, &request, |it| it.survey = Some(Survey::new(pou)));
    compiler.emit.trace(Slot::FALSE, ElementId(0));
    let mut survey = compiler.survey.take().unwrap_or_default();
    if outcome.is_ok() && compiler.problems.is_empty() {
        compiler.name_all(&mut survey);
    }
    survey.atlas.temporary = compiler.emit.temporaries().to_vec();
    Ok((compiler.finish(outcome)?, survey.atlas))
}

fn joined(path: &str, name: impl Display) -> String {
    if path.is_empty() { name.to_string() } else { format!("{path}.{name}") }
}

impl Survey<'_> {
    pub fn new(pou: PouId) -> Self {
        let scopes = vec![Scope { path: String::new(), pou, callers: Vec::new() }];
        Self { atlas: Atlas { scopes, ..Atlas::default() }, ..Self::default() }
    }

    fn scope(&self) -> usize {
        self.open.last().copied().unwrap_or(0)
    }
}

impl<'p> Compiler<'p> {
    /// Call when a frame has become the present one.
    pub(super) fn survey_entry(&mut self) {
        let Some(survey) = &mut self.survey else { return };
        let key =
            |it: &Frame<'_>| if it.is_function() { it.eno } else { it.instance.as_ref().map(|it| it.base) };
        let (own, caller) = (key(&self.frame), survey.scope());
        let mut scope = caller;
        if self.callers.last().is_some_and(|outer| key(outer) != own) {
            scope = survey.frames.insert_full(own, self.frame.clone()).0 + 1;
            let scopes = &mut survey.atlas.scopes;
            if scope == scopes.len() {
                scopes.push(Scope { path: String::new(), pou: self.frame.pou, callers: Vec::new() });
            }
            if !scopes[scope].callers.contains(&(caller, self.emit.element)) {
                scopes[scope].callers.push((caller, self.emit.element));
            }
        }
        survey.open.push(scope);
        self.mark_scope();
    }

    pub(super) fn survey_exit(&mut self) {
        if let Some(survey) = &mut self.survey {
            survey.open.pop();
            self.mark_scope();
        }
    }

    fn mark_scope(&mut self) {
        if let Some(survey) = &mut self.survey {
            let label = self.emit.label();
            self.emit.place(label);
            survey.atlas.entries.insert(label, survey.scope());
        }
    }

    /// What leaves `source` by this wire.
    pub(super) fn survey_wire(&mut self, source: &syntax::Element, wire: &Wire, term: &Term) {
        if self.survey.is_none() {
            return;
        }
        let (mut pin, id) = (None, source.id.0);
        let name = match &source.kind {
            ElementKind::Block(block) => {
                let mut names =
                    block.outputs.iter().map(|it| &it.name).chain(block.in_outs.iter().map(|it| &it.name));
                let Some(name) = super::pin_of(block, wire).ok().and_then(|at| names.nth(at)) else { return };
                pin = Some(name.to_string());
                let is_result = block.instance.is_none() && !name.name.is("ENO");
                Some(
                    format!("{}#{id}", block.type_name)
                        + &if is_result { String::new() } else { format!(".{name}") },
                )
            }
            ElementKind::Contact { value, modifiers, .. } => {
                Some(format!("contact {}{value}#{id}", if modifiers.negated { "NOT " } else { "" }))
            }
            ElementKind::Read { value, modifiers }
            | ElementKind::ReadWrite { target: value, output: modifiers, .. } => {
                Some(format!("{}{value}#{id}", if modifiers.edge.is_some() { "edge of " } else { "NOT " }))
            }
            _ => None,
        };
        let outer = self.emit.element;
        self.enter(Locator::LocalId(source.id), source.span);
        let element = std::mem::replace(&mut self.emit.element, outer);
        self.survey_signal(element, pin, name, term);
    }

    /// What the variable box `element` yields.
    pub(super) fn survey_box(&mut self, element: ElementId, expr: &Expr, term: &Term) {
        if self.survey.is_some() {
            self.survey_signal(element, None, Some(expr.to_string()), term);
        }
    }

    /// What the present element yields: a line of IL, or a transition.
    pub(super) fn survey_result(&mut self, name: impl FnOnce() -> String, term: &Term) {
        if self.survey.is_some() && matches!(term, Term::Value(_)) {
            self.survey_signal(self.emit.element, None, Some(name()), term);
        }
    }

    fn survey_signal(&mut self, element: ElementId, pin: Option<String>, name: Option<String>, term: &Term) {
        let Some(Ok(value)) = term.scalar().map(|_| self.read(term, self.emit.span())) else { return };
        let Some(survey) = &mut self.survey else { return };
        let is_own = matches!(term, Term::Value(_)) && self.emit.temporaries()[value.slot.index()];
        let (slot, name) = match survey.atlas.signals.get(&value.slot) {
            Some(known) if known.element == element && known.pin == pin => return,
            None if is_own && name.is_some() => (value.slot, name),
            _ => (self.emit.trace(value.slot, element), None),
        };
        let signal = Signal { scope: survey.scope(), element, pin, name, ty: value.ty };
        survey.atlas.signals.insert(slot, signal);
    }

    /// A variable with several names keeps the one that is nearest to the POU under test.
    fn name_all(&mut self, survey: &mut Survey<'p>) {
        let (project, top) = (self.project, self.frame.clone());
        self.name_frame(survey, &top, "");
        let name = |shared: &Shared| match shared {
            Shared::Global(global) => Some(project[*global].variable.name.to_string()),
            Shared::External(name) => Some(name.to_string()),
            Shared::Program(pou) => Some(project[*pou].name.to_string()),
            Shared::Located(_) | Shared::Static(_) | Shared::Memory(..) => None,
        };
        self.name_shared(survey, name);
        for (scope, frame) in (1..).zip(survey.frames.values().cloned().collect_vec()) {
            let instance = frame.instance.as_ref().and_then(|it| survey.instances.get(&it.base));
            let path = match (instance, survey.atlas.scopes[scope].callers.first()) {
                (Some(instance), _) if !frame.is_function() => instance.clone(),
                (_, caller) => {
                    let (caller, element) = caller.copied().unwrap_or((0, ElementId(0)));
                    let place = match self.emit.locator_of(element) {
                        Locator::LocalId(id) => format!("#{}", id.0),
                        Locator::Line(line) => format!("@{line}"),
                        Locator::Declaration => String::new(),
                    };
                    joined(
                        instance.unwrap_or(&survey.atlas.scopes[caller].path),
                        format!("{}{place}", frame.unit.name),
                    )
                }
            };
            if project.origin(frame.pou) != Origin::Standard {
                self.name_frame(survey, &frame, &path);
            }
            survey.atlas.scopes[scope].path = path;
        }
        self.name_shared(survey, |it| if let Shared::Located(at) = it { Some(at.to_string()) } else { None });
    }

    fn name_shared(&mut self, survey: &mut Survey<'p>, name: impl Fn(&Shared) -> Option<String>) {
        let named = self.storage.shared.iter().filter_map(|(key, place)| Some((name(key)?, place.clone())));
        for (name, place) in named.sorted_by_key(|(_, place)| place.base) {
            self.name_place(survey, &place, name, false);
        }
    }

    fn name_frame(&mut self, survey: &mut Survey<'p>, frame: &Frame<'p>, path: &str) {
        let unit: &'p Pou = frame.unit;
        if let Some(instance) = frame.instance.as_ref().filter(|_| !frame.is_function()) {
            self.name_place(survey, instance, path.to_owned(), false);
            unit.walk(&mut |node| {
                if let Node::Element(syntax::Element { kind: ElementKind::Step { name, .. }, .. }) = node {
                    let key = Shared::Memory(instance.base, Identity::of(name), "step");
                    if let Some(step) = self.storage.shared.get(&key).cloned() {
                        self.name_place(survey, &step, joined(path, name), false);
                    }
                }
            });
        }
        if let Some(result) = frame.locals.get(&unit.name.name) {
            let name = if path.is_empty() { unit.name.to_string() } else { path.to_owned() };
            self.name_place(survey, result, name, false);
        }
        for variable in &unit.variables {
            let address = super::layout::fixed_address(variable).map(super::names::spelt_in_full);
            let key = address.map_or(Shared::Static(Identity::of(variable)), Shared::Located);
            let local =
                frame.locals.get(&variable.name.name).filter(|it| it.offset.is_none() && it.shift.is_none());
            if let Some(place) =
                local.filter(|_| variable.edge.is_none()).or(self.storage.shared.get(&key)).cloned()
            {
                self.name_place(survey, &place, joined(path, &variable.name), false);
            }
        }
        if path.is_empty() {
            let project = self.project;
            let at = |global: GlobalId| {
                super::layout::fixed_address(&project[global].variable).map(super::names::spelt_in_full)
            };
            let names: FxHashMap<_, _> = project.globals().filter_map(|it| Some((at(it)?, it))).collect();
            self.name_shared(survey, |shared| match shared {
                Shared::Located(address) => {
                    names.get(address).map(|&it| project[it].variable.name.to_string())
                }
                _ => None,
            });
        }
    }

    fn name_place(&mut self, survey: &mut Survey<'p>, place: &Place, path: String, is_pin: bool) {
        if survey.atlas.variables.len() >= MOST_VARIABLES {
            return;
        }
        match &place.ty {
            Type::Scalar(ty) => {
                survey.atlas.variables.entry(place.base).or_insert(Variable { path, ty: ty.clone(), is_pin });
            }
            Type::Array(array) => {
                let stride = self.size(&array.element.ty).unwrap_or(0);
                let count = if stride == 0 { 0 } else { array.element_count().min(MOST_VARIABLES as u64) };
                for position in 0..count {
                    let element = place.inner(array.element.ty.clone(), position as u32 * stride);
                    let path = format!("{path}[{}]", array.indices(position).iter().join(","));
                    self.name_place(survey, &element, path, false);
                }
            }
            Type::Struct(structure) if self.size(&place.ty).is_ok_and(|size| size > 0) => {
                let Ok(offsets) = self.field_offsets(&place.ty, structure) else { return };
                for (field, &offset) in structure.fields.iter().zip(offsets.iter()) {
                    let part = place.inner(field.declared.ty.clone(), offset);
                    self.name_place(survey, &part, joined(&path, &field.name), false);
                }
            }
            &Type::Instance(pou) if survey.visited.insert(place.base) => {
                self.name_instance_parts(survey, place, pou, path)
            }
            Type::Struct(_) | Type::Instance(_) | Type::Unusable(_) => {}
        }
    }

    fn name_instance_parts(&mut self, survey: &mut Survey<'p>, instance: &Place, pou: PouId, path: String) {
        let (project, Ok(layout)) = (self.project, self.instance_layout(pou)) else { return };
        let is_standard = project.origin(pou) == Origin::Standard;
        for variable in
            project[pou].variables.iter().filter(|it| !is_standard || it.section != Section::Local)
        {
            if let Some(&(_, Some(offset))) = layout.variables.get(&variable.name.name) {
                let part = instance.inner(project.declared(Some(pou), variable).ty, offset);
                let is_pin = is_standard && variable.section == Section::Input;
                self.name_place(survey, &part, joined(&path, &variable.name), is_pin);
            }
        }
        let slot = |name: &str| Some(Slot(instance.base.0 + layout.variables.get(&name.into())?.1?));
        let timer = || {
            Some(Timer {
                input: slot("IN")?,
                preset: slot("PT")?,
                output: slot("Q")?,
                elapsed: slot("ET")?,
                running: slot("running")?,
                started: slot("started")?,
                was_high: slot("was_high")?,
            })
        };
        survey.atlas.timers.extend(is_timer(project, pou).then(timer).flatten());
        survey.instances.insert(instance.base, path);
    }
}
