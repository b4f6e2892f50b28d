//! Programs with a memory, and what their timed tests must show. The cycle is 100 ms.

use super::*;
use crate::cover::generate::Options;
use crate::derive::logic::tests::{Fixture, top};
use crate::generate::{Job, baseline, t_way};

/// Each test as its steps, such as `2x TRUE,FALSE -> TRUE`: the scans, the inputs and `q`.
fn timed(source: &str, edits: &str) -> Vec<Vec<String>> {
    let Fixture { subject, model, space, .. } = &Fixture::new(source, edits);
    let outputs = subject.outputs.iter().map(|output| output.path.clone()).collect_vec();
    let (reader, budget) = (Reader { model, space, outputs: &outputs }, &Budget::unlimited());
    let job = Job { reader, options: Options::default(), given: Suite::default(), for_program: true };
    let mut suite = t_way(job, budget, &mut Vec::new()).unwrap().suite;
    let plain = suite.len();
    let timed = extend(subject, reader, &mut suite, 0, budget).unwrap();
    assert_eq!((suite.len(), timed.cut_short), (plain + timed.steps, false));
    baseline::fill(subject, &mut suite, budget, &mut Vec::new()).unwrap();
    let q = &suite.columns()[suite.find(Role::Expect, "q").unwrap()];
    let step = |step: &crate::suite::Step| {
        let inputs = suite.columns().iter().filter(|column| column.role == Role::Input);
        format!(
            "{}x {} -> {}",
            step.hold_scans,
            inputs.map(|it| it.text(step.row)).join(","),
            q.text(step.row)
        )
    };
    suite.tests().unwrap()[plain..].iter().map(|test| test.steps.iter().map(step).collect()).collect()
}

/// For the steps of each test: how many scans the inputs have been `held` at its end, and the step.
fn streaks(tests: &[Vec<String>], held: &str) -> Vec<Vec<(u64, String)>> {
    let streak = |sum: &mut u64, step: &String| {
        let (scans, rest) = step.split_once("x ").unwrap();
        *sum = if rest.starts_with(held) { *sum + scans.parse::<u64>().unwrap() } else { 0 };
        Some((*sum, rest.to_owned()))
    };
    tests.iter().map(|test| test.iter().scan(0, streak).collect()).collect()
}

#[track_caller]
fn check_follows(tests: &[Vec<(u64, String)>], first: (u64, &str), second: (u64, &str)) {
    let steps =
        tests.iter().flat_map(|test| test.iter().map(|step| (step.0, step.1.as_str())).tuple_windows());
    assert!({ steps }.any(|pair: (_, _)| pair == (first, second)), "{tests:?}");
}

#[test]
fn a_timer_is_checked_one_scan_short_and_on_expiry_and_is_stopped_short() {
    // It starts in the first scan, so 2 s end in the 21st, and 30 minutes in the 18,001st.
    for (preset, short) in [("2s", 20), ("30m", 18_000)] {
        let tests =
            timed(&top("a : BOOL;", "t : TON;", &format!("t(IN := a, PT := T#{preset}); q := t.Q;")), "");
        let tests = streaks(&tests, "TRUE");
        check_follows(&tests, (short, "TRUE -> FALSE"), (short + 1, "TRUE -> TRUE"));
        check_follows(&tests, (short, "TRUE -> FALSE"), (0, "FALSE -> FALSE"));
    }
}

#[test]
fn an_off_delay_is_started_and_runs_out() {
    let tests = timed(&top("a : BOOL;", "t : TOF;", "t(IN := a, PT := T#1s); q := t.Q;"), "");
    check_follows(&streaks(&tests, "FALSE"), (10, "FALSE -> TRUE"), (11, "FALSE -> FALSE"));
}

#[test]
fn a_chain_of_timers_runs_to_its_end() {
    // The second starts in scan 11, in which the first expires.
    let body = "s(IN := a, PT := T#1s); t(IN := s.Q, PT := T#3s); q := t.Q;";
    let tests = timed(&top("a : BOOL;", "s, t : TON;", body), "");
    check_follows(&streaks(&tests, "TRUE"), (40, "TRUE -> FALSE"), (41, "TRUE -> TRUE"));
}

#[test]
fn counters_are_filled() {
    for (block, call) in [("CTU", "CU := a, R := b"), ("CTD", "CD := a, LD := b")] {
        let body = format!("c({call}, PV := 12); q := c.Q;");
        let tests = timed(&top("a, b : BOOL;", &format!("c : {block};"), &body), "");
        let fills = |test: &Vec<String>| {
            let inputs = test.iter().map(|step| step.split_once("x ").unwrap().1).dedup();
            let pulses = inputs.filter(|step| step.starts_with("TRUE,FALSE"));
            let outputs = pulses.map(|step| step.ends_with("TRUE")).dedup_with_count().collect_vec();
            outputs.windows(2).any(|pair| matches!(pair, [(11.., false), (_, true)]))
        };
        assert!(tests.iter().any(fills), "{tests:?}");
    }
}

#[test]
fn a_latch_is_set_holds_and_is_reset_within_the_constraints() {
    let source = top("s, r : BOOL;", "l : RS;", "l(S := s, R1 := r); q := l.Q1;");
    let tests = timed(&source, "constraints = ['NOT (s AND r)']");
    let steps = tests.iter().flatten().collect_vec();
    assert!(steps.iter().any(|step| step.ends_with("FALSE,FALSE -> TRUE")), "{tests:?}");
    let resets =
        |(set, reset): (&String, &String)| set.ends_with("TRUE") && reset.ends_with("FALSE,TRUE -> FALSE");
    assert!(tests.iter().any(|test| test.iter().tuple_windows().any(resets)), "{tests:?}");
    assert!(!steps.iter().any(|step| step.contains("TRUE,TRUE")), "{tests:?}");
}

#[test]
fn an_input_that_the_body_writes_is_set_once() {
    let source = "FUNCTION_BLOCK Top VAR_INPUT a : BOOL; END_VAR VAR_IN_OUT latch : BOOL; END_VAR \
                  VAR_OUTPUT q : BOOL; END_VAR VAR t : TON; END_VAR \
                  latch := latch OR a; t(IN := latch, PT := T#1s); q := t.Q; END_FUNCTION_BLOCK";
    let tests = timed(source, "");
    assert!(!tests.is_empty());
    for test in &tests {
        assert!(test[0].starts_with("1x") && !test[0].contains(", ->"), "{test:?}");
        assert!(test[1..].iter().all(|step| step.contains(", ->")), "{test:?}");
    }
    let always = timed(source, "[parameters.latch]\ndrive = 'always'");
    assert!(!always.is_empty() && !always.iter().flatten().any(|step| step.contains(", ->")), "{always:?}");
}

#[test]
fn logic_with_no_memory_gets_no_timed_test() {
    assert!(timed(&top("a, b : BOOL; x : INT;", "", "q := a AND b AND x > 3;"), "").is_empty());
}
