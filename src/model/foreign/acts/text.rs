//! Reads ACTS's text format: sections in square brackets, one statement a line, `--` for comments.
//!
//! Sections come in any order and letter case, and `Misc` is free text. A parameter with no type is an enum,
//! and double quotes protect a `,` or `;`. A constraint may have a `label :`. A test set with no header has
//! the parameters in order.

use super::condition;
use crate::diagnostic::{Diagnostic, SourceFile};
use crate::model::foreign::names::{Names, all_values};
use crate::model::foreign::piece::{self, Piece};
use crate::model::foreign::{Problems, finish};
use crate::model::{Domain, Group, Model, Parameter, Seed, Type};

#[derive(Clone, Copy, PartialEq)]
enum Section {
    System,
    Parameter,
    Relation,
    Constraint,
    TestSet,
    /// Free text, which ACTS does not read either.
    Misc,
}

const SECTIONS: [(&str, Section); 7] = [
    ("System", Section::System),
    ("Parameter", Section::Parameter),
    ("Relation", Section::Relation),
    ("Constraint", Section::Constraint),
    ("Test Set", Section::TestSet),
    ("TestSet", Section::TestSet),
    ("Misc", Section::Misc),
];

/// The name in a line such as `[Parameter]`, which a comment may follow.
fn heading(line: &str) -> Option<&str> {
    let (name, rest) = line.strip_prefix('[')?.split_once(']')?;
    (rest.is_empty() || rest.trim_start().starts_with("--")).then(|| name.trim())
}

fn section(name: &str) -> Option<Section> {
    let singular = name.strip_suffix(['s', 'S']).unwrap_or(name);
    SECTIONS.iter().find(|(known, _)| known.eq_ignore_ascii_case(singular)).map(|&(_, section)| section)
}

pub fn is_acts(text: &str) -> bool {
    let mut sections = text.split(['\n', '\r']).filter_map(|line| section(heading(line.trim())?));
    sections.any(|section| matches!(section, Section::System | Section::Parameter))
}

pub fn read(file: &SourceFile) -> Result<Model, Vec<Diagnostic>> {
    let (mut model, mut problems) = (Model::default(), Problems::default());
    let (mut conditions, mut rows) = (Vec::new(), Vec::new());
    let mut current = None;
    for line in Piece::whole(file).lines().filter(|line| !line.text.starts_with("--")) {
        if let Some(name) = heading(line.text) {
            let known = section(name).ok_or_else(|| unknown_section(line, name));
            current = problems.keep(known).or(Some(Section::Misc));
            continue;
        }
        match current {
            Some(Section::Parameter) => model.parameters.extend(problems.keep(parameter(line))),
            Some(Section::Relation) => model.groups.extend(problems.keep(relation(line, model.groups.len()))),
            Some(Section::Constraint) => conditions.push(without_label(line)),
            Some(Section::TestSet) => rows.push(line),
            // A title does no harm here, but a statement would be lost.
            None | Some(Section::System) if is_statement(line) => problems.add(line.error(
                "this line is outside the section that it belongs to",
                "put `[Parameter]`, `[Relation]` or `[Constraint]` above it, or `--` before a comment",
            )),
            Some(Section::System) => model.name = system_name(line).or(model.name),
            None | Some(Section::Misc) => {}
        }
    }
    let names = Names::new(&model.parameters);
    for line in conditions {
        let parsed = condition::parse(line.text, &|range| line.span_of(range), &names);
        model.constraints.extend(problems.keep(parsed));
    }
    model.seeds = test_set(&rows, &names, &mut problems);
    finish(model, problems, file)
}

fn unknown_section(line: Piece, name: &str) -> Diagnostic {
    let help = "the sections are [System], [Parameter], [Relation], [Constraint] and [Test Set]";
    line.error(format!("ACTS has no section `{name}`"), help).suggest(name, SECTIONS.map(|known| known.0))
}

fn system_name(line: Piece) -> Option<String> {
    let (key, name) = line.split_once(':')?;
    (key.text.to_lowercase().contains("name") && !name.text.is_empty()).then(|| name.text.to_owned())
}

fn is_statement(line: Piece) -> bool {
    let head = line.split_once(':').and_then(|(head, _)| head.split_parentheses());
    let is_typed = head.is_some_and(|(_, ty)| parameter_type(ty).is_ok());
    is_typed
        || (system_name(line).is_none() && ["=>", "&&", "||", "!="].iter().any(|s| line.text.contains(s)))
}

fn without_label(line: Piece) -> Piece {
    let is_label = |label: &Piece| !label.text.contains(['"', '=', '<', '>', '(', '&', '|', '!']);
    line.split_once(':').filter(|(label, _)| is_label(label)).map_or(line, |(_, condition)| condition)
}

fn parameter_type(name: Piece) -> Result<Type, Diagnostic> {
    let is = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(name.text));
    if is(&["int", "integer", "number", "range"]) {
        Ok(Type::Integer)
    } else if is(&["boolean", "bool"]) {
        Ok(Type::Boolean)
    } else if is(&["enum"]) {
        Ok(Type::Enum)
    } else {
        Err(name.error(format!("ACTS has no type `{}`", name.text), "use `int`, `boolean` or `enum`"))
    }
}

/// `Name (type) : value, [base value] ; invalid value`
fn parameter(line: Piece) -> Result<Parameter, Diagnostic> {
    const FORM: &str = "write a parameter as `Speed (int) : 0, 40, 80`";
    let (head, values) = line.split_once(':').ok_or_else(|| line.error("this parameter has no `:`", FORM))?;
    let (name, ty) = match head.split_parentheses() {
        Some((name, ty)) => (name, parameter_type(ty)?),
        None if head.text.contains('(') => return Err(head.error("the type is not closed by `)`", FORM)),
        None => (head, Type::Enum),
    };
    if name.text.is_empty() {
        return Err(line.error("this parameter has no name", FORM));
    }
    let mut parameter = Parameter::new(name.text, ty.clone(), Domain::Unstated);
    parameter.site = name.span().into();
    let mut lists = split_outside_quotes(values, ';').filter(|list| !list.text.is_empty());
    let (valid, invalid) = (lists.next(), lists.next());
    if let Some(third) = lists.next() {
        let help = "separate values with `,`; one `;` starts the invalid values";
        return Err(third.error("this parameter has more than one `;`", help));
    }
    let valid = valid.filter(|_| !values.text.starts_with(';'));
    let valid = valid.ok_or_else(|| line.error("this parameter has no values", FORM))?;
    for value in invalid.into_iter().flat_map(list) {
        parameter.invalid.push(unquoted(value).entry(&ty)?);
    }
    if let Some([low, high]) = range(valid).filter(|_| ty == Type::Integer) {
        parameter.domain = Domain::range(low.entry(&ty)?, high.entry(&ty)?);
        return Ok(parameter);
    }
    let mut entries = Vec::new();
    for value in list(valid) {
        let base = value.inside('[', ']');
        let entry = unquoted(base.unwrap_or(value)).entry(&ty)?;
        if base.is_some() {
            parameter.base.push(entry.clone());
        }
        entries.push(entry);
    }
    if entries.is_empty() {
        return Err(line.error("this parameter has no values", FORM));
    }
    parameter.domain = Domain::Listed(entries);
    Ok(parameter)
}

/// `0..160` or `[0..160]`
fn range(values: Piece<'_>) -> Option<[Piece<'_>; 2]> {
    let values = values.inside('[', ']').unwrap_or(values);
    let (low, high) = values.text.split_once("..").filter(|_| !values.text.contains(','))?;
    Some([values.part(low), values.part(high)])
}

fn split_outside_quotes(text: Piece<'_>, separator: char) -> impl Iterator<Item = Piece<'_>> {
    // A quote opens only at the start of a value, so that `3.5", 5.25"` stays two values.
    let (mut quoted, mut at_start) = (false, true);
    let is_separator = move |c: char| {
        let was_quoted = quoted;
        quoted = if c == '"' { !quoted && at_start } else { quoted };
        at_start = !was_quoted && (matches!(c, ',' | ';' | '[') || (at_start && c.is_whitespace()));
        c == separator && !quoted
    };
    text.text.split(is_separator).map(move |part| text.part(part))
}

/// A comma too many is no value.
fn list(values: Piece<'_>) -> impl Iterator<Item = Piece<'_>> {
    split_outside_quotes(values, ',').filter(|value| !value.text.is_empty())
}

fn unquoted(value: Piece) -> Piece {
    value.inside('"', '"').unwrap_or(value)
}

/// `R1 : (First, Second, Third, 3)`
fn relation(line: Piece, index: usize) -> Result<Group, Diagnostic> {
    let malformed = || line.error("this is not a relation", "write it as `R1 : (Mode, Speed, Load, 3)`");
    let (label, members) = line.split_parentheses().ok_or_else(malformed)?;
    let members = members.text.split([',', ';']).map(|member| members.part(member));
    let mut members: Vec<Piece> = members.filter(|member| !member.text.is_empty()).collect();
    let strength = members.pop().filter(|_| !members.is_empty()).ok_or_else(malformed)?;
    let label = label.text.trim_end_matches(':').trim();
    Ok(Group {
        name: (!label.is_empty() && label != super::relation_label(index)).then(|| label.to_owned()),
        parameters: members.into_iter().map(Piece::placed).collect(),
        strength: Some(piece::strength(strength.text, strength.span())?),
        site: line.span().into(),
    })
}

/// Without a header row, the columns are the parameters in their order.
fn test_set(rows: &[Piece], names: &Names, problems: &mut Problems) -> Vec<Seed> {
    let cells = |row| split_outside_quotes(row, ',').map(unquoted);
    let mut rows = rows.iter().copied().filter(|row| !row.text.starts_with("# ")).peekable();
    let is_heading = |(cell, parameter): (Piece, &Parameter)| {
        names.find(cell.text).is_some() && all_values(parameter).all(|entry| entry.text != cell.text)
    };
    let is_header = |row: &_| {
        cells(*row).all(|cell| names.find(cell.text).is_some())
            || cells(*row).zip(names.parameters).any(is_heading)
    };
    let columns: Vec<&str> = match rows.next_if(is_header) {
        Some(header) => cells(header).map(|cell| cell.text).collect(),
        None => names.parameters.iter().map(|parameter| parameter.name.as_str()).collect(),
    };
    let seed = |row| {
        let values = cells(row).map(Piece::placed).collect();
        problems.keep(super::seed(&columns, values, row.span(), names))
    };
    rows.filter_map(seed).collect()
}
