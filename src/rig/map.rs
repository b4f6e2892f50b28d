//! The signal map: the rig's name and scale for each variable, and whether a word goes whole or by bit.
//!
//! A word goes whole unless the map lists bits of it and not the word. If it lists only some, a value that
//! needs another is refused, and the unlisted bits of an output are named as unchecked.
//!
//! Invariants: no signal stands for two variables, and a row that names no variable is an error.

use std::path::Path;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::diagnostic::{Code, Diagnostic, SourceFile, Sources, Span};
use crate::files;
use crate::harness::{Port, Subject};
use crate::iec::{Class, Elementary, MILLISECOND, Scalar, Value};
use crate::model::sheet::xlsx;
use crate::suite::table::{self, Table};
use crate::suite::{Notation, parse_cell};

/// How far from 0 or 1 the reading of a Boolean may be.
const BOOLEAN_NOISE: f64 = 0.25;
/// The share of a real number that scaling may cost: a tenth of the default tolerance.
const REAL_LOSS: f64 = 1e-6;

/// A variable that it does not list keeps its name and its values.
#[derive(Default)]
pub struct Map {
    /// By the variable's path.
    entries: FxHashMap<String, (Channel, Span)>,
}

/// One signal of the rig. Its value is the variable's times `scale`, plus `offset`.
#[derive(Clone)]
pub struct Channel {
    pub name: String,
    /// It carries only this bit of the variable.
    pub bit: Option<u32>,
    pub ty: Scalar,
    pub scale: f64,
    pub offset: f64,
    /// Of its row in the map.
    pub span: Option<Span>,
}

/// A value as the rig has it. A time is in milliseconds, and an enumeration's value is its number.
#[derive(Clone, Debug, PartialEq)]
pub enum Sample {
    Whole(i128),
    Real(f64),
    Text(String),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Heading {
    Variable,
    Signal,
    Scale,
    Offset,
    Remark,
}

impl Heading {
    fn of(text: &str) -> Option<Self> {
        Some(match table::bare_heading(text).as_str() {
            "variable" | "variablename" | "plcvariable" | "plcname" => Self::Variable,
            "signal" | "signalname" | "rigsignal" | "rigname" | "channel" => Self::Signal,
            "scale" | "factor" | "gain" => Self::Scale,
            "offset" => Self::Offset,
            _ if table::is_remark(text) => Self::Remark,
            _ => return None,
        })
    }
}

/// A workbook's first worksheet with a known heading, or a file of text.
pub fn open_table(
    path: &Path,
    is_heading: impl Fn(&str) -> bool,
    sources: &mut Sources,
) -> Result<std::sync::Arc<SourceFile>, Diagnostic> {
    match xlsx::to_csv(path, is_heading)? {
        Some(text) => Ok(sources.add(path, text)),
        None => files::read(path, sources),
    }
}

impl Map {
    pub fn read(
        path: &Path,
        subject: &Subject,
        sources: &mut Sources,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Self, Vec<Diagnostic>> {
        let file = open_table(path, |text| Heading::of(text) == Some(Heading::Variable), sources)?;
        let recode = |problem: Diagnostic| problem.with_code(Code::BadMap);
        let mut notes = Vec::new();
        let mut table = Table::open(&file, |text| Heading::of(text).is_some(), &mut notes).map_err(recode)?;
        warnings.extend(notes.into_iter().map(recode));
        let columns = columns(&table.header)?;
        let (mut rows, mut cells) = (Vec::new(), Vec::new());
        table.short_rows = true;
        while table.next_row(&mut cells).map_err(recode)?.is_some() {
            rows.push(columns.map(|column| column.map(|column| cells[column].clone())));
        }
        if rows.is_empty() {
            let error = Diagnostic::error(Code::BadMap, "this signal map has no rows");
            let error = error.help("add a row for each signal, or leave out `--map`");
            return Err(crate::model::Site(table::extent(&table.header)).mark(error).into());
        }
        let numbers = rows.iter().flat_map(|row| &row[2..]).flatten().map(|cell| &*cell.text);
        let notation = Notation::of(table.separator(), numbers);
        let mut map = Self::default();
        let errors = rows.iter().filter_map(|row| map.add(subject, row, notation).err()).collect_vec();
        if errors.is_empty() { Ok(map) } else { Err(errors) }
    }

    fn add(
        &mut self,
        subject: &Subject,
        row: &[Option<table::Cell>; 4],
        notation: Notation,
    ) -> Result<(), Diagnostic> {
        let [Some(variable), Some(signal), scale, offset] = row else { return Ok(()) };
        let refusal = |message: String, help: &str| Diagnostic::error(Code::BadMap, message).help(help);
        let number = |cell: &Option<table::Cell>, default: f64| {
            let Some(cell) = cell.as_ref().filter(|cell| !cell.text.is_empty()) else { return Ok(default) };
            match parse_cell(&cell.text, &Elementary::Lreal.into(), notation) {
                Ok(Value::Real(real)) if real.is_finite() && (real != 0.0 || default == 0.0) => Ok(real),
                Ok(_) => Err(format!("`{}` cannot be used here", cell.text)),
                Err(why) => Err(why),
            }
            .map_err(|why| refusal(why, "give a number; a scale cannot be 0").at(cell.span))
        };
        let (scale, offset) = (number(scale, 1.0)?, number(offset, 0.0)?);
        if signal.text.starts_with(['=', '+', '-', '@']) || signal.text.contains(char::is_control) {
            let message =
                "a spreadsheet would take this name for a formula, or break it into lines".to_owned();
            return Err(refusal(message, "give the signal another name on the rig").at(signal.span));
        }
        let port = |name: &str| {
            subject.port(name).map_err(|error| {
                let hint = error.help.as_deref().filter(|help| !help.contains("column"));
                let help = hint.unwrap_or("`plctest inspect` lists the variables");
                refusal(error.message.to_string(), help).at(variable.span)
            })
        };
        let paths = match variable.text.strip_suffix(".*") {
            None => vec![(variable.text.to_string(), signal.text.to_string())],
            Some(word) => {
                let word = port(word)?;
                if word.width() == 0 || !(signal.text.is_empty() || signal.text.contains('*')) {
                    let message = format!("`{}` needs a word, and a `*` in its signal", variable.text);
                    let help = "write `Status.*,Status_*`, in which `*` stands for the number of each bit";
                    return Err(refusal(message, help).at(variable.span));
                }
                let bit =
                    |bit: u32| (format!("{}.{bit}", word.path), signal.text.replace('*', &bit.to_string()));
                (0..word.width()).map(bit).collect()
            }
        };
        for (path, name) in paths {
            let Port { path, ty, .. } = port(&path)?;
            if ty.base().class() == Class::Text && (scale, offset) != (1.0, 0.0) {
                return Err(refusal(format!("`{path}` is text"), "leave its scale empty").at(variable.span));
            }
            let name = if name.is_empty() { path.clone() } else { name };
            let channel = Channel { name, bit: None, ty, scale, offset, span: Some(signal.span) };
            if let Some((_, first)) = self.entries.insert(path.clone(), (channel, variable.span)) {
                let error = refusal(format!("the map lists `{path}` twice"), "keep one of the rows");
                return Err(error.at(variable.span).secondary(first, "the first"));
            }
        }
        Ok(())
    }

    /// The signals that carry each of some variables.
    pub(super) fn wire<'p>(
        &self,
        ports: impl IntoIterator<Item = &'p Port>,
    ) -> Result<Vec<Vec<Channel>>, Diagnostic> {
        let mut owners = FxHashMap::<String, (String, Option<Span>)>::default();
        let wire = |port: &Port| {
            let channels = self.channels(port)?;
            for channel in &channels {
                let path =
                    channel.bit.map_or_else(|| port.path.clone(), |bit| format!("{}.{bit}", port.path));
                let owner = owners.entry(channel.name.to_lowercase()).or_insert((path.clone(), channel.span));
                if owner.0 != path {
                    let message =
                        format!("`{}` is the signal of both `{}` and `{path}`", channel.name, owner.0);
                    let error =
                        Diagnostic::error(Code::BadMap, message).help("give each a signal of its own");
                    return Err(crate::model::Site(channel.span.or(owner.1)).mark(error));
                }
            }
            Ok(channels)
        };
        ports.into_iter().map(wire).collect()
    }

    fn channels(&self, port: &Port) -> Result<Vec<Channel>, Diagnostic> {
        let bit = |bit: u32| {
            let (channel, _) = self.entries.get(&format!("{}.{bit}", port.path))?;
            Some(Channel { bit: Some(bit), ..channel.clone() })
        };
        let bits = (0..port.width()).filter_map(bit).collect_vec();
        let word = port.bit().and_then(|(word, _)| Some((word, self.entries.get(word)?.1)));
        match (self.entries.get(&port.path), word) {
            (Some((whole, _)), _) => Ok(vec![whole.clone()]),
            _ if !bits.is_empty() => Ok(bits),
            (None, Some((word, span))) => {
                let message =
                    format!("the map has `{word}` whole, but the suite has a column for `{}`", port.path);
                let help = format!("map that bit, or give the suite one column for all of `{word}`");
                Err(Diagnostic::error(Code::BadMap, message).at(span).help(help))
            }
            (None, None) => {
                let (name, ty) = (port.path.clone(), port.ty.clone());
                Ok(vec![Channel { name, bit: None, ty, scale: 1.0, offset: 0.0, span: None }])
            }
        }
    }
}

/// The columns of the variable, the signal, the scale and the offset.
fn columns(header: &[table::Cell]) -> Result<[Option<usize>; 4], Diagnostic> {
    let help = "its columns are `variable`, `signal`, `scale` and `offset`; name one of your own `note:NAME`";
    let refusal = |message: String| Diagnostic::error(Code::BadMap, message).help(help);
    let mut columns = [None; 4];
    for (index, cell) in header.iter().enumerate() {
        // A misspelt `scale` would give wrong values.
        let unknown = || refusal(format!("a signal map has no column `{}`", cell.text)).at(cell.span);
        let place = columns.get_mut(Heading::of(&cell.text).ok_or_else(unknown)? as usize);
        if place.and_then(|place| place.replace(index)).is_some() {
            return Err(refusal(format!("`{}` repeats an earlier column", cell.text)).at(cell.span));
        }
    }
    if columns[..2].contains(&None) {
        let error = refusal("a signal map needs the columns `variable` and `signal`".to_owned());
        return Err(crate::model::Site(table::extent(header)).mark(error));
    }
    Ok(columns)
}

impl Channel {
    pub fn is_scaled(&self) -> bool {
        (self.scale, self.offset) != (1.0, 0.0)
    }

    /// What it carries of the whole variable's value.
    pub fn part(&self, value: &Value) -> Value {
        match (value, self.bit) {
            (Value::Int(word), Some(bit)) => Value::Bool(word >> bit & 1 == 1),
            _ => value.clone(),
        }
    }

    /// `value` is that of the whole variable.
    pub fn sample(&self, value: &Value) -> Sample {
        let plain = match self.part(value) {
            Value::Text(text) => return Sample::Text(text),
            Value::Bool(truth) => Sample::Whole(truth.into()),
            Value::Int(number) => Sample::Whole(number),
            Value::Time(time) if time % MILLISECOND == 0 => Sample::Whole((time / MILLISECOND).into()),
            Value::Time(time) => Sample::Real(time as f64 / MILLISECOND as f64),
            // The digits that a person would write for a REAL, which give the same 32 bits.
            Value::Real(real) if self.ty.base() == Elementary::Real => {
                Sample::Real((real as f32).to_string().parse().unwrap_or(real))
            }
            Value::Real(real) => Sample::Real(real),
        };
        match plain.number().filter(|_| self.is_scaled()) {
            Some(number) => Sample::Real(tidy(number * self.scale + self.offset)),
            None => plain,
        }
    }

    /// Whether the value can be told from its sample. Only a real number may lose digits, and few.
    pub fn keeps(&self, value: &Value) -> bool {
        match (self.part(value), self.value(self.sample(value))) {
            (Value::Real(real), Some(Value::Real(back))) => {
                (real - back).abs() <= REAL_LOSS * real.abs().max(1.0)
            }
            (value, back) => Some(value) == back,
        }
    }

    /// What a reading stands for, of the channel's own type. `None` if it stands for nothing.
    pub fn value(&self, sample: Sample) -> Option<Value> {
        let class = self.ty.base().class();
        let number = match sample {
            Sample::Text(text) => return (class == Class::Text).then_some(Value::Text(text)),
            Sample::Whole(number) if self.ty.base().is_integral() && !self.is_scaled() => {
                return Some(Value::Int(number));
            }
            _ if self.is_scaled() => tidy((sample.number()? - self.offset) / self.scale),
            _ => sample.number()?,
        };
        match class {
            Class::Real if self.ty.base() == Elementary::Real => Some(Value::Real(f64::from(number as f32))),
            Class::Real => Some(Value::Real(number)),
            Class::Text => None,
            _ if !number.is_finite() => None,
            Class::Bool => [false, true]
                .into_iter()
                .find(|&truth| (number - f64::from(u8::from(truth))).abs() <= BOOLEAN_NOISE)
                .map(Value::Bool),
            Class::Signed | Class::Unsigned | Class::Bits => Some(Value::Int(number.round() as i128)),
            _ => {
                let (whole, part) =
                    (number.trunc() as i64, (number.fract() * MILLISECOND as f64).round() as i64);
                whole.checked_mul(MILLISECOND)?.checked_add(part).map(Value::Time)
            }
        }
        // A logger writes NaN for a sample that it lacks.
        .filter(|_| !number.is_nan())
    }
}

impl Sample {
    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Whole(number) => Some(number as f64),
            Self::Real(real) => Some(real),
            Self::Text(_) => None,
        }
    }
}

/// To 15 digits, so that 3 × 0.1 is 0.3.
pub fn tidy(real: f64) -> f64 {
    format!("{real:.14e}").parse().unwrap_or(real)
}
