use itertools::Itertools;

use super::*;
use crate::compile::tests::xml::{call, diagram, element, read, relay, write};
use crate::iec::MILLISECOND;

/// The edits of `Main` that compile, as `place: change`.
fn changes(project: Project) -> Vec<String> {
    let subject = Subject::of(project, None, 100 * MILLISECOND).0;
    let request = subject.request(&[], &[]);
    let mutants = list(&subject, &subject.compile(&request).unwrap(), BREADTH);
    let compiles = with_each(&subject, &request, &mutants, &Budget::unlimited(), drop);
    let describe = |(mutant, compiles): (&Mutant, Result<Option<()>, _>)| {
        let place = match mutant.element.locator {
            Locator::LocalId(id) => id.0,
            Locator::Line(line) => line.into(),
            Locator::Declaration => 0,
        };
        compiles.unwrap().map(|()| format!("{place}: {}", mutant.edit.description))
    };
    mutants.iter().zip(compiles).filter_map(describe).collect()
}

fn changes_of_text(source: &str) -> Vec<String> {
    changes(Project::of(&[source]).0)
}

#[track_caller]
fn assert_has(changes: &[String], wanted: &[&str]) {
    let missing = wanted.iter().filter(|&&it| !changes.iter().any(|change| change == it)).collect_vec();
    assert!(missing.is_empty(), "{missing:?} are not among {changes:#?}");
}

#[test]
fn a_statement_has_exactly_the_slips_of_its_parts() {
    let source = "FUNCTION_BLOCK Main VAR_INPUT speed : INT; END_VAR VAR_OUTPUT over : BOOL; END_VAR
        over := speed > 80;
        END_FUNCTION_BLOCK";
    let comparisons = [">=", "<", "<=", "=", "<>"].map(|other| format!("2: > to {other} in speed > 80"));
    let constants = [81, 79, 82, 78].map(|other| format!("2: 80 to {other}"));
    let expected =
        [&["2: assignment to over left out".to_owned()], &comparisons[..], &constants[..]].concat();
    assert_eq!(changes_of_text(source), expected);
}

#[test]
fn text_has_slips_in_timers_settings_masks_and_names() {
    let changes = changes_of_text(
        "TYPE Mode : (Off, Slow, Fast); END_TYPE
         FUNCTION_BLOCK Main VAR_INPUT a, b : BOOL; w : WORD; END_VAR VAR_OUTPUT mode : Mode; r : REAL; END_VAR
         VAR t : TON; latch : SR; delay : TIME := T#2s; END_VAR
         t(IN := a AND NOT b, PT := delay);
         latch(S1 := t.Q, R := w.3);
         IF (w AND 16#06) <> 0 THEN mode := Slow; r := MAX(r, 50.0) - 1.0; END_IF;
         END_FUNCTION_BLOCK",
    );
    assert_has(
        &changes,
        &[
            "4: TON to TOF",
            "4: a to b",
            "4: a to NOT a",
            "4: NOT b to b",
            "4: delay to T#2100ms",
            "4: delay to T#1900ms",
            "5: SR to RS",
            "5: w.3 to w.4",
            "6: 6 to 12",
            "6: 6 to 4",
            "6: Slow to Mode#Fast",
            "6: 50.0 to 50.5",
            "6: MAX(r, 50.0) to MIN(r, 50.0)",
            "6: MAX(r, 50.0) - 1.0 to 1.0 - MAX(r, 50.0)",
        ],
    );
}

#[test]
fn logic_that_never_runs_and_standard_blocks_have_no_mutants() {
    let changes = changes_of_text(
        "FUNCTION Unused : INT Unused := 1; END_FUNCTION
         FUNCTION_BLOCK Main VAR_INPUT a : BOOL; END_VAR VAR edge : R_TRIG; END_VAR edge(CLK := a); END_FUNCTION_BLOCK",
    );
    assert_eq!(changes, ["2: R_TRIG to F_TRIG", "2: a to NOT a"]);
}

#[test]
fn a_diagram_has_slips_in_blocks_pins_and_wires() {
    let elements = [
        read(1, "speed"),
        read(2, "80"),
        call(3, "GT_INT", &["IN1=1", "IN2=2"], "OUT"),
        read(4, "reset"),
        call(5, "latch:SR", &["S1=3", "!R=4"], "Q1"),
        write(6, "brake", "5.Q1"),
    ];
    let changes = changes(diagram("FBD", "speed:INT reset:BOOL latch:SR brake:BOOL", &elements, "").project);
    assert_has(
        &changes,
        &[
            "2: 80 to 81",
            "3: GT_INT to GE_INT",
            "3: IN1 and IN2 swapped",
            "4: reset to brake",
            "5: SR to RS",
            "5: negation added at S1",
            "5: negation removed at R",
            "5: wire from block 3 to one from reset at S1",
            "6: wire from block 5 to one from block 3",
        ],
    );
    assert!(!changes.iter().any(|change| change.starts_with("5: wire") && change.contains("from block 5")));
}

#[test]
fn rungs_charts_and_instruction_lists_have_their_own_slips() {
    let rung = [
        element(1, "leftPowerRail", "", ""),
        relay(2, r#"contact edge="rising""#, "a", "1"),
        relay(3, "contact", "b", "1"),
        relay(4, r#"coil storage="set""#, "y", "2 3"),
    ];
    let ladder = changes(diagram("LD", "a:BOOL b:BOOL y:BOOL", &rung, "").project);
    assert_has(
        &ladder,
        &["2: edge reversed", "3: negation added", "4: set to reset", "4: wire from element 3 left out"],
    );

    let block = |body| {
        format!(
            "FUNCTION_BLOCK Main VAR_INPUT go : BOOL; END_VAR VAR y : BOOL; END_VAR\n{body}\nEND_FUNCTION_BLOCK"
        )
    };
    let chart = changes_of_text(&block(
        "INITIAL_STEP A: END_STEP STEP B: y(L, T#1s); END_STEP TRANSITION FROM A TO B := go; END_TRANSITION",
    ));
    for wanted in ["L to D in action 1", "T#1000ms to T#900ms", "condition negated"] {
        assert!(chart.iter().any(|change| change.ends_with(wanted)), "{wanted} is not among {chart:#?}");
    }
    let list = changes_of_text(&block("LD go\nAND y\nS y"));
    assert_has(&list, &["2: the modifier N added or removed", "3: AND to OR", "4: S to R"]);
}
