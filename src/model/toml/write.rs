//! Writes a model for a person to edit. Comments say where each value came from and what else can be set.

use itertools::Itertools;

use super::{FORMAT, condition, types};
use crate::iec::{Class, Scalar, Semantics, Value, format_duration};
use crate::model::overlay::base_of;
use crate::model::reduce::DEFAULT_MAX_VALUES;
use crate::model::space::abridged;
use crate::model::{
    Bit, Domain, Drive, Entry, Model, Parameter, Placed, Program, Source, Space, Tolerance, Type,
};

/// Longer lists get a line for each item.
const WIDTH: usize = 100;

/// With `space`, comments show the values that stand for each range.
pub fn to_toml(model: &Model, space: Option<&Space>) -> String {
    let mut out = Writer { text: String::new(), space };
    out.settings(model);
    if model.program != Program::default() {
        out.program(&model.program);
    }
    super::rig::lines(&model.program.rig).iter().for_each(|line| out.line(line));
    out.line("");
    out.comment(
        "Each parameter has `values`, which are all tested, or a `range`, which a few values stand for.",
    );
    out.comment(
        "`base` is its usual value. `invalid = [...]` adds negative tests; `max-values` limits a range.",
    );
    out.parameters("parameters", &model.parameters);
    out.parameters("outputs", &model.outputs);
    for group in &model.groups {
        out.line("\n[[groups]]");
        group.name.iter().for_each(|name| out.pair("name", quoted(name)));
        out.pair("parameters", names(&group.parameters));
        group.strength.iter().for_each(|strength| out.pair("strength", strength));
    }
    for seed in &model.seeds {
        out.line("\n[[seeds]]");
        seed.cells.iter().for_each(|(name, cell)| out.pair(name, bare_if_same(&cell.value)));
    }
    out.text
}

struct Writer<'a> {
    text: String,
    space: Option<&'a Space>,
}

impl Writer<'_> {
    fn line(&mut self, line: &str) {
        self.text.extend([line, "\n"]);
    }

    fn comment(&mut self, comment: &str) {
        self.line(&format!("# {}", one_line(comment)));
    }

    fn pair(&mut self, name: &str, value: impl std::fmt::Display) {
        self.line(&format!("{} = {value}", key(name)));
    }

    /// A setting that is not stated is shown as a comment, with an example.
    fn setting(&mut self, name: &str, value: Option<String>, example: &str, about: &str) {
        let mark = if value.is_some() { "" } else { "# " };
        self.line(&format!("{mark}{name} = {}  # {about}", value.as_deref().unwrap_or(example)));
    }

    fn settings(&mut self, model: &Model) {
        match &model.program.pou {
            Some(pou) => {
                self.comment(&format!("The inputs of {}, and the values that its tests take.", pou.value));
                self.comment(
                    "Edit this file and pass it with `--model`. What you delete is derived from the program.",
                );
            }
            None => self.comment("The parameters of a test, and the values that they take."),
        }
        self.pair("format", FORMAT);
        model.name.iter().for_each(|name| self.pair("name", quoted(name)));
        let strength = model.strength.as_ref().map(|strength| strength.value.to_string());
        self.setting("strength", strength, "2", "how many parameters are combined, unless `-t` says");
        let (limit, default) =
            (model.max_values.map(|limit| limit.to_string()), DEFAULT_MAX_VALUES.to_string());
        self.setting("max-values", limit, &default, "the most values that a range is reduced to");
        self.line("");
        self.comment("ST expressions that every row must satisfy, such as \"DoorOpen => Speed = 0\".");
        self.line("constraints = [");
        for constraint in &model.constraints {
            self.line(&format!("  {},", quoted(&condition::spell(&constraint.condition))));
        }
        self.line("]");
    }

    fn program(&mut self, program: &Program) {
        self.line("\n[program]");
        program.pou.iter().for_each(|pou| self.pair("pou", quoted(&pou.value)));
        let cycle = program.cycle.as_ref().map(|cycle| quoted(&format_duration(cycle.value)));
        self.setting("cycle", cycle, "\"10ms\"", "the scan cycle");
        for (name, list, about) in [
            ("add-inputs", &program.add_inputs, "more variables to drive"),
            ("remove-inputs", &program.remove_inputs, "inputs to leave alone"),
            ("add-outputs", &program.add_outputs, "more variables to check"),
            ("remove-outputs", &program.remove_outputs, "outputs not to check"),
            ("stub", &program.stubs, "block types that are not run; their outputs become inputs"),
        ] {
            self.setting(name, (!list.is_empty()).then(|| names(list)), "[]", about);
        }
        if !program.declarations.is_empty() {
            self.line("\n[declare]");
            program
                .declarations
                .iter()
                .for_each(|declared| self.pair(&declared.name.value, quoted(&declared.ty.value)));
        }
        if let Some(tolerance) = program.tolerance {
            self.line("\n[tolerance]");
            bounds(tolerance).iter().for_each(|bound| self.line(bound));
        }
        if !program.tolerances.is_empty() {
            self.line("\n[tolerance.outputs]");
            for (name, tolerance) in &program.tolerances {
                self.pair(&name.value, format!("{{ {} }}", bounds(*tolerance).join(", ")));
            }
        }
        for (table, pairs) in program.requirements.tables().into_iter().filter(|table| !table.1.is_empty()) {
            self.line(&format!("\n[{table}]"));
            pairs.into_iter().for_each(|[name, text]| self.pair(name, quoted(text)));
        }
        let [chosen, usual] = [program.semantics, Semantics::default()].map(serde_json::to_value);
        if let (Ok(serde_json::Value::Object(chosen)), Ok(usual)) = (chosen, usual)
            && (program.semantics != Semantics::default() || !program.relations.settled.is_empty())
        {
            self.line("\n[semantics]");
            let is_settled = |name| program.relations.settled.contains(name);
            let stated =
                chosen.iter().filter(|(name, choice)| usual.get(name) != Some(choice) || is_settled(name));
            stated.for_each(|(name, choice)| self.pair(name, choice));
        }
        super::relation::lines(&program.relations).iter().for_each(|line| self.line(line));
    }

    fn parameters(&mut self, table: &str, parameters: &[Parameter]) {
        let same_word = |_: &Parameter, next: &Parameter| next.bit.as_ref().is_some_and(|bit| bit.index > 0);
        for run in parameters.chunk_by(same_word) {
            match &run[0].bit {
                Some(bit) => self.word(table, bit, run),
                None => self.parameter(table, &run[0]),
            }
        }
    }

    fn word(&mut self, table: &str, word: &Bit, bits: &[Parameter]) {
        let Bit { word: name, ty, .. } = word;
        self.line(&format!("\n[{table}.{}]", key(name)));
        for bit in bits {
            bit.comment.iter().for_each(|comment| self.comment(&format!("{}: {comment}", bit.name)));
        }
        let about =
            format!("{} Booleans, from its type; `values` or a `range` make it one number", bits.len());
        self.pair("type", format!("\"{ty}\"  # {about}"));
        if bits.iter().all(|bit| !bit.base.is_empty()) {
            self.pair("base", bare_if_same(&base_of(bits).to_string()));
        }
        let idle =
            bits.iter().filter(|bit| bit.logic.is_idle).filter_map(|bit| Some(bit.bit.as_ref()?.index));
        let idle = idle.format(", ").to_string();
        let combine = bits.iter().map(|bit| bit.combine).all_equal_value().ok().flatten();
        let drive = bits.iter().map(|bit| bit.drive).all_equal_value().ok().flatten();
        if !idle.is_empty() {
            self.comment(&format!("bits that reach no output{}: {idle}", consequence(combine)));
        }
        self.edges(&bits[0]);
        self.usage(combine, drive);
        let has_own_use = |bit: &Parameter| (bit.combine, bit.drive) != (combine, drive);
        let has_own_base =
            |bit: &Parameter| !bit.base.is_empty() && bits.iter().any(|other| other.base.is_empty());
        let is_restricted = |bit: &Parameter| match &bit.domain {
            Domain::Listed(entries) => {
                !entries.iter().map(|entry| &entry.value).eq(&[false, true].map(Value::Bool))
            }
            _ => false,
        };
        for bit in bits.iter().filter(|bit| {
            is_restricted(bit) || has_own_base(bit) || has_own_use(bit) || !bit.invalid.is_empty()
        }) {
            self.parameter(table, &Parameter { comment: None, ..bit.clone() });
        }
    }

    fn parameter(&mut self, table: &str, parameter: &Parameter) {
        let Parameter { name, ty, domain, base, invalid, .. } = parameter;
        self.line(&format!("\n[{table}.{}]", key(name)));
        parameter.comment.iter().for_each(|comment| self.comment(comment));
        self.pair("type", quoted(&types::spelling(ty)));
        parameter.unit.iter().for_each(|unit| self.pair("unit", quoted(unit)));
        let items = |entries: &[Entry]| list(entries.iter().map(|entry| item(ty, entry)).collect());
        match domain {
            Domain::Unstated => {}
            Domain::Listed(entries) => self.pair("values", items(entries) + &sources(ty, entries)),
            // Stated, it would be the user's, and would no longer follow the logic.
            Domain::Range(ends) if ends.iter().any(|end| end.source == Source::Logic) => {
                self.line(&format!("# range = {}{}", items(&**ends), sources(ty, &**ends)));
            }
            Domain::Range(ends) => self.pair("range", items(&**ends) + &sources(ty, &**ends)),
        }
        if let Some(space) = self.space {
            for reduction in space.reductions.iter().filter(|reduction| reduction.parameter == *name) {
                self.comment(&format!("reduced to {}", abridged(&reduction.values)));
            }
            for removal in space.removals.iter().filter(|removal| removal.parameter == *name) {
                self.comment(&format!("no valid row can hold {}", abridged(&removal.values)));
            }
        }
        if parameter.bit.is_none() {
            self.edges(parameter);
        }
        if parameter.logic.is_idle {
            self.comment(&format!("it reaches no output{}", consequence(parameter.combine)));
        }
        match &base[..] {
            [] => {}
            [only] => self.pair("base", value(ty, only)),
            several => self.pair("base", list(several.iter().map(|entry| value(ty, entry)).collect())),
        }
        if !invalid.is_empty() {
            self.pair("invalid", items(invalid));
        }
        parameter.max_values.iter().for_each(|limit| self.pair("max-values", limit));
        self.usage(parameter.combine, parameter.drive);
    }

    fn usage(&mut self, combine: Option<bool>, drive: Option<Drive>) {
        combine.iter().for_each(|combine| self.pair("combine", combine));
        let name = |drive| if drive == Drive::Once { "once" } else { "always" };
        drive.into_iter().for_each(|drive| self.pair("drive", quoted(name(drive))));
    }

    /// The block or line behind each value that is taken.
    fn edges(&mut self, parameter: &Parameter) {
        let column = self
            .space
            .filter(|_| parameter.bit.is_none() && !parameter.logic.edges.is_empty())
            .and_then(|space| space.columns.iter().find(|it| it.name == parameter.name));
        let is_taken =
            |entry: &&Entry| column.is_none_or(|it| it.values.iter().any(|own| own.is(&entry.value)));
        let taken = parameter.logic.edges.iter().flat_map(|edge| {
            edge.values.iter().filter(is_taken).map(move |entry| (edge.place.as_str(), entry))
        });
        let mut places = indexmap::IndexMap::<&str, Vec<&Entry>>::new();
        taken.for_each(|(place, entry)| places.entry(place).or_default().push(entry));
        for (place, mut entries) in places {
            entries.sort_by(|one, other| {
                one.value.partial_cmp(&other.value).unwrap_or(std::cmp::Ordering::Equal)
            });
            self.comment(&format!("{}: {place}", entries.iter().map(|entry| &entry.text).dedup().join(", ")));
        }
    }
}

fn consequence(combine: Option<bool>) -> &'static str {
    if combine == Some(true) { "" } else { " (varied, but not combined)" }
}

/// A comment that names the source of most values, and then that of each other one.
fn sources(ty: &Type, entries: &[Entry]) -> String {
    let is_vast = matches!(ty, Type::Iec(ty) if matches!(ty.base().class(), Class::Real | Class::Duration | Class::Text));
    let words = |source: &Source| match source {
        Source::User => "from the user's model",
        Source::Sheet => "from the signal sheet",
        Source::Comment => "from its comment",
        Source::Type if is_vast => "from a guess",
        Source::Type => "from its declaration",
        Source::Constraint => "from a constraint",
        Source::Logic => "from the logic",
    };
    let count = |source: &&str| entries.iter().filter(|entry| words(&entry.source) == *source).count();
    let all: Vec<&str> = entries.iter().map(|entry| words(&entry.source)).unique().collect();
    let Some(usual) = all.into_iter().rev().max_by_key(count) else { return String::new() };
    let others = entries.iter().filter(|entry| words(&entry.source) != usual);
    let others = others.map(|entry| format!("; {} {}", entry.text, words(&entry.source))).join("");
    format!("  # {usual}{}", one_line(&others))
}

fn item(ty: &Type, entry: &Entry) -> String {
    let mut keys = vec![format!("value = {}", value(ty, entry))];
    if !entry.aliases.is_empty() {
        keys.push(format!("aliases = [{}]", entry.aliases.iter().map(|alias| quoted(alias)).join(", ")));
    }
    keys.extend(entry.weight.map(|weight| format!("weight = {weight}")));
    if keys.len() == 1 { value(ty, entry) } else { format!("{{ {} }}", keys.join(", ")) }
}

fn value(ty: &Type, entry: &Entry) -> String {
    match (ty, &entry.value) {
        (Type::Iec(_), Value::Bool(truth)) => truth.to_string(),
        (Type::Iec(Scalar::Text { .. }), Value::Text(text)) if !text.starts_with(['\'', '"']) => quoted(text),
        (Type::Enum, _) => quoted(&entry.text),
        _ => bare_if_same(&entry.text),
    }
}

/// Without quotes if TOML reads that as a number or a Boolean with the same spelling.
pub fn bare_if_same(text: &str) -> String {
    let is_same = match text.parse() {
        Ok(toml_edit::Value::Integer(number)) => number.value().to_string() == text,
        Ok(toml_edit::Value::Float(real)) => real.value().is_finite() && text.parse::<f64>().is_ok(),
        Ok(toml_edit::Value::Boolean(truth)) => truth.value().to_string() == text,
        _ => false,
    };
    if is_same { text.to_owned() } else { quoted(text) }
}

fn bounds(tolerance: Tolerance) -> [String; 2] {
    [format!("absolute = {:?}", tolerance.absolute), format!("relative = {:?}", tolerance.relative)]
}

pub fn names(names: &[Placed<String>]) -> String {
    list(names.iter().map(|name| quoted(&name.value)).collect())
}

fn list(items: Vec<String>) -> String {
    let line = format!("[{}]", items.join(", "));
    if line.len() <= WIDTH { line } else { format!("[\n  {},\n]", items.join(",\n  ")) }
}

pub fn key(name: &str) -> String {
    toml_edit::Key::new(name).display_repr().into_owned()
}

pub fn quoted(text: &str) -> String {
    toml_edit::Value::from(text).to_string()
}

/// A TOML comment may hold no control character.
fn one_line(text: &str) -> String {
    text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty()).join(" ")
}
