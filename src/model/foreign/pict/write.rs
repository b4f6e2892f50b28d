//! Writes a model for PICT, which compares a parameter with a value or another parameter and nothing else.

use itertools::Itertools;

use super::condition::{aliased, same_letters};
use super::read::is_constraint;
use crate::cover::Relation;
use crate::diagnostic::Diagnostic;
use crate::iec::{Literal, Value};
use crate::model::foreign::names::{Names, all_values};
use crate::model::foreign::phrase::{Dialect, Phrase, Translator};
use crate::model::foreign::target::{Target, base_first, is_plain, one_line};
use crate::model::foreign::{Format, tree};
use crate::model::{Entry, Expr, ExprKind, Model, Parameter, Type};

pub fn write(model: &Model) -> Result<String, Vec<Diagnostic>> {
    let mut target = Target::new(model, Format::Pict);
    check(&mut target);
    let comment = |text: &str| format!("# {}\n", one_line(text));
    let heading: String = model.name.iter().chain(&target.origin()).map(|fact| comment(fact)).collect();
    let parameter = |parameter: &Parameter| {
        let valid = base_first(parameter).map(|entry| value("", entry));
        let values = valid.chain(parameter.invalid.iter().map(|entry| value("~", entry))).join(", ");
        let above = parameter.comment.as_deref().map(comment).unwrap_or_default();
        format!("{above}{}: {values}\n", parameter.name)
    };
    let mut groups = String::new();
    for group in target.groups() {
        for member in group.parameters.iter().filter(|member| member.name.contains([',', '}'])) {
            target.refuse(&format!("the name `{}` in a sub-model", member.name), member.site, "rename it");
        }
        let members = group.parameters.iter().map(|parameter| &parameter.name).join(", ");
        let order = group.strength.map(|strength| format!(" @ {strength}")).unwrap_or_default();
        groups += &format!("{}{{ {members} }}{order}\n", group.name.map(comment).unwrap_or_default());
    }
    let translator = Translator::new(Pict, Format::Pict, &target.names);
    let constraints = model.constraints.iter().map(|constraint| sentence(&translator, &constraint.condition));
    let constraints = constraints.filter_map(|sentence| target.problems.keep(sentence)).collect();
    let parts = [heading, model.parameters.iter().map(parameter).collect(), groups, constraints];
    target.finish(parts.iter().filter(|part| !part.is_empty()).join("\n"))
}

fn check(target: &mut Target) {
    let model = target.model;
    if let Some(seed) = model.seeds.first() {
        target.refuse("seed rows inside a model", seed.site, "remove them and give them to PICT with `/e`");
    }
    for output in &model.outputs {
        target.refuse(&format!("that `{}` is an output", output.name), output.site, "remove it");
    }
    for twin in model.parameters.iter().duplicates_by(|parameter| parameter.name.to_lowercase()) {
        let what = format!("the name `{}` beside one that differs only in letter case", twin.name);
        target.refuse(&what, twin.site, "rename it");
    }
    for parameter in &model.parameters {
        let name = &parameter.name;
        let is_marked = name.starts_with(['#', '{', '[', '(']) || is_constraint(&format!("{name}:"));
        if name.is_empty() || is_marked || !is_plain(name, &[':', '@']) {
            target.refuse(&format!("the name `{name}`"), parameter.site, "rename it");
        }
        if parameter.base.len() > 1 {
            target.refuse(&format!("that `{name}` has several base values"), parameter.site, "keep one");
        }
        for entry in all_values(parameter) {
            let is_alone = all_values(parameter).nth(1).is_none();
            for text in std::iter::once(&entry.text).chain(&entry.aliases) {
                let is_marked = text.starts_with('~') && *text == entry.text;
                if is_marked || !is_value(text, &target.names) || (text.is_empty() && is_alone) {
                    let what = format!("the value `{text}` of `{name}`");
                    target.refuse(&what, entry.site.or(parameter.site), "spell it differently");
                }
            }
        }
    }
}

/// Not if PICT would take part of it for a separator, a weight or another parameter's values.
fn is_value(text: &str, names: &Names) -> bool {
    let weight = text.strip_suffix(')').and_then(|text| tree::number(text.rsplit_once('(')?.1.trim()));
    let reused = text.strip_prefix('<').and_then(|text| names.find(text.strip_suffix('>')?.trim()));
    is_plain(text, &[',', '|']) && weight.is_none() && reused.is_none()
}

fn value(mark: &str, entry: &Entry) -> String {
    let names = std::iter::once(&entry.text).chain(&entry.aliases).join(" | ");
    format!("{mark}{names}{}", entry.weight.map(|weight| format!(" ({weight})")).unwrap_or_default())
}

fn sentence(translator: &Translator<Pict>, condition: &Expr) -> Result<String, Diagnostic> {
    let text = |part: &Expr| translator.phrase(part).map(|phrase| phrase.text);
    Ok(match &condition.kind {
        ExprKind::Implies(left, right) => format!("IF {} THEN {};\n", text(left)?, text(right)?),
        ExprKind::IfElse(parts) => {
            format!("IF {} THEN {} ELSE {};\n", text(&parts[0])?, text(&parts[1])?, text(&parts[2])?)
        }
        _ => match text(condition)? {
            // PICT takes a first constraint that starts with `NOT` for a parameter.
            text if text.starts_with(Pict::NOT) => format!("({text});\n"),
            text => format!("{text};\n"),
        },
    })
}

struct Pict;

impl Dialect for Pict {
    const AND: &str = " AND ";
    const OR: &str = " OR ";
    const NOT: &str = "NOT ";
    const IMPLIES: Option<&str> = None;

    fn own(&self, condition: &Expr, names: &Names) -> Option<String> {
        let (ExprKind::Compare(_, subject, _) | ExprKind::In(subject, _) | ExprKind::Like(subject, _)) =
            &condition.kind
        else {
            return None;
        };
        let parameter = names.named(subject)?;
        let sort = Sort::of(parameter)?;
        let literal = |expr: &Expr| match &expr.kind {
            ExprKind::Literal(Literal { value: Value::Text(text), .. })
                if aliased(parameter, text).is_some() =>
            {
                None
            }
            ExprKind::Literal(literal) => sort.literal(&literal.value),
            _ => None,
        };
        let rest = match &condition.kind {
            ExprKind::Compare(relation, _, other) => {
                let is_comparable =
                    |other: &&Parameter| other.name != parameter.name && Sort::of(other) == Some(sort);
                let other =
                    literal(other).or_else(|| names.named(other).filter(is_comparable).map(bracketed))?;
                format!("{} {other}", tree::symbol(*relation))
            }
            ExprKind::In(_, set) => {
                format!("IN {{{}}}", set.iter().map(literal).collect::<Option<Vec<_>>>()?.join(", "))
            }
            ExprKind::Like(_, pattern) if sort == Sort::Text => format!("LIKE {}", quoted(pattern)),
            _ => return None,
        };
        Some(format!("{} {rest}", bracketed(parameter)))
    }

    fn choice(&self, parameter: &Parameter, values: &[&Entry], is_one_of: bool) -> Result<Phrase, String> {
        let is_numeric = is_numeric(parameter);
        let count = |entries: &mut dyn Iterator<Item = &Entry>, value: &Entry| {
            let is_same = |other: &&Entry| match is_numeric {
                true => other.text.parse::<f64>() == value.text.parse(),
                false => same_letters(&other.text, &value.text),
            };
            entries.filter(is_same).count()
        };
        let has_twin_outside = |value: &&&Entry| {
            count(&mut all_values(parameter), value) > count(&mut values.iter().copied(), value)
        };
        if has_twins(parameter)
            && let Some(value) = values.iter().find(has_twin_outside)
        {
            return Err(format!(
                "that `{}` is `{}` and not a value much like it",
                parameter.name, value.text
            ));
        }
        let literal = |entry: &&Entry| if is_numeric { entry.text.clone() } else { quoted(&entry.text) };
        let (name, list) = (bracketed(parameter), values.iter().map(literal).join(", "));
        Ok(Phrase::simple(match (values.len(), is_one_of) {
            (1, true) => format!("{name} {} {list}", tree::symbol(Relation::Eq)),
            (1, false) => format!("{name} {} {list}", tree::symbol(Relation::Ne)),
            (_, true) => format!("{name} IN {{{list}}}"),
            (_, false) => format!("{name} NOT IN {{{list}}}"),
        }))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Sort {
    Number,
    Text,
}

impl Sort {
    /// `None` unless PICT compares the parameter's values as the model does.
    fn of(parameter: &Parameter) -> Option<Self> {
        match &parameter.ty {
            Type::Integer | Type::Number => Some(Self::Number),
            Type::Iec(scalar) if scalar.range().is_some() => Some(Self::Number),
            Type::Enum if !is_numeric(parameter) => Some(Self::Text),
            _ => None,
        }
        .filter(|_| !has_twins(parameter))
    }

    fn literal(self, value: &Value) -> Option<String> {
        match (self, value) {
            (Self::Number, Value::Int(number)) => Some(number.to_string()),
            (Self::Number, Value::Real(number)) => Some(format!("{number:?}")),
            (Self::Text, Value::Text(text)) if !text.contains(char::is_control) => Some(quoted(text)),
            _ => None,
        }
    }
}

fn is_numeric(parameter: &Parameter) -> bool {
    all_values(parameter).all(|entry| tree::number(&entry.text).is_some())
}

/// Whether PICT, which ignores letter case and keeps numbers as doubles, takes two values for one.
fn has_twins(parameter: &Parameter) -> bool {
    let texts = all_values(parameter).map(|entry| &entry.text);
    if is_numeric(parameter) {
        !texts.map(|text| text.parse::<f64>().ok().map(|number| (number + 0.0).to_bits())).all_unique()
    } else {
        !texts.map(|text| text.to_lowercase()).all_unique()
    }
}

fn bracketed(parameter: &Parameter) -> String {
    format!("[{}]", parameter.name.replace('\\', "\\\\").replace(']', "\\]"))
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}
