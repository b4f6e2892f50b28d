use std::sync::Arc;

use super::*;

/// `text`, read as a value of the type, is written as `canonical`, which reads back the same.
#[track_caller]
fn check(ty: &str, text: &str, canonical: &str) {
    let ty = Scalar::from(Elementary::from_name(ty).unwrap());
    let value = ty.parse(text).unwrap();
    assert_eq!(ty.format(&value), canonical);
    assert_eq!(ty.parse(canonical), Ok(value));
}

#[test]
fn numbers_take_every_standard_spelling() {
    check("BOOL", "bool#1", "TRUE");
    check("SAFEBOOL", "false", "FALSE");
    check("INT", "INT#-1_000", "-1000");
    check("WORD", "16#FF_00", "65280");
    check("BYTE", "BYTE#2#1010", "10");
    check("ULINT", "18446744073709551615", "18446744073709551615");
    check("REAL", "0.1", "0.1");
    check("REAL", "1e-7", "1.0E-7");
    check("REAL", "16777217", "16777216.0");
    check("LREAL", "-2.5E+20", "-2.5E20");
}

#[test]
fn times_and_dates_are_exact() {
    // 86400 + 7200 + 180 + 4 seconds, and 5 ms.
    check("LTIME", "LTIME#1D2H3M4S5MS", "T#93784005ms");
    check("TIME", "t#1.1s", "T#1100ms");
    check("TIME", "TIME#-500us", "T#-0.5ms");
    check("TOD", "TOD#12:00", "TOD#12:00:00");
    check("DATE", "DATE#2024-2-29", "D#2024-02-29");
    check("DT", "DATE_AND_TIME#1969-12-31-23:59:59.25", "DT#1969-12-31-23:59:59.25");
}

#[test]
fn strings_keep_their_escapes() {
    check("STRING", "'it$'s $$5$N#'", "'it$'s $$5$0A#'");
    check("WSTRING", "\"$00E4$\"\"", "\"ä$\"\"");
}

#[test]
fn a_value_outside_its_type_is_refused() {
    let cases = [
        ("SINT", "128"),
        ("UINT", "-1"),
        ("INT", "1.5"),
        ("BOOL", "2"),
        ("REAL", "1e39"),
        ("TIME", "5"),
        ("TIME", "T#5"),
        ("TIME", "TOD#12:00"),
        ("DATE", "D#2023-02-29"),
        ("TOD", "TOD#24:00"),
        ("STRING", "bare"),
        ("STRING", "'"),
        ("CHAR", "'ab'"),
    ];
    for (ty, text) in cases {
        assert!(Scalar::from(Elementary::from_name(ty).unwrap()).parse(text).is_err(), "{ty} {text}");
    }
}

#[test]
fn an_enumeration_reads_names_and_numbers() {
    let values = vec![("Off".to_owned(), 2), ("Shunt".to_owned(), 5)];
    let mode = Scalar::Enum(Arc::new(Enumeration { name: "Mode".into(), base: Elementary::Int, values }));
    for text in ["shunt", "Mode#Shunt", "MODE.Shunt", "5"] {
        assert_eq!(mode.parse(text), Ok(Value::Int(5)));
    }
    assert!(mode.parse("Other#Shunt").is_err() && mode.parse("3").is_err());
    assert_eq!(mode.format(&mode.default_value()), "Off");
}

#[test]
fn wrapping_keeps_the_low_bits() {
    assert_eq!(Elementary::Sint.wrap(130), -126);
    assert_eq!(Elementary::Word.wrap(-1), 65535);
}
