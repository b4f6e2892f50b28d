//! Reads the reference corpus of real exports, if `PLCTEST_REFERENCE` names its folder.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::diagnostic::{Diagnostic, Sources};
use crate::syntax::{Pou, Section};

#[derive(serde::Deserialize)]
struct Row {
    file: String,
    pou: String,
    pou_type: String,
    language: String,
    n_input: usize,
    n_output: usize,
    n_inout: usize,
    self_contained: String,
}

fn matches(pou: &Pou, row: &Row) -> bool {
    let count = |section| pou.variables.iter().filter(|variable| variable.section == section).count();
    let language = pou.bodies.first().and_then(|body| body.language).map(|language| format!("{language:?}"));
    (row.pou.is_empty() || pou.name.name.is(&row.pou))
        && format!("{:?}", pou.kind).eq_ignore_ascii_case(&row.pou_type)
        && language.is_some_and(|language| language.eq_ignore_ascii_case(&row.language.replace("CFC", "FBD")))
        && [Section::Input, Section::Output, Section::InOut].map(count)
            == [row.n_input, row.n_output, row.n_inout]
}

/// Start-up code is refused by design. The standard's own example has two faults: a wire from a point that
/// its chart lacks, and `&gt;` inside CDATA, where it is no `>`.
fn is_due(row: &Row, problem: &Diagnostic) -> bool {
    let says = |words| problem.message.contains(words);
    says("FB_init")
        || (row.file.starts_with("iec61131-10-example/") && (says("from point 10") || says("found `T#1s`")))
}

fn faults_in(path: &Path, rows: &[Row]) -> Vec<String> {
    let mut sources = Sources::default();
    let unit = super::read(&crate::files::read(path, &mut sources).unwrap()).unwrap();
    let describe =
        |problem: &Diagnostic| format!("{}: {}", sources.place(problem.span().unwrap()), problem.message);
    let mut faults: Vec<String> = unit.problems.iter().map(describe).collect();
    for row in rows {
        match unit.pous.iter().find(|pou| matches(pou, row)) {
            None => faults.push(format!("{}: `{}` is missing or misread", row.file, row.pou)),
            Some(_) if row.self_contained == "invalid" => {}
            Some(pou) => faults.extend(pou.unread().iter().filter(|one| !is_due(row, one)).map(describe)),
        }
    }
    faults
}

#[test]
fn every_sound_pou_of_the_corpus_is_read_whole() {
    let Some(reference) = std::env::var_os("PLCTEST_REFERENCE") else {
        eprintln!("skipped: PLCTEST_REFERENCE is not set");
        return;
    };
    let corpus = PathBuf::from(reference).join("corpus");
    let mut table = csv::Reader::from_path(corpus.join("POUS.csv")).unwrap();
    let rows: Vec<Row> = table.deserialize().try_collect().unwrap();
    assert!(!rows.is_empty());
    let files = rows.chunk_by(|one, next| one.file == next.file);
    let faults: Vec<String> = files.flat_map(|rows| faults_in(&corpus.join(&rows[0].file), rows)).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
