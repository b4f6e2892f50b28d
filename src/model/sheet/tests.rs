use std::io::Write;

use super::*;
use crate::derive::logic::tests::{Fixture, top};

const INPUTS: &str = "Speed : INT; Level : REAL; Delay : TIME; Run : BOOL; Code, Flags : BYTE;";

/// The model's parameters that the sheet changes, or the errors; then the warnings.
fn check(file: &SourceFile, edits: &str) -> Vec<String> {
    let model = Fixture::new(&top(INPUTS, "", ""), edits).model;
    let mut warnings = Vec::new();
    let describe = |parameter: &Parameter| {
        let values = match &parameter.domain {
            Domain::Range(ends) => format!("{}..{}", ends[0].text, ends[1].text),
            Domain::Listed(entries) => entries.iter().map(|entry| &entry.text).join(" "),
            Domain::Unstated => String::new(),
        };
        let base = parameter.base.iter().map(|base| format!(" @ {}", base.text));
        format!(
            "{}: {values}{}",
            parameter.name,
            base.chain(parameter.unit.iter().map(|it| format!(" [{it}]"))).join("")
        )
    };
    let before = model.parameters.iter().map(describe).collect_vec();
    let mut lines = match apply(file, model, |name| name == "q", &mut warnings) {
        Ok(model) => {
            model.parameters.iter().map(describe).filter(|line| !before.contains(line)).collect_vec()
        }
        Err(errors) => errors.iter().map(|error| error.message.clone()).collect(),
    };
    lines.extend(warnings.iter().map(|warning| warning.message.clone()));
    lines
}

fn from_csv(text: &str, edits: &str) -> Vec<String> {
    check(&Sources::default().add("signals.csv", text), edits)
}

fn from_bytes(bytes: &[u8]) -> Result<Vec<String>, Diagnostic> {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(bytes).unwrap();
    Ok(check(&*open(file.path(), &mut Sources::default())?, ""))
}

#[test]
fn a_sheet_gives_ranges_values_bases_and_units() {
    let sheet = "Signal,Min,Max,Values,Base value,Unit,Remark\n\
                 speed,0,160,,80,km/h,\nDelay,0.5,3,,1,s,\nRun,0,1,,1\nCode,,,0 = off; 16#10 = on\nFlags,,,,2\n\
                 q,0,1\nSped,0,9\nOther,,,1\n";
    let expected = [
        "Speed: 0..160 @ 80 [km/h]",
        "Delay: T#500ms..T#3000ms @ T#1000ms [s]",
        "Run: FALSE TRUE @ TRUE",
        "Code: 0 16 @ 0",
        "Flags.1: FALSE TRUE @ TRUE",
        "these names of the signal sheet match no input: `Sped`, `Other`",
    ];
    assert_eq!(from_csv(sheet, ""), expected);
}

#[test]
fn ranges_are_read_as_people_write_them() {
    for (cell, range) in [("-1,5..2,5", "-1.5..2.5"), ("-4 - -1", "-4.0..-1.0"), ("1 to 2", "1.0..2.0")] {
        let lines = from_csv(&format!("Name;Range\nLevel;{cell}\n"), "");
        assert!(lines[0].starts_with(&format!("Level: {range}")), "{lines:?}");
    }
}

#[test]
fn times_and_lists_follow_the_notation_of_the_sheet() {
    for (sheet, expected) in [
        ("name;min;max;unit\nDelay;0,5;1.500,5;ms", "Delay: T#0.5ms..T#1500.5ms"),
        ("name;min;max;unit\nDelay;0,5;1.500;ms", "in `1.500` the `.` may mark decimals or thousands"),
        ("name,range\nDelay,\"0 s..1,500 ms\"", "in `1,500` the `,` may mark decimals or thousands"),
        ("name,min,max,unit\nDelay,5E-01,3.0E+00,s", "Delay: T#500ms..T#3000ms"),
        ("name;values\nLevel;1,5", "`1,5` may be one value or two"),
        ("name;values\nLevel;\"1,5;\"", "Level: 1.5"),
        ("name;values\nLevel;0,10,20", "Level: 0.0 10.0 20.0"),
        ("name,values\nLevel,\"1,5; 2,125\"", "Level: 1.5 2.125"),
        ("name,values\nSpeed,\"100,200\"", "Speed: 100 200"),
    ] {
        let lines = from_csv(sheet, "");
        assert!(lines[0].starts_with(expected), "{sheet}: {lines:?}");
    }
}

#[test]
fn no_column_is_passed_over_in_silence() {
    assert_eq!(
        from_csv("Name,Minimum value,Max [km/h],Bse,Comments\nSpeed,0,160,80,\n", ""),
        ["Speed: 0..160 @ 0", "these columns of the signal sheet are not used: `Bse`"]
    );
    assert!(from_csv("Name,From,To,Unit\nSpeed,0,160,km/h\n", "")[0].starts_with("a signal sheet needs"));
}

#[test]
fn a_cell_of_a_workbook_counts_as_what_it_shows() {
    use rust_xlsxwriter::{Format, Worksheet};

    let level_up_to = |max: f64, format: &str| {
        let mut sheet = Worksheet::new();
        sheet.write_row(0, 0, ["Name:", "J. Smith"]).unwrap();
        sheet.write_row(1, 0, ["Name", "Min", "Max"]).unwrap().write_row(2, 0, ["Level", "0,5"]).unwrap();
        sheet.write_number_with_format(2, 2, max, &Format::new().set_num_format(format)).unwrap();
        from_bytes(&files::workbook([Ok(sheet)]).unwrap()).unwrap().remove(0)
    };
    assert!(level_up_to(2.125, "[Red]0.000\" mm\"").starts_with("Level: 0.5..2.125"));
    // What a spreadsheet makes of `1-5`.
    assert!(level_up_to(45413.0, "d-mmm").starts_with("`2024-05-01 00:00:00` is not a value"));
    assert!(level_up_to(0.75, "[h]:mm").starts_with("`18:00:00` is not a value"));
}

#[test]
fn the_model_file_wins_over_the_sheet() {
    let sheet = "name,range,base,unit\nSpeed,0..160,80,km/h\n";
    assert_eq!(from_csv(sheet, "[parameters.Speed]\nvalues = [0, 5]"), ["Speed: 0 5 @ 0 [km/h]"]);
    assert_eq!(from_csv(sheet, "[parameters.Speed]\nbase = 7"), ["Speed: 0..160 @ 7 [km/h]"]);
}

#[test]
fn faulty_rows_are_refused() {
    for (row, message) in [
        ("Speed,9,1,,", "the range of `Speed` runs from 9 down to 1"),
        ("Speed,0,1,5,", "the values of `Speed` are given twice"),
        ("Speed,0,1,,4", "the base value 4 is not among the values of `Speed`"),
        ("Delay,0,5,,", "`0` is not a time: give it a unit such as ms or s"),
        (",0,5,,", "this row has no name"),
        ("Run,,,,1\nrun,,,,0", "the model has two entries for `run`"),
    ] {
        assert_eq!(from_csv(&format!("name,min,max,values,base\n{row}\n"), ""), [message]);
    }
}

#[test]
fn a_blank_sheet_changes_nothing_and_can_be_filled_in() {
    let mut rows = blank(&Fixture::new(&top(INPUTS, "", ""), "").model);
    assert_eq!(
        rows.iter().map(|row| row[..2].join(":")).join(" "),
        "name:type Speed:INT Level:REAL Delay:TIME Run:BOOL Code:BYTE Flags:BYTE"
    );
    assert!(from_bytes(&to_xlsx(&rows).unwrap()).unwrap().is_empty());
    (rows[1][4], rows[1][6]) = ("0, 5".into(), "<km/h>".into());
    assert_eq!(from_bytes(&to_xlsx(&rows).unwrap()).unwrap(), ["Speed: 0 5 @ 0 [<km/h>]"]);
}

#[test]
fn a_workbook_is_read_with_shared_strings_gaps_and_a_cover_sheet() {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, text) in [
        (
            "workbook.xml",
            r#"<workbook xmlns:r="r"><sheets><sheet r:id="a"/><sheet r:id="b"/></sheets></workbook>"#,
        ),
        (
            "_rels/workbook.xml.rels",
            r#"<R><R Id="b" Target="/xl/2.xml"/><R Id="a" Target="1.xml"/><R Id="c" Target="sharedStrings.xml"/></R>"#,
        ),
        (
            "sharedStrings.xml",
            "<sst><si><t>Name</t></si><si><t>Min</t></si><si><t>Max</t></si><si><r><t>Le</t></r><r><t>vel</t></r></si></sst>",
        ),
        ("1.xml", "<worksheet><sheetData/></worksheet>"),
        (
            "2.xml",
            r#"<worksheet><sheetData><row r="2"><c r="B2" t="s"><v>0</v></c><c t="s"><v>1</v></c><c r="AA2" t="s"><v>2</v></c></row>
            <row r="5"><c r="B5" t="s"><v>3</v></c><c r="C5"><v>-0.10000000000000001</v></c><c r="AA5"><f>2*2</f><v>4</v></c></row>
            </sheetData></worksheet>"#,
        ),
    ] {
        archive.start_file(format!("xl/{name}"), zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    let bytes = archive.finish().unwrap().into_inner();
    assert_eq!(from_bytes(&bytes).unwrap(), ["Level: -0.1..4.0 @ 0.0"]);
    assert_eq!(from_bytes(&bytes[..bytes.len() / 2]).unwrap_err().code, Code::BadModel);
}
