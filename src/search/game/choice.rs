//! Turns what the tables advise into a move that can be written down, and a move into its bracket.

use rug::float::Round;

use super::judge::{Advice, Aim};
use super::theory::{Board, b};
use crate::certificate::{Bracket, Game};
use crate::digits;
use crate::exact::play::Move;
use crate::exact::{Decimal, Expr, Name, Signs};
use crate::interval::Arithmetic;
use crate::kernel::enclose::Scope;
use crate::kernel::replay::{Amount, Referee};

/// The digits of a rounded move. With fewer, rounding would eat up the margin by which the mover wins.
const FEWEST_DIGITS: u32 = 6;

pub(super) fn pass() -> Move {
    Move::Exactly(0.into())
}

/// A move of the game with μ = 1, in the user's scale and in terms of the user's λ.
fn unscaled(game: &Game, x: Expr) -> Expr {
    if !game.is_scaled() {
        return x;
    }
    let lambda = Expr::from(Name::Lambda) / game.mu.clone().pow(Name::R);
    x.substitute(&|name| (*name == Name::Lambda).then(|| lambda.clone())) * scale(game)
}

fn scale(game: &Game) -> Expr {
    game.mu.clone().pow(Expr::from(1) / Name::Q)
}

/// The advised move in the user's scale: a short decimal if one will do, and otherwise its formula.
pub(super) fn written(board: &Board, game: &Game, advice: Advice) -> Option<Move> {
    let (v, aim): (Expr, Aim) = match advice {
        Advice::Pass => return Some(pass()),
        Advice::Greedy => return Some(Move::Largest),
        Advice::Size(v, aim) => (v, aim),
    };
    let roles = board.roles();
    let x = board.enclose(&(roles.move_of(v.clone()) * scale(game))).ok()?;
    let most = digits::digits_for(board.tier().bits());
    let lengths = std::iter::successors(Some(FEWEST_DIGITS), |digits| Some(2 * digits)).take_while(|n| *n <= most);
    let mut decimals = lengths.filter_map(|length| digits::rounded(x.lo(), length, Round::Nearest)).map(Expr::from);
    let serves = |x: &Expr| {
        let v = roles.size_of(game.scaled(x.clone()));
        board.less(&b(), &v) == Some(false) && board.reaches(&v, &aim) == Some(true)
    };
    let formula = || {
        let x = unscaled(game, board.written_out(&roles.move_of(v.clone()))?);
        // A certificate holds only what its readers can parse.
        x.to_string().parse().ok()
    };
    decimals.find(serves).or_else(formula).map(Move::Exactly)
}

/// A bracket of a move in the user's scale, with hi − lo ≤ 10^(1 − digits) · max(1, hi).
pub(super) fn bracket(referee: &Referee, game: &Game, size: &Amount, digits: u32) -> Option<Bracket> {
    if size.value.signs() == Signs::ZERO {
        return Some(Bracket::point(0.into()));
    }
    let tier = referee.tier();
    let x =
        if game.is_scaled() { &tier.mul(&size.value, &referee.amount(&scale(game)).ok()?.value) } else { &size.value };
    if digits::is_narrow(x, digits) {
        let is_exactly = |value: &Decimal| {
            let value = referee.amount(&game.scaled(value.clone().into()));
            value.is_ok_and(|value| [referee.at_most(&value, size), referee.at_most(size, &value)] == [Ok(true); 2])
        };
        return digits::bracket(x, digits, is_exactly);
    }
    let tiny = Decimal::new(1, -i64::from(digits));
    (x.hi().clone() * 2u8 < *tier.decimal(&tiny).lo()).then(|| Bracket { lo: 0.into(), hi: tiny })
}
