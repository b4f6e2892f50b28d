//! Derives a model for each POU of the reference corpus, if `PLCTEST_REFERENCE` names its folder.

use std::path::PathBuf;

use itertools::Itertools;

use crate::compile::{Request, compile};
use crate::diagnostic::{Code, Sources};
use crate::project::Project;
use crate::syntax::Section;

#[test]
fn every_declared_input_of_the_corpus_is_modelled_or_named() {
    let Some(reference) = std::env::var_os("PLCTEST_REFERENCE") else {
        eprintln!("skipped: PLCTEST_REFERENCE is not set");
        return;
    };
    let corpus = PathBuf::from(reference).join("corpus");
    let mut table = csv::Reader::from_path(corpus.join("POUS.csv")).unwrap();
    let column = table.headers().unwrap().iter().position(|name| name == "file").unwrap();
    let files = table.records().map(|row| row.unwrap()[column].to_owned()).unique().collect_vec();
    assert!(!files.is_empty());
    for file in files {
        let mut project = Project::load(&corpus.join(&file), &[], &mut Sources::default()).unwrap();
        for pou in project.pous().collect_vec() {
            let (parameters, notices) = match super::model(&mut project, pou, None) {
                Ok(derived) => (derived.model.parameters, derived.notices),
                Err(problems) => (Vec::new(), problems),
            };
            let inputs = project[pou].variables.iter().filter(|variable| {
                matches!(variable.section, Section::Input | Section::InOut) && !variable.constant
            });
            for input in inputs {
                let is_its =
                    |path: &str| path.split(['.', '[']).next().is_some_and(|root| input.name.name.is(root));
                let mut left_out = notices.iter().filter(|notice| notice.code == Code::InputLeftOut);
                assert!(
                    parameters.iter().any(|parameter| is_its(&parameter.name))
                        || left_out.any(|notice| notice.message.split('`').nth(1).is_some_and(is_its)),
                    "{file}: {}.{}",
                    project[pou].name,
                    input.name
                );
            }
        }
    }
}

#[test]
fn the_reactor_protection_logic_runs_with_the_proposed_declarations() {
    let Some(reference) = std::env::var_os("PLCTEST_REFERENCE") else {
        eprintln!("skipped: PLCTEST_REFERENCE is not set");
        return;
    };
    let files = std::fs::read_dir(PathBuf::from(reference).join("corpus/kaist")).unwrap();
    let file =
        files.map(|it| it.unwrap().path()).find(|it| it.to_string_lossy().ends_with("_FFTD.xml")).unwrap();
    let load = || Project::load(&file, &[], &mut Sources::default()).unwrap();
    let pou = load().select(None).unwrap();
    let proposed = super::proposal(&mut load(), pou, None).unwrap().model;
    let mut project = load();
    assert!(compile(&project, pou, &Request::default()).is_err());
    super::model(&mut project, pou, Some(&proposed)).unwrap();
    compile(&project, pou, &Request::default()).unwrap();
}
