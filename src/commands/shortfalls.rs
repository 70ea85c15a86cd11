//! Why an answer about a general game says less than was asked, and what may help.

use super::Options;
use super::reply::Notice;
use crate::checker::format::Bracket;
use crate::checker::language::{Expr, Subject};
use crate::checker::{Facts, Failure, Work};
use crate::report::document::{Text, text};
use crate::report::refusal;
use crate::search::general::Shortfall;
use crate::{digits, limits};

/// What was looked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sought {
    Ending,
    Threshold,
}

pub fn notices(open: &[(Subject, Shortfall)], sought: Sought, options: &Options) -> Vec<Notice> {
    let mut notices: Vec<_> =
        open.iter().map(|(play, why)| notice(*play, why, sought, options)).collect();
    notices.dedup();
    notices
}

/// "Optimal play" or "Greedy play".
pub fn play_name(play: Subject) -> &'static str {
    if play == Subject::GeneralOptimal { "Optimal play" } else { "Greedy play" }
}

fn notice(play: Subject, shortfall: &Shortfall, sought: Sought, options: &Options) -> Notice {
    let (play, turns) = (play_name(play), options.max_turns);
    let span = if turns == 1 { text!("1 turn") } else { text!("{} turns", turns) };
    let advice = if turns < limits::TURNS {
        text!("Raise `--max-turns` to go further.")
    } else {
        text!("That is the limit of `--max-turns`.")
    };
    let reason = match (shortfall, sought) {
        (Shortfall::PastMaxTurns, Sought::Ending) => {
            text!("{} was followed for {}, and no end was found. {}", play, span, advice)
        }
        (Shortfall::PastMaxTurns, Sought::Threshold) => text!(
            "{}: with `--max-turns {}`, the games nearer to the threshold are too long. {}",
            play,
            turns,
            advice
        ),
        (Shortfall::NearEdge, Sought::Ending) => text!(
            "{} was followed for {}, with no end and no proof of a draw, as happens near an edge of \
             the band of draws. {} On the edge itself no number of turns will do.",
            play,
            span,
            advice
        ),
        (Shortfall::NearEdge, Sought::Threshold) => text!(
            "{}: with `--max-turns {}`, no outcome is shown nearer to an edge of the band of draws. \
             {} Each further digit takes about ten times as many turns.",
            play,
            turns,
            advice
        ),
        (Shortfall::LeftOut, _) => text!(
            "{} was followed for {}, and no end was found. The game seems to be balanced, with \
             $lambda = L*beta^r/alpha$, where more turns may never help. The theorem \
             that makes that a draw does not apply: the player with the greater of $p$ and $q$ \
             starts, with an exponent of $n$ above 5, and the other has one below 2.",
            play,
            span
        ),
        (Shortfall::Overflow, _) => {
            text!("{}: its numbers are too large for the arithmetic, at any precision.", play)
        }
        (Shortfall::OnThreshold, _) => text!(
            "{}: {} The strategies that were tried leave the threshold itself.",
            play,
            open_square("with")
        ),
        (Shortfall::Gap(gap), _) => text!(
            "{}: {} The strategies that were tried leave a gap{}, between $lambda$ = {} and {}.",
            play,
            open_square("with"),
            width(gap, options),
            &gap.lo,
            &gap.hi
        ),
        (Shortfall::LooseEnd, _) => {
            let why = text!(
                "{} The strategies that were tried show who wins, but not the exact turn.",
                open_square("With")
            );
            return ("Last turn", why);
        }
        (Shortfall::Refused(Failure::NotFound(_, bits)), Sought::Threshold) => text!(
            "{}: no bracket was found for its threshold, with `--max-turns {}` and {} bits. Its \
             games may be longer than that, or its numbers too large to write.",
            play,
            turns,
            bits
        ),
        (Shortfall::Refused(failure), _) => {
            text!("{}: {}", play, refusal::failure(failure, options.effort()))
        }
    };
    ("Undecided", reason)
}

fn open_square(with: &str) -> Text {
    text!("{} $alpha < 1$, $beta < 1$ and $p != q$ no full solution is known.", with)
}

/// " of width at most …".
fn width(gap: &Bracket, options: &Options) -> Text {
    let work = Work::new(options.effort());
    let width = Expr::from(gap.hi.clone()) - gap.lo.clone();
    digits::enclose(&Facts::standing(&work), &width, 2)
        .map(|width| text!(" of width at most {}", &width.hi))
        .unwrap_or_default()
}
