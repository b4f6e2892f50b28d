use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use itertools::Itertools;
use serde_json::{Value, json};

use crate::support::{Folder, rows, tuples};

const GATE: &str = "FUNCTION Gate : BOOL VAR_INPUT a, b : BOOL; END_VAR Gate := a AND b; END_FUNCTION";

fn block(name: &str, body: &str) -> String {
    let variables = "VAR_INPUT a, b, c : BOOL; END_VAR VAR_OUTPUT q : BOOL; END_VAR";
    format!("FUNCTION_BLOCK {name} {variables} q := {body}; END_FUNCTION_BLOCK\n")
}

/// Its 6-way suite takes hours.
fn wide() -> String {
    let inputs = (0..150).map(|index| format!("i{index}")).collect_vec();
    let (declared, body) = (inputs.join(", "), inputs.join(" XOR "));
    format!("FUNCTION Wide : BOOL VAR_INPUT {declared} : BOOL; END_VAR Wide := {body}; END_FUNCTION")
}

/// With these files under `in/`.
fn folder(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    files.iter().for_each(|(name, text)| put(&folder, &format!("in/{name}"), text));
    folder
}

fn put(folder: &Folder, name: &str, text: &str) {
    let path = folder.path().join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

fn train() -> Folder {
    folder(&[
        ("lib/gate.st", GATE),
        ("brake.st", &block("Brake", "Gate(a, b) OR c")),
        ("door.st", &(block("Door", "a XOR b XOR c") + &block("Step", "a AND NOT b OR c"))),
        ("horn.st", &block("Horn", "a OR b OR c")),
    ])
}

/// All that is promised to be the same however the work was split.
fn results(folder: &Folder, out: &str) -> BTreeMap<String, String> {
    let root = folder.path().join(out);
    let files = walkdir::WalkDir::new(&root).into_iter().map(Result::unwrap).filter(|it| it.path().is_file());
    let name = |path: &Path| path.strip_prefix(&root).unwrap().display().to_string();
    let files = files.filter(|it| !name(it.path()).starts_with("plctest-batch"));
    files.map(|it| (name(it.path()), fs::read_to_string(it.path()).unwrap())).collect()
}

/// `file POU status`, for each row.
fn statuses(batch: &Value) -> Vec<String> {
    let words = |row: &Value| ["file", "pou", "status"].iter().filter_map(|key| row[key].as_str()).join(" ");
    batch["programs"].as_array().unwrap().iter().map(words).collect()
}

fn made(batch: &Value) -> u64 {
    batch["this_run"]["made"].as_u64().unwrap()
}

fn wait_for(what: &str, is_so: impl Fn() -> bool) {
    let happened = (0..6000).any(|_| is_so() || (std::thread::sleep(Duration::from_millis(10)), false).1);
    assert!(happened, "waited in vain for {what}");
}

#[test]
fn every_pou_gets_the_suite_that_generate_gives_it() {
    let folder = train();
    let run = folder.run("batch in -o out", 0);
    assert!(
        run.stdout.lines().any(|line| line.starts_with("brake.st") && line.contains(" ok ")),
        "{}",
        run.stdout
    );
    assert!(run.stderr.starts_with("5 jobs: 5 ok"), "{}", run.stderr);
    let suite = folder.read("out/programs/brake/Brake.csv");
    assert_eq!(suite, folder.run("generate in --pou Brake", 0).stdout);
    assert_eq!(tuples(&rows(&suite), &["a", "b", "c"], 2), 12);
    for row in rows(&suite) {
        let is_on = |name: &str| matches!(row[name].as_str(), "1" | "TRUE");
        assert_eq!(is_on("expect:q"), is_on("a") && is_on("b") || is_on("c"));
    }
    folder.run("run in out/programs/brake/Brake.csv --model out/programs/brake/Brake.toml", 0);
    for (command, name) in [
        ("batch", "summary.json"),
        ("generate", "programs/brake/Brake.generate.json"),
        ("coverage", "programs/brake/Brake.coverage.json"),
    ] {
        crate::schema::check(command, &serde_json::from_str(&folder.read(&format!("out/{name}"))).unwrap());
    }
    assert_eq!(rows(&folder.read("out/summary.csv"))[0]["t-way"], "100");
    assert!(folder.read("out/junit.xml").contains(r#"<testsuites tests="5" failures="0" errors="0">"#));
    assert!(folder.read("out/index.html").contains(r#"href="programs/brake/Brake.csv""#));
}

#[test]
fn types_globals_and_tasks_are_found_in_other_files() {
    let main = "PROGRAM Main VAR_INPUT state : Car; END_VAR VAR_OUTPUT q : BOOL; END_VAR
                q := state.mode = Shunt AND Limits.top > 3; END_PROGRAM";
    let task = |name: &str, time: &str| {
        format!(
            "CONFIGURATION C RESOURCE R ON PLC TASK T(INTERVAL := T#{time}, PRIORITY := 1);
             PROGRAM P WITH T : {name}; END_RESOURCE END_CONFIGURATION"
        )
    };
    let folder = folder(&[
        ("main.st", main),
        ("types/car.st", "TYPE Car : STRUCT mode : Mode; END_STRUCT END_TYPE"),
        ("types/mode.st", "TYPE Mode : (Off, Shunt); END_TYPE"),
        ("Limits.st", "VAR_GLOBAL CONSTANT top : INT := 5; END_VAR"),
        ("Rival.st", "VAR_GLOBAL CONSTANT top : INT := 1; END_VAR"),
        ("tasks/main.st", &task("Main", "40ms")),
        ("tasks/other.st", &task("Other", "1s")),
    ]);
    let batch = folder.json("batch in -o out", 0);
    assert_eq!(
        (statuses(&batch), &batch["programs"][0]["cycle_ns"]),
        (vec!["main.st Main ok".into()], &json!(40_000_000))
    );
    assert_eq!(folder.read("out/programs/main/Main.csv"), folder.run("generate in --pou Main", 0).stdout);
}

#[test]
fn a_second_run_does_only_what_has_changed() {
    let folder = train();
    assert_eq!(made(&folder.json("batch in -o out", 0)), 5);
    assert_eq!(made(&folder.json("batch in -o out --jobs 1 --program-time-limit 1h", 0)), 0);
    put(&folder, "in/lib/gate.st", &GATE.replace("AND", "OR"));
    assert_eq!(made(&folder.json("batch in -o out", 0)), 2, "the callee and its caller");
    fs::remove_file(folder.path().join("out/programs/horn/Horn.csv")).unwrap();
    put(&folder, "out/programs/door/Step.result.json", "{\"finger");
    assert_eq!(made(&folder.json("batch in -o out", 0)), 2);
    fs::remove_file(folder.path().join("in/door.st")).unwrap();
    assert_eq!(made(&folder.json("batch in -o out -t 3", 0)), 3);
    folder.run("batch in -o fresh -t 3", 0);
    assert_eq!(results(&folder, "out"), results(&folder, "fresh"));
}

#[test]
fn an_edited_suite_is_set_aside() {
    let folder = folder(&[("horn.st", &block("Horn", "a"))]);
    folder.run("batch in -o out", 0);
    let suite = folder.read("out/programs/horn/Horn.csv");
    put(&folder, "out/programs/horn/Horn.csv", "my work");
    assert_eq!(folder.json("batch in -o out", 0)["diagnostics"][0]["code"], "edited-result");
    assert_eq!(folder.read("out/programs/horn/Horn.csv.edited-1"), "my work");
    assert_eq!(folder.read("out/programs/horn/Horn.csv"), suite);
}

#[test]
fn a_model_and_a_suite_beside_a_program_are_picked_up() {
    let folder = train();
    put(&folder, "in/horn.toml", "constraints = [\"NOT (a AND b)\"]");
    put(&folder, "in/door.Step.csv", "test-id,a,b,c,expect:q\nmine,1,0,0,0\n");
    let batch = folder.json("batch in -o out", 1);
    assert_eq!(statuses(&batch)[1..4], ["door.st Door ok", "door.st Step finding", "horn.st Horn ok"]);
    assert_eq!(rows(&folder.read("out/programs/door/Step.csv"))[0]["test-id"], "mine");
    assert_eq!(tuples(&rows(&folder.read("out/programs/horn/Horn.csv")), &["a", "b"], 2), 3);
    assert!(folder.read("out/junit.xml").contains("<failure message=\"1 of "));

    put(&folder, "in/door.csv", "a,expect:q\n1,1\n");
    let batch = folder.json("batch in -o out", 2);
    assert_eq!(batch["programs"][1]["message"]["text"], "`door.csv` could be for any POU of `door.st`");
}

#[test]
fn what_cannot_run_never_passes() {
    let folder = folder(&[("a.st", &block("A", "Vendor(a, b)")), ("b.st", &block("B", "Vendor(a, c)"))]);
    put(&folder, "in/b.csv", "a,expect:q\n1,1\n");
    assert_eq!(statuses(&folder.json("batch in -o out", 2)), ["a.st A not-runnable", "b.st B bad-input"]);
    assert!(folder.read("out/junit.xml").contains("<skipped message="));
    assert!(!folder.read("out/programs/a/A.csv").contains("expect:"));
}

#[test]
fn options_come_from_the_file_unless_a_flag_gives_them() {
    let folder = train();
    put(
        &folder,
        "in/plctest.toml",
        "strength = 3\nlib = [\"lib\"]\nexclude = [\"horn.*\", \"*:Step\"]\nstub = \"Gate\"",
    );
    let batch = folder.json("batch in -o out", 0);
    assert_eq!(statuses(&batch), ["brake.st Brake ok", "door.st Door ok"]);
    assert_eq!(
        [&batch["programs"][0]["stubs"], &batch["programs"][1]["stubs"]],
        [&json!(["Gate"]), &json!([])]
    );
    assert_eq!(batch["programs"][1]["rows"], 8);
    assert_eq!(folder.json("batch in -o out -t 1", 0)["programs"][1]["rows"], 2);

    for (text, code) in
        [("\nstrenght = 3", "unknown-key"), ("\nstrength = 9", "bad-value"), ("\nformat = 2", "newer-format")]
    {
        put(&folder, "in/plctest.toml", text);
        let problem = &folder.json("batch in -o out", 2)["diagnostics"][0];
        assert_eq!((&problem["code"], &problem["places"][0]["line"]), (&json!(code), &json!(2)));
    }
}

#[test]
fn bad_files_and_clashing_names_lose_nothing() {
    let export = |name: &str| {
        let body = "<body><ST><xhtml>q := a;</xhtml></ST></body>";
        let list =
            |list, name| format!("<{list}><variable name='{name}'><type><BOOL/></type></variable></{list}>");
        let interface = list("inputVars", "a") + &list("outputVars", "q");
        format!("<pou name='{name}' pouType='functionBlock'><interface>{interface}</interface>{body}</pou>")
    };
    let folder = folder(&[
        ("=cmd.xml", &export("../../../&lt;b>")),
        ("broken.xml", "<project><types>"),
        ("other.xml", "<settings/>"),
        ("twice.st", &(block("Door", "a") + &block("DOOR", "b"))),
        ("twice.xml", &export("door")),
    ]);
    #[cfg(unix)]
    for (target, link) in
        [("..", "in/up"), (".", "in/again"), ("self.st", "in/self.st"), ("twice.st", "in/alias.st")]
    {
        std::os::unix::fs::symlink(target, folder.path().join(link)).unwrap();
    }
    let before = folder.names();
    // The fixtures lie above `in`.
    let batch = folder.json("batch in -o in/out --exclude up/*.*", 2);
    let mut expected = vec![
        "=cmd.xml ../../../<b> ok",
        "broken.xml bad-input",
        "other.xml skipped",
        "self.st bad-input",
        "twice.st Door ok",
        "twice.st DOOR ok",
        "twice.xml door ok",
    ];
    expected.retain(|row| cfg!(unix) || !row.starts_with("self"));
    assert_eq!(statuses(&batch), expected);
    assert_eq!(batch["programs"][1]["message"]["place"]["file"], "broken.xml");
    let suites = batch["programs"].as_array().unwrap().iter().filter_map(|row| row["suite"].as_str());
    assert_eq!(suites.inspect(|it| assert!(!it.contains(".."))).map(str::to_lowercase).unique().count(), 4);
    assert_eq!(folder.names(), before);
    assert_eq!(rows(&folder.read("in/out/summary.csv"))[0]["file"], "'=cmd.xml");
    assert!(!folder.read("in/out/index.html").contains("<b>"));
    assert_eq!(made(&folder.json("batch in -o in/out --exclude up/*.*", 2)), 0);
}

#[test]
fn a_folder_that_is_not_ours_or_is_newer_is_left_alone() {
    let folder = train();
    put(&folder, "site/index.html", "mine");
    put(&folder, "new/work-list.json", r#"{"format": 2}"#);
    fs::create_dir(folder.path().join("empty")).unwrap();
    for (line, code) in [
        ("batch in -o site", "bad-folder"),
        ("batch in -o in", "bad-folder"),
        ("batch in -o new", "newer-format"),
        ("merge new -o out", "newer-format"),
        ("merge in -o out", "bad-folder"),
        ("batch empty -o out", "not-a-program"),
        ("batch in -o out --shard 0/3", "bad-option"),
        ("batch in -o out -t 2,3", "bad-option"),
    ] {
        assert_eq!(folder.json(line, 2)["diagnostics"][0]["code"], code, "{line}");
    }
    assert_eq!((results(&folder, "site").len(), results(&folder, "new").len()), (1, 1));
    assert!(!folder.path().join("out").exists());
}

#[cfg(unix)]
#[test]
fn a_link_in_the_results_is_not_written_through() {
    let folder = train();
    folder.run("batch in -o out --plan", 0);
    ["elsewhere", "out/programs"].iter().for_each(|name| fs::create_dir(folder.path().join(name)).unwrap());
    std::os::unix::fs::symlink("../../elsewhere", folder.path().join("out/programs/horn")).unwrap();
    assert_eq!(folder.json("batch in -o out", 2)["totals"]["ok"], 4);
    assert!(results(&folder, "elsewhere").is_empty());
}

#[test]
fn a_limit_costs_only_its_own_program_and_ranks_after_a_finding() {
    let folder = folder(&[("a.st", &wide()), ("b.st", &block("B", "a"))]);
    let line = "batch in -o out -t 6 --algorithm ipog --program-memory-limit 24MiB";
    let batch = folder.json(line, 3);
    assert_eq!(statuses(&batch), ["a.st Wide out-of-budget", "b.st B ok"]);
    assert_eq!(batch["programs"][0]["limit"], "memory");
    put(&folder, "in/b.csv", "a,expect:q\n1,0\n");
    assert_eq!(made(&folder.json(line, 1)), 1);
}

#[test]
fn what_the_time_limit_leaves_is_done_by_the_next_run() {
    let folder = train();
    folder.run("batch in -o out --plan", 0);
    assert_eq!(folder.json("batch in -o out --planned --time-limit 0s", 3)["totals"]["unfinished"], 5);
    assert!(folder.read("out/junit.xml").contains(r#"errors="5""#));
    assert_eq!(folder.json("batch in -o out --program-time-limit 0s", 3)["totals"]["out_of_budget"], 5);
    assert_eq!(made(&folder.json("batch in -o out", 0)), 5);
}

#[test]
fn a_killed_run_and_merged_shards_give_the_same_bytes() {
    let folder = train();
    folder.run("batch in -o whole", 0);

    let mut killed = folder.command("batch in -o resumed --jobs 1").stdout(Stdio::null()).spawn().unwrap();
    wait_for("the first suite", || folder.path().join("resumed/programs/brake/Brake.csv").exists());
    killed.kill().unwrap();
    killed.wait().unwrap();
    folder.run("batch in -o resumed", 0);
    assert_eq!(results(&folder, "resumed"), results(&folder, "whole"));

    let sizes = (1..=3).map(|k| made(&folder.json(&format!("batch in -o part{k} --shard {k}/3"), 0)));
    assert_eq!(sizes.collect_vec(), [2, 2, 1]);
    let partial = folder.json("merge part1 part3 -o merged", 2);
    assert_eq!(partial["diagnostics"][0]["message"], "shard 2/3 is missing");
    folder.json("merge part3 part1 part2 -o merged", 0);
    assert_eq!(results(&folder, "merged"), results(&folder, "whole"));

    put(&folder, "part2/programs/door/Door.csv", "cut sh");
    assert_eq!(statuses(&folder.json("merge part1 part2 part3 -o damaged", 3))[1], "door.st Door unfinished");
}

#[test]
fn shards_of_different_batches_are_refused() {
    let folder = train();
    folder.run("batch in -o first --shard 1/2 --plan", 0);
    folder.run("batch in -o options --shard 2/2 --seed 7 --plan", 0);
    folder.run("batch in -o count --shard 2/3 --plan", 0);
    put(&folder, "in/horn.st", &block("Horn", "a"));
    folder.run("batch in -o inputs --shard 2/2 --plan", 0);
    for (other, why) in
        [("options", "`seed` is 0 and 7"), ("count", "shards 1/2 and 2/3"), ("inputs", "`horn.st`")]
    {
        assert!(folder.run(&format!("merge first {other} -o out"), 2).stderr.contains(why), "{other}");
    }
    assert!(!folder.path().join("out").exists());
    assert_eq!(folder.json("batch in -o options --planned", 2)["diagnostics"][0]["code"], "changed-input");
}

#[cfg(target_os = "linux")]
mod processes {
    use std::process::{Child, Command};

    use super::*;

    const ENDLESS: &str = "batch in -o out -t 6 --algorithm ipog --jobs 1";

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
        assert!(
            Command::new("sh").args(["-c", &format!("kill -{name} {process}")]).status().unwrap().success()
        );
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
}

#[test]
fn a_study_stops_at_the_parameters_of_each_program() {
    let folder = folder(&[("gate.st", GATE), ("door.st", &block("Door", "a XOR b XOR c"))]);
    let batch = folder.json("batch in -o out --study --sizes 3,9", 0);
    let group = |algorithm: &str, strength: Value, size: Value| {
        let mut groups = batch["study"].as_array().unwrap().iter();
        groups
            .find(|it| it["algorithm"] == algorithm && it["strength"] == strength && it["size"] == size)
            .unwrap()
    };
    let done = ["ipog", "ipog-f", "ipog-f2", "ipog-d", "base-choice"]
        .map(|it| &group(it, Value::Null, Value::Null)["done"]);
    assert_eq!(done, [5, 5, 3, 3, 2]);
    assert_eq!(group("ipog", json!(3), json!("medium"))["rows"]["max"], 8.0);
    assert_eq!(group("base-choice", json!(1), Value::Null)["rows"]["mean"], 3.5);
    assert_eq!(tuples(&rows(&folder.read("out/programs/door/Door.ipog-d.t2.csv")), &["a", "b", "c"], 2), 12);
    assert_eq!(rows(&folder.read("out/study.csv")).len(), 18);
    assert_eq!(folder.read("out/study.svg").matches("<circle").count(), 2 * 11);
    let again = folder.run("batch in -o out --study --algorithm ipog,auto", 0);
    assert!(
        again.stderr.contains("2 new, 2 up to date") && again.stdout.contains("5/5 (100%)"),
        "{}",
        again.shown()
    );
}

#[test]
fn a_study_tries_no_higher_strength_after_a_limit() {
    let folder = folder(&[("wide.st", &wide())]);
    folder.run("batch in -o out --study --algorithm ipog -t 1,5,6 --program-memory-limit 24MiB", 3);
    let outcomes = rows(&folder.read("out/study.csv")).into_iter().map(|row| row["outcome"].clone());
    assert_eq!(outcomes.collect_vec(), ["done", "memory-limit", "not-tried"]);
}
