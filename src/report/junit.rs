//! Verdicts as JUnit XML, which build servers show.
//!
//! Invariants: only a test that passed is a plain `testcase`; there is no time in it, so equal runs give equal bytes.

use std::io::{self, Write};

use itertools::Itertools;
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::generate::Cycle;
use super::overrides::Overrides;
use super::run::{Run, Test};
use crate::harness::Verdict;
use crate::iec::format_duration;

type Xml<'a> = Writer<&'a mut dyn Write>;

/// What a build server lists as one test.
pub struct Case {
    pub name: String,
    /// `None` if it passed.
    pub problem: Option<Problem>,
}

pub struct Problem {
    /// `failure`, `error` or `skipped`.
    pub tag: &'static str,
    pub kind: Option<String>,
    pub message: String,
    pub lines: Vec<String>,
}

/// What a document is about.
pub struct Heading<'a> {
    pub pou: &'a str,
    /// The files that were read, each with its role.
    pub files: &'a [(&'static str, &'a str)],
    pub cycle: Cycle,
    pub overrides: &'a Overrides,
}

pub fn write(run: &Run, out: &mut dyn Write) -> io::Result<()> {
    let mut files = vec![("program", run.input.as_str()), ("suite", run.suite.as_str())];
    files.extend(run.log.as_ref().map(|log| ("log", log.path.as_str())));
    let heading = Heading { pou: &run.pou, files: &files, cycle: run.cycle, overrides: &run.overrides };
    write_cases(&heading, run.tests.iter().map(case), out)
}

fn case(test: &Test) -> Case {
    let error = test.error.as_ref().map(ToString::to_string);
    let lines = test.failures.iter().map(ToString::to_string);
    let lines = lines
        .chain(test.broken_properties.iter().map(ToString::to_string))
        .chain(error.clone())
        .chain(test.reason.clone())
        .collect_vec();
    let mismatch = if test.failed_cells > 0 { "mismatch" } else { "broken-property" };
    // A test that did not run is an error, since a server counts a skipped one as fine.
    let (tag, kind, message) = match test.verdict {
        Verdict::Passed => return Case { name: test.id.clone(), problem: None },
        Verdict::Failed => ("failure", Some(mismatch), lines.first().cloned()),
        Verdict::Error => ("error", test.error.as_ref().map(|error| error.kind), error),
        Verdict::Unchecked => ("skipped", None, Some("it has no cell to check".to_owned())),
        Verdict::Inconclusive => ("error", Some("inconclusive"), test.reason.clone()),
        Verdict::NotRun => ("error", Some("not-run"), Some("the work ended before this test did".to_owned())),
    };
    let problem = Problem { tag, kind: kind.map(str::to_owned), message: message.unwrap_or_default(), lines };
    Case { name: test.id.clone(), problem: Some(problem) }
}

/// The cases are gone through twice, so that they need not all be held.
pub fn write_cases(
    heading: &Heading<'_>,
    cases: impl Iterator<Item = Case> + Clone,
    out: &mut dyn Write,
) -> io::Result<()> {
    let tags = cases.clone().map(|case| case.problem.map(|problem| problem.tag)).counts();
    let with = |tag| tags.get(&Some(tag)).copied().unwrap_or(0);
    let counts = [
        ("tests", tags.values().sum()),
        ("failures", with("failure")),
        ("errors", with("error")),
        ("skipped", with("skipped")),
    ]
    .map(|(name, count)| (name, count.to_string()));
    let counts = || counts.iter().map(|(name, count)| (*name, count.as_str()));
    let pou = legal(heading.pou);
    let mut xml = Writer::new_with_indent(out, ' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    xml.create_element("testsuites").with_attributes(counts().take(3)).write_inner_content(|xml| {
        let suite = xml.create_element("testsuite").with_attribute(("name", pou.as_str()));
        suite.with_attributes(counts()).write_inner_content(|xml| {
            xml.create_element("properties").write_inner_content(|xml| properties(heading, xml))?;
            cases.into_iter().try_for_each(|case| write_case(&case, &pou, xml))
        })?;
        Ok(())
    })?;
    writeln!(xml.into_inner())
}

fn properties(heading: &Heading<'_>, xml: &mut Xml) -> io::Result<()> {
    let files = heading.files.iter().map(|&(role, path)| (role, path.to_owned()));
    let own = files.chain([("cycle", format_duration(heading.cycle.nanoseconds))]);
    let overrides = heading.overrides.listed().into_iter().filter(|(_, texts)| !texts.is_empty());
    for (name, value) in own.chain(overrides.map(|(name, texts)| (name, texts.join("; ")))) {
        xml.create_element("property")
            .with_attributes([("name", name), ("value", &legal(&value))])
            .write_empty()?;
    }
    Ok(())
}

fn write_case(Case { name, problem }: &Case, pou: &str, xml: &mut Xml) -> io::Result<()> {
    let case = xml.create_element("testcase").with_attributes([("name", &*legal(name)), ("classname", pou)]);
    let Some(Problem { tag, kind, message, lines }) = problem else { return case.write_empty().map(drop) };
    case.write_inner_content(|xml| {
        let finding = xml.create_element(*tag).with_attribute(("message", legal(message).as_str()));
        let finding = finding.with_attributes(kind.as_deref().map(|kind| ("type", kind)));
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
