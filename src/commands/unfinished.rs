//! What must not outlive the process: temporary files and folders, and the programs that it runs.
//!
//! After an error or a panic, each is removed as its owner is dropped. A signal drops nothing, so
//! each is also listed here, for a program that catches signals and has called [`supervise`].

use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, OnceLock};
use std::time::Duration;
use std::{fs, io, thread};

use super::Monitor;
use super::threads::lock;

/// How often it is asked, while a program runs, whether the command has been cancelled.
const POLL: Duration = Duration::from_millis(50);

pub struct Unfinished {
    /// One that is gone by now does no harm.
    paths: Vec<PathBuf>,
    /// The leader of the process group of each program that is running.
    leaders: Vec<Child>,
}

static UNFINISHED: Mutex<Unfinished> =
    Mutex::new(Unfinished { paths: Vec::new(), leaders: Vec::new() });

static SUPERVISOR: OnceLock<fn()> = OnceLock::new();

/// From now on, `supervisor` is called before each [`hold`]. It may end the process instead of
/// returning.
#[cfg(unix)]
pub fn supervise(supervisor: fn()) {
    _ = SUPERVISOR.set(supervisor);
}

/// The list. While it is held [`abandon`] waits, so the steps taken meanwhile are not cut short.
pub fn hold() -> MutexGuard<'static, Unfinished> {
    if let Some(supervisor) = SUPERVISOR.get() {
        supervisor();
    }
    lock(&UNFINISHED)
}

/// Ends every program and removes every path, for a process that is about to end.
#[cfg(unix)]
pub fn abandon() {
    let mut unfinished = lock(&UNFINISHED);
    unfinished.leaders.drain(..).for_each(end);
    unfinished.paths.iter().for_each(|path| remove(path));
    // The lock is never given back, so that no other thread can start anything new.
    std::mem::forget(unfinished);
}

impl Unfinished {
    pub fn list(&mut self, path: &Path) {
        // Without a supervisor nobody reads the list, and in a long-lived caller it would only
        // grow.
        if SUPERVISOR.get().is_some() {
            self.paths.push(path.into());
        }
    }

    /// Puts the program in a new process group, whose leader kills the group as soon as its own
    /// input is closed. It gives the group's number.
    ///
    /// The system closes that input however this process ends, so the group ends even after
    /// `SIGKILL`.
    #[cfg(unix)]
    fn start_group(&mut self, command: &mut Command) -> io::Result<Option<u32>> {
        use std::os::unix::process::CommandExt;

        let leader = Command::new("/bin/sh")
            .args(["-c", "read -r nothing; kill -s KILL 0"])
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        let group = leader.id();
        self.leaders.push(leader);
        command.process_group(group as i32);
        Ok(Some(group))
    }

    #[cfg(not(unix))]
    fn start_group(&mut self, _: &mut Command) -> io::Result<Option<u32>> {
        Ok(None)
    }

    /// Has the group killed. Its leader stays listed, so that its number is not given out again.
    fn kill_group(&mut self, group: u32) {
        for leader in self.leaders.iter_mut().filter(|leader| leader.id() == group) {
            drop(leader.stdin.take());
        }
    }

    fn end_group(&mut self, group: u32) {
        self.leaders.extract_if(.., |leader| leader.id() == group).for_each(end);
    }
}

/// Has the leader kill its group, and waits for that.
fn end(mut leader: Child) {
    drop(leader.stdin.take());
    _ = leader.wait();
}

#[cfg(unix)]
fn remove(path: &Path) {
    // Another thread, or a program that is just being ended, may add a last file while a folder is
    // emptied.
    for _attempt in 0..10 {
        if path.symlink_metadata().is_err() {
            return;
        }
        _ = fs::remove_file(path).or_else(|_| fs::remove_dir_all(path));
    }
}

/// Runs a program to its end, or until the command is cancelled, which is an error. Neither it nor
/// any program that it starts outlives this process.
pub fn run(command: &mut Command, monitor: &Monitor) -> io::Result<Output> {
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut unfinished = hold();
    let group = unfinished.start_group(command)?;
    let started = command.spawn();
    drop(unfinished);

    let Some(group) = group else { return started?.wait_with_output() };
    let output = started.and_then(|child| wait(child, group, monitor));
    // If a signal has ended the program, this does not return, so its end is not taken for a
    // failure of its own.
    hold().end_group(group);
    monitor.go_on().map_err(io::Error::other)?;
    output
}

fn wait(child: Child, group: u32, monitor: &Monitor) -> io::Result<Output> {
    if monitor.cancel_flag().is_none() {
        return child.wait_with_output();
    }
    let (running, has_ended) = mpsc::channel::<()>();
    let watch = move || {
        while has_ended.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
            if monitor.go_on().is_err() {
                return lock(&UNFINISHED).kill_group(group);
            }
        }
    };
    thread::scope(|scope| {
        // If this thread cannot be started, the program runs to its end.
        _ = thread::Builder::new().spawn_scoped(scope, watch);
        let output = child.wait_with_output();
        drop(running);
        output
    })
}

#[cfg(all(test, unix))]
mod tests {
    use std::time::Instant;

    use super::*;
    use crate::commands::monitor::Canceller;

    #[test]
    fn cancelling_ends_its_own_program_and_no_other() {
        let canceller = Canceller::default();
        canceller.cancel();
        let start = Instant::now();
        thread::scope(|scope| {
            let other = scope.spawn(|| run(Command::new("sleep").arg("1"), &Monitor::default()));
            let monitor = Monitor::default().cancelled_by(&canceller);
            assert!(run(Command::new("sleep").arg("100"), &monitor).is_err());
            assert!(other.join().unwrap().unwrap().status.success());
        });
        assert!(start.elapsed() < Duration::from_secs(50));
    }
}
