//! SFC.

use super::{Fixture, block};
use crate::iec::semantics::{SfcActionEnd, SfcOrder};

/// `Idle` and `Work` follow `go`. `actions` are those of `Work`, and `Idle` resets `a` while `clear` holds.
fn two_steps(variables: &str, actions: &str) -> Fixture {
    block(
        &format!("go, clear, a : BOOL; n : INT; {variables}"),
        &format!(
            "INITIAL_STEP Idle: END_STEP STEP Work: {actions} END_STEP STEP Wipe: a(R); END_STEP
             TRANSITION FROM Idle TO Work := go; END_TRANSITION
             TRANSITION FROM Work TO Idle := NOT go; END_TRANSITION
             TRANSITION FROM Idle TO Wipe := clear; END_TRANSITION
             ACTION Count: n := n + 1; END_ACTION"
        ),
    )
}

#[test]
fn a_step_acts_in_the_scan_that_enters_it_unless_told_otherwise() {
    let fixture = || two_steps("", "Count(N);");
    fixture().check(&[
        "go=1 -> n=1 Work.X=1 Work.T=T#0s",
        "2x -> n=3 Work.T=T#200ms",
        "go=0 -> n=3 Idle.X=1",
    ]);
    fixture().with(|it| it.sfc_order = SfcOrder::ActionsFirst).check(&[
        "go=1 -> n=0",
        "go=0 -> n=1",
        "-> n=1",
    ]);
    fixture()
        .with(|it| it.sfc_action_end = SfcActionEnd::FinalScan)
        .check(&["go=1 -> n=1", "3x go=0 -> n=2"]);
}

#[test]
fn an_action_shows_whether_it_is_active() {
    two_steps("", "Count(P);").check(&["go=1 -> Count.Q=1", "-> Count.Q=0"]);
}

#[test]
fn each_qualifier_shapes_its_action() {
    // `Work` is active for the first four scans, and `Wipe` in the last.
    let inputs = ["go=1", "", "", "", "go=0", "", "", "clear=1"];
    for (qualifier, expected) in [
        ("N", "11110000"),
        ("S", "11111110"),
        ("P", "10000000"),
        ("P1", "10000000"),
        ("P0", "00001000"),
        ("L, T#200ms", "11000000"),
        ("D, T#200ms", "00110000"),
        ("DS, T#200ms", "00111110"),
        ("DS, T#500ms", "00000000"),
        ("SD, T#500ms", "00000110"),
        ("SL, T#500ms", "11111000"),
    ] {
        let rows: Vec<String> =
            inputs.iter().zip(expected.chars()).map(|(given, a)| format!("{given} -> a={a}")).collect();
        let rows: Vec<&str> = rows.iter().map(String::as_str).collect();
        assert_eq!(two_steps("", &format!("a({qualifier});")).run(&rows), Ok(()), "{qualifier}");
    }
}

#[test]
fn only_one_branch_of_a_choice_is_taken() {
    two_steps("", "").check(&["go=1 clear=1 -> Work.X=1 Wipe.X=0"]);
}

#[test]
fn parallel_branches_join_when_all_are_done() {
    let fixture = block(
        "ready : BOOL;",
        "INITIAL_STEP Start: END_STEP STEP A: END_STEP STEP B: END_STEP STEP C: END_STEP STEP Done: END_STEP
         TRANSITION FROM Start TO (A, B) := TRUE; END_TRANSITION
         TRANSITION FROM B TO C := ready; END_TRANSITION
         TRANSITION FROM (A, C) TO Done := TRUE; END_TRANSITION",
    );
    fixture.check(&["3x -> A.X=1 B.X=1", "ready=1 -> A.X=1 C.X=1 Done.X=0", "-> A.X=0 C.X=0 Done.X=1"]);
}

#[test]
fn flags_restart_and_pause_the_chart() {
    let fixture =
        two_steps("SFCInit, SFCReset, SFCPause : BOOL; SFCCurrentStep : STRING;", "Count(N); a(S);");
    fixture.check(&[
        "go=1 -> n=1 a=1 SFCCurrentStep='Work'",
        "2x SFCPause=1 -> n=1 Work.T=T#0s",
        "2x SFCPause=0 SFCReset=1 -> n=1 a=0 Idle.X=1 Work.X=0",
        "SFCReset=0 -> n=2",
        "2x SFCInit=1 -> n=2 Idle.X=1 Work.X=0",
        "SFCInit=0 -> n=3",
    ]);
}
