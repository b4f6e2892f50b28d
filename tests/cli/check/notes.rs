//! What is often meant is only a note, and the fault that looks most like it is not.

use super::{block, shown};
use crate::support::Folder;

fn function(inputs: &str, body: &str) -> String {
    format!(
        "FUNCTION Main : REAL\nVAR_INPUT {inputs} END_VAR\n\
         VAR table : ARRAY[0..200] OF REAL := [1.0, 2.0]; END_VAR\n{body}\nEND_FUNCTION\n"
    )
}

/// The program has a note of this kind that says `why`, and each of the edits makes it count.
#[track_caller]
fn check_note(kind: &str, why: &str, program: &str, edits: &[[&str; 2]]) {
    let report = Folder::new().with("p.st", program).json("check p.st --cycle 100ms", 0);
    let mut notes = report["findings"].as_array().unwrap().iter();
    assert!(notes.any(|it| it["kind"] == kind && it["remark"].to_string().contains(why)), "{report:#}");
    for [old, new] in edits {
        assert!(program.contains(old));
        let folder = Folder::new().with("p.st", program.replace(old, new));
        let report = folder.json("check p.st --cycle 100ms", 1);
        assert!(shown(&report).iter().any(|it| it["kind"] == kind), "{new}: {:#}", report["findings"]);
    }
}

#[test]
fn a_pole_of_a_function() {
    let program = function("x : REAL;", "Main := LN(2.0 / (1.0 - x));");
    let edits = [["x : REAL;", "x : REAL; (* 0..1 *)"], ["(1.0 - x)", "x"], ["LN", "SQRT"]];
    check_note("division-by-zero", "pole", &program, &edits);
}

#[test]
fn a_negative_argument_as_an_index() {
    let program = function("i : INT;", "Main := table[MIN(i, 200)];");
    let edits = [["MIN(i, 200)", "i"], ["i : INT;", "i : INT; (* -5..5 *)"]];
    check_note("index-out-of-range", "negative argument", &program, &edits);
}

#[test]
fn a_modulus_that_only_an_unusual_argument_makes_zero() {
    let program = function("n : DINT;", "Main := DINT_TO_REAL(1000 MOD (n + 7));");
    check_note("division-by-zero", "no stated range", &program, &[["(n + 7)", "n"]]);
}

#[test]
fn a_conversion_to_a_wide_type() {
    let program =
        block("VAR_INPUT x : REAL; END_VAR VAR_OUTPUT y : DINT; END_VAR", "y := REAL_TO_DINT(x * 1.0E8);");
    let edits = [["x : REAL;", "x : REAL; (* 0..50 *)"], ["TO_DINT", "TO_INT"]];
    check_note("bad-conversion", "32 bits", &program, &edits);
}

#[test]
fn a_difference_that_is_only_compared_with_zero() {
    let program = block("VAR_INPUT a, b : UINT; END_VAR VAR_OUTPUT y : BOOL; END_VAR", "y := a - b = 0;");
    check_note("overflow", "compared with zero", &program, &[["= 0", "> 5"]]);
}

#[test]
fn a_guard_against_a_clock_that_has_not_moved() {
    let program = block(
        "VAR_INPUT a : BOOL; END_VAR VAR_OUTPUT y : BOOL; END_VAR
         VAR now, last : TIME; begun : BOOL; END_VAR",
        "now := TIME(); y := a;
         IF begun THEN IF now = last THEN y := FALSE; END_IF; END_IF;
         last := now; begun := TRUE;",
    );
    check_note("dead-logic", "clock", &program, &[["last := now;", "last := now + T#30ms;"]]);
}

#[test]
fn a_copy_of_an_output_that_nothing_writes_leaves_one_finding() {
    let program = block("VAR_INPUT a : BOOL; END_VAR VAR_OUTPUT x, y, z : BOOL; END_VAR", "x := a; y := z;");
    let report = Folder::new().with("p.st", program).json("check p.st", 1);
    let messages: Vec<_> = shown(&report).iter().map(|it| &it["message"]).collect();
    assert_eq!(messages, ["the output `z` is always FALSE: nothing writes it"]);
}

#[test]
fn a_pole_beside_a_guarded_divisor() {
    let program = function("x : REAL;", "IF x > 0.0 THEN Main := EXP(1.0 / (3.0 - 1.0 / x)); END_IF;");
    check_note("division-by-zero", "pole", &program, &[["x > 0.0", "x >= 0.0"]]);
}

#[test]
fn a_divisor_that_an_argument_shifts_away() {
    let program = function("n : USINT;", "Main := 1.0 / BYTE_TO_REAL(SHL(BYTE#1, n));");
    check_note("division-by-zero", "count of bits", &program, &[["n : USINT;", "n : USINT; (* 0..8 *)"]]);
}

#[test]
fn a_block_that_reads_no_input() {
    let program =
        block("VAR_INPUT a : BOOL; END_VAR VAR_OUTPUT y : BOOL; END_VAR VAR t : BOOL; END_VAR", "t := y;");
    check_note("constant-output", "reads no input", &program, &[["t := y", "t := NOT a"]]);
}

#[test]
fn a_local_of_a_program_with_no_interface_may_be_a_button() {
    let program = "PROGRAM Main VAR Stop, Run, Lamp : BOOL; END_VAR
        IF Run AND NOT Stop THEN Lamp := NOT Lamp; END_IF; Run := Run AND NOT Stop; END_PROGRAM";
    let edits = [["IF Run AND", "IF Stop AND"], ["VAR Stop,", "VAR_INPUT Stop : BOOL; END_VAR VAR"]];
    check_note("dead-logic", "from outside", program, &edits);
}

#[test]
fn a_second_error_from_the_same_inputs_counts_once_the_first_is_justified() {
    let program = block(
        "VAR_INPUT up : BOOL; n, m : INT; (* 0..9 *) END_VAR VAR_OUTPUT y : INT; END_VAR",
        "IF up THEN\ny := 10 / n;\nELSE\ny := -10 / n;\nEND_IF;",
    );
    let lines = |report: &serde_json::Value| -> Vec<_> {
        shown(report).iter().map(|it| it["place"]["line"].as_u64().unwrap()).collect()
    };
    let folder = Folder::new().with("p.st", &program).with("two.st", program.replace("-10 / n", "-10 / m"));
    assert_eq!(lines(&folder.json("check two.st", 1)), [4, 6]);
    let report = folder.json("check p.st", 1);
    assert_eq!(lines(&report), [4]);
    let reason = format!("[justifications]\n{} = 'Never zero when up.'", report["findings"][0]["id"]);
    assert_eq!(lines(&folder.with("m.toml", reason).json("check p.st --model m.toml", 1)), [6]);
}

#[test]
fn a_pulse_in_every_second_scan_has_not_settled() {
    let program = block(
        "VAR_INPUT on : BOOL; END_VAR VAR_OUTPUT y : BOOL; END_VAR VAR last : TIME; END_VAR",
        "y := on AND TIME() - last >= T#100ms; IF y THEN last := TIME(); END_IF;",
    );
    let report = Folder::new().with("p.st", program).json("check p.st --cycle 100ms", 0);
    assert_eq!(report["oracles"][0]["verdict"], "bounded", "{report:#}");
}

#[test]
fn a_divisor_from_the_parameters_of_a_formula() {
    let program = function("x, low, high : REAL;", "Main := (x - low) / (high - low);");
    let edits = [
        ["(high - low)", "(high - x)"],
        ["high : REAL;", "high : REAL; (* 0..9 *)"],
        ["x, low, high : REAL", "x : REAL; low, high : INT"],
    ];
    check_note("division-by-zero", "parameters", &program, &edits);
    let summary = Folder::new().with("p.st", program).run("check p.st", 0).stderr;
    assert!(summary.contains("1, with 1 run-time error"), "{summary}");
}

#[test]
fn a_divisor_whose_initial_value_is_sound() {
    let program = block(
        "VAR_INPUT x : REAL; unit : REAL := 1.0; END_VAR VAR_OUTPUT y : REAL; END_VAR",
        "y := x / unit;",
    );
    check_note(
        "division-by-zero",
        "initial value",
        &program,
        &[[" := 1.0", ""], ["1.0;", "1.0; (* 0..9 *)"]],
    );
}

#[test]
fn a_divisor_that_every_caller_fixes() {
    let callee = block("VAR_INPUT x, n : INT; END_VAR VAR_OUTPUT y : INT; END_VAR", "y := x / n;");
    for (second, status) in
        [("m(k, 4)", 0), ("m(k, k)", 1), ("m(k, 0)", 1), ("all[1](n := k)", 1), ("m.n := k", 1)]
    {
        let variables = "k : INT; m : Main; all : ARRAY[1..2] OF Main;";
        let caller = format!("PROGRAM Top VAR {variables} END_VAR m(n := 2); {second}; END_PROGRAM");
        let folder = Folder::new().with("p.st", format!("{callee}{caller}"));
        assert_eq!(folder.json("check p.st --pou Main", status)["findings"][0]["kind"], "division-by-zero");
    }
}

#[test]
fn a_choice_among_equal_constants() {
    let body = "y := SEL(a, 1 + 1 = 2, LEN('ab') = 2);";
    let program = block("VAR_INPUT a : BOOL; END_VAR VAR_OUTPUT y : BOOL; END_VAR", body);
    check_note("constant-output", "this constant", &program, &[["1 + 1 = 2", "NOT a"]]);
}

#[test]
fn a_global_that_another_pou_writes_too() {
    let program = "VAR_GLOBAL Waiting : INT; END_VAR
        FUNCTION_BLOCK Main VAR_INPUT Ready : BOOL; END_VAR VAR_OUTPUT Busy : BOOL; END_VAR
        Busy := Ready; IF Waiting > 0 THEN Waiting := Waiting - 1; END_IF; END_FUNCTION_BLOCK";
    for (other, status) in [
        ("PROGRAM Other Waiting := 3; END_PROGRAM", 0),
        ("PROGRAM Other VAR Queue : Main; END_VAR Waiting := 3; Queue(); END_PROGRAM", 0),
        ("PROGRAM Other VAR Queue : Main; END_VAR Queue(); END_PROGRAM", 1),
        ("PROGRAM Other VAR n : INT; END_VAR n := Waiting; END_PROGRAM", 1),
    ] {
        let report =
            Folder::new().with("p.st", format!("{program} {other}")).json("check p.st --pou Main", status);
        assert!(report["findings"].to_string().contains("`Waiting > 0` is never TRUE"), "{report:#}");
    }
}

#[test]
fn a_long_array_that_others_write_excuses_only_what_reads_it() {
    let program = "VAR_GLOBAL Log : ARRAY[0..599] OF INT; END_VAR PROGRAM Other Log[7] := 1; END_PROGRAM
        FUNCTION_BLOCK Main VAR_INPUT at : USINT; END_VAR VAR_OUTPUT Seen, Alarm : BOOL; END_VAR
        Seen := Log[at] > 0; Log[at] := 0;
        Alarm := at > 90 AND at < 10; END_FUNCTION_BLOCK";
    let report = Folder::new().with("p.st", program).json("check p.st --pou Main", 1);
    let messages: Vec<_> = shown(&report).iter().map(|it| &it["message"]).collect();
    assert_eq!(messages, ["`at > 90 AND at < 10` is never TRUE"]);
}

#[test]
fn a_shared_button_that_the_program_only_resets() {
    let program = "PROGRAM Main VAR_INPUT Done : BOOL; END_VAR VAR_OUTPUT y : INT; END_VAR VAR Start AT %MX0.0 : BOOL; END_VAR
        IF Start THEN y := 1; ELSE y := BOOL_TO_INT(Done); END_IF; Start R= Done; END_PROGRAM";
    let edits = [[" AT %MX0.0", ""], ["Start R= Done", "Start := Done AND Start"]];
    check_note("dead-logic", "from outside", program, &edits);
}

#[test]
fn a_condition_that_copies_a_constant() {
    let program = block(
        "VAR_INPUT a : BOOL; END_VAR VAR_OUTPUT y : BOOL; END_VAR VAR enabled : BOOL; END_VAR",
        "enabled := TRUE; IF enabled THEN y := a; END_IF;",
    );
    check_note("dead-logic", "constants decide", &program, &[["TRUE", "a OR NOT a"]]);
}

#[test]
fn a_valve_that_one_program_closes_and_another_opens() {
    let closer = "VAR_GLOBAL Valve : INT; END_VAR
        PROGRAM Main VAR_INPUT a, b : BOOL; END_VAR VAR_OUTPUT y : BOOL; END_VAR
        y := a; Valve := MIN(BOOL_TO_INT(b), 0); END_PROGRAM";
    let both = format!("{closer} PROGRAM Opener Valve := 100; END_PROGRAM");
    let folder = Folder::new().with("one.st", closer).with("two.st", both);
    assert_eq!(folder.json("check one.st", 1)["findings"][0]["message"], "the output `Valve` is always 0");
    assert_eq!(
        folder.json("check two.st --pou Main", 0)["findings"][0]["remark"],
        "another POU may write it too"
    );
}

#[test]
fn a_period_of_zero_between_two_calls() {
    let program =
        block("VAR_INPUT x, CycleTime : REAL; END_VAR VAR_OUTPUT y : REAL; END_VAR", "y := x / CycleTime;");
    let edits = [
        ["CycleTime", "Samples"],
        ["CycleTime", "DutyCycle"],
        ["x, CycleTime : REAL;", "x : REAL;\nCycleTime : REAL; (* 0..1 *)\n"],
    ];
    check_note("division-by-zero", "between two calls", &program, &edits);
}

#[test]
fn two_equal_rows_of_a_table() {
    let program =
        function("xs : ARRAY[0..3] OF REAL; i : USINT (1..3);", "Main := 1.0 / (xs[i] - xs[i - 1]);");
    check_note("division-by-zero", "table", &program, &[["xs[i] - xs[i - 1]", "table[i] - table[i - 1]"]]);
}
