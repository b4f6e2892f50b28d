//! A batch as JUnit XML: a `testsuite` for each file, and a `testcase` for each row.
//!
//! Invariant: only a row that is `ok` is a plain `testcase`.

use std::io::{self, Write};

use itertools::Itertools;
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::or_empty;
use crate::report::batch::{Batch, Row, State};
use crate::report::junit::legal;

type Xml<'a> = Writer<&'a mut dyn Write>;

pub fn write(batch: &Batch, out: &mut dyn Write) -> io::Result<()> {
    let mut xml = Writer::new_with_indent(out, ' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    let all = counts(&batch.programs);
    let all = all.iter().take(3).map(|(name, count)| (*name, count.as_str()));
    xml.create_element("testsuites").with_attributes(all).write_inner_content(|xml| {
        batch.programs.chunk_by(|one, next| one.file == next.file).try_for_each(|rows| file(rows, xml))
    })?;
    writeln!(xml.into_inner())
}

/// What did not finish is an error, since a server counts a skipped case as fine.
fn tag(row: &Row) -> Option<&'static str> {
    match row.status {
        State::Ok => None,
        State::NotRunnable | State::Skipped => Some("skipped"),
        State::Finding => Some("failure"),
        State::Unfinished | State::OutOfBudget | State::BadInput | State::Crashed => Some("error"),
    }
}

fn counts(rows: &[Row]) -> [(&'static str, String); 4] {
    let with = |wanted| rows.iter().filter(|row| tag(row) == Some(wanted)).count();
    [
        ("tests", rows.len()),
        ("failures", with("failure")),
        ("errors", with("error")),
        ("skipped", with("skipped")),
    ]
    .map(|(name, count)| (name, count.to_string()))
}

fn file(rows: &[Row], xml: &mut Xml) -> io::Result<()> {
    let (name, counts) = (legal(&rows[0].file), counts(rows));
    let suite = xml.create_element("testsuite").with_attribute(("name", name.as_str()));
    let suite = suite.with_attributes(counts.iter().map(|(name, count)| (*name, count.as_str())));
    suite.write_inner_content(|xml| rows.iter().try_for_each(|row| case(row, &name, xml))).map(drop)
}

fn case(row: &Row, file: &str, xml: &mut Xml) -> io::Result<()> {
    let algorithm = row.algorithm.as_ref().map(|algorithm| format!(" ({algorithm})"));
    let name = legal(&format!("{}{}", row.pou.as_deref().unwrap_or(file), or_empty(algorithm)));
    let case = xml.create_element("testcase").with_attributes([("name", name.as_str()), ("classname", file)]);
    let Some(tag) = tag(row) else { return case.write_empty().map(drop) };
    let message = legal(&or_empty(row.message.as_ref()));
    let kind = (tag != "skipped").then_some(("type", row.status.label()));
    case.write_inner_content(|xml| {
        let finding =
            xml.create_element(tag).with_attribute(("message", message.as_str())).with_attributes(kind);
        finding.write_text_content(BytesText::new(&details(row))).map(drop)
    })
    .map(drop)
}

/// The findings of `check` are listed even where something else has decided the status.
fn details(row: &Row) -> String {
    let findings = row.first_findings.iter().map(|finding| format!("{}: {finding}", finding.code));
    let unlisted = row.findings.unwrap_or(0).saturating_sub(row.first_findings.len());
    let lines = (row.message.iter().map(ToString::to_string))
        .chain(findings)
        .chain((unlisted > 0).then(|| format!("and {unlisted} more")))
        .chain(row.message.iter().filter_map(|message| message.help.clone()));
    lines.map(|line| legal(&line)).join("\n")
}
