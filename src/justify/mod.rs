//! Ids for findings, coverage gaps and mutants, and the reasons that a model gives for accepting them.
//!
//! Invariant: an id depends on the logic behind its element, and not on any `localId`, line, position or comment.

mod print;
mod unit;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::diagnostic::{Code, Diagnostic};
use crate::harness::Subject;
use crate::ir::{Element, Locator};
use crate::mutate::Mutant;
use crate::project::PouId;
use crate::syntax::LocalId;
use print::{Print, Prints, print};

/// The ids of coverage gaps and of mutants start with these. Those of findings start with their kind.
pub const GAP: &str = "gap";
pub const MUTANT: &str = "mutant";

/// Hands out ids, and notes which justifications have been used.
pub struct Ledger<'a> {
    subject: &'a Subject,
    /// `None` while a POU is being read, since it may call itself.
    prints: FxHashMap<PouId, Option<Prints>>,
    taken: FxHashMap<String, usize>,
    used: FxHashSet<usize>,
}

impl<'a> Ledger<'a> {
    pub fn new(subject: &'a Subject) -> Self {
        Self {
            subject,
            prints: FxHashMap::default(),
            taken: FxHashMap::default(),
            used: FxHashSet::default(),
        }
    }

    fn prints(&mut self, pou: PouId) -> Option<&mut Prints> {
        if !self.prints.contains_key(&pou) {
            self.prints.insert(pou, None);
            let subject = self.subject;
            let prints = Prints::new(&subject.project, pou, &mut |callee| self.whole(callee));
            self.prints.insert(pou, Some(prints));
        }
        self.prints.get_mut(&pou)?.as_mut()
    }

    fn whole(&mut self, pou: PouId) -> Print {
        self.prints(pou).map_or(0, |prints| prints.whole())
    }

    fn of_element(&mut self, element: &Element, key: &str) -> Print {
        let name = self.subject.project[element.pou].name.to_string().to_uppercase();
        let logic = self.prints(element.pou).map(|prints| {
            let found = match element.locator {
                Locator::Declaration if prints.declares(variable(key)) => {
                    Some(prints.of_variable(&variable(key).into()))
                }
                Locator::Declaration => None,
                Locator::LocalId(id) => prints.at(element.span, Some((id, &element.body))),
                Locator::Line(_) => prints.at(element.span, None),
            };
            found.unwrap_or_else(|| prints.whole())
        });
        print(format!("{name} {}", logic.unwrap_or(0)))
    }

    /// The id of something at these elements, or with none at the whole POU. `key` tells it from others there.
    pub fn shared_id(&mut self, kind: &str, elements: &[Element], key: &str) -> String {
        let mut logic = elements.iter().map(|element| self.of_element(element, key)).collect_vec();
        if logic.is_empty() {
            logic.push(self.whole(self.subject.pou));
        }
        spelt(kind, &format!("{} {}", logic.iter().join(" "), key.to_uppercase()))
    }

    /// The same, but things that are still alike are told apart by the order in which their ids are asked for.
    pub fn id(&mut self, kind: &str, elements: &[Element], key: &str) -> String {
        let alike = self.shared_id(kind, elements, key);
        match self.taken.entry(alike.clone()).and_modify(|rank| *rank += 1).or_default() {
            0 => alike,
            rank => spelt(kind, &format!("{alike} {rank}")),
        }
    }

    pub fn mutant_id(&mut self, Mutant { element, edit, .. }: &Mutant) -> String {
        let key = self.without_ids(&edit.description, element);
        self.id(MUTANT, std::slice::from_ref(element), &key)
    }

    /// A text about an element, with each `block 17` or `element 17` in it named by its logic instead.
    fn without_ids(&mut self, text: &str, element: &Element) -> String {
        let prints = self.prints(element.pou);
        let words = std::iter::once("").chain(text.split(' ')).tuple_windows().map(|(before, word)| {
            let id =
                word.trim_end_matches(',').parse().ok().filter(|_| matches!(before, "block" | "element"));
            let identity = id.and_then(|id| prints.as_ref()?.identity((LocalId(id), &element.body)));
            identity.map_or(word.to_owned(), |identity| identity.to_string())
        });
        words.collect_vec().join(" ")
    }

    /// The reason that the model gives for accepting it.
    pub fn reason(&mut self, id: &str) -> Option<String> {
        let stated = &self.subject.settings.requirements.justifications;
        let at = stated.iter().position(|it| it.id.value.eq_ignore_ascii_case(id))?;
        self.used.insert(at);
        Some(stated[at].reason.clone())
    }

    /// The justifications of gaps, of mutants, or with `None` of findings.
    fn stated(&self, wanted: Option<&str>) -> impl Iterator<Item = (usize, &'a crate::model::Justification)> {
        let kind = |id: &str| [GAP, MUTANT].into_iter().find(|kind| id.split('-').next() == Some(kind));
        let all = self.subject.settings.requirements.justifications.iter().enumerate();
        all.filter(move |(_, it)| kind(&it.id.value) == wanted)
    }

    pub fn has_any(&self, kind: &str) -> bool {
        self.stated(Some(kind)).next().is_some()
    }

    /// A warning for each of those justifications that has not been used.
    pub fn lapsed(&self, kind: Option<&str>) -> Vec<Diagnostic> {
        let noun = match kind {
            Some(GAP) => "coverage gap",
            Some(_) => "surviving mutant",
            None => "finding",
        };
        let unused = self.stated(kind).filter(|(at, _)| !self.used.contains(at));
        let warn = |(_, it): (_, &crate::model::Justification)| {
            let message = format!("the justification `{}` has lapsed: no {noun} has this id", it.id.value);
            let help = "its logic has changed, or it is no longer needed; remove it, or review the reason and give it the new id";
            it.id.site.mark(Diagnostic::warning(Code::LapsedJustification, message).help(help))
        };
        unused.map(warn).collect()
    }
}

fn spelt(kind: &str, text: &str) -> String {
    format!("{kind}-{:010x}", print(text) >> 88)
}

/// The first name of a path.
fn variable(path: &str) -> &str {
    if path.starts_with('%') { path } else { path.split(['.', '[']).next().unwrap_or(path) }
}
