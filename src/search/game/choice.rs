//! Turns what the tables advise into a move that can be written down, and a move into its bracket.

use rug::float::Round;

use super::judge::{Advice, Aim};
use super::theory::{Board, b};
use crate::checker::format::{Bracket, Parameters};
use crate::checker::game::{Amount, Referee};
use crate::checker::language::play::Move;
use crate::checker::language::{Decimal, Expr, Signs};
use crate::checker::logic::Scope;
use crate::digits;

/// The digits of a rounded move. With fewer, rounding would eat up the margin by which the mover
/// wins.
const FEWEST_DIGITS: u32 = 6;

pub(super) fn pass() -> Move {
    Move::Exactly(0.into())
}

/// The advised move in the user's scale: a short decimal if one will do, and otherwise its formula.
pub(super) fn written(board: &Board, game: &Parameters, advice: Advice) -> Option<Move> {
    let (v, aim): (Expr, Aim) = match advice {
        Advice::Pass => return Some(pass()),
        Advice::Greedy => return Some(Move::Largest),
        Advice::Size(v, aim) => (v, aim),
    };
    let roles = board.roles();
    let x = board.enclose(&(roles.move_of(v.clone()) * game.scaling().move_factor())).ok()?;
    let most = digits::digits_for(board.mpfr().bits());
    let lengths = std::iter::successors(Some(FEWEST_DIGITS), |digits| Some(2 * digits))
        .take_while(|n| *n <= most);
    let mut decimals = lengths
        .filter_map(|length| digits::rounded(x.lo(), length, Round::Nearest))
        .map(Expr::from);
    let serves = |x: &Expr| {
        let v = roles.size_of(game.scaling().scale_move(x.clone()));
        board.less(&b(), &v) == Some(false) && board.reaches(&v, &aim) == Some(true)
    };
    let formula = || {
        let x = game.scaling().unscale_formula(board.written_out(&roles.move_of(v.clone()))?);
        // A certificate holds only what its readers can parse.
        x.to_string().parse().ok()
    };
    decimals.find(serves).or_else(formula).map(Move::Exactly)
}

/// A bracket of a move in the user's scale, with hi − lo ≤ 10^(1 − digits) · max(1, hi).
pub(super) fn bracket(
    referee: &Referee,
    game: &Parameters,
    size: &Amount,
    digits: u32,
) -> Option<Bracket> {
    if size.value.signs() == Signs::ZERO {
        return Some(Bracket::point(0.into()));
    }
    let mpfr = referee.mpfr();
    let x = if !game.scaling().is_identity() {
        &mpfr.mul(&size.value, &referee.amount(&game.scaling().move_factor()).ok()?.value)
    } else {
        &size.value
    };
    if digits::is_narrow(x, digits) {
        let is_exactly = |value: &Decimal| {
            let value = referee.amount(&game.scaling().scale_move(value.clone().into()));
            value.is_ok_and(|value| {
                [referee.at_most(&value, size), referee.at_most(size, &value)] == [Ok(true); 2]
            })
        };
        return digits::bracket(x, digits, is_exactly);
    }
    let tiny = Decimal::new(1, -i64::from(digits));
    (x.hi().clone() * 2u8 < *mpfr.decimal(&tiny).lo()).then(|| Bracket { lo: 0.into(), hi: tiny })
}
