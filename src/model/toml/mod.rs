//! Our own model format: TOML, with ST for types, values and constraints.
//!
//! Invariants: an unknown key is an error, never passed over. What is written reads back as the same
//! input space; comments and the sources of values are written for people only.

mod condition;
mod document;
mod parameter;
mod read;
mod relation;
mod requirement;
mod rig;
#[cfg(test)]
mod tests;
mod types;
mod write;

pub use condition::spell;
pub use read::{parse_toml, read};
pub use write::to_toml;

/// The version of the format. A file that states none is of version 1.
const FORMAT: i64 = 1;

/// Whether the first line that says anything is `key = ...` or the heading of a table.
pub fn is_toml(text: &str) -> bool {
    let mut lines = text.lines().map(str::trim);
    let Some(first) = lines.find(|line| !line.is_empty() && !line.starts_with('#')) else { return false };
    let is_key = |key: &str| key.chars().all(|c| c.is_ascii_alphanumeric() || "-_.\"".contains(c));
    first.starts_with('[') || first.split_once('=').is_some_and(|(key, _)| is_key(key.trim_end()))
}

pub fn is_well_formed(text: &str) -> bool {
    toml_edit::Document::parse(text).is_ok()
}
