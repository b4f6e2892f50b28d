//! What one file declares, and which names it takes from outside: enough to tell which files a POU needs.
//!
//! Invariant: `uses` may hold too many names, but never too few. Names are in lower case, and a dotted one is
//! there with its last part too, since `Library.Type` and `Type` can stand for each other.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::names::unqualified;
use super::{Origin, Project};
use crate::syntax::{
    Bounds, ElementKind, Expr, ExprKind, Initializer, InstructionKind, Name, Node, Pou, PouKind, Section,
    Task, TypeKind, TypeSpec, Variable,
};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Outline {
    /// In the order of [`Project::pous`].
    pub pous: Vec<Heading>,
    /// The POUs, in the same order, and then the types and the globals.
    pub declarations: Vec<Declaration>,
    /// The interval of each task, and the names of the POUs that it runs.
    pub tasks: Vec<(Option<i64>, Vec<String>)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Heading {
    pub name: String,
    pub is_interface: bool,
    /// Whether it is the one that is meant if none is named.
    pub is_default: bool,
    /// By the tasks of its own file.
    pub interval: Option<i64>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Declaration {
    pub names: Vec<(Kind, String)>,
    pub uses: Vec<String>,
}

/// A name of one kind hides none of another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Kind {
    Function,
    Block,
    /// A POU with the name of a standard one, which only its own file sees.
    Hidden,
    Type,
    Global,
    EnumValue,
}

impl Project {
    /// Of a project that is one file.
    pub fn outline(&self) -> Outline {
        let default = self.select(None).ok();
        let standard = self.pous.iter().filter(|(_, origin)| *origin == Origin::Standard);
        let standard: FxHashSet<&Name> = standard.map(|(pou, _)| &pou.name.name).collect();
        let mut outline = Outline::default();
        for id in self.pous() {
            let pou = &self[id];
            outline.pous.push(Heading {
                name: pou.name.to_string(),
                is_interface: pou.kind == PouKind::Interface,
                is_default: default == Some(id),
                interval: self.task_interval(id),
            });
            let kind = match pou.kind {
                _ if standard.contains(&pou.name.name) => Kind::Hidden,
                PouKind::Function => Kind::Function,
                _ => Kind::Block,
            };
            outline.declare(keys(&pou.name.name).map(|key| (kind, key)), |uses| uses.pou(pou));
        }
        for declaration in &self.types {
            let values = match &declaration.ty.kind {
                TypeKind::Enum { values, .. } => &values[..],
                _ => &[],
            };
            let values = values.iter().flat_map(|it| keys(&it.name.name)).map(|key| (Kind::EnumValue, key));
            let names = keys(&declaration.name.name).map(|key| (Kind::Type, key)).chain(values);
            outline.declare(names, |uses| {
                uses.ty(&declaration.ty);
                declaration.initial.iter().for_each(|initial| uses.initial(initial));
            });
        }
        for global in &self.globals {
            let Variable { name, address, .. } = &global.variable;
            let qualified = global.list.as_ref().map(|list| Name::from(format!("{list}.{name}")));
            let names = [&name.name].into_iter().chain(&qualified).chain(address).flat_map(keys);
            outline.declare(names.map(|key| (Kind::Global, key)), |uses| uses.variable(&global.variable));
        }
        let task = |task: &Task| (task.interval, task.pous.iter().flat_map(keys).collect());
        outline.tasks = self.tasks.iter().map(task).collect();
        outline
    }

    /// Makes this the task interval of every POU, whatever the files say.
    pub fn set_task_interval(&mut self, interval: Option<i64>) {
        self.tasks = vec![Task { name: Name::default(), interval, pous: Vec::new() }];
    }
}

impl Outline {
    fn declare(&mut self, names: impl Iterator<Item = (Kind, String)>, collect: impl FnOnce(&mut Uses)) {
        let mut uses = Uses::default();
        collect(&mut uses);
        let names = names.collect::<BTreeSet<_>>().into_iter().collect();
        self.declarations.push(Declaration { names, uses: uses.keys.into_iter().collect() });
    }
}

fn keys(name: &Name) -> impl Iterator<Item = String> + use<> {
    let last = (!name.as_str().starts_with('%')).then(|| unqualified(name));
    [name.clone()].into_iter().chain(last).map(|name| name.as_str().to_ascii_lowercase())
}

#[derive(Default)]
struct Uses {
    keys: BTreeSet<String>,
    locals: FxHashSet<Name>,
}

impl Uses {
    fn add(&mut self, name: &Name) {
        self.keys.extend(keys(name));
    }

    fn pou(&mut self, pou: &Pou) {
        let (externals, locals): (Vec<_>, Vec<_>) =
            pou.variables.iter().partition(|it| matches!(it.section, Section::External | Section::Global));
        externals.iter().for_each(|variable| self.add(&variable.name.name));
        self.locals.extend(locals.iter().map(|variable| variable.name.name.clone()));
        self.declarations(pou);
        pou.walk(&mut |node| self.node(node));
    }

    fn declarations(&mut self, pou: &Pou) {
        pou.extends.iter().for_each(|base| self.add(&base.name));
        pou.result.iter().for_each(|ty| self.ty(ty));
        pou.variables.iter().for_each(|variable| self.variable(variable));
        for method in &pou.methods {
            let externals = method.variables.iter().filter(|it| it.section == Section::External);
            externals.for_each(|variable| self.add(&variable.name.name));
            self.declarations(method);
        }
    }

    fn variable(&mut self, variable: &Variable) {
        self.ty(&variable.ty);
        variable.initial.iter().for_each(|initial| self.initial(initial));
    }

    fn ty(&mut self, ty: &TypeSpec) {
        match &ty.kind {
            TypeKind::Elementary(_) | TypeKind::Missing => {}
            TypeKind::String { length, .. } => length.iter().for_each(|length| self.expr(length)),
            TypeKind::Named(name) => self.add(name),
            TypeKind::Subrange { bounds, .. } => self.bounds(bounds),
            TypeKind::Array { dimensions, element } => {
                dimensions.iter().for_each(|bounds| self.bounds(bounds));
                self.ty(element);
            }
            TypeKind::Enum { values, .. } => {
                values.iter().flat_map(|value| &value.number).for_each(|number| self.expr(number));
            }
            TypeKind::Struct { extends, fields } => {
                extends.iter().for_each(|base| self.add(&base.name));
                fields.iter().for_each(|field| self.variable(field));
            }
            TypeKind::Union(fields) => fields.iter().for_each(|field| self.variable(field)),
            TypeKind::Pointer(target) | TypeKind::Reference(target) => self.ty(target),
        }
    }

    fn bounds(&mut self, Bounds { low, high }: &Bounds) {
        self.expr(low);
        self.expr(high);
    }

    fn initial(&mut self, initial: &Initializer) {
        match initial {
            Initializer::Value(value) => self.expr(value),
            Initializer::Array(items) => items.iter().for_each(|item| {
                item.count.iter().for_each(|count| self.expr(count));
                item.value.iter().for_each(|value| self.initial(value));
            }),
            Initializer::Struct(fields) => fields.iter().for_each(|(_, value)| self.initial(value)),
        }
    }

    fn expr(&mut self, expr: &Expr) {
        Node::Expr(expr).walk(&mut |node| self.node(node));
    }

    fn node(&mut self, node: Node) {
        match node {
            // A function may have the name of a variable.
            Node::Call(call) => call.callee.dotted_name().iter().for_each(|it| self.add(&it.name)),
            Node::Element(element) => {
                if let ElementKind::Block(block) = &element.kind {
                    self.add(&block.type_name.name);
                }
            }
            Node::Instruction(instruction) => {
                if let InstructionKind::Function { name, .. } = &instruction.kind {
                    self.add(&name.name);
                }
            }
            Node::Expr(expr) => self.name_in(expr),
            Node::Body(_) | Node::Statement(_) => {}
        }
    }

    fn name_in(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Name(name) if !self.locals.contains(name) => self.add(name),
            ExprKind::Address(address) => self.add(address),
            ExprKind::EnumValue { ty, .. } => self.add(ty),
            ExprKind::Member(of, member) => {
                let Some(owner) = of.dotted_name().map(|it| it.name) else { return };
                let root = owner.as_str().split('.').next().unwrap_or_default();
                if !self.locals.contains(&Name::from(root)) {
                    self.add(&format!("{owner}.{member}").into());
                    self.add(&format!("{}.{member}", unqualified(&owner)).into());
                }
            }
            _ => {}
        }
    }
}
