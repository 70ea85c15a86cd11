//! The steps on a general game use `r`, `q/p` and the order of p and q. A claim may bound just one
//! of these, and leave p and q themselves free.

use crate::checker::Facts;
use crate::checker::language::{Atom, Expr, Name, Relation, Signs};
use crate::search::claim::context::{Chain, Trial};
use crate::search::claim::ordinary;

/// Adds what the bounds on one of them say of the others.
pub fn bound_ratio(chain: &mut Chain) {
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
