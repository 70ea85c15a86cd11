//! Files: those that are read, and those that are written, which appear whole or not at all.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempDir};

use super::{Error, unfinished};
use crate::syntax::harmless;

/// A path, fit for a message.
pub fn shown(path: &Path) -> String {
    harmless(&path.to_string_lossy())
}

pub fn cannot_write(path: &Path) -> impl Fn(io::Error) -> Error {
    move |error| {
        // The error's own text may go on to name the temporary file.
        let cause = error.to_string();
        Error::input(format!(
            "cannot write {}: {}",
            shown(path),
            cause.split(" at path ").next().unwrap_or_default()
        ))
    }
}

pub fn same_file(a: &Path, b: &Path) -> bool {
    a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}

/// Where a table, a claims file or certificates are read from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Input {
    /// The file at this path. No output of the same command may overwrite it.
    File(PathBuf),
    /// What such a file would hold. Messages call it `<input>`.
    Bytes(Vec<u8>),
    /// The process's standard input.
    Stdin,
}

impl Input {
    /// What messages call it.
    pub(crate) fn name(&self) -> String {
        match self {
            Self::File(path) => shown(path),
            Self::Bytes(_) => "<input>".into(),
            Self::Stdin => "-".into(),
        }
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        match self {
            Self::File(path) => Some(path),
            Self::Bytes(_) | Self::Stdin => None,
        }
    }

    pub(crate) fn open(&self) -> Result<Box<dyn io::Read + Send + '_>, Error> {
        let opened = match self {
            Self::Bytes(bytes) => return Ok(Box::new(bytes.as_slice())),
            Self::Stdin => return Ok(Box::new(io::stdin())),
            Self::File(path) if path.is_dir() => Err(io::Error::other("it is a folder")),
            Self::File(path) => File::open(path),
        };
        match opened {
            Ok(file) => Ok(Box::new(file)),
            Err(error) => Err(Error::input(format!("cannot read {}: {error}", self.name()))),
        }
    }
}

/// The folder in which `path` lies.
fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Where a file or folder at `path` is or would be, by one name for all the paths that lead there.
pub fn place(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| {
        let folder = folder_of(path);
        let folder = folder.canonicalize().unwrap_or_else(|_| folder.into());
        folder.join(path.file_name().unwrap_or_default())
    })
}

/// A file being written beside its final name. Dropping it leaves nothing behind.
pub struct Pending {
    file: BufWriter<NamedTempFile>,
    path: PathBuf,
}

impl Pending {
    pub fn new(path: &Path) -> Result<Self, Error> {
        if path.is_dir() {
            return Err(Error::input(format!("cannot write {}: it is a folder", shown(path))));
        }
        // Through a symbolic link, it is the target that is replaced.
        let path = path.canonicalize().unwrap_or_else(|_| path.into());
        let old = path.metadata().ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Err(Error::input(format!(
                "cannot write {}: it is not a regular file",
                shown(&path)
            )));
        }
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(
            old.map_or(std::os::unix::fs::PermissionsExt::from_mode(0o666), |old| {
                old.permissions()
            }),
        );
        let mut unfinished = unfinished::hold();
        let file = builder
            .prefix(".ineko-")
            .suffix(".part")
            .tempfile_in(folder_of(&path))
            .map_err(cannot_write(&path))?;
        unfinished.list(file.path());
        Ok(Self { file: BufWriter::with_capacity(1 << 16, file), path })
    }

    /// A file that is written in full and on the disk, so that only its renaming is left.
    pub fn with(path: &Path, bytes: &[u8]) -> Result<Self, Error> {
        let mut file = Self::new(path)?;
        file.write(bytes)?;
        file.settle().map(|()| file)
    }

    fn settle(&mut self) -> Result<(), Error> {
        self.file
            .flush()
            .and_then(|()| self.file.get_ref().as_file().sync_all())
            .map_err(cannot_write(&self.path))
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.file.write_all(bytes).map_err(cannot_write(&self.path))
    }

    /// Puts the file under its name, in one step.
    pub fn commit(mut self) -> Result<(), Error> {
        self.settle()?;
        self.file
            .into_parts()
            .0
            .persist(&self.path)
            .map(drop)
            .map_err(|failed| cannot_write(&self.path)(failed.error))
    }
}

/// An empty folder beside `path`, which is removed when it is dropped.
pub fn draft_folder(path: &Path) -> Result<TempDir, Error> {
    let mut unfinished = unfinished::hold();
    let draft = tempfile::Builder::new()
        .prefix(".ineko-")
        .tempdir_in(folder_of(path))
        .map_err(cannot_write(path))?;
    unfinished.list(draft.path());
    Ok(draft)
}

/// Gives a draft folder its name, in one step.
pub fn commit_folder(mut draft: TempDir, path: &Path) -> io::Result<()> {
    // A signal must not be halfway through emptying the draft.
    let _uninterrupted = unfinished::hold();
    std::fs::rename(draft.path(), path)?;
    draft.disable_cleanup(true);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::commands::threads::on_deep_stack;

    /// This is the one ending that no input can bring about.
    #[test]
    fn a_panic_leaves_no_temporary_file_or_folder() {
        let folder = tempfile::tempdir().unwrap();
        let count = || folder.path().read_dir().unwrap().count();
        let work = || -> Result<(), Error> {
            let _file = Pending::with(&folder.path().join("a.json"), b"half")?;
            let _draft = draft_folder(&folder.path().join("bundle"))?;
            std::panic::panic_any(count())
        };
        let panic = std::panic::catch_unwind(|| on_deep_stack(work)).unwrap_err();
        assert_eq!((panic.downcast_ref::<usize>(), count()), (Some(&2), 0));
    }
}
