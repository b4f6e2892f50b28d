//! From the text of a file to a model, with a place for everything that can be wrong later.

use serde::Deserialize;

use super::document::{self, At, Document, Keys, entries};
use super::{FORMAT, condition, parameter};
use crate::cover::MAX_LEVELS;
use crate::diagnostic::{Code, Diagnostic, SourceFile, Span};
use crate::iec::parse_duration;
use crate::model::{
    Constraint, Declaration, Derivation, Group, Model, Placed, Program, Seed, Site, Tolerance,
};

pub fn read(file: &SourceFile) -> Result<Model, Vec<Diagnostic>> {
    let document = parse(file)?;
    let mut reader = Reader { file, errors: Vec::new() };
    let model = reader.model(&document);
    reader.errors.sort_by_key(Diagnostic::span);
    if reader.errors.is_empty() { Ok(model) } else { Err(reader.errors) }
}

/// `usual_help` is for an error whose cause cannot be told.
pub fn parse_toml<'a>(
    file: &'a SourceFile,
    usual_help: &str,
) -> Result<toml_edit::Document<&'a str>, Diagnostic> {
    toml_edit::Document::parse(file.text.as_str()).map_err(|error| {
        let (_, line_start) = file.line_at(error.span().unwrap_or_default().start);
        let line = file.text[line_start..].lines().next().unwrap_or_default();
        let help = match error.message() {
            message if message.contains("duplicate") => "state each key and each table once",
            _ if line.contains('\u{a0}') => "this line holds a no-break space; type a plain one",
            _ if line.contains(['\u{201c}', '\u{201d}', '\u{201e}', '\u{2018}', '\u{2019}']) => {
                "this line holds typographic quotes; type plain ones"
            }
            _ => usual_help,
        };
        Diagnostic::error(Code::Syntax, format!("this is not valid TOML: {}", error.message().trim_end()))
            .at(file.span(error.span().unwrap_or_default()))
            .help(help)
    })
}

fn parse(file: &SourceFile) -> Result<Document, Diagnostic> {
    let quotes = "text, times and ST literals need quotes, as in `values = [\"Shunt\", \"T#5s\", \"16#FF\"]`";
    let tree = parse_toml(file, quotes)?;
    // Before the keys, which a newer format may have more of.
    if let Some(item) = tree.get("format")
        && let Some(format) = item.as_integer().filter(|&format| format > FORMAT)
    {
        let message = format!("this model is in format {format}, but this plctest knows only up to {FORMAT}");
        let error = Diagnostic::error(Code::NewerFormat, message).help("use a newer plctest");
        return Err(error.at(file.span(item.span().unwrap_or_default())));
    }
    Document::deserialize(toml_edit::de::Deserializer::from(tree))
        .map_err(|error| reworded(error.message()).at(file.span(error.span().unwrap_or_default())))
}

/// Puts one of serde's messages in the words of TOML, with a way out.
fn reworded(message: &str) -> Diagnostic {
    let (found, expected) = message.rsplit_once("`, expected ").unwrap_or((message, ""));
    let known: Vec<&str> = expected.split('`').skip(1).step_by(2).collect();
    let listed = known.join("`, `");
    if let Some(key) = found.strip_prefix("unknown field `") {
        if key.starts_with("$__") {
            return Diagnostic::error(Code::BadValue, "a date or a time must be an ST literal in quotes")
                .help("write it as \"D#2024-02-29\", \"TOD#12:00:00\" or \"DT#2024-02-29-12:00:00\"");
        }
        let error = Diagnostic::error(Code::UnknownKey, format!("`{key}` is not a key here"));
        return match key {
            "constraints" | "format" | "strength" => error.help("move it up, above the first `[table]`"),
            _ if known.contains(&"range") => error
                .help(format!(
                    "the keys are `{listed}`; a name with a dot needs quotes, as in `[parameters.\"Door.Open\"]`"
                ))
                .suggest(key, known),
            _ => error.help(format!("the keys are `{listed}`")).suggest(key, known),
        };
    }
    if let Some(choice) = found.strip_prefix("unknown variant `") {
        return Diagnostic::error(Code::BadValue, format!("`{choice}` is not a choice here"))
            .help(format!("the choices are `{listed}`"))
            .suggest(choice, known);
    }
    let words = [
        ("invalid type: ", "found "),
        ("invalid value: ", "found "),
        ("found sequence", "found a list"),
        ("found map", "found a table"),
        ("expected a sequence", "expected a list in square brackets"),
        ("expected a map", "expected a table"),
        ("expected a string", "expected text in quotes"),
        ("expected usize", "expected a whole number above zero"),
        ("expected u32", "expected a whole number above zero"),
        ("expected i64", "expected a whole number"),
        ("expected f64", "expected a number"),
        ("missing field", "this table lacks the key"),
    ];
    let message = words.iter().fold(message.to_owned(), |message, (from, to)| message.replace(from, to));
    Diagnostic::error(Code::BadModel, message).help("follow the form of `[parameters.Speed]` with `values = [0, 80]`; `plctest model` writes a whole model")
}

pub struct Reader<'a> {
    pub file: &'a SourceFile,
    errors: Vec<Diagnostic>,
}

impl Reader<'_> {
    pub fn span<T>(&self, of: &At<T>) -> Span {
        self.file.span(of.range())
    }

    pub fn keep<T>(&mut self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|error| self.errors.push(error)).ok()
    }

    pub fn refuse<T>(&mut self, what: &At<T>, message: impl Into<String>, help: impl Into<String>) {
        self.errors.push(Diagnostic::error(Code::BadValue, message).at(self.span(what)).help(help));
    }

    pub fn max_values(&mut self, limit: Option<&At<usize>>) -> Option<usize> {
        let limit = limit?;
        if !(1..=MAX_LEVELS).contains(&**limit) {
            let help = format!("choose a number from 1 to {MAX_LEVELS}");
            self.refuse(limit, format!("`max-values` cannot be {}", **limit), help);
        }
        Some(**limit)
    }

    /// Its site leaves out the quotes.
    pub fn text(&self, text: &At<String>) -> Placed<String> {
        let range = text.range();
        let start = self.file.text.get(range.clone()).and_then(|raw| raw.find(text.as_str()));
        let inner = start.map(|start| range.start + start..range.start + start + text.len());
        Placed::new(text.as_str(), self.file.span(inner.unwrap_or(range)))
    }

    pub fn texts<'t>(&self, texts: impl IntoIterator<Item = &'t At<String>>) -> Vec<Placed<String>> {
        texts.into_iter().map(|text| self.text(text)).collect()
    }

    fn model(&mut self, document: &Document) -> Model {
        if let Some(format) = document.format.as_ref().filter(|format| ***format < 1) {
            self.refuse(format, format!("there is no format {}", **format), format!("write {FORMAT}"));
        }
        let constraints = document.constraints.iter().flatten().filter_map(|text| {
            let condition = condition::parse(text, &condition::origins(self.file, text.range(), text));
            self.keep(condition).map(|condition| Constraint { condition })
        });
        let constraints = constraints.collect();
        let group = |Keys(group): &Keys<document::Group>| Group {
            name: group.name.clone(),
            parameters: self.texts(group.parameters.iter()),
            strength: group.strength,
            site: self.span(&group.parameters).into(),
        };
        let seed = |seed: &At<document::Table<_>>| Seed {
            cells: (seed.iter())
                .map(|(name, cell): (_, &At<_>)| {
                    let text = parameter::spelling(self.file, cell, cell.range());
                    (name.to_string(), Placed::new(text, self.span(cell)))
                })
                .collect(),
            site: self.span(seed).into(),
        };
        Model {
            name: document.name.clone(),
            strength: document.strength.as_ref().map(|strength| Placed::new(**strength, self.span(strength))),
            groups: document.groups.iter().flatten().map(group).collect(),
            seeds: document.seeds.iter().flatten().map(seed).collect(),
            constraints,
            max_values: self.max_values(document.max_values.as_ref()),
            parameters: parameter::read(self, &document.parameters),
            outputs: parameter::read(self, &document.outputs),
            program: self.program(document),
            derivation: Derivation {
                recorded: entries(&document.derived)
                    .map(|(name, digests)| {
                        (name.to_string(), digests.split_whitespace().map(str::to_owned).collect())
                    })
                    .collect(),
                site: Site(Some(self.file.span(0..0))),
                current: Vec::new(),
            },
        }
    }

    fn program(&mut self, document: &Document) -> Program {
        let (no_program, no_tolerances) = Default::default();
        let Keys(program) = document.program.as_ref().unwrap_or(&no_program);
        let Keys(tolerances) = document.tolerance.as_ref().unwrap_or(&no_tolerances);
        let declaration = |(name, ty)| Declaration { name: self.text(name), ty: self.text(ty) };
        let is_stated = tolerances.absolute.is_some() || tolerances.relative.is_some();
        Program {
            pou: program.pou.as_ref().map(|pou| self.text(pou)),
            add_inputs: self.texts(program.add_inputs.iter().flatten()),
            remove_inputs: self.texts(program.remove_inputs.iter().flatten()),
            add_outputs: self.texts(program.add_outputs.iter().flatten()),
            remove_outputs: self.texts(program.remove_outputs.iter().flatten()),
            stubs: self.texts(program.stub.iter().flatten()),
            declarations: entries(&document.declare).map(declaration).collect(),
            semantics: document.semantics.as_ref().map(|choices| choices.0).unwrap_or_default(),
            rig: super::rig::read(self, document.rig.as_ref()),
            requirements: super::requirement::read(self, document),
            relations: super::relation::read(self, document),
            cycle: program.cycle.as_ref().and_then(|cycle| self.cycle(cycle)),
            tolerance: is_stated.then(|| self.tolerance([&tolerances.absolute, &tolerances.relative])),
            tolerances: entries(&tolerances.outputs)
                .map(|(name, Keys(own))| (self.text(name), self.tolerance([&own.absolute, &own.relative])))
                .collect(),
        }
    }

    fn cycle(&mut self, text: &At<String>) -> Option<Placed<i64>> {
        let bare = match text.split_once('#') {
            Some((prefix, bare)) if ["T", "TIME"].iter().any(|time| time.eq_ignore_ascii_case(prefix)) => {
                bare
            }
            _ => text,
        };
        let cycle = parse_duration(bare).filter(|&cycle| cycle > 0);
        if cycle.is_none() {
            let help = "give a time above zero with its unit, such as \"100ms\"";
            self.refuse(text, format!("`{}` is not a scan cycle", **text), help);
        }
        Some(Placed::new(cycle?, self.span(text)))
    }

    fn tolerance(&mut self, bounds: [&Option<At<f64>>; 2]) -> Tolerance {
        let [absolute, relative] = bounds.map(|bound| {
            let Some(bound) = bound else { return 0.0 };
            if !(0.0..f64::INFINITY).contains(&**bound) {
                self.refuse(
                    bound,
                    format!("a tolerance cannot be {}", **bound),
                    "give a finite number, 0 or more",
                );
            }
            **bound
        });
        Tolerance { absolute, relative }
    }
}
