//! Structural coverage, counted by hand.

use itertools::Itertools;

use super::xml::{call, diagram, element, read, relay, write};
use super::{Fixture, block, program, steps};
use crate::budget::Budget;
use crate::coverage::Criterion::{self, *};
use crate::report::structure::{Gap, Probed, Structure};

impl Fixture {
    /// Each test is its steps, with `;` between: `a=1 b=0; 5x a=0`.
    fn cover(&self, tests: &[&str]) -> Structure {
        let test = |test: &&str| {
            let rows = test.split(';').map(|row| format!("{} ->", row.trim())).collect_vec();
            steps(&rows.iter().map(String::as_str).collect_vec())
        };
        let (program, outcomes) = self.simulate(&tests.iter().map(test).collect_vec(), true).unwrap();
        let probed = Probed { program: &program, project: &self.project, sources: &self.sources };
        probed.structure(&outcomes, 20, None, &Budget::unlimited()).unwrap()
    }
}

impl Structure {
    /// `covered/goals` of each, with `+impossible` if there are any.
    fn counts(&self, criteria: &[Criterion]) -> String {
        let counts = |&criterion: &Criterion| match &self[criterion] {
            it if it.impossible > 0 => format!("{}/{}+{}", it.covered, it.goals, it.impossible),
            it => format!("{}/{}", it.covered, it.goals),
        };
        criteria.iter().map(counts).join(" ")
    }

    fn gaps(&self, criterion: Criterion) -> Vec<&str> {
        self[criterion].gaps.iter().map(|gap| gap.message.as_str()).collect()
    }
}

const TEXT: &[Criterion] = &[Statements, Decisions, Mcdc];
const PATHS: &[Criterion] = &[Bc, Icc, Ccc];
const FLAGS: &str = "a, b, c, y : BOOL; n : INT;";

#[test]
fn a_condition_counts_only_while_nothing_masks_it() {
    let fixture = block(FLAGS, "IF a AND (b OR NOT c) THEN\n n := 1;\nELSE\n n := 2;\nEND_IF;");
    let one = fixture.cover(&["a=1 b=1 c=1"]);
    assert_eq!(one.counts(TEXT), "2/3 1/2 2/6");
    assert_eq!(one.gaps(Decisions), ["`a AND (b OR NOT c)` is never FALSE"]);
    let Gap { element: crate::report::element::Element { pou, line, place, .. }, .. } =
        &one.statements.gaps[0];
    assert_eq!((pou.as_str(), *line, place.line, place.column), ("Main", Some(5), 5, 2));

    // Every condition takes both values here, and so does the decision.
    let weak = fixture.cover(&["a=1 b=1 c=0", "a=0 b=0 c=1"]);
    assert_eq!(weak.counts(TEXT), "3/3 2/2 1/6");
    let full = fixture.cover(&["a=1 b=1 c=1", "a=1 b=0 c=0", "a=1 b=0 c=1", "a=0 b=1 c=1"]);
    assert_eq!(full.counts(TEXT), "3/3 2/2 6/6");
}

#[test]
fn an_xor_needs_three_of_its_four_cases() {
    let fixture = block(FLAGS, "y := a XOR b;");
    assert_eq!(fixture.cover(&["a=1", "b=1"]).gaps(Mcdc), ["`a XOR b` never decides by being FALSE"]);
    assert_eq!(fixture.cover(&["a=1", "b=1", ""]).counts(&[Mcdc]), "6/6");
}

#[test]
fn an_operand_that_a_short_circuit_leaves_out_neither_masks_nor_counts() {
    let tests = ["a=1 b=1; a=0 b=0"];
    assert_eq!(block(FLAGS, "y := a AND b;").cover(&tests).counts(&[Mcdc]), "2/4");
    let short = block(FLAGS, "y := a AND_THEN b;").cover(&tests);
    assert_eq!(short.gaps(Mcdc), ["`b` never decides by being FALSE"]);
}

#[test]
fn only_what_compares_combines_or_steers_is_a_decision() {
    let goals = |body| block(&format!("{FLAGS} w : WORD;"), body).cover(&[""]).decisions.goals;
    let bodies = [
        "y := NOT a;",
        "w := w AND 3;",
        "y := n > 3;",
        "y S= a;",
        "n := SEL(a OR b, 1, 2);",
        "y := a = (b OR c);",
    ];
    assert_eq!(bodies.map(goals), [0, 0, 2, 2, 2, 4]);
}

#[test]
fn each_case_and_each_loop_test_has_its_outcomes() {
    let case = block(FLAGS, "CASE n OF 1, 2: y := TRUE; 5..7: ; END_CASE;");
    let gaps = ["`n` never misses all the cases", "the case `5..7` is never chosen"];
    assert_eq!(case.cover(&["n=2"]).gaps(Decisions), gaps);
    assert_eq!(case.cover(&["n=2", "n=6", "n=3"]).counts(&[Decisions]), "3/3");

    let loops = block(
        &format!("{FLAGS} i : INT;"),
        "FOR i := 1 TO n DO y := a; END_FOR; WHILE TRUE DO EXIT; END_WHILE;",
    );
    assert_eq!(loops.cover(&["n=0"]).counts(TEXT), "3/4 1/2 0/0");
    assert_eq!(loops.cover(&["n=2"]).counts(TEXT), "4/4 2/2 0/0");
}

#[test]
fn what_a_constant_rules_out_is_counted_apart() {
    let source = "FUNCTION_BLOCK Main VAR n : INT; END_VAR VAR CONSTANT debug : BOOL := FALSE; END_VAR
                  IF debug THEN n := 1; END_IF; RETURN; n := 2; END_FUNCTION_BLOCK";
    assert_eq!(program(source).cover(&[""]).counts(TEXT), "2/2+2 1/1+1 1/1+1");
}

#[test]
fn instances_share_their_goals_and_standard_blocks_have_none() {
    let source = "FUNCTION_BLOCK Gate VAR_INPUT x : BOOL; END_VAR VAR count : CTU; END_VAR
                  IF x THEN count(CU := x, PV := 3); END_IF; END_FUNCTION_BLOCK
                  FUNCTION_BLOCK Main VAR p, q : Gate; END_VAR p(x := TRUE); q(x := FALSE); END_FUNCTION_BLOCK";
    assert_eq!(program(source).cover(&[""]).counts(TEXT), "4/4 2/2 2/2");
}

#[test]
fn a_test_counts_up_to_its_error_and_leaves_nothing_to_the_next() {
    let fixture = block(FLAGS, "y := a; n := 6 / n; y := b;");
    let covered = fixture.cover(&["n=0"]);
    assert_eq!((covered.errors, covered.counts(&[Statements]).as_str()), (1, "2/3"));
    for count in [2, 70] {
        let tests =
            (0..count).map(|test| steps(&[if test == 0 { "n=1 ->" } else { "n=0 ->" }])).collect_vec();
        let (_, outcomes) = fixture.simulate(&tests, true).unwrap();
        assert_eq!(outcomes.iter().positions(|outcome| outcome.seen.probes.has(2)).collect_vec(), [0]);
    }
}

#[test]
fn a_decision_in_il_grows_until_it_is_used() {
    let fixture = block(FLAGS, "LD n\nGT 3\nAND( b\nORN c\n)\nST y\nJMPC done\nLD 1\nST n\ndone: LD a\nST b");
    let one = fixture.cover(&["n=4 b=1 c=1"]);
    assert_eq!(one.counts(TEXT), "8/10 1/2 2/6");
    assert_eq!(one.gaps(Decisions), ["`(n GT 3) AND (b OR NOT c)` is never FALSE"]);
    let full = fixture.cover(&["n=4 b=1 c=1", "n=4 b=0 c=0", "n=4 b=0 c=1", "n=0 b=1 c=1"]);
    assert_eq!(full.counts(TEXT), "10/10 2/2 6/6");

    // After the return the result is FALSE, so `a` is no condition of the second decision.
    let chained = block(FLAGS, "LD a\nRETC\nOR b\nS y");
    assert_eq!(chained.cover(&["a=1", "b=1", ""]).counts(TEXT), "4/4 4/4 4/4");
}

#[test]
fn a_timer_expires_even_within_a_skipped_hold() {
    let timer = |ty| block(&format!("a : BOOL; t : {ty};"), "t(IN := a, PT := T#1h);");
    for ty in ["TON", "TON_TIME", "LTON"] {
        assert_eq!(timer(ty).cover(&["36000x a=1; a=0"]).gaps(Timers), ["`t` never expires"]);
        assert_eq!(timer(ty).cover(&["1000000000x a=1; a=0"]).gaps(Timers), ["`t` is never cut short"]);
    }
    assert_eq!(timer("TOF").cover(&["9x a=0; a=1; 36000x a=0; a=1"]).gaps(Timers), ["`t` never expires"]);
    assert_eq!(timer("TOF").cover(&["a=1; 36001x a=0; a=1"]).gaps(Timers), ["`t` is never cut short"]);
    assert_eq!(timer("TP").cover(&["a=1; a=0"]).gaps(Timers), ["`t` never expires"]);
    assert_eq!(
        timer("TP").cover(&["36001x a=1; a=0"]).gaps(Timers),
        ["the pulse of `t` never outlasts its input"]
    );
}

#[test]
fn two_calls_of_one_instance_are_one_timer() {
    let fixture =
        block("a : BOOL; t : TON;", "IF a THEN t(IN := TRUE, PT := T#200ms); ELSE t(IN := FALSE); END_IF;");
    assert_eq!(fixture.cover(&["3x a=1", "a=1; a=0"]).counts(&[Timers]), "2/2");
}

#[test]
fn steps_must_be_active_and_transitions_fire() {
    let chart = "INITIAL_STEP Idle: END_STEP STEP Work: END_STEP STEP Halt: END_STEP
                 TRANSITION FROM Idle TO Work := a; END_TRANSITION
                 TRANSITION FROM Idle TO Halt := b; END_TRANSITION
                 TRANSITION FROM Work TO Idle := c; END_TRANSITION";
    // The first transition wins, so `b` is never looked at. Nor is `c` before `Work` is active.
    let covered = block(FLAGS, chart).cover(&["a=1 b=1 c=1"]);
    assert_eq!(covered.counts(&[Steps, Transitions, Decisions]), "2/3 1/3 1/6");
    assert_eq!(covered.gaps(Steps), ["`Halt` is never active"]);
    assert_eq!(covered.gaps(Transitions), ["`Idle -> Halt` never fires", "`Work -> Idle` never fires"]);
}

#[test]
fn one_logic_has_the_same_paths_in_fbd_and_ld() {
    let fbd = [
        read(1, "a"),
        read(2, "b"),
        read(3, "c"),
        call(4, "OR", &["IN1=1", "IN2=2"], "OUT"),
        call(5, "AND", &["IN1=4", "!IN2=3"], "OUT"),
        write(6, "y", "5"),
    ];
    let ld = [
        element(1, "leftPowerRail", "", ""),
        relay(2, "contact", "a", "1"),
        relay(3, "contact", "b", "1"),
        relay(4, r#"contact negated="true""#, "c", "2 3"),
        relay(5, "coil", "y", "4"),
    ];
    let [fbd, ld] = [("FBD", &fbd[..]), ("LD", &ld)]
        .map(|(it, drawn)| diagram(it, "a:BOOL b:BOOL c:BOOL y:BOOL", drawn, ""));
    assert_eq!(fbd.cover(&["a=1"]).gaps(Bc), ["b#2 -> (IN2) OR#4 -> (IN1) AND#5 -> y#6 never gets through"]);
    // The paths from `a` and `b` have three BOOL wires, and that from `c` has two.
    for fixture in [fbd, ld] {
        assert_eq!(fixture.cover(&["a=1"]).counts(PATHS), "2/3 2/6 5/16");
        assert_eq!(fixture.cover(&["a=1", "b=1", "c=1"]).counts(PATHS), "3/3 6/6 16/16");
    }
}

#[test]
fn a_path_must_hold_within_one_scan() {
    let elements = [
        read(1, "a"),
        read(2, "b"),
        read(3, "n"),
        call(4, "SEL", &["G=1", "IN0=", "IN1=3"], "OUT"),
        call(5, "SEL", &["G=2", "IN0=", "IN1=4"], "OUT"),
        write(6, "y", "5"),
    ];
    let covered = diagram("FBD", "a:BOOL b:BOOL n:INT y:INT", &elements, "").cover(&["a=1 b=0; a=0 b=1"]);
    assert_eq!(covered.counts(PATHS), "2/3 3/5 3/5");
    assert_eq!(covered.gaps(Bc), ["n#3 -> (IN1) SEL#4 -> (IN1) SEL#5 -> y#6 never gets through"]);
}

/// The pins of one block that get through to `output`. Each `PIN:TYPE` has a variable named `vPIN`.
fn passing(head: &str, pins: &str, output: &str, test: &str) -> String {
    let (output, ty) = output.split_once(':').unwrap();
    let names = pins.split(' ').map(|pin| pin.split(':').next().unwrap()).collect_vec();
    let inputs = (1..).zip(&names).map(|(id, pin)| format!("{pin}={id}")).collect_vec();
    let mut elements = (1..).zip(&names).map(|(id, pin)| read(id, &format!("v{pin}"))).collect_vec();
    elements.extend([
        call(8, head, &inputs.iter().map(String::as_str).collect_vec(), output),
        write(9, "y", "8"),
    ]);
    let instance = if head.contains(':') { head } else { "" };
    let variables = format!("v{} y:{ty} {instance}", pins.replace(' ', " v"));
    let covered = diagram("FBD", &variables, &elements, "").cover(&[test]);
    assert_eq!(covered.bc.goals, names.len() as u128);
    names
        .iter()
        .filter(|&&pin| covered.bc.gaps.iter().all(|gap| gap.path[1].pin.as_deref() != Some(pin)))
        .join(" ")
}

#[test]
fn each_standard_function_lets_the_pins_through_that_make_its_result() {
    let three = "IN1:INT IN2:INT IN3:INT";
    let limit = "MN:INT IN:INT MX:INT";
    for (function, pins, test, expected) in [
        ("MAX", three, "vIN1=2 vIN2=1 vIN3=2", "IN1 IN3"),
        ("MIN", three, "vIN1=2 vIN2=1 vIN3=2", "IN2"),
        ("ADD", three, "", "IN1 IN2 IN3"),
        ("AND", three, "vIN1=1", "IN1 IN2 IN3"),
        ("MUX", "K:INT IN0:INT IN1:INT IN2:INT", "vK=2", "K IN2"),
        ("LIMIT", limit, "vMN=1 vIN=0 vMX=3", "MN"),
        ("LIMIT", limit, "vMN=1 vIN=2 vMX=3", "IN"),
        ("LIMIT", limit, "vMN=1 vIN=4 vMX=3", "MX"),
        ("MOVE", "EN:BOOL IN:INT", "vEN=0", "EN"),
    ] {
        assert_eq!(passing(function, pins, "OUT:INT", test), expected, "{function}: {test}");
    }
}

#[test]
fn a_block_with_memory_lets_a_pin_through_when_it_makes_a_difference() {
    let (timer, up, down) = ("IN:BOOL PT:TIME", "CU:BOOL R:BOOL PV:DINT", "CD:BOOL LD:BOOL PV:INT");
    for (head, pins, output, test, expected) in [
        ("f:SR", "S1:BOOL R:BOOL", "Q1:BOOL", "vR=1; 2x vS1=1", "S1"),
        ("f:SR", "SET1:BOOL RESET:BOOL", "Q1:BOOL", "vSET1=1; vSET1=0", "SET1 RESET"),
        ("f:RS", "S:BOOL R1:BOOL", "Q1:BOOL", "", "S"),
        ("f:RS", "S:BOOL R1:BOOL", "Q1:BOOL", "vS=1 vR1=1", "R1"),
        ("f:R_TRIG", "CLK:BOOL", "Q:BOOL", "", "CLK"),
        ("f:F_TRIG", "CLK:BOOL", "Q:BOOL", "vCLK=1", ""),
        ("f:F_TRIG", "CLK:BOOL", "Q:BOOL", "2x vCLK=1", "CLK"),
        ("f:TON", timer, "Q:BOOL", "10x vIN=1 vPT=T#1s", "PT"),
        ("f:TON", timer, "Q:BOOL", "11x vIN=1 vPT=T#1s", "IN PT"),
        ("f:TON", timer, "ET:TIME", "10x vIN=1 vPT=T#1s", "IN"),
        ("f:TOF", timer, "Q:BOOL", "3x vIN=1 vPT=T#1s", "IN"),
        ("f:TP", timer, "Q:BOOL", "vIN=1 vPT=T#1s", "IN PT"),
        ("f:CTU_DINT", up, "Q:BOOL", "vR=1 vCU=1 vPV=3", "PV"),
        ("f:CTU_DINT", up, "Q:BOOL", "2x vCU=1 vPV=3", "CU R PV"),
        ("f:CTD", down, "Q:BOOL", "", "CD"),
        ("f:CTD", down, "CV:INT", "vLD=1 vPV=3", "LD PV"),
    ] {
        assert_eq!(passing(head, pins, output, test), expected, "{head} to {output}: {test}");
    }
}

#[test]
fn a_constant_starts_no_path_and_a_block_with_no_wired_output_ends_one() {
    let elements = [read(1, "a"), read(2, "T#1s"), call(3, "t:TON", &["IN=1", "PT=2"], "Q ET")];
    let covered = diagram("FBD", "a:BOOL t:TON", &elements, "").cover(&["11x a=1"]);
    assert_eq!(covered.counts(PATHS), "1/1 1/2 1/2");
    assert_eq!(covered.gaps(Icc), ["a#1 -> (IN) t#3 never gets through with a#1 FALSE"]);
    assert_eq!(
        (covered.timers.gaps[0].element.local_id, covered.gaps(Timers)[0]),
        (Some(3), "`t` is never cut short")
    );
}

#[test]
fn a_loop_of_wires_is_cut_where_it_carries_the_last_scan() {
    let elements = [read(1, "a"), call(2, "OR", &["IN1=1", "IN2=2"], "OUT"), write(3, "y", "2")];
    let covered = diagram("FBD", "a:BOOL y:BOOL", &elements, "").cover(&["a=1"]);
    assert_eq!(covered.gaps(Bc), ["OR of the last scan#2 -> (IN2) OR#2 -> y#3 never gets through"]);
}

#[test]
fn what_a_return_leaves_out_gets_nothing_through() {
    let elements = [read(1, "a"), element(2, "return", "1", ""), read(3, "b"), write(4, "y", "3")];
    let covered = diagram("FBD", "a:BOOL b:BOOL y:BOOL", &elements, "").cover(&["a=0 b=0; a=1 b=1"]);
    assert_eq!(covered.gaps(Icc), ["b#3 -> y#4 never gets through with b#3 TRUE"]);
}

#[test]
fn every_round_of_a_jump_back_counts() {
    let elements = [
        element(1, r#"label label="again""#, "", ""),
        read(2, "n + 1"),
        write(3, "n", "2"),
        read(4, "n &lt; 3"),
        element(5, r#"jump label="again""#, "4", ""),
    ];
    assert_eq!(diagram("FBD", "n:INT", &elements, "").cover(&[""]).counts(PATHS), "2/2 3/3 3/3");
}

#[test]
fn a_probe_works_out_no_box_that_the_program_would_not() {
    let elements =
        [read(1, "a"), read(2, "6 / n &gt; 1"), call(3, "NOT", &["EN=1", "IN=2"], "OUT"), write(4, "y", "3")];
    let covered = diagram("FBD", "a:BOOL n:INT y:BOOL", &elements, "").cover(&["a=0 n=0"]);
    assert_eq!((covered.errors, covered.counts(&[Bc, Decisions]).as_str()), (0, "1/2 0/2"));
}

#[test]
fn paths_are_counted_without_being_listed() {
    let mut elements = vec![read(1, "a")];
    elements.extend(
        (1..=100).map(|id| call(id + 1, "AND", &[&format!("IN1={id}"), &format!("IN2={id}")], "OUT")),
    );
    elements.push(write(102, "y", "101"));
    let covered = diagram("FBD", "a:BOOL y:BOOL", &elements, "").cover(&["a=1"]);
    let paths = 1u128 << 100;
    let expected = format!("{paths}/{paths} {paths}/{} {}/{}", 2 * paths, 101 * paths, 202 * paths);
    assert_eq!(covered.counts(PATHS), expected);
    assert!(covered.ccc.exact && covered.ccc.gaps.len() == 20);
}
