//! The expected values that `run --record` and `generate` write.

use serde_json::json;

use crate::run::{codes, pump};
use crate::support::{Folder, rows};

const RECORD: &str = "run p.st s.csv --cycle 100ms --record s.csv";

#[test]
fn a_suite_with_no_expect_column_gains_all_outputs_and_keeps_its_notes() {
    let folder = pump("note:why,hold-scans,on,Parts\n\"a, b\",5,1,4\nc,6,TRUE,\n");
    assert!(folder.run(RECORD, 0).stderr.contains("a baseline"));
    assert_eq!(
        folder.read("s.csv"),
        "hold-scans,on,Parts,expect:Late,expect:Share,note:why\n5,1,4,FALSE,25,\"a, b\"\n6,TRUE,,TRUE,100,c\n"
    );
    folder.run("run p.st s.csv --cycle 100ms", 0);
}

#[test]
fn recording_replaces_every_cell_of_the_suite_s_own_columns() {
    let folder = pump("On,Parts,expect:Share\nTRUE,1,7\nTRUE,2,?\nTRUE,4,\nTRUE,5,20\n");
    let document = folder.json(RECORD, 0);
    assert_eq!(folder.read("s.csv"), "On,Parts,expect:Share\nTRUE,1,100\nTRUE,2,50\nTRUE,4,25\nTRUE,5,20\n");
    assert_eq!([&document["recorded"]["cells"], &document["recorded"]["changed_cells"]], [4, 2]);
    assert_eq!(document["totals"]["passed"], 0);
}

#[test]
fn a_reviewed_row_is_never_changed_and_fails_where_the_program_disagrees() {
    let header = "On,Parts,expect:Late,expect:Share,note:status\n";
    let folder = pump(&format!("{header}TRUE,2,,51,reviewed\nTRUE,2,,16#32,Reviewed\nTRUE,2,,51,\n"));
    let document = folder.json(RECORD, 1);
    assert_eq!([&document["totals"]["failed"], &document["totals"]["passed"]], [1, 1]);
    let recorded = format!("{header}TRUE,2,,51,reviewed\nTRUE,2,,16#32,Reviewed\nTRUE,2,FALSE,50,\n");
    assert_eq!(folder.read("s.csv"), recorded);
}

#[test]
fn a_run_time_error_leaves_the_rest_of_its_test_as_it_was() {
    let folder = pump("test-id,On,Parts,expect:Share\na,TRUE,1,\na,,0,\na,,2,7\nb,TRUE,2,\n");
    assert_eq!(folder.json(RECORD, 1)["recorded"]["unreached_rows"], 2);
    assert_eq!(
        folder.read("s.csv"),
        "test-id,On,Parts,expect:Share\na,TRUE,1,100\na,,0,\na,,2,7\nb,TRUE,2,50\n"
    );
}

#[test]
fn values_of_every_type_are_recorded_so_that_they_read_back() {
    let program = "TYPE Pair : STRUCT on : BOOL := TRUE; at : TOD := TOD#12:00; END_STRUCT; END_TYPE
        PROGRAM P VAR_OUTPUT
            p : Pair; grid : ARRAY[-1..0, 1..1] OF REAL := [0.1, 1.125]; mode : (Up, Down) := Down;
            text : STRING := ' a,\"b$N'; none : STRING; t : TIME := T#-1.5ms; big : ULINT := 18446744073709551615;
        END_VAR END_PROGRAM";
    let folder = Folder::new().with("p.st", program).with("s.csv", "test-id\n1\n");
    folder.run(RECORD, 0);
    let row = &rows(&folder.read("s.csv"))[0];
    let cells = ["p.on", "grid[-1,1]", "grid[0,1]", "mode", "none", "big"]
        .map(|name| &row[&format!("expect:{name}")]);
    assert_eq!(cells, ["TRUE", "0.1", "1.125", "Down", "''", "18446744073709551615"]);
    assert_eq!(folder.json("run p.st s.csv", 0)["totals"]["checked_cells"], 9);
}

#[test]
fn a_function_s_result_is_recorded_part_by_part() {
    let program = "TYPE Pair : STRUCT low : INT; rest : ARRAY[1..1] OF INT; END_STRUCT; END_TYPE
        FUNCTION Split : Pair VAR_INPUT n : INT; END_VAR Split.low := n MOD 10; Split.rest[1] := n / 10; END_FUNCTION";
    let folder = Folder::new().with("p.st", program).with("s.csv", "n\n42\n");
    folder.run(RECORD, 0);
    assert_eq!(folder.read("s.csv"), "n,expect:Split.low,expect:Split.rest[1]\n42,2,4\n");
}

#[test]
fn what_is_too_large_to_record_is_named() {
    let program = "PROGRAM P VAR_OUTPUT a : ARRAY[1..5000] OF INT; b : BOOL; END_VAR END_PROGRAM";
    let folder = Folder::new().with("p.st", program).with("s.csv", "test-id\n1\n");
    let document = folder.json(RECORD, 0);
    assert_eq!(
        (codes(&document), &document["recorded"]["cells"]),
        (vec!["output-left-out".into()], &json!(1001))
    );
}

#[test]
fn generate_records_each_row_that_runs_and_names_the_place_of_an_error() {
    let folder = pump("").with("m.toml", "[parameters.Parts]\nvalues = [1, 0, 3]\n");
    let document = folder.json("generate p.st --model m.toml --cycle 1s --one-row -o s.csv", 0);
    assert_eq!(codes(&document), ["runtime-error"; 2]);
    assert_eq!(document["diagnostics"][0]["places"][0]["line"], 7);
    let rows = rows(&folder.read("s.csv"));
    assert_eq!(rows.len(), 6);
    for row in rows {
        let expected = match row["Parts"].as_str() {
            "0" => ["", ""],
            "1" => ["FALSE", "100"],
            _ => ["FALSE", "33"],
        };
        assert_eq!([&row["expect:Late"], &row["expect:Share"]], expected);
    }
}

#[test]
fn a_pou_that_cannot_run_still_gets_a_suite() {
    let program =
        "PROGRAM P VAR_INPUT a : BOOL; END_VAR VAR_OUTPUT q : BOOL; END_VAR q := Radio(a); END_PROGRAM";
    let folder = Folder::new().with("p.st", program);
    let document = folder.json("generate p.st --cycle 1s", 0);
    assert_eq!(document["content"], "test-id,hold-scans,a\n1,1,FALSE\n2,1,TRUE\n");
    assert!(codes(&document).contains(&"not-runnable".to_owned()) && document["recorded"].is_null());
    let pou = &folder.json("inspect p.st", 0)["pous"][0];
    assert!(pou["runnable"] == false && pou["blockers"][0]["message"].as_str().unwrap().contains("Radio"));
}

#[test]
fn extending_fills_empty_cells_but_changes_no_expected_value_and_no_reviewed_row() {
    let folder = pump("On,Parts,expect:Share,note:status\nTRUE,1,7,\nFALSE,1,,reviewed\n");
    let document = folder.json("generate p.st --extend s.csv --cycle 1s -o s.csv", 0);
    assert!(codes(&document).contains(&"contradicted".to_owned()));
    let rows = rows(&folder.read("s.csv"));
    let expected = |row: usize| [&rows[row]["expect:Share"], &rows[row]["expect:Late"]];
    assert_eq!([expected(0), expected(1)], [["7", "FALSE"], ["", ""]]);
}

#[test]
fn only_a_negative_test_may_leave_a_subrange() {
    let program = "PROGRAM P VAR_INPUT n : INT(0..3); END_VAR VAR_OUTPUT high : BOOL; END_VAR high := n > 3; END_PROGRAM";
    let folder = Folder::new().with("p.st", program).with("m.toml", "[parameters.n]\ninvalid = [9]\n");
    folder.run("generate p.st --model m.toml -o s.csv", 0);
    let suite = folder.read("s.csv");
    assert!(suite.ends_with(",9,TRUE,n\n"), "{suite}");
    folder.run("run p.st s.csv", 0);
    let unmarked = folder.with("s.csv", "n,expect:high\n9,TRUE\n");
    assert_eq!(codes(&unmarked.json("run p.st s.csv", 2)), ["bad-cell"]);
}

const ECHO: &str = "FUNCTION_BLOCK Echo VAR_INPUT n : DINT; x : REAL; d : TIME; END_VAR
VAR_OUTPUT y : REAL; e : TIME; END_VAR y := x; e := d; END_FUNCTION_BLOCK";

#[test]
fn times_and_holds_with_a_decimal_comma_are_recorded_so_that_they_read_back() {
    let folder = Folder::new().with("p.st", ECHO).with("de.csv", "hold-scans;n;x;d\n2,00;1;1,125;T#1,250s\n");
    folder.run("run p.st de.csv --record out.csv", 0);
    folder.run("run p.st out.csv", 0);
    let row = &crate::support::rows(&folder.read("out.csv"))[0];
    assert_eq!([&row["expect:y"], &row["expect:e"]], ["1.125", "T#1250ms"]);
}

#[test]
fn a_million_with_marks_makes_a_number_with_one_such_mark_doubtful() {
    for suite in ["n\tx\n1.000.000\t1.500\n", "n;x\n1,000,000;1,500\n"] {
        let run =
            Folder::new().with("p.st", ECHO).with("s.csv", suite).run("run p.st s.csv --record o.csv", 2);
        assert!(run.stderr.contains("may mark decimals or thousands"), "{}", run.stderr);
    }
}
