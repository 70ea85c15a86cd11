//! Outcomes among the facts. Each is decided by where λ lies against L and 1, so a fact about one
//! becomes a comparison.

use super::whether;
use crate::checker::format::Proof;
use crate::checker::language::{Atom, Expr, Name, Relation, Signs, Subject, Word};
use crate::checker::{Facts, theorems};
use crate::search::claim::band::EdgeFact;
use crate::search::claim::context::{Chain, cases, have, lemma};
use crate::search::claim::ordinary;
use crate::search::claim::prove::{band, outcome_theorem, threshold_theorem};

/// Adds the comparisons that say the same as `fact`, if it speaks of one way of playing and of
/// nothing else.
pub fn compare_instead(chain: &mut Chain, fact: &Atom) -> Option<()> {
    let play = [Subject::Optimal, Subject::Greedy].into_iter().find(|play| {
        let is_on_play =
            |leaf: &&Atom| matches!(leaf, Atom::Is(s, _) | Atom::IsNot(s, _) if s == play);
        fact.leaves().iter().all(is_on_play)
    })?;
    let alone = chain.facts.restarted().with([fact.clone()]);
    let allows = |word| !alone.with([Atom::Is(play, word)]).contradicts(fact);
    // The proof that a region, in which the row of this outcome applies, is empty.
    let empty = |word| {
        let by = Proof::cite(outcome_theorem(play, word)?);
        Some(have(vec![lemma(Atom::Is(play, word), by)], Proof::Absurd(fact.clone())))
    };
    // Compares λ with an edge, given the outcomes below it, on it and above it.
    let mut place = |relation: Relation, edge: &Expr, words: [Word; 3]| {
        let lambda = Expr::from(Name::Lambda);
        let by_regions = |facts: &Facts, _: &Atom| {
            cases(facts, &lambda, edge, |_, order| match order {
                _ if order.signs().within(relation.signs()) => Some(Proof::Compare),
                Relation::Less => empty(words[0]),
                Relation::Equal => empty(words[1]),
                _ => empty(words[2]),
            })
        };
        chain.need(&Atom::compare(&lambda, relation, edge), &by_regions)
    };

    let [lower, upper] = band(play);
    let words @ [bazza, draw, alice] = [Word::Bazza, Word::Draw, Word::Alice];
    match words.map(allows) {
        [true, true, true] => Some(()),
        allowed if play == Subject::Optimal => {
            let signs = [Signs::NEGATIVE, Signs::ZERO, Signs::POSITIVE].into_iter().zip(allowed);
            let signs = signs.filter(|sign| sign.1).fold(Signs::NONE, |all, sign| all | sign.0);
            place(Relation::of(signs)?, &upper, words)
        }
        [true, false, true] => {
            let inside = &theorems::named(outcome_theorem(play, draw)?)?.statement.hypotheses;
            chain.add([Atom::Not(inside.clone())], whether(inside, empty(draw)?, Proof::Compare));
            Some(())
        }
        [false, false, false] => None,
        [allows_bazza, allows_draw, allows_alice] => {
            let (at_lower, at_upper) = ([bazza, draw, draw], [draw, draw, alice]);
            if !allows_bazza {
                place(Relation::AtLeast, &lower, at_lower)?;
            }
            if !allows_alice {
                place(Relation::AtMost, &upper, at_upper)?;
            }
            match (allows_draw, allows_alice) {
                (true, _) => Some(()),
                (false, true) => place(Relation::Greater, &upper, at_upper),
                (false, false) => place(Relation::Less, &lower, at_lower),
            }
        }
    }
}

/// Adds how λ compares with 1 and with L, as far as a fact on an edge of the band tells. True if
/// that says it all.
pub fn without_band_edge(chain: &mut Chain, fact: &EdgeFact) -> bool {
    for part in fact.parts() {
        if !fact.is_redundant(&chain.facts) {
            chain.show(&part, &ordinary::by_cells);
        }
    }
    fact.is_redundant(&chain.facts)
}

/// Adds how L compares with 1, if the order of p and q is stated and L is no fixed number.
pub fn place_threshold(chain: &mut Chain) {
    let (p, q) = (Expr::from(Name::P), Expr::from(Name::Q));
    let stated = chain
        .facts
        .about(&p)
        .find(|(order, other)| **other == q && order.signs().certain().is_some());
    if let Some((order, _)) = stated
        && !chain.facts.is_fixed(&Name::L.into())
    {
        chain.cite(threshold_theorem(order), &[], &|_, _| None);
    }
}
