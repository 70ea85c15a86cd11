//! Files that appear whole or not at all.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use tempfile::{NamedTempFile, TempDir};

use super::Fault;
use crate::syntax::harmless;

/// A path, fit for a message.
pub fn shown(path: &Path) -> String {
    harmless(&path.to_string_lossy())
}

pub fn cannot_write(path: &Path) -> impl Fn(io::Error) -> Fault {
    move |error| {
        // The error's own text may go on to name the temporary file.
        let cause = error.to_string();
        Fault::input(format!("cannot write {}: {}", shown(path), cause.split(" at path ").next().unwrap_or_default()))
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
fn folder_of(path: &Path) -> &Path {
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
        let mut unfinished = unfinished();
        let file =
            builder.prefix(".ineko-").suffix(".part").tempfile_in(folder_of(&path)).map_err(cannot_write(&path))?;
        unfinished.push(file.path().into());
        Ok(Self { file: BufWriter::with_capacity(1 << 16, file), path })
    }

    /// A file that is written in full and on the disk, so that only its renaming is left.
    pub fn with(path: &Path, bytes: &[u8]) -> Result<Self, Fault> {
        let mut file = Self::new(path)?;
        file.write(bytes)?;
        file.settle().map(|()| file)
    }

    fn settle(&mut self) -> Result<(), Fault> {
        self.file.flush().and_then(|()| self.file.get_ref().as_file().sync_all()).map_err(cannot_write(&self.path))
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<(), Fault> {
        self.file.write_all(bytes).map_err(cannot_write(&self.path))
    }

    /// Puts the file under its name, in one step.
    pub fn commit(mut self) -> Result<(), Fault> {
        self.settle()?;
        self.file.into_parts().0.persist(&self.path).map(drop).map_err(|failed| cannot_write(&self.path)(failed.error))
    }
}

/// An empty folder beside `path`, which is removed when it is dropped.
pub fn draft_folder(path: &Path) -> Result<TempDir, Fault> {
    let mut unfinished = unfinished();
    let draft = tempfile::Builder::new().prefix(".ineko-").tempdir_in(folder_of(path)).map_err(cannot_write(path))?;
    unfinished.push(draft.path().into());
    Ok(draft)
}

/// The temporary files and folders that Ctrl-C must remove. One that is gone by then does no harm.
pub fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    static PATHS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    static HANDLER: Once = Once::new();
    let paths = || PATHS.lock().unwrap_or_else(PoisonError::into_inner);
    HANDLER.call_once(|| {
        // Without a handler a temporary file may stay behind, but never under the name that was asked for.
        _ = ctrlc::set_handler(move || {
            let paths = paths();
            paths.iter().for_each(|path| _ = std::fs::remove_file(path).or_else(|_| std::fs::remove_dir_all(path)));
            std::process::exit(130);
        });
    });
    paths()
}
