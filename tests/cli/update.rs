//! Next month's program under this month's model and suite.

use serde_json::json;

use crate::support::{Folder, rows};

const JUNE: &str = "FUNCTION_BLOCK Door
  VAR_INPUT
    Speed : INT; (* 0..160 *)
    Load : INT; (* 0..100 *)
    Key : BOOL;
    Spare : BOOL;
    Old : BOOL;
  END_VAR
  VAR_OUTPUT Open, Heavy, Echo : BOOL; END_VAR
  Open := Key AND Speed < 3; Heavy := Load > 80; Echo := Old OR Spare;
END_FUNCTION_BLOCK";

/// `Speed` is renamed, `Spare`, `Old` and `Echo` go, `Lock` comes, and ranges and edges move.
const JULY: &str = "FUNCTION_BLOCK Door
  VAR_INPUT
    TrainSpeed : INT; (* 0..200 *)
    Load : DINT; (* 0..120 *)
    Key : BOOL;
    Lock : BOOL;
  END_VAR
  VAR_OUTPUT Open, Heavy : BOOL; END_VAR
  Open := Key AND TrainSpeed < 3 AND NOT Lock; Heavy := Load > 90;
END_FUNCTION_BLOCK";

fn versions() -> Folder {
    Folder::new().with("june.st", JUNE).with("july.st", JULY)
}

fn edited_in_june() -> Folder {
    let folder = versions();
    let text = folder.run("model june.st", 0).stdout;
    let edits = [
        ("constraints = [\n", "constraints = [\n  'Key => speed < 50',  # agreed with the operator\n"),
        ("range = [0, 160]", "# The depot line is slower.\nrange = [0, 120]"),
        ("[parameters.Old]\n", "[parameters.Old]\n# Wired in car 1 only.\n"),
        ("[parameters.Key]\n", "[parameters.Key]\ncombine = true\n"),
    ];
    let text = edits.iter().fold(text, |text, (from, to)| {
        assert!(text.contains(from), "{text}");
        text.replacen(from, to, 1)
    });
    folder.with("door.toml", text + "\n[properties]\nslow = \"Open => Speed < 3\"  # R1\n")
}

#[test]
fn an_update_keeps_edits_and_comments_and_refreshes_the_rest() {
    let folder = edited_in_june();
    let done = folder.json("model july.st --update door.toml --rename Speed=TrainSpeed", 0);
    let expected = json!({
        "added": ["Lock"],
        "removed": ["Spare", "Old"],
        "refreshed": ["Load: type = \"DINT\"", "Load: range = [0, 120]"],
        "overruled": ["TrainSpeed: range = [0, 200]"],
    });
    assert_eq!(done["updated"], expected);
    let text = folder.read("door.toml");
    let kept = [
        "\"Key => TrainSpeed < 50\",  # agreed with the operator",
        "# The depot line is slower.\nrange = [0, 120]",
        "# No longer an input:\n# [parameters.Old]\n# # Wired in car 1 only.",
        "[parameters.Key]\ncombine = true",
        "slow = \"Open => TrainSpeed < 3\"  # R1",
        "# 89, 90, 91: line 9 of Door",
        "[parameters.Lock]\ntype = \"BOOL\"",
    ];
    kept.iter().for_each(|part| assert!(text.contains(part), "{part}\n{text}"));
    ["Spare", "79, 80, 81", "0..160"].iter().for_each(|part| assert!(!text.contains(part), "{part}\n{text}"));

    let again = folder.run("model july.st --update door.toml", 0);
    assert_eq!(folder.read("door.toml"), text);
    assert!(!again.stderr.contains("kept yours"), "{}", again.stderr);
    assert!(!folder.run("generate july.st --model door.toml", 0).stderr.contains("stale-model"));
}

#[test]
fn an_unedited_model_becomes_the_one_that_would_be_written_now() {
    let folder = versions();
    folder.run("model june.st -o door.toml", 0);
    let crlf = folder.read("door.toml").replace('\n', "\r\n");
    let folder = folder.with("windows.toml", crlf);
    let fresh = folder.run("model july.st", 0).stdout;
    folder.run("model july.st --update door.toml --rename Speed=TrainSpeed -o new.toml", 0);
    folder.run("model july.st --update windows.toml --rename Speed=TrainSpeed", 0);
    assert_eq!(folder.read("new.toml"), fresh);
    assert_eq!(folder.read("windows.toml"), fresh.replace('\n', "\r\n"));
}

#[test]
fn a_stale_model_is_reported() {
    let folder =
        edited_in_june().with("wider.st", JUNE.replace("0..100", "0..120").replace("Old :", "New, Old :"));
    assert!(!folder.run("generate june.st --model door.toml", 0).stderr.contains("stale-model"));
    let shown = folder.run("generate wider.st --model door.toml -o s.csv", 0).stderr;
    assert!(shown.contains("older than the program: `Load` has changed, `New` is new"), "{shown}");
    assert!(folder.run("run wider.st s.csv --model door.toml", 0).stderr.contains("stale-model"));
    assert!(folder.run("generate july.st --model door.toml", 2).stderr.contains("`Speed` is gone"));
}

#[test]
fn an_update_that_cannot_be_done_leaves_the_model_alone() {
    let folder = edited_in_june();
    let before = folder.read("door.toml");
    for (flags, words) in [
        ("", "add `--rename OLD=NEW`"),
        ("--rename Speed=TrainSped", "did you mean `TrainSpeed`?"),
        ("--rename Sped=TrainSpeed", "nothing is named `Sped`"),
        ("--rename Speed=TrainSpeed -o july.st", "one of this command's inputs"),
    ] {
        let shown = folder.run(&format!("model july.st --update door.toml {flags}"), 2).stderr;
        assert!(shown.contains(words), "{shown}");
        assert_eq!(folder.read("door.toml"), before);
    }
    assert!(folder.run("model july.st --update cab.txt", 2).stderr.contains("only a model in TOML"));
}

#[test]
fn a_model_written_by_hand_keeps_its_form() {
    let text = "# Mine.\n[parameters]\nSpeed = { range = [0, 9] }  # slow\nLoad.values = [1, 2]\nOld = { base = true }\n\n[[seeds]]\nSpeed = 4\n";
    let folder = versions().with("m.toml", text);
    folder.run("model july.st --update m.toml --rename Speed=TrainSpeed", 0);
    let expected = text.replace("Speed", "TrainSpeed").replace("Old =", "# No longer an input:\n# Old =");
    assert!(folder.read("m.toml").starts_with(&expected), "{}", folder.read("m.toml"));
    assert_eq!(folder.suite("generate july.st --model m.toml")[0]["TrainSpeed"], "4");
}

#[test]
fn a_suite_is_extended_across_a_changed_interface() {
    let given = "test-id,hold-scans,Speed,Load,Key,Spare,Old,expect:Open,expect:Heavy,expect:Echo,note:status\n\
        opens,1,0,0,TRUE,FALSE,FALSE,TRUE,FALSE,FALSE,reviewed\n\
        fast,1,50,0,TRUE,FALSE,FALSE,FALSE,FALSE,FALSE,reviewed\n\
        heavy,1,50,85,FALSE,FALSE,FALSE,FALSE,TRUE,FALSE,\n\
        echo,1,50,0,FALSE,FALSE,TRUE,FALSE,FALSE,TRUE,reviewed by QA\n";
    let folder = versions().with("june.csv", given);
    let done = folder.json("generate july.st --extend june.csv --rename Speed=TrainSpeed -o july.csv", 0);
    let expected = json!({
        "added": ["Lock"],
        "removed": ["Spare", "Old", "expect:Echo"],
        "review": [
            { "row": 1, "test": "opens", "reason": "it holds only for some values of the new input `Lock`" },
            { "row": 3, "test": "heavy", "reason": "`Heavy` is now FALSE, not TRUE" },
            { "row": 4, "test": "echo", "reason": "its test sets `Old`, which is gone" },
        ],
    });
    assert_eq!(done["extension"], expected);
    let suite = rows(&folder.read("july.csv"));
    let cells =
        ["test-id", "TrainSpeed", "Lock", "note:was Old", "note:status"].map(|column| &suite[3][column]);
    assert_eq!(cells, ["echo", "50", "FALSE", "TRUE", "reviewed by QA"]);
    assert!(
        suite[4..].iter().any(|row| row["Lock"] == "TRUE")
            && suite.iter().all(|row| !row["expect:Open"].is_empty())
    );
    let run = folder.run("run july.st july.csv", 1);
    assert_eq!(run.stdout.matches("FAILED").count(), 1, "{}", run.stdout);
}
