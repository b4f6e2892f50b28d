//! A diagnostic as text, with the lines that it points at.
//!
//! Invariant: the text is short, and quick to make, however long the line is. Some exports are one line.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::diagnostic::{Diagnostic, Label, Place, Severity, Sources};

/// How many characters are shown before, of and after a span.
const CONTEXT: usize = 40;
const MARKED: usize = 60;

pub fn wants_colour() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    // The old Windows console shows the escape codes as text.
    let understands = std::env::var_os("TERM").map_or(is_set("WT_SESSION"), |term| term != "dumb");
    super::session::stderr_is_terminal() && understands && !is_set("NO_COLOR")
}

pub fn diagnostic(diagnostic: &Diagnostic, sources: &Sources, colour: bool) -> String {
    let level = match diagnostic.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    let title = level.primary_title(shorten(&diagnostic.message)).id(diagnostic.code.to_string());
    let mut group = Group::with_title(title);
    let mut origins = Vec::new();
    for (index, label) in diagnostic.labels.iter().enumerate() {
        let place = sources.place(label.span);
        let (text, marked) = excerpt(label, sources);
        let shown = Place { column: text[..marked.start].chars().count() + 1, ..place.clone() };
        origins.push([&shown, &place].map(Place::to_string));
        let kind = if index == 0 { AnnotationKind::Primary } else { AnnotationKind::Context };
        let annotation = kind.span(marked).label(Some(label.text.as_str()).filter(|text| !text.is_empty()));
        group = group
            .element(Snippet::source(text).path(place.file).line_start(place.line).annotation(annotation));
    }
    if let Some(help) = &diagnostic.help {
        group = group.element(Level::HELP.message(shorten(help)));
    }
    let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
    let mut text = renderer.term_width(4 * (CONTEXT + MARKED)).render(&[group]);
    // The renderer counts the column within the excerpt, which may start far into its line.
    let mut from = 0;
    for [shown, real] in origins {
        if let Some(start) = text[from..].find(&shown).map(|at| from + at) {
            text.replace_range(start..start + shown.len(), &real);
            from = start + real.len();
        }
    }
    text
}

/// The part of a line around the start of a label, and where the label is in it.
fn excerpt(label: &Label, sources: &Sources) -> (String, Range<usize>) {
    let text = &sources[label.span.file].text;
    let boundary = |offset: u32| (0..=text.len().min(offset as usize)).rfind(|&at| text.is_char_boundary(at));
    let start = boundary(label.span.start).unwrap_or(0);
    let end = boundary(label.span.end).unwrap_or(0).max(start);
    let in_line = |c: &char| *c != '\n' && *c != '\r';
    let room = CONTEXT + MARKED;
    let mut before: Vec<char> = text[..start].chars().rev().take_while(in_line).take(room + 1).collect();
    if before.len() > room {
        before.splice(CONTEXT.., "...".chars());
    }
    let before: String = before.into_iter().rev().collect();
    let marked: String = text[start..end].chars().take_while(in_line).take(MARKED).collect();
    let mut after: Vec<char> =
        text[start + marked.len()..].chars().take_while(in_line).take(room + 1).collect();
    if after.len() > room {
        after.splice(CONTEXT.., "...".chars());
    }
    let range = before.len()..before.len() + marked.len();
    (format!("{before}{marked}{}", String::from_iter(after)), range)
}

/// A message may quote the user's text, which can be of any length.
fn shorten(text: &str) -> String {
    const KEPT: usize = 600;
    let head = text.char_indices().nth(KEPT).map(|(at, _)| at);
    let tail = text.char_indices().nth_back(KEPT / 3).map(|(at, _)| at);
    match head.zip(tail) {
        Some((head, tail)) if head < tail => format!("{} ... {}", &text[..head], &text[tail..]),
        _ => text.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnostic::Code;

    fn render(text: &str, range: Range<usize>) -> String {
        let mut sources = Sources::default();
        let span = sources.add("door.xml", text).span(range);
        diagnostic(&Diagnostic::error(Code::BrokenXml, "wrong").at(span), &sources, false)
    }

    #[test]
    fn a_very_long_line_is_cut_but_keeps_its_column() {
        let text = format!("\n{}<bad>{}", "ü".repeat(100_000), "x".repeat(100_000));
        let shown = render(&text, 200_001..200_006);
        assert!(
            shown.contains("door.xml:2:100001") && shown.contains("ü<bad>x") && shown.len() < 400,
            "{shown}"
        );
    }

    #[test]
    fn any_span_can_be_shown() {
        for text in ["", "\n", "ü\r\n\tü\n"] {
            for (start, end) in itertools::iproduct!(0..10, 0..10) {
                assert!(render(text, start..end).starts_with("error[broken-xml]: wrong"));
            }
        }
    }
}
