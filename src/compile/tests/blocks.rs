//! The standard function blocks, and the choices that runtimes make for them.

use super::block;
use crate::iec::semantics::{CounterLimit, FallingEdge, TimerExpiry};

#[test]
fn an_on_delay_that_is_on_from_the_first_scan_waits_its_full_time() {
    let fixture = block("on : BOOL; t : TON;", "t(IN := on, PT := T#500ms);");
    fixture.check(&["5x on=1 -> t.Q=0 t.ET=T#400ms", "-> t.Q=1 t.ET=T#500ms", "on=0 -> t.Q=0 t.ET=T#0s"]);
}

#[test]
fn a_timer_of_no_length_is_one_scan_late_unless_told_otherwise() {
    let fixture = || block("t : TON;", "t(IN := TRUE);");
    fixture().check(&["-> t.Q=0", "-> t.Q=1"]);
    fixture().with(|it| it.timer_expiry = TimerExpiry::SameCall).check(&["-> t.Q=1"]);
}

#[test]
fn off_delay_and_pulse() {
    let fixture = block(
        "on : BOOL; off : TOF; pulse : TP;",
        "off(IN := on, PT := T#200ms); pulse(IN := on, PT := T#300ms);",
    );
    fixture.check(&[
        "on=0 -> off.Q=0 pulse.Q=0",
        "on=1 -> off.Q=1 pulse.Q=1",
        "2x on=0 -> off.Q=1 pulse.Q=1",
        "-> off.Q=0 pulse.Q=0",
    ]);
}

#[test]
fn a_disabled_timer_keeps_its_state_while_the_clock_runs_on() {
    let fixture = block("en : BOOL; t : TON;", "t(EN := en, IN := TRUE, PT := T#300ms);");
    fixture.check(&["en=1 ->", "5x en=0 -> t.Q=0 t.ENO=0", "en=1 -> t.Q=1 t.ENO=1"]);
}

#[test]
fn a_falling_edge_fires_in_the_first_scan_unless_told_otherwise() {
    let fixture = || block("f : F_TRIG;", "f(CLK := FALSE);");
    fixture().check(&["-> f.Q=1", "-> f.Q=0"]);
    fixture().with(|it| it.falling_edge = FallingEdge::SilentAtStart).check(&["-> f.Q=0"]);
}

#[test]
fn counters_go_past_their_preset_unless_told_otherwise() {
    let fixture = || {
        block(
            "tick : BOOL; up : CTU; down : CTD;",
            "tick := NOT tick; up(CU := tick, PV := 2); down(CD := tick);",
        )
    };
    fixture().check(&["9x -> up.CV=5 up.Q=1 down.CV=-5"]);
    fixture().with(|it| it.counter_limit = CounterLimit::Preset).check(&["9x -> up.CV=2 down.CV=0"]);
}

#[test]
fn latches_differ_in_which_input_wins() {
    let fixture = block("s, r : BOOL; a : SR; b : RS;", "a(SET1 := s, RESET := r); b(S := s, R1 := r);");
    fixture.check(&[
        "s=1 r=1 -> a.Q1=1 b.Q1=0",
        "r=0 -> b.Q1=1",
        "s=0 -> a.Q1=1 b.Q1=1",
        "r=1 -> a.Q1=0 b.Q1=0",
    ]);
}
