//! The oldest format that can hold a certificate: `docs/format.md#formats`.
//!
//! That is the label under which it is written, and it is not read under an older one. No verdict
//! rests on this: it only keeps a promise to the checkers of earlier releases.

use super::certificate::{Certificate, Content};
use super::label::Format;
use super::proof::{Lemma, Proof};
use super::theorems;
use crate::checker::language::{Atom, Expr, Name, Statement};

impl Format {
    fn second_if(is_new: bool) -> Self {
        if is_new { Self::Second } else { Self::First }
    }

    /// The oldest format that can hold a statement.
    pub fn of_statement(statement: &Statement) -> Self {
        Self::second_if(statement.atoms().any(is_new_atom))
    }

    /// The oldest format that can hold a proof.
    pub fn of_proof(proof: &Proof) -> Self {
        let inner = proof.subproofs().into_iter().map(Self::of_proof);
        inner.fold(Self::second_if(is_new_step(proof)), Self::max)
    }
}

impl Certificate {
    /// The oldest format that can hold it.
    ///
    /// Outside claims and evidence nothing new can stand: no other kind of `ineko/1` takes a free
    /// variable or a fixed point.
    pub(crate) fn format(&self) -> Format {
        if self.name().is_some() {
            return Format::Second;
        }
        let counterexamples = match &self.content {
            Content::Claim(claim) => vec![&claim.claim.counterexample],
            Content::Audit(audit) => {
                audit.claim.claims.iter().map(|finding| &finding.counterexample).collect()
            }
            Content::Region(_)
            | Content::Value(_)
            | Content::GeneralPoint(_)
            | Content::GeneralOrbit(_)
            | Content::GeneralMap(_)
            | Content::GeneralBoundary(_) => return Format::Second,
            Content::Game(game) if game.query.rules().is_some() => return Format::Second,
            _ => Vec::new(),
        };
        let mut values = counterexamples.into_iter().flatten().flat_map(|values| &values.0);
        let names = Format::second_if(values.any(|(name, _)| is_new_name(name)));
        let statements = self.content.statements().into_iter().map(Format::of_statement);
        let proofs = self.evidence.0.iter().map(|(_, proof)| Format::of_proof(proof));
        statements.chain(proofs).fold(names, Format::max)
    }
}

/// Whether the step itself is new or holds something new, apart from its subproofs.
fn is_new_step(proof: &Proof) -> bool {
    let is_new_lemma = |lemma: &Lemma| lemma.that.0.iter().any(is_new_atom);
    match proof {
        Proof::Instance { .. } | Proof::Substitute(_) | Proof::Whether { .. } => true,
        Proof::Patient(_) | Proof::Plan(_) | Proof::Shift { .. } => true,
        Proof::Rooms(_) | Proof::RoomBounds | Proof::Trap(_) => true,
        Proof::Cite { theorem, with } => {
            let is_new_value = |(name, value): &(Name, Expr)| {
                name.is_parameter() || is_new_name(name) || is_new_expression(value)
            };
            theorem.starts_with("claim.")
                || theorems::named(theorem).is_some_and(|row| row.format == Format::Second)
                || with.iter().flat_map(|with| &with.0).any(is_new_value)
        }
        Proof::Have { lemmas, .. } => lemmas.iter().any(is_new_lemma),
        Proof::Cases { left, right, .. } => is_new_expression(left) || is_new_expression(right),
        Proof::Split { term, .. } => is_new_expression(term),
        Proof::Absurd(fact) => is_new_atom(fact),
        Proof::Combine(summands) => summands
            .iter()
            .any(|summand| is_new_atom(&summand.fact) || is_new_expression(&summand.times)),
        Proof::Monotone { anchor, inside, derivative, .. } => {
            inside.is_some() || is_new_atom(anchor) || is_new_expression(derivative)
        }
        Proof::MeanValue(centre) => centre.0.iter().any(|(name, _)| is_new_name(name)),
        Proof::Compare | Proof::Iterate { .. } | Proof::Replay => false,
    }
}

fn is_new_atom(atom: &Atom) -> bool {
    atom.is_general_outcome()
        || atom.is_compound()
        || atom.expressions().into_iter().any(is_new_expression)
}

fn is_new_expression(expr: &Expr) -> bool {
    expr.any(&mut |part| match part {
        Expr::Name(name) => is_new_name(name),
        Expr::Apply(function, _) => function.fixed_point().is_some(),
        _ => false,
    })
}

fn is_new_name(name: &Name) -> bool {
    let is_of_scaling =
        matches!(name, Name::Free(_)) && (*name == Name::mu() || *name == Name::budget());
    is_of_scaling || name.is_rule() || name.is_general()
}
