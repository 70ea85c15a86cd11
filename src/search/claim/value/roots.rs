//! The lemmas on a fixed point: its value on an edge of the band, and else a bracket.

use super::bounds::comparison;
use super::lemmas::{Absence, NoValue, ProvedLemmas, Uncertainty, draft, equation};
use crate::approx::Regime;
use crate::checker::format::{Bracket, Outcome, Proof, Sign};
use crate::checker::language::{Atom, Expr, Name, Relation};
use crate::checker::{Facts, Failure};
use crate::digits;
use crate::search::claim::context::{Trial, domain_end, instance};
use crate::search::claim::prove::RootLevel;
use crate::search::{Options, roots};

/// What is known of a fixed point that exists.
pub enum Location {
    /// It equals this expression, which has no quantity.
    Exactly(Expr),
    /// It is one of two, and has a bracket among the facts.
    Inside(Regime),
}

/// Adds the lemma on `root`, which is a fixed point for a `level` that is defined.
pub fn locate(
    lemmas: &mut ProvedLemmas,
    root: &Expr,
    level: &RootLevel,
    bits: u32,
) -> Result<Location, NoValue> {
    let (regime, open) = lemmas.regime(&level.value());
    let is_lower = *root == level.roots()[0];
    let (theorem, value) = match (regime.p_minus_q, regime.greedy(), open) {
        (Sign::Zero, ..) => return Err(NoValue::Undefined(root.clone(), Absence::EqualExponents)),
        (_, Outcome::Alice | Outcome::Bazza, _) => {
            return Err(NoValue::Undefined(root.clone(), Absence::OutsideBand));
        }
        (_, _, Some(open)) => {
            return Err(NoValue::InDoubt(root.clone(), Uncertainty::Comparison(open)));
        }
        _ if regime.lambda_minus_1 == Sign::Zero => ("double_root", 1.into()),
        _ if regime.lambda_minus_l == Sign::Zero => {
            ("end_roots", if is_lower { 0.into() } else { domain_end() })
        }
        _ => {
            bracket(lemmas, root, level, regime, bits)?;
            return Ok(Location::Inside(regime));
        }
    };
    let mut inner = lemmas.nested();
    inner.cite(theorem, &level.with())?;
    lemmas.add([equation(&value, root)], inner.concluded(Proof::Compare))?;
    Ok(Location::Exactly(value))
}

/// The digits of a fixed point in a pass of this precision.
fn root_digits(bits: u32) -> u32 {
    digits::digits_for(bits.saturating_sub(64).max(bits / 2))
}

/// Adds a bracket of one of two fixed points.
fn bracket(
    lemmas: &mut ProvedLemmas,
    root: &Expr,
    level: &RootLevel,
    regime: Regime,
    bits: u32,
) -> Result<(), Failure> {
    let digits = root_digits(bits);
    let not_found = Failure::NotFound("the fixed points", bits);
    let lambda = level.value();
    // Where λ is itself only bracketed, the root lies between those for the ends of its bracket.
    let ends = if lemmas.facts.is_fixed(&lambda) {
        vec![lambda]
    } else {
        let range = lemmas.facts.enclose(&lambda, bits).ok();
        let range = range.and_then(|range| digits::outward(&range, digits));
        range.ok_or(not_found.clone())?.bounds().into()
    };
    let index = usize::from(*root != level.roots()[0]);
    let mut found = Vec::new();
    for lambda in ends {
        let both = guessed(&lemmas.facts, &lambda, regime, digits).ok_or(not_found.clone())?;
        found.push(both[index].clone());
    }
    // The theorem for s₊ depends on how far its bracket reaches.
    found.sort_by(|(a, _), (b, _)| (&a.hi, &a.lo).cmp(&(&b.hi, &b.lo)));
    let lo = found.iter().map(|(bracket, _)| bracket.lo.clone()).min();
    let (Some(lo), Some((Bracket { hi, .. }, theorem))) = (lo, found.pop()) else {
        return Err(not_found);
    };

    let [lo, hi] = Bracket { lo, hi }.bounds();
    let with = [vec![("lo", &lo), ("hi", &hi)], level.with()].concat();
    let (hypotheses, conclusion, proof) = instance(theorem, &with);
    if lemmas.facts.is_fixed(&level.value()) {
        return lemmas.add(conclusion, proof);
    }
    let mut inner = lemmas.nested();
    for hypothesis in hypotheses {
        let by = comparison(&inner.facts, &hypothesis).ok_or(not_found.clone())?;
        if by != Proof::Compare {
            inner.add([hypothesis], by)?;
        }
    }
    lemmas.add(conclusion, inner.concluded(proof))
}

/// Brackets that should hold s₋ and s₊ for a fixed `lambda`, each with the theorem that shows it.
pub fn guessed(
    facts: &Facts,
    lambda: &Expr,
    regime: Regime,
    digits: u32,
) -> Option<[(Bracket, &'static str); 2]> {
    let game =
        [(Name::P, Name::P.into()), (Name::Q, Name::Q.into()), (Name::Lambda, lambda.clone())];
    let equations =
        game.map(|(name, value)| Atom::compare(name, Relation::Equal, written_out(facts, &value)));
    let facts = facts.restarted().with(equations);
    let options = Options { digits, max_bits: facts.work.effort.max_bits, ..Options::default() };
    roots::brackets(&mut draft(&facts, &options), regime)
}

/// `expr` with its definition in place of each name that has one.
fn written_out(facts: &Facts, expr: &Expr) -> Expr {
    expr.substitute(&|name| Some(written_out(facts, &facts.meaning(name)?)))
}
