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

/// `body` starts in line 2.
fn main_of(outputs: &str, body: &str, suite: &str) -> Folder {
    let inputs = "VAR_INPUT a, b : BOOL; n : INT; r : REAL; END_VAR";
    let program =
        format!("FUNCTION_BLOCK Main {inputs} VAR_OUTPUT {outputs} END_VAR\n{body}\nEND_FUNCTION_BLOCK");
    Folder::new().with("p.st", program).with("p.csv", suite)
}

fn each<'a>(list: &'a Value, pointer: &str) -> Vec<&'a str> {
    list.as_array().unwrap().iter().map(|it| it.pointer(pointer).unwrap().as_str().unwrap()).collect()
}

#[test]
fn every_suspect_gets_its_likely_slips_even_after_a_mend_is_found() {
    // The chain has one `NOT` too many, so a negation in any line is a mend.
    let names = (0..=41).map(|at| format!("v{at}")).collect_vec();
    let chain = names.iter().tuple_windows().map(|(from, to)| format!("{to} := NOT {from};")).join("\n");
    let rows = "t,100,TRUE,TRUE\nt,100,FALSE,FALSE\n".repeat(10);
    let suite = format!("test-id,hold-scans,a,expect:v41\n{rows}");
    let folder = main_of(&format!("{} : BOOL;", names.join(", ")), &format!("v0 := a;\n{chain}"), &suite);
    assert_eq!(each(&folder.json("localize p.st p.csv", 1)["ranking"], "/evidence"), ["mend"; 42]);
}

#[test]
fn a_search_that_leaves_edits_untried_says_so() {
    // No constant mends this, and each try of the long test costs much effort.
    let (sum, rows) = ((1..=20).join(" + "), "t,100,\n".repeat(100));
    let suite = format!("test-id,hold-scans,expect:k\n{rows}t,1,1\nt,1,2\n");
    let folder = main_of("k : INT;", &format!("k := n + {sum};"), &suite);
    assert!(folder.run("localize p.st p.csv", 1).stderr.contains("the search ended at its limit on effort"));
    assert_eq!(self::folder().json("localize limit.st limit.csv", 1)["search_cut_short"], false);
}

#[test]
fn a_weak_partial_mend_does_not_beat_the_formula() {
    // Both failures reach line 2. An edit of line 3 mends one of them, but breaks the second test.
    let suite = "n,expect:k,expect:x\n5,77,TRUE\n6,18,FALSE\n";
    let document =
        main_of("k : INT; x : BOOL;", "k := n + n + n;\nx := k > 20;", suite).json("localize p.st p.csv", 1);
    assert_eq!(lines(&document), [2, 3]);
    assert_eq!(document["ranking"][1]["evidence"], "partial-mend");
}

#[test]
fn faults_behind_separate_outputs_are_two_causes_though_they_share_an_element() {
    let body = "on := b;\nx := on AND a;\ny := SEL(on, 0.0, r * 3.5);";
    let suite = "a,b,r,expect:x,expect:y\nTRUE,TRUE,2.6,FALSE,6.5\nFALSE,TRUE,4.0,TRUE,10.0\n\
                 TRUE,FALSE,1.0,FALSE,0.0\nFALSE,FALSE,1.0,FALSE,0.0\n";
    let document = main_of("x : BOOL; y : REAL; on : BOOL;", body, suite).json("localize p.st p.csv", 1);
    assert_eq!(each(&document["groups"], "/ranking/0/mend/change"), ["a to NOT a", "3.5 to 2.5"]);
}

#[test]
fn a_real_from_the_suite_is_proposed_as_it_is_written() {
    let folder = main_of("x : BOOL;", "x := r = 7.7;", "r,expect:x\n2.6,TRUE\n2.5,FALSE\n2.7,FALSE\n");
    assert_eq!(each(&folder.json("localize p.st p.csv", 1)["ranking"], "/mend/change"), ["7.7 to 2.6"]);
}

#[test]
fn one_failing_test_shares_no_value_by_chance() {
    let (head, failing) = ("a,b,n,expect:x\n", "TRUE,TRUE,259,FALSE\n");
    let shown =
        |suite: &str| main_of("x : BOOL;", "x := a OR b;", suite).run("localize p.st p.csv", 1).stdout;
    let among_others = shown(&format!("{head}{failing}TRUE,FALSE,1,TRUE\nFALSE,TRUE,2,TRUE\n"));
    assert!(among_others.contains("Failed: x") && !among_others.contains("Shared"), "{among_others}");
    assert!(shown(&format!("{head}{failing}")).contains("; the test then passes"));
}

#[test]
fn a_forgotten_abs_is_put_in() {
    let folder = main_of("x : BOOL;", "x := n > 5;", "n,expect:x\n-6,TRUE\n-5,FALSE\n5,FALSE\n6,TRUE\n");
    assert_eq!(each(&folder.json("localize p.st p.csv", 1)["ranking"], "/mend/change"), ["n to ABS(n)"]);
}
