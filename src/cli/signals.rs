//! Catching the signals that would end the process, so that it can tidy up first.
//!
//! A signal that is ignored or handled already, as under `nohup` or a profiler, is left alone.
//! So are the signals of a crash, such as `SIGSEGV`, after which no code can be relied on.

use std::ffi::c_int;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Once, mpsc};
use std::{io, mem, process, ptr, thread};

use signal_hook::consts::signal::*;
use signal_hook::iterator::Signals;
use signal_hook::{flag, low_level};

use crate::commands::unfinished;

/// The longest that an aborting thread waits for the tidying, which may need a lock that it holds.
const ABORT_SECONDS: u32 = 3;

/// The signal that has arrived, or 0.
static ARRIVED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// From now on, a signal first removes what the commands have left unfinished.
pub fn tidy_up_on_signals() {
    unfinished::supervise(|| {
        // Until something is listed, the default action of each signal leaves nothing behind.
        static CATCHING: Once = Once::new();
        CATCHING.call_once(|| catch(end_if_signalled));
        end_if_signalled();
    });
}

/// If a signal has been caught, tidies up and ends the process by it.
pub fn end_if_signalled() {
    if let Some(signal) = arrived() {
        unfinished::abandon();
        end_by(signal);
    }
}

/// `SIGPIPE` is not among them: Rust ignores it, and a closed pipe is an error of the write.
fn ending_signals() -> Vec<c_int> {
    let everywhere = [
        SIGHUP, SIGINT, SIGQUIT, SIGABRT, SIGALRM, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ,
        SIGVTALRM, SIGPROF,
    ];
    #[cfg(target_os = "linux")]
    let here = [libc::SIGIO, libc::SIGPWR].into_iter().chain(libc::SIGRTMIN()..=libc::SIGRTMAX());
    #[cfg(not(target_os = "linux"))]
    let here: [c_int; 0] = [];
    everywhere.into_iter().chain(here).collect()
}

fn has_default_action(signal: c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_DFL
    }
}

/// From now on, a signal that would end the process calls `react` on another thread, which must end
/// it.
///
/// If that thread cannot be started, the signals keep their default action.
fn catch(react: fn()) {
    let (ready, is_ready) = mpsc::channel();
    let listen = move || {
        let Ok(mut signals) = Signals::new([0; 0]) else { return };
        for signal in ending_signals().into_iter().filter(|signal| has_default_action(*signal)) {
            // A system may keep a signal for itself.
            _ = register(&signals, signal);
        }
        _ = ready.send(());
        signals.forever().for_each(|_| react());
    };
    if thread::Builder::new().spawn(listen).is_ok() {
        _ = is_ready.recv();
    }
}

/// The actions for one signal run in the order in which they are registered.
fn register(signals: &Signals, signal: c_int) -> io::Result<()> {
    flag::register_usize(signal, Arc::clone(&ARRIVED), signal as usize)?;
    signals.add_signal(signal)?;
    if signal == SIGABRT {
        // `abort`, as when memory runs out, ends the process as soon as the handler returns.
        // SAFETY: POSIX allows `sleep` in a signal handler.
        unsafe { low_level::register(signal, || _ = libc::sleep(ABORT_SECONDS)) }?;
    }
    Ok(())
}

/// The signal that has been caught, if any has.
fn arrived() -> Option<c_int> {
    match ARRIVED.load(Ordering::SeqCst) {
        0 => None,
        signal => Some(signal as c_int),
    }
}

/// Ends the process as the signal would have, had it not been caught.
fn end_by(signal: c_int) -> ! {
    // SAFETY: the default action runs none of this program's code.
    unsafe { libc::signal(signal, libc::SIG_DFL) };
    _ = low_level::raise(signal);
    // The first process of a container outlives its own signal. This is the status that a shell
    // reports for it.
    process::exit(128 + signal)
}
