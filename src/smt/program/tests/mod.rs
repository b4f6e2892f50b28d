//! The encoding against the simulator, and verdicts against hand calculation.
//!
//! `PLCTEST_SEEDS=1000` tries that many seeds in each test that has seeds.

mod agreement;
mod operations;
mod verdicts;

use crate::compile::{Request, compile};
use crate::diagnostic::FileId;
use crate::iec::{MILLISECOND, Semantics};
use crate::ir::Program;
use crate::project::Project;
use crate::st;
use crate::syntax::Excerpt;

const CYCLE: i64 = 100 * MILLISECOND;

fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("PLCTEST_SEEDS").map_or(usual, |count| count.parse().unwrap())
}

/// `Main`, driven and watched at these paths.
fn compiled(source: &str, semantics: Semantics, [driven, watched]: [&str; 2]) -> Program {
    let path = |name| st::parse_expression(&Excerpt::new(FileId::default(), 0, name)).unwrap();
    let [driven, watched] = [driven, watched].map(|names| names.split_whitespace().map(path).collect());
    let (project, _) = Project::of(&[source]);
    compile(
        &project,
        project.select(Some("Main")).unwrap(),
        &Request { semantics, driven, watched, probes: true, traces: false },
    )
    .unwrap_or_else(|problems| panic!("{problems:?}\n{source}"))
}

fn block(variables: &str, body: &str) -> String {
    format!("FUNCTION_BLOCK Main VAR {variables} END_VAR\n{body}\nEND_FUNCTION_BLOCK")
}
