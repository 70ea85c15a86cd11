//! Finds the turn on which the loser has no move.

use rug::float::Round;
use rug::{Float, Integer};

use super::long_game::{self, SHORT};
use super::{Draft, have};
use crate::approx::Regime;
use crate::checker::format::{Bracket, EndsAt, Obligation, Proof, Sign, stated};
use crate::checker::game::{Recurrence, Turns};
use crate::checker::language::{Decimal, Expr, Parity, Statement};
use crate::checker::{self, Facts, Work};
use crate::{fast, limits};

/// A theorem by which the last turn is the least number of one parity above a threshold.
pub struct Formula {
    pub theorem: &'static str,
    pub parity: Parity,
    pub threshold: &'static str,
}

pub(super) fn optimal_formula(regime: Regime) -> Option<Formula> {
    let (theorem, parity, threshold) = match (regime.p_minus_q, regime.lambda_minus_l) {
        (Sign::Minus | Sign::Zero, Sign::Plus) => {
            ("patient_alice_ends", Parity::Even, "1 + L/(lambda - L)")
        }
        (Sign::Minus | Sign::Zero, Sign::Minus) => {
            ("greedy_bazza_ends", Parity::Odd, "1 + lambda/(L - lambda)")
        }
        (Sign::Plus, Sign::Plus) => {
            ("greedy_alice_ends", Parity::Even, "2 + 2*(2 - lambda^(q/p))/((2*lambda)^(q/p) - 2)")
        }
        (Sign::Plus, Sign::Minus) => {
            ("patient_bazza_ends", Parity::Odd, "1 + 2*lambda^(q/p)/(2 - (2*lambda)^(q/p))")
        }
        _ => return None,
    };
    Some(Formula { theorem, parity, threshold })
}

pub(super) fn optimal(draft: &mut Draft, regime: Regime) -> EndsAt {
    let goal = stated!("lo <= optimal.end <= hi");
    optimal_formula(regime)
        .map_or(EndsAt::Undecided, |formula| by_formula(draft, "optimal.end", goal, &formula))
}

/// If p = q, the proof that the greedy game ends when the optimal one does.
pub(super) fn level(regime: Regime, optimal: &EndsAt) -> Option<Proof> {
    let formula = optimal_formula(regime)
        .filter(|_| regime.p_minus_q == Sign::Zero && matches!(optimal, EndsAt::Between(_)))?;
    let known = &stated!("lo <= optimal.end <= hi").conclusion;
    Some(have(known, Proof::cite(formula.theorem), Proof::cite("greedy_level")))
}

pub(super) fn greedy(draft: &mut Draft) -> EndsAt {
    by_playing(draft, "greedy.end", |facts| Recurrence::greedy(facts))
}

fn least_above(threshold: &Float, parity: Parity) -> Option<Integer> {
    let writable = threshold.get_exp().is_none_or(|bits| bits < 3 * limits::NUMERAL_DIGITS as i32);
    let next = writable.then(|| threshold.to_integer_round(Round::Down))??.0 + 1u8;
    Some(if next.is_odd() == (parity == Parity::Odd) { next } else { next + 1u8 })
}

fn turns(lo: &Integer, hi: &Integer) -> Bracket {
    Bracket { lo: Decimal::from_parts(lo.clone(), 0), hi: Decimal::from_parts(hi.clone(), 0) }
}

pub(super) fn by_formula(
    draft: &mut Draft,
    label: &'static str,
    goal: &Statement,
    formula: &Formula,
) -> EndsAt {
    let threshold: Expr = formula.threshold.parse().expect("a formula in the source parses");
    let proof = Proof::cite(formula.theorem);
    let mut found: Option<(Integer, Integer)> = None;
    for bits in draft.facts.levels([&threshold]) {
        let Ok(value) = draft.facts.enclose(&threshold, bits) else { continue };
        found =
            least_above(value.lo(), formula.parity).zip(least_above(value.hi(), formula.parity));
        if found.as_ref().is_some_and(|(lo, hi)| Integer::from(hi - lo) <= 2) {
            break;
        }
    }
    let Some((lo, hi)) = found else {
        draft.give_up("the last turn");
        return EndsAt::Undecided;
    };
    // A threshold at or next to a whole number is left to the checker's exact algebra. At a tie the
    // loser survives.
    let holds = |turn: &&Integer| {
        let obligation = Obligation::new(label, goal).bounded(turns(turn, turn).bounds());
        checker::discharge(&draft.facts, &obligation, &proof).is_ok()
    };
    let bracket = match Integer::from(&hi - &lo).to_u8() {
        Some(0) => turns(&lo, &hi),
        Some(2) => [&hi, &lo]
            .into_iter()
            .find(holds)
            .map_or_else(|| turns(&lo, &hi), |turn| turns(turn, turn)),
        // The checker's form of the threshold rounds differently, so leave it room.
        _ => {
            let room = Integer::from(&hi - &lo) * 1000u32;
            turns(&(lo.clone() - &room).max(Integer::from(2) + lo.is_odd() as u8), &(hi + room))
        }
    };
    draft.record(label, proof);
    EndsAt::Between(bracket)
}

/// Plays the game out, or brackets its length if it is longer than `--max-turns`.
pub(super) fn by_playing(
    draft: &mut Draft,
    label: &'static str,
    start: for<'a> fn(&'a Facts<'a>) -> Recurrence<'a>,
) -> EndsAt {
    // Some seconds, beyond what the turns that were asked for take at the lowest precision.
    let most = draft.options.max_turns.max(SHORT);
    let work = Work::limited(draft.options.effort(), 3_000_000 + 2 * most * Work::price(128));
    let facts = draft.facts.metered_by(&work);
    let recurrence = start(&facts);

    let mut played = play(&recurrence, SHORT);
    if played.is_none() {
        let mut pieces = long_game::Pieces::new(&facts, &recurrence);
        if pieces.as_mut().is_none_or(|pieces| pieces.may_end_by(most)) {
            played = play(&recurrence, most);
        }
        if let Some((bracket, cuts)) = pieces
            .filter(|_| played.is_none())
            .and_then(|pieces| pieces.bracket(&draft.facts, start))
        {
            draft.record(label, Proof::Iterate { cuts });
            return EndsAt::Between(bracket);
        }
    }
    let Some(bracket) = played else {
        draft.give_up("the last turn of greedy play");
        return EndsAt::Undecided;
    };
    draft.record(label, Proof::Iterate { cuts: Vec::new() });
    EndsAt::Between(bracket)
}

/// The last turn if it is at most `most`: exactly, unless a budget is too near 0 to tell.
fn play(recurrence: &Recurrence, most: u64) -> Option<Bracket> {
    let mut best = None;
    for bits in recurrence.levels(&[]) {
        match fast::last_turn(recurrence, bits, most) {
            Turns { lo, hi: Some(hi) } if lo == hi => return Some(turns(&lo, &hi)),
            Turns { lo, hi: Some(hi) } => best = Some(turns(&lo, &hi)),
            Turns { lo, hi: None } if lo > most => return None,
            Turns { hi: None, .. } => {}
        }
    }
    best
}
