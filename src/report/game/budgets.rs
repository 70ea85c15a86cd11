//! What each player has left after each move, in the user's scale, to a few digits.

use rug::float::Round;

use crate::checker::format::game::Played;
use crate::checker::game::{Amount, Position, Referee, gain, parameters_of};
use crate::checker::language::play::Move;
use crate::checker::language::{Decimal, Expr, Name, Side, Signs};
use crate::checker::{Facts, Work};
use crate::digits;

pub(super) const DIGITS: u32 = 6;
/// A budget this far below a turn's income, in bits, need not be told from 0.
const NEGLIGIBLE_BITS: u32 = 70;

#[derive(Clone, Debug)]
pub(super) enum Budget {
    /// Rounded to nearest. It is 0 only if the budget is exactly 0.
    About(Decimal),
    /// Too small for its digits to be worth finding.
    Negligible,
}

/// Alice's and Bazza's after each move: for the mover, what is left of this turn's budget, and for
/// the opponent, the budget of the next turn. The list is cut short if the work runs out.
pub(super) fn after_each_move(game: &Played, work: &Work) -> Vec<[Budget; 2]> {
    let Ok(facts) = Facts::of_setting(&game.query.setting(), work) else {
        return Vec::new();
    };
    let mut best = Vec::new();
    let caps = game.query.caps();
    for bits in facts.levels([&parameters_of(caps)]) {
        let found = Referee::new(&facts, caps, bits)
            .and_then(|referee| follow(game, &referee))
            .unwrap_or_default();
        best = std::cmp::max_by_key(best, found, Vec::len);
        if best.len() == game.claim.played.len() {
            break;
        }
    }
    best
}

fn follow(game: &Played, referee: &Referee) -> Option<Vec<[Budget; 2]>> {
    let mpfr = referee.mpfr();
    let scaling = game.query.scaling();
    let caps = game.query.caps();
    let amount = |x: Expr| referee.amount(&x).ok();
    // Alice's, then Bazza's.
    let scales = [amount(scaling.lambda_factor())?, amount(scaling.mu_factor())?];
    let incomes = [amount(Name::Lambda.into())?, amount(1.into())?];
    let zero = amount(0.into())?;
    // The budget of the side's next turn, less what it has yet to gain.
    let budget = |position: &Position, side: usize, turn: u64, to_come: &Amount| {
        let income = &incomes[side];
        let value = mpfr.sub(&referee.budget(position, turn), &to_come.value);
        if digits::is_narrow(&value, DIGITS) {
            let value = mpfr.mul(&value, &scales[side].value);
            return digits::rounded(value.lo(), DIGITS, Round::Nearest).map(Budget::About);
        }
        let size = mpfr.abs(&value).hi().clone() << NEGLIGIBLE_BITS;
        let exact =
            position.exact_budget(turn).zip(to_come.exact.clone()).map(|(x, to_come)| x - to_come);
        let left = Amount { value, exact };
        if left.value.signs() == Signs::ZERO
            || [referee.at_most(&left, &zero), referee.at_most(&zero, &left)] == [Ok(true); 2]
        {
            return Some(Budget::About(0.into()));
        }
        (size < *income.value.lo()).then_some(Budget::Negligible)
    };
    let mut position = referee.opening();
    let after = |(played, turn): (&Move, u64)| {
        referee.play(&mut position, &game.query.scaled(played)).ok()?;
        let side = usize::from(caps.mover(turn) == Side::Bazza);
        let own = if *played == Move::Largest {
            Budget::About(0.into())
        } else {
            budget(&position, side, turn + 2, &amount(gain(caps, turn, turn + 2))?)?
        };
        let other = budget(&position, 1 - side, turn + 1, &zero)?;
        Some(if side == 0 { [own, other] } else { [other, own] })
    };
    Some(game.claim.played.iter().zip(1..).map_while(after).collect())
}
