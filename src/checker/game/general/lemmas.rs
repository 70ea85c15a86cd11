//! The steps `patient` and `plan`: `docs/general-format.md#the-two-lemmas`.
//!
//! They are `lemma_A` with `tangent_bound`, and `lemma_B`, of `proofs/coq/GeneralStatements.v`.
//! Each shows that one player wins by a turn, or lasts until it. The winner's lemma and the loser's
//! together pin the last turn.

use super::run::{Run, Setback, at_each_level, ends, require_concluded, starter, whole};
use super::spread::{Duel, Worths};
use crate::checker::format::Malformed;
use crate::checker::format::general::{PatientStep, PlanStep, Spread};
use crate::checker::game::referee::Amount;
use crate::checker::language::{Atom, Expr, Quantity, Relation, Side, Subject};
use crate::checker::logic::{Facts, Failure, Shown};

/// `docs/general-format.md#patient`.
pub fn patient(facts: &Facts, goal: &[Atom], step: &PatientStep) -> Shown {
    if step.spread == Spread::Greedy && step.apart.is_some() {
        let why = "`apart` goes only with an even spread";
        return Err(Failure::Malformed(Malformed::OffSchema(why.into())));
    }
    require_concluded("patient", goal, &conclusion(facts, step.striker, step.turn.0)?)?;
    at_each_level(facts, goal, |run| patient_conditions(run, step))
}

/// `docs/general-format.md#plan`.
pub fn plan(facts: &Facts, goal: &[Atom], step: &PlanStep) -> Shown {
    step.even.map(ends).transpose()?;
    require_concluded("plan", goal, &conclusion(facts, step.spreader, step.turn.0)?)?;
    at_each_level(facts, goal, |run| plan_conditions(run, step))
}

/// What a lemma about this player and this turn shows.
fn conclusion(facts: &Facts, player: Side, turn: u64) -> Result<Vec<Atom>, Failure> {
    if turn < 2 {
        return Err(Failure::BadStep("no game ends on turn 1".into()));
    }
    let last_turn = Expr::from(Quantity::GeneralOptimalEnd);
    let wins = |side: Side| Atom::Is(Subject::GeneralOptimal, side.word());
    if starter(facts)?.mover(turn) != player {
        return Ok(vec![wins(player), Atom::compare(last_turn, Relation::AtMost, whole(turn))]);
    }
    // To last until a turn bounds the last turn only for the loser, and only if there is one.
    facts.require(&wins(player.other()))?;
    facts.require_defined(&last_turn)?;
    Ok(vec![Atom::compare(whole(turn), Relation::AtMost, last_turn)])
}

/// `lambda >= T` for Alice, and `lambda <= T` for Bazza.
fn holds_out(player: Side) -> Relation {
    beats(player).weakened()
}

fn beats(player: Side) -> Relation {
    match player {
        Side::Alice => Relation::Greater,
        Side::Bazza => Relation::Less,
    }
}

/// The conditions of Lemma A. She plays 0, so only his moves add to her sum.
fn patient_conditions(run: &Run, step: &PatientStep) -> Result<(), Setback> {
    let duel = Duel::new(run, step.striker)?;
    let last = step.turn.0;
    if step.spread == Spread::Greedy && !run.has_equal_exponents {
        // The tangent bound needs moves that never fall. A convex cap that starts at 0 has them.
        run.facts.require(&Atom::compare(1, Relation::AtMost, step.striker.other().growth()))?;
    }

    let mut greedy = Worths::new(&duel, None);
    for k in (1..).take_while(|&k| duel.turn_of(k) <= last) {
        let n = duel.turn_of(k);
        // Mₖ: the most that his first k moves can be worth.
        let most = match step.spread {
            Spread::Greedy => greedy.advance()?,
            Spread::Even => {
                let is_apart = k >= 2 && step.apart.is_some_and(|apart| k <= apart.0);
                even_bound(&duel, u64::from(is_apart), k)?
            }
        };
        // She can move after him, or what she has on the turn before is more than he can spread.
        let (turn, relation) = match last - n {
            0 => (n - 1, beats(step.striker)),
            1 => break,
            _ => (n + 1, holds_out(step.striker)),
        };
        run.require(turn, &run.lambda, relation, &duel.level(&most, turn)?)?;
    }
    Ok(())
}

/// The worth of `apart` greedy moves, 0 or 1, and then even ones up to move k.
///
/// That plan ends at his cap, and is at his cap before it rises. If it does not fall, the tangent
/// bound says that no legal moves are worth more. It need not be legal itself.
fn even_bound(duel: &Duel, apart: u64, k: u64) -> Result<Amount, Setback> {
    let run = duel.run;
    let even = duel.even_move(apart, k)?;
    let mut before = None;
    if apart == 1 {
        let first = duel.rise(0, 1)?;
        let turn = duel.turn_of(k);
        run.require(turn, &first, Relation::AtMost, &even)?;
        before = Some(duel.worth(&first)?);
    }
    Ok(run.sum(before.as_ref(), run.product(&run.count(k - apart), &duel.worth(&even)?)))
}

/// The conditions of Lemma B. He fills his sum up to that of the plan, whatever she does.
fn plan_conditions(run: &Run, step: &PlanStep) -> Result<(), Setback> {
    let duel = Duel::new(run, step.spreader.other())?;
    let last = step.turn.0;
    let even = step.even.map(ends).transpose()?.map(|(lo, hi)| (lo - 1, hi));
    let even_move = even.map(|(i, k)| duel.even_move(i, k)).transpose()?;

    let mut worths = Worths::new(&duel, even);
    for k in (1..).take_while(|&k| duel.turn_of(k) < last) {
        let n = duel.turn_of(k);
        // 1. The plan keeps within his cap. Any other move takes him exactly to it.
        if let (Some((i, end)), Some(size)) = (even, &even_move)
            && i < k
            && k < end
        {
            let spent = run.product(&run.count(k - i), size);
            run.require(n, &spent, Relation::AtMost, &duel.rise(i, k)?)?;
        }
        let worth = worths.advance()?;
        let against_her_cap =
            |turn, relation| run.require(turn, &run.lambda, relation, &duel.level(&worth, turn)?);
        // 2. Her last move, however large, has left him this one.
        if n >= 2 {
            against_her_cap(n - 1, holds_out(step.spreader))?;
        }
        // 3. She has no move on the last turn.
        if n + 1 == last {
            against_her_cap(last, beats(step.spreader))?;
        }
    }
    Ok(())
}
