use serde_json::json;

use crate::support::{Folder, uniform};

fn with_suite(suite: &str) -> Folder {
    Folder::new().with("m.txt", uniform(3, 2) + "[Constraint]\np0 = 1 => p1 = 1\n").with("s.csv", suite)
}

#[test]
fn the_missing_tuples_and_the_curve_are_those_counted_by_hand() {
    let document = with_suite("p0,p1,p2\n0,0,0\n0,1,1\n1,1,1\n1,1,*\n").json("coverage m.txt s.csv", 0);
    let t_way = &document["t_way"];
    assert_eq!(
        [&t_way["tuples"], &t_way["covered"], &t_way["curve"]],
        [&json!(11), &json!(8), &json!([3, 6, 8, 8])]
    );
    assert_eq!(
        t_way["missing_tuples"][0],
        json!([{ "parameter": "p0", "value": "1" }, { "parameter": "p2", "value": "0" }])
    );
}

#[test]
fn an_invalid_row_is_a_finding_and_covers_nothing() {
    insta::assert_snapshot!(
        with_suite("p0,p1,p2\n0,0,0\n1,0,0\n0,1,7\n").run("coverage m.txt s.csv --gaps 3", 1).shown()
    );
}

#[test]
fn fail_under_compares_the_unrounded_share() {
    let folder = with_suite("p0,p1,p2\n0,0,0\n");
    folder.run("coverage m.txt s.csv --fail-under 27.27", 0);
    folder.run("coverage m.txt s.csv --fail-under 27.28%", 1);
}

#[test]
fn a_generated_suite_is_complete_at_its_strength_only() {
    let folder = Folder::new();
    folder.run("generate door.st -o s.csv", 0);
    folder.run("coverage door.st s.csv --fail-under t-way=100", 0);
    folder.run("coverage door.st s.csv --fail-under t-way=100 -t 4", 1);
}

#[test]
fn a_step_keeps_the_inputs_of_the_step_before_but_not_of_another_test() {
    let folder = with_suite("test-id,p0,p1,p2\na,0,0,0\na,,,1\nb,,1,\n");
    assert_eq!(folder.json("coverage m.txt s.csv", 0)["t_way"]["curve"], json!([3, 5, 5]));
}

#[test]
fn a_value_between_the_picked_ones_counts_for_nothing_but_leaves_its_row_valid() {
    let folder = Folder::new().with("s.csv", "Open,Speed,Status\nTRUE,77,16#FF\n");
    let folder = folder.with("m.toml", "[parameters.Status]\ncombine = true\n");
    let t_way = &folder.json("coverage door.st s.csv --model m.toml", 0)["t_way"];
    assert_eq!([&t_way["covered"], &t_way["unpicked_cells"]], [36, 1]);
}

#[test]
fn a_negative_row_is_no_finding_and_covers_nothing() {
    let folder =
        Folder::new().with("m.pict", "A: 1, ~0\nB: x, y\nC: 1, 2\n").with("s.csv", "A\tB\tC\n~0\tx\t1\n");
    let t_way = &folder.json("coverage m.pict s.csv", 0)["t_way"];
    assert_eq!([&t_way["covered"], &t_way["negative_rows"]], [0, 1]);
}

#[test]
fn a_misspelt_column_is_named_and_counts_for_nothing() {
    let folder = Folder::new().with("s.csv", "Mode,Door,Sped,Horn\nPark,true,0,true\n");
    insta::assert_snapshot!(folder.run("coverage cab.txt s.csv", 0).stderr);
}

#[test]
fn constraints_are_judged_on_a_value_between_the_picked_ones() {
    let model = "constraints = ['Open => Speed < 50']\n[parameters]\nOpen = { type = 'BOOL' }\n\
                 Horn = { type = 'BOOL' }\nSpeed = { type = 'INT', range = [0, 160] }\n";
    let suite = "Open,Horn,Speed\nTRUE,TRUE,33\nTRUE,TRUE,77\nTRUE,,77\n,TRUE,77\n";
    let document = Folder::new().with("m.toml", model).with("s.csv", suite).json("coverage m.toml s.csv", 1);
    assert_eq!(document["t_way"]["invalid_rows"], json!([2, 3]));
}
