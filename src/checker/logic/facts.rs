//! The facts at one place in a proof.
//!
//! This is only the list, and ways to look through it. Whoever adds a fact answers for it: it is a
//! hypothesis, a case, or has been proved.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::definitions::Definitions;
use super::failure::Attempt;
use super::work::Work;
use crate::checker::format::stated;
use crate::checker::language::{Atom, Expr, Name, Relation, Statement};

/// The earlier claims of an audit that have been proved, by label. They hold at every point.
pub type ProvedClaims = BTreeMap<String, Statement>;

#[derive(Clone, Debug)]
pub struct Facts<'a> {
    atoms: Vec<Atom>,
    definitions: Definitions,
    /// The number of atoms, with those inside compound ones. A copy of the facts copies them all.
    size: usize,
    /// The number of nodes in all the atoms, for the price of looking through them.
    nodes: usize,
    pub claims: Arc<ProvedClaims>,
    pub work: &'a Work,
}

impl<'a> Facts<'a> {
    /// No facts at all, not even that the parameters are positive.
    pub(super) fn none(work: &'a Work) -> Self {
        let definitions = Definitions::default();
        Self { atoms: Vec::new(), definitions, size: 0, nodes: 0, claims: Arc::default(), work }
    }

    /// No facts, for another point. The claims that have been proved hold there too.
    fn emptied(&self) -> Self {
        Self { claims: self.claims.clone(), ..Self::none(self.work) }
    }

    /// The facts that still hold when the variable x changes and all others stay the same.
    pub(super) fn without(&self, x: &Name) -> Self {
        let is_independent = |fact: &&Atom| match fact {
            Atom::Compare(..) | Atom::Whole(..) => {
                !fact.expressions().iter().any(|side| side.depends_on(x))
            }
            // Outcomes depend on every parameter and rule.
            Atom::Is(..) | Atom::IsNot(..) => !x.fixes_a_game(),
            Atom::Not(_) | Atom::Or(_) | Atom::Iff(..) | Atom::Play(_) => false,
        };
        // That test walks through every part of every fact, so it costs more than a look.
        self.work.spend(32 * (1 + self.price()));
        self.emptied().with(self.atoms.iter().filter(is_independent).cloned())
    }

    /// The standing facts alone, and the claims that have been proved.
    pub fn restarted(&self) -> Self {
        Self { claims: self.claims.clone(), ..Self::standing(self.work) }
    }

    /// What every statement assumes.
    pub fn standing(work: &'a Work) -> Self {
        let assumptions = stated!("0 < p and 0 < q and 0 < lambda and 0 <= orbit.start");
        Self::none(work).with(assumptions.conclusion.iter().cloned())
    }

    /// These facts, and some more.
    #[must_use]
    pub fn with(&self, atoms: impl IntoIterator<Item = Atom>) -> Self {
        // Copying 16 atoms takes about a unit.
        self.work.spend(1 + self.size as u64 / 16);
        let mut more = self.clone();
        more.extend(atoms);
        more
    }

    pub fn extend(&mut self, atoms: impl IntoIterator<Item = Atom>) {
        for atom in atoms {
            if let Atom::Compare(Expr::Name(name), Relation::Equal, value) = &atom {
                self.definitions.offer(name, value, self.work);
            }
            for side in atom.expressions() {
                self.nodes += side.nodes(usize::MAX).unwrap_or_default();
            }
            self.size += atom.size();
            self.atoms.push(atom);
        }
    }

    /// The same facts, with the work on them counted elsewhere.
    pub fn metered_by<'b>(&self, work: &'b Work) -> Facts<'b> {
        let Self { atoms, definitions, size, nodes, claims, .. } = self.clone();
        Facts { atoms, definitions, size, nodes, claims, work }
    }

    pub fn atoms(&self) -> &[Atom] {
        &self.atoms
    }

    /// The number of atoms, with those inside compound ones.
    pub fn size(&self) -> usize {
        self.size
    }

    /// Whether `not(atoms)` is a fact.
    pub(super) fn denies(&self, atoms: &[Atom]) -> bool {
        self.work.spend(self.price());
        self.atoms.iter().any(|fact| matches!(fact, Atom::Not(denied) if denied == atoms))
    }

    /// Each fact `expr R other` as (R, other), whichever way round it is written.
    pub fn about(&self, expr: &Expr) -> impl Iterator<Item = (Relation, &Expr)> {
        self.atoms.iter().filter_map(move |atom| match atom {
            Atom::Compare(a, relation, b) if a == expr => Some((*relation, b)),
            Atom::Compare(a, relation, b) if b == expr => Some((relation.mirrored(), a)),
            _ => None,
        })
    }

    /// Whether putting equals for equals, by the equations among the facts, makes `a` into `b`.
    pub fn are_equal(&self, a: &Expr, b: &Expr) -> bool {
        if !self.work.spend(1 + self.price()) || !self.work.read(a) {
            return false;
        }
        if a == b || self.about(a).any(|fact| fact == (Relation::Equal, b)) {
            return true;
        }
        match (a, b) {
            (Expr::Apply(f, x), Expr::Apply(g, y)) => f == g && self.are_equal(x, y),
            (Expr::Binary(f, x), Expr::Binary(g, y)) => {
                f == g && self.are_equal(&x[0], &y[0]) && self.are_equal(&x[1], &y[1])
            }
            _ => false,
        }
    }

    /// The expression that a fact defines `name` to be.
    pub(super) fn definition(&self, name: &Name) -> Option<&Expr> {
        self.definitions.get(name)
    }

    /// The unknowns of `expr`, those of their definitions, and so on.
    pub fn reached_from(&self, expr: &Expr) -> BTreeSet<Name> {
        self.definitions.reached_from(expr, self.work)
    }

    /// Whether the definitions leave `expr` one value at most.
    pub fn is_fixed(&self, expr: &Expr) -> bool {
        self.definitions.is_fixed(expr, self.work)
    }

    /// The precisions to try on these expressions. They depend on the longest numeral in reach.
    pub fn levels<'e>(
        &self,
        exprs: impl IntoIterator<Item = &'e Expr>,
    ) -> impl Iterator<Item = u32> {
        let mut longest = 0;
        for expr in exprs {
            if !self.work.read(expr) {
                break;
            }
            longest = longest.max(longest_numeral(expr));
            for name in self.reached_from(expr) {
                longest = longest.max(self.definition(&name).map_or(0, longest_numeral));
            }
        }
        self.work.effort.levels(longest)
    }

    /// What it costs to look through the facts once: a unit for 32 atoms, and one for 512 nodes.
    pub(super) fn price(&self) -> u64 {
        (self.size / 32 + self.nodes / 512) as u64
    }

    /// For a refusal: the atom that could not be shown from these facts.
    pub fn attempt(&self, atom: &Atom) -> Box<Attempt> {
        Box::new(Attempt { atom: atom.clone(), facts: self.atoms.clone(), theorem: None })
    }
}

/// The bits that the longest numeral in `expr` takes.
fn longest_numeral(expr: &Expr) -> u32 {
    match expr {
        Expr::Number(number) => number.bits(),
        _ => expr.children().iter().map(longest_numeral).max().unwrap_or(0),
    }
}
