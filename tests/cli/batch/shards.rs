use super::*;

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

#[test]
fn shards_join_wherever_their_library_lay() {
    let folder = folder(&[("a.st", &block("A", "Gate(a, b)")), ("b.st", &block("B", "Odd(a)"))]);
    for machine in ["one", "two"] {
        put(&folder, &format!("{machine}/gate.st"), GATE);
        put(&folder, &format!("{machine}/broken.xml"), "<project><types>");
        let odd = "FUNCTION Odd : BOOL VAR_INPUT a : BOOL; END_VAR Odd := Vendor(a); END_FUNCTION";
        put(&folder, &format!("{machine}/odd.st"), odd);
    }
    folder.run("batch in -o part1 --lib one --shard 1/2", 2);
    folder.run("batch in -o part2 --lib two --shard 2/2", 0);
    let merged = folder.json("merge part1 part2 -o out", 2);
    assert_eq!(statuses(&merged), ["../lib-1/broken.xml bad-input", "a.st A ok", "b.st B not-runnable"]);
    let file = |row: usize| &merged["programs"][row]["message"]["place"]["file"];
    assert_eq!([file(0), file(2)], ["../lib-1/broken.xml", "../lib-1/odd.st"]);
}
