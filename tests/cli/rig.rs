//! The model's `[rig]`: what `generate` keeps within, and the checks that `export` moves, drops and chains.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::export::folder;
use crate::support::Folder;

const EXPORT: &str = "export gate.st gate.csv --cycle 100ms --model rig.toml --format csv";

/// `Held` is set by `Set` and cleared by `Clear`. Nothing clears `Count`.
pub const LATCH: &str = "FUNCTION_BLOCK Gate
VAR_INPUT Set, Clear : BOOL; END_VAR VAR_OUTPUT Held : BOOL; Count : INT; END_VAR
Held := (Held OR Set) AND NOT Clear;
IF Set THEN Count := Count + 1; END_IF;
END_FUNCTION_BLOCK";
pub const RESET: &str = "[[rig.reset]]\nhold = '200ms'\nset = { Clear = true }\n";

fn rig(keys: &str) -> Folder {
    folder().with("rig.toml", format!("[rig]\n{keys}\n"))
}

fn listed(list: &Value, fields: &[&str]) -> Value {
    let row = |entry: &Value| fields.iter().map(|&field| entry[field].clone()).collect_vec();
    json!(list.as_array().unwrap().iter().map(row).collect_vec())
}

#[test]
fn generate_keeps_within_the_rig() {
    let folder = rig("drive = ['req']\nobserve = ['Open', 'Status.1']\nmin-hold = '250ms'");
    folder.run("generate gate.st --cycle 100ms --model rig.toml -o gate.csv", 0);
    let text = folder.read("gate.csv");
    assert!(text.starts_with("test-id,hold-scans,Req,expect:Open,expect:Status.1\n"), "{text}");
    assert!(crate::support::rows(&text).iter().all(|row| row["hold-scans"].parse::<u32>().unwrap() >= 3));
    assert_eq!(folder.json(&format!("{EXPORT} --no-score"), 0)["lengthened_steps"], 0);
}

#[test]
fn what_the_rig_cannot_drive_is_refused_and_so_is_a_misspelt_name() {
    assert!(rig("drive = ['Req']").run(EXPORT, 2).stderr.contains("the rig cannot drive `Speed`"));
    assert!(rig("observe = ['Opn']").run(EXPORT, 2).stderr.contains("the program has no `Opn`"));
    assert!(rig("settle = '20'").run(EXPORT, 2).stderr.contains("is not a length of time"));
}

#[test]
fn what_it_cannot_observe_is_dropped_and_costs_mutants() {
    let document = rig("observe = ['Open', 'Status']").json(EXPORT, 0);
    assert_eq!(
        listed(&document["dropped"], &["test", "step", "variable", "reason"]),
        json!([
            ["opens", 1, "Level", "not-observed"],
            ["opens", 3, "Level", "not-observed"],
            ["moving", 1, "Level", "not-observed"]
        ])
    );
    let score = &document["mutation"];
    let [before, after, lost] = ["killed_by_suite", "killed", "lost"].map(|it| score[it].as_u64().unwrap());
    assert!(lost > 0 && after == before - lost, "{score}");
    assert_eq!(rig("").json(EXPORT, 0)["mutation"]["killed"], before);
}

/// `Open` rises in scan 5, so the first check must be in scan 3 or before, and the second in 6 or after.
#[test]
fn checks_move_clear_of_a_timer_edge_unless_the_export_is_exact() {
    let folder = rig("").with("gate.csv", "test-id,hold-scans,Req,Speed,expect:Open\na,5,1,0,0\na,1,1,0,1\n");
    let document = folder.json(&format!("{EXPORT} --no-score"), 0);
    assert_eq!(listed(&document["moved"], &["scan", "to_scan"]), json!([[4, 3], [5, 6]]));
    assert!(document["files"][0]["content"].as_str().unwrap().ends_with("\n0.4,1,0,1,a\n0.7,1,0,,a\n"));
    let exact = folder.run(&format!("{EXPORT} --no-score --exact"), 0).stdout;
    assert!(exact.ends_with("\n0.5,1,0,1,a\n0.6,1,0,,a\n"), "{exact}");
}

/// Standstill begins in scan 20. No timing clears all checks of `tight`, but `plain` only needs other holds.
#[test]
fn a_test_that_cannot_be_cleared_does_not_cost_the_next_its_checks() {
    let suite = "test-id,hold-scans,Speed,DriverRelease,OpenButton,expect:Released,expect:OpenDoor
        tight,19,3,1,1,0,0\ntight,1,3,1,0,0,0\ntight,1,3,1,1,1,1\nplain,20,3,1,0,0,0\nplain,1,3,1,0,1,0\n";
    let folder =
        Folder::new().with("door.xml", include_str!("../../plc-samples/door.xml")).with("s.csv", suite);
    let document = folder.json("export door.xml s.csv --format csv --no-score -o out", 0);
    assert_eq!(listed(&document["dropped"], &["test"]), json!([["tight"]]));
}

#[test]
fn a_check_that_no_timing_saves_is_dropped_and_a_failing_one_is_kept() {
    let header = "test-id,hold-scans,Req,Speed,expect:Open,expect:Delay.ET";
    let folder = rig("").with("gate.csv", format!("{header}\na,3,1,0,1,T#200ms\n"));
    let document = folder.json(&format!("{EXPORT} --no-score"), 0);
    assert_eq!(listed(&document["dropped"], &["variable", "reason"]), json!([["Delay.ET", "timer-edge"]]));
    assert!(document["files"][0]["content"].as_str().unwrap().contains("\n0,1,0,1,a\n"));
    assert!(document["diagnostics"].to_string().contains("the program fails 1 test"));
}

#[test]
fn a_chain_has_the_reset_between_its_tests_and_names_what_survives() {
    let suite = "test-id,Set,Clear,expect:Held,expect:Count\na,1,0,1,1\nb,0,0,0,0\n";
    let folder = rig(RESET).with("gate.st", LATCH).with("gate.csv", suite);
    let document = folder.json(&format!("{EXPORT} --chain --no-score"), 0);
    assert_eq!(
        document["files"][0]["content"],
        "time_s,Set,Clear,expect:Held,expect:Count,test-id\n0,1,0,1,1,a\n0.1,0,1,,,\n0.3,0,0,0,,b\n0.4,0,0,,,b\n"
    );
    assert_eq!(listed(&document["surviving_state"], &["variable", "test"]), json!([["Count", "b"]]));
    assert_eq!(listed(&document["dropped"], &["variable", "reason"]), json!([["Count", "surviving-state"]]));
    let shown = folder.with("rig.toml", "[rig]").run(&format!("{EXPORT} --chain"), 2).stderr;
    assert!(shown.contains("test `b` needs a cold start"), "{shown}");
}
