//! What a name or a path in a body stands for: a place in a variable, its type, or neither.

use rustc_hash::{FxHashMap, FxHashSet};

use super::usage::{Place, Root, Step};
use crate::diagnostic::Span;
use crate::iec::{Literal, Value};
use crate::project::{GlobalId, PouId, Project, Type};
use crate::syntax::{ElementKind, Expr, ExprKind, Ident, Logic, Name, Pou, PouKind, Section, Variable};

const MAX_BASES: usize = 64;

/// A POU and those that it extends, nearest first.
pub fn lineage(project: &Project, pou: PouId) -> Vec<PouId> {
    let mut lineage = vec![pou];
    let base_of = |pou: PouId| project.find_pou(project[pou].extends.as_ref()?).ok().flatten();
    while let Some(base) = lineage.last().and_then(|&last| base_of(last))
        && !lineage.contains(&base)
        && lineage.len() < MAX_BASES
    {
        lineage.push(base);
    }
    lineage
}

/// The variables of a POU, those that it inherits first, each with its owner and its position there.
pub fn variables(project: &Project, pou: PouId) -> impl Iterator<Item = (PouId, usize, &Variable)> {
    let own = |owner: PouId| {
        project[owner].variables.iter().enumerate().map(move |(index, one)| (owner, index, one))
    };
    lineage(project, pou).into_iter().rev().flat_map(own)
}

/// The names that a POU declares.
#[derive(Default)]
struct Table {
    variables: FxHashMap<Name, (PouId, usize)>,
    /// Actions, transitions, steps and methods.
    others: FxHashSet<Name>,
}

#[derive(Default)]
pub struct Meaning {
    /// `None` for what is no variable, or one that lives only as long as a method's call.
    pub place: Option<Place>,
    pub ty: Option<Type>,
    /// Whether further steps would not be exact, as after `a[i]`.
    blurred: bool,
}

/// Where a body stands.
#[derive(Clone, Copy)]
pub struct Context<'p> {
    pub pou: PouId,
    pub method: Option<&'p Pou>,
}

pub struct Scope<'p> {
    project: &'p Project,
    top: PouId,
    tables: FxHashMap<PouId, Table>,
    /// The first declaration of each external that has no global. All of that name are one variable.
    externals: FxHashMap<Name, Root>,
    addresses: FxHashMap<Name, Root>,
}

impl<'p> Scope<'p> {
    pub fn new(project: &'p Project, top: PouId) -> Self {
        let (mut externals, mut addresses) = (FxHashMap::default(), FxHashMap::default());
        for global in project.globals() {
            addresses.extend(
                project[global].variable.address.clone().map(|address| (address, Root::Global(global))),
            );
        }
        for (owner, index, variable) in variables(project, top) {
            let root = Root::Variable(owner, index);
            addresses.extend(variable.address.clone().map(|address| (address, root.clone())));
            if matches!(variable.section, Section::External | Section::Global) {
                externals.insert(variable.name.name.clone(), root);
            }
        }
        Self { project, top, tables: FxHashMap::default(), externals, addresses }
    }

    fn table(&mut self, pou: PouId) -> &Table {
        let project = self.project;
        self.tables.entry(pou).or_insert_with(|| {
            let mut table = Table::default();
            let entries =
                variables(project, pou).map(|(owner, index, one)| (one.name.name.clone(), (owner, index)));
            table.variables.extend(entries);
            for owner in lineage(project, pou).into_iter().map(|owner| &project[owner]) {
                table.others.extend(
                    owner.actions.iter().chain(&owner.transitions).filter_map(|body| body.name.clone()),
                );
                table.others.extend(owner.methods.iter().map(|method| method.name.name.clone()));
                for body in owner.bodies.iter().chain(&owner.actions) {
                    if let Logic::Diagram(diagram) = &body.logic {
                        table
                            .others
                            .extend(diagram.elements.iter().flat_map(|element| chart_names(&element.kind)));
                    }
                }
            }
            table
        })
    }

    /// A variable of a POU, inherited or not.
    pub fn variable(&mut self, pou: PouId, name: &Name) -> Option<(PouId, usize)> {
        self.table(pou).variables.get(name).copied()
    }

    pub fn resolve(&mut self, context: Context, expr: &Expr) -> Meaning {
        match &expr.kind {
            ExprKind::Name(name) => self.name(context, name, expr),
            ExprKind::Member(of, member) => self.member(context, expr, of, member),
            ExprKind::Address(address) => {
                let root = self.addresses.get(address).cloned().unwrap_or(Root::Address(address.clone()));
                Meaning { place: Some(whole(root, expr.span)), ..Meaning::default() }
            }
            ExprKind::Index(of, indices) => {
                let outer = self.resolve(context, of);
                let ty = match &outer.ty {
                    Some(Type::Array(array)) => Some(array.element.ty.clone()),
                    _ => None,
                };
                let fixed: Option<Vec<i64>> = indices.iter().map(fixed_index).collect();
                outer.step(fixed.filter(|_| ty.is_some()).map(Step::Index), ty)
            }
            ExprKind::Deref(of) => match self.resolve(context, of) {
                this @ Meaning { place: None, .. } => this,
                pointer => pointer.step(None, None),
            },
            ExprKind::Part { of, .. } => self.resolve(context, of).step(None, None),
            _ => Meaning::default(),
        }
    }

    fn name(&mut self, context: Context, name: &Name, expr: &Expr) -> Meaning {
        let (project, span) = (self.project, expr.span);
        let ident = Ident::new(name.clone(), span);
        if let Some(variable) = context.method.and_then(|method| method.variable(name)) {
            return match variable.section {
                Section::External => self.external(variable, None, span),
                _ => Meaning::of_type(project.declared(Some(context.pou), variable).ty),
            };
        }
        if let Some((owner, index)) = self.variable(context.pou, name) {
            return self.declared(owner, index, span);
        }
        if name.is("THIS") || name.is("SUPER") {
            return Meaning::of_type(Type::Instance(context.pou));
        }
        let pou = &project[context.pou];
        let is_result = pou.kind == PouKind::Function && pou.name.name == *name;
        if is_result || name.is("EN") || name.is("ENO") || self.table(context.pou).others.contains(name) {
            return Meaning::default();
        }
        if let Ok(Some(global)) = project.find_global(None, &ident) {
            return self.global(global, span);
        }
        match project.find_pou(&ident) {
            Ok(Some(program)) if project[program].kind == PouKind::Program => {
                Meaning::of_type(Type::Instance(program))
            }
            _ => self.undeclared(context, expr, name.clone()),
        }
    }

    fn undeclared(&self, context: Context, expr: &Expr, name: Name) -> Meaning {
        let is_value = !matches!(self.project.enum_value(Some(context.pou), expr, None), Ok(None));
        let place = (!is_value).then(|| whole(Root::Undeclared(context.pou, name), expr.span));
        Meaning { place, ..Meaning::default() }
    }

    fn declared(&mut self, owner: PouId, index: usize, span: Span) -> Meaning {
        let (variable, root) = (&self.project[owner].variables[index], Root::Variable(owner, index));
        if variable.section == Section::External {
            return self.external(variable, Some(root), span);
        }
        let ty = Some(self.project.declared(Some(owner), variable).ty);
        Meaning { place: Some(whole(root, span)), ty, blurred: false }
    }

    fn external(&mut self, variable: &Variable, own: Option<Root>, span: Span) -> Meaning {
        let project = self.project;
        let in_top = self.variable(self.top, &variable.name.name);
        if !in_top.is_some_and(|(owner, index)| project[owner].variables[index].section == Section::Global)
            && let Ok(Some(global)) = project.find_global(None, &variable.name)
        {
            let mut meaning = self.global(global, span);
            meaning.place = meaning.place.filter(|_| !variable.constant);
            return meaning;
        }
        let Some(root) = self.externals.get(&variable.name.name).cloned().or(own) else {
            return Meaning::default();
        };
        self.externals.insert(variable.name.name.clone(), root.clone());
        let ty = match root {
            Root::Variable(owner, index) => {
                Some(project.declared(Some(owner), &project[owner].variables[index]).ty)
            }
            _ => None,
        };
        Meaning { place: Some(whole(root, span)), ty, blurred: false }
    }

    fn global(&self, global: GlobalId, span: Span) -> Meaning {
        let ty = Some(self.project.declared_global(global).ty);
        Meaning { place: Some(whole(Root::Global(global), span)), ty, blurred: false }
    }

    fn member(&mut self, context: Context, expr: &Expr, of: &Expr, member: &Ident) -> Meaning {
        let project = self.project;
        if let ExprKind::Name(list) = &of.kind
            && self.variable(context.pou, list).is_none()
            && let Ok(Some(global)) = project.find_global(Some(list), member)
        {
            return self.global(global, expr.span).qualified();
        }
        let outer = self.resolve(context, of);
        let step = Some(Step::Member(member.name.clone()));
        match (&outer.place, &outer.ty) {
            (Some(Place { root: Root::Undeclared(_, name), .. }), _) if !outer.blurred => {
                match self.undeclared(context, expr, name.clone()).place {
                    Some(_) => outer.step(step, None),
                    None => Meaning::default(),
                }
            }
            (place, &Some(Type::Instance(pou))) => match (self.variable(pou, &member.name), place) {
                (Some((owner, index)), None)
                    if project[pou].kind == PouKind::Program && pou != context.pou =>
                {
                    self.declared(owner, index, expr.span).qualified()
                }
                (Some((owner, index)), None) if pou == context.pou => self.declared(owner, index, expr.span),
                (Some((owner, index)), _) => {
                    let ty = project.declared(Some(owner), &project[owner].variables[index]).ty;
                    outer.step(step, Some(ty))
                }
                (None, _) => outer.step(None, None),
            },
            (_, Some(Type::Struct(structure))) => {
                let field = structure.fields.iter().find(|field| field.name.name == member.name);
                let ty = field.map(|field| field.declared.ty.clone());
                outer.step(step.filter(|_| ty.is_some()), ty)
            }
            _ => outer.step(None, None),
        }
    }
}

impl Meaning {
    pub fn exact_place(self) -> Option<Place> {
        self.place.filter(|_| !self.blurred)
    }

    fn of_type(ty: Type) -> Self {
        Self { ty: Some(ty), ..Self::default() }
    }

    fn qualified(mut self) -> Self {
        self.place.iter_mut().for_each(|place| place.qualified = true);
        self
    }

    /// `None` is a step to a part that cannot be named exactly.
    fn step(mut self, step: Option<Step>, ty: Option<Type>) -> Self {
        self.blurred |= step.is_none();
        if let Some(place) = self.place.as_mut().filter(|_| !self.blurred) {
            place.steps.extend(step);
        }
        Self { ty, ..self }
    }
}

fn whole(root: Root, span: Span) -> Place {
    Place { root, steps: Vec::new(), span, qualified: false }
}

pub fn fixed_index(index: &Expr) -> Option<i64> {
    match index.kind {
        ExprKind::Literal(Literal { value: Value::Int(number), .. }) => number.try_into().ok(),
        _ => None,
    }
}

/// The names that an element of a chart brings into scope. CODESYS has `_Step` beside `Step`.
fn chart_names(kind: &ElementKind) -> Vec<Name> {
    match kind {
        ElementKind::Step { name, .. } => vec![name.name.clone(), format!("_{name}").into()],
        ElementKind::Transition { name, .. } => name.iter().cloned().collect(),
        _ => Vec::new(),
    }
}
