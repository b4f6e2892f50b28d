use crate::support::Folder;

#[test]
fn a_program_s_model_names_the_source_of_each_value() {
    insta::assert_snapshot!(Folder::new().run("model door.st", 0).shown());
}

#[test]
fn an_unedited_model_gives_the_suite_of_its_program() {
    let folder = Folder::new();
    folder.run("model door.st -o door.toml", 0);
    let suite = |line| folder.run(line, 0).stdout;
    assert_eq!(suite("generate door.st --model door.toml"), suite("generate door.st"));
}

#[test]
fn every_format_gives_the_same_suite() {
    let folder = Folder::new();
    let suite = |model| folder.run(&format!("generate {model} --algorithm ipog"), 0).stdout;
    for format in ["toml", "acts", "acts-xml", "pict"] {
        folder.json(&format!("model cab.txt --format {format} -o converted"), 0);
        assert_eq!(suite("converted"), suite("cab.txt"), "{format}");
    }
}

#[test]
fn every_sample_gets_a_model_and_a_complete_suite() {
    let samples = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/plc-samples")).unwrap();
    let paths = samples.map(|entry| entry.unwrap().path());
    let programs: Vec<_> =
        paths.filter(|path| path.extension().is_some_and(|end| end == "xml" || end == "st")).collect();
    assert!(programs.len() >= 8);
    for path in programs {
        let folder = Folder::new().with("program", std::fs::read(path).unwrap());
        folder.run("model program -o m.toml", 0);
        folder.run("generate program --model m.toml --algorithm ipog -o s.csv", 0);
        folder.run("coverage program s.csv --fail-under t-way=100", 0);
        folder.run("run program s.csv", 0);
    }
}

#[test]
fn an_edited_model_sets_values_constraints_and_the_cycle() {
    let model = "constraints = ['Open => Speed = 0']\n[program]\ncycle = '50ms'\n[parameters]\n\
                 Speed = { values = [0, 3] }\nStatus = { values = [1] }\n";
    let folder = Folder::new().with("m.toml", model);
    let document = folder.json("generate door.st --model m.toml", 0);
    assert_eq!(document["cycle"], serde_json::json!({ "nanoseconds": 50_000_000, "source": "model" }));
    let rows = crate::support::rows(document["content"].as_str().unwrap());
    let rows = rows.iter().map(|row| format!("{} {} {}", row["Open"], row["Speed"], row["Status"]));
    assert!(itertools::sorted(rows).eq(["FALSE 0 1", "FALSE 3 1", "TRUE 0 1"]));
}
