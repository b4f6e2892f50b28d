//! Gives any text to one of the readers, and takes what is read as far as the commands do.
//!
//! Refusing the text is fine. A panic is a bug, and so is a value that does not survive being written and read.

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use crate::budget::Budget;
use crate::cli::render;
use crate::diagnostic::{Diagnostic, SourceFile, Sources};
use crate::harness::Subject;
use crate::iec::{Elementary, MILLISECOND, Scalar};
use crate::model::{Unresolved, foreign};
use crate::project::{PouId, Project};
use crate::run::Job;
use crate::suite::Suite;
use crate::{derive, model, rig};

type Tried = Result<(), Vec<Diagnostic>>;

/// Each has a folder in `fuzz/seeds`.
pub const READERS: [&str; 10] =
    ["plcopen", "st", "il", "literals", "acts", "pict", "constraints", "models", "suites", "logs"];

const CAB: &str = include_str!("cab.st");
const CAB_SUITE: &str =
    "test-id,hold-scans,Door,Speed,expect:Lamp\n1,2,TRUE,0,FALSE\n1,4,TRUE,1,TRUE\n1,2,FALSE,80,FALSE\n";
const CAB_PARAMETERS: &str = include_str!("parameters.toml");

/// Returns whether the text was accepted.
pub fn feed(reader: &str, text: &str) -> bool {
    let sources = &mut Sources::default();
    let tried = match reader {
        "plcopen" => program(&sources.add("p.xml", text), sources),
        "st" => program(&sources.add("p.st", text), sources),
        "il" => program(&sources.add("p.st", with_body(text)), sources),
        "literals" => return literal(text),
        "acts" => model(&sources.add("m.txt", text)),
        "pict" => model(&sources.add("m.pict", text)),
        "constraints" => {
            model(&sources.add("m.toml", format!("constraints = ['''{text}''']\n{CAB_PARAMETERS}")))
        }
        "models" => model(&sources.add("m.toml", text)),
        "suites" => with_job(text, sources, |job, _, _| {
            let (outcomes, _) = job.simulate(&budget());
            job.binding
                .tests
                .iter()
                .zip(&outcomes)
                .for_each(|(test, outcome)| drop(job.judge(test, outcome)));
            Ok(())
        }),
        "logs" => with_job(CAB_SUITE, sources, |job, suite, sources| log(text, job, suite, sources)),
        _ => panic!("the readers are {READERS:?}"),
    };
    for problem in tried.as_ref().err().into_iter().flatten().take(3) {
        render::diagnostic(problem, sources, false);
    }
    tried.is_ok()
}

fn with_body(instructions: &str) -> String {
    let declarations = CAB.rsplit_once("END_VAR").map_or("", |(declarations, _)| declarations);
    format!("{declarations}END_VAR\nLD Door\n{instructions}\nEND_PROGRAM")
}

fn budget() -> Budget {
    Budget::new(Duration::from_millis(300), 256 << 20)
}

fn refusal(why: Unresolved) -> Vec<Diagnostic> {
    if let Unresolved::Refused(errors) = why { errors } else { Vec::new() }
}

fn program(file: &Arc<SourceFile>, sources: &mut Sources) -> Tried {
    let project = Project::from_file(file, &[], sources)?;
    let mut problems = project.problems().to_vec();
    for pou in project.pous().take(4) {
        problems.extend(subject(project.clone(), pou).map_or_else(|errors| errors, |it| it.blockers()));
    }
    if problems.is_empty() { Ok(()) } else { Err(problems) }
}

fn subject(mut project: Project, pou: PouId) -> Result<Subject, Vec<Diagnostic>> {
    let derived = derive::describe(&mut project, pou, None)?;
    Ok(Subject::new(project, pou, derived.interface, derived.outputs, &derived.model, 100 * MILLISECOND))
}

fn literal(text: &str) -> bool {
    let mut is_value = false;
    for ty in Elementary::all().map(Scalar::from) {
        let Ok(value) = ty.parse(text) else { continue };
        let written = ty.format(&value);
        assert_eq!(ty.parse(&written).map(|again| ty.format(&again)), Ok(written), "{text:?} as {ty:?}");
        is_value = true;
    }
    is_value
}

fn model(file: &SourceFile) -> Tried {
    let model = model::read_alone(file)?;
    let space = model::resolve(&model, &budget()).map_err(refusal)?;
    let mut sources = Sources::default();
    let written = sources.add("again.toml", model::to_toml(&model, Some(&space)));
    if let Err(errors) = model::read(&written) {
        let is_too_deep = errors.iter().all(|error| error.code == crate::diagnostic::Code::LimitExceeded);
        assert!(is_too_deep, "{}\n{errors:?}", written.text);
    }
    for format in [foreign::Format::Acts, foreign::Format::ActsXml, foreign::Format::Pict] {
        foreign::write(&space.listed(&model), format).ok();
    }
    Ok(())
}

fn with_job(
    suite: &str,
    sources: &mut Sources,
    work: impl FnOnce(&Job, &Suite, &mut Sources) -> Tried,
) -> Tried {
    // Reading the program would take most of each run.
    static LOADED: LazyLock<Result<(Subject, Sources), Vec<Diagnostic>>> = LazyLock::new(|| {
        let mut sources = Sources::default();
        let project = Project::from_file(&sources.add("cab.st", CAB), &[], &mut sources)?;
        let pou = project.select(None)?;
        Ok((subject(project, pou)?, sources))
    });
    let (subject, files) = LOADED.as_ref().map_err(Vec::clone)?;
    sources.clone_from(files);
    let names: Vec<&str> = subject.inputs.iter().map(String::as_str).collect();
    let mut suite = Suite::read(&sources.add("s.csv", suite), &names, &mut Vec::new())?;
    let job = Job::new(subject, &mut suite, None, &mut Vec::new())?;
    work(&job, &suite, sources)
}

fn log(text: &str, job: &Job, suite: &Suite, sources: &mut Sources) -> Tried {
    let file = tempfile::NamedTempFile::new().expect("there is a temporary folder");
    std::fs::write(&file, text).expect("it has room");
    let (setup, map) = (rig::Setup::new(job, suite)?, rig::Map::default());
    let options = rig::log::Options { jitter: None, latency: None, time_unit: None, is_exact: false };
    rig::log::judge(&setup, &map, file.path(), &options, &budget(), sources, &mut Vec::new())
        .map(drop)
        .map_err(refusal)
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    fn seeds(reader: &str) -> Vec<String> {
        let files = std::fs::read_dir(format!("{}/fuzz/seeds/{reader}", env!("CARGO_MANIFEST_DIR")));
        let paths = files.into_iter().flatten().map(|file| file.unwrap().path()).sorted();
        paths.map(|path| std::fs::read_to_string(path).unwrap()).collect()
    }

    #[test]
    fn every_seed_is_accepted() {
        for reader in READERS {
            let seeds = seeds(reader);
            assert!(!seeds.is_empty(), "{reader}");
            seeds.iter().for_each(|seed| assert!(feed(reader, seed.trim_end()), "{reader}: {seed}"));
        }
    }

    #[test]
    fn a_damaged_seed_is_read_or_refused() {
        let mut chance = ChaCha8Rng::seed_from_u64(0);
        for reader in READERS {
            let seeds = seeds(reader);
            let refused = seeds.iter().cycle().take(60).filter(|seed| {
                let mut text = seed.chars().collect_vec();
                let [from, to] = [(); 2].map(|()| chance.random_range(0..text.len()));
                let moved = text.drain(from..text.len().min(from + chance.random_range(1..12))).collect_vec();
                let to = to.min(text.len());
                text.splice(to..to, moved);
                !feed(reader, &String::from_iter(text))
            });
            assert!(refused.count() > 0, "{reader} takes anything");
        }
    }
}
