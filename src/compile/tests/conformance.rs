//! The reference traces and corpus, if `PLCTEST_REFERENCE` names their folder.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::Fixture;
use crate::compile::{Request, compile};
use crate::diagnostic::Sources;
use crate::project::Project;

/// Its trace shows the standard's function of this name. The POU itself goes through a DWORD, so it cannot
/// give the negative times and the halves of a millisecond that the trace has.
const SHADOWED: &str = "MULTIME";

fn reference() -> Option<PathBuf> {
    let folder = std::env::var_os("PLCTEST_REFERENCE").map(PathBuf::from);
    folder.or_else(|| {
        eprintln!("skipped: PLCTEST_REFERENCE is not set");
        None
    })
}

fn table(path: &Path) -> Vec<HashMap<String, String>> {
    csv::Reader::from_path(path).unwrap().deserialize().map(Result::unwrap).collect()
}

fn load(path: &Path) -> (Project, Sources) {
    let mut sources = Sources::default();
    (Project::load(path, &[], &mut sources).unwrap(), sources)
}

#[test]
fn every_trace_is_reproduced() {
    let Some(reference) = reference() else { return };
    let mut differences = Vec::new();
    let index = table(&reference.join("traces/INDEX.csv"));
    for (program, entries) in &index.iter().chunk_by(|entry| &entry["program"]) {
        let mut fixture = Fixture::of(load(&reference.join(program)));
        for entry in entries.filter(|entry| entry["pou"] != SHADOWED) {
            fixture.pou = entry["pou"].clone();
            fixture.cycle = crate::iec::parse_duration(&entry["cycle"]).unwrap();
            let rows = table(&reference.join(&entry["trace"]));
            let tests = rows.chunk_by(|a, b| a["test-id"] == b["test-id"]).map(|steps| {
                let step = |row: &HashMap<String, String>| {
                    let cells = row.iter().filter(|(column, cell)| !column.contains('-') && !cell.is_empty());
                    let (expected, given): (Vec<_>, _) =
                        cells.partition(|(column, _)| column.starts_with("expect:"));
                    let own =
                        |(column, cell): (&String, &String)| (column.replace("expect:", ""), cell.clone());
                    let [given, expected] =
                        [given, expected].map(|cells| cells.into_iter().map(own).sorted().collect());
                    super::Step { scans: row["hold-scans"].parse().unwrap(), given, expected }
                };
                steps.iter().map(step).collect()
            });
            if let Err(difference) = fixture.replay(&tests.collect_vec()) {
                differences.push(format!("{}: {difference}", entry["trace"]));
            }
        }
    }
    assert!(differences.is_empty(), "{} of {}:\n{}", differences.len(), index.len(), differences.join("\n"));
}

#[test]
fn most_self_contained_pous_of_each_language_compile() {
    let Some(reference) = reference() else { return };
    let listed = table(&reference.join("corpus/POUS.csv"));
    let mut compiled = Vec::new();
    for (file, rows) in &listed.iter().chunk_by(|row| &row["file"]) {
        let (project, sources) = load(&reference.join("corpus").join(file));
        // A name that a file gives twice does not tell which POU is meant.
        let by_name = rows.filter(|row| row["self_contained"] == "yes").into_group_map_by(|row| &row["pou"]);
        for row in by_name.into_values().filter_map(|rows| rows.into_iter().exactly_one().ok()) {
            let outcome = compile(&project, project.select(Some(&row["pou"])).unwrap(), &Request::default());
            compiled.push((&row["language"], outcome.is_ok()));
            for problem in outcome.err().iter().flatten().take(2) {
                eprintln!("{}: {}", row["pou"], super::describe(problem, &sources));
            }
        }
    }
    for (language, outcomes) in compiled.into_iter().into_group_map() {
        let good = outcomes.iter().filter(|&&good| good).count();
        assert!(good * 100 >= outcomes.len() * 85, "{language}: {good} of {}", outcomes.len());
    }
}
