//! Changes of variable.
//!
//! An `instance` proves a statement for all values of its variables, and so for the values that it
//! is then given. If those variables are new to the reader, the words just say "put x = …", and go
//! on with the statement's own proof. Otherwise the statement is told as a lemma.

use std::collections::BTreeSet;

use super::atoms::{in_order, is_short};
use super::goal::{Mention, Rest, Target, Told};
use super::place::{Letter, ProofPlace};
use crate::checker::format::{Entries, Lemma, Proof};
use crate::checker::language::{Atom, Expr, Name, Relation, Statement};
use crate::report::document::{Step, Text, text};
use crate::report::phrases::listed;

/// The most letters that are introduced at once, or remembered from a proof.
const LETTERS: usize = 8;

/// The first few letters that the `instance` steps of a proof give values to.
pub fn given_in(proof: &Proof) -> Vec<Letter> {
    let mut letters = match proof {
        Proof::Instance { with, .. } => changes(with).take(LETTERS).cloned().collect(),
        _ => Vec::new(),
    };
    for inner in proof.subproofs() {
        if letters.len() < LETTERS {
            letters.extend(given_in(inner));
        }
    }
    letters
}

/// The entries that change something. To name λ is a change even so: it makes s₊ into s₊(λ).
pub fn changes(with: &Entries<Name, Expr>) -> impl Iterator<Item = &Letter> {
    with.0.iter().filter(|(name, value)| name.is_parameter() || *value != name.clone().into())
}

impl ProofPlace<'_> {
    /// The variables that mean something here.
    fn variables(&self, goal: &[Atom]) -> BTreeSet<Name> {
        let sides = self.facts.atoms().iter().chain(goal).flat_map(Atom::expressions);
        let mut variables = self.taken.clone();
        variables.extend(sides.filter(|side| self.facts.work.read(side)).flat_map(Expr::unknowns));
        variables
    }

    /// Whether each variable of `with` is new to the reader, or has that value already.
    pub fn can_put(&self, goal: &[Atom], with: &Entries<Name, Expr>) -> bool {
        let taken = self.variables(goal);
        let can_put = |letter @ (name, value): &Letter| {
            let is_new = matches!(name, Name::Free(_))
                && !taken.contains(name)
                && ![Name::mu(), Name::budget()].contains(name)
                && with.0.iter().all(|(_, value)| !value.depends_on(name));
            self.letters.contains(letter) || (is_new && self.formula(value).is_some())
        };
        with.0.len() <= LETTERS && changes(with).all(can_put)
    }

    /// "x = …, y = …".
    pub fn values<'l>(&self, letters: impl IntoIterator<Item = &'l Letter>) -> Option<Text> {
        let value = |(name, value): &Letter| {
            let is_ratio = *value == Name::R.into();
            let value = if is_ratio { value.unfolded() } else { value.clone() };
            Some(text!("${} = {}$", self.formula(&name.clone().into())?, self.formula(&value)?))
        };
        Some(listed(letters.into_iter().map(value).collect::<Option<_>>()?))
    }

    /// The place where the proof of `statement` starts.
    fn inside(&self, statement: &Statement) -> Self {
        Self {
            facts: self.facts.restarted().with(statement.hypotheses.iter().cloned()),
            assumed: statement.hypotheses.clone(),
            abbreviations: Vec::new(),
            ..self.branch()
        }
    }

    /// Introduces the letters of an `instance` that [`Self::can_put`], and goes into its proof.
    pub fn put(
        &self,
        target: &mut Target,
        steps: &mut Vec<Step>,
        of: &Statement,
        by: &Proof,
        with: &Entries<Name, Expr>,
    ) -> Self {
        let new: Vec<_> = changes(with).filter(|letter| !self.letters.contains(letter)).collect();
        if !new.is_empty() && !target.manners.is_empty() {
            self.announce(target, steps);
        }
        let mut inner = self.inside(of);
        inner.taken = self.variables(&target.goal);
        inner.taken.extend(new.iter().map(|(name, _)| name.clone()));
        inner.letters.extend(new.iter().copied().cloned());
        target.replace(&of.conclusion, None);
        if !new.is_empty() {
            let mut words = text!("Put {}", self.values(new.iter().copied()).unwrap_or_default());
            let known = inner.known_of(&new, of, by);
            if let Some(known) = inner.stated(&in_order(&known)) {
                words += text!(", so that {}", known);
            }
            inner.said.extend(known);
            steps.push((words + ".").into());
            target.has_new_letters = true;
            target.mention = Mention::Earlier;
        }
        inner
    }

    /// What the hypotheses of `of` say of some `letters`, in the form to which `by` first brings it.
    fn known_of(&self, letters: &[&Letter], of: &Statement, by: &Proof) -> Vec<Atom> {
        let lemmas = Rest::of(by).lemmas;
        let solved = |hypothesis: &Atom| {
            let solves = |lemma: &&&Lemma| match (&lemma.that.0[..], &lemma.by) {
                ([Atom::Compare(Expr::Name(x), _, _)], Proof::Combine(terms)) => {
                    matches!(&terms[..], [only] if only.fact == *hypothesis)
                        && letters.iter().any(|(name, _)| name == x)
                }
                _ => false,
            };
            let solution = lemmas.iter().take(4 * LETTERS).find(solves);
            solution.map_or(hypothesis, |lemma| &lemma.that.0[0]).clone()
        };
        let mentions_one = |atom: &&Atom| {
            let mentions = |side: &Expr| letters.iter().any(|(name, _)| side.depends_on(name));
            is_short([*atom]) && atom.expressions().into_iter().any(mentions)
        };
        let known = of.hypotheses.iter().filter(mentions_one).take(LETTERS).map(solved);
        self.without_repetition(known.collect())
    }

    /// Tells a lemma that a theorem states in terms of a number of its own, with a letter for that.
    pub fn name(&mut self, target: &mut Target, lemma: &Lemma) -> Option<Step> {
        let (own, value) = self.named_by(&lemma.by)?;
        if self.letters.iter().any(|(_, other)| *other == value) {
            return None;
        }
        let taken = self.variables(&[&target.goal[..], &lemma.that.0].concat());
        let later = self.telling.letters.iter().filter(|(_, other)| *other == value);
        let name = (later.map(|(name, _)| name.clone()).chain([own]))
            .chain(["y", "z", "w"].map(|name| Name::Free(name.into())))
            .find(|name| matches!(name, Name::Free(_)) && !taken.contains(name))?;
        let letter = (name.clone(), value.clone());
        let mut words = text!("Put {}.", self.values([&letter])?);

        let definition = Atom::compare(name.clone(), Relation::Equal, value);
        self.facts.extend([definition.clone()]);
        self.assumed.push(definition);
        self.taken.insert(name);
        self.letters.push(letter.clone());
        self.abbreviations.push(letter);
        target.has_new_letters = true;
        let why = self.reason(&Target::of_claim(&lemma.that.0), &lemma.by);
        let mut after = self.branch();
        after.facts.extend(lemma.that.0.iter().cloned());
        if let Some(that) = after.stated(&lemma.that.0) {
            words += text!(" Then {}, {}.", that, why);
        }
        Some(words.into())
    }

    /// Tells an `instance` whose variables the reader knows in another sense.
    pub fn by_lemma(
        &self,
        target: &mut Target,
        steps: &mut Vec<Step>,
        of: &Statement,
        by: &Proof,
        with: &Entries<Name, Expr>,
    ) -> Option<Vec<Step>> {
        let mut inner = self.inside(of);
        (inner.hypotheses, inner.cases, inner.said) = (&[], Vec::new(), Vec::new());
        inner.letters.clear();
        inner.taken = of.atoms().flat_map(Atom::expressions).flat_map(Expr::unknowns).collect();
        if with.0.len() > LETTERS {
            return None;
        }
        let values = self.for_variables(with)?;
        let conclusion = inner.asserted(&of.conclusion)?;
        let lemma = match of.hypotheses.is_empty() {
            true => conclusion,
            false => text!("if {}, then {}", inner.quoted(&of.hypotheses)?, conclusion),
        };
        let opening = self.restate(target, steps, self.form(target));
        let head = opening
            + text!(
                "This is a case of a lemma, with {}. For all values of its variables, {}",
                values,
                lemma
            );
        let goal = Target::new(&of.conclusion, of.conclusion.clone());
        Some(vec![match inner.tell_inner(goal, by) {
            Told::Reason(why) => text!("{}, {}.", head, why).into(),
            Told::Steps(inner) => Step::opening(head + ".", inner),
        }])
    }

    /// "2x for x and 1 for y".
    pub fn for_variables(&self, with: &Entries<Name, Expr>) -> Option<Text> {
        let entry = |(name, value): &Letter| {
            let value = self.formula(&self.abbreviated(value))?;
            Some(text!("{} for {}", value, self.formula(&name.clone().into())?))
        };
        let entries: Vec<_> = changes(with).take(LETTERS + 1).map(entry).collect::<Option<_>>()?;
        (1..=LETTERS).contains(&entries.len()).then(|| listed(entries))
    }
}
