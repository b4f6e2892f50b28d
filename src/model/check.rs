//! What must be true of a model's parameters, whichever file or program it came from.

use rustc_hash::FxHashSet;

use super::grid::{Fineness, Grid};
use super::names::{Named, Names};
use super::{Domain, Entry, Model, Parameter, Type};
use crate::cover::{self, MAX_LEVELS, MAX_STRENGTH};
use crate::diagnostic::{Code, Diagnostic};
use crate::iec::Value;

/// A longer list draws a warning.
const MANY_VALUES: usize = 100;

/// Gives the warnings, or else the errors.
pub fn parameters(model: &Model, names: &Names) -> Result<Vec<Diagnostic>, Vec<Diagnostic>> {
    let (mut warnings, mut errors) = (Vec::new(), Vec::new());
    for (index, parameter) in model.parameters.iter().enumerate() {
        match names.find(&parameter.name) {
            Some(Named::Parameter(first)) if first == index => errors.extend(values(parameter).err()),
            other => {
                let first = &model.parameters[other.map_or(index, |named| named.indices().start)];
                let message = format!("the model has two parameters named `{}`", parameter.name);
                let error =
                    Diagnostic::error(Code::DuplicateName, message).help("rename or remove one of them");
                errors.push(first.site.explain(parameter.site.mark(error), "the first"));
            }
        }
        if let Domain::Listed(entries) = &parameter.domain
            && entries.len() > MANY_VALUES
        {
            let message = format!("`{}` lists {} values, and all are kept", parameter.name, entries.len());
            let help = "each one adds rows; a `range` in a TOML model is reduced to a few";
            warnings.push(parameter.site.mark(Diagnostic::warning(Code::ManyValues, message).help(help)));
        }
    }
    if errors.is_empty() { Ok(warnings) } else { Err(errors) }
}

fn values(parameter: &Parameter) -> Result<(), Diagnostic> {
    let name = &parameter.name;
    let refuse = |entry: Option<&Entry>, message: String, help: &str| {
        let site = entry.map_or(parameter.site, |entry| entry.site.or(parameter.site));
        Err(site.mark(Diagnostic::error(Code::BadValue, message).help(help)))
    };
    let listed = match &parameter.domain {
        Domain::Listed(entries) if (1..=MAX_LEVELS).contains(&entries.len()) => entries.as_slice(),
        Domain::Listed(entries) if !entries.is_empty() => {
            let message = format!("`{name}` lists more than the limit of {MAX_LEVELS} values");
            return Err(parameter
                .site
                .mark(Diagnostic::error(Code::LimitExceeded, message).help("give a `range`")));
        }
        Domain::Listed(_) => {
            return refuse(None, format!("`{name}` lists 0 values"), "list at least one, or give a `range`");
        }
        Domain::Range(ends) if Grid::new(&parameter.ty, ends, Fineness::ANY).is_none() => {
            let message = format!("`{}` to `{}` is not a range of `{name}`", ends[0].text, ends[1].text);
            let help =
                "a range gives the least and then the greatest number, time or date, of a stated `type`";
            return refuse(Some(&ends[0]), message, help);
        }
        Domain::Unstated if !matches!(parameter.ty, Type::Iec(_) | Type::Boolean) => {
            let help = "give it `values`, a `range` or an IEC `type`, or use this model with its program";
            return refuse(None, format!("`{name}` has no values"), help);
        }
        Domain::Range(_) | Domain::Unstated => &[],
    };
    if let Some(entry) = repeated(listed).or_else(|| repeated(&parameter.invalid)) {
        return refuse(
            Some(entry),
            format!("`{name}` lists `{}` twice", entry.text),
            "remove one of the two",
        );
    }
    if let Some(entry) = parameter.base.iter().find(|entry| !parameter.domain.contains(&entry.value)) {
        let message = format!("the base value `{}` is not among the values of `{name}`", entry.text);
        return refuse(Some(entry), message, "add it to the values, or choose another base value");
    }
    let domain = parameter.effective_domain();
    let valid: FxHashSet<Key> = listed.iter().filter(|_| !parameter.invalid.is_empty()).map(key).collect();
    let is_valid = |entry: &&Entry| {
        if listed.is_empty() { domain.contains(&entry.value) } else { valid.contains(&key(entry)) }
    };
    match parameter.invalid.iter().find(is_valid) {
        Some(entry) => {
            let message = format!("`{}` is both a valid and an invalid value of `{name}`", entry.text);
            refuse(Some(entry), message, "an invalid value must lie outside the values or the range")
        }
        None => Ok(()),
    }
}

#[derive(PartialEq, Eq, Hash)]
enum Key<'a> {
    Whole(i128),
    Text(&'a str),
}

/// `5.0` and `5.00` may be two versions of a product, so REALs differ if their spellings do.
fn key(entry: &Entry) -> Key<'_> {
    match entry.value {
        Value::Bool(truth) => Key::Whole(truth.into()),
        Value::Int(number) => Key::Whole(number),
        Value::Time(_) | Value::Real(_) | Value::Text(_) => Key::Text(&entry.text),
    }
}

fn repeated(entries: &[Entry]) -> Option<&Entry> {
    if entries.len() <= 8 {
        let is_repeat =
            |index: &usize| entries[..*index].iter().any(|earlier| key(earlier) == key(&entries[*index]));
        return (1..entries.len()).find(is_repeat).map(|index| &entries[index]);
    }
    let mut seen = FxHashSet::with_capacity_and_hasher(entries.len(), Default::default());
    entries.iter().find(|entry| !seen.insert(key(entry)))
}

/// The groups that state a strength. The others ask for nothing that the whole model does not.
pub fn groups(model: &Model, names: &Names) -> Result<Vec<cover::Group>, Vec<Diagnostic>> {
    let (mut groups, mut errors) = (Vec::new(), Vec::new());
    if let Some(strength) =
        model.strength.as_ref().filter(|strength| !(1..=MAX_STRENGTH).contains(&strength.value))
    {
        let error =
            Diagnostic::error(Code::BadStrength, format!("the strength cannot be {}", strength.value));
        errors.push(strength.site.mark(error.help(format!("choose one from 1 to {MAX_STRENGTH}"))));
    }
    for group in &model.groups {
        let (mut columns, known_errors) = (Vec::new(), errors.len());
        for name in &group.parameters {
            match names.find(&name.value) {
                Some(named) => columns.extend(named.indices()),
                None => errors.push(names.unknown(&name.value, name.site.or(group.site))),
            }
        }
        columns.sort_unstable();
        columns.dedup();
        let most = columns.len().min(MAX_STRENGTH);
        match group.strength {
            Some(strength) if (1..=most).contains(&strength) => {
                groups.push(cover::Group { columns, strength })
            }
            Some(strength) if errors.len() == known_errors => {
                let message =
                    format!("a group of {} parameters cannot have strength {strength}", columns.len());
                let help = format!("choose one from 1 to {}, or add parameters to the group", most.max(1));
                errors.push(group.site.mark(Diagnostic::error(Code::BadStrength, message).help(help)));
            }
            _ => {}
        }
    }
    if errors.is_empty() { Ok(groups) } else { Err(errors) }
}

/// Only the names. Whoever reads the rows judges their values.
pub fn seeds(model: &Model, names: &Names) -> Result<(), Diagnostic> {
    let outputs = Names::new(&model.outputs);
    let mut cells = model.seeds.iter().flat_map(|seed| seed.cells.iter().map(|cell| (cell, seed.site)));
    match cells.find(|((name, _), _)| names.find(name).or_else(|| outputs.find(name)).is_none()) {
        Some(((name, cell), site)) => Err(names.unknown(name, cell.site.or(site))),
        None => Ok(()),
    }
}
