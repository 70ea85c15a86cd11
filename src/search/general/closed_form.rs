//! The optimal threshold of a general game in closed form, as a mathematician would write it.

use rug::Float;

use crate::approx::Critical;
use crate::checker::Facts;
use crate::checker::format::Scaling;
use crate::checker::game::general::{Duel, Run, Worths};
use crate::checker::language::{Expr, Operator};
use crate::checker::normal::Knowledge;
use crate::digits::is_zero;
use crate::search::boundary::tidy;

/// The level at which Lemma A starts to give the striker a win, just as the checker writes it.
/// `None` if it has too many terms.
pub(super) fn critical_level(facts: &Facts, critical: &Critical<Float>) -> Option<Expr> {
    let run = Run::new(facts, facts.work.effort.first_bits()).ok()?;
    let duel = Duel::new(&run, critical.striker).ok()?;
    let mut worths = Worths::new(&duel, critical.even);
    for _ in 1..critical.moves {
        worths.advance().ok()?.exact?;
    }
    duel.level(&worths.advance().ok()?, critical.turn).ok()?.exact
}

/// A λ of the scaled game, as a constant in the user's scale.
pub(super) fn in_users_scale(facts: &Facts, scaling: Scaling, lambda: &Expr) -> Expr {
    let view = facts.at(facts.work.effort.first_bits());
    let mut constant = scaling.unscale_lambda(lambda.clone()).unfolded();
    // A definition may be in terms of others, but they lead in no circle.
    while constant.unknowns().iter().any(|name| view.definition(name).is_some()) {
        constant = constant.substitute(&|name| view.definition(name)).unfolded();
    }
    let tidied = constant.rewrite(&|node| match &node {
        Expr::Number(_) | Expr::Name(_) => node,
        Expr::Binary(Operator::Min | Operator::Max, pair) => {
            let is_the_value = |side: &&Expr| is_zero(facts, &(node.clone() - *side));
            pair.iter().find(is_the_value).unwrap_or(&node).clone()
        }
        _ => tidy(facts, &node),
    });
    if is_zero(facts, &(tidied.clone() - &constant)) { tidied } else { constant }
}
