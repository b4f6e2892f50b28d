//! One cause is one finding, and faults that have nothing to do with each other are all shown.

use super::{block, shown};
use crate::support::Folder;

fn messages(folder: &Folder, flags: &str) -> Vec<String> {
    let report = folder.json(&format!("check p.st --pou Main {flags}"), 1);
    shown(&report).iter().map(|it| it["message"].as_str().unwrap().to_owned()).collect()
}

const VARIABLES: &str =
    "VAR_INPUT x, z : INT; END_VAR VAR_OUTPUT Run, Lamp, Horn : BOOL; END_VAR VAR Wait : TON; END_VAR";

#[test]
fn what_lies_behind_a_dead_condition_is_a_note_wherever_it_stands() {
    let body = "IF Wait.Q THEN Lamp := x > 0; END_IF;
        Wait(IN := Run, PT := T#1s);
        IF x > 5 AND x < 3 THEN Run := z > 0; END_IF;
        Horn := z > 0;";
    let folder = Folder::new().with("p.st", block(VARIABLES, body));
    assert_eq!(messages(&folder, ""), ["`x > 5 AND x < 3` is never TRUE"]);
    assert_eq!(folder.json("check p.st", 1)["totals"]["notes"], 4);

    let apart = body.replace("Horn := z > 0", "Horn := z > 0 AND z < 0");
    assert_eq!(
        messages(&folder.with("p.st", block(VARIABLES, &apart)), ""),
        ["`x > 5 AND x < 3` is never TRUE", "`z > 0 AND z < 0` is never TRUE"]
    );
}

#[test]
fn a_justified_cause_hides_nothing() {
    let body = "Horn := z > 0; Lamp := x > 0;\nIF x > 5 AND x < 3 THEN Run := z > 0; END_IF;";
    let folder = Folder::new().with("p.st", block(VARIABLES, body));
    let reason =
        format!("[justifications]\n{} = 'Spare.'", folder.json("check p.st", 1)["findings"][0]["id"]);
    assert_eq!(
        messages(&folder.with("m.toml", reason), "--model m.toml"),
        ["the output `Run` is always FALSE"]
    );
}

#[test]
fn outputs_behind_one_dead_condition_of_a_called_block_are_one_finding() {
    let callee = "FUNCTION Armed : BOOL VAR_INPUT n : INT; END_VAR IF n > 5 AND n < 3 THEN Armed := TRUE; END_IF; END_FUNCTION\n";
    let program = block(VARIABLES, "Run := Armed(x);\nLamp := Armed(z);\nHorn := z > 0;");
    let folder = Folder::new().with("p.st", format!("{callee}{program}"));
    assert_eq!(messages(&folder, ""), ["the output `Run` is always FALSE"]);
}

#[test]
fn outputs_that_nothing_writes_are_one_finding() {
    let folder = Folder::new().with("p.st", block(VARIABLES, "Run := x > z;"));
    assert_eq!(messages(&folder, ""), ["the output `Lamp` is always FALSE: nothing writes it"]);
}
