//! Lays a user's model over the one derived from a program. What the user states wins; the rest stays.

use super::names::{Named, Names};
use super::{Domain, Entry, Model, Parameter, Source, Type};
use crate::diagnostic::{Code, Diagnostic};
use crate::iec::{Class, Elementary, Scalar, Value};

impl Model {
    /// The parameters keep the program's names, types and order.
    pub fn laid_over(&self, derived: Model) -> Result<Model, Vec<Diagnostic>> {
        let mut errors = Vec::new();
        let mut parameters = self.reshaped(derived.parameters);
        let known = parameters.clone();
        let names = Names::new(&known);
        let mut edited_by: Vec<Option<&Parameter>> = vec![None; known.len()];
        for edit in &self.parameters {
            let result = match names.find(&edit.name) {
                Some(Named::Parameter(index)) => match edited_by[index].replace(edit) {
                    Some(first) => Err(first.site.explain(twice(edit), "the first")),
                    None => parameters[index].take_on(edit),
                },
                Some(Named::Word(bits)) => apply_base(edit, &mut parameters[bits]),
                None if self.is_removed(edit) => Ok(()),
                None => match edit.bit.as_ref().and_then(|bit| names.find(&bit.word)) {
                    Some(word) => {
                        check_type(edit, &known[word.indices().start]).and(Err(unknown(edit, &known)))
                    }
                    None => Err(unknown(edit, &known)),
                },
            };
            errors.extend(result.err());
        }
        errors.dedup_by(|later, earlier| later.message == earlier.message);
        if !errors.is_empty() {
            return Err(errors);
        }
        let mut model = Model { parameters, ..self.clone() };
        model.name = model.name.or(derived.name);
        model.program.pou = model.program.pou.or(derived.program.pou);
        model.program.cycle = model.program.cycle.or(derived.program.cycle);
        Ok(model)
    }

    /// An input that the model takes out may keep its entry.
    fn is_removed(&self, edit: &Parameter) -> bool {
        self.program.remove_inputs.iter().any(|removed| {
            edit.name.split_at_checked(removed.value.len()).is_some_and(|(start, rest)| {
                start.eq_ignore_ascii_case(&removed.value)
                    && (rest.is_empty() || rest.starts_with(['.', '[']))
            })
        })
    }

    /// Joins the words that this model takes as one number, and splits those whose bits it names.
    fn reshaped(&self, derived: Vec<Parameter>) -> Vec<Parameter> {
        let names = Names::new(&derived);
        let mut changed = vec![false; derived.len()];
        for edit in &self.parameters {
            match (names.find(&edit.name), names.find_bit(&edit.name)) {
                (Some(Named::Word(bits)), _) => {
                    changed[bits.start] |= edit.domain != Domain::Unstated || matches!(edit.ty, Type::Iec(_));
                }
                (None, Some((index, _))) => changed[index] = true,
                _ => {}
            }
        }
        let (mut parameters, mut index) = (Vec::new(), 0);
        while let Some(parameter) = derived.get(index) {
            let mut width = 1;
            match (&parameter.bit, &parameter.ty) {
                (Some(bit), _) if changed[index] => {
                    width = (bit.ty.bits() as usize).min(derived.len() - index);
                    parameters.push(joined(&bit.word, bit.ty, &derived[index..index + width]));
                }
                (None, Type::Iec(Scalar::Elementary(ty))) if changed[index] && ty.class() == Class::Bits => {
                    let base = parameter.base.first().map_or(0, |base| number(&base.value));
                    parameters.extend(Parameter::bits(&parameter.name, *ty, base));
                }
                _ => parameters.push(parameter.clone()),
            }
            index += width;
        }
        parameters
    }
}

fn word_of(parameter: &Parameter) -> &str {
    parameter.bit.as_ref().map_or(&parameter.name, |bit| &bit.word)
}

fn number(value: &Value) -> i128 {
    match *value {
        Value::Bool(truth) => truth.into(),
        Value::Int(number) => number,
        _ => 0,
    }
}

/// The number that the base values of a word's bits spell.
pub fn base_of(bits: &[Parameter]) -> i128 {
    bits.iter().rev().fold(0, |word, bit| word << 1 | bit.base.first().map_or(0, |base| number(&base.value)))
}

fn joined(word: &str, ty: Elementary, bits: &[Parameter]) -> Parameter {
    let mut parameter = Parameter::new(word, Type::Iec(ty.into()), Domain::of(&ty.into()));
    parameter.base = vec![parameter.ty.entry(Value::Int(base_of(bits)), Source::Type)];
    parameter
}

impl Parameter {
    /// Takes what an entry of a user's model states. What it only repeats keeps its source.
    pub(super) fn take_on(&mut self, edit: &Parameter) -> Result<(), Diagnostic> {
        check_type(edit, self)?;
        let each = |entries: &[Entry], ty: &Type| {
            entries.iter().map(|entry| retyped(entry, ty, edit)).collect::<Result<Vec<_>, _>>()
        };
        let ty = &self.ty;
        let mut domain = match &edit.domain {
            Domain::Unstated => self.domain.clone(),
            Domain::Listed(entries) => Domain::Listed(each(entries, ty)?),
            Domain::Range(ends) => Domain::range(retyped(&ends[0], ty, edit)?, retyped(&ends[1], ty, edit)?),
        };
        match (&mut domain, &self.domain) {
            (Domain::Listed(new), Domain::Listed(old)) => keep_sources(new, old),
            (Domain::Range(new), Domain::Range(old)) => keep_sources(&mut **new, &**old),
            _ => {}
        }
        if edit.base.is_empty() {
            self.base.retain(|base| domain.contains(&base.value));
        } else {
            let mut base = each(&edit.base, ty)?;
            keep_sources(&mut base, &self.base);
            if edit.domain == Domain::Unstated {
                base.iter().for_each(|base| domain.include(base));
            }
            self.base = base;
        }
        self.domain = domain;
        if !edit.invalid.is_empty() {
            self.invalid = each(&edit.invalid, &ty.widened())?;
        }
        self.max_values = edit.max_values.or(self.max_values);
        (self.combine, self.drive) = (edit.combine.or(self.combine), edit.drive.or(self.drive));
        self.unit = edit.unit.clone().or(self.unit.take());
        self.site = edit.site.or(self.site);
        Ok(())
    }
}

fn keep_sources(new: &mut [Entry], old: &[Entry]) {
    if new.len() == old.len() && new.iter().zip(old).all(|(new, old)| new.is(&old.value)) {
        new.iter_mut().zip(old).for_each(|(new, old)| new.source = old.source.clone());
    }
}

/// The stated type may leave out a length or a subrange, but may not add what the program lacks.
fn check_type(edit: &Parameter, parameter: &Parameter) -> Result<(), Diagnostic> {
    let (stated, actual) = match (&edit.bit, &parameter.bit) {
        (Some(stated), Some(actual)) => (Type::Iec(stated.ty.into()), Type::Iec(actual.ty.into())),
        (Some(stated), None) => (Type::Iec(stated.ty.into()), parameter.ty.clone()),
        (None, _) => (edit.ty.clone(), parameter.ty.clone()),
    };
    let (Type::Iec(stated), Type::Iec(actual)) = (stated, actual) else { return Ok(()) };
    let agrees = match stated {
        Scalar::Subrange { .. } => stated == actual,
        Scalar::Enum(_) => matches!(actual, Scalar::Enum(_)),
        _ => stated.base() == actual.base(),
    };
    if agrees {
        return Ok(());
    }
    let message =
        format!("the model takes `{}` as {stated}, but in the program it is {actual}", word_of(edit));
    let help =
        "mend or remove its `type`; a `range` narrows its values, and `[declare]` gives it another type";
    Err(edit.site.mark(Diagnostic::error(Code::TypeMismatch, message).help(help)))
}

/// For an entry that gives a word no more than its base value.
fn apply_base(edit: &Parameter, bits: &mut [Parameter]) -> Result<(), Diagnostic> {
    if edit.max_values.is_some() || !edit.invalid.is_empty() {
        let message =
            format!("`{}` is split into bits, so it has no `max-values` and no `invalid` values", edit.name);
        return Err(edit
            .site
            .mark(Diagnostic::error(Code::BadModel, message).help("give it `values` or a `range`")));
    }
    bits.iter_mut().for_each(|bit| (bit.combine, bit.drive) = (edit.combine, edit.drive));
    let Some((base, word)) = edit.base.first().zip(bits[0].bit.clone()) else { return Ok(()) };
    let base = number(&retyped(base, &Type::Iec(word.ty.into()), edit)?.value);
    for (bit, with_base) in bits.iter_mut().zip(Parameter::bits(&word.word, word.ty, base)) {
        bit.base = with_base.base;
        bit.base.retain(|base| bit.domain.contains(&base.value));
    }
    Ok(())
}

/// Reads a value again as the program's type. Text needs no quotes of its own.
fn retyped(entry: &Entry, ty: &Type, of: &Parameter) -> Result<Entry, Diagnostic> {
    match ty.parse_loosely(&entry.text) {
        Ok(Entry { value, text, .. }) => Ok(Entry { value, text, ..entry.clone() }),
        Err(message) => {
            let error = Diagnostic::error(Code::BadValue, message)
                .help(format!("in the program, `{}` is {ty}", of.name));
            Err(entry.site.or(of.site).mark(error))
        }
    }
}

fn twice(edit: &Parameter) -> Diagnostic {
    let message = format!("the model has two entries for `{}`", edit.name);
    edit.site.mark(Diagnostic::error(Code::DuplicateName, message).help("join them into one"))
}

fn unknown(edit: &Parameter, known: &[Parameter]) -> Diagnostic {
    let name = word_of(edit);
    let error = Diagnostic::error(Code::UnknownName, format!("`{name}` is not an input of the program"))
        .help("remove it from the model, or name it under `add-inputs` in `[program]`");
    edit.site.mark(error.suggest(name, known.iter().map(word_of)))
}
