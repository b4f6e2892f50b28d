//! No command writes over reviewed rows or an edited model.

use crate::support::Folder;

const EITHER: &str = "FUNCTION_BLOCK Either VAR_INPUT a, b : BOOL; END_VAR VAR_OUTPUT q : BOOL; END_VAR
q := a OR b; END_FUNCTION_BLOCK";

const REVIEWED: &str = "a,b,expect:q,note:status\nTRUE,FALSE,TRUE,Reviewed by AB\nFALSE,FALSE,FALSE,\n";

fn folder() -> Folder {
    let folder = Folder::new().with("p.st", EITHER).with("new.st", EITHER.replace("a OR b", "a XOR b"));
    folder
        .with("kept.csv", REVIEWED)
        .with("other.csv", "a,b\nTRUE,TRUE\n")
        .with("m.txt", "a: 1, 2\nb: 1, 2\n")
}

#[track_caller]
fn assert_refused(folder: &Folder, line: &str, file: &str) {
    let before = folder.read(file);
    assert!(folder.run(line, 2).stderr.contains("error[would-overwrite]"), "{line}");
    assert_eq!(folder.read(file), before, "{line}");
}

#[test]
fn reviewed_rows_are_never_lost() {
    let folder = folder();
    for line in [
        "generate p.st -o kept.csv",
        "generate p.st --extend other.csv -o kept.csv",
        "check p.st -o kept.csv",
        "diff p.st new.st -o kept.csv",
        "diff p.st new.st --suite other.csv --picked kept.csv",
        "run p.st other.csv --record kept.csv",
        "coverage p.st other.csv -o kept.csv",
        "model p.st -o kept.csv",
        "acts -Doutput=csv m.txt kept.csv",
    ] {
        assert_refused(&folder, line, "kept.csv");
    }
    let folder = folder.with("damaged.csv", format!("{REVIEWED}TRUE\n"));
    assert_refused(&folder, "generate p.st -o damaged.csv", "damaged.csv");
}

#[test]
fn a_command_replaces_its_own_output() {
    let folder = folder();
    for (line, status) in [
        ("generate p.st -o a.csv", 0),
        ("generate p.st --extend kept.csv -o b.csv", 0),
        ("run p.st kept.csv --record c.csv --html c.html", 0),
        ("diff p.st new.st --suite kept.csv --picked d.csv", 1),
        ("generate p.st --extend kept.csv -o kept.csv", 0),
        ("model p.st -o a.toml", 0),
        ("model m.txt -o b.toml", 0),
        ("model p.st --update a.toml -o c.toml", 0),
    ] {
        folder.run(line, status);
        folder.run(line, status);
    }
}

#[test]
fn a_model_is_replaced_only_while_it_is_untouched() {
    let folder = folder();
    folder.run("model p.st -o m.toml", 0);
    let written = folder.read("m.toml");
    let folder = folder.with("m.toml", written.replace('\n', "\r\n"));
    folder.run("model p.st --cycle 1s -o m.toml", 0);
    for edited in [
        written.replace("# strength = 2", "strength = 1"),
        written.replace("[program]", "# Ask AB.\n[program]"),
        written.replace("values = [false, true]", "values = [false"),
        "constraints = [\"a => b\"]\n".to_owned(),
    ] {
        let folder = self::folder().with("m.toml", edited);
        assert_refused(&folder, "model p.st -o m.toml", "m.toml");
        assert_refused(&folder, "generate p.st -o m.toml", "m.toml");
    }
    let folder = folder.with("m.toml", written.replace("# strength = 2", "strength = 1"));
    folder.run("model p.st --update m.toml", 0);
    assert_refused(&folder, "model p.st -o m.toml", "m.toml");
}

#[test]
fn an_empty_or_unrelated_file_is_replaced() {
    for text in ["", "to be reviewed\n", "[package]\nname = \"x\"\n"] {
        let folder = folder().with("a.csv", text).with("a.toml", text);
        folder.run("generate p.st -o a.csv", 0);
        folder.run("model p.st -o a.toml", 0);
    }
}

#[test]
fn a_suite_never_gets_the_name_of_a_workbook() {
    let folder = folder();
    for line in ["generate p.st -o s.xlsx", "check p.st -o s.XLS", "run p.st other.csv --record s.ods"] {
        assert!(folder.run(line, 2).stderr.contains("a suite is CSV"), "{line}");
    }
}

#[test]
fn an_export_replaces_only_an_earlier_export() {
    let folder =
        folder().with("copy.csv", REVIEWED).with("one.csv", REVIEWED.replace("FALSE,FALSE,FALSE,\n", ""));
    assert_refused(&folder, "export p.st one.csv --cycle 1s --format csv -o copy.csv", "copy.csv");
    assert_refused(&folder, "man -o copy.csv", "copy.csv");
    for cycle in ["1s", "2s"] {
        folder.run(&format!("export p.st one.csv --cycle {cycle} --format csv -o rig.csv"), 0);
    }
}

#[test]
fn a_filled_signal_sheet_is_kept() {
    let folder = folder().with("filled.csv", "name,base\na,TRUE\n");
    assert_refused(&folder, "model p.st --format sheet -o filled.csv", "filled.csv");
    for line in ["sheet -o blank.csv", "sheet-xlsx -o blank.xlsx"].repeat(2) {
        folder.run(&format!("model p.st --format {line}"), 0);
    }
}
