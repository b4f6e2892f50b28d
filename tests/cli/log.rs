//! `--log`: above all, the logs that must not pass.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::export::{GATE, folder};
use crate::rig::{LATCH, RESET};
use crate::support::Folder;

const RUN: &str = "run gate.st gate.csv --cycle 100ms";
const HEADER: &str = "time_ms,Req,Speed,Level,Status,Open";
/// Both tests, written at each change. `moving` starts at 1000.
const CHANGES: &str = "0,1,3,1.5,1,0\n500,1,3,1.5,3,1\n800,0,-4,-2,0,0\n1000,1,5,2.5,1,0\n1800,1,5,2.5,1,0\n";

/// The rows of `CHANGES`, sampled.
fn sampled(times: impl IntoIterator<Item = i64>) -> String {
    let changes = CHANGES.lines().map(|line| line.split_once(',').unwrap()).collect_vec();
    let cells = |time| changes.iter().rfind(|it| it.0.parse::<i64>().unwrap() <= time).unwrap().1;
    times.into_iter().map(|time| format!("{time},{}\n", cells(time))).collect()
}

fn each_scan() -> String {
    sampled((0..1800).step_by(100))
}

fn verdicts(document: &Value) -> String {
    document["tests"].as_array().unwrap().iter().map(|test| test["verdict"].as_str().unwrap()).join(" ")
}

#[track_caller]
fn check_in(folder: Folder, log: &str, flags: &str, expected: &str) -> Value {
    let code = i32::from(expected.split(' ').any(|verdict| verdict != "passed"));
    let document = folder.with("log.csv", log).json(&format!("{RUN} --log log.csv {flags}"), code);
    assert_eq!(verdicts(&document), expected, "{document:#}");
    document
}

#[track_caller]
fn check(rows: &str, flags: &str, expected: &str) -> Value {
    check_in(folder(), &format!("{HEADER}\n{rows}"), flags, expected)
}

#[track_caller]
fn check_reason(document: &Value, test: usize, words: &str) {
    assert!(document["tests"][test]["reason"].as_str().unwrap().contains(words), "{document:#}");
}

#[test]
fn a_true_log_passes_however_it_is_sampled() {
    let shaken = each_scan()
        .lines()
        .zip([35, -10, 20, -35].iter().cycle())
        .map(|(line, by)| {
            let (time, cells) = line.split_once(',').unwrap();
            format!("{},{cells}\n", time.parse::<i64>().unwrap() + 7000 + by)
        })
        .collect();
    for rows in [CHANGES.to_owned(), each_scan(), sampled((0..1800).step_by(10)), shaken] {
        let document = check(&rows, "", "passed passed");
        assert_eq!(
            (&document["log"]["case"], &document["totals"]["checked_cells"]),
            (&json!("agrees"), &json!(10))
        );
    }
}

#[test]
fn a_log_as_a_german_spreadsheet_saves_it_goes_through_the_map() {
    let log = "Prüfstand 3\r\n\r\nZeit [s];REQ;V [m/s];Level;Status;Tür\r\n0;WAHR;0,3;1,5;1;FALSCH\r\n\
               0,5; WAHR ;0,3;1,5;3;WAHR\r\n\r\n0,8;FALSCH;-0,4;-2;0;FALSCH\r\n1;WAHR;0,5;2,5;1;FALSCH\r\n\
               1,8;WAHR;0,5;2,5;1;FALSCH\r\n";
    let folder = folder().with("map.csv", "variable,signal,scale\nSpeed,V,0.1\nOpen,Tür,\n");
    check_in(folder, log, "--map map.csv", "passed passed");
}

#[test]
fn a_log_may_have_local_dates_or_marks_for_thousands() {
    let rows = ["1;3;1,5;1;0", "1;3;1,5;3;1", "0;-4;-2;0;0", "1;5;2,5;1;0", "1;5;2,5;1;0"];
    let dates = [
        "1/2/2024 23:59:59",
        "1/2/2024 23:59:59,5",
        "1/2/2024 23:59:59,8",
        "1/3/2024 0:00:00",
        "1/3/2024 0:00:00,8",
    ];
    for times in [dates, ["0,0", "500,0", "800,0", "1.000,0", "1.800"], ["0", "500", "800", "1 000", "1 800"]]
    {
        let rows = times.iter().zip(rows).map(|(time, cells)| format!("{time};{cells}\n")).join("");
        check_in(
            folder(),
            &format!("{}\n;-;km/h;m;-;-\n{rows}", HEADER.replace(',', ";")),
            "",
            "passed passed",
        );
    }
}

#[test]
fn a_log_that_is_cut_short_never_passes() {
    let on_change = CHANGES.strip_suffix("1800,1,5,2.5,1,0\n").unwrap();
    let last_scan_starts = format!("{on_change}1700,1,5,2.5,1,0\n");
    for rows in
        [on_change, &last_scan_starts, &sampled((0..1700).step_by(100)), &sampled((0..1690).step_by(10))]
    {
        check_reason(&check(rows, "", "passed inconclusive"), 1, "before the test does");
    }
    check(each_scan().strip_suffix("0\n").unwrap(), "", "passed inconclusive");
    let folder = folder().with("gate.csv", "Speed,expect:Level\n2,1.0\n");
    check_in(folder, "time_ms,Speed,Level\n0,2,1", "", "inconclusive");
}

#[test]
fn a_missing_signal_never_passes() {
    for name in ["Req", "Open"] {
        let log = format!("{}\n{CHANGES}", HEADER.replace(name, "Other"));
        let document = check_in(folder(), &log, "", "inconclusive inconclusive");
        check_reason(&document, 0, &format!("has no signal {name}"));
    }
}

#[test]
fn an_export_is_no_log_of_itself() {
    for format in ["veristand", "csv", "vcd"] {
        let folder = folder();
        folder.run(&format!("export gate.st gate.csv --cycle 100ms --no-score --format {format} -o out"), 0);
        assert_eq!(verdicts(&folder.json(&format!("{RUN} --log out"), 1)), "inconclusive inconclusive");
    }
}

#[test]
fn a_stimulus_that_is_missing_or_broken_is_inconclusive_though_the_outputs_are_right() {
    let absent = CHANGES.replace(",1,5,", ",0,5,");
    check_reason(&check(&absent, "", "passed inconclusive"), 1, "Req is FALSE and should be TRUE");
    let broken = CHANGES.replace("1800,", "1300,0,5,2.5,1,0\n1305,1,5,2.5,1,0\n1800,");
    check_reason(&check(&broken, "", "passed inconclusive"), 1, "a stimulus did not arrive: at 1.300 s");
}

#[test]
fn a_stimulus_that_is_a_scan_late_is_not_taken_for_jitter() {
    let sampled = each_scan().replace("800,0,-4,-2,0,0", "799,1,3,1.5,3,1").replace("\n900,", "\n895,");
    for rows in [sampled, CHANGES.replace("\n800,", "\n895,")] {
        check_reason(&check(&rows, "", "inconclusive passed"), 0, "a stimulus did not arrive");
    }
}

#[test]
fn a_glitch_between_the_checks_does_not_pass() {
    let rows = CHANGES.replace("1800,", "1300,1,5,2.5,1,1\n1305,1,5,2.5,1,0\n1800,");
    for flags in ["", "--jitter 200ms"] {
        let document = check(&rows, flags, "passed inconclusive");
        check_reason(&document, 1, "from 1.300 s in log.csv (scan 3), Open is TRUE on the rig");
    }
}

#[test]
fn a_timer_that_is_a_scan_late_passes_but_differs() {
    let document = check(&CHANGES.replace("500,", "600,"), "", "passed passed");
    assert_eq!(document["log"]["difference"]["time_ns"], 500_000_000);
    check(&CHANGES.replace("500,", "700,"), "", "inconclusive passed");
}

#[test]
fn a_value_left_over_from_an_earlier_sample_does_not_pass() {
    let lost_row = each_scan().replace("\n700,1,3,1.5,3,1\n", "\n").replace("\n600,", "\n620,");
    check_reason(&check(&lost_row, "", "inconclusive passed"), 0, "no sample of Open");
    let lost_cell =
        each_scan().replace("\n700,1,3,1.5,3,1\n", "\n700,1,3,1.5,3,\n").replace("\n600,", "\n620,");
    check(&lost_cell, "", "inconclusive passed");
    check(&each_scan().replace("\n1200,1,5,2.5,1,0\n", "\n1200,1,5,2.5,1,NaN\n"), "", "passed inconclusive");
    let hole = sampled((0..1800).step_by(10).filter(|time| !(1200..1500).contains(time)));
    check_reason(&check(&hole, "", "passed inconclusive"), 1, "no row for too long");
}

#[test]
fn a_settling_time_lets_outputs_be_late_but_not_early() {
    let folder = || {
        let suite = "hold-scans,Req,Speed,expect:Open\n20,1,0,1\n";
        folder().with("gate.csv", suite).with("rig.toml", "[rig]\nsettle = '300ms'")
    };
    let log = "time_ms,Req,Speed,Open\n0,1,0,0\n750,1,0,1\n2000,1,0,1\n";
    assert_eq!(check_in(folder(), log, "--model rig.toml", "passed")["log"]["latency_ns"], 250_000_000);
    let falls = "time_ms,Req,Speed,Open\n0,1,0,0\n500,1,0,1\n1750,1,0,0\n2000,1,0,0\n";
    check_in(folder(), falls, "--model rig.toml", "failed");
}

#[test]
fn latency_is_allowed_for_only_on_request() {
    let folder =
        || folder().with("gate.csv", "test-id,hold-scans,Speed,expect:Level\na,1,2,1.0\na,1,4,2.0\n");
    let log = "time_ms,Speed,Level\n0,2,0\n80,2,1\n100,4,1\n180,4,2\n300,4,2\n";
    let document = check_in(folder(), log, "", "failed");
    assert!(document["diagnostics"].to_string().contains("about 80ms after the simulator's"), "{document:#}");
    check_in(folder(), log, "--latency 80ms", "passed");
}

/// Read as seconds, the wrong `Open` would come after the end of the test.
#[test]
fn times_that_fit_another_unit_are_refused() {
    let folder = || folder().with("gate.csv", "hold-scans,Req,Speed,expect:Open\n8,1,5,0\n");
    for log in [
        "time,Req,Speed,Open\n0,1,5,0\n5,1,5,1\n",
        "time,Req,Speed,Open\n0.0,1,5,0\n500.0,1,5,1\n800.0,1,5,1\n",
    ] {
        let shown = folder().with("log.csv", log).run(&format!("{RUN} --log log.csv"), 2).stderr;
        assert!(shown.contains("--time-unit"), "{shown}");
    }
    check_in(folder(), "time,Req,Speed,Open\n0,1,5,0\n500,1,5,1\n800,1,5,1\n", "--time-unit ms", "failed");
    let document = check_in(folder(), "timestamp,Req,Speed,Open\n0,1,5,0\n0.8,1,5,0\n", "", "inconclusive");
    assert!(document["diagnostics"].to_string().contains("if its times are in ms"));
}

#[test]
fn a_file_counts_only_for_the_test_whose_stimuli_it_shows() {
    let moving = format!("{HEADER}\n0,1,5,2.5,1,0\n800,1,5,2.5,1,0\n");
    let folder = folder();
    std::fs::create_dir(folder.path().join("logs")).unwrap();
    let folder = folder.with("logs/Gate_moving.csv", &moving);
    let document = folder.json(&format!("{RUN} --log logs"), 1);
    assert_eq!(verdicts(&document), "inconclusive passed");
    check_reason(&document, 0, "the log has no run of it");
    let document = folder.with("logs/opens.csv", &moving).json(&format!("{RUN} --log logs"), 1);
    check_reason(&document, 0, "Speed is 5 and should be 3");
}

#[test]
fn named_tests_may_come_in_any_order_and_the_worst_run_of_each_counts() {
    let moving = "0,1,5,2.5,1,0,moving\n800,1,5,2.5,1,0,\n";
    let opens = "0,1,3,1.5,1,0,opens\n500,1,3,1.5,3,1,\n800,0,-4,-2,0,0,\n1000,0,-4,-2,0,0,\n";
    check_in(folder(), &format!("{HEADER},test-id\n{moving}{opens}"), "", "passed passed");
    let wrong = moving.replace("2.5", "2.6");
    check_in(folder(), &format!("{HEADER},test-id\n{wrong}{opens}{moving}"), "", "passed failed");
}

#[test]
fn a_chain_is_judged_as_one_run_with_or_without_a_reset() {
    let folder = |suite: &str, rig: &str| {
        let suite = format!("test-id,Set,Clear,expect:Held\n{suite}");
        folder().with("gate.st", LATCH).with("gate.csv", suite).with("rig.toml", rig)
    };
    let log = "time_ms,Set,Clear,Held\n0,1,0,1\n100,0,1,0\n300,0,0,0\n400,0,0,0\n";
    let reset = || folder("a,1,0,1\nb,0,0,0\n", RESET);
    check_in(reset(), log, "--model rig.toml", "passed passed");
    check_in(reset(), &log.replace("100,0,1", "100,0,0"), "--model rig.toml", "passed inconclusive");
    let warm = "time_ms,Set,Clear,Held\n0,1,0,1\n100,0,0,1\n400,1,0,1\n500,1,0,1\n";
    let suite = "a,1,0,1\nb,0,0,\nb,0,0,\nb,0,0,\nb,1,0,1\n";
    assert_eq!(check_in(folder(suite, ""), warm, "", "passed passed")["log"]["case"], "agrees");
}

#[test]
fn exact_judges_the_checks_that_an_export_would_drop() {
    let folder =
        || folder().with("gate.csv", "hold-scans,Req,Speed,expect:Open,expect:Delay.ET\n2,1,0,0,T#100ms\n");
    let log = "time_ms,Req,Speed,Open,Delay.ET\n0,1,0,0,0\n100,1,0,0,70\n";
    assert_eq!(check_in(folder(), log, "", "passed")["log"]["dropped_cells"], 1);
    check_in(folder(), log, "--exact", "failed");
}

#[test]
fn a_broken_log_is_refused_at_its_place() {
    for (log, words) in [
        (format!("{HEADER}\n"), "has no rows"),
        ("Req,Speed\n1,3\n".to_owned(), "no column of times"),
        (format!("{HEADER}\n0,1,3,1.5"), "ends after 4 of the header's 6 cells"),
        (format!("{HEADER}\n5,1,3,1.5,1,0\n4,1,3,1.5,1,0\n"), "earlier than the one before"),
        (format!("{HEADER}\n0,24,3,1.5,1,0\n"), "neither FALSE nor TRUE"),
        (format!("{HEADER},open\n"), "two columns hold"),
        ("$timescale 1 ms $end $var wire 1 ! Req".to_owned(), "not valid VCD"),
    ] {
        let shown = folder().with("log.csv", log).run(&format!("{RUN} --log log.csv"), 2).stderr;
        assert!(shown.contains(words) && shown.contains("log.csv:"), "{shown}");
    }
}

#[test]
fn a_failure_is_put_down_to_the_logic_only_if_the_simulator_shows_it_too() {
    let log = format!("{HEADER}\n{}", CHANGES.replace("500,1,3,1.5,3,1\n", ""));
    let document = check_in(folder(), &log, "", "failed passed");
    let difference = &document["log"]["difference"];
    assert_eq!(json!([difference["signal"], difference["scan"]]), json!(["Open", 5]));
    let faulty = folder().with("gate.st", GATE.replace("500ms", "5s")).with("log.csv", log);
    let shown = faulty.run(&format!("{RUN} --log log.csv"), 1).stderr;
    assert!(shown.contains("agrees with the simulator, so the logic is suspect"), "{shown}");
}

/// The rig runs a door whose block 36, the buzzer's AND, is an OR. Its log is off by up to 30 ms.
#[test]
fn a_faulty_samples_jittered_log_leads_to_its_block() {
    let (door, suite) =
        (include_str!("../../plc-samples/door.xml"), include_str!("../../plc-samples/door.csv"));
    let faulty = door.replace(r#"localId="36" typeName="AND""#, r#"localId="36" typeName="OR""#);
    let folder = Folder::new().with("door.xml", door).with("faulty.xml", faulty).with("door.csv", suite);
    folder.run("run faulty.xml door.csv --vcd rig.vcd", 1);
    let mut jitter = [7, 30, 0, 18, 25, 2].iter().cycle();
    let shake = |line: &str| match line.strip_prefix('#') {
        Some(time) => format!("#{}", time.parse::<u32>().unwrap() + jitter.next().unwrap()),
        None => line.to_owned(),
    };
    let log = folder.read("rig.vcd").lines().map(shake).join("\n");
    let folder = folder.with("rig.vcd", log);
    for (program, case) in [("faulty.xml", "agrees"), ("door.xml", "differs")] {
        let arguments = format!("{program} door.csv --log rig.vcd");
        assert_eq!(folder.json(&format!("run {arguments}"), 1)["log"]["case"], case);
        assert_eq!(folder.json(&format!("localize {arguments}"), 1)["ranking"][0]["local_id"], 36);
        let shown = folder.run(&format!("explain {arguments} --test open-and-time-out"), 1).stdout;
        assert!(shown.contains("Buzzer"), "{shown}");
    }
}
