use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::diagnostic::Sources;

fn read(text: &str) -> Result<Suite, String> {
    let mut sources = Sources::default();
    let file = sources.add("s.csv", text);
    Suite::read(&file, &["Open", "Speed", "a", "A"], &mut Vec::new()).map_err(|error| {
        let place = error.span().map(|span| sources.place(span).to_string());
        format!("{} {}", place.unwrap_or_default(), error.message)
    })
}

fn written(suite: &Suite) -> String {
    let mut bytes = Vec::new();
    suite.write(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

/// `expected` is the canonical file, or the error with its place.
#[track_caller]
fn check(text: &str, expected: &str) {
    assert_eq!(read(text).map_or_else(|error| error, |suite| written(&suite)), expected, "{text:?}");
}

#[test]
fn an_untidy_file_reads_as_the_clean_one() {
    for text in [
        "test-id,Open,Speed,expect:Lamp\nt1,TRUE,5,\n",
        "test-id;Open;Speed;expect:Lamp\r\nt1;TRUE;5;",
        "test-id\tOpen\tSpeed\texpect:Lamp\rt1\tTRUE\t5\t\r",
        "sep=|\nTest ID|Open|Speed|Expect: Lamp\nt1|TRUE|5|\n",
        "# made by hand, \"quickly\n\n TEST-ID , \"Open\" ,Speed,expect:Lamp\n,,,\n \n t1 ,\u{a0}TRUE, \"5\",\n\n",
        "Door tests;;;\nSpeed;km/h;;\ntest-id;Open;Speed;expect:Lamp\n# first\nt1;TRUE;5;\n",
        ",expect:Lamp,Open,,Speed,test-id,\n,,TRUE,,5,t1,,\n",
    ] {
        check(text, "test-id,Open,Speed,expect:Lamp\nt1,TRUE,5,\n");
    }
}

#[test]
fn what_could_be_misread_is_refused_at_its_place() {
    check("", " `s.csv` has no header");
    check("Open,Speed\nTRUE\n", "s.csv:2:1 this row ends after 1 of the header's 2 cells");
    check("Open,Speed\nTRUE,1,5\n", "s.csv:2:8 this cell is in a column that has no heading");
    check("Open,note:x\nTRUE,\"a\nFALSE,b\n", "s.csv:2:6 this quote is not closed at the end of its cell");
    check(
        "Open,note:x\nTRUE,\"a\nFALSE,\"b\"\n",
        "s.csv:2:6 this quote is not closed at the end of its cell",
    );
    check("FALSE,1\nOpen,Speed\nTRUE,2\n", "s.csv:1:1 this line is above the header, but looks like a row");
    check("Open,OPEN\n", "s.csv:1:6 two columns are named `OPEN`");
    check("test-id,Open\nt1,TRUE\n,FALSE\n", "s.csv:3:1 row 2, column `test-id`: the cell is empty");
    check("hold-scans\n0\n", "s.csv:2:1 row 1, column `hold-scans`: `0` is not a number of scans");
}

#[test]
fn a_seed_file_of_pict_may_have_short_rows() {
    check("Open\tSpeed\nTRUE\n\t5\n", "Open,Speed\nTRUE,\n,5\n");
}

#[test]
fn a_decimal_comma_is_written_as_a_point_except_in_notes() {
    check("Speed;expect:Lamp;note:x\n1,5;2,250;1,5\n", "Speed,expect:Lamp,note:x\n1.5,2.250,\"1,5\"\n");
}

#[test]
fn marks_for_thousands_are_not_written_back() {
    check("hold-scans;Speed;Open\n1.200;1.234,5;2,125\n", "hold-scans,Speed,Open\n1200,1234.5,2.125\n");
    check(
        "hold-scans;Speed\n1.200;0,5\n",
        "s.csv:2:1 row 1, column `hold-scans`: in `1.200` the `.` may mark decimals or thousands; \
         write `1.2000` or `1200`",
    );
}

#[test]
fn a_cell_that_a_command_adds_has_a_decimal_point() {
    for text in ["Speed;Open\n0,5;1\n", "Speed;Open\n1.234,5;1.200\n"] {
        assert_eq!(
            read(text).unwrap().parse("2.125", &Elementary::Real.into()),
            Ok(Some(Value::Real(2.125)))
        );
    }
}

#[test]
fn a_name_is_known_in_the_spelling_of_a_spreadsheet() {
    let suite = read("Speed;Open\n1,5;1\n").unwrap();
    for (text, name) in [("WAHR", "true"), ("1,5", "1.5"), ("SÜD", "Süd")] {
        assert!(suite.stands_for(text, name), "{text}");
    }
    assert!(!suite.stands_for("WAHR", "false") && !suite.stands_for("Nord", "Süd"));
}

#[test]
fn a_row_is_reviewed_whatever_follows_the_word() {
    let suite =
        read("Open,note:status\n1,Reviewed.\n1,reviewed; JS\n1,not reviewed\n1,unreviewed\n").unwrap();
    assert_eq!([0, 1, 2, 3].map(|row| suite.is_reviewed(row)), [true, true, false, false]);
}

#[test]
fn ids_that_differ_only_in_letter_case_draw_a_warning() {
    let mut warnings = Vec::new();
    Suite::read(&Sources::default().add("s.csv", "test-id\nShut\nshut\n"), &[], &mut warnings).unwrap();
    assert_eq!(warnings[0].message, "`Shut` and `shut` are two tests, whose ids differ only in letter case");
}

#[test]
fn known_names_may_differ_only_in_letter_case() {
    check("a,A\n1,2\n", "a,A\n1,2\n");
}

#[test]
fn rows_with_one_id_are_one_test() {
    let steps = |text| -> Vec<(String, Vec<(usize, u64)>)> {
        let tests = read(text).unwrap().tests().unwrap().into_iter();
        tests
            .map(|test| (test.id, test.steps.iter().map(|step| (step.row, step.hold_scans)).collect()))
            .collect()
    };
    assert_eq!(
        steps("test-id,hold-scans\nb,5\na,\nb,2.0\n"),
        [("b".into(), vec![(0, 5), (2, 2)]), ("a".into(), vec![(1, 1)])]
    );
    assert_eq!(steps("Open\n1\n0\n"), [("1".into(), vec![(0, 1)]), ("2".into(), vec![(1, 1)])]);
}

#[test]
fn a_spreadsheet_spelling_is_read_only_where_it_has_one_meaning() {
    for (rows, ty, expected) in [
        ("a;A\nWAHR;", Elementary::Bool, Some(Value::Bool(true))),
        ("a;A\nfaux;", Elementary::Bool, Some(Value::Bool(false))),
        ("a;A\n\u{2212}7,0;", Elementary::Int, Some(Value::Int(-7))),
        ("a;A\n1.000;", Elementary::Int, None),
        ("a;A\n1,500;", Elementary::Real, Some(Value::Real(1.5))),
        ("a;A\n1.500;", Elementary::Real, None),
        ("a;A\n1.500;0.25", Elementary::Real, Some(Value::Real(1.5))),
        ("a;A\n1,500;0.25", Elementary::Real, None),
        ("a;A\n1.500;1.234,5", Elementary::Real, Some(Value::Real(1500.0))),
        ("a;A\n1,500;1,234.5", Elementary::Real, Some(Value::Real(1500.0))),
        ("a;A\n1.500;192.168.100.200", Elementary::Real, None),
        ("a;A\n-1\u{a0}234,5;", Elementary::Real, Some(Value::Real(-1234.5))),
        ("a;A\n1'234.5;", Elementary::Real, Some(Value::Real(1234.5))),
        ("a;A\n12 34,5;", Elementary::Real, None),
        ("a;A\n1.234.567;", Elementary::Dint, Some(Value::Int(1_234_567))),
        ("a,A\n\"1,200\",", Elementary::Int, Some(Value::Int(1200))),
        ("a,A\n\"1,000\",", Elementary::Int, None),
        ("a,A\n1.000,", Elementary::Int, None),
        ("a,A\n1.200,", Elementary::Int, None),
        ("a;A\n1,200;", Elementary::Int, None),
        ("a,A\n5.000000,", Elementary::Int, Some(Value::Int(5))),
        ("a,A\n4.0960E+03,", Elementary::Int, Some(Value::Int(4096))),
        ("a,A\n1.23457E+11,", Elementary::Lint, None),
        ("a,A\n1.0,", Elementary::Bool, Some(Value::Bool(true))),
        ("a;A\nT#1,5s;", Elementary::Time, Some(Value::Time(1_500_000_000))),
        ("a;A\n1.500;2,5", Elementary::Real, None),
        ("a,A\n\"1,500\",", Elementary::Real, None),
        ("a,A\n\"1,5\",", Elementary::Real, Some(Value::Real(1.5))),
    ] {
        let suite = read(rows).unwrap();
        assert_eq!(suite.parse(suite.columns()[0].text(0), &ty.into()).ok().flatten(), expected, "{rows}");
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn written_cells_come_back_from_our_reader_and_from_the_csv_crate(
        cells in prop::collection::vec("[a#,;\"ü\n]{1,24}", 2..9),
    ) {
        let mut suite = Suite::default();
        suite.add_rows(cells.len() / 2);
        for (name, cells) in ["Open", "Speed"].iter().zip(cells.chunks_exact(suite.len())) {
            let column = suite.add_column(Role::Input, name);
            cells.iter().enumerate().for_each(|(row, text)| suite.column_mut(column).set(row, text));
        }
        let text = written(&suite);
        prop_assert_eq!(&written(&read(&text).unwrap()), &text);
        for (row, record) in csv::Reader::from_reader(text.as_bytes()).records().enumerate() {
            prop_assert_eq!(record.unwrap(), vec![&cells[row], &cells[suite.len() + row]]);
        }
    }

    #[test]
    fn no_number_makes_the_reader_panic(text in "[-+0019.,eE '\u{2212}\u{a0}]{0,12}") {
        for notation in [Notation::default(), Notation::of(b';', [text.as_str()].into_iter())] {
            for ty in [Elementary::Int, Elementary::Real] {
                parse_cell(&text, &ty.into(), notation).ok();
            }
        }
    }

    #[test]
    fn no_text_makes_the_reader_panic(text in "(sep=|[a#,;\t\" ü\r\n]){0,30}") {
        if let Ok(suite) = read(&text) {
            prop_assert!(suite.tests().is_ok());
        }
    }
}
