//! Reads a PICT model: parameters, then sub-models, then constraints, with `#` for comments.

use indexmap::IndexMap;
use indexmap::map::Entry as Slot;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::condition;
use crate::diagnostic::{Code, Diagnostic, SourceFile};
use crate::iec::Value;
use crate::model::foreign::names::Names;
use crate::model::foreign::piece::{self, Piece};
use crate::model::foreign::{Problems, finish, tree};
use crate::model::{Domain, Entry, Group, Model, Parameter, Type};

/// Reuse can multiply a short file's values, so their number is bounded.
const MAX_VALUES: usize = 2_000_000;

const ST_OPENINGS: [&str; 9] = [
    "PROGRAM",
    "FUNCTION",
    "FUNCTION_BLOCK",
    "TYPE",
    "VAR",
    "VAR_GLOBAL",
    "CONFIGURATION",
    "NAMESPACE",
    "INTERFACE",
];

/// Whether the first line that says anything is a parameter, and not the start of a program or a suite.
pub fn is_pict(text: &str) -> bool {
    let mut lines = text.split(['\n', '\r']).map(str::trim);
    let Some(first) = lines.find(|line| !line.is_empty() && !line.starts_with('#')) else { return false };
    let Some((name, values)) = first.split_once(':').or_else(|| first.split_once(',')) else { return false };
    let opens_program = name.split_once(char::is_whitespace).is_some_and(|(word, rest)| {
        !rest.trim().is_empty() && ST_OPENINGS.iter().any(|opening| opening.eq_ignore_ascii_case(word))
    });
    let is_program = opens_program && (!values.contains(',') || text.to_ascii_uppercase().contains("END_"));
    let is_other = ["<", "{", "[", "(*", "//", "/*", "--", "test-id"].iter().any(|s| name.starts_with(s));
    !(is_program || is_other || name.contains('=') || values.starts_with('='))
}

pub fn is_constraint(line: &str) -> bool {
    let word_end = line.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(line.len());
    let (word, rest) = line.split_at(word_end);
    let is = |keyword: &str| word.eq_ignore_ascii_case(keyword);
    let has_bracket = rest.split_once('[').is_some_and(|(before, _)| !before.contains([':', ',']));
    let has_no_values = !rest.contains([':', ',']);
    let may_open =
        line.starts_with(['[', '(']) || ["IF", "NOT", "IsNegative", "IsPositive"].iter().any(|k| is(k));
    may_open && (has_bracket || has_no_values)
}

pub fn read(file: &SourceFile) -> Result<Model, Vec<Diagnostic>> {
    let (mut model, mut problems) = (Model::default(), Problems::default());
    let mut definitions = Definitions::default();
    let whole = Piece::whole(file);
    for line in whole.lines().filter(|line| !line.text.starts_with('#')) {
        if is_constraint(line.text) {
            let names = Names::new(&model.parameters);
            model.constraints = condition::parse(whole.tail_from(line), &names, &mut problems);
            break;
        } else if line.text.starts_with('{') {
            model.groups.extend(problems.keep(sub_model(line)));
        } else {
            model.parameters.extend(problems.keep(definitions.parameter(line)));
        }
    }
    finish(model, problems, file)
}

/// One value as written: `~name | alias (weight)`.
#[derive(Clone)]
struct Choice<'a> {
    name: Piece<'a>,
    aliases: Vec<&'a str>,
    weight: Option<u32>,
    is_invalid: bool,
}

impl<'a> Choice<'a> {
    fn parse(text: Piece<'a>) -> Self {
        let weighted = text.split_parentheses().and_then(|(names, weight)| {
            Some((names, Some(weight.text.parse().ok().filter(|&weight| weight > 0)?)))
        });
        let (names, weight) = weighted.unwrap_or((text, None));
        let mut names = names.split('|');
        let first = names.next().unwrap_or(text);
        let invalid = first.text.strip_prefix('~').map(|name| first.part(name));
        let aliases = names.map(|alias| alias.text).collect();
        Self { name: invalid.unwrap_or(first), aliases, weight, is_invalid: invalid.is_some() }
    }

    fn entry(&self, ty: &Type) -> Result<Entry, Diagnostic> {
        let aliases = self.aliases.iter().map(|&alias| alias.to_owned()).collect();
        Ok(Entry { aliases, weight: self.weight, ..self.name.entry(ty)? })
    }
}

/// The values of the parameters so far, which later ones may reuse.
#[derive(Default)]
struct Definitions<'a> {
    by_name: FxHashMap<String, Vec<Choice<'a>>>,
    values: usize,
}

impl<'a> Definitions<'a> {
    fn parameter(&mut self, line: Piece<'a>) -> Result<Parameter, Diagnostic> {
        const FORM: &str = "write a parameter as `Speed: 0, 40, 80`, or put `#` before a comment";
        let parts = line.split_once(':').or_else(|| line.split_once(','));
        let (name, values) = parts
            .filter(|(name, values)| !name.text.is_empty() && !values.text.is_empty())
            .ok_or_else(|| line.error("a parameter needs a name and at least one value", FORM))?;
        if name.split_once('@').is_some_and(|(_, order)| tree::number(order.text).is_some()) {
            return Err(Diagnostic::error(Code::Unsupported, "a parameter cannot have an order of its own")
                .at(name.span())
                .help(
                    "name the parameters that it must be combined with in a sub-model: `{ A, B, C } @ 3`",
                ));
        }
        let choices = self.choices(values)?;
        let ty = value_type(&choices);
        let entries = |invalid| -> Result<Vec<Entry>, Diagnostic> {
            choices.iter().filter(|choice| choice.is_invalid == invalid).map(|c| c.entry(&ty)).collect()
        };
        let (valid, invalid) = (entries(false)?, entries(true)?);
        if valid.is_empty() {
            return Err(values.error("every value is marked as invalid", "add a value that has no `~`"));
        }
        self.by_name.insert(name.text.to_lowercase(), choices);
        let parameter = Parameter::new(name.text, ty, Domain::Listed(valid));
        Ok(Parameter { invalid, site: name.span().into(), ..parameter })
    }

    /// PICT lets a value be repeated to have it chosen more often, which is what a weight says.
    fn choices(&mut self, values: Piece<'a>) -> Result<Vec<Choice<'a>>, Diagnostic> {
        let mut choices = IndexMap::<_, Choice, FxBuildHasher>::default();
        for value in values.split(',') {
            let reused = value.inside('<', '>').and_then(|name| self.by_name.get(&name.text.to_lowercase()));
            self.values += reused.map_or(1, Vec::len);
            if self.values > MAX_VALUES {
                let message = format!("this model has more than {MAX_VALUES} values");
                let error = Diagnostic::error(Code::LimitExceeded, message).at(value.span());
                return Err(error.help("list only the values that the tests need"));
            }
            for choice in reused.cloned().unwrap_or_else(|| vec![Choice::parse(value)]) {
                match choices.entry((choice.name.text, choice.is_invalid)) {
                    Slot::Vacant(slot) => drop(slot.insert(choice)),
                    Slot::Occupied(slot) => {
                        let first = slot.into_mut();
                        first.weight =
                            Some(first.weight.unwrap_or(1).saturating_add(choice.weight.unwrap_or(1)));
                        let aliases = first.aliases.iter().copied().chain(choice.aliases);
                        first.aliases = aliases.unique().collect();
                    }
                }
            }
        }
        Ok(choices.into_values().collect())
    }
}

/// Numbers that are equal but spelt differently, as the versions `1.1` and `1.10` are, stay apart as an enum.
fn value_type(choices: &[Choice]) -> Type {
    let names = || choices.iter().map(|choice| choice.name.text);
    let real = |name: &str| tree::number(name).and(name.parse::<f64>().ok());
    if names().all(|name| matches!(tree::number(name), Some(Value::Int(_)))) {
        if names().map(|name| name.parse::<i128>().ok()).all_unique() { Type::Integer } else { Type::Enum }
    } else if names().all(|name| real(name).is_some())
        && names().filter_map(real).map(|real| (real + 0.0).to_bits()).all_unique()
    {
        Type::Number
    } else {
        Type::Enum
    }
}

/// `{ First, Second, Third } @ 3`
fn sub_model(line: Piece) -> Result<Group, Diagnostic> {
    let malformed = || line.error("this is not a sub-model", "write it as `{ Mode, Speed, Load } @ 3`");
    let (members, order) = line.part(&line.text[1..]).split_once('}').ok_or_else(malformed)?;
    let strength = match order.text.strip_prefix('@').map(|number| order.part(number)) {
        Some(number) => Some(piece::strength(number.text, number.span())?),
        None if order.text.is_empty() => None,
        None => return Err(malformed()),
    };
    if members.split(',').any(|member| member.text.is_empty()) {
        return Err(malformed());
    }
    let parameters = members.split(',').unique_by(|member| member.text.to_lowercase()).map(Piece::placed);
    Ok(Group { name: None, parameters: parameters.collect(), strength, site: line.span().into() })
}
