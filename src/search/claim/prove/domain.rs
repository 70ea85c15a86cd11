//! Lemmas after which the checker's intervals see that an expression is defined.

use super::linear::{linear, plainly};
use crate::checker::Facts;
use crate::checker::interval::Undefined;
use crate::checker::language::{Atom, Expr, Function, Name, Operator, Relation, Signs};
use crate::search::claim::context::{Chain, Tactic, Trial, parts};

/// A chain under whose facts every one of `exprs` is defined.
pub fn defined<'a, 'e>(
    facts: &Facts<'a>,
    exprs: impl IntoIterator<Item = &'e Expr>,
    tactic: Tactic,
) -> Option<Chain<'a>> {
    let mut chain = Chain::new(facts);
    exprs.into_iter().try_for_each(|expr| define(&mut chain, expr, tactic))?;
    Some(chain)
}

fn define(chain: &mut Chain, expr: &Expr, tactic: Tactic) -> Option<()> {
    if chain.facts.range(expr).err().is_none_or(|why| why != Undefined::Perhaps) {
        return chain.facts.range(expr).ok().map(drop);
    }
    expr.children().iter().try_for_each(|child| define(chain, child, tactic))?;
    if chain.facts.range(expr).is_ok() {
        return Some(());
    }
    sharpen(chain, [expr]);
    if chain.facts.range(expr).is_ok() {
        return Some(());
    }
    let against_zero = |x: &Expr, relation| Atom::compare(x, relation, 0);
    let mut need = |atom: Atom| chain.need(&atom, tactic);
    match expr {
        Expr::Apply(Function::Sqrt, x) => need(against_zero(x, Relation::AtLeast))?,
        Expr::Apply(Function::Ln, x) => need(against_zero(x, Relation::Greater))?,
        Expr::Apply(Function::Phi, s) => {
            need(against_zero(s, Relation::AtLeast))?;
            // The checker looks at 2 − s^q without the facts about it, so only a theorem can help.
            let with = [("s", &**s)];
            let hill = Atom::compare(Name::P, Relation::AtMost, Name::Q);
            let theorem = if chain.facts.holds(&hill) || linear(&chain.facts, &hill).is_some() {
                "phi_hill"
            } else {
                "phi_valley"
            };
            chain.cite(theorem, &with, tactic)?;
        }
        Expr::Binary(Operator::Div, pair) => need(against_zero(&pair[1], Relation::Unequal))?,
        Expr::Binary(Operator::Pow, pair) => {
            let [base, y] = &**pair;
            let whole = y.unknowns().is_empty() && !y.any(&mut |part| part.children().len() == 2);
            let weak =
                || [against_zero(y, Relation::Greater), against_zero(base, Relation::AtLeast)];
            (weak().into_iter().try_for_each(&mut need))
                .or_else(|| need(against_zero(base, Relation::Greater)))
                .or_else(|| whole.then(|| need(against_zero(base, Relation::Unequal)))?)?;
        }
        _ => return None,
    }
    chain.facts.range(expr).ok().map(drop)
}

/// Adds the strict signs that algebra finds for those sums in `exprs` that only seem to reach 0, as
/// 1 − x does for x < 1. Then they can be divided by.
pub fn sharpen<'e>(chain: &mut Chain, exprs: impl IntoIterator<Item = &'e Expr>) {
    for part in parts(&chain.facts, exprs) {
        let is_sum = matches!(part, Expr::Binary(Operator::Add | Operator::Sub, _));
        if !is_sum || chain.facts.work.is_spent() || chain.facts.is_fixed(part) {
            continue;
        }
        let relation = match chain.facts.signs(part) {
            Signs::NONNEGATIVE => Relation::Greater,
            Signs::NONPOSITIVE => Relation::Less,
            _ => continue,
        };
        chain.show(&Atom::compare(part, relation, 0), &plainly);
    }
}
