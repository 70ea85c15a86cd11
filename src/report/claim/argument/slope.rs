//! The step `monotone`: a value at one point, and the sign of a derivative.
//!
//! The derivative's sign is shown at every point of a range. So from there on the variable stands
//! for any such point, and the words say so.

use super::atoms::{are_alike, with_number_last};
use super::goal::{Mention, Rest, Target, Told};
use super::place::ProofPlace;
use crate::checker::format::Proof;
use crate::checker::language::{Atom, Expr, Name, Relation};
use crate::checker::{Facts, monotone_goals};
use crate::report::document::{Step, Text, text};

impl<'a> ProofPlace<'a> {
    pub fn by_slope(
        &self,
        target: &mut Target,
        steps: &mut Vec<Step>,
        proof: &Proof,
    ) -> Option<Vec<Step>> {
        let Proof::Monotone { anchor, inside, derivative, slope, start } = proof else {
            return None;
        };
        let Atom::Compare(c, _, variable @ Expr::Name(x)) = anchor else { return None };
        let goals = monotone_goals(&self.facts, &target.goal, anchor).ok()?;
        let range = self.range_of(&goals.between, variable);
        let between = self.between(goals.between, x, &range);
        let range = match &range[..] {
            [only] => between.quoted(&[with_number_last(only)])?,
            bounds => between.quoted(bounds)?,
        };
        let name = self.formula(variable)?;
        let at_anchor = self.quoted(&[Atom::compare(variable, Relation::Equal, c)])?;

        // 1. The goal, in a form whose gap is the function that the checker differentiated.
        let mut defined = between.branch();
        defined.facts.extend(inside.iter().flatten().flat_map(|lemma| lemma.that.0.clone()));
        defined.facts.extend([Atom::compare(&goals.f, Relation::Equal, &goals.f)]);
        let mut form = self.form(target);
        if !are_alike(&form, &target.goal) && !self.has_gap(&form, &defined, &goals.f, x, c) {
            form = target.goal.clone();
        }
        let mut words = self.restate(target, steps, form);
        let (gap, _) = target.shown[0].gap()?;
        let subject = subject(target);
        let is_other = |other: &Name| other != x && !self.facts.is_fixed(&other.clone().into());
        let has_others = gap.unknowns().iter().any(is_other);
        if !self.is_known(anchor) {
            words += text!("Here {}. ", self.stated(&[with_number_last(anchor)])?);
        }
        words += text!("As a function of {}{}, ", &name, if has_others { " alone" } else { "" });

        // 2. Its value at the anchor.
        let mut told = Vec::new();
        let (at_start, sign) = goals.start.gap()?;
        let is_zero = Atom::compare(&at_start, Relation::Equal, 0);
        if self.holds(&is_zero) {
            self.record(&[is_zero]);
            words += text!("{} is 0 at {}.", subject, at_anchor);
        } else {
            let goal = [goals.start];
            let shown = self.displayed(&goal);
            words += text!("{} is {} at {}", subject, sign_word(sign), at_anchor);
            self.record(&goal);
            match (self.tell_inner(Target::new(&goal, shown.clone()), start), self.quoted(&shown)) {
                (Told::Reason(why), _) if **start == Proof::Compare => {
                    words += text!(", {}.", why);
                }
                (Told::Reason(why), Some(shown)) => {
                    words += text!(": that is, {}, {}.", shown, why)
                }
                (Told::Steps(inner), Some(shown)) => {
                    told.push(Step::opening(words + text!(": that is, {}.", shown), inner));
                    words = Text::default();
                }
                (_, None) => words += text!(", {}.", Rest::of(start).summary()),
            }
        }

        // 3. Its derivative.
        let along = goals.slope.1;
        let goal = [Atom::compare(derivative, along, 0)];
        let simple = defined.tidied(derivative);
        let shown = vec![Atom::compare(&simple, along, 0)];
        let whose = match between.formula(&difference(&gap)) {
            _ if !words.is_empty() => text!("its derivative"),
            Some(function) => text!("the derivative in {} of {}", &name, function),
            None => text!("the derivative in {} of the function above", &name),
        };
        let mut sentence = text!("For {}, {}", &range, whose);
        let formula = between.formula(&simple);
        if let Some(formula) = &formula {
            sentence += text!(" is {}", formula);
            let own = gap.unfolded().derivative(x);
            between.record(&Vec::from_iter(
                own.map(|own| Atom::compare(own, Relation::Equal, &simple)),
            ));
        }
        between.record(&shown);
        let mut rest = Rest::of(slope);
        rest.lemmas.splice(..0, inside.iter().flatten());
        let next = Target { mention: Mention::Derivative, ..Target::new(&goal, shown) };
        let (sign, mut more) = (sign_word(along), Vec::new());
        sentence += match (between.tell(next, rest), formula) {
            (Told::Reason(why), Some(_)) => text!(", which is {}, {}.", sign, why),
            (Told::Reason(why), None) => text!(" is {}, {}.", sign, why),
            (Told::Steps(inner), formula) => {
                more = inner;
                let opening = if formula.is_some() { "." } else { " exists." };
                text!(
                    "{} It is enough to show that this is {} for any such {}.",
                    opening,
                    sign,
                    name
                )
            }
        };
        told.push(Text::sentences([words, sentence]).into());
        told.extend(more);
        Some(told)
    }

    /// The bounds that `facts` put on `x`. The lower ones come first, so that two make a chain.
    fn range_of(&self, facts: &Facts, x: &Expr) -> Vec<Atom> {
        let (mut lower, mut upper) = (Vec::new(), Vec::new());
        for (relation, bound) in facts.about(x) {
            match relation {
                Relation::Greater => lower.push(Atom::compare(bound, Relation::Less, x)),
                _ => upper.push(Atom::compare(x, relation, bound)),
            }
        }
        [self.without_repetition(lower), self.without_repetition(upper)].concat()
    }

    /// The place where `x` is any point of its `range`, at which the checker has these `facts`.
    fn between(&self, facts: Facts<'a>, x: &Name, range: &[Atom]) -> Self {
        let mut place = self.branch();
        place.hypotheses = &[];
        place.cases.clear();
        place.said = facts.atoms().iter().filter(|fact| self.is_known(fact)).cloned().collect();
        place.said.extend_from_slice(range);
        place.assumed = facts.atoms().to_vec();
        place.facts = facts;
        place.letters.retain(|(name, value)| name != x && !value.depends_on(x));
        place.abbreviations.retain(|(name, value)| name != x && !value.depends_on(x));
        place.taken.insert(x.clone());
        place
    }

    /// Whether the gap of `form` is `f` on the whole way from `c`. It is enough that they are equal
    /// `inside`, and that it is defined at both ends: then both are continuous.
    fn has_gap(&self, form: &[Atom], inside: &Self, f: &Expr, x: &Name, c: &Expr) -> bool {
        let Some((gap, _)) = form.first().and_then(Atom::gap) else { return false };
        let at_anchor = gap.unfolded().substitute(&|name| (name == x).then(|| c.clone()));
        inside.holds(&Atom::compare(gap, Relation::Equal, f))
            && self.facts.require_defined(&at_anchor).is_ok()
    }
}

/// A gap, without a 0 that is taken away.
fn difference(gap: &Expr) -> Expr {
    match gap.children() {
        [larger, smaller] if *smaller == 0.into() => larger.clone(),
        _ => gap.clone(),
    }
}

/// The words for the gap of the inequality that the reader has just been given.
fn subject(target: &Target) -> &'static str {
    let Some(Atom::Compare(left, relation, right)) = target.shown.first() else { return "" };
    let is_left_larger = matches!(relation, Relation::Greater | Relation::AtLeast);
    match (target.mention, is_left_larger) {
        (Mention::Derivative, true) => "this derivative",
        (Mention::Derivative, false) => "the negative of this derivative",
        (_, true) if *right == 0.into() => "the left side",
        (_, true) => "the left side minus the right",
        (_, false) if *left == 0.into() => "the right side",
        (_, false) => "the right side minus the left",
    }
}

/// What a number is that stands in this relation to 0.
fn sign_word(relation: Relation) -> &'static str {
    match relation {
        Relation::Less => "negative",
        Relation::AtMost => "at most 0",
        Relation::Equal => "0",
        Relation::Unequal => "not 0",
        Relation::AtLeast => "at least 0",
        Relation::Greater => "positive",
    }
}
