//! The `[rig]` table: its keys, and how it is read and written.

use itertools::Itertools;
use schemars::JsonSchema;
use serde::Deserialize;

use super::document::{At, Keys, Plain, Table};
use super::parameter::spelling;
use super::read::Reader;
use super::write::{bare_if_same, key, names, quoted};
use crate::iec::{format_duration, parse_duration};
use crate::model::{self, Placed};

/// What the rig can do. `generate` and `export` keep within it.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Rig {
    /// The variables that it can write. By default, all.
    drive: Option<Vec<At<String>>>,
    /// The variables that it can read. By default, all.
    observe: Option<Vec<At<String>>>,
    /// The least time for which it holds a set of inputs, such as "50ms".
    min_hold: Option<At<String>>,
    /// The longest that it takes to see a change, such as "20ms".
    settle: Option<At<String>>,
    /// The steps that bring the program back to its cold state.
    reset: Option<Vec<Keys<ResetStep>>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct ResetStep {
    /// How long the step lasts, such as "200ms".
    hold: At<String>,
    /// Values by variable. The other inputs go back to their initial values, or stay as the step before set them.
    set: Option<Table<At<Plain>>>,
}

pub fn read(reader: &mut Reader, rig: Option<&Keys<Rig>>) -> model::Rig {
    let Some(Keys(rig)) = rig else { return model::Rig::default() };
    let step = |reader: &mut Reader, Keys(step): &Keys<ResetStep>| {
        let set = step.set.iter().flat_map(Table::iter).map(|(name, cell)| {
            (reader.text(name), Placed::new(spelling(reader.file, cell, cell.range()), reader.span(cell)))
        });
        let set = set.collect();
        time(reader, &step.hold, 1).map(|hold| model::ResetStep { hold: hold.value, set, site: hold.site })
    };
    model::Rig {
        drive: rig.drive.as_ref().map(|paths| reader.texts(paths)),
        observe: rig.observe.as_ref().map(|paths| reader.texts(paths)),
        min_hold: rig.min_hold.as_ref().and_then(|text| time(reader, text, 0)),
        settle: rig.settle.as_ref().and_then(|text| time(reader, text, 0)),
        reset: rig.reset.iter().flatten().filter_map(|it| step(reader, it)).collect(),
    }
}

fn time(reader: &mut Reader, text: &At<String>, least: i64) -> Option<Placed<i64>> {
    let bare = text.split_once('#').map_or(text.as_str(), |(_, bare)| bare);
    let time = parse_duration(bare).filter(|&time| time >= least);
    if time.is_none() {
        let help = "give a time above zero with its unit, such as \"100ms\"";
        reader.refuse(text, format!("`{}` is not a length of time", **text), help);
    }
    Some(Placed::new(time?, reader.span(text)))
}

/// Nothing for the default.
pub fn lines(rig: &model::Rig) -> Vec<String> {
    if *rig == model::Rig::default() {
        return Vec::new();
    }
    let time = |time: i64| quoted(&format_duration(time));
    let keys = [
        ("drive", rig.drive.as_deref().map(names)),
        ("observe", rig.observe.as_deref().map(names)),
        ("min-hold", rig.min_hold.as_ref().map(|it| time(it.value))),
        ("settle", rig.settle.as_ref().map(|it| time(it.value))),
    ];
    let mut lines = vec!["\n[rig]".to_owned()];
    lines.extend(keys.into_iter().filter_map(|(name, value)| Some(format!("{name} = {}", value?))));
    for step in &rig.reset {
        let cell = |(name, value): &(Placed<String>, Placed<String>)| {
            format!("{} = {}", key(&name.value), bare_if_same(&value.value))
        };
        let set = step.set.iter().map(cell).join(", ");
        lines.push(format!("\n[[rig.reset]]\nhold = {}\nset = {{ {set} }}", time(step.hold)));
    }
    lines
}
