use crate::support::{Folder, rows, tuples, uniform};

/// The comment lines and the rows.
fn acts(folder: &Folder, options: &str) -> (Vec<String>, Vec<crate::support::Row>) {
    folder.json(&format!("acts -Doutput=csv {options} out.csv"), 0);
    let text = folder.read("out.csv");
    let lines: Vec<String> = text.lines().map(String::from).collect();
    (lines[..6].to_vec(), rows(&lines[6..].join("\n")))
}

#[test]
fn a_batch_file_s_line_gives_the_csv_layout_of_acts() {
    let folder = Folder::new().with("m.txt", uniform(4, 2));
    let (comments, rows) = acts(&folder, "-Xmx8g -Ddoi=3 -Dalgo=ipof -Dcheck=on -jar acts.jar m.txt");
    assert_eq!(comments[2], "# Degree of interaction coverage: 3");
    assert_eq!(comments[5], format!("# Number of configurations: {}", rows.len()));
    assert_eq!(tuples(&rows, &["p0", "p1", "p2", "p3"], 3), 4 * 8);
    folder.run("coverage m.txt out.csv -t 3 --fail-under 100", 0);
}

#[test]
fn relations_constraints_and_the_test_set_count_only_when_acts_would_use_them() {
    let model = uniform(3, 3)
        + "[Relation]\nR: (p0, p1, p2, 3)\n[Constraint]\np0 != p1\n[Test Set]\np0,p1,p2\n2,1,2\n";
    let folder = Folder::new().with("m.txt", model);
    assert!(acts(&folder, "m.txt").1.len() < 18);
    assert_eq!(acts(&folder, "-Ddoi=-1 m.txt").1.len(), 18);
    assert_eq!(acts(&folder, "-Dcombine=all -Dchandler=no m.txt").1.len(), 27);
    assert!(acts(&folder, "-Dmode=extend m.txt").1[0].values().eq(["2", "1", "2"]));
    assert_eq!(folder.json("acts -Dalgo=null m.txt", 0)["coverage"]["t_way"]["covered"], 3);
}

#[test]
fn the_heap_size_is_the_memory_limit() {
    let folder = Folder::new().with("m.txt", uniform(6, 40));
    let document = folder.json("acts -Xmx24m -Ddoi=6 -Doutput=csv m.txt out.csv", 3);
    assert_eq!(document["generation"]["stopped"], "memory-limit");
}

#[test]
fn an_option_that_cannot_be_honoured_is_an_error() {
    let folder = Folder::new();
    let refused =
        ["", "-Doutput=nist", "-Drandstar=off", "-Dalgo=paintball", "-Ddio=3", "-Xmx8q", "-verbose"];
    insta::assert_snapshot!(
        refused.map(|option| folder.run(&format!("acts {option} cab.txt out.csv"), 2).stderr).concat()
    );
}
