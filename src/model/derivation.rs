//! What a model was derived from, as digests, so that a stale one can be told from an edited one.

use itertools::Itertools;
use sha2::{Digest, Sha256};

use super::{Domain, Model, Parameter, Site};
use crate::diagnostic::{Code, Diagnostic};

/// Stands for the task's cycle among the inputs. No variable has this name.
pub const PROGRAM: &str = "[program]";

const NAMES_SHOWN: usize = 6;

/// It is no part of what a model says, so all are equal.
#[derive(Clone, Debug, Default)]
pub struct Derivation {
    /// From the file, by input: the digest of its declaration, then one for each line that was written for it.
    pub recorded: Vec<(String, Vec<String>)>,
    pub site: Site,
    /// From the program as it is now: the digest of each input's declaration.
    pub current: Vec<(String, String)>,
}

impl PartialEq for Derivation {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

pub fn digest(text: &str) -> String {
    Sha256::digest(text)[..3].iter().map(|byte| format!("{byte:02x}")).collect()
}

fn word_of(parameter: &Parameter) -> &str {
    parameter.bit.as_ref().map_or(&parameter.name, |bit| &bit.word)
}

impl Derivation {
    /// Of a model that nobody has edited, and to which the logic has added nothing yet.
    pub fn of(derived: &Model) -> Self {
        let spelt = |it: &Parameter| {
            let values = match &it.domain {
                Domain::Unstated => String::new(),
                Domain::Listed(entries) => entries.iter().map(|entry| &entry.text).join(","),
                Domain::Range(ends) => ends.iter().map(|entry| &entry.text).join(".."),
            };
            format!("{} {values} {}", it.ty, it.base.iter().map(|entry| &entry.text).join(","))
        };
        let inputs = derived.parameters.chunk_by(|one, next| word_of(one) == word_of(next));
        let inputs =
            inputs.map(|parts| (word_of(&parts[0]).to_owned(), digest(&parts.iter().map(spelt).join(";"))));
        let cycle = digest(&derived.program.cycle.as_ref().map_or(0, |cycle| cycle.value).to_string());
        Self { current: [(PROGRAM.to_owned(), cycle)].into_iter().chain(inputs).collect(), ..Self::default() }
    }

    pub fn digests(&self, name: &str) -> Option<&[String]> {
        self.recorded.iter().find(|entry| entry.0.eq_ignore_ascii_case(name)).map(|entry| &entry.1[..])
    }

    /// If the program has changed since `edited` was written. `is_own` tells its own inputs from those that the
    /// model adds.
    pub fn staleness(&self, edited: &Model, is_own: impl Fn(&str) -> bool) -> Option<Diagnostic> {
        let record = Some(&edited.derivation).filter(|it| !it.recorded.is_empty())?;
        let is_stated =
            |name: &str| edited.parameters.iter().any(|it| word_of(it).eq_ignore_ascii_case(name));
        let changes = self.current.iter().filter_map(|(name, now)| match record.digests(name) {
            None => (is_own(name) && !is_stated(name)).then(|| format!("`{name}` is new")),
            Some(digests) if digests.first() == Some(now) => None,
            Some(_) if name == PROGRAM => {
                edited.program.cycle.as_ref().map(|_| "the task's cycle has changed".to_owned())
            }
            Some(_) => is_stated(name).then(|| format!("`{name}` has changed")),
        });
        let is_left_out =
            |name: &str| edited.program.remove_inputs.iter().any(|it| super::rig::is_within(name, &it.value));
        let is_gone = |name: &&String| {
            is_stated(name)
                && !is_left_out(name)
                && self.current.iter().all(|it| !it.0.eq_ignore_ascii_case(name))
        };
        let gone = record
            .recorded
            .iter()
            .map(|entry| &entry.0)
            .filter(is_gone)
            .map(|name| format!("`{name}` is gone"));
        let changes = changes.chain(gone).collect_vec();
        let more = if changes.len() > NAMES_SHOWN { ", and more" } else { "" };
        let message = format!(
            "this model is older than the program: {}{more}",
            changes.iter().take(NAMES_SHOWN).join(", ")
        );
        let warning = Diagnostic::warning(Code::StaleModel, message)
            .help("`plctest model PROGRAM --update MODEL` refreshes it and keeps your edits; it takes `--rename OLD=NEW`");
        (!changes.is_empty()).then(|| record.site.mark(warning))
    }
}
