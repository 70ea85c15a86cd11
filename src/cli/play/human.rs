//! The player `human`: a dialogue on standard error and standard input, so that standard output holds only the result.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::ops::ControlFlow;

use super::{illegal, read_moves};
use crate::certificate::game::Player;
use crate::cli::arguments::GAME_NAMES;
use crate::cli::terminal::warn;
use crate::exact::play::Move;
use crate::kernel::Effort;
use crate::kernel::replay::Halt;
use crate::report::game::{legal_range, mover, outlook, sized};
use crate::search::game::Course;
use crate::syntax::{self, SyntaxError};

const HELP: &str = "Type a move, such as 0, 1.2, sqrt(2) or max. Or type hint, undo or quit.";
/// The bytes of a line that are kept. A longer one is refused.
const LONGEST_LINE: u64 = 1 << 20;

pub(super) struct Prompt {
    effort: Effort,
    /// How many moves the player has seen, once greeted.
    shown: Option<usize>,
}

impl Prompt {
    pub fn new(effort: Effort) -> Self {
        Self { effort, shown: None }
    }

    /// Asks until a move is made or taken back, or the player leaves.
    pub fn ask(&mut self, course: &mut Course) -> ControlFlow<()> {
        self.catch_up(course);
        let (turn, largest) = (course.turn(), course.largest());
        warn(format_args!("Turn {turn}: {} may play {}.", mover(turn), legal_range(largest.as_ref())));
        let budgets = course.budgets(6).map(|[alice, bazza]| format!("Alice has {alice} and Bazza {bazza}. "));
        warn(format_args!("{}With best play it is {}.", budgets.unwrap_or_default(), outlook(course.winner())));
        loop {
            let Some(line) = read_line(mover(turn)) else { return ControlFlow::Break(()) };
            match line.trim().to_lowercase().as_str() {
                "quit" | "exit" => return ControlFlow::Break(()),
                "" | "help" | "?" => warn(HELP),
                "hint" => warn(hint(course)),
                "undo" if self.undo(course) => return ControlFlow::Continue(()),
                "undo" => warn("You have made no move that could be taken back."),
                _ if line.len() as u64 >= LONGEST_LINE => warn("That line is too long."),
                _ => match read_move(line.trim()).map(|played| (course.play(played.clone()), played)) {
                    Ok((Ok(()), _)) => return ControlFlow::Continue(()),
                    Ok((Err(Halt::Unsure), _)) => warn("Whether that is legal stays open. Try max, or a smaller move."),
                    Ok((Err(_), played)) => warn(illegal(course.query, turn, &played, largest.as_ref(), self.effort)),
                    Err(error) => warn(format_args!("{}\n{HELP}", error.pointed())),
                },
            }
        }
    }

    /// Shows the moves since the last prompt.
    fn catch_up(&mut self, course: &Course) {
        let shown = self.shown.replace(course.turns().len()).unwrap_or_else(|| {
            warn(format_args!("{HELP}\nNo checker vouches for hints, or for who wins with best play."));
            course.turns().len().saturating_sub(10)
        });
        for (made, turn) in course.turns().iter().zip(1..).skip(shown) {
            warn(format_args!("Turn {turn}: {} plays {}.", mover(turn), sized(&made.played, &made.size)));
        }
    }

    /// Goes back to the last turn that was played at the prompt, if there is one.
    fn undo(&mut self, course: &mut Course) -> bool {
        let query = course.query;
        let typed = (query.moves.len() + 1..course.turn()).rfind(|turn| query.player(*turn) == Some(Player::Human));
        let Some(turn) = typed else { return false };
        course.back_to(turn);
        self.shown = Some(turn - 1);
        true
    }
}

fn hint(course: &mut Course) -> String {
    course.best().map_or("This position is too close to call.".into(), |best| format!("Play {}.", String::from(best)))
}

/// One move. A line is a whole argument, so it may have a decimal comma.
fn read_move(line: &str) -> Result<Move, SyntaxError> {
    match read_moves(&line.to_lowercase()).as_deref() {
        Ok([Move::Largest]) => Ok(Move::Largest),
        _ => syntax::number(line, &GAME_NAMES).map(Move::Exactly),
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
