//! From the files of a folder to its work list.
//!
//! Invariants: every POU and every file that cannot be read has a job; and a file is outlined, in a child process,
//! only if its content is new.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::beside::Neighbours;
pub use super::beside::SETTINGS;
use super::folder::Folder;
use super::graph::Graph;
use super::list::{Job, Task, Tools, Work, WorkList};
use super::paths;
use super::pool::{Halt, Pool, Reply, Request};
use super::walk::{self, Found, Roots};
use crate::diagnostic::{Code, Diagnostic};
use crate::project::outline::Outline;
use crate::report::batch::{Message, Options, State};

const CACHE: &str = "outlines.json";

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Outlined {
    pub outline: Outline,
    /// What could not be read, and belongs to no POU.
    pub problem: Option<(State, Message)>,
}

/// It may be deleted at any time, and another version's is not used.
#[derive(Serialize, Deserialize)]
struct Cache {
    tools: Tools,
    /// By name: the digest, and what the file had then.
    files: BTreeMap<String, (String, Outlined)>,
}

pub struct Planner<'a> {
    pub roots: &'a mut Roots,
    pub folder: &'a Folder,
    pub options: &'a Options,
    pub exclude: &'a [String],
}

impl Planner<'_> {
    pub fn plan(self, found: Found, pool: &Pool) -> Result<WorkList, Halt> {
        let (mut inputs, mut unreadable) = (BTreeMap::new(), found.unreadable);
        for name in found.programs {
            pool.budget.check()?;
            match self.roots.digest(&name) {
                Ok(digest) => _ = inputs.insert(name, digest),
                Err(error) => unreadable.push((name, error)),
            }
        }
        let files = self.outline(&inputs, pool)?;
        let mut jobs = self.jobs(&files, &found.others);
        drop(files);
        jobs.extend(unreadable.iter().map(|(name, error)| refused(name, None, error)));
        jobs.sort_by(|one, other| one.file.cmp(&other.file));
        for job in &mut jobs {
            let new = job.inputs().filter(|name| !inputs.contains_key(*name));
            let digests = new.map(|name| Ok((name.clone(), self.roots.digest(name)?)));
            match digests.collect::<Result<Vec<_>, Diagnostic>>() {
                Ok(digests) => inputs.extend(digests),
                Err(error) => *job = refused(&job.file, job.pou.as_deref(), &error),
            }
        }
        assign_paths(&mut jobs);
        if self.options.study {
            jobs =
                jobs.into_iter().flat_map(|job| for_each_algorithm(job, &self.options.algorithms)).collect();
        }
        Ok(WorkList::new(self.options.clone(), inputs, jobs))
    }

    fn outline(
        &self,
        inputs: &BTreeMap<String, String>,
        pool: &Pool,
    ) -> Result<BTreeMap<String, Outlined>, Halt> {
        let known = self.folder.read_cache::<Cache>(CACHE).filter(|cache| cache.tools == Tools::here());
        let mut known = known.map(|cache| cache.files).unwrap_or_default();
        known.retain(|name, (digest, _)| inputs.get(name) == Some(digest));
        let new = inputs.iter().filter(|(name, _)| !known.contains_key(*name)).collect_vec();
        let found = Mutex::new(Vec::new());
        let ended = pool.run("reading", &new, |worker, &(name, digest)| {
            worker.ask(&Request::Outline { path: self.roots.path(name) })?;
            let mut outlined = match worker.reply()? {
                Ok(Reply::Outlined(outlined)) => outlined,
                other => Outlined {
                    problem: other.err().map(|end| end.verdict(self.options)),
                    ..Outlined::default()
                },
            };
            outlined.problem.iter_mut().for_each(|(_, message)| self.roots.respell(name, message));
            found
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .push((name.clone(), (digest.clone(), outlined)));
            Ok(())
        });
        let may_differ_next_time = |(name, (_, outlined)): &(String, (String, Outlined))| {
            let is_by_chance = |(state, message): &(State, Message)| {
                matches!(state, State::Crashed | State::OutOfBudget)
                    || message.code == Code::CannotRead.to_string()
            };
            outlined.problem.as_ref().is_some_and(is_by_chance) || self.roots.has_changed(name)
        };
        let found = found.into_inner().unwrap_or_else(PoisonError::into_inner);
        let (passing, lasting): (Vec<_>, Vec<_>) = found.into_iter().partition(may_differ_next_time);
        known.extend(lasting);
        let cache = Cache { tools: Tools::here(), files: known };
        if !new.is_empty() {
            self.folder.write_cache(CACHE, &cache)?;
        }
        ended?;
        Ok(cache.files.into_iter().chain(passing).map(|(name, (_, outlined))| (name, outlined)).collect())
    }

    fn jobs(&self, files: &BTreeMap<String, Outlined>, others: &[String]) -> Vec<Job> {
        let names = files.keys().collect_vec();
        let graph = Graph::new(files.values().map(|file| &file.outline).collect());
        let headings = files.iter().map(|(name, file)| (name.as_str(), &file.outline.pous[..])).collect_vec();
        let mut neighbours = Neighbours::new(self.roots, others, &headings);
        let mut jobs = Vec::new();
        for (index, (file, Outlined { outline, problem })) in files.iter().enumerate() {
            let is_library = walk::is_library(file);
            let problem = problem.clone().filter(|(state, _)| !(is_library && *state == State::Skipped));
            jobs.extend(problem.map(|(state, message)| Job::settled(file, None, state, message)));
            if is_library {
                continue;
            }
            let (companions, unclear) = neighbours.of(file, &outline.pous);
            jobs.extend(unclear.map(|error| refused(file, None, &error)));
            for (place, (pou, [model, suite, signals])) in outline.pous.iter().zip(companions).enumerate() {
                if self.is_excluded(file, &pou.name) {
                    continue;
                }
                if pou.is_interface {
                    let note = Diagnostic::note(Code::MissingBody, "an interface has no logic to test");
                    jobs.push(Job::settled(file, Some(&pou.name), State::Skipped, Message::placeless(&note)));
                    continue;
                }
                let words = model.as_ref().map(|model| neighbours.words(model)).unwrap_or_default();
                let (libraries, used) = graph.needs((index, place), &words);
                let is_used = |stub: &&String| {
                    used.contains(stub.to_ascii_lowercase().as_str()) && !stub.eq_ignore_ascii_case(&pou.name)
                };
                let task = Task {
                    place,
                    libraries: libraries.into_iter().map(|file| names[file].clone()).collect(),
                    model,
                    suite: suite.filter(|_| !self.options.study),
                    signals,
                    stubs: self.options.stubs.iter().filter(is_used).cloned().collect(),
                    task_interval_ns: graph.interval((index, place)),
                    ..Task::default()
                };
                jobs.push(Job {
                    file: file.clone(),
                    pou: Some(pou.name.clone()),
                    work: Work::Task(task.into()),
                });
            }
        }
        let stray = |(name, state, why)| Job::settled(name, None, state, Message::placeless(&why));
        jobs.extend(neighbours.strays().map(stray));
        jobs
    }

    fn is_excluded(&self, file: &str, pou: &str) -> bool {
        self.exclude.iter().filter_map(|pattern| pattern.rsplit_once(':')).any(|(files, pous)| {
            walk::matches(pous, pou)
                && (walk::matches(files, file) || walk::matches(&format!("*/{files}"), file))
        })
    }
}

fn refused(file: &str, pou: Option<&str>, error: &Diagnostic) -> Job {
    Job::settled(file, pou, State::BadInput, Message::placeless(error))
}

fn assign_paths(jobs: &mut [Job]) {
    let pous =
        jobs.iter().filter_map(|job| Some((job.file.as_str(), job.pou.as_deref()?, job.task()?.place)));
    let mut paths = paths::assign(&pous.collect_vec()).into_iter();
    for job in jobs {
        if let Work::Task(task) = &mut job.work {
            task.path = paths.next().unwrap_or_default();
        }
    }
}

fn for_each_algorithm(job: Job, algorithms: &[String]) -> Vec<Job> {
    let Some(task) = job.task() else { return vec![job] };
    let with = |algorithm: &String| {
        let path = format!("{}.{algorithm}", task.path);
        let task = Task { path, algorithm: Some(algorithm.clone()), ..task.clone() };
        Job { work: Work::Task(task.into()), ..job.clone() }
    };
    algorithms.iter().map(with).collect()
}
