//! `diff` on the samples, against copies that were edited as text.
//!
//! By default a few samples get a few mutants. `PLCTEST_FULL_DIFF=path/to/plctest` gives all of them 20, and
//! runs that binary.

use std::process::Command;
use std::time::{Duration, Instant};

use itertools::Itertools;
use serde_json::Value;

use crate::support::Folder;

const SAMPLES: [&str; 10] = [
    "door.xml",
    "overspeed.st",
    "compressor.xml",
    "pantograph.xml",
    "sanding.xml",
    "vigilance.xml",
    "fire.xml",
    "climate.xml",
    "brake.xml",
    "traction.xml",
];

/// Each is also tried the other way round.
const SLIPS: [(&str, &str); 19] = [
    ("typeName=\"AND\"", "typeName=\"OR\""),
    ("typeName=\"GT\"", "typeName=\"GE\""),
    ("typeName=\"LT\"", "typeName=\"LE\""),
    ("typeName=\"EQ\"", "typeName=\"NE\""),
    ("typeName=\"ADD\"", "typeName=\"SUB\""),
    ("typeName=\"MIN\"", "typeName=\"MAX\""),
    (" negated=\"true\"", " negated=\"false\""),
    ("<contact localId", "<contact negated=\"true\" localId"),
    ("storage=\"set\"", "storage=\"reset\""),
    ("qualifier=\"N\"", "qualifier=\"P\""),
    ("T#", "T#1"),
    ("0</expression>", "1</expression>"),
    (" AND ", " OR "),
    ("NOT ", " "),
    (" &gt;= ", " &gt; "),
    (" &lt;= ", " &lt; "),
    (" >= ", " > "),
    (" <= ", " < "),
    ("0;", "1;"),
];

fn full_binary() -> Option<String> {
    std::env::var("PLCTEST_FULL_DIFF").ok()
}

fn sample(name: &str) -> String {
    std::fs::read_to_string(format!("{}/plc-samples/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn plctest(folder: &Folder, line: &str) -> Value {
    let mut command = full_binary().map_or_else(|| folder.command(""), Command::new);
    let output = command.args(line.split(' ')).arg("--json").current_dir(folder.path()).output().unwrap();
    serde_json::from_slice(&output.stdout).unwrap()
}

/// Texts with one slip each. The kinds take turns, and so do the parts of the file.
fn mutants(text: &str) -> impl Iterator<Item = String> {
    let slips =
        SLIPS.into_iter().flat_map(|(one, other)| [(one, other), (other, one)]).filter(|slip| slip.0 != " ");
    let edits = slips.flat_map(|(from, to)| {
        // The task's interval is no logic.
        let is_logic = |at: &usize| !text[..*at].lines().last().unwrap().to_lowercase().contains("interval");
        let places = text
            .match_indices(from)
            .map(|(at, _)| at)
            .filter(is_logic)
            .sorted_by_key(|at| at.wrapping_mul(7919) % 101);
        places.enumerate().map(move |(turn, at)| (turn, at, from, to))
    });
    edits.sorted().map(|(_, at, from, to)| format!("{}{to}{}", &text[..at], &text[at + from.len()..]))
}

#[test]
fn killed_mutants_are_told_from_their_samples() {
    let (samples, wanted) = if full_binary().is_some() { (&SAMPLES[..], 20) } else { (&SAMPLES[..4], 2) };
    for name in samples {
        let (text, (stem, extension)) = (sample(name), name.split_once('.').unwrap());
        let folder = Folder::new().with(name, &text).with("suite.csv", sample(&format!("{stem}.csv")));
        if full_binary().is_some() {
            let line = format!("generate {name} --goal mutants --extend suite.csv -o suite.csv");
            assert_eq!(plctest(&folder, &line)["exit_code"], 0);
        }
        let (mutant, mut times) = (format!("mutant.{extension}"), Vec::new());
        for edited in mutants(&text) {
            std::fs::write(folder.path().join(&mutant), edited).unwrap();
            if plctest(&folder, &format!("run {mutant} suite.csv"))["exit_code"] != 1 {
                continue;
            }
            let start = Instant::now();
            let found = plctest(&folder, &format!("diff {name} {mutant} --time-limit 60s"));
            times.push(start.elapsed());
            assert_eq!(
                (&found["verdict"], &found["exit_code"]),
                (&"different".into(), &1.into()),
                "{found:#}"
            );
            assert!(!found["changes"].as_array().unwrap().is_empty(), "{found:#}");
            if times.len() == wanted {
                break;
            }
        }
        assert_eq!(times.len(), wanted, "{name}");
        println!(
            "{name}: {:?} in all, {:?} at most",
            times.iter().sum::<Duration>(),
            times.iter().max().unwrap()
        );
    }
}

/// Rewrites each number that follows `key` in quotes.
fn renumbered(text: &str, key: &str, change: impl Fn(i64) -> i64) -> String {
    let mut parts = text.split(key);
    let first = parts.next().unwrap().to_owned();
    parts.fold(first, |done, part| {
        let (number, rest) = part.split_once('"').unwrap();
        format!("{done}{key}{}\"{rest}", change(number.parse().unwrap()))
    })
}

/// Swaps what feeds the first two inputs of each `AND` block, and else two contacts in series or the sides of an `AND`.
fn with_swapped_inputs(text: &str) -> String {
    let mut blocks = text.split("typeName=\"AND\"");
    let first = blocks.next().unwrap().to_owned();
    let swapped = blocks.fold(first, |done, block| {
        let pins = block.match_indices("<variable formalParameter=\"IN").map(|(at, _)| at).collect_vec();
        let end = pins[1] + block[pins[1]..].find("</variable>").unwrap() + "</variable>".len();
        let (one, two) =
            (block[pins[0]..pins[1]].replace("IN1", "IN2"), block[pins[1]..end].replace("IN2", "IN1"));
        format!("{done}typeName=\"AND\"{}{two}{one}{}", &block[..pins[0]], &block[end..])
    });
    swapped
        .replacen(">ManualRun</variable>", ">swapped</variable>", 1)
        .replacen(">BelowMaximum</variable>\n            </contact>", ">ManualRun</variable></contact>", 1)
        .replace(">swapped<", ">BelowMaximum<")
        .replace("Speed = 0 AND Pressed.Q", "Pressed.Q AND Speed = 0")
        .replace(">RaiseCommand AND NOT LowerCommand<", ">NOT LowerCommand AND RaiseCommand<")
}

#[test]
fn a_copy_with_other_ids_moved_boxes_and_swapped_inputs_is_proved_equal() {
    for name in &SAMPLES[..if full_binary().is_some() { 10 } else { 5 }] {
        let text = sample(name);
        let mut copy = with_swapped_inputs(&text);
        assert_ne!(copy, text, "{name}");
        for key in [" localId=\"", " refLocalId=\""] {
            copy = renumbered(&copy, key, |id| 9000 - 7 * id);
        }
        copy = renumbered(&renumbered(&copy, "<position x=\"", |x| 3 * x + 17), "\" y=\"", |y| 2 * y + 40);
        let copy_name = format!("copy-{name}");
        let folder = Folder::new().with(name, &text).with(&copy_name, copy);
        let found = plctest(&folder, &format!("diff {name} {copy_name}"));
        assert_eq!(
            (&found["verdict"], &found["exit_code"]),
            (&"proved-equal".into(), &0.into()),
            "{found:#}"
        );
        let has_blocks = !matches!(*name, "overspeed.st" | "pantograph.xml" | "compressor.xml");
        assert_eq!(found["changes"].as_array().unwrap().is_empty(), has_blocks, "{found:#}");
    }
}
