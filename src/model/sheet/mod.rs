//! The signal sheet: a spreadsheet with a row for each input, which gives its range or values, base and unit.
//!
//! Invariant: what a model file states wins over the sheet, and no row is passed over in silence.

mod dates;
#[cfg(test)]
mod tests;
pub mod xlsx;

use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;
use sha2::{Digest, Sha256};
pub use xlsx::to_xlsx;

use super::names::{Named, Names};
use super::{Domain, Entry, Model, Parameter, Source, Type};
use crate::diagnostic::{Code, Diagnostic, SourceFile, Sources, Span};
use crate::files;
use crate::iec::{Class, Scalar};
use crate::suite::table::{self, Cell, Table};
use crate::suite::{Notation, parse_cell};

const NAMES_SHOWN: usize = 20;
const HEADER: [&str; 8] = ["name", "type", "min", "max", "values", "base", "unit", "comment"];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Heading {
    Name,
    Min,
    Max,
    Range,
    Values,
    Base,
    Unit,
}

impl Heading {
    fn of(text: &str) -> Option<Self> {
        let quantity = table::bare_heading(table::without_unit(text));
        Some(
            match (table::bare_heading(text).as_str(), quantity.strip_suffix("value").unwrap_or(&quantity)) {
                ("name" | "signal" | "signalname" | "variable" | "variablename" | "tag" | "tagname", _) => {
                    Self::Name
                }
                (_, "min" | "minimum" | "low" | "lowerlimit") => Self::Min,
                (_, "max" | "maximum" | "high" | "upperlimit") => Self::Max,
                (_, "range") => Self::Range,
                ("values", _) => Self::Values,
                (_, "base" | "default") => Self::Base,
                ("unit" | "units", _) => Self::Unit,
                _ => return None,
            },
        )
    }
}

/// A workbook becomes CSV text, in which each line is the row of that number.
pub fn open(path: &Path, sources: &mut Sources) -> Result<Arc<SourceFile>, Diagnostic> {
    match xlsx::to_csv(path, |text| Heading::of(text) == Some(Heading::Name))? {
        Some(text) => {
            let file = sources.add(path, text);
            std::fs::read(path).iter().for_each(|bytes| file.set_digest(Sha256::digest(bytes).into()));
            Ok(file)
        }
        None => files::read(path, sources),
    }
}

/// The rows of a sheet for the user to fill in, header first.
pub fn blank(model: &Model) -> Vec<[String; 8]> {
    let row = |parameter: &Parameter| {
        let mut row: [String; 8] = Default::default();
        (row[0], row[1]) = match &parameter.bit {
            Some(bit) => (bit.word.clone(), bit.ty.to_string()),
            None => (parameter.name.clone(), parameter.ty.to_string()),
        };
        row[6] = parameter.unit.clone().unwrap_or_default();
        let comment = parameter.comment.as_deref().unwrap_or_default();
        // A spreadsheet would take these for the start of a formula.
        row[7] = comment
            .trim_start_matches(['=', '+', '-', '@', ' ', '\t', '\r', '\n'])
            .split_whitespace()
            .join(" ");
        row
    };
    let inputs = model.parameters.iter().filter(|it| it.bit.as_ref().is_none_or(|bit| bit.index == 0));
    std::iter::once(HEADER.map(String::from)).chain(inputs.map(row)).collect()
}

pub fn to_csv(rows: &[[String; 8]]) -> std::io::Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    rows.iter().try_for_each(|row| writer.write_record(row))?;
    writer.into_inner().map_err(|error| error.into_error())
}

/// `model` with what the sheet states. A row may name an output, and is then of no use.
pub fn apply(
    file: &SourceFile,
    model: Model,
    is_output: impl Fn(&str) -> bool,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Model, Vec<Diagnostic>> {
    let rows = rows(file, warnings)?;
    let names = Names::new(&model.parameters);
    let (mut edits, mut errors, mut unknown) = (Vec::new(), Vec::new(), Vec::new());
    for row in &rows {
        let name = &*row.name.text;
        let (parameters, ty) = match names.find(name) {
            Some(Named::Parameter(index)) => {
                (&model.parameters[index..=index], model.parameters[index].ty.clone())
            }
            Some(Named::Word(bits)) if let Some(bit) = &model.parameters[bits.start].bit => {
                (&model.parameters[bits], Type::Iec(bit.ty.into()))
            }
            _ => {
                unknown.extend((!is_output(name)).then_some(&row.name));
                continue;
            }
        };
        match row.edit(&ty, parameters) {
            Ok(edit) => edits.push(edit),
            Err(error) => errors.push(error),
        }
    }
    if let Some(first) = unknown.first() {
        let mut listed = unknown.iter().take(NAMES_SHOWN).map(|name| format!("`{}`", name.text)).join(", ");
        if unknown.len() > NAMES_SHOWN {
            listed += &format!(" and {} more", unknown.len() - NAMES_SHOWN);
        }
        let message = format!("these names of the signal sheet match no input: {listed}");
        let warning = Diagnostic::warning(Code::UnknownName, message)
            .at(first.span)
            .help("their rows are not used; `plctest model PROGRAM --format sheet` lists the inputs");
        warnings.push(warning.suggest(&first.text, model.parameters.iter().map(|it| it.name.as_str())));
    }
    if !errors.is_empty() {
        return Err(errors);
    }
    Model { parameters: edits, ..model.clone() }.laid_over(model)
}

struct Row<'a> {
    name: Cell<'a>,
    /// Those that are not empty.
    cells: Vec<(Heading, Cell<'a>)>,
    notation: Notation,
}

fn refusal(span: Span, message: impl Into<String>, help: &str) -> Diagnostic {
    Diagnostic::error(Code::BadModel, message).at(span).help(help)
}

fn rows<'a>(file: &'a SourceFile, warnings: &mut Vec<Diagnostic>) -> Result<Vec<Row<'a>>, Diagnostic> {
    let mut table = Table::open(file, |text| Heading::of(text).is_some(), warnings)?;
    table.short_rows = true;
    let headings = table.header.iter().map(|cell| Heading::of(&cell.text)).collect_vec();
    let known = || headings.iter().zip(&table.header).filter_map(|(heading, cell)| Some(((*heading)?, cell)));
    if let Some((_, cell)) = known().duplicates_by(|it| it.0).next() {
        let message = format!("the column `{}` says the same as an earlier one", cell.text);
        return Err(refusal(cell.span, message, "remove or rename one of the two"));
    }
    if !headings.contains(&Some(Heading::Name))
        || known().all(|it| matches!(it.0, Heading::Name | Heading::Unit))
    {
        let span = table.header.first().map_or(file.span(0..0), |cell| cell.span);
        let message =
            "a signal sheet needs a column `name`, and one of `min`, `max`, `range`, `values` or `base`";
        return Err(refusal(span, message, "`plctest model PROGRAM --format sheet` writes one to fill in"));
    }
    warnings.extend(unused_columns(&table.header));
    let (mut rows, mut cells) = (Vec::new(), Vec::new());
    while let Some(span) = table.next_row(&mut cells)? {
        let filled = headings.iter().zip(cells.drain(..)).filter(|(_, cell)| !cell.text.is_empty());
        let mut cells = filled.filter_map(|(heading, cell)| Some(((*heading)?, cell))).collect_vec();
        match cells.iter().position(|cell| cell.0 == Heading::Name) {
            Some(name) => rows.push(Row { name: cells.remove(name).1, cells, notation: Notation::default() }),
            None if cells.is_empty() => {}
            None => return Err(refusal(span, "this row has no name", "name its input, or remove the row")),
        }
    }
    let cells = rows.iter().flat_map(|row| &row.cells);
    let numbers = cells.flat_map(|(heading, cell)| {
        match (heading, split_range(&cell.text, *heading == Heading::Range)) {
            (_, Some((low, high))) => vec![low, high],
            (Heading::Values, None) => split_list(&cell.text).unwrap_or_default(),
            _ => vec![&*cell.text],
        }
    });
    let notation = Notation::of(table.separator(), numbers.map(str::trim));
    rows.iter_mut().for_each(|row| row.notation = notation);
    Ok(rows)
}

/// One of them may be a misspelt `max`.
fn unused_columns(header: &[Cell]) -> Option<Diagnostic> {
    let unused =
        header.iter().filter(|cell| Heading::of(&cell.text).is_none() && !table::is_remark(&cell.text));
    let listed = unused.clone().take(NAMES_SHOWN).map(|cell| format!("`{}`", cell.text)).join(", ");
    let note = Diagnostic::note(
        Code::UnknownColumn,
        format!("these columns of the signal sheet are not used: {listed}"),
    );
    let help = "those that count are `name`, `min`, `max`, `range`, `values`, `base` and `unit`";
    Some(note.at(unused.clone().next()?.span).help(help))
}

impl Row<'_> {
    fn cell(&self, heading: Heading) -> Option<&Cell<'_>> {
        self.cells.iter().find(|cell| cell.0 == heading).map(|cell| &cell.1)
    }

    /// `known` is the parameter that it names, or the bits of the word.
    fn edit(&self, ty: &Type, known: &[Parameter]) -> Result<Parameter, Diagnostic> {
        // With no IEC type of its own, it takes a word as one number only if it gives it values.
        let mut edit = Parameter::new(&*self.name.text, Type::Enum, self.domain(ty, &known[0])?);
        edit.base.extend(self.cell(Heading::Base).map(|cell| self.entry(&cell.text, cell, ty)).transpose()?);
        edit.site = self.name.span.into();
        if let Some(base) = edit.base.first().filter(|base| !edit.domain.contains(&base.value)) {
            let message = format!("the base value {} is not among the values of `{}`", base.text, edit.name);
            let error = Diagnostic::error(Code::BadValue, message).help("mend one of the two");
            return Err(base.site.mark(error));
        }
        let is_stated = |entries: &[Entry]| entries.iter().any(|entry| entry.source == Source::User);
        for parameter in known {
            let stated: &[Entry] = match &parameter.domain {
                Domain::Listed(entries) => entries,
                Domain::Range(ends) => &**ends,
                Domain::Unstated => &[],
            };
            if is_stated(stated) {
                edit.domain = Domain::Unstated;
                edit.base.retain(|base| known.len() > 1 || parameter.domain.contains(&base.value));
            }
            if is_stated(&parameter.base) {
                edit.base.clone_from(&parameter.base);
                edit.base.retain(|_| known.len() == 1);
                edit.base.iter().for_each(|base| edit.domain.include(base));
            }
        }
        edit.unit = known[0].unit.clone().or_else(|| Some(self.cell(Heading::Unit)?.text.to_string()));
        Ok(edit)
    }

    fn domain(&self, ty: &Type, known: &Parameter) -> Result<Domain, Diagnostic> {
        let [min, max, range, values] =
            [Heading::Min, Heading::Max, Heading::Range, Heading::Values].map(|it| self.cell(it));
        let ends = match (min.or(max), range.or(values), range.and(values)) {
            (None, None, _) => return Ok(Domain::Unstated),
            (Some(_), Some(cell), _) | (_, _, Some(cell)) => {
                let message = format!("the values of `{}` are given twice", self.name.text);
                return Err(refusal(cell.span, message, "fill in `min` and `max`, or `range`, or `values`"));
            }
            (None, Some(cell), _) => match split_range(&cell.text, range.is_some()) {
                Some((low, high)) => [self.entry(low, cell, ty)?, self.entry(high, cell, ty)?],
                None => return self.list(cell, ty),
            },
            (Some(given), None, _) => {
                let end = |cell: Option<&Cell>, side: usize| match (cell, &known.domain) {
                    (Some(cell), _) => self.entry(&cell.text, cell, ty),
                    (None, Domain::Range(ends)) => Ok(ends[side].clone()),
                    _ => Err(refusal(given.span, "a range has two ends", "fill in both `min` and `max`")),
                };
                [end(min, 0)?, end(max, 1)?]
            }
        };
        if ends[0].value > ends[1].value {
            let message = format!(
                "the range of `{}` runs from {} down to {}",
                self.name.text, ends[0].text, ends[1].text
            );
            return Err(ends[0]
                .site
                .or(ends[1].site)
                .mark(Diagnostic::error(Code::BadValue, message).help("swap its ends")));
        }
        // Sheets often give a Boolean as 0 to 1, and an enumeration by its first and last value.
        let Type::Iec(scalar) = ty else { return Ok(Domain::Range(ends.into())) };
        Ok(match Domain::of(scalar) {
            Domain::Listed(mut entries) if scalar.base().class() != Class::Text => {
                entries.retain(|entry| (&ends[0].value..=&ends[1].value).contains(&&entry.value));
                entries.iter_mut().for_each(|entry| entry.source = Source::Sheet);
                Domain::Listed(entries)
            }
            _ => Domain::Range(ends.into()),
        })
    }

    /// A comma parts values only where nothing else does, and where it is no decimal mark.
    fn list(&self, cell: &Cell, ty: &Type) -> Result<Domain, Diagnostic> {
        let text = &cell.text;
        let has_decimals =
            matches!(ty, Type::Iec(it) if matches!(it.base().class(), Class::Real | Class::Duration));
        let items = match split_list(text) {
            Some(items) => items,
            None if has_decimals
                && self.notation.has_decimal_comma()
                && self.entry(text, cell, ty).is_ok() =>
            {
                let message = format!("`{text}` may be one value or two");
                return Err(refusal(
                    cell.span,
                    message,
                    "part values with `;`, and end a single one with it",
                ));
            }
            None => text.split(',').collect_vec(),
        };
        let mut entries: Vec<Entry> = Vec::new();
        for item in items.into_iter().map(str::trim).filter(|item| !item.is_empty()) {
            // `0 = off`
            let number =
                item.split_once('=').filter(|_| !item.starts_with(['\'', '"'])).map_or(item, |it| it.0);
            let entry = self.entry(number, cell, ty)?;
            if !entries.iter().any(|known| known.is(&entry.value)) {
                entries.push(entry);
            }
        }
        if entries.is_empty() {
            return Err(refusal(cell.span, "this cell lists no values", "list one or more, or empty it"));
        }
        Ok(Domain::Listed(entries))
    }

    /// A bare number is a time in the row's unit.
    fn entry(&self, text: &str, cell: &Cell, ty: &Type) -> Result<Entry, Diagnostic> {
        let text = text.trim();
        let entry = match ty {
            Type::Iec(scalar @ Scalar::Elementary(base))
                if base.class() == Class::Duration && !text.contains('#') =>
            {
                let number = text.trim_end_matches(char::is_alphabetic);
                let unit = self.cell(Heading::Unit).filter(|_| number == text);
                let unit = unit.map_or(&text[number.len()..], |unit| &unit.text);
                self.notation.plain(number.trim_end()).and_then(|number| {
                    // A time has no exponent, which a spreadsheet's number may have.
                    let number = number.parse::<f64>().map_or(number.to_string(), |real| real.to_string());
                    let time = format!("T#{number}{unit}").replace(',', ".").replace(' ', "");
                    let time = scalar.parse(&time.replace("min", "m").replace("sec", "s"));
                    let refusal = || format!("`{text}` is not a time: give it a unit such as ms or s");
                    time.map(|value| ty.entry(value, Source::Sheet)).map_err(|_| refusal())
                })
            }
            Type::Iec(scalar) if scalar.base().class() != Class::Text => {
                parse_cell(text, scalar, self.notation).map(|value| ty.entry(value, Source::Sheet))
            }
            _ => ty.parse_loosely(text),
        };
        let help =
            format!("`{}` is {ty}, and the sheet gives values as the variable holds them", self.name.text);
        let entry =
            entry.map_err(|message| Diagnostic::error(Code::BadValue, message).at(cell.span).help(help))?;
        Ok(Entry { source: Source::Sheet, ..entry.at(cell.span) })
    }
}

/// `None` if only bare commas, or nothing, part the values.
fn split_list(text: &str) -> Option<Vec<&str>> {
    let mark = ["\n", ";", "|", ", "].into_iter().find(|&mark| text.contains(mark))?;
    Some(text.split(mark).collect())
}

/// `0..160` or `0 to 160`; in a column of ranges also `0-160`.
fn split_range(text: &str, is_range: bool) -> Option<(&str, &str)> {
    let hyphen = || {
        let at = text
            .match_indices('-')
            .map(|found| found.0)
            .find(|&at| at > 0 && !text[..at].ends_with(['e', 'E', '#']))?;
        Some((&text[..at], &text[at + 1..]))
    };
    let marked = ["...", "..", "…", " to ", "–"].into_iter().find_map(|mark| text.split_once(mark));
    marked.filter(|_| !text.starts_with(['\'', '"'])).or_else(|| hyphen().filter(|_| is_range))
}
