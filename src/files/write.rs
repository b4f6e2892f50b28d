//! Writes beside the target and renames, so that a reader sees the old file or the whole new one.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::diagnostic::{Code, Diagnostic};

/// Replaces the file at `path` with what `fill` writes. On any error the old file stays as it was.
pub fn write(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Diagnostic> {
    replace(path, fill).map_err(|error| refusal(path, &error))
}

/// Whether [`write`] would be allowed. It changes nothing.
pub fn check_writable(path: &Path) -> Result<(), Diagnostic> {
    if is_device(path) {
        Ok(())
    } else {
        draft(&target(path)).map(drop).map_err(|error| refusal(path, &error))
    }
}

pub fn make_folder(path: &Path) -> Result<(), Diagnostic> {
    fs::create_dir_all(path).map_err(|error| refusal(path, &error))
}

fn refusal(path: &Path, error: &io::Error) -> Diagnostic {
    // The error's own text would name the temporary file.
    Diagnostic::error(Code::CannotWrite, format!("cannot write `{}`: {}", path.display(), error.kind()))
        .help("check that the folder exists, that you may write there, and that the disk has room")
}

fn replace(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    if is_device(path) {
        return buffered(&File::options().write(true).open(path)?, fill);
    }
    let target = target(path);
    let draft = draft(&target)?;
    buffered(draft.as_file(), fill)?;
    draft.persist(target).map(drop).map_err(|error| error.error)
}

/// A device or a pipe, such as /dev/stdout, is written to and never replaced.
fn is_device(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|existing| !existing.is_file())
}

/// Through a link, the file is replaced and the link kept.
fn target(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

fn draft(target: &Path) -> io::Result<NamedTempFile> {
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let draft =
        tempfile::Builder::new().prefix(".plctest-").make_in(folder, |path| File::create_new(path))?;
    if let Ok(existing) = fs::metadata(target) {
        if existing.permissions().readonly() {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        draft.as_file().set_permissions(existing.permissions())?;
    }
    Ok(draft)
}

fn buffered(file: &File, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut writer = BufWriter::with_capacity(1 << 16, file);
    fill(&mut writer)?;
    writer.flush()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("suite.csv");
        write(&path, |out| out.write_all(b"old")).unwrap();
        let failed = write(&path, |out| out.write_all(b"new").and(Err(io::ErrorKind::StorageFull.into())));
        assert_eq!(failed.unwrap_err().code, Code::CannotWrite);
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
