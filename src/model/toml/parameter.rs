//! Reads the tables of parameters: types, values, and the bits of words.

use std::ops::Range;

use super::document::{self, At, Detailed, Item, Keys, Plain, PlainOr, Table, entries};
use super::read::Reader;
use super::types;
use crate::diagnostic::{Code, Diagnostic, SourceFile};
use crate::iec::{Class, Elementary, Scalar, Value};
use crate::model::names::{Named, Names};
use crate::model::parameter::spelt;
use crate::model::{Domain, Entry, Parameter, Source, Type};

/// One value, however the file gave it.
struct Cell<'a> {
    plain: &'a Plain,
    range: Range<usize>,
    details: Option<&'a Detailed>,
}

impl<'a> From<&'a At<Plain>> for Cell<'a> {
    fn from(plain: &'a At<Plain>) -> Self {
        Self { plain, range: plain.range(), details: None }
    }
}

impl<'a> From<&'a Item> for Cell<'a> {
    fn from(item: &'a Item) -> Self {
        match &**item {
            PlainOr::Plain(plain) => Self { plain, range: item.range(), details: None },
            PlainOr::Other(Keys(details)) => Self { details: Some(details), ..Self::from(&details.value) },
        }
    }
}

/// A bit string with no values of its own becomes its bits, which tables such as `"Status.3"` then edit.
pub fn read(reader: &mut Reader, table: &Option<Table<Keys<document::Parameter>>>) -> Vec<Parameter> {
    let mut parameters = Vec::new();
    for (name, Keys(written)) in entries(table) {
        parameters.extend(parameter(reader, name, written).into_iter().flat_map(split));
    }
    let bits: Vec<Parameter> = parameters.iter().filter(|known| known.bit.is_some()).cloned().collect();
    let names = Names::new(&bits);
    let bit_named = |parameter: &Parameter| match names.find(&parameter.name) {
        Some(Named::Parameter(bit)) if parameter.bit.is_none() => Some(bit),
        _ => None,
    };
    let edits: Vec<Parameter> =
        parameters.extract_if(.., |parameter| bit_named(parameter).is_some()).collect();
    let mut bits: Vec<&mut Parameter> = parameters.iter_mut().filter(|known| known.bit.is_some()).collect();
    for edit in &edits {
        if let Some(bit) = bit_named(edit) {
            reader.keep(bits[bit].take_on(edit));
        }
    }
    parameters
}

fn split(word: Parameter) -> Vec<Parameter> {
    let is_bare = word.domain == Domain::Unstated && word.invalid.is_empty() && word.max_values.is_none();
    let ty = match word.ty {
        Type::Iec(Scalar::Elementary(ty)) if ty.class() == Class::Bits && is_bare => ty,
        _ => return vec![word],
    };
    let base = match word.base.first() {
        Some(&Entry { value: Value::Int(base), .. }) => Some(base),
        _ => None,
    };
    let mut bits = Parameter::bits(&word.name, ty, base.unwrap_or(0));
    for bit in &mut bits {
        (bit.domain, bit.site) = (Domain::Unstated, word.site);
        (bit.combine, bit.drive) = (word.combine, word.drive);
        bit.base.truncate(usize::from(base.is_some()));
        bit.base.iter_mut().for_each(|base| base.source = Source::User);
    }
    bits
}

fn parameter(reader: &mut Reader, name: &At<String>, written: &document::Parameter) -> Option<Parameter> {
    if name.trim().is_empty() {
        reader.refuse(name, "this parameter has no name", "give it one");
    }
    let values: Vec<Cell> = written.values.iter().flat_map(|values| values.iter()).map(Cell::from).collect();
    let ends: Vec<Cell> = written.range.iter().flat_map(|ends| ends.iter()).map(Cell::from).collect();
    let invalid: Vec<Cell> = written.invalid.iter().flatten().map(Cell::from).collect();
    let base: Vec<Cell> = match written.base.as_ref().map(|base| (&**base, base.range())) {
        Some((PlainOr::Plain(plain), range)) => vec![Cell { plain, range, details: None }],
        Some((PlainOr::Other(list), _)) => list.iter().map(Cell::from).collect(),
        None => Vec::new(),
    };
    let ty = match &written.ty {
        Some(text) => reader.keep(types::parse(text).map_err(|error| error.at(reader.span(text))))?,
        None => fitting_type([&values, &ends, &invalid, &base].into_iter().flatten()),
    };
    let mut convert = |cells: &[Cell], ty: &Type| -> Option<Vec<Entry>> {
        let entries: Vec<_> = cells.iter().map(|cell| reader.keep(entry(reader.file, cell, ty))).collect();
        entries.into_iter().collect()
    };
    let (values, ends, base) = (convert(&values, &ty), convert(&ends, &ty), convert(&base, &ty));
    let (invalid, values, ends, mut base) = (convert(&invalid, &ty.widened())?, values?, ends?, base?);
    for base in base.iter_mut().filter(|_| !matches!(ty, Type::Iec(_))) {
        if let Some((_, listed)) = spelt(values.iter(), &base.text) {
            *base = listed.clone().at(base.site);
        }
    }
    let domain = match (&written.values, &written.range, <[Entry; 2]>::try_from(ends)) {
        (None, None, _) => Domain::Unstated,
        (Some(list), None, _) if values.is_empty() => {
            reader.refuse(
                list,
                format!("`{}` lists no values", **name),
                "list one or more, or remove the key",
            );
            return None;
        }
        (Some(_), None, _) => Domain::Listed(values),
        (None, Some(_), Ok([low, high])) => Domain::range(low, high),
        (None, Some(range), Err(_)) => {
            let help = "give the least and the greatest value, as in `range = [0, 160]`";
            reader.refuse(range, "a range has two ends", help);
            return None;
        }
        (Some(_), Some(range), _) => {
            reader.refuse(
                range,
                format!("`{}` has both `values` and a `range`", **name),
                "remove one of the two",
            );
            return None;
        }
    };
    Some(Parameter {
        base,
        invalid,
        max_values: reader.max_values(written.max_values.as_ref()),
        combine: written.combine,
        drive: written.drive,
        unit: written.unit.clone(),
        site: reader.span(name).into(),
        ..Parameter::new(name.as_str(), ty, domain)
    })
}

fn fitting_type<'a>(cells: impl Iterator<Item = &'a Cell<'a>>) -> Type {
    let types = cells.map(|cell| match cell.plain {
        Plain::Bool(_) => Type::Boolean,
        Plain::Whole(_) => Type::Integer,
        Plain::Real(real) if real.is_finite() => Type::Number,
        Plain::Real(_) | Plain::Text(_) => Type::Enum,
    });
    let common = types.reduce(|left, right| match (left, right) {
        (left, right) if left == right => left,
        (Type::Integer | Type::Number, Type::Integer | Type::Number) => Type::Number,
        _ => Type::Enum,
    });
    common.unwrap_or(Type::Enum)
}

fn entry(file: &SourceFile, cell: &Cell, ty: &Type) -> Result<Entry, Diagnostic> {
    let span = file.span(cell.range.clone());
    let mut entry = ty.parse_loosely(&spelling(file, cell.plain, cell.range.clone())).map_err(|message| {
        let help = match ty {
            Type::Iec(scalar) if scalar.base() != Elementary::Bool && scalar.range().is_some() => {
                "mend the value; one that the variable cannot hold cannot be tested"
            }
            _ => "mend the value or the `type`",
        };
        Diagnostic::error(Code::BadValue, message).at(span).help(help)
    })?;
    if let Some(details) = cell.details {
        (entry.aliases, entry.weight) = (details.aliases.clone().unwrap_or_default(), details.weight);
    }
    Ok(entry.at(span))
}

/// `5.10` keeps its last digit, since it may be the version of a product.
pub fn spelling(file: &SourceFile, plain: &Plain, range: Range<usize>) -> String {
    match plain {
        Plain::Bool(truth) => truth.to_string(),
        Plain::Whole(number) => number.to_string(),
        Plain::Real(real) => {
            file.text.get(range).map_or_else(|| real.to_string(), |raw| raw.replace('_', ""))
        }
        Plain::Text(text) => text.clone(),
    }
}
