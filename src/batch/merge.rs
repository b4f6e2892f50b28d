//! Joins the folders of shards into one that a single run could have written.
//!
//! Invariant: a result is taken only with a record that fits the work list and files that fit the record.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::folder::{self, Folder, Record};
use super::list::WorkList;
use super::schedule::Entry;
use crate::budget::Budget;
use crate::diagnostic::{Code, Diagnostic};
use crate::report::batch::Shard;

const NAMED: usize = 10;

pub struct Parts {
    /// With no shard.
    pub list: WorkList,
    folders: Vec<(PathBuf, Option<Shard>)>,
}

impl Parts {
    /// Refuses folders that are not parts of one batch.
    pub fn read(first: &Path, others: &[PathBuf]) -> Result<Self, Diagnostic> {
        let mut list = WorkList::read(first)?;
        let mut parts = Self { folders: vec![(first.to_owned(), list.shard.take())], list };
        for path in others {
            let other = WorkList::read(path)?;
            let sharded = parts.folders.iter().find_map(|(path, shard)| Some((path.as_path(), (*shard)?)));
            let difference = match sharded.zip(other.shard) {
                Some(((known, one), two)) if one.count != two.count => {
                    Some((known, format!("they are shards {one} and {two}")))
                }
                _ => difference(&parts.list, &other).map(|why| (first, why)),
            };
            if let Some((known, why)) = difference {
                let (known, path) = (known.display(), path.display());
                let message = format!("`{known}` and `{path}` are not parts of one batch: {why}");
                let help = "run every shard on the same files, with the same options and version";
                return Err(Diagnostic::error(Code::DifferentShards, message).help(help));
            }
            parts.folders.push((path.clone(), other.shard));
        }
        Ok(parts)
    }

    /// Copies what the entries lack. At the end of the budget, the rest stays unfinished.
    pub fn copy(&self, entries: &mut [Entry], folder: &Folder, budget: &Budget) -> Result<(), Diagnostic> {
        let (options, total) = (&self.list.options, entries.len() as u64);
        for entry in entries.iter_mut().filter(|entry| !entry.is_done).take_while(|_| budget.check().is_ok())
        {
            budget.report("copying", entry.index as u64, total);
            let Some(task) = entry.job.task() else { continue };
            let records = self.folders.iter().filter_map(|(path, _)| Some((path, Record::find(path, task)?)));
            let best = records.max_by_key(|(_, record)| (record.is_done(options), record.files.len()));
            let Some((from, mut record)) = best.filter(|(_, record)| record.row != entry.row) else {
                continue;
            };
            let (draft, suffixes) = (folder.draft(), record.files.keys().cloned().collect_vec());
            for suffix in &suffixes {
                let name = format!("{}{suffix}", task.path);
                std::fs::copy(from.join(&name), folder::with_suffix(&draft, suffix))
                    .map_err(|error| folder::cannot_write(&folder.root().join(name), &error))?;
            }
            folder.commit(&task.path, &mut record, &draft, &suffixes)?;
            entry.renew(record, options);
        }
        Ok(())
    }

    /// An error that names the shards which were not given, unless their jobs are done all the same.
    pub fn missing(&self, entries: &[Entry]) -> Option<Diagnostic> {
        let shards: Vec<Shard> = self.folders.iter().filter_map(|(_, shard)| *shard).collect();
        let count = shards.first()?.count;
        let open = entries.iter().filter(|entry| !entry.is_done);
        let missing = open.map(|entry| Shard { index: entry.index % count + 1, count });
        let missing = missing.filter(|shard| !shards.contains(shard)).sorted_by_key(|it| it.index).dedup();
        let missing = missing.collect_vec();
        let message = match missing[..] {
            [] => return None,
            [only] => format!("shard {only} is missing"),
            _ => format!("shards {} are missing", missing.iter().format(", ")),
        };
        Some(
            Diagnostic::error(Code::MissingShard, message)
                .help("merge again with every shard; the rest is kept"),
        )
    }
}

fn difference(one: &WorkList, other: &WorkList) -> Option<String> {
    if one.tools != other.tools {
        return Some(format!("one is from {}, and the other from {}", one.tools, other.tools));
    }
    let [these, those] = [one, other].map(|list| serde_json::to_value(&list.options).unwrap_or_default());
    let options = these.as_object().into_iter().flatten().filter(|(name, value)| those[name] != **value);
    let options = options.map(|(name, value)| format!("`{name}` is {value} and {}", those[name])).join("; ");
    let names = one.inputs.keys().merge(other.inputs.keys()).dedup();
    let inputs = names.filter(|name| one.inputs.get(*name) != other.inputs.get(*name)).collect_vec();
    if !options.is_empty() {
        Some(format!("their options differ: {options}"))
    } else if !inputs.is_empty() {
        let more = if inputs.len() > NAMED { ", ..." } else { "" };
        Some(format!("their inputs differ: `{}`{more}", inputs.iter().take(NAMED).format("`, `")))
    } else {
        (one.jobs != other.jobs).then(|| "their work lists differ".to_owned())
    }
}
