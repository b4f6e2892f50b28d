//! Holds the imports to the table in `docs/architecture.md`.

use std::fs;
use std::path::Path;

use itertools::Itertools;
use walkdir::WalkDir;

/// The path below `src` and the code of each file, without comments and tests.
fn sources() -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let files = WalkDir::new(&root).into_iter().map(|entry| entry.unwrap().into_path());
    let names = files.map(|path| path.strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/"));
    let is_source = |name: &String| {
        name.ends_with(".rs")
            && !["lib.rs", "main.rs"].contains(&name.as_str())
            && !["tests", "conformance"].iter().any(|word| name.contains(word))
    };
    let code = |name: &str| {
        let text = fs::read_to_string(root.join(name)).unwrap().replace("\r\n", "\n");
        let text = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let text = text.split("#[cfg(test)]\nimpl").next().unwrap();
        text.lines().filter(|line| !line.trim_start().starts_with("//")).join("\n")
    };
    names.filter(is_source).map(|name| (name.clone(), code(&name))).collect()
}

fn first_word(text: &str) -> &str {
    text.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap()
}

fn imports(code: &str) -> Vec<&str> {
    let modules = |path| match str::strip_prefix(path, '{') {
        Some(list) => list.split(';').next().unwrap().split(',').map(first_word).collect(),
        None => vec![first_word(path)],
    };
    code.split("crate::").skip(1).flat_map(modules).filter(|name| !name.is_empty()).collect()
}

#[test]
fn a_module_uses_only_those_before_it() {
    let rows = include_str!("../../docs/architecture.md").lines().filter(|line| line.starts_with("| `"));
    let order =
        rows.flat_map(|row| row.split('|').nth(1).unwrap().split('`').skip(1).step_by(2)).collect_vec();
    let rank = |name: &str| {
        order.iter().position(|it| *it == name).unwrap_or_else(|| panic!("{name} is not listed"))
    };
    for (file, code) in sources() {
        for used in imports(&code) {
            assert!(rank(used) <= rank(first_word(&file)), "{file} uses {used}");
        }
    }
}

#[test]
fn only_smt_names_z3_and_only_cli_prints_or_exits() {
    let owners = [
        ("z3::", "smt"),
        ("println!", "cli"),
        ("io::stdout", "cli"),
        ("io::stderr", "cli"),
        ("process::exit", "cli"),
    ];
    for ((file, code), (word, owner)) in sources().into_iter().cartesian_product(owners) {
        assert!(!code.contains(word) || first_word(&file) == owner, "{file} has {word}");
    }
}
