//! Trying things on the kernel, cheaply and within a budget.
//!
//! The budget is the kernel's meter of work. It counts operations and not time, so a search ends at the same place on every machine.

use crate::certificate::{Lemma, Proof, Table, Term};
use crate::exact::normal::Knowledge;
use crate::exact::{Atom, Conjunction, Expr, Name, Relation, Signs};
use crate::interval::{Enclosure, Partial};
use crate::kernel::{self, Effort, Facts, Truth, Work, theorems};

const LEAST_BITS: u32 = 128;
const MOST_BITS: u32 = 4096;

/// What the search asks of the facts.
pub trait Trial {
    /// Runs `job` on at most this much of the work that is left.
    fn within<T>(&self, units: u64, job: impl FnOnce(&Facts) -> T) -> T;
    /// Runs `job` on one part in `parts` of the work that is left.
    fn share<T>(&self, parts: u64, job: impl FnOnce(&Facts) -> T) -> T;
    /// A precision that tells apart the numerals in the facts and in `atoms`.
    fn bits(&self, atoms: &[Atom]) -> u32;
    /// Compares. Only fixed numbers get the whole ladder: over a range, more bits seldom help.
    fn truth(&self, atom: &Atom) -> Truth;
    fn holds(&self, atom: &Atom) -> bool;
    /// The proof, if the kernel takes it.
    fn accept(&self, goal: &Atom, proof: Proof) -> Option<Proof>;
    fn range(&self, expr: &Expr) -> Partial<Enclosure>;
    fn signs(&self, expr: &Expr) -> Signs;
    fn meaning(&self, name: &Name) -> Option<Expr>;
    /// `expr` with every definition written out.
    fn resolved(&self, expr: &Expr) -> Expr;
}

impl Trial for Facts<'_> {
    fn within<T>(&self, units: u64, job: impl FnOnce(&Facts) -> T) -> T {
        fork(self, self.work.effort, units, job)
    }

    fn share<T>(&self, parts: u64, job: impl FnOnce(&Facts) -> T) -> T {
        self.within(self.work.left() / parts, job)
    }

    fn bits(&self, atoms: &[Atom]) -> u32 {
        let mut longest = 0;
        for expr in self.atoms().iter().chain(atoms).flat_map(Atom::expressions) {
            expr.any(&mut |part| {
                if let Expr::Number(number) = part {
                    longest = longest.max(u64::from(number.bits()).max(number.exponent().unsigned_abs() * 10 / 3));
                }
                false
            });
        }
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
        for_atom(self, goal, |facts| kernel::prove(facts, std::slice::from_ref(goal), &proof)).ok().map(|()| proof)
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

    fn resolved(&self, expr: &Expr) -> Expr {
        let defined = |name: &Name| self.meaning(name).is_some();
        let expr = if defined(&Name::P) || defined(&Name::Q) { expr.unfolded() } else { expr.clone() };
        // A chain of definitions can double the size at each link, so each is paid for.
        expr.substitute(&|name| self.meaning(name).filter(|_| self.work.spend(20)).map(|value| self.resolved(&value)))
    }
}

fn fork<T>(facts: &Facts, effort: Effort, units: u64, job: impl FnOnce(&Facts) -> T) -> T {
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
    fork(facts, Effort { max_bits: Some(facts.bits(atoms)), ..facts.work.effort }, u64::MAX, job)
}

fn for_atom<T>(facts: &Facts, atom: &Atom, job: impl FnOnce(&Facts) -> T) -> T {
    if atom.expressions().iter().all(|side| facts.is_fixed(side)) {
        facts.share(2, job)
    } else {
        coarsely(facts, std::slice::from_ref(atom), job)
    }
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

    /// Adds what `by` shows, apart from what is a fact already.
    pub fn add(&mut self, that: impl IntoIterator<Item = Atom>, by: Proof) {
        let that: Vec<_> = that.into_iter().filter(|atom| !self.facts.atoms().contains(atom)).collect();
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
    pub fn cite(&mut self, theorem: &'static str, with: &[(&str, &Expr)], tactic: Tactic) -> Option<()> {
        let (hypotheses, conclusion, proof) = instance(theorem, with);
        let mut longer = self.clone();
        hypotheses.iter().try_for_each(|atom| longer.need(atom, tactic))?;
        longer.add(conclusion, proof);
        *self = longer;
        Some(())
    }

    /// The whole step, where `then` shows `goal` from the lemmas.
    pub fn close(mut self, goal: &[Atom], mut then: Proof) -> Proof {
        if let Some(last) = self.lemmas.pop_if(|last| then == Proof::Compare && last.that.0 == goal) {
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

/// A theorem's hypotheses and conclusion with these values, and the step that cites it.
pub fn instance(theorem: &'static str, with: &[(&str, &Expr)]) -> (Vec<Atom>, Vec<Atom>, Proof) {
    let statement = &theorems::named(theorem).expect("the search cites rows of the table").statement;
    let values = with.iter().map(|&(name, value)| (Name::Free(name.into()), value.clone()));
    let values = Table(values.filter(|(name, value)| *value != name.clone().into()).collect());
    let filled = |atoms: &[Atom]| {
        atoms.iter().map(|atom| atom.map(&|side| side.substitute(&|name| values.get(name).cloned()))).collect()
    };
    let (hypotheses, conclusion) = (filled(&statement.hypotheses), filled(&statement.conclusion));
    (hypotheses, conclusion, Proof::Cite { theorem: theorem.into(), with: (!values.0.is_empty()).then_some(values) })
}

/// Shows a goal that is `fact` in other words.
pub fn restated(fact: &Atom) -> Proof {
    Proof::Combine(vec![Term { fact: fact.clone(), times: 1.into() }])
}

/// A `cases` step. Each branch gets the facts of its case, and how `left` compares with `right` there.
pub fn cases(
    facts: &Facts,
    left: &Expr,
    right: &Expr,
    branch: impl Fn(&Facts, Relation) -> Option<Proof>,
) -> Option<Proof> {
    [left, right].into_iter().all(|side| facts.range(side).is_ok()).then_some(())?;
    let case = |relation| branch(&facts.with([Atom::compare(left, relation, right)]), relation).map(Box::new);
    let (less, greater, equal) = (case(Relation::Less)?, case(Relation::Greater)?, case(Relation::Equal)?);
    Some(Proof::Cases { left: left.clone(), right: right.clone(), less, equal, greater })
}

/// Every part of `expr`, each once, inner parts first.
pub fn parts<'e>(exprs: impl IntoIterator<Item = &'e Expr>) -> Vec<&'e Expr> {
    fn visit<'e>(expr: &'e Expr, seen: &mut std::collections::BTreeSet<&'e Expr>, found: &mut Vec<&'e Expr>) {
        if seen.insert(expr) {
            expr.children().iter().for_each(|child| visit(child, seen, found));
            found.push(expr);
        }
    }
    let (mut seen, mut found) = (Default::default(), Vec::new());
    exprs.into_iter().for_each(|expr| visit(expr, &mut seen, &mut found));
    found
}

pub fn size(expr: &Expr) -> u64 {
    1 + expr.children().iter().map(size).sum::<u64>()
}

/// `expr` with `new` wherever it has the part `old`.
pub fn replaced(expr: &Expr, old: &Expr, new: &Expr) -> Expr {
    expr.rewrite(&|part| if part == *old { new.clone() } else { part })
}

/// 2^(1/q), where the domain of φ ends.
pub fn domain_end() -> Expr {
    Expr::from(2).pow(Expr::from(1) / Name::Q)
}

/// The variables that `atoms` are about. Outcomes and fixed points are about the whole game.
pub fn variables<'t>(atoms: impl IntoIterator<Item = &'t Atom>) -> Vec<Name> {
    let mut found = std::collections::BTreeSet::new();
    for atom in atoms {
        found.extend(atom.expressions().into_iter().flat_map(Expr::unknowns));
        if matches!(atom, Atom::Is(..) | Atom::IsNot(..)) || found.iter().any(Name::is_quantity) {
            found.extend([Name::P, Name::Q, Name::Lambda]);
        }
    }
    found.into_iter().filter(Name::is_variable).collect()
}
