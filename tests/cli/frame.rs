use std::process::Stdio;

use crate::support::{Folder, uniform};

fn commands(folder: &Folder) -> Vec<String> {
    let help = folder.run("--help", 0).stdout;
    let list = help.split("Commands:\n").nth(1).unwrap().lines().take_while(|line| !line.is_empty());
    let names =
        list.filter_map(|line| line[2..].split(' ').next()).filter(|name| !["", "help"].contains(name));
    names.map(String::from).collect()
}

#[test]
fn the_man_page_the_completions_and_the_manual_have_every_command() {
    let folder = Folder::new();
    let page = folder.run("man", 0).stdout;
    let script = folder.json("completions bash", 0)["content"].as_str().unwrap().to_owned();
    assert!(page.contains(".TH plctest 1") && script.contains("--time-limit"));
    assert!(commands(&folder).contains(&"generate".to_owned()));
    for command in commands(&folder) {
        assert!(page.contains(&format!(".SH {}", command.to_uppercase())), "{command}");
        assert!(script.contains(&format!("plctest,{command})")), "{command}");
        assert!(include_str!("../../docs/commands.md").contains(&format!("| [`{command}")), "{command}");
    }
}

#[test]
fn each_help_ends_with_an_example() {
    let folder = Folder::new();
    for command in commands(&folder).iter().map(String::as_str).chain([""]) {
        let help = folder.run(&format!("{command} --help"), 0).stdout;
        assert!(help.rsplit("\n\n").next().unwrap().starts_with("Example:\n  plctest "), "{help}");
    }
}

#[test]
fn an_error_is_one_json_document_too() {
    let folder = Folder::new();
    for (line, code) in [
        ("generate cab.txt --algorithm best", "bad-option"),
        ("generate", "bad-option"),
        ("inspect nowhere.xml", "cannot-read"),
        ("model cab.txt --pou Door", "bad-option"),
        ("coverage cab.txt nowhere.csv", "cannot-read"),
    ] {
        assert_eq!(folder.json(line, 2)["diagnostics"][0]["code"], code, "{line}");
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = Folder::new().with("m.txt", uniform(2, 100) + "q (int): 0, 1, 2, 3\n");
    let mut command = folder.command("generate m.txt -t 3 --algorithm ipog");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.starts_with(b"Wrote 40,000 rows"), "{output:?}");
}

/// A limit on the size of files stands in for the full disk.
#[cfg(unix)]
#[test]
fn a_full_disk_is_an_error_and_leaves_the_old_file() {
    let folder = Folder::new().with("m.txt", uniform(2, 100)).with("old.csv", "as it was");
    let before = folder.names();
    for target in ["-o old.csv", "> cab.txt"] {
        let script = format!("trap '' XFSZ; ulimit -f 1; \"$0\" generate m.txt --algorithm ipog {target}");
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &script]).arg(folder.command("").get_program()).current_dir(folder.path());
        let output = shell.output().unwrap();
        assert!(
            output.status.code() == Some(2) && output.stderr.starts_with(b"error[cannot-write]"),
            "{output:?}"
        );
    }
    assert_eq!((folder.read("old.csv").as_str(), folder.names()), ("as it was", before));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_stdout_is_an_error() {
    let folder = Folder::new();
    for line in ["generate cab.txt", "inspect door.st", "inspect door.st --json", "man"] {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        let output = folder.command(line).stdout(full).output().unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(2), "{line}");
        assert!(stderr.contains("cannot write to stdout: no storage space"), "{stderr}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_read_only_folder_is_an_error_and_leaves_the_old_files() {
    use std::os::unix::fs::PermissionsExt;
    use std::process::Command;

    let folder = Folder::new().with("old.csv", "as it was").with("s.csv", "Open\nTRUE\n");
    let set_mode = |mode| std::fs::set_permissions(folder.path(), PermissionsExt::from_mode(mode)).unwrap();
    let before = folder.names();
    set_mode(0o555);
    // Root may write anywhere, unless the command is started without that right.
    let is_root = tempfile::tempfile_in(folder.path()).is_ok();
    let without_right = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"];
    let outputs = [
        "generate cab.txt -o old.csv",
        "generate cab.txt -o new.csv",
        "run door.st s.csv --record s.csv",
        "export door.st s.csv --cycle 10ms --format csv -o rig/new/s.csv",
        "batch . -o results",
    ]
    .map(|line| {
        let mut command = Command::new("env");
        command.args(without_right.iter().filter(|_| is_root)).arg(folder.command("").get_program());
        command.args(line.split(' ')).current_dir(folder.path()).output().unwrap()
    });
    set_mode(0o755);
    for output in outputs {
        let stderr = String::from_utf8_lossy(&output.stderr).to_lowercase();
        assert_eq!(output.status.code(), Some(2), "{stderr}");
        assert!(stderr.contains("error[cannot-write]") && stderr.contains("permission denied"), "{stderr}");
    }
    assert_eq!(
        (folder.read("old.csv").as_str(), folder.read("s.csv").as_str()),
        ("as it was", "Open\nTRUE\n")
    );
    assert_eq!(folder.names(), before);
}

#[test]
fn no_input_is_overwritten() {
    let folder = Folder::new().with("s.csv", "Mode\nPark\n");
    for (line, file) in [
        ("generate cab.txt -o ./cab.txt", "cab.txt"),
        ("model . --pou Door -o horn.xml", "horn.xml"),
        ("coverage cab.txt s.csv -o s.csv", "s.csv"),
        ("acts -Doutput=csv cab.txt cab.txt", "cab.txt"),
    ] {
        let before = folder.read(file);
        assert!(folder.run(line, 2).stderr.contains("it is one of this command's inputs"), "{line}");
        assert_eq!(folder.read(file), before);
    }
}

#[test]
fn the_deepest_nesting_fits_the_stack() {
    let body = format!("{}Open{}", "(NOT ".repeat(240), ")".repeat(240));
    let folder = Folder::new();
    let program = folder.read("door.st").replace("Open AND Speed < 3 AND Status.0", &body);
    let blockers = &folder.with("deep.st", program).json("inspect deep.st", 0)["pous"][0]["blockers"];
    assert!(
        blockers.as_array().unwrap().iter().all(|blocker| blocker["code"] == "not-runnable"),
        "{blockers}"
    );
}

#[test]
fn many_problems_of_one_kind_are_counted_but_json_has_them_all() {
    let folder = Folder::new().with("s.csv", format!("Door,Speed\n{}", "true,40\n".repeat(13)));
    let stderr = folder.run("coverage cab.txt s.csv", 1).stderr;
    assert_eq!(stderr.matches("warning[forbidden-row]").count(), 10);
    assert_eq!(stderr.matches("warning[missing-column]").count(), 1);
    assert!(stderr.contains("and 3 more of the kind `forbidden-row`"), "{stderr}");
    assert_eq!(folder.json("coverage cab.txt s.csv", 1)["diagnostics"].as_array().unwrap().len(), 14);
}
