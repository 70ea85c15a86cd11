//! Bounds on the numbers of a general game, in the forms that its steps use.

use crate::checker::Facts;
use crate::checker::format::Proof;
use crate::checker::language::{Atom, Expr, Name, Relation, Signs};
use crate::search::claim::context::{Chain, Trial};
use crate::search::claim::numeric::simple::decimal_below;
use crate::search::claim::ordinary;

/// The digits of a bound that comes from another variable's range.
const DIGITS: u32 = 8;

pub fn bound_numbers(chain: &mut Chain) {
    bound_ratio(chain);
    for growth in [Name::alpha(), Name::beta()] {
        bound_growth(chain, growth);
    }
}

/// `shift` goes to a number that a fact compares α or β with. One that is defined in terms of other
/// variables has no such facts, so they are added.
fn bound_growth(chain: &mut Chain, growth: Name) -> Option<()> {
    let value = chain.facts.meaning(&growth).filter(|value| !chain.facts.is_fixed(value))?;
    let range = chain.facts.range(&value).ok()?;
    let x = Expr::from(growth);
    let lower = decimal_below(range.lo(), DIGITS).map(|lo| Atom::compare(lo, Relation::AtMost, &x));
    let upper = decimal_below(&-range.hi().clone(), DIGITS)
        .map(|negated| Atom::compare(&x, Relation::AtMost, -&negated));
    for bound in [lower, upper].into_iter().flatten() {
        if chain.facts.holds(&bound) {
            chain.add([bound], Proof::Compare);
        }
    }
    Some(())
}

/// The steps use `r`, `q/p` and the order of p and q. A claim may bound just one of these, and
/// leave p and q themselves free.
fn bound_ratio(chain: &mut Chain) {
    let (p, q, r) = (Expr::from(Name::P), Expr::from(Name::Q), Expr::from(Name::R));
    let is_bounded = |x: &Expr| chain.facts.range(x).is_ok_and(|range| range.width().is_finite());
    let written = [r.clone(), p.clone() / &q];
    let mut bounds: Vec<_> = (written.iter().flat_map(|ratio| chain.facts.about(ratio)))
        .filter(|(_, c)| chain.facts.is_fixed(c) && chain.facts.signs(c) == Signs::POSITIVE)
        .map(|(relation, c)| (relation, c.clone()))
        .collect();
    if !is_bounded(&r) {
        let exact = chain.facts.at(128).exact(&r);
        bounds.extend(exact.map(|value| (Relation::Equal, Expr::from(&value))));
    }

    let show = |facts: &Facts, goal: &Atom| facts.share(8, |facts| ordinary::show(facts, goal));
    // Only a fact with a fixed side narrows an interval, so a true atom is added too.
    let state = |chain: &mut Chain, atom: Atom| {
        if !chain.facts.atoms().contains(&atom) {
            chain.show(&atom, &show);
        }
    };
    for (relation, c) in &bounds {
        state(chain, Atom::compare(&r, *relation, c));
        state(chain, Atom::compare(q.clone() / &p, relation.mirrored(), Expr::from(1) / c));
        let are_free = [Name::P, Name::Q].iter().all(|x| chain.facts.meaning(x).is_none());
        if *relation == Relation::Equal && are_free {
            // A tie is settled only through definitions.
            state(chain, Atom::compare(&p, Relation::Equal, c.clone() * &q));
        }
    }
    if let Some(order) = Relation::of(chain.facts.signs(&(r - 1))).filter(|_| !bounds.is_empty()) {
        chain.need(&Atom::compare(p, order, q), &show);
    }
}
