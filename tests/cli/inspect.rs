use crate::support::Folder;

#[test]
fn a_folder_is_listed_as_one_project() {
    insta::assert_snapshot!(Folder::new().run("inspect .", 0).shown());
}

#[test]
fn one_pou_is_shown_with_its_variables() {
    insta::assert_snapshot!(Folder::new().run("inspect door.st", 0).shown());
}

#[test]
fn types_are_given_as_declared_even_if_they_are_not_defined() {
    let program = "PROGRAM P VAR_IN_OUT a : ARRAY[1..N] OF Axle; s : STRING[8]; r : INT(0..9); END_VAR
                   VAR CONSTANT N : INT := 4; END_VAR END_PROGRAM";
    let document = Folder::new().with("p.st", program).json("inspect p.st", 0);
    let variables = document["pous"][0]["variables"].as_array().unwrap();
    assert!(variables.iter().map(|variable| &variable["type"]).eq([
        "ARRAY[1..4] OF Axle",
        "STRING[8]",
        "INT(0..9)",
        "INT"
    ]));
    assert_eq!(variables[0]["section"], "in_out");
}

#[test]
fn a_pou_that_cannot_be_read_costs_only_itself() {
    let folder = Folder::new();
    let program = format!("PROGRAM Broken\nx := := 1;\nEND_PROGRAM\n{}", folder.read("door.st"));
    let pous = &folder.with("two.st", program).json("inspect two.st", 0)["pous"];
    assert_eq!([&pous[0]["blockers"][0]["code"], &pous[1]["name"]], ["syntax", "Door"]);
    assert_eq!(pous[0]["blockers"][0]["places"][0]["line"], 2);
}
