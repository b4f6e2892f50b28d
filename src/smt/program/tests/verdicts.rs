//! Small programs whose verdicts can be worked out by hand.

use super::super::{Column, Constraint, Goal, Inputs, Prover, Reason, Verdict};
use super::{CYCLE, block, compiled};
use crate::budget::{Budget, Stop};
use crate::cover::Formula;
use crate::iec::{Semantics, Value};
use crate::ir::probe::{Aim, Probe};
use crate::ir::{ProbeId, Program};
use crate::smt::session;

const VARIABLES: &str = "a, b, q, p : BOOL; n, m, i : INT; x : REAL; s : STRING; \
    first, second : TON; pulse : TP; count : CTU; edge : R_TRIG; cells : ARRAY[0..3] OF INT;";

fn program(body: &str) -> Program {
    compiled(&block(VARIABLES, body), Semantics::default(), ["a b n x s", "q"])
}

fn with_prover<T: Send>(
    body: &str,
    inputs: &Inputs,
    ask: impl FnOnce(&mut Prover, &Program) -> T + Send,
) -> T {
    let program = program(body);
    session(&Budget::unlimited(), |it| ask(&mut Prover::new(it, &program, inputs, CYCLE).unwrap(), &program))
}

/// The edit replaces the first match.
fn compare(inputs: &Inputs, body: &str, [old, new]: [&str; 2]) -> Verdict {
    assert!(body.contains(old));
    with_prover(body, inputs, |prover, _| prover.compare(&program(&body.replacen(old, new, 1))).unwrap())
}

#[track_caller]
fn check_equal(body: &str, edit: [&str; 2]) {
    assert_eq!(compare(&Inputs::default(), body, edit), Verdict::Never);
}

/// The last step's cell for one input, and all the scans of the test.
#[track_caller]
fn difference(body: &str, edit: [&str; 2], input: usize) -> (Value, u64) {
    match compare(&Inputs::default(), body, edit) {
        Verdict::Test(test) => {
            (test.last().unwrap().cells[input].clone().unwrap(), test.iter().map(|step| step.scans).sum())
        }
        verdict => panic!("{verdict:?}"),
    }
}

/// Whether `q` can be TRUE after a scan.
fn reach(body: &str) -> Verdict {
    with_prover(&format!("{body} IF q THEN p := p; END_IF;"), &Inputs::default(), |prover, it| {
        let last = it.probes.iter().rposition(|probe| matches!(probe, Probe::Mark(_, Aim::Runs))).unwrap();
        prover.reach(&Goal { probe: ProbeId(last as u32), bits: Vec::new() }).unwrap()
    })
}

fn range(input: usize, ends: [Value; 2]) -> Inputs {
    let column = Column { input: Some(input), bit: None, values: ends.to_vec(), range: Some(ends) };
    Inputs { columns: vec![column], ..Inputs::default() }
}

#[test]
fn rewritten_logic_is_equal() {
    check_equal("q := NOT (a AND b);", ["NOT (a AND b)", "NOT b OR NOT a"]);
    check_equal("q := n * 2 > 10;", ["n * 2", "n + n"]);
    check_equal("q := SIN(x) > 0.5 AND LEN(s) > 2;", ["LEN(s) > 2", "LEN(s) >= 3"]);
    check_equal(
        "FOR i := 0 TO 3 DO cells[i] := n; END_FOR; q := cells[n AND 3] > 7;",
        ["cells[n AND 3]", "n"],
    );
}

#[test]
fn a_single_value_tells_programs_apart() {
    assert_eq!(
        difference("q := n * 10 / 36 > 700 AND n < 3000 AND n > 0;", ["< 3000", "<= 3000"], 2).0,
        Value::Int(3000)
    );
    assert_eq!(
        difference("q := x * 0.25 + 1.0 > 1.0E6;", ["> 1.0E6", ">= 1.0E6"], 3).0,
        Value::Real(3_999_996.0)
    );
}

#[test]
fn a_half_hour_timer_is_told_from_one_a_scan_longer() {
    let body = "first(IN := n = 1234, PT := T#30m); second(IN := first.Q AND a, PT := T#30m); q := second.Q;";
    assert!(difference(body, ["a, PT := T#30m", "a, PT := T#30m100ms"], 0).1 > 36_000);
    // No scan falls between the two.
    check_equal(body, ["T#30m", "T#29m59s950ms"]);
}

#[test]
fn facts_about_the_state_are_found() {
    let timers = "first(IN := a, PT := T#1m); second(IN := a AND b, PT := T#10m); q := second.Q AND first.Q;";
    check_equal(timers, [" AND first.Q", ""]);
    check_equal("first(IN := a, PT := T#1h); q := first.Q AND a;", [" AND a", ""]);
    check_equal("IF a THEN m := 1; ELSIF m = 1 AND b THEN m := 7; END_IF; q := m > 1;", ["m > 1", "m > 5"]);
    // The timer's state differs only while nobody looks.
    check_equal(
        "first(IN := a, PT := T#5s); p := (p OR first.Q) AND a; q := p;",
        ["(p OR first.Q)", "first.Q"],
    );
}

#[test]
fn a_difference_beyond_the_search_is_not_called_equal() {
    let body = "edge(CLK := a); IF edge.Q THEN m := m + 1; END_IF; q := m = 20000;";
    assert_eq!(compare(&Inputs::default(), body, ["20000", "20001"]), Verdict::Open(Reason::Deeper(16)));
    let endless = "m := 0; WHILE m < n DO m := m + 1; END_WHILE; q := m = 30000;";
    assert_eq!(compare(&Inputs::default(), endless, ["30000", "30001"]), Verdict::Open(Reason::Unencoded));
    let sine = compare(&Inputs::default(), "q := SIN(x) > 2.0;", ["2.0", "3.0"]);
    assert_eq!(sine, Verdict::Open(Reason::Inexact));
}

#[test]
fn a_run_time_error_in_one_program_is_a_difference() {
    assert_eq!(difference("m := 5 / 1; q := a;", ["/ 1", "/ (n - 77)"], 2).0, Value::Int(77));
    // No test can show this one, since the original must pass.
    let mended = compare(&Inputs::default(), "m := 5 / (n - 77); q := a;", ["(n - 77)", "1"]);
    assert!(matches!(mended, Verdict::Open(_)), "{mended:?}");
}

#[test]
fn proofs_hold_within_ranges_and_constraints() {
    let edit = ["n > 0", "n <> 0"];
    assert_eq!(compare(&range(2, [0, 200].map(Value::Int)), "q := n > 0;", edit), Verdict::Never);
    assert!(matches!(compare(&range(2, [-1, 200].map(Value::Int)), "q := n > 0;", edit), Verdict::Test(_)));

    let truths = |input| Column {
        input: Some(input),
        bit: None,
        values: [false, true].map(Value::Bool).into(),
        range: None,
    };
    let not_both =
        Formula::Or([0, 1].map(|column| Formula::In { column, allowed: vec![true, false] }).into());
    let constraints =
        vec![Constraint { columns: vec![0, 1], listed: not_both.clone(), ranged: Some(not_both) }];
    let inputs = Inputs { columns: vec![truths(0), truths(1)], constraints, optional: Vec::new() };
    assert_eq!(compare(&inputs, "q := a OR b;", ["OR", "XOR"]), Verdict::Never);
}

#[test]
fn an_input_that_is_left_alone_keeps_what_the_program_wrote() {
    let (body, edit) = ("q := a; a := b;", ["a := b", "a := NOT b"]);
    check_equal(body, edit);
    let inputs = Inputs { optional: vec![0], ..Inputs::default() };
    assert!(
        matches!(compare(&inputs, body, edit), Verdict::Test(test) if test.last().unwrap().cells[0].is_none())
    );
}

#[test]
fn goals_are_reached_or_proved_unreachable() {
    let counted = "first(IN := n = 99, PT := T#10m); count(CU := first.Q, R := b, PV := 3); q := count.Q;";
    assert!(
        matches!(reach(counted), Verdict::Test(test) if test.iter().map(|it| it.scans).sum::<u64>() > 18_000)
    );
    assert_eq!(
        reach("first(IN := a, PT := T#3s); second(IN := a, PT := T#2s); q := first.Q AND NOT second.Q;"),
        Verdict::Never
    );

    // Four statements and two ways out of each decision. The inner one is never TRUE, so its statement never runs.
    let verdicts = with_prover(
        "IF n > 5 THEN IF n < 3 THEN q := a; END_IF; END_IF;",
        &Inputs::default(),
        |prover, it| {
            let goals = (0..it.probes.len() as u32).map(|at| Goal { probe: ProbeId(at), bits: vec![] });
            Vec::from_iter(goals.map(|goal| prover.reach(&goal).unwrap()))
        },
    );
    assert!(verdicts.contains(&Verdict::Never) && !verdicts.iter().any(|it| matches!(it, Verdict::Open(_))));
}

#[test]
fn an_ended_budget_stops_the_work() {
    let (budget, program, inputs) = (Budget::unlimited(), program("q := a;"), Inputs::default());
    let verdict = session(&budget, |session| {
        let mut prover = Prover::new(session, &program, &inputs, CYCLE)?;
        budget.interrupt();
        prover.compare(&program)
    });
    assert_eq!(verdict, Err(Stop::Interrupted));
}

#[test]
fn a_distance_is_the_same_either_way_round() {
    check_equal("q := ABS(x - INT_TO_REAL(n)) > 0.5;", ["x - INT_TO_REAL(n)", "INT_TO_REAL(n) - x"]);
    check_equal("q := ABS(INT_TO_DINT(n) - 5) > 7;", ["INT_TO_DINT(n) - 5", "5 - INT_TO_DINT(n)"]);
}

#[test]
fn what_follows_from_equal_numbers_is_compared_only_once() {
    let body = "m := MAX(MIN(n, 90), MIN(MAX(n, 90), n / 3)); q := (m * m + n * m - m / 7) MOD 11 = 3;";
    check_equal(
        body,
        ["MAX(MIN(n, 90), MIN(MAX(n, 90), n / 3))", "MAX(MIN(n / 3, 90), MIN(MAX(n / 3, 90), n))"],
    );
}
