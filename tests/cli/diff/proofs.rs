//! Versions that differ, but would be proved equal if the proof left something out.

use serde_json::json;

use super::{block, compare, versions};

const PLAIN: &str = "VAR_INPUT A, B : BOOL; END_VAR VAR_OUTPUT P, Q : BOOL; END_VAR";

fn reading(ty: &str) -> String {
    format!("VAR_INPUT X : {ty}; B : BOOL; END_VAR VAR_OUTPUT Q : BOOL; END_VAR")
}

#[test]
fn every_element_of_a_long_array_is_driven() {
    compare(&reading("ARRAY[1..40] OF BOOL"), ["Q := X[7];", "Q := X[8];"], 1);
}

#[test]
fn what_no_test_drives_or_reads_leaves_no_proof() {
    let long_output = "VAR_INPUT B : BOOL; END_VAR VAR_OUTPUT Q : ARRAY[1..1001] OF BOOL; END_VAR";
    let cases = [
        (
            reading("ARRAY[1..4000] OF BOOL"),
            ["Q := X[SEL(B, 7, 8)];", "Q := X[SEL(B, 8, 7)];"],
            "parts of `X`",
        ),
        (reading("TON"), ["Q := X.Q AND B;", "Q := FALSE;"], "parts of `X`"),
        (long_output.to_owned(), ["Q[1001] := B;", "Q[1001] := NOT B;"], "not recorded"),
    ];
    for (interface, bodies, words) in cases {
        let found = compare(&interface, bodies, 0);
        assert_eq!(found["verdict"], "no-difference-found");
        assert!(found["bound"]["text"].as_str().unwrap().contains(words), "{found:#}");
    }
}

#[test]
fn the_limits_of_a_rig_hide_no_difference() {
    let folder = versions(block(PLAIN, "P := A; Q := A OR B;"), block(PLAIN, "P := A; Q := A;"));
    let folder = folder.with("m.toml", "[rig]\ndrive = ['A']\nobserve = ['P']");
    folder.run("diff old.st new.st --model m.toml", 1);
}

#[test]
fn a_proof_must_hold_if_another_program_writes_a_global() {
    let with = |body: &str| {
        let interface = format!("VAR_EXTERNAL Asked : BOOL; END_VAR {PLAIN}");
        block(&interface, &format!("{body} Asked := FALSE;")) + "VAR_GLOBAL Asked : BOOL; END_VAR"
    };
    let verdict =
        |new| versions(with("Q := A OR Asked;"), with(new)).json("diff old.st new.st", 0)["verdict"].clone();
    assert_eq!([verdict("Q := Asked OR A;"), verdict("Q := A;")], ["proved-equal", "no-difference-found"]);
    let folder =
        versions(with("Q := A OR Asked;"), with("Q := A;")).with("m.toml", "program.add-inputs = ['Asked']");
    folder.run("diff old.st new.st --model m.toml", 1);
}

#[test]
fn an_edit_in_a_method_that_only_others_call_leaves_no_proof() {
    let with = |value| block(PLAIN, &format!("METHOD Stop Q := {value}; END_METHOD\nP := A;"));
    let found = versions(with("FALSE"), with("TRUE")).json("diff old.st new.st", 0);
    assert_eq!(found["bound"]["text"], "every test, but with no call of `Stop`");
    let called = |value| with(value).replace("P := A;", "P := A; Stop();");
    assert_eq!(
        versions(called("B"), called("B AND B")).json("diff old.st new.st", 0)["verdict"],
        "proved-equal"
    );
}

#[test]
fn another_task_interval_leaves_no_proof() {
    let door = include_str!("../../../plc-samples/door.xml");
    let folder =
        versions("", "").with("a.xml", door).with("b.xml", door.replace("\"T#100ms\"", "\"T#900ms\""));
    assert_eq!(folder.json("diff a.xml b.xml", 0)["verdict"], "no-difference-found");
    assert_eq!(folder.json("diff a.xml b.xml --cycle 100ms", 0)["verdict"], "proved-equal");
}

#[test]
fn assumptions_that_contradict_each_other_prove_nothing() {
    let folder = versions(block(PLAIN, "Q := A;"), block(PLAIN, "Q := NOT A;"));
    let folder = folder.with("m.toml", "[assumptions]\non = 'A'\noff = 'NOT A'");
    assert!(folder.run("diff old.st new.st --model m.toml", 2).stderr.contains("contradict each other"));
}

#[test]
fn an_input_whose_types_share_no_value_is_left_alone() {
    let folder =
        versions(block(&reading("(Off, On)"), "Q := B;"), block(&reading("(Aus, Ein)"), "Q := NOT B;"));
    assert_eq!(folder.json("diff old.st new.st", 1)["interface"][0]["compared"], false);
}

#[test]
fn a_difference_that_only_the_given_suite_shows_counts() {
    let [old, new] = ["Q := LEN(X) > 20;", "Q := FALSE;"].map(|body| block(&reading("STRING"), body));
    let suite = "test-id,X,B,note:status\nlong,'this is more than twenty long',TRUE,reviewed\n";
    let found = versions(old, new).with("s.csv", suite).json("diff old.st new.st --suite s.csv", 1);
    assert_eq!(found["difference"]["outputs"], json!([{ "name": "Q", "old": "TRUE", "new": "FALSE" }]));
}
