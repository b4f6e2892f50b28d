//! Rows that a person or another tool wrote, as values of a model.

use super::layout::{Field, Layout, Names};
use crate::cover::{FREE, Level};
use crate::diagnostic::{Code, Diagnostic};
use crate::iec::{Scalar, Value};
use crate::model::{Column, Domain, Model, Seed, Site, Space, Type};
use crate::suite::Suite;

#[derive(Clone, Debug)]
pub struct Row {
    /// `FREE` where the row has no value, or one that is not listed.
    pub levels: Vec<Level>,
    pub unlisted: Vec<Unlisted>,
    pub site: Site,
}

/// A value that is not among those that the generator combines.
#[derive(Clone, Debug, PartialEq)]
pub struct Unlisted {
    pub parameter: usize,
    pub value: Value,
    pub standing: Standing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// A good value, but not one of the few that stand for its range or type.
    Unpicked,
    /// The model lists it, but no valid row can hold it.
    Removed,
    /// The model's invalid value of this index.
    Invalid(usize),
    Outside,
}

#[derive(Clone, Debug)]
enum Meaning {
    Listed(usize, Level),
    Unlisted(Unlisted),
}

#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub model: &'a Model,
    pub space: &'a Space,
    /// The names of the program's or the model's outputs.
    pub outputs: &'a [String],
}

impl Row {
    fn set(&mut self, meaning: &Meaning) {
        match meaning {
            Meaning::Listed(parameter, level) => self.levels[*parameter] = *level,
            Meaning::Unlisted(unlisted) => self.unlisted.push(unlisted.clone()),
        }
    }

    /// `parameters` are those of the model that the row was read for.
    pub fn value<'a>(&'a self, parameter: usize, parameters: &'a [Column]) -> Option<&'a Value> {
        match self.levels[parameter] {
            FREE => self.unlisted.iter().find(|other| other.parameter == parameter).map(|other| &other.value),
            level => Some(&parameters[parameter].values[usize::from(level)].value),
        }
    }

    /// Whether it has every value that `part` has.
    pub fn includes(&self, part: &Self) -> bool {
        self.levels.iter().zip(&part.levels).all(|(own, wanted)| *wanted == FREE || own == wanted)
            && part.unlisted.iter().all(|wanted| self.unlisted.contains(wanted))
    }

    fn lacks(&self, parameter: usize) -> bool {
        self.levels[parameter] == FREE && self.unlisted.iter().all(|other| other.parameter != parameter)
    }

    pub fn is_complete(&self) -> bool {
        self.levels.iter().filter(|&&level| level == FREE).count() == self.unlisted.len()
    }
}

impl Reader<'_> {
    /// Whether this is an output, or a member, element or bit of one.
    pub fn is_output(&self, name: &str) -> bool {
        let mut splits =
            self.outputs.iter().filter_map(|output| Some((output, name.split_at_checked(output.len())?)));
        splits.any(|(output, (start, rest))| {
            start.eq_ignore_ascii_case(output) && (rest.is_empty() || rest.starts_with(['.', '[']))
        })
    }

    fn blank(&self, site: Site) -> Row {
        Row { levels: vec![FREE; self.space.columns.len()], unlisted: Vec::new(), site }
    }

    /// An empty cell keeps the value of the test's step before, unless the program itself writes the input.
    pub fn suite(&self, suite: &Suite, layout: &Layout) -> Result<Vec<Row>, Diagnostic> {
        let mut rows: Vec<Row> = (0..suite.len()).map(|row| self.blank(Site(suite.row_span(row)))).collect();
        let tests = suite.tests()?;
        for (field, column) in &layout.present {
            let meanings = suite.values(*column, |text| self.cell(field, text, suite))?;
            let is_kept = !self.is_output(field.name);
            for test in &tests {
                let mut held: &[Meaning] = &[];
                for step in &test.steps {
                    let written = &meanings[suite.columns()[*column].id(step.row).index()];
                    if !(written.is_empty() && is_kept) {
                        held = written;
                    }
                    held.iter().for_each(|meaning| rows[step.row].set(meaning));
                }
            }
        }
        Ok(rows)
    }

    /// A row that the model itself holds. Its cells for outputs are left out.
    pub fn seed(&self, seed: &Seed, names: &Names) -> Result<Row, Diagnostic> {
        let mut row = self.blank(seed.site);
        for (name, cell) in &seed.cells {
            let Some(field) = names.find(name) else { continue };
            let meanings = self.cell(field, &cell.value, &Suite::default());
            let refusal = |why| cell.site.or(seed.site).mark(Diagnostic::error(Code::BadValue, why));
            for meaning in meanings.map_err(refusal)? {
                let (Meaning::Listed(parameter, _) | Meaning::Unlisted(Unlisted { parameter, .. })) = meaning;
                if !row.lacks(parameter) {
                    return Err(
                        refusal(format!("this row gives `{name}` twice")).help("remove one of the two")
                    );
                }
                row.set(&meaning);
            }
        }
        Ok(row)
    }

    fn cell(&self, field: &Field, text: &str, suite: &Suite) -> Result<Vec<Meaning>, String> {
        let first = field.parameters.start;
        let column = &self.space.columns[first];
        if let Some(level) = column.find(text).filter(|_| field.word.is_none()) {
            return Ok(vec![Meaning::Listed(first, level)]);
        }
        if text.is_empty() || text == "*" {
            return Ok(Vec::new());
        }
        if let Some(word) = field.word {
            let Some(Value::Int(number)) = suite.parse(text, &word.into())? else { return Ok(Vec::new()) };
            let bit =
                |parameter| self.meaning(parameter, Value::Bool(number >> (parameter - first) & 1 == 1));
            return Ok(field.parameters.clone().map(bit).collect());
        }
        // PICT marks an invalid value with a tilde.
        let spelt = |name: &String| {
            [text, text.trim_start_matches('~')].iter().any(|text| name.eq_ignore_ascii_case(text))
        };
        let listed = match &self.model.parameters[first].domain {
            Domain::Listed(entries) => entries.as_slice(),
            _ => &[],
        };
        let named = column
            .invalid
            .iter()
            .chain(listed)
            .find(|entry| spelt(&entry.text) || entry.aliases.iter().any(spelt))
            .or_else(|| {
                let mut names = column.invalid.iter().chain(listed).take_while(|_| column.ty == Type::Enum);
                names.find(|entry| suite.stands_for(text, &entry.text))
            });
        let value = match named {
            Some(entry) => entry.value.clone(),
            None => parse(text, &column.ty, suite)
                .or_else(|why| parse(text, &column.ty.widened(), suite).or(Err(why)))?,
        };
        Ok(vec![self.meaning(first, value)])
    }

    fn meaning(&self, parameter: usize, value: Value) -> Meaning {
        let column = &self.space.columns[parameter];
        if let Some(level) = column.values.iter().position(|entry| entry.is(&value)) {
            return Meaning::Listed(parameter, level as Level);
        }
        let domain = &self.model.parameters[parameter].domain;
        let (entries, is_list) = match domain {
            Domain::Listed(entries) => (entries.as_slice(), true),
            Domain::Range(ends) => (ends.as_slice(), false),
            Domain::Unstated => (&[][..], false),
        };
        // What a type suggests, such as -1000.0..1000.0 for a REAL, forbids no other value of that type.
        let is_suggested = !self.model.parameters[parameter].is_stated()
            && matches!(&column.ty, Type::Iec(scalar) if scalar.parse(&scalar.format(&value)).is_ok());
        let standing = match column.invalid.iter().position(|entry| entry.is(&value)) {
            Some(index) => Standing::Invalid(index),
            None if is_list && domain.contains(&value) => Standing::Removed,
            None if is_suggested || (!entries.is_empty() && domain.contains(&value)) => Standing::Unpicked,
            None => Standing::Outside,
        };
        Meaning::Unlisted(Unlisted { parameter, value, standing })
    }
}

fn parse(text: &str, ty: &Type, suite: &Suite) -> Result<Value, String> {
    let as_saved = |scalar: &Scalar| suite.parse(text, scalar)?.ok_or_else(|| "the cell is empty".to_owned());
    let like = match ty {
        Type::Iec(scalar) => return as_saved(scalar),
        Type::Boolean => Scalar::BOOL,
        Type::Integer => crate::iec::Elementary::Lint.into(),
        Type::Number => crate::iec::Elementary::Lreal.into(),
        Type::Enum => return Ok(Value::Text(text.to_owned())),
    };
    let plain = suite.plain(text, &like)?;
    ty.parse(&plain).map(|entry| entry.value).or_else(|why| as_saved(&like).or(Err(why)))
}
