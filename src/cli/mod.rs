//! The command line: arguments, the terminal, signals and the exit status.
//!
//! Each command's file turns its arguments into a query of `commands`, and shows what comes back.

mod arguments;
mod audit;
mod batch;
mod boundary;
mod certify;
mod check;
mod eval;
pub(crate) mod guesses;
mod manual;
mod map;
mod orbit;
mod output;
mod play;
mod progress;
mod prove;
#[cfg(unix)]
mod signals;
mod solve;
mod terminal;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::commands::threads::on_deep_stack;
use crate::commands::{Error, Status};

const VERSION: &str = if cfg!(hardware_level) {
    concat!(env!("CARGO_PKG_VERSION"), " (hardware tier: on)")
} else {
    concat!(env!("CARGO_PKG_VERSION"), " (hardware tier: off; the answers are the same)")
};

/// Certified answers about the (p, q, λ) inekoalaty game.
///
/// On odd turns n, Alice names x ≥ 0 keeping Σxᵖ ≤ λn. On even turns, Bazza names x ≥ 0 keeping
/// Σx^q ≤ n. A player with no move loses. "Optimal" is who has a winning strategy. "Greedy" is what
/// happens if both always make their largest legal move.
#[derive(Parser)]
#[command(name = "ineko", version = VERSION, arg_required_else_help = true, max_term_width = 100)]
#[command(after_help = "\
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
    Solve(solve::Args),
    Eval(eval::Args),
    Play(play::Args),
    Batch(batch::Args),
    Check(check::Args),
    Completions(manual::Completions),
    Man(manual::Man),
}

fn run(command: Command) -> Result<Status, Error> {
    match command {
        Command::Certify(args) => certify::run(args),
        Command::Orbit(args) => orbit::run(args),
        Command::Boundary(args) => boundary::run(args),
        Command::Map(args) => map::run(args),
        Command::Prove(args) => prove::run(args),
        Command::Audit(args) => audit::run(args),
        Command::Solve(args) => solve::run(args),
        Command::Eval(args) => eval::run(args),
        Command::Play(args) => play::run(args),
        Command::Batch(args) => batch::run(args),
        Command::Check(args) => check::run(args),
        Command::Completions(args) => manual::completions(&args),
        Command::Man(_) => manual::man(),
    }
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    exit_status(std::env::args_os()).into()
}

/// Runs the command that these arguments name, of which the first is the program's name. It takes
/// the process over: it prints, may exit, and handles signals.
pub(crate) fn exit_status(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let mut arguments: Vec<_> = arguments.into_iter().collect();
    let mut words: Vec<_> =
        arguments.iter().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
    // A path that is not Unicode would not survive being respelled.
    let is_text = arguments.iter().all(|word| word.to_str().is_some());
    let may_guess = is_text && std::env::var_os("INEKO_PLAIN").is_none_or(|value| value.is_empty());
    if may_guess {
        match on_deep_stack(|| guesses::plain_form(&words).map_err(Error::input)) {
            Ok(plain) => {
                plain.notes.iter().for_each(|note| terminal::warn(format_args!("note: {note}")));
                words = plain.words;
                arguments.truncate(1);
                arguments.extend(words.iter().map(OsString::from));
            }
            Err(error) => {
                terminal::warn(format_args!("error: {error}"));
                return number_of(error.status());
            }
        }
    }
    let words = output::ARGUMENTS.get_or_init(|| words);
    let command = Cli::parse_from(arguments).command;
    #[cfg(unix)]
    signals::tidy_up_on_signals();
    let ending = on_deep_stack(|| run(command));
    // A signal decides the status, also if it first made something fail, as SIGXFSZ does a write.
    #[cfg(unix)]
    signals::end_if_signalled();
    let status = ending.unwrap_or_else(|error| {
        terminal::warn(format_args!("error: {error}"));
        error.status()
    });
    if status == Status::BadInput
        && may_guess
        && let Ok(offers) = on_deep_stack(|| Ok(guesses::after_failure(words)))
        && !offers.is_empty()
    {
        terminal::warn(offers.trim_start());
    }
    number_of(status)
}

fn number_of(status: Status) -> u8 {
    match status {
        Status::Decided => 0,
        Status::Refuted => 1,
        Status::BadInput => 2,
        Status::Undecided => 3,
    }
}
