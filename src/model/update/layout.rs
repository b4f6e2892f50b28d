//! Where each input's table stands in the text of a model, and edits of that text.

use std::ops::Range;

use itertools::Itertools;
use toml_edit::{Document, Item, Key, Value};

use crate::model::derivation::{PROGRAM, digest};

pub struct Section<'t> {
    pub name: String,
    /// Whole lines: its heading, its keys, and the comments right under them.
    pub lines: Range<usize>,
    /// It has a heading of its own, and so may hold comments.
    pub is_table: bool,
    pub pairs: Vec<Pair>,
    /// The lines that hold only a comment.
    pub comments: Vec<(Range<usize>, &'t str)>,
}

pub struct Pair {
    pub key: String,
    /// From the key to the end of the value.
    pub span: Range<usize>,
    /// The same however it is spaced and quoted.
    pub digest: String,
}

/// The whole lines that hold a range.
pub fn lines_of(text: &str, range: &Range<usize>) -> Range<usize> {
    let start = text[..range.start].rfind('\n').map_or(0, |at| at + 1);
    start..text[range.end..].find('\n').map_or(text.len(), |at| range.end + at + 1)
}

/// The inputs in the order of the file. With `with_program`, `[program]` too. None if the text is not TOML.
pub fn sections(text: &str, with_program: bool) -> Vec<Section<'_>> {
    let Ok(tree) = Document::parse(text) else { return Vec::new() };
    let inputs = tree.get("parameters").and_then(Item::as_table_like).into_iter();
    let inputs = inputs.flat_map(|table| table.iter().filter_map(|(name, _)| table.get_key_value(name)));
    let program = tree.get_key_value("program").filter(|_| with_program);
    let program = program.and_then(|(key, item)| section(text, PROGRAM, key, item));
    let sections = inputs.filter_map(|(key, item)| section(text, key.get(), key, item)).chain(program);
    sections.sorted_by_key(|section| section.lines.start).collect()
}

/// The lines of a table at the top level.
pub fn table(text: &str, name: &str) -> Option<Range<usize>> {
    let tree = Document::parse(text).ok()?;
    let (key, item) = tree.get_key_value(name)?;
    Some(section(text, name, key, item)?.lines)
}

fn section<'t>(text: &'t str, name: &str, key: &Key, item: &Item) -> Option<Section<'t>> {
    let table = item.as_table_like()?;
    let pair = |(name, item): (&str, &Item)| {
        let span = table.key(name)?.span()?.start..item.span()?.end;
        Some(Pair {
            key: name.to_owned(),
            span,
            digest: digest(&format!("{name}={}", plain(item.as_value()?))),
        })
    };
    let (pairs, heading) = (table.iter().filter_map(pair).collect_vec(), key.span()?);
    let end =
        pairs.iter().map(|pair| pair.span.end).chain(item.as_value().and_then(Value::span).map(|it| it.end));
    let mut lines = lines_of(text, &(heading.start..end.fold(heading.end, usize::max)));
    let is_table = item.as_table().is_some_and(|table| !table.is_dotted() && !table.is_implicit());
    let is_comment = |line: &&str| line.trim_start().starts_with('#');
    if is_table {
        let after =
            text[lines.end..].split_inclusive('\n').take_while(is_comment).map(str::len).sum::<usize>();
        // Comments that touch the next heading are about that one.
        lines.end += if text[lines.end + after..].trim_start_matches([' ', '\t']).starts_with('[') {
            0
        } else {
            after
        };
    }
    let mut start = lines.start;
    let all = text[lines.clone()].split_inclusive('\n').map(|line| {
        start += line.len();
        (start - line.len()..start, line.trim())
    });
    let is_free = |range: &Range<usize>| pairs.iter().all(|pair| !pair.span.contains(&range.start));
    let comments = all.filter(|(range, line)| is_comment(line) && is_free(range)).collect();
    Some(Section { name: name.to_owned(), lines, is_table, pairs, comments })
}

fn plain(value: &Value) -> String {
    match value {
        Value::String(text) => format!("{:?}", text.value()),
        Value::Array(items) => format!("[{}]", items.iter().map(plain).join(",")),
        other => other.clone().decorated("", "").to_string(),
    }
}

/// Each range gives way to its text. Of two that overlap, the first counts.
pub fn edited(text: &str, mut edits: Vec<(Range<usize>, String)>) -> String {
    edits.sort_by_key(|edit| (edit.0.start, edit.0.end));
    let (mut result, mut done) = (String::new(), 0);
    for (range, new) in edits {
        if range.start >= done {
            result.extend([&text[done..range.start], &new]);
            done = range.end;
        }
    }
    result + &text[done..]
}
