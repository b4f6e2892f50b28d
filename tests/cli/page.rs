//! `--html`: the data in the page. `tests/browser` looks at what the script makes of it.

use serde_json::{Value, json};

use crate::support::Folder;

const GATE: &str = "FUNCTION_BLOCK Gate (* </script><!-- \"quoted\" *)
VAR_INPUT a, b : BOOL; END_VAR
VAR_OUTPUT x : BOOL; END_VAR
x := a OR b; (* </script> *)
END_FUNCTION_BLOCK
";

const SUITE: &str = "test-id,a,b,expect:x,note:requirement,note:status
both,TRUE,TRUE,TRUE,R1,reviewed
one,TRUE,FALSE,FALSE,\"R1, R2\",reviewed
none,FALSE,FALSE,FALSE,R3,
";

fn gate() -> Folder {
    Folder::new().with("gate.st", GATE).with("gate.csv", SUITE)
}

fn data(folder: &Folder, line: &str, code: i32) -> Value {
    folder.run(&format!("{line} --html page.html"), code);
    let page = folder.read("page.html");
    let block = page.split_once("id=\"data\">").unwrap().1.split_once("</script>").unwrap().0;
    assert!(!block.contains('<'));
    serde_json::from_str(block).unwrap()
}

#[test]
fn every_command_writes_the_model_the_suite_the_curve_and_the_traces() {
    let cases = [
        ("generate gate.st", 0, "generation"),
        ("run gate.st gate.csv", 1, "verdicts"),
        ("coverage gate.st gate.csv", 0, "t_way"),
        ("mutate gate.st gate.csv", 1, "mutation"),
        ("localize gate.st gate.csv", 1, "localization"),
        ("explain gate.st gate.csv", 1, "traces"),
    ];
    for (line, code, own) in cases {
        let data = data(&gate(), line, code);
        for part in [own, "model", "suite", "t_way", "traces", "verdicts"] {
            assert!(data[part].is_object(), "{line}: {part}");
        }
        assert_eq!(data["left_out"], json!([]), "{line}");
        assert_eq!(data["pous"][0]["bodies"][0]["text"], "x := a OR b; (* </script> *)");
    }
}

#[test]
fn reviewed_values_and_requirements_are_counted_apart() {
    let suite = data(&gate(), "run gate.st gate.csv", 1)["suite"].take();
    assert_eq!(
        [&suite["reviewed"], &suite["recorded"]],
        [&json!({"cells": 2, "failed": 1}), &json!({"cells": 1, "failed": 0})]
    );
    let requirements = suite["requirements"].as_array().unwrap().iter();
    let verdicts: Value =
        requirements.map(|it| (it["name"].as_str().unwrap(), it["verdicts"].clone())).collect();
    assert_eq!(verdicts, json!({"R1": {"failed": 1, "passed": 1}, "R2": {"failed": 1}, "R3": {"passed": 1}}));
}

#[test]
fn a_requirement_is_only_partly_checked_where_a_rig_cannot_show_a_cell() {
    let program = "FUNCTION_BLOCK P VAR_INPUT a : BOOL; END_VAR VAR_OUTPUT x : BOOL; END_VAR
        VAR inner : BOOL; END_VAR inner := a; x := inner; END_FUNCTION_BLOCK";
    let suite = "test-id,hold-scans,a,expect:x,expect:inner,note:requirement\nt,5,FALSE,FALSE,,R1\nt,5,TRUE,,TRUE,R2\n";
    let log: String = (0..=10).map(|scan| format!("{},{1},{1}\n", scan * 100, u8::from(scan >= 5))).collect();
    let folder = Folder::new().with("p.st", program).with("s.csv", suite);
    let folder =
        folder.with("m.toml", "[rig]\nobserve = [\"x\"]\n").with("rig.csv", format!("timestamp,a,x\n{log}"));
    for (flags, partly_checked) in [("", 0), ("--log rig.csv", 1)] {
        let data = data(&folder, &format!("run p.st s.csv --model m.toml --cycle 100ms {flags}"), 0);
        assert_eq!(data["suite"]["requirements"][1]["partly_checked"], partly_checked, "{flags}");
    }
}

#[test]
fn a_hash_is_of_the_bytes_that_were_read() {
    // By `sha256sum`. The byte order mark counts, and the recording, which replaces the file, does not.
    let folder = gate().with("s.csv", "\u{feff}a,b\nTRUE,TRUE\n");
    let files = data(&folder, "run gate.st s.csv --record s.csv", 0)["files"].take();
    assert_eq!(
        files[1],
        json!({"path": "s.csv", "sha256": "5f2fb65c041cd8c54d11f1e6059c5e3ecb488a8679e9e63f4cd536c50e6dc4b9"})
    );
    assert_eq!(files.as_array().unwrap().len(), 2);
}

#[test]
fn the_same_input_gives_the_same_bytes() {
    let pages = [gate(), gate()].map(|folder| {
        folder.run("localize gate.st gate.csv --html page.html", 1);
        folder.read("page.html")
    });
    assert!(pages[0] == pages[1]);
}

#[test]
fn a_program_that_cannot_run_is_still_drawn_and_has_no_verdict() {
    let folder = Folder::new().with("p.st", GATE.replace("a OR b", "Missing(a, b)"));
    let data = data(&folder, "generate p.st", 0);
    assert_eq!([&data["verdicts"], &data["traces"]], [&Value::Null; 2]);
    assert!(data["left_out"][0].as_str().unwrap().contains("`Missing` is not defined"));
    assert_eq!(data["pous"][0]["name"], "Gate");
}

#[test]
fn a_large_run_keeps_the_failing_test_and_says_what_it_left_out() {
    let suite = format!("a,b,expect:x\n{}FALSE,FALSE,TRUE\n", "TRUE,TRUE,TRUE\n".repeat(5_100));
    let data = data(&gate().with("s.csv", suite), "run gate.st s.csv", 1);
    assert_eq!(data["traces"]["tests"][0]["position"], 5_100);
    assert_eq!(data["verdicts"]["totals"]["passed"], 5_100);
    assert!(
        data["left_out"][0]
            .as_str()
            .unwrap()
            .starts_with("The rows of 101 of the 5101 tests, of which 0 fail")
    );
}

#[test]
fn the_page_replaces_no_input_and_no_other_result() {
    for flags in ["--html gate.csv", "--html ./r.txt -o r.txt", "--html missing/page.html"] {
        let folder = gate();
        let before = folder.names();
        folder.run(&format!("run gate.st gate.csv {flags}"), 2);
        assert_eq!((folder.names(), folder.read("gate.csv")), (before, SUITE.to_owned()));
    }
}
