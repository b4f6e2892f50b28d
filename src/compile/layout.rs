//! Gives variables their slots. The parts of an array, a structure or an instance lie side by side.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::place::Place;
use super::{Compiler, Identity, Lowered, error};
use crate::diagnostic::{Code, Span};
use crate::ir::{Kind, Slot, SlotInfo};
use crate::project::{Declared, GlobalId, PouId, StructType, Type};
use crate::syntax::{Name, Section, Variable};

/// How many scalars a program's variables may hold in all.
const MAX_SLOTS: u32 = 2_000_000;

#[derive(Default)]
pub struct Storage {
    instances: FxHashMap<PouId, Rc<InstanceLayout>>,
    /// The offset of each field, then the size. The type is kept alive, since its address is the key.
    structures: FxHashMap<Identity, (Rc<[u32]>, Type)>,
    /// The blocks whose layout is being worked out.
    open: Vec<PouId>,
    pub shared: FxHashMap<Shared, Place>,
}

/// A variable that exists once, whoever names it. It gets its slots when it is first named.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Shared {
    Global(GlobalId),
    /// An external for which the project has no global.
    External(Name),
    Located(Name),
    Static(Identity),
    Program(PouId),
    /// What a node of a body keeps between the calls of the instance that starts at this slot.
    Memory(Slot, Identity, &'static str),
}

pub struct InstanceLayout {
    size: u32,
    /// The position of each variable in its POU, and its offset if the instance holds it.
    pub variables: FxHashMap<Name, (usize, Option<u32>)>,
}

/// The address, unless it is an open one such as `%I*`.
pub fn fixed_address(variable: &Variable) -> Option<&Name> {
    variable.address.as_ref().filter(|address| !address.as_str().contains('*'))
}

/// A `VAR_INPUT CONSTANT` is only read by its block, but its caller sets it.
pub fn never_changes(variable: &Variable) -> bool {
    variable.constant && !matches!(variable.section, Section::Input | Section::InOut)
}

fn is_in_instance(variable: &Variable) -> bool {
    !matches!(variable.section, Section::External | Section::Static | Section::InOut)
        && fixed_address(variable).is_none()
}

impl Compiler<'_> {
    /// How many slots a value of this type takes. It saturates.
    pub(super) fn size(&mut self, ty: &Type) -> Lowered<u32> {
        Ok(match ty {
            Type::Scalar(_) => 1,
            Type::Array(array) => {
                let size = array.element_count().saturating_mul(self.size(&array.element.ty)?.into());
                u32::try_from(size).unwrap_or(u32::MAX)
            }
            Type::Struct(structure) => self.field_offsets(ty, structure)?[structure.fields.len()],
            Type::Instance(pou) => self.instance_layout(*pou)?.size,
            Type::Unusable(_) => 0,
        })
    }

    /// `structure` is `ty`.
    pub(super) fn field_offsets(&mut self, ty: &Type, structure: &StructType) -> Lowered<Rc<[u32]>> {
        if let Some((offsets, _)) = self.storage.structures.get(&Identity::of(structure)) {
            return Ok(Rc::clone(offsets));
        }
        let (mut offsets, mut end) = (vec![0], 0u32);
        for field in &structure.fields {
            end = end.saturating_add(self.size(&field.declared.ty)?);
            offsets.push(end);
        }
        let offsets: Rc<[u32]> = offsets.into();
        self.storage.structures.insert(Identity::of(structure), (Rc::clone(&offsets), ty.clone()));
        Ok(offsets)
    }

    pub(super) fn instance_layout(&mut self, pou: PouId) -> Lowered<Rc<InstanceLayout>> {
        if let Some(layout) = self.storage.instances.get(&pou) {
            return Ok(Rc::clone(layout));
        }
        let name = &self.project[pou].name;
        if self.storage.open.contains(&pou) {
            return Err(error(Code::Recursion, format!("`{name}` holds an instance of itself"), name.span));
        }
        self.storage.open.push(pou);
        let layout = self.nested(name.span, |this| this.lay_out(pou));
        self.storage.open.pop();
        let layout = Rc::new(layout?);
        self.storage.instances.insert(pou, Rc::clone(&layout));
        Ok(layout)
    }

    fn lay_out(&mut self, pou: PouId) -> Lowered<InstanceLayout> {
        // The first slot is the instance's own, so that no two instances start at the same one.
        let mut layout = InstanceLayout { size: 1, variables: FxHashMap::default() };
        for (position, variable) in self.project[pou].variables.iter().enumerate() {
            let offset = is_in_instance(variable).then_some(layout.size);
            if offset.is_some() {
                let ty = self.project.declared(Some(pou), variable).ty;
                layout.size = layout.size.saturating_add(self.size(&ty)?);
            }
            layout.variables.entry(variable.name.name.clone()).or_insert((position, offset));
        }
        Ok(layout)
    }

    /// New slots, which start with the declared values.
    pub(super) fn allocate(&mut self, declared: &Declared, constant: bool, span: Span) -> Lowered<Place> {
        let base = self.emit.next_slot();
        if self.size(&declared.ty)?.saturating_add(base.0) > MAX_SLOTS {
            let message = format!("with this, the variables hold more than {MAX_SLOTS} values");
            return Err(error(Code::LimitExceeded, message, span));
        }
        self.add_slots(declared, constant)?;
        Ok(Place { read_only: constant, ..Place::new(declared.ty.clone(), base) })
    }

    pub(super) fn shared(
        &mut self,
        key: Shared,
        declared: &Declared,
        constant: bool,
        span: Span,
    ) -> Lowered<Place> {
        if let Some(place) = self.storage.shared.get(&key) {
            return Ok(place.clone());
        }
        let place = self.allocate(declared, constant, span)?;
        self.storage.shared.insert(key, place.clone());
        Ok(place)
    }

    fn add_slots(&mut self, declared: &Declared, constant: bool) -> Lowered {
        let project = self.project;
        match &declared.ty {
            Type::Scalar(scalar) => {
                let initial = declared.value(scalar).map(|value| self.emit.encode(&value));
                let info = SlotInfo { kind: scalar.base().into(), initial: 0, constant };
                self.emit.add_slot(SlotInfo { initial: initial.clone().unwrap_or(0), ..info });
                self.report(initial.map(drop));
            }
            Type::Array(array) if self.size(&array.element.ty)? > 0 => {
                for position in 0..array.element_count() {
                    self.add_slots(&declared.element(array, position), constant)?;
                }
            }
            Type::Struct(structure) if self.size(&declared.ty)? > 0 => {
                for field in &structure.fields {
                    self.add_slots(&declared.part(&field.name.name, &field.declared), constant)?;
                }
            }
            Type::Instance(pou) => {
                project[*pou].problems.iter().for_each(|problem| self.report(Err(problem.clone())));
                self.emit.add_slot(SlotInfo { kind: Kind::Bool, initial: 0, constant: true });
                for variable in project[*pou].variables.iter().filter(|variable| is_in_instance(variable)) {
                    let inner = declared.part(&variable.name.name, &project.declared(Some(*pou), variable));
                    self.add_slots(&inner, never_changes(variable))?;
                }
            }
            Type::Array(_) | Type::Struct(_) | Type::Unusable(_) => {}
        }
        Ok(())
    }
}
