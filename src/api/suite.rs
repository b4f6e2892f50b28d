//! A suite as its CSV text. Its columns get their meaning only when it meets a program.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Error, Problem};
use crate::diagnostic::{Code, Diagnostic, SourceFile, Sources};
use crate::files;

/// What problems call a suite that came from no file.
const UNNAMED: &str = "<suite>";

/// Tests in the CSV format of the command line.
#[derive(Clone, Debug)]
pub struct Suite {
    path: PathBuf,
    csv: String,
    warnings: Vec<Problem>,
}

impl Suite {
    /// Reads a file in any encoding that the command line takes. Its content is checked when it is run.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        let mut sources = Sources::default();
        let file =
            files::read(path.as_ref(), &mut sources).map_err(|error| Error::new(&[error], &sources))?;
        Ok(Self { path: file.path.clone(), ..Self::from_csv(file.text.clone()) })
    }

    /// Takes text, which is checked when it is run.
    pub fn from_csv(csv: impl Into<String>) -> Self {
        Self { path: UNNAMED.into(), csv: csv.into(), warnings: Vec::new() }
    }

    /// The text, from the header on.
    pub fn csv(&self) -> &str {
        &self.csv
    }

    /// Writes the file whole or not at all.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        files::write(path.as_ref(), |out| out.write_all(self.csv.as_bytes()))
            .map_err(|error| Error::new(&[error], &Sources::default()))
    }

    /// What came up while it was generated, such as logic that cannot run and so gave no expected values.
    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }

    pub(super) fn generated(suite: &crate::suite::Suite, warnings: Vec<Problem>) -> Result<Self, Diagnostic> {
        let mut bytes = Vec::new();
        suite.write(&mut bytes).map_err(|error| Diagnostic::error(Code::CannotWrite, error.to_string()))?;
        Ok(Self { warnings, ..Self::from_csv(String::from_utf8_lossy(&bytes)) })
    }

    pub(super) fn add_to(&self, sources: &mut Sources) -> Arc<SourceFile> {
        sources.add(&self.path, self.csv.strip_prefix('\u{feff}').unwrap_or(&self.csv))
    }
}
