//! A reason silences one finding, gap or mutant, outlives what is only layout, and lapses with its logic.

use itertools::Itertools;
use serde_json::Value;

use super::{block, sample, shown};
use crate::support::Folder;

fn model(id: &Value) -> String {
    format!("[justifications]\n{id} = 'it is meant'\n")
}

fn has_lapsed(report: &Value) -> bool {
    report["diagnostics"].as_array().unwrap().iter().any(|it| it["code"] == "lapsed-justification")
}

/// With other ids, and every box moved.
fn redrawn(xml: &str) -> String {
    let changed = |(before, text): (&str, &str)| match (before.rsplit(' ').next(), text.parse::<u64>()) {
        (Some("localId=" | "refLocalId="), Ok(id)) => (id + 5000).to_string(),
        (Some("x=" | "y="), Ok(place)) => (place + 40).to_string(),
        _ => text.to_owned(),
    };
    std::iter::once("").chain(xml.split('"')).tuple_windows().map(changed).join("\"")
}

#[test]
fn a_finding_is_silenced_until_its_logic_changes() {
    let head =
        "VAR_INPUT x : INT; (* 0..200 *) END_VAR VAR_OUTPUT y, z : INT; END_VAR VAR gain : INT; END_VAR";
    let program = block(head, "gain := 300;\ny := x * gain;\nz := x + 1;");
    let folder = Folder::new().with("p.st", &program);
    let id = folder.json("check p.st", 1)["findings"][0]["id"].clone();
    let folder = folder.with("m.toml", model(&id));
    let with = |old: &str, new: &str, code| {
        std::fs::write(folder.path().join("p.st"), program.replace(old, new)).unwrap();
        folder.json("check p.st --model m.toml", code)
    };
    let kept = with("y := x * gain", "(* moved *)\n\nY := X*Gain", 0);
    assert_eq!(
        (&kept["totals"]["justified"], &kept["findings"][0]["justification"]),
        (&1.into(), &"it is meant".into())
    );
    assert!(!has_lapsed(&with("x + 1", "x + 2", 0)));
    assert_eq!(shown(&with("x + 1", "x * gain", 1)).len(), 1);
    for (old, new) in [
        ("x * gain", "x * gain / 2"),
        ("300", "301"),
        ("y := x * gain;", "IF x > 0 THEN y := x * gain; END_IF;"),
    ] {
        assert!(has_lapsed(&with(old, new, 1)), "{new}");
    }
    folder.with("m.toml", format!("justifications.{id} = ' '")).run("check p.st --model m.toml", 2);
}

fn door() -> Folder {
    let door = sample("door.xml");
    assert!(door.contains("T#5s") && redrawn(&door) != door);
    let folder = Folder::new().with("s.csv", "Speed,DriverRelease,expect:OpenDoor\n0,1,0\n");
    folder
        .with("moved.xml", redrawn(&door))
        .with("changed.xml", door.replace("T#2s", "T#3s"))
        .with("p.xml", door)
}

#[test]
fn a_gap_is_counted_apart() {
    let folder = door();
    let before = folder.json("coverage p.xml s.csv --gaps 1000", 0)["structure"].clone();
    let ids = |structure: &Value| {
        structure["ccc"]["gaps"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it["id"].to_string())
            .sorted()
            .collect_vec()
    };
    assert!(ids(&before).iter().all_unique());
    assert_eq!(ids(&before), ids(&folder.json("coverage moved.xml s.csv --gaps 1000", 0)["structure"]));

    let folder = folder.with("m.toml", model(&before["timers"]["gaps"][0]["id"]));
    let after = &folder.json("coverage moved.xml s.csv --model m.toml --gaps 0", 0)["structure"]["timers"];
    assert_eq!(after["missing"].as_u64().unwrap() + 1, before["timers"]["missing"]);
    assert_eq!((&after["justified"], &after["covered"]), (&1.into(), &before["timers"]["covered"]));
    assert!(has_lapsed(&folder.json("coverage changed.xml s.csv --model m.toml", 0)));
}

#[test]
fn a_surviving_mutant_is_counted_apart() {
    let folder = door();
    let before = folder.json("mutate p.xml s.csv --no-proofs", 0);
    let mutants = before["details"].as_array().unwrap();
    assert!(mutants.iter().map(|it| it["id"].to_string()).all_unique());
    let is_rewired = |it: &&Value| {
        it["verdict"] == "survived"
            && it["pou"] == "DoorControl"
            && it["change"].as_str().unwrap().contains("block ")
    };
    let folder = folder.with("m.toml", model(&mutants.iter().find(is_rewired).unwrap()["id"]));
    let after = folder.json("mutate moved.xml s.csv --no-proofs --model m.toml", 0);
    assert_eq!((&after["justified"], &after["killed"]), (&1.into(), &before["killed"]));
    assert_eq!(after["survived"].as_u64().unwrap() + 1, before["survived"]);
    assert!(has_lapsed(&folder.json("mutate changed.xml s.csv --no-proofs --model m.toml", 0)));
}
