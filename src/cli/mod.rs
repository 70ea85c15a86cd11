//! The command line: arguments, files, progress and the exit status. One file for each command.

mod arguments;
mod audit;
mod batch;
mod boundary;
mod bundle;
mod certify;
mod check;
mod coq;
mod files;
mod manual;
mod map;
mod orbit;
mod output;
mod play;
mod prove;
mod status;
mod terminal;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

pub(crate) use self::arguments::{read_game, unanswered};
pub(crate) use self::check::unreadable;
use self::status::Outcome;
pub(crate) use self::status::{Fault, Status};

/// Proofs and expressions are trees, and the limits allow deep ones.
const STACK_BYTES: usize = 96 << 20;

const VERSION: &str = if cfg!(hardware_tier) {
    concat!(env!("CARGO_PKG_VERSION"), " (hardware tier: on)")
} else {
    concat!(env!("CARGO_PKG_VERSION"), " (hardware tier: off; the answers are the same, but slower)")
};

/// Certified answers about the (p, q, λ) inekoalaty game.
///
/// On odd turns n, Alice names x ≥ 0 keeping Σxᵖ ≤ λn. On even turns, Bazza names x ≥ 0 keeping Σx^q ≤ n.
/// A player with no move loses. "Optimal" is who has a winning strategy. "Greedy" is what happens if both always
/// make their largest legal move.
#[derive(Parser)]
#[command(name = "ineko", version = VERSION, arg_required_else_help = true, max_term_width = 100, after_help = "\
Examples:
  ineko certify 3 2 1.2 -o result.json
  ineko check result.json
  ineko boundary 3 2
  ineko prove 'p <= q, lambda > 1 => optimal = alice'

Exit status: 0 decided, proved or valid; 1 refuted or invalid; 2 bad input; 3 undecided.")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Certify(certify::Args),
    Orbit(orbit::Args),
    Boundary(boundary::Args),
    Map(map::Args),
    Prove(prove::Args),
    Audit(audit::Args),
    Play(play::Args),
    Batch(batch::Args),
    Check(check::Args),
    Completions(manual::Completions),
    Man(manual::Man),
}

fn run(command: Command) -> Outcome {
    match command {
        Command::Certify(args) => certify::run(&args),
        Command::Orbit(args) => orbit::run(&args),
        Command::Boundary(args) => boundary::run(&args),
        Command::Map(args) => map::run(&args),
        Command::Prove(args) => prove::run(&args),
        Command::Audit(args) => audit::run(&args),
        Command::Play(args) => play::run(&args),
        Command::Batch(args) => batch::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Completions(args) => manual::completions(&args),
        Command::Man(_) => manual::man(),
    }
}

/// Runs `work` on a thread of its own, with a stack of `STACK_BYTES`.
pub(crate) fn on_deep_stack<T: Send>(work: impl FnOnce() -> Result<T, Fault> + Send) -> Result<T, Fault> {
    let tidily = || {
        let result = work();
        // MPFR keeps constants for each thread, and does not free them when the thread ends.
        rug::float::free_cache(rug::float::FreeCache::Local);
        result
    };
    std::thread::scope(|scope| {
        let worker = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, tidily);
        let worker = worker.map_err(|error| Fault::input(format!("cannot start a thread: {error}")))?;
        worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    let command = Cli::parse().command;
    let status = on_deep_stack(|| run(command)).unwrap_or_else(|fault| {
        terminal::warn(format_args!("error: {}", fault.message));
        fault.status
    });
    status.into()
}
