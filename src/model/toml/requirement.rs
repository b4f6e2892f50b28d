//! The tables `assumptions`, `properties` and `justifications`.

use super::condition;
use super::document::{At, Document, Table, entries};
use super::read::Reader;
use crate::diagnostic::{Code, Diagnostic};
use crate::model::{Justification, Placed, Requirement, Requirements};
use crate::syntax::Expr;

const HELP: &str =
    "write an ST expression, such as `Traction => DoorsLocked` or `WITHIN(Brake, T#200ms, Emergency)`";

/// ST, in which each implication has become a call of [`crate::compile::IMPLICATION`].
pub fn expression(reader: &Reader<'_>, text: &At<String>) -> Result<Expr, Diagnostic> {
    condition::parse_st(text, &condition::origins(reader.file, text.range(), text)).map_err(|error| {
        let own_help = error.help.clone().filter(|help| !help.contains("constraint"));
        let reworded = Diagnostic::error(Code::BadRequirement, error.message.clone());
        reworded.help(own_help.as_deref().unwrap_or(HELP)).at(error.span().unwrap_or(reader.span(text)))
    })
}

pub fn read(reader: &mut Reader<'_>, document: &Document) -> Requirements {
    let mut claims = |table: &Option<Table<At<String>>>| {
        let requirement = |(name, text): (&At<String>, &At<String>)| {
            let claim = reader.keep(expression(reader, text))?;
            Some(Requirement {
                name: Placed::new(name.as_str(), reader.span(name)),
                text: text.to_string(),
                claim,
            })
        };
        entries(table).filter_map(requirement).collect()
    };
    let (assumptions, properties) = (claims(&document.assumptions), claims(&document.properties));
    let justification = |(id, reason): (&At<String>, &At<String>)| {
        if reason.trim().is_empty() {
            reader.refuse(reason, format!("`{}` has no reason", **id), "say why it is accepted");
        }
        Justification { id: Placed::new(id.as_str(), reader.span(id)), reason: reason.to_string() }
    };
    let justifications = entries(&document.justifications).map(justification).collect();
    Requirements { assumptions, properties, justifications }
}

impl Requirements {
    /// The name of each table, with its keys and texts.
    pub(super) fn tables(&self) -> [(&'static str, Vec<[&str; 2]>); 3] {
        fn pairs(claims: &[Requirement]) -> Vec<[&str; 2]> {
            claims.iter().map(|it| [it.name.value.as_str(), &it.text]).collect()
        }
        let reasons = self.justifications.iter().map(|it| [it.id.value.as_str(), &it.reason]).collect();
        [
            ("assumptions", pairs(&self.assumptions)),
            ("properties", pairs(&self.properties)),
            ("justifications", reasons),
        ]
    }
}
