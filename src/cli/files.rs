//! Files that appear whole or not at all.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::Fault;
use crate::syntax::harmless;

/// A path, fit for a message.
pub fn shown(path: &Path) -> String {
    harmless(&path.to_string_lossy())
}

pub fn cannot_write(path: &Path) -> impl Fn(io::Error) -> Fault {
    move |error| {
        // The error's own text would name the temporary file.
        let cause = error.raw_os_error().map_or_else(|| error.kind().to_string(), |_| error.to_string());
        Fault::input(format!("cannot write {}: {cause}", shown(path)))
    }
}

/// Opens a file to read, or standard input for `-`.
pub fn open(path: &Path) -> Result<Box<dyn io::Read + Send>, Fault> {
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin()));
    }
    let opened = if path.is_dir() { Err(io::Error::other("it is a folder")) } else { File::open(path) };
    Ok(Box::new(opened.map_err(|error| Fault::input(format!("cannot read {}: {error}", shown(path))))?))
}

/// The folder in which `path` lies.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A file being written beside its final name. Dropping it leaves nothing behind.
pub struct Pending {
    file: BufWriter<NamedTempFile>,
    path: PathBuf,
}

impl Pending {
    pub fn new(path: &Path) -> Result<Self, Fault> {
        if path.is_dir() {
            return Err(Fault::input(format!("cannot write {}: it is a folder", shown(path))));
        }
        // Through a symbolic link, it is the target that is replaced.
        let path = path.canonicalize().unwrap_or_else(|_| path.into());
        let old = path.metadata().ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Err(Fault::input(format!("cannot write {}: it is not a regular file", shown(&path))));
        }
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(old.map_or(std::os::unix::fs::PermissionsExt::from_mode(0o666), |old| old.permissions()));
        let file =
            builder.prefix(".ineko-").suffix(".part").tempfile_in(folder_of(&path)).map_err(cannot_write(&path))?;
        Ok(Self { file: BufWriter::with_capacity(1 << 16, file), path })
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<(), Fault> {
        self.file.write_all(bytes).map_err(cannot_write(&self.path))
    }

    /// Puts the file under its name, in one step.
    pub fn commit(self) -> Result<(), Fault> {
        let finish = || {
            let file = self.file.into_inner().map_err(io::IntoInnerError::into_error)?;
            file.as_file().sync_all()?;
            file.persist(&self.path).map(drop).map_err(|failed| failed.error)
        };
        finish().map_err(cannot_write(&self.path))
    }
}

pub fn save(path: &Path, bytes: &[u8]) -> Result<(), Fault> {
    let mut file = Pending::new(path)?;
    file.write(bytes)?;
    file.commit()
}
