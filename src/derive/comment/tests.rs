use proptest::prelude::*;

use super::*;
use crate::iec::Elementary;

/// A row is a type, a comment, and what is read from it.
#[track_caller]
fn check(rows: &[(&str, &str, &str)]) {
    let outcome = |&(ty, comment, expected): &(&str, &str, &str)| {
        let scalar = Scalar::from(Elementary::from_name(ty).unwrap());
        let spelt = |values: &[Value], between| values.iter().map(|value| scalar.format(value)).join(between);
        let found = match read(comment, &scalar) {
            Ok(None) => String::new(),
            Ok(Some(Reading::Range(ends))) => spelt(&ends, ".."),
            Ok(Some(Reading::Values(values))) => spelt(&values, " "),
            Ok(Some(Reading::Bits(bits))) => bits.iter().map(|(bit, text)| format!("{bit}:{text}")).join("|"),
            Err(_) => "misfit".to_owned(),
        };
        (found != expected).then(|| format!("{ty} {comment:?} gives {found:?}, not {expected:?}"))
    };
    assert_eq!(rows.iter().filter_map(outcome).collect_vec(), [""; 0]);
}

#[test]
fn a_range_is_read_in_its_usual_spellings() {
    check(&[
        ("INT", "0..160", "0..160"),
        ("INT", "Train speed 0 .. 160 km/h", "0..160"),
        ("INT", "Speed of the train (0...160)", "0..160"),
        ("INT", "Speed 0..160", "0..160"),
        ("INT", "[-40…+85] °C", "-40..85"),
        ("INT", "Temperature -40°C to -5°C", "-40..-5"),
        ("USINT", "Effort 0-100%", "0..100"),
        ("INT", "Notch, range 1 - 8", "1..8"),
        ("INT", "Car number, between 1 and 12", "1..12"),
        ("INT", "Sollwert von 0 bis 500", "0..500"),
        ("INT", "min: 5, max: 50", "5..50"),
        ("WORD", "16#10..0xFF", "16..255"),
        ("UDINT", "0..50_000", "0..50000"),
        ("REAL", "Pipe pressure, 0..5.5 bar", "0.0..5.5"),
        ("TIME", "T#100ms..T#2s", "T#100ms..T#2000ms"),
        ("TIME", "Delay 0.5..3 s", "T#500ms..T#3000ms"),
        ("TIME", "200 ms to 1 min", "T#200ms..T#60000ms"),
        ("INT", "0..100, 10=1 bar", "0..100"),
        ("INT", "0..27648 = 0..10 bar", "0..27648"),
        ("INT", "0..160 km/h, 0 = standstill", "0..160"),
    ]);
}

#[test]
fn a_list_is_read_in_its_usual_spellings() {
    check(&[
        ("DINT", "0 - coast , 1 - brake", "0 1"),
        ("INT", "1 = lead, 0 = trail", "1 0"),
        ("BYTE", "0= idle\n\t1= sent\n\t2= lost", "0 1 2"),
        ("BYTE", "0= idle 1= sent 2= lost", "0 1 2"),
        ("INT", "1:Up/Down/Moving, 2:UpFail, 3:DownFail", "1 2 3"),
        ("SINT", "door state: 0-shut, 1-moving, 2-open", "0 1 2"),
        ("INT", "-1 = reverse; 0 = neutral; 1 = forward", "-1 0 1"),
        ("INT", "10 = cab 1, 20 = cab 2, 30 = both", "10 20 30"),
        ("INT", "1 = 25 kV, 2 = 15 kV, 3 = 3 kV", "1 2 3"),
        ("INT", "0 = release, 1..3 = service, 9 = emergency", "0 1 2 3 9"),
        ("USINT", "0..160, 255 = unknown", "0 1 80 159 160 255"),
        ("INT", "Off = 0, Slow = 1, Fast = 2", "0 1 2"),
        ("UINT", "Baud rate, one of 4800, 9600 or 19200", "4800 9600 19200"),
        ("REAL", "values: 0.5, 1, 2", "0.5 1.0 2.0"),
    ]);
}

#[test]
fn the_meanings_of_bits_are_not_values() {
    check(&[
        ("DWORD", "B0 - Left door fitted, B1 - Right door fitted", "0:Left door fitted|1:Right door fitted"),
        ("WORD", "Bit 0: ready\nBit 2..3: mode", "0:ready|2:mode|3:mode"),
        ("WORD", "bit0 ready, bit15 fault", "0:ready|15:fault"),
        ("BYTE", "Bit 0 = open, 1 = shut", "0:open|1:shut"),
        ("BYTE", "1 = open, 2 = shut, 4 = fault", "0:open|1:shut|2:fault"),
        ("BYTE", "Status bits: 0 = open, 1 = shut", ""),
    ]);
}

#[test]
fn what_only_looks_like_values_is_not_read() {
    let comments = [
        "10=1 bar",
        "Pressure, 100 = 1 bar",
        "0=0 bar, 1000=10 bar",
        "0 = shut, 100 = open",
        "Heading, 0 = north",
        "Timeout, 0 = off, -1 = for ever",
        "Delay in s, 0 = off, 1 = shortest",
        "0 = off, 1 = one car, >1 = several",
        "1 = first car, 2 = second car, ...",
        "Laid out as ARRAY[0..N]",
        "Laid out as ARRAY [0..9]",
        "Copy of Axle[1..4]",
        "Functions with variable args (2..9)",
        "Uses bits 0..3",
        "Doors 1..4 closed",
        "Mean speed of axles 1..4",
        "Sensor 4..20 mA",
        "0..160 km/h, 10 = 1 km/h",
        "0..160 km/h in 0.1 km/h",
        "0.0..10.0 bar",
        "0..50,000",
        "0..50 000",
        "0,5..2",
        "0..10 or 20..30",
        "Fault if outside 10..20",
        "500 ms..2 s",
        "Per IEC 61375-2-3",
        "Changed 2019-2021",
        "Changed: 01-02-2020",
        "REQ-12-40",
        "Car 1 to 2 coupler",
        "9..1",
        "default = 1, step = 2",
        "Time in seconds, counted from 0",
    ];
    check(&comments.map(|comment| ("INT", comment, "")));
    check(&[("STRING", "1..9", ""), ("BOOL", "0 - off, 1 - on", ""), ("TIME", "1..9", "")]);
}

#[test]
fn values_outside_the_type_are_reported() {
    check(&[
        ("USINT", "0..300", "misfit"),
        ("UINT", "-1=a, 0=b, 1=c", "misfit"),
        ("BYTE", "Bit 8: x", "misfit"),
    ]);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: proptest::test_runner::RngSeed::Fixed(160),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn whatever_is_read_lies_within_the_type(comment in "(0|1|2|300|\\.\\.|-|–|=|:|,| |\n|bit|B1|a|ü|s|min|max|€){0,14}") {
        let values = match read(&comment, &Elementary::Byte.into()) {
            Ok(Some(Reading::Range(ends))) => ends.to_vec(),
            Ok(Some(Reading::Values(values))) => values,
            _ => Vec::new(),
        };
        prop_assert!(values.iter().all(|value| matches!(value, Value::Int(0..=255))));
    }
}
