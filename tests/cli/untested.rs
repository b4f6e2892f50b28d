//! Logic that no test of a POU can run is named, and never counted as proved.

use serde_json::{Value, json};

use crate::support::Folder;

/// `Command` is set from outside and cleared here. `Scratch` is always written first.
const HANDSHAKE: &str =
    "PROGRAM Main VAR_INPUT a : BOOL; END_VAR VAR_OUTPUT q, r : BOOL; END_VAR VAR auto : BOOL; END_VAR
IF Command THEN
  auto := TRUE; END_IF;
Command := FALSE;
q := auto AND a;
IF a THEN Scratch := TRUE; ELSE Scratch := FALSE; END_IF;
r := Scratch OR a;
END_PROGRAM
VAR_GLOBAL Command, Scratch : BOOL; END_VAR";

const CYLINDER: &str = "FUNCTION_BLOCK Cylinder VAR_INPUT a : BOOL; END_VAR VAR_OUTPUT q : BOOL; END_VAR
VAR isOut, idle : BOOL; END_VAR
q := a AND isOut;
METHOD Extend isOut := NOT idle; END_METHOD
METHOD Retract isOut := FALSE; END_METHOD
END_FUNCTION_BLOCK";

fn messages<'a>(report: &'a Value, code: &str) -> Vec<&'a str> {
    let all = report["diagnostics"].as_array().unwrap().iter();
    all.filter(|it| it["code"] == code).map(|it| it["message"].as_str().unwrap()).collect()
}

fn verdicts<'a>(report: &'a Value, line: u32, change: &str) -> Vec<&'a str> {
    let all = report["details"].as_array().unwrap().iter();
    let found = all.filter(|it| it["line"] == line && it["change"].as_str().unwrap().starts_with(change));
    found.map(|it| it["verdict"].as_str().unwrap()).collect()
}

#[test]
fn each_command_names_a_global_that_is_read_before_it_is_written() {
    let folder = Folder::new().with("p.st", HANDSHAKE);
    for line in
        ["model p.st", "generate p.st -o s.csv", "coverage p.st s.csv", "mutate p.st s.csv --no-proofs"]
    {
        let expected = ["`Main` reads 1 variable that others may write too, but no test sets it: `Command`"];
        assert_eq!(messages(&folder.json(line, 0), "shared-global"), expected, "{line}");
    }
}

#[test]
fn only_what_holds_whoever_writes_the_global_is_proved() {
    let folder = Folder::new().with("p.st", HANDSHAKE);
    let goals = &folder.json("generate p.st --goal coverage -o s.csv", 0)["goals"];
    let unmet = goals["unmet"].as_array().unwrap();
    let waiting = unmet.iter().find(|it| it["line"] == 3).unwrap();
    assert_eq!(waiting["reason"], "no test does it while nothing else writes `Command`");
    // `Scratch` equals `a`, so only line 7 has goals that nothing can meet.
    assert!(unmet.iter().all(|it| it["reason"].is_string() || it["line"] == 7), "{unmet:?}");
    let report = folder.json("mutate p.st s.csv", 0);
    assert!(verdicts(&report, 3, "").iter().all(|&verdict| verdict != "equivalent"));
    assert!(verdicts(&report, 3, "").contains(&"survived"));
    assert_eq!(verdicts(&report, 7, "OR to AND"), ["equivalent"]);
    assert_eq!(folder.json("coverage p.st s.csv", 0)["structure"]["statements"]["impossible"], 0);
}

#[test]
fn a_driven_global_draws_no_warning_and_its_logic_is_tested() {
    let folder =
        Folder::new().with("p.st", HANDSHAKE).with("m.toml", "[program]\nadd-inputs = [\"Command\"]");
    let report = folder.json("generate p.st --model m.toml --goal mutants -o s.csv", 0);
    assert_eq!((messages(&report, "shared-global").len(), &report["goals"]["open"]), (0, &json!(0)));
    assert_eq!(report["solver"], report["goals"]["solver"]);
}

#[test]
fn a_command_beside_an_input_in_one_structure_is_seen_too() {
    let old = "TYPE Panel : STRUCT start, reset : BOOL; END_STRUCT END_TYPE VAR_GLOBAL hmi : Panel; END_VAR
               PROGRAM Main VAR_OUTPUT q : BOOL; END_VAR q := hmi.start OR hmi.reset; hmi.reset := FALSE; END_PROGRAM";
    let folder = Folder::new().with("old.st", old).with("new.st", old.replace(" OR hmi.reset", ""));
    assert!(messages(&folder.json("model old.st", 0), "shared-global")[0].ends_with("it: `hmi.reset`"));
    let report = folder.json("diff old.st new.st", 0);
    assert_eq!(report["verdict"], "no-difference-found");
    assert_eq!(report["within"], json!(["hmi: written by nothing else"]));
}

#[test]
fn methods_that_are_never_called_are_named_and_keep_goals_open() {
    let folder = Folder::new().with("p.st", CYLINDER);
    for line in ["generate p.st -o s.csv", "coverage p.st s.csv", "mutate p.st s.csv"] {
        let report = folder.json(line, 0);
        let expected = [
            "2 actions or methods of `Cylinder` are never called by its body, and so not tested: `Extend`, `Retract`",
        ];
        assert_eq!(messages(&report, "never-called"), expected, "{line}");
        assert!(messages(&report, "undriven-variable").is_empty(), "only `Extend` reads `idle`");
    }
    assert_eq!(folder.json("mutate p.st s.csv", 0)["equivalent"], 0);
}

#[test]
fn an_action_in_xml_is_named_only_if_it_is_not_called() {
    let text = |code: &str| {
        format!(r#"<body><ST><xhtml xmlns="http://www.w3.org/1999/xhtml">{code}</xhtml></ST></body>"#)
    };
    let drawn = r#"<body><FBD><inVariable localId="1"><expression>Button</expression></inVariable>
        <outVariable localId="2"><connectionPointIn><connection refLocalId="1"/></connectionPointIn>
        <expression>Sound</expression></outVariable></FBD></body>"#;
    let actions =
        [("Written", &*text("Sound := FALSE;")), ("Idle", drawn), ("Drawn", drawn), ("Empty", &text(""))];
    let actions = actions.map(|(name, body)| format!(r#"<action name="{name}">{body}</action>"#)).concat();
    let folder = Folder::new();
    let logic = format!("<actions>{actions}</actions>{}", text("Written(); Drawn();"));
    let program = folder.read("horn.xml").replace(&text("Sound := Button;"), &logic);
    let report = folder.with("p.xml", program).json("model p.xml", 0);
    let expected = ["1 action or method of `Horn` is never called by its body, and so not tested: `Idle`"];
    assert_eq!(messages(&report, "never-called"), expected);
}

#[test]
fn a_batch_names_both_in_its_rows() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path().join("in")).unwrap();
    let folder = folder.with("in/a.st", CYLINDER).with("in/b.st", HANDSHAKE);
    let shown = folder.run("batch in -o out", 0).stdout;
    assert!(
        shown.contains("2 actions or methods are never called")
            && shown.contains("1 shared variable is read"),
        "{shown}"
    );
    let rows = &folder.json("batch in -o out", 0)["programs"];
    assert_eq!(rows[0]["never_called"], json!(["Extend", "Retract"]));
    assert_eq!(rows[1]["shared_globals"], json!(["Command"]));
}

#[test]
fn a_named_figure_with_no_goal_does_not_pass() {
    let folder = Folder::new().with("p.st", CYLINDER).with("s.csv", "a\nTRUE\nFALSE\n");
    let shown = folder.run("coverage p.st s.csv --fail-under timers=1", 1).stderr;
    assert!(shown.contains("Failed: coverage of timers cannot be measured"), "{shown}");
    folder.run("coverage p.st s.csv --fail-under statements=100,timers=0", 0);
}

/// Each has `Main` add 5 on a command that comes from elsewhere.
const REACHED_INTO: [&str; 4] = [
    "PROGRAM Main VAR_INPUT a : BOOL; END_VAR VAR_OUTPUT q : BOOL; n : INT; END_VAR VAR go AT %MX0.0 : BOOL; END_VAR
     IF go THEN n := n + 5; go := FALSE; END_IF; q := a; END_PROGRAM",
    "PROGRAM Main VAR_INPUT a : BOOL; END_VAR VAR_OUTPUT q : BOOL; n : INT; END_VAR VAR go : BOOL; END_VAR
     IF go THEN n := n + 5; go := FALSE; END_IF; q := a; END_PROGRAM
     PROGRAM Panel Main.go := TRUE; END_PROGRAM",
    "PROGRAM Sub VAR_INPUT go : BOOL; END_VAR VAR_OUTPUT n : INT; END_VAR IF go THEN n := n + 5; go := FALSE; END_IF; END_PROGRAM
     PROGRAM Main VAR_INPUT a : BOOL; END_VAR VAR_OUTPUT q : BOOL; n : INT; END_VAR Sub(); n := Sub.n; q := a; END_PROGRAM
     PROGRAM Panel Sub.go := TRUE; END_PROGRAM",
    "FUNCTION_BLOCK Take VAR_INPUT go : BOOL; END_VAR VAR_OUTPUT n : INT; END_VAR IF go THEN n := n + 5; END_IF; END_FUNCTION_BLOCK
     VAR_GLOBAL t : Take; END_VAR
     PROGRAM Main VAR_INPUT a : BOOL; END_VAR VAR_OUTPUT q : BOOL; n : INT; END_VAR t(); n := t.n; q := a; END_PROGRAM
     PROGRAM Panel t.go := TRUE; END_PROGRAM",
];

#[test]
fn state_that_others_can_change_is_proved_nothing_about() {
    for program in REACHED_INTO {
        let folder = Folder::new().with("old.st", program).with("new.st", program.replace("+ 5", "+ 6"));
        let diff = folder.json("diff old.st new.st --pou Main", 0);
        assert_eq!(diff["verdict"], "no-difference-found", "{program}");
        folder.run("generate old.st --pou Main -o s.csv", 0);
        folder.run("mutate old.st s.csv --pou Main --fail-under 100", 1);
    }
}

#[test]
fn a_program_that_only_calls_or_reads_this_one_leaves_its_proofs() {
    let program =
        REACHED_INTO[1].replace("Main.go := TRUE;", "VAR x : BOOL; END_VAR Main(a := x); x := Main.go;");
    let folder = Folder::new().with("old.st", &program).with("new.st", program.replace("+ 5", "+ 6"));
    assert_eq!(folder.json("diff old.st new.st --pou Main", 0)["verdict"], "proved-equal");
}
