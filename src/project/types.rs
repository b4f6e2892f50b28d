//! Types with their names resolved and their bounds worked out, and the values that variables start from.

use std::sync::Arc;

use super::PouId;
use crate::diagnostic::Diagnostic;
use crate::iec::{Scalar, Value};
use crate::syntax::{Ident, Name};

#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    Scalar(Scalar),
    Array(Arc<ArrayType>),
    Struct(Arc<StructType>),
    /// Its variables are resolved on demand, by `Project::member`.
    Instance(PouId),
    /// Not defined, or of a kind that cannot be modelled or run, such as a pointer.
    Unusable(Diagnostic),
}

impl Type {
    /// How many arrays and structures lie within each other in it, at most.
    pub(super) fn depth(&self) -> usize {
        match self {
            Self::Array(array) => array.depth,
            Self::Struct(structure) => structure.depth,
            _ => 0,
        }
    }
}

#[derive(Debug, PartialEq)]
pub struct ArrayType {
    pub(super) depth: usize,
    /// The first and last index of each dimension. None is empty.
    pub dimensions: Vec<(i64, i64)>,
    pub element: Declared,
}

impl ArrayType {
    /// Saturates, so compare it with a limit before use.
    pub fn element_count(&self) -> u64 {
        let lengths = self.dimensions.iter().map(|&(low, high)| high.abs_diff(low).saturating_add(1));
        lengths.fold(1, u64::saturating_mul)
    }

    /// The indices of the element at a position. The last index varies fastest.
    pub fn indices(&self, mut position: u64) -> Vec<i64> {
        let mut indices = vec![0; self.dimensions.len()];
        for (index, &(low, high)) in indices.iter_mut().zip(&self.dimensions).rev() {
            let length = high.abs_diff(low).saturating_add(1);
            *index = low.wrapping_add_unsigned(position % length);
            position /= length;
        }
        indices
    }

    /// The position of the element with these indices, if there is one.
    pub fn position(&self, indices: &[i64]) -> Option<u64> {
        let mut pairs = indices.iter().zip(&self.dimensions);
        let position = pairs.try_fold(0u64, |position, (&index, &(low, high))| {
            let row = position.checked_mul(high.abs_diff(low).checked_add(1)?)?;
            row.checked_add(index.abs_diff(low)).filter(|_| (low..=high).contains(&index))
        });
        position.filter(|_| indices.len() == self.dimensions.len())
    }
}

#[derive(Debug)]
pub struct StructType {
    pub(super) depth: usize,
    /// Empty for one that is declared with its variable.
    pub name: Name,
    pub fields: Vec<Field>,
}

/// Fields share their types, so comparing a structure with itself field by field could take exponential time.
impl PartialEq for StructType {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || (self.name == other.name && self.fields == other.fields)
    }
}

impl StructType {
    pub fn new(name: Name, fields: Vec<Field>) -> Self {
        let depth = fields.iter().map(|field| field.declared.ty.depth()).max().unwrap_or(0) + 1;
        Self { depth, name, fields }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub name: Ident,
    pub declared: Declared,
    pub comment: Option<String>,
}

/// What a declaration says about the first value, beyond what its type says.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Initial {
    #[default]
    Unstated,
    Value(Value),
    /// Runs of equal elements, each with the position just past its end.
    Elements(Arc<[(u64, Initial)]>),
    Fields(Arc<[(Name, Initial)]>),
    Invalid(Diagnostic),
}

impl Initial {
    /// `self`, and `beneath` wherever `self` says nothing.
    pub(super) fn over(&self, beneath: &Self) -> Self {
        match (self, beneath) {
            (Self::Unstated, _) => beneath.clone(),
            (Self::Fields(upper), Self::Fields(lower)) => {
                let merged =
                    upper.iter().map(|(name, value)| (name.clone(), value.over(&beneath.field(name))));
                let rest = lower.iter().filter(|(name, _)| upper.iter().all(|(other, _)| other != name));
                Self::Fields(merged.chain(rest.cloned()).collect())
            }
            _ => self.clone(),
        }
    }

    fn field(&self, name: &Name) -> Self {
        match self {
            Self::Fields(fields) => fields
                .iter()
                .find(|(field, _)| field == name)
                .map(|(_, value)| value.clone())
                .unwrap_or_default(),
            Self::Invalid(_) => self.clone(),
            _ => Self::Unstated,
        }
    }

    fn element(&self, position: u64) -> Self {
        match self {
            Self::Elements(runs) => {
                let run = runs.get(runs.partition_point(|&(end, _)| end <= position));
                run.map(|(_, value)| value.clone()).unwrap_or_default()
            }
            Self::Invalid(_) => self.clone(),
            _ => Self::Unstated,
        }
    }
}

/// A type with its initial value. Cheap to clone.
#[derive(Clone, Debug, PartialEq)]
pub struct Declared {
    pub ty: Type,
    pub initial: Initial,
}

impl From<Type> for Declared {
    fn from(ty: Type) -> Self {
        Self { ty, initial: Initial::Unstated }
    }
}

impl Declared {
    /// The first value of a scalar of type `scalar`, which is `self.ty`.
    pub fn value(&self, scalar: &Scalar) -> Result<Value, Diagnostic> {
        match &self.initial {
            Initial::Value(value) => Ok(value.clone()),
            Initial::Invalid(problem) => Err(problem.clone()),
            _ => Ok(scalar.default_value()),
        }
    }

    /// One element of an array of type `array`, which is `self.ty`.
    pub fn element(&self, array: &ArrayType, position: u64) -> Self {
        let initial = self.initial.element(position).over(&array.element.initial);
        Self { ty: array.element.ty.clone(), initial }
    }

    /// A field of this structure, or a variable of this instance, that is itself declared as `inner`.
    pub fn part(&self, name: &Name, inner: &Self) -> Self {
        Self { ty: inner.ty.clone(), initial: self.initial.field(name).over(&inner.initial) }
    }
}
