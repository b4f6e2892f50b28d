use super::*;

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
fn a_study_does_not_count_inputs_that_reach_no_output() {
    let folder = folder(&[("horn.st", &block("Horn", "a OR b"))]);
    assert_eq!(folder.json("batch in -o out --study --algorithm ipog", 0)["study"][0]["possible"], 2);
}

#[test]
fn a_study_tries_no_higher_strength_after_a_limit() {
    let folder = folder(&[("deep.st", &deep())]);
    folder.run("batch in -o out --study --algorithm ipog -t 1,5,6 --program-memory-limit 24MiB", 3);
    let outcomes = rows(&folder.read("out/study.csv")).into_iter().map(|row| row["outcome"].clone());
    assert_eq!(outcomes.collect_vec(), ["done", "memory-limit", "not-tried"]);
}

#[test]
fn a_suite_that_took_longer_than_a_lowered_limit_does_not_count_as_done() {
    let folder = folder(&[("gate.st", GATE)]);
    let line = "batch in -o out --study --algorithm ipog -t 2";
    assert_eq!(folder.json(line, 0)["study"][0]["done"], 1);
    let record = "out/programs/gate/Gate.ipog.result.json";
    let mut stored: Value = serde_json::from_str(&folder.read(record)).unwrap();
    stored["row"]["attempts"][0]["done"]["time_ns"] = json!(90_000_000_000_u64);
    put(&folder, record, &stored.to_string());
    let lowered = folder.json(&format!("{line} --program-time-limit 1m"), 0);
    assert_eq!((made(&lowered), &lowered["study"][0]["done"]), (0, &json!(0)));
    assert_eq!(rows(&folder.read("out/study.csv"))[0]["outcome"], "time-limit");
}
