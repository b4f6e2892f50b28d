use crate::support::Folder;

/// One error with its place and a way out, exit 2, and an untouched output file. Gives the message.
#[track_caller]
fn refused(folder: Folder, line: &str) -> String {
    let folder = folder.with("out.csv", "as it was");
    let line = format!("{line} -o out.csv");
    let run = folder.run(&line, 2);
    assert_eq!((run.stdout.as_str(), folder.read("out.csv").as_str()), ("", "as it was"));
    let document = folder.json(&line, 2);
    let errors =
        document["diagnostics"].as_array().unwrap().iter().filter(|each| each["severity"] == "error");
    let [error] = errors.collect::<Vec<_>>()[..] else { panic!("not one error:\n{}", run.stderr) };
    assert!(error["help"].is_string(), "{}", run.stderr);
    run.stderr
}

fn edited(name: &str, old: &str, new: &str) -> Folder {
    let folder = Folder::new();
    let text = folder.read(name);
    assert!(text.contains(old));
    folder.with(name, text.replacen(old, new, 1))
}

#[test]
fn broken_xml() {
    insta::assert_snapshot!(refused(
        edited("horn.xml", "</inputVars>", "</outputVars>"),
        "generate horn.xml"
    ));
}

#[test]
fn a_file_that_is_neither_program_nor_model() {
    let files = [
        ("page.xml", &b"<html><body/></html>"[..]),
        ("empty.txt", b""),
        ("book.xlsx", b"PK\x03\x04\0\0\x08"),
    ];
    let messages =
        files.map(|(name, bytes)| refused(Folder::new().with(name, bytes), &format!("generate {name}")));
    insta::assert_snapshot!(messages.concat());
}

#[test]
fn an_entity_is_not_expanded() {
    let doctype = "<!DOCTYPE project [<!ENTITY other SYSTEM \"other.txt\">]>\n<project";
    let folder = edited("horn.xml", "<project", doctype).with("other.txt", "Fetched");
    let text = folder.read("horn.xml").replace("\"Button\"", "\"&other;\"");
    let output = folder.with("horn.xml", text).command("inspect horn.xml --json").output().unwrap();
    assert!(matches!(output.status.code(), Some(0 | 2)));
    assert!(!String::from_utf8_lossy(&output.stdout).contains("Fetched"));
}

#[test]
fn an_unknown_or_unnamed_pou() {
    let messages = ["generate door.st --pou Dor", "generate ."].map(|line| refused(Folder::new(), line));
    insta::assert_snapshot!(messages.concat());
}

#[test]
fn a_strength_above_the_parameters() {
    let messages =
        ["generate horn.xml -t 2", "generate cab.txt -t 5"].map(|line| refused(Folder::new(), line));
    insta::assert_snapshot!(messages.concat());
}

#[test]
fn a_faulty_constraint() {
    let faults = ["Speed = = 0", "Sped = 0", "Mode = \"Prak\"", "Mode > Speed"];
    let messages = faults.map(|fault| refused(edited("cab.txt", "Speed = 0", fault), "generate cab.txt"));
    insta::assert_snapshot!(messages.concat());
}

#[test]
fn constraints_that_conflict() {
    let folder = edited("cab.txt", "Speed = 0", "Speed = 0\nHorn = true\nDoor = true\nSpeed > 0");
    insta::assert_snapshot!(refused(folder, "generate cab.txt"));
}

#[test]
fn a_given_row_that_breaks_a_constraint() {
    let folder =
        Folder::new().with("old.csv", "Mode,Door,Speed,Horn\nPark,true,0,true\nLine,true,160,true\n");
    insta::assert_snapshot!(refused(folder, "generate cab.txt --extend old.csv"));
}

#[test]
fn a_cell_outside_its_type() {
    insta::assert_snapshot!(refused(
        Folder::new().with("s.csv", "Open,Status\nTRUE,256\n"),
        "coverage door.st s.csv"
    ));
}

#[test]
fn a_suite_of_another_model() {
    insta::assert_snapshot!(refused(Folder::new().with("s.csv", "a,b\n1,2\n"), "coverage cab.txt s.csv"));
}

#[test]
fn a_misspelt_key_and_a_value_outside_its_type_in_the_model() {
    let models = [
        "[parameters.Speed]\nvalus = [1]\n",
        "[parameters.Speed]\nvalues = [0, 40000]\n",
        "[parameters.Sped]\n",
    ];
    let messages =
        models.map(|model| refused(Folder::new().with("m.toml", model), "generate door.st --model m.toml"));
    insta::assert_snapshot!(messages.concat());
}
