//! An outcome of the general game, from that at another λ, α or β: `docs/general-format.md#shift`.
//!
//! **Theorem.** Let α, β ≥ 0. To raise λ or α helps Alice, and to raise β helps Bazza. In optimal
//! and in greedy play, a player who wins by some turn still does so after being helped.
//!
//! Each of these raises that player's cap on every turn, and also what it gains from one of that
//! player's turns to the next. So this is `optimal_monotone` and `greedy_monotone` of
//! `proofs/coq/GeneralStatements.v`.

use super::facts::Facts;
use super::failure::Failure;
use crate::checker::format::stated;
use crate::checker::language::{Atom, Expr, Name, Relation, Side, Subject};

/// The facts at the anchor. If the goal follows from them, it holds under `facts` too.
pub fn facts_at_anchor<'a>(
    facts: &Facts<'a>,
    goal: &[Atom],
    anchor: &Atom,
) -> Result<Facts<'a>, Failure> {
    let Some((c, x, helped)) = read_anchor(anchor) else {
        let why = "needs an anchor such as c <= lambda, on lambda, game.alpha or game.beta";
        return Err(Failure::bad_step("shift", why));
    };
    facts.require(anchor)?;
    for atom in goal {
        require_carried(facts, atom, goal, x, helped)?;
    }

    // The anchor is the point with c for x. It has to be a game, and so has the point itself.
    let mut there = facts.without(x);
    there.extend([Atom::compare(x.clone(), Relation::Equal, c)]);
    for sign in &stated!("0 < lambda and 0 <= game.alpha and 0 <= game.beta").conclusion {
        facts.require(sign)?;
        there.require(sign)?;
    }
    Ok(there)
}

/// c, x, and the player whom the way from c to x helps.
fn read_anchor(anchor: &Atom) -> Option<(&Expr, &Name, Side)> {
    let Atom::Compare(c, relation, Expr::Name(x)) = anchor else {
        return None;
    };
    let gains_by_more = if *x == Name::Lambda || *x == Name::alpha() {
        Side::Alice
    } else if *x == Name::beta() {
        Side::Bazza
    } else {
        return None;
    };
    let helped = match relation.weakened() {
        Relation::AtMost => gains_by_more,
        Relation::AtLeast => gains_by_more.other(),
        _ => return None,
    };
    stays_the_same(c, x).then_some((c, x, helped))
}

fn stays_the_same(expr: &Expr, x: &Name) -> bool {
    !expr.unknowns().iter().any(|unknown| unknown == x || unknown.is_quantity())
}

/// Requires that this atom of the goal, if it holds at the anchor, holds at x.
fn require_carried(
    facts: &Facts,
    atom: &Atom,
    goal: &[Atom],
    x: &Name,
    helped: Side,
) -> Result<(), Failure> {
    // Looking through the goal is work too.
    facts.work.spend(1 + goal.len() as u64 / 32);
    if !atom.expressions().into_iter().all(|side| facts.work.read(side)) {
        return Err(Failure::OUT_OF_WORK);
    }
    for play in [Subject::GeneralOptimal, Subject::GeneralGreedy] {
        let wins = |side: Side| Atom::Is(play, side.word());
        let last_turn = Expr::from(play.last_turn().expect("a way of playing has a last turn"));
        if *atom == wins(helped) || *atom == Atom::IsNot(play, helped.other().word()) {
            return Ok(());
        }
        let Atom::Compare(left, Relation::AtMost, right) = atom else {
            continue;
        };
        // The helped player wins at the anchor by that turn, and so here too.
        if *left == last_turn && stays_the_same(right, x) && goal.contains(&wins(helped)) {
            return Ok(());
        }
        // The other player wins here by some turn, and so at the anchor by the same turn.
        if *right == last_turn && stays_the_same(left, x) {
            facts.require(&wins(helped.other()))?;
            return facts.require_defined(&last_turn);
        }
    }
    Err(Failure::bad_step("shift", format!("cannot carry {atom} that way")))
}
