//! Names for tests that are safe as files, worksheets and ST identifiers.
//!
//! Invariant: no two differ only in letter case, and they depend on nothing but the ids and their order.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::Setup;

/// Of the part that comes from a POU or a test.
const LONGEST: usize = 60;

/// Where an exported VCD file has its expected values. No log is read from there.
pub const EXPECTED_SCOPE: &str = "expected";

/// Letters and digits, joined by single underscores.
pub fn identifier(text: &str, longest: usize) -> String {
    let mut name = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).join("_");
    name.truncate(longest);
    Some(name.trim_end_matches('_')).filter(|name| !name.is_empty()).unwrap_or("test").to_owned()
}

/// A number is added to a name that is taken.
pub fn distinct(names: impl Iterator<Item = String>) -> Vec<String> {
    let mut taken = FxHashSet::default();
    let free = |(index, name): (usize, String)| {
        let numbered = (index + 1..).map(|number| format!("{name}_{number}"));
        std::iter::once(name.clone()).chain(numbered).find(|it| taken.insert(it.to_ascii_lowercase()))
    };
    names.enumerate().filter_map(free).collect()
}

impl Setup<'_> {
    pub fn pou_name(&self) -> String {
        identifier(self.subject.project[self.subject.pou].name.name.as_str(), LONGEST)
    }

    /// For each test, the name of its file without the extension, such as `Door_release`.
    pub(super) fn stems(&self) -> Vec<String> {
        let (pou, tests) = (self.pou_name(), self.job.binding.tests.iter());
        distinct(tests.map(|test| format!("{pou}_{}", identifier(&test.id, LONGEST))))
    }
}

/// White space ends a name, a viewer takes brackets for bits, and a `$` starts a command.
pub fn vcd_word(text: &str) -> String {
    let plain = text.replace(|c: char| !c.is_ascii_graphic() || matches!(c, '\\' | '$'), "_");
    plain.replace('[', "(").replace(']', ")")
}
