//! The last line of a written model, by which an untouched one can be told from one with a person's work in it.

use super::derivation::digest;
use super::{Model, file};
use crate::diagnostic::SourceFile;

const MARK: &str = "# `plctest model -o` replaces this file only while it is as written: ";

pub fn sealed(text: &str) -> String {
    format!("{text}{MARK}{}\n", digest(text))
}

/// Its lines end as plctest writes them.
pub fn unsealed(text: &str) -> String {
    text.lines().filter(|line| !line.starts_with(MARK)).flat_map(|line| [line, "\n"]).collect()
}

pub fn is_intact(text: &str) -> bool {
    text.lines().eq(sealed(&unsealed(text)).lines())
}

/// Whether it is a model in TOML that is not as plctest wrote it. It need not parse.
pub fn is_edited(file: &SourceFile) -> bool {
    let is_ours = |line: &str| {
        ["[parameters.", "[parameters]", "[program]", MARK].iter().any(|it| line.trim_start().starts_with(it))
    };
    // To parse a long suite as TOML would take longer than to generate it.
    let first = file.text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with('#'));
    let states_something = || {
        first.is_some_and(|line| line.starts_with('[') || line.contains('='))
            && toml_edit::Document::parse(file.text.as_str()).is_ok()
            && file::read(file).is_ok_and(|model| model != Model::default())
    };
    (file.text.lines().any(is_ours) || states_something()) && !is_intact(&file.text)
}
