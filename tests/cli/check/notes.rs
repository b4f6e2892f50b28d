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
