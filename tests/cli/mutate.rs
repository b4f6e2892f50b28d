use serde_json::Value;

use crate::support::{Folder, rows, tuples};

const BRAKE: &str = "FUNCTION_BLOCK Brake
VAR_INPUT speed : INT; (* 0..160 *) armed : BOOL; END_VAR
VAR_OUTPUT applied : BOOL; END_VAR
VAR delay : TON; END_VAR
delay(IN := armed AND speed > 80, PT := T#2s);
applied := delay.Q;
END_FUNCTION_BLOCK";

const LAMP: &str = "FUNCTION_BLOCK Lamp
VAR_INPUT a, b : BOOL; END_VAR
VAR_OUTPUT lit : BOOL; END_VAR
lit := a OR b;
END_FUNCTION_BLOCK";

fn folder() -> Folder {
    Folder::new().with("slow.st", BRAKE).with("either.st", LAMP)
}

fn verdict_of<'a>(report: &'a Value, change: &str) -> &'a Value {
    let mut details = report["details"].as_array().unwrap().iter();
    &details.find(|mutant| mutant["change"].as_str().unwrap().starts_with(change)).unwrap()["verdict"]
}

#[test]
fn only_checked_cells_kill() {
    let folder = folder().with("s.csv", "a,b,expect:lit\nTRUE,FALSE,TRUE\nTRUE,TRUE,\n");
    let report = folder.json("mutate either.st s.csv --cycle 100ms", 0);
    assert_eq!(verdict_of(&report, "OR to AND"), "killed");
    // Only the second row could tell it from OR, and that row checks nothing.
    assert_eq!(verdict_of(&report, "OR to XOR"), "survived");
    let count = |field: &str| report[field].as_u64().unwrap();
    assert_eq!(count("mutants"), count("killed") + count("equivalent") + count("survived"));
    let text = folder.run("mutate either.st s.csv --cycle 100ms", 0).stdout;
    assert!(text.contains("SURVIVED Lamp, line 4: OR to XOR in a OR b (another test can kill it)"), "{text}");
}

#[test]
fn a_constraint_can_make_a_mutant_equivalent() {
    let folder = folder()
        .with("s.csv", "a,b,expect:lit\nTRUE,FALSE,TRUE\n")
        .with("m.toml", "format = 1\nconstraints = ['NOT (a AND b)']\n");
    let report = folder.json("mutate either.st s.csv --model m.toml --cycle 100ms", 0);
    assert_eq!(verdict_of(&report, "OR to XOR"), "equivalent");
}

#[test]
fn a_test_that_fails_anyway_kills_nothing() {
    let folder = folder().with("s.csv", "a,b,expect:lit\nTRUE,FALSE,FALSE\n");
    let report = folder.json("mutate either.st s.csv --cycle 100ms", 1);
    assert_eq!((&report["killed"], &report["failed_tests"]), (&0.into(), &1.into()));
    let unchecked = folder.with("s.csv", "a,b\nTRUE,FALSE\n").run("mutate either.st s.csv", 2);
    assert!(unchecked.stderr.contains("checks nothing"));
}

#[test]
fn a_suite_for_mutants_passes_and_fails_on_each_slip() {
    let folder = folder();
    let report = folder.json("generate slow.st --cycle 100ms --goal mutants -o s.csv", 0);
    assert_eq!(report["goals"]["open"], 0);
    folder.run("run slow.st s.csv --cycle 100ms", 0);
    assert_eq!(folder.json("mutate slow.st s.csv --cycle 100ms", 0)["survived"], 0);
    assert_eq!(folder.json("coverage slow.st s.csv --cycle 100ms --fail-under t-way=100", 0)["status"], "ok");
    let mut folder = folder;
    for (right, wrong) in [(">", ">="), ("80", "70"), ("T#2s", "T#1900ms"), ("T#2s", "T#3s"), ("TON", "TP")] {
        folder = folder.with("wrong.st", BRAKE.replace(right, wrong));
        folder.run("run wrong.st s.csv --cycle 100ms", 1);
    }
}

#[test]
fn a_suite_for_coverage_keeps_given_rows_and_ignores_the_thread_count() {
    let folder = folder().with("old.csv", "test-id,speed,armed,note:why\nmine,0,FALSE,at rest\n");
    let line = "generate slow.st --cycle 100ms --goal coverage --extend old.csv";
    let text = folder.run(&format!("{line} --jobs 1"), 0).stdout;
    assert_eq!(text, folder.run(&format!("{line} --jobs 2"), 0).stdout);
    let suite = rows(&text);
    assert_eq!((suite[0]["test-id"].as_str(), suite[0]["note:why"].as_str()), ("mine", "at rest"));
    assert_eq!(tuples(&suite, &["armed"], 1), 2);
    folder.with("s.csv", text).run("coverage slow.st s.csv --cycle 100ms --fail-under 100", 0);
}

#[test]
fn a_goal_needs_logic_that_can_run() {
    let folder = folder()
        .with("m.txt", crate::support::uniform(2, 2))
        .with("odd.st", LAMP.replace("a OR b", "Odd(a)"));
    assert!(folder.run("generate m.txt --goal mutants", 2).stderr.contains("no logic to run"));
    assert!(folder.run("generate odd.st --goal coverage", 2).stderr.contains("`Odd` is not defined"));
}

#[test]
fn the_solver_simulates_long_holds_while_the_only_thread_waits_for_it() {
    // Nothing reads `spare`, so its mutants are left for the solver.
    let source = BRAKE.replace("T#2s", "T#10h").replace("delay : TON;", "delay : TON; spare : BOOL;");
    let source = source.replace("applied := delay.Q;", "applied := delay.Q; spare := armed;");
    let line = "generate long.st --cycle 10ms --goal mutants --jobs 1 -o s.csv";
    assert!(folder().with("long.st", source).json(line, 0)["goals"]["unreachable"].as_u64() > Some(0));
}

#[test]
fn a_score_under_the_threshold_is_a_finding() {
    // `a OR b` to `a XOR b` needs the row with both, which this suite lacks.
    let folder =
        folder().with("s.csv", "a,b,expect:lit\nTRUE,FALSE,TRUE\nFALSE,TRUE,TRUE\nFALSE,FALSE,FALSE\n");
    assert!(folder.run("mutate either.st s.csv --fail-under 100", 1).stderr.contains("which is under 100%"));
    folder.run("mutate either.st s.csv --fail-under 50", 0);
    folder.run("mutate either.st s.csv --fail-under 101", 2);
}
