//! Signals: the process ends by them, and leaves nothing unfinished behind.

use std::io::{Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use crate::support::{BINARY, Folder, Run};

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
    while !folder.names().iter().any(|name| name.ends_with(".part")) {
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
            (folder.read("old.csv"), folder.names()),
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
        (folder.read("old.csv").lines().count(), folder.names()),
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
        assert_eq!((output.status.signal(), folder.names()), (Some(libc::SIGXFSZ), vec![]));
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
fn an_interrupted_build_with_the_real_coq_leaves_nothing_in_the_cache() {
    let folder = Folder::new();
    folder.ineko(&["certify", "1", "2", "0.9", "-o", "c.json"]).expect(0);
    let mut command = started(&folder, &[], &["check", "--coq", "c.json"]);
    let mut child = command.env("XDG_CACHE_HOME", folder.path("")).spawn().unwrap();
    let cached = || folder.path("ineko").read_dir().map_or(0, Iterator::count);
    while cached() == 0 {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::sleep(Duration::from_millis(10));
    }
    send(libc::SIGINT, &child);
    assert_eq!((child.wait().unwrap().signal(), cached()), (Some(libc::SIGINT), 0));
}
