//! Writes φ out, in the goal and in the hypotheses.

use crate::checker::Facts;
use crate::checker::format::Proof;
use crate::checker::language::{Atom, Expr, Function, Relation};
use crate::search::claim::context::{Chain, Tactic, Trial, parts};
use crate::search::claim::prove::cells::RootLevel;
use crate::search::claim::prove::{Prover, plain};
use crate::search::claim::writing::{is_too_large, with_formulas};

pub fn has_phi(atom: &Atom) -> bool {
    let mut is_phi = |part: &Expr| matches!(part, Expr::Apply(Function::Phi, _));
    atom.expressions().into_iter().any(|side| side.any(&mut is_phi))
}

impl Prover {
    /// Shows `goal`, with `tactic` for the same without φ. What the theorems say of the fixed
    /// points of the `levels` is left as it is.
    pub(super) fn without_phi(
        self,
        facts: &Facts,
        goal: &Atom,
        levels: &[RootLevel],
        tactic: Tactic,
    ) -> Option<Proof> {
        let known: Vec<_> = levels.iter().flat_map(RootLevel::known).collect();
        let is_stated = |fact: &&Atom| {
            matches!(fact, Atom::Compare(..)) && has_phi(fact) && !known.contains(fact)
        };
        let stated: Vec<_> = facts.atoms().iter().filter(is_stated).collect();
        let mut chain = Chain::new(facts);
        for fact in stated {
            self.add_formulas(&mut chain, fact)?;
            let new = with_formulas(facts, fact)?;
            if !matches!(&new, Atom::Compare(a, _, b) if a == b) {
                chain.add([new], Proof::Substitute(fact.clone()));
            }
        }
        if !has_phi(goal) {
            return chain.conclude(goal, tactic);
        }
        self.add_formulas(&mut chain, goal)?;
        let simpler = with_formulas(facts, goal)?;
        chain.show(&simpler, tactic)?;
        Some(chain.close(&[], Proof::Substitute(simpler)))
    }

    /// Makes it a fact that each φ in `atom` equals its formula.
    fn add_formulas(self, chain: &mut Chain, atom: &Atom) -> Option<()> {
        if atom.expressions().into_iter().any(is_too_large) {
            return None;
        }
        let in_domain = |facts: &Facts, goal: &Atom| {
            plain(facts, goal)
                .or_else(|| facts.share(2, |facts| self.in_standard_form(facts, goal)))
        };
        for part in parts(&chain.facts, atom.expressions()) {
            let Expr::Apply(Function::Phi, s) = part else { continue };
            // A fact with this φ in it shows that s is in its domain.
            chain.cite("phi_slack", &[("s", s)], &|_, _| None);
            chain.cite("phi_formula", &[("s", s)], &in_domain)?;
            let direct = Atom::compare(part, Relation::Equal, part.formula()?);
            let Atom::Compare(_, relation, inner) = with_formulas(&chain.facts, &direct)? else {
                return None;
            };
            chain.add([Atom::compare(part, relation, inner)], Proof::Substitute(direct));
        }
        Some(())
    }
}
