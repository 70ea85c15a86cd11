//! Tight inequalities, by sliding one variable to where the gap is least.
//!
//! What is left is the sign of the derivative, and the goal at the anchor, which has one variable
//! fewer.

use super::anchors::{Plan, has_plain_sign, plans, ratio_bounds};
use super::basic::through;
use super::divide::{halve_ratio, in_order, on_edges, split};
use super::domain::{defined, sharpen};
use super::{Prover, absurd, plain, quick};
use crate::checker::format::{Proof, Summand};
use crate::checker::language::{Atom, Expr, Name, Relation};
use crate::checker::{Facts, monotone_goals};
use crate::search::claim::algebra::Factors;
use crate::search::claim::context::{Chain, Trial, cases, coarsely};
use crate::search::claim::numeric::boxes::cut;
use crate::search::claim::numeric::margin::{dimension, is_bounded};
use crate::search::claim::numeric::sample::Samples;
use crate::search::claim::writing::{derivative, differentiable, goal_at, paid, replaced, sides};

/// The most plans that are tried for one goal.
const ATTEMPTS: usize = 4;

impl Prover {
    pub(super) fn slide(self, facts: &Facts, goal: &Atom, samples: &Samples) -> Option<Proof> {
        let f = differentiable(facts, &goal.gap()?.0)?;
        let free = free_variables(facts, &f);
        let again = |facts: &Facts, goal: &Atom| self.show(facts, goal);
        (self.follow(facts, goal, plans(facts, goal, &f, &free, samples)))
            .or_else(|| self.mainly(facts, 4, |facts| halve_ratio(facts, goal, &again)))
            .or_else(|| facts.share(2, |facts| on_edges(facts, goal, &f, &free, &again)))
            .or_else(|| in_order(facts, goal, samples, &free, &again))
    }

    /// Gets rid of one of several variables, if intervals show the sign of the derivative in it.
    pub(super) fn slide_plainly(
        self,
        facts: &Facts,
        goal: &Atom,
        samples: &Samples,
    ) -> Option<Proof> {
        let f = differentiable(facts, &goal.gap()?.0)?;
        let mut free = free_variables(facts, &f);
        if free.len() < 2 {
            return None;
        }
        free.retain(|x| {
            derivative(facts, &f, x).is_some_and(|slope| has_plain_sign(facts, &slope))
        });
        let mut plans = plans(facts, goal, &f, &free, samples);
        plans.truncate(1);
        self.follow(facts, goal, plans)
    }

    fn follow(self, facts: &Facts, goal: &Atom, mut plans: Vec<(Name, Plan)>) -> Option<Proof> {
        let again = |facts: &Facts, _| self.show(facts, goal);
        plans.truncate(ATTEMPTS);
        plans.iter().enumerate().find_map(|(index, (x, plan))| {
            let variable = Expr::from(x.clone());
            let reserve = if index + 1 == plans.len() { 32 } else { 4 };
            self.mainly(facts, reserve, |facts| match plan {
                Plan::Slide(anchor) => self.toward(facts, goal, x, anchor),
                Plan::Part(Expr::Number(at)) | Plan::Cut(at) => split(facts, &variable, at, again),
                Plan::Part(at) => cases(facts, &variable, at, again),
            })
        })
    }

    /// Shows the goal from its truth at the anchor, on whichever sides of the anchor `x` may lie.
    fn toward(self, facts: &Facts, goal: &Atom, x: &Name, anchor: &Expr) -> Option<Proof> {
        let variable = Expr::from(x.clone());
        let mut chain = Chain::new(facts);
        let slope = derivative(facts, &differentiable(facts, &goal.gap()?.0)?, x)?;
        if facts.range(&slope).is_err() {
            sharpen(&mut chain, [&slope]);
        }
        for (_, (relation, bound)) in ratio_bounds(facts, x) {
            chain.need(&Atom::compare(&variable, relation, bound), &quick);
        }
        let sides = [Relation::Less, Relation::Greater, Relation::AtMost, Relation::AtLeast];
        let mut sides = sides.into_iter().map(|side| Atom::compare(anchor, side, &variable));
        if let Some(side) = sides.find(|side| chain.need(side, &plain).is_some()) {
            return chain.conclude(goal, &|facts, goal| self.one_way(facts, goal, &side, &slope));
        }
        // Both sides start from the same place, so it is shown once.
        let mut start = goal_at(facts, goal, x, anchor)?;
        let is_left_out = chain.facts.holds(&Atom::compare(&variable, Relation::Unequal, anchor));
        if is_left_out && let Atom::Compare(_, relation, _) = &mut start {
            *relation = relation.weakened();
        }
        chain.show(&start, &|facts, goal| facts.share(2, |facts| self.show(facts, goal)))?;
        chain.conclude(goal, &|facts, goal| {
            cases(facts, &variable, anchor, |facts, relation| match relation {
                Relation::Equal if is_left_out => absurd(facts),
                Relation::Equal => quick(facts, goal),
                _ => absurd(facts).or_else(|| {
                    let side = Atom::compare(anchor, relation.mirrored(), &variable);
                    self.one_way(facts, goal, &side, &slope)
                }),
            })
        })
    }

    /// Slides from one side of the anchor.
    fn one_way(self, facts: &Facts, goal: &Atom, side: &Atom, slope: &Expr) -> Option<Proof> {
        let Atom::Compare(anchor, relation, variable @ Expr::Name(x)) = side else { return None };
        let rate = Factors::new(facts).tidied(slope).filter(|rate| !rate.depends_on(x));
        if let Some(proof) =
            rate.and_then(|rate| facts.all_but(8, |facts| self.along_line(facts, goal, side, rate)))
        {
            return Some(proof);
        }
        let is_upward = relation.weakened() == Relation::AtMost;
        if x.is_parameter() && is_upward && !facts.is_fixed(anchor) && self.has_new_steps() {
            // The checker cannot see that a parameter stays positive on the way to such an anchor.
            return self.renamed(facts, goal, x);
        }
        // A derivative may blow up at the far end. There the goal itself may have a margin.
        let cut_off = |facts: &Facts| {
            if !facts.is_fixed(anchor)
                || !is_bounded(facts, goal)
                || is_tame(facts, slope, variable, side)
                || !is_tame(facts, &goal.gap()?.0, variable, side)
            {
                return None;
            }
            split(facts, variable, &cut(&facts.range(variable).ok()?)?, |facts, part| {
                if part == relation.weakened() {
                    self.monotone(facts, goal, side)
                } else {
                    self.show(facts, goal)
                }
            })
        };
        let whole = |facts: &Facts| self.monotone(facts, goal, side);
        // With more variables, the far part is no easier than the whole.
        let proof = match dimension(facts, goal) {
            1 => self.mainly(facts, 4, cut_off).or_else(|| whole(facts)),
            _ => self.mainly(facts, 8, whole).or_else(|| cut_off(facts)),
        };
        proof.or_else(|| match anchor {
            // If the anchor is a variable too, sliding that one keeps other bounds in sight.
            Expr::Name(name) if name.is_variable() => {
                self.monotone(facts, goal, &Atom::compare(variable, relation.mirrored(), anchor))
            }
            _ => None,
        })
    }

    /// Where the gap moves with the variable at a constant `rate`, algebra does what calculus would.
    fn along_line(self, facts: &Facts, goal: &Atom, side: &Atom, rate: Expr) -> Option<Proof> {
        let Atom::Compare(anchor, way, Expr::Name(x)) = side else { return None };
        let start = match x {
            Name::P | Name::Q => goal_at(facts, goal, x, anchor)?,
            _ => sides(goal, |side| replaced(facts, side, &x.clone().into(), anchor))?,
        };
        let Atom::Compare(a, relation, b) = start else { return None };
        let rate = if way.weakened() == Relation::AtMost {
            rate
        } else {
            Factors::new(facts).tidied(&-rate)?
        };
        let again = |facts: &Facts, goal: &Atom| self.show(facts, goal);
        let aside = |facts: &Facts, goal: &Atom| facts.share(3, |facts| again(facts, goal));
        let mut chain = Chain::new(facts);
        let gains = relation.is_strict()
            && way.is_strict()
            && chain.need(&Atom::compare(&rate, Relation::Greater, 0), &aside).is_some();
        chain.need(&Atom::compare(&rate, Relation::AtLeast, 0), &aside)?;
        let start = Atom::compare(a, if gains { relation.weakened() } else { relation }, b);
        let mut summands = vec![
            Summand { fact: start.clone(), times: 1.into() },
            Summand { fact: side.clone(), times: rate },
        ];
        if gains {
            summands.reverse();
        }
        chain.conclude(goal, &|facts, goal| {
            through(facts, goal, &start, Proof::Combine(summands.clone()), &again)
        })
    }

    fn monotone(self, facts: &Facts, goal: &Atom, anchor: &Atom) -> Option<Proof> {
        let goal = std::slice::from_ref(goal);
        let (start, between, f, (raw, sign)) = coarsely(facts, goal, |coarse| {
            let goals = monotone_goals(coarse, goal, anchor).ok()?;
            Some((goals.start, goals.between.atoms().to_vec(), goals.f, goals.slope))
        })?;
        let standing = facts.restarted();
        let between =
            standing.with(between.into_iter().filter(|fact| !standing.atoms().contains(fact)));
        let raw = paid(facts, raw)?;

        // Bounds that were known through the old value of the variable follow again from the anchor.
        let mut bounds = Vec::new();
        let [from, variable] = anchor.expressions()[..] else { return None };
        if !facts.is_fixed(from) {
            let fixed = facts.about(variable).filter(|(_, bound)| facts.is_fixed(bound));
            bounds.extend(fixed.map(|(relation, bound)| Atom::compare(variable, relation, bound)));
        }
        if let Expr::Name(x) = variable {
            bounds.extend(ratio_bounds(facts, x).into_iter().map(|(bound, _)| bound));
        }
        let add_bounds =
            |chain: &mut Chain| bounds.iter().for_each(|bound| _ = chain.need(bound, &quick));

        let mut inside = Chain::new(&between);
        if between.range(&f).is_err() || between.range(&raw).is_err() {
            if !self.has_new_steps() {
                return None;
            }
            add_bounds(&mut inside);
            inside.append(defined(&inside.facts, [&f, &raw], &|facts, goal| {
                facts.share(4, |facts| self.shallow().show(facts, goal))
            })?);
        }
        let between = inside.facts.clone();
        let has_sign = |d: &Expr| between.holds(&Atom::compare(d, sign, 0));
        let simple = Factors::new(&between).tidied(&raw);
        let simple =
            simple.filter(|simple| between.holds(&Atom::compare(&raw, Relation::Equal, simple)));
        let derivative = simple.filter(|simple| has_sign(simple) || !has_sign(&raw)).unwrap_or(raw);

        let again = |facts: &Facts, goal: &Atom| self.show(facts, goal);
        let mut chain = Chain::new(&between);
        if !has_sign(&derivative) {
            add_bounds(&mut chain);
        }
        let slope = Box::new(chain.conclude(&Atom::compare(&derivative, sign, 0), &again)?);
        Some(Proof::Monotone {
            anchor: anchor.clone(),
            inside: (!inside.is_empty()).then(|| inside.into_lemmas()),
            derivative,
            slope,
            start: Box::new(again(facts, &start)?),
        })
    }
}

fn free_variables(facts: &Facts, f: &Expr) -> Vec<Name> {
    f.unknowns().into_iter().filter(|x| x.is_variable() && facts.meaning(x).is_none()).collect()
}

/// Whether `expr` is bounded on the half of the range of `x` that is far from the anchor.
fn is_tame(facts: &Facts, expr: &Expr, x: &Expr, side: &Atom) -> bool {
    let (Atom::Compare(_, way, _), Some(middle)) =
        (side, facts.range(x).ok().and_then(|range| cut(&range)))
    else {
        return true;
    };
    let far = facts.with([Atom::compare(middle, way.weakened(), x)]);
    far.range(expr).is_ok_and(|range| range.width().is_finite())
}
