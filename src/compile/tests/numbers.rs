//! Operators and the standard's functions.

use super::{block, check_values};
use crate::iec::semantics::{Arithmetic, RealConstants, RealOverflow, Rounding};

#[test]
fn integers_wrap_at_their_own_width() {
    check_values(
        "big : INT := 32767; small : USINT := 200; minus : INT := -7; zero : INT;",
        &[
            "INT: big + 1 = -32768",
            "DINT: big + big = -2",
            "DINT: big + 100000 = 132767",
            "INT: small + small = 144",
            "INT: small + minus = 193",
            "BOOL: small > minus = TRUE",
            "INT: minus / 2 = -3",
            "INT: minus MOD 2 = -1",
            "INT: minus MOD zero = 0",
            "SINT: INT_TO_SINT(big) = -1",
            "ULINT: 16#FFFF_FFFF_FFFF_FFFF / 2 = 9223372036854775807",
        ],
    );
}

#[test]
fn a_comparison_loses_no_bit_of_either_side() {
    check_values(
        "on : BOOL := TRUE; small : USINT := 100; w : WORD := 16#FF00; huge : ULINT := 16#8000_0000_0000_0000; one : DINT := 1;",
        &[
            "BOOL: small < SEL(on, 2, 3) * 100 = TRUE",
            "BOOL: w = NOT 16#00FF = TRUE",
            "BOOL: huge > one = TRUE",
            "BOOL: -one < huge = TRUE",
            "BOOL: huge <= -one = FALSE",
        ],
    );
}

#[test]
fn wide_arithmetic_keeps_32_bits_between_operators() {
    let fixture = block("a, b : INT;", "b := a * 100 / 100;");
    // 1000 * 100 is 100000 - 2 * 65536 = -31072 in 16 bits.
    fixture.check(&["a=1000 -> b=-310"]);
    fixture.with(|it| it.arithmetic = Arithmetic::Wide).check(&["a=1000 -> b=1000"]);
}

#[test]
fn bits_shift_rotate_and_mask() {
    check_values(
        "b : BYTE := 16#81; w : WORD := 16#12F0; minus : INT := -8; far : INT := 256;",
        &[
            "BYTE: SHL(b, 1) = 2",
            "BYTE: SHR(b, 8) = 0",
            "BYTE: SHL(b, far) = 0",
            "BYTE: ROL(b, 9) = 3",
            "BYTE: ROR(IN := b, N := 1) = 192",
            "WORD: ROL(16#8001, 1) = 3",
            "INT: SHR(minus, 1) = -4",
            "WORD: w AND NOT 16#00F0 = 4608",
            "BOOL: (w OR NOT 16#F) = 16#FFF0 = TRUE",
            "BOOL: w.4 AND NOT w.X3 = TRUE",
            "BYTE: w.%B1 = 18",
            "UINT: WORD_BCD_TO_UINT(16#1234) = 1234",
            "WORD: UINT_TO_BCD_WORD(1234) = 4660",
            "BOOL: IS_VALID_BCD(w) = FALSE",
        ],
    );
}

#[test]
fn a_written_part_leaves_the_other_bits() {
    let fixture = block("w : WORD := 16#F00F; i : INT; on : BOOL;", "w.0 := on; w.%B1 := 16#12; i.15 := on;");
    fixture.check(&["on=0 -> w=16#120E i=0", "on=1 w.4=1 -> w=16#121F i=-32768 w.4=1"]);
}

#[test]
fn reals_round_to_even_unless_told_otherwise() {
    let fixture = || block("r : REAL; i, t : INT;", "i := REAL_TO_INT(r); t := TRUNC(r);");
    fixture().check(&["r=2.5 -> i=2 t=2", "r=3.5 -> i=4 t=3", "r=-2.7 -> i=-3 t=-2"]);
    fixture().with(|it| it.rounding = Rounding::TiesAway).check(&["r=2.5 -> i=3"]);
    fixture().with(|it| it.rounding = Rounding::Truncate).check(&["r=2.9 -> i=2"]);
    fixture().check_error(&["r=32767.5 -> i=0"], &["does not fit"]);
    fixture().with(|it| it.real_overflow = RealOverflow::Wrap).check(&["r=65537.0 -> i=1"]);
}

#[test]
fn a_real_constant_is_compared_as_a_real_but_subtracted_exactly() {
    let fixture = || block("r, rest : REAL; same : BOOL;", "same := r = 0.1; rest := (r - 0.1) * 1.0E9;");
    // The REAL nearest to 0.1 is 0.100000001490116.
    fixture().check(&["r=0.1 -> same=1 rest=1.490116"]);
    fixture().with(|it| it.real_constants = RealConstants::Rounded).check(&["r=0.1 -> same=1 rest=0.0"]);
}

#[test]
fn selection_and_comparison_take_any_number_of_values() {
    check_values(
        "on : BOOL := TRUE; k : INT := 2; r : REAL := 1.5;",
        &[
            "INT: SEL(on, 10, 20) = 20",
            "DINT: MUX(k, 10, 20, 100000) + k = 100002",
            "INT: MUX(1, k, on) = 1",
            "INT: MAX(1, k, -4) = 2",
            "REAL: MIN(r, k) = 1.5",
            "INT: LIMIT(MX := 1, IN := k, MN := -1) = 1",
            "BOOL: GT(3, k, 1) = TRUE",
            "BOOL: GT(3, k, 2) = FALSE",
            "REAL: SEL_REAL(on, 0, r) = 1.5",
            "BOOL: AND2_BOOL(on, 1) = TRUE",
            "INT: TO_INT(r) = 2",
            "REAL: k ** 3 + SQRT(r + 2.5) = 10.0",
        ],
    );
}

#[test]
fn times_convert_in_milliseconds() {
    check_values(
        "t : TIME := T#5s; noon : TOD := TOD#12:00; long : LTIME := LTIME#1D2H3M4S5MS;",
        &[
            "UINT: TO_UINT(T#5s) = 5000",
            "REAL: TIME_TO_REAL(t / 2000) = 2.5",
            "TIME: DINT_TO_TIME(-1500) = T#-1.5s",
            "TIME: t * 0.25 = T#1250ms",
            "TIME: MUL_TIME(t, 3) = T#15s",
            "LINT: LTIME_TO_LINT(long) = 93784005000000",
            "TOD: noon + T#13h = TOD#01:00:00",
            "TIME: noon - TOD#11:59:30 = T#30s",
            "DATE: DT_TO_DATE(DT#2024-02-29-23:00:00 + T#1h) = D#2024-03-01",
            "UDINT: DT_TO_UDINT(DT#1970-01-02-00:00:01) = 86401",
        ],
    );
}

#[test]
fn the_calendar_knows_leap_years() {
    let fixture = block(
        "y, m, d, y2, m2, d2, minute, weekday : INT; at : DT;",
        "at := CONCAT_DT(y, m, d, 13, 45, 6, 0);
         SPLIT_DT(IN := at + T#1d, YEAR => y2, MONTH => m2, DAY => d2, MINUTE => minute);
         weekday := DAY_OF_WEEK(DT_TO_DATE(at));",
    );
    fixture.check(&[
        "y=2000 m=2 d=28 -> at=DT#2000-02-28-13:45:06 m2=2 d2=29 minute=45 weekday=1",
        "y=2100 m=2 d=28 -> y2=2100 m2=3 d2=1",
        "y=1969 m=12 d=31 -> y2=1970 m2=1 d2=1 weekday=3",
    ]);
    fixture.check_error(&["y=2023 m=2 d=29 -> d2=0"], &["subrange", "Line(2)"]);
}

#[test]
fn strings_are_cut_to_their_variable() {
    check_values(
        "s : STRING := 'abcdef';",
        &[
            "STRING[3]: s = 'abc'",
            "STRING: CONCAT(LEFT(s, 2), RIGHT(s, 1), MID(s, 2, 3)) = 'abfcd'",
            "STRING: REPLACE(s, 'XYZ', 1, 2) = 'aXYZcdef'",
            "STRING: INSERT(DELETE(s, 4, 2), '-', 1) = 'a-f'",
            "INT: FIND('aab', 'ab') + LEN(s) = 8",
            "BOOL: s < 'abd' = TRUE",
            "STRING: INT_TO_STRING(-12) = '-12'",
            "INT: STRING_TO_INT('42') = 42",
            "BYTE: CHAR_TO_BYTE('A') = 65",
        ],
    );
}
