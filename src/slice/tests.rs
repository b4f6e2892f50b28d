use itertools::Itertools;

use super::*;
use crate::budget::Budget;
use crate::compile::tests::xml::{call, diagram, read, write};
use crate::iec::{MILLISECOND, Value};
use crate::project::Project;
use crate::sim::{Guide, Plan};

/// The ids or lines in the slice of `y` after each step. A step is its scans and the values of `a` and `b`.
fn slices(project: Project, steps: &[(u64, bool, bool)]) -> Vec<Vec<u64>> {
    let subject = Subject::of(project, None, 100 * MILLISECOND).0;
    let [a, b, y] = ["a", "b", "y"].map(|name| subject.port(name).unwrap());
    let program = traced(&subject, &subject.request(&[a, b], &[y])).unwrap();
    let mut plan = Plan::new(&program, subject.cycle);
    plan.start_test();
    steps
        .iter()
        .for_each(|&(scans, a, b)| plan.add_step(scans, [Value::Bool(a), Value::Bool(b)].iter().map(Some)));
    let (slicer, mut found) = (Slicer::new(&program), Vec::new());
    let number = |element: usize| match slicer.elements[element].locator {
        Locator::LocalId(id) => id.0,
        Locator::Line(line) => line.into(),
        Locator::Declaration => 0,
    };
    let mut tracer = Tracer::new(&slicer, |moment, sets: &Sets<'_>| {
        let set = if let Moment::Error(set) = moment { set } else { sets.of_output(0) };
        found.push(set.iter().map(number).sorted().collect());
        true
    });
    Guide::new(&plan).lead(0, &mut tracer, &Budget::unlimited()).unwrap();
    found
}

fn drawn(elements: &[String]) -> Project {
    diagram("FBD", "a:BOOL b:BOOL y:BOOL latch:SR timer:TON", elements, "").project
}

/// `body` starts on line 2.
fn written(body: &str) -> Project {
    let head = "FUNCTION_BLOCK Main VAR_INPUT a, b : BOOL; END_VAR VAR y, x, z : INT; v : ARRAY [0..1] OF INT; END_VAR";
    Project::of(&[&format!("{head}\n{body}\nEND_FUNCTION_BLOCK")]).0
}

#[test]
fn a_gate_depends_on_the_inputs_that_decide_it() {
    let gate =
        drawn(&[read(1, "a"), read(2, "b"), call(3, "AND", &["IN1=1", "IN2=2"], "OUT"), write(4, "y", "3")]);
    let found = slices(gate, &[(1, true, true), (1, true, false), (1, false, true), (1, false, false)]);
    assert_eq!(found, [vec![1, 2, 3, 4], vec![2, 3, 4], vec![1, 3, 4], vec![3, 4]]);
}

#[test]
fn constants_and_blocks_that_fold_away_are_in_a_slice() {
    let elements = [
        read(1, "2"),
        read(2, "3"),
        call(3, "LT", &["IN1=1", "IN2=2"], "OUT"),
        call(4, "MOVE", &["IN=3"], "OUT"),
        write(5, "y", "4"),
        read(6, "a"),
        write(7, "b", "6"),
    ];
    assert_eq!(slices(drawn(&elements), &[(1, false, false)]), [[1, 2, 3, 4, 5]]);
}

#[test]
fn a_latch_depends_on_an_earlier_set_and_on_the_reset_that_did_not_fire() {
    let latch = drawn(&[
        read(1, "a"),
        read(2, "b"),
        call(3, "latch:SR", &["S1=1", "R=2"], "Q1"),
        write(4, "y", "3.Q1"),
    ]);
    let found = slices(latch, &[(1, false, false), (1, true, false), (5, false, false)]);
    assert_eq!(found, [vec![1, 3, 4], vec![1, 3, 4], vec![1, 2, 3, 4]]);
}

#[test]
fn a_timer_depends_on_its_preset_over_a_hold_too_long_to_run() {
    let timer = drawn(&[
        read(1, "a"),
        read(2, "T#1000d"),
        call(3, "timer:TON", &["IN=1", "PT=2"], "Q"),
        write(4, "y", "3.Q"),
    ]);
    assert_eq!(
        slices(timer, &[(1, false, false), (1_000_000_000, true, false)]),
        [vec![1, 3, 4], vec![1, 2, 3, 4]]
    );
}

#[test]
fn a_branch_that_was_not_taken_leaves_its_condition_in_the_slice() {
    let program = written("x := 5;\nIF a THEN\ny := x;\nEND_IF;\nIF b THEN\nz := 1;\nEND_IF;");
    assert_eq!(slices(program, &[(1, false, true), (1, true, true)]), [vec![3], vec![2, 3, 4]]);
}

#[test]
fn an_early_exit_decides_on_the_rest_of_its_loop() {
    let program =
        written("y := 0;\nFOR x := 0 TO 1 DO\ny := y + 1;\nIF a THEN\nEXIT;\nEND_IF;\nEND_FOR;\nz := 1;");
    assert_eq!(slices(program, &[(1, true, false)]), [[2, 3, 4, 5, 6]]);
}

#[test]
fn a_value_is_followed_along_a_chain_of_scans_before_a_hold_is_skipped() {
    let program = written("y := v[1];\nv[1] := v[0];\nv[0] := z;\nz := x;\nx := 0;");
    assert_eq!(slices(program, &[(1_000, true, false)]), [[2, 3, 4, 5, 6]]);
}

#[test]
fn a_run_time_error_has_a_slice() {
    let program = written("x := 0;\nz := 3;\nIF a THEN\ny := z / x;\nEND_IF;");
    assert_eq!(slices(program, &[(1, true, false)]), [[2, 4, 5]]);
}
