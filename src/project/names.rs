//! One kind of name across a project, and the rule by which a use finds its declaration.

use rustc_hash::FxHashMap;

use super::Origin;
use crate::diagnostic::{Code, Diagnostic};
use crate::syntax::{Ident, Name};

/// Keyed by the last part of each name, since `Library.Type` and `Type` can stand for each other.
#[derive(Clone, Debug)]
pub struct Names<T>(FxHashMap<Name, Vec<Entry<T>>>);

#[derive(Clone, Debug)]
struct Entry<T> {
    name: Ident,
    origin: Origin,
    item: T,
}

impl<T> Default for Names<T> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

pub fn unqualified(name: &Name) -> Name {
    name.as_str().rsplit_once('.').map_or_else(|| name.clone(), |(_, last)| last.into())
}

impl<T: Copy> Names<T> {
    pub fn add(&mut self, name: &Ident, origin: Origin, item: T) {
        self.0.entry(unqualified(&name.name)).or_default().push(Entry { name: name.clone(), origin, item });
    }

    pub fn contains(&self, name: &Name) -> bool {
        self.0.contains_key(name)
    }

    pub fn find(&self, name: &Ident, accept: impl Fn(T) -> bool) -> Result<Option<T>, Diagnostic> {
        let rank = |entry: &&Entry<T>| {
            let own_file = entry.name.span.file == name.span.file;
            (!own_file, entry.origin != Origin::Standard, entry.name.name != name.name)
        };
        let entries = self.0.get(&unqualified(&name.name)).into_iter().flatten();
        let best = itertools::Itertools::min_set_by_key(entries.filter(|entry| accept(entry.item)), rank);
        if let [] | [_] = best.as_slice() {
            return Ok(best.first().map(|entry| entry.item));
        }
        let error =
            Diagnostic::error(Code::AmbiguousName, format!("`{name}` is declared {} times", best.len()))
                .at(name.span)
                .help("qualify the name, or leave out the files that declare it again");
        Err(best.iter().take(3).fold(error, |error, entry| error.secondary(entry.name.span, "declared here")))
    }
}
