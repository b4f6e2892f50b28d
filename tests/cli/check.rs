//! `plctest check`: each oracle finds its planted fault, and is silent on the mended twin.

mod cascades;
mod justifications;
mod notes;
mod requirements;

use serde_json::Value;

use crate::support::{Folder, rows};

fn block(declarations: &str, body: &str) -> String {
    format!("FUNCTION_BLOCK Main\n{declarations}\n{body}\nEND_FUNCTION_BLOCK\n")
}

fn sample(name: &str) -> String {
    std::fs::read_to_string(format!("{}/plc-samples/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// The findings that count.
fn shown(report: &Value) -> Vec<&Value> {
    let findings = report["findings"].as_array().unwrap().iter();
    findings.filter(|it| it["severity"] != "note" && it["justification"].is_null()).collect()
}

/// The program has a finding of this kind, and none once `fault` is replaced by `mend`. Gives the witnesses.
#[track_caller]
fn check_twins(kind: &str, program: &str, [fault, mend]: [&str; 2]) -> Folder {
    assert!(program.contains(fault));
    let folder = Folder::new().with("bad.st", program).with("good.st", program.replace(fault, mend));
    let report = folder.json("check bad.st --cycle 100ms -o w.csv", 1);
    assert!(shown(&report).iter().any(|it| it["kind"] == kind), "{:#}", report["findings"]);
    folder.run("check good.st --cycle 100ms", 0);
    folder
}

/// The same for a run-time error, whose witness must end in it.
#[track_caller]
fn check_error(kind: &str, program: &str, twins: [&str; 2]) -> Folder {
    let folder = check_twins(kind, program, twins);
    assert_eq!(folder.json("run bad.st w.csv --cycle 100ms", 1)["tests"][0]["error"]["kind"], kind);
    folder.run("run good.st w.csv --cycle 100ms", 0);
    folder
}

#[test]
fn a_zero_divisor_that_only_the_solver_can_hit() {
    let program = block(
        "VAR_INPUT a, b : DINT; (* 1..5000 *) END_VAR VAR_OUTPUT y : DINT; END_VAR",
        "IF b > 1000 THEN y := 100 / (3 * a - 2 * b - 1001); END_IF;",
    );
    let witness = &rows(&check_error("division-by-zero", &program, ["3 * a", "2 * a"]).read("w.csv"))[0];
    let [a, b] = ["a", "b"].map(|name| witness[name].parse::<i32>().unwrap());
    assert_eq!(3 * a - 2 * b, 1001);
}

#[test]
fn an_index_that_runs_over_after_some_edges_has_the_shortest_witness() {
    let program = block(
        "VAR_INPUT press : BOOL; END_VAR VAR_OUTPUT y : INT; END_VAR
         VAR edge : R_TRIG; i : INT; table : ARRAY[0..2] OF INT := [4, 5, 6]; END_VAR",
        "edge(CLK := press); IF edge.Q THEN i := i + 1; END_IF; IF i > 3 THEN i := 0; END_IF; y := table[i];",
    );
    let folder = check_error("index-out-of-range", &program, ["i > 3", "i > 2"]);
    let steps: Vec<_> = rows(&folder.read("w.csv"))
        .iter()
        .map(|it| format!("{}x{}", it["press"], it["hold-scans"]))
        .collect();
    assert_eq!(steps, ["TRUEx1", "FALSEx1", "TRUEx1", "FALSEx1", "TRUEx1"]);
}

#[test]
fn a_selector_a_subrange_and_a_conversion() {
    let head =
        "VAR_INPUT k : INT; (* 0..3 *) END_VAR VAR_OUTPUT y : INT; END_VAR VAR small : INT(0..5); END_VAR";
    check_error("selector-out-of-range", &block(head, "y := MUX(k, 7, 8, 9);"), ["9)", "9, 10)"]);
    check_error("outside-subrange", &block(head, "small := k * 2; y := small;"), ["* 2", "+ 2"]);
    check_error(
        "bad-conversion",
        &block(head, "y := REAL_TO_INT(INT_TO_REAL(k) * 16384.0);"),
        ["16384", "8192"],
    );
}

#[test]
fn a_loop_that_stands_still_and_one_that_steps_over_its_end() {
    let head = "VAR_INPUT n : INT; (* 0..9 *) END_VAR VAR_OUTPUT y : INT; END_VAR VAR i : INT; END_VAR";
    let still =
        block(head, "i := 0; WHILE i < 3 DO IF n <> 7 THEN i := i + 1; END_IF; END_WHILE; y := i + n;");
    check_error("endless-loop", &still, ["IF n <> 7 THEN i := i + 1; END_IF;", "i := i + 1;"]);
    let over = block(head, "i := n; WHILE i <> 0 DO i := i - 2; END_WHILE; y := i + n;");
    check_twins("endless-loop", &over, ["i <> 0", "i > 0"]);
}

#[test]
fn an_overflow_and_a_lossy_conversion() {
    let head = "VAR_INPUT speed : INT; (* 0..200 *) END_VAR VAR_OUTPUT y : DINT; END_VAR";
    let folder = check_twins(
        "overflow",
        &block(head, "y := speed * speed;"),
        ["speed * speed", "INT_TO_DINT(speed) * speed"],
    );
    // The witness expects the true square, which is too large from 182 on.
    let witness = &rows(&folder.read("w.csv"))[0];
    let [speed, y] = ["speed", "expect:y"].map(|name| witness[name].parse::<i32>().unwrap());
    assert!(speed >= 182 && y == speed * speed, "{witness:?}");
    check_twins("lossy-conversion", &block(head, "y := INT_TO_SINT(speed);"), ["SINT", "USINT"]);
    check_twins("division-by-zero", &block(head, "y := 1000 MOD speed;"), ["MOD speed", "MOD (speed + 1)"]);
}

#[test]
fn sixty_four_bits_overflow_only_beyond_their_range() {
    let head = "VAR_INPUT k : LINT; (* 0..3 *) END_VAR VAR_OUTPUT y : LINT; END_VAR";
    check_twins("overflow", &block(head, "y := k + 9223372036854775805;"), ["805", "804"]);
    check_twins("overflow", &block(head, "y := -9223372036854775806 - k;"), ["806", "805"]);
    check_twins("overflow", &block(head, "y := k * 3074457345618258603;"), ["603", "602"]);
}

#[test]
fn a_count_of_scans_that_wraps_below_its_limit() {
    let program = block(
        "VAR_INPUT hot : BOOL; END_VAR VAR_OUTPUT alarm : BOOL; END_VAR VAR n : INT; END_VAR",
        "IF hot THEN n := n + 1; ELSE n := 0; END_IF; alarm := n > 20;",
    );
    let folder = check_twins("overflow", &program, ["n := n + 1", "n := MIN(n, 20) + 1"]);
    assert_eq!(rows(&folder.read("w.csv"))[0]["hold-scans"], "32768");
}

#[test]
fn a_program_needs_no_inputs() {
    let program = block("VAR_OUTPUT y : BOOL; END_VAR VAR n : SINT; END_VAR", "n := n + 1; y := n > 20;");
    let folder = check_twins("overflow", &program, ["n := n + 1", "n := MIN(n, 20) + 1"]);
    assert_eq!(rows(&folder.read("w.csv"))[0]["hold-scans"], "128");
}

#[test]
fn what_takes_an_extreme_value_is_a_note_until_the_range_is_stated() {
    let program = block("VAR_INPUT a, b : INT; END_VAR VAR_OUTPUT y : INT; END_VAR", "y := a + b;");
    let model = "parameters.a.range = [0, 20000]\nparameters.b.range = [0, 20000]";
    let folder = Folder::new().with("p.st", program).with("m.toml", model);
    assert_eq!(folder.json("check p.st", 0)["findings"][0]["severity"], "note");
    assert!(!folder.run("check p.st", 0).stdout.contains("overflow"));
    assert!(folder.run("check p.st --all", 0).stdout.contains("note[overflow]"));
    assert_eq!(folder.json("check p.st --model m.toml", 1)["findings"][0]["severity"], "warning");
}

#[test]
fn what_others_set_or_call_is_only_a_note() {
    let head = "VAR_INPUT x : REAL; END_VAR VAR_OUTPUT y : REAL; END_VAR";
    let global =
        |initial| block(head, "y := x / Scale;") + &format!("VAR_GLOBAL Scale : REAL{initial}; END_VAR");
    let method = block(head, "METHOD Take y := x; END_METHOD\nx := 0.0;");
    for (program, severity) in [(global(" := 3.6"), "note"), (global(""), "error"), (method, "note")] {
        let report = Folder::new().with("p.st", program).json("check p.st", i32::from(severity != "note"));
        assert_eq!(report["findings"][0]["severity"], severity);
    }
}

#[test]
fn an_output_that_never_changes() {
    let head = "VAR_INPUT a, b : BOOL; END_VAR VAR_OUTPUT y : BOOL; END_VAR VAR latch : RS; END_VAR";
    check_twins(
        "constant-output",
        &block(head, "latch(S := a, R1 := a); y := latch.Q1;"),
        ["R1 := a", "R1 := b"],
    );
}

#[test]
fn dead_logic() {
    let head = "VAR_INPUT x : INT; END_VAR VAR_OUTPUT y : INT; END_VAR";
    let shadowed = block(head, "y := 0; IF x > 10 THEN y := 1; ELSIF x > 20 THEN y := 2; END_IF;");
    check_twins("dead-logic", &shadowed, ["x > 20", "x > 5"]);
    check_twins("dead-logic", &block(head, "y := x; RETURN; y := -(y / 2);"), ["RETURN;", ""]);
}

#[test]
fn a_guard_against_what_the_model_rules_out_is_a_note() {
    let head = "VAR_INPUT x : INT; (* 0..100 *) END_VAR VAR_OUTPUT y : INT; END_VAR";
    let folder = Folder::new().with("p.st", block(head, "y := x; IF x > 100 THEN y := 100; END_IF;"));
    assert_eq!(folder.json("check p.st", 0)["findings"][0]["message"], "`x > 100` is never TRUE");
}

#[test]
fn a_wire_of_a_diagram_that_never_carries_true() {
    let folder = Folder::new().with("p.xml", sample("door.xml").replacen(">ClosedSwitch<", ">OpenDoor<", 99));
    let report = folder.json("check p.xml", 1);
    assert!(shown(&report).iter().any(|it| it["kind"] == "dead-logic" && it["element"]["local_id"].is_u64()));
}

#[test]
fn a_step_that_cannot_be_reached_and_one_that_cannot_be_left() {
    let chart = |enter: &str, leave: &str| {
        let body = format!(
            "INITIAL_STEP Idle : END_STEP STEP Busy : lamp(N); END_STEP
             TRANSITION FROM Idle TO Busy := {enter}; END_TRANSITION
             TRANSITION FROM Busy TO Idle := {leave}; END_TRANSITION"
        );
        block("VAR_INPUT go : BOOL; END_VAR VAR_OUTPUT lamp : BOOL; END_VAR", &body)
    };
    check_twins("unreachable-step", &chart("go AND lamp", "NOT go"), ["go AND lamp", "go"]);
    check_twins("stuck-step", &chart("go", "NOT lamp"), ["NOT lamp", "Busy.T >= T#1s"]);
}

#[test]
fn witnesses_go_to_the_other_commands_and_findings_to_junit_and_the_page() {
    let head = "VAR_INPUT a, b : BOOL; n : INT; (* 0..9 *) END_VAR VAR_OUTPUT y : BOOL; q : INT; END_VAR";
    let folder = Folder::new().with("p.st", block(head, "y := a OR b;\nq := 9 / (n - 4);")).with(
        "m.toml",
        "program.cycle = '10ms'\nproperties.both = 'y => a AND b'\nproperties.fine = 'a => y'",
    );
    let report = folder.json("check p.st --model m.toml -o w.csv --junit j.xml --html p.html", 1);
    let ids: Vec<&str> = shown(&report).iter().map(|it| it["id"].as_str().unwrap()).collect();
    let run = folder.json("run p.st w.csv", 1);
    assert_eq!([&run["tests"][0]["id"], &run["tests"][1]["id"]], [ids[0], ids[1]]);
    assert_eq!([&run["tests"][0]["verdict"], &run["tests"][1]["verdict"]], ["failed", "error"]);
    assert!(!folder.json("localize p.st w.csv --model m.toml", 1)["ranking"].as_array().unwrap().is_empty());
    ids.iter().for_each(|id| drop(folder.run(&format!("explain p.st w.csv --test {id}"), 1)));
    folder.run("export p.st w.csv --model m.toml --format csv -o rig", 0);
    let junit = folder.read("j.xml");
    assert!(junit.contains(r#"tests="4" failures="2""#) && junit.contains("fine: proved"), "{junit}");
    assert!(folder.read("p.html").contains(ids[1]));
}

#[test]
fn the_result_does_not_depend_on_the_threads() {
    let folder =
        Folder::new().with("p.st", sample("overspeed.st").replace("Excess <= 0", "Excess / Speed <= 0"));
    let [one, four] = [1, 4].map(|jobs| folder.run(&format!("--json check p.st --jobs {jobs}"), 1).stdout);
    assert_eq!(one, four);
}

#[test]
fn a_limit_never_ends_as_a_pass() {
    let folder =
        Folder::new().with("p.xml", sample("pantograph.xml")).with("m.toml", sample("pantograph.toml"));
    let report = folder.json("check p.xml --model m.toml --time-limit 100ms", 3);
    assert!(report["properties"].as_array().into_iter().flatten().all(|it| it["verdict"] != "empty"));
}

#[test]
fn the_samples_keep_their_requirements() {
    let samples = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/plc-samples")).unwrap();
    let paths = samples.map(|entry| entry.unwrap().path());
    let programs: Vec<_> =
        paths.filter(|it| it.extension().is_some_and(|end| end == "xml" || end == "st")).collect();
    assert_eq!(programs.len(), 10);
    for path in programs {
        let read = |end| std::fs::read(path.with_extension(end)).unwrap();
        let folder = Folder::new().with("p", std::fs::read(&path).unwrap()).with("m.toml", read("toml"));
        let report = folder.json("check p --model m.toml", 0);
        assert!(report["properties"].as_array().unwrap().len() >= 7, "{path:?}");
        folder.with("s.csv", read("csv")).run("run p s.csv --model m.toml", 0);
    }
}
