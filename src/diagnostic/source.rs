//! The decoded text of the user's files, and places in it.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

/// A file of one [`Sources`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(u32);

/// A range of bytes in a file's decoded text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub file: FileId,
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(file: FileId, range: Range<usize>) -> Self {
        let narrow = |offset: usize| u32::try_from(offset).unwrap_or(u32::MAX);
        Self { file, start: narrow(range.start), end: narrow(range.end) }
    }

    /// From the start of this span to the end of `last`.
    #[must_use]
    pub fn to(self, last: Span) -> Self {
        Self { end: last.end.max(self.end), ..self }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// Where a span starts, as an editor counts: from 1, in characters.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
pub struct Place {
    pub file: String,
    pub line: usize,
    pub column: usize,
}

impl std::fmt::Display for Place {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}

#[derive(Debug)]
pub struct SourceFile {
    pub id: FileId,
    pub path: PathBuf,
    pub text: String,
    line_starts: OnceLock<Vec<usize>>,
    digest: OnceLock<[u8; 32]>,
}

impl SourceFile {
    /// Of the bytes that were read, in hexadecimal. `None` for text that came from no file.
    pub fn sha256(&self) -> Option<String> {
        Some(self.digest.get()?.iter().map(|byte| format!("{byte:02x}")).collect())
    }

    pub fn set_digest(&self, digest: [u8; 32]) {
        self.digest.get_or_init(|| digest);
    }

    pub fn span(&self, range: Range<usize>) -> Span {
        Span::new(self.id, range)
    }

    /// The line, from 1, that holds a byte offset, and the offset at which that line starts.
    pub fn line_at(&self, offset: usize) -> (usize, usize) {
        let starts = self.line_starts.get_or_init(|| {
            std::iter::once(0).chain(self.text.match_indices('\n').map(|(at, _)| at + 1)).collect()
        });
        let line = starts.partition_point(|&start| start <= offset);
        (line, starts[line - 1])
    }
}

/// Every file that one command has read.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    files: Vec<Arc<SourceFile>>,
}

impl Sources {
    pub fn add(&mut self, path: impl AsRef<Path>, text: impl Into<String>) -> Arc<SourceFile> {
        let id = FileId(u32::try_from(self.files.len()).unwrap_or(u32::MAX));
        let path = path.as_ref().to_owned();
        let file = Arc::new(SourceFile {
            id,
            path,
            text: text.into(),
            line_starts: OnceLock::new(),
            digest: OnceLock::new(),
        });
        self.files.push(Arc::clone(&file));
        file
    }

    pub fn files(&self) -> impl Iterator<Item = &SourceFile> {
        self.files.iter().map(Arc::as_ref)
    }

    pub fn place(&self, span: Span) -> Place {
        let file = &self[span.file];
        let offset = (span.start as usize).min(file.text.len());
        let (line, start) = file.line_at(offset);
        let column = file.text[start..].char_indices().take_while(|&(at, _)| start + at < offset).count() + 1;
        Place { file: file.path.display().to_string(), line, column }
    }
}

impl std::ops::Index<FileId> for Sources {
    type Output = SourceFile;

    fn index(&self, id: FileId) -> &SourceFile {
        &self.files[id.0 as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_place_counts_lines_and_characters_from_one() {
        let mut sources = Sources::default();
        let file = sources.add("door.st", "a\r\nTür := 1;");
        assert_eq!(sources.place(file.span(8..10)).to_string(), "door.st:2:5");
        assert_eq!(sources.place(file.span(0..1)).to_string(), "door.st:1:1");
    }
}
