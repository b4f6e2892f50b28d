//! `plctest explain`.

use serde_json::{Value, json};

use crate::support::Folder;

const RELEASE: &str = "FUNCTION_BLOCK Door
VAR_INPUT Speed : INT; Wanted, Locked : BOOL; END_VAR
VAR_OUTPUT Release : BOOL; END_VAR
VAR Standstill : TON; END_VAR
Standstill(IN := Speed = 0, PT := T#2s);
Release := Standstill.Q AND Wanted AND NOT Locked;
END_FUNCTION_BLOCK";

/// The timer starts in scan 22, so at 100 ms it has run 1.9 s in scan 41.
const STOP: &str = "test-id,hold-scans,Speed,Wanted,Locked,expect:Release
moving,1,50,TRUE,FALSE,FALSE
stop,22,50,TRUE,FALSE,FALSE
stop,20,0,TRUE,FALSE,TRUE
";

fn release() -> Folder {
    Folder::new().with("release.st", RELEASE).with("stop.csv", STOP)
}

fn program(variables: &str, body: &str, suite: &str) -> Folder {
    Folder::new()
        .with("p.st", format!("FUNCTION_BLOCK P {variables}\n{body}\nEND_FUNCTION_BLOCK"))
        .with("s.csv", suite)
}

fn first(folder: &Folder, flags: &str, code: i32) -> Value {
    folder.json(&format!("explain p.st s.csv --cycle 100ms {flags}"), code)["explanations"][0].take()
}

/// The name and scan of each input that a chain rests on.
fn inputs(explanation: &Value) -> Vec<String> {
    let links = explanation["chain"].as_array().unwrap().iter().filter(|link| link["kind"] == "input");
    let mut inputs: Vec<_> =
        links.map(|it| format!("{}@{}", it["name"].as_str().unwrap(), it["scan"])).collect();
    inputs.sort();
    inputs
}

#[test]
fn a_failed_check_is_explained_in_one_sentence_and_as_a_chain() {
    let run = release().run("explain release.st stop.csv --cycle 100ms", 1);
    let expected = "FAILED stop, step 2: Release should be TRUE\n\
        Release is FALSE in scan 41 because timer Standstill has run 1.9 s of 2 s, since Speed fell to 0 in scan 22.\n";
    assert!(run.stdout.starts_with(expected), "{}", run.stdout);
    assert!(run.stdout.contains("Door, line 5  | Standstill.Q is FALSE"), "{}", run.stdout);

    let document = release().json("explain release.st stop.csv --cycle 100ms --test stop", 1);
    let explanation = &document["explanations"][0];
    assert_eq!(document["verdict"], "failed");
    assert_eq!([&explanation["step"], &explanation["scan"]], [2, 41]);
    assert_eq!(explanation["chain"][0]["element"]["line"], 6);
    assert_eq!(inputs(explanation), ["Speed@22"]);
}

#[test]
fn any_variable_is_explained_at_any_scan() {
    let document = release()
        .json("explain release.st stop.csv --cycle 100ms --test stop --variable standstill.et --scan 30", 1);
    assert_eq!(document["explanations"][0]["chain"][0]["value"], "T#800ms");
    let passing = release().json("explain release.st stop.csv --cycle 100ms --test moving", 0);
    assert_eq!(passing["explanations"][0]["summary"], "Release is FALSE in scan 0 because Speed is 50.");
}

#[test]
fn only_inputs_that_decide_are_causes() {
    let declared = "VAR_INPUT a, b, c : BOOL; m, n : INT; END_VAR VAR_OUTPUT x : BOOL; y : INT; END_VAR";
    let suite = "a,b,c,m,n\nTRUE,FALSE,FALSE,0,7\nTRUE,TRUE,FALSE,3,7\nFALSE,FALSE,TRUE,3,7\n";
    let folder = program(declared, "x := (a AND b) OR c; y := SEL(c, m * n, n);", suite);
    let cases = [
        ("--test 1 --variable x", vec!["b@0", "c@0"]),
        ("--test 2 --variable x", vec!["a@0", "b@0"]),
        ("--test 3 --variable x", vec!["c@0"]),
        ("--test 1 --variable y", vec!["c@0", "m@0"]),
        ("--test 3 --variable y", vec!["c@0", "n@0"]),
    ];
    for (flags, expected) in cases {
        assert_eq!(inputs(&first(&folder, flags, 0)), expected, "{flags}");
    }
}

#[test]
fn a_write_that_did_not_run_counts_only_if_it_would_have_changed_the_value() {
    let declared = "VAR_INPUT up, down : BOOL; END_VAR VAR_OUTPUT x : BOOL; END_VAR";
    let suite = "test-id,hold-scans,up,down\nt,3,FALSE,FALSE\nt,1,TRUE,FALSE\nt,50,FALSE,FALSE\n";
    let folder = program(declared, "IF up THEN x := TRUE; END_IF;\nIF down THEN x := FALSE; END_IF;", suite);
    assert_eq!(inputs(&first(&folder, "--step 1", 0)), ["up@2"]);
    assert_eq!(inputs(&first(&folder, "--step 3", 0)), ["down@53", "up@3"]);
}

#[test]
fn a_latch_leads_straight_back_to_the_scan_that_set_it() {
    let declared =
        "VAR_INPUT trip, clear : BOOL; END_VAR VAR_OUTPUT x : BOOL; END_VAR VAR latch : RS; END_VAR";
    let suite = "test-id,hold-scans,trip,clear\nt,5,FALSE,FALSE\nt,1,TRUE,FALSE\nt,1000000000,FALSE,FALSE\n";
    let explanation =
        first(&program(declared, "latch(S := trip, R1 := clear); x := latch.Q1;", suite), "", 0);
    assert_eq!(inputs(&explanation), ["clear@1000000005", "clear@5", "trip@5"]);
    assert_eq!(explanation["chain"][0]["since"], 5);
}

#[test]
fn a_timers_preset_has_the_causes_of_what_is_wired_to_it() {
    let declared = "VAR_INPUT go : BOOL; delay : TIME; END_VAR VAR t : TON; END_VAR";
    let folder = program(declared, "t(IN := go, PT := delay);", "hold-scans,go,delay\n3,TRUE,T#1s\n");
    assert_eq!(inputs(&first(&folder, "--variable t.PT", 0)), ["delay@2"]);
}

#[test]
fn values_within_a_long_hold_are_exact() {
    let declared = "VAR_INPUT go : BOOL; END_VAR VAR_OUTPUT n, half : DINT; name : STRING; END_VAR";
    let suite = "test-id,hold-scans,go\nt,3000,TRUE\n";
    let counting = program(declared, "IF go THEN n := n + 3; END_IF;", suite);
    assert_eq!(first(&counting, "--variable n --scan 1999", 0)["chain"][0]["value"], "6000");
    // A quotient follows no line, so these scans cannot be skipped.
    let dividing = program(declared, "n := n + 1; half := n / 500; name := DINT_TO_STRING(half);", suite);
    let link = &first(&dividing, "--variable name --scan 1700", 0)["chain"][0];
    assert_eq!([&link["value"], &link["since"]], [&json!("'3'"), &json!(1499)]);
}

#[test]
fn a_run_time_error_is_explained() {
    let declared = "VAR_INPUT a, b : INT; END_VAR VAR_OUTPUT x : INT; END_VAR";
    let folder = program(declared, "x := a / b;", "test-id,hold-scans,a,b,expect:x\nt,2,6,3,2\nt,1,6,0,0\n");
    let summary = "Scan 2 ends in a run-time error (division by zero) because b fell to 0 in scan 2.";
    assert_eq!(first(&folder, "", 1)["summary"], summary);
    assert!(
        folder.run("explain p.st s.csv --variable x --step 2", 2).stderr.contains("ends test `t` in scan 2")
    );

    let endless = program(declared, "WHILE a > 0 DO x := 1; END_WHILE;", "a,b\n1,0\n");
    assert_eq!(inputs(&first(&endless, "", 1)), ["a@0"]);
}

#[test]
fn a_broken_property_fails_the_test_and_its_variables_are_explained() {
    let model = "[properties]\nNeverLocked = \"NOT Locked\"\n";
    let folder = release().with("m.toml", model).with("s.csv", "Speed,Wanted,Locked\n0,TRUE,TRUE\n");
    let document = folder.json("explain release.st s.csv --model m.toml", 1);
    let explanation = &document["explanations"][0];
    assert_eq!(
        [&document["verdict"], &explanation["property"], &explanation["variable"]],
        ["failed", "NeverLocked", "Locked"]
    );
}

#[test]
fn with_a_log_the_simulator_is_explained_where_the_rig_parts_from_it() {
    let suite = "test-id,hold-scans,a,expect:x\nt,5,FALSE,FALSE\nt,5,TRUE,TRUE\n";
    let stuck: String = (0..=10).map(|scan| format!("{},{},0\n", scan * 100, u8::from(scan >= 5))).collect();
    let folder = program("VAR_INPUT a : BOOL; END_VAR VAR_OUTPUT x : BOOL; END_VAR", "x := a;", suite)
        .with("rig.csv", format!("timestamp,a,x\n{stuck}"));
    let explanation = first(&folder, "--log rig.csv", 1);
    assert_eq!(explanation["expected"], "FALSE");
    assert_eq!(explanation["summary"], "x is TRUE in scan 9 because a became TRUE in scan 5.");
}

#[test]
fn what_holds_in_two_scans_for_the_same_causes_is_said_once() {
    let declared = "VAR_INPUT a, b : BOOL; END_VAR VAR_OUTPUT x : BOOL; END_VAR VAR both : BOOL; END_VAR";
    let folder = program(declared, "both := a OR b;\nx := x OR both;", "hold-scans,a,b\n9,FALSE,FALSE\n");
    let text = folder.run("explain p.st s.csv --cycle 100ms", 0).stdout;
    assert!(text.contains("because a has been FALSE and b has been FALSE from the start."), "{text}");
    assert_eq!(text.matches("input a is FALSE").count(), 1, "{text}");
    assert!(text.contains("both is FALSE, as above"), "{text}");
}

#[test]
fn what_cannot_be_explained_is_refused_with_a_way_out() {
    let folder = release().with("pass.csv", "Speed,expect:Release\n1,FALSE\n2,FALSE\n");
    let cases = [
        ("stop.csv --test stpo", "did you mean `stop`?"),
        ("stop.csv --variable Relaese", "did you mean `Release`?"),
        ("stop.csv --variable Standstill", "such as `Timer.Q`"),
        ("stop.csv --step 3", "its steps are 1 to 2"),
        ("stop.csv --scan 42", "its scans are 0 to 41"),
        ("stop.csv --html stop.csv", "one of this command's inputs"),
        ("stop.csv -o release.st", "one of this command's inputs"),
        ("stop.csv -o why --html why", "two results would be written"),
        ("pass.csv", "name one with `--test`: 1, 2"),
    ];
    for (flags, hint) in cases {
        let run = folder.run(&format!("explain release.st {flags}"), 2);
        assert!(run.stderr.contains(hint), "{flags}: {}", run.stderr);
    }
}
