//! The reviewer's bundle: a folder that can be checked without ineko.
//!
//! `SHA256SUMS` records what was written. A file is replaced or removed only
//! if it is listed there and still has that checksum.

use std::fs;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use super::files::{self, Pending, cannot_write, shown};
use super::output::{json, json_lines, same_file};
use super::{Fault, coq};
use crate::kernel::Verified;
use crate::report::coq::LIBRARY;
use crate::report::document::{Report, html, latex};

const SUMS: &str = "SHA256SUMS";
const SUMS_HEADER: &str = "# Written by ineko.\n";
const ONE: &str = "certificate.json";
const SEVERAL: &str = "certificates.jsonl";

/// Each file's path and text, but for the checksums.
fn contents(results: &[Verified], reports: &[Report]) -> Vec<(String, String)> {
    let (certificates, text) = if let [one] = results { (ONE, json(one)) } else { (SEVERAL, json_lines(results)) };
    let filled = |template: &str| {
        let library: Vec<_> = LIBRARY.iter().map(|file| file.0).collect();
        let assumptions = coq::REALS
            .map(|name| format!("{name}( |$$)"))
            .into_iter()
            .chain(coq::PRIMITIVES.map(|file| format!("{file}\\.")));
        template
            .replace("@CERTIFICATES@", certificates)
            .replace("@LIBRARY@", &library.join(" "))
            .replace("@ASSUMPTIONS@", &assumptions.collect::<Vec<_>>().join("|"))
            .replace("@VERSION@", env!("CARGO_PKG_VERSION"))
    };
    let own = [
        ("README.md", filled(include_str!("../../data/bundle/README.md"))),
        ("Makefile", filled(include_str!("../../data/bundle/Makefile"))),
        ("verify.py", include_str!("../../proofs/verify.py").into()),
        (certificates, text),
        ("report.html", html(reports)),
        ("report.tex", latex(reports)),
        ("coq/Result.v", coq::source(results)),
    ];
    let library = LIBRARY.iter().map(|(name, text)| (format!("coq/{name}"), (*text).into()));
    own.into_iter().map(|(name, text)| (name.into(), text)).chain(library).collect()
}

fn sum_line(name: &str, bytes: &[u8]) -> String {
    format!("{:x}  {name}\n", Sha256::digest(bytes))
}

/// Fails unless a bundle can go into `folder` without harm to any file.
pub fn inspect(folder: &Path, inputs: &[PathBuf]) -> Result<(), Fault> {
    let refuse = |why: String| Err(Fault::input(format!("cannot write a bundle to {}: {why}", shown(folder))));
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
    let sums = fs::read_to_string(folder.join(SUMS)).ok().filter(|sums| sums.starts_with(SUMS_HEADER));
    for name in contents(&[], &[]).into_iter().map(|file| file.0).chain([ONE.into(), SUMS.into()]) {
        let path = folder.join(&name);
        let Ok(found) = path.symlink_metadata() else { continue };
        let listed =
            |sums: &String| name == SUMS || fs::read(&path).is_ok_and(|bytes| sums.contains(&sum_line(&name, &bytes)));
        if !(found.is_file() && sums.as_ref().is_some_and(listed)) {
            return refuse(format!("it has a file {name} that ineko did not write, or that has been changed since"));
        }
        if inputs.iter().any(|input| same_file(input, &path)) {
            return refuse("that would overwrite the input".into());
        }
    }
    Pending::new(&folder.join(SUMS)).map(drop)
}

pub fn write(folder: &Path, results: &[Verified], reports: &[Report]) -> Result<(), Fault> {
    // Files may have appeared while the result was worked out.
    inspect(folder, &[])?;
    let mut contents = contents(results, reports);
    let sums: String = contents.iter().map(|(name, text)| sum_line(name, text.as_bytes())).collect();
    contents.push((SUMS.into(), format!("{SUMS_HEADER}{sums}")));
    if folder.is_dir() {
        return fill(folder, &contents);
    }
    // A new folder gets its name only when it is whole.
    let mut draft = files::draft_folder(folder)?;
    fill(draft.path(), &contents)
        .map_err(|fault| Fault::input(format!("cannot write a bundle to {}: {}", shown(folder), fault.message)))?;
    fs::rename(draft.path(), folder).map_err(cannot_write(folder))?;
    draft.disable_cleanup(true);
    Ok(())
}

/// Writes every file in full before any is replaced.
fn fill(folder: &Path, contents: &[(String, String)]) -> Result<(), Fault> {
    fs::create_dir_all(folder.join("coq")).map_err(cannot_write(folder))?;
    let pending = contents.iter().map(|(name, text)| Pending::with(&folder.join(name), text.as_bytes()));
    let pending = pending.collect::<Result<Vec<_>, _>>()?;
    // Holding the list makes Ctrl-C wait until the files and their checksums agree again.
    let _uninterrupted = files::unfinished();
    pending.into_iter().try_for_each(Pending::commit)?;
    let stale = [ONE, SEVERAL].into_iter().filter(|name| contents.iter().all(|file| file.0 != *name));
    stale
        .map(|name| folder.join(name))
        .filter(|path| path.exists())
        .try_for_each(|path| fs::remove_file(&path).map_err(cannot_write(&path)))
}
