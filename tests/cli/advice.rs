//! The way out that a message gives can be followed.

use serde_json::json;

use crate::support::Folder;

const BLINKER: &str = "PROGRAM Blinker VAR_OUTPUT lit : BOOL; END_VAR
lit := NOT lit;
END_PROGRAM";

const FLASHER: &str =
    "PROGRAM Flasher VAR_INPUT on : BOOL; END_VAR VAR_OUTPUT lit : BOOL; END_VAR VAR b : BLINK; END_VAR
b(ENABLE := on); lit := b.OUT; END_PROGRAM
PROGRAM Plain VAR_OUTPUT q : BOOL; END_VAR q := TRUE; END_PROGRAM";

#[test]
fn a_pou_with_no_inputs_is_tested_by_holds() {
    let folder = Folder::new().with("p.st", BLINKER).with("s.csv", "test-id,hold-scans\n1,1\n1,101\n");
    for line in ["generate p.st", "model p.st"] {
        assert!(folder.run(line, 2).stderr.contains("run PROGRAM SUITE --record SUITE"));
    }
    folder.run("run p.st s.csv --record s.csv", 0);
    assert_eq!(
        folder.read("s.csv").replace('\r', ""),
        "test-id,hold-scans,expect:lit\n1,1,TRUE\n1,101,FALSE\n"
    );
    let report = folder.json("coverage p.st s.csv -t 2 --fail-under 100 --html c.html", 0);
    assert_eq!(
        (&report["structure"]["statements"]["covered"], &report["suite"]),
        (&json!(1), &json!("s.csv"))
    );
    folder.run("coverage p.st s.csv --fail-under t-way=100", 1);
    // Without the NOT, or without the statement, the lamp stays off.
    assert_eq!(folder.json("mutate p.st s.csv --fail-under 100 --html m.html", 0)["score"], 100.0);
}

#[test]
fn a_missing_block_is_named_with_its_stub() {
    let folder = Folder::new().with("p.st", FLASHER).with("s.csv", "on,expect:lit\nTRUE,FALSE\n");
    assert!(folder.run("run p.st s.csv --pou Flasher", 2).stderr.contains("`--stub BLINK`"));
    assert!(folder.run("generate p.st --pou Flasher", 0).stderr.contains("`--stub BLINK`"));
    assert_eq!(folder.json("inspect p.st", 0)["pous"][0]["runnable"], false);
    let report = folder.json("inspect p.st --stub BLINK --stub Blank", 0);
    assert_eq!([&report["pous"][0]["runnable"], &report["pous"][1]["runnable"]], [true, true]);
    assert_eq!(report["overrides"]["stubs"], json!(["BLINK", "Blank"]));
    assert_eq!(report["diagnostics"][0]["message"], "`Blank` is stubbed, but not used here");
}

#[test]
fn a_conversion_runs_with_a_constant_format() {
    let program = "FUNCTION_BLOCK Show VAR_INPUT n : INT; END_VAR VAR_OUTPUT t, h : STRING; END_VAR VAR f : STRING; END_VAR
                   t := REAL_TO_STRING(INT_TO_REAL(n) / 10.0, '%.1f C'); h := INT_TO_STRING(n, '%04X'); END_FUNCTION_BLOCK";
    let folder = Folder::new().with("p.st", program).with("q.st", program.replace("'%04X'", "f"));
    let folder = folder.with("s.csv", "n,expect:t,expect:h\n215,'21.5 C','00D7'\n-1,'-0.1 C','FFFF'\n");
    assert_eq!(folder.json("run p.st s.csv", 0)["totals"]["checked_cells"], 4);
    assert!(folder.run("run q.st s.csv", 2).stderr.contains("this format of `INT_TO_STRING` cannot be run"));
    let folder = folder.with("r.st", program.replace("INT_TO_REAL(n)", "INT_TO_REAL(n, 1)"));
    assert!(folder.run("run r.st s.csv", 2).stderr.contains("one too many: `INT_TO_REAL` has IN"));
}

#[test]
fn a_list_of_globals_is_answered_with_its_members() {
    let list = r#"<globalVars name="HMI"><variable name="Start"><type><BOOL/></type></variable>
                  <variable name="Stop"><type><BOOL/></type></variable></globalVars></resource>"#;
    let folder = Folder::new().with("m.toml", "[program]\nadd-inputs = [\"HMI\"]");
    let program = folder.read("horn.xml").replace("</resource>", list);
    let shown = folder.with("p.xml", program).run("model p.xml --model m.toml", 2).stderr;
    assert!(shown.contains(r#"name its members: "HMI.Start", "HMI.Stop""#), "{shown}");
}

#[test]
fn a_guessed_range_is_called_a_guess() {
    let program =
        "FUNCTION Late : BOOL VAR_INPUT t : TIME; n : SINT; END_VAR Late := t > T#1s OR n > 0; END_FUNCTION";
    let model = Folder::new().with("p.st", program).run("model p.st", 0).stdout;
    assert!(
        model.contains("\"]  # from a guess") && model.contains("[-128, 127]  # from its declaration"),
        "{model}"
    );
}

#[test]
fn an_export_says_how_its_score_is_counted() {
    let folder = Folder::new().with("s.csv", "Button,expect:Sound\nTRUE,TRUE\n");
    let line = "export horn.xml s.csv --format csv --exact -o rig";
    assert!(folder.run(line, 0).stderr.contains("the total includes equivalent mutants"));
    assert_eq!(folder.json(line, 0)["checked_cells"], 1);
}
