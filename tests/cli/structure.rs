use serde_json::json;

use crate::support::Folder;

const PUMP: &str = "FUNCTION_BLOCK Pump
VAR_INPUT Start, Dry : BOOL; END_VAR
VAR_OUTPUT Run : BOOL; END_VAR
VAR Delay : TON; END_VAR
Delay(IN := Start AND NOT Dry, PT := T#1s);
IF Delay.Q THEN
    Run := TRUE;
END_IF;
END_FUNCTION_BLOCK
";

/// Every pair, one scan each: 2 of 3 statements, 3 of 4 outcomes, 5 of 6 conditions, and no timer goal.
const PAIRS: &str = "Start,Dry\n0,0\n0,1\n1,0\n1,1\n";

fn pump(suite: &str) -> Folder {
    Folder::new().with("pump.st", PUMP).with("s.csv", suite)
}

#[test]
fn the_figures_and_gaps_are_those_counted_by_hand() {
    let folder = pump(PAIRS);
    let structure = &folder.json("coverage pump.st s.csv --cycle 100ms", 0)["structure"];
    let counts = ["statements", "decisions", "mcdc", "timers", "bc"]
        .map(|name| ["covered", "goals"].map(|field| structure[name][field].as_u64().unwrap()));
    assert_eq!(counts, [[2, 3], [3, 4], [5, 6], [0, 2], [0, 0]]);
    assert_eq!(
        [&structure["decisions"]["percent"], &structure["bc"]["percent"]],
        [&json!(75.0), &json!(null)]
    );
    assert_eq!(
        structure["statements"]["gaps"],
        json!([{
            "id": structure["statements"]["gaps"][0]["id"], "justification": null,
            "message": "this statement never runs", "pou": "Pump", "body": null, "local_id": null, "line": 7,
            "place": { "file": "pump.st", "line": 7, "column": 5 }, "path": []
        }])
    );
    insta::assert_snapshot!(folder.run("coverage pump.st s.csv --cycle 100ms --gaps 1", 0).shown());
}

#[test]
fn fail_under_judges_every_figure_unless_it_names_some() {
    let folder = pump(PAIRS);
    let judge = |thresholds: &str, code| {
        folder.run(&format!("coverage pump.st s.csv --fail-under {thresholds}"), code)
    };
    assert!(judge("50", 1).stderr.ends_with("Failed: coverage of timers is 0.00%, which is under 50%\n"));
    judge("50,timers=0", 0);
    judge("t-way=100,decisions=75", 0);
    judge("bc=100", 1);
    judge("t-way=100 --fail-under decisions=75.1", 1);
    assert!(judge("branches=50", 2).stderr.contains("the figures are t-way, statements"));
}

#[test]
fn timed_steps_complete_the_coverage_at_the_right_cycle() {
    let folder = pump("test-id,hold-scans,Start,Dry\na,11,1,0\nb,1,1,0\nb,1,1,1\nb,1,0,1\nb,1,0,0\n");
    folder.run("coverage pump.st s.csv --cycle 100ms --fail-under 100", 0);
    folder.run("coverage pump.st s.csv --cycle 99ms --fail-under 100", 1);
}

#[test]
fn a_pou_that_cannot_run_keeps_its_t_way_figure_but_passes_no_other() {
    let folder = pump(PAIRS).with("pump.st", PUMP.replace("TRUE", "VendorCheck(Dry)"));
    let document = folder.json("coverage pump.st s.csv", 0);
    assert_eq!([&document["t_way"]["percent"], &document["structure"]], [&json!(100.0), &json!(null)]);
    let codes = document["diagnostics"].as_array().unwrap().iter().map(|it| it["code"].as_str().unwrap());
    assert_eq!(codes.collect::<Vec<_>>(), ["not-runnable", "unknown-pou"]);
    folder.run("coverage pump.st s.csv --fail-under t-way=100", 0);
    folder.run("coverage pump.st s.csv --fail-under 100", 1);
    folder.run("coverage pump.st s.csv --fail-under mcdc=1", 1);
}

#[test]
fn a_model_alone_has_no_structure_to_ask_for() {
    let folder = Folder::new().with("m.pict", "A: 1, 2\nB: x, y\n").with("s.csv", "A,B\n1,x\n");
    assert_eq!(folder.json("coverage m.pict s.csv", 0)["structure"], json!(null));
    folder.run("coverage m.pict s.csv --fail-under statements=50", 2);
}

#[test]
fn the_logic_of_a_library_is_run_but_not_counted() {
    let library =
        "FUNCTION VendorCheck : BOOL VAR_INPUT x : BOOL; END_VAR VendorCheck := x OR NOT x; END_FUNCTION";
    let folder =
        pump(PAIRS).with("pump.st", PUMP.replace("TRUE", "VendorCheck(Dry)")).with("lib.st", library);
    let structure = &folder.json("coverage pump.st s.csv --lib lib.st", 0)["structure"];
    assert_eq!([&structure["statements"]["goals"], &structure["decisions"]["goals"]], [3, 4]);
}

#[test]
fn a_run_time_error_is_named_and_its_test_counts_up_to_it() {
    let source = PUMP.replace("IF Delay.Q", "IF 6 / BOOL_TO_INT(Start) > 1");
    let document = pump(PAIRS).with("pump.st", source).json("coverage pump.st s.csv --cycle 1s", 0);
    assert_eq!([&document["structure"]["errors"], &document["structure"]["statements"]["covered"]], [2, 3]);
    assert_eq!(document["diagnostics"][0]["code"], "runtime-error");
}

#[test]
fn a_limit_that_ends_the_simulation_leaves_the_t_way_figure() {
    let source = PUMP
        .replace("Delay : TON;", "Delay : TON; x : DINT;")
        .replace("END_IF;", "END_IF; x := x * x + 7 + SHR(x, 3);");
    let folder = pump("hold-scans,Start,Dry\n100000000000,1,0\n").with("pump.st", source);
    let document = folder.json("coverage pump.st s.csv --time-limit 2s", 3);
    assert_eq!([&document["t_way"]["covered"], &document["structure"]], [&json!(1), &json!(null)]);
}

#[test]
fn a_path_of_a_sample_names_its_blocks() {
    let sample =
        |name: &str| std::fs::read(format!("{}/plc-samples/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let suite = String::from_utf8(sample("door.csv")).unwrap().lines().take(2).collect::<Vec<_>>().join("\n");
    let folder = Folder::new().with("door.xml", sample("door.xml")).with("s.csv", suite);
    let gap = &folder.json("coverage door.xml s.csv", 0)["structure"]["icc"]["gaps"][0];
    let path = gap["path"].as_array().unwrap();
    assert!(path.len() >= 2 && path.iter().all(|point| point["local_id"].is_u64()));
    assert_eq!([&gap["local_id"], &gap["place"]["file"]], [&path[0]["local_id"], &json!("door.xml")]);
}
