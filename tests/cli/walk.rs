//! Runs the commands of the README and of the walk, and looks for the output that they quote.
#![cfg(unix)]

use std::path::Path;
use std::process::Command;

use itertools::Itertools;

use crate::support::Folder;

fn follow(page: &str) {
    let (folder, root) = (Folder::new(), Path::new(env!("CARGO_MANIFEST_DIR")));
    std::os::unix::fs::symlink(root.join("plc-samples"), folder.path().join("plc-samples")).unwrap();
    let (mut shown, mut commands) = (String::new(), 0);
    for block in page.split("```").skip(1).step_by(2) {
        let (language, lines) = block.split_once('\n').unwrap();
        if language == "text" {
            let squeezed = |text: &str| text.split_whitespace().join(" ");
            lines
                .lines()
                .for_each(|line| assert!(squeezed(&shown).contains(&squeezed(line)), "{line}\n{shown}"));
            continue;
        }
        shown.clear();
        for line in lines.lines().filter(|line| !line.starts_with("scripts/test")) {
            let script =
                format!("plctest() {{ \"$PLCTEST\" \"$@\"; }}; {}", line.replace("scripts/run", "plctest"));
            let mut shell = Command::new("sh");
            shell.args(["-c", &script]).env("PLCTEST", folder.command("").get_program());
            let output = shell.current_dir(folder.path()).output().unwrap();
            shown += &String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
            assert_eq!(
                output.status.code(),
                Some(line.ends_with("# exits with 1").into()),
                "{line}\n{shown}"
            );
            commands += 1;
        }
    }
    assert!(commands > 5);
}

#[test]
fn the_readme_works_as_written() {
    follow(include_str!("../../README.md"));
}

#[test]
fn the_walk_works_as_written() {
    follow(include_str!("../../docs/walk.md"));
}
