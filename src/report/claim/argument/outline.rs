//! The walk through a proof.
//!
//! A proof lists its lemmas before the step that uses them. Where that step only trades the goal
//! for the last lemma, the words go the other way: "it is enough to show" the lemma, and its proof
//! follows. Several such trades make one sentence, so the forms in between are never printed.

use super::atoms::{are_alike, states};
use super::goal::{Mention, Rest, STEPS, Target, Told};
use super::place::ProofPlace;
use crate::checker::format::Proof;
use crate::checker::language::{Atom, Expr, Function, Operator, Relation};
use crate::report::document::{Step, Text, text};
use crate::report::phrases::listed;

/// The most manners of replacing a goal that one sentence names.
const MANNERS: usize = 2;

impl ProofPlace<'_> {
    /// The words for the `rest` of a proof. Where they cannot be found they are a summary.
    pub fn tell(mut self, mut target: Target, whole: Rest) -> Told {
        let mut steps = Vec::new();
        let mut rest = whole.clone();
        loop {
            if let Some(falsehood) = rest.cut_at_falsehood() {
                target = Target::new(&falsehood, falsehood.clone());
            }
            // A contradiction is told from the facts forward.
            let trades =
                if target.is_false() { Vec::new() } else { self.trades(&target.goal, &mut rest) };
            if self.tell_lemmas(&mut target, &mut steps, &rest).is_none() {
                return Told::Reason(whole.summary());
            }
            for (step, goal) in trades {
                self.trade(&mut target, &mut steps, step, goal);
            }
            if self.facts.work.is_spent() || steps.len() > STEPS {
                return Told::Reason(whole.summary());
            }
            rest = match rest.then {
                Proof::Have { .. }
                | Proof::Cases { left: Expr::Number(_), right: Expr::Number(_), .. } => {
                    Rest::of(rest.then)
                }
                Proof::Instance { of, by, with } if self.can_put(&target.goal, with) => {
                    self = self.put(&mut target, &mut steps, of, by, with);
                    Rest::of(by)
                }
                last => return self.finish(target, steps, last),
            };
        }
    }

    /// The words for a proof one level down.
    pub fn tell_inner(&self, target: Target, proof: &Proof) -> Told {
        let mut place = self.branch();
        if self.levels == 0 && !proof.subproofs().is_empty() {
            let why = self.by_outcome(&target.goal, proof);
            return Told::Reason(why.unwrap_or_else(|| Rest::of(proof).summary()));
        }
        place.levels = self.levels.saturating_sub(1);
        place.tell(target, Rest::of(proof))
    }

    /// Takes from the end of `rest` each step that only trades its goal for another, with that one.
    fn trades<'p>(&self, goal: &[Atom], rest: &mut Rest<'p>) -> Vec<(&'p Proof, &'p [Atom])> {
        let mut trades: Vec<(&Proof, &[Atom])> = Vec::new();
        while self.facts.work.spend(1) {
            let goal = trades.last().map_or(goal, |(_, goal)| goal);
            let step = rest.then;
            let last = rest.lemmas.pop_if(|last| self.rests_on(goal, step, &last.that.0));
            match (last, step) {
                (Some(last), _) => {
                    trades.push((step, &last.that.0));
                    rest.then = &last.by;
                }
                (None, Proof::Substitute(known)) => {
                    trades.push((step, std::slice::from_ref(known)));
                    rest.then = &Proof::Compare;
                }
                (None, _) => break,
            }
        }
        trades
    }

    /// Whether `step` shows `goal` from `lemma` and side conditions.
    fn rests_on(&self, goal: &[Atom], step: &Proof, lemma: &[Atom]) -> bool {
        match (step, lemma) {
            (Proof::Compare, _) => goal == lemma || matches!(goal, [goal] if states(lemma, goal)),
            (Proof::Substitute(known), [lemma]) => known == lemma,
            (Proof::Combine(terms), [lemma]) => matches!(&terms[..], [only] if only.fact == *lemma),
            (Proof::Cite { theorem, with }, [lemma]) => {
                self.citation(theorem, with.as_ref()).is_some_and(|cited| cited.turns_on(lemma))
            }
            _ => false,
        }
    }

    fn trade(&self, target: &mut Target, steps: &mut Vec<Step>, step: &Proof, goal: &[Atom]) {
        let manner = match step {
            Proof::Combine(terms) => self.dividing(&terms[0].times, &goal[0]),
            Proof::Cite { theorem, with } => {
                self.citation(theorem, with.as_ref()).map(|cited| cited.manner(self, &target.goal))
            }
            Proof::Substitute(_) if has_phi(&target.goal) && !has_phi(goal) => {
                Some(text!("writing $phi$ out"))
            }
            _ => None,
        };
        // The goal is simpler before a substitution than just after it.
        let is_substitution = matches!(step, Proof::Substitute(_)) && manner.is_none();
        let is_theorem = matches!(step, Proof::Cite { .. });
        let is_full = (manner.is_some() && target.manners.len() >= MANNERS)
            || (is_theorem && target.has_theorem);
        if is_full || (is_substitution && !target.manners.is_empty()) {
            self.announce(target, steps);
        }
        // A theorem speaks of the two sides as they are now, which the reader may not have seen.
        if is_theorem && !are_alike(&self.displayed(&target.goal), &target.shown) {
            target.manners.push(text!("rearranging"));
        }
        target.replace(goal, manner);
        target.has_theorem |= is_theorem;
    }

    /// How a goal becomes `fact`, if its gap is `times` that of `fact`. A number is not mentioned.
    fn dividing(&self, times: &Expr, fact: &Atom) -> Option<Text> {
        if times.unknowns().is_empty() {
            return None;
        }
        let is_equation = matches!(fact, Atom::Compare(_, Relation::Equal, _));
        let is_positive = self.holds(&Atom::compare(times, Relation::Greater, 0));
        let times = self.tidied(times);
        let (verb, factor) = match &times {
            _ if is_equation || !is_positive => ("taking out the factor", &times),
            Expr::Binary(Operator::Div, pair) if pair[0] == 1.into() => {
                ("multiplying by", &pair[1])
            }
            _ => ("dividing by", &times),
        };
        let sign = if is_positive { Relation::Greater } else { Relation::AtLeast };
        let factor = match is_equation {
            true => self.formula(factor),
            false => self.asserted(&[Atom::compare(factor, sign, 0)]),
        };
        Some(factor.map_or(text!("taking out a factor"), |factor| text!("{} {}", verb, factor)))
    }

    /// The form in which the reader is to have the goal.
    pub fn form(&self, target: &Target) -> Vec<Atom> {
        if !target.is_replaced {
            return target.shown.clone();
        }
        let form = self.displayed(&target.goal);
        // To move the terms of a derivative across the sign tells the reader nothing.
        let is_rearranged = || match (&form[..], &target.shown[..]) {
            ([new], [old]) if target.mention == Mention::Derivative => new
                .gap()
                .zip(old.gap())
                .is_some_and(|(new, old)| new.1 == old.1 && self.are_equal(&new.0, &old.0)),
            _ => false,
        };
        if are_alike(&form, &target.shown) || is_rearranged() { target.shown.clone() } else { form }
    }

    /// The words "…, it is enough to show …", if `form` is news to the reader. It then is the goal.
    pub fn news(&self, target: &mut Target, form: Vec<Atom>) -> Option<Text> {
        let old = std::mem::replace(target, Target::new(&[], form));
        target.goal = old.goal;
        if target.shown == old.shown {
            target.mention = old.mention;
            return None;
        }
        let goal = self.asserted(&target.shown).unwrap_or(text!("a formula too long to print"));
        let substituting = old.has_new_letters.then(|| text!("substituting"));
        let manners: Vec<_> = substituting.into_iter().chain(old.manners).collect();
        let is_resumed = old.mention == Mention::Interrupted && !old.has_new_letters;
        let opening = Text::from(if is_resumed { "We return to the goal. " } else { "" });
        if manners.is_empty() {
            return Some(opening + text!("It is enough to show {}", goal));
        }
        Some(opening + text!("{}, it is enough to show {}", listed(manners).capitalized(), goal))
    }

    /// Tells the reader what the goal has become, if it has changed.
    pub fn announce(&self, target: &mut Target, steps: &mut Vec<Step>) {
        steps.extend(self.news(target, self.form(target)).map(|news| Step::from(news + ".")));
    }

    /// Makes the goal, in this `form`, the last thing that is said. If it is only repeated, that
    /// takes no step of its own, and these are the words with which the next one opens.
    pub fn restate(&self, target: &mut Target, steps: &mut Vec<Step>, form: Vec<Atom>) -> Text {
        steps.extend(self.news(target, form).map(|news| Step::from(news + ".")));
        if target.mention.is_recent() {
            return Text::default();
        }
        target.mention = Mention::JustStated;
        let opening = if steps.is_empty() { "We have to show" } else { "It remains to show" };
        self.asserted(&target.shown).map(|goal| text!("{} {}. ", opening, goal)).unwrap_or_default()
    }

    /// Tells the `last` step of a proof, which is no `have`.
    fn finish(&self, mut target: Target, mut steps: Vec<Step>, last: &Proof) -> Told {
        // Cases are not needed to show what the reader has been given.
        let is_given = matches!(last, Proof::Cases { .. } | Proof::Whether { .. })
            && target.goal.iter().all(|atom| self.is_known(atom));
        let last = if is_given { &Proof::Compare } else { last };
        let mut outcome = self.by_outcome(&target.goal, last);
        let more = match last {
            _ if outcome.is_some() => None,
            Proof::Cases { .. } | Proof::Whether { .. } | Proof::Split { .. } => {
                self.by_cases(&mut target, &mut steps, last)
            }
            Proof::Monotone { .. } => self.by_slope(&mut target, &mut steps, last),
            Proof::Instance { of, by, with } => {
                self.by_lemma(&mut target, &mut steps, of, by, with)
            }
            Proof::Shift { anchor, by } => {
                match self.shifted(&target.goal, self.form(&target), anchor, by) {
                    Some(Told::Steps(mut more)) => {
                        let form = self.form(&target);
                        more[0].text = self.restate(&mut target, &mut steps, form) + &more[0].text;
                        Some(more)
                    }
                    Some(Told::Reason(why)) => {
                        outcome = Some(why);
                        None
                    }
                    None => None,
                }
            }
            Proof::Absurd(fact) => {
                let clause = self.contradiction(&steps, fact);
                return ended(steps, clause);
            }
            Proof::Combine(terms) if target.is_false() => {
                return ended(steps, self.incompatible(&target.goal, terms));
            }
            // The lemmas have said it all.
            Proof::Compare
                if !steps.is_empty()
                    && !target.is_replaced
                    && target.goal.iter().all(|atom| self.is_known(atom)) =>
            {
                Some(Vec::new())
            }
            _ => None,
        };
        if let Some(more) = more {
            steps.extend(more);
            return Told::Steps(steps);
        }

        let form = self.form(&target);
        let news = self.news(&mut target, form);
        let why = outcome.unwrap_or_else(|| self.reason(&target, last));
        match (news, steps.last_mut()) {
            (Some(news), _) => steps.push(text!("{}, which holds {}.", news, why).into()),
            (None, None) => return Told::Reason(why),
            (None, Some(step)) if target.mention.is_recent() => {
                step.text += text!(" This holds {}.", why);
            }
            (None, Some(_)) => {
                let goal = self.asserted(&target.shown).unwrap_or(text!("the goal follows"));
                steps.push(text!("Hence {}, {}.", goal, why).into());
            }
        }
        Told::Steps(steps)
    }
}

/// Ends `steps` with a clause on a contradiction.
fn ended(mut steps: Vec<Step>, clause: Option<Text>) -> Told {
    let clause = clause.unwrap_or(text!("the facts contradict one another"));
    if steps.is_empty() {
        return Told::Reason(text!("since {}", clause));
    }
    steps.push(text!("But {}.", clause).into());
    Told::Steps(steps)
}

fn has_phi(atoms: &[Atom]) -> bool {
    let mut is_phi = |part: &Expr| matches!(part, Expr::Apply(Function::Phi, _));
    atoms.iter().flat_map(Atom::expressions).any(|side| side.any(&mut is_phi))
}
