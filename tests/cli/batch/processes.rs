//! Signals, children and a full disk.

use std::process::{Child, Command};

use super::*;

const ENDLESS: &str = "batch in -o out -t 6 --algorithm ipog --jobs 1";

/// Its 6-way suite takes hours.
fn wide() -> String {
    let inputs = (0..150).map(|index| format!("i{index}")).collect_vec();
    let (declared, body) = (inputs.join(", "), inputs.join(" XOR "));
    format!("FUNCTION Wide : BOOL VAR_INPUT {declared} : BOOL; END_VAR Wide := {body}; END_FUNCTION")
}

/// A batch, and its child once that is at work on `Wide`.
fn start(folder: &Folder) -> (Child, String) {
    let mut command = folder.command(ENDLESS);
    let batch = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let drafts = folder.path().join(format!("out/plctest-batch/drafts/{}", batch.id()));
    let names = || fs::read_dir(&drafts).into_iter().flatten().flatten().map(|it| it.path());
    wait_for("the model", || names().any(|path| path.extension().is_some_and(|it| it == "toml")));
    let threads = fs::read_dir(format!("/proc/{}/task", batch.id())).unwrap().flatten();
    let children =
        threads.filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok()).join(" ");
    (batch, children.split_whitespace().exactly_one().unwrap().to_owned())
}

fn signal(name: &str, process: &str) {
    assert!(Command::new("sh").args(["-c", &format!("kill -{name} {process}")]).status().unwrap().success());
}

#[test]
fn a_child_that_dies_costs_one_row_and_a_second_run_is_kept_out() {
    let folder = folder(&[("a.st", &wide()), ("b.st", &block("B", "a"))]);
    let (mut batch, child) = start(&folder);
    let second = folder.command(ENDLESS).output().unwrap();
    signal("KILL", &child);
    assert_eq!((batch.wait().unwrap().code(), second.status.code()), (Some(2), Some(2)));
    assert!(second.stderr.starts_with(b"error[folder-in-use]"));
    let summary = serde_json::from_str(&folder.read("out/summary.json")).unwrap();
    assert_eq!(statuses(&summary), ["a.st Wide crashed", "b.st B ok"]);
    assert_eq!(folder.json(&format!("{ENDLESS} --plan"), 0)["this_run"]["to_do"], json!([1]));
}

#[test]
fn a_child_ends_with_its_parent() {
    for (name, code) in [("KILL", None), ("INT", Some(130))] {
        let folder = folder(&[("a.st", &wide())]);
        let (mut batch, child) = start(&folder);
        signal(name, &batch.id().to_string());
        assert_eq!(batch.wait().unwrap().code(), code);
        let state = || fs::read_to_string(format!("/proc/{child}/stat"));
        wait_for("the child's end", || state().map_or(true, |state| state.contains(") Z ")));
    }
}

/// A limit on the size of files stands in for the full disk.
#[test]
fn a_run_carries_on_after_a_full_disk() {
    let folder = folder(&[("horn.st", &block("Horn", "a OR b"))]);
    for blocks in [1, 3] {
        let script = format!("trap '' XFSZ; ulimit -f {blocks}; \"$0\" batch in -o out");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script]).arg(folder.command("").get_program()).current_dir(folder.path());
        let output = shell.output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{output:?}");
    }
    folder.run("batch in -o out", 0);
    folder.run("batch in -o fresh", 0);
    assert_eq!(results(&folder, "out"), results(&folder, "fresh"));
}

#[test]
fn a_run_can_end_with_its_stdin() {
    let folder = folder(&[("a.st", &wide())]);
    let mut command = folder.command(&format!("{ENDLESS} --end-with-stdin"));
    let mut batch =
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    wait_for("the work list", || folder.path().join("out/work-list.json").exists());
    drop(batch.stdin.take());
    assert_eq!(batch.wait().unwrap().code(), Some(130));
}
