//! Which files each POU needs, and which task runs it, from the outlines of all files.
//!
//! Invariant: with those files a name resolves as it would with the whole folder.

use std::collections::BTreeSet;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::project::outline::{Declaration, Kind, Outline};

/// Two rivals make a name ambiguous, unless one is qualified. More need not be read to say so.
const MAX_RIVALS: usize = 8;

/// A file, and a declaration in it.
pub type Item = (usize, usize);

pub struct Graph<'a> {
    files: Vec<&'a Outline>,
    /// Each list is in the order of the files.
    declared: FxHashMap<&'a str, Vec<(Kind, Vec<Item>)>>,
    /// The intervals of the tasks that reach each POU.
    intervals: FxHashMap<Item, BTreeSet<Option<i64>>>,
    /// That of all tasks, if they agree.
    common_interval: Option<i64>,
}

impl<'a> Graph<'a> {
    pub fn new(files: Vec<&'a Outline>) -> Self {
        let mut declared: FxHashMap<&str, Vec<(Kind, Vec<Item>)>> = FxHashMap::default();
        for (file, outline) in files.iter().enumerate() {
            for (index, declaration) in outline.declarations.iter().enumerate() {
                for (kind, name) in &declaration.names {
                    let kinds = declared.entry(name).or_default();
                    match kinds.iter_mut().find(|(known, _)| known == kind) {
                        Some((_, items)) => items.push((file, index)),
                        None => kinds.push((*kind, vec![(file, index)])),
                    }
                }
            }
        }
        let tasks =
            files.iter().enumerate().flat_map(|(file, it)| it.tasks.iter().map(move |task| (file, task)));
        let tasks = tasks.collect_vec();
        let common_interval = tasks.iter().map(|(_, task)| task.0).all_equal_value().ok().flatten();
        let mut graph = Self { files, declared, intervals: FxHashMap::default(), common_interval };
        for (file, (interval, pous)) in tasks {
            let roots = pous.iter().flat_map(|name| graph.resolve(file, name)).collect();
            for item in graph.reach(roots) {
                graph.intervals.entry(item).or_default().insert(*interval);
            }
        }
        graph
    }

    /// The other files that a POU needs, and all names that it and its callees use. `words` are those of its model.
    pub fn needs(&self, pou: Item, words: &[String]) -> (BTreeSet<usize>, FxHashSet<&'a str>) {
        let roots = words.iter().flat_map(|word| self.resolve(pou.0, word)).chain([pou]).collect();
        let reached = self.reach(roots);
        let files = reached.iter().map(|&(file, _)| file).filter(|&file| file != pou.0).collect();
        (files, reached.iter().flat_map(|&item| &self.declaration(item).uses).map(String::as_str).collect())
    }

    /// By the tasks of its own file, else by those that reach it, else by all.
    pub fn interval(&self, pou: Item) -> Option<i64> {
        let own = self.files[pou.0];
        match self.intervals.get(&pou) {
            _ if !own.tasks.is_empty() => own.pous[pou.1].interval,
            Some(intervals) => *intervals.iter().exactly_one().ok()?,
            None => self.common_interval,
        }
    }

    fn declaration(&self, (file, index): Item) -> &'a Declaration {
        &self.files[file].declarations[index]
    }

    fn reach(&self, mut open: Vec<Item>) -> FxHashSet<Item> {
        let mut reached = FxHashSet::default();
        while let Some(item) = open.pop() {
            if reached.insert(item) {
                open.extend(self.declaration(item).uses.iter().flat_map(|name| self.resolve(item.0, name)));
            }
        }
        reached
    }

    /// All that a name could stand for, seen from a file.
    fn resolve(&self, file: usize, name: &str) -> impl Iterator<Item = Item> {
        self.declared.get(name).into_iter().flatten().flat_map(move |(kind, items)| {
            let own = items.partition_point(|it| it.0 < file)..items.partition_point(|it| it.0 <= file);
            let others = if *kind == Kind::Hidden { 0 } else { items.len().min(MAX_RIVALS) };
            items[if own.is_empty() { 0..others } else { own }].iter().copied()
        })
    }
}
