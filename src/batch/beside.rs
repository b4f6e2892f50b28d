//! The model, hand-kept suite and signal sheet that lie beside a program, and the POU that each is for.
//!
//! Invariant: one that has the name of a program or POU is used or reported, never passed over.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::walk::{Roots, is_library};
use crate::diagnostic::{Code, Diagnostic, Sources};
use crate::files;
use crate::project::outline::Heading;
use crate::report::batch::State;

pub const SETTINGS: &str = "plctest.toml";

/// The endings of a model, a suite and a signal sheet.
const ENDINGS: [&[&str]; 3] = [&["toml", "pict", "acts", "txt"], &["csv"], &["signals.csv", "signals.xlsx"]];

/// In the order of [`ENDINGS`].
pub type Companions = [Option<String>; 3];

pub struct Neighbours<'a> {
    roots: &'a Roots,
    /// By their names in lower case.
    others: FxHashMap<String, Vec<&'a str>>,
    /// The names of the programs, without their extensions.
    stems: FxHashSet<&'a str>,
    /// How many POUs or programs of a folder have a name, by `folder/name` in lower case.
    namesakes: FxHashMap<String, usize>,
    /// Those names, without the programs that have no POU.
    owners: FxHashSet<String>,
    /// What was given to a POU, or reported.
    claimed: FxHashSet<String>,
}

impl<'a> Neighbours<'a> {
    pub fn new(roots: &'a Roots, others: &'a [String], programs: &[(&'a str, &[Heading])]) -> Self {
        let (mut by_name, mut namesakes) = (FxHashMap::<_, Vec<_>>::default(), FxHashMap::default());
        others.iter().for_each(|name| by_name.entry(name.to_lowercase()).or_default().push(name.as_str()));
        let mut owners = FxHashSet::default();
        for &(file, pous) in programs {
            let names = pous.iter().map(|pou| sibling(file, &pou.name)).chain([stem(file).to_owned()]);
            for name in names.map(|name| name.to_lowercase()) {
                owners.extend((!pous.is_empty() && !is_library(file)).then(|| name.clone()));
                *namesakes.entry(name).or_default() += 1;
            }
        }
        Self {
            roots,
            others: by_name,
            stems: programs.iter().map(|(file, _)| stem(file)).collect(),
            namesakes,
            owners,
            claimed: FxHashSet::default(),
        }
    }

    /// For each POU of a file; and what has the file's name, if it is not clear which POU that is for.
    pub fn of(&mut self, file: &str, pous: &[Heading]) -> (Vec<Companions>, Option<Diagnostic>) {
        let of_file = self.find(stem(file));
        let named = of_file[0].as_ref().and_then(|model| self.pou_of(model));
        let called = |name: &str| pous.iter().position(|pou| pou.name.eq_ignore_ascii_case(name));
        let main = match &named {
            Some(name) => called(name),
            None => pous.iter().position(|pou| pou.is_default).or_else(|| called(last(stem(file)))),
        };
        let of_pou = |(index, pou): (usize, &Heading)| {
            let alone = sibling(file, &pou.name);
            let is_unique = self.namesakes.get(&alone.to_lowercase()) == Some(&1);
            let choices = [
                self.find(&format!("{}.{}", stem(file), pou.name)),
                if main == Some(index) { of_file.clone() } else { Companions::default() },
                if is_unique { self.find(&alone) } else { Companions::default() },
            ];
            std::array::from_fn(|kind| choices.iter().find_map(|choice| choice[kind].clone()))
        };
        let companions: Vec<Companions> = pous.iter().enumerate().map(of_pou).collect();
        let is_unused = |name: &&String| !companions.iter().flatten().flatten().contains(name);
        let problem = of_file.iter().flatten().find(is_unused).filter(|_| !pous.is_empty()).map(|unused| {
            let message = match (main, &named) {
                (Some(main), _) => format!("`{unused}` is not used, since `{}` has another", pous[main].name),
                (None, Some(name)) => format!("`{unused}` is for `{name}`, which `{file}` does not have"),
                (None, None) => format!("`{unused}` could be for any POU of `{file}`"),
            };
            let ending = unused.get(stem(file).len()..).unwrap_or_default();
            let help =
                format!("put the POU in its name, as in `{}.NAME{ending}`, or exclude it", last(stem(file)));
            Diagnostic::error(Code::AmbiguousName, message).help(help)
        });
        self.claimed.extend(companions.iter().chain([&of_file]).flatten().flatten().cloned());
        (companions, problem)
    }

    /// Once every file has had its turn: what is named after a program or POU, but was given to none.
    pub fn strays(&self) -> impl Iterator<Item = (&'a str, State, Diagnostic)> {
        let unclaimed = self.others.values().flatten().filter(|name| !self.claimed.contains(**name));
        unclaimed.sorted().filter_map(|&name| {
            let lower = name.to_lowercase();
            let cut = |ending: &&str| lower.strip_suffix(*ending)?.strip_suffix('.');
            let (stem, ending) =
                ENDINGS.iter().rev().copied().flatten().find_map(|ending| Some((cut(ending)?, *ending)))?;
            let folder = lower.len() - last(&lower).len();
            let mut beginnings = lower.match_indices('.').filter(|it| it.0 > folder).map(|it| &lower[..it.0]);
            if !beginnings.any(|start| self.owners.contains(start)) || self.is_other_kind(name, ending) {
                return None;
            }
            let help = "name it after its file and POU, as in `door.Lock.csv`, or exclude it";
            let (state, problem) = if ending == "csv" && self.owners.contains(stem) {
                let message =
                    "these tests do not run, since they are for several POUs or for one that has others";
                (State::BadInput, Diagnostic::error(Code::AmbiguousName, message))
            } else {
                (State::Skipped, Diagnostic::note(Code::UnknownPou, "no POU uses this file"))
            };
            Some((name, state, problem.help(help)))
        })
    }

    /// Text beside a program is more often a note than an ACTS model.
    fn is_other_kind(&self, name: &str, ending: &str) -> bool {
        name == SETTINGS || (ending == "txt" && !self.text(name).contains("[Parameter]"))
    }

    /// All that could be a name in a model, in lower case.
    pub fn words(&self, model: &str) -> Vec<String> {
        let text = self.text(model).to_ascii_lowercase();
        let lines = text.lines().filter(|line| !line.trim_start().starts_with('#'));
        let names = lines.flat_map(|line| line.split(|c: char| !(c.is_alphanumeric() || "_.".contains(c))));
        names.flat_map(|name| name.split('.').chain([name])).unique().map(str::to_owned).collect()
    }

    fn find(&self, stem: &str) -> Companions {
        let with = |ending: &&str| {
            let wanted = format!("{stem}.{ending}");
            let spellings = self.others.get(&wanted.to_lowercase())?;
            let its_stem = |name: &'a str| name.get(..name.len().saturating_sub(ending.len() + 1));
            let is_free = |name: &&&'a str| its_stem(name).is_none_or(|stem| !self.stems.contains(stem));
            let exact = spellings.iter().find(|name| its_stem(name) == Some(stem));
            let name = *exact.or_else(|| spellings.iter().find(is_free))?;
            (!self.is_other_kind(name, ending)).then(|| name.to_owned())
        };
        ENDINGS.map(|endings| endings.iter().find_map(with))
    }

    /// Empty if it cannot be read, which its job will report.
    fn text(&self, name: &str) -> String {
        files::read(&self.roots.locate(name), &mut Sources::default())
            .map_or(String::new(), |it| it.text.clone())
    }

    fn pou_of(&self, model: &str) -> Option<String> {
        let document = toml_edit::Document::parse(self.text(model)).ok()?;
        let name = document.get("program")?.get("pou")?.as_str()?;
        name.rsplit(':').next().map(str::to_owned)
    }
}

fn stem(file: &str) -> &str {
    file.rsplit_once('.').map_or(file, |(stem, _)| stem)
}

fn last(name: &str) -> &str {
    name.rsplit('/').next().unwrap_or(name)
}

fn sibling(file: &str, name: &str) -> String {
    format!("{}{name}", &file[..file.len() - last(file).len()])
}
