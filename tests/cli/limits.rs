//! Each limit of `docs/limits.md` is refused by name, under a cap on memory and processor time.
#![cfg(unix)]

use std::process::Command;

use itertools::Itertools;

use crate::support::Folder;

#[track_caller]
fn refused(folder: &Folder, line: &str, limit: &str) {
    let script = format!("ulimit -v 2000000; ulimit -t 60; exec \"$0\" {line}");
    let mut shell = Command::new("sh");
    shell.args(["-c", &script]).arg(folder.command("").get_program()).current_dir(folder.path());
    let output = shell.output().unwrap();
    let stderr = String::from_utf8_lossy(&output.stderr);
    let is_named = stderr.lines().any(|line| line.contains("[limit-exceeded]") && line.contains(limit));
    assert!(output.status.code() == Some(2) && is_named, "{line}: {:?}\n{stderr}", output.status);
}

#[track_caller]
fn program_is_refused(before: &str, locals: &str, body: &str, limit: &str) {
    let program = format!(
        "{before} PROGRAM Main VAR_INPUT a : BOOL; END_VAR VAR_OUTPUT q : BOOL; END_VAR
         VAR {locals} END_VAR {body} END_PROGRAM"
    );
    let folder = Folder::new().with("p.st", program).with("s.csv", "a,expect:q\nTRUE,TRUE\n");
    refused(&folder, "run p.st s.csv --pou Main", limit);
}

#[test]
fn a_file_that_is_too_large() {
    let folder = Folder::new();
    std::fs::File::create(folder.path().join("big.xml")).unwrap().set_len((1 << 30) + 1).unwrap();
    refused(&folder, "inspect big.xml", "1 GiB");
}

#[test]
fn xml_that_is_too_deep_or_too_wide() {
    let attributes = (0..257).map(|it| format!("a{it}=''")).join(" ");
    let folder =
        Folder::new().with("deep.xml", "<a>".repeat(100_000)).with("wide.xml", format!("<a {attributes}/>"));
    refused(&folder, "inspect deep.xml", "200");
    refused(&folder, "inspect wide.xml", "256");
}

#[test]
fn logic_that_is_too_deep() {
    program_is_refused("", "", &format!("q := {}a;", "(".repeat(100_000)), "500");
    program_is_refused("", "", &format!("q := a{};", " AND a".repeat(501)), "500");
    program_is_refused("", "", &"IF a THEN ".repeat(10_000), "500");
    let call = |it| format!("FUNCTION f{it} : BOOL f{it} := f{}(); END_FUNCTION", it + 1);
    let functions = (0..2_000).map(call).join("\n") + " FUNCTION f2000 : BOOL f2000 := TRUE; END_FUNCTION";
    program_is_refused(&functions, "", "q := f0();", "2000");
}

#[test]
fn data_that_is_too_deep_or_too_large() {
    let structure = |it| format!("s{it} : STRUCT x : s{}; END_STRUCT;", it + 1);
    let types = format!("TYPE {} s64 : INT; END_TYPE", (0..64).map(structure).join("\n"));
    program_is_refused(&types, "x : s0;", &format!("q := x{} = 0;", ".x".repeat(64)), "64");
    program_is_refused("", "x : ARRAY[1..2000000000, 1..2000000000] OF BOOL;", "q := x[1, 1];", "2000000");
}

#[test]
fn a_model_that_is_too_large() {
    let folder = Folder::new()
        .with("values.txt", format!("[Parameter]\np (int): {}\n", (0..65_536).join(",")))
        .with(
            "deep.txt",
            format!("[Parameter]\np (boolean): true, false\n[Constraint]\n{}p", "(".repeat(100_000)),
        )
        .with(
            "digits.toml",
            format!("constraints = ['p{} > 0']\nparameters.p.values = [1, 9999]", " * p".repeat(10)),
        );
    refused(&folder, "generate values.txt", "65535");
    refused(&folder, "generate deep.txt", "500");
    refused(&folder, "generate digits.toml", "37 digits");
}

#[test]
fn a_suite_that_is_too_wide_or_too_long() {
    let folder = Folder::new()
        .with("wide.csv", (0..=100_000).map(|it| format!("note:{it}")).join(","))
        .with("long.csv", format!("hold-scans,expect:Lamp\n{},FALSE\n", 293u64 * 366 * 86_400));
    refused(&folder, "run door.st wide.csv", "100000");
    refused(&folder, "run door.st long.csv --cycle 1s", "292 years");
}
