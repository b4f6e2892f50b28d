//! Finds the files under the folder of the programs, and under each library.
//!
//! A file's name is its path from the folder, with `/`. That of a library's file starts with `../lib-N/`, which
//! no other can, and which is the same wherever the library lies.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use itertools::Itertools;
use rustc_hash::FxHashSet;
use walkdir::{DirEntry, WalkDir};

use super::{digest, folder};
use crate::diagnostic::{Code, Diagnostic};
use crate::project::has_program_extension;
use crate::report::batch::Message;

const LIBRARY: &str = "../lib-";

/// Where the names of a work list lead on this machine. It notices a file that changes once it was read.
pub struct Roots {
    pub folder: PathBuf,
    /// For a library that is a file, its folder.
    pub libraries: Vec<PathBuf>,
    stamps: BTreeMap<String, Stamp>,
}

type Stamp = Option<(u64, Option<SystemTime>)>;

#[derive(Default)]
pub struct Found {
    /// Those of the libraries too.
    pub programs: Vec<String>,
    /// What may be a model, a suite or a signal sheet.
    pub others: Vec<String>,
    pub unreadable: Vec<(String, Diagnostic)>,
}

impl Roots {
    pub fn new(folder: &Path) -> Result<Self, Diagnostic> {
        if !folder.is_dir() {
            let why = if folder.exists() { "is not a folder" } else { "does not exist" };
            let error = Diagnostic::error(Code::CannotRead, format!("`{}` {why}", folder.display()));
            return Err(error.help("name the folder that holds the programs"));
        }
        Ok(Self { folder: absolute(folder)?, libraries: Vec::new(), stamps: BTreeMap::new() })
    }

    /// From [`Self::folder`], or else absolute.
    pub fn path(&self, name: &str) -> PathBuf {
        let in_library = || {
            let (number, rest) = name.strip_prefix(LIBRARY)?.split_once('/')?;
            Some(self.libraries.get(number.parse::<usize>().ok()?.checked_sub(1)?)?.join(rest))
        };
        in_library().unwrap_or_else(|| name.into())
    }

    pub fn locate(&self, name: &str) -> PathBuf {
        self.folder.join(self.path(name))
    }

    /// Makes a child's message name this file as the work list does, so that it is the same on every machine.
    pub fn respell(&self, name: &str, message: &mut Message) {
        let path = self.path(name).display().to_string();
        message
            .place
            .iter_mut()
            .filter(|place| place.file == path)
            .for_each(|place| place.file = name.into());
        if is_library(name) {
            let texts = [&mut message.text].into_iter().chain(&mut message.help);
            texts.for_each(|text| *text = text.replace(&path, name));
        }
    }

    pub fn digest(&mut self, name: &str) -> Result<String, Diagnostic> {
        self.stamps.insert(name.to_owned(), self.stamp(name));
        digest::of_file(&self.locate(name)).map_err(|error| cannot_read(name, &error))
    }

    /// Since its digest was taken.
    pub fn has_changed(&self, name: &str) -> bool {
        self.stamps.get(name).is_some_and(|stamp| *stamp != self.stamp(name))
    }

    fn stamp(&self, name: &str) -> Stamp {
        fs::metadata(self.locate(name)).ok().map(|metadata| (metadata.len(), metadata.modified().ok()))
    }

    /// Hidden files, batch folders and what `exclude` matches are left out. A file that links lead to is found once.
    pub fn walk(&mut self, libraries: &[PathBuf], exclude: &[String]) -> Result<Found, Diagnostic> {
        let mut walker = Walker { found: Found::default(), seen: FxHashSet::default(), exclude };
        for library in libraries {
            let real = library.canonicalize().map_err(|error| cannot_read(library.display(), &error))?;
            // One that holds the programs would leave none to test.
            let holds_programs = self.folder.canonicalize().ok().filter(|folder| folder.starts_with(&real));
            let library = absolute(library)?;
            let root = if library.is_dir() { &library } else { library.parent().unwrap_or(&library) };
            self.libraries.push(root.to_owned());
            walker.seen.extend(holds_programs.clone());
            walker.walk(&library, root, &format!("{LIBRARY}{}/", self.libraries.len()));
            holds_programs.iter().for_each(|folder| _ = walker.seen.remove(folder));
        }
        walker.walk(&self.folder, &self.folder, "");
        Ok(walker.found)
    }
}

pub fn is_library(name: &str) -> bool {
    name.starts_with(LIBRARY)
}

struct Walker<'a> {
    found: Found,
    seen: FxHashSet<PathBuf>,
    exclude: &'a [String],
}

impl Walker<'_> {
    fn walk(&mut self, start: &Path, root: &Path, prefix: &str) {
        let name_of = |path: &Path| {
            let parts = path.strip_prefix(root).unwrap_or(path).iter();
            format!("{prefix}{}", parts.map(|part| part.to_string_lossy()).format("/"))
        };
        let real_root = root.canonicalize().unwrap_or_else(|_| root.to_owned());
        let mut entries = WalkDir::new(start).follow_links(true).sort_by_file_name().into_iter();
        while let Some(entry) = entries.next() {
            match entry {
                Ok(entry) => {
                    let name = name_of(entry.path());
                    let is_wanted = entry.depth() == 0 || self.is_wanted(entry.path(), &name);
                    if is_wanted && entry.file_type().is_file() {
                        self.file(&entry, name, root, &real_root);
                    } else if entry.file_type().is_dir() && !(is_wanted && self.is_new(&entry, &real_root)) {
                        entries.skip_current_dir();
                    }
                }
                // All that a link to a folder above it leads to is found anyway.
                Err(error) if error.loop_ancestor().is_some() => {}
                Err(error) => {
                    let path = error.path().unwrap_or(start);
                    let name = name_of(path);
                    if self.is_wanted(path, &name) && (path.is_dir() || has_program_extension(path)) {
                        let why = error.io_error().map_or_else(|| error.to_string(), ToString::to_string);
                        self.found.unreadable.push((name.clone(), cannot_read(name, &why)));
                    } else if self.is_wanted(path, &name) {
                        // A dead link where a suite should be must not pass for no suite.
                        self.found.others.push(name);
                    }
                }
            }
        }
    }

    fn is_wanted(&self, path: &Path, name: &str) -> bool {
        let last = name.rsplit('/').next().unwrap_or(name);
        let is_excluded = self.exclude.iter().any(|pattern| matches(pattern, name) || matches(pattern, last));
        !last.starts_with('.') && !is_excluded && !folder::is_batch_folder(path)
    }

    /// A link to something under the root gives way to the thing itself.
    fn is_new(&mut self, entry: &DirEntry, real_root: &Path) -> bool {
        let real = entry.path().canonicalize().unwrap_or_else(|_| entry.path().to_owned());
        let is_found_anyway = |rest: &Path| {
            let is_file = entry.file_type().is_file();
            (!is_file || has_program_extension(rest))
                && rest.ancestors().all(|it| self.is_wanted(&real_root.join(it), &it.to_string_lossy()))
        };
        let is_second_name = entry.depth() > 0
            && entry.path_is_symlink()
            && real.strip_prefix(real_root).is_ok_and(is_found_anyway);
        !is_second_name && self.seen.insert(real)
    }

    fn file(&mut self, entry: &DirEntry, name: String, root: &Path, real_root: &Path) {
        if entry.depth() > 0 && !has_program_extension(entry.path()) {
            self.found.others.push(name);
        } else if entry.path().strip_prefix(root).is_ok_and(|rest| rest.to_str().is_none()) {
            let error = cannot_read(&name, &"its path is not valid Unicode").help("rename it");
            self.found.unreadable.push((name, error));
        } else if self.is_new(entry, real_root) {
            self.found.programs.push(name);
        }
    }
}

/// `*` stands for any text, and letter case is ignored.
pub fn matches(pattern: &str, text: &str) -> bool {
    let (pattern, text) = (pattern.trim_end_matches('/').to_lowercase(), text.to_lowercase());
    let Some((head, pieces)) = pattern.split_once('*') else { return pattern == text };
    let (middle, tail) = pieces.rsplit_once('*').unwrap_or(("", pieces));
    let rest = text.strip_prefix(head).and_then(|rest| rest.strip_suffix(tail));
    let find = |rest| middle.split('*').try_fold(rest, |rest: &str, piece| Some(rest.split_once(piece)?.1));
    rest.and_then(find).is_some()
}

fn absolute(path: &Path) -> Result<PathBuf, Diagnostic> {
    std::path::absolute(path).map_err(|error| cannot_read(path.display(), &error))
}

fn cannot_read(name: impl std::fmt::Display, why: &dyn std::fmt::Display) -> Diagnostic {
    Diagnostic::error(Code::CannotRead, format!("cannot read `{name}`: {why}"))
        .help("check the path, and that you may read it")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_star_stands_for_any_text() {
        for (pattern, text) in [("old/", "Old"), ("*.bak.st", "a/b.bak.st"), ("a*b*c", "abc"), ("*", "")] {
            assert!(matches(pattern, text), "{pattern}");
        }
        for (pattern, text) in [("old", "older"), ("a*a", "a"), ("a*b*c", "acc")] {
            assert!(!matches(pattern, text), "{pattern}");
        }
    }
}
