//! The lemmas that come before a step. Routine ones are left out.

use super::atoms::{is_within, states, we_have};
use super::goal::{Mention, Rest, STEPS, Target, Told};
use super::place::ProofPlace;
use crate::checker::format::{Lemma, Proof};
use crate::checker::language::{Atom, Name, Relation};
use crate::report::claim::summary::Census;
use crate::report::document::{Step, text};

/// The most nodes in a comparison that a reader sees to be true at a glance.
const GLANCE: usize = 9;

impl ProofPlace<'_> {
    /// Tells the lemmas of `rest`, which are facts from then on. `None` if they are too many.
    pub fn tell_lemmas(
        &mut self,
        target: &mut Target,
        steps: &mut Vec<Step>,
        rest: &Rest,
    ) -> Option<()> {
        let naming = rest.lemmas.iter().position(|lemma| self.named_by(&lemma.by).is_some());
        // How many lemmas the last step holds, if each of them took one sentence.
        let mut run = 0;
        for (index, lemma) in rest.lemmas.iter().enumerate() {
            let that = &lemma.that.0;
            let price = 1 + (that.len() * target.goal.len()) as u64;
            if !self.facts.work.spend(price) || steps.len() > STEPS {
                return None;
            }
            let prepares_letter =
                naming.is_some_and(|naming| index < naming) && is_said_with_letter(lemma);
            let is_the_case = that.iter().all(|atom| states(&self.cases, atom));
            let is_left_out = prepares_letter || self.is_routine(lemma, rest.then);
            if !is_the_case && (!is_left_out || is_the_point(that, target, rest.then)) {
                let is_closing = *rest.then == Proof::Compare;
                let is_substituted = target.is_replaced && target.has_new_letters && !is_closing;
                if is_substituted || !target.manners.is_empty() {
                    self.announce(target, steps);
                    run = 0;
                }
                if let Some(step) = self.name(target, lemma) {
                    steps.push(step);
                    run = 0;
                } else {
                    self.tell_lemma(steps, lemma, &mut run);
                }
                target.mention = Mention::Interrupted;
                self.said.extend(self.opposites(that));
                self.said.extend_from_slice(that);
                self.last_said.clone_from(that);
            }
            self.facts.extend(that.iter().cloned());
        }
        Some(())
    }

    fn tell_lemma(&self, steps: &mut Vec<Step>, lemma: &Lemma, run: &mut usize) {
        let Lemma { that, by } = lemma;
        let shown = self.displayed(&that.0);
        let words = self.asserted(&shown).unwrap_or(text!("a formula too long to print"));
        match (self.tell_inner(Target::new(&that.0, shown), by), steps.last_mut()) {
            (Told::Reason(why), Some(last)) if (1..3).contains(run) => {
                // One long reason gives both an outcome of the general game and its last turn. Only
                // a general claim has a hypothesis on who starts.
                let is_general = self.taken.contains(&Name::first());
                let is_repeated = is_general && last.text.to_string().ends_with(&format!("{why}."));
                let why = if is_repeated { text!("for the same reason") } else { why };
                last.text += text!(" {} {}, {}.", ["Next,", "Then"][*run - 1], words, why);
                *run += 1;
            }
            (Told::Reason(why), _) => {
                steps.push(text!("{} {}, {}.", we_have(&that.0), words, why).into());
                *run = 1;
            }
            (Told::Steps(inner), _) => {
                steps.push(Step::opening(text!("We show that {}.", words), inner));
                *run = 0;
            }
        }
    }

    /// Whether a lemma only restates a fact, spells out a definition, or is a plain side condition.
    fn is_routine(&self, Lemma { that, by }: &Lemma, then: &Proof) -> bool {
        let is_plain = |atom: &Atom| is_within(atom, GLANCE);
        let is_spelled_out = |atom: &Atom| match atom {
            Atom::Compare(a, Relation::Equal, b) => a.formula().as_ref() == Some(b),
            _ => false,
        };
        let is_divisor = |atom: &Atom| matches!(atom, Atom::Compare(_, Relation::Unequal, zero) if *zero == 0.into());
        match by {
            _ if that.0.iter().all(|atom| self.is_known(atom) || is_spelled_out(atom)) => true,
            Proof::Substitute(_) => true,
            _ if that.0.iter().all(is_divisor) && Census::of([by]).is_mechanical() => true,
            Proof::Compare | Proof::Have { .. } if only_compares(by) => {
                let is_added = |atom: &Atom| matches!(then, Proof::Combine(terms) if terms.iter().any(|term| term.fact == *atom));
                that.0.iter().all(|atom| is_plain(atom) || !is_added(atom))
            }
            Proof::Combine(terms) => {
                let is_linear = terms.iter().all(|term| term.times.unknowns().is_empty());
                let is_restated = matches!(&terms[..], [only] if self.is_known(&only.fact));
                is_linear && (is_restated || that.0.iter().all(is_plain))
            }
            _ => false,
        }
    }
}

/// Whether the step that gives the fixed points a letter says all that `lemma` does.
fn is_said_with_letter(lemma: &Lemma) -> bool {
    let Proof::Cite { theorem, .. } = &lemma.by else { return false };
    theorem == "two_roots" || lemma.that.0.iter().all(|atom| is_within(atom, 2))
}

/// Whether a proof takes nothing but comparing, in one step or several.
fn only_compares(proof: &Proof) -> bool {
    let Rest { lemmas, then } = Rest::of(proof);
    *then == Proof::Compare && lemmas.iter().all(|lemma| lemma.by == Proof::Compare)
}

/// Whether `then` takes the goal or its contradiction straight from the atoms of a lemma.
fn is_the_point(that: &[Atom], target: &Target, then: &Proof) -> bool {
    let is_about = |atom: &Atom| {
        that.iter().any(|own| {
            let (mut sides, mut others) = (own.expressions(), atom.expressions());
            sides.sort();
            others.sort();
            own == atom || (!sides.is_empty() && sides == others)
        })
    };
    match then {
        Proof::Compare => target
            .goal
            .iter()
            .flat_map(Atom::leaves)
            .any(|leaf| states(that, leaf) || is_about(leaf)),
        Proof::Absurd(fact) => fact.leaves().into_iter().any(is_about),
        _ => false,
    }
}
