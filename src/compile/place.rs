//! Variables and their parts: finding an element or a bit, reading it and writing it.

use super::emit::LONG;
use super::typing::Operand;
use super::{Compiler, Lowered, error};
use crate::diagnostic::{Code, Span};
use crate::iec::{Elementary, Scalar};
use crate::ir::{Binary, ElementId, Fault, Indexed, Kind, Op, Relation, Slot};
use crate::project::Type;

#[derive(Clone, Debug)]
pub struct Place {
    pub ty: Type,
    /// Its first slot, if every index that only a run can tell is at its lowest.
    pub base: Slot,
    pub offset: Option<Offset>,
    /// For a bit, byte or word of the integer at `base`: the number of its lowest bit.
    pub shift: Option<u32>,
    pub read_only: bool,
    /// The variable box whose trace each read leaves.
    pub via: Option<ElementId>,
}

/// A distance from `base` that only a run can tell.
#[derive(Clone, Debug)]
pub struct Offset {
    pub slot: Slot,
    /// For each index: the slots from one element to the next, and the number of elements.
    axes: Vec<(u32, u32)>,
}

impl Offset {
    /// Every value that it can take.
    pub fn candidates(&self) -> Vec<u32> {
        self.axes.iter().fold(vec![0], |starts, &(stride, count)| {
            starts.iter().flat_map(|start| (0..count).map(move |index| start + index * stride)).collect()
        })
    }
}

/// What an expression or a wire stands for. A place is read only when its value is needed.
#[derive(Clone, Debug)]
pub enum Term {
    Value(Operand),
    Place(Place),
}

impl Term {
    pub fn scalar(&self) -> Option<&Scalar> {
        match self {
            Self::Value(operand) => Some(&operand.ty),
            Self::Place(place) => place.scalar(),
        }
    }
}

impl Place {
    pub fn new(ty: Type, base: Slot) -> Self {
        Self { ty, base, offset: None, shift: None, read_only: false, via: None }
    }

    pub fn scalar(&self) -> Option<&Scalar> {
        match &self.ty {
            Type::Scalar(scalar) => Some(scalar),
            _ => None,
        }
    }

    /// The part that starts `distance` slots further on.
    pub fn inner(&self, ty: Type, distance: u32) -> Self {
        Self { ty, base: Slot(self.base.0 + distance), ..self.clone() }
    }

    fn indexed(&self, distance: u32) -> Option<Indexed> {
        self.offset.as_ref().map(|offset| Indexed {
            base: Slot(self.base.0 + distance),
            offset: offset.slot,
            extent: 1 + offset.axes.iter().map(|(stride, count)| stride * (count - 1)).sum::<u32>(),
        })
    }
}

impl Compiler<'_> {
    pub(super) fn element(&mut self, of: &Place, indices: &[(Operand, Span)], span: Span) -> Lowered<Place> {
        let array = match &of.ty {
            Type::Array(array) if array.dimensions.len() == indices.len() => array,
            Type::Array(_) => {
                let message =
                    format!("{} needs one index for each dimension", self.project.type_name(&of.ty));
                return Err(error(Code::TypeMismatch, message, span));
            }
            other => return Err(self.not_a(other, "an array", span)),
        };
        let (mut place, mut stride) = (of.inner(array.element.ty.clone(), 0), self.size(&array.element.ty)?);
        if stride == 0 {
            return Ok(place);
        }
        for ((index, span), &(low, high)) in indices.iter().zip(&array.dimensions).rev() {
            let index = self.integer(index, *span)?;
            let (outside, count) =
                (self.emit.outside(index, low.into(), high.into()), (high - low + 1) as u32);
            if outside == Slot::TRUE {
                return Err(error(Code::BadValue, format!("this index is outside {low}..{high}"), *span));
            }
            self.emit.trap(outside, Fault::IndexOutOfRange);
            let index = self.emit.convert(index, LONG);
            let position = self.emit.binary_with(Binary::Sub, index, low);
            let distance = self.emit.binary_with(Binary::Mul, position, stride.into());
            match (self.emit.known(distance), &mut place.offset) {
                (Some(distance), _) => place.base.0 += distance as u32,
                (None, Some(offset)) => {
                    offset.slot = self.emit.binary(Binary::Add, offset.slot, distance);
                    offset.axes.push((stride, count));
                }
                (None, none) => {
                    *none = Some(Offset { slot: self.emit.snapshot(distance), axes: vec![(stride, count)] });
                }
            }
            stride *= count;
        }
        Ok(place)
    }

    /// Part `index`, from the low end, of `bits` bits.
    pub(super) fn part(&mut self, of: &Place, bits: u32, index: u32, span: Span) -> Lowered<Place> {
        let Some(whole) = of.scalar().map(Scalar::base).filter(|whole| whole.is_integral()) else {
            return Err(self.not_a(&of.ty, "an integer or a bit string", span));
        };
        if (u64::from(index) + 1) * u64::from(bits) > whole.bits().into() {
            let message = format!("{whole} has only {} bits", whole.bits());
            return Err(error(Code::BadValue, message, span));
        }
        let ty = match bits {
            1 => Elementary::Bool,
            8 => Elementary::Byte,
            16 => Elementary::Word,
            32 => Elementary::Dword,
            _ => Elementary::Lword,
        };
        let shift = Some(of.shift.unwrap_or(0) + index * bits);
        Ok(Place { ty: Type::Scalar(ty.into()), shift, ..of.clone() })
    }

    fn load(&mut self, place: &Place, distance: u32) -> Slot {
        let slot = place.indexed(distance).map_or(Slot(place.base.0 + distance), |from| self.emit.load(from));
        place.via.map_or(slot, |element| self.emit.trace(slot, element))
    }

    fn store(&mut self, place: &Place, distance: u32, from: Slot) {
        match place.indexed(distance) {
            Some(to) => self.emit.push(Op::Store { to, from }),
            None => self.emit.copy(Slot(place.base.0 + distance), from),
        }
    }

    /// The value of a scalar.
    pub(super) fn read(&mut self, term: &Term, span: Span) -> Lowered<Operand> {
        let place = match term {
            Term::Value(operand) => return Ok(operand.clone()),
            Term::Place(place) => place,
        };
        let Some(ty) = place.scalar() else { return Err(self.not_a(&place.ty, "a single value", span)) };
        let mut slot = self.load(place, 0);
        if let Some(shift) = place.shift {
            slot = if *ty == Scalar::BOOL {
                let bit = self.emit.binary_with(Binary::And, slot, 1 << shift);
                self.emit.compare_with(Relation::Ne, bit, 0)
            } else {
                let low = self.emit.binary_with(Binary::Shr, slot, shift.into());
                self.emit.convert(low, ty.base().into())
            };
        }
        Ok(Operand::new(slot, ty.clone()))
    }

    /// Assigns, with the conversions that need no function.
    pub(super) fn write(&mut self, target: &Place, value: &Term, span: Span) -> Lowered {
        if target.read_only {
            return Err(error(Code::TypeMismatch, "a constant cannot be written", span));
        }
        match (&target.ty, value) {
            (Type::Scalar(ty), _) => {
                let value = self.read(value, span)?;
                let slot = self.coerce(&value, ty, span)?;
                self.write_slot(target, slot);
                Ok(())
            }
            (_, Term::Place(source)) => self.copy_whole(target, source, span),
            (_, Term::Value(value)) => Err(self.mismatch(&Type::Scalar(value.ty.clone()), &target.ty, span)),
        }
    }

    /// Assigns only if `when` holds.
    pub(super) fn write_if(&mut self, when: Slot, target: &Place, value: &Term, span: Span) -> Lowered {
        self.only_if(when, |this| this.write(target, value, span))
    }

    /// `slot` is of the kind of the scalar `target`.
    pub(super) fn write_slot(&mut self, target: &Place, mut slot: Slot) {
        if let Some(shift) = target.shift {
            let whole = self.load(target, 0);
            let mask = match self.emit.kind(slot) {
                Kind::Int(part) => part.mask(),
                _ => 1,
            };
            let kept = self.emit.binary_with(Binary::And, whole, !(mask << shift));
            slot = if mask == 1 {
                let set = self.emit.binary_with(Binary::Or, kept, 1 << shift);
                self.emit.select(slot, set, kept)
            } else {
                let widened = self.emit.convert(slot, self.emit.kind(whole));
                let moved = self.emit.binary_with(Binary::Shl, widened, shift.into());
                self.emit.or(kept, moved)
            };
        }
        self.store(target, 0, slot);
    }

    fn copy_whole(&mut self, target: &Place, source: &Place, span: Span) -> Lowered {
        if !same_layout(&source.ty, &target.ty) || narrows(&source.ty, &target.ty) {
            return Err(self.mismatch(&source.ty, &target.ty, span));
        }
        if self.holds_memory(&target.ty) {
            return Err(super::unsupported("copies of instances that keep edges or steps", span));
        }
        for distance in 0..self.size(&target.ty)? {
            if self.emit.known(Slot(target.base.0 + distance)).is_none() {
                let value = self.load(source, distance);
                self.store(target, distance, value);
            }
        }
        Ok(())
    }

    /// Gives a variable its initial value again.
    pub(super) fn reset(&mut self, place: &Place) -> Lowered {
        for distance in 0..self.size(&place.ty)? {
            let info = self.emit.slots[(place.base.0 + distance) as usize];
            if !info.constant {
                let initial = self.emit.constant(info.kind, info.initial);
                self.store(place, distance, initial);
            }
        }
        Ok(())
    }

    /// A term that keeps the present value, whatever is written later.
    pub(super) fn snapshot(&mut self, term: &Term, span: Span) -> Lowered<Term> {
        if let Term::Place(source) = term
            && source.scalar().is_none()
        {
            let copy = self.allocate(&source.ty.clone().into(), false, span)?;
            self.copy_whole(&copy, source, span)?;
            return Ok(Term::Place(copy));
        }
        let operand = self.read(term, span)?;
        Ok(Term::Value(Operand { slot: self.emit.snapshot(operand.slot), ..operand }))
    }

    /// A value gets a place of its own, which nothing else names.
    pub(super) fn as_place(&mut self, term: Term) -> Place {
        match term {
            Term::Place(place) => place,
            Term::Value(operand) => {
                let slot = self.emit.variable(self.emit.kind(operand.slot), 0);
                self.emit.copy(slot, operand.slot);
                Place::new(Type::Scalar(operand.ty), slot)
            }
        }
    }
}

/// Whether an array's elements have limits that those of `source` may pass.
fn narrows(source: &Type, target: &Type) -> bool {
    match (source, target) {
        (Type::Array(source), Type::Array(target)) => narrows(&source.element.ty, &target.element.ty),
        (
            Type::Scalar(Scalar::Text { capacity: longest, .. }),
            Type::Scalar(Scalar::Text { capacity, .. }),
        ) => longest > capacity,
        (_, Type::Scalar(Scalar::Subrange { .. })) => source != target,
        _ => false,
    }
}

/// Whether the slots of one type can stand for those of the other.
pub fn same_layout(left: &Type, right: &Type) -> bool {
    match (left, right) {
        (Type::Scalar(left), Type::Scalar(right)) => {
            let (left, right) = (left.base(), right.base());
            left.class() == right.class() && Kind::from(left) == Kind::from(right)
                || left.is_integral() && left.range() == right.range()
        }
        (Type::Array(left), Type::Array(right)) => {
            let length = |&(low, high): &(i64, i64)| high.abs_diff(low);
            left.dimensions.iter().map(length).eq(right.dimensions.iter().map(length))
                && same_layout(&left.element.ty, &right.element.ty)
        }
        (Type::Struct(left), Type::Struct(right)) => {
            std::sync::Arc::ptr_eq(left, right)
                || left.name == right.name
                    && left.fields.len() == right.fields.len()
                    && left.fields.iter().zip(&right.fields).all(|(left, right)| {
                        left.name.name == right.name.name
                            && same_layout(&left.declared.ty, &right.declared.ty)
                    })
        }
        (Type::Instance(left), Type::Instance(right)) => left == right,
        _ => false,
    }
}
