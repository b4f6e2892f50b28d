//! Values from the logic, timed tests and the signal sheet, from the command line.

use crate::support::Folder;

const FAN: &str = "\
PROGRAM Fan
  VAR_INPUT Heat : INT; Run, Spare : BOOL; END_VAR
  VAR_OUTPUT Motor : BOOL; END_VAR
  VAR Delay : TON; END_VAR
  Delay(IN := Run AND Heat / 10 > 6, PT := T#2s);
  Motor := Delay.Q;
END_PROGRAM";

fn folder() -> Folder {
    Folder::new().with("fan.st", FAN)
}

#[test]
fn the_model_names_the_line_behind_each_value_and_reads_back_to_the_same_suite() {
    let folder = folder();
    folder.run("model fan.st -o fan.toml", 0);
    let model = folder.read("fan.toml");
    assert!(model.contains("# 59, 69, 70: line 5 of Fan\n"), "{model}");
    assert_eq!(model.matches("reaches no output").count(), 1, "{model}");
    assert_eq!(folder.suite("generate fan.st --model fan.toml"), folder.suite("generate fan.st"));
}

#[test]
fn timed_tests_pass_keep_the_tuples_and_are_not_added_twice() {
    let folder = folder();
    let report = folder.json("generate fan.st --cycle 100ms -o fan.csv", 0);
    let rows = crate::support::rows(&folder.read("fan.csv"));
    assert!(rows.iter().any(|row| row["expect:Motor"] == "TRUE"));
    assert_eq!(
        report["scans"],
        rows.iter().map(|row| row["hold-scans"].parse::<u64>().unwrap()).sum::<u64>()
    );
    assert_eq!(report["held_out"], serde_json::json!(["Spare"]));
    folder.run("run fan.st fan.csv --cycle 100ms", 0);
    folder.run("coverage fan.st fan.csv --fail-under t-way=100", 0);
    assert_eq!(folder.suite("generate fan.st --cycle 100ms --extend fan.csv"), rows);

    // 0, 59, 69 and 70, each with both values of `Run`.
    let plain = folder.suite("generate fan.st --cycle 100ms --one-row");
    assert_eq!(plain, rows[..8]);
}

#[test]
fn a_word_that_is_compared_as_a_number_gets_rows_at_the_edge() {
    let source =
        "PROGRAM P VAR_INPUT W : WORD; END_VAR VAR_OUTPUT Q : BOOL; END_VAR Q := W = 1234; END_PROGRAM";
    let rows = Folder::new().with("p.st", source).suite("generate p.st");
    assert!(["1233", "1234", "1235"].iter().all(|number| rows.iter().any(|row| row["W"] == *number)));
}

#[test]
fn a_signal_sheet_gives_the_range_and_its_strangers_are_listed() {
    let folder = folder().with("signals.csv", "Name;Min;Max\nHeat;-40;120\nHaet;0;1\n");
    let report = folder.json("model fan.st --signals signals.csv", 0);
    assert_eq!(report["parameters"][0]["values"], serde_json::json!(["-40", "0", "59", "69", "70", "120"]));
    assert_eq!(report["diagnostics"][0]["message"], "these names of the signal sheet match no input: `Haet`");
    let blank =
        "name,type,min,max,values,base,unit,comment\nHeat,INT,,,,,,\nRun,BOOL,,,,,,\nSpare,BOOL,,,,,,\n";
    assert_eq!(folder.run("model fan.st --format sheet", 0).stdout, blank);
}
