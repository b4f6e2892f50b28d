//! Which column of a suite holds which parameters of a model.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::row::Reader;
use crate::diagnostic::{Code, Diagnostic};
use crate::iec::Elementary;
use crate::model::{Column, Site};
use crate::suite::{Role, Suite};

/// What one cell stands for: a parameter, or all bits of a word.
#[derive(Clone, Debug)]
pub struct Field<'a> {
    pub name: &'a str,
    pub parameters: Range<usize>,
    pub word: Option<Elementary>,
}

/// Every name that a cell can have. A word comes before its bits.
fn fields(parameters: &[Column]) -> Vec<Field<'_>> {
    let mut fields = Vec::new();
    for (index, parameter) in parameters.iter().enumerate() {
        if let Some(bit) = parameter.bit.as_ref().filter(|bit| bit.index == 0) {
            let parameters = index..index + bit.ty.bits() as usize;
            fields.push(Field { name: &bit.word, parameters, word: Some(bit.ty) });
        }
        fields.push(Field { name: &parameter.name, parameters: index..index + 1, word: None });
    }
    fields
}

/// Finds a field by its name, or else by that name in another letter case.
pub struct Names<'a> {
    fields: Vec<Field<'a>>,
    exact: FxHashMap<&'a str, usize>,
    folded: FxHashMap<String, usize>,
}

impl<'a> Names<'a> {
    pub fn new(parameters: &'a [Column]) -> Self {
        let fields = fields(parameters);
        let exact = fields.iter().map(|field| field.name).zip(0..).collect();
        let folded = fields.iter().map(|field| field.name.to_lowercase()).zip(0..).collect();
        Self { fields, exact, folded }
    }

    pub fn all(&self) -> impl Iterator<Item = &'a str> {
        self.fields.iter().map(|field| field.name)
    }

    pub fn find(&self, name: &str) -> Option<&Field<'a>> {
        let index = self.exact.get(name).or_else(|| self.folded.get(&name.to_lowercase()))?;
        Some(&self.fields[*index])
    }
}

/// Each parameter is in exactly one field.
pub struct Layout<'a> {
    /// With their columns of the suite.
    pub present: Vec<(Field<'a>, usize)>,
    pub absent: Vec<Field<'a>>,
}

impl<'a> Layout<'a> {
    /// An output may head a column without a warning, as in the files of ACTS.
    pub fn new(
        suite: &Suite,
        reader: Reader<'a>,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        let parameters = &reader.space.columns;
        let names = Names::new(parameters);
        let mut holder = vec![None; parameters.len()];
        let (mut present, mut unknown) = (Vec::new(), Vec::new());
        for (index, column) in
            suite.columns().iter().enumerate().filter(|(_, column)| column.role == Role::Input)
        {
            let site = Site(column.span);
            let Some(field) = names.find(&column.name) else {
                if !reader.is_output(&column.name) {
                    let message =
                        format!("column `{}` is no parameter, so it counts for nothing", column.name);
                    let warning = Diagnostic::warning(Code::UnknownColumn, message)
                        .help(format!("if it is your own, name it `note:{}`", column.name));
                    unknown.push(site.mark(warning.suggest(&column.name, names.all())));
                }
                continue;
            };
            for holder in &mut holder[field.parameters.clone()] {
                if let Some(other) = holder.replace(&column.name) {
                    let message = format!("columns `{other}` and `{}` give the same input", column.name);
                    return Err(
                        site.mark(Diagnostic::error(Code::BadSuite, message).help("remove one of them"))
                    );
                }
            }
            present.push((field.clone(), index));
        }
        let mut held: Vec<bool> = holder.iter().map(Option::is_some).collect();
        let mut absent = names.fields;
        absent.retain(|field| {
            let held = &mut held[field.parameters.clone()];
            let is_absent = !held.contains(&true);
            if is_absent {
                held.fill(true);
            }
            is_absent
        });
        if let Some((header, first)) = suite.header_span().zip(absent.first()).filter(|_| present.is_empty())
        {
            return Err(Diagnostic::error(
                Code::MissingColumn,
                "no column of this suite is named after a parameter",
            )
            .at(header)
            .help(format!(
                "check that it belongs to this model, and has a header with names such as `{}`",
                first.name
            )));
        }
        warnings.append(&mut unknown);
        Ok(Self { present, absent })
    }
}
