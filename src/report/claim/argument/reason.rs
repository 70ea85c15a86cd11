//! Why one step of a proof holds, as the end of a sentence: "by hypothesis", "by algebra from …".
//!
//! Each reason is worked out from the facts that the checker had at that step. Where the work for
//! that runs out, the reason is a summary, which says less.

use super::atoms::{are_alike, is_of_numerals, is_within, states};
use super::goal::{Mention, Rest, Target};
use super::place::ProofPlace;
use crate::checker::format::{Proof, Summand};
use crate::checker::language::{Atom, Expr, Operator, Relation};
use crate::report::document::{Text, text};
use crate::report::phrases::listed;

/// The most summands of a `combine` step that are told.
const SUMMANDS: usize = 8;
/// The most characters in a sum that is worth writing down.
const SUM: usize = 160;
/// The most nodes in a premise whose truth needs no comment.
const EVIDENT: usize = 7;

impl ProofPlace<'_> {
    /// Why `proof` shows the goal here.
    pub fn reason(&self, target: &Target, proof: &Proof) -> Text {
        let reason = match proof {
            Proof::Compare => Some(self.compared(&target.goal)),
            Proof::Cite { theorem, with } => {
                self.citation(theorem, with.as_ref()).map(|cited| cited.reason(self))
            }
            Proof::Combine(terms) => self.combined(target, terms),
            Proof::Iterate { cuts } => Some(self.iterated(&target.goal, cuts.len())),
            _ => self.played(proof),
        };
        reason.unwrap_or_else(|| Rest::of(proof).summary())
    }

    fn compared(&self, goal: &[Atom]) -> Text {
        let mut sources = Vec::new();
        for source in goal.iter().map(|atom| self.source(atom)) {
            if !sources.contains(&source) {
                sources.push(source);
            }
        }
        text!("by {}", listed(sources.into_iter().map(Text::from).collect()))
    }

    /// What makes comparing find `atom` true.
    fn source(&self, atom: &Atom) -> &'static str {
        if !self.facts.work.spend(1 + self.facts.atoms().len() as u64 / 16) {
            return "direct comparison";
        } else if states(&[self.hypotheses, &self.opposites(self.hypotheses)].concat(), atom) {
            return "hypothesis";
        } else if states(self.facts.restarted().atoms(), atom) {
            return "assumption";
        } else if states(&self.cases, atom) {
            return "the choice of this case";
        }
        let Atom::Compare(a, relation, b) = atom else { return "the above" };
        if self.is_known(atom) {
            return "the above";
        } else if states(self.facts.atoms(), atom) {
            return "routine algebra";
        }
        let gap = a.clone() - b;
        let view = self.facts.at(self.facts.work.effort.first_bits());
        let is_enclosed = |bits| {
            self.facts.enclose(&gap, bits).is_ok_and(|gap| gap.signs().within(relation.signs()))
        };
        if *relation != Relation::Equal && is_enclosed(self.facts.work.effort.first_bits()) {
            "interval arithmetic"
        } else if a == b || view.exact(&gap).is_some() {
            "exact algebra"
        } else if self.facts.is_fixed(&gap) && self.facts.levels([&gap]).any(is_enclosed) {
            "interval arithmetic"
        } else {
            "direct comparison"
        }
    }

    /// The facts that are added up, and the sum itself unless it is plain.
    fn combined(&self, target: &Target, terms: &[Summand]) -> Option<Text> {
        if terms.len() > SUMMANDS {
            return None;
        }
        let premises = premises(&target.goal, terms);
        if are_alike(&self.displayed(&premises), &target.shown) {
            return Some(self.compared(&premises));
        }
        let is_unproved = |atom: &Atom| {
            let is_evident =
                (is_within(atom, EVIDENT) && !has_long_numeral(atom)) || is_square(atom);
            let is_added = terms.iter().any(|term| term.fact == *atom);
            is_added && !is_evident && !self.is_known(atom) && !states(self.facts.atoms(), atom)
        };
        let (unproved, plain): (Vec<_>, Vec<_>) = premises.into_iter().partition(is_unproved);
        let mut parts = Vec::new();
        if !plain.is_empty() {
            parts.push(self.premises(&plain)?);
        }
        for atom in unproved.chunks(1) {
            parts.push(text!("{} (which holds {})", self.premises(atom)?, self.compared(atom)));
        }
        let mut words = match parts.is_empty() {
            true => text!("by algebra"),
            false => text!("by algebra from {}", Text::join(parts, ", and ")),
        };
        let is_plain = |term: &Summand| term.times.unknowns().is_empty() && !is_square(&term.fact);
        if let (false, [goal]) = (terms.iter().all(is_plain), &target.shown[..])
            && let Some((gap, Relation::Greater | Relation::AtLeast)) = goal.gap()
            && let Some(sum) = sum_of(terms).map(|sum| self.tidied(&sum))
            && target.mention != Mention::Derivative
            && let Some(formula) = self.formula(&sum)
            && sum.to_string().len() <= SUM
        {
            self.record(&[Atom::compare(gap, Relation::Equal, sum)]);
            words += text!(": the two sides differ by {}", formula);
        }
        Some(words)
    }

    /// The words for a `combine` step whose `goal` is false.
    pub fn incompatible(&self, goal: &[Atom], terms: &[Summand]) -> Option<Text> {
        if terms.len() > SUMMANDS {
            return None;
        }
        Some(text!("algebra gives a contradiction from {}", self.premises(&premises(goal, terms))?))
    }
}

/// What a `combine` step rests on: its facts, and the signs of what it multiplies the inequalities
/// by.
fn premises(goal: &[Atom], terms: &[Summand]) -> Vec<Atom> {
    let is_strict = matches!(goal, [Atom::Compare(_, relation, _)] if relation.is_strict());
    let mut premises: Vec<_> = terms.iter().map(|term| term.fact.clone()).collect();
    for (index, Summand { fact, times }) in terms.iter().enumerate() {
        let sign = if is_strict && index == 0 { Relation::Greater } else { Relation::AtLeast };
        let is_equation = matches!(fact, Atom::Compare(_, Relation::Equal, _));
        if !is_equation && !times.unknowns().is_empty() {
            premises.push(Atom::compare(times, sign, 0));
        }
    }
    let mut needed = Vec::new();
    for premise in premises {
        if !is_of_numerals(&premise) && !states(&needed, &premise) {
            needed.push(premise);
        }
    }
    needed
}

/// Whether `atom` has a number of many digits, which can only have been computed.
fn has_long_numeral(atom: &Atom) -> bool {
    let mut is_long =
        |part: &Expr| matches!(part, Expr::Number(x) if x.digits().significant_bits() > 10);
    atom.expressions().iter().any(|side| side.any(&mut is_long))
}

/// Whether `atom` says that a square is at least 0, or positive.
fn is_square(atom: &Atom) -> bool {
    let Atom::Compare(Expr::Binary(Operator::Pow, pair), relation, zero) = atom else {
        return false;
    };
    pair[1] == 2.into() && relation.weakened() == Relation::AtLeast && *zero == 0.into()
}

/// The sum of the multiples, if it is short.
fn sum_of(terms: &[Summand]) -> Option<Expr> {
    let mut sum: Option<Expr> = None;
    for Summand { fact, times } in terms {
        let multiple = times.clone() * fact.gap()?.0;
        multiple.nodes(60)?;
        sum = Some(sum.map_or(multiple.clone(), |sum| sum + multiple));
    }
    sum
}
