//! The reviewer's bundle: a folder that can be checked without ineko.
//!
//! `SHA256SUMS` records what was written. A file is replaced or removed only
//! if it is listed there and still has that checksum, or if `make` made it from such a file.

mod contents;
mod index;
mod recipe;
mod worked_out;

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use self::contents::contents;
use super::json;
use crate::certified::Certified;
use crate::checker::format::{Certificate, Documents, Entry};
use crate::commands::files::{self, Pending, cannot_write, same_file, shown};
use crate::commands::{Error, Monitor, unfinished};
use crate::report::document::Report;
use crate::report::names;
use crate::syntax::harmless;

const SUMS: &str = "SHA256SUMS";
const SUMS_HEADER: &str = "# Written by ineko.\n";
const ONE: &str = "certificate.json";
const SEVERAL: &str = "certificates.jsonl";
/// More of the certificates that a new bundle drops are counted, not named.
const NAMED: usize = 5;

/// The path within the folder of each file that a bundle may have, but for the claims files.
pub fn file_names() -> impl Iterator<Item = String> {
    let names = contents(&[], &[], &Monitor::default()).into_iter().map(|(name, _)| name);
    names.chain([ONE.into(), SUMS.into()])
}

fn sum_line(name: &str, bytes: &[u8]) -> String {
    format!("{:x}  {name}\n", Sha256::digest(bytes))
}

/// The checksums of the bundle that is in `folder` now, if there is one.
fn earlier_sums(folder: &Path) -> Option<String> {
    fs::read_to_string(folder.join(SUMS)).ok().filter(|sums| sums.starts_with(SUMS_HEADER))
}

/// Fails unless a bundle can go into `folder` without harm to any file.
pub fn inspect(folder: &Path, inputs: &[PathBuf]) -> Result<(), Error> {
    inspect_for(file_names(), folder, inputs)
}

/// The same for a bundle that may have the files with these names.
fn inspect_for(
    names: impl Iterator<Item = String>,
    folder: &Path,
    inputs: &[PathBuf],
) -> Result<(), Error> {
    let refuse = |why: String| {
        Err(Error::input(format!("cannot write a bundle to {}: {why}", shown(folder))))
    };
    // Without its last slash, the path also finds a plain file of that name.
    let folder = &folder.components().collect::<PathBuf>();
    if folder.symlink_metadata().is_err() {
        return Pending::new(folder).map(drop);
    }
    if !folder.is_dir() {
        return refuse("it is not a folder".into());
    }
    if folder.join("coq").symlink_metadata().is_ok_and(|coq| !coq.is_dir()) {
        return refuse("its `coq` is not a folder".into());
    }
    let sums = earlier_sums(folder);
    for name in names {
        let path = folder.join(&name);
        let Ok(found) = path.symlink_metadata() else { continue };
        let listed = |sums: &String| {
            name == SUMS
                || fs::read(&path).is_ok_and(|bytes| sums.contains(&sum_line(&name, &bytes)))
        };
        if !(found.is_file() && sums.as_ref().is_some_and(listed)) {
            return refuse(format!(
                "it has a file {name} that ineko did not write, or that has been changed since"
            ));
        }
        if inputs.iter().any(|input| same_file(input, &path)) {
            return refuse("that would overwrite the input".into());
        }
    }
    Pending::new(&folder.join(SUMS)).map(drop)
}

pub fn write(
    folder: &Path,
    results: &[Certified],
    reports: &[Report],
    monitor: &Monitor,
) -> Result<(), Error> {
    let mut contents = contents(results, reports, monitor);
    // Files may have appeared while the result was worked out.
    let claims_files =
        contents.iter().map(|file| file.0.clone()).filter(|name| recipe::is_claims_file(name));
    inspect_for(file_names().chain(claims_files), folder, &[])?;
    let sums: String =
        contents.iter().map(|(name, text)| sum_line(name, text.as_bytes())).collect();
    contents.push((SUMS.into(), format!("{SUMS_HEADER}{sums}")));
    if folder.is_dir() {
        let earlier = earlier_sums(folder).map(|_| earlier_certificates(folder));
        fill(folder, &contents)?;
        if let Some(earlier) = earlier {
            monitor.note(replacement_notice(folder, &earlier, results));
        }
        return Ok(());
    }
    // A new folder gets its name only when it is whole.
    let draft = files::draft_folder(folder)?;
    fill(draft.path(), &contents).map_err(|error| {
        Error::input(format!("cannot write a bundle to {}: {error}", shown(folder)))
    })?;
    files::commit_folder(draft, folder).map_err(cannot_write(folder))
}

/// Writes every file in full before any is replaced.
fn fill(folder: &Path, contents: &[(String, String)]) -> Result<(), Error> {
    // Not `create_dir_all`, which would bring back a draft that a signal has just removed.
    if !folder.join("coq").is_dir() {
        fs::create_dir(folder.join("coq")).map_err(cannot_write(folder))?;
    }
    let pending =
        contents.iter().map(|(name, text)| Pending::with(&folder.join(name), text.as_bytes()));
    let pending = pending.collect::<Result<Vec<_>, _>>()?;
    let stale = stale_files(folder, contents);
    // A signal waits until the files and their checksums agree again.
    let _uninterrupted = unfinished::hold();
    stale.iter().try_for_each(|path| fs::remove_file(path).map_err(cannot_write(path)))?;
    pending.into_iter().try_for_each(Pending::commit)
}

/// What an earlier bundle has in `folder` that `contents` will not replace, and all that Coq has
/// made there.
///
/// `make` goes by the files' times, which copying changes. So it could take an old compiled file
/// for a new one.
fn stale_files(folder: &Path, contents: &[(String, String)]) -> Vec<PathBuf> {
    let Some(sums) = earlier_sums(folder) else { return Vec::new() };
    let is_new = |name: &str| contents.iter().any(|file| file.0 == name);
    let is_unchanged = |name: &str| {
        fs::read(folder.join(name)).is_ok_and(|bytes| sums.contains(&sum_line(name, &bytes)))
    };

    // The list is only a file, so no name from it is used that could lead out of `coq/`.
    let earlier = sums.lines().filter_map(|line| Some(line.split_once("  ")?.1));
    let claims_files = earlier.clone().filter(|name| recipe::is_claims_file(name));
    let sources = earlier.chain(contents.iter().map(|file| file.0.as_str()));
    let modules: HashSet<_> = sources
        .filter_map(|name| name.strip_prefix("coq/")?.strip_suffix(".v"))
        .filter(|module| module.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_'))
        .collect();

    // A bundle of an older ineko has a table of its results.
    let others = claims_files.chain([ONE, SEVERAL, "coq/results.tsv"]).map(String::from);
    let written = modules.iter().map(|module| format!("coq/{module}.v")).chain(others);
    let mut stale: Vec<_> = written.filter(|name| !is_new(name) && is_unchanged(name)).collect();
    for module in modules {
        stale.extend(["vo", "vok", "vos", "glob"].map(|ending| format!("coq/{module}.{ending}")));
        stale.push(format!("coq/.{module}.aux"));
    }
    // What `make` writes, in this bundle or an older one.
    stale.extend(["coq/assumptions.txt", "make.log"].map(String::from));
    let paths = stale.iter().map(|name| folder.join(name));
    paths.filter(|path| path.symlink_metadata().is_ok_and(|found| !found.is_dir())).collect()
}

/// The certificates of the bundle that is in `folder` now, as far as they can be read.
fn earlier_certificates(folder: &Path) -> Vec<Certificate> {
    let mut certificates = Vec::new();
    for bytes in [ONE, SEVERAL].into_iter().filter_map(|name| fs::read(folder.join(name)).ok()) {
        let Ok(mut documents) = Documents::new(bytes.as_slice()) else { continue };
        while let Ok(Some(document)) = documents.next_document() {
            if let Ok(Entry::Certificate(certificate)) = document.read() {
                certificates.push(certificate);
            }
        }
    }
    certificates
}

fn replacement_notice(folder: &Path, earlier: &[Certificate], results: &[Certified]) -> String {
    let kept: HashSet<_> =
        results.iter().map(|certified| json::compact(certified.certificate())).collect();
    let dropped: Vec<_> =
        earlier.iter().filter(|certificate| !kept.contains(&json::compact(certificate))).collect();

    let mut notice = format!("Replaced the bundle in {}.", shown(folder));
    if earlier.is_empty() {
        return notice;
    }
    if dropped.is_empty() {
        return notice + " The new one holds every certificate that it held.";
    }
    notice += " It no longer holds:\n";
    for certificate in dropped.iter().take(NAMED) {
        notice += &format!("  {}\n", harmless(&names::certificate(certificate)));
    }
    if dropped.len() > NAMED {
        notice += &format!("  and {} more\n", dropped.len() - NAMED);
    }
    notice
        + "To put several results in one bundle, save each with --name and -o FILE.jsonl, and then run\n  \
              ineko check first.jsonl second.jsonl -o FOLDER/"
}
