//! The `[relations.NAME]` tables: their keys, and how they are read and written.

use itertools::Itertools;
use schemars::JsonSchema;
use serde::Deserialize;

use super::document::{At, Document, Keys, Plain, Table, entries};
use super::parameter::spelling;
use super::read::Reader;
use super::requirement::expression;
use super::write::{key, names, quoted};
use crate::iec::Semantics;
use crate::model::{self, Expectation, Placed, Relations};

/// How a second run differs from the first, and what `check` is to expect of the two.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Relation {
    /// Pairs of inputs that change places in the second run, and pairs of outputs that then do too.
    swap: Option<Vec<At<Vec<At<String>>>>>,
    /// Inputs that are as high or higher in the second run.
    raise: Option<Vec<At<String>>>,
    /// Inputs that have any value in the second run.
    vary: Option<Vec<At<String>>>,
    /// What the second run has in place of a constant, a literal, a pin's value, or the type of a block.
    replace: Option<Table<At<Plain>>>,
    /// The only POU in which `replace` applies.
    #[serde(rename = "in")]
    within: Option<At<String>>,
    /// What must hold after every scan, in ST. `OTHER(x)` is `x` in the second run. By default, all outputs agree.
    expect: Option<At<String>>,
}

pub fn read(reader: &mut Reader<'_>, document: &Document) -> Relations {
    let stated = entries(&document.relations).map(|(name, Keys(it))| relation(reader, name, it)).collect();
    let settled = document.semantics.as_ref().and_then(|chosen| settled(&reader.file.text, chosen.0));
    Relations { stated, settled: settled.unwrap_or_default() }
}

fn settled(text: &str, chosen: Semantics) -> Option<Vec<String>> {
    let [chosen, usual] =
        [chosen, Semantics::default()].map(|it| serde_json::to_value(it).unwrap_or_default());
    let tree = toml_edit::Document::parse(text).ok()?;
    let keys = tree.get("semantics")?.as_table_like()?.iter().map(|(key, _)| key);
    Some(keys.filter(|&key| chosen[key] == usual[key]).map(str::to_owned).sorted().collect())
}

fn relation(reader: &mut Reader<'_>, name: &At<String>, it: &Relation) -> model::Relation {
    let swap = it.swap.iter().flatten().filter_map(|pair| {
        let names = reader.texts(pair.iter()).try_into().ok();
        if names.is_none() {
            reader.refuse(pair, "a swap needs two names", "write `swap = [[\"Left\", \"Right\"]]`");
        }
        names
    });
    let swap = swap.collect_vec();
    let replacement = |(old, new): (&At<String>, &At<Plain>)| {
        let quote = usize::from(matches!(**new, Plain::Text(_)));
        let site = reader.file.span(new.range().start + quote..new.range().end - quote);
        [reader.text(old), Placed::new(spelling(reader.file, new, new.range()), site)]
    };
    let relation = model::Relation {
        name: Placed::new(name.as_str(), reader.span(name)),
        raise: reader.texts(it.raise.iter().flatten()),
        vary: reader.texts(it.vary.iter().flatten()),
        replace: entries(&it.replace).map(replacement).collect(),
        within: it.within.as_ref().map(|pou| reader.text(pou)),
        expect: it.expect.as_ref().and_then(|text| {
            Some(Expectation { claim: reader.keep(expression(reader, text))?, text: text.to_string() })
        }),
        swap,
    };
    let changes = it.swap.iter().flatten().count() + relation.raise.len() + relation.vary.len();
    if changes + relation.replace.len() == 0 {
        let help = "say how the second run differs, with `swap`, `raise`, `vary` or `replace`";
        reader.refuse(name, format!("the relation `{}` changes nothing", **name), help);
    } else if let Some(pou) = it.within.as_ref().filter(|_| relation.replace.is_empty()) {
        reader.refuse(
            pou,
            "`in` says where to replace, but nothing is replaced",
            "remove it, or add `replace`",
        );
    }
    relation
}

pub fn lines(relations: &Relations) -> Vec<String> {
    let table = |it: &model::Relation| {
        let replacement =
            |[old, new]: &[Placed<String>; 2]| format!("{} = {}", key(&old.value), quoted(&new.value));
        let keys = [
            (
                "swap",
                (!it.swap.is_empty())
                    .then(|| format!("[{}]", it.swap.iter().map(|pair| names(pair)).join(", "))),
            ),
            ("raise", (!it.raise.is_empty()).then(|| names(&it.raise))),
            ("vary", (!it.vary.is_empty()).then(|| names(&it.vary))),
            (
                "replace",
                (!it.replace.is_empty())
                    .then(|| format!("{{ {} }}", it.replace.iter().map(replacement).join(", "))),
            ),
            ("in", it.within.as_ref().map(|pou| quoted(&pou.value))),
            ("expect", it.expect.as_ref().map(|expect| quoted(&expect.text))),
        ];
        let pairs = keys.into_iter().filter_map(|(name, value)| Some(format!("{name} = {}", value?)));
        [format!("\n[relations.{}]", key(&it.name.value))].into_iter().chain(pairs)
    };
    relations.stated.iter().flat_map(table).collect()
}
