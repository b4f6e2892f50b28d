//! The parameters of one scalar input: its values from its comment or its type, and its base value.
//!
//! The base value is the initial one, or else the nearest end of the range or the first of the list. A stated
//! initial value joins a list that lacks it, and a guessed range that it reaches stretches to twice that
//! value.

use itertools::Itertools;

use super::comment::Reading;
use crate::iec::{Class, Elementary, Literal, Scalar, Value};
use crate::model::{Domain, Parameter, Source, Type};

pub struct Leaf<'a> {
    pub path: &'a str,
    pub scalar: &'a Scalar,
    pub initial: Value,
    /// The program gives the initial value, so it is one that the variable is meant to take.
    pub is_initial_stated: bool,
    pub comment: Option<&'a str>,
}

impl Leaf<'_> {
    /// One parameter, or one for each bit of a bit string.
    pub fn parameters(&self, reading: Option<Reading>) -> Vec<Parameter> {
        let ty = Type::Iec(self.scalar.clone());
        let from_comment = |value| ty.entry(value, Source::Comment);
        let domain = match (reading, self.bit_string()) {
            (Some(Reading::Range([low, high])), _) => Domain::range(from_comment(low), from_comment(high)),
            (Some(Reading::Values(values)), _) => {
                Domain::Listed(values.into_iter().map(from_comment).collect())
            }
            (Some(Reading::Bits(meanings)), Some(word)) => return self.bits(word, &meanings),
            (None, Some(word)) => return self.bits(word, &[]),
            (Some(Reading::Bits(meanings)), None) => {
                Domain::Listed(self.masks(&meanings).map(from_comment).collect())
            }
            (None, None) => self.widened(Domain::of(self.scalar), &ty),
        };
        vec![self.parameter(domain, ty)]
    }

    fn bit_string(&self) -> Option<Elementary> {
        match self.scalar {
            Scalar::Elementary(ty) if ty.class() == Class::Bits => Some(*ty),
            _ => None,
        }
    }

    fn bits(&self, word: Elementary, meanings: &[(u32, String)]) -> Vec<Parameter> {
        let base = if let Value::Int(base) = self.initial { base } else { 0 };
        let mut bits = Parameter::bits(self.path, word, base);
        if meanings.is_empty() {
            bits[0].comment = self.comment.map(str::to_owned);
        }
        for (index, meaning) in meanings {
            let bit = &mut bits[*index as usize];
            bit.comment = Some(meaning.clone());
            if let Domain::Listed(entries) = &mut bit.domain {
                entries.iter_mut().for_each(|entry| entry.source = Source::Comment);
            }
        }
        bits
    }

    /// For an integer that is used as flags: none, each alone, all that have a meaning, and the type's ends.
    fn masks(&self, meanings: &[(u32, String)]) -> impl Iterator<Item = Value> {
        let masks = meanings.iter().map(|(index, _)| 1i128 << index).collect_vec();
        let all = masks.iter().fold(0, |all, mask| all | mask);
        let ends = self.scalar.range().into_iter().flat_map(|(low, high)| [low, high]);
        let numbers = masks.into_iter().chain([0, all]).map(|mask| self.scalar.base().wrap(mask)).chain(ends);
        numbers.sorted().dedup().filter_map(|number| self.admitted(Value::Int(number)))
    }

    fn admitted(&self, value: Value) -> Option<Value> {
        self.scalar.admit(&Literal { ty: Some(self.scalar.base()), value }).ok()
    }

    /// The range of a REAL or a TIME is only plausible, so it gives way to an initial value at or beyond its end.
    fn widened(&self, domain: Domain, ty: &Type) -> Domain {
        let Domain::Range(mut ends) = domain else { return domain };
        let beyond = match self.initial {
            Value::Real(real) => self.admitted(Value::Real(real * 2.0)).filter(|_| (real * 2.0).is_finite()),
            Value::Time(time) if self.scalar.base().class() == Class::Duration => {
                time.checked_mul(2).map(Value::Time)
            }
            _ => None,
        };
        let end = ty.entry(beyond.unwrap_or_else(|| self.initial.clone()), Source::Type);
        if self.initial >= ends[1].value {
            ends[1] = end;
        } else if self.initial <= ends[0].value {
            ends[0] = end;
        }
        Domain::Range(ends)
    }

    fn parameter(&self, mut domain: Domain, ty: Type) -> Parameter {
        let initial = ty.entry(self.initial.clone(), Source::Type);
        if self.is_initial_stated
            && !domain.contains(&self.initial)
            && let Domain::Listed(entries) = &mut domain
        {
            entries.push(initial.clone());
        }
        let base = match &domain {
            _ if domain.contains(&self.initial) => Some(initial),
            Domain::Range(ends) => Some(ends[usize::from(self.initial > ends[1].value)].clone()),
            Domain::Listed(entries) => entries.first().cloned(),
            Domain::Unstated => None,
        };
        Parameter {
            base: base.into_iter().collect(),
            comment: self.comment.map(str::to_owned),
            ..Parameter::new(self.path, ty, domain)
        }
    }
}
