//! `--check`.

use super::*;

/// No test of the suite divides by zero, since 12,345 is no boundary.
const SHARE: &str = "FUNCTION Share : DINT VAR_INPUT cars : INT; END_VAR
    Share := 100 / (INT_TO_DINT(cars) * 3 - 37035); END_FUNCTION";

#[test]
fn findings_are_in_the_summary_the_junit_the_page_and_the_exit_status() {
    let folder =
        folder(&[("horn.st", &block("Horn", "a OR b OR c")), ("stuck.st", &block("Stuck", "a AND NOT a"))]);
    folder.run("batch in -o out", 0);
    let batch = folder.json("batch in -o out --check", 1);
    assert_eq!(statuses(&batch), ["horn.st Horn ok", "stuck.st Stuck finding"]);
    assert_eq!(batch["programs"][0]["findings"], 0);
    let alone = folder.json("check in/stuck.st", 1);
    let (listed, expected) = (&batch["programs"][1]["first_findings"][0], &alone["findings"][0]);
    assert_eq!([&listed["code"], &listed["text"]], [&expected["kind"], &expected["message"]]);
    let kind = expected["kind"].as_str().unwrap();
    assert!(folder.read("out/junit.xml").contains(&format!("{kind}: stuck.st:1:")));
    assert!(folder.read("out/programs/stuck/Stuck.html").contains(expected["id"].as_str().unwrap()));
    crate::schema::check(
        "check",
        &serde_json::from_str(&folder.read("out/programs/stuck/Stuck.check.json")).unwrap(),
    );
}

#[test]
fn a_failed_test_hides_no_finding_and_its_witness_replays() {
    let folder = folder(&[("share.st", SHARE), ("share.csv", "cars,expect:Share\n0,7\n")]);
    assert_eq!(folder.json("batch in -o out --check", 1)["programs"][0]["message"]["code"], "failed-test");
    assert!(folder.read("out/junit.xml").contains("division-by-zero: share.st:2:"));
    assert!(
        rows(&folder.read("out/programs/share/Share.check.csv")).iter().any(|row| row["cars"] == "12345")
    );
    folder.run("run in/share.st out/programs/share/Share.check.csv", 1);
}

#[test]
fn what_cannot_be_checked_does_not_pass() {
    let folder = folder(&[("a.st", &block("A", "Vendor(a, b)"))]);
    assert_eq!(statuses(&folder.json("batch in -o out --check", 2)), ["a.st A bad-input"]);
}

#[test]
fn the_part_of_a_long_array_that_a_suite_leaves_out_is_checked() {
    let text = "FUNCTION Last : INT VAR_INPUT cars : ARRAY[1..20] OF BOOL; END_VAR
                Last := BOOL_TO_INT(cars[1]) / (1 - BOOL_TO_INT(cars[18])); END_FUNCTION";
    let folder = folder(&[("last.st", text)]);
    let batch = folder.json("batch in -o out --check", 1);
    assert_eq!(batch["programs"][0]["first_findings"][0]["code"], "division-by-zero");
}
