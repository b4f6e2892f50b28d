//! FBD and LD.

use super::block;
use super::xml::{call, diagram, element, read, relay, write};
use crate::iec::semantics::BlockOrder;

fn rail() -> String {
    element(1, "leftPowerRail", "", "")
}

#[test]
fn one_logic_gives_the_same_outputs_in_fbd_ld_and_st() {
    let variables = "start:BOOL stop:BOOL run:BOOL";
    let fbd = [
        read(1, "start"),
        read(2, "run"),
        read(3, "stop"),
        call(4, "OR", &["IN1=1", "IN2=2"], "OUT"),
        call(5, "AND", &["IN1=4", "!IN2=3"], "OUT"),
        write(6, "run", "5"),
    ];
    let ld = [
        rail(),
        relay(2, "contact", "start", "1"),
        relay(3, "contact", "run", "1"),
        relay(4, r#"contact negated="true""#, "stop", "2 3"),
        relay(5, "coil", "run", "4"),
    ];
    let st = block("start, stop, run : BOOL;", "run := (start OR run) AND NOT stop;");
    for fixture in [diagram("FBD", variables, &fbd, ""), diagram("LD", variables, &ld, ""), st] {
        fixture.check(&["-> run=0", "start=1 -> run=1", "start=0 -> run=1", "start=1 stop=1 -> run=0"]);
    }
}

#[test]
fn a_block_with_no_instance_is_the_function_though_an_instance_has_its_name() {
    let fbd = [read(1, "x"), read(2, "3"), call(3, "LT", &["IN1=1", "IN2=2"], "OUT"), write(4, "y", "3")];
    diagram("FBD", "Lt:TON x:INT y:BOOL", &fbd, "").check(&["x=2 -> y=1", "x=3 -> y=0"]);
}

#[test]
fn parallel_paths_into_a_coil_are_ored() {
    let rung =
        [rail(), relay(2, "contact", "a", "1"), relay(3, "contact", "b", "1"), relay(4, "coil", "y", "2 3")];
    diagram("LD", "a:BOOL b:BOOL y:BOOL", &rung, "").check(&["-> y=0", "a=1 -> y=1", "a=0 b=1 -> y=1"]);
}

#[test]
fn a_block_away_from_any_rung_still_runs() {
    let loose = [rail(), read(2, "tick"), call(3, "count:CTU", &["CU=2"], "Q CV")];
    diagram("LD", "tick:BOOL count:CTU", &loose, "").check(&["tick=1 -> count.CV=1"]);
}

#[test]
fn an_edge_contact_compares_with_the_last_scan_even_without_power() {
    let rung = [
        rail(),
        relay(2, "contact", "armed", "1"),
        relay(3, r#"contact edge="rising""#, "key", "2"),
        relay(4, "coil", "y", "3"),
    ];
    let rows = ["key=1 -> y=0", "armed=1 -> y=0", "key=0 -> y=0", "key=1 -> y=1", "-> y=0"];
    diagram("LD", "armed:BOOL key:BOOL y:BOOL", &rung, "").check(&rows);
}

#[test]
fn a_contact_is_read_once_although_a_coil_resets_it() {
    let rung = [
        rail(),
        relay(2, "contact", "asked", "1"),
        relay(3, r#"coil storage="reset""#, "asked", "2"),
        relay(4, r#"coil storage="set""#, "done", "2"),
        relay(5, r#"coil negated="true""#, "idle", "4"),
    ];
    diagram("LD", "asked:BOOL done:BOOL idle:BOOL", &rung, "")
        .check(&["asked=1 -> asked=0 done=1 idle=0", "-> done=1 idle=1"]);
}

#[test]
fn wires_reach_the_inputs_of_a_users_block() {
    let scale = "FUNCTION_BLOCK Scale VAR_INPUT x : INT; k : INT := 3; END_VAR VAR_OUTPUT y : INT; END_VAR y := x * k; END_FUNCTION_BLOCK";
    let elements = [read(1, "a"), call(2, "s:Scale", &["x=1", "k="], "y"), write(3, "b", "2.y")];
    diagram("FBD", "a:INT b:INT s:Scale", &elements, scale).check(&["a=4 -> b=12"]);
}

#[test]
fn several_wires_into_a_number_are_an_error() {
    let elements = [read(1, "a"), read(2, "b"), call(3, "ABS", &["IN=1 2"], "OUT"), write(4, "y", "3")];
    diagram("FBD", "a:INT b:INT y:INT", &elements, "").check_error(&["->"], &["bad-wiring", "several wires"]);
}

#[test]
fn outputs_run_from_the_top_unless_an_order_is_given() {
    let fixture = |tag| {
        let copy = element(4, tag, "3", "<expression>late</expression>");
        diagram(
            "FBD",
            "x:INT early:INT late:INT",
            &[read(3, "early"), copy, read(1, "x"), write(2, "early", "1")],
            "",
        )
    };
    fixture("outVariable").check(&["x=5 -> late=5"]);
    fixture(r#"outVariable executionOrderId="1""#).check(&["x=5 -> late=0", "-> late=5"]);
    fixture("outVariable").with(|it| it.block_order = BlockOrder::Document).check(&["x=5 -> late=0"]);
}

#[test]
fn a_disabled_function_yields_zero_but_writes_no_variable() {
    let elements = [
        read(1, "on"),
        read(2, "x"),
        call(3, "MOVE", &["EN=1", "IN=2"], "ENO OUT"),
        write(4, "kept", "3.OUT"),
        call(5, "ADD", &["IN1=3.OUT", "IN2=2"], "OUT"),
        write(6, "sum", "5"),
        write(7, "ran", "3.ENO"),
    ];
    let fixture = diagram("FBD", "on:BOOL ran:BOOL x:INT kept:INT sum:INT", &elements, "");
    fixture.check(&["on=1 x=2 -> kept=2 sum=4 ran=1", "on=0 x=5 -> kept=2 sum=5 ran=0"]);
}

#[test]
fn a_loop_carries_the_value_of_the_scan_before() {
    let wired = [read(1, "step"), call(2, "ADD", &["IN1=2", "IN2=1"], "OUT"), write(3, "sum", "2")];
    let through_variable = [
        read(1, "step"),
        call(2, "ADD", &["IN1=3", "IN2=1"], "OUT"),
        element(3, "inOutVariable", "2", "<expression>sum</expression>"),
    ];
    for elements in [wired, through_variable] {
        diagram("FBD", "step:INT sum:INT", &elements, "").check(&["step=2 -> sum=2", "3x -> sum=8"]);
    }
}

#[test]
fn connectors_are_wires_and_jumps_skip_outputs() {
    let elements = [
        read(1, "skip"),
        element(2, r#"jump label="Rest""#, "1", ""),
        element(3, r#"continuation name="X""#, "", ""),
        write(4, "a", "3"),
        element(5, r#"label label="Rest""#, "", ""),
        write(6, "b", "3"),
        element(7, "return", "1", ""),
        write(8, "c", "3"),
        read(9, "x"),
        element(10, r#"connector name="X""#, "9", ""),
    ];
    let fixture = diagram("FBD", "skip:BOOL x:INT a:INT b:INT c:INT", &elements, "");
    fixture.check(&["x=1 -> a=1 b=1 c=1", "x=2 skip=1 -> a=1 b=2 c=1"]);
}

#[test]
fn the_problems_of_a_diagram_are_reported_together() {
    let elements = [
        write(1, "y", "99"),
        read(2, "missing"),
        write(3, "y", "2"),
        call(4, "v:Vendor", &[], "Q"),
        read(5, "T#1s"),
        call(6, "t:TON", &["IN=5"], "Q"),
    ];
    let words = [
        "wired to nothing",
        "`missing` is not declared",
        "`Vendor` is not defined",
        "expected BOOL, found TIME",
    ];
    diagram("FBD", "y:BOOL v:Vendor t:TON", &elements, "").check_error(&["->"], &words);
}

#[test]
fn a_body_in_an_unknown_language_is_refused() {
    diagram("Flowchart", "y:BOOL", &[read(1, "y")], "").check_error(&["-> y=0"], &["Flowchart"]);
}
