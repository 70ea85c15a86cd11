//! Limits and faults: a short refusal, and never a damaged file.

use std::io::{Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};

use crate::support::{BINARY, Folder, Run, certificate, check, ineko, project};

fn names(folder: &Folder) -> Vec<String> {
    let mut names: Vec<_> = folder
        .path("")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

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
        assert_eq!(names(&folder), ["folder.json"]);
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
    let before = names(&folder);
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
    assert_eq!(names(&folder), before);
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
    assert_eq!(names(&folder), ["old.html", "old.json"]);
}

const SIGNALS: [i32; 12] = [
    libc::SIGHUP,
    libc::SIGINT,
    libc::SIGQUIT,
    libc::SIGABRT,
    libc::SIGALRM,
    libc::SIGTERM,
    libc::SIGUSR1,
    libc::SIGUSR2,
    libc::SIGXCPU,
    libc::SIGXFSZ,
    libc::SIGVTALRM,
    libc::SIGPROF,
];

/// A command that runs ineko with no core dumps, and with exactly these signals ignored, however the tests were started.
fn started(folder: &Folder, ignored: &[i32], arguments: &[&str]) -> Command {
    let script = format!(
        "import os, resource, signal, sys\n\
         resource.setrlimit(resource.RLIMIT_CORE, (0, 0))\n\
         for each in {SIGNALS:?}: signal.signal(each, signal.SIG_IGN if each in {ignored:?} else signal.SIG_DFL)\n\
         os.execv(sys.argv[1], sys.argv[1:])"
    );
    let mut command = Command::new("python3");
    command.args(["-c", &script, BINARY]).args(arguments).current_dir(folder.path(""));
    command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    command
}

fn send(signal: i32, child: &Child) {
    Run::of(Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]), b"")
        .expect(0);
}

/// `batch`, halfway through replacing `old.csv`.
fn batch_under_way(folder: &Folder, ignored: &[i32]) -> Child {
    folder.write("old.csv", "old");
    let mut child = started(folder, ignored, &["batch", "-", "-o", "old.csv"]).spawn().unwrap();
    let table =
        "p,q,lambda,note\n".to_owned() + &format!("3,2,1.2,{}\n", "x".repeat(4000)).repeat(200);
    child.stdin.as_mut().unwrap().write_all(table.as_bytes()).unwrap();
    while !names(folder).iter().any(|name| name.ends_with(".part")) {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::yield_now();
    }
    child
}

#[test]
fn every_signal_keeps_the_older_file_and_leaves_nothing_else() {
    for signal in SIGNALS {
        let folder = Folder::new();
        let mut child = batch_under_way(&folder, &[]);
        let _still_open = child.stdin.take();
        send(signal, &child);
        assert_eq!(child.wait().unwrap().signal(), Some(signal));
        assert_eq!(
            (folder.read("old.csv"), names(&folder)),
            ("old".into(), vec!["old.csv".into()]),
            "{signal}"
        );
    }
}

#[test]
fn an_ignored_signal_stays_ignored() {
    let (folder, ignored) = (Folder::new(), [libc::SIGHUP, libc::SIGINT, libc::SIGTERM]);
    let mut child = batch_under_way(&folder, &ignored);
    ignored.iter().for_each(|signal| send(*signal, &child));
    assert_eq!(child.wait().unwrap().code(), Some(0));
    assert_eq!(
        (folder.read("old.csv").lines().count(), names(&folder)),
        (201, vec!["old.csv".into()])
    );
}

#[test]
fn a_file_past_the_size_limit_ends_the_process_and_leaves_no_draft() {
    for path in ["a.html", "bundle/"] {
        let folder = Folder::new();
        let script = format!(
            "ulimit -c 0; ulimit -f 8; exec '{BINARY}' certify 3 2 1.2 -o a.json -o {path}"
        );
        let output =
            Command::new("sh").args(["-c", &script]).current_dir(folder.path("")).output().unwrap();
        assert_eq!((output.status.signal(), names(&folder)), (Some(libc::SIGXFSZ), vec![]));
    }
}

/// A stand-in for `coqc` starts a program of its own when it gets to one file. Both hold a named pipe open while they live.
#[test]
fn a_signal_ends_coq_and_removes_its_folders() {
    for (file, libraries) in [("Rules.v", 0), ("Attempt.v", 1)] {
        for signal in [libc::SIGTERM, libc::SIGHUP, libc::SIGINT, libc::SIGKILL] {
            let folder = Folder::new();
            folder.ineko(&["certify", "1", "2", "0.9", "-o", "c.json"]).expect(0);
            let alive = folder.path("alive");
            let busy = format!(
                "exec > '{}'; (sleep 600; echo survived) & printf x; wait",
                alive.display()
            );
            folder.write("script", format!("#!/bin/sh\ncase \"$*\" in *{file}) {busy};; esac\n"));
            folder
                .run(
                    "sh",
                    &[
                        "-c",
                        "mkdir bin tmp && cp script bin/coqc && chmod +x bin/coqc && mkfifo alive",
                    ],
                )
                .expect(0);

            let mut command = started(&folder, &[], &["check", "--coq", "c.json"]);
            command.env(
                "PATH",
                format!("{}:{}", folder.path("bin").display(), std::env::var("PATH").unwrap()),
            );
            command.env("TMPDIR", folder.path("tmp")).env("XDG_CACHE_HOME", folder.path(""));
            let mut child = command.spawn().unwrap();
            let mut pipe = std::fs::File::open(&alive).unwrap();
            pipe.read_exact(&mut [0]).unwrap();
            send(signal, &child);
            assert_eq!(child.wait().unwrap().signal(), Some(signal));
            // This returns only when no process holds the pipe any more.
            assert_eq!(std::io::read_to_string(pipe).unwrap(), "");
            if signal != libc::SIGKILL {
                let count = |name| folder.path(name).read_dir().unwrap().count();
                assert_eq!((count("tmp"), count("ineko")), (0, libraries), "{file}, {signal}");
            }
        }
    }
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
    assert_eq!(names(&folder), ["a.json"]);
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
