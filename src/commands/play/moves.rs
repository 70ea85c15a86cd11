//! Reads moves as they are typed, and says what is wrong with an illegal one.

use crate::checker::format::Bracket;
use crate::checker::format::game::GameQuery;
use crate::checker::language::play::Move;
use crate::checker::language::{Atom, Expr, Relation};
use crate::checker::{Effort, Work};
use crate::commands::reading::GAME_NAMES;
use crate::report::document::{Text, text};
use crate::report::game::{legal_range, mover};
use crate::report::phrases::{self, Scale};
use crate::report::refusal;
use crate::syntax::{self, SyntaxError, TypedMove};

/// Moves with commas between them.
pub fn read_all(text: &str) -> Result<Vec<Move>, SyntaxError> {
    let exactly = |typed| match typed {
        TypedMove::Max => Move::Largest,
        TypedMove::Exactly(x) => Move::Exactly(x),
    };
    Ok(syntax::moves(text, &GAME_NAMES)?.into_iter().map(exactly).collect())
}

/// One move. It is the whole text, so it may have a decimal comma.
pub fn read_one(text: &str) -> Result<Move, SyntaxError> {
    match read_all(&text.to_lowercase()).as_deref() {
        Ok([Move::Largest]) => Ok(Move::Largest),
        _ => syntax::number(text, &GAME_NAMES).map(Move::Exactly),
    }
}

/// What is wrong with a move, and what would be legal.
pub fn illegal(
    query: &GameQuery,
    turn: usize,
    played: &Move,
    largest: Option<&Bracket>,
    effort: Effort,
) -> Text {
    let range = text!(
        "On turn {}, {} may play {}.",
        turn.to_string(),
        mover(query, turn),
        legal_range(largest)
    );
    let Move::Exactly(x) = played else { return range };
    let game = query.game();
    let work = Work::new(effort);
    let facts = Scale::new(&game, &work).facts;
    let negative = Atom::compare(x, Relation::Less, 0);
    let fault = match refusal::undefined_part(&facts, &negative) {
        Some((part, cause)) => text!("It is undefined: {} is {}. ", part, cause.to_string()),
        None if facts.require(&negative).is_ok() => text!("{} is negative. ", x),
        None if matches!(x, Expr::Number(_)) => text!("{} is too large. ", x),
        None => text!("{} is too large. ", phrases::valued(x, &facts, x, 12)),
    };
    fault + range
}
