//! Models that other people wrote, from the folder that `PLCTEST_REFERENCE` names.

use std::path::Path;

use super::{Format, check_round_trip, load, parameters};
use crate::budget::Budget;
use crate::model::{Model, foreign, resolve};

fn reference_models() -> Vec<String> {
    let Some(reference) = std::env::var_os("PLCTEST_REFERENCE") else {
        eprintln!("skipped: PLCTEST_REFERENCE is not set");
        return Vec::new();
    };
    let list = |folder| std::fs::read_dir(Path::new(&reference).join(folder)).unwrap();
    let files = ["benchmarks/formats", "benchmarks/models"].into_iter().flat_map(list).map(Result::unwrap);
    let models = files.filter(|file| !file.file_name().to_string_lossy().starts_with("LICENSE"));
    let texts: Vec<String> = models.map(|file| std::fs::read_to_string(file.path()).unwrap()).collect();
    assert!(!texts.is_empty(), "the reference folder holds no model");
    texts
}

#[test]
fn every_reference_model_resolves_and_reads_back_the_same() {
    for text in reference_models() {
        resolve(&load(&text), &Budget::unlimited()).unwrap();
        check_round_trip(&text);
    }
}

#[test]
fn every_reference_model_keeps_its_values_in_every_format_that_can_hold_it() {
    let values = |model: &Model| -> Vec<String> {
        parameters(model).iter().map(|line| line.split_once(": ").unwrap().1.to_owned()).collect()
    };
    for model in reference_models().iter().map(|text| load(text)) {
        for format in [Format::Acts, Format::ActsXml, Format::Pict] {
            if format == Format::Pict && !model.seeds.is_empty() {
                assert!(foreign::write(&model, format).is_err());
                continue;
            }
            let again = load(&super::written(&model, format));
            assert_eq!(values(&again), values(&model));
            assert_eq!(again.constraints.len(), model.constraints.len());
            assert_eq!(again.seeds, model.seeds);
            resolve(&again, &Budget::unlimited()).unwrap();
        }
    }
}
