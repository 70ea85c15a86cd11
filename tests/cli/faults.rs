//! Limits and faults: a short refusal, and never a damaged file.

use std::process::Command;

use crate::support::{BINARY, Folder, Run, certificate, check, ineko, project};

#[test]
fn input_past_a_limit_is_refused_briefly() {
    let parentheses = "(".repeat(50_000);
    for arguments in [
        &["certify", "1", "2", "9^9^9^9^9"][..],
        &["certify", "1", "2", "1e999999999999999999999"],
        &["certify", "1", "2", &parentheses],
        &["certify", "1", "2", "1", "--mu", "1/9^9^9^9"],
        &["certify", "1", "2", "1", "--digits", "1000000000000"],
        &["certify", "1", "2", "1", "--max-bits", "99999999999"],
        &["certify", "1", "2", "1", "--max-turns", "1000000000000000000"],
        &["orbit", "1", "2", "1", "--steps", "100000", "--digits", "100000"],
        &["orbit", "1", "2", "1", "--start", "9^9^9^9^9"],
        &["boundary", "9^9^9^9^9", "2"],
        &["map", "--depth", "60"],
        &["prove", "9^9^9^9^9 > 1"],
        &["play", "1", "2", "1", "--turns", "1000000000000"],
        &["play", "1", "2", "1", "--moves", "9^9^9^9^9"],
    ] {
        let run = ineko(arguments).expect(2);
        assert!(run.out.is_empty() && run.err.len() < 600, "{run:?}");
    }
}

#[test]
fn a_claim_past_a_limit_is_named_by_its_line() {
    let folder = Folder::new();
    folder.write("claims.toml", "[[claim]]\nname = 'huge'\nstatement = 'x > exp(1e30) => x > 1'\n");
    folder.ineko(&["audit", "claims.toml"]).expect(2).says("line 3").says("limit");
}

#[test]
fn certificates_past_a_limit_are_refused_by_both_checkers() {
    let long = certificate(&["certify", "1", "2", "1+1e-40"]);
    let mut unplayable = long.clone();
    unplayable["evidence"]["greedy.end"]["iterate"]["cuts"] = serde_json::json!([]);
    let mut wide = unplayable.clone();
    wide["claim"]["greedy"]["ends_at"]["lo"] = "1".into();
    let claim = certificate(&["prove", "9^9 > 1"]).to_string();
    let folder = Folder::new();
    for text in [
        claim.replace("9^9", "9^9^9^9^9"),
        wide.to_string(),
        "[".repeat(1_000_000),
        claim.replacen('{', &format!("{{{}", " ".repeat(64 << 20)), 1),
        format!("{{\"format\":{}", "[".repeat(1_000_000)),
        unplayable.to_string(),
        long.to_string().replace("1 + 1e-40", "9^9^9^9^9"),
        long.to_string().replace("1 + 1e-40", "1e999999999999999999999"),
        long.to_string().replace("1 + 1e-40", &"(".repeat(50_000)),
    ] {
        let run = check(&text).expect(2);
        assert!(run.out.len() + run.err.len() < 600, "{run:?}");
        folder.write("file.json", &text);
        folder
            .run("python3", &[project("proofs/verify.py").to_str().unwrap(), "file.json"])
            .expect(2);
    }
}

#[test]
fn extreme_but_meaningful_input_is_answered() {
    for (query, optimal) in [
        (["1e60", "1", "2"], "bazza"),
        (["1", "1e60", "0.7"], "alice"),
        (["1", "2", "1+1e-3000"], "alice"),
        (["1", "2", "(sqrt(2)+sqrt(3)+sqrt(5))^400"], "alice"),
        (["1", "2", "1e-1000000"], "bazza"),
    ] {
        assert_eq!(
            certificate(&[&["certify"][..], &query].concat())["claim"]["optimal"]["outcome"],
            optimal
        );
    }
}

#[test]
fn a_bad_path_is_refused_before_anything_is_written() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("folder.json")).unwrap();
    for (path, words) in [
        ("a.txt", "names no form"),
        ("absent/a.json", "cannot write absent/a.json"),
        ("folder.json", "it is a folder"),
    ] {
        let run = folder
            .ineko(&["certify", "3", "2", "1.2", "-o", "fine.json", "-o", path])
            .expect(2)
            .says(words);
        assert!(run.out.is_empty() && !run.err.contains(".part"), "{run:?}");
        assert_eq!(folder.names(), ["folder.json"]);
    }
}

#[test]
fn the_input_is_never_overwritten() {
    let folder = Folder::new();
    folder.ineko(&["certify", "3", "2", "1.2", "-o", "a.json"]).expect(0);
    folder.write("table.csv", "1,2,0.9\n");
    std::os::unix::fs::symlink("a.json", folder.path("link.json")).unwrap();
    for arguments in [
        ["check", "a.json", "-o", "./a.json"],
        ["check", "a.json", "-o", "link.json"],
        ["batch", "table.csv", "-o", "table.csv"],
    ] {
        folder.ineko(&arguments).expect(2).says("overwrite the input");
    }
    assert_eq!(folder.read("table.csv"), "1,2,0.9\n");
}

#[test]
fn one_output_never_overwrites_another() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("b")).unwrap();
    folder.write("old.json", "old");
    std::os::unix::fs::symlink("old.json", folder.path("link.html")).unwrap();
    std::os::unix::fs::symlink("b", folder.path("c")).unwrap();
    let before = folder.names();
    let save =
        |first, second| folder.ineko(&["certify", "3", "2", "1.2", "-o", first, "-o", second]);
    for (one, other) in [
        ("x.json", "x.json/"),
        ("b/", "b/report.html"),
        ("b/", "./c/certificate.json"),
        ("b/", "b/Makefile/"),
        ("old.json", "link.html"),
    ] {
        for (first, second) in [(one, other), (other, one)] {
            save(first, second).expect(2).says(first).says(second).says("would overwrite");
        }
    }
    assert_eq!(folder.names(), before);
    assert_eq!(folder.path("b").read_dir().unwrap().count(), 0);
    assert_eq!(folder.read("old.json"), "old");

    for (first, second) in [("x.json", "./x.json"), ("b/", "c/"), ("b/", "b/extra.json")] {
        save(first, second).expect(0);
    }
    assert_eq!(folder.read("b/extra.json"), folder.read("b/certificate.json"));
}

/// A limit on the size of files stands in for a full disk.
#[test]
fn a_failed_write_keeps_the_older_file() {
    let folder = Folder::new();
    folder.write("old.html", "old");
    folder.write("old.json", "old");
    let script = format!(
        "trap '' XFSZ; ulimit -f 8; exec '{BINARY}' certify 3 2 1.2 -o old.json -o old.html"
    );
    folder.run("sh", &["-c", &script]).expect(2).says("cannot write").says("old.html");
    assert_eq!([folder.read("old.html"), folder.read("old.json")], ["old", "old"]);
    assert_eq!(folder.names(), ["old.html", "old.json"]);
}

#[test]
fn a_closed_pipe_is_quiet_and_the_file_is_still_saved() {
    let (folder, (reader, writer)) = (Folder::new(), std::io::pipe().unwrap());
    drop(reader);
    let mut command = Command::new(BINARY);
    let output = command
        .args(["certify", "3", "2", "1.2", "-o", "a.json"])
        .current_dir(folder.path(""))
        .stdout(writer)
        .output()
        .unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
    check(&folder.read("a.json")).expect(0);
    assert_eq!(folder.names(), ["a.json"]);
}

#[test]
fn colour_needs_a_terminal_and_honours_no_color() {
    let on_a_terminal = |no_color| {
        let script = format!("import pty; pty.spawn([{BINARY:?}, 'certify', '3', '2', '1.2'])");
        Run::of(
            Command::new("python3")
                .args(["-c", &script])
                .env("NO_COLOR", no_color)
                .env("TERM", "xterm"),
            b"",
        )
        .says("Bazza")
        .out
    };
    assert!(on_a_terminal("").contains('\u{1b}'));
    assert!(!on_a_terminal("1").contains('\u{1b}'));
    assert!(!ineko(&["certify", "3", "2", "1.2"]).out.contains('\u{1b}'));
}
