//! Folders of format 1, which every later release must open. `format-1/` is never written anew.

use super::*;

const SUITES: [&str; 2] = ["programs/brake/Brake.csv", "programs/gate/Gate.csv"];

fn stored() -> Folder {
    let (folder, root) =
        (Folder::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/batch/format-1"));
    for entry in walkdir::WalkDir::new(&root).into_iter().map(Result::unwrap).filter(|it| it.path().is_file())
    {
        let name = entry.path().strip_prefix(&root).unwrap().to_str().unwrap();
        put(&folder, name, &fs::read_to_string(entry.path()).unwrap());
    }
    folder
}

const STATUSES: [&str; 3] = ["brake.st Brake ok", "gate.st Gate ok", "notes.xml skipped"];

#[test]
fn stored_shards_are_merged_with_their_bytes() {
    let folder = stored();
    let merged = folder.json("merge part-1 part-2 -o out", 0);
    assert_eq!((statuses(&merged), made(&merged)), (STATUSES.map(String::from).into(), 2));
    assert_eq!(merged["programs"][0]["picked_up"], json!(["brake.csv"]));
    for (part, suite) in ["part-1", "part-2"].iter().zip(SUITES) {
        assert_eq!(folder.read(&format!("out/{suite}")), folder.read(&format!("{part}/{suite}")));
    }
}

/// Another version does the jobs again, but must tell the files that it may replace from those that were edited.
#[test]
fn a_stored_folder_is_resumed() {
    let folder = stored();
    put(&folder, &format!("part-1/{}", SUITES[0]), "my work");
    let batch = folder.json("batch in -o part-1", 0);
    assert_eq!(statuses(&batch), STATUSES);
    assert_eq!(folder.read(&format!("part-1/{}.edited-1", SUITES[0])), "my work");
    let batch = folder.json("batch in -o part-2 -t 1", 0);
    assert_eq!((statuses(&batch), &batch["diagnostics"]), (STATUSES.map(String::from).into(), &json!([])));
}

#[test]
fn a_newer_folder_is_refused_and_left_as_it_is() {
    let folder = stored();
    let list = folder.read("part-2/work-list.json").replace(r#""format": 1"#, r#""format": 2"#);
    put(&folder, "part-2/work-list.json", &list);
    let before = results(&folder, "part-2");
    for line in [
        "batch in -o part-2",
        "batch in -o part-2 --planned",
        "merge part-1 part-2 -o out",
        "merge part-1 -o part-2",
    ] {
        let problem = &folder.json(line, 2)["diagnostics"][0];
        assert_eq!(
            problem["message"], "`part-2` is in format 2, but this plctest knows only up to 1",
            "{line}"
        );
    }
    assert_eq!(results(&folder, "part-2"), before);
}
