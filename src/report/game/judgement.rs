//! The analysis of a game, in words.

use super::analysis::Analysis;
use crate::checker::format::Outcome;
use crate::checker::format::game::Played;
use crate::report::document::{Text, text};
use crate::report::general::wording::name;

const UNCHECKED: &str = " No checker vouches for this, or for the column \"best play\".";

/// A result under best play, in the middle of a sentence.
pub fn outlook(winner: Outcome) -> &'static str {
    match winner {
        Outcome::Alice => "a win for Alice",
        Outcome::Bazza => "a win for Bazza",
        Outcome::Draw => "a draw",
        Outcome::Undecided => "undecided",
    }
}

pub(super) fn judgement(game: &Played, analysis: &Analysis) -> Text {
    let Analysis { winners, first_mistake, .. } = analysis;
    if game.query.rules().is_some() && winners.contains(&Outcome::Undecided) {
        return partial(game, analysis) + UNCHECKED;
    }
    let judged = &winners[..first_mistake.unwrap_or(winners.len())];
    let gaps = if judged.contains(&Outcome::Undecided) {
        ", as far as the positions are decided"
    } else {
        ""
    };
    let finding = match *first_mistake {
        None => text!("Nobody makes a mistake{}.", gaps),
        Some(turn) => text!(
            "The *first mistake* is on turn {} (!){}: {}",
            turn.to_string(),
            gaps,
            mistake(game, analysis, turn)
        ),
    };
    start(winners[0]) + finding + UNCHECKED
}

fn start(winner: Outcome) -> Text {
    text!("With best play the game is {}. ", outlook(winner))
}

/// The judgement of a general game, some of whose positions are not judged.
fn partial(game: &Played, analysis: &Analysis) -> Text {
    let winners = &analysis.winners;
    let mut words = match winners[0] {
        Outcome::Undecided => text!("The start is not judged. "),
        winner => start(winner),
    };
    let hidden = analysis.hidden_mistake();
    if let Some((side, first, last)) = hidden {
        let (first, last) = (first.to_string(), last.to_string());
        words += text!("{} makes a mistake on some turn from {} to {}. ", name(side), first, last);
    }
    match analysis.first_mistake {
        Some(turn) => {
            words += text!(
                "The first *mistake* that can be named is on turn {} (!): {} ",
                turn.to_string(),
                mistake(game, analysis, turn)
            );
        }
        None if hidden.is_none() => words += "No mistake is found, but there may be some. ",
        None => {}
    }
    let unjudged = winners.iter().filter(|winner| **winner == Outcome::Undecided).count();
    words
        + text!(
            "Unjudged positions: {} of {}. In a general game, ineko can judge only a win in one \
             move, and play that keeps to a strategy proved from the start.",
            unjudged.to_string(),
            winners.len().to_string()
        )
}

/// What the move on this turn does, and what would have been better.
fn mistake(game: &Played, analysis: &Analysis, turn: usize) -> Text {
    let Analysis { winners, instead, .. } = analysis;
    let played = Text::from(String::from(game.claim.played[turn - 1].clone())).code();
    let better = instead
        .clone()
        .map(|x| text!(" Playing `{}` would have kept the result.", String::from(x)));
    text!(
        "{}'s move {} turns {} into {}.{}",
        name(game.query.mover(turn)),
        played,
        outlook(winners[turn - 1]),
        outlook(winners[turn]),
        better.unwrap_or_default()
    )
}
