//! Files joined into one project: its POUs, types and globals, and what each name stands for.
//!
//! A name resolves in its own file, then in the standard library, then to a unique match in the project.

mod constant;
mod load;
mod names;
pub mod outline;
mod resolve;
mod select;
mod standard;
#[cfg(test)]
mod tests;
mod types;

use std::sync::Mutex;

use rustc_hash::FxHashMap;

use crate::diagnostic::{Code, Diagnostic, FileId, Sources, Span};
use crate::syntax::{GlobalList, Ident, Name, Pou, Task, TypeDeclaration, TypeKind, Unit, Variable};
pub use load::has_program_extension;
use names::Names;
pub use types::{ArrayType, Declared, Field, Initial, StructType, Type};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PouId(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GlobalId(u32);

/// Where a POU comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Program,
    Library,
    Standard,
    /// Made on request, in the place of a POU or of a name that nothing defines.
    Stub,
}

/// The list of the globals from which stubbed functions take their answers. No IEC name starts like this.
pub const STUB_LIST: &str = "__stub";

#[derive(Clone, Debug)]
pub struct Global {
    /// The list whose name may qualify it: `GVL.x`.
    pub list: Option<Name>,
    pub variable: Variable,
}

impl Global {
    /// Whether it holds the answers of a stubbed function, whose name it has.
    pub fn is_of_stub(&self) -> bool {
        self.list.as_ref().is_some_and(|list| list.is(STUB_LIST))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Project {
    pous: Vec<(Pou, Origin)>,
    types: Vec<TypeDeclaration>,
    globals: Vec<Global>,
    tasks: Vec<Task>,
    pou_names: Names<PouId>,
    type_names: Names<usize>,
    global_names: Names<GlobalId>,
    list_names: Names<()>,
    /// Each enumeration value's name, to the index of its type.
    enum_names: Names<usize>,
    /// The path of each file, for messages.
    paths: FxHashMap<FileId, String>,
    /// What could not be read and belongs to no POU.
    problems: Vec<Diagnostic>,
    resolved: Resolved,
}

/// Declarations already resolved, by the place and spelling of their name. A copy starts empty.
#[derive(Debug, Default)]
struct Resolved(Mutex<FxHashMap<(Span, Name), Declared>>);

impl Clone for Resolved {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Project {
    fn add(&mut self, unit: Unit, origin: Origin) {
        for mut pou in unit.pous {
            refuse_repeats(&mut pou);
            self.add_pou(pou, origin);
        }
        for declaration in unit.types {
            if let TypeKind::Enum { values, .. } = &declaration.ty.kind {
                values.iter().for_each(|value| self.enum_names.add(&value.name, origin, self.types.len()));
            }
            self.type_names.add(&declaration.name, origin, self.types.len());
            self.types.push(declaration);
        }
        for list in unit.globals {
            if let (Some(name), Some(first)) = (&list.name, list.variables.first()) {
                self.list_names.add(&Ident::new(name.clone(), first.name.span), origin, ());
            }
            for variable in list.variables {
                self.global_names.add(&variable.name, origin, GlobalId(self.globals.len() as u32));
                self.globals.push(Global { list: list.name.clone(), variable });
            }
        }
        self.tasks.extend(unit.tasks);
        self.problems.extend(unit.problems);
    }

    fn add_pou(&mut self, pou: Pou, origin: Origin) -> PouId {
        let id = PouId(self.pous.len() as u32);
        self.pou_names.add(&pou.name, origin, id);
        self.pous.push((pou, origin));
        id
    }

    fn finish(mut self, sources: &mut Sources) -> Self {
        self.add(standard::blocks(sources), Origin::Standard);
        self.paths = sources.files().map(|file| (file.id, file.path.display().to_string())).collect();
        self
    }

    /// The POUs of the program itself, in the order of their files: no library's, and no standard block.
    pub fn pous(&self) -> impl Iterator<Item = PouId> {
        (0..self.pous.len() as u32).map(PouId).filter(|&id| self.origin(id) == Origin::Program)
    }

    pub fn origin(&self, pou: PouId) -> Origin {
        self.pous[pou.0 as usize].1
    }

    pub fn globals(&self) -> impl Iterator<Item = GlobalId> {
        (0..self.globals.len() as u32).map(GlobalId)
    }

    pub fn problems(&self) -> &[Diagnostic] {
        &self.problems
    }

    /// The POU that a name stands for, seen from the file of its span. An error if several could be meant.
    pub fn find_pou(&self, name: &Ident) -> Result<Option<PouId>, Diagnostic> {
        self.pou_names.find(name, |_| true)
    }

    /// The global that `name` or `list.name` stands for. An error if several could be meant.
    pub fn find_global(&self, list: Option<&Name>, name: &Ident) -> Result<Option<GlobalId>, Diagnostic> {
        self.global_names.find(name, |id| list.is_none() || self[id].list.as_ref() == list)
    }

    pub fn is_global_list(&self, name: &Name) -> bool {
        self.list_names.contains(name)
    }

    /// A variable of a POU. Standard blocks also answer to vendors' names for their pins, such as `RESET1`.
    pub fn variable(&self, pou: PouId, name: &Name) -> Option<&Variable> {
        let alias = || standard::pin_name(name).filter(|_| self.origin(pou) == Origin::Standard);
        self[pou].variable(name).or_else(|| self[pou].variable(&alias()?))
    }

    /// Adds a variable to a POU, in place of any of that name.
    pub fn declare(&mut self, pou: PouId, variable: Variable) {
        let variables = &mut self.pous[pou.0 as usize].0.variables;
        match variables.iter_mut().find(|old| old.name.name == variable.name.name) {
            Some(old) => *old = variable,
            None => variables.push(variable),
        }
        self.resolved = Resolved::default();
    }

    /// Puts another version of a POU, of the same name, in its place, and gives back the old one.
    pub fn replace(&mut self, id: PouId, pou: Pou) -> Pou {
        if pou.variables != self[id].variables {
            self.resolved = Resolved::default();
        }
        std::mem::replace(&mut self.pous[id.0 as usize].0, pou)
    }

    pub fn add_stub(&mut self, stub: Pou) -> PouId {
        self.resolved = Resolved::default();
        self.add_pou(stub, Origin::Stub)
    }

    /// Puts a stub in the place of a POU of the same name.
    pub fn put_stub(&mut self, pou: PouId, stub: Pou) {
        self.pous[pou.0 as usize] = (stub, Origin::Stub);
        self.resolved = Resolved::default();
    }

    /// Whether it is a stub whose pins are still to be worked out.
    pub fn is_open_stub(&self, pou: PouId) -> bool {
        self.origin(pou) == Origin::Stub && self[pou].bodies.is_empty()
    }

    pub fn add_global(&mut self, list: Option<Name>, variable: Variable) {
        let globals = vec![GlobalList { name: list, variables: vec![variable] }];
        self.add(Unit { globals, ..Unit::default() }, Origin::Program);
        self.resolved = Resolved::default();
    }

    pub fn replace_global(&mut self, global: GlobalId, variable: Variable) {
        self.globals[global.0 as usize].variable = variable;
        self.resolved = Resolved::default();
    }
}

/// Which of two variables of one name the logic means would be a guess, so neither it nor its callers may run.
fn refuse_repeats(pou: &mut Pou) {
    let mut places = FxHashMap::default();
    for Variable { name, .. } in &pou.variables {
        if let Some(earlier) = places.insert(&name.name, name.span) {
            let error = Diagnostic::error(
                Code::DuplicateName,
                format!("`{name}` is declared twice in `{}`", pou.name),
            );
            let help = "remove or rename one of the two; names ignore letter case";
            pou.problems.push(error.at(name.span).secondary(earlier, "declared here before").help(help));
        }
    }
    pou.methods.iter_mut().for_each(refuse_repeats);
}

impl std::ops::Index<PouId> for Project {
    type Output = Pou;

    fn index(&self, id: PouId) -> &Pou {
        &self.pous[id.0 as usize].0
    }
}

impl std::ops::Index<GlobalId> for Project {
    type Output = Global;

    fn index(&self, id: GlobalId) -> &Global {
        &self.globals[id.0 as usize]
    }
}
