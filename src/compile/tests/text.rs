//! The statements of ST, the lines of IL, and calls.

use super::{block, program};

#[test]
fn loops_count_both_ways_and_leave_early() {
    let fixture = block(
        "n, i, up, down, odd : INT;",
        "up := 0; down := 0; odd := 0;
         FOR i := n TO 1 BY -2 DO down := down + i; END_FOR;
         REPEAT odd := odd + 1; IF odd MOD 2 = 0 THEN CONTINUE; END_IF; UNTIL odd >= n END_REPEAT;
         FOR i := 1 TO n DO IF i > 3 THEN EXIT; END_IF; up := up + i; END_FOR;",
    );
    fixture.check(&[
        "n=1 -> up=1 down=1 odd=1 i=2",
        "n=6 -> up=6 down=12 odd=6 i=4",
        "n=0 -> up=0 down=0 odd=1",
    ]);
}

#[test]
fn case_takes_the_first_arm_that_matches() {
    let fixture = program(
        "TYPE Mode : (Off, Shunt, Full); END_TYPE TYPE Lamp : (Full, Off); END_TYPE
         PROGRAM Main VAR n, y : INT; mode : Mode; lamp : Lamp; END_VAR
           CASE n OF 1, 3..5: y := 1; n := 7; 4, 7: y := 2; ELSE y := 3; END_CASE;
           CASE mode OF Off: lamp := Off; Mode#Shunt, Mode.Full: lamp := Full; END_CASE;
           IF Off = mode THEN y := -y; END_IF;
         END_PROGRAM",
    );
    fixture.check(&[
        "n=4 mode=Full -> y=1 lamp=Full",
        "n=7 mode=Off -> y=-2 lamp=Off",
        "n=2 mode=Shunt -> y=3",
    ]);
}

#[test]
fn run_time_errors_name_their_line() {
    let fixture = block(
        "k, d, s, n, x : INT; a : ARRAY[1..3] OF INT; level : INT(0..9); spin : BOOL;",
        "x := a[k + 1];\nx := 10 / (d + 1);\nx := MUX(s, 1, 2);\nlevel := n;\nWHILE spin DO x := 0; END_WHILE;",
    );
    fixture.check(&["k=2 d=4 s=1 n=9 -> x=2 level=9"]);
    fixture.check_error(&["k=3 ->"], &["index", "Line(2)"]);
    fixture.check_error(&["d=-1 ->"], &["division by zero", "Line(3)"]);
    fixture.check_error(&["s=2 ->"], &["selector", "Line(4)"]);
    fixture.check_error(&["n=10 ->"], &["subrange", "Line(5)"]);
    fixture.check_error(&["spin=1 ->"], &["does not end", "Line(6)"]);
}

#[test]
fn a_guard_keeps_an_error_from_happening() {
    let fixture = block(
        "d, x : INT; big, ran : BOOL;",
        "big := d <> 0 AND_THEN 10 / d > 2; x := DIV(EN := d <> 0, IN1 := 10, IN2 := d, ENO => ran);",
    );
    fixture.check(&["d=2 -> big=1 x=5 ran=1", "d=0 -> big=0 x=0 ran=0"]);
}

#[test]
fn initial_values_apply_at_every_level() {
    let fixture = program(
        "TYPE Axle : STRUCT load : INT := 7; limits : ARRAY[0..1, 1..2] OF INT := [1, 2(5)]; END_STRUCT END_TYPE
         FUNCTION_BLOCK Gain VAR_INPUT k : INT := 2; END_VAR VAR_OUTPUT y : INT; END_VAR y := k; END_FUNCTION_BLOCK
         PROGRAM Main
           VAR axles : ARRAY[1..2] OF Axle := [(load := 1), (load := 2)]; copy : Axle; g : Gain := (k := 3); i, j : INT := 1; x : INT; END_VAR
           g(); copy := axles[i]; x := axles[i].limits[j, 1]; axles[i].load := g.y;
         END_PROGRAM",
    );
    fixture.check(&[
        "i=2 j=0 -> copy.load=2 x=1 axles[2].load=3 axles[1].load=1",
        "i=1 j=1 -> copy.load=1 x=5 copy.limits[1,2]=0",
    ]);
}

#[test]
fn a_function_starts_anew_and_a_block_remembers() {
    let fixture = program(
        "FUNCTION Count : INT VAR_INPUT step : INT := 5; END_VAR VAR sum : INT := 1; END_VAR VAR_STAT calls : INT; END_VAR
           calls := calls + 1; sum := sum + step; Count := 100 * calls + sum;
         END_FUNCTION
         FUNCTION_BLOCK Total VAR_INPUT step : INT; END_VAR VAR_OUTPUT sum : INT; END_VAR VAR_TEMP once : INT; END_VAR
           once := once + step; sum := sum + once;
         END_FUNCTION_BLOCK
         PROGRAM Main VAR a, b, c, i : INT; totals : ARRAY[0..1] OF Total; END_VAR
           a := Count(2); b := Count(); totals[i](step := 2); totals[0](sum => c);
         END_PROGRAM",
    );
    fixture.check(&["i=0 -> a=103 b=206 c=4", "i=1 -> a=303 b=406 c=6 totals[1].sum=2"]);
}

#[test]
fn an_in_out_is_the_callers_variable() {
    let fixture = program(
        "FUNCTION Bump : INT VAR_IN_OUT a, b : INT; END_VAR a := a + 1; b := b * 2; Bump := a; END_FUNCTION
         PROGRAM Main VAR x, y, i : INT; list : ARRAY[0..2] OF INT := [1, 2, 3]; END_VAR
           y := x + Bump(x, x); Bump(a := list[i], b := i);
         END_PROGRAM",
    );
    fixture.check(&["x=3 i=1 -> x=8 y=11 list[1]=3 list[2]=3 i=2"]);
}

#[test]
fn globals_addresses_and_programs_exist_once() {
    let fixture = program(
        "VAR_GLOBAL count : INT := 10; horn AT %QX0.1 : BOOL; END_VAR
         PROGRAM Other VAR_EXTERNAL count, loose : INT; END_VAR VAR calls : INT; END_VAR
           calls := calls + 1; count := count + loose; %Q0.01 := TRUE;
         END_PROGRAM
         PROGRAM Main VAR lamp AT %QX0.1 : BOOL; seen : INT; END_VAR Other(); Other(); seen := Other.calls; END_PROGRAM",
    );
    fixture.check(&["loose=2 -> count=14 seen=2 lamp=1 horn=1"]);
}

#[test]
fn a_function_under_test_gets_its_inputs_afresh() {
    let fixture = program(
        "FUNCTION Main : INT VAR_INPUT x : INT; k : INT := 1; END_VAR k := k + 1; Main := x * k; END_FUNCTION",
    );
    fixture.check(&["x=3 -> Main=6", "3x -> Main=6"]);
}

#[test]
fn methods_actions_and_edge_inputs_use_their_instance() {
    let fixture = program(
        "FUNCTION_BLOCK Tally VAR_INPUT tick : BOOL R_EDGE; END_VAR VAR_OUTPUT n : INT; END_VAR
           METHOD Plus : INT VAR_INPUT extra : INT; END_VAR Plus := THIS^.n + extra; END_METHOD
           IF tick THEN n := n + 1; END_IF;
         END_FUNCTION_BLOCK
         PROGRAM Main VAR on : BOOL; i, y : INT; all : ARRAY[0..1] OF Tally; END_VAR
           all[i](tick := on); y := all[i].Plus(10);
         END_PROGRAM",
    );
    fixture.check(&["3x on=1 i=0 -> y=11", "i=1 -> y=11", "on=0 ->", "on=1 -> y=12 all[0].n=1"]);
}

#[test]
fn the_clock_counts_scans_from_zero() {
    block("now : TIME;", "now := TIME();").check(&["-> now=T#0s", "36000x -> now=T#1h"]);
}

#[test]
fn instruction_list_carries_its_result_over_jumps() {
    let fixture = block(
        "a, b, y, z : INT; pick, latched, late : BOOL; delay : TON;",
        "LD pick\nS latched\nJMPC second\nLD a\nJMP both\nsecond: LD b\nboth: MUL( 2\nADD 1\n)\nST y\nLIMIT 5, 20\nST z
         LD T#100ms\nST delay.PT\nLD pick\nIN delay\nLD delay.Q\nRETCN\nST late",
    );
    fixture.check(&[
        "a=1 b=9 pick=0 -> y=3 z=5 latched=0",
        "pick=1 -> y=27 z=20 latched=1 late=0",
        "-> late=1",
    ]);
}
