//! Whether a proved claim says anything: looks for a point that meets its hypotheses, and for a
//! proof that none does.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicBool;

use super::context::{have, in_game_of};
use super::refute::Breadth;
use super::{ASIDE, FIRST_ROUND, Remark, Search, prove};
use crate::checker::format::claim::Verdict;
use crate::checker::format::{Lemma, Proof, scaled_statement};
use crate::checker::language::{Atom, Conjunction, Expr, Name, Relation, Statement};

/// The work of each round in the search for a point that meets the hypotheses. `--budget` does not
/// change it.
const POINT_ROUNDS: [u64; 2] = [FIRST_ROUND, 2 * ASIDE];

/// Whether some point meets a claim's hypotheses.
pub(super) enum Hypotheses {
    Met,
    /// With a proof of any conclusion from them.
    Impossible(Proof),
    Open,
}

impl Hypotheses {
    pub(super) fn remark(&self) -> Option<Remark> {
        match self {
            Self::Met => None,
            Self::Impossible(_) => Some(Remark::Vacuous),
            Self::Open => Some(Remark::NoPointFound),
        }
    }
}

impl Search<'_> {
    /// The remark on the hypotheses of a claim that `proof` proves, if there is one to make.
    pub fn remark_on_hypotheses(&self, statement: &Statement, proof: &Proof) -> Option<Remark> {
        self.hypotheses(statement, proof).remark()
    }

    /// Each answer but `Open` is one that the checker has checked.
    pub(super) fn hypotheses(&self, statement: &Statement, proof: &Proof) -> Hypotheses {
        if statement.hypotheses.is_empty() {
            return Hypotheses::Met;
        }
        let Ok(scaled) = scaled_statement(statement) else { return Hypotheses::Open };
        let hypotheses = statement.hypotheses.clone();
        let impossible =
            in_game_of(statement, Statement { hypotheses, conclusion: vec![prove::falsehood()] });
        let shows_impossible = |proof: Proof| {
            let ruling = self.confirmed(&impossible, Verdict::Proved, None, proof, ASIDE).ok()?;
            Some(Hypotheses::Impossible(prove::absurdity(ruling.proof?)))
        };
        if let Some(found) = shows_impossible(proof.clone()) {
            return found;
        }
        // The conclusion may be what contradicts the hypotheses, as `0 > 1` does.
        let conclusion = Lemma { that: Conjunction(scaled.conclusion.clone()), by: proof.clone() };
        let with_conclusion = Statement {
            hypotheses: [&impossible.hypotheses[..], &statement.conclusion].concat(),
            ..impossible.clone()
        };
        let by_conclusion = |units| {
            let then = self.ruling_by_proof(&with_conclusion, units)?.ok()?.proof?;
            shows_impossible(have(vec![conclusion.clone()], then))
        };
        let in_round = |units| {
            if self.has_point(&at_fixed_points(&impossible), units) {
                return Some(Hypotheses::Met);
            }
            let direct =
                self.ruling_by_proof(&impossible, units).and_then(|ruling| ruling.ok()?.proof);
            direct.and_then(shows_impossible).or_else(|| by_conclusion(units))
        };
        POINT_ROUNDS.into_iter().find_map(in_round).unwrap_or(Hypotheses::Open)
    }

    /// Whether a counterexample is found to a claim that the hypotheses are `impossible`.
    fn has_point(&self, impossible: &Statement, units: u64) -> bool {
        let never = AtomicBool::new(false);
        matches!(self.refutation(impossible, Breadth::Anywhere, units, &never), Ok(Ok(_)))
    }
}

/// The statement with a quantity, or a formula in one, in place of each variable that a
/// hypothesis makes equal to it.
///
/// A counterexample gives each variable a closed form, and a fixed point has none. But where these
/// hypotheses are met, so are the old ones.
fn at_fixed_points(statement: &Statement) -> Statement {
    let mut values = BTreeMap::new();
    for atom in &statement.hypotheses {
        if let Atom::Compare(a, Relation::Equal, b) = atom {
            for (x, root) in [(a, b), (b, a)] {
                if let Expr::Name(x @ Name::Free(_)) = x
                    && *x != Name::mu()
                    && !x.is_rule()
                    && root.unknowns().iter().any(Name::is_quantity)
                    && !root.depends_on(x)
                {
                    values.insert(x, root);
                }
            }
        }
    }
    let value = |name: &Name| values.get(name).map(|root| Expr::clone(root));
    let hypotheses =
        statement.hypotheses.iter().map(|atom| atom.map(&|side| side.substitute(&value)));
    Statement { hypotheses: hypotheses.collect(), conclusion: statement.conclusion.clone() }
}
