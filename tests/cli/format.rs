//! Models and suites of format 1, which every later release must open. `format-1/` is never written anew.
//!
//! `ramp.toml` and `disks.toml` use every key. The expected values in the suites are worked out from the programs.

use std::fs;

use itertools::Itertools;
use serde_json::json;

use crate::support::{Folder, rows};

fn stored() -> Folder {
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/format-1")).unwrap();
    files.map(Result::unwrap).fold(Folder::new(), |folder, file| {
        folder.with(file.file_name().to_str().unwrap(), fs::read(file.path()).unwrap())
    })
}

#[test]
fn a_stored_suite_passes_under_its_model_and_keeps_its_notes() {
    let folder = stored();
    let run = folder.json("run ramp.st ramp.csv --model ramp.toml --record again.csv", 0);
    assert_eq!(run["diagnostics"], json!([]));
    let (old, new) = (rows(&folder.read("ramp.csv")), rows(&folder.read("again.csv")));
    assert_eq!((new.len(), &new[0]), (4, &old[0]), "the first row is reviewed");
    for (old, new) in old.iter().zip(&new) {
        for heading in old.keys().filter(|heading| !heading.starts_with("expect:")) {
            assert_eq!(new[heading], old[heading], "{heading}");
        }
    }
    assert_eq!(folder.json("run ramp.st ramp.csv --model ramp.toml", 0)["totals"]["passed"], 3);
    let folder = folder.with("strict.toml", stored().read("ramp.toml").replace("absolute = 0.1,", ""));
    assert_eq!(folder.json("run ramp.st ramp.csv --model strict.toml", 1)["totals"]["failed"], 1);
}

#[test]
fn stored_requirements_and_reasons_still_apply() {
    let folder = stored();
    let check = folder.json("check ramp.st --model ramp.toml", 0);
    let verdicts = check["properties"].as_array().unwrap().iter().map(|it| [&it["name"], &it["verdict"]]);
    assert_eq!(
        json!(verdicts.collect_vec()),
        json!([["at-rest", "proved"], ["mirror", "proved"], ["faster", "proved"], ["later", "proved"]])
    );
    assert_eq!(check["findings"][0]["justification"], "Only the low byte is sent.");
    assert_eq!(check["diagnostics"], json!([]));
    assert_eq!(folder.json("mutate ramp.st ramp.csv --model ramp.toml", 0)["justified"], 1);
    let coverage = folder.json("coverage ramp.st ramp.csv --model ramp.toml", 0);
    assert!(coverage.to_string().contains("The right door is tested on the train."), "{coverage}");
}

#[test]
fn a_stored_model_shapes_a_new_suite() {
    let folder = stored();
    let suite = folder.suite("generate ramp.st --model ramp.toml --one-row");
    let has = |cells: &[(&str, &str)]| suite.iter().any(|row| cells.iter().all(|&(at, it)| row[at] == it));
    assert!(has(&[("Speed", "42"), ("Gear", "Shunt")]) && has(&[("Speed", "-1"), ("note:invalid", "Speed")]));
    assert!(has(&[("Name", "'b, c'")]) && has(&[("Offset", "5")]) && !suite[0].contains_key("Spare"));
    assert!(suite.iter().all(|row| row["Gear"] != "Off" || row["Speed"] == "0"));
    assert_eq!(crate::support::tuples(&suite, &["Left", "Right", "Gear"], 2), 4 + 6 + 6);

    folder.run("coverage disks.toml disks.csv --fail-under 100", 0);
    assert_eq!(folder.suite("generate disks.toml").len(), 3);
}

#[test]
fn an_update_tells_the_derived_lines_of_a_stored_model() {
    let folder = stored();
    assert_eq!(folder.json("run pump.st pump.csv --model pump.toml --cycle 1s", 0)["diagnostics"], json!([]));
    let folder = folder.with("pump.st", stored().read("pump.st").replace("0..100", "0..250"));
    folder.run("model pump.st --update pump.toml", 0);
    assert!(folder.read("pump.toml").contains("range = [0, 250]"));
}

#[test]
fn a_stored_signal_sheet_and_map_are_applied() {
    let folder = stored();
    let suite = folder.suite("generate pump.st --signals pump-signals.csv --one-row");
    let levels = suite.iter().map(|row| row["Level"].parse::<i32>().unwrap());
    assert_eq!(levels.minmax().into_option(), Some((10, 30)));
    let exported = folder.suite("export pump.st pump.csv --map pump-map.csv --cycle 1s --format csv --exact");
    assert_eq!(exported.iter().map(|row| row["Tank::Level"].as_str()).dedup().collect_vec(), ["39", "41"]);
}

#[test]
fn a_newer_model_is_refused() {
    let folder = stored().with("new.toml", stored().read("ramp.toml").replace("format = 1", "format = 2"));
    let refusal = folder.json("run ramp.st ramp.csv --model new.toml", 2);
    assert_eq!(refusal["diagnostics"][0]["code"], "newer-format");
}
