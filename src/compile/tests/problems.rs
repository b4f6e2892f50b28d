//! What is refused, and in which words.

use super::{block, program};

#[test]
fn type_errors_and_unknown_names_are_reported_together() {
    let fixture = block(
        "i : INT; r : REAL; b : BOOL; t : TON; small : SINT;",
        "i := r;\nb := i;\nIF i THEN speed := 1; END_IF;\nt(INN := b);\ni := b + 1;\nsmall := 300;\nBlink();",
    );
    fixture.check_error(
        &["->"],
        &[
            "expected INT, found REAL (a.st:2:6)",
            "expected BOOL, found INT (a.st:3:6)",
            "(a.st:4:4)",
            "`speed` is not declared (a.st:4:11)",
            "`TON` has no input `INN`",
            "cannot be added",
            "300 does not fit SINT",
            "`Blink` is not defined",
        ],
    );
}

#[test]
fn no_value_is_cut_or_made_up_on_its_way() {
    block("n : BOOL; o : INT;", "LD n\nJMPC one\nLD SINT#1\nJMP both\none: LD INT#1000\nboth: ST o")
        .check_error(&["->"], &["different types"]);
    block("a : ARRAY[0..1] OF STRING[2]; b : ARRAY[0..1] OF STRING;", "a := b;")
        .check_error(&["->"], &["type-mismatch"]);
    let calling = |call: &str| {
        program(&format!(
            "FUNCTION Put : INT VAR_IN_OUT v : INT; END_VAR VAR_INPUT n : INT; END_VAR v := n; END_FUNCTION
             PROGRAM Main VAR level : INT(0..10); END_VAR {call} END_PROGRAM"
        ))
    };
    calling("Put(level);").check_error(&["->"], &["also needs its input `n`"]);
    calling("Put(level, 99);").check_error(&["->"], &["subrange"]);
}

#[test]
fn a_variable_that_is_declared_twice_blocks_its_pou_and_the_callers() {
    block("x : INT;\nX : BOOL;", "")
        .check_error(&["->"], &["duplicate-name", "`X` is declared twice in `Main` (a.st:2:1)"]);
    let calling = |call: &str| {
        program(&format!(
            "FUNCTION Half : INT VAR_INPUT n : INT; END_VAR VAR n : INT; END_VAR Half := n / 2; END_FUNCTION
             PROGRAM Main VAR y : INT; END_VAR y := {call}; END_PROGRAM"
        ))
    };
    calling("Half(4)").check_error(&["->"], &["`n` is declared twice in `Half`"]);
    calling("4").check(&["-> y=4"]);
}

#[test]
fn recursion_is_refused() {
    let functions = "FUNCTION Main : INT Main := Other(); END_FUNCTION FUNCTION Other : INT Other := Main(); END_FUNCTION";
    program(functions).check_error(&["->"], &["recursion", "calls itself"]);
    block("inner : Main;", "").check_error(&["->"], &["recursion", "instance of itself"]);
}

#[test]
fn a_pointer_blocks_only_the_code_that_uses_it() {
    block("p : POINTER TO INT; x : INT;", "x := 1;").check(&["-> x=1"]);
    block("p : POINTER TO INT; x : INT;", "x := p^;").check_error(&["->"], &["pointers are not supported"]);
}

#[test]
fn constants_can_be_neither_written_nor_driven() {
    let fixture = |body| {
        program(&format!(
            "PROGRAM Main VAR CONSTANT k : INT := 2; END_VAR VAR y : INT; END_VAR {body} END_PROGRAM"
        ))
    };
    fixture("k := 3;").check_error(&["->"], &["constant cannot be written"]);
    fixture("y := k;").check_error(&["k=3 -> y=3"], &["constant cannot be written"]);
}

#[test]
fn what_is_too_large_is_refused_by_name() {
    block("a : ARRAY[0..99999, 0..99999] OF INT;", "").check_error(&["->"], &["limit-exceeded", "values"]);
}
