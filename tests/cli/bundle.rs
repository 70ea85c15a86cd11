//! The reviewer's bundle. These tests need Python, make, Coq and CoqInterval.

use sha2::{Digest, Sha256};

use crate::coq::library;
use crate::support::Folder;

fn bundled() -> Folder {
    let folder = Folder::new();
    folder.ineko(&["certify", "3", "2", "1.2", "-o", "bundle/"]).expect(0);
    folder
}

/// Lends the copy what `--coq` compiled from the very same sources. The last two files are left for `make`.
fn lend_compiled_files(folder: &Folder) {
    let (library, project) = (library(), include_str!("../../proofs/coq/_CoqProject"));
    let names: Vec<_> = project.lines().filter(|line| line.ends_with(".v")).collect();
    for name in &names[..names.len() - 2] {
        assert_eq!(folder.read(&format!("copy/coq/{name}")), std::fs::read_to_string(library.join(name)).unwrap());
        folder.write(&format!("copy/coq/{name}o"), std::fs::read(library.join(format!("{name}o"))).unwrap());
    }
}

/// Changes a file, and its checksum with it, as a forger would.
fn forge(folder: &Folder, name: &str, change: impl Fn(&str) -> String) {
    let (path, hash) = (format!("copy/{name}"), |text: &str| format!("{:x}", Sha256::digest(text)));
    let honest = folder.read(&path);
    let forged = change(&honest);
    assert_ne!(honest, forged);
    folder.write("copy/SHA256SUMS", folder.read("copy/SHA256SUMS").replace(&hash(&honest), &hash(&forged)));
    folder.write(&path, forged);
}

#[test]
fn a_copy_passes_both_checks_and_fails_both_once_its_verdict_is_changed() {
    let folder = bundled();
    folder.run("sh", &["-c", "cp -R bundle copy && rm -r bundle"]).expect(0);
    let python = || folder.run("python3", &["-I", "copy/verify.py", "copy/certificate.json"]);
    let make = || folder.run("make", &["-C", "copy"]);
    python().expect(0).says("Bazza");
    folder.run("make", &["-C", "copy", "--dry-run"]).expect(0).says("Ineko Rules.v").says("Ineko Replay.v");
    lend_compiled_files(&folder);
    make()
        .expect(0)
        .says("Ineko Replay.v")
        .says("wins p q lambda Bazza")
        .says("Coq proved the theorems above, from the standard");

    let (certificate, theorems) = (folder.read("copy/certificate.json"), folder.read("copy/coq/Result.v"));
    folder.write("copy/certificate.json", certificate.replace("\"bazza\"", "\"alice\""));
    python().expect(1);
    make().expect(2).says("certificate.json: FAILED");
    folder.write("copy/certificate.json", certificate);

    forge(&folder, "coq/Result.v", |text| text.replace("wins p q lambda Bazza", "wins p q lambda Alice"));
    make().expect(2).says("Error");
    forge(&folder, "coq/Result.v", |_| {
        let imports = theorems.split("Definition").next().unwrap();
        format!("{imports}Theorem lie : wins 3 2 1.2 Alice.\nProof. Admitted.\nPrint Assumptions lie.\n")
    });
    make().expect(2).says("not standard");
}

#[test]
fn a_bundle_replaces_an_earlier_one_and_leaves_other_files() {
    let folder = bundled();
    folder.write("bundle/notes.txt", "mine");
    folder.ineko(&["boundary", "1..2", "2", "--step", "1", "-o", "bundle/"]).expect(0);
    assert_eq!(folder.read("bundle/notes.txt"), "mine");
    assert!(!folder.path("bundle/certificate.json").exists());
    folder.run("make", &["-C", "bundle", "checksums", "python"]).expect(0);
}

#[test]
fn a_bundle_never_overwrites_what_it_did_not_write() {
    for name in ["README.md", "SHA256SUMS", "Makefile"] {
        let folder = Folder::new();
        folder.write(name, "mine");
        folder.ineko(&["certify", "3", "2", "1.2", "-o", "./"]).expect(2).says(name).says("did not write");
        assert_eq!((folder.read(name), folder.path("").read_dir().unwrap().count()), ("mine".into(), 1));
    }
    let folder = bundled();
    folder.ineko(&["check", "bundle/certificate.json", "-o", "bundle/"]).expect(2).says("overwrite the input");
    folder.write("bundle/report.tex", "edited");
    folder.ineko(&["certify", "1", "2", "0.9", "-o", "bundle/"]).expect(2).says("report.tex");
    folder.ineko(&["certify", "1", "2", "0.9", "-o", "bundle/report.tex/"]).expect(2).says("not a folder");
    assert_eq!(folder.read("bundle/report.tex"), "edited");
    assert!(folder.read("bundle/certificate.json").contains("1.2"));
}
