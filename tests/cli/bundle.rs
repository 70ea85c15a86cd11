//! The reviewer's bundle. These tests need Python, make, Coq and CoqInterval.

use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

use serde_json::json;
use sha2::{Digest, Sha256};

use crate::coq::library;
use crate::support::{BINARY, Folder, Run};

fn bundled() -> Folder {
    let folder = Folder::new();
    folder.ineko(&["certify", "3", "2", "1.2", "-o", "bundle/"]).expect(0);
    folder
}

/// Lends the copy what `--coq` compiled from the very same sources. The last two files are left for `make`.
pub fn lend_compiled_files(folder: &Folder) {
    let (library, project) = (library(), include_str!("../../proofs/coq/_CoqProject"));
    let names: Vec<_> = project.lines().filter(|line| line.ends_with(".v")).collect();
    for name in &names[..names.len() - 2] {
        assert_eq!(
            folder.read(&format!("copy/coq/{name}")),
            std::fs::read_to_string(library.join(name)).unwrap()
        );
        folder.write(
            &format!("copy/coq/{name}o"),
            std::fs::read(library.join(format!("{name}o"))).unwrap(),
        );
    }
}

/// Changes a file, and its checksum with it, as a forger would.
pub fn forge(folder: &Folder, name: &str, change: impl Fn(&str) -> String) {
    let (path, hash) = (format!("copy/{name}"), |text: &str| format!("{:x}", Sha256::digest(text)));
    let honest = folder.read(&path);
    let forged = change(&honest);
    assert_ne!(honest, forged);
    folder.write(
        "copy/SHA256SUMS",
        folder.read("copy/SHA256SUMS").replace(&hash(&honest), &hash(&forged)),
    );
    folder.write(&path, forged);
}

#[test]
fn a_copy_passes_both_checks_and_fails_both_once_its_verdict_is_changed() {
    let folder = bundled();
    folder.run("sh", &["-c", "cp -R bundle copy && rm -r bundle"]).expect(0);
    let python = || folder.run("python3", &["-I", "copy/verify.py", "copy/certificate.json"]);
    let make = || folder.run("make", &["-C", "copy"]);
    python().expect(0).says("Bazza");
    folder
        .run("make", &["-C", "copy", "--dry-run"])
        .expect(0)
        .says("Ineko Rules.v")
        .says("Ineko Replay.v");
    lend_compiled_files(&folder);
    make()
        .expect(0)
        .says("Compiling the library.")
        .says("Result 1, proved: the answer for p = 3, q = 2, lambda = 1.2.")
        .says("In all: 1 proved, 0 refuted, 0 undecided, 0 not covered.");
    assert!(folder.read("copy/make.log").contains("wins p q lambda Bazza"));

    let certificate = folder.read("copy/certificate.json");
    folder.write("copy/certificate.json", certificate.replace("\"bazza\"", "\"alice\""));
    python().expect(1);
    make().expect(2).says("certificate.json: FAILED");
    folder.write("copy/certificate.json", certificate);

    for name in ["coq/Result.v", "coq/statements.txt"] {
        forge(&folder, name, |text| text.replace("wins p q lambda Bazza", "wins p q lambda Alice"));
    }
    let run = make().expect(2).says(
        "Result 1, NOT COVERED: the answer for p = 3, q = 2, lambda = 1.2. \
         Left out: the outcome of optimal play: Coq could not",
    );
    let proved = proved(&folder.read("copy/make.log")).to_owned();
    assert!(proved.contains("greedy_drawn p q lambda") && !proved.contains("Alice"), "{proved}");
    assert_eq!(tally(&run), "In all: 0 proved, 0 refuted, 0 undecided, 1 not covered.");
}

/// The theorems in a report or a log.
fn proved(report: &str) -> &str {
    let theorems = report.split_once("Coq proved:\n").unwrap_or_else(|| panic!("{report}")).1;
    theorems.split_once("Assumptions:").unwrap().0
}

/// The last line that is not make's own.
fn tally(run: &Run) -> &str {
    run.out.lines().rfind(|line| !line.starts_with("make")).unwrap()
}

/// A folder whose `copy/` is the bundle of an audit, with the library compiled. Each claim has a name, a statement and a verdict.
fn audited(claims: &[(&str, &str, &str)]) -> Folder {
    let (mut asked, mut found, mut evidence) = (Vec::new(), Vec::new(), json!({}));
    for ((name, statement, verdict), number) in claims.iter().zip(1..) {
        asked.push(json!({"name": name, "statement": statement}));
        found.push(match *verdict {
            "refuted" => json!({"name": name, "verdict": verdict, "counterexample": {}}),
            _ => json!({"name": name, "verdict": verdict}),
        });
        if *verdict != "undecided" {
            evidence[format!("claim.{number}")] = json!("compare");
        }
    }
    let audit = json!({"format": "ineko/1", "kind": "audit", "query": {"title": "Lemmas", "claims": asked},
                       "claim": {"claims": found}, "evidence": evidence});
    let folder = Folder::new();
    folder.write("audit.json", audit.to_string());
    folder.ineko(&["check", "audit.json", "-o", "copy/"]).expect(0);
    lend_compiled_files(&folder);
    folder
}

/// Puts a command `rocq` in `bin/`, beside the few tools that a reviewer needs, and no `coqc`.
/// It is Coq, but that it is killed at the theorem of the first claim, and is given a false one for the third.
fn unreliable_rocq(folder: &Folder) {
    let path = std::env::var("PATH").unwrap();
    let found = |tool| {
        std::env::split_paths(&path)
            .map(|folder| folder.join(tool))
            .find(|file| file.exists())
            .unwrap()
    };
    std::fs::create_dir(folder.path("bin")).unwrap();
    for tool in ["make", "sh", "awk", "grep", "cat", "echo", "mkdir", "mv", "rm", "sha256sum"] {
        symlink(found(tool), folder.path(&format!("bin/{tool}"))).unwrap();
    }
    let script = format!(
        r#"#!/bin/sh
        PATH='{path}'
        [ "$1" = compile ] && shift || exit 1
        case "$*" in *Attempt.v)
            sed 's/^  3001 < 3002/  3002 < 3001/' Attempt.v > changed && mv changed Attempt.v
            if grep -q '^Theorem certified_Lemma_1 ' Attempt.v; then
                sed '/^Theorem certified_Lemma_1 /,$d' Attempt.v > changed && mv changed Attempt.v
                coqc "$@"
                kill -s KILL $$
            fi
        esac
        exec coqc "$@"
        "#
    );
    folder.write("rocq", script);
    // Another test's child could inherit a file that this process has open for writing, and then it cannot be run.
    folder.run("cp", &["rocq", "bin/rocq"]).expect(0);
    std::fs::set_permissions(folder.path("bin/rocq"), PermissionsExt::from_mode(0o755)).unwrap();
}

#[test]
fn make_and_check_name_what_coq_fails_on_and_go_on() {
    let hostile = "L' $(touch hit) `touch hit` %s\\n *) \"\t\n\u{1b}[31m";
    let folder = audited(&[
        ("Lemma 1", "1001 < 1002", "proved"),
        ("Lemma 2", "2001 < 2002", "proved"),
        (hostile, "3001 < 3002", "proved"),
        ("Lemma 4", "4002 < 4001", "refuted"),
        ("Conjecture", "5001 < 5002", "undecided"),
        ("Lemma 6", "6001 < 6002", "proved"),
    ]);
    unreliable_rocq(&folder);
    let run = |program: &str, arguments: &[&str]| {
        let mut command = Command::new(program);
        command.args(arguments).current_dir(folder.path("")).env("PATH", folder.path("bin"));
        Run::of(command.env("XDG_CACHE_HOME", library().ancestors().nth(2).unwrap()), b"")
    };
    let made = run("make", &["-s", "-C", "copy"]).expect(2);
    let checked = run(BINARY, &["check", "--coq", "audit.json"]).expect(3);
    for (report, run) in [(&folder.read("copy/make.log"), &made), (&checked.out, &checked)] {
        let report = proved(report);
        let theorems: Vec<_> =
            report.lines().filter_map(|line| line.strip_prefix("Theorem certified_")).collect();
        assert_eq!(theorems, ["Lemma_2 :", "Lemma_4 :", "Lemma_6 :"]);
        assert!(
            report.contains("~ (4002 < 4001)")
                && !report.contains("1001")
                && !report.contains("3001"),
            "{report}"
        );
        let results = "\n\
            Result 1, NOT COVERED: Lemma 1 (the claim \"1001 < 1002\"). \
            Left out: certified_Lemma_1: Coq could not follow its proof.\n\
            Result 2, proved: Lemma 2 (the claim \"2001 < 2002\").\n\
            Result 3, NOT COVERED: L' $(touch hit) `touch hit` %s\\n *) \"  \u{fffd}[31m \
            (the claim \"3001 < 3002\"). \
            Left out: certified_L_touch_hit_touch_hit_s_n_31m: Coq could not follow its proof.\n\
            Result 4, refuted: Lemma 4 (the claim \"4002 < 4001\").\n\
            Result 5, UNDECIDED: Conjecture (the claim \"5001 < 5002\").\n\
            Result 6, proved: Lemma 6 (the claim \"6001 < 6002\").\n";
        assert!(run.out.contains(results), "{}", run.out);
        assert_eq!(tally(run), "In all: 2 proved, 1 refuted, 1 undecided, 2 not covered.");
        assert!(run.err.lines().all(|line| line.starts_with("make")), "{}", run.err);
    }
    assert_eq!(folder.run("find", &[".", "-name", "hit", "-o", "-name", ".ineko-*"]).out, "");
}

#[test]
fn without_a_theorem_coq_is_not_said_to_have_proved_anything() {
    let folder = audited(&[("Conjecture", "1 < 2", "undecided")]);
    let mut check = Command::new(BINARY);
    check.args(["check", "--coq"]).arg(folder.path("audit.json"));
    let check = Run::of(check.env("XDG_CACHE_HOME", library().ancestors().nth(2).unwrap()), b"");
    let (made, check) = (folder.run("make", &["-C", "copy"]).expect(2), check.expect(3));
    for (report, run) in [(&folder.read("copy/make.log"), &made), (&check.out, &check)] {
        assert_eq!(tally(run), "In all: 0 proved, 0 refuted, 1 undecided, 0 not covered.");
        assert!(report.contains("Coq proved nothing.") && !report.contains("Coq proved:"));
    }
    forge(&folder, "coq/statements.txt", |text| text.replace("undecided", "proved"));
    let run = folder.run("make", &["-C", "copy"]).expect(2).says("it has no theorem");
    assert_eq!(tally(&run), "In all: 0 proved, 0 refuted, 0 undecided, 1 not covered.");
}

#[test]
fn a_false_theorem_is_never_shown_or_counted() {
    let folder = audited(&[("Lemma", "1 < 2", "proved")]);
    let honest = folder.read("copy/coq/Result.v");
    let imports = honest.split("\nTheorem ").next().unwrap();
    let lie = "Theorem certified_Lemma :\n  2 < 1.";
    forge(&folder, "coq/statements.txt", |text| {
        format!("{}{lie}\n", text.split_once("Theorem ").unwrap().0)
    });
    let refused = |words: &str| {
        let run = folder.run("make", &["-C", "copy"]).expect(2).says("Result 1, NOT COVERED");
        assert_eq!(tally(&run), "In all: 0 proved, 0 refuted, 0 undecided, 1 not covered.");
        let log = folder.read("copy/make.log");
        assert!(log.contains(words) && log.ends_with("Coq proved nothing.\n\n"), "{words}\n{log}");
    };
    // The evidence is still that of the true theorem.
    refused("did not confirm");
    for (text, words) in [
        (format!("{lie}\nProof. Admitted."), "not standard"),
        (
            format!(
                "Module Uint63. Axiom add_spec : 2 < 1. End Uint63.\n{lie}\nProof. exact Uint63.add_spec.\nQed."
            ),
            "not standard",
        ),
        (
            format!(
                "Unset Guard Checking.\nFixpoint f (n : nat) : 2 < 1 := f n.\n{lie}\nProof. exact (f 0%nat).\nQed."
            ),
            "not standard",
        ),
        (
            format!(
                "Module Ineko. Module Checker. Axiom checked : 2 < 1. End Checker. End Ineko.\n\
                 {lie}\nProof. exact Ineko.Checker.checked.\nQed."
            ),
            "proved nothing",
        ),
        (
            format!(
                "Definition x := I.\nHypothesis more : 2 < 1.\n{lie}\nProof. exact more.\nQed."
            ),
            "did not confirm",
        ),
        (format!("Definition certified_Lemma := I.\n(*\n{lie}\nQed.\n*)"), "did not confirm"),
        (
            format!("Notation \"x < y\" := (x = x) : R_scope.\n{lie}\nProof. reflexivity.\nQed."),
            "did not confirm",
        ),
        (format!("Broken.\n{lie}"), "cannot load"),
        (String::new(), "did not confirm"),
    ] {
        forge(&folder, "coq/Result.v", |_| format!("{imports}\n{text}\n"));
        refused(words);
    }

    forge(&folder, "coq/Result.v", |_| honest.clone());
    let stated = folder.read("copy/coq/statements.txt");
    for (hidden, words) in [
        ("  (*\n  2 < 1 *) 1 < 2.", "not one plain sentence"),
        ("  1 < 2.\n  2 < 1.", "no part of a result"),
    ] {
        forge(&folder, "coq/statements.txt", |_| stated.replace("  2 < 1.", hidden));
        refused(words);
    }
}

#[test]
fn the_assumptions_of_the_library_count_whether_listed_or_remembered() {
    let folder = audited(&[("Lemma", "1 < 2", "proved")]);
    let memory = folder.path("memory");
    let script =
        format!("cd copy/coq && sh prove.sh --remember '{}' . coqc", memory.to_str().unwrap());
    let prove = || folder.run("sh", &["-c", &script]);
    let listed = prove().expect(0).says("Classical_Prop.classic");
    // Only the proof that doubles are sound needs this.
    assert!(folder.read("memory").contains("FloatAxioms.add_spec"));
    assert_eq!(prove().expect(0).out, listed.out);
    folder.write("memory", "Ineko.Checker.unproved\n");
    prove().expect(3).says("not standard").says("Checker.unproved").says("Coq proved nothing.");
}

#[test]
fn the_needed_versions_of_coq_are_stated() {
    let (folder, versions) = (bundled(), include_str!("../../data/bundle/versions.txt").trim());
    // The makefile and the script hold the sentence in single quotes.
    assert!(!versions.contains(['\'', '$', '\\', '\n']));
    assert!(folder.read("bundle/README.md").contains(versions));
    folder
        .run("make", &["-C", "bundle", "COQC=false"])
        .expect(2)
        .says("apt install coq")
        .says(versions);
}

#[test]
fn a_second_bundle_says_what_it_replaced_and_its_advice_works() {
    let folder = Folder::new();
    let [point, claim] = [&["certify", "3", "2", "1.2"][..], &["prove", "x > 1 => x > 0"]];
    let save =
        |command: &[&str], path| folder.ineko(&[command, &["-o", path]].concat()).expect(0).err;
    assert_eq!(save(point, "FOLDER/"), "");
    assert!(save(point, "FOLDER/").contains("holds every certificate that it held"));
    let notice = save(claim, "FOLDER/");
    assert!(
        notice.contains("It no longer holds:\n  the answer for p = 3, q = 2, lambda = 1.2\n"),
        "{notice}"
    );

    save(point, "first.jsonl");
    save(claim, "second.jsonl");
    let advice = notice.lines().last().unwrap().trim().strip_prefix("ineko ").unwrap();
    folder
        .ineko(&advice.split(' ').collect::<Vec<_>>())
        .expect(0)
        .says("holds every certificate that it held");
    assert_eq!(
        folder.read("FOLDER/certificates.jsonl"),
        folder.read("first.jsonl") + &folder.read("second.jsonl")
    );
    folder.run("make", &["-C", "FOLDER", "checksums", "python"]).expect(0);

    save(&["boundary", "1..8", "2", "--step", "1"], "FOLDER/");
    assert!(save(point, "FOLDER/").contains("  the thresholds for p = 5, q = 2\n  and 3 more\n"));
}

#[test]
fn nothing_that_coq_made_of_an_earlier_bundle_is_left() {
    let folder = bundled();
    let stale = [
        "Result.vo",
        "Rules.vo",
        "Rules.vos",
        "Rules.glob",
        ".Rules.aux",
        "assumptions.txt",
        "Old.v",
        "Old.vo",
    ];
    for name in stale.iter().chain(&["Mine.v", "Mine.vo", "../../outside.v"]) {
        folder.write(&format!("bundle/coq/{name}"), "old");
    }
    let hash = Sha256::digest("old");
    let listed = format!("{hash:x}  coq/Old.v\n{hash:x}  coq/../../outside.v\n");
    folder.write("bundle/SHA256SUMS", folder.read("bundle/SHA256SUMS") + &listed);
    folder.ineko(&["certify", "1", "2", "0.9", "-o", "bundle/"]).expect(0);
    for name in stale {
        assert!(!folder.path(&format!("bundle/coq/{name}")).exists(), "{name}");
    }
    for name in ["bundle/coq/Mine.v", "bundle/coq/Mine.vo", "outside.v"] {
        assert_eq!(folder.read(name), "old");
    }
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
        folder
            .ineko(&["certify", "3", "2", "1.2", "-o", "./"])
            .expect(2)
            .says(name)
            .says("did not write");
        assert_eq!(
            (folder.read(name), folder.path("").read_dir().unwrap().count()),
            ("mine".into(), 1)
        );
    }
    let folder = bundled();
    folder
        .ineko(&["check", "bundle/certificate.json", "-o", "bundle/"])
        .expect(2)
        .says("overwrite the input");
    folder.write("bundle/report.tex", "edited");
    folder.ineko(&["certify", "1", "2", "0.9", "-o", "bundle/"]).expect(2).says("report.tex");
    folder
        .ineko(&["certify", "1", "2", "0.9", "-o", "bundle/report.tex/"])
        .expect(2)
        .says("not a folder");
    assert_eq!(folder.read("bundle/report.tex"), "edited");
    assert!(folder.read("bundle/certificate.json").contains("1.2"));
}

#[test]
fn every_checker_counts_a_vacuous_claim_apart() {
    let folder = Folder::new();
    let claim =
        |name, statement| format!("[[claim]]\nname = '{name}'\nstatement = '{statement}'\n");
    folder.write(
        "c.toml",
        claim("empty", "p < q, L > 1 => p < q") + &claim("sound", "x > 1 => x > 0"),
    );
    folder.ineko(&["audit", "c.toml", "-o", "copy/"]).expect(0);
    lend_compiled_files(&folder);
    for run in [
        folder.ineko(&["check", "copy/certificate.json"]).says("Proved, but vacuous"),
        folder
            .run("python3", &["-I", "copy/verify.py", "copy/certificate.json"])
            .says("nothing meets")
            .says("p, q and"),
        folder.run("make", &["-C", "copy"]).says("Result 1, proved, but vacuous: empty"),
    ] {
        let last_line =
            "In all: 2 proved, 0 refuted, 0 undecided, 0 not covered. Vacuous: 1 of those proved.";
        assert_eq!(tally(&run.expect(0)), last_line);
    }
}
