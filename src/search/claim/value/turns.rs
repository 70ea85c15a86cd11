//! The lemmas on play: the last turns, and the limit of greedy play.

use super::lemmas::{Absence, NoValue, ProvedLemmas, Uncertainty, draft, equation};
use crate::approx::Regime;
use crate::checker::Failure;
use crate::checker::format::{Bracket, EndsAt, Outcome, Proof, Sign};
use crate::checker::language::{Atom, Expr, Name, Quantity};
use crate::search::claim::context::{Chain, instance};
use crate::search::claim::ordinary::OF_PLAY;
use crate::search::claim::quantities::describe_limit;
use crate::search::last_turn;

/// Adds what is known of each quantity of play in the expression. It gives a last turn that is only
/// bracketed, if there is one.
pub fn describe(lemmas: &mut ProvedLemmas, expression: &Expr) -> Result<Option<Quantity>, NoValue> {
    let mut wanted = OF_PLAY.to_vec();
    wanted.retain(|quantity| expression.unknowns().contains(&Name::Quantity(*quantity)));
    if wanted.is_empty() {
        return Ok(None);
    }
    let (regime, open) = lemmas.regime(&Name::Lambda.into());
    if let Some((quantity, why)) = wanted.iter().find_map(|&x| Some((x, absence(x, regime)?))) {
        return Err(NoValue::Undefined(quantity.into(), why));
    }
    let mut wide_turn = None;
    for quantity in wanted {
        if let (Outcome::Undecided, Some(open)) = (outcome(quantity, regime), &open) {
            return Err(NoValue::InDoubt(quantity.into(), Uncertainty::Comparison(open.clone())));
        }
        // A sign that stays open is the likelier reason for whatever fails.
        let failed = |failure| NoValue::Failed(open.clone().unwrap_or(failure));
        if quantity == Quantity::GreedyLimit {
            limit(lemmas).map_err(failed)?;
            continue;
        }
        let turns = bracket(lemmas, quantity, regime).map_err(failed)?;
        if turns.lo == turns.hi {
            lemmas.add([equation(&turns.lo.into(), &quantity.into())], Proof::Compare)?;
        } else {
            wide_turn = Some(quantity);
        }
    }
    Ok(wide_turn)
}

/// The outcome of the play that the quantity belongs to.
fn outcome(quantity: Quantity, regime: Regime) -> Outcome {
    if quantity == Quantity::OptimalEnd { regime.optimal() } else { regime.greedy() }
}

fn absence(quantity: Quantity, regime: Regime) -> Option<Absence> {
    match (quantity, outcome(quantity, regime)) {
        (Quantity::OptimalEnd, Outcome::Draw) => Some(Absence::OptimalDraw),
        (Quantity::GreedyEnd, Outcome::Draw) => Some(Absence::GreedyDraw),
        (Quantity::GreedyLimit, Outcome::Alice | Outcome::Bazza) => Some(Absence::GreedyEnds),
        _ => None,
    }
}

/// Adds that the limit is 1 or a fixed point.
fn limit(lemmas: &mut ProvedLemmas) -> Result<(), Failure> {
    let mut chain = Chain::new(&lemmas.facts);
    describe_limit(&mut chain).ok_or_else(|| lemmas.not_found("the limit"))?;
    chain.into_lemmas().into_iter().try_for_each(|lemma| lemmas.add(lemma.that.0, lemma.by))
}

/// Adds a bracket of a last turn, and gives it.
fn bracket(lemmas: &mut ProvedLemmas, turn: Quantity, regime: Regime) -> Result<Bracket, Failure> {
    if turn == Quantity::GreedyEnd && regime.p_minus_q == Sign::Zero {
        let turns = bracket(lemmas, Quantity::OptimalEnd, regime)?;
        let [lo, hi] = turns.bounds();
        lemmas.cite("greedy_level", &[("lo", &lo), ("hi", &hi)])?;
        return Ok(turns);
    }
    let options = lemmas.options;
    let mut draft = draft(&lemmas.facts, &options);
    let (ends_at, formula) = match turn {
        Quantity::OptimalEnd => {
            (last_turn::optimal(&mut draft, regime), last_turn::optimal_formula(regime))
        }
        _ => (last_turn::greedy(&mut draft), None),
    };
    let (EndsAt::Between(turns), Some((_, mut proof))) = (ends_at, draft.evidence.0.pop()) else {
        return Err(draft.open.pop().unwrap_or_else(|| lemmas.not_found("the last turn")));
    };
    let [lo, hi] = turns.bounds();
    // Here no setting binds the `lo` and `hi` of the theorem.
    if let Some(formula) = formula {
        (_, _, proof) = instance(formula.theorem, &[("lo", &lo), ("hi", &hi)]);
    }
    lemmas.add(Atom::between(lo, turn.into(), hi), proof)?;
    Ok(turns)
}
