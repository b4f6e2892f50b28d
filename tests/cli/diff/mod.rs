//! `plctest diff`. Each difference is worked out by hand from the two texts.

mod proofs;
mod samples;

use serde_json::{Value, json};

use crate::support::{Folder, rows};

fn block(interface: &str, body: &str) -> String {
    format!("FUNCTION_BLOCK Main\n{interface}\n{body}\nEND_FUNCTION_BLOCK\n")
}

fn versions(old: impl AsRef<[u8]>, new: impl AsRef<[u8]>) -> Folder {
    Folder::new().with("old.st", old).with("new.st", new)
}

#[track_caller]
fn compare(interface: &str, bodies: [&str; 2], exit_code: i32) -> Value {
    versions(block(interface, bodies[0]), block(interface, bodies[1]))
        .json("diff old.st new.st --cycle 100ms", exit_code)
}

const TIMED: &str =
    "VAR_INPUT Go, Stop : BOOL; END_VAR VAR_OUTPUT Run, Lamp : BOOL; END_VAR VAR Delay : TON; END_VAR";

fn timed(preset: &str) -> String {
    format!("Lamp := Stop;\nIF NOT Stop THEN\nDelay(IN := Go, PT := {preset});\nEND_IF;\nRun := Delay.Q;")
}

#[test]
fn a_longer_delay_shows_in_the_scan_in_which_the_old_one_ends() {
    let found = compare(TIMED, [&timed("T#30m"), &timed("T#31m")], 1);
    let inputs = json!([{ "name": "Go", "value": "TRUE" }, { "name": "Stop", "value": "FALSE" }]);
    assert_eq!(found["difference"]["steps"], json!([{ "hold_scans": 18_001, "inputs": inputs }]));
    assert_eq!(found["difference"]["outputs"], json!([{ "name": "Run", "old": "TRUE", "new": "FALSE" }]));
    assert_eq!(found["changes"].as_array().unwrap().len(), 1);
    assert_eq!(found["changes"][0]["new"]["element"]["line"], 5);
    assert_eq!(found["reachable_outputs"], json!(["Run"]));
}

#[test]
fn the_written_suite_passes_on_the_old_version_and_points_at_the_edit_in_the_new() {
    let folder = versions(block(TIMED, &timed("T#1s")), block(TIMED, &timed("T#2s")));
    folder.run("diff old.st new.st --cycle 100ms -o aimed.csv", 1);
    let suite = rows(&folder.read("aimed.csv"));
    assert_eq!(
        [&suite[0]["test-id"], &suite[0]["hold-scans"], &suite[0]["expect:Run"]],
        ["difference", "11", "TRUE"]
    );
    assert!(suite.iter().any(|row| row["test-id"] != "difference"));
    folder.run("run old.st aimed.csv --cycle 100ms", 0);
    folder.run("run new.st aimed.csv --cycle 100ms", 1);
    let ranked = folder.run("localize new.st aimed.csv --cycle 100ms --json", 1).stdout;
    assert_eq!(serde_json::from_str::<Value>(&ranked).unwrap()["ranking"][0]["line"], 5);
}

#[test]
fn only_the_tests_that_run_an_edit_are_picked() {
    let suite = "test-id,hold-scans,Go,Stop,expect:Run,note:why\n\
        stopped,20,TRUE,TRUE,FALSE,a\nshort,3,TRUE,FALSE,FALSE,b\nlong,15,TRUE,FALSE,TRUE,c\n";
    let folder =
        versions(block(TIMED, &timed("T#1s")), block(TIMED, &timed("T#2s"))).with("suite.csv", suite);
    let found = folder.json("diff old.st new.st --cycle 100ms --suite suite.csv --picked picked.csv", 1);
    assert_eq!(
        [&found["picked"]["reaching"], &found["picked"]["differing"]],
        [&json!(["short", "long"]), &json!(["long"])]
    );
    assert_eq!(folder.read("picked.csv"), suite.replace("stopped,20,TRUE,TRUE,FALSE,a\n", ""));
    assert!(
        folder.run("diff old.st new.st --suite suite.csv --picked suite.csv", 2).stderr.contains("inputs")
    );
}

#[test]
fn a_diagram_is_proved_equal_to_its_rewrite_in_text() {
    let rewrite = "FUNCTION_BLOCK AtStandstill
        VAR_INPUT Speed : INT; END_VAR VAR_OUTPUT AtRest : BOOL; END_VAR VAR Wait : TON; END_VAR
        Wait(IN := NOT (Speed >= 4), PT := T#2s); AtRest := Wait.Q;
        END_FUNCTION_BLOCK";
    let folder = Folder::new()
        .with("door.xml", include_str!("../../../plc-samples/door.xml"))
        .with("same.st", rewrite)
        .with("slip.st", rewrite.replace(">= 4", "> 4"));
    let same = folder.run("diff door.xml same.st --old-pou StandstillDetector", 0);
    assert!(same.stderr.contains("Proved equal, for any number of scans"), "{}", same.stderr);
    assert!(same.stdout.contains("- a body in FBD\n    + a body in ST"), "{}", same.stdout);
    let slip = folder.json("diff door.xml slip.st --old-pou StandstillDetector", 1);
    assert_eq!(slip["difference"]["steps"][0]["inputs"], json!([{ "name": "Speed", "value": "4" }]));
}

#[test]
fn a_difference_beyond_the_search_is_worded_as_a_bound() {
    let interface =
        "VAR_INPUT Go : BOOL; END_VAR VAR_OUTPUT Full : BOOL; END_VAR VAR Edges : CTU_DINT; END_VAR";
    let [old, new] = ["900000", "900001"]
        .map(|limit| block(interface, &format!("Edges(CU := Go, PV := {limit}); Full := Edges.Q;")));
    let shown = versions(old, new).run("diff old.st new.st", 0).stderr;
    assert!(shown.contains("No difference found, which is no proof") && !shown.contains("Proved"), "{shown}");
}

#[test]
fn one_value_of_a_wide_range_is_found() {
    let interface = "VAR_INPUT A : DINT; R : REAL; END_VAR VAR_OUTPUT Q : BOOL; END_VAR";
    let found = compare(interface, ["Q := FALSE;", "Q := (A XOR 16#5A5A) - 7 = 1234567;"], 1);
    assert_eq!(found["difference"]["steps"][0]["inputs"][0]["value"], (1_234_574 ^ 0x5A5A).to_string());
    // A REAL with no stated range is not kept to the plausible values of its model.
    compare(interface, ["Q := R > 0.0;", "Q := R > 0.0 AND R * R < 1.0E30;"], 1);
}

#[test]
fn a_run_time_error_in_either_version_alone_is_a_difference() {
    let interface = "VAR_INPUT A, B : INT; END_VAR VAR_OUTPUT Q : INT; END_VAR";
    let (bare, guarded) =
        ("Q := 100 / (A - B - 77);", "Q := 0; IF A - B <> 77 THEN Q := 100 / (A - B - 77); END_IF;");
    assert_eq!(compare(interface, [bare, guarded], 1)["difference"]["error"]["version"], "old");
    assert_eq!(compare(interface, [guarded, bare], 1)["difference"]["error"]["version"], "new");
    assert_eq!(compare(interface, [bare, "Q := 100 / (A - 77 - B);"], 0)["difference"], Value::Null);
}

#[test]
fn interfaces_that_do_not_match_are_compared_on_what_they_share() {
    let old = block(
        "VAR_INPUT Speed : INT; Gone : BOOL; END_VAR VAR_OUTPUT Fast : INT; Old : BOOL; END_VAR",
        "Fast := Speed / 2; Old := Gone;",
    );
    let new = block(
        "VAR_INPUT Bypass : BOOL; speed : DINT; END_VAR VAR_OUTPUT Fast : DINT; END_VAR",
        "Fast := speed / 2; IF Bypass THEN Fast := 0; END_IF;",
    );
    let folder = versions(old, new)
        .with("new.toml", "[parameters.Bypass]\nbase = false\n[program]\nremove-outputs = []");
    let run = folder.run("diff old.st new.st --model new.toml", 0);
    assert!(run.stderr.contains("Proved equal on the inputs and outputs that they share"), "{}", run.stderr);
    let listed = "Interface\n  added input Bypass : BOOL; it keeps its initial value\n  changed input speed : INT to DINT\n  \
        removed input Gone : BOOL; it keeps its initial value\n  changed output Fast : INT to DINT\n  \
        removed output Old : BOOL; it is not compared\n";
    assert!(run.stdout.starts_with(listed), "{}", run.stdout);
}

#[test]
fn members_of_an_enumeration_are_matched_by_name() {
    let with = |members: &str, body: &str| {
        format!("TYPE Mode : ({members}); END_TYPE\n")
            + &block("VAR_INPUT M : Mode; END_VAR VAR_OUTPUT N : Mode; END_VAR", body)
    };
    let body = "N := M; IF M = Line THEN N := Off; END_IF;";
    let same =
        versions(with("Off, Line", body), with("Off, Shunt, Line", body)).json("diff old.st new.st", 0);
    assert_eq!(same["verdict"], "proved-equal");
    let other = versions(with("Off, Line", body), with("Off, Shunt, Line", &body.replace("Off", "Shunt")));
    assert_eq!(
        other.json("diff old.st new.st", 1)["difference"]["outputs"],
        json!([{ "name": "N", "old": "Off", "new": "Shunt" }])
    );
}

#[test]
fn the_verdict_keeps_to_the_model() {
    let interface = "VAR_INPUT Speed : INT; Open : BOOL; END_VAR VAR_OUTPUT Q : BOOL; END_VAR";
    let folder = versions(block(interface, "Q := Open;"), block(interface, "Q := Open AND Speed < 5;"))
        .with("rule.toml", "constraints = [\"Open => Speed = 0\"]")
        .with(
            "assumed.toml",
            "[assumptions]\nslow = \"Open => PREVIOUS(Speed) = 0 AND Speed <= PREVIOUS(Speed)\"",
        );
    folder.run("diff old.st new.st", 1);
    assert_eq!(folder.json("diff old.st new.st --model rule.toml", 0)["within"], json!(["1 constraint"]));
    assert_eq!(folder.json("diff old.st new.st --model assumed.toml", 0)["verdict"], "proved-equal");
}

#[test]
fn a_changed_constant_is_followed_to_where_it_is_used() {
    let with = |limit: u32| {
        let interface = format!(
            "VAR_INPUT A : INT; END_VAR VAR_OUTPUT P, Q : BOOL; END_VAR VAR CONSTANT Most : INT := {limit}; END_VAR"
        );
        block(&interface, "P := A > 0;\nQ := A > Most;")
    };
    let found = versions(with(80), with(90)).json("diff old.st new.st", 1);
    assert_eq!(found["changes"][0]["new"]["text"], "VAR CONSTANT Most : INT := 90");
    assert_eq!(found["reachable_outputs"], json!(["Q"]));
}

#[test]
fn a_box_that_moves_past_one_that_it_feeds_is_a_change() {
    let door = include_str!("../../../plc-samples/door.xml");
    let moved = door
        .replacen("<position x=\"310\" y=\"100\"/>", "<position x=\"310\" y=\"101\"/>", 1)
        .replacen("<position x=\"310\" y=\"100\"/>", "<position x=\"310\" y=\"9000\"/>", 1);
    let found = Folder::new().with("old.xml", door).with("new.xml", moved).json("diff old.xml new.xml", 1);
    assert_eq!(found["changes"][0]["kind"], "reordered");
    assert!(found["changes"][0]["new"]["text"].as_str().unwrap().ends_with("runs before output Standstill"));
}

#[test]
fn bad_input_is_refused_and_a_limit_is_no_verdict() {
    let with = |output: &str| {
        block(
            &format!("VAR_INPUT A : BOOL; END_VAR VAR_OUTPUT {output} : BOOL; END_VAR"),
            &format!("{output} := A;"),
        )
    };
    let folder = versions(with("P"), with("Q")).with("broken.st", with("P").replace(":= A", ":= B"));
    assert!(folder.run("diff old.st new.st", 2).stderr.contains("share no output"));
    assert!(folder.run("diff broken.st old.st", 2).stderr.contains("broken.st:3"));
    assert!(folder.run("diff cab.txt old.st", 2).stderr.contains("is a model"));
    let stopped = folder.run("diff old.st old.st --time-limit 0s --json", 3).stdout;
    assert!(!stopped.contains("no-difference-found"), "{stopped}");
}
