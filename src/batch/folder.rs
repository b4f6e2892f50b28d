//! The batch folder: its lock, and each job's files with the record that vouches for them.
//!
//! Invariants: a file is drafted under `plctest-batch/` and then renamed, so it is whole or absent and no link is
//! written through; a record comes after its files, and counts only while their digests match; and a suite or
//! model that someone has edited is set aside, never overwritten.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use rustc_hash::FxHashSet;
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use super::list::{self, Job, Task, WorkList};
use super::{digest, paths, summary};
use crate::diagnostic::{Code, Diagnostic};
use crate::report::batch::{Limit, Options, Row};

/// All in it can be deleted while no batch runs.
const STATE: &str = "plctest-batch";
const RECORD: &str = ".result.json";
/// A run that was just killed may hold the lock for a moment more.
const LOCK_TRIES: usize = 20;

pub struct Folder {
    root: PathBuf,
    /// As the user named it.
    shown: PathBuf,
    drafts: PathBuf,
    drafted: AtomicUsize,
    warnings: Mutex<Vec<Diagnostic>>,
    _lock: File,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Record {
    pub fingerprint: String,
    /// False if another try could end otherwise.
    pub is_final: bool,
    pub time_limit_ms: u64,
    pub row: Row,
    /// The digest of each, by its suffix.
    pub files: BTreeMap<String, String>,
}

impl Record {
    /// Of a task in a batch folder, if it is up to date and its files are whole.
    pub fn find(root: &Path, task: &Task) -> Option<Self> {
        let record = Self::read(root, &task.path).filter(|record| record.fingerprint == task.fingerprint)?;
        let is_whole = |(suffix, known): (&String, &String)| {
            digest::of_file(&root.join(format!("{}{suffix}", task.path))).is_ok_and(|found| found == *known)
        };
        record.files.iter().all(is_whole).then_some(record)
    }

    fn read(root: &Path, path: &str) -> Option<Self> {
        let record: Self = read_json(&root.join(format!("{path}{RECORD}")))?;
        record.files.keys().all(|suffix| paths::is_suffix(suffix)).then_some(record)
    }

    pub fn is_done(&self, options: &Options) -> bool {
        let has_more_time = options.program_time_limit_ms > self.time_limit_ms;
        self.is_final && !(self.row.limit == Some(Limit::Time) && has_more_time)
    }
}

pub fn is_batch_folder(path: &Path) -> bool {
    path.join(STATE).is_dir() || path.join(list::FILE_NAME).is_file()
}

impl Folder {
    /// Makes it if need be, and locks it until this is dropped or the process ends.
    pub fn open(path: &Path) -> Result<Self, Diagnostic> {
        if let Ok(list) = fs::read(path.join(list::FILE_NAME)) {
            list::refuse_newer(path, &list)?;
        }
        let is_there = |name: &&str| path.join(name).symlink_metadata().is_ok();
        if let Some(name) = summary::FILE_NAMES.into_iter().chain([paths::PROGRAMS]).find(is_there)
            && !is_batch_folder(path)
        {
            let message = format!("`{}` is no batch folder, but has a `{name}`", path.display());
            return Err(Diagnostic::error(Code::BadFolder, message).help("name a new or an empty folder"));
        }
        let failed = |error| cannot_write(path, &error);
        fs::create_dir_all(path).map_err(failed)?;
        let root = std::path::absolute(path).map_err(failed)?;
        make_folders(&root, STATE).map_err(failed)?;
        let _lock = lock(&root.join(STATE).join("lock"), path)?;
        // The children of a killed run may still be writing their drafts, so this run's get another name.
        fs::remove_dir_all(root.join(STATE).join("drafts")).ok();
        let drafts = format!("{STATE}/drafts/{}", std::process::id());
        make_folders(&root, &drafts).map_err(failed)?;
        let (drafts, shown) = (root.join(drafts), path.to_owned());
        Ok(Self { root, shown, drafts, drafted: 0.into(), warnings: Mutex::default(), _lock })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn warnings(&self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.warnings.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// A new name, at which or after which drafts can be written.
    pub fn draft(&self) -> PathBuf {
        self.drafts.join(self.drafted.fetch_add(1, Relaxed).to_string())
    }

    pub fn write(
        &self,
        name: &str,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Diagnostic> {
        let draft = self.draft();
        let write = || {
            let mut out = io::BufWriter::new(File::create_new(&draft)?);
            fill(&mut out)?;
            out.flush()?;
            drop(out);
            fs::rename(&draft, self.root.join(name))
        };
        write().map_err(|error| cannot_write(&self.shown.join(name), &error))
    }

    pub fn write_json(&self, name: &str, value: &impl Serialize) -> Result<(), Diagnostic> {
        self.write(name, |out| {
            serde_json::to_writer_pretty(&mut *out, value)?;
            writeln!(out)
        })
    }

    pub fn read_cache<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        read_json(&self.root.join(STATE).join(name))
    }

    pub fn write_cache(&self, name: &str, value: &impl Serialize) -> Result<(), Diagnostic> {
        self.write(&format!("{STATE}/{name}"), |out| Ok(serde_json::to_writer(out, value)?))
    }

    /// So that an old verdict cannot be taken for that of a run which does not reach its end.
    pub fn remove_summaries(&self) {
        summary::FILE_NAMES.iter().for_each(|name| _ = fs::remove_file(self.root.join(name)));
    }

    /// Stores the list, and removes the results of POUs that it no longer has.
    pub fn adopt(&self, list: &WorkList) -> Result<(), Diagnostic> {
        self.write_json(list::FILE_NAME, list)?;
        let pous: FxHashSet<&str> =
            list.jobs.iter().filter_map(Job::task).map(|it| paths::of_pou(&it.path)).collect();
        let entries =
            WalkDir::new(self.root.join(paths::PROGRAMS)).follow_root_links(false).contents_first(true);
        for entry in entries.into_iter().flatten() {
            let name = entry.path().strip_prefix(&self.root).ok().and_then(Path::to_str).unwrap_or_default();
            let name = name.replace(std::path::MAIN_SEPARATOR, "/");
            if let Some(path) = name.strip_suffix(RECORD).filter(|path| !pous.contains(paths::of_pou(path))) {
                let Some(record) = Record::read(&self.root, path) else { continue };
                record.files.iter().try_for_each(|(suffix, known)| self.retire(path, suffix, &[known]))?;
                fs::remove_file(entry.path()).map_err(|error| cannot_write(entry.path(), &error))?;
            } else if entry.file_type().is_dir() {
                // Only an empty one goes.
                fs::remove_dir(entry.path()).ok();
            }
        }
        Ok(())
    }

    /// Moves in the files that are `draft` with each suffix, adds them to the record, and stores that.
    pub fn commit(
        &self,
        path: &str,
        record: &mut Record,
        draft: &Path,
        suffixes: &[String],
    ) -> Result<(), Diagnostic> {
        let failed = |suffix: &str, error| cannot_write(&self.shown.join(format!("{path}{suffix}")), &error);
        let folder = path.rsplit_once('/').map_or("", |(folder, _)| folder);
        make_folders(&self.root, folder).map_err(|error| failed("", error))?;
        let old = Record::read(&self.root, path).unwrap_or_default().files;
        for suffix in suffixes {
            let draft = with_suffix(draft, suffix);
            let digest = digest::of_file(&draft).map_err(|error| failed(suffix, error))?;
            self.set_aside(path, suffix, &[&digest, old.get(suffix).unwrap_or(&digest)])?;
            fs::rename(draft, self.root.join(format!("{path}{suffix}")))
                .map_err(|error| failed(suffix, error))?;
            record.files.insert(suffix.clone(), digest);
        }
        for (suffix, known) in old.iter().filter(|(suffix, _)| !record.files.contains_key(*suffix)) {
            self.retire(path, suffix, &[known])?;
        }
        let with = |suffix: &str| record.files.contains_key(suffix).then(|| format!("{path}{suffix}"));
        (record.row.suite, record.row.report) = (with(".csv"), with(".html"));
        record.row.files = record.files.keys().map(|suffix| format!("{path}{suffix}")).collect();
        self.write_json(&format!("{path}{RECORD}"), record)
    }

    fn retire(&self, path: &str, suffix: &str, known: &[&String]) -> Result<(), Diagnostic> {
        self.set_aside(path, suffix, known)?;
        match fs::remove_file(self.root.join(format!("{path}{suffix}"))) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                Err(cannot_write(&self.shown.join(path), &error))
            }
            _ => Ok(()),
        }
    }

    /// Renames a suite or model that has none of the `known` digests.
    fn set_aside(&self, path: &str, suffix: &str, known: &[&String]) -> Result<(), Diagnostic> {
        let name = format!("{path}{suffix}");
        let file = self.root.join(&name);
        let has_text = || file.symlink_metadata().is_ok_and(|it| it.is_file() && it.len() > 0);
        let is_known = || digest::of_file(&file).is_ok_and(|found| known.contains(&&found));
        if !(name.ends_with(".csv") || name.ends_with(".toml")) || !has_text() || is_known() {
            return Ok(());
        }
        let mut names = (1..).map(|number| format!("{name}.edited-{number}"));
        let aside = names.find(|aside| self.root.join(aside).symlink_metadata().is_err()).unwrap_or_default();
        fs::rename(&file, self.root.join(&aside))
            .map_err(|error| cannot_write(&self.shown.join(&aside), &error))?;
        let message = format!("`{}` was edited, so it is kept as `{aside}`", self.shown.join(name).display());
        let warning = Diagnostic::warning(Code::EditedResult, message)
            .help("put a model or suite of your own beside its program, where every run picks it up");
        self.warnings.lock().unwrap_or_else(PoisonError::into_inner).push(warning);
        Ok(())
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        self.drafts.parent().iter().for_each(|all| _ = fs::remove_dir_all(all));
    }
}

pub fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut path = path.as_os_str().to_owned();
    path.push(suffix);
    path.into()
}

fn read_json<T: DeserializeOwned>(path: &Path) -> Option<T> {
    serde_json::from_slice(&fs::read(path).ok()?).ok()
}

/// Refuses a link, which could lead out of the folder.
fn make_folders(root: &Path, folders: &str) -> io::Result<()> {
    let mut path = root.to_owned();
    for part in folders.split('/') {
        path.push(part);
        match fs::create_dir(&path) {
            Err(error) if error.kind() != io::ErrorKind::AlreadyExists => return Err(error),
            _ if path.symlink_metadata()?.is_dir() => {}
            _ => return Err(io::Error::other(format!("`{part}` is a link or a file, not a folder"))),
        }
    }
    Ok(())
}

fn lock(path: &Path, folder: &Path) -> Result<File, Diagnostic> {
    // A link in its place is not followed to make a file elsewhere.
    let file = File::create_new(path).or_else(|error| match error.kind() {
        io::ErrorKind::AlreadyExists => File::options().write(true).open(path),
        _ => Err(error),
    });
    let file = file.map_err(|error| cannot_write(folder, &error))?;
    for _ in 0..LOCK_TRIES {
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(50)),
            // Some network drives have no locks. Files are still whole there, and records still checked.
            Ok(()) | Err(TryLockError::Error(_)) => return Ok(file),
        }
    }
    Err(Diagnostic::error(Code::FolderInUse, format!("another plctest is writing to `{}`", folder.display()))
        .help("wait until it ends, or give each shard a folder of its own"))
}

pub fn cannot_write(path: &Path, error: &io::Error) -> Diagnostic {
    Diagnostic::error(Code::CannotWrite, format!("cannot write `{}`: {error}", path.display()))
        .help("check that you may write there and that the disk has room; the same command then carries on")
}
