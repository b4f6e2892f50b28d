//! Finds the `%I` and `%Q` variables and the outputs of stubs inside instances, and names them by path.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::scope::variables;
use super::{Reason, Signal};
use crate::project::{Declared, Field, Origin, PouId, Project, StructType, Type};
use crate::syntax::{Ident, Name, Section};

/// How many variables and array elements one search looks at.
pub const MAX_VISITS: usize = 100_000;
const MAX_DEPTH: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Area {
    Input,
    Output,
}

pub fn area(address: Option<&Name>) -> Option<Area> {
    match address?.as_str().get(..2)? {
        "%I" => Some(Area::Input),
        "%Q" => Some(Area::Output),
        _ => None,
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Holder {
    Pou(PouId),
    Struct(*const StructType),
}

/// A variable of an instance, or a field of a structure.
struct Member {
    name: Ident,
    declared: Declared,
    role: Option<(Area, Reason)>,
    comment: Option<String>,
}

impl From<&Field> for Member {
    fn from(Field { name, declared, comment, .. }: &Field) -> Self {
        Self { name: name.clone(), declared: declared.clone(), role: None, comment: comment.clone() }
    }
}

pub struct Search<'p> {
    project: &'p Project,
    /// For each type, its members that are located or hold something that is.
    members: FxHashMap<Holder, Arc<[Member]>>,
    visits: usize,
    pub cut_short: bool,
}

impl<'p> Search<'p> {
    pub fn new(project: &'p Project) -> Self {
        Self { project, members: FxHashMap::default(), visits: 0, cut_short: false }
    }

    pub fn inside(&mut self, path: &str, declared: &Declared) -> Vec<(Area, Signal)> {
        let mut found = Vec::new();
        if self.holds_any(&declared.ty, 0) {
            self.collect(path, declared, 0, &mut found);
        }
        found
    }

    fn may_go_on(&mut self, depth: usize) -> bool {
        self.visits += 1;
        let within = self.visits <= MAX_VISITS && depth < MAX_DEPTH;
        self.cut_short |= !within;
        within
    }

    fn collect(&mut self, path: &str, declared: &Declared, depth: usize, found: &mut Vec<(Area, Signal)>) {
        if let Type::Array(array) = &declared.ty {
            for position in 0..array.element_count() {
                if !self.may_go_on(depth) {
                    return;
                }
                let path = format!("{path}[{}]", array.indices(position).iter().join(","));
                self.collect(&path, &declared.element(array, position), depth + 1, found);
            }
        }
        for member in self.members_of(&declared.ty, 0).iter() {
            if !self.may_go_on(depth) {
                return;
            }
            let path = format!("{path}.{}", member.name);
            let declared = declared.part(&member.name.name, &member.declared);
            match member.role {
                Some((area, reason)) => {
                    let (name, comment) = (member.name.clone(), member.comment.clone());
                    found.push((area, Signal { path, name, declared, comment, reason }));
                }
                None => self.collect(&path, &declared, depth + 1, found),
            }
        }
    }

    fn holds_any(&mut self, mut ty: &Type, depth: usize) -> bool {
        while let Type::Array(array) = ty {
            ty = &array.element.ty;
        }
        !self.members_of(ty, depth).is_empty()
    }

    fn members_of(&mut self, ty: &Type, depth: usize) -> Arc<[Member]> {
        let holder = match ty {
            Type::Instance(pou) => Holder::Pou(*pou),
            Type::Struct(structure) => Holder::Struct(Arc::as_ptr(structure)),
            _ => return Arc::default(),
        };
        if let Some(known) = self.members.get(&holder) {
            return Arc::clone(known);
        }
        // A block that holds an instance of itself finds nothing more in it.
        self.members.insert(holder, Arc::default());
        if depth == MAX_DEPTH {
            self.cut_short = true;
            return Arc::default();
        }
        let mut members = match ty {
            Type::Instance(pou) => self.held_by(*pou),
            Type::Struct(structure) => structure.fields.iter().map(Member::from).collect(),
            _ => Vec::new(),
        };
        members.retain(|member| member.role.is_some() || self.holds_any(&member.declared.ty, depth + 1));
        let members: Arc<[Member]> = members.into();
        self.members.insert(holder, Arc::clone(&members));
        members
    }

    fn held_by(&self, pou: PouId) -> Vec<Member> {
        let held = variables(self.project, pou).filter(|(_, _, one)| {
            !one.constant && !matches!(one.section, Section::External | Section::InOut)
        });
        let is_stub = self.project.origin(pou) == Origin::Stub;
        held.map(|(owner, _, variable)| Member {
            name: variable.name.clone(),
            declared: self.project.declared(Some(owner), variable),
            role: match variable.section {
                Section::Output if is_stub => Some((Area::Input, Reason::Stub)),
                _ => area(variable.address.as_ref()).map(|area| (area, Reason::Located)),
            },
            comment: variable.comment.clone(),
        })
        .collect()
    }
}
