//! Brings the text of an edited model up to date with its program.
//!
//! Invariant: a line is replaced or deleted only if the table `[derived]` shows that plctest wrote it. All that a
//! person wrote stays, as a comment if it is about an input that has gone.

mod layout;
mod rename;

use itertools::Itertools;
use schemars::JsonSchema;
use serde::Serialize;

use super::derivation::{Derivation, PROGRAM, digest};
use layout::{Pair, Section, edited, lines_of, sections};
pub use rename::Renames;

const HEADING: &str = "[derived]\n# Tells `plctest model --update` which lines it wrote, and so may refresh. Leave it as it is.\n";

/// What an update has done.
#[derive(Default, Serialize, JsonSchema)]
pub struct Updated {
    /// Inputs that have got a table.
    pub added: Vec<String>,
    /// Inputs that have gone. What a person wrote of them is kept as a comment.
    pub removed: Vec<String>,
    /// Derived values that have followed the program, each as `NAME: key = value`.
    pub refreshed: Vec<String>,
    /// The same for what the program now gives in place of a value that a person has set. That value is kept.
    pub overruled: Vec<String>,
}

pub struct Update<'a> {
    pub text: &'a str,
    pub record: &'a Derivation,
    /// The model of the program as it is now, with nothing edited.
    pub unedited: &'a str,
    pub is_input: &'a dyn Fn(&str) -> bool,
}

fn find<'s, 't>(sections: &'s [Section<'t>], name: &str) -> Option<&'s Section<'t>> {
    sections.iter().find(|section| section.name.eq_ignore_ascii_case(name))
}

/// A range may become a list, and the other way round.
fn role(key: &str) -> &str {
    if key == "values" { "range" } else { key }
}

fn can_be_derived(section: &Section<'_>, pair: &Pair) -> bool {
    section.name != PROGRAM || pair.key == "cycle"
}

impl Update<'_> {
    fn was_written(&self, section: &Section<'_>, digest: &String) -> bool {
        self.record
            .digests(&section.name)
            .is_some_and(|digests| digests.get(1..).is_some_and(|it| it.contains(digest)))
    }

    /// The text with its values refreshed. With `keeps_lines`, all stays on its line, for the sake of errors.
    pub fn values(&self, keeps_lines: bool) -> (String, Updated) {
        let (fresh, mut updated, mut edits) = (sections(self.unedited, true), Updated::default(), Vec::new());
        for section in sections(self.text, true) {
            if section.name != PROGRAM && !(self.is_input)(&section.name) {
                let comments = section.comments.iter().map(|comment| digest(comment.1));
                let mut digests = section.pairs.iter().map(|pair| pair.digest.clone()).chain(comments);
                let has_remark = |pair: &Pair| !is_own_remark(remark(self.text, pair).1);
                let is_plain = digests.all(|it| self.was_written(&section, &it))
                    && !section.pairs.iter().any(has_remark);
                let (mut range, lines) =
                    (section.lines.clone(), self.text[section.lines.clone()].split_inclusive('\n'));
                let kept = lines.map(|line| format!("# {line}")).join("");
                let new = match (keeps_lines, is_plain) {
                    (true, _) => kept,
                    (false, false) => format!("# No longer an input:\n{kept}"),
                    (false, true) => {
                        range.start -= usize::from(self.text[..range.start].ends_with("\n\n"));
                        String::new()
                    }
                };
                edits.push((range, new));
                updated.removed.push(section.name);
            } else if let Some(fresh) = find(&fresh, &section.name) {
                let pairs = section.pairs.iter().filter(|pair| can_be_derived(&section, pair));
                edits.extend(pairs.filter_map(|pair| self.value(&section, pair, fresh, &mut updated)));
            }
        }
        (edited(self.text, edits), updated)
    }

    fn value(
        &self,
        section: &Section<'_>,
        pair: &Pair,
        fresh: &Section<'_>,
        updated: &mut Updated,
    ) -> Option<(std::ops::Range<usize>, String)> {
        let new = fresh.pairs.iter().find(|it| role(&it.key) == role(&pair.key));
        if new.is_some_and(|new| new.digest == pair.digest) {
            return None;
        }
        let spelt = new.map(|new| &self.unedited[new.span.clone()]);
        let name = if section.name == PROGRAM { "program" } else { &section.name };
        let line = format!(
            "{name}: {}",
            spelt.map_or(format!("no {}", pair.key), |it| it.split_whitespace().join(" "))
        );
        // A type is never the user's to choose.
        if !self.was_written(section, &pair.digest) && (pair.key != "type" || new.is_none()) {
            let is_news = new.is_some_and(|new| !self.was_written(section, &new.digest));
            updated
                .overruled
                .extend((is_news && self.record.digests(&section.name).is_some()).then_some(line));
            return None;
        }
        let (end, old_remark) = remark(self.text, pair);
        let edit = match (new.zip(spelt), section.is_table && is_own_remark(old_remark)) {
            (Some((new, spelt)), true) => {
                (pair.span.start..end, format!("{spelt}{}", remark(self.unedited, new).1))
            }
            (Some((_, spelt)), false) => (pair.span.clone(), spelt.to_owned()),
            (None, true) => (lines_of(self.text, &pair.span), String::new()),
            (None, false) if section.is_table => (pair.span.start..pair.span.start, "# ".to_owned()),
            (None, false) => return None,
        };
        updated.refreshed.push(line);
        Some(edit)
    }

    /// The whole update. `written` is the refreshed model as plctest would write it.
    pub fn finish(&self, written: &str, current: &Derivation) -> (String, Updated) {
        let (mut text, mut updated) = self.values(false);
        text += if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
        if let Some(old) = layout::table(&text, "derived") {
            text = edited(&text, vec![(old, String::new())]).trim_end().to_owned() + "\n";
        }
        let (own, fresh, mut edits) = (sections(&text, false), sections(written, false), Vec::new());
        for (section, fresh) in
            own.iter().filter(|it| it.is_table).filter_map(|it| Some((it, find(&fresh, &it.name)?)))
        {
            let (old, mine): (Vec<_>, Vec<_>) =
                section.comments.iter().partition(|it| self.was_written(section, &digest(it.1)));
            if old.iter().map(|it| it.1).eq(fresh.comments.iter().map(|it| it.1)) {
                continue;
            }
            edits.extend(old.into_iter().map(|(range, _)| (range.clone(), String::new())));
            for (range, comment) in fresh.comments.iter().filter(|it| mine.iter().all(|own| own.1 != it.1)) {
                let mut above = fresh.pairs.iter().rev().filter(|pair| pair.span.start < range.start);
                let above =
                    above.find_map(|above| section.pairs.iter().find(|it| role(&it.key) == role(&above.key)));
                let at = lines_of(
                    &text,
                    &above.map_or(section.lines.start..section.lines.start, |it| it.span.clone()),
                )
                .end;
                edits.push((at..at, format!("{comment}\n")));
            }
        }
        // A model that lists no input is meant to stay short, and an input that a person has deleted stays so.
        let is_listing = !self.record.recorded.is_empty() || !own.is_empty();
        let is_named = |name: &str| own.iter().any(|it| super::rig::is_within(&it.name, name));
        let new = fresh
            .iter()
            .filter(|it| is_listing && !is_named(&it.name) && self.record.digests(&it.name).is_none());
        // An inline `parameters` can be given no more tables.
        let is_open = toml_edit::Document::parse(&text)
            .is_ok_and(|it| it.get("parameters").is_none_or(|it| it.is_table()));
        let end = own.last().filter(|last| last.is_table).map_or(text.len(), |last| last.lines.end);
        for section in new.filter(|_| is_open) {
            edits.push((end..end, format!("\n{}", &written[section.lines.clone()])));
            updated.added.push(section.name.clone());
        }
        let record = if is_listing { record(self.unedited, written, current) } else { String::new() };
        (edited(&text, edits) + &record, updated)
    }
}

/// What follows a value on its line, and where that ends.
fn remark<'t>(text: &'t str, pair: &Pair) -> (usize, &'t str) {
    let rest = text[pair.span.end..].lines().next().unwrap_or_default();
    (pair.span.end + rest.len(), rest)
}

/// Whether it says no more than where a value came from.
fn is_own_remark(remark: &str) -> bool {
    let source = |part: &str| {
        ["its comment", "its declaration", "a guess", "the logic"]
            .iter()
            .any(|it| part.ends_with(&format!("from {it}")))
    };
    let remark = remark.trim();
    ["", "# the scan cycle"].contains(&remark)
        || remark.ends_with(" Booleans, from its type; `values` or a `range` make it one number")
        || (remark.starts_with("# from ") && remark.split("; ").all(source))
}

/// The table `[derived]`, for the end of `written`. Only a value that `unedited` has too counts as derived.
pub fn record(unedited: &str, written: &str, current: &Derivation) -> String {
    let (values, comments) = (sections(unedited, true), sections(written, false));
    let line = |(name, declaration): &(String, String)| {
        let values = find(&values, name)
            .into_iter()
            .flat_map(|it| it.pairs.iter().filter(|pair| can_be_derived(it, pair)));
        let comments = find(&comments, name).into_iter().flat_map(|it| &it.comments).map(|it| digest(it.1));
        let digests =
            [declaration.clone()].into_iter().chain(values.map(|pair| pair.digest.clone())).chain(comments);
        format!("{} = \"{}\"\n", toml_edit::Key::new(name).display_repr(), digests.format(" "))
    };
    format!("\n{HEADING}{}", current.current.iter().map(line).format(""))
}
