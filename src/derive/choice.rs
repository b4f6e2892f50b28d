//! Applies the user's changes to the lists of inputs and outputs. A path that names nothing is an error.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::flatten::key;
use crate::diagnostic::{Code, Diagnostic};
use crate::interface::{Interface, Signal};
use crate::model::{Placed, Program, Site};
use crate::project::{PouId, Project, Type};

/// The most elements that an output is split into, to take one of them out.
const MAX_SPLIT: u64 = 10_000;

const MEMBERS_SHOWN: usize = 30;

/// A set of paths, each of which stands for all its parts too.
pub struct Paths(FxHashSet<String>);

impl Paths {
    pub fn of<'a>(signals: impl IntoIterator<Item = &'a Signal>) -> Self {
        Self(signals.into_iter().map(|signal| key(&signal.path)).collect())
    }

    /// The paths that have one of the signals as a part.
    fn around<'a>(signals: impl IntoIterator<Item = &'a Signal>) -> FxHashSet<String> {
        signals.into_iter().flat_map(|signal| holders(&signal.path).map(key)).collect()
    }

    fn has(&self, path: &str) -> bool {
        self.0.contains(&key(path))
    }

    pub fn hold(&self, path: &str) -> bool {
        holders(path).chain([path]).any(|outer| self.has(outer))
    }
}

/// `a` and `a.b` for `a.b[1]`. The dots of an address part nothing.
fn holders(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices(['.', '[']).map(|(end, _)| &path[..end]).filter(|_| !path.starts_with('%'))
}

pub struct Choice {
    /// Inputs beyond those of the interface.
    pub added: Vec<Signal>,
    /// The keys of the inputs, and parts of inputs, that are taken out.
    pub removed: FxHashSet<String>,
    pub outputs: Vec<Signal>,
    pub notices: Vec<Diagnostic>,
}

impl Choice {
    pub fn new(
        project: &Project,
        pou: PouId,
        interface: &Interface,
        stated: &Program,
    ) -> Result<Self, Vec<Diagnostic>> {
        let mut finder = Finder { project, pou, interface, errors: Vec::new(), notices: Vec::new() };
        let (added, removed) =
            finder.changes(&interface.inputs, &stated.add_inputs, &stated.remove_inputs, "input");
        let (added_outputs, removed_outputs) =
            finder.changes(&interface.outputs, &stated.add_outputs, &stated.remove_outputs, "output");
        finder.all(stated.tolerances.iter().map(|(path, _)| path));

        let outputs = finder.outputs(added_outputs, &removed_outputs);

        // An input that is a part of what is removed, such as the `%I` of an instance, goes with it.
        let gone = Paths::of(&removed);
        let within = interface.inputs.iter().filter(|input| gone.hold(&input.path));
        let removed = removed.iter().chain(within).map(|input| key(&input.path)).collect();
        if finder.errors.is_empty() {
            Ok(Self { added, removed, outputs, notices: finder.notices })
        } else {
            Err(finder.errors)
        }
    }
}

struct Finder<'a> {
    project: &'a Project,
    pou: PouId,
    interface: &'a Interface,
    errors: Vec<Diagnostic>,
    notices: Vec<Diagnostic>,
}

impl Finder<'_> {
    /// What is added to a list, and what is removed from it.
    fn changes(
        &mut self,
        list: &[Signal],
        add: &[Placed<String>],
        remove: &[Placed<String>],
        role: &str,
    ) -> (Vec<Signal>, Vec<Signal>) {
        let (added, removed) = (self.all(add), self.all(remove));
        let both = || list.iter().chain(added.iter().map(|(signal, _)| signal));
        let (listed, around) = (Paths::of(both()), Paths::around(both()));
        let named = Paths::of(added.iter().map(|(signal, _)| signal));
        for (Signal { path, .. }, site) in &removed {
            if named.has(path) {
                let message = format!("`{path}` is both added to and removed from the {role}s");
                let error =
                    Diagnostic::error(Code::BadModel, message).help("take it off one of the two lists");
                self.errors.push(site.mark(error));
            } else if !listed.hold(path) && !around.contains(&key(path)) {
                let message = format!("`{path}` is not an {role}, so it cannot be removed");
                self.notices.push(site.mark(Diagnostic::warning(Code::IgnoredOption, message)));
            }
        }
        for (Signal { path, declared, .. }, site) in &added {
            if let Type::Instance(_) = declared.ty {
                let message =
                    format!("`{path}` is an instance of a function block, so it cannot be an {role}");
                let help = format!("name its variables one by one, as `{path}.NAME`");
                self.errors.push(site.mark(Diagnostic::error(Code::BadModel, message).help(help)));
            }
        }
        let signals = |found: Vec<(Signal, Site)>| found.into_iter().map(|(signal, _)| signal).collect();
        (signals(added), signals(removed))
    }

    fn all<'p>(&mut self, paths: impl IntoIterator<Item = &'p Placed<String>>) -> Vec<(Signal, Site)> {
        let mut found = Vec::new();
        for path in paths {
            match self.interface.find(self.project, &path.value) {
                Some(signal) => found.push((signal, path.site)),
                None => self.errors.push(path.site.mark(self.unknown(&path.value))),
            }
        }
        found.into_iter().unique_by(|(signal, _)| key(&signal.path)).collect()
    }

    fn unknown(&self, path: &str) -> Diagnostic {
        let (pou, interface) = (&self.project[self.pou], self.interface);
        let error =
            Diagnostic::error(Code::UnknownName, format!("`{path}` is not a variable of `{}`", pou.name));
        if pou.variable(&path.into()).is_some_and(|variable| variable.constant) {
            return error.help("it is a constant, which a test can neither set nor check");
        }
        let globals = self.project.globals().map(|id| &self.project[id]);
        let members =
            globals.filter(|it| it.list.as_ref().is_some_and(|list| list.is(path)) && !it.variable.constant);
        let mut members = members.map(|it| format!("\"{path}.{}\"", it.variable.name));
        let shown = members.by_ref().take(MEMBERS_SHOWN).join(", ");
        if !shown.is_empty() {
            let more = if members.next().is_some() { ", and more" } else { "" };
            return error.help(format!("it is a list of globals, so name its members: {shown}{more}"));
        }
        let error =
            error.help("name a whole variable, field or element; if the export lacks it, use `[declare]`");
        if interface.undriven.iter().any(|undriven| key(&undriven.path) == key(path)) {
            return error;
        }
        let signals = interface.inputs.iter().chain(&interface.outputs).map(|signal| signal.path.as_str());
        error.suggest(path, signals.chain(pou.variables.iter().map(|variable| variable.name.name.as_str())))
    }

    /// An output of which a part is removed gives way to its other parts.
    fn outputs(&mut self, added: Vec<Signal>, removed: &[Signal]) -> Vec<Signal> {
        let (gone, split) = (Paths::of(removed), Paths::around(removed));
        let kept = self.interface.outputs.iter().filter(|output| !gone.hold(&output.path));
        let mut pending = kept.cloned().chain(added).rev().collect_vec();
        let mut outputs = Vec::new();
        while let Some(output) = pending.pop() {
            if split.contains(&key(&output.path)) {
                let parts = self.parts(&output).into_iter().rev();
                pending.extend(parts.filter(|part| !gone.has(&part.path)));
            } else {
                outputs.push(output);
            }
        }
        let all = Paths::of(&outputs);
        outputs.retain(|output| !holders(&output.path).any(|outer| all.has(outer)));
        outputs.into_iter().unique_by(|output| key(&output.path)).collect()
    }

    /// The fields or elements of a signal.
    fn parts(&mut self, whole: &Signal) -> Vec<Signal> {
        let paths = match &whole.declared.ty {
            Type::Struct(structure) => {
                structure.fields.iter().map(|field| format!("{}.{}", whole.path, field.name)).collect()
            }
            Type::Array(array) if array.element_count() <= MAX_SPLIT => (0..array.element_count())
                .map(|position| format!("{}[{}]", whole.path, array.indices(position).iter().join(",")))
                .collect(),
            _ => {
                let message = format!("`{}` is too large for a part of it to be removed", whole.path);
                let help = "remove all of it, and name the parts that you want under `add-outputs`";
                self.errors
                    .push(Diagnostic::error(Code::LimitExceeded, message).at(whole.name.span).help(help));
                Vec::new()
            }
        };
        paths.iter().filter_map(|path| self.interface.find(self.project, path)).collect()
    }
}
