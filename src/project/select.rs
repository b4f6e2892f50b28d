//! Which POU the user means, and the task that runs it.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::names::unqualified;
use super::{Origin, PouId, Project};
use crate::diagnostic::{Code, Diagnostic, nearest};
use crate::syntax::{ElementKind, ExprKind, Ident, InstructionKind, Name, Node, PouKind, TypeKind};

const NAMES_LISTED: usize = 30;

impl Project {
    /// The POU called `wanted`, which may be `FILE:NAME`. Without a name, the only one that no other uses.
    pub fn select(&self, wanted: Option<&str>) -> Result<PouId, Diagnostic> {
        let Some(wanted) = wanted else { return self.only_root() };
        let (file, name) = wanted.rsplit_once(':').unwrap_or(("", wanted));
        let rank = |&id: &PouId| (self.origin(id) == Origin::Library, !self[id].name.name.is(name));
        let matches = (0..self.pous.len() as u32)
            .map(PouId)
            .filter(|&id| self.origin(id) != Origin::Standard)
            .filter(|&id| self[id].name.name.is(name) || unqualified(&self[id].name.name).is(name))
            .filter(|&id| std::path::Path::new(self.path_of(id)).ends_with(file))
            .min_set_by_key(rank);
        match matches.as_slice() {
            &[only] => Ok(only),
            [] => {
                let help = match nearest(name, self.pous().map(|id| self[id].name.name.as_str())) {
                    Some(near) if file.is_empty() => format!("did you mean `{near}`?"),
                    _ => self.choices(&self.pous().collect_vec()),
                };
                let message = format!("there is no POU `{wanted}` in {}", self.program_files());
                Err(Diagnostic::error(Code::UnknownPou, message).help(help))
            }
            several => {
                let error =
                    Diagnostic::error(Code::AmbiguousName, format!("several POUs are called `{name}`"));
                let shown = several.iter().take(3);
                let error = shown.fold(error, |error, &id| error.secondary(self[id].name.span, ""));
                Err(error.help(self.choices(several)))
            }
        }
    }

    fn only_root(&self) -> Result<PouId, Diagnostic> {
        let all = self.pous().filter(|&id| self[id].kind != PouKind::Interface).collect_vec();
        let used: FxHashSet<PouId> = all.iter().flat_map(|&id| self.uses(id)).collect();
        if let Ok(root) = all.iter().filter(|id| !used.contains(id)).exactly_one() {
            return Ok(*root);
        }
        Err(if all.is_empty() {
            Diagnostic::error(Code::UnknownPou, format!("there is no POU in {}", self.program_files()))
                .help("export the programs too, not only types and globals")
        } else {
            let message = format!("there are {} POUs in {}", all.len(), self.program_files());
            Diagnostic::error(Code::AmbiguousName, message).help(self.choices(&all))
        })
    }

    fn path_of(&self, pou: PouId) -> &str {
        self.paths.get(&self[pou].name.span.file).map_or("", String::as_str)
    }

    fn program_files(&self) -> String {
        let paths = self.pous().map(|id| self.path_of(id)).dedup();
        paths.exactly_one().map_or_else(|_| "this project".to_owned(), |path| format!("`{path}`"))
    }

    fn choices(&self, pous: &[PouId]) -> String {
        let name_of = |id: PouId| &self[id].name.name;
        let spelt = |&id: &PouId| match pous.iter().filter(|&&other| name_of(other) == name_of(id)).count() {
            1 => name_of(id).to_string(),
            _ => format!("{}:{}", self.path_of(id), name_of(id)),
        };
        let more = if pous.len() > NAMES_LISTED { ", ... (`plctest inspect` lists all)" } else { "" };
        format!("choose one with --pou: {}{more}", pous.iter().take(NAMES_LISTED).map(spelt).join(", "))
    }

    /// The other POUs that this one calls or has instances of.
    fn uses(&self, pou: PouId) -> Vec<PouId> {
        let mut names: Vec<Ident> = self[pou].extends.iter().cloned().collect();
        for variable in &self[pou].variables {
            let mut ty = &variable.ty;
            while let TypeKind::Array { element, .. } = &ty.kind {
                ty = element;
            }
            if let TypeKind::Named(name) = &ty.kind {
                names.push(Ident::new(name.clone(), ty.span));
            }
        }
        self[pou].walk(&mut |node| match node {
            Node::Call(call) => {
                if let ExprKind::Name(name) = &call.callee.kind {
                    names.push(Ident::new(name.clone(), call.callee.span));
                }
            }
            Node::Element(element) => {
                if let ElementKind::Block(block) = &element.kind {
                    names.push(block.type_name.clone());
                }
            }
            Node::Instruction(instruction) => {
                if let InstructionKind::Function { name, .. } = &instruction.kind {
                    names.push(name.clone());
                }
            }
            _ => {}
        });
        names.iter().filter_map(|name| self.find_pou(name).ok()?).filter(|&id| id != pou).unique().collect()
    }

    /// The interval, in nanoseconds, of the tasks that run a POU directly or through others, if they agree.
    /// Where no task reaches it, that of all tasks, if they agree.
    pub fn task_interval(&self, pou: PouId) -> Option<i64> {
        let intervals = || self.tasks.iter().map(|task| task.interval);
        if let Ok(only) = intervals().dedup().exactly_one() {
            return only;
        }
        let reaching = self.tasks.iter().filter(|task| self.reaches(&task.pous, pou));
        reaching.map(|task| task.interval).dedup().exactly_one().ok()?
    }

    fn reaches(&self, roots: &[Name], goal: PouId) -> bool {
        let seen_from_goal = |name: &Name| Ident::new(name.clone(), self[goal].name.span);
        let mut open =
            roots.iter().filter_map(|name| self.find_pou(&seen_from_goal(name)).ok()?).collect_vec();
        let mut seen = FxHashSet::default();
        while let Some(id) = open.pop() {
            if seen.insert(id) {
                open.extend(self.uses(id));
            }
        }
        seen.contains(&goal)
    }
}
