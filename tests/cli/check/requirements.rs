//! Assumptions and properties, in `run` and in `check`.

use itertools::Itertools;
use serde_json::Value;

use super::block;
use crate::support::{Folder, rows};

const PORTS: &str = "VAR_INPUT a, b, want : BOOL; n : INT; (* 0..9 *) END_VAR VAR_OUTPUT y : BOOL; END_VAR";

fn folder(body: &str, model: &str) -> Folder {
    let program = block(&format!("{PORTS} VAR t : TON; count : DINT; END_VAR"), body);
    Folder::new().with("p.st", program).with("m.toml", format!("program.cycle = '100ms'\n{model}"))
}

fn verdict(body: &str, model: &str, code: i32) -> Value {
    folder(body, model).json("check p.st --model m.toml", code)["properties"][0].clone()
}

/// Each text has a digit for each scan. `want` is what `word` must be, worked out by hand.
#[track_caller]
fn check_word(word: &str, [a, b, want]: [&str; 3]) {
    let scans = itertools::izip!(a.chars(), b.chars(), want.chars())
        .map(|(a, b, want)| format!("1,{a},{b},{want}\n"));
    let folder = folder("y := a;", &format!("properties.p = 'want = {word}'"));
    folder
        .with("s.csv", format!("test-id,a,b,want\n{}", scans.format("")))
        .run("run p.st s.csv --model m.toml", 0);
}

#[test]
fn each_word_for_time_means_what_the_manual_says() {
    let (a, none) = ("1011110001", "0000000000");
    check_word("PREVIOUS(a)", [a, none, "0101111000"]);
    check_word("RISES(a)", [a, none, "1010000001"]);
    check_word("FALLS(a)", [a, none, "0100001000"]);
    check_word("HELD(a, T#200ms)", [a, none, "0000110000"]);
    check_word("HELD(a, T#0s)", [a, none, a]);
    check_word("RECENTLY(a, T#200ms)", ["0010000100", none, "0011100111"]);
    check_word("SINCE(a, b)", [a, "0001000100", "0001110100"]);
    check_word("WITHIN(b, T#200ms, a)", ["1000100000", "0010000000", "1111110111"]);
    check_word("WITHIN(b, T#150ms, a)", ["1000100000", "0010010000", "1101111111"]);
    check_word("(a IMPLIES b)", ["0011", "0101", "1101"]);
    check_word("(IF a THEN b ELSE NOT b)", ["0011", "0101", "1001"]);
}

#[test]
fn run_judges_the_scans_within_a_long_hold() {
    let pulse = "t(IN := a, PT := T#1h); y := t.ET >= T#30m AND t.ET < T#30m100ms;";
    let folder =
        folder(pulse, "properties.quiet = 'NOT y'").with("s.csv", "hold-scans,a,expect:y\n50000,1,0\n");
    let test = &folder.json("run p.st s.csv --model m.toml --junit j.xml", 1)["tests"][0];
    assert_eq!((&test["failed_cells"], &test["broken_properties"][0]["scan"]), (&0.into(), &18_000.into()));
    assert!(folder.read("j.xml").contains(r#"type="broken-property""#));
    assert!(
        folder
            .run("run p.st s.csv --model m.toml", 1)
            .stdout
            .contains("scan 18000: the property quiet is broken")
    );
}

#[test]
fn run_never_passes_on_empty_properties_alone() {
    let folder =
        folder("y := a;", "properties.p = 'a => y'").with("idle.csv", "a\n0\n").with("busy.csv", "a\n0\n1\n");
    assert!(folder.run("run p.st idle.csv --model m.toml", 2).stderr.contains("checks nothing"));
    let totals = &folder.json("run p.st busy.csv --model m.toml", 0)["totals"];
    assert_eq!((&totals["passed"], &totals["unchecked"]), (&1.into(), &1.into()));
}

#[test]
fn run_judges_no_property_after_a_broken_assumption() {
    let folder = folder("y := a OR y;", "assumptions.calm = 'NOT a'\nproperties.p = 'NOT y'");
    let run = folder.with("s.csv", "test-id,a\n1,0\n1,1\n1,0\n").run("run p.st s.csv --model m.toml", 0);
    assert!(run.stderr.contains("test `1` breaks the assumption `calm` in step 2, scan 1"), "{}", run.stderr);
}

#[test]
fn a_response_is_proved_in_time_and_broken_one_scan_late() {
    let (body, model) = (
        |time| format!("t(IN := a, PT := {time}); y := t.Q;"),
        "properties.p = 'WITHIN(y OR NOT a, T#20m, a)'",
    );
    assert_eq!(verdict(&body("T#20m"), model, 0)["verdict"], "proved");
    let late = folder(&body("T#20m100ms"), model);
    late.run("check p.st --model m.toml -o w.csv", 1);
    let witness = rows(&late.read("w.csv"));
    assert_eq!((witness.len(), &*witness[0]["hold-scans"], &*witness[0]["expect:y"]), (1, "12001", "TRUE"));
}

#[test]
fn what_breaks_only_beyond_the_search_is_not_proved() {
    let body = "IF a <> y THEN count := count + 1; END_IF; y := a;";
    let property = verdict(body, "properties.p = 'count < 1000000'", 0);
    assert_eq!(property["verdict"], "bounded");
    assert!(property["detail"].as_str().unwrap().contains("simulated tests"));
}

#[test]
fn a_condition_that_never_arises_makes_a_property_empty() {
    let property = verdict("y := a;", "properties.p = '(a => y) AND (n > 9 => y)'", 1);
    assert_eq!(
        (&property["verdict"], &property["detail"]),
        (&"empty".into(), &"its condition `n > 9` never arises".into())
    );
    assert_eq!(
        verdict("y := a;", "assumptions.calm = 'NOT b'\nproperties.p = 'WITHIN(y, T#1s, b)'", 1)["verdict"],
        "empty"
    );
}

#[test]
fn assumptions_bound_properties_and_errors_alike() {
    let (body, property) = ("y := a XOR b; count := 9 / n;", "properties.p = 'a => y'");
    let found = folder(body, property).json("check p.st --model m.toml", 1);
    assert_eq!(found["totals"]["errors"], 2);
    assert_eq!(
        verdict(body, &format!("assumptions.q = 'n > 0 AND NOT (a AND b)'\n{property}"), 0)["verdict"],
        "proved"
    );
}

#[test]
fn a_property_is_worked_out_without_errors_of_its_own() {
    assert_eq!(verdict("y := a;", "properties.p = 'n > 0 => 9 / n >= 1'", 0)["verdict"], "proved");
    assert_eq!(verdict("y := a;", "properties.p = '9 / n >= 0'", 1)["verdict"], "broken");
    assert_eq!(verdict("y := a;", "properties.p = 'n * 30000 >= 0'", 0)["verdict"], "proved");
}

#[test]
fn assumptions_that_contradict_each_other_are_named() {
    let error = |model| folder("y := a;", model).run("check p.st --model m.toml", 2).stderr;
    let at_once = error("[assumptions]\nhigh = 'n > 5'\nother = 'a OR b'\nlow = 'n < 3'");
    assert!(
        at_once.contains("`high`, `low` contradict each other") && at_once.contains("m.toml:3:9"),
        "{at_once}"
    );
    assert!(error("assumptions.beyond = 'n > 9'").contains("even for one scan"));
    assert!(error("[assumptions]\np = 'a <> PREVIOUS(a)'\nq = 'NOT FALLS(a)'").contains("for 2 scans"));
    assert!(error("[assumptions]\np = 'a'\nq = 'NOT HELD(a, T#5s)'").contains("for more than 5000ms"));
}

#[test]
fn a_property_is_proved_for_every_value_and_not_just_the_plausible_ones() {
    let cases = [
        ("REAL", "y := x > 0.0;", "y => x < 5000.0"),
        ("TIME", "y := x > T#0s;", "y => x < T#5m"),
        ("STRING", "y := x <> '';", "y => x <> 'open'"),
        ("ARRAY[1..40] OF BOOL", "y := x[7];", "NOT y"),
    ];
    for (ty, body, claim) in cases {
        let program = block(&format!("VAR_INPUT x : {ty}; END_VAR VAR_OUTPUT y : BOOL; END_VAR"), body);
        let folder =
            Folder::new().with("p.st", program).with("m.toml", format!("properties.p = \"{claim}\""));
        assert_eq!(
            folder.json("check p.st --model m.toml -o w.csv", 1)["properties"][0]["verdict"],
            "broken"
        );
        folder.run("run p.st w.csv --model m.toml", 1);
    }
}

#[test]
fn nothing_is_proved_while_part_of_an_input_is_not_driven() {
    let program = block(
        "VAR_INPUT x : ARRAY[1..4000] OF BOOL; END_VAR VAR_OUTPUT y : BOOL; END_VAR",
        "y := x[SEL(x[1], 7, 8)];",
    );
    let folder = Folder::new().with("p.st", program).with("m.toml", "properties.p = 'NOT y'");
    let report = folder.json("check p.st --model m.toml", 0);
    assert_eq!([&report["properties"][0]["verdict"], &report["partly_driven"][0]], ["bounded", "x"]);
}

#[test]
fn what_a_rig_cannot_drive_still_breaks_a_property() {
    assert_eq!(verdict("y := a OR b;", "rig.drive = ['a']\nproperties.p = 'y => a'", 1)["verdict"], "broken");
}

#[test]
fn a_bad_requirement_is_shown_at_its_place() {
    let cases = [
        ("a => yy", "2:22", "did you mean `y`"),
        ("a =>", "2:21", "a value is missing"),
        ("a => n", "2:22", "expected BOOL, found INT"),
        ("HELD(a, 5)", "2:25", "T#200ms"),
        ("HELD(a)", "2:17", "HELD(condition, time)"),
        ("HOLD(a, T#1s)", "2:17", "did you mean `HELD`"),
        ("(y := a)", "2:1", "must not change a variable"),
        ("y within T#1s", "2:19", "WITHIN(Brake, T#200ms, Emergency)"),
    ];
    for (claim, place, words) in cases {
        let folder =
            folder("y := a;", &format!("properties.p = '{claim}'")).with("s.csv", "a,expect:y\n1,1\n");
        for command in ["check p.st", "run p.st s.csv"] {
            let error = folder.run(&format!("{command} --model m.toml"), 2).stderr;
            assert!(error.contains(&format!("m.toml:{place}")) && error.contains(words), "{claim}\n{error}");
        }
    }
}

#[test]
fn a_model_is_written_with_its_requirements() {
    let stated =
        "[assumptions]\nq = 'n > 0'\n[properties]\n'R 1' = 'a => y'\n[justifications]\ngap-0 = 'why'";
    let written = folder("y := a;", stated).run("model p.st --model m.toml", 0).stdout;
    assert!(
        ["q = \"n > 0\"", "\"R 1\" = \"a => y\"", "gap-0 = \"why\""]
            .iter()
            .all(|line| written.contains(line))
    );
}
