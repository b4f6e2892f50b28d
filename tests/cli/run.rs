use serde_json::{Value, json};

use crate::support::Folder;

/// `Late` turns on in scan 5 at 100 ms, and `Share` divides by an input.
pub const PUMP: &str = "\
FUNCTION_BLOCK Pump
VAR_INPUT On : BOOL; Parts : INT := 1; END_VAR
VAR_OUTPUT Late : BOOL; Share : INT; END_VAR
VAR Delay : TON; END_VAR
Delay(IN := On, PT := T#500ms);
Late := Delay.Q;
Share := 100 / Parts;
END_FUNCTION_BLOCK
";

/// One test for each verdict but `not-run`.
const MIXED: &str = "\
test-id,hold-scans,On,Parts,expect:Late,expect:Share
early,2,TRUE,3,FALSE,33
early,3,,4,TRUE,24
zero,4,TRUE,1,FALSE,
zero,9,,0,TRUE,
good,6,TRUE,-8,TRUE,-12
idle,1,FALSE,1,,
";

pub fn pump(suite: &str) -> Folder {
    Folder::new().with("p.st", PUMP).with("s.csv", suite)
}

fn program(variables: &str, body: &str, suite: &str) -> Folder {
    Folder::new().with("p.st", format!("PROGRAM P {variables}\n{body}\nEND_PROGRAM")).with("s.csv", suite)
}

fn each(list: &Value, field: &str) -> Vec<String> {
    list.as_array().unwrap().iter().map(|item| item[field].as_str().unwrap().to_owned()).collect()
}

pub fn codes(document: &Value) -> Vec<String> {
    each(&document["diagnostics"], "code")
}

fn verdicts(document: &Value) -> Vec<String> {
    each(&document["tests"], "verdict")
}

#[test]
fn every_sample_passes_its_suite() {
    let samples = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/plc-samples")).unwrap();
    let paths = samples.map(|entry| entry.unwrap().path());
    let programs: Vec<_> =
        paths.filter(|path| path.extension().is_some_and(|end| end == "xml" || end == "st")).collect();
    assert!(programs.len() >= 8);
    for path in programs {
        let read = |path| std::fs::read(path).unwrap();
        let folder =
            Folder::new().with("s.csv", read(path.with_extension("csv"))).with("program", read(path));
        let document = folder.json("run program s.csv", 0);
        assert_eq!(document["totals"]["passed"], document["totals"]["tests"]);
        assert_eq!(document["diagnostics"], json!([]));
    }
}

#[test]
fn a_failure_names_its_step_scan_and_values_and_the_other_tests_go_on() {
    insta::assert_snapshot!(pump(MIXED).run("run p.st s.csv --cycle 100ms", 1).shown());
    let document = pump(MIXED).json("run p.st s.csv --cycle 100ms", 1);
    assert_eq!(verdicts(&document), ["failed", "error", "passed", "unchecked"]);
    assert_eq!(
        document["tests"][0]["failures"][1],
        json!({ "step": 2, "scan": 4, "row": 2, "variable": "Share", "expected": "24", "actual": "25",
                "place": { "file": "s.csv", "line": 3, "column": 17 } })
    );
    let error = &document["tests"][1]["error"];
    assert_eq!(
        json!([error["kind"], error["step"], error["scan"], error["pou"], error["line"]]),
        json!(["division-by-zero", 2, 4, "Pump", 7])
    );
}

#[test]
fn each_run_time_error_fails_only_its_test() {
    let variables =
        "VAR_INPUT k : INT; END_VAR VAR_OUTPUT y : INT; END_VAR VAR a : ARRAY[0..1] OF INT; END_VAR";
    for (statement, kind) in [
        ("y := a[k];", "index-out-of-range"),
        ("y := MUX(k, 0, 1);", "selector-out-of-range"),
        ("WHILE k = 2 DO END_WHILE;", "endless-loop"),
    ] {
        let document = program(variables, statement, "k,expect:y\n2,0\n0,0\n").json("run p.st s.csv", 1);
        assert_eq!(verdicts(&document), ["error", "passed"]);
        let error = &document["tests"][0]["error"];
        assert_eq!(json!([error["kind"], error["line"]]), json!([kind, 2]));
    }
}

#[test]
fn a_suite_that_checks_nothing_is_refused() {
    for suite in ["On,Parts\nTRUE,1\n", "On,Parts,expect:Late\nTRUE,1,\n", "On,Parts,expect:Late\n"] {
        assert_eq!(codes(&pump(suite).json("run p.st s.csv", 2)), ["nothing-checked"], "{suite}");
    }
}

#[test]
fn bad_columns_and_cells_are_reported_together() {
    let folder = pump("On,Prts,Delay,expect:Late,expect:Lait\nmaybe,1,1,TRUE,TRUE\n");
    insta::assert_snapshot!(folder.run("run p.st s.csv", 2).shown());
    let document = pump("On,Parts,expect:Share\nTRUE,1,40000\n").json("run p.st s.csv", 2);
    assert!(each(&document["diagnostics"], "message")[0].starts_with("row 1, column `expect:Share`"));
}

#[test]
fn only_a_variable_can_be_a_column() {
    let variables = "VAR CONSTANT Top : INT := 1; END_VAR VAR w : BYTE; m : (Up, Down); i : INT; \
                     a : ARRAY[0..1] OF INT; END_VAR";
    for column in ["Top", "Up", "1", "i+1", "w.8", "a", "a[2]", "a[i]", "ABS(i)", "Gone.X", "%QX9.9"] {
        let document = program(variables, "", &format!("expect:{column}\n1\n")).json("run p.st s.csv", 2);
        assert_eq!(codes(&document), ["unknown-column"], "{column}");
    }
    let twice = program(variables, "", "w,w.1,expect:i\n1,TRUE,0\n").json("run p.st s.csv", 2);
    assert_eq!(codes(&twice), ["bad-suite"]);
}

#[test]
fn locals_bits_and_the_insides_of_instances_can_be_driven_and_checked() {
    let suite = "hold-scans,go,w.1,t.PT,expect:T.et,expect:w,expect:w.7\n3,TRUE,TRUE,T#1s,T#20ms,130,TRUE\n";
    let folder = program("VAR go : BOOL; w : BYTE := 128; t : TON; END_VAR", "t(IN := go);", suite);
    assert_eq!(folder.json("run p.st s.csv", 0)["totals"]["checked_cells"], 3);
}

#[test]
fn an_address_is_a_column_with_or_without_a_variable_at_it() {
    let suite = "%IX0.0,%ix0.1,expect:%QX1.0\nTRUE,TRUE,TRUE\nTRUE,FALSE,FALSE\n";
    let folder = program("VAR key AT %IX0.0 : BOOL; END_VAR", "%QX1.0 := key AND %IX0.1;", suite);
    assert_eq!(folder.json("run p.st s.csv --cycle 1s", 0)["diagnostics"], json!([]));
}

#[test]
fn the_steps_of_a_chart_can_be_checked() {
    let chart =
        "INITIAL_STEP Idle: END_STEP TRANSITION FROM Idle TO Busy := go; END_TRANSITION STEP Busy: END_STEP";
    let suite = "hold-scans,go,expect:Idle.X,expect:busy.x,expect:Busy.T\n4,TRUE,FALSE,TRUE,T#30ms\n";
    let folder = program("VAR_INPUT go : BOOL; END_VAR", chart, suite);
    assert_eq!(folder.json("run p.st s.csv", 0)["totals"]["checked_cells"], 3);
    let driven = folder.with("s.csv", "Busy.X,expect:Idle.X\nTRUE,TRUE\n").json("run p.st s.csv", 2);
    assert_eq!(codes(&driven), ["unknown-column"]);
}

#[test]
fn an_absent_input_a_driven_output_and_a_guessed_cycle_draw_warnings() {
    let document = pump("On,Late,expect:Share\nTRUE,TRUE,100\n").json("run p.st s.csv", 0);
    assert_eq!(codes(&document), ["missing-column", "driven-output", "assumed-cycle"]);
    assert!(each(&document["diagnostics"], "message")[0].ends_with("no column for `Parts`"));
}

#[test]
fn a_real_passes_within_its_tolerance_and_no_further() {
    let variables = "VAR_INPUT x : LREAL; END_VAR VAR_OUTPUT y : LREAL; END_VAR";
    let check = |model: &str, passing: &[&str], failing: &[&str]| {
        let suite = format!("x,expect:y\n{}\n{}\n", passing.join("\n"), failing.join("\n"));
        let folder = program(variables, "y := x;", &suite).with("m.toml", model);
        let expected = [vec!["passed"; passing.len()], vec!["failed"; failing.len()]].concat();
        assert_eq!(verdicts(&folder.json("run p.st s.csv --model m.toml", 1)), expected, "{model}");
    };
    check(
        "[program]",
        &["0.0,0.000009", "1000.0,1000.009", "NaN,NaN", "inf,inf"],
        &["0.0,0.000011", "1000.0,1000.011", "NaN,0.0", "0.0,NaN", "1.0,inf", "-inf,inf"],
    );
    check("[tolerance]\nrelative = 0.1", &["109.0,100.0"], &["100.0,90.0", "0.000001,0.0"]);
    check("[tolerance]\nrelative = 0.1\noutputs.Y = { absolute = 2 }", &["2.0,0.0"], &["103.0,100.0"]);
}

#[test]
fn a_time_or_an_integer_is_exact_unless_it_has_a_tolerance_of_its_own() {
    let variables = "VAR_OUTPUT t : TIME := T#1s; n : ARRAY[1..2] OF INT; END_VAR";
    let folder = program(variables, "", "expect:t,expect:n[2]\nT#1020ms,\n,1\nT#1021ms,\n,2\n");
    let run = |folder: &Folder| verdicts(&folder.json("run p.st s.csv --model m.toml", 1));
    let folder = folder.with("m.toml", "[tolerance]\nabsolute = 50");
    assert_eq!(run(&folder), ["failed"; 4]);
    let folder = folder.with("m.toml", "[tolerance.outputs]\nt = { absolute = 20 }\nn = { absolute = 1 }");
    assert_eq!(run(&folder), ["passed", "passed", "failed", "failed"]);
}

#[test]
fn the_model_s_cycle_semantics_and_declarations_apply_and_are_listed() {
    let model = "[program]\ncycle = '2s'\n[declare]\nLevel = 'REAL'\n[semantics]\nrounding = 'truncate'\n";
    let body = "n := REAL_TO_INT(Level); now := TIME();";
    let suite = "hold-scans,Level,expect:n,expect:now\n3,2.9,2,T#4s\n";
    let folder = program("VAR_OUTPUT n : INT; now : TIME; END_VAR", body, suite).with("m.toml", model);
    assert_eq!(codes(&folder.json("run p.st s.csv", 2))[0], "unknown-name");
    for command in ["run p.st s.csv", "generate p.st", "coverage p.st s.csv", "model p.st"] {
        let line = format!("{command} --model m.toml");
        assert_eq!(
            folder.json(&line, 0)["overrides"],
            json!({ "declared": [{ "name": "Level", "type": "REAL" }], "stubs": [],
                    "semantics": [{ "name": "rounding", "choice": "truncate" }] })
        );
        assert!(folder.run(&line, 0).shown().contains("Level : REAL"), "{command}");
    }
    folder.run("run p.st s.csv --model m.toml --junit j.xml --vcd w.vcd", 0);
    assert!(["j.xml", "w.vcd"].iter().all(|file| folder.read(file).contains("Level : REAL")));
    folder.run("run p.st s.csv --model m.toml --cycle 1s", 1);
}

#[test]
fn a_program_that_cannot_run_writes_no_result() {
    let folder = program("VAR x : BOOL; r : Radio; END_VAR", "r(); x := y;", "expect:x\nFALSE\n");
    let before = folder.names();
    let document = folder.json("run p.st s.csv --record r.csv --junit j.xml --vcd w.vcd", 2);
    assert!(document.get("tests").is_none() && codes(&document).contains(&"unknown-name".to_owned()));
    assert_eq!(folder.names(), before);
    assert_eq!(codes(&folder.json("run cab.txt s.csv", 2)), ["not-a-program"]);
}

#[test]
fn no_result_replaces_an_input_or_another_result() {
    let folder = pump(MIXED);
    for flags in ["--junit s.csv", "--vcd p.st", "--record p.st", "--junit a --vcd ./a", "-o a --record a"] {
        folder.run(&format!("run p.st s.csv {flags}"), 2);
    }
    assert_eq!([folder.read("s.csv"), folder.read("p.st")], [MIXED, PUMP]);
}

#[test]
fn junit_has_a_case_for_each_test() {
    let folder = pump(&MIXED.replace("good", "<go\u{1}od&>"));
    folder.run("run p.st s.csv --cycle 100ms --junit j.xml", 1);
    insta::assert_snapshot!(folder.read("j.xml"));
}

/// The values that a signal takes, each with its time.
fn wave(dump: &str, scope: &str, name: &str) -> String {
    let mut parser = vcd::Parser::new(dump.as_bytes());
    let path: Vec<&str> = scope.split('.').chain([name]).collect();
    let code = parser.parse_header().unwrap().find_var(&path).unwrap().code;
    let (mut now, mut changes) = (0, Vec::new());
    for command in parser {
        let (id, value) = match command.unwrap() {
            vcd::Command::Timestamp(time) => {
                now = time;
                continue;
            }
            vcd::Command::ChangeScalar(id, value) => (id, value.to_string()),
            vcd::Command::ChangeVector(id, value) => (id, value.to_string()),
            vcd::Command::ChangeReal(id, value) => (id, value.to_string()),
            vcd::Command::ChangeString(id, value) => (id, value),
            other => panic!("{other:?}"),
        };
        changes.extend((id == code).then(|| format!("{value}@{now}")));
    }
    changes.join(" ")
}

#[test]
fn the_waves_show_what_happens_within_a_step() {
    let folder =
        pump("test-id,hold-scans,On,Parts,expect:Delay.ET\na b,8,TRUE,50,T#500ms\nc,1,FALSE,-50,\nc,5,,0,\n");
    folder.run("run p.st s.csv --cycle 100ms --vcd w.vcd", 1);
    let dump = folder.read("w.vcd");
    assert!(dump.contains("$timescale 1 ms $end") && dump.ends_with("#900\n"), "{dump}");
    assert_eq!(wave(&dump, "suite", "test"), "a_b@0 c@800");
    assert_eq!(wave(&dump, "suite.Pump", "Late"), "0@0 1@500 0@800");
    assert_eq!(wave(&dump, "suite.Pump", "Share"), "10@0 1111111111111110@800");
    assert_eq!(wave(&dump, "suite.Pump", "Delay.ET"), "0@0 100@100 200@200 300@300 400@400 500@500 0@800");
}

#[test]
fn waves_that_do_not_fit_are_cut_short_but_the_verdict_stands() {
    let folder = pump("hold-scans,On,Parts,expect:Late\n100000000,TRUE,1,TRUE\n");
    let document = folder.json("run p.st s.csv --vcd w.vcd --memory-limit 24MiB", 3);
    assert_eq!([&document["stopped"], &document["tests"][0]["verdict"]], ["memory-limit", "passed"]);
    assert_eq!(wave(&folder.read("w.vcd"), "suite.Pump", "Late"), "0@0 1@500");
}

#[test]
fn a_test_that_the_time_limit_ends_has_not_passed() {
    let suite = "test-id,hold-scans,expect:ok\nlong,1,TRUE\nlong,100000000000,TRUE\n";
    let variables = "VAR_OUTPUT ok : BOOL := TRUE; n : UDINT; END_VAR";
    let folder = program(variables, "n := n * 1664525 + 1013904223;", suite);
    let document = folder.json("run p.st s.csv --time-limit 1s --junit j.xml", 3);
    assert_eq!(verdicts(&document), ["not-run"]);
    assert!(folder.read("j.xml").contains("type=\"not-run\""));
}

#[test]
fn a_test_longer_than_the_clock_is_refused() {
    let folder = pump("hold-scans,On,Parts,expect:Late\n18446744073709551615,TRUE,1,TRUE\n");
    assert_eq!(codes(&folder.json("run p.st s.csv", 2)), ["limit-exceeded"]);
}

#[test]
fn only_the_named_tests_run() {
    let program = "FUNCTION Same : BOOL VAR_INPUT a : BOOL; END_VAR Same := a; END_FUNCTION";
    let suite = "test-id,a,expect:Same\ngood,TRUE,TRUE\nblank,TRUE,\nbad,TRUE,FALSE\n";
    let folder = Folder::new().with("p.st", program).with("s.csv", suite);
    assert_eq!(folder.json("run p.st s.csv --test good --vcd w.vcd", 0)["totals"]["tests"], 1);
    let report = folder.json("run p.st s.csv --test bad --test good", 1);
    assert_eq!(report["tests"][1]["failures"][0]["row"], 3);
    for flags in ["--test blank", "--test none", "--test good --record s.csv"] {
        folder.run(&format!("run p.st s.csv {flags}"), 2);
    }
}
