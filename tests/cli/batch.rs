mod checking;
mod format;
#[cfg(target_os = "linux")]
mod processes;
mod shards;
mod study;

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

/// Its 5-way suite has a hundred million rows, so it soon fills a small memory.
fn deep() -> String {
    format!(
        "TYPE Mode : ({}); END_TYPE FUNCTION Deep : BOOL VAR_INPUT a, b, c, d, e, f : Mode; END_VAR
         Deep := a = b AND c = d AND e = f; END_FUNCTION",
        (0..40).map(|index| format!("m{index}")).format(", ")
    )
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
    assert_eq!(folder.json("batch in -o out", 1)["programs"][1]["picked_up"], json!(["door.csv"]));
    put(&folder, "in/door.st", &(block("Leaf", "a") + &block("Step", "b")));
    let batch = folder.json("batch in -o out", 2);
    assert_eq!(batch["programs"][1]["message"]["text"], "`door.csv` could be for any POU of `door.st`");
}

#[test]
fn a_suite_that_is_for_no_pou_is_named() {
    let folder =
        folder(&[("one.st", &block("Lock", "a")), ("two.st", &block("Lock", "b")), ("cut.xml", "<project>")]);
    for name in ["one.Latch.csv", "cut.csv", "one.txt", "timetable.csv"] {
        put(&folder, &format!("in/{name}"), "a,expect:q\n1,0\n");
    }
    let expected = ["cut.xml bad-input", "one.Latch.csv skipped", "one.st Lock ok", "two.st Lock ok"];
    assert_eq!(statuses(&folder.json("batch in -o out", 2)), expected);
    put(&folder, "in/Lock.csv", "a,expect:q\n1,0\n");
    assert_eq!(statuses(&folder.json("batch in -o out --exclude cut.*", 2))[0], "Lock.csv bad-input");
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
fn a_pou_whose_text_is_broken_is_bad_input_and_costs_no_other() {
    let folder = folder(&[("a.st", &(block("Cut", "a OR") + &block("Whole", "a")))]);
    put(&folder, "in/b.st", "PROGRAM Main VAR_OUTPUT q : INT; END_VAR q := 1 +; END_PROGRAM");
    let expected = ["a.st Cut bad-input", "a.st Whole ok", "b.st Main bad-input"];
    assert_eq!(statuses(&folder.json("batch in -o out", 2)), expected);
}

#[test]
fn a_pou_with_no_inputs_is_skipped_unless_it_has_tests_or_a_fault() {
    let main = "PROGRAM Main VAR_OUTPUT n, q : INT; END_VAR n := 0; q := 9 / n; END_PROGRAM";
    let folder = folder(&[("main.st", main)]);
    assert_eq!(statuses(&folder.json("batch in -o out", 0)), ["main.st Main skipped"]);
    assert_eq!(statuses(&folder.json("batch in -o out --check", 1)), ["main.st Main finding"]);
    put(&folder, "in/main.csv", "expect:n\n1\n");
    assert_eq!(statuses(&folder.json("batch in -o out", 2)), ["main.st Main bad-input"]);
}

#[test]
fn there_is_help_and_a_stub_that_nothing_uses_is_named() {
    let folder = train();
    assert!(folder.run("batch --help", 0).stdout.contains("--program-time-limit"));
    let batch = folder.json("batch in -o out --plan --stub gate --stub Gaet", 0);
    let messages = batch["diagnostics"].as_array().unwrap().iter().map(|it| &it["message"]);
    assert_eq!(messages.collect_vec(), ["no POU uses `Gaet`, so it is not stubbed"]);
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

    put(&folder, "in/plctest.toml", "algorithm = 'IPOG-F'");
    assert_eq!(folder.json("batch in -o out -t 1", 0)["options"]["algorithms"], json!(["ipog-f"]));

    for (text, code) in [
        ("\nstrenght = 3", "unknown-key"),
        ("\nstrength = 9", "bad-value"),
        ("\nformat = 2", "newer-format"),
        ("\nformat = '1'", "bad-value"),
    ] {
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
    let folder = folder(&[("a.st", &deep()), ("b.st", &block("B", "a"))]);
    let line = "batch in -o out -t 6 --algorithm ipog --program-memory-limit 24MiB";
    let batch = folder.json(line, 3);
    assert_eq!(statuses(&batch), ["a.st Deep out-of-budget", "b.st B ok"]);
    assert_eq!(batch["programs"][0]["limit"], "memory-limit");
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
