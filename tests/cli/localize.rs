use itertools::Itertools;
use serde_json::Value;

use crate::support::Folder;

/// `Over` should be `Speed > 80`.
const PROGRAM: &str = "FUNCTION_BLOCK Limit
VAR_INPUT Speed : INT; Off : BOOL; END_VAR VAR_OUTPUT Brake, Lamp : BOOL; END_VAR VAR Over : BOOL; END_VAR
Over := Speed >= 80;
Brake := Over AND NOT Off;
Lamp := Off;
END_FUNCTION_BLOCK";

const SUITE: &str = "Speed,Off,expect:Brake,expect:Lamp
79,FALSE,FALSE,FALSE
80,FALSE,FALSE,FALSE
81,FALSE,TRUE,FALSE
80,TRUE,FALSE,TRUE
";

fn folder() -> Folder {
    Folder::new().with("limit.st", PROGRAM).with("limit.csv", SUITE)
}

fn lines(document: &Value) -> Vec<u64> {
    document["ranking"].as_array().unwrap().iter().map(|entry| entry["line"].as_u64().unwrap()).collect()
}

#[test]
fn the_fault_comes_first_with_its_mend_and_the_file_is_left_alone() {
    let folder = folder();
    let document = folder.json("localize limit.st limit.csv", 1);
    assert_eq!(lines(&document), [3, 4, 5]);
    let scores = document["ranking"].as_array().unwrap().iter().map(|entry| entry["score"].as_f64().unwrap());
    assert!(scores.tuple_windows().all(|(a, b)| a > b));
    let shown = folder.run("localize limit.st limit.csv", 1).stdout;
    assert!(shown.contains("mend: >= to > in Speed >= 80; all 4 tests then pass"), "{shown}");
    assert!(shown.contains("Shared inputs: Speed = 80, Off = FALSE"), "{shown}");
    assert_eq!(folder.read("limit.st"), PROGRAM);
    assert_eq!(folder.json("localize limit.st limit.csv --jobs 1", 1), document);
}

#[test]
fn spectra_count_cells_or_whole_tests() {
    let folder = folder();
    let spectra = |kind: &str| {
        folder.run(&format!("localize limit.st limit.csv --no-mends --csv spectra.csv --spectra {kind}"), 1);
        folder.read("spectra.csv").lines().skip(1).join(" ")
    };
    assert_eq!(spectra("slices"), "Limit,,,3,1,2,0,5 Limit,,,4,1,3,0,4 Limit,,,5,0,4,1,3");
    assert_eq!(spectra("execution"), "Limit,,,3,1,3,0,0 Limit,,,4,1,3,0,0 Limit,,,5,1,3,0,0");
}

#[test]
fn a_typed_formula_ranks_or_is_refused_at_its_place() {
    let folder = folder();
    assert_eq!(lines(&folder.json("localize limit.st limit.csv --no-mends --formula ep/nf", 1)), [3, 4, 5]);
    assert_eq!(lines(&folder.json("localize limit.st limit.csv --no-mends --formula ep", 1)), [5, 4, 3]);
    assert_eq!(
        lines(&folder.json("localize limit.st limit.csv --no-mends --formula ep --maximal", 1)),
        [4, 3, 5]
    );
    let refusal = &folder.json("localize limit.st limit.csv --formula ef/(ep+)", 2)["diagnostics"][0];
    assert_eq!((&refusal["code"], &refusal["places"][0]["column"]), (&"bad-formula".into(), &8.into()));
}

#[test]
fn no_failure_is_no_finding_and_no_pass_is_weak_evidence() {
    let folder = folder()
        .with("good.csv", "Speed,expect:Brake\n0,FALSE\n")
        .with("bad.csv", "Speed,expect:Brake\n80,FALSE\n");
    assert!(folder.run("localize limit.st good.csv", 0).stderr.contains("No test fails"));
    assert!(lines(&folder.json("localize limit.st good.csv", 0)).is_empty());
    assert!(folder.run("localize limit.st bad.csv", 1).stderr.contains("the evidence is weak"));
}

#[test]
fn an_evolved_formula_is_repeatable_and_localize_takes_it() {
    let folder = folder().with("right.st", PROGRAM.replace(">=", ">")).with("right.csv", SUITE);
    let line = "evolve right.st door.st --generations 3 --faults 8 --seed 2";
    let document = folder.json(line, 0);
    assert_eq!(document, folder.json(&format!("{line} --jobs 1"), 0));
    let programs = document["programs"].as_array().unwrap();
    assert_eq!((programs.len(), programs.iter().filter(|it| it["held_out"] == true).count()), (2, 1));
    assert_eq!((&programs[0]["suite"], &programs[1]["suite"]), (&"right.csv".into(), &Value::Null));
    assert_eq!(document["formulae"].as_array().unwrap().len(), 16);
    let formula = document["formula"].as_str().unwrap().replace(' ', "");
    assert_eq!(lines(&folder.json(&format!("localize limit.st limit.csv --formula {formula}"), 1)).len(), 3);
    folder.json("evolve missing.st", 2);
}
