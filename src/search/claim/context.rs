//! Trying things on the checker, cheaply and within a budget.
//!
//! The budget is the checker's meter of work. It counts operations and not time, so a search ends
//! at the same place on every machine.

use std::collections::BTreeSet;

use crate::checker::format::{Entries, Lemma, Proof, Summand};
use crate::checker::interval::{Enclosure, Partial};
use crate::checker::language::{Atom, Conjunction, Expr, Name, Relation, Signs, Statement};
use crate::checker::normal::Knowledge;
use crate::checker::{self, Effort, Facts, Truth, Work, theorems};
use crate::search::cancel;

const LEAST_BITS: u32 = 128;
const MOST_BITS: u32 = 4096;

/// What the search asks of the facts.
pub trait Trial {
    /// Runs `job` on at most this much of the work that is left.
    fn within<T>(&self, units: u64, job: impl FnOnce(&Facts) -> T) -> T;
    /// Runs `job` on one part in `parts` of the work that is left.
    fn share<T>(&self, parts: u64, job: impl FnOnce(&Facts) -> T) -> T;
    /// Runs `job` on all but one part in `parts` of the work that is left.
    fn all_but<T>(&self, parts: u64, job: impl FnOnce(&Facts) -> T) -> T;
    /// A precision that tells apart the numerals in the facts and in `atoms`.
    fn bits(&self, atoms: &[Atom]) -> u32;
    /// Compares. Only fixed numbers get every level of precision: over a range, more bits seldom
    /// help.
    fn truth(&self, atom: &Atom) -> Truth;
    fn holds(&self, atom: &Atom) -> bool;
    /// The proof, if the checker takes it.
    fn accept(&self, goal: &Atom, proof: Proof) -> Option<Proof>;
    fn range(&self, expr: &Expr) -> Partial<Enclosure>;
    fn signs(&self, expr: &Expr) -> Signs;
    fn meaning(&self, name: &Name) -> Option<Expr>;
}

impl Trial for Facts<'_> {
    fn within<T>(&self, units: u64, job: impl FnOnce(&Facts) -> T) -> T {
        fork(self, self.work.effort, units, job)
    }

    fn share<T>(&self, parts: u64, job: impl FnOnce(&Facts) -> T) -> T {
        self.within(self.work.left() / parts, job)
    }

    fn all_but<T>(&self, parts: u64, job: impl FnOnce(&Facts) -> T) -> T {
        self.within(self.work.left() - self.work.left() / parts, job)
    }

    fn bits(&self, atoms: &[Atom]) -> u32 {
        let (mut longest, mut nodes) = (0, 0);
        let is_paid = self.work.spend((self.atoms().len() + atoms.len()) as u64 / 16);
        for expr in
            self.atoms().iter().chain(atoms).take_while(|_| is_paid).flat_map(Atom::expressions)
        {
            expr.any(&mut |part| {
                nodes += 1;
                if let Expr::Number(number) = part {
                    longest = longest.max(
                        u64::from(number.bits()).max(number.exponent().unsigned_abs() * 10 / 3),
                    );
                }
                false
            });
        }
        self.work.spend(nodes / 128);
        let wanted = (2 * longest + 64).clamp(LEAST_BITS.into(), MOST_BITS.into()) as u32;
        self.work.effort.max_bits.map_or(wanted, |most| wanted.min(most))
    }

    fn truth(&self, atom: &Atom) -> Truth {
        for_atom(self, atom, |facts| facts.compare(atom))
    }

    fn holds(&self, atom: &Atom) -> bool {
        self.truth(atom) == Truth::True
    }

    fn accept(&self, goal: &Atom, proof: Proof) -> Option<Proof> {
        for_atom(self, goal, |facts| checker::prove(facts, std::slice::from_ref(goal), &proof))
            .ok()
            .map(|()| proof)
    }

    fn range(&self, expr: &Expr) -> Partial<Enclosure> {
        self.enclose(expr, self.bits(&[]))
    }

    fn signs(&self, expr: &Expr) -> Signs {
        self.range(expr).map_or(Signs::ANY, |range| range.signs())
    }

    fn meaning(&self, name: &Name) -> Option<Expr> {
        self.at(LEAST_BITS).definition(name)
    }
}

fn fork<T>(facts: &Facts, effort: Effort, units: u64, job: impl FnOnce(&Facts) -> T) -> T {
    // Every long search passes through here often, and one with no work left ends soon.
    if cancel::is_requested() {
        facts.work.spend(u64::MAX);
    }
    // Copying the facts is work too, and the job will give up anyway.
    if facts.work.is_spent() {
        return job(facts);
    }
    let units = units.min(facts.work.left());
    let work = Work::limited(effort, units);
    let mut forked = facts.clone();
    forked.work = &work;
    let result = job(&forked);
    facts.work.spend(units - work.left() + 2 + facts.atoms().len() as u64 / 4);
    result
}

/// Runs `job` with no more precision than the numerals call for.
pub fn coarsely<T>(facts: &Facts, atoms: &[Atom], job: impl FnOnce(&Facts) -> T) -> T {
    fork(facts, Effort { max_bits: Some(facts.bits(atoms)) }, u64::MAX, job)
}

fn for_atom<T>(facts: &Facts, atom: &Atom, job: impl FnOnce(&Facts) -> T) -> T {
    if atom.expressions().iter().all(|side| facts.is_fixed(side)) {
        facts.share(2, job)
    } else {
        coarsely(facts, std::slice::from_ref(atom), job)
    }
}

/// Those of the facts that pass `test`. What they prove, all the facts do.
pub fn only<'a>(facts: &Facts<'a>, test: impl Fn(&Atom) -> bool) -> Facts<'a> {
    let standing = facts.restarted();
    facts.work.spend(facts.atoms().len() as u64 / 4);
    let stated = facts.atoms().iter().filter(|fact| !standing.atoms().contains(fact));
    standing.with(stated.filter(|fact| test(fact)).cloned())
}

/// A way to look for a proof of one atom.
pub type Tactic<'t> = &'t dyn Fn(&Facts, &Atom) -> Option<Proof>;

/// A `have` step in the making.
#[derive(Clone)]
pub struct Chain<'a> {
    pub facts: Facts<'a>,
    lemmas: Vec<Lemma>,
}

impl<'a> Chain<'a> {
    pub fn new(facts: &Facts<'a>) -> Self {
        Self { facts: facts.with([]), lemmas: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.lemmas.is_empty()
    }

    /// Goes on with a chain that started from these facts.
    pub fn append(&mut self, more: Self) {
        self.facts = more.facts;
        self.lemmas.extend(more.lemmas);
    }

    pub fn into_lemmas(self) -> Vec<Lemma> {
        self.lemmas
    }

    /// Adds what `by` shows, apart from what is a fact already.
    pub fn add(&mut self, that: impl IntoIterator<Item = Atom>, by: Proof) {
        let that: Vec<_> =
            that.into_iter().filter(|atom| !self.facts.atoms().contains(atom)).collect();
        if !that.is_empty() {
            self.facts.extend(that.iter().cloned());
            self.lemmas.push(Lemma { that: Conjunction(that), by });
        }
    }

    /// Makes `atom` a fact.
    pub fn show(&mut self, atom: &Atom, tactic: Tactic) -> Option<()> {
        tactic(&self.facts, atom).map(|by| self.add([atom.clone()], by))
    }

    /// Makes sure that comparing finds `atom` true.
    pub fn need(&mut self, atom: &Atom, tactic: Tactic) -> Option<()> {
        if self.facts.holds(atom) { Some(()) } else { self.show(atom, tactic) }
    }

    /// Adds a theorem's conclusion, once `tactic` has shown its hypotheses.
    pub fn cite(
        &mut self,
        theorem: &'static str,
        with: &[(&str, &Expr)],
        tactic: Tactic,
    ) -> Option<()> {
        if !self.facts.work.spend(self.facts.atoms().len() as u64 / 16) {
            return None;
        }
        let (hypotheses, conclusion, proof) = instance(theorem, with);
        let mut longer = self.clone();
        hypotheses.iter().try_for_each(|atom| longer.need(atom, tactic))?;
        longer.add(conclusion, proof);
        *self = longer;
        Some(())
    }

    /// The whole step, where `then` shows `goal` from the lemmas.
    pub fn close(mut self, goal: &[Atom], mut then: Proof) -> Proof {
        if let Some(last) = self.lemmas.pop_if(|last| then == Proof::Compare && last.that.0 == goal)
        {
            then = last.by;
        }
        have(self.lemmas, then)
    }

    /// The whole step, with `tactic` for its last part.
    pub fn conclude(self, goal: &Atom, tactic: Tactic) -> Option<Proof> {
        let then = tactic(&self.facts, goal)?;
        Some(self.close(std::slice::from_ref(goal), then))
    }
}

/// One `have` step, or none if there are no lemmas.
pub fn have(mut lemmas: Vec<Lemma>, then: Proof) -> Proof {
    match then {
        _ if lemmas.is_empty() => then,
        Proof::Have { lemmas: more, then } => {
            lemmas.extend(more);
            Proof::Have { lemmas, then }
        }
        _ => Proof::Have { lemmas, then: Box::new(then) },
    }
}

pub fn lemma(that: Atom, by: Proof) -> Lemma {
    Lemma { that: Conjunction(vec![that]), by }
}

/// A theorem's hypotheses and conclusion with these values, and the step that cites it. If the
/// checker refuses the values, the hypothesis is a false one.
pub fn instance(theorem: &'static str, with: &[(&str, &Expr)]) -> (Vec<Atom>, Vec<Atom>, Proof) {
    let statement =
        &theorems::named(theorem).expect("the search cites rows of the table").statement;
    let values = with.iter().filter_map(|&(name, value)| Some((Name::named(name)?, value.clone())));
    // To name λ is a change even so: it makes s₊ into s₊(λ).
    let is_change =
        |(name, value): &(Name, Expr)| name.is_parameter() || *value != name.clone().into();
    let values = Entries(values.filter(is_change).collect());
    let work = Work::new(Effort::default());
    let Statement { hypotheses, conclusion } =
        checker::instance_of("cite", statement, &values, &work).unwrap_or(Statement {
            hypotheses: vec![Atom::compare(0, Relation::Less, 0)],
            conclusion: Vec::new(),
        });
    let with = (!values.0.is_empty()).then_some(values);
    (hypotheses, conclusion, Proof::Cite { theorem: theorem.into(), with })
}

/// Shows a goal that is `fact` in other words.
pub fn restated(fact: &Atom) -> Proof {
    Proof::Combine(vec![Summand { fact: fact.clone(), times: 1.into() }])
}

/// A `cases` step. Each branch gets the facts of its case, and how `left` compares with `right`
/// there.
pub fn cases(
    facts: &Facts,
    left: &Expr,
    right: &Expr,
    branch: impl Fn(&Facts, Relation) -> Option<Proof>,
) -> Option<Proof> {
    [left, right].into_iter().all(|side| facts.range(side).is_ok()).then_some(())?;
    let case = |relation| {
        branch(&facts.with([Atom::compare(left, relation, right)]), relation).map(Box::new)
    };
    let (less, greater, equal) =
        (case(Relation::Less)?, case(Relation::Greater)?, case(Relation::Equal)?);
    Some(Proof::Cases { left: left.clone(), right: right.clone(), less, equal, greater })
}

/// Every part of `exprs`, each once, inner parts first. Some are missing if the work runs out.
pub fn parts<'e>(facts: &Facts, exprs: impl IntoIterator<Item = &'e Expr>) -> Vec<&'e Expr> {
    fn visit<'e>(
        work: &Work,
        expr: &'e Expr,
        seen: &mut BTreeSet<&'e Expr>,
        found: &mut Vec<&'e Expr>,
    ) {
        // Finding its place among the others may take a walk through it.
        if work.read(expr) && seen.insert(expr) {
            expr.children().iter().for_each(|child| visit(work, child, seen, found));
            found.push(expr);
        }
    }
    let (mut seen, mut found, mut count) = (BTreeSet::new(), Vec::new(), 0);
    for expr in exprs.into_iter().take_while(|_| !facts.work.is_spent()) {
        visit(facts.work, expr, &mut seen, &mut found);
        count += 1;
    }
    facts.work.spend((count + found.len() as u64) / 8);
    found
}

pub fn size(expr: &Expr) -> u64 {
    1 + expr.children().iter().map(size).sum::<u64>()
}

/// A statement that is made of parts of `claim`, so written that it is about the same games. Those
/// parts alone may not mention μ or a rule.
pub fn in_game_of(claim: &Statement, mut part: Statement) -> Statement {
    if claim.mentions(&Name::mu()) && !part.mentions(&Name::mu()) {
        part.hypotheses.push(Atom::compare(0, Relation::Less, Name::mu()));
    }
    // That a rule equals itself mentions it, and assumes nothing.
    for rule in Name::rules() {
        if claim.mentions(&rule) && !part.mentions(&rule) {
            part.hypotheses.push(Atom::compare(rule.clone(), Relation::Equal, rule));
        }
    }
    part
}

/// 2^(1/q), where the domain of φ ends.
pub fn domain_end() -> Expr {
    Expr::from(2).pow(Expr::from(1) / Name::Q)
}

/// The variables that `atoms` are about. Outcomes and fixed points are about the whole game.
pub fn variables<'t>(atoms: impl IntoIterator<Item = &'t Atom>) -> Vec<Name> {
    let (mut found, mut has_outcome) = (BTreeSet::new(), false);
    for atom in atoms {
        found.extend(atom.expressions().into_iter().flat_map(Expr::unknowns));
        for leaf in atom.leaves() {
            if let Atom::Is(subject, _) | Atom::IsNot(subject, _) = leaf {
                has_outcome = true;
                found.extend(subject.is_general().then(Name::rules).into_iter().flatten());
            }
        }
    }
    if found.iter().any(Name::is_general) {
        found.extend(Name::rules());
    }
    if has_outcome || found.iter().any(Name::is_quantity) {
        found.extend([Name::P, Name::Q, Name::Lambda]);
    }
    found.into_iter().filter(Name::is_variable).collect()
}
