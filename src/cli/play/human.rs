//! The player `human`: a dialogue on standard error and standard input, so that standard output
//! holds only the result.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::ops::ControlFlow;

use crate::checker::format::Outcome;
use crate::cli::terminal::warn;
use crate::commands::play::{Rebuff, Seat};
use crate::report::game::{legal_range, outlook, sized};
use crate::syntax;

const HELP: &str = "Type a move, such as 0, 1.2, sqrt(2) or max. Or type hint, undo or quit.";
const UNJUDGED: &str = "ineko cannot judge this position of the general game.";
/// The bytes of a line that are kept. A longer one is refused.
const LONGEST_LINE: u64 = 1 << 20;

#[derive(Default)]
pub(super) struct Prompt {
    /// How many moves the player has seen, once greeted.
    shown: Option<usize>,
}

impl Prompt {
    /// Asks until a move is made or taken back, or the player leaves.
    pub fn ask(&mut self, mut seat: Seat) -> ControlFlow<()> {
        self.catch_up(&seat);
        describe(&mut seat);
        loop {
            let Some(line) = read_line(seat.mover(seat.turn())) else {
                return ControlFlow::Break(());
            };
            match line.trim().to_lowercase().as_str() {
                "quit" | "exit" => return ControlFlow::Break(()),
                "" | "help" | "?" => warn(HELP),
                "hint" => warn(hint(&mut seat)),
                "undo" => match seat.undo() {
                    Some(turn) => {
                        self.shown = Some(turn - 1);
                        return ControlFlow::Continue(());
                    }
                    None => warn("You have made no move that could be taken back."),
                },
                _ if line.len() as u64 >= LONGEST_LINE => warn("That line is too long."),
                _ => match seat.play(line.trim()) {
                    Ok(()) => return ControlFlow::Continue(()),
                    Err(Rebuff::Unsure) => {
                        warn("Whether that is legal stays open. Try max, or a smaller move.");
                    }
                    Err(Rebuff::Illegal(why)) => warn(why),
                    Err(Rebuff::Unreadable(why)) => warn(format_args!("{why}\n{HELP}")),
                },
            }
        }
    }

    /// Shows the moves since the last prompt.
    fn catch_up(&mut self, seat: &Seat) {
        let made = seat.turn() - 1;
        let shown = self.shown.replace(made).unwrap_or_else(|| {
            warn(format_args!(
                "{HELP}\nNo checker vouches for hints, or for who wins with best play."
            ));
            made.saturating_sub(10)
        });
        for ((played, size), turn) in seat.moves().zip(1..).skip(shown) {
            warn(format_args!("Turn {turn}: {} plays {}.", seat.mover(turn), sized(played, size)));
        }
    }
}

/// Shows what may be played, and how the game stands.
fn describe(seat: &mut Seat) {
    let turn = seat.turn();
    warn(format_args!(
        "Turn {turn}: {} may play {}.",
        seat.mover(turn),
        legal_range(seat.largest())
    ));
    let budgets = match seat.budgets(6) {
        Some([alice, bazza]) => format!("Alice has {alice} and Bazza {bazza}. "),
        None => String::new(),
    };
    match seat.winner() {
        Outcome::Undecided if seat.is_general() => warn(format_args!("{budgets}{UNJUDGED}")),
        winner => warn(format_args!("{budgets}With best play it is {}.", outlook(winner))),
    }
}

fn hint(seat: &mut Seat) -> String {
    match seat.best() {
        Some(best) => format!("Play {}.", String::from(best)),
        None if seat.is_general() => "No best move is known for this position.".into(),
        None => "This position is too close to call.".into(),
    }
}

/// The next line, or `None` at the end of the input.
fn read_line(name: &str) -> Option<String> {
    _ = write!(io::stderr(), "{name}> ");
    let (mut input, mut line) = (io::stdin().lock(), Vec::new());
    let length = input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line).unwrap_or(0);
    if length as u64 == LONGEST_LINE && !line.ends_with(b"\n") {
        input.skip_until(b'\n').ok()?;
    }
    let line = String::from_utf8_lossy(&line);
    // A terminal has shown what was typed, and ended the line.
    if length == 0 || !input.is_terminal() {
        warn(syntax::harmless(&format!("{:.100}", line.trim())));
    }
    (length > 0).then(|| line.into())
}
