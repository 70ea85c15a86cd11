//! The search for a proof of one obligation of a piece. Subdivision comes first, since it is cheap
//! also when it fails, and then the methods of `prove`.

use super::chart::Chart;
use crate::checker::format::{Entries, Proof};
use crate::checker::language::{Atom, Expr, Name, Relation, Statement};
use crate::checker::{self, Effort, Facts, Truth, Work};
use crate::search::claim::context::{Chain, Tactic, Trial, cases, have, only, restated, size};
use crate::search::claim::numeric::rough::RoughPoint;
use crate::search::claim::ordinary::is_ordinary;
use crate::search::claim::prove::{
    Narrowing, bracket, by_inequalities, false_fact, falsehood, is_constraint, on_faces,
    on_faces_as_stated, open_roots, plain, rootless,
};
use crate::search::claim::refute::{Guide, by_every_means};
use crate::search::claim::{logic, quantities};

/// The work of the first round, and how much longer each round is than the last.
const FIRST_ROUND: u64 = 40_000;
const GROWTH: u64 = 5;
/// The other methods get nowhere with less work than this.
const LEAST_IN_GENERAL: u64 = 15_000;

#[derive(Clone, Copy)]
pub struct ProofMethods<'a> {
    pub chart: &'a Chart,
    /// Values of all the variables, at a point of the piece.
    pub point: &'a RoughPoint,
    /// How much of the work may go to methods other than subdivision.
    pub in_general: u64,
}

impl ProofMethods<'_> {
    pub fn proof(self, facts: &Facts, goal: &[Atom]) -> Option<Proof> {
        // Intervals follow only a definition, and only from its right side to its left. So the goal
        // is shown as a lemma, in which each equation is solved as the chart solves it.
        let mut chain = Chain::new(facts);
        let mut hypotheses = stated(facts).to_vec();
        for (stated, solved) in &self.chart.solved {
            if let Some(hypothesis) = hypotheses.iter_mut().find(|atom| *atom == stated)
                && chain.show(solved, &|facts, goal| facts.share(8, |it| plain(it, goal))).is_some()
            {
                *hypothesis = solved.clone();
            }
        }
        if chain.is_empty() {
            return self.in_rounds(facts, goal);
        }
        let solved = facts.restarted().with(hypotheses);
        let by = self.in_rounds(&solved, goal)?;
        Some(chain.close(&[], as_lemma(&solved, goal, by)))
    }

    fn in_rounds(self, facts: &Facts, goal: &[Atom]) -> Option<Proof> {
        let mut in_general = self.in_general.min(facts.work.left() / 8 * 7);
        if self.in_general < LEAST_IN_GENERAL {
            in_general = 0;
        }
        let mut units = FIRST_ROUND;
        let mut may_subdivide = true;
        while !facts.work.is_spent() && (may_subdivide || in_general > 0) {
            if may_subdivide {
                let for_boxes = facts.work.left().saturating_sub(in_general);
                let share = if in_general == 0 { for_boxes } else { (4 * units).min(for_boxes) };
                let found = facts.within(share, |facts| {
                    let found = self.guided(facts, goal, &by_subdivision);
                    // More work helps only a search that ran out of it.
                    may_subdivide = share < for_boxes && facts.work.left() < share / 2;
                    found
                });
                if found.is_some() {
                    return found;
                }
            }
            let share = if 3 * units >= in_general { in_general } else { units };
            if share > 0
                && let Some(proof) = facts.within(share, |facts| self.generally(facts, goal))
            {
                return Some(proof);
            }
            in_general -= share;
            units *= GROWTH;
        }
        None
    }

    fn generally(self, facts: &Facts, goal: &[Atom]) -> Option<Proof> {
        let proof = (facts.all_but(3, |facts| self.guided(facts, goal, &by_any_method)))
            .or_else(|| logic::formula(facts, goal))?;
        // A proof that was found with the last of the work is still checked.
        let check = |facts: &Facts| is_accepted(facts, goal, &proof);
        on_own_meter(facts, facts.work.effort, self.in_general, check).then_some(proof)
    }

    /// Shows the goal by the comparisons that make it true at the point.
    fn guided(self, facts: &Facts, goal: &[Atom], show: Tactic) -> Option<Proof> {
        let show: Tactic = &|facts, goal| self.with_sign(facts, goal, show);
        let guide = Guide { point: self.point, show };
        if goal == [falsehood()] {
            return self.absurdity(facts, guide);
        }
        let mut chain = Chain::new(facts);
        for atom in goal {
            match atom {
                // With free variables, one alternative seldom holds for all their values.
                Atom::Or(alternatives)
                    if !self.chart.is_pinned_atom(atom) && !facts.holds(atom) =>
                {
                    chain.show(atom, &|facts, _| by_alternatives(facts, alternatives, show))
                }
                _ => guide.affirm(&mut chain, std::slice::from_ref(atom)),
            }?;
        }
        Some(chain.close(goal, Proof::Compare))
    }

    /// Shows `a != b` by the order that the two have at the point, and anything else as it stands.
    fn with_sign(self, facts: &Facts, goal: &Atom, show: Tactic) -> Option<Proof> {
        let Atom::Compare(a, Relation::Unequal, b) = goal else { return show(facts, goal) };
        let orders = [Relation::Less, Relation::Greater].map(|order| Atom::compare(a, order, b));
        let order = orders.into_iter().find(|order| self.point.truth(order) == Truth::True);
        let mut chain = Chain::new(facts);
        match order {
            Some(order) => chain.show(&order, show).map(|()| chain.close(&[], Proof::Compare)),
            None => show(facts, goal),
        }
    }

    /// Shows any goal, by denying a hypothesis that has no free variable.
    fn absurdity(self, facts: &Facts, guide: Guide) -> Option<Proof> {
        if let Some(proof) = false_fact(facts) {
            return Some(proof);
        }
        let is_definition = |atom: &Atom| {
            matches!(atom, Atom::Compare(Expr::Name(x), Relation::Equal, _)
                if x.is_variable() && !self.chart.axes.contains(x))
        };
        let hypotheses = &self.chart.statement.hypotheses;
        let mut doubted = hypotheses.clone();
        doubted.retain(|atom| !is_definition(atom));
        let others = only(facts, |fact| !doubted.contains(fact));
        let mut chain = Chain::new(&others);
        doubted.retain(|atom| self.chart.is_pinned_atom(atom));
        if open_roots(facts, hypotheses).is_empty() || rootless(&mut chain).is_none() {
            guide.deny(&mut chain, &doubted)?;
        }
        let lemmas = chain.into_lemmas();
        let denial: Vec<_> = lemmas.iter().flat_map(|lemma| lemma.that.0.clone()).collect();
        let absurd = false_fact(&facts.with(denial.clone()))?;
        let plainly = have(lemmas.clone(), absurd.clone());
        if happens_to_serve(facts, &[falsehood()], &plainly) {
            return Some(plainly);
        }
        // Beside the hypothesis that it denies, a step of such a proof may be found false.
        let mut chain = Chain::new(facts);
        chain.add(denial.clone(), as_lemma(&others, &denial, have(lemmas, Proof::Compare)));
        Some(chain.close(&[], absurd))
    }
}

/// A proof from these facts, for use wherever comparing finds them true.
pub fn as_lemma(facts: &Facts, goal: &[Atom], by: Proof) -> Proof {
    let of = Statement { hypotheses: stated(facts).to_vec(), conclusion: goal.to_vec() };
    Proof::Instance { of, by: by.into(), with: Entries::default() }
}

/// The facts after the standing ones.
fn stated<'f>(facts: &'f Facts) -> &'f [Atom] {
    &facts.atoms()[facts.restarted().atoms().len()..]
}

/// Shows an `or` by its longest alternative, where the others fail. Those must be comparisons.
fn by_alternatives(facts: &Facts, alternatives: &[Vec<Atom>], show: Tactic) -> Option<Proof> {
    let length =
        |atoms: &Vec<Atom>| atoms.iter().flat_map(Atom::expressions).map(size).sum::<u64>();
    let mut others = alternatives.to_vec();
    others.sort_by_key(length);
    let shortest = others.remove(0);
    if others.is_empty() {
        let mut chain = Chain::new(facts);
        shortest.iter().try_for_each(|atom| chain.need(atom, show))?;
        return Some(chain.close(&[], Proof::Compare));
    }
    let [Atom::Compare(a, relation, b)] = &shortest[..] else { return None };
    cases(facts, a, b, |facts, order| match order.signs().within(relation.signs()) {
        true => Some(Proof::Compare),
        false => false_fact(facts).or_else(|| by_alternatives(facts, &others, show)),
    })
}

/// Shows a comparison by intervals on boxes.
fn by_subdivision(facts: &Facts, goal: &Atom) -> Option<Proof> {
    if is_ordinary(goal) {
        on_boxes(facts, goal)
    } else {
        quantities::on_box(facts, goal, &on_boxes)
    }
}

fn on_boxes(facts: &Facts, goal: &Atom) -> Option<Proof> {
    let mut chain = Chain::new(facts);
    let roots = open_roots(facts, [goal]);
    if !roots.is_empty() {
        place_threshold(&mut chain);
    }
    // `u = u` says that u is defined, which a bracket of each fixed point may show.
    if matches!(goal, Atom::Compare(a, Relation::Equal, b) if a == b) {
        roots.iter().try_for_each(|root| bracket(&mut chain, root, Narrowing::Secants))?;
        return chain.facts.holds(goal).then(|| chain.close(&[], Proof::Compare));
    }
    chain.conclude(goal, &|facts, goal| {
        by_inequalities(facts, goal, &on_faces_as_stated, &on_faces_as_stated)
    })
}

/// Where the range of λ ends at L, adds that it does. The theorems on the fixed points need it.
fn place_threshold(chain: &mut Chain) {
    let (lambda, threshold) = (Expr::from(Name::Lambda), Expr::from(Name::L));
    let rows = [(Relation::Less, "ends_above"), (Relation::Greater, "ends_below")];
    for (way, row) in rows {
        let ends = chain.facts.about(&lambda).filter(|(stated, _)| *stated == way);
        let ends: Vec<_> = ends.map(|(_, end)| Atom::compare(&lambda, way, end)).collect();
        let placed = Atom::compare(&lambda, way, &threshold);
        let is_placed = |end: &Atom| {
            chain.show(&placed, &|facts, goal| facts.accept(goal, restated(end))).is_some()
        };
        if ends.iter().filter(|end| end.expressions()[1] != &0.into()).any(is_placed) {
            chain.cite(row, &[], &|_, _| None);
        }
    }
}

fn by_any_method(facts: &Facts, goal: &Atom) -> Option<Proof> {
    let has_constraint = facts.atoms().iter().any(|fact| is_constraint(facts, fact));
    let by_boxes = |facts: &Facts| by_inequalities(facts, goal, &on_faces, &on_faces);
    ((is_ordinary(goal) && has_constraint).then(|| facts.share(3, by_boxes)).flatten())
        .or_else(|| by_every_means(facts, goal))
}

pub fn is_accepted(facts: &Facts, goal: &[Atom], proof: &Proof) -> bool {
    checker::prove(facts, goal, proof).is_ok()
}

/// The same at the lowest precisions, for a proof that was made for other facts and may well fail.
pub fn happens_to_serve(facts: &Facts, goal: &[Atom], proof: &Proof) -> bool {
    let bits = facts.work.effort.last_bits(0).min(2 * facts.bits(goal));
    let effort = Effort { max_bits: Some(bits) };
    on_own_meter(facts, effort, facts.work.left(), |facts| is_accepted(facts, goal, proof))
}

/// Runs `job` with this effort and work, whatever is left, and then pays for it.
fn on_own_meter<T>(facts: &Facts, effort: Effort, units: u64, job: impl FnOnce(&Facts) -> T) -> T {
    let work = Work::limited(effort, units);
    let result = job(&facts.metered_by(&work));
    facts.work.spend(units - work.left());
    result
}
