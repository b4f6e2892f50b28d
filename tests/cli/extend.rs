use crate::support::{Folder, rows, tuples};

#[test]
fn given_rows_keep_their_ids_notes_steps_and_unlisted_values() {
    let given = "test-id,hold-scans,Open,Speed,Status,expect:Lamp,note:why\n\
                 5,3,TRUE,77,1,FALSE,\"too fast, by far\"\n\
                 5,1,,0,,TRUE,stops\n";
    let run = Folder::new().with("old.csv", given).run("generate door.st --extend old.csv", 0);
    assert!(run.stdout.starts_with(given), "{}", run.stdout);
    let rows = rows(&run.stdout);
    assert_eq!(tuples(&rows, &["test-id"], 1), rows.len() - 1);
}

#[test]
fn extending_a_full_suite_adds_nothing() {
    let folder = Folder::new().with("m.pict", "A: 1 | one, 2, ~-1\nB: x, y, z\nC: 0, 5\n");
    for input in ["m.pict", "cab.txt", "door.st"] {
        folder.run(&format!("generate {input} -o old.csv"), 0);
        assert_eq!(
            folder.run(&format!("generate {input} --extend old.csv"), 0).stdout,
            folder.read("old.csv")
        );
    }
}

#[test]
fn a_partial_row_is_completed_and_respelt() {
    let rows =
        Folder::new().with("old.csv", "mode;door\nline;WAHR\n").suite("generate cab.txt --extend old.csv");
    assert_eq!([&rows[0]["Mode"], &rows[0]["Door"], &rows[0]["Speed"]], ["Line", "true", "0"]);
    assert_eq!(tuples(&rows, &["Mode", "Door", "Speed", "Horn"], 2), 35);
}

#[test]
fn a_value_outside_the_model_is_kept_but_covers_nothing() {
    let folder = Folder::new().with("old.csv", "Mode,Door,Speed,Horn\nPark,false,41,true\n");
    let rows = folder.suite("generate cab.txt --extend old.csv");
    assert_eq!(rows[0]["Speed"], "41");
    assert_eq!(tuples(&rows[1..], &["Mode", "Door", "Speed", "Horn"], 2), 35);
}

#[test]
fn the_model_s_own_rows_open_the_suite_once() {
    let folder = Folder::new();
    let model = folder.read("cab.txt") + "\n[Test Set]\nMode, Door, Speed, Horn\nLine, false, 160, *\n";
    let folder = folder.with("m.txt", model);
    folder.run("generate m.txt -o old.csv", 0);
    assert!(folder.read("old.csv").starts_with("Mode,Door,Speed,Horn\nLine,false,160,"));
    assert_eq!(folder.run("generate m.txt --extend old.csv", 0).stdout, folder.read("old.csv"));
}

#[test]
fn a_suite_can_be_raised_to_a_higher_strength_in_place() {
    let folder = Folder::new();
    folder.run("generate cab.txt -o s.csv", 0);
    let pairs = folder.read("s.csv");
    folder.run("generate cab.txt -t 4 --extend s.csv -o s.csv", 0);
    assert!(folder.read("s.csv").starts_with(&pairs));
    assert_eq!(tuples(&rows(&folder.read("s.csv")), &["Mode", "Door", "Speed", "Horn"], 4), 3 * 4 * 2);
}

#[test]
fn a_row_is_completed_to_fit_its_unlisted_value() {
    let model = "constraints = ['Speed > 50 => Closed']\n[parameters]\nClosed = { type = 'BOOL' }\n\
                 Speed = { type = 'INT', range = [0, 160] }\n";
    let folder = Folder::new().with("m.toml", model).with("old.csv", "Speed\n77\n33\n");
    let rows = folder.suite("generate m.toml --extend old.csv");
    assert_eq!([&rows[0]["Closed"], &rows[1]["Closed"]], ["TRUE", "FALSE"]);
}

#[test]
fn values_that_look_like_numbers_keep_the_spelling_of_their_model() {
    for values in ["'0,5', '1,5', 'wide'", "'1,234.50', '1 000', 'none'"] {
        let folder =
            Folder::new().with("m.toml", format!("[parameters]\nGap.values = [{values}]\nB.type = 'BOOL'"));
        folder.run("generate m.toml -o s.csv", 0);
        folder.run("coverage m.toml s.csv --fail-under 100", 0);
        assert_eq!(folder.run("generate m.toml --extend s.csv", 0).stdout, folder.read("s.csv"));
    }
}
