//! The verdicts of a run as JUnit XML, which build servers show.
//!
//! Invariants: only a test that passed is a plain `testcase`; there is no time in it, so equal runs give equal bytes.

use std::io::{self, Write};

use itertools::Itertools;
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::run::{Run, Test};
use crate::harness::Verdict;
use crate::iec::format_duration;

type Xml<'a> = Writer<&'a mut dyn Write>;

pub fn write(run: &Run, out: &mut dyn Write) -> io::Result<()> {
    let totals = &run.totals;
    // A test that did not run is an error, since a server counts a skipped one as fine.
    let counts = [
        ("tests", totals.tests),
        ("failures", totals.failed),
        ("errors", totals.errors + totals.not_run),
        ("skipped", totals.unchecked),
    ]
    .map(|(name, count)| (name, count.to_string()));
    let counts = || counts.iter().map(|(name, count)| (*name, count.as_str()));
    let pou = legal(&run.pou);
    let mut xml = Writer::new_with_indent(out, ' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    xml.create_element("testsuites").with_attributes(counts().take(3)).write_inner_content(|xml| {
        let suite = xml.create_element("testsuite").with_attribute(("name", pou.as_str()));
        suite.with_attributes(counts()).write_inner_content(|xml| {
            xml.create_element("properties").write_inner_content(|xml| properties(run, xml))?;
            run.tests.iter().try_for_each(|test| case(test, &pou, xml))
        })?;
        Ok(())
    })?;
    writeln!(xml.into_inner())
}

fn properties(run: &Run, xml: &mut Xml) -> io::Result<()> {
    let cycle = format_duration(run.cycle.nanoseconds);
    let own = [("program", run.input.clone()), ("suite", run.suite.clone()), ("cycle", cycle)];
    let overrides = run.overrides.listed().into_iter().filter(|(_, texts)| !texts.is_empty());
    for (name, value) in own.into_iter().chain(overrides.map(|(name, texts)| (name, texts.join("; ")))) {
        xml.create_element("property")
            .with_attributes([("name", name), ("value", &legal(&value))])
            .write_empty()?;
    }
    Ok(())
}

fn case(test: &Test, pou: &str, xml: &mut Xml) -> io::Result<()> {
    let case =
        xml.create_element("testcase").with_attributes([("name", &*legal(&test.id)), ("classname", pou)]);
    let error = test.error.as_ref().map(ToString::to_string);
    let lines = test.failures.iter().map(ToString::to_string).chain(error.clone()).collect_vec();
    let (tag, kind, message) = match test.verdict {
        Verdict::Passed => return case.write_empty().map(drop),
        Verdict::Failed => ("failure", Some("mismatch"), lines.first().cloned()),
        Verdict::Error => ("error", test.error.as_ref().map(|error| error.kind), error),
        Verdict::Unchecked => ("skipped", None, Some("it has no cell to check".to_owned())),
        Verdict::NotRun => ("error", Some("not-run"), Some("the work ended before this test did".to_owned())),
    };
    case.write_inner_content(|xml| {
        let message = legal(&message.unwrap_or_default());
        let finding = xml.create_element(tag).with_attribute(("message", message.as_str()));
        let finding = finding.with_attributes(kind.map(|kind| ("type", kind)));
        match lines.iter().map(|line| legal(line)).join("\n") {
            text if text.is_empty() => finding.write_empty().map(drop),
            text => finding.write_text_content(BytesText::new(&text)).map(drop),
        }
    })
    .map(drop)
}

/// XML 1.0 cannot hold most control characters, even escaped.
pub fn legal(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}'), "\u{FFFD}")
}
