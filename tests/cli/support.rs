//! The one place that knows how to call the binary, and a count of tuples that shares no code with it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::process::Command;

use itertools::Itertools;
use serde_json::Value;

pub struct Folder(tempfile::TempDir);

pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

/// The cells of a row, by heading.
pub type Row = BTreeMap<String, String>;

impl Folder {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        for fixture in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/fixtures")).unwrap() {
            let fixture = fixture.unwrap();
            fs::copy(fixture.path(), folder.path().join(fixture.file_name())).unwrap();
        }
        Self(folder)
    }

    pub fn with(self, name: &str, text: impl AsRef<[u8]>) -> Self {
        fs::write(self.0.path().join(name), text).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    pub fn path(&self) -> &std::path::Path {
        self.0.path()
    }

    pub fn names(&self) -> BTreeSet<std::ffi::OsString> {
        fs::read_dir(self.path()).unwrap().map(|entry| entry.unwrap().file_name()).collect()
    }

    /// `line` is split at spaces.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(assert_cmd::cargo::cargo_bin!("plctest"));
        command.args(line.split_whitespace()).current_dir(self.0.path());
        command
    }

    #[track_caller]
    pub fn run(&self, line: &str, expected_code: i32) -> Run {
        let output = self.command(line).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let run = Run {
            code: output.status.code().unwrap(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        };
        assert_eq!(run.code, expected_code, "plctest {line}\n{}", run.stderr);
        run
    }

    /// Runs with `--json`, and checks the document against its schema.
    #[track_caller]
    pub fn json(&self, line: &str, expected_code: i32) -> Value {
        let document: Value =
            serde_json::from_str(&self.run(&format!("--json {line}"), expected_code).stdout).unwrap();
        crate::schema::check(line.split(' ').next().unwrap(), &document);
        assert_eq!(document["exit_code"], expected_code);
        document
    }

    /// The suite that a successful command prints.
    #[track_caller]
    pub fn suite(&self, line: &str) -> Vec<Row> {
        rows(&self.run(line, 0).stdout)
    }
}

impl Run {
    pub fn shown(&self) -> String {
        format!("{}{}", self.stdout, self.stderr)
    }
}

pub fn rows(text: &str) -> Vec<Row> {
    csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
}

/// How many different tuples the rows hold in any `strength` of these columns.
pub fn tuples(rows: &[Row], columns: &[&str], strength: usize) -> usize {
    let in_set = |set: Vec<&&str>| {
        let tuple = |row: &Row| set.iter().map(|&&column| row[column].clone()).collect_vec();
        rows.iter().map(tuple).collect::<BTreeSet<_>>().len()
    };
    columns.iter().combinations(strength).map(in_set).sum()
}

/// An ACTS model of equal parameters.
pub fn uniform(parameters: usize, values: usize) -> String {
    let lines = (0..parameters).map(|index| format!("p{index} (int): {}\n", (0..values).join(", ")));
    format!("[System]\nName: uniform\n\n[Parameter]\n{}", lines.format(""))
}
