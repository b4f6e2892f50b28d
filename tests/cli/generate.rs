use itertools::Itertools;

use crate::support::{Folder, Row, tuples, uniform};

const CAB: [&str; 4] = ["Mode", "Door", "Speed", "Horn"];
/// 6 + 9 + 6 + 6 + 4 + 6 pairs, less an open door at 40 and at 160.
const CAB_PAIRS: usize = 35;

fn is_valid(row: &Row) -> bool {
    row["Door"] == "false" || row["Speed"] == "0"
}

#[test]
fn every_algorithm_covers_the_valid_pairs_and_no_other() {
    let folder = Folder::new();
    for flags in ["auto", "ipog", "ipog-f", "ipog-f2", "ipog-d", "auto --shrink 20ms", "auto --order"] {
        let rows = folder.suite(&format!("generate cab.txt --algorithm {flags}"));
        assert!(rows.iter().all(is_valid), "{flags}");
        assert_eq!(tuples(&rows, &CAB, 2), CAB_PAIRS, "{flags}");
    }
}

#[test]
fn base_choice_changes_one_value_at_a_time() {
    let run = Folder::new().with("m.txt", uniform(2, 3)).run("generate m.txt --algorithm base-choice", 0);
    assert_eq!(run.stdout, "p0,p1\n0,0\n1,0\n2,0\n0,1\n0,2\n");
}

#[test]
fn base_choice_says_when_the_base_row_is_forbidden() {
    let folder = Folder::new().with("m.txt", uniform(2, 2) + "[Constraint]\np0 != p1\n");
    assert_eq!(
        folder.json("generate m.txt --algorithm base-choice", 0)["diagnostics"][0]["code"],
        "forbidden-base"
    );
}

#[test]
fn the_bytes_do_not_depend_on_the_threads() {
    let folder = Folder::new().with("m.txt", uniform(7, 3));
    let [one, two] = [1, 2].map(|jobs| folder.run(&format!("generate m.txt --jobs {jobs}"), 0).stdout);
    assert_eq!(one, two);
}

#[test]
fn a_word_is_one_column_in_which_every_pair_of_bits_occurs() {
    // The logic reads only one of its bits.
    let folder = Folder::new().with("m.toml", "[parameters.Status]\ncombine = true\n");
    let mut rows = folder.suite("generate door.st --model m.toml");
    let bits = (0..8).map(|bit| format!("bit{bit}")).collect_vec();
    for row in &mut rows {
        let word: u8 = row["Status"].parse().unwrap();
        row.extend(bits.iter().zip(0..).map(|(name, bit)| (name.clone(), (word >> bit & 1).to_string())));
    }
    let columns = bits.iter().map(String::as_str).chain(["Open"]).collect_vec();
    assert_eq!(tuples(&rows, &columns, 2), 36 * 4);
}

#[test]
fn the_summary_names_what_was_reduced_and_the_cycle() {
    insta::assert_snapshot!(
        Folder::new().run("generate door.st -t 1 --algorithm ipog -o door.csv", 0).shown()
    );
}

#[test]
fn the_cycle_is_the_flag_s_else_the_task_s_and_the_strength_falls_to_the_parameters() {
    let folder = Folder::new();
    let plain = folder.json("generate horn.xml", 0);
    assert_eq!(plain["cycle"], serde_json::json!({ "nanoseconds": 20_000_000, "source": "task" }));
    assert_eq!(plain["strength"], 1);
    assert_eq!(plain["content"], "test-id,hold-scans,Button,expect:Sound\n1,1,FALSE,FALSE\n2,1,TRUE,TRUE\n");
    assert_eq!(folder.json("generate horn.xml --cycle 1s", 0)["cycle"]["nanoseconds"], 1_000_000_000);
}

#[test]
fn a_group_is_covered_at_its_own_strength() {
    let folder = Folder::new().with("m.txt", uniform(5, 3) + "[Relation]\nR1: (p0, p1, p2, 3)\n");
    let rows = folder.suite("generate m.txt");
    assert_eq!(tuples(&rows, &["p0", "p1", "p2"], 3), 27);
    assert_eq!(tuples(&rows, &["p0", "p1", "p2", "p3", "p4"], 2), 90);
}

#[test]
fn an_invalid_value_is_alone_in_its_row_and_meets_every_other_value() {
    let folder = Folder::new().with("m.pict", "A: 1, 2, ~-1\nB: x, y, z, ~none\nC: 0, 5\n");
    let rows = folder.suite("generate m.pict");
    let noted = |name: &str| rows.iter().filter(|row| row["note:invalid"] == name).cloned().collect_vec();
    let (valid, bad_a, bad_b) = (noted(""), noted("A"), noted("B"));
    assert!(valid.iter().all(|row| row["A"] != "-1" && row["B"] != "none"));
    assert!(bad_a.iter().all(|row| row["A"] == "-1" && row["B"] != "none"));
    assert!(bad_b.iter().all(|row| row["A"] != "-1" && row["B"] == "none"));
    assert_eq!(tuples(&valid, &["A", "B", "C"], 2), 6 + 4 + 6);
    assert_eq!((tuples(&bad_a, &["B", "C"], 1), tuples(&bad_b, &["A", "C"], 1)), (5, 4));
}

#[test]
fn aliases_take_turns() {
    let rows = Folder::new().with("m.pict", "A: On | High, Off\nB: 1, 2, 3, 4\n").suite("generate m.pict");
    let names = rows.iter().map(|row| row["A"].as_str()).filter(|&name| name != "Off").collect_vec();
    assert_eq!(names, ["On", "High", "On", "High"]);
}

#[test]
fn a_weight_wins_the_cells_that_no_tuple_needs() {
    let folder =
        Folder::new().with("m.pict", "A: 1, 2, 3, 4, 5, 6\nB: 1, 2, 3, 4, 5, 6\nC: rare, usual (50)\n");
    let rows = folder.suite("generate m.pict");
    assert_eq!((rows.len(), tuples(&rows, &["A", "B", "C"], 2)), (36, 36 + 12 + 12));
    // Each row that keeps `rare` is the only one to pair it with its A or with its B.
    assert!(rows.iter().filter(|row| row["C"] == "rare").count() <= 10);
}
